"""One spot's hands, from tables that `game.simulation.tables` fills by asking the rules.

A hand, the player's or the dealer's, is a state: an offset into its tables, to which a rank is
added.
"""

from game.core.dealer import MAX_OUTCOMES
from game.core.rules import MAX_HANDS
from game.core.seats import MAX_OWN
from game.core.totals import TWENTY_ONE
from game.simulation.kernels.counts import COUNTS, count_in_round
from game.simulation.kernels.shoe import RANKS, cards
from game.wasm.subset import inline, int8s, int32s, int64s

# An action's lowest bit says that it draws a card.
STAND = 0
HIT = 1
DOUBLE = 3
SURRENDER = 4
SPLIT = 8

EMPTY_HAND = 0
EVEN_MONEY = RANKS
MAX_STATES = 1500 * RANKS
MAX_ROWS = 2048
"""The hands that a chart tells apart, with their choices, are under 150 for each up card."""

# The dealer's first states are final, one for each outcome. From the empty hand on, they draw.
DEALER_BLACKJACK = 0
DEALER_BUST = RANKS
EMPTY_DEALER = MAX_OUTCOMES * RANKS
DEALER_STATES = 64 * RANKS
RANK_BITS = RANKS.bit_length() - 1

ANTE = 2
"""An ante in the unit of `SPARE`."""

next_hand = int32s(2 * MAX_STATES)
DOUBLED = MAX_STATES
"""The offset in `next_hand` for the card that a double takes."""
next_dealer = int32s(DEALER_STATES)
actions = int32s(3 * MAX_STATES)
"""By the hand and the up card's rank: an action, or for a counter the offset of a row below."""
CANNOT_RAISE = MAX_STATES
"""The offset in `actions` for a bankroll that cannot cover another ante."""
OTHERS = 2 * MAX_STATES
"""The offset in `actions` for the other players."""
by_count = int8s(MAX_ROWS * COUNTS)
"""Rows of actions by the count. The first row always stands."""
hand_facts = int32s(MAX_STATES)
WAITS = 0
IS_NATURAL = 1
PAID = 2
"""The user's own antes on the hand."""
# The states that it becomes: where no more splits are allowed, by surrender, and by a split.
UNPAIRED = 3
SURRENDERED = 4
LEFT_HALF = 5
RIGHT_HALF = 6
TO_RAISE = 7
"""The antes that a double or a split costs, unless it is free."""
PAYOFFS = 8
"""From here, in tenths of the ante, what it wins against each of the dealer's final states."""
most_hands = int64s(1)

now = int64s(8)
"""The round in play."""
UP = 0
HOLE = 1
"""The hole card's place in the shoe."""
SPARE = 2
"""The user's money that is not yet bet, in half antes."""
FINISHED = 3
"""How many of the user's hands are in `finished`."""
DEALER_DRAWS = 4
INSURED = 5
PLAYERS_END = 6
"""The place in the shoe after the players' last card."""
DRAWN = 7
"""How many cards the user has drawn since the deal."""
finished = int32s(MAX_OWN * MAX_HANDS)
drawn_at = int32s(MAX_OWN * MAX_HANDS * TWENTY_ONE + 1)
drawn_to = int32s(len(drawn_at))
"""Each such card's place in the shoe, and the row of `next_hand` that took it."""

_waiting = int32s(MAX_HANDS)
_waiting_cards = int8s(MAX_HANDS)
"""Split hands that are yet to be played: each one's state with no cards, and its first card."""


def play_spot(hand: int, left: int, right: int, at: int, own: bool, counting: bool) -> int:
    """Play `hand`, whose ranks are `left` and `right`, and its splits. Gives the next `at`."""
    hands = 1
    waiting = 0
    while True:
        if hands == most_hands[0]:
            hand = hand_facts[hand + UNPAIRED]
        action = decide(hand, at, counting) if own else actions[OTHERS + hand + now[UP]]
        if action == HIT:
            hand = _draw(hand, at, own)
            at += 1
            continue
        if action == DOUBLE:
            doubled = _draw(DOUBLED + hand, at, own)
            _pay(hand_facts[doubled + PAID] - hand_facts[hand + PAID], own)
            hand = doubled
            at += 1
            continue
        if action == SPLIT:
            _waiting[waiting] = hand_facts[hand + RIGHT_HALF]
            _waiting_cards[waiting] = right
            _pay(hand_facts[_waiting[waiting] + PAID], own)
            waiting += 1
            hands += 1
            hand = hand_facts[hand + LEFT_HALF]
        else:
            if action == SURRENDER:
                hand = hand_facts[hand + SURRENDERED]
            now[DEALER_DRAWS] |= hand_facts[hand + WAITS]
            if own:
                finished[now[FINISHED]] = hand
                now[FINISHED] += 1
            if waiting == 0:
                return at
            waiting -= 1
            hand = _waiting[waiting]
            left = _waiting_cards[waiting]
        right = cards[at]
        hand = _draw(next_hand[hand + left], at, own)
        at += 1


@inline
def _draw(row: int, at: int, own: bool) -> int:
    drawn_at[now[DRAWN]] = at
    drawn_to[now[DRAWN]] = row
    now[DRAWN] += own
    return next_hand[row + cards[at]]


@inline
def decide(hand: int, at: int, counting: bool) -> int:
    """The user's action, with `at` cards dealt."""
    is_short = now[SPARE] < ANTE * hand_facts[hand + TO_RAISE]
    entry = actions[(CANNOT_RAISE if is_short else 0) + hand + now[UP]]
    return by_count[entry + count_in_round(at, now[HOLE])] if counting else entry


@inline
def after_draw(hand: int, action: int, card: int) -> int:
    """Both tables are read, so that choosing between them needs no branch."""
    hit = next_hand[hand + card]
    doubled = next_hand[DOUBLED + hand + card]
    return doubled if action == DOUBLE else hit


@inline
def _pay(antes: int, own: bool) -> None:
    now[SPARE] -= ANTE * antes if own else 0


@inline
def payoff(hand: int, dealer: int) -> int:
    return hand_facts[hand + (dealer >> RANK_BITS) + PAYOFFS]
