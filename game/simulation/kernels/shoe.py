"""The shoe as an array of ranks, shuffled only as far as it is dealt, and the count along it.

A round is played on the array as it lies. If it turns out to have read past the shuffled part,
`extend` shuffles further and the round is played again, so no draw needs a check of its own.
"""

from game.core.cards import MAX_CARDS
from game.simulation.kernels.generator import next_word
from game.wasm.subset import inline, int8s, int32s, int64s

RANKS = 32
"""The stride of a table indexed by rank."""
_OVERRUN = 128
"""More cards than any round can go on to read, once they are all tens."""
_DRAW_BITS = 16
_DRAW_MASK = 2**_DRAW_BITS - 1

shoe = int64s(5)
SIZE = 0
SHUFFLED = 1
START_COUNT = 2
EXTENSION = 3
"""How many more cards `extend` shuffles."""
IS_INFINITE = 4
"""Whether each card is drawn from all of `fresh`, whatever has been dealt."""

fresh = int8s(MAX_CARDS)
tags = int64s(RANKS)
cards = int8s(2 * MAX_CARDS + _OVERRUN)
"""The shoe, and after it the discards if it runs out inside a round.

Past the shoe it must start as tens, so that a round which reads too far soon ends.
"""
running = int64s(2 * MAX_CARDS + _OVERRUN)
"""The sum of `START_COUNT` and the tags of the cards before each place."""
_rejected = int32s(MAX_CARDS + 1)


def open_shoe() -> None:
    """Put the cards in their first order, so that what follows depends on the seed alone."""
    size = shoe[SIZE]
    for at in range(size):
        cards[at] = fresh[at]
        _rejected[at + 1] = (_DRAW_MASK + 1) % (at + 1)
    _rejected[0] = _DRAW_MASK + 1
    for at in range(2 * size + _OVERRUN):
        running[at] = shoe[START_COUNT]


def shuffle(depth: int, counting: bool) -> int:
    """Begin a new shoe. Returns how many cards are shuffled: `depth` or a few more."""
    shoe[SHUFFLED] = 0
    if shoe[IS_INFINITE]:
        return _draw_on(depth)
    if counting:
        return _shuffle_on(depth, shoe[SIZE], shoe[START_COUNT], True)
    return _shuffle_on(depth, shoe[SIZE], 0, False)


def extend(round_start: int) -> int:
    """Shuffle more cards, or the discards once the shoe is out. Returns how many are shuffled.

    That is no more than before if every card is on the table.
    """
    size = shoe[SIZE]
    done = shoe[SHUFFLED]
    if shoe[IS_INFINITE]:
        return _draw_on(min(done + shoe[EXTENSION], 2 * size))
    end = size
    count = running[done]
    if done >= size:
        end += round_start
    if done == size:
        count = shoe[START_COUNT]
        for at in range(round_start):
            cards[size + at] = cards[at]
    return _shuffle_on(done + shoe[EXTENSION], end, count, True)


def _draw_on(depth: int) -> int:
    size = shoe[SIZE]
    at = shoe[SHUFFLED]
    while at < depth:
        word = next_word()
        for _ in range(4):
            product = (word & _DRAW_MASK) * size
            word >>= _DRAW_BITS
            if product & _DRAW_MASK >= _rejected[size]:
                cards[at] = fresh[product >> _DRAW_BITS]
                at += 1
    shoe[SHUFFLED] = at
    return at


@inline
def _shuffle_on(depth: int, end: int, count: int, counting: bool) -> int:
    """Fisher and Yates's shuffle. Each draw is Lemire's, which rejects what would bias it."""
    at = shoe[SHUFFLED]
    depth = min(depth, end)
    while at < depth:
        word = next_word()
        for _ in range(4):
            product = (word & _DRAW_MASK) * (end - at)
            word >>= _DRAW_BITS
            if product & _DRAW_MASK >= _rejected[end - at]:
                other = at + (product >> _DRAW_BITS)
                card = cards[other]
                cards[other] = cards[at]
                cards[at] = card
                at += 1
                if counting:
                    count += tags[card]
                    running[at] = count
    shoe[SHUFFLED] = at
    return at
