"""The coach: it holds the seat on the user's behalf, warns, and keeps the sitting's books."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

from game.analysis.position import HandValues, Position
from game.app.counting.generated import GeneratedIndices
from game.app.edge.analyst import Urgency, hand_question
from game.app.edge.edge import Edge
from game.app.edge.questions import HandQuestion
from game.app.edge.real_shoe import earlier_cards, position_after
from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.state import State
from game.app.table.seat import USER, Ante, Move, SeatHolder, Turn
from game.core.actions import Action
from game.core.cards import Card, format_cards
from game.core.codec import UNSAVED, Key, Whole
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS
from game.play.advice import advise, narrowed_counter
from game.play.round import Phase, Round
from game.play.session import Session
from game.strategy.chart import Chart
from game.training.coach_prices import WARNING_SHARE, Price, price_of
from game.training.coach_sitting import (
    CoachedDecision,
    Counting,
    Decisions,
    Sitting,
    standard_chart,
)

DIALOG = "coach-dialog"
SLOW_MS = 400
"""A play that has waited this long for its values is said to be waiting."""


@dataclass(slots=True)
class _OwnRound:
    """A round that the user dealt or played in, until the felt has shown its end."""

    number: Whole
    opening: str
    decisions: Whole = 0
    to_price: Annotated[Decisions, Key("waiting")] = field(default_factory=list)
    found: Annotated[tuple[Session, Round] | None, UNSAVED] = None
    """Where it was last found. A reload or another tab's move makes these anew."""


class _Books(NamedTuple):
    current: Sitting
    last: Sitting | None
    round: _OwnRound | None


class Coach(Feature, SeatHolder):
    def __init__(self, state: State) -> None:
        self.sitting = Sitting()
        self.last_sitting: Sitting | None = None
        self.held: Action | None = None
        """The user's play, not yet made: it has a `warning`, or else waits for its values."""
        self.warning: Price | None = None
        self._state, self._edge = state, state.use(Edge)
        self._analyst = self._edge.analyst
        self._own: _OwnRound | None = None
        self._decision: object = None
        """Changes whenever the table comes to another decision."""
        self._warned: set[Action] = set()
        self._fresh_starts: int | None = None
        """The table's count when the coach last looked."""
        self._has_dealt = False
        self._patience = state.alarm(lambda: None)
        """Runs for `SLOW_MS` from when a play is held."""

    def commands(self) -> Commands:
        return {
            "coach-dismiss": self.dismiss,
            "coach-review": partial(self._state.screen.open, DIALOG),
            "coach-end": self.end_sitting,
        }

    def records(self) -> Sequence[Record]:
        return (Record.of("sitting", _Books, self._books, self._take_books),)

    @property
    def is_slow(self) -> bool:
        """Whether the user can see that their play is waiting, and so may make it anyway."""
        return bool(self.held and not (self.warning or self._patience.is_set))

    def answer(self, turn: Turn) -> Move | None:
        """A costly play is held, with a warning. Pressing it again confirms it."""
        self._follow_decision()
        round_, pressed = turn.session.open_round, turn.pressed
        if isinstance(pressed, Ante) or not (round_ and round_.ante):
            self._has_dealt = isinstance(pressed, Ante)
            return pressed
        is_confirmed = (self.is_slow and pressed is self.held) or pressed in self._warned
        if pressed and (is_confirmed or self._passes_at_once(round_, pressed)):
            return self._make(round_, pressed)
        if pressed:
            self.held, self.warning = pressed, None
            self._patience.set_once(SLOW_MS)
        return self._judge(round_, self.held) if self.held and not self.warning else None

    def see(self, _session: Session) -> None:
        if self._has_dealt:
            self._has_dealt = False
            self._claim_round()

    def dismiss(self) -> None:
        self.held = self.warning = None
        self._patience.clear()

    def end_sitting(self) -> bool:
        """Returns whether there was one to end."""
        self._close_round()
        if not self.sitting.rounds:
            return False
        self.last_sitting, self.sitting = self.sitting, Sitting()
        return True

    def _follow_bankroll(self) -> None:
        """A new one ends the sitting, as the table's history is gone."""
        state, seen = self._state, self._fresh_starts
        self._fresh_starts = state.table.fresh_starts
        if self._fresh_starts == (seen or 0):
            return
        own, self._own = self._own, None
        if own and own.found and own.found[1].phase is Phase.OVER:
            self.sitting.add_round(own.found[1], own.to_price, own.decisions)
        if self.end_sitting() and seen is not None and state.settings.coach:
            state.screen.open(DIALOG)

    def settle(self) -> None:
        state = self._state
        self._follow_bankroll()
        state.play.seat.user = self if state.settings.coach else USER
        if not state.settings.coach:
            # A round in play is left out, as the coach will not see its end.
            self.dismiss()
            self._close_round(shown_only=False)
            self._own = None
            return
        self._follow_decision()
        self._close_round()
        for sitting in self._sittings():
            self._price(sitting)

    def want_figures(self) -> None:
        state = self._state
        if not state.settings.coach:
            return
        # Asked for early, so that the values are there before the user has decided.
        if not state.play.seat.running and (round_ := state.table.session.open_round):
            self._want_values(round_, self._counting())
        for sitting in self._sittings():
            for rules in sitting.stakes:
                self._analyst.want_best(rules)
            if sitting.waiting:
                first = sitting.waiting[0]
                self._want_values(first.round, first.counting)

    def _sittings(self) -> list[Sitting]:
        return [each for each in (self.sitting, self.last_sitting) if each]

    def _follow_decision(self) -> None:
        """A warning belongs to one decision, and lapses with it or with a change of count."""
        state = self._state
        round_ = state.table.decision if state.play.legal_actions else None
        counter = state.counting.counter if state.play.shows_count else None
        decision = (round_, len(round_.events), counter) if round_ else None
        if decision != self._decision:
            self._decision, self._warned = decision, set()
            self.dismiss()

    def _judge(self, round_: Round, action: Action) -> Action | None:
        """The action, if it may be made now. Otherwise it waits for its values, or is warned of."""
        known = self._values(round_, self._counting())
        if known is None:
            may_pass = self._edge.failure or self._is_sound(round_, action)
            return self._make(round_, action) if may_pass else None
        values, standard = known
        price = None if isinstance(values, str) else price_of(round_, action, values, standard)
        if not (price and price.share >= WARNING_SHARE):
            return self._make(round_, action)
        self.warning = price
        self._warned.add(action)
        return None

    def _counting(self) -> Counting | None:
        """What the user knows at the open decision, if they are counting."""
        state, session = self._state, self._state.table.session
        if not (state.play.shows_count and (round_ := session.open_round)):
            return None
        count = state.counting.counter.count(session.seen, session.rules)
        counter = narrowed_counter(state.counting.at_table, round_)
        return Counting(earlier_cards(session), counter, count)

    def _with_indices(self, counting: Counting, rules: Rules) -> Counting | str | None:
        """A decision that was made before the generated indices came is judged once they have.

        A string says why they never will.
        """
        if not counting.counter.generated:
            return counting
        generated = self._state.use(GeneratedIndices)
        counter = generated.filled(counting.counter, rules, generated.chart)
        if counter:
            return counting._replace(counter=counter)
        return generated.refusal(rules, counting.counter.system, generated.chart) or None

    def _want_values(self, round_: Round, counting: Counting | None) -> None:
        self._analyst.want_best(round_.rules)
        if counting:
            self._analyst.want(_real_shoe_question(round_, counting), Urgency.NOW)
        elif best := self._analyst.best(round_.rules):
            self._analyst.want_hand(round_.rules, best.chart, Position.of_round(round_))

    def _values(
        self, round_: Round, counting: Counting | None
    ) -> tuple[HandValues | str, Chart] | None:
        """The value of each play, and the chart whose play is never a mistake."""
        if (best := self._analyst.best(round_.rules)) is None:
            return None
        if counting:
            filled = self._with_indices(counting, round_.rules)
            if not isinstance(filled, Counting):
                return (filled, best.chart) if filled else None
            counting = filled
            values = self._analyst.answer(_real_shoe_question(round_, counting))
        else:
            values = self._analyst.hand(round_.rules, best.chart, Position.of_round(round_))
        if values is None:
            return None
        return values, standard_chart(best.chart, round_.rules, counting)

    def _passes_at_once(self, round_: Round, action: Action) -> bool:
        """Whether an index asks for this play over the best chart. It need not wait for values."""
        counting, best = self._counting(), self._analyst.best(round_.rules)
        if not (counting and best) or counting.counter.generated:
            return False
        counted = standard_chart(best.chart, round_.rules, counting)
        by_count, by_chart = advise(counted, round_).action, advise(best.chart, round_).action
        return action is by_count and action is not by_chart

    def _is_sound(self, round_: Round, action: Action) -> bool:
        """Whether, for a counter, the play loses too little for a warning whatever the indices."""
        counting = self._counting()
        values = counting and self._analyst.answer(_real_shoe_question(round_, counting))
        if not isinstance(values, HandValues):
            return False
        return max(values.actions.values()) - values.actions[action] < WARNING_SHARE

    def _make(self, round_: Round, action: Action) -> Action:
        own = self._claim_round()
        own.decisions += 1
        own.to_price.append(CoachedDecision(round_.copy(), action, self._counting()))
        self.dismiss()
        return action

    def _claim_round(self) -> _OwnRound:
        session = self._state.table.session
        round_ = session.round
        assert round_ is not None
        if self._own is None or self._find(self._own) is not round_:
            self._close_round(shown_only=False)
            number = session.rounds_played + (1 if session.open_round else 0)
            self._own = _OwnRound(number, _opening(round_), found=(session, round_))
        return self._own

    def _find(self, own: _OwnRound) -> Round | None:
        """After a reload, or another tab's move, the same round is a new object."""
        session = self._state.table.session
        if own.found and own.found[0] is session:
            return own.found[1]
        rounds = [*session.history, session.open_round]
        place = len(session.history) - 1 - (session.rounds_played - own.number)
        round_ = rounds[place] if 0 <= place < len(rounds) else None
        if round_ is None or _opening(round_) != own.opening:
            return None
        own.found = session, round_
        return round_

    def _close_round(self, *, shown_only: bool = True) -> None:
        own = self._own
        round_ = own and self._find(own)
        if not (own and round_ and round_.phase is Phase.OVER):
            return
        if not shown_only or own.number <= self._state.table.rounds_shown:
            self.sitting.add_round(round_, own.to_price, own.decisions)
            self._own = None

    def _price(self, sitting: Sitting) -> None:
        for rules in list(sitting.stakes):
            if (best := self._analyst.best(rules)) is None:
                return
            sitting.expect(rules, best.ev)
        while sitting.waiting:
            round_, action, counting = sitting.waiting[0]
            if (known := self._values(round_, counting)) is None:
                return
            del sitting.waiting[0]
            values, chart = known
            if isinstance(values, str):
                # The standard play costs nothing in any shoe.
                if action is not advise(chart, round_).action:
                    sitting.unpriced += 1
            elif (price := price_of(round_, action, values, chart)) and price.cents:
                sitting.add_mistake(price)

    def _books(self) -> _Books:
        return _Books(self.sitting, self.last_sitting, self._own)

    def _take_books(self, books: _Books) -> None:
        self.sitting, self.last_sitting, self._own = books


def _real_shoe_question(round_: Round, counting: Counting) -> HandQuestion:
    """With perfect play afterwards, so a play that is right for these cards costs nothing."""
    return _question_at(round_, len(round_.events), counting.earlier)


@lru_cache(maxsize=4)
def _question_at(round_: Round, _events: int, earlier: tuple[Card, ...]) -> HandQuestion:
    """Each step asks again, and a position checks every card that has been seen."""
    return hand_question(round_.rules, None, position_after(earlier, round_))


def _opening(round_: Round) -> str:
    """The first three cards, all face up, which tell a round from another of the same number."""
    return format_cards(round_.record().cards[: FIRST_CARDS + 1])
