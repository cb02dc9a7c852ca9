"""A seat at the table, and the one protocol for whoever holds it.

The user, the coach, the watched player and the user's own class all answer the same question.
None of them touches the table, so each works at any seat.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.app.table.call_log import CallLog
from game.core.actions import Action
from game.core.errors import IllegalMoveError
from game.core.rules import Rules
from game.core.seats import Seats
from game.core.wording import listed
from game.play.session import Session
from game.play.spots import Spot, check_spots, lay_table


class Ante(NamedTuple):
    spots: tuple[Spot, ...]
    """The table as it is laid for the deal."""


Move = Ante | Action


class PlayedRound(NamedTuple):
    """A whole round of the user's own game, which ran elsewhere on a copy of the session."""

    session: Session


class Called(Enum):
    NO_MOVE = auto()
    """A player that goes call by call has answered one that does not move the table."""


def pressed_action(name: str, legal: tuple[Action, ...]) -> Action | None:
    """The legal action that a key stands for, if any. "accept" takes whatever is on offer."""
    if name == "accept":
        return legal[0] if Action.DECLINE in legal else None
    return Action(name) if name in legal else None


class Turn(NamedTuple):
    """A decision is wanted if the session has an open round, and otherwise an ante."""

    session: Session
    rules: Rules
    seats: Seats
    """Both are those of the next round."""
    base_bet: int
    calls: CallLog
    pressed: Move | None = None
    """What the user has just asked for, if anything."""

    def ante(self, antes: Iterable[int]) -> Ante:
        """A seated player's move, from its cents for each spot. It places no side bets."""
        return Ante(lay_table(self.rules, self.seats, antes))

    def check(self, move: Move) -> None:
        """Raise unless the table would take the move."""
        round_ = self.session.open_round
        if isinstance(move, Ante):
            if round_:
                raise IllegalMoveError("Finish this round before the next one.")
            check_spots(self.rules, move.spots, self.session.bankroll)
        elif round_ is None:
            raise IllegalMoveError(f"Cannot {move} now: no hand is in play.")
        elif move not in round_.legal:
            choices = listed(round_.legal, "and")
            raise IllegalMoveError(f"Cannot {move} now: the choices are {choices}.")


class SeatHolder:
    """As it stands, this is the user: it plays what they press."""

    @property
    def name(self) -> str:
        return "You"

    @property
    def awaits_result(self) -> bool:
        """Whether it has placed a bet, and is yet to be told how that went."""
        return False

    def answer(self, turn: Turn) -> Move | PlayedRound | Called | None:
        """A legal move, or None for "not yet". It is then asked again after every event."""
        return turn.pressed

    def see(self, session: Session) -> None:
        """A move has been made at this seat, by anyone."""

    def leave(self) -> None:
        """It no longer has the seat."""


USER = SeatHolder()


class TableSeat:
    def __init__(self) -> None:
        self.user = USER
        """Who has the seat when no player does: the user, or the coach on their behalf."""
        self.examiner: SeatHolder | None = None
        """During a practice, who has it in the user's place."""
        self.player: SeatHolder | None = None
        self.running = False
        """Whether the player plays on by itself."""
        self.is_move_due = False
        """Whether the player has been told to move, and has yet to."""
        self.last_round = 0
        """The player is to play on, unseen, until this many rounds have been played."""

    @property
    def holder(self) -> SeatHolder:
        return self.player or self.examiner or self.user

    def pause(self) -> None:
        self.running = self.is_move_due = False
        self.last_round = 0

    def stand_up(self) -> None:
        """Give the seat back to the user."""
        self.pause()
        player, self.player = self.player, None
        if player:
            player.leave()
