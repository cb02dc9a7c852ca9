"""The dealer's chances of each outcome, for every removal at once.

The chance of one multiset of draws is its number of orderings, times a falling factorial for each
value, over one for the whole shoe. The factors are multiplied in one value at a time, tens first,
adding up the rows that no longer differ (`game.analysis.dealer_plan` works out which). Neighbouring
removals differ in their low cards only, so most of those levels are shared.

One pass works out up to five of the dealer's totals, each in a lane. A lane is an array of its own,
so that the five sums stay in registers.
"""

from game.analysis.kernels.removals import (
    MAX_REMOVALS,
    REMOVAL_COUNT,
    VALUES,
    changed,
    counts,
    sizes,
    totals,
)
from game.core.dealer import MAX_OUTCOMES
from game.wasm.subset import floats, inline, int8s, int32s, int64s

OUTCOMES = MAX_OUTCOMES - 1
"""A row of `chances` has a blackjack and then the totals. A bust has whatever chance they leave."""
BLACKJACK = 0
FIRST_TOTAL = 1
LANES = 5

SLOTS = VALUES + 1
"""A table for each up card, and one for the hand in play."""
SLOT_SIZE = MAX_REMOVALS * OUTCOMES
MAX_ROWS = 6400
MAX_DRAWS = 16
_MAX_GONE = 32

shoe = int64s(VALUES + 1)
"""How many cards of each value are left once the up card is out. Index 0 holds their sum."""
level_start = int32s(VALUES + 2)
"""The rows of level v tell draws apart by their number, and their cards of value v or less."""
row_sources = int32s(MAX_ROWS + 1)
"""A row is the sum of the next level's rows from its entry here up to the next row's entry."""
row_cards = int8s(MAX_ROWS)
"""How many cards of its level's value the row draws."""
row_draws = int8s(MAX_ROWS)
lane_0 = floats(MAX_ROWS)
lane_1 = floats(MAX_ROWS)
lane_2 = floats(MAX_ROWS)
lane_3 = floats(MAX_ROWS)
lane_4 = floats(MAX_ROWS)
chances = floats(SLOTS * SLOT_SIZE)

_ways = floats((VALUES + 1) * _MAX_GONE * MAX_DRAWS)
"""By value, cards of it gone and cards of it drawn: the falling factorial.

Value 0 stands for any card, and holds one over that, as it divides.
"""


def fill_chances(slot: int, hole: int, first: int, lanes: int) -> None:
    """One pass, for so many outcomes from `first`. `hole` makes a blackjack, unless it is 0."""
    _count_ways()
    impossible_from = 0
    for removal in range(totals[REMOVAL_COUNT]):
        value = changed[removal]
        if value > impossible_from:
            too_many = counts[removal * VALUES + value - 1] > shoe[value]
            impossible_from = value if too_many else 0
        if not impossible_from:
            for level in range(value, 1, -1):
                _sum_level(level, counts[removal * VALUES + level - 1])
            at = slot * SLOT_SIZE + removal * OUTCOMES
            _fill_removal(removal, at + first, lanes)
            chances[at + BLACKJACK] = _blackjack_chance(removal, hole)


def _count_ways() -> None:
    for value in range(VALUES + 1):
        for gone in range(_MAX_GONE):
            ways = 1.0
            for drawn in range(MAX_DRAWS):
                at = (value * _MAX_GONE + gone) * MAX_DRAWS + drawn
                _ways[at] = 1 / ways if value == 0 and ways != 0 else ways
                ways *= max(shoe[value] - gone - drawn, 0)


@inline
def _sum_level(value: int, gone: int) -> None:
    """Multiply in the cards of `value`, which gives the level below."""
    ways = (value * _MAX_GONE + gone) * MAX_DRAWS
    for row in range(level_start[value - 1], level_start[value]):
        sum_0 = 0.0
        sum_1 = 0.0
        sum_2 = 0.0
        sum_3 = 0.0
        sum_4 = 0.0
        for source in range(row_sources[row], row_sources[row + 1]):
            factor = _ways[ways + row_cards[source]]
            sum_0 += factor * lane_0[source]
            sum_1 += factor * lane_1[source]
            sum_2 += factor * lane_2[source]
            sum_3 += factor * lane_3[source]
            sum_4 += factor * lane_4[source]
        lane_0[row] = sum_0
        lane_1[row] = sum_1
        lane_2[row] = sum_2
        lane_3[row] = sum_3
        lane_4[row] = sum_4


@inline
def _fill_removal(removal: int, at: int, lanes: int) -> None:
    """Multiply in the aces, and divide by the ways to draw any cards."""
    aces = (_MAX_GONE + counts[removal * VALUES]) * MAX_DRAWS
    any_cards = sizes[removal] * MAX_DRAWS
    sum_0 = 0.0
    sum_1 = 0.0
    sum_2 = 0.0
    sum_3 = 0.0
    sum_4 = 0.0
    for row in range(level_start[2]):
        factor = _ways[aces + row_cards[row]] * _ways[any_cards + row_draws[row]]
        sum_0 += factor * lane_0[row]
        sum_1 += factor * lane_1[row]
        sum_2 += factor * lane_2[row]
        sum_3 += factor * lane_3[row]
        sum_4 += factor * lane_4[row]
    chances[at] = sum_0
    if lanes > 1:
        chances[at + 1] = sum_1
    if lanes > 2:
        chances[at + 2] = sum_2
    if lanes > 3:
        chances[at + 3] = sum_3
    if lanes > 4:
        chances[at + 4] = sum_4


@inline
def _blackjack_chance(removal: int, hole: int) -> float:
    if sizes[removal] == shoe[0]:
        # The player has drawn the hole card. In a shoe that outlasts every round, that can only
        # stand for a round which had already ended, when the peek found a blackjack.
        return 1.0
    if not hole:
        return 0.0
    return (shoe[hole] - counts[removal * VALUES + hole - 1]) / (shoe[0] - sizes[removal])
