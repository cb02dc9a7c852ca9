"""What happens in a round, as everyone at the table sees it.

The hole card is in no event before `HoleTurned`. Amounts are cents. A `spot` is a place in the
round's spots, and a `hand` a place in that spot's hands; both count from 0.
"""

from dataclasses import dataclass, field

from game.core.actions import Action
from game.core.cards import Card
from game.core.hands import Ending
from game.core.payouts import Result
from game.play.spots import Spot


@dataclass(frozen=True, slots=True)
class Shuffled:
    mid_round: bool = False


# Each round makes its own first and last event, and a frozen one is slow to make.
@dataclass(unsafe_hash=True, slots=True)
class RoundStarted:
    ante: int
    """All of the user's antes."""
    bankroll: int
    """The bankroll before the ante was placed."""
    spots: tuple[Spot, ...] = field(default=(), compare=False, repr=False)
    is_ruled: bool = field(default=False, compare=False, repr=False)
    """Whether a reader's own game draws for the dealer, and judges the hands."""


@dataclass(frozen=True, slots=True)
class PlayerCard:
    hand: int
    card: Card
    spot: int = 0


@dataclass(frozen=True, slots=True)
class DealerCard:
    """The up card, or a card drawn after the hole card is turned."""

    card: Card


@dataclass(frozen=True, slots=True)
class HoleDealt:
    pass


@dataclass(frozen=True, slots=True)
class Peeked:
    blackjack: bool


@dataclass(frozen=True, slots=True)
class Acted:
    hand: int
    action: Action
    wager: int = 0
    """What the action put on the table: a double, a split or insurance."""
    spot: int = 0
    free: int = 0
    """What the house put up for it, in place of a wager."""


@dataclass(frozen=True, slots=True)
class HandEnded:
    hand: int
    ending: Ending
    spot: int = 0


@dataclass(frozen=True, slots=True)
class HoleTurned:
    card: Card


@dataclass(frozen=True, slots=True)
class HandSettled:
    result: Result
    net: int
    note: str = ""
    """What an unusual rule did, such as "five-card 21" for a bonus, or "22 pushes"."""


@dataclass(frozen=True, slots=True)
class SideBetSettled:
    name: str
    line: str | None
    net: int


@dataclass(frozen=True, slots=True)
class SpotSettled:
    hands: tuple[HandSettled, ...]
    insurance_net: int
    side_bets: tuple[SideBetSettled, ...]
    net: int


@dataclass(unsafe_hash=True, slots=True)
class RoundEnded:
    hands: tuple[HandSettled, ...]
    """The user's, from left to right."""
    insurance_net: int
    net: int
    """The user's whole gain, insurance and side bets included."""
    spots: tuple[SpotSettled, ...] = field(default=(), compare=False, repr=False)
    """Everybody's."""


Event = (
    Shuffled
    | RoundStarted
    | PlayerCard
    | DealerCard
    | HoleDealt
    | Peeked
    | Acted
    | HandEnded
    | HoleTurned
    | RoundEnded
)


def shown_card(event: Event) -> Card | None:
    """The card that an event puts face up, if any."""
    return event.card if isinstance(event, PlayerCard | DealerCard | HoleTurned) else None
