"""Stacked decisions to put to a player, which between them reach every cell of a chart."""

from collections.abc import Container, Iterator
from itertools import combinations_with_replacement, cycle, product
from typing import NamedTuple

from game.core.actions import Action
from game.core.cards import ACE, SUITS, TEN, VALUES, Card
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS, TWENTY_ONE, Total
from game.play.round import Need, Phase, Round

BANKROLL_BETS = 200
_LONG_HANDS = (4, 5, 6)
_HOLE = Card(2, SUITS[0])
_LOW, _HIGH = range(2, 7), (ACE, TEN)


class Trial(NamedTuple):
    round: Round
    earlier: tuple[Card, ...] = ()
    """Cards seen since the shuffle, before this round."""


def trials(rules: Rules) -> Iterator[Trial]:
    """Every hand of two or three cards, and a sample of longer, split and doubled ones.

    Some come again after a run of low cards and after a run of high ones, to find out a counter.
    """
    dealer = _StackedDealer(rules)
    lopsided = [] if rules.is_infinite else [_run_of(values, rules) for values in (_LOW, _HIGH)]
    pairs = list(combinations_with_replacement(VALUES, 2))
    by_row = {(_total(hand), hand[0] == hand[1]): hand for hand in pairs}.values()
    for up in VALUES:
        for hand in (*pairs, *_longer_hands()):
            yield from map(Trial, dealer.decisions(up, hand))
        for earlier in lopsided:
            for hand in by_row:
                yield from (Trial(each, earlier) for each in dealer.decisions(up, hand))
        for first, second in by_row:
            yield from map(Trial, dealer.split_decisions(up, first, second, splits=1))
        for value in VALUES if rules.max_hands > 2 else ():
            yield from map(Trial, dealer.split_decisions(up, value, value, rules.max_hands - 1))
        for pair, then in product(VALUES, repeat=2) if rules.free_bets else ():
            yield from map(Trial, dealer.free_decisions(up, pair, then))
        met: set[tuple[Total, int]] = set()
        for hand in by_row if rules.plays_on_after_a_double else ():
            yield from map(Trial, dealer.doubled_decisions(dealer.first_decision(up, *hand), met))


def _run_of(values: Container[int], rules: Rules) -> tuple[Card, ...]:
    cards = tuple(card for card in rules.shoe_cards if card.value in values)
    return cards[: 12 * rules.finite_decks]


def _total(values: tuple[int, ...]) -> Total:
    total = Total()
    for value in values:
        total = total.plus(value)
    return total


def _longer_hands() -> Iterator[tuple[int, ...]]:
    """High cards first and aces last, so that no hand reaches 21 on the way."""
    for size in (3, *_LONG_HANDS):
        hands = combinations_with_replacement(VALUES[::-1], size)
        playable = [hand for hand in hands if sum(hand) < TWENTY_ONE]
        yield from playable if size == 3 else {_total(hand): hand for hand in playable}.values()


class _StackedDealer:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._suits = cycle(SUITS[1:] + SUITS)
        self._tens = cycle(
            rank for rank in (10, 11, 12, 13, 13, 10, 12) if rank in rules.pack.ranks
        )

    def decisions(self, up: int, values: tuple[int, ...]) -> Iterator[Round]:
        """For two cards, each offer and the first decision. For more, the decision on them all."""
        first = self._card(values[0])
        second = self._like(first) if values[0] == values[1] else self._card(values[1])
        round_ = self._open(first, second, up)
        while round_.phase is Phase.OFFER:
            if len(values) == FIRST_CARDS:
                yield round_.copy()
            round_.act(Action.DECLINE)
        for value in values[2:]:
            if Action.HIT in round_.legal:
                round_.act(Action.HIT)
                round_.deal(self._card(value))
        if round_.legal:
            yield round_

    def split_decisions(self, up: int, pair: int, then: int, splits: int) -> Iterator[Round]:
        round_ = self.first_decision(up, pair, pair)
        first = round_.hands[0].cards[0]
        for _ in range(splits):
            if Action.SPLIT in round_.legal:
                round_.act(Action.SPLIT)
                round_.deal(self._like(first) if then == pair else self._card(then))
        if round_.needs is Need.DECISION and len(round_.hands) > 1:
            yield round_

    def free_decisions(self, up: int, pair: int, then: int) -> Iterator[Round]:
        """The second hand of a split, as it is dealt and after each of some low cards."""
        round_ = self.first_decision(up, pair, pair)
        if Action.SPLIT not in round_.legal:
            return
        round_.act(Action.SPLIT)
        round_.deal(self._card(9 if pair != 9 else 8))
        if round_.legal:
            round_.act(Action.STAND)
        round_.deal(self._card(then))
        while Action.HIT in round_.legal:
            yield round_.copy()
            round_.act(Action.HIT)
            round_.deal(self._card(2))

    def doubled_decisions(self, round_: Round, met: set[tuple[Total, int]]) -> Iterator[Round]:
        """What doubling leads to. Each total comes once for each number of doubles."""
        hand = round_.hand_state()
        for value in VALUES if Action.DOUBLE in round_.legal else ():
            if (kind := (hand.total.plus(value), hand.stake.doubles)) not in met:
                met.add(kind)
                doubled = round_.copy()
                doubled.act(Action.DOUBLE)
                doubled.deal(self._card(value))
                if doubled.legal:
                    yield doubled
                    yield from self.doubled_decisions(doubled, met)

    def first_decision(self, up: int, one: int, other: int) -> Round:
        """With any offers declined."""
        first = self._card(one)
        round_ = self._open(first, self._like(first) if one == other else self._card(other), up)
        while round_.phase is Phase.OFFER:
            round_.act(Action.DECLINE)
        return round_

    def _open(self, first: Card, second: Card, up: int) -> Round:
        ante = self._rules.min_bet * CENTS
        round_ = Round(self._rules, ante, ante * BANKROLL_BETS)
        for card in (first, self._card(up), second, _HOLE):
            round_.deal(card)
        return round_

    def _card(self, value: int) -> Card:
        """Ranks and suits vary, so that a player who cares about them is found out."""
        return Card(next(self._tens) if value == TEN else value, next(self._suits))

    def _like(self, card: Card) -> Card:
        return Card(card.rank, next(self._suits))
