"""The other public functions. They load far more than those of `_exact`, so they stand apart."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.analysis import api, side_bets
from game.analysis.api import Cards
from game.analysis.side_bets import SideBetOdds
from game.book import BlackjackPlayer
from game.core import rules as table_rules
from game.core.errors import InputError, check_whole, quoted
from game.core.rules import Rules
from game.core.seats import YOU, Seats, SeatsLike, as_seats
from game.core.side_bets import PayTable
from game.formats import chart_csv
from game.formats.arguments import (
    BEST,
    ChartLike,
    CounterLike,
    RulesLike,
    as_counter,
    as_rules,
    is_best,
)
from game.formats.setups import Setup
from game.planning.api import plan_of, planned_counter, spreading
from game.planning.bet_plan import BetPlan
from game.planning.design import ROUNDS, flat_setup
from game.planning.terms import MOVE_MINUTES, TRIP_HOURS, Terms
from game.players import chart_code, pairing
from game.players import probe as probing
from game.players.comparison import Comparison
from game.players.loading import PlayerClass
from game.players.simulation import ROUNDS as PLAYER_ROUNDS
from game.simulation.api import run_plan
from game.simulation.plan import MAX_JOBS, MAX_ROUNDS
from game.simulation.results import Results
from game.strategy.chart import Cell
from game.strategy.counter import Counter
from game.strategy.index_set import IndexLoss, IndexSet
from game.strategy.stock_indices import fit_ramp
from game.training import chart_words, lessons
from upcard._exact import as_chart


def side_bet_odds(
    rules: RulesLike, name: str, *, seen: Cards = None, pays: PayTable | None = None
) -> SideBetOdds:
    """One side bet on the next round, with `pays` laid over its usual pay table."""
    return side_bets.side_bet_odds(as_rules(rules), name, seen=seen, pays=pays)


def generate_indices(
    rules: RulesLike,
    counter: CounterLike = "hi-lo",
    chart: ChartLike = BEST,
    *,
    seats: SeatsLike = YOU,
    progress: Callable[[float], object] | None = None,
) -> IndexSet:
    """Every play that the counter's system can turn over the chart, and insurance.

    They are ranked by the counter's ramp. `progress` is given the share done, from 0 to 1.
    """
    rules = as_rules(rules)
    counter = fit_ramp(as_counter(counter, rules.finite_decks), rules)
    played = as_chart(chart, rules)
    _check_progress(progress)
    found = api.generate_indices(rules, counter.system, played, as_seats(seats), progress)
    return replace(found, ramp=counter.ramp)


def counter_for(
    rules: RulesLike,
    counter: CounterLike = "hi-lo",
    chart: ChartLike = BEST,
    seats: SeatsLike = YOU,
) -> Counter:
    """The counter fitted to this table, with its generated indices written in."""
    rules = as_rules(rules)
    return api.counter_for(
        rules, as_counter(counter, rules.finite_decks), as_chart(chart, rules), as_seats(seats)
    )


def losing_indices(rules: RulesLike, counter: CounterLike) -> list[IndexLoss]:
    """The indices that the counter plays here, and that at some count lose to the best chart."""
    rules = as_rules(rules)
    return api.losing_indices(rules, as_counter(counter, rules.finite_decks))


def plan_bets(
    rules: RulesLike,
    counter: CounterLike = "hi-lo",
    *,
    bankroll: int,
    bet: int,
    spread: float,
    chip: int | None = None,
    risk: float | None = None,
    kelly: float | None = None,
    rounds_per_hour: int | str | None = None,
    sit_out: bool = False,
    move_minutes: float = MOVE_MINUTES,
    trip_hours: float = TRIP_HOURS,
    overrides: tuple[tuple[int, int], ...] = (),
    leave_below: int | None = None,
    seats: Seats | str = YOU,
    others: ChartLike = "basic",
    hands_from: int | None = None,
    indices: int | str | None = None,
    chart: ChartLike = BEST,
    rounds: int = ROUNDS,
    seed: int | None = None,
    jobs: int = 1,
    progress: Callable[[Results], object] | None = None,
) -> BetPlan:
    """The best bets for these `Terms`. `design_plan` then tries others without a new run."""
    terms = Terms(
        bankroll=bankroll,
        bet=bet,
        spread=spread,
        chip=chip,
        risk=risk,
        kelly=kelly,
        rounds_per_hour=rounds_per_hour,
        sit_out=sit_out,
        move_minutes=move_minutes,
        trip_hours=trip_hours,
        overrides=overrides,
    )
    rules, seats = as_rules(rules), as_seats(seats)
    terms.check_table(rules, seats)
    check_whole("The number of rounds", rounds, 1, MAX_ROUNDS)
    check_whole("The number of jobs", jobs, 1, MAX_JOBS)
    _check_progress(progress)
    counter = spreading(
        planned_counter(rules, as_counter(counter, rules.finite_decks), indices, leave_below),
        seats,
        hands_from,
    )
    setup = flat_setup(
        Setup(
            rules=rules, chart=chart, betting="count", counter=counter, seats=seats, others=others
        )
    )
    return plan_of(setup, terms, rounds, seed, partial(run_plan, jobs=jobs, progress=progress))


def compare_player(
    player_class: PlayerClass | type[BlackjackPlayer],
    rules: RulesLike,
    chart: ChartLike,
    *,
    rounds: int = PLAYER_ROUNDS,
    base_bet: int | None = None,
    seed: int | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Play the player and the chart on the same cards, round by round.

    `progress` is given the comparison so far after each batch, and ends the run by returning True.
    """
    _check_progress(progress)
    table = Setup(rules=rules, chart=BEST if is_best(chart) else as_chart(chart), base_bet=base_bet)
    return pairing.compare_player(player_class, table, rounds=rounds, seed=seed, progress=progress)


def probe(player_class: PlayerClass | type[BlackjackPlayer], rules: RulesLike) -> probing.Probe:
    """`player_class` is a subclass of `BlackjackPlayer`, or what `load_player` returned."""
    return probing.probe(player_class, as_rules(rules))


def write_chart_csv(chart: ChartLike) -> str:
    """Upcard's own chart file."""
    return chart_csv.write_chart_csv(as_chart(chart))


def chart_as_python(chart: ChartLike, name: str = "") -> str:
    """The source of a player class that plays the chart."""
    return chart_code.chart_as_python(as_chart(chart), name)


def chart_in_words(rules: RulesLike, chart: ChartLike = BEST) -> chart_words.ChartWords:
    """Sentences that say all that the chart does at this table, the most valuable first."""
    rules = as_rules(rules)
    return chart_words.chart_in_words(rules, as_chart(chart, rules))


def lessons_of(rules: RulesLike, chart: ChartLike) -> dict[Cell, lessons.Lesson]:
    """A lesson for each cell that the chart's own play can reach, in the chart's order."""
    rules = as_rules(rules)
    return lessons.lessons_of(rules, as_chart(chart, rules))


def decks_cut(rules: RulesLike) -> float:
    """The decks behind the cut card, to two places."""
    return table_rules.decks_cut(as_rules(rules))


def with_decks_cut(rules: RulesLike, decks: float) -> Rules:
    """The rules with so many decks cut off, to the nearest card."""
    return table_rules.with_decks_cut(as_rules(rules), decks)


def _check_progress(progress: object) -> None:
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {quoted(progress)}.")
