"""Simulated figures against exact and outside ones, and how often their bands hold the truth."""

import random

import pytest

from game.core.rules import CHOICES, VEGAS, Rules
from game.formats.chart_csv import read_chart_csv
from game.simulation import simulate
from game.strategy.counting import COUNT_SYSTEMS
from tests.support.counters import plain_counter
from tests.support.data import DATA
from tests.support.generators import random_chart, random_rules
from tests.support.reference import each_row
from tests.support.setups import basic
from tests.support.soak import seeds
from upcard import Setup, expected_value

RUNS = 400
EVERY_ROUND = VEGAS.change(shuffle_after=0)


def assert_near(estimate, truth):
    assert abs(estimate.value - truth) < 3.5 * estimate.stderr


def assert_covers(bands, truth):
    """Three standard deviations either side of 95% of `RUNS`."""
    assert 0.917 < sum(band.low <= truth <= band.high for band in bands) / RUNS < 0.983


def runs(*setups, **plan):
    return [simulate(*setups, **plan, seed=seed) for seed in range(1, RUNS + 1)]


@each_row("simulated")
def test_dealing_to_the_cut_card_gives_the_reference_figures(row):
    chart = read_chart_csv((DATA / row["chart"]).read_text(encoding="utf-8"))
    setup = Setup(rules=Rules(**row["rules"]), chart=chart)
    tally = simulate(setup, rounds=20_000_000, seed=1)[0].tally
    assert_near(tally.ev, row["ev"])
    assert tally.sd == pytest.approx(row["sd"], abs=0.001)


@pytest.mark.parametrize("seed", seeds(2, 6))
def test_shuffling_every_round_gives_the_exact_edge(seed):
    rng = random.Random(seed)
    rules = random_rules(rng).change(shuffle_after=0)
    setup = Setup(rules=rules, chart=random_chart(rng, rules)) if seed % 2 else basic(rules=rules)
    ev = simulate(setup, rounds=3_000_000, seed=seed)[0].tally.ev
    assert_near(ev, expected_value(rules, setup.chart))


@pytest.mark.parametrize("hands", [1, 3])
@pytest.mark.parametrize(
    ("changes", "variance", "covariance"),
    [
        ({"dealer_hits_soft_17": True}, 1.346, 0.499),
        ({"surrender": "late", "resplit_aces": True}, 1.303, 0.479),
    ],
)
def test_several_hands_vary_as_shackleford_found(changes, variance, covariance, hands):
    """His figures for six decks with double after split, from his blackjack appendix 4."""
    setup = Setup(rules=VEGAS.change(**changes), chart="best", seats=["you"] * hands)
    sd = simulate(setup, rounds=1_000_000, seed=1)[0].tally.sd
    assert sd**2 == pytest.approx(hands * variance + hands * (hands - 1) * covariance, rel=0.01)


def test_each_spot_of_a_fresh_shoe_has_the_exact_edge_whatever_the_others_do():
    setup = basic(rules=EVERY_ROUND, seats="other you other you", others="mimic")
    ev = simulate(setup, rounds=3_000_000, seed=1)[0].tally.ev
    assert_near(ev, 2 * expected_value(EVERY_ROUND, setup.chart))


def test_every_rule_changes_the_result():
    def net(rules):
        setup = basic(rules=rules, betting="fibonacci")
        setup.chart["pair 10", "6"] = "P"
        for points in range(12, 18):
            setup.chart[f"doubled hard {points}", "6"] = "Ds"
            setup.chart[f"doubled hard {points}", "5"] = "Rs"
        return simulate(setup, rounds=100_000, seed=1)[0].tally.shoes.net

    # Surrender is on and a ten is not peeked under, so that the peek and original bets matter.
    table = VEGAS.change(surrender="late", peek="ace")
    changes = {**CHOICES, "shuffle_after": (0, 100, 234), "min_bet": (5, 6), "max_bet": (20, 500)}
    assert changes.keys() == table.to_dict().keys()
    for key, values in changes.items():
        assert len({net(table.change(**{key: value})) for value in values}) == len(values), key


@pytest.mark.parametrize("rounds", [200, 5000])
def test_the_band_of_a_flat_bet_covers_the_exact_edge(rounds):
    setup = basic(rules=EVERY_ROUND)
    bands = [each[0].tally.ev for each in runs(setup, rounds=rounds)]
    assert_covers(bands, expected_value(EVERY_ROUND, setup.chart))


@pytest.mark.parametrize(("betting", "rounds"), [("flat", 500), ("1-3-2-6", 5000)])
def test_the_band_covers_the_long_run_where_rounds_share_a_shoe(betting, rounds):
    setup = basic(betting=betting)
    truth = simulate(setup, rounds=10_000_000, seed=0)[0].tally.ev.value
    assert_covers([each[0].tally.ev for each in runs(setup, rounds=rounds)], truth)


def test_the_band_of_a_difference_covers_the_exact_one():
    # A stop that is never reached makes the blocks short, so that a short run has enough to pair.
    setups = [
        basic(rules=EVERY_ROUND.change(blackjack_pays=pays), base_bet=bet, stop_win=10**9)
        for pays, bet in (("3:2", 5), ("6:5", 10))
    ]
    first, second = (expected_value(each.rules, each.chart) for each in setups)
    results = runs(*setups, rounds=30_000)
    assert_covers([each.difference(0, 1) for each in results], second - first)
    assert results[0].difference(0, 1).stderr < results[0][0].tally.ev.stderr / 5


def test_the_bands_of_sessions_cover_their_long_run():
    setups = basic(bankroll=60), basic(bankroll=60, betting="martingale")
    truth = simulate(*setups, rounds=50, sessions=100_000, seed=0)
    results = runs(*setups, rounds=50, sessions=200)
    assert_covers([each.difference(0, 1) for each in results], truth.difference(0, 1).value)
    for place in (0, 1):
        found, true = [each[place].sessions for each in results], truth[place].sessions
        assert_covers([each.ruin for each in found], true.ruin.value)
        assert_covers([each.ahead for each in found], true.ahead.value)
        assert_covers([each.net.mean for each in found], true.net.mean.value)


@pytest.mark.parametrize("system", COUNT_SYSTEMS)
def test_each_preset_counter_beats_the_house(system):
    setup = basic(betting="count", counter=plain_counter(system))
    assert simulate(setup, rounds=4_000_000, seed=1)[0].tally.ev.low > 0
