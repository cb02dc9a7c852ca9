"""The dealer's hands under one up card, arranged in the levels that the dealer kernel sums."""

from array import array
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from game.analysis.kernels.dealer import LANES, MAX_DRAWS
from game.core.cards import ACE, TEN, VALUES
from game.core.dealer import DEALER_BLACKJACK, DEALER_BUST, Dealer, DealerOutcome
from game.core.totals import FIRST_CARDS, Total

# A row's key holds four-bit fields, highest first: the number of draws, then each value's count.
_BITS = MAX_DRAWS.bit_length() - 1
_ONE_DRAW = 1 << _BITS * TEN
_STEPS = [_ONE_DRAW + (_ONE_DRAW >> _BITS * value) for value in VALUES]
"""What a card of each value adds to a key."""

_Orderings = dict[int, int]
"""By key: in how many orders those cards can be drawn."""


@dataclass(frozen=True, slots=True)
class DealerPlan:
    """The kernel's arrays of the same names."""

    level_start: list[int]
    row_base: "array[int]"
    row_end: "array[int]"
    term_source: "array[int]"
    term_cards: "array[int]"
    last_aces: list[int]
    last_draws: list[int]
    lanes: "array[float]"
    """Of the rows before the first level: one of zeros, then the orderings of each hand."""


def outcomes_in_kernel(dealer: Dealer) -> tuple[DealerOutcome, ...]:
    """All but a bust, in the order of a row of chances."""
    return (DEALER_BLACKJACK, *dealer.totals)


@cache
def dealer_plan(dealer: Dealer, up: int) -> DealerPlan:
    endings = _endings(dealer, up)
    by_total = [endings[total] for total in dealer.totals]
    hands = sorted(set[int]().union(*by_total))
    places = {key: row * LANES for row, key in enumerate(hands, 1)}
    rows = len(hands) + 1
    lanes = array("d", [0.0]) * (rows * LANES)
    for lane, orderings in enumerate(by_total):
        for key, ways in orderings.items():
            lanes[places[key] + lane] = ways

    level_start = [0] * TEN + [rows]
    bases, ends, sources, cards = [0] * rows, [0] * rows, list[int](), list[int]()
    for value in range(TEN, ACE, -1):
        terms = sorted([key for key in places if key % MAX_DRAWS])
        sums = {key >> _BITS: end for end, key in enumerate(terms, len(cards) + 1)}
        sources += [places[key] for key in terms]
        cards += [key % MAX_DRAWS for key in terms]
        # A row with no terms would be a mere copy of its base, so it keeps that place instead.
        places = {key >> _BITS: place for key, place in places.items() if not key % MAX_DRAWS}
        if value == ACE + 1:  # But the rows of the last level must lie side by side.
            sums |= {key: len(cards) for key in places if key not in sums}
        for key, end in sums.items():
            bases.append(places.get(key, 0))
            places[key] = len(ends) * LANES
            ends.append(end)
        level_start[value - 1] = len(ends)
    aces, draws = [key % MAX_DRAWS for key in sums], [key >> _BITS for key in sums]
    row_base, row_end, term_source, term_cards = (
        array("i", each) for each in (bases, ends, sources, cards)
    )
    return DealerPlan(level_start, row_base, row_end, term_source, term_cards, aces, draws, lanes)


def _endings(dealer: Dealer, up: int) -> dict[DealerOutcome, _Orderings]:
    """For each outcome but a bust, the draws that end on it."""
    endings = defaultdict[DealerOutcome, _Orderings](dict)
    drawing, is_first = {Total().plus(up): {0: 1}}, True
    while drawing:
        current, drawing = drawing, defaultdict(dict)
        for total, orderings in current.items():
            for step, new, outcome in _moves(dealer, total, is_first=is_first):
                into = endings[outcome] if outcome else drawing[new]
                for key, ways in orderings.items():
                    into[key + step] = into.get(key + step, 0) + ways
        is_first = False
    return endings


@cache
def _moves(
    dealer: Dealer, total: Total, *, is_first: bool
) -> list[tuple[int, Total, DealerOutcome | None]]:
    """For each card but a bust: its step, the new total, and the outcome if the dealer stands."""
    # Only a blackjack goes by the number of cards.
    size = FIRST_CARDS if is_first else FIRST_CARDS + 1
    return [
        (step, new, None if dealer.draws(new) else outcome)
        for step, new in zip(_STEPS, map(total.plus, VALUES), strict=True)
        if (outcome := dealer.outcome(new, size)) != DEALER_BUST
    ]
