"""From one simulation's results by count to a plan. It plays no cards, and so answers at once."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache, partial

from game.core.errors import InputError, check_kind, quoted
from game.planning.bet_plan import BetPlan, steps_of
from game.planning.counts import ByCount, measured, smoothed
from game.planning.figures import RampFigures, figures_of, spots_a_round
from game.planning.ramps import Bets, RampDesigner, bet_at, overruled
from game.planning.terms import Terms
from game.planning.verdicts import game_verdict, playing_notes, ramp_notes, ramp_verdict
from game.simulation.plan import Setup
from game.simulation.tally import Tally
from game.strategy.counter import Ramp
from game.strategy.ramp_hands import with_bets

ROUNDS = 10_000_000
"""Enough to give the SCORE of a common six-deck game to within 5%, with the luck taken out."""


def design_plan(
    tally: Tally, setup: Setup, terms: Terms, simulate: Callable[[Setup], Tally] | None = None
) -> BetPlan:
    """`tally` is from a simulation of `setup`, finished or not.

    Unless the counter has one spot alone, sitting out changes the cards. Such a ramp is chosen by
    `tally`, and priced by the tally that `simulate` gives for a set-up that sits out as it does.
    """
    check_kind("The tally", tally, Tally)
    check_kind("The set-up", setup, Setup)
    check_kind("The terms", terms, Terms)
    if not (simulate is None or callable(simulate)):
        raise InputError(f"`simulate` must be a function, not {quoted(simulate)}.")
    if not (setup.counter and tally.by_count):
        raise InputError("A plan needs results by count: simulate a set-up that has a counter.")
    if not all(map(setup.spots_at, tally.by_count)):
        raise InputError("A plan needs results at every count, but this set-up sits some out.")
    terms.check_table(setup.rules, setup.seats)
    results, limit, hands = measured(tally), setup.rules.max_bet, setup.spots_at
    smooth = smoothed(tally, setup.counter.system, hands)
    designer = RampDesigner(smooth, terms, limit, hands)
    simulated = cache(partial(_simulated, setup, simulate))

    def dealt(bets: Bets) -> Tally:
        """The rounds that these bets would be dealt."""
        sitting = sitting_setup(setup, _as_ramp(bets, terms.bet, setup))
        return simulated(_ramp_of(sitting)) if sitting else tally

    best_bets = _best_bets(designer, results, terms)
    if terms.risk and (sitting := dealt(best_bets)) is not tally:
        # The risk must hold on the results that are reported.
        designer_there = designer.sitting_out_as(best_bets)
        best_bets = designer_there.within_risk(terms.risk, measured(sitting))
    bets = overruled(best_bets, terms)
    is_overruled = any(bet != bet_at(best_bets, count) for count, bet in bets.items())
    best, played = figures_of(best_bets, dealt(best_bets), terms, setup.seats), dealt(bets)
    own = figures_of(bets, played, terms, setup.seats) if is_overruled else best
    steps = tuple(steps_of(bets, best_bets, tally, played, smooth, hands))
    top_stake = max(step.dollars * step.hands for step in steps)
    return BetPlan(
        **{each.name: getattr(own, each.name) for each in fields(RampFigures)},
        terms=terms,
        verdict=game_verdict(designer, results, tally, terms) or ramp_verdict(own, best, terms),
        counter=replace(setup.counter, ramp=_as_ramp(bets, terms.bet, setup)),
        steps=steps,
        best=best,
        notes=(
            *ramp_notes(designer, best_bets, best, terms, limit),
            *playing_notes(own, terms, setup.seats, top_stake, spots_a_round(played)),
        ),
        rounds=min(tally.rounds, played.rounds, dealt(best_bets).rounds),
        tally=tally,
        setup=setup,
    )


def _simulated(setup: Setup, simulate: Callable[[Setup], Tally] | None, ramp: Ramp) -> Tally:
    if simulate is None:
        raise InputError(
            "Sitting out changes the cards at this table, so these terms need a simulation "
            "of their own. Give them to plan_bets."
        )
    return simulate(setup.with_ramp(ramp))


def _best_bets(designer: RampDesigner, results: ByCount, terms: Terms) -> Bets:
    if not designer.can_win():
        return designer.flat()
    if terms.risk:
        return designer.within_risk(terms.risk, results)
    if terms.kelly:
        return designer.at_scale(terms.kelly * terms.bankroll)
    return designer.highest_score()


def _as_ramp(bets: Bets, base: int, setup: Setup) -> Ramp:
    return with_bets(_ramp_of(setup), lambda count: bet_at(bets, count) / base, bets)


def flat_setup(setup: Setup) -> Setup:
    """What a plan simulates: one base bet at every count, on the hands that the ramp says.

    The size of a bet changes no card, but a spot left empty does.
    """
    return setup.with_ramp(with_bets(_ramp_of(setup), lambda _: 1))


def sitting_setup(setup: Setup, ramp: Ramp) -> Setup | None:
    """`setup` sitting out where `ramp` does, or None if that deals the same cards.

    A lone spot is dealt a hand even when it sits out.
    """
    if setup.is_alone or all((ramp.lowest, *dict(ramp.steps).values())):
        return None
    return setup.with_ramp(with_bets(ramp, lambda count: min(ramp.units(count), 1)))


def _ramp_of(setup: Setup) -> Ramp:
    assert setup.counter is not None
    return setup.counter.ramp
