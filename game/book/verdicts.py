"""Who wins, as an `Outcome`: what the rules say, and what a reader's `check_winner` says."""

from fractions import Fraction

from game.book.bets import Ante, Lose, Outcome, Push, Win, exact, specialOutcome
from game.book.hand import Hand
from game.book.mirror import wrongAnswer
from game.core.hands import ONE_ANTE
from game.core.payouts import TENTHS, settle
from game.core.rules import Rules
from game.play.ruling import Verdict

MOST_ODDS = 1000
_LONGEST_NAME = 40
_FINEST_ODDS = 1_000_000
_NAMES_OF_A_LOSS = {"lose", "loses", "loser", "loss", "lost", "bust"}


def usualOutcome(rules: Rules, hand: Hand, dealer: Hand) -> Outcome:
    finished = hand._facts(rules, 2 if hand.fromSplit else 1).finished[None]
    dealers = dealer._facts(rules, 1).dealer_outcome
    result, tenths = settle(rules, finished._replace(stake=ONE_ANTE), dealers)
    plain = Win if tenths > 0 else Lose if tenths else Push
    return specialOutcome(rules, result, tenths, TENTHS) or plain


def chosenOutcome(game: object, answer: object, usual: Outcome) -> Outcome:
    """Of `check_winner`'s answer. The book leaves the Ante in place for a plain win or a loss."""
    if not isinstance(answer, Outcome):
        fault = "it must return an Outcome, such as Win, Push, Lose or super().check_winner(hand)"
    elif answer.odds >= 0 and answer.name.lower() in _NAMES_OF_A_LOSS:
        fault = "those odds lose nothing. Return Lose, or give odds of -1"
    elif answer.odds > MOST_ODDS:
        fault = f"the odds can be at most {MOST_ODDS:,}"
    elif (answer, answer.odds) == (Ante, Ante.odds):
        return Win if usual.odds > 0 else Lose
    else:
        return answer
    raise wrongAnswer(game, "check_winner", answer, fault)


def verdictOf(outcome: Outcome, usual: Outcome, hand: Hand) -> Verdict | None:
    """None for the usual outcome, so that the rules settle it in every detail."""
    if outcome is usual:
        return None
    bet = hand.getBet().amountBet or 1
    odds = (Fraction(exact(outcome.winAmount(bet))) / bet).limit_denominator(_FINEST_ODDS)
    if (outcome, odds) == (usual, usual.odds):
        return None
    return Verdict(outcome.name[:_LONGEST_NAME], odds.numerator, odds.denominator)
