"""Settling: what a finished hand wins against each of the dealer's outcomes.

The engine calls `settle`. The analysis and the fast loop read tables that are filled by it.
"""

from enum import StrEnum
from typing import NamedTuple

from game.core.dealer import DEALER_22, DEALER_BLACKJACK, DealerOutcome
from game.core.hands import Ending, FinishedHand
from game.core.rules import Rules

TENTHS = 10
"""Every payout is a whole number of tenths of the ante, so whole-dollar bets pay whole cents."""
INSURANCE_ODDS = 2


class Result(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    BONUS = "bonus"
    CHARLIE = "charlie"
    EVEN_MONEY = "even money"
    PUSH = "push"
    SURRENDER = "surrender"
    LOSE = "lose"
    BUST = "bust"
    RETURNED = "returned"
    """A split hand's bet, given back after a dealer blackjack that takes original bets only."""


class Settlement(NamedTuple):
    result: Result
    tenths: int
    """The player's net gain, in tenths of the ante."""


_WHATEVER_THE_DEALER_HOLDS = {
    Ending.BUST: Result.BUST,
    Ending.CHARLIE: Result.CHARLIE,
    Ending.TWENTY_ONE: Result.WIN,
    Ending.EVEN_MONEY: Result.EVEN_MONEY,
}
_PLAIN_21 = DealerOutcome("21", DEALER_BLACKJACK.points)
_TIES_LOST = {"none": range(0), "17-19": range(17, 20), "all": range(17, 22)}
_PAYOUTS = {
    Result.WIN: TENTHS,
    Result.CHARLIE: TENTHS,
    Result.EVEN_MONEY: TENTHS,
    Result.PUSH: 0,
    Result.SURRENDER: -TENTHS // 2,
    Result.LOSE: -TENTHS,
    Result.BUST: -TENTHS,
}


def settle(rules: Rules, hand: FinishedHand, dealer: DealerOutcome) -> Settlement:
    is_plain = not rules.dealer_blackjack_beats_21 and hand.ending is not Ending.BLACKJACK
    if is_plain and dealer == DEALER_BLACKJACK:
        dealer = _PLAIN_21
    if rules.returns_added_bets and dealer == DEALER_BLACKJACK and _played_on(hand):
        if hand.stake.is_returnable:
            return Settlement(Result.RETURNED, 0)
        return Settlement(Result.LOSE, -TENTHS)
    result = _judge(rules, hand, dealer)
    each_ante = blackjack_tenths(rules) if result is Result.BLACKJACK else _PAYOUTS[result]
    if hand.bonus and each_ante > 0:
        result, each_ante = Result.BONUS, hand.bonus.tenths
    return Settlement(result, each_ante * (hand.stake.antes if each_ante > 0 else hand.stake.paid))


def _played_on(hand: FinishedHand) -> bool:
    """A dealt blackjack, even money and surrender end as they would have after a peek already."""
    ends_at_once = hand.ending in {Ending.BLACKJACK, Ending.EVEN_MONEY, Ending.SURRENDERED}
    return hand.is_split or hand.stake.doubles > 0 or not ends_at_once


def _judge(rules: Rules, hand: FinishedHand, dealer: DealerOutcome) -> Result:
    if hand.ending in _WHATEVER_THE_DEALER_HOLDS:
        return _WHATEVER_THE_DEALER_HOLDS[hand.ending]
    dealer_blackjack = dealer == DEALER_BLACKJACK
    if hand.ending is Ending.SURRENDERED:
        is_late = rules.surrender in {"late", "late_ten"} and not hand.stake.doubles
        return Result.LOSE if dealer_blackjack and is_late else Result.SURRENDER
    if hand.ending is Ending.BLACKJACK:
        return Result.PUSH if dealer_blackjack and rules.always_wins == "none" else Result.BLACKJACK
    if dealer == DEALER_22:
        return Result.PUSH
    if dealer_blackjack or hand.points < dealer.points:
        return Result.LOSE
    if hand.points > dealer.points:
        return Result.WIN
    return Result.LOSE if hand.points in _TIES_LOST[rules.dealer_wins_ties] else Result.PUSH


def blackjack_tenths(rules: Rules) -> int:
    """What a blackjack wins, in tenths of its bet."""
    wins, stakes = map(int, rules.blackjack_pays.split(":"))
    return TENTHS * wins // stakes


def insurance_cost(ante: int) -> int:
    return ante // 2


def insurance_net(cost: int, *, dealer_blackjack: bool) -> int:
    return cost * INSURANCE_ODDS if dealer_blackjack else -cost
