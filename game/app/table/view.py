"""What lies on the felt. It is built from public events alone, so it cannot know the hole card."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.core.actions import Action
from game.core.cards import Card
from game.core.dealer import has_hole_card
from game.core.hands import Ending
from game.core.rules import Rules
from game.play.events import (
    Acted,
    DealerCard,
    Event,
    HandEnded,
    HoleDealt,
    HoleTurned,
    Peeked,
    PlayerCard,
    RoundEnded,
    RoundStarted,
    Shuffled,
    shown_card,
)
from game.play.spots import Spot


class Mover(Enum):
    USER = auto()
    PLAYER = auto()
    UNKNOWN = auto()
    """The history does not say who played a round."""


@dataclass(slots=True)
class HandView:
    bet: int
    cards: list[Card] = field(default_factory=list)
    ending: Ending | None = None
    doubles: int = 0
    free_bets: int = 0
    """How many the house has put up, each the size of the ante."""


@dataclass(slots=True)
class SpotView:
    spot: Spot
    hands: list[HandView]
    insurance: int = 0


@dataclass(slots=True)
class TableView:
    rules: Rules
    balance: int
    """The bankroll less the user's bets on the table, in cents."""
    spots: list[SpotView] = field(default_factory=list)
    at: int = 0
    """The place in `spots` of the last one to get a card or to act."""
    active: int = 0
    """Likewise among that spot's hands."""
    dealer: list[Card] = field(default_factory=list)
    is_ruled: bool = False
    """Whether the user's own game draws for the dealer, and judges the hands."""
    hole_down: bool = False
    cleared: bool = False
    """The dealer has peeked and found no blackjack."""
    has_play_begun: bool = False
    """Somebody has made a decision."""
    shuffled: Shuffled | None = None
    actions: list[Action] = field(default_factory=list)
    """The user's."""
    played_by: Mover = Mover.UNKNOWN
    """Who made the latest move at the user's seats, whoever has them now."""
    outcome: RoundEnded | None = None
    opening_balance: int = 0
    seen: list[Card] = field(default_factory=list)
    """The cards that the felt has shown since the shuffle."""

    @property
    def own(self) -> list[SpotView]:
        return [each for each in self.spots if each.spot.own]

    @property
    def hands(self) -> list[HandView]:
        """The user's, from left to right."""
        return [hand for each in self.own for hand in each.hands]

    @property
    def insurance(self) -> int:
        return sum(each.insurance for each in self.spots)

    @property
    def sitting_out(self) -> bool:
        return bool(self.spots) and not any(each.spot.ante for each in self.own)

    def apply(self, event: Event) -> None:
        if card := shown_card(event):
            self.seen.append(card)
        match event:
            case Shuffled():
                self.shuffled, self.seen = event, []
            case RoundStarted():
                self.spots = [SpotView(spot, [HandView(spot.ante)]) for spot in event.spots]
                self.opening_balance, self.is_ruled = event.bankroll, event.is_ruled
                self.balance = event.bankroll - sum(each.spot.wagered for each in self.own)
            case PlayerCard():
                self.at, self.active = event.spot, event.hand
                self.spots[event.spot].hands[event.hand].cards.append(event.card)
            case DealerCard() | HoleTurned():
                self.dealer.append(event.card)
                self.hole_down = False
            case HoleDealt():
                self.hole_down = has_hole_card(self.rules)
            case Peeked():
                self.cleared = not event.blackjack
            case Acted():
                self._apply_action(event)
            case HandEnded():
                self.spots[event.spot].hands[event.hand].ending = event.ending
            case RoundEnded():
                self.outcome = event
                self.balance = self.opening_balance + event.net

    def _apply_action(self, event: Acted) -> None:
        self.at, self.active, self.has_play_begun = event.spot, event.hand, True
        played = self.spots[event.spot]
        hand = played.hands[event.hand]
        if played.spot.own:
            self.actions.append(event.action)
            self.balance -= event.wager
        if event.action is Action.INSURE:
            played.insurance = event.wager
        elif event.action is Action.DOUBLE:
            hand.bet += event.wager
            hand.doubles += 1
            hand.free_bets += bool(event.free)
        elif event.action is Action.SPLIT:
            half = HandView(event.wager, [hand.cards.pop()], free_bets=int(bool(event.free)))
            played.hands.insert(event.hand + 1, half)
