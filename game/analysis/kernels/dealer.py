"""The dealer's chances of each outcome, for every removal at once.

The chance of one multiset of draws is its number of orderings, times a falling factorial for each
value, over one for the whole shoe. The factors are multiplied in one value at a time, tens first,
adding up the rows that no longer differ (`game.analysis.dealer_plan` works out which). Neighbouring
removals differ in their low cards only, so most of those levels are shared.

A row has a lane for each of the dealer's totals, and the lanes are worked on two at a time.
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
from game.wasm.subset import floats, inline, int32s, int64s, read_two, write_two

OUTCOMES = MAX_OUTCOMES - 1
"""A row of `chances` has a blackjack and then the totals. A bust has whatever chance they leave."""
BLACKJACK = 0
FIRST_TOTAL = 1
LANES = 6

SLOTS = VALUES + 1
"""A table for each up card, and a spare one."""
SLOT_SIZE = MAX_REMOVALS * OUTCOMES
MAX_ROWS = 2800
MAX_TERMS = 1800
MAX_LAST_ROWS = 56
MAX_DRAWS = 16
_MAX_GONE = 32

shoe = int64s(VALUES + 1)
"""How many cards of each value are left once the up card is out. Index 0 holds their sum."""
level_start = int32s(VALUES + 1)
"""The rows that multiply in value v run from entry v up to entry v - 1."""
row_base = int32s(MAX_ROWS)
"""A row is the lanes at this place, which draw no card of its level's value, plus its terms."""
row_end = int32s(MAX_ROWS)
"""A row's terms run from the entry before its own."""
term_source = int32s(MAX_TERMS)
term_cards = int32s(MAX_TERMS)
"""A term is the lanes at its source, times the ways to draw so many cards of the level's value."""
last_aces = int32s(MAX_LAST_ROWS)
last_draws = int32s(MAX_LAST_ROWS)
"""All that still tells the rows of the last level apart."""
lanes = floats(MAX_ROWS * LANES)
chances = floats(SLOTS * SLOT_SIZE)

_ways = floats((VALUES + 1) * _MAX_GONE * MAX_DRAWS)
"""By value, cards of it gone and cards of it drawn: the falling factorial.

Value 0 stands for any card, and holds one over that, as it divides.
"""
_last_factors = floats(_MAX_GONE * _MAX_GONE * MAX_LAST_ROWS)
"""By cards gone, aces gone and row of the last level: the two factors that it still lacks."""


def fill_chances(slot: int, hole: int) -> None:
    """`hole` makes a blackjack, unless it is 0."""
    _count_ways()
    _list_last_factors()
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
            _fill_removal(removal, at + FIRST_TOTAL)
            chances[at + BLACKJACK] = _blackjack_chance(removal, hole)


def _count_ways() -> None:
    for value in range(VALUES + 1):
        for gone in range(_MAX_GONE):
            ways = 1.0
            for drawn in range(MAX_DRAWS):
                at = (value * _MAX_GONE + gone) * MAX_DRAWS + drawn
                _ways[at] = 1 / ways if value == 0 and ways != 0 else ways
                ways *= max(shoe[value] - gone - drawn, 0)


def _list_last_factors() -> None:
    for size in range(_MAX_GONE):
        for aces in range(size + 1):
            at = (size * _MAX_GONE + aces) * MAX_LAST_ROWS
            for row in range(level_start[1] - level_start[2]):
                ways = _ways[(_MAX_GONE + aces) * MAX_DRAWS + last_aces[row]]
                _last_factors[at + row] = ways * _ways[size * MAX_DRAWS + last_draws[row]]


@inline
def _sum_level(value: int, gone: int) -> None:
    """Multiply in the cards of `value`."""
    ways = (value * _MAX_GONE + gone) * MAX_DRAWS
    term = row_end[level_start[value] - 1]
    for row in range(level_start[value], level_start[value - 1]):
        at = row_base[row]
        low = read_two(lanes, at)
        middle = read_two(lanes, at + 2)
        high = read_two(lanes, at + 4)
        end = row_end[row]
        while term < end:
            factor = _ways[ways + term_cards[term]]
            at = term_source[term]
            low += factor * read_two(lanes, at)
            middle += factor * read_two(lanes, at + 2)
            high += factor * read_two(lanes, at + 4)
            term += 1
        write_two(lanes, row * LANES, low)
        write_two(lanes, row * LANES + 2, middle)
        write_two(lanes, row * LANES + 4, high)


@inline
def _fill_removal(removal: int, at: int) -> None:
    """Multiply in the aces, and divide by the ways to draw any cards."""
    factors = (sizes[removal] * _MAX_GONE + counts[removal * VALUES]) * MAX_LAST_ROWS
    source = level_start[2] * LANES
    low = 0j
    middle = 0j
    high = 0j
    for place in range(factors, factors + level_start[1] - level_start[2]):
        factor = _last_factors[place]
        low += factor * read_two(lanes, source)
        middle += factor * read_two(lanes, source + 2)
        high += factor * read_two(lanes, source + 4)
        source += LANES
    write_two(chances, at, low)
    write_two(chances, at + 2, middle)
    write_two(chances, at + 4, high)


@inline
def _blackjack_chance(removal: int, hole: int) -> float:
    if sizes[removal] == shoe[0]:
        # The player has drawn the hole card. In a shoe that outlasts every round, that can only
        # stand for a round which had already ended, when the peek found a blackjack.
        return 1.0
    if not hole:
        return 0.0
    return (shoe[hole] - counts[removal * VALUES + hole - 1]) / (shoe[0] - sizes[removal])
