"""A quick path for the usual round at a table of one spot. The rest go to `play_round`."""

from game.simulation.kernels.counts import count_in_round
from game.simulation.kernels.hands import (
    DEALER_BLACKJACK,
    DEALER_STATES,
    DOUBLE,
    EMPTY_DEALER,
    IS_NATURAL,
    SPLIT,
    STAND,
    SURRENDERED,
    WAITS,
    actions,
    after_draw,
    by_count,
    hand_facts,
    next_dealer,
    next_hand,
    payoff,
)
from game.simulation.kernels.rounds import (
    NATURALS,
    ROUND_NET,
    early_surrenders,
    offer_ranks,
    peeks,
    play_round,
    result,
)
from game.simulation.kernels.shoe import RANKS, cards
from game.wasm.subset import inline, int8s

_UNROLLED_DRAWS = 3

dealer_draws = int8s(DEALER_STATES * RANKS)
"""How many of three cards the dealer takes, by the state and the first two of them.

The next round waits for that number, and one look-up gives it sooner than three would.
"""


@inline
def play_alone(start: int, spare: int, is_short: bool, counting: bool) -> int:
    """As `play_round`. `is_short` says that `spare` may not cover all of a hand's doubles."""
    up = cards[start + 1]
    hand = next_hand[next_hand[cards[start]] + cards[start + 2]]
    dealer = next_dealer[next_dealer[EMPTY_DEALER + up] + cards[start + 3]]
    at = start + 4
    result[NATURALS] = hand_facts[hand + IS_NATURAL]
    count = count_in_round(at, start + 3) if counting else 0
    if is_short or up == offer_ranks[count]:
        return play_round(start, 1, 1, spare, counting)
    if dealer == DEALER_BLACKJACK:
        if peeks[up] and not early_surrenders[up]:
            result[ROUND_NET] = payoff(hand, dealer)
            return at
        return play_round(start, 1, 1, spare, counting)

    # Arithmetic chooses between standing, hitting and doubling, as a branch would be mispredicted.
    entry = actions[hand + up]
    action = by_count[entry + count] if counting else entry
    while True:
        if action > DOUBLE:
            if action == SPLIT:
                return play_round(start, 1, 1, spare, counting)
            hand = hand_facts[hand + SURRENDERED]
            break
        drawn = after_draw(hand, action, cards[at])
        hand += (drawn - hand) & -(action & 1)
        at += action & 1
        entry = actions[drawn + up] & -(action & 1)
        action = by_count[entry + count_in_round(at, start + 3)] if counting else entry
        if action == STAND:
            break

    # A final state ignores further cards, so the first draws need no branch either.
    # They are worked out for any hand, and taken only for one that waits.
    draws = dealer_draws[(dealer + cards[at]) * RANKS + cards[at + 1]]
    for draw in range(_UNROLLED_DRAWS):
        dealer = next_dealer[dealer + cards[at + draw]]
    while dealer >= EMPTY_DEALER:
        dealer = next_dealer[dealer + cards[at + draws]]
        draws += 1
    result[ROUND_NET] = payoff(hand, dealer)
    return at + (draws & -hand_facts[hand + WAITS])
