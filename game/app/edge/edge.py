"""The exact edge of the chart on screen, and the worker that all exact figures come from."""

from functools import lru_cache, partial
from typing import NamedTuple

from game.analysis.position import HandValues, Position
from game.analysis.report import Analysis
from game.app.chart.chart_editor import ChartEditor
from game.app.chart.chart_texts import BASIC
from game.app.edge.analyst import Analyst, Best
from game.app.edge.questions import FrozenChart, odds_rules
from game.app.edge.real_shoe import earlier_cards, position_after
from game.app.loop.feature import Commands, Feature
from game.app.rules import rules_form
from game.app.state import State
from game.core.dealer import dealer_of
from game.core.rules import CHOICES, Rules
from game.play.round import Round
from game.strategy.chart import Cell, Chart

BEST_DIALOG = "best-dialog"

_FULL_SHOE = "A full shoe less the cards face up"
_INFINITE = "Infinite decks"
_LAST_RULE = "blackjack_after_split"


class Fixer:
    """The Fix buttons. A fix is only ever taken from the analysis of the chart as it stands.

    Presses that come while the last fix is being valued wait their turn, so each one counts.
    """

    def __init__(self, editor: ChartEditor, analyst: Analyst) -> None:
        self._editor, self._analyst = editor, analyst
        self._waiting: list[tuple[str, int]] = []
        self._strategy = editor.strategy
        """As the last fix left it."""

    def press(self, place: str, row: int) -> None:
        """If `place` has been mended meanwhile, the press goes to the mistake now in `row`."""
        self._waiting.append((place, row))

    def fix_next(self) -> bool:
        """Returns whether a press has been dealt with."""
        editor = self._editor
        if editor.strategy is not self._strategy:
            # After any other change, such as an undo, a late fix would come as a surprise.
            self._waiting.clear()
            self._strategy = editor.strategy
        if not (self._waiting and (analysis := self._analyst.analysis(editor.rules, editor.chart))):
            return False
        place, row = self._waiting.pop(0)
        named = [each for each in analysis.mistakes if str(each.place) == place]
        for mistake in named or analysis.mistakes[row : row + 1]:
            if isinstance(mistake.place, Cell):
                editor.paint([mistake.place], str(mistake.fix))
            else:
                editor.set_switch(mistake.place, on=bool(mistake.fix))
        self._strategy = editor.strategy
        return True


class Odds(NamedTuple):
    values: HandValues | str | None
    """None while they are worked out. A string says why there are none."""
    shoe: str
    """Which cards they are for, in words."""


class KnownEdge(NamedTuple):
    rules: Rules
    """As `odds_rules` gives them."""
    chart: FrozenChart
    ev: float


class Edge(Feature):
    def __init__(self, state: State) -> None:
        self.analyst = Analyst()
        self.analysis: Analysis | None = None
        """Of the rules and chart on screen, or None while that is being worked out."""
        self.best: Best | None = None
        self.ev: float | None = None
        """The latest edge known."""
        self.is_current = False
        """Whether that is of the rules and chart on screen."""
        self.ev_before: float | None = None
        self.built: KnownEdge | None = None
        """An edge that the site's build worked out, which need not wait for the worker."""
        self._fixer = Fixer(state.editor, self.analyst)
        self._state = state
        self._worker = state.worker("analysis")
        self._ev_is_about: tuple[Rules, Chart] | None = None
        state.best_chart = self.analyst.best_chart

    def commands(self) -> Commands:
        return {
            "retry-analysis": self._retry,
            "open-best": partial(self._state.screen.open, BEST_DIALOG),
            "apply-best": self._apply_best,
            "fix": self._fix,
            "inspect": self._inspect,
        }

    @property
    def failure(self) -> str | None:
        """Why the analysis has given up, once restarts have not helped."""
        return self._worker.failure

    @property
    def waiting_text(self) -> str:
        """What to show in place of a figure that has not come."""
        return f"The analysis stopped: {self.failure}" if self.failure else "Working it out…"

    @property
    def odds(self) -> Odds:
        """Of the decision on the felt."""
        state = self._state
        if round_ := state.table.decision:
            position, shoe = self._odds_position(round_)
            values = self.analyst.hand(round_.rules, state.editor.chart, position)
        else:
            values = "They show here whenever there is a decision to make."
            shoe = (
                "The cards not seen since the shuffle" if state.settings.odds_seen else _FULL_SHOE
            )
            shoe = _INFINITE if state.table.playing_rules.is_infinite else shoe
        return Odds(values, f"{shoe}; your chart plays on.")

    def rule_worth(self) -> dict[str, dict[object, float | None]]:
        """By rule, the player's gain from each of its other values; None while it is on the way."""
        worth: dict[str, dict[object, float | None]] = {key: {} for key in CHOICES}
        for key, value, changed in self._choices_on_show:
            ev = self.analyst.ev(changed, self._chart_for_other_rules)
            worth[key][value] = ev - self.analysis.ev if self.analysis and ev is not None else None
        return worth

    @property
    def _choices_on_show(self) -> list[tuple[str, object, Rules]]:
        return _other_choices(self._state.editor.rules, self._state.rules_form.shows_unusual)

    @property
    def _chart_for_other_rules(self) -> Chart | None:
        """None for Basic strategy, which would become the best chart for those rules."""
        editor = self._state.editor
        return None if editor.is_basic else editor.chart

    def _odds_position(self, round_: Round) -> tuple[Position, str]:
        """What to value, and its shoe in words: a full one, if the real one cannot be valued."""
        state, rules = self._state, round_.rules
        if rules.is_infinite:
            return Position.of_round(round_), _INFINITE
        if not state.settings.odds_seen:
            return Position.of_round(round_), _FULL_SHOE
        real = position_after(earlier_cards(state.table.session), round_)
        size = rules.shoe_size
        if not isinstance(self.analyst.hand(rules, state.editor.chart, real), str):
            unseen = max(0, size - len((*real.cards, real.up, *real.others)))
            return real, f"{unseen} of {size} cards unseen"
        why = "The cards left are too few, or stacked"
        return Position.of_round(round_), f"{why}, so this is {_FULL_SHOE.lower()}"

    def settle(self) -> bool:
        has_fixed = self._fixer.fix_next()
        editor = self._state.editor
        was_awaited = editor.is_awaited
        self.best = self.analyst.best(editor.rules)
        editor.take_best(self.best.chart if self.best else None)
        is_awaited = editor.is_awaited
        self.analysis = None if is_awaited else self.analyst.analysis(editor.rules, editor.chart)
        about = odds_rules(editor.rules), editor.chart
        ev = self.analysis.ev if self.analysis else None if is_awaited else self._built_ev(*about)
        self.is_current = ev is not None
        if self.is_current and self._ev_is_about != about:
            self._ev_is_about = about
            self.ev_before, self.ev = self.ev, ev
        return has_fixed or was_awaited != is_awaited

    def _built_ev(self, rules: Rules, chart: Chart) -> float | None:
        built = self.built
        fits = built and built.rules == rules and built.chart == FrozenChart.of(chart)
        return built.ev if built and fits else None

    def want_figures(self) -> None:
        state, analyst = self._state, self.analyst
        rules, chart = state.editor.rules, state.editor.chart
        if not state.editor.is_awaited:
            analyst.want_analysis(rules, chart)
        # A round keeps the rules that it was dealt under.
        analyst.want_best(state.table.playing_rules)
        analyst.want_best(rules)
        if state.settings.odds and (round_ := state.table.decision):
            analyst.want_hand(round_.rules, chart, self._odds_position(round_)[0])
        if rules_form.DIALOG in state.screen.dialogs:
            for _, _, changed in self._choices_on_show:
                analyst.want_ev(changed, self._chart_for_other_rules)

    def ask_workers(self) -> None:
        if request := self.analyst.next_request():
            self._worker.send(request, self.analyst.receive)

    def _retry(self) -> None:
        self._worker.stop()
        self.analyst.abandon_request()

    def _apply_best(self) -> None:
        if self.best:
            self._state.editor.choose_preset(BASIC)
            self._state.screen.close(BEST_DIALOG)

    def _fix(self, value: str) -> None:
        row, place = value.split(" ", 1)
        self._fixer.press(place, int(row))

    def _inspect(self, place: str) -> None:
        """`place` is such as "hard 11 against 6". A switch has no cell to select."""
        hand, is_cell, up = place.partition(" against ")
        if is_cell:
            self._state.cursor.inspect(Cell(hand, up))


@lru_cache(maxsize=1)
def _other_choices(rules: Rules, with_unusual: bool) -> list[tuple[str, object, Rules]]:
    """Those that need the dealer's chances worked out again are slow, so the quick ones go first.

    One is kept for last, which leaves the worker holding this table's dealer for the next change.
    """

    def turn(choice: tuple[str, object, Rules]) -> tuple[bool, bool]:
        key, _, other = choice
        is_slow = (other.shoe_size, dealer_of(other)) != (rules.shoe_size, dealer_of(rules))
        return key == _LAST_RULE, is_slow

    return sorted(rules_form.other_choices(rules, with_unusual=with_unusual), key=turn)
