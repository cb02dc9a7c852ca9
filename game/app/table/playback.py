"""Shows a round's events one by one, at the pace of a real dealer."""

from collections import deque
from collections.abc import Iterable

from game.app.table.view import TableView
from game.core.actions import Action
from game.core.rules import Rules
from game.play.events import (
    Acted,
    DealerCard,
    Event,
    HoleDealt,
    HoleTurned,
    Peeked,
    PlayerCard,
    RoundEnded,
)

_PAUSE_BEFORE_MS = {
    PlayerCard: 170,
    DealerCard: 170,
    HoleDealt: 170,
    Peeked: 300,
    HoleTurned: 380,
    RoundEnded: 380,
}
_DEALER_DRAW_MS = 480
_OTHER_PLAYER_THINKS_MS = 340


class Playback:
    """One round's view, with the events that have happened but are not shown yet."""

    def __init__(self, rules: Rules, balance: int, events: Iterable[Event] = ()) -> None:
        self.view = TableView(rules, balance)
        self.waiting = deque(events)

    def next_pause_ms(self) -> int:
        """How long the next event should wait."""
        event = self.waiting[0]
        if isinstance(event, DealerCard) and self.view.dealer:
            return _DEALER_DRAW_MS
        if isinstance(event, Acted) and event.action is not Action.DECLINE:
            is_pressed = self.view.spots[event.spot].spot.own and not self.view.is_ruled
            return 0 if is_pressed else _OTHER_PLAYER_THINKS_MS
        return _PAUSE_BEFORE_MS.get(type(event), 0)

    def show_next(self) -> None:
        self.view.apply(self.waiting.popleft())

    def show_all(self) -> None:
        while self.waiting:
            self.show_next()
