"""The public functions for exact values. They take rules and charts as objects or as text.

`seen` gives cards that have left the rules' decks before the round, and `shoe` gives cards to use
in place of the decks. What is left must not run out in a round.
"""

from game.analysis import api
from game.analysis.api import Cards
from game.analysis.perfect_report import Exceptions, PerfectPlay
from game.analysis.position import HandValues, Position
from game.analysis.removal_report import RemovalEffects
from game.analysis.report import Analysis
from game.analysis.state_report import StateValues
from game.core.cards import CardLike, CardsLike
from game.core.rules import Rules
from game.formats import arguments
from game.formats.arguments import (
    BEST,
    ChartLike,
    RulesLike,
    as_rules,
    is_best,
)
from game.formats.grade import ChartAtTable, Grade
from game.strategy.chart import Chart
from game.strategy.policy import Observation, Policy, asks_at_21, is_policy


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
