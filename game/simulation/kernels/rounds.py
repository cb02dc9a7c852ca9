"""Any round, at a table of one spot or several."""

from game.core.cards import ACE
from game.core.payouts import TENTHS, insurance_cost, insurance_net
from game.core.seats import MAX_SPOTS
from game.simulation.kernels.counts import COUNTS, count_in_round
from game.simulation.kernels.hands import (
    DEALER_BLACKJACK,
    DEALER_BUST,
    DEALER_DRAWS,
    DOUBLE,
    DRAWN,
    EMPTY_DEALER,
    EVEN_MONEY,
    FINISHED,
    HOLE,
    INSURED,
    IS_NATURAL,
    OTHERS,
    PLAYERS_END,
    SPARE,
    STAND,
    SURRENDER,
    SURRENDERED,
    UP,
    WAITS,
    actions,
    after_draw,
    decide,
    finished,
    hand_facts,
    next_dealer,
    next_hand,
    now,
    payoff,
    play_spot,
)
from game.simulation.kernels.shoe import RANKS, cards
from game.wasm.subset import inline, int8s, int32s, int64s

INSURANCE_WON = insurance_net(insurance_cost(TENTHS), dealer_blackjack=True)
INSURANCE_LOST = insurance_net(insurance_cost(TENTHS), dealer_blackjack=False)

peeks = int8s(RANKS)
insures = int8s(COUNTS)
takes_even_money = int8s(COUNTS)
offer_ranks = int8s(COUNTS)
"""The ace at a count that takes insurance or even money, else 0."""
early_surrenders = int8s(RANKS)
"""By the up card: whether surrender is offered before the dealer peeks."""

result = int64s(2)
"""The user's result in the last round."""
ROUND_NET = 0
"""In tenths of one spot's ante."""
NATURALS = 1

_opening = int32s(MAX_SPOTS)
"""Each spot's first two cards as a hand, or how an offer ended it."""


def play_round(start: int, spots: int, owners: int, spare: int, counting: bool) -> int:
    """Fills `result`, and gives the place in the shoe where the next round starts.

    `owners` has a bit for each of the `spots`, from the left, that is set if it is the user's.
    """
    up = cards[start + spots]
    hole = start + 2 * spots + 1
    dealer = next_dealer[next_dealer[EMPTY_DEALER + up] + cards[hole]]
    at = hole + 1
    now[UP] = up
    now[HOLE] = hole
    now[SPARE] = spare
    now[FINISHED] = 0
    now[DEALER_DRAWS] = 0
    now[INSURED] = 0
    now[DRAWN] = 0
    naturals = 0
    for spot in range(spots):
        hand = next_hand[next_hand[cards[start + spot]] + cards[hole - spots + spot]]
        _opening[spot] = hand
        naturals += hand_facts[hand + IS_NATURAL] & owners >> spot
    result[NATURALS] = naturals

    has_blackjack = dealer == DEALER_BLACKJACK
    net = 0
    if up == ACE:
        _offer_insurance(spots, owners, count_in_round(at, hole) if counting else 0)
        net = now[INSURED] * (INSURANCE_WON if has_blackjack else INSURANCE_LOST)
    if early_surrenders[up]:
        _offer_surrender(spots, owners, at, counting)
    if has_blackjack and peeks[up]:
        for spot in range(spots):
            net += payoff(_opening[spot], dealer) * (owners >> spot & 1)
        result[ROUND_NET] = net
        return at

    for spot in range(spots):
        hand = _opening[spot]
        left = cards[start + spot]
        right = cards[hole - spots + spot]
        if owners >> spot & 1:
            at = play_spot(hand, left, right, at, True, counting)
        else:
            at = _play_other(hand, left, right, at, up)

    now[PLAYERS_END] = at
    while now[DEALER_DRAWS] and dealer >= EMPTY_DEALER:
        dealer = next_dealer[dealer + cards[at]]
        at += 1
    # If the dealer had no need to draw, then any outcome but a blackjack pays the same.
    dealer = DEALER_BUST if dealer >= EMPTY_DEALER else dealer
    for index in range(now[FINISHED]):
        net += payoff(finished[index], dealer)
    result[ROUND_NET] = net
    return at


@inline
def _offer_insurance(spots: int, owners: int, count: int) -> None:
    """Even money comes first."""
    if not offer_ranks[count]:
        return
    for spot in range(spots):
        if owners >> spot & 1:
            if hand_facts[_opening[spot] + IS_NATURAL] and takes_even_money[count]:
                _opening[spot] = EVEN_MONEY
            elif insures[count] and now[SPARE] > 0:
                now[SPARE] -= 1
                now[INSURED] += 1


@inline
def _offer_surrender(spots: int, owners: int, at: int, counting: bool) -> None:
    """The other players need no offer: their chart says the same when their turn comes."""
    for spot in range(spots):
        if owners >> spot & 1 and decide(_opening[spot], at, counting) == SURRENDER:
            _opening[spot] = hand_facts[_opening[spot] + SURRENDERED]


@inline
def _play_other(hand: int, left: int, right: int, at: int, up: int) -> int:
    """Arithmetic chooses between standing and drawing, as a branch would be mispredicted."""
    action = actions[OTHERS + hand + up]
    while True:
        if action > DOUBLE:
            return play_spot(hand, left, right, at, False, False)
        drawn = after_draw(hand, action, cards[at])
        hand += (drawn - hand) & -(action & 1)
        at += action & 1
        action = actions[OTHERS + drawn + up] & -(action & 1)
        if action == STAND:
            break
    now[DEALER_DRAWS] |= hand_facts[hand + WAITS]
    return at
