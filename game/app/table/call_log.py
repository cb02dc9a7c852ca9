"""The calls that seated players have been given, for as many rounds as the history holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from game.app.table.table import Table
from game.play.session import HISTORY_LENGTH

if TYPE_CHECKING:
    from game.book.calls import Call

REPORTS = ("win", "lose")


@dataclass(slots=True)
class RoundCalls:
    calls: "dict[Call, object]" = field(default_factory=dict)
    """In order, each with the seat's holder who answered it."""
    by_user: set[int] = field(default_factory=set)
    """How many events came before each of the user's own moves."""


class CallLog:
    def __init__(self, table: Table) -> None:
        self.is_on = False
        self.is_stepwise = False
        """Whether a player is to make one call at a time."""
        self.rounds: dict[int, RoundCalls] = {}
        """By the round's number, oldest first."""
        self.held: list[Call] = []
        """Calls of `win` and `lose`, which a round makes at once, that wait their turn to show."""
        self._table, self._session = table, table.session

    def follow(self, *, is_on: bool, is_stepwise: bool) -> None:
        self.is_on, self.is_stepwise = is_on, is_on and is_stepwise
        if not is_on or self._session is not self._table.session:
            self._session = self._table.session
            self.rounds.clear()
        if not (self.is_stepwise and self.rounds):
            self.held.clear()

    def add(self, calls: "Iterable[Call]", holder: object) -> None:
        """Call it before the table makes the move that these calls led to."""
        played = self._session.rounds_played
        for call in calls if self.is_on else ():
            is_report = call.name in REPORTS
            if call.name == "playing" and call.line is None and not call.error:
                continue  # A player with no stop rule of its own always plays on.
            if not call.at:
                self.held.clear()
                self._forget_others(played + 1, holder)
            self._round(played if is_report else played + 1).calls[call] = holder
            if is_report and self.is_stepwise:
                self.held.append(call)

    def add_users_move(self) -> None:
        """Call it before the table makes the move."""
        number, round_ = self._session.rounds_played + 1, self._session.open_round
        if round_ and self.is_on:
            self._round(number).by_user.add(len(round_.events))
        else:
            self.rounds.pop(number, None)

    def show_next(self) -> bool:
        """Returns whether a call was being held."""
        return bool(self.held and self.held.pop(0))

    def _forget_others(self, number: int, holder: object) -> None:
        """A player that failed or quit before the deal has no part in the round."""
        if number in self.rounds and holder not in self.rounds[number].calls.values():
            del self.rounds[number]

    def _round(self, number: int) -> RoundCalls:
        if number not in self.rounds:
            self.rounds[number] = RoundCalls()
            if len(self.rounds) > HISTORY_LENGTH + 1:
                del self.rounds[min(self.rounds)]
        return self.rounds[number]
