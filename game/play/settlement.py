"""What a spot wins or loses once the dealer has finished. Amounts are cents."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from game.core.dealer import DEALER_22, DEALER_BLACKJACK, DealerOutcome
from game.core.hands import FinishedHand
from game.core.payouts import TENTHS, Result, insurance_net, settle
from game.core.rules import Rules
from game.core.side_bets import SIDE_BETS, SideBet, SideCards
from game.play.events import HandSettled, SideBetSettled, SpotSettled
from game.play.rulebook import Rulebook
from game.play.ruling import Verdict
from game.play.spots import SpotInPlay


def settle_spot(book: Rulebook, played: SpotInPlay, dealer: DealerOutcome) -> SpotSettled:
    """Its hands and its insurance."""
    hands: tuple[FinishedHand, ...] = ()
    for hand in played.hands:
        hands += (hand.facts.finished[hand.ending],)
    return _settled(book, played.spot.ante, played.insurance, dealer, hands)


def with_side_bets(settled: SpotSettled, bets: Iterable[SideBet], cards: SideCards) -> SpotSettled:
    lines = [(bet, SIDE_BETS[bet.name].line_of(cards)) for bet in bets]
    sides = tuple(SideBetSettled(bet.name, line, bet.net(line)) for bet, line in lines)
    return replace(settled, side_bets=sides, net=settled.net + sum(each.net for each in sides))


def with_verdicts(
    settled: SpotSettled, played: SpotInPlay, verdicts: Iterable[Verdict | None]
) -> SpotSettled:
    hands = list(settled.hands)
    for at, (hand, verdict) in enumerate(zip(played.hands, verdicts, strict=False)):
        if verdict:
            antes = hand.stake.antes if verdict.wins > 0 else hand.stake.paid
            hands[at] = _ruled(verdict, played.spot.ante * antes)
    gain = sum(each.net for each in hands) - sum(each.net for each in settled.hands)
    return replace(settled, hands=tuple(hands), net=settled.net + gain)


def _ruled(verdict: Verdict, bet: int) -> HandSettled:
    """The house keeps any fraction of a cent."""
    name, wins, stakes = verdict
    result = Result.WIN if wins > 0 else Result.LOSE if wins else Result.PUSH
    return HandSettled(
        result, bet * max(wins, -stakes) // stakes, "" if name.lower() == result else name
    )


@lru_cache(maxsize=1024)
def _settled(
    book: Rulebook,
    ante: int,
    insurance: int,
    dealer: DealerOutcome,
    hands: tuple[FinishedHand, ...],
) -> SpotSettled:
    settled = []
    for finished in hands:
        result, tenths = settle(book.rules, finished, dealer)
        note = _note(book.rules, finished, dealer, result)
        settled.append(HandSettled(result, ante * tenths // TENTHS, note))
    insured = insurance_net(insurance, dealer_blackjack=dealer == DEALER_BLACKJACK)
    return SpotSettled(tuple(settled), insured, (), insured + sum(each.net for each in settled))


def _note(rules: Rules, hand: FinishedHand, dealer: DealerOutcome, result: Result) -> str:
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
            is_beaten = dealer == DEALER_BLACKJACK and rules.dealer_blackjack_beats_21
            return "" if is_beaten else "tie loses"
    return ""
