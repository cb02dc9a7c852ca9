"""Takes the luck of the draw out of a round's result, which leaves what the round *earned*.

A card's luck is what the user's hands are worth with it, less their mean worth over the cards that
could have come. That averages to 0 whatever the worths are, so their faults can bias nothing.
`game.simulation.luck_tables` fills them in. Amounts are `PARTS` of one spot's ante.
"""

from game.core.cards import ACE, TEN
from game.core.payouts import TENTHS
from game.simulation.earnings import PARTS
from game.simulation.kernels.counts import COUNTS
from game.simulation.kernels.hands import (
    DEALER_STATES,
    DRAWN,
    EMPTY_DEALER,
    EMPTY_HAND,
    FINISHED,
    HOLE,
    INSURED,
    MAX_STATES,
    PLAYERS_END,
    RANK_BITS,
    drawn_at,
    drawn_to,
    finished,
    next_dealer,
    next_hand,
    now,
)
from game.simulation.kernels.rounds import INSURANCE_LOST, INSURANCE_WON, ROUND_NET, peeks, result
from game.simulation.kernels.shoe import RANKS, SIZE, cards, shoe
from game.wasm.subset import floats, inline, int8s, int32s, int64s

A_TENTH = PARTS // TENTHS
BLACKJACK_FOUND = 0
FACING_ROW = DEALER_STATES // RANKS
_ALL = TEN + 1

values = int8s(RANKS)
"""By rank. A value is also the rank of a card that has it."""
up_worths = int32s(_ALL)
"""Of a hand yet to be dealt, by the up card's value, before any peek."""
worths = int32s(MAX_STATES)
"""By the hand and the up card's value, after any peek; or by the hand and `BLACKJACK_FOUND`."""
facing = int32s(MAX_STATES // RANKS * FACING_ROW)
"""Of a hand that stands: a row for each hand, by the number of the dealer's state."""
stock = int64s(_ALL + 1)
"""The cards of each value in a fresh shoe, and last their total."""
_unseen = int64s(_ALL + 1)

earned = int64s(COUNTS)
products = int64s(COUNTS * COUNTS)
"""Over the shoes, the sums of what one earned at each count, and of their products."""
_in_shoe = floats(COUNTS)
_met = int64s(2)
_LOWEST = 0
_HIGHEST = 1


def clear_earnings() -> None:
    for count in range(COUNTS):
        earned[count] = 0
    for at in range(COUNTS * COUNTS):
        products[at] = 0
    _begin_shoe()


def note_earnings(count: int, start: int, end: int, spots: int, owners: int) -> None:
    """Of the round that `play_round` has just played from `start` to `end`."""
    _in_shoe[count] += result[ROUND_NET] * A_TENTH
    # Cards from the discards keep their luck.
    if now[HOLE] < shoe[SIZE]:
        _in_shoe[count] -= _luck(start, min(end, shoe[SIZE]), spots, owners)
    _met[_LOWEST] = min(_met[_LOWEST], count)
    _met[_HIGHEST] = max(_met[_HIGHEST], count)


def add_shoes_earnings() -> None:
    for count in range(_met[_LOWEST], _met[_HIGHEST] + 1):
        whole = int(_in_shoe[count] + (0.5 if _in_shoe[count] > 0 else -0.5))
        _in_shoe[count] = whole
        earned[count] += whole
        for lower in range(_met[_LOWEST], count + 1):
            products[count * COUNTS + lower] += whole * int(_in_shoe[lower])
    for count in range(_met[_LOWEST], _met[_HIGHEST] + 1):
        _in_shoe[count] = 0.0
    _begin_shoe()


def _begin_shoe() -> None:
    _met[_LOWEST] = COUNTS
    _met[_HIGHEST] = 0
    for value in range(_ALL + 1):
        _unseen[value] = stock[value]


@inline
def _luck(start: int, end: int, spots: int, owners: int) -> float:
    """The cards are taken in the order that they come to matter: the hole card is late."""
    up = values[cards[start + spots]]
    hole = values[cards[now[HOLE]]]
    total = 0
    for value in range(ACE, _ALL):
        total += _unseen[value] * up_worths[value]
    of_a_hand = up_worths[up] - total / _unseen[_ALL]
    _take(up, 1)

    peeked_for = (TEN if up == ACE else ACE) * peeks[up]
    at_stake = worths[EMPTY_HAND + BLACKJACK_FOUND] - worths[EMPTY_HAND + up]
    of_a_hand += at_stake * _surprise(peeked_for, hole)
    column = BLACKJACK_FOUND if hole == peeked_for else up

    luck = 0.0
    _take(hole, 1)
    for spot in range(spots):
        first = cards[start + spot]
        second = cards[start + spots + 1 + spot]
        if owners >> spot & 1:
            luck += of_a_hand + _luck_of_draw(EMPTY_HAND, column, first)
            luck += _luck_of_draw(next_hand[EMPTY_HAND + first], column, second)
        else:
            _take(values[first], 1)
            _take(values[second], 1)
    if now[INSURED]:
        _take(hole, -1)
        luck += now[INSURED] * (INSURANCE_WON - INSURANCE_LOST) * A_TENTH * _surprise(TEN, hole)
        _take(hole, 1)
    if column == BLACKJACK_FOUND:
        return luck

    draw = 0
    for at in range(now[HOLE] + 1, min(now[PLAYERS_END], end)):
        if draw < now[DRAWN] and drawn_at[draw] == at:
            luck += _luck_of_draw(drawn_to[draw], column, cards[at])
            draw += 1
        else:
            _take(values[cards[at]], 1)

    dealer = next_dealer[EMPTY_DEALER + up]
    ruled_out = _unseen[peeked_for]
    _take(hole, -1)
    _take(peeked_for, ruled_out)
    luck += _luck_of_dealers_draw(dealer, hole)
    _take(peeked_for, -ruled_out)
    dealer = next_dealer[dealer + hole]
    for at in range(now[PLAYERS_END], end):
        luck += _luck_of_dealers_draw(dealer, cards[at])
        dealer = next_dealer[dealer + cards[at]]
    return luck


@inline
def _surprise(value: int, hole: int) -> float:
    """1 if the hole card has this value, less the chance of that."""
    return (hole == value) - _unseen[value] / _unseen[_ALL]


@inline
def _luck_of_draw(row: int, column: int, card: int) -> float:
    total = 0
    for value in range(ACE, _ALL):
        total += _unseen[value] * worths[next_hand[row + value] + column]
    luck = worths[next_hand[row + values[card]] + column] - total / _unseen[_ALL]
    _take(values[card], 1)
    return luck


@inline
def _luck_of_dealers_draw(dealer: int, card: int) -> float:
    drawn = 0
    total = 0
    for index in range(now[FINISHED]):
        row = (finished[index] >> RANK_BITS) * FACING_ROW
        drawn += facing[row + (next_dealer[dealer + card] >> RANK_BITS)]
        for value in range(ACE, _ALL):
            total += _unseen[value] * facing[row + (next_dealer[dealer + value] >> RANK_BITS)]
    luck = drawn - total / _unseen[_ALL]
    _take(values[card], 1)
    return luck


@inline
def _take(value: int, times: int) -> None:
    _unseen[value] -= times
    _unseen[_ALL] -= times
