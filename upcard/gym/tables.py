"""The rules as the tables that `upcard.gym.kernel` reads, filled by asking `game.core`.

The simulation's own tables will not do, as they forget the total of a hand that has no choice.
"""

from array import array
from functools import lru_cache
from itertools import product
from typing import Generic, TypeVar

import numpy as np

from game.core.actions import Action, legal_actions, opening_offers, stakes_after
from game.core.cards import VALUES
from game.core.dealer import DEALER_BLACKJACK, DealerOutcome, dealer_of, dealer_peeks
from game.core.hands import Ending, FinishedHand, HandStake, HandState, finish, state_of
from game.core.payouts import settle
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, Total
from game.simulation.kernels.shoe import RANKS
from game.simulation.tables import CARDS, by_rank, by_value
from game.wasm.kernel import padded
from upcard.gym import kernel
from upcard.gym.encoding import (
    ACTIONS,
    EVEN_MONEY,
    STAND,
    SURRENDER,
    Game,
    describe,
    legal_bits,
)
from upcard.gym.hit_or_stand import hit_or_stand

T = TypeVar("T")
_ENDINGS = {STAND: None, SURRENDER: Ending.SURRENDERED, EVEN_MONEY: Ending.EVEN_MONEY}


class _Numbered(Generic[T]):
    """Numbers things as they are met. A loop over `found` also reaches those met on the way."""

    def __init__(self, step: int, *first: T) -> None:
        self.found: list[T] = []
        self._numbers: dict[T, int] = {}
        self._step = step
        for each in first:
            self(each)

    def __call__(self, item: T) -> int:
        if item not in self._numbers:
            self._numbers[item] = len(self.found) * self._step
            self.found.append(item)
        return self._numbers[item]


class Tables:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._is_drop_in = rules, Game(rules, None).is_drop_in
        self._against = [against(rules, up) for up in VALUES]
        self._hands = hands = _Numbered[HandState](RANKS)
        self._finished = _Numbered[FinishedHand](RANKS)
        self._outcomes = _Numbered[DealerOutcome](1, DEALER_BLACKJACK)
        pairs = (HandState(Total(), pair=value) for value in VALUES)
        halves = (half for pair in pairs for half in stakes_after(rules, pair, Action.SPLIT))
        self._stakes = _Numbered[HandStake](1, *halves)

        first_two = self._first_two()
        by_hand = kernel.after_hit, kernel.after_double, kernel.legal, kernel.offers
        rows = zip(*map(self._rows, hands.found), strict=True)
        self.arrays: list[tuple[array[int], list[int]]] = [
            (kernel.first_two, first_two),
            *(
                (target, [entry for row in table for entry in row])
                for target, table in zip((*by_hand, kernel.hand_facts), rows, strict=True)
            ),
            (kernel.next_dealer, self._dealer()),
            (kernel.payoffs, self._payoffs()),
            (kernel.peeks, by_value([dealer_peeks(rules, up) for up in VALUES])),
        ]
        """Each of the kernel's arrays, with what to write in it."""
        described = [describe(hand, self._legal(rules, hand)) for hand in hands.found]
        self.descriptions = np.array(described, np.int64).T.copy()
        """By the field of `describe`, and the hand's number."""

    def _legal(self, rules: Rules, hand: HandState) -> tuple[Action, ...]:
        return hit_or_stand(hand) if self._is_drop_in else legal_actions(rules, hand)

    def _first_two(self) -> list[int]:
        table = [0] * len(kernel.first_two)
        for hands, stake in product(range(1, self._rules.max_hands + 1), self._stakes.found):
            if hands == 1 and self._stakes(stake):
                continue
            kind = hands * kernel.STAKES + self._stakes(stake)
            for (left, first), (right, second) in product(enumerate(CARDS, 1), repeat=2):
                hand = state_of(self._rules, (first, second), hands=hands, stake=stake)
                table[(kind * RANKS + left) * RANKS + right] = self._hands(hand)
        return table

    def _rows(self, hand: HandState) -> tuple[list[int], ...]:
        rules, legal = self._rules, self._legal(self._rules, hand)
        hit = doubled = choices = offers = [0] * RANKS
        facts = [0] * RANKS
        for action, ending in _ENDINGS.items():
            facts[action] = self._finished(finish(rules, hand, ending))
        if legal:
            choices = by_value([_bits(self._legal(each, hand)) for each in self._against])
        if Action.HIT in legal:
            hit = self._draws(hand)
        if Action.DOUBLE in legal:
            doubled = self._draws(hand._replace(stake=stakes_after(rules, hand, Action.DOUBLE)[0]))
        if Action.SPLIT in legal:
            halves = map(self._stakes, stakes_after(rules, hand, Action.SPLIT))
            facts[kernel.LEFT_STAKE], facts[kernel.RIGHT_STAKE] = halves
        if hand.size == FIRST_CARDS and hand.hands == 1 and not self._is_drop_in:
            offers = by_value([_packed(opening_offers(rules, hand, up)) for up in VALUES])
        return hit, doubled, choices, offers, facts

    def _draws(self, hand: HandState) -> list[int]:
        if hand.run:
            return by_rank([self._hands(hand.plus(card.value, suit=card.suit)) for card in CARDS])
        return by_value([self._hands(hand.plus(value)) for value in VALUES])

    def _dealer(self) -> list[int]:
        dealer, table = dealer_of(self._rules), []
        hands = _Numbered(RANKS, HandState(Total(), size=0))
        for hand in hands.found:
            row = [0] * RANKS
            if dealer.draws(hand.total):
                row = by_value([hands(hand.plus(value, FIRST_CARDS + 1)) for value in VALUES])
                row[kernel.DRAWS] = True
            row[kernel.OUTCOME] = self._outcomes(dealer.outcome(hand.total, hand.size))
            table += row
        return table

    def _payoffs(self) -> list[int]:
        table = []
        for hand in self._finished.found:
            tenths = [settle(self._rules, hand, each).tenths for each in self._outcomes.found]
            table += [*padded(tenths, kernel.WAITS), hand.waits]
        return table


tables_of = lru_cache(maxsize=4)(Tables)
_bits = lru_cache(legal_bits)


def _packed(offers: tuple[Action, ...]) -> int:
    return sum(ACTIONS.index(offer) << at * kernel.OFFER_BITS for at, offer in enumerate(offers))
