"""The edge and the cells' frequencies, against an exhaustive walk of the engine."""

import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from game.core.actions import Action
from game.core.cards import ACE, TEN, value_name
from game.core.hands import Ending
from game.core.totals import total_of
from game.play.advice import advise
from game.play.round import Phase, Round
from game.strategy.chart import CELLS, FREE_ROWS, PAIR_ROWS, TOTAL_ROWS, UP_CARDS, Cell, plain_row
from tests.support.generators import random_chart, random_rules
from tests.support.soak import in_soak
from tests.support.walk import ANTE, BANKROLL, small_shoe, walk
from upcard import analyse, expected_value

_PAID = {"free_bets": False}
_FREE = {"free_bets": True, "double_rescue": False, "max_doubles": 1, "double_after_split": True}
_ACES = {"max_hands": 4, "resplit_aces": True}
_PLAIN_21 = {"dealer_blackjack_beats_21": False, "max_hands": 1, "dealer_wins_ties": "none"}
# What random tables seldom meet: a shoe's theme, rules, and cells in every column.
AIMED = {
    "one card on aces": ({1: 7}, _ACES | {"hit_split_aces": False}, {"pair A": "P"}),
    "aces hit": ({1: 6}, _ACES | {"hit_split_aces": True}, {"pair A": "P", "soft 12": "H"}),
    "kings": ({13: 6, 1: 1}, {"max_hands": 4, "split_by": "rank"}, {"pair 10": "P"}),
    "unlike tens": ({13: 3, 6: 1}, {"max_hands": 2, "split_by": "value"}, {"pair 10": "P"}),
    "a pair surrenders by its total": (
        {8: 4, 1: 3},
        {"max_hands": 2, "surrender": "early", "peek": "ace_and_ten"},
        {"pair 8": "N", "hard 16": "Rh"},
    ),
    "free resplits": (
        {8: 6, 3: 1, 1: 1},
        _FREE | {"max_hands": 4},
        {"pair 8": "P", "hard 11": "Dh"},
    ),
    "free aces": ({1: 6}, _FREE | _ACES | {"hit_split_aces": True}, {"pair A": "P"}),
    "redoubles": (
        {2: 3, 3: 2, 1: 2},
        _PAID | {"max_hands": 1, "double_rescue": True, "max_doubles": 3, "double_on": "any"},
        {"pair 2": "Dh", "hard 4": "Dh", "hard 5": "Dh"}
        | {f"doubled hard {points}": "Ds" if points < 14 else "Rs" for points in range(6, 21)},
    ),
    "original bets only": (
        {1: 3, 5: 2},
        _PAID
        | {"peek": "none", "original_bets_only": True, "dealer_blackjack_beats_21": True}
        | {"max_hands": 1, "double_on": "any"},
        {"hard 15": "Dh"},
    ),
    "a plain 21 ends the round at a peek, and halves a late surrender without one": (
        {1: 3, 5: 3},
        _PLAIN_21 | {"peek": "ace", "surrender": "late", "always_wins": "none"},
        {"hard 15": "Rh", "hard 10": "H", "soft 16": "H"},
    ),
    "a plain 21 ties, and nobody doubles": (
        {1: 3, 5: 2, 6: 2},
        _PLAIN_21 | {"peek": "none", "double_on": "none", "always_wins": "none"},
        {"hard 11": "Dh", "hard 15": "Dh", "hard 16": "H"},
    ),
    "even money": ({1: 3}, {"blackjack_pays": "3:2", "always_wins": "none", "max_hands": 1}, {}),
    "long hands": (
        {2: 4, 1: 3},
        _PAID | {"max_hands": 1, "charlie": 5, "bonus_21s": True, "blackjack_pays": "3:2"},
        dict.fromkeys(TOTAL_ROWS, "H"),
    ),
}
SEEDS = [*range(18), 31, 34, *AIMED]
"""Enough to meet every hard case."""
MORE_SEEDS = in_soak(*(seed for seed in range(60) if seed not in SEEDS))


def consulted(round_, chart):
    """A declined offer does not count, nor does a pair's cell at a resplit."""
    action, cell = advise(chart, round_)
    if cell is None or action is Action.DECLINE:
        return
    if cell.hand not in PAIR_ROWS:
        yield cell
    if cell.hand in FREE_ROWS and cell.hand not in chart.hands:
        yield Cell(plain_row(cell.hand), cell.up)
    hand = round_.hand_state()
    if hand.pair and hand.hands == 1 < round_.rules.max_hands:
        yield Cell(f"pair {value_name(hand.pair)}", cell.up)


def features(round_):
    rules, hands, first = round_.rules, round_.hands, round_.hands[0].cards[0]
    endings, split = {hand.ending for hand in hands}, len(hands) > 1
    blackjack = {card.value for card in round_.dealer[:2]} == {ACE, TEN}
    returned = blackjack and rules.returns_added_bets
    met = {
        "four hands": len(hands) == 4,
        "tens resplit by rank under that rank": len(hands) > 2
        and (rules.split_by, first.rank, round_.up_card.rank) == ("rank", 13, 13),
        "unlike tens split": split and first.rank != hands[1].cards[0].rank,
        f"blackjack, peek {rules.peek}": blackjack,
        "split lost to a blackjack": split and blackjack and not returned,
        "split returned": split and returned,
        "double returned": hands[0].bet > ANTE and returned,
        "charlie lost to a blackjack": Ending.CHARLIE in endings and returned,
        f"{rules.surrender} surrender to a blackjack": Ending.SURRENDERED in endings and blackjack,
        "a 22 pushes": rules.dealer_22_pushes and total_of(round_.dealer).points == 22,
        "charlie": Ending.CHARLIE in endings,
        "blackjack after split": split and Ending.BLACKJACK in endings,
        f"aces resplit, hit {rules.hit_split_aces}": len(hands) > 2 and first.rank == ACE,
        "double after split": split and hands[0].bet > ANTE,
        "insurance won": round_.insurance and blackjack,
        "four hands, three of them free": [hand.bet for hand in hands] == [ANTE, 0, 0, 0],
        "a third double": hands[0].stake.doubles == 3,
        "a rescue": hands[0].stake.doubles and Ending.SURRENDERED in endings,
        "21 beats a blackjack": Ending.TWENTY_ONE in endings and blackjack and round_.net > 0,
        "even money": Ending.EVEN_MONEY in endings,
    }
    return {name for name in met if met[name]}


@cache
def walked(seed):
    rng = random.Random(seed)
    theme, changes, rows = AIMED.get(seed, (None, {}, {}))
    rules = random_rules(rng).change(**changes)
    chart = random_chart(rng, rules)
    for cell in CELLS:
        if cell.hand in PAIR_ROWS and rng.random() < 0.4:
            chart[cell] = "P"
    for hand, up in product(rows, UP_CARDS):
        chart[hand, up] = rows[hand]
    chart.even_money |= seed == "even money"
    cards = small_shoe(rng, rules, theme)
    ev, frequencies, met = 0, Counter(), set()
    start = (Round(rules, ANTE, BANKROLL), Counter(cards), 1)
    for round_, chance in walk([start], lambda now: advise(chart, now).action):
        if round_.phase is Phase.OVER:
            ev += chance * round_.net / ANTE
            met |= features(round_)
        elif round_.legal:
            frequencies.update(dict.fromkeys(consulted(round_, chart), chance))
    return rules, chart, cards, ev, frequencies, met


@pytest.mark.parametrize("seed", SEEDS + MORE_SEEDS)
def test_the_edge_and_frequencies_are_the_engines(seed):
    rules, chart, cards, ev, frequencies, _ = walked(seed)
    assert expected_value(rules, chart, shoe=cards) == pytest.approx(ev, abs=1e-11)
    found = analyse(rules, chart, shoe=cards)
    for cell in found:
        assert found[cell].frequency == pytest.approx(frequencies[cell], abs=1e-11), cell


def test_the_walks_meet_every_hard_case():
    assert set().union(*(walked(seed)[-1] for seed in SEEDS)) == {
        "four hands",
        "tens resplit by rank under that rank",
        "unlike tens split",
        "blackjack, peek ace_and_ten",
        "blackjack, peek ace",
        "blackjack, peek none",
        "split lost to a blackjack",
        "split returned",
        "double returned",
        "charlie lost to a blackjack",
        "early surrender to a blackjack",
        "early_ten surrender to a blackjack",
        "late surrender to a blackjack",
        "late_ten surrender to a blackjack",
        "a 22 pushes",
        "charlie",
        "blackjack after split",
        "aces resplit, hit True",
        "aces resplit, hit False",
        "double after split",
        "insurance won",
        "four hands, three of them free",
        "a third double",
        "a rescue",
        "21 beats a blackjack",
        "even money",
    }
