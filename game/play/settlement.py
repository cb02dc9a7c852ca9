"""What a spot wins or loses once the dealer has finished. Amounts are cents."""

from collections.abc import Sequence

from game.core.cards import Card
from game.core.dealer import DEALER_22, DEALER_BLACKJACK, DealerOutcome, dealer_of
from game.core.hands import FinishedHand, finish, state_of
from game.core.payouts import TENTHS, Result, insurance_net, settle
from game.core.rules import Rules
from game.core.side_bets import SIDE_BETS, SideCards
from game.core.totals import total_of
from game.play.events import HandSettled, SideBetSettled, SpotSettled
from game.play.spots import SpotInPlay


def settle_spot(
    rules: Rules, played: SpotInPlay, first_cards: tuple[Card, Card], dealer: Sequence[Card]
) -> SpotSettled:
    """`first_cards` are the two that the spot was dealt, which a split will have parted."""
    outcome = dealer_of(rules).outcome(total_of(dealer), len(dealer))
    blackjack = outcome == DEALER_BLACKJACK
    hands = []
    for hand in played.hands:
        state = state_of(rules, hand.cards, hands=len(played.hands), stake=hand.stake)
        finished = finish(rules, state, hand.ending)
        result, tenths = settle(rules, finished, outcome)
        net = played.spot.ante * tenths // TENTHS
        hands.append(HandSettled(result, net, _note(finished, outcome, result)))
    sides = []
    for bet in played.spot.side_bets:
        line = SIDE_BETS[bet.name].line_of(SideCards(*first_cards, dealer))
        sides.append(SideBetSettled(bet.name, line, bet.net(line)))
    insurance = insurance_net(played.insurance, dealer_blackjack=blackjack)
    net = insurance + sum(each.net for each in hands) + sum(each.net for each in sides)
    return SpotSettled(tuple(hands), insurance, tuple(sides), net)


def _note(hand: FinishedHand, dealer: DealerOutcome, result: Result) -> str:
    match result:
        case Result.BONUS if hand.bonus:
            return hand.bonus.name
        case Result.SURRENDER if hand.stake.doubles:
            return "rescued"
        case Result.PUSH if dealer == DEALER_22:
            return "22 pushes"
        case Result.LOSE | Result.BUST if not hand.stake.paid:
            return "free bet lost"
        case Result.LOSE if hand.points and hand.points == dealer.points:
            return "" if dealer == DEALER_BLACKJACK else "tie loses"
    return ""
