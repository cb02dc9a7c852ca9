"""Many tables, each moved on by one decision a call. It is compiled to WebAssembly.

It knows the order of a round, and reads every rule from what `upcard.gym.tables` fills in.
A hand, the player's or the dealer's, is an offset into its tables, to which a card is added.
"""

from game.core.cards import MAX_CARDS
from game.core.rules import MAX_HANDS
from game.simulation.kernels.counts import BET_BITS, places
from game.simulation.kernels.generator import next_word
from game.simulation.kernels.shoe import RANKS, fresh, tags
from game.wasm.subset import inline, int8s, int32s, int64s, shift_right
from upcard.gym.encoding import (
    DOUBLE,
    EVEN_MONEY,
    HIT,
    INSURE,
    OVER,
    PLAY,
    SPLIT,
    STAND,
    SURRENDER,
)

MAX_TABLES = 16_384
OFFER_BITS = 3
STAKES = 4
"""Room for the kinds of bet that a hand can start with."""
_HANDS = 16_384 * RANKS
_OFFER_MASK = (1 << OFFER_BITS) - 1
_COUNT_MASK = (1 << BET_BITS) - 1
_RANDOM_BITS = 53

settings = int64s(7)
SIZE = 0
IS_INFINITE = 1
SHUFFLE_AFTER = 2
START_COUNT = 3
IS_COUNTING = 4
INSURANCE_LOST = 5
INSURANCE_WON = 6

first_two = int32s((MAX_HANDS + 1) * STAKES * RANKS * RANKS)
"""A new hand, by the number of hands, its stake and its two cards."""
after_hit = int32s(_HANDS)
after_double = int32s(_HANDS)
legal = int32s(_HANDS)
"""By the hand and the up card: a bit for each action, or 0 if it has no choice."""
offers = int32s(_HANDS)
"""Likewise: the actions offered before the peek, the first in the lowest bits."""
hand_facts = int32s(_HANDS)
"""By the hand and an action that ends it: its offset in `payoffs`. Then its halves' stakes."""
LEFT_STAKE = 8
RIGHT_STAKE = 9
payoffs = int32s(2048 * RANKS)
"""By the finished hand and the dealer's outcome, in tenths of the ante."""
WAITS = RANKS - 1
next_dealer = int32s(128 * RANKS)
OUTCOME = RANKS - 1
DRAWS = RANKS - 2
BLACKJACK = 0
"""The dealer's first outcome."""
peeks = int32s(RANKS)

chosen = int8s(MAX_TABLES)
report = int32s(7 * MAX_TABLES)
"""A row each for the hand, up card, question, count, legal actions, tenths won and ending."""
shoes = int8s(MAX_TABLES * MAX_CARDS)
"""Each is shuffled as it is dealt, so the cards gone lie first, in their order."""
counts = int64s(MAX_TABLES)

FIELDS = 32
tables = int32s(MAX_TABLES * FIELDS)
DEALT = 0
ROUND_START = 1
_SHOE_END = 2
_HAND = 3
_LEFT = 4
_RIGHT = 5
_UP = 6
_HOLE = 7
_QUESTION = 8
_OFFERS = 9
_IS_INSURED = 10
_HANDS_HELD = 11
_WAITING = 12
_FINISHED = 13
_NET = 14
_HAS_ENDED = 15
_WAITING_CARDS = 16
_WAITING_STAKES = _WAITING_CARDS + MAX_HANDS
_FINISHED_HANDS = _WAITING_STAKES + MAX_HANDS


def change_shoes(count: int) -> None:
    for table in range(count):
        tables[table * FIELDS + _SHOE_END] = 0
        for at in range(settings[SIZE]):
            shoes[table * MAX_CARDS + at] = fresh[at]


def deal_all(count: int) -> None:
    for table in range(count):
        _deal(table * FIELDS)
        _report(table, count)


def step_all(count: int) -> None:
    """A table whose episode ended at the last step is dealt a new round."""
    for table in range(count):
        t = table * FIELDS
        if tables[t + _HAS_ENDED]:
            _deal(t)
        else:
            action = chosen[table] if _legal(t) >> chosen[table] & 1 else STAND
            if tables[t + _QUESTION] == PLAY:
                _play(t, action)
            elif tables[t + _QUESTION] != OVER:
                _answer(t, action)
            tables[t + _HAS_ENDED] = 1 if tables[t + _QUESTION] == OVER else 0
        _report(table, count)


def _report(table: int, count: int) -> None:
    t = table * FIELDS
    report[table] = tables[t + _HAND] // RANKS
    report[count + table] = tables[t + _UP]
    report[2 * count + table] = tables[t + _QUESTION]
    report[3 * count + table] = places[counts[table] & _COUNT_MASK] if settings[IS_COUNTING] else 0
    report[4 * count + table] = _legal(t)
    report[5 * count + table] = tables[t + _NET] * tables[t + _HAS_ENDED]
    report[6 * count + table] = tables[t + _HAS_ENDED]


@inline
def _legal(t: int) -> int:
    question = tables[t + _QUESTION]
    if question == PLAY:
        return legal[tables[t + _HAND] + tables[t + _UP]]
    return 1 if question == OVER else 1 | 1 << question


def _deal(t: int) -> None:
    if tables[t + _SHOE_END] < settings[SIZE] or tables[t + DEALT] >= settings[SHUFFLE_AFTER]:
        _shuffle(t, settings[SIZE])
    tables[t + ROUND_START] = tables[t + DEALT]
    left = _show(t, _draw(t))
    tables[t + _UP] = _show(t, _draw(t))
    tables[t + _HANDS_HELD] = 1
    _start_hand(t, left, 0)
    tables[t + _HOLE] = _draw(t)
    tables[t + _OFFERS] = offers[tables[t + _HAND] + tables[t + _UP]]
    tables[t + _IS_INSURED] = 0
    tables[t + _FINISHED] = 0
    tables[t + _WAITING] = 0
    tables[t + _HAS_ENDED] = 0
    _make_next_offer(t)


def _make_next_offer(t: int) -> None:
    tables[t + _QUESTION] = tables[t + _OFFERS] & _OFFER_MASK
    tables[t + _OFFERS] >>= OFFER_BITS
    if tables[t + _QUESTION] == PLAY:
        if peeks[tables[t + _UP]] and next_dealer[_dealers_two(t) + OUTCOME] == BLACKJACK:
            _end_hand(t, STAND)
        else:
            _continue_hand(t)


def _answer(t: int, action: int) -> None:
    if action == SURRENDER or action == EVEN_MONEY:  # noqa: SIM109
        _end_hand(t, action)
    else:
        if action == INSURE:
            tables[t + _IS_INSURED] = 1
        _make_next_offer(t)


def _play(t: int, action: int) -> None:
    hand = tables[t + _HAND]
    if action == HIT:
        tables[t + _HAND] = after_hit[hand + _show(t, _draw(t))]
    elif action == DOUBLE:
        tables[t + _HAND] = after_double[hand + _show(t, _draw(t))]
    elif action == SPLIT:
        waiting = t + tables[t + _WAITING]
        tables[waiting + _WAITING_CARDS] = tables[t + _RIGHT]
        tables[waiting + _WAITING_STAKES] = hand_facts[hand + RIGHT_STAKE]
        tables[t + _WAITING] += 1
        tables[t + _HANDS_HELD] += 1
        _start_hand(t, tables[t + _LEFT], hand_facts[hand + LEFT_STAKE])
    else:
        _end_hand(t, action)
        return
    _continue_hand(t)


def _start_hand(t: int, left: int, stake: int) -> None:
    right = _show(t, _draw(t))
    kind = tables[t + _HANDS_HELD] * STAKES + stake
    tables[t + _HAND] = first_two[(kind * RANKS + left) * RANKS + right]
    tables[t + _LEFT] = left
    tables[t + _RIGHT] = right


def _continue_hand(t: int) -> None:
    if legal[tables[t + _HAND] + tables[t + _UP]] == 0:
        _end_hand(t, STAND)


def _end_hand(t: int, action: int) -> None:
    tables[t + tables[t + _FINISHED] + _FINISHED_HANDS] = hand_facts[tables[t + _HAND] + action]
    tables[t + _FINISHED] += 1
    if tables[t + _WAITING]:
        tables[t + _WAITING] -= 1
        waiting = t + tables[t + _WAITING]
        _start_hand(t, tables[waiting + _WAITING_CARDS], tables[waiting + _WAITING_STAKES])
        _continue_hand(t)
    else:
        _settle(t)


def _settle(t: int) -> None:
    waits = 0
    for at in range(tables[t + _FINISHED]):
        waits |= payoffs[tables[t + at + _FINISHED_HANDS] + WAITS]
    _show(t, tables[t + _HOLE])
    dealer = _dealers_two(t)
    while waits and next_dealer[dealer + DRAWS]:
        dealer = next_dealer[dealer + _show(t, _draw(t))]
    outcome = next_dealer[dealer + OUTCOME]
    insurance = settings[INSURANCE_WON] if outcome == BLACKJACK else settings[INSURANCE_LOST]
    net = insurance * tables[t + _IS_INSURED]
    for at in range(tables[t + _FINISHED]):
        net += payoffs[tables[t + at + _FINISHED_HANDS] + outcome]
    tables[t + _NET] = net
    tables[t + _QUESTION] = OVER


@inline
def _dealers_two(t: int) -> int:
    return next_dealer[next_dealer[tables[t + _UP]] + tables[t + _HOLE]]


@inline
def _show(t: int, card: int) -> int:
    if settings[IS_COUNTING]:
        counts[t // FIELDS] += tags[card]
    return card


def _shuffle(t: int, cards: int) -> None:
    """The shoe's first `cards`: all of them, or the discards if it runs out inside a round."""
    tables[t + DEALT] = 0
    tables[t + _SHOE_END] = cards
    counts[t // FIELDS] = settings[START_COUNT]


def _draw(t: int) -> int:
    if tables[t + DEALT] == tables[t + _SHOE_END]:
        _shuffle(t, tables[t + ROUND_START])
    dealt = tables[t + DEALT]
    tables[t + DEALT] = dealt + 1
    top = t // FIELDS * MAX_CARDS + dealt
    if settings[IS_INFINITE]:
        card = fresh[_below(settings[SIZE])]
    else:
        other = top + _below(tables[t + _SHOE_END] - dealt)
        card = shoes[other]
        shoes[other] = shoes[top]
    shoes[top] = card
    return card


@inline
def _below(limit: int) -> int:
    return shift_right(next_word(), 64 - _RANDOM_BITS) * limit >> _RANDOM_BITS
