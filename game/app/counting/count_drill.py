"""The counting drills: their choices, the question on show, grading, and the scores."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Annotated, NamedTuple

from game.app.count_texts import bet_count_text, count_text, index_rule
from game.app.counting.generated import GeneratedIndices
from game.app.counting.terms_form import TermsForm
from game.app.counting.typed_counts import parse_count
from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.state import State
from game.app.table.hints import Hint, counted_hint_for
from game.app.table.seat import pressed_action
from game.core.actions import Action, parse_action
from game.core.cards import Card
from game.core.codec import INLINE, among
from game.core.errors import IllegalMoveError, one_of
from game.core.money import MINUS
from game.core.rules import VEGAS, Rules
from game.strategy.chart import Chart
from game.strategy.counter import Counter
from game.strategy.counting import DECK_SIZE, CountSystem, signed_count
from game.training.count_drills import (
    BetQuestion,
    CountedShoe,
    DrillScore,
    PlayQuestion,
    TrueCountQuestion,
    bet_question,
    index_question,
    true_count_question,
)
from game.training.wagers import RampBets, Wager, doing

CHOICES: Mapping[str, Mapping[str, str]] = {
    "drill": {
        "running": "Running count",
        "true": "True count",
        "bets": "Bets",
        "indices": "Index plays",
    },
    "pace": {
        "0": "My own",
        "2000": "2 s",
        "1000": "1 s",
        "500": "0.5 s",
        "250": "0.25 s",
    },
    "group": {"1": "Singles", "2": "Pairs"},
    "interval": {"10": "10 cards", "20": "20 cards", "40": "40 cards"},
    "unseen": {"decks": "Decks", "cards": "Cards"},
}
_FIRST_INDICES = 5
"""The drill starts on this many generated indices, and each right answer brings in the next."""
_LONGEST_MS = 60_000
"""A longer silence is taken for a break, and counts as no more than this."""
_ROUNDED = {"floor": "floors to", "truncate": "truncates to", "round": "rounds to"}


_DrillName = Annotated[str, among(CHOICES["drill"])]


class DrillChoices(NamedTuple):
    drill: _DrillName = "running"
    pace: Annotated[str, among(CHOICES["pace"])] = "1000"
    """In milliseconds."""
    group: Annotated[str, among(CHOICES["group"])] = "1"
    interval: Annotated[str, among(CHOICES["interval"])] = "10"
    unseen: Annotated[str, among(CHOICES["unseen"])] = "decks"


class _StoredDrills(NamedTuple):
    choices: Annotated[DrillChoices, INLINE]
    scores: dict[_DrillName, DrillScore]


class DrillVerdict(NamedTuple):
    right: bool
    text: str
    cards: tuple[Card, ...] = ()
    """After a wrong running count, the cards to go over again."""


class CountDrill(Feature):
    question: TrueCountQuestion | BetQuestion | PlayQuestion | None
    verdict: DrillVerdict | None
    """On the last answer."""
    showing: list[Card]
    stretch: list[Card]
    """The cards dealt since the running count was last asked for."""
    is_dealing: bool
    _indices_in_play: int
    asks_running: bool
    _since: float | None
    """When time was last taken; None while the user is elsewhere."""

    def __init__(self, state: State) -> None:
        self.choices = DrillChoices()
        self._terms = state.use(TermsForm)
        self.scores = {name: DrillScore() for name in CHOICES["drill"]}
        self._state, self._now_ms, self._rng = state, state.host.clock.now_ms, Random()
        self._generated = state.use(GeneratedIndices)
        self._source: object = None
        self._is_seeded = False
        self._last_bet_count: int | None = None
        self._next_cards = state.alarm(self.deal)
        self._restart()

    def commands(self) -> Commands:
        return {
            "countdrill-go": self.go,
            "countdrill-count": self._take_typed,
            "countdrill-play": lambda name: self.answer_play(parse_action(name)),
            "countdrill-bet": lambda place: self.answer_bet(int(place)),
            "countdrill-key": self._press_key,
            **{f"countdrill-{name}": partial(self.choose, name) for name in CHOICES},
        }

    def records(self) -> Sequence[Record]:
        return (
            Record.of(
                "count-drills",
                _StoredDrills,
                lambda: _StoredDrills(self.choices, self.scores),
                self._load,
            ),
        )

    @property
    def is_shown(self) -> bool:
        return self._state.screen.view == "countdrill" and not self._state.screen.is_hidden

    @property
    def drill(self) -> str:
        return self.choices.drill

    @property
    def base_chart(self) -> Chart | None:
        """What the indices depart from, once it and they are known."""
        rules = self._rules
        if self._state.counting.under(rules).generated:
            return None
        return self._generated.base_chart(rules, self._generated.chart)

    @property
    def waiting_text(self) -> str:
        """What to show while there is no `base_chart`."""
        return self._generated.waiting_text(self._rules)

    @property
    def wait_ms(self) -> int | None:
        """Until the next cards; None while nothing comes by itself."""
        return (int(self.choices.pace) or None) if self.is_dealing else None

    @property
    def wants_number(self) -> bool:
        return self.asks_running or isinstance(self.question, TrueCountQuestion)

    def open(self, name: str) -> None:
        """Go to this drill from another view."""
        self.choose("drill", name)
        self._state.screen.show_tab("countdrill")
        self._state.screen.focus("open-countdrill", scroll=True)

    def choose(self, name: str, value: str) -> None:
        self.choices = self.choices._replace(**{name: one_of(name, value, CHOICES[name])})
        if name == "pace":
            self.pause()

    def settle(self) -> None:
        if not self._is_seeded:
            self._seed()
        if self.is_shown and self.drill == "indices":
            state = self._state
            self._generated.filled(state.counting.counter, self._rules, self._generated.chart)
        if self.is_shown and self._source != self._current_source():
            self._restart()
        if not self.is_shown or self._state.screen.dialogs:
            # Time spent elsewhere is no part of an answer.
            self.pause()
            self._since = None
        elif self._since is None:
            self._since = self._now_ms()
        if self.wait_ms is None:
            self._next_cards.clear()
        else:
            self._next_cards.set_once(self.wait_ms)

    def go(self) -> None:
        """The one button of the running count: start, pause, go on, or turn the next cards."""
        if self.drill != "running" or self.asks_running:
            return
        if self.wait_ms:
            self.pause()
            return
        self._take_time()
        self.is_dealing, self.verdict = True, None
        self.deal()

    def pause(self) -> None:
        self._take_time()
        self.is_dealing = False

    def deal(self) -> None:
        if not self.is_dealing:
            return
        self._take_time()
        if len(self.stretch) >= int(self.choices.interval):
            self.showing, self.is_dealing, self.asks_running = [], False, True
        else:
            self.showing = self.shoe.deal(int(self.choices.group))
            self.stretch += self.showing

    def answer_count(self, text: str) -> None:
        if not self.wants_number:
            raise IllegalMoveError("No count is being asked for yet.")
        given, system = parse_count(text), self._state.counting.counter.system
        if isinstance(self.question, TrueCountQuestion):
            unseen = self.question.as_judged(system, given)
            right = given == system.playing_count(self.question.running, unseen)
            self._grade(DrillVerdict(right, _conversion_text(self.question, system, given)))
        else:
            right = given == self.shoe.running
            words = _running_text(self.shoe.running, self.start_count, given)
            self._grade(DrillVerdict(right, words, () if right else tuple(self.stretch)))

    def answer_bet(self, place: int) -> None:
        """`place` is among the ramp's choices."""
        question = self.question
        if not (isinstance(question, BetQuestion) and 0 <= place < len(question.bets.choices())):
            raise IllegalMoveError("No such bet is being asked for.")
        given = question.bets.choices()[place]
        right = given == question.bets.at(question.count)
        self._last_bet_count = question.count
        self._grade(DrillVerdict(right, _bet_text(question, given)))

    def answer_play(self, action: Action) -> None:
        question, chart = self.question, self.base_chart
        if not (chart and isinstance(question, PlayQuestion) and action in question.round.legal):
            raise IllegalMoveError(f"Cannot {action} with this hand.")
        counter = self._state.counting.under(question.round.rules)
        hint = counted_hint_for(chart, question.round, counter, question.count)
        right = action is hint.action
        if right:
            self._indices_in_play += 1
        self._grade(DrillVerdict(right, _play_text(question, hint, counter)))

    @property
    def _rules(self) -> Rules:
        """With infinite decks no drill is shown, and it idles at a usual table."""
        rules = self._state.table.rules
        return VEGAS if rules.is_infinite else rules

    def _seed(self) -> None:
        """`?seed=` repeats a drill. The stored scores keep a reload from repeating it too."""
        table = self._state.table
        seed = table.session.shoe.seed if table.next_seed is None else table.next_seed
        self._rng.seed(f"{seed} {[score.asked for score in self.scores.values()]}")
        self._is_seeded = True
        self._restart()

    def _take_typed(self, text: str) -> None:
        self._state.screen.request("select", "countdrill-count")
        self.answer_count(text)
        self._state.screen.request("fill", "countdrill-count", "")

    def _press_key(self, name: str) -> None:
        question = self.question
        legal = question.round.legal if isinstance(question, PlayQuestion) else ()
        if action := pressed_action(name, legal):
            self.answer_play(action)

    def _grade(self, verdict: DrillVerdict) -> None:
        self._take_time()
        items = len(self.stretch) or 1
        self.scores[self.drill].add(right=verdict.right, ms=self._spent_ms, items=items)
        self._ask_next()
        self.verdict = verdict

    def _take_time(self) -> None:
        now, is_working = self._now_ms(), self.is_dealing or self.asks_running or self.question
        if self._since is not None:
            self._spent_ms += min(max(now - self._since, 0), _LONGEST_MS) if is_working else 0
            self._since = now

    def _current_source(self) -> object:
        """All that the questions depend on. When it changes, the drill starts again."""
        choices = self.choices._replace(pace="")
        chart = self.base_chart if self.drill == "indices" else None
        bets = self._bets() if self.drill == "bets" else None
        return self._state.counting.counter, self._rules, choices, chart, bets

    def _bets(self) -> RampBets:
        state = self._state
        return RampBets.at_table(
            self._rules, state.counting.counter, self._terms.base_bet, state.table.seats
        )

    def _restart(self) -> None:
        self._source = self._current_source()
        self._indices_in_play = _FIRST_INDICES
        self.shoe = self._new_shoe()
        self._ask_next()

    def _new_shoe(self) -> CountedShoe:
        return CountedShoe(self._state.counting.counter.system, self._rules, self._rng)

    def _ask_next(self) -> None:
        counter, rules = self._state.counting.counter, self._rules
        # The last card is never dealt, as the count at the end of a shoe is known beforehand.
        if self.shoe.left <= int(self.choices.interval):
            self.shoe = self._new_shoe()
        self.start_count = self.shoe.running
        self.stretch, self.showing = [], []
        self.is_dealing = self.asks_running = False
        self.verdict = self.question = None
        self._spent_ms = 0.0
        self._since = self._now_ms()
        if self.drill == "indices" and self.base_chart:
            self.question = index_question(
                self._state.counting.leading(self._indices_in_play), rules, self._rng
            )
        elif self.drill == "bets":
            self.question = bet_question(self._bets(), self._rng, self._last_bet_count)
        elif self.drill == "true" and not counter.system.imbalance:
            in_decks = self.choices.unseen == "decks"
            self.question = true_count_question(counter.system, rules, self._rng, in_decks=in_decks)

    def _load(self, stored: _StoredDrills) -> None:
        self.choices = stored.choices
        self.scores = {name: stored.scores.get(name, DrillScore()) for name in CHOICES["drill"]}


def _running_text(running: float, start: float, given: float) -> str:
    text = f"The running count is {signed_count(running)}"
    if given == running:
        return f"{text}."
    added = f"From {signed_count(start)}, these cards add {signed_count(running - start)}."
    return f"{text}, not {signed_count(given)}. {added}"


def _conversion_text(question: TrueCountQuestion, system: CountSystem, given: float) -> str:
    running, unseen = question.running, question.as_judged(system, given)
    exact, whole = running * DECK_SIZE / unseen, system.playing_count(running, unseen)
    decks = unseen / DECK_SIZE
    divisor = f"{decks:g}" if (4 * decks).is_integer() else f"({unseen} ÷ {DECK_SIZE})"
    # Three places, as two could show a count just short of a whole one as that whole one.
    rounding = f"{round(exact, 3):+g}, which {_ROUNDED[system.rounding]} ".replace("-", MINUS)
    result = signed_count(whole) if exact == whole else rounding + signed_count(whole)
    text = f"{signed_count(running)} ÷ {divisor} = {result}"
    return f"{text}." if given == whole else f"{text}, not {signed_count(given)}."


def _bet_text(question: BetQuestion, given: Wager) -> str:
    planned = question.bets.at(question.count)
    at = bet_count_text(question.bets.counter.system, question.count)
    text = f"At {at} you {doing(str(planned))}"
    return f"{text}." if given == planned else f"{text}, and do not {doing(str(given))}."


def _play_text(question: PlayQuestion, hint: Hint, counter: Counter) -> str:
    index = question.index
    if hint.by_index or index is None:
        return f"{hint.text}."
    text = f"{hint.text}, at {count_text(counter.system, question.count)}."
    if hint.action in {Action.SURRENDER, Action.DOUBLE}:
        return f"{text} To {hint.action} comes before the index “{index_rule(index)}”."
    return text
