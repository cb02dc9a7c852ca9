"""A plan's figures against real cards, in short runs. `benchmarks/plans.py` has the long ones."""

from dataclasses import replace
from functools import cache

import pytest

from game.core.rules import VEGAS
from game.planning.design import design_plan
from game.planning.risk import Trip, lifetime_risk
from game.simulation.api import run_plan, simulate
from game.simulation.plan import Plan
from tests.support.plans import DOUBLE_DECK, true_score
from upcard import Counter, plan_bets

DEEP = VEGAS.change(decks=1, shuffle_after=39)
"""Its win is clear within a short run."""
PLAIN = {"chart": "basic", "indices": 0, "bet": 10, "spread": 12, "seed": 1}


@cache
def deep_plan():
    return plan_bets(DEEP, **PLAIN, bankroll=2500, rounds=3 * 10**6)


def sessions_of(plan, number, hours):
    terms = plan.terms
    setup = replace(plan.setup, counter=plan.counter, base_bet=terms.bet, bankroll=terms.bankroll)
    rounds = hours * plan.rounds_per_hour
    return simulate(setup, rounds=rounds, sessions=number, seed=7)[0].sessions


@pytest.mark.parametrize(
    "terms",
    [
        {"bankroll": 2000},
        {"bankroll": 1500, "seats": "other you you", "hands_from": 2, "sit_out": True},
    ],
)
def test_a_short_trip_turns_out_as_planned(terms):
    plan = plan_bets("vegas", **PLAIN, **terms, trip_hours=3, rounds=10**6)
    sessions = sessions_of(plan, 6000, hours=3)
    assert 0.9 * sessions.ruin.low < plan.trip_risk.value < 1.1 * sessions.ruin.high
    assert plan.trip_low.value == pytest.approx(sessions.percentile(0.05) / 100, rel=0.07)
    assert plan.trip_high.value == pytest.approx(sessions.percentile(0.95) / 100, rel=0.07)


def test_an_endless_trip_has_the_lifetime_risk():
    for mean in (-0.01, 0.02):
        trip = Trip(300, mean * 10**12, 4 * 10**6)
        assert trip.risk == pytest.approx(lifetime_risk(300, mean, 4))


def test_a_fair_trip_goes_broke_twice_as_often_as_it_would_end_so_low():
    assert Trip(196, 0, 100).risk == pytest.approx(0.05, abs=1e-4)
    assert Trip(10**6, 50, 100).result(0.95) == pytest.approx(50 + 164.485, abs=0.01)


def test_a_real_run_finds_a_ramp_that_the_reference_scores_near_its_best():
    row = DOUBLE_DECK
    size = {"bankroll": 15_000, "bet": 10, "spread": row["spread"], "rounds": 10**6}
    plan = plan_bets(row["rules"], Counter(system=row["system"], generated="all"), **size, seed=1)
    assert plan.score.low < row["score"] < plan.score.high
    assert true_score(plan.counter.ramp, row) >= 0.97 * row["score"]


def test_the_lifetime_risk_is_that_of_very_long_sessions():
    """Eight times N0, by which nearly all who will ever go broke have done so."""
    plan = deep_plan()
    ruin = sessions_of(plan, 1000, hours=round(8 * plan.n0.value / plan.rounds_per_hour)).ruin
    assert ruin.low < plan.risk_of_ruin.high
    assert plan.risk_of_ruin.low < ruin.high


@pytest.mark.parametrize("removes_luck", [False, True])
def test_the_bands_hold_over_seeds(removes_luck):
    """Each short run's ramp is scored by the long run, whose own error is far smaller."""
    run, held = deep_plan(), dict.fromkeys(("ev", "sd", "trip_high"), 0)
    for seed in range(100, 140):
        short = Plan(setups=(run.setup,), rounds=30_000, seed=seed, removes_luck=removes_luck)
        tally = run_plan(short)[0].tally
        plan = design_plan(tally, run.setup, run.terms)
        steps = [(count, round(10 * plan.counter.ramp.units(count))) for count in range(-60, 61)]
        true = design_plan(run.tally, run.setup, replace(run.terms, overrides=steps))
        for key in held:
            band = getattr(plan, key)
            held[key] += band.low <= getattr(true, key).value <= band.high
    assert min(held.values()) >= 35
