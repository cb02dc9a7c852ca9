"""How well a plan's figures foretell real play."""

import os
from dataclasses import replace
from functools import cache

import upcard
from game.core.money import CENTS
from game.simulation.session_stats import SessionStats

JOBS = min(os.cpu_count() or 1, 4)
TRIPS = 20_000
SHOE, HAND_HELD = ("vegas", "hi-lo", 12), ("double-deck", "hi-lo", 8)


def run() -> None:
    for game in (SHOE, HAND_HELD):
        plan = _plan(*game)
        print(f"  {game[0]}, spread {game[2]}: SCORE {plan.score}, {plan.counter.ramp}", flush=True)
    for game, bankroll, hours, sit_out in [
        (SHOE, 4000, 20, False),
        (SHOE, 2500, 4, False),
        (SHOE, 1200, 4, True),
        (HAND_HELD, 1500, 8, False),
        (("atlantic-city", "red-7", 16), 3000, 4, False),
    ]:
        _report_trip(game[0], _replanned(_plan(*game), bankroll, hours, sit_out=sit_out))
    for bankroll, hands_from, sit_out in [(3500, 2, False), (1500, None, True)]:
        plan = upcard.plan_bets(
            "vegas",
            bankroll=bankroll,
            bet=10,
            spread=12,
            trip_hours=6,
            sit_out=sit_out,
            seats="other you you",
            hands_from=hands_from,
            indices=0,
            chart="basic",
            seed=1,
            jobs=JOBS,
        )
        _report_trip("vegas, two hands", plan)
    # Eight times N0, by which nearly all who will ever go broke have done so.
    plan = _replanned(_plan(*HAND_HELD), 4000, 1200, sit_out=False)
    print(f"  a lifetime: planned {plan.risk_of_ruin.value:.1%}, played {_played(plan, 3000).ruin}")


@cache
def _plan(rules: str, system: str, spread: int) -> upcard.BetPlan:
    """It counts as the reference does: to the card, and with every index."""
    counter = upcard.Counter(system=system, generated="all")
    return upcard.plan_bets(
        rules, counter, bankroll=15_000, bet=10, spread=spread, seed=1, jobs=JOBS
    )


def _replanned(plan: upcard.BetPlan, bankroll: int, hours: int, *, sit_out: bool) -> upcard.BetPlan:
    terms = replace(plan.terms, bankroll=bankroll, trip_hours=hours, sit_out=sit_out)
    return upcard.design_plan(plan.tally, plan.setup, terms)


def _played(plan: upcard.BetPlan, trips: int) -> SessionStats:
    terms = plan.terms
    setup = replace(plan.setup, counter=plan.counter, base_bet=terms.bet, bankroll=terms.bankroll)
    rounds = round(terms.trip_hours * plan.rounds_per_hour)
    sessions = upcard.simulate(setup, rounds=rounds, sessions=trips, seed=7, jobs=JOBS)[0].sessions
    assert sessions
    return sessions


def _report_trip(name: str, plan: upcard.BetPlan) -> None:
    played, terms = _played(plan, TRIPS), plan.terms
    low, high = (played.percentile(share) / CENTS for share in (0.05, 0.95))
    print(
        f"  {name}, ${terms.bankroll:,} for {terms.trip_hours} hours: "
        f"broke {plan.trip_risk.value:.2%} planned, {played.ruin} played; "
        f"{plan.trip_low.value:.0f} to {plan.trip_high.value:.0f} planned, "
        f"{low:.0f} to {high:.0f} played",
        flush=True,
    )
