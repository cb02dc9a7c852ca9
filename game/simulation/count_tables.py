"""A count system as the table that the counts kernel reads, and the tags that step through it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from game.core.cards import ACE, Card
from game.core.rules import Rules
from game.simulation.kernels.counts import BET_BITS, COUNTS
from game.simulation.tables import CARDS, COUNT_RANGE, by_rank, rank_in_loop
from game.strategy.counter import aces_left
from game.strategy.counting import CARDS_AN_ACE, DECK_SIZE, CountSystem

_PER_DECK = DECK_SIZE // (2 * CARDS_AN_ACE)
_PLACES = [bytes([place]) for place in range(COUNTS)]


class CountTables(NamedTuple):
    places: bytes
    tags: list[int]
    """By rank."""
    start: int
    """The offset of a fresh shoe."""


def count_tables(system: CountSystem, rules: Rules, stock: Sequence[Card]) -> CountTables:
    """For a shoe of the cards in `stock`."""
    plays = bets = _tables(system, rules, stock, 0)
    places, bet_start = plays.places, plays.start
    if system.aces:
        bets = _tables(system, rules, stock, round(2 * system.aces))
        places, bet_start = places + bets.places, len(places) + bets.start
    tags = [play + (bet << BET_BITS) for play, bet in zip(plays.tags, bets.tags, strict=True)]
    return CountTables(places, tags, plays.start + (bet_start << BET_BITS))


def _tables(system: CountSystem, rules: Rules, stock: Sequence[Card], ace: int) -> CountTables:
    """Counts in halves. The count starts with `ace` for every ace, and loses it as each is seen."""
    halves = by_rank([round(2 * system.tag(card)) for card in CARDS])
    halves[ACE] -= ace
    start = round(2 * system.start(rules)) + ace * aces_left((), rules)
    step = gcd(*halves) or 1
    columns = [tag // step for tag in halves]
    dealt = [columns[rank_in_loop(card, rules)] for card in stock]
    left, width = -sum(min(each, 0) for each in dealt), sum(map(abs, dealt)) + 1
    is_balanced = not system.imbalance

    @cache
    def row(unseen: int) -> bytes:
        # The count in halves, less the aces that are usual among the unseen, times `CARDS_AN_ACE`.
        first, across = CARDS_AN_ACE * (start - left * step) - ace * unseen, CARDS_AN_ACE * step
        if is_balanced:
            return _row(_PER_DECK * first, _PER_DECK * across, width, unseen, system.rounding)
        return _row(first, across, width, 2 * CARDS_AN_ACE, system.rounding)

    rows = b"".join(row(system.estimated(unseen)) for unseen in range(len(stock), -1, -1))
    height = len(stock) + 1
    tags = [1 + by * height for by in columns]
    # For a round that reads past the shuffled cards, and so takes off a tag that was never added.
    margin = bytes(max(map(abs, tags)))
    # The running count moves little, so it is kind to the cache to lay the table out in columns.
    by_column = (rows[column::width] for column in range(width))
    return CountTables(b"".join([margin, *by_column, margin]), tags, len(margin) + left * height)


def _row(first: int, across: int, width: int, divisor: int, rounding: str) -> bytes:
    """The places of `width` quotients, whose tops start at `first` and rise by `across`."""
    edges = [-((first - top) // across) for top in _lowest_tops(divisor, rounding)]
    low, high = bisect_right(edges, 0), bisect_left(edges, width)
    runs = zip(_PLACES[low : high + 1], pairwise([0, *edges[low:high], width]), strict=True)
    return b"".join([place * (end - start) for place, (start, end) in runs])


def _lowest_tops(divisor: int, rounding: str) -> list[int]:
    """For each count but the lowest, the least number that gives it when divided and made whole."""
    if rounding == "floor":
        above_zero = others = 0
    elif rounding == "truncate":
        above_zero, others = 0, divisor - 1
    else:
        above_zero, others = divisor // 2, (divisor - 1) // 2
    return [count * divisor - (above_zero if count > 0 else others) for count in COUNT_RANGE[1:]]
