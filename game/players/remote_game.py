"""A reader's own game that runs elsewhere, such as in a worker, and is asked for whole rounds.

The game is the house, so unlike a player it is given the shoe.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.book import BlackjackGame
from game.book.calls import Call
from game.book.trace import Trace
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.seats import Seats
from game.formats.chart_data import StoredChart
from game.formats.session_data import StoredSession
from game.players.loading import PlayerClass


class RoundQuestion(NamedTuple):
    session: StoredSession
    """With its shoe prepared, and no history."""
    base_bet: int
    """In cents."""
    seats: Seats
    others: StoredChart | None
    is_traced: bool


class RoundAnswer(NamedTuple):
    session: StoredSession | None = None
    """After the round, which is its history. None if the player has quit."""
    calls: Sequence[Call] = ()


class RemoteGame:
    def __init__(self, player_class: PlayerClass, rules: Rules) -> None:
        self._class = player_class
        self._player, game = player_class.sit(rules)
        assert game is not None
        self._game: BlackjackGame = game
        self.rules = game.rules

    def answer(self, question: RoundQuestion) -> RoundAnswer:
        session, game = question.session, self._game
        session.others, game.shoe.state, game.seats = question.others, session.shoe, question.seats
        seat, trace = game.seatFor(self._player), Trace() if question.is_traced else None
        with self._class.guarding(seat, session):
            self._player.baseBet = question.base_bet // CENTS
            if not seat.playing(session):
                return RoundAnswer()
            seat.playRound(session, trace)
        return RoundAnswer(session, trace.calls if trace else ())
