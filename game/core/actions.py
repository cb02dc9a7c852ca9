"""What a player may do, and when."""

from enum import StrEnum

from game.core.cards import ACE, TEN
from game.core.dealer import dealer_peeks
from game.core.errors import IllegalMoveError, InputError, unknown
from game.core.hands import FREE_BET, ONE_ANTE, HandStake, HandState, is_blackjack, is_charlie
from game.core.money import CENTS, currency_name, format_money
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, TWENTY_ONE

_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
_FREE_DOUBLE_TOTALS = (9, 10, 11)


class Action(StrEnum):
    """A player's decision. Each is equal to its name, such as "hit"."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even-money"
    DECLINE = "decline"


DOING = {
    Action.HIT: "hitting",
    Action.STAND: "standing",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.INSURE: "insuring",
    Action.EVEN_MONEY: "taking even money",
    Action.DECLINE: "declining",
}


def parse_action(text: str) -> Action:
    try:
        return Action(text.strip().lower().replace("_", "-"))
    except (AttributeError, TypeError, ValueError):
        raise unknown("action", text, Action) from None


def parse_actions(text: str) -> list[Action]:
    """Read actions parted by spaces or commas."""
    actions = []
    for number, word in enumerate(text.replace(",", " ").split(), 1):
        try:
            actions.append(parse_action(word))
        except InputError as error:
            raise InputError(f"Action {number}: {error}") from None
    return actions


def legal_actions(rules: Rules, hand: HandState) -> tuple[Action, ...]:
    """A hand's choices, under the rules `against` its up card. Empty if it must stand, as at 21."""
    if hand.total.points >= TWENTY_ONE or is_charlie(rules, hand):
        return ()
    if hand.stake.doubles:
        return _after_a_double(rules, hand)
    may_split = _may_split(rules, hand)
    if hand.split_ace and not rules.hit_split_aces:
        return (Action.STAND, Action.SPLIT) if may_split else ()
    actions = [Action.HIT, Action.STAND]
    if _may_double(rules, hand):
        actions.append(Action.DOUBLE)
    if may_split:
        actions.append(Action.SPLIT)
    if rules.surrender != "none" and hand.size == FIRST_CARDS and hand.hands == 1:
        actions.append(Action.SURRENDER)
    return tuple(actions)


def stakes_after(rules: Rules, hand: HandState, action: Action) -> tuple[HandStake, ...]:
    """The stake on a hand once it has doubled, or those on its two halves once it has split."""
    stake, free = hand.stake, is_free(rules, hand, action)
    if action is Action.SPLIT:
        added = FREE_BET if free else ONE_ANTE
        return stake, added._replace(is_returnable=rules.returns_added_bets)
    doubled = stake._replace(doubles=stake.doubles + 1)
    if free:
        return (doubled._replace(free=stake.free + stake.antes),)
    return (doubled._replace(paid=stake.paid + stake.antes),)


def is_free(rules: Rules, hand: HandState, action: Action) -> bool:
    """Whether the house would put up the bet for this action."""
    if not rules.free_bets or hand.size != FIRST_CARDS:
        return False
    if action is Action.SPLIT:
        return hand.pair != TEN
    is_hard = not hand.total.soft
    return action is Action.DOUBLE and is_hard and hand.total.points in _FREE_DOUBLE_TOTALS


def offers_even_money(rules: Rules) -> bool:
    """Whether a blackjack under an ace may take even money."""
    return rules.blackjack_pays == "3:2" and rules.always_wins == "none"


def offers_early_surrender(rules: Rules, up: int) -> bool:
    """Whether surrender is offered before the dealer peeks under this up card."""
    return against(rules, up).surrender == "early" and dealer_peeks(rules, up)


def opening_offers(rules: Rules, hand: HandState, up: int) -> tuple[Action, ...]:
    """What the first two cards are offered before the dealer peeks, in order, money permitting."""
    blackjack, offers = is_blackjack(rules, hand), []
    if up == ACE and blackjack and offers_even_money(rules):
        offers.append(Action.EVEN_MONEY)
    if up == ACE:
        offers.append(Action.INSURE)
    if offers_early_surrender(rules, up) and not blackjack:
        offers.append(Action.SURRENDER)
    return tuple(offers)


def check_ante(rules: Rules, ante: int, bankroll: int) -> None:
    """Raise unless the table takes `ante` from a player who has `bankroll`, both in cents."""
    if ante % CENTS:
        amount = format_money(ante)
        raise IllegalMoveError(f"A bet is in whole {currency_name()}, and {amount} is not.")
    if ante < rules.min_bet * CENTS:
        limit = f"under the table minimum of {format_money(rules.min_bet * CENTS)}"
    elif ante > rules.max_bet * CENTS:
        limit = f"over the table limit of {format_money(rules.max_bet * CENTS)}"
    elif ante > bankroll:
        limit = f"more than the bankroll of {format_money(bankroll)}"
    else:
        return
    raise IllegalMoveError(f"A bet of {format_money(ante)} is {limit}.")


def _after_a_double(rules: Rules, hand: HandState) -> tuple[Action, ...]:
    """To surrender now is called a rescue."""
    others = []
    if hand.stake.doubles < rules.max_doubles and hand.can_raise:
        others.append(Action.DOUBLE)
    if rules.double_rescue:
        others.append(Action.SURRENDER)
    return (Action.STAND, *others) if others else ()


def _can_pay(rules: Rules, hand: HandState, action: Action) -> bool:
    return hand.can_raise or is_free(rules, hand, action)


def _may_split(rules: Rules, hand: HandState) -> bool:
    if hand.split_ace and not rules.resplit_aces:
        return False
    return bool(hand.pair) and hand.hands < rules.max_hands and _can_pay(rules, hand, Action.SPLIT)


def _may_double(rules: Rules, hand: HandState) -> bool:
    if not _can_pay(rules, hand, Action.DOUBLE) or (
        hand.hands > 1 and not rules.double_after_split
    ):
        return False
    if hand.size > FIRST_CARDS and not rules.double_any_cards:
        return False
    if rules.double_on == "any":
        return True
    return not hand.total.soft and hand.total.points in _DOUBLE_TOTALS[rules.double_on]
