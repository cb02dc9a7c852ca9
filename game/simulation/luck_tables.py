"""What each hand is roughly worth, as the tables that the luck kernel reads.

They take the chart without indices, and every card as drawn from a full shoe.
"""

from collections.abc import Callable
from functools import cache
from operator import mul
from typing import NamedTuple

from game.core.cards import VALUES
from game.core.dealer import MAX_OUTCOMES, dealer_of, dealer_peeks
from game.core.hands import HandState
from game.core.rules import Rules
from game.simulation.action_tables import ActionTables
from game.simulation.kernels import hands as kernel
from game.simulation.kernels.luck import A_TENTH, BLACKJACK_FOUND, FACING_ROW
from game.simulation.kernels.shoe import RANKS
from game.simulation.tables import Dealing, HandTables, dealer_table
from game.strategy.chart import Chart
from game.wasm.kernel import padded


class LuckTables(NamedTuple):
    """The kernel's arrays of the same names."""

    up_worths: list[int]
    worths: list[int]
    facing: list[int]


def luck_tables(rules: Rules, chart: Chart, hands: HandTables) -> LuckTables:
    valuer = _Valuer(rules, chart, hands)
    worths, facing = list[int](), list[int]()
    for hand in range(0, len(hands.hand_facts), RANKS):
        columns = (BLACKJACK_FOUND, *VALUES)
        worths += padded([round(valuer.worth(hand, column)) for column in columns], RANKS)
        facing += padded(valuer.facing(valuer.payoffs(hand)), FACING_ROW)
    return LuckTables([0, *(round(valuer.before_peek(up)) for up in VALUES)], worths, facing)


class _Valuer:
    """Hands and the dealer are given by their offsets in the hands kernel's tables."""

    def __init__(self, rules: Rules, chart: Chart, hands: HandTables) -> None:
        self._rules, self._hands, self._next_dealer = rules, hands, dealer_table(dealer_of(rules))
        self._actions = ActionTables(rules, chart, None).actions(hands.states, can_raise=True)
        self._chances = {value: rules.pack.of_value[value] / rules.pack.size for value in VALUES}
        self.worth, self.facing = cache(self._worth), cache(self._facing)
        self._ending, self._standing = cache(self._endings), cache(self._stands)

    def payoffs(self, hand: int) -> tuple[int, ...]:
        first = hand + kernel.PAYOFFS
        return tuple(self._hands.hand_facts[first : first + MAX_OUTCOMES])

    def before_peek(self, up: int) -> float:
        found = self._found_by_peek(up)
        return self._mean(
            lambda hole: self.worth(kernel.EMPTY_HAND, BLACKJACK_FOUND if hole in found else up)
        )

    def _worth(self, hand: int, up: int) -> float:
        hands, facts = self._hands, self._hands.hand_facts
        state = hands.states[hand // RANKS]
        if isinstance(state, Dealing):
            drawn = hands.next_hand[hand : hand + RANKS]
            if state.hands > 1 and state.first:  # Resplits are left out, as they have no end.
                drawn = [facts[each + kernel.UNPAIRED] for each in drawn]
            return self._mean(lambda value: self.worth(drawn[value], up))
        if up == BLACKJACK_FOUND:
            return A_TENTH * self.payoffs(hand)[kernel.DEALER_BLACKJACK // RANKS]
        action = self._actions[hand + up]
        if action in {kernel.HIT, kernel.DOUBLE}:
            table = hands.next_hand if action == kernel.HIT else hands.next_doubled
            return self._mean(lambda value: self.worth(table[hand + value], up))
        if action == kernel.SPLIT:
            assert isinstance(state, HandState)
            halves = facts[hand + kernel.LEFT_HALF], facts[hand + kernel.RIGHT_HALF]
            return sum(self.worth(hands.next_hand[half + state.pair], up) for half in halves)
        if action == kernel.SURRENDER:
            hand = facts[hand + kernel.SURRENDERED]
        return self._standing(self.payoffs(hand), up)

    def _stands(self, payoffs: tuple[int, ...], up: int) -> float:
        found, facing = self._found_by_peek(up), self.facing(payoffs)
        total = self._mean(
            lambda hole: (hole not in found) * facing[self._dealt(up, hole) // RANKS]
        )
        return total / self._mean(lambda hole: hole not in found)

    def _facing(self, payoffs: tuple[int, ...]) -> list[int]:
        dealers = range(0, len(self._next_dealer), RANKS)
        return [round(A_TENTH * sum(map(mul, payoffs, self._ending(each)))) for each in dealers]

    def _endings(self, dealer: int) -> list[float]:
        """The chance of each of the dealer's final states."""
        if dealer < kernel.EMPTY_DEALER:
            return [at == dealer // RANKS for at in range(MAX_OUTCOMES)]
        after = (self._ending(self._next_dealer[dealer + value]) for value in VALUES)
        return [sum(map(mul, self._chances.values(), each)) for each in zip(*after, strict=True)]

    def _found_by_peek(self, up: int) -> set[int]:
        blackjacks = {hole for hole in VALUES if self._dealt(up, hole) == kernel.DEALER_BLACKJACK}
        return blackjacks if dealer_peeks(self._rules, up) else set()

    def _dealt(self, up: int, hole: int) -> int:
        return self._next_dealer[self._next_dealer[kernel.EMPTY_DEALER + up] + hole]

    def _mean(self, of_value: Callable[[int], float]) -> float:
        return sum(chance * of_value(value) for value, chance in self._chances.items())
