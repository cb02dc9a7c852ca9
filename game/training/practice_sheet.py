"""The score sheet of a practice: it grades each bet, play and answer against a fixed plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor, sqrt
from typing import Annotated, NamedTuple

from game.analysis.position import Position
from game.core.actions import Action
from game.core.cards import Card
from game.core.codec import INLINE, LARGEST, Via, Whole, among, between
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.seats import MAX_SPOTS
from game.formats.chart_data import StoredChart
from game.formats.counter_data import StoredCounter
from game.formats.round_data import StoredCards
from game.play.advice import advise, narrowed_counter
from game.play.round import Round
from game.strategy.chart import Chart
from game.strategy.counter import Counter
from game.training.coach_prices import place_name, play_name
from game.training.fair_counts import (
    ANY_DRIFT,
    Count,
    CountReading,
    Leeway,
    Span,
    drift_of_true_count,
    is_fair_true_count,
    meets,
    spans_where,
)
from game.training.wagers import RampBets, Wager

RUNNING, TRUE = QUESTIONS = ("running", "true")
COUNTING, BETTING, PLAYING = KINDS = ("counting", "betting", "playing")
_Variance = Annotated[float, between(0, LARGEST**2)]


class _PositionData(NamedTuple):
    cards: StoredCards
    up: str
    others: StoredCards
    hands: int
    offer: Action | None
    declined_surrender: bool
    doubles: int = 0
    free: bool = False


def _data_of(at: Position) -> _PositionData:
    return _PositionData(*(getattr(at, name) for name in _PositionData._fields))._replace(
        up=str(at.up)
    )


class BetTerms(NamedTuple):
    """The plan's stake less the user's, in cents, on each of two shoes."""

    on_this_shoe: int
    on_a_fresh_shoe: int
    """Whoever leaves makes a fresh shoe's first bet instead."""
    seen: StoredCards


class PlayTerms(NamedTuple):
    ante: Whole
    planned: Action
    played: Action
    position: Annotated[
        Position, Via(_PositionData, _data_of, lambda data: Position(**data._asdict())), INLINE
    ]


@dataclass(slots=True)
class Slip:
    """A bet or a play that the plan would not have made."""

    round: Whole
    place: str
    """Such as "hard 16 against 10". Empty for a bet."""
    played: str
    planned: str
    reading: Annotated[CountReading, INLINE]
    right_at: tuple[Span, ...]
    """The counts at which the plan would have done as the user did."""
    is_overbet: bool = False
    is_miscount: bool = False
    bet: BetTerms | None = None
    play: PlayTerms | None = None
    gap: int | None = None
    """The plan's expectation less the user's, in cents. None if there is no price, or none yet."""
    leeway: Leeway = ANY_DRIFT
    """How far out the user's running count can have been, whatever their next answer."""

    @property
    def terms(self) -> BetTerms | PlayTerms | None:
        """What it takes to price it. None once that is done."""
        return self.bet or self.play

    @property
    def kind(self) -> str:
        if self.is_miscount:
            return COUNTING
        return PLAYING if self.place else BETTING

    @property
    def cost(self) -> int:
        """An error that happened to suit the cards earns no credit."""
        return max(self.gap or 0, 0)

    @property
    def is_only_risk(self) -> bool:
        """Whether it put more than the plan does on a shoe that was good."""
        return self.is_overbet and self.gap is not None and self.gap <= 0

    def price(self, gap: int | None) -> None:
        self.gap, self.bet, self.play = gap, None, None


class CountAnswer(NamedTuple):
    round: Whole
    question: Annotated[str, among(QUESTIONS)]
    given: Count | None
    """None if the user had lost the count."""
    correct: Count
    is_right: bool


@dataclass(slots=True)
class ScoreSheet:
    rules: Rules
    chart: StoredChart
    counter: StoredCounter
    """With its generated indices written out."""
    base: Whole
    rounds: Whole = 0
    spots_dealt: Whole = 0
    bets: Whole = 0
    plays: Whole = 0
    variance: _Variance = 0.0
    planned_variance: _Variance = 0.0
    slips: list[Slip] = field(default_factory=list)
    answers: list[CountAnswer] = field(default_factory=list)
    shoe: int = 0
    """The seed of the shoe in play, by which a shuffle is noticed."""
    drift: Count = 0
    """The user's running count less the real one, going by their last answer in this shoe."""
    settled: Whole = 0
    """How many of the slips came before that answer, or before this shoe."""

    def __post_init__(self) -> None:
        if not self.rounds <= self.spots_dealt <= MAX_SPOTS * self.rounds:
            raise InputError("its totals do not add up")

    def follow_shoe(self, shoe: int) -> None:
        if shoe != self.shoe:
            self.shoe, self.drift, self.settled = shoe, 0, len(self.slips)

    def grade_bet(self, bets: RampBets, wager: Wager, seen: Sequence[Card]) -> Slip | None:
        system, rules = self.counter.system, self.rules
        reading, right_at = CountReading.for_bet(system, rules, seen), bets.right_at(wager)
        is_right = meets(right_at, reading.honest(system, rules))
        planned = wager if is_right else bets.at(reading.whole_count(system))
        fresh = replace(bets, may_leave=False).at(self.counter.bet_count((), rules))
        self.bets += 1
        if not wager.leaves:
            self.variance += wager.variance
            self.planned_variance += (fresh if planned.leaves else planned).variance
        if is_right:
            self._narrow_leeway(reading, right_at)
            return None
        on_fresh = (fresh.stake if planned.leaves else 0) - (fresh.stake if wager.leaves else 0)
        terms = BetTerms(planned.stake - wager.stake, on_fresh, tuple(seen))
        slip = Slip(self.rounds + 1, "", str(wager), str(planned), reading, right_at, bet=terms)
        slip.is_overbet = wager.stake > planned.stake
        if not seen or (self.answers and self.answers[-1].round == self.rounds):
            # No card has been dealt since the user's count was known.
            slip.leeway = Leeway(self.drift, self.drift)
        return self._add(slip)

    def grade_play(
        self, round_: Round, action: Action, seen: Sequence[Card], position: Position
    ) -> Slip | None:
        """`position` has every card in `seen` out of the shoe."""
        system, rules = self.counter.system, self.rules
        reading = CountReading.for_play(system, rules, seen, on_felt=len(round_.shown))
        right_at = _play_right_at(self.chart, self.counter, round_, action)
        self.plays += 1
        if meets(right_at, reading.honest(system, rules)):
            self._narrow_leeway(reading, right_at)
            return None
        planned = _planned_play(self.chart, self.counter, round_, reading.whole_count(system))
        words = place_name(round_), play_name(round_, action), play_name(round_, planned)
        terms = PlayTerms(round_.ante, planned, action, position)
        return self._add(Slip(self.rounds, *words, reading, right_at, play=terms))

    def grade_answer(
        self, question: str, given: float | None, seen: Sequence[Card], *, is_told: bool
    ) -> CountAnswer:
        """A user who `is_told` the count goes on from the real one."""
        system, rules = self.counter.system, self.rules
        reading, before = CountReading.for_play(system, rules, seen), self.drift
        correct = reading.running if question == RUNNING else reading.whole_count(system)
        drifts: list[float]
        if given is None:
            is_right, drifts = False, [*ANY_DRIFT]
        elif question == RUNNING:
            is_right, drifts = given == correct, [given - correct]
        else:
            is_right = is_fair_true_count(system, rules, reading, given)
            drifts = [drift_of_true_count(system, rules, reading, given, before)]
            if not is_right:
                # Many running counts round to one true count.
                drifts += reading.leeway(system, rules, [(floor(given), ceil(given))])
        for slip in self.slips[self.settled :]:
            reached = [slip.leeway.nearest(drift) for drift in drifts]
            slip.is_miscount = self._is_explained(slip, [before, *reached])
        self.drift = 0 if is_told or given is None else drifts[0]
        self.settled = len(self.slips)
        self.answers.append(CountAnswer(self.rounds, question, given, correct, is_right))
        return self.answers[-1]

    @property
    def waiting(self) -> list[Slip]:
        return [slip for slip in self.slips if slip.terms]

    @property
    def costs(self) -> dict[str, int]:
        """In cents, by kind. Each slip is of one kind, so these add up to the whole."""
        return {kind: sum(slip.cost for slip in self.of_kind(kind)) for kind in KINDS}

    @property
    def swing(self) -> float | None:
        """The standard deviation of the user's bets, as a multiple of the plan's."""
        return sqrt(self.variance / self.planned_variance) if self.planned_variance else None

    def of_kind(self, kind: str) -> list[Slip]:
        return [slip for slip in self.slips if slip.kind == kind]

    def _add(self, slip: Slip) -> Slip:
        slip.is_miscount = self._is_explained(slip, (self.drift,))
        self.slips.append(slip)
        return slip

    def _narrow_leeway(self, reading: CountReading, right_at: Sequence[Span]) -> None:
        """A right move shows that the count had not yet gone far enough wrong to change it."""
        if unsettled := self.slips[self.settled :]:
            shown = reading.leeway(self.counter.system, self.rules, right_at)
            for slip in unsettled:
                slip.leeway = Leeway(*map(slip.leeway.nearest, shown))

    def _is_explained(self, slip: Slip, drifts: Sequence[float]) -> bool:
        """Whether a miscount explains it. Any drift between the `drifts` may have been the one."""
        believed = slip.reading.honest(self.counter.system, self.rules, drifts)
        return meets(slip.right_at, believed)


def _planned_play(chart: Chart, counter: Counter, round_: Round, count: int) -> Action:
    return advise(narrowed_counter(counter, round_).chart_at(chart, count), round_).action


def _play_right_at(
    chart: Chart, counter: Counter, round_: Round, action: Action
) -> tuple[Span, ...]:
    near = narrowed_counter(counter, round_)
    steps = [index.count for index in near.indices]
    steps += [] if near.insurance is None else [near.insurance]
    return spans_where(steps, lambda count: _planned_play(chart, near, round_, count) is action)
