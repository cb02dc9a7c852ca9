"""From a counter's simulation to its plan, for Python and the command line."""

from collections.abc import Callable
from dataclasses import replace

from game import analysis
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.seats import YOU, Seats
from game.planning.bet_plan import BetPlan
from game.planning.design import design_plan
from game.planning.terms import Terms
from game.simulation.plan import Plan, Setup, fresh_run_seed
from game.simulation.results import Results
from game.simulation.tally import Tally
from game.strategy.counter import Counter
from game.strategy.ramp_hands import with_hands_from


def planned_counter(
    rules: Rules, counter: Counter, indices: int | str | None, leave_below: int | None
) -> Counter:
    """`indices` and `leave_below` replace the counter's own, unless they are None."""
    if indices is None:
        indices = counter.generated
    if leave_below is None:
        leave_below = counter.leave_below
    counter = replace(counter, generated=indices, leave_below=leave_below)
    counter.check_table(rules)
    return counter


def spreading(counter: Counter, seats: Seats, hands_from: int | None) -> Counter:
    """It plays one hand below that count, and all from there. None keeps the ramp's own hands."""
    if hands_from is None:
        return counter
    ramp = with_hands_from(counter.ramp, hands_from)
    if seats.count(YOU) == 1:
        raise InputError(
            'To play more hands from a count, give yourself more seats, such as "you you".'
        )
    return replace(counter, ramp=ramp)


def plan_of(
    setup: Setup, terms: Terms, rounds: int, seed: int | None, run: Callable[[Plan], Results]
) -> BetPlan:
    """Any further run that the terms need has the seed of the first, and is as long as that was."""
    first = Plan(
        setups=(setup,),
        rounds=rounds,
        seed=fresh_run_seed() if seed is None else seed,
        removes_luck=True,
    )
    tally = run(first)[0].tally

    def tally_of(other: Setup) -> Tally:
        return run(replace(first, setups=(other,), rounds=tally.rounds))[0].tally

    plan = replace(design_plan(tally, setup, terms, tally_of), seed=first.seed)
    try:
        indices = analysis.generate_indices(
            setup.rules, plan.counter.system, setup.chart, setup.seats
        )
    except InputError:  # Some tags can have no indices.
        return plan
    return plan.with_ceiling(indices)
