"""Decides whether a small shoe can run out of cards in a round. The kernels assume that it cannot.

The cards may come in any order. So the shoe can run out if, and only if, all of it can be shared
out among the player's hands and the dealer's so that one hand still wants a card.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from game.analysis.composition import Composition, ranks_of
from game.analysis.position import Position
from game.analysis.sharing import CARD, Pile, can_share, pile_of, within
from game.analysis.splits import room_for
from game.core.actions import Action, legal_actions, stakes_after
from game.core.cards import ACE, RANKS, SUITS, TEN, VALUES, Card, value_name
from game.core.dealer import DEALER_STANDS_ON, dealer_of, dealer_peeks
from game.core.errors import InputError, OutOfCardsError
from game.core.hands import HandStake, HandState, cards_that_matter, finish, state_of
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, TWENTY_ONE, Total
from game.core.wording import plural
from game.strategy.chart import UP_VALUES, Chart
from game.strategy.lookup import look_up


class _Draws(NamedTuple):
    """The piles of further cards that a hand can take, by how it is left."""

    stood: set[Pile]
    """It is finished, and makes the dealer draw."""
    finished: set[Pile]
    wanting: set[Pile]
    """It needs another card."""


def _any_of(choices: Iterable[_Draws]) -> _Draws:
    return _Draws(*(set().union(*piles) for piles in zip(*choices, strict=True)))


def check_outlasts_rounds(rules: Rules, chart: Chart | None, shoe: Composition) -> None:
    """With no `chart`, any legal play counts."""
    if shoe.size < 2 * FIRST_CARDS:
        raise InputError(f"A shoe needs at least {2 * FIRST_CARDS} cards, not {shoe.size}.")
    for up in UP_VALUES:
        if shoe.values()[up] and can_run_out(rules, chart, shoe, up):
            raise _too_small(plural(shoe.size, "card"), f"in a round against {value_name(up)}")


def check_outlasts_hand(
    rules: Rules,
    chart: Chart | None,
    position: Position,
    actions: Iterable[Action],
    unseen: Composition,
) -> None:
    """After each of `actions`, with the chart followed from there. The hole card is `unseen`."""
    if _is_ample(rules, unseen):
        return
    check_outlasts_dealer(rules, position.up.value, unseen)
    search = _Search(rules, chart, unseen, position.up.value)
    cards = plural(unseen.size, "unseen card")
    for action in actions:
        if search.after(action, position.hand_state(rules), position.cards[0].rank, unseen):
            raise _too_small(cards, f"if the player chooses to {action}")


def check_outlasts_dealer(rules: Rules, up: int, unseen: Composition) -> None:
    if not _is_ample(rules, unseen) and _Search(rules, None, unseen, up).for_the_dealer_alone():
        raise _too_small(plural(unseen.size, "unseen card"), "as the dealer draws")


def can_run_out(rules: Rules, chart: Chart | None, shoe: Composition, up: int) -> bool:
    """In some round against `up`. With no `chart`, any legal play counts."""
    return not _is_ample(rules, shoe) and _Search(rules, chart, shoe, up).in_any_round()


def _too_small(cards: str, when: str) -> OutOfCardsError:
    return OutOfCardsError(f"The shoe is too small: its {cards} can run out {when}.")


def _is_ample(rules: Rules, shoe: Composition) -> bool:
    """A quick answer for most shoes: more points than the hands and the dealer could ever take."""
    most = rules.max_hands * (TWENTY_ONE - 1 + TEN) + DEALER_STANDS_ON - 1
    cards = shoe.values()
    return sum(value * cards[value] for value in VALUES) > most


class _Search:
    def __init__(self, rules: Rules, chart: Chart | None, shoe: Composition, up: int) -> None:
        self._rules, self._chart, self._shoe, self._up = against(rules, up), chart, shoe, up
        self._cards = pile_of(shoe.values())
        self._most_cards = max(cards_that_matter(rules), chart.highest_digit if chart else 0)
        self._known: dict[HandState, _Draws] = {}
        self._dealer = self._dealer_wanting()
        self._holes = [
            CARD[value]
            for value in VALUES
            if not (dealer_peeks(rules, up) and Total().plus(up).plus(value).points == TWENTY_ONE)
        ]
        """The hole cards that do not end the round at the peek."""

    def in_any_round(self) -> bool:
        return any(
            self.after(action, hand, rank, unseen)
            for hand, rank, unseen in self._deals()
            for action in self._actions(hand)
        )

    def after(self, action: Action, hand: HandState, rank: int, unseen: Composition) -> bool:
        """`rank` is that of the hand's first card. The hole card is among the `unseen`."""
        cards = pile_of(unseen.values())
        if action is not Action.SPLIT:
            return self._runs_out(cards, [(self._draws_after(action, hand), 1)])
        pair, room = hand.pair, room_for(self._rules, hand.pair, hand.hands)
        pairing = unseen.pairing(self._rules, rank)
        stakes = stakes_after(self._rules, hand, action)
        anything = self._split_hand(pair, stakes, VALUES)
        other_value = self._split_hand(pair, stakes, set(VALUES) - {pair})
        for resplits in range(min(room - 2, pairing, unseen.size - 1) + 1):
            # While there is room, a chart splits a pair again. Unlike tens may make no pair.
            hands = 2 + resplits
            must_resplit = self._chart is not None and hands < room
            free = min(unseen.values()[pair] - pairing, hands) if must_resplit else hands
            left = cards - resplits * CARD[pair]
            if self._runs_out(left, [(anything, free), (other_value, hands - free)]):
                return True
        return False

    def for_the_dealer_alone(self) -> bool:
        return not self._cards or self._cards in self._dealer

    def _runs_out(self, cards: Pile, hands: list[tuple[_Draws, int]]) -> bool:
        """`hands` gives each kind of hand, and how many there are of it."""
        for one in (draws for draws, number in hands if number):
            others = [(draws.finished, number - (draws is one)) for draws, number in hands]
            if can_share(cards, [(one.stood, 1), (self._dealer, 1), *others]):
                return True
            # The hands after one that wants a card have drawn nothing.
            others = [(piles | {0}, number) for piles, number in others]
            if can_share(cards, [(one.wanting, 1), (self._holes, 1), *others]):
                return True
        return False

    def _deals(self) -> Iterator[tuple[HandState, int, Composition]]:
        """Each first two cards that differ in play, the first one's rank, and the cards unseen."""
        met = set()
        hands = combinations_with_replacement(RANKS, FIRST_CARDS)
        for up_rank, (first, second) in product(ranks_of(self._up), hands):
            dealt = (up_rank, first, second)
            if any(self._shoe.ranks[rank - 1] < dealt.count(rank) for rank in dealt):
                continue
            hand = state_of(self._rules, [Card(first, SUITS[0]), Card(second, SUITS[0])])
            unseen = self._shoe.without(*dealt)
            key = hand, unseen.values(), hand.pair and unseen.pairing(self._rules, first)
            if key not in met:
                met.add(key)
                yield hand, first, unseen

    def _actions(self, hand: HandState) -> Iterable[Action]:
        if self._chart is None:
            return legal_actions(self._rules, hand) or [Action.STAND]
        return [look_up(self._chart, self._rules, hand, self._up).action]

    def _draws(self, hand: HandState) -> _Draws:
        if hand not in self._known:
            self._known[hand] = _any_of(
                self._draws_after(each, hand) for each in self._actions(hand)
            )
        return self._known[hand]

    def _draws_after(self, action: Action, hand: HandState) -> _Draws:
        if action is Action.SURRENDER:
            return _Draws(set(), {0}, set())
        if action is Action.STAND:
            return _Draws({0} if finish(self._rules, hand).waits else set(), {0}, set())
        if action is Action.DOUBLE:
            hand = hand._replace(stake=stakes_after(self._rules, hand, action)[0])
        most = self._most_cards
        return self._one_card_and({each: self._draws(hand.plus(each, most)) for each in VALUES})

    def _split_hand(
        self, pair: int, stakes: Iterable[HandStake], second_cards: Collection[int]
    ) -> _Draws:
        """Any of the hands is taken to hold either stake, which errs on the safe side."""
        lone = HandState(Total().plus(pair), size=1, hands=2, split_ace=pair == ACE)
        return _any_of(
            self._one_card_and({each: self._draws(hand.plus(each)) for each in second_cards})
            for hand in {
                lone._replace(stake=stake._replace(is_returnable=False)) for stake in stakes
            }
        )

    def _one_card_and(self, then: dict[int, _Draws]) -> _Draws:
        """The draws of a hand that takes a card of one of these values, and goes on as given."""
        draws = _Draws(set(), set(), {0})
        for value, later in then.items():
            for piles, later_piles in zip(draws, later, strict=True):
                piles.update(within(self._cards, map(CARD[value].__add__, later_piles)))
        return draws

    def _dealer_wanting(self) -> set[Pile]:
        """The piles, hole card included, after which the dealer draws again."""
        wanting: set[Pile] = set()
        drawing = {0: Total().plus(self._up)}
        while drawing:
            drawn = {
                pile + CARD[value]: total.plus(value)
                for (pile, total), value in product(drawing.items(), VALUES)
            }
            drawing = {
                pile: drawn[pile]
                for pile in within(self._cards, drawn)
                if dealer_of(self._rules).draws(drawn[pile])
            }
            wanting.update(drawing)
        return wanting
