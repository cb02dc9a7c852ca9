"""The value of each observation under one up card, as the mean of the hands that make it.

The kernel values every action but the hit. Hits are followed here, because a policy may hit a 21,
which no chart can. As in the kernel, values are first kept relative to that of busting.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from game.analysis.composition import Composition, blackjack_chance
from game.analysis.kernels import hands, removals
from game.analysis.machine import AnalysisMachine
from game.analysis.opening import opening_of
from game.analysis.rule_tables import (
    ACTION_NUMBERS,
    NEXT_SHAPES,
    SHAPES,
    dealt_payoff,
    rule_tables,
    settles_as_peeked,
)
from game.analysis.state_report import ActionValues
from game.core.actions import Action, legal_actions
from game.core.cards import VALUES, value_name
from game.core.dealer import dealer_peeks
from game.core.hands import Ending, HandState, is_blackjack
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, TWENTY_ONE, Total
from game.strategy.chart import Chart
from game.strategy.lookup import look_up
from game.strategy.policy import NUMBERED_ACTIONS, Observation, asks_at_21


class _Hand(NamedTuple):
    cards: tuple[int, ...]
    number: int
    """The kernel's."""
    shape: int
    following: list[int]
    """The number of the hand that each card leads to, from the ace up to the last that is safe."""


class _Decision(NamedTuple):
    hand: _Hand
    chance: float
    play: Action
    split: float | None = None
    """The value of splitting, for a pair that may."""


class State(NamedTuple):
    seen: Observation
    frequency: float
    v: float
    q: ActionValues


@cache
def _all_hands(machine: AnalysisMachine, *, is_infinite: bool) -> dict[int, _Hand]:
    """By number, each before those that it leads to.

    With infinite decks, one hand of three cards or more stands for all of its shape.
    """
    by_sum: list[dict[object, _Hand]] = [{} for _ in range(TWENTY_ONE + 1)]
    by_sum[0][0] = _Hand((), 0, 0, [])
    for points, level in enumerate(by_sum):
        for hand in level.values():
            for value in VALUES[: TWENTY_ONE - points]:
                number = machine.children[hand.number * len(VALUES) + value - 1]
                shape = NEXT_SHAPES[hand.shape * len(VALUES) + value - 1]
                drawn = _Hand((*hand.cards, value), number, shape, [])
                key = SHAPES[shape] if is_infinite and len(drawn.cards) > FIRST_CARDS else number
                hand.following.append(by_sum[points + value].setdefault(key, drawn).number)
    found = (hand for level in by_sum for hand in level.values())
    return {hand.number: hand for hand in found if len(hand.cards) >= FIRST_CARDS}


class StateColumn:
    def __init__(
        self,
        machine: AnalysisMachine,
        rules: Rules,
        up: int,
        chart: Chart,
        hits_on_21: Collection[Observation],
    ) -> None:
        self._asks_at_21 = asks_at_21(rules)
        self._rules = rules = against(rules, up)
        self._machine, self._up, self._chart, self._hits_on_21 = machine, up, chart, hits_on_21
        self._opening = opening = opening_of(rules, Composition.of_table(rules), up)
        self._hands = _all_hands(machine, is_infinite=rules.is_infinite)
        self._choices = cache(self._find_choices)
        self._bust_payoffs = rule_tables(rules).payoffs[settles_as_peeked(rules, up)][1][:2]
        machine.set_up(up, rules, opening.shoe, up, chart.column(value_name(up)))
        machine.kernel.call(hands.value_layer, up, 0, hands.UNSPLIT, hands.EVERY_HAND)
        self._relative = self._value_hands()

    def result(self) -> float:
        """This up card's part of the `ev`, at a table where no pair is split."""
        played = 0.0
        for start in self._opening.starts:
            hand = self._first_cards(start.first, start.second)
            play = self._choices(hand.shape)[1]
            played += start.chance * (self._relative[hand.number][play] + self._bust(hand))
        return self._opening.up_chance * (self._opening.peek_value + played)

    def states(self) -> Iterator[State]:
        """One that the policy never meets is weighted as if every hand were hit."""
        met = self._decisions(hits_all=False)
        for total, decisions in (self._decisions(hits_all=True) | met).items():
            weights, sums = defaultdict[Action, float](float), defaultdict[Action, float](float)
            played = 0.0
            for decision in decisions:
                weight, values = self._after_peek(decision)
                played += weight * values[decision.play]
                for action, value in values.items():
                    weights[action] += weight
                    sums[action] += weight * value
            q = {each: sums[each] / weights[each] for each in NUMBERED_ACTIONS if each in sums}
            weight = weights[Action.STAND]
            frequency = weight * self._opening.up_chance if total in met else 0.0
            yield State(self._seen(total), frequency, played / weight, ActionValues(q))

    def _seen(self, total: Total) -> Observation:
        return Observation(total.points, self._up, total.soft)

    def _find_choices(self, shape: int) -> tuple[tuple[Action, ...], Action]:
        """A hand's legal actions, if it has a choice, and its play."""
        hand = SHAPES[shape]
        if self._seen(hand.total) in self._hits_on_21:
            return (), Action.HIT
        return legal_actions(self._rules, hand), self._play(hand)

    def _play(self, hand: HandState) -> Action:
        return look_up(self._chart, self._rules, hand, self._up).action

    def _first_cards(self, first: int, second: int) -> _Hand:
        children = self._machine.children
        return self._hands[children[children[first - 1] * len(VALUES) + second - 1]]

    def _draws(self, hand: _Hand) -> list[tuple[int, float]]:
        """The number and the chance of each hand that a card leads to, short of a bust."""
        shoe, cards = self._opening.shoe, hand.cards
        size = shoe[0] - len(cards)
        return [
            (number, left / size)
            for value, number in enumerate(hand.following, 1)
            if (left := shoe[value] - cards.count(value)) > 0
        ]

    def _value_hands(self) -> dict[int, dict[Action, float]]:
        kernel = self._machine.kernel
        by_action = kernel.read(hands.action_values, 0, removals.MAX_HANDS * hands.ACTIONS)
        with_no_choice = kernel.read(hands.hand_values, 0, removals.MAX_HANDS)
        found, played = {}, dict[int, float]()
        for number, hand in reversed(self._hands.items()):
            legal, play = self._choices(hand.shape)
            at = number * hands.ACTIONS
            values = {action: by_action[at + ACTION_NUMBERS[action]] for action in legal}
            values = values or {Action.STAND: with_no_choice[number]}
            if self._asks_at_21:
                draws = self._draws(hand)
                values[Action.HIT] = sum([chance * played[drawn] for drawn, chance in draws])
            found[number], played[number] = values, values[play]
        return found

    def _decisions(self, *, hits_all: bool) -> dict[Total, list[_Decision]]:
        reach, found = defaultdict[int, float](float), defaultdict[Total, list[_Decision]](list)

        def meet(decision: _Decision) -> None:
            found[SHAPES[decision.hand.shape].total].append(decision)
            if decision.play is Action.HIT or (hits_all and self._choices(decision.hand.shape)[0]):
                for drawn, chance in self._draws(decision.hand):
                    reach[drawn] += decision.chance * chance

        for start in self._opening.starts:
            reach[self._first_cards(start.first, start.second).number] = start.chance
        for pair in self._opening.pairs:
            if pair.chance > 0:
                value = pair.start.first
                self._machine.set_split_weights([pair.weights], value)
                split = self._machine.kernel.call(hands.value_split, self._up, value, False)
                play = self._play(pair.start.hand._replace(pair=value))
                hand = self._first_cards(value, value)
                meet(_Decision(hand, pair.chance, play, split / pair.chance))
        for number, hand in self._hands.items():
            if reach[number] > 0:
                meet(_Decision(hand, reach[number], self._choices(hand.shape)[1]))
        return found

    def _bust(self, hand: _Hand) -> float:
        blackjack = blackjack_chance(self._opening.shoe, self._up, *hand.cards)
        usual, against_blackjack = self._bust_payoffs
        return usual * (1 - blackjack) + against_blackjack * blackjack

    def _after_peek(self, decision: _Decision) -> tuple[float, dict[Action, float]]:
        """The chance that the hand is played, and then each action's value in antes."""
        rules, hand, bust = self._rules, decision.hand, self._bust(decision.hand)
        values = {action: value + bust for action, value in self._relative[hand.number].items()}
        if decision.split is not None:
            values[Action.SPLIT] = decision.split
        blackjack = blackjack_chance(self._opening.shoe, self._up, *hand.cards)
        if dealer_peeks(rules, self._up):
            values = {action: value / (1 - blackjack) for action, value in values.items()}
            if Action.SURRENDER in values:
                half = dealt_payoff(rules, Ending.SURRENDERED, dealer_blackjack=False)
                values[Action.SURRENDER] = half
            return decision.chance * (1 - blackjack), values
        if settles_as_peeked(rules, self._up):
            ending = Ending.BLACKJACK if is_blackjack(rules, SHAPES[hand.shape]) else Ending.STOOD
            beaten = blackjack * dealt_payoff(rules, ending, dealer_blackjack=True)
            values = {action: value + beaten for action, value in values.items()}
        return decision.chance, values
