"""A seedable shoe with a cut card."""

import random
from dataclasses import dataclass, field
from typing import Any

from game.core.cards import INFINITE, MAX_DECKS, STANDARD_PACK, Card, Pack
from game.core.errors import OutOfCardsError, check_kind, check_whole

SEED_BITS = 53
"""A seed of this size passes through JSON and JavaScript unchanged."""
_DRAWN_AHEAD = 200


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)


def shuffle(cards: list[Card], rng: random.Random) -> None:
    """As `rng.shuffle` does, in a third of the time, as it makes no Python call for each card."""
    bits = rng.getrandbits
    for last in range(len(cards) - 1, 0, -1):
        size = (last + 1).bit_length()
        while (other := bits(size)) > last:
            pass
        cards[last], cards[other] = cards[other], cards[last]


@dataclass(slots=True, kw_only=True)
class Shoe:
    """Plain data, so that a saved shoe goes on dealing the very same cards.

    With `decks=0` it deals its `stack` and nothing else. With `INFINITE` decks it draws a few
    cards ahead, and keeps no discards.
    """

    decks: int | str
    pack: Pack = field(default=STANDARD_PACK, repr=False)
    seed: int = field(default_factory=fresh_seed)
    """The seed of the next shuffle. Each shuffle replaces it with a new one."""
    stack: list[Card] = field(default_factory=list)
    """Cards to deal first, in this order, whatever is shuffled meanwhile."""
    cards: list[Card] = field(default_factory=list)
    """The cards still to come; the last is dealt next."""
    on_table: list[Card] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)
    shuffles: int = 0
    shuffle_due: bool = True
    """Set in a new shoe, and in one that ran out inside a round."""

    def __post_init__(self) -> None:
        if self.decks != INFINITE:
            check_whole("The number of decks", self.decks, 0, MAX_DECKS)
        check_kind("The seed", self.seed, int)

    def is_due(self, shuffle_after: int) -> bool:
        """Whether the next round begins with a shuffle."""
        dealt = len(self.discards) + len(self.on_table)
        return (self.shuffle_due or dealt >= (shuffle_after or 1)) and self.decks != 0

    def begin_round(self, shuffle_after: int) -> bool:
        """Clear the table, and shuffle if the cut card is out. Returns whether it shuffled."""
        if self.on_table:
            self.discards += self.on_table
            self.on_table = []
        if self.is_due(shuffle_after):
            self.shuffle()
            return True
        return False

    def shuffle(self) -> None:
        """Bring every card back and shuffle."""
        self.on_table, self.shuffle_due = [], False
        if isinstance(self.decks, int):
            self._refill(list(self.pack.cards * self.decks))
        else:
            self.discards = []
            self.shuffles += 1

    def draw(self) -> Card:
        """Deal a card. An empty shoe first shuffles its discards, never the cards on the table."""
        if not self.cards and self.decks == INFINITE:
            rng = random.Random(self.seed)
            self.cards = rng.choices(self.pack.cards, k=_DRAWN_AHEAD)
            self.seed = rng.getrandbits(SEED_BITS)
        if not self.cards and self.discards:
            self._refill(self.discards.copy())
            self.shuffle_due = True
        if self.stack:
            card = self.stack.pop(0)
            self._withdraw(card)
            return card
        if not self.cards:
            raise OutOfCardsError("Too few cards: the round needs another one.")
        self.on_table.append(self.cards.pop())
        return self.on_table[-1]

    def mark(self) -> tuple[Any, ...]:
        """For `rewind`. The piles that only grow, or are replaced, need no copy."""
        grown = self.on_table, len(self.on_table), self.discards, len(self.discards)
        return self.stack[:], self.cards[:], grown, self.pack, self.seed, self.shuffle_due

    def rewind(self, mark: tuple[Any, ...]) -> None:
        self.stack, self.cards, grown, self.pack, self.seed, self.shuffle_due = mark
        on_table, dealt, discards, discarded = grown
        self.on_table, self.discards = on_table[:dealt], discards[:discarded]

    def _refill(self, cards: list[Card]) -> None:
        rng = random.Random(self.seed)
        shuffle(cards, rng)
        self.seed = rng.getrandbits(SEED_BITS)
        self.cards, self.discards = cards, []
        self.shuffles += 1

    def _withdraw(self, stacked: Card) -> None:
        """Take a card out of the shoe in place of a stacked one, so that no card is gained.

        It is one of the same rank if there is any, and otherwise the next card.
        """
        if self.decks == INFINITE:
            self.on_table.append(stacked)
        elif self.cards:
            same_rank = (at for at, card in enumerate(self.cards) if card.rank == stacked.rank)
            self.on_table.append(self.cards.pop(next(same_rank, -1)))
