"""What a set-up can be made from. Choices are kept by key, and looked up when a run starts."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from game.app.chart.chart_texts import BASIC, PRESET_TITLES
from game.app.chart_choices import SCREEN, ChartChoice, chart_titles, fixed_charts
from game.app.code.draft import Draft
from game.app.count_texts import SYSTEM_TITLES
from game.app.counting.generated import GeneratedIndices
from game.app.edge.edge import Edge
from game.app.lab.company import company_text, seats_for
from game.app.rules import rule_texts
from game.app.saving.my_charts import MyCharts
from game.app.saving.my_counters import PUBLISHED_TITLE, MyCounters
from game.app.state import State
from game.app.table.watcher import BETTING_TITLES
from game.core.codec import Via, among, between
from game.core.errors import InputError, quoted
from game.core.rules import RULE_PRESETS, Rules
from game.core.seats import ALONE, MAX_OWN, MAX_SPOTS, Seats
from game.core.wording import plural
from game.formats.named_counter import NamedCounter
from game.players.outline import betting_names, class_name
from game.simulation.own_system import OwnSystem
from game.simulation.plan import Setup
from game.strategy.betting import CountBetting, Flat
from game.strategy.counter import Counter, ramp_decks, stock_counter
from game.strategy.stock_indices import PUBLISHED_COUNTER, unfit_ramp

MINE, PUBLISHED = "mine", "published"
STOCK_TITLES = {**SYSTEM_TITLES, PUBLISHED: PUBLISHED_TITLE}
"""These mean the same in every browser."""
PLAYER = "player"
"""In place of a chart: the class in the Code tab."""
OWN_BETTING = "code:"
"""With a class's name after it, a betting system in the Code tab."""
SIX_TO_FIVE = " at 6:5"


def counter_titles(state: State) -> dict[str, str]:
    shelf = state.use(MyCounters)
    named = {key: each.name for key, each in shelf.shelf.named.items()}
    return {MINE: f"In use: {shelf.on_screen.name}", **STOCK_TITLES, **named}


def _chosen_counter(state: State, key: str, decks: int) -> NamedCounter:
    if key in STOCK_TITLES:
        counter = PUBLISHED_COUNTER if key == PUBLISHED else stock_counter(key, decks)
        return NamedCounter(STOCK_TITLES[key], counter)
    shelf = state.use(MyCounters)
    if key == MINE:
        mine = shelf.on_screen
        return replace(mine, counter=unfit_ramp(mine.counter, state.table.rules))
    if named := shelf.shelf.named.get(key):
        return named
    raise InputError("That counter is no longer one of My counters: choose another.")


class RulesChoice(NamedTuple):
    title: str
    rules: Rules


def chart_or_player_titles(state: State) -> dict[str, str]:
    return chart_titles(state) | {PLAYER: "My Python player"}


def _stock_betting_titles(chart: str) -> Mapping[str, str]:
    if chart != PLAYER:
        return BETTING_TITLES
    systems = {key: title for key, title in BETTING_TITLES.items() if key != CountBetting.name}
    return systems | {Flat.name: "Its own bets"}


def rules_choices(state: State) -> dict[str, RulesChoice]:
    choices = {SCREEN: RulesChoice("On screen", state.table.rules)}
    for key, title in rule_texts.PRESET_TITLES.items():
        choices[key] = RulesChoice(title, RULE_PRESETS[key])
    for key, (title, rules) in list(choices.items()):
        if key == SCREEN or rules.blackjack_pays != "6:5":
            variant = rules.change(blackjack_pays="6:5")
            choices[key + SIX_TO_FIVE] = RulesChoice(title + SIX_TO_FIVE, variant)
    for key, named in state.use(MyCharts).charts.items():
        choices[key] = RulesChoice(f"Rules of {named.name}", named.rules)
    return choices


def _chart_key(stored: str) -> str:
    """Older saves and links have "best" for what is now Basic strategy."""
    return BASIC if stored == "best" else stored


def _check_betting(key: str) -> None:
    if not (key.startswith(OWN_BETTING) and key.removeprefix(OWN_BETTING).isidentifier()):
        among(BETTING_TITLES)(key)


@dataclass(frozen=True, slots=True)
class SetupChoice:
    chart: Annotated[str, Via(str, str, _chart_key)] = SCREEN
    rules: str = SCREEN
    betting: Annotated[str, _check_betting] = "flat"
    indices: bool = False
    counter: str = MINE
    others: Annotated[int, between(0, MAX_SPOTS - 1)] = 0
    """How many other players there are."""
    others_chart: str = "basic"
    hands: Annotated[int, between(1, MAX_OWN)] = 1
    carried: NamedCounter | None = None
    """A counter that a link has brought whole, which stands in place of `counter`."""

    def __post_init__(self) -> None:
        """Refuses too many spots. The user's player keeps any count in its own code."""
        seats_for(self.others, self.hands)
        if self.chart == PLAYER:
            object.__setattr__(self, "indices", False)
            if self.betting == CountBetting.name:
                object.__setattr__(self, "betting", Flat.name)

    @property
    def counts(self) -> bool:
        return self.indices or self.betting == CountBetting.name

    @property
    def own_betting(self) -> str:
        """The name of the class in the Code tab that sizes its bets, if one does."""
        return (
            self.betting.removeprefix(OWN_BETTING) if self.betting.startswith(OWN_BETTING) else ""
        )

    @property
    def runs_code(self) -> bool:
        return self.chart == PLAYER or bool(self.own_betting)

    @property
    def betting_title(self) -> str:
        if self.own_betting:
            return f"{self.own_betting} (my code)"
        return _stock_betting_titles(self.chart)[self.betting]

    def betting_titles(self, state: State) -> dict[str, str]:
        """Its menu, which keeps the chosen system even if the code has lost it."""
        keys = [OWN_BETTING + name for name in betting_names(state.use(Draft).source)]
        own = {key: replace(self, betting=key).betting_title for key in (*keys, self.betting)}
        return {**_stock_betting_titles(self.chart), **own}

    @property
    def is_plain(self) -> bool:
        return self.betting == Flat.name and not self.indices

    @property
    def seats(self) -> Seats:
        return seats_for(self.others, self.hands)

    def company(self, state: State) -> str:
        """Such as "2 hands beside 3 other players (Basic strategy)". Empty for one hand alone."""
        chart = f" ({self._others_chart(state).title})" if self.others else ""
        return "" if self.seats == ALONE else company_text(self.seats) + chart

    def company_titles(self, state: State) -> tuple[str, str]:
        """A title for the hands and one for the other players, as set-ups may differ in either."""
        number = f"{self.others} × " if self.others > 1 else ""
        others = f"Beside {number}{self._others_chart(state).title}" if self.others else "Alone"
        return plural(self.hands, "hand"), others

    def titles(self, state: State) -> tuple[str, ...]:
        """Its chart, rules, bets and counter. "On screen" gives way to their present names."""
        rules_title, rules = self._rules(state)
        if self._plays_basic(state):
            chart = PRESET_TITLES[BASIC]
        elif self.chart == SCREEN:
            chart = state.editor.name
        else:
            chart = self._player(state) or self._chart(state).title
        if self.rules.startswith(SCREEN):
            variant = "" if rules == state.table.rules else SIX_TO_FIVE
            rules_title = rule_texts.rules_title(state.table.rules) + variant
        betting = self.betting_title
        if self.counts:
            betting += " with indices" if self.indices else " without indices"
        return chart, rules_title, betting, self.named_counter(state).name if self.counts else ""

    def named_counter(self, state: State) -> NamedCounter:
        return self.carried or _chosen_counter(
            state, self.counter, ramp_decks(self._rules(state).rules)
        )

    def own_counter(self, state: State) -> Counter | None:
        """Its counter before any indices are generated, and with none if they are switched off."""
        if not self.counts:
            return None
        counter = self.named_counter(state).counter
        return (
            counter if self.indices else replace(counter, indices=(), insurance=None, generated=0)
        )

    def lacks_indices(self, state: State) -> bool:
        """If so, it asks for them. Raises `InputError` if they will not come."""
        counter, indices = self.own_counter(state), state.use(GeneratedIndices)
        if not counter or self._filled(state, counter):
            return False
        if fault := indices.fault(
            self._rules(state).rules, counter.system, self._chart(state).chart, self.seats
        ):
            raise InputError(fault)
        return True

    def unknown_best(self, state: State) -> Rules | None:
        """The rules whose best chart it waits for, if any."""
        choice = rules_choices(state).get(self.rules) if self._plays_basic(state) else None
        return choice.rules if choice and not state.use(Edge).analyst.best(choice.rules) else None

    def setup(
        self, state: State, name: str, amounts: Mapping[str, Any], *, is_draft: bool
    ) -> Setup:
        """A draft has no generated indices. `Setup` must never be left to generate them here."""
        player, counter = self._player(state), self.own_counter(state)
        if counter and is_draft:
            counter = replace(counter, generated=0)
        elif counter and not (counter := self._filled(state, counter)):
            raise InputError("The indices for this table are not ready. Run it again.")
        return Setup(
            name=name,
            rules=self._rules(state).rules,
            chart=state.editor.chart if player else self._chart(state).chart,
            player=player,
            betting=self.betting,
            system=self._own_system(state),
            counter=counter,
            seats=self.seats,
            others=self._others_chart(state).chart,
            **amounts,
        )

    def changes_since(self, state: State, counter: Counter | None, setup: Setup) -> set[str]:
        """What on screen is no longer as `setup` took it. `counter` was its `own_counter`."""
        others_follow = self.others and self.others_chart == SCREEN
        best = state.use(Edge).analyst.best(setup.rules) if state.editor.is_basic else None
        changed = {
            "chart": (self.chart == SCREEN and (best or state.editor).chart != setup.chart)
            or (others_follow and state.editor.chart != setup.others),
            "rules": self.rules.startswith(SCREEN) and self._rules(state).rules != setup.rules,
        }
        # Deleting a named counter leaves the results true of it.
        with suppress(InputError):
            changed["counter"] = self.own_counter(state) != counter
        return {name for name, differs in changed.items() if differs}

    def _plays_basic(self, state: State) -> bool:
        return self.chart == BASIC or (self.chart == SCREEN and state.editor.is_basic)

    def _player(self, state: State) -> str | None:
        return (
            (class_name(state.use(Draft).source) or "My player") if self.chart == PLAYER else None
        )

    def _own_system(self, state: State) -> OwnSystem | None:
        if not (name := self.own_betting):
            return None
        if name not in betting_names(state.use(Draft).source):
            raise InputError(
                f"The Code tab no longer has the betting system {name}: choose another."
            )
        return OwnSystem(name)

    def _chart(self, state: State) -> ChartChoice:
        if self._plays_basic(state):
            if best := state.use(Edge).analyst.best(self._rules(state).rules):
                return ChartChoice(PRESET_TITLES[BASIC], best.chart)
            raise InputError(f"The best chart is not known. {state.use(Edge).waiting_text}")
        if choice := fixed_charts(state).get(self.chart):
            return choice
        raise InputError(f"There is no chart {quoted(self.chart)}: choose another.")

    def _others_chart(self, state: State) -> ChartChoice:
        key = self.others_chart if self.others else "basic"
        if choice := fixed_charts(state).get(key):
            return choice._replace(title=state.editor.name) if key == SCREEN else choice
        raise InputError(f"There is no chart {quoted(key)} for the other players: choose another.")

    def _rules(self, state: State) -> RulesChoice:
        if choice := rules_choices(state).get(self.rules):
            return choice
        raise InputError(f"There are no rules {quoted(self.rules)}: choose others.")

    def _filled(self, state: State, counter: Counter) -> Counter | None:
        """Its indices lie over the set-up's own chart, at its own table."""
        rules, chart = self._rules(state).rules, self._chart(state).chart
        return state.use(GeneratedIndices).filled(counter, rules, chart, self.seats)
