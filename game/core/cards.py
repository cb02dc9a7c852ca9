"""Playing cards and their one-line text form, such as "8s 6h 10 A"."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from game.core.errors import InputError, as_tuple, quoted

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)
MAX_DECKS = 8
INFINITE = "infinite"
"""In place of a number of decks: each card is drawn with the chances of a fresh deck."""
RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = range(1, len(RANK_NAMES) + 1)
SUITS = "shcd"
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♣♦", strict=True))

_RANK_BY_NAME = {name: rank for rank, name in enumerate(RANK_NAMES, 1)} | {"T": TEN}
_SUIT_LETTERS = str.maketrans("".join(SUIT_SYMBOLS.values()), SUITS, "\ufe0f")


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit letter from `SUITS`."""

    rank: int
    suit: str

    @property
    def value(self) -> int:
        """1 for an ace, 10 for a ten or a court card."""
        return min(TEN, self.rank)

    @property
    def name(self) -> str:
        return RANK_NAMES[self.rank - 1]

    @property
    def is_red(self) -> bool:
        return self.suit in "hd"

    def __str__(self) -> str:
        return self.name + self.suit


@dataclass(frozen=True)
class Pack:
    """One deck, which has each of its ranks in every suit. A table's own is `rules.pack`."""

    ranks: tuple[int, ...]

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(rank, suit) for suit in SUITS for rank in self.ranks)

    @cached_property
    def size(self) -> int:
        return len(self.cards)

    @cached_property
    def of_rank(self) -> Mapping[int, int]:
        """How many cards it has of each rank, ace first."""
        return {rank: sum(card.rank == rank for card in self.cards) for rank in RANKS}

    @cached_property
    def of_value(self) -> Mapping[int, int]:
        return {value: sum(card.value == value for card in self.cards) for value in VALUES}

    def card_worth(self, value: int, suit: str = SUITS[0]) -> Card:
        """Its lowest card of that value: a 10, or else a jack."""
        return Card(next(rank for rank in self.ranks if rank >= value), suit)

    def check(self, cards: Iterable[Card]) -> None:
        """Only a Spanish deck lacks any card."""
        if not all(self.of_rank[card.rank] for card in cards):
            raise InputError("A Spanish deck has no 10s. For a card worth ten, use J, Q or K.")


STANDARD_PACK = Pack(tuple(RANKS))
"""It has one of every card that there is."""
SPANISH_PACK = Pack(tuple(rank for rank in RANKS if rank != TEN))
MAX_CARDS = MAX_DECKS * STANDARD_PACK.size
_BY_RANK_AND_SUIT = {
    (card.rank, suit): card
    for card in STANDARD_PACK.cards
    for suit in (card.suit, SUIT_SYMBOLS[card.suit])
}


class _AnyCard(Protocol):
    """The engine's card or the book's."""

    @property
    def rank(self) -> int: ...

    @property
    def suit(self) -> str: ...


CardLike = _AnyCard | str | int
CardsLike = str | Iterable[CardLike]


def value_name(value: int) -> str:
    """A card value as a chart writes it: "2" to "10", or "A"."""
    return RANK_NAMES[value - 1]


def parse_card(text: str, default_suit: str = SUITS[0]) -> Card:
    """Read "A", "10", "T" or "qh", in either case."""
    name, suit = text.strip().translate(_SUIT_LETTERS).upper(), default_suit
    if len(name) > 1 and name[-1].lower() in SUITS:
        name, suit = name[:-1], name[-1].lower()
    if name not in _RANK_BY_NAME:
        raise _unknown_card(text)
    return Card(_RANK_BY_NAME[name], suit)


def parse_cards(text: str) -> list[Card]:
    """Read cards parted by spaces or commas. Those without a suit take the suits in turn."""
    return as_cards(text.replace(",", " ").split())


def as_card(card: CardLike, default_suit: str = SUITS[0]) -> Card:
    """From a name, a value from 1 (ace) to 10, or a card of the engine's or the book's."""
    if isinstance(card, str):
        return parse_card(card, default_suit)
    if type(card) is int and card in VALUES:
        return Card(card, default_suit)
    try:
        return _BY_RANK_AND_SUIT[card.rank, card.suit]  # type: ignore[union-attr]
    except (AttributeError, KeyError, TypeError):
        raise _unknown_card(card) from None


def as_cards(cards: CardsLike) -> list[Card]:
    """From text such as "10 6", or a list of anything that `as_card` takes."""
    if isinstance(cards, str):
        return parse_cards(cards)
    found = []
    for index, card in enumerate(as_tuple("The cards", cards)):
        try:
            found.append(as_card(card, SUITS[index % len(SUITS)]))
        except InputError as error:
            raise InputError(f"Card {index + 1}: {error}") from None
    return found


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _unknown_card(card: object) -> InputError:
    return InputError(
        f"Unknown card {quoted(card)}: use A, 2 to 10, J, Q or K, "
        "with or without a suit letter (s, h, c, d)."
    )
