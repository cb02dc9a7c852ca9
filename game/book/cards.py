"""The book's cards, over the engine's own."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import total_ordering
from operator import attrgetter
from typing import ClassVar

from game.book.slips import BookClass
from game.core import cards as core
from game.core.errors import InputError, quoted
from game.core.fields import set_fields
from game.core.totals import Total

_LETTERS = {
    name: letter for letter, symbol in core.SUIT_SYMBOLS.items() for name in (symbol, letter)
}
_LETTERS |= {"♡": "h", "♢": "d"}
_SOFT_VALUES = {value: Total().plus(value).points for value in core.VALUES}
BY_THE_RULES = "It counts cards by the rules. To change who wins, override the game's check_winner."


@total_ordering
@dataclass(frozen=True, repr=False, eq=False)
class Card(BookClass):
    """A rank from 1 (`Card.Ace`) to 13 (`Card.King`), and a suit such as `Card.Spades`."""

    PASSED_OVER: ClassVar = {
        **dict.fromkeys(("hardValue", "softValue"), BY_THE_RULES),
        "offerInsurance": "It offers insurance under an ace: see the game's insurance.",
    }

    Ace: ClassVar[int] = core.ACE
    Jack: ClassVar[int] = 11
    Queen: ClassVar[int] = 12
    King: ClassVar[int] = 13
    Spades: ClassVar[str] = "♠"
    Hearts: ClassVar[str] = "♥"
    Clubs: ClassVar[str] = "♣"
    Diamonds: ClassVar[str] = "♦"

    rank: int
    suit: str
    inEngine: core.Card = field(init=False)
    _points: int = field(init=False)

    def __post_init__(self) -> None:
        if type(self.rank) is not int or not Card.Ace <= self.rank <= Card.King:
            raise InputError(f"A card's rank is a number from 1 to 13, not {quoted(self.rank)}.")
        letter = _LETTERS.get(self.suit.lower()) if isinstance(self.suit, str) else None
        if letter is None:
            raise InputError(
                "A card's suit is Card.Spades, Card.Hearts, Card.Clubs or Card.Diamonds, "
                f"not {quoted(self.suit)}."
            )
        card = core.Card(self.rank, letter)
        set_fields(self, suit=core.SUIT_SYMBOLS[letter], inEngine=card, _points=card.value)

    def hardValue(self) -> int:
        return self._points

    def softValue(self) -> int:
        return _SOFT_VALUES[self._points]

    def offerInsurance(self) -> bool:
        return self.rank == Card.Ace

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self.inEngine == other.inEngine

    def __lt__(self, other: "Card") -> bool:
        return self.inEngine < other.inEngine if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.inEngine)

    def __repr__(self) -> str:
        return self.inEngine.name + self.suit


class FaceCard(Card):
    """A jack, a queen or a king."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rank < Card.Jack:
            raise InputError(f"A FaceCard's rank is 11, 12 or 13, not {self.rank}.")


class AceCard(Card):
    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rank != Card.Ace:
            raise InputError(f"An AceCard's rank is 1, not {self.rank}.")


def card_factory(rank: int, suit: str) -> Card:
    """An `AceCard`, a `FaceCard` or a plain `Card`, as the rank calls for."""
    card = Card(rank, suit)
    return (
        AceCard(rank, suit)
        if rank == Card.Ace
        else FaceCard(rank, suit)
        if rank >= Card.Jack
        else card
    )


_BOOK_CARDS = {card: card_factory(*card) for card in core.STANDARD_PACK.cards}
bookCard = _BOOK_CARDS.__getitem__
toEngine = attrgetter("inEngine")


def fromEngine(cards: Iterable[core.Card]) -> list[Card]:
    return list(map(bookCard, cards))


def cardsText(cards: Iterable[core.Card]) -> str:
    """Such as "10♠ 6♥"."""
    return " ".join(map(repr, fromEngine(cards)))


def asCard(card: core.CardLike) -> Card:
    """From a name such as "K" or "10h". A `Card` is returned as it is."""
    return card if isinstance(card, Card) else _BOOK_CARDS[core.as_card(card)]
