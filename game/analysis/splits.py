"""Reduces a split, with all its resplits, to weighted values of single hands.

Under a fixed chart, the order in which a split's hands are played does not matter. Other hands
affect a hand only by whether their second cards paired again, and the chance of "did not pair" is
that of "any card" less that of "paired". So a split's value is a weighted sum, with some weights
negative, of one hand's value with 0 to 4 more of the pair's cards out of the shoe. Hands on a
free bet are played and paid differently, so they have weights of their own.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import comb
from operator import add
from typing import NamedTuple

from game.analysis.kernels.hands import PAIR_WEIGHTS
from game.analysis.kernels.removals import MAX_EXTRA
from game.core.actions import Action, legal_actions, stakes_after
from game.core.cards import ACE
from game.core.hands import HandState
from game.core.rules import Rules
from game.core.totals import Total

SplitWeights = list[float]
"""One pair's part of the hands kernel's `split_weights`."""
NO_SPLIT: SplitWeights = [0.0] * PAIR_WEIGHTS


class SplitKind(NamedTuple):
    """What the rules say of splitting one hand."""

    room: int
    """The most hands that it may become."""
    is_first_free: bool
    """Whether the leftmost of those holds only a free bet."""
    are_others_free: bool

    @staticmethod
    def of(rules: Rules, hand: HandState) -> "SplitKind":
        first, other = stakes_after(rules, hand, Action.SPLIT)
        return SplitKind(room_for(rules, hand.pair, hand.hands), not first.paid, not other.paid)

    def weights(self, chance: float, *, pairing: int, same_value: int, size: int) -> SplitWeights:
        """Of such a split, which happens with `chance`.

        Of the `size` cards left, `same_value` have the pair's value and `pairing` of those pair.
        """
        weights = NO_SPLIT.copy()
        for gone, multiples in enumerate(_multiples(self)[: min(pairing + 1, size)]):
            for at, unpaired, paired in multiples:
                weights[at] = chance * unpaired
                same = unpaired * (same_value - pairing) + paired * (pairing - gone)
                weights[at + 1] = chance * same / (size - gone)
            chance *= (pairing - gone) / (size - gone)
        return weights


def sum_of(parts: Sequence[SplitWeights]) -> SplitWeights:
    total, *others = parts or [NO_SPLIT]
    for other in others:
        total = [*map(add, total, other)]
    return total


def _pair_state(pair: int, hands: int) -> HandState:
    total = Total().plus(pair).plus(pair)
    return HandState(total, pair=pair, hands=hands, split_ace=hands > 1 and pair == ACE)


def room_for(rules: Rules, pair: int, hands: int = 1) -> int:
    """The most hands that a pair may become, with `hands` on the table now."""
    room = 1
    while Action.SPLIT in legal_actions(rules, _pair_state(pair, hands + room - 1)):
        room += 1
    return room


@cache
def _multiples(kind: SplitKind) -> list[list[tuple[int, int, int]]]:
    """For 0 to 4 pair cards gone, an entry for paid hands and one for free hands, if any count.

    It has their place among the weights, and how many times an unpaired and a paired one count.
    """
    unpaired, paired = Counter[tuple[bool, int]](), Counter[tuple[bool, int]]()

    def count(into: Counter[tuple[bool, int]], free: bool, pairs: int, others: int) -> None:
        for also_paired in range(others + 1):
            into[free, pairs + also_paired] += (-1) ** also_paired * comb(others, also_paired)

    def deal(pairs: int, others: int) -> None:
        """Go on from `pairs` second cards that paired and were split, and `others` that did not."""
        hands = 2 + pairs
        if others < hands < kind.room:
            deal(pairs + 1, others)
            deal(pairs, others + 1)
            return
        for place in range(hands):
            free = kind.are_others_free if place else kind.is_first_free
            if place < others:
                count(unpaired, free, pairs, others - 1)
            else:
                count(unpaired, free, pairs, others)
                count(paired, free, pairs, others)

    deal(0, 0)
    return [
        [
            (2 * (free * MAX_EXTRA + gone), unpaired[free, gone], paired[free, gone])
            for free in {kind.is_first_free, kind.are_others_free}
        ]
        for gone in range(MAX_EXTRA)
    ]
