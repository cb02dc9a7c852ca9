"""What a shoe holds, in no order."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.core.cards import ACE, RANK_NAMES, RANKS, TEN, Card
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.wording import plural

BLACKJACK_HOLE = {ACE: TEN, TEN: ACE}
"""By the up card, the value that makes a blackjack."""


class Composition(NamedTuple):
    ranks: tuple[int, ...]
    """The number of cards of each rank, ace first."""

    @staticmethod
    def of_table(rules: Rules) -> "Composition":
        return Composition(tuple(rules.deck_count * rules.pack.of_rank[rank] for rank in RANKS))

    @staticmethod
    def of_cards(cards: Iterable[Card]) -> "Composition":
        counts = Counter(card.rank for card in cards)
        return Composition(tuple(counts[rank] for rank in RANKS))

    @staticmethod
    def after(rules: Rules, seen: Iterable[Card], keeping: Iterable[Card] = ()) -> "Composition":
        """What the decks hold once `seen` have gone. The cards in `keeping` must still be there.

        People write 10 for any ten, so a 10 too many is taken from the jacks, queens and kings.
        """
        kept = Counter(card.rank for card in keeping)
        gone = Counter(card.rank for card in seen) + kept
        full = Composition.of_table(rules).ranks
        left = [full[rank - 1] - gone[rank] for rank in RANKS]
        while left[TEN - 1] < 0 and (most := max(left[TEN:])) > 0:
            left[left.index(most, TEN)] -= 1
            left[TEN - 1] += 1
        for rank in reversed(RANKS):
            if left[rank - 1] < 0:
                ranks = ranks_of(TEN) if rank == TEN else [rank]
                name = "cards worth ten" if rank == TEN else f"of the card {RANK_NAMES[rank - 1]}"
                raise InputError(
                    f"A shoe of {plural(rules.finite_decks, 'deck')} holds only "
                    f"{sum(full[each - 1] for each in ranks)} {name}, "
                    f"not {sum(gone[each] for each in ranks):,}."
                )
        return Composition(tuple(left[rank - 1] + kept[rank] for rank in RANKS))

    @property
    def size(self) -> int:
        return sum(self.ranks)

    def values(self) -> tuple[int, ...]:
        """The shoe's size, then the number of cards of each value, ace first."""
        return (self.size, *self.ranks[: TEN - 1], sum(self.ranks[TEN - 1 :]))

    def without(self, *ranks: int) -> "Composition":
        left = list(self.ranks)
        for rank in ranks:
            if not left[rank - 1]:
                raise InputError(
                    f"The shoe does not hold that many of the card {RANK_NAMES[rank - 1]}."
                )
            left[rank - 1] -= 1
        return Composition(tuple(left))

    def pairing(self, rules: Rules, rank: int) -> int:
        """How many of the cards make a pair with one of `rank`."""
        return self.ranks[rank - 1] if rules.split_by == "rank" else self.values()[min(rank, TEN)]


def ranks_of(value: int) -> range:
    return RANKS[value - 1 :] if value == TEN else range(value, value + 1)


def blackjack_chance(shoe: tuple[int, ...], up: int, *gone: int) -> float:
    """The chance that the hole card makes a blackjack, with the values `gone` out of `shoe`."""
    hole = BLACKJACK_HOLE.get(up)
    return (shoe[hole] - gone.count(hole)) / (shoe[0] - len(gone)) if hole else 0.0
