"""The book's card, deck and shoe, over the engine's own."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from game.core import cards as core
from game.core.cards import STANDARD_PACK, CardsLike, as_cards
from game.core.errors import InputError, quoted
from game.core.fields import Checked
from game.core.rules import BOOK
from game.core.shoe import SEED_BITS
from game.core.shoe import Shoe as EngineShoe
from game.core.totals import Total

_LETTERS = {symbol: letter for letter, symbol in core.SUIT_SYMBOLS.items()}
_SYMBOLS = {name: symbol for symbol, letter in _LETTERS.items() for name in (symbol, letter)}
_ENGINE_CARDS = {(card.rank, _SYMBOLS[card.suit]): card for card in core.STANDARD_PACK.cards}


@dataclass(frozen=True, repr=False)
class Card:
    """A rank from 1 (`Card.Ace`) to 13 (`Card.King`), and a suit such as `Card.Spades`."""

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

    def __post_init__(self) -> None:
        if type(self.rank) is not int or not Card.Ace <= self.rank <= Card.King:
            raise InputError(f"A card's rank is a number from 1 to 13, not {quoted(self.rank)}.")
        symbol = _SYMBOLS.get(self.suit.lower()) if isinstance(self.suit, str) else None
        if symbol is None:
            raise InputError(
                "A card's suit is Card.Spades, Card.Hearts, Card.Clubs or Card.Diamonds, "
                f"not {quoted(self.suit)}."
            )
        object.__setattr__(self, "suit", symbol)

    def hardValue(self) -> int:
        return toEngine(self).value

    def softValue(self) -> int:
        return Total().plus(self.hardValue()).points

    def offerInsurance(self) -> bool:
        return self.rank == Card.Ace

    def __repr__(self) -> str:
        return toEngine(self).name + self.suit


_BOOK_CARDS = {card: Card(*card) for card in core.STANDARD_PACK.cards}


def toEngine(card: Card) -> core.Card:
    return _ENGINE_CARDS[card.rank, card.suit]


def fromEngine(cards: Iterable[core.Card]) -> list[Card]:
    return list(map(_BOOK_CARDS.__getitem__, cards))


def cardsText(cards: Iterable[core.Card]) -> str:
    """Such as "10♠ 6♥"."""
    return " ".join(map(repr, fromEngine(cards)))


def asCard(card: core.CardLike) -> Card:
    """From a name such as "K" or "10h". A `Card` is returned as it is."""
    return card if isinstance(card, Card) else _BOOK_CARDS[core.as_card(card)]


def _seeded(seed: int | None) -> random.Random:
    try:
        return random.Random(seed)
    except TypeError:
        raise InputError(f"A seed must be a whole number, not {quoted(seed)}.") from None


def _check_rng(what: str, rng: object) -> None:
    """The module `random` itself will do too."""
    if not hasattr(rng, "shuffle"):
        raise InputError(f"{what} must be a random.Random, not {quoted(rng)}.")


class Deck:
    """The 52 cards, in order until shuffled."""

    rng = Checked[random.Random](_check_rng)

    def __init__(self, seed: int | None = None, *, rng: random.Random | None = None) -> None:
        self.rng = rng or _seeded(seed)
        self.cards = fromEngine(STANDARD_PACK.cards)

    def shuffle(self) -> None:
        self.rng.shuffle(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)


class Shoe:
    """Iterating shows the cards still to come, next first; only a game deals them."""

    rng = Checked[random.Random](_check_rng)

    def __init__(
        self,
        decks: int = BOOK.finite_decks,
        seed: int | None = None,
        *,
        rng: random.Random | None = None,
    ) -> None:
        decks = BOOK.change(decks=decks).finite_decks
        self.rng = rng or _seeded(seed)
        """The source of every shuffle from now on. Seed it or replace it at any time."""
        self.state = EngineShoe(decks=decks, seed=0, cards=list(STANDARD_PACK.cards * decks)[::-1])
        """The engine's shoe."""

    @classmethod
    def stacked(cls, cards: CardsLike) -> "Shoe":
        """A shoe that deals just these cards, in order: "8 6 8 10", or a list of Cards or names."""
        shoe = cls()
        shoe.state = EngineShoe(decks=0, seed=0, stack=as_cards(cards))
        return shoe

    @property
    def decks(self) -> int | str:
        """0 in a stacked shoe."""
        return self.state.decks

    def shuffle(self) -> None:
        """Bring every card back and shuffle. A stacked shoe shuffles the cards that it has left."""
        if self.decks:
            self.reseed()
            self.state.shuffle()
        else:
            self.rng.shuffle(self.state.stack)

    def reseed(self) -> None:
        """Let `rng` decide the engine's next shuffle."""
        self.state.seed = self.rng.getrandbits(SEED_BITS)

    def __iter__(self) -> Iterator[Card]:
        return iter(fromEngine(self.state.stack + self.state.cards[::-1]))

    def __len__(self) -> int:
        return len(self.state.stack) + len(self.state.cards)
