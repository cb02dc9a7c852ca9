"""The rules as the tables that the hands kernel reads, filled by asking `game.core`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.core.actions import Action, legal_actions, stakes_after
from game.core.cards import RANK_NAMES, VALUES, Card, parse_card, parse_cards
from game.core.dealer import DEALER_BLACKJACK, DEALER_BUST, Dealer, DealerOutcome, dealer_of
from game.core.hands import (
    ONE_ANTE,
    Ending,
    FinishedHand,
    HandStake,
    HandState,
    cards_that_matter,
    finish,
    state_of,
)
from game.core.payouts import settle
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS, Total
from game.simulation.kernels import hands as kernel
from game.simulation.kernels.shoe import RANKS
from game.strategy.counting import MAX_COUNT
from game.wasm.kernel import padded

_RED_SEVEN = parse_card("7h")
_BY_SUIT = parse_cards("7d 7c 6h 6d 6c 8h 8d 8c")
CARDS = (*(parse_card(f"{name}s") for name in RANK_NAMES), _RED_SEVEN, *_BY_SUIT)
"""The cards that the loop tells apart, numbered from 1. Red 7 and the bonus 21s go by suits."""
COUNT_RANGE = range(-MAX_COUNT - 1, MAX_COUNT + 2)
_NATURAL = FinishedHand(Ending.BLACKJACK)
_VALUES_BY_RANK = [card.value for card in CARDS]


class Dealing(NamedTuple):
    """A hand that is yet to get its second card."""

    hands: int = 1
    stake: HandStake = ONE_ANTE
    first: Card | None = None


State = Dealing | HandState | FinishedHand
"""A `HandState` stands only for a hand that has a choice."""


def by_rank(entries: Sequence[int]) -> list[int]:
    """An entry for each of `CARDS`, as one row of a table."""
    return padded([0, *entries], RANKS)


def by_value(entries: Sequence[int]) -> list[int]:
    """The same, from an entry for each value."""
    return by_rank([entries[value - 1] for value in _VALUES_BY_RANK])


def rank_in_loop(card: Card, rules: Rules) -> int:
    """Suits that make no difference are left out, which keeps the tables in use small."""
    if not rules.bonus_21s or card not in CARDS:
        is_red_seven = card.rank == _RED_SEVEN.rank and card.is_red
        card = _RED_SEVEN if is_red_seven else CARDS[card.rank - 1]
    return CARDS.index(card) + 1


class HandTables:
    """Every hand that can arise, found by making each move with each hand found so far.

    The lists of numbers are the kernel's arrays of the same names.
    """

    def __init__(self, rules: Rules, highest_digit: int) -> None:
        """`highest_digit` is that of the charts to be played."""
        self._rules, self._most_cards = rules, max(cards_that_matter(rules), highest_digit)
        self._offsets: dict[State, int] = {}
        self._payoffs: dict[FinishedHand, list[int]] = {}
        self.states: list[State] = []
        self.next_hand: list[int] = []
        self.next_doubled: list[int] = []
        self.hand_facts: list[int] = []
        self._offset_of(Dealing())
        self._offset_of(FinishedHand(Ending.EVEN_MONEY))
        for state in self.states:
            self._add_rows(state)
        self.most_paid = max(state.stake.paid for state in self.states)
        """The most antes that one hand can come to hold."""

    def _offset_of(self, state: State) -> int:
        if state not in self._offsets:
            if isinstance(state, HandState) and not legal_actions(self._rules, state):
                self._offsets[state] = self._offset_of(finish(self._rules, state))
            else:
                self._offsets[state] = len(self.states) * RANKS
                self.states.append(state)
        return self._offsets[state]

    def _add_rows(self, state: State) -> None:
        drawn, doubled, facts = ([0] * RANKS for _ in range(3))
        if isinstance(state, Dealing):
            drawn = by_rank([self._offset_of(self._dealt(state, card)) for card in CARDS])
        elif isinstance(state, FinishedHand):
            facts = self._facts(state)
            facts[kernel.UNPAIRED] = self._offset_of(state)
        else:
            rules, legal = self._rules, legal_actions(self._rules, state)
            facts = self._facts(finish(rules, state))
            facts[kernel.UNPAIRED] = self._offset_of(state._replace(pair=0))
            if Action.HIT in legal:
                drawn = self._draws(state)
            if Action.DOUBLE in legal:
                (stake,) = stakes_after(rules, state, Action.DOUBLE)
                doubled = self._draws(state._replace(stake=stake))
            if Action.SPLIT in legal:
                halves = (Dealing(2, each) for each in stakes_after(rules, state, Action.SPLIT))
                facts[kernel.LEFT_HALF], facts[kernel.RIGHT_HALF] = map(self._offset_of, halves)
            if Action.SURRENDER in legal:
                surrendered = finish(rules, state, Ending.SURRENDERED)
                facts[kernel.SURRENDERED] = self._offset_of(surrendered)
        facts[kernel.PAID], facts[kernel.TO_RAISE] = state.stake.paid, state.stake.antes
        self.next_hand += drawn
        self.next_doubled += doubled
        self.hand_facts += facts

    def _dealt(self, hand: Dealing, card: Card) -> State:
        if hand.first is None:
            return hand._replace(first=CARDS[rank_in_loop(card, self._rules) - 1])
        return state_of(self._rules, (hand.first, card), hands=hand.hands, stake=hand.stake)

    def _draws(self, hand: HandState) -> list[int]:
        most = self._most_cards
        if hand.stake.doubles:
            # Neither a bonus nor a digit applies any more.
            hand, most = hand._replace(run=None), self._rules.charlie or FIRST_CARDS + 1
        if hand.run:
            drawn = (hand.plus(card.value, most, card.suit) for card in CARDS)
            return by_rank(list(map(self._offset_of, drawn)))
        return by_value([self._offset_of(hand.plus(value, most)) for value in VALUES])

    def _facts(self, hand: FinishedHand) -> list[int]:
        if hand not in self._payoffs:
            outcomes = _outcomes(dealer_of(self._rules))
            self._payoffs[hand] = [settle(self._rules, hand, each).tenths for each in outcomes]
        facts = padded([0] * kernel.PAYOFFS + self._payoffs[hand], RANKS)
        facts[kernel.WAITS], facts[kernel.IS_NATURAL] = hand.waits, hand == _NATURAL
        return facts


hand_tables = lru_cache(maxsize=8)(HandTables)


def _outcomes(dealer: Dealer) -> tuple[DealerOutcome, ...]:
    """In the order of the dealer's final states."""
    return (DEALER_BLACKJACK, DEALER_BUST, *dealer.totals)


@lru_cache(maxsize=4)
def dealer_table(dealer: Dealer) -> list[int]:
    """A final state ignores further cards."""
    outcomes, drawing = _outcomes(dealer), [(Total(), 0)]

    def offset_of(total: Total, size: int) -> int:
        if not dealer.draws(total):
            return outcomes.index(dealer.outcome(total, size)) * RANKS
        state = (total, min(size, FIRST_CARDS))
        if state not in drawing:
            drawing.append(state)
        return kernel.EMPTY_DEALER + drawing.index(state) * RANKS

    finals = [at * RANKS for at in range(len(outcomes)) for _ in range(RANKS)]
    table = padded(finals, kernel.EMPTY_DEALER)
    for total, size in drawing:
        table += by_value([offset_of(total.plus(value), size + 1) for value in VALUES])
    return table


@lru_cache(maxsize=4)
def dealer_draws(dealer: Dealer) -> bytes:
    """A row for each entry of `dealer_table`, by the rank of the card after that."""
    table = dealer_table(dealer)
    draws = [state >= kernel.EMPTY_DEALER for state in table]
    rows = {
        state: bytes(1 + (state >= kernel.EMPTY_DEALER) + more for more in draws[state:][:RANKS])
        for state in set(table)
    }
    drawing = table[kernel.EMPTY_DEALER :]
    return bytes(kernel.EMPTY_DEALER * RANKS) + b"".join(rows[state] for state in drawing)
