"""The first two cards under one up card: their chances, and all that is settled before play."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from game.analysis.composition import BLACKJACK_HOLE, Composition, blackjack_chance, ranks_of
from game.analysis.rule_tables import dealt_payoff, for_any_shoe, settles_as_peeked
from game.analysis.splits import SplitKind, SplitWeights, sum_of
from game.core.actions import Action, legal_actions, offers_even_money
from game.core.cards import ACE, VALUES
from game.core.hands import Ending, HandState, ending_of, is_blackjack
from game.core.money import CENTS
from game.core.payouts import insurance_cost, insurance_net
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS, Total
from game.strategy.chart import ROWS
from game.strategy.lookup import pair_row, total_row

_PAIR_ROWS = {value: ROWS.index(pair_row(value)) for value in VALUES}


class FirstCards(NamedTuple):
    """The values of the player's first two cards, the lower first."""

    first: int
    second: int
    chance: float
    """The chance of these values, leaving out pairs that may be split."""
    hand: HandState
    row: int
    """The place of its total's code in a column."""
    legal: tuple[Action, ...]
    place: int
    """In the kernel's tables of first cards."""


class Pair(NamedTuple):
    start: FirstCards
    row: int
    chance: float
    """The chance of being dealt this pair, if the rules let it be split."""
    dealer_blackjack: float
    weights: SplitWeights
    kinds: list[tuple[float, SplitWeights]]
    """The same, apart for each number of cards that could pair again. Only tens have several."""


@dataclass(frozen=True, slots=True)
class Opening:
    """Apart from `up_chance`, every chance and value here assumes that this up card was dealt."""

    up_chance: float
    shoe: tuple[int, ...]
    starts: list[FirstCards]
    pairs: list[Pair]
    peek_value: float
    """The expected result, in antes, from the dealer's blackjacks that settle as peeked."""
    switch_values: tuple[float, ...]
    """What the switches add: neither, insurance, even money, both."""
    best_insurance: float
    """What it adds to insure just those hands for which that pays."""


def insurance_value(blackjack: float) -> float:
    """What insurance is worth, in antes, given the chance of a dealer's blackjack."""
    won, lost = (insurance_net(insurance_cost(CENTS), dealer_blackjack=on) for on in (True, False))
    return (blackjack * won + (1 - blackjack) * lost) / CENTS


class _Deal(NamedTuple):
    """What the rules say of two first cards, whatever the shoe."""

    first: int
    second: int
    hand: HandState
    row: int
    legal: tuple[Action, ...]
    place: int
    beaten: float
    """The result if the dealer has blackjack."""
    split: SplitKind | None
    """For two of one value."""


@lru_cache(maxsize=4)
def _deals(rules: Rules) -> list[_Deal]:
    deals = []
    for first, second in combinations_with_replacement(VALUES, FIRST_CARDS):
        hand = HandState(Total().plus(first).plus(second))
        legal = legal_actions(rules, hand)
        beaten = dealt_payoff(rules, ending_of(rules, hand), dealer_blackjack=True)
        split = SplitKind.of(rules, hand._replace(pair=first)) if first == second else None
        row, place = (
            ROWS.index(total_row(hand)) if legal else 0,
            (first - 1) * len(VALUES) + second - 1,
        )
        deals.append(_Deal(first, second, hand, row, legal, place, beaten, split))
    return deals


@lru_cache(maxsize=2 * len(VALUES))
def opening_of(rules: Rules, whole: Composition, up: int) -> Opening:
    """`rules` are as `against` gives them."""
    up_rank = next(rank for rank in ranks_of(up) if whole.ranks[rank - 1])
    shoe, peeks = whole.without(up_rank).values(), settles_as_peeked(rules, up)
    starts, pairs, insurable = [], [], []
    peek_value = 0.0
    deals, by_rank = shoe[0] * (shoe[0] - 1), rules.split_by == "rank"
    for deal in _deals(for_any_shoe(rules)):
        first, second, hand, row, legal, place, beaten, split = deal
        chance = shoe[first] * (shoe[first] - 1 if first == second else 2 * shoe[second]) / deals
        blackjack = blackjack_chance(shoe, up, first, second) if up in BLACKJACK_HOLE else 0.0
        if peeks:
            peek_value += chance * blackjack * beaten
        if up == ACE:
            insurable.append((deal, chance, blackjack))
        if not split:
            starts.append(FirstCards(first, second, chance, hand, row, legal, place))
            continue
        kinds = []
        if split.room > 1:
            kinds = _splits(whole, first, split, by_rank=by_rank, is_up=first == up)
        paired, weights = sum([share for share, _ in kinds]), sum_of([each for _, each in kinds])
        starts.append(FirstCards(first, second, max(chance - paired, 0.0), hand, row, legal, place))
        pairs.append(Pair(starts[-1], _PAIR_ROWS[first], paired, blackjack, weights, kinds))
    up_chance = whole.values()[up] / whole.size
    return Opening(up_chance, shoe, starts, pairs, peek_value, *_insurance(rules, insurable))


def _insurance(
    rules: Rules, insurable: list[tuple[_Deal, float, float]]
) -> tuple[tuple[float, ...], float]:
    """`switch_values` and `best_insurance`, from each deal, its chance and a blackjack's."""
    insured = insured_blackjack = even_money = best = 0.0
    for deal, chance, blackjack in insurable:
        value = chance * insurance_value(blackjack)
        insured += value
        best += max(value, 0)
        if is_blackjack(rules, deal.hand) and offers_even_money(rules):
            insured_blackjack = value
            played = (1 - blackjack) * dealt_payoff(rules, Ending.BLACKJACK, dealer_blackjack=False)
            sure = dealt_payoff(rules, Ending.EVEN_MONEY, dealer_blackjack=False)
            even_money = chance * (sure - played - blackjack * deal.beaten)
    return (0.0, insured, even_money, insured - insured_blackjack + even_money), best


@lru_cache(maxsize=128)
def _splits(
    whole: Composition, pair: int, split: SplitKind, *, by_rank: bool, is_up: bool
) -> list[tuple[float, SplitWeights]]:
    """The chance of each kind of this pair that may be split, and the weights of splitting it.

    Of the up card, it matters only whether it has the pair's value. It goes rank by rank, as tens
    may pair by rank and the up card may be of that rank.
    """
    counts = {rank: whole.ranks[rank - 1] for rank in ranks_of(pair)}
    size, of_value = whole.size - 1, sum(counts.values())
    up_shares = {rank: cards / of_value for rank, cards in counts.items()} if is_up else {0: 1.0}
    same_value, chances = of_value - is_up, defaultdict[int, float](float)
    for (up_rank, up_share), rank in product(up_shares.items(), counts):
        cards = counts[rank] - (rank == up_rank)
        pairing = cards if by_rank else same_value
        chances[pairing] += up_share * cards * (pairing - 1) / (size * (size - 1))
    return [
        (
            chance,
            split.weights(chance, pairing=pairing - 2, same_value=same_value - 2, size=size - 2),
        )
        for pairing, chance in chances.items()
        if chance > 0
    ]
