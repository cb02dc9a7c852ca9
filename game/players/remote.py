"""A player that sits elsewhere, such as in a worker, and is asked in plain data.

A question holds only what is face up, so the player's code cannot find the hole card or the shoe.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from game.book.calls import Call
from game.book.seat import Seat
from game.book.trace import Trace
from game.core.actions import Action
from game.core.cards import SUITS, Card
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.seats import ALONE, Seats
from game.core.shoe import Shoe
from game.formats.round_data import RoundData, StoredCards
from game.play.replay import replay
from game.play.round import Round
from game.play.session import Session
from game.players.errors import Fault, PlayerError
from game.players.loading import PlayerClass

_ANY_HOLE = Card(2, SUITS[0])
"""Hides the hole card. Any card that makes no blackjack leads to the same open decision."""

Wanted = Literal["bet", "decision", "one offer", "nothing"]
"""With "bet" or "nothing", the player is first told how the last round went."""


class SeatQuestion(NamedTuple):
    wanted: Wanted
    rules: Rules
    bankroll: int
    seen: StoredCards
    round: RoundData | None
    round_number: int
    base_bet: int
    """In cents."""
    seats: Seats
    is_traced: bool


class SeatAnswer(NamedTuple):
    """It has no move if none was wanted, or if the one offer was declined."""

    antes: Sequence[int] = ()
    """In cents, for each spot. An ante of 0 sits out."""
    action: Action | None = None
    quits: bool = False
    calls: Sequence[Call] = ()
    fault: Fault | None = None
    """Only a traced answer has `calls`, and a `fault` in place of an exception."""


def seat_question(
    wanted: Wanted,
    session: Session,
    base_bet: int = 0,
    seats: Seats = ALONE,
    *,
    is_traced: bool = False,
) -> SeatQuestion:
    """Prepare the shoe before asking for a bet."""
    round_data = None
    if session.round:
        record = session.round.record()
        cards = list(record.cards)
        if session.open_round:
            cards[record.hole_place] = _ANY_HOLE
        # Rules are slow to read, so the session's are not sent a second time.
        shared = [session.rules] if record.rules == session.rules else []
        round_data = RoundData.of(replace(record, cards=tuple(cards)), shared)
    return SeatQuestion(
        wanted=wanted,
        rules=session.rules,
        bankroll=session.bankroll,
        seen=tuple(session.seen),
        round=round_data,
        round_number=session.rounds_played + bool(session.open_round),
        base_bet=base_bet,
        seats=seats,
        is_traced=is_traced,
    )


class RemoteSeat:
    """The player's end."""

    def __init__(self, player_class: PlayerClass) -> None:
        self._class = player_class
        self._seat: Seat | None = None
        self._round: Round | None = None
        self._round_key: object = None
        self._placed_ante = False

    def answer(self, question: SeatQuestion) -> SeatAnswer:
        """Raises `PlayerError`, unless the question is traced."""
        if not question.is_traced:
            return self._answer(question, None)
        trace = Trace()
        try:
            answer = self._answer(question, trace)
        except PlayerError as error:
            answer = SeatAnswer(fault=error.fault)
            for call in trace.calls[-1:]:
                # A refused answer is at the line that returned it.
                call.error, call.line = error.cause, call.line if call.answer else error.line
        return answer._replace(calls=trace.calls)

    def _answer(self, question: SeatQuestion, trace: Trace | None) -> SeatAnswer:
        seat = self._seat = self._seat or Seat(self._class.create(question.rules))
        session = Session(
            rules=question.rules,
            shoe=Shoe(decks=0, seed=0),
            bankroll=question.bankroll,
            round=self._rebuilt_round(question),
            seen=list(question.seen),
        )
        seat.trace = trace
        with self._class.guarding(seat, session):
            if session.open_round:
                ask = seat.offer if question.wanted == "one offer" else seat.finishOffers
                return SeatAnswer(action=ask(session))
            if self._placed_ante and session.round:
                seat.settle(session)
            if question.wanted == "nothing":
                return SeatAnswer()
            seat.player.baseBet = question.base_bet // CENTS
            if not seat.playing(session):
                return SeatAnswer(quits=True)
            seat.seats = question.seats
            antes = seat.antes(session)
        self._placed_ante = True
        return SeatAnswer(antes=antes)

    def _rebuilt_round(self, question: SeatQuestion) -> Round | None:
        """One in progress is updated in place, so that the player keeps its hands."""
        if not question.round:
            return None
        record = question.round.record([question.rules])
        rebuilt = replay(record)
        key = question.round_number, record.bankroll, record.cards[: record.hole_place]
        if self._round and key == self._round_key:
            vars(self._round).update(vars(rebuilt))
        else:
            self._round, self._round_key = rebuilt, key
        return self._round
