"""The public functions. They take rules, charts and counters as objects or as text.

`seen` gives cards that have left the rules' decks before the round, and `shoe` gives cards to use
in place of the decks. What is left must not run out in a round.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.analysis import api, side_bets
from game.analysis.api import Cards
from game.analysis.perfect_report import Exceptions, PerfectPlay
from game.analysis.position import HandValues, Position
from game.analysis.removal_report import RemovalEffects
from game.analysis.report import Analysis
from game.analysis.side_bets import SideBetOdds
from game.analysis.state_report import StateValues
from game.book import BlackjackPlayer
from game.core import rules as table_rules
from game.core.cards import CardLike, CardsLike
from game.core.errors import InputError, check_whole, quoted
from game.core.rules import Rules
from game.core.seats import YOU, Seats, SeatsLike, as_seats
from game.core.side_bets import PayTable
from game.formats import arguments, chart_csv
from game.formats.arguments import (
    BEST,
    ChartLike,
    CounterLike,
    RulesLike,
    as_counter,
    as_rules,
    is_best,
)
from game.formats.grade import ChartAtTable, Grade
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
from game.strategy.chart import Cell, Chart
from game.strategy.counter import Counter
from game.strategy.index_set import IndexLoss, IndexSet
from game.strategy.policy import Observation, Policy, asks_at_21, is_policy
from game.strategy.stock_indices import fit_ramp
from game.training import chart_words, lessons


def as_chart(chart: ChartLike, rules: RulesLike | None = None) -> Chart:
    """From a preset's name, "best" for `rules`, a policy, or files or their text in any layout.

    A `Chart` is returned as it is. Any other result is a new chart, which knows any `rules`.
    """
    if rules is None or isinstance(chart, Chart):
        return arguments.as_chart(chart)
    rules = as_rules(rules)
    return ChartAtTable(arguments.as_chart(chart, rules), rules)


def grade(rules: RulesLike, policy: ChartLike) -> Grade:
    """A policy's or a chart's exact return, its regret, and its mistakes."""
    return Grade(*_as_played(rules, policy))


def state_values(rules: RulesLike, policy: ChartLike) -> StateValues:
    """The exact value of every observation, and of each action there, under a policy or a chart."""
    return api.state_values(*_as_played(rules, policy))


def analyse(
    rules: RulesLike, chart: ChartLike, *, shoe: Cards = None, seen: Cards = None
) -> Analysis:
    """The chart's exact value, and each cell's frequency, cost and value under every code."""
    rules = as_rules(rules)
    return api.analyse(rules, as_chart(chart, rules), shoe=shoe, seen=seen)


def expected_value(
    rules: RulesLike, chart: ChartLike, *, shoe: Cards = None, seen: Cards = None
) -> float:
    """The player's result a round as a share of the ante: -0.0041 is a house edge of 0.41%.

    The chart may be "perfect".
    """
    rules = as_rules(rules)
    if played := _unless_perfect(chart, rules):
        return api.expected_value(rules, played, shoe=shoe, seen=seen)
    return api.perfect_play(rules, shoe=shoe, seen=seen).ev


def perfect_play(rules: RulesLike, *, shoe: Cards = None, seen: Cards = None) -> PerfectPlay:
    """The value of always taking the best action for the exact cards."""
    return api.perfect_play(as_rules(rules), shoe=shoe, seen=seen)


def best_chart(rules: RulesLike, *, shoe: Cards = None, seen: Cards = None) -> Chart:
    """A chart that no change of one cell or switch improves."""
    if shoe is None and seen is None:
        return as_chart(BEST, as_rules(rules))
    return api.best_chart(as_rules(rules), shoe=shoe, seen=seen)


def exceptions(
    rules: RulesLike, chart: ChartLike = BEST, *, shoe: Cards = None, seen: Cards = None
) -> Exceptions:
    """The unsplit hands in which perfect play departs from the chart. "best" is this shoe's."""
    rules = as_rules(rules)
    played = None if is_best(chart) else as_chart(chart, rules)
    return api.exceptions(rules, played, shoe=shoe, seen=seen)


def removal_effects(
    rules: RulesLike, chart: ChartLike, *, shoe: Cards = None, seen: Cards = None
) -> RemovalEffects:
    """What the chart's `ev` gains when one card of each value is gone."""
    rules = as_rules(rules)
    return api.removal_effects(rules, as_chart(chart, rules), shoe=shoe, seen=seen)


def hand_values(
    rules: RulesLike,
    chart: ChartLike,
    cards: CardsLike,
    up: CardLike,
    *,
    shoe: Cards = None,
    seen: Cards = None,
    doubles: int = 0,
    free: bool = False,
) -> HandValues:
    """The value of each legal action for a hand such as "10 6" against "10".

    The chart plays on afterwards, and may be "perfect". `doubles` is how often the hand has been
    doubled, and `free` makes it one of two split hands, holding a free bet and no money.
    """
    position = Position(cards, up, hands=2 if free else 1, doubles=doubles, free=free)
    return position_values(rules, chart, position, shoe=shoe, seen=seen)


def position_values(
    rules: RulesLike,
    chart: ChartLike,
    position: Position,
    *,
    shoe: Cards = None,
    seen: Cards = None,
) -> HandValues:
    """Like `hand_values`, for split hands and offers too: see `Position.of_round`."""
    rules = as_rules(rules)
    return api.position_values(rules, _unless_perfect(chart, rules), position, shoe=shoe, seen=seen)


def dealer_chances(rules: RulesLike, up: CardLike, *, seen: Cards = None) -> dict[str, float]:
    """The chance of each final hand before any peek, with the up card out of the shoe."""
    return api.dealer_chances(as_rules(rules), up, seen=seen)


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


def _as_played(rules: RulesLike, given: ChartLike) -> tuple[Rules, Chart, frozenset[Observation]]:
    """With the 21s that it hits, where the rules ask."""
    rules = as_rules(rules)
    if not (is_policy(given) and asks_at_21(rules)):
        return rules, as_chart(given, rules), frozenset()
    policy = Policy(given)
    return rules, policy.chart(), policy.hits_on_21()


def _unless_perfect(chart: ChartLike, rules: Rules) -> Chart | None:
    is_perfect = isinstance(chart, str) and chart.strip().lower() == "perfect"
    return None if is_perfect else as_chart(chart, rules)


def _check_progress(progress: object) -> None:
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {quoted(progress)}.")
