"""A hand's state. Its legal actions, its row in a chart and its result all follow from that."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.core.bonuses import LONG_21S, Bonus, Run
from game.core.cards import ACE, Card
from game.core.rules import CHOICES, Rules
from game.core.totals import FIRST_CARDS, TWENTY_ONE, Total, total_of

MOST_CARDS = max(*LONG_21S, *filter(None, CHOICES["charlie"]))
"""No rule tells a longer hand from one of this many cards."""


class HandStake(NamedTuple):
    """The money on one hand, and how it came there."""

    paid: int = 1
    """In antes."""
    doubles: int = 0
    is_returnable: bool = False
    """Whether a dealer's blackjack gives it back: a split's new bet, under original bets only."""
    free: int = 0
    """The antes that the house has put up. They win like money, and cost nothing."""

    @property
    def antes(self) -> int:
        """The whole bet, which is what a paid double or split costs."""
        return self.paid + self.free


ONE_ANTE = HandStake()
FREE_BET = HandStake(paid=0, free=1)


class HandState(NamedTuple):
    """All that the rules and a chart need to know about one hand."""

    total: Total
    size: int = FIRST_CARDS
    pair: int = 0
    """The value of each card, if the two make a pair under the table's rules."""
    hands: int = 1
    """The spot's hands: more than one after a split."""
    split_ace: bool = False
    stake: HandStake = ONE_ANTE
    can_raise: bool = True
    """Whether the bankroll covers a double or a split that is not free."""
    run: Run | None = None
    """Followed only where it can earn a bonus."""

    def plus(self, value: int, most_cards: int = MOST_CARDS, suit: str = "") -> "HandState":
        """After drawing a card, with its cards counted up to `most_cards`."""
        size, run = min(self.size + 1, most_cards), self.run and self.run.plus(value, suit)
        return self._replace(total=self.total.plus(value), size=size, pair=0, run=run)


class Ending(StrEnum):
    """How the player's part of a hand ended. Only `STOOD` waits for the dealer to draw."""

    STOOD = "stood"
    BUST = "bust"
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    TWENTY_ONE = "twenty-one"
    """Where any 21 wins at once."""
    SURRENDERED = "surrendered"
    EVEN_MONEY = "even money"


class FinishedHand(NamedTuple):
    """What is left of a hand's state once it takes no more cards: all that its result goes by."""

    ending: Ending
    points: int = 0
    """Only of a hand that stood."""
    stake: HandStake = ONE_ANTE
    is_split: bool = False
    bonus: Bonus | None = None
    """What it is paid if it wins."""

    @property
    def waits(self) -> bool:
        """Whether the dealer must draw for it."""
        return self.ending is Ending.STOOD


def state_of(
    rules: Rules,
    cards: Sequence[Card],
    *,
    hands: int = 1,
    stake: HandStake = ONE_ANTE,
    can_raise: bool = True,
) -> HandState:
    """The state of a hand of `cards`, in the order dealt."""
    paired = len(cards) == FIRST_CARDS and is_pair(rules, cards[0], cards[1])
    pair = cards[0].value if paired else 0
    split_ace = hands > 1 and bool(cards) and cards[0].rank == ACE
    run = Run() if rules.bonus_21s else None
    for card in cards if run else ():
        run = run and run.plus(card.value, card.suit)
    return HandState(total_of(cards), len(cards), pair, hands, split_ace, stake, can_raise, run)


def cards_that_matter(rules: Rules) -> int:
    """These rules tell no longer hand from one of this many cards."""
    return MOST_CARDS if rules.bonus_21s else rules.charlie or FIRST_CARDS + 1


def is_pair(rules: Rules, first: Card, second: Card) -> bool:
    if rules.split_by == "rank":
        return first.rank == second.rank
    return first.value == second.value


def is_blackjack(rules: Rules, hand: HandState) -> bool:
    return (
        hand.size == FIRST_CARDS
        and hand.total.points == TWENTY_ONE
        and (hand.hands == 1 or rules.blackjack_after_split)
    )


def is_charlie(rules: Rules, hand: HandState) -> bool:
    return rules.charlie is not None and hand.size >= rules.charlie and not hand.total.bust


def ending_of(rules: Rules, hand: HandState) -> Ending:
    """The ending of a hand that takes no more cards."""
    if hand.total.bust:
        return Ending.BUST
    if is_blackjack(rules, hand):
        return Ending.BLACKJACK
    if is_charlie(rules, hand):
        return Ending.CHARLIE
    wins_at_once = rules.always_wins == "21" and hand.total.points == TWENTY_ONE
    return Ending.TWENTY_ONE if wins_at_once else Ending.STOOD


def bonus_of(rules: Rules, hand: HandState) -> Bonus | None:
    if not rules.bonus_21s or hand.total.points != TWENTY_ONE or hand.stake.doubles:
        return None
    return hand.run.bonus if hand.run else LONG_21S.get(min(hand.size, max(LONG_21S)))


def finish(rules: Rules, hand: HandState, ending: Ending | None = None) -> FinishedHand:
    """The hand ends as its cards say, unless an `ending` such as a surrender is given."""
    ending = ending or ending_of(rules, hand)
    points = hand.total.points if ending is Ending.STOOD else 0
    return FinishedHand(ending, points, hand.stake, hand.hands > 1, bonus_of(rules, hand))
