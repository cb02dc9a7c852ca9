"""What the table says: totals, results, why the dealer drew, and why the chart plays as it does."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from game.app.table.view import HandView, Mover, TableView
from game.core.actions import Action, is_free, legal_actions
from game.core.cards import Card
from game.core.dealer import DEALER_22, DEALER_STANDS_ON, dealer_of
from game.core.hands import Ending, HandState
from game.core.money import format_money
from game.core.payouts import Result, insurance_cost
from game.core.rules import Rules
from game.core.side_bets import SIDE_BETS
from game.core.totals import FIRST_CARDS, TWENTY_ONE, Total, total_of
from game.core.wording import listed, sentence
from game.play.events import HandSettled, RoundEnded, SideBetSettled
from game.play.round import Round
from game.strategy.chart import PAIR_ROWS, Chart, split_digit
from game.strategy.lookup import WISHES, Advice

_RESULTS: Mapping[Result, str] = {
    Result.BLACKJACK: "Blackjack",
    Result.WIN: "Win",
    Result.BONUS: "Bonus",
    Result.CHARLIE: "Charlie",
    Result.EVEN_MONEY: "Even money",
    Result.PUSH: "Push",
    Result.SURRENDER: "Surrendered",
    Result.LOSE: "Lose",
    Result.BUST: "Bust",
    Result.RETURNED: "Bet returned",
}
_OFFERS: Mapping[Action, str] = {
    Action.EVEN_MONEY: "Even money",
    Action.INSURE: "Insurance",
    Action.SURRENDER: "Early surrender",
}
_AFTER_A_DOUBLE = {Action.DOUBLE: "Again", Action.SURRENDER: "Rescue"}
_NOTES_IN_FULL = {"Free": "for free", "Again": "again", "Rescue": "(rescue)"}
_WINS = {Mover.USER: "You win", Mover.PLAYER: "Player wins", Mover.UNKNOWN: "Won"}
_LOSES = {Mover.USER: "You lose", Mover.PLAYER: "Player loses", Mover.UNKNOWN: "Lost"}
_SUIT_NAMES = {"s": "spades", "h": "hearts", "c": "clubs", "d": "diamonds"}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def rank_text(card: Card) -> str:
    return _RANK_NAMES.get(card.name, card.name)


def card_text(card: Card) -> str:
    return f"{rank_text(card)} of {_SUIT_NAMES[card.suit]}"


def total_text(cards: Sequence[Card]) -> str:
    total = total_of(cards)
    return _spoken(total) if len(cards) > 1 or not total.soft else "ace"


def hand_note(hand: HandView) -> str:
    """A word on a hand that is not settled yet, such as "bust"."""
    if hand.ending is Ending.SURRENDERED and hand.doubles:
        return "rescued"
    if hand.ending and hand.ending is not Ending.STOOD:
        return "wins" if hand.ending is Ending.TWENTY_ONE else hand.ending
    if hand.doubles > 1:
        return "redoubled"
    return "doubled" if hand.doubles else ""


def button_note(rules: Rules, hand: HandState, action: Action) -> str:
    """What sets a play apart from the usual one of its name, in a word. Mostly empty."""
    if is_free(rules, hand, action):
        return "Free"
    return _AFTER_A_DOUBLE.get(action, "") if hand.stake.doubles else ""


def action_text(rules: Rules, hand: HandState, action: Action) -> str:
    """Such as "hit" or "double for free". It starts with the name of the button."""
    note = button_note(rules, hand, action)
    return f"{action} {_NOTES_IN_FULL[note]}" if note else action


def result_word(hand: HandSettled) -> str:
    return _RESULTS[hand.result]


def result_text(hand: HandSettled) -> str:
    words = sentence(hand.note) or result_word(hand)
    return words + (f" {format_money(hand.net, signed=True)}" if hand.net else "")


def notes_text(outcome: RoundEnded) -> str:
    """What unusual rules did to the user's hands, such as "five-card 21, rescued"."""
    return ", ".join(dict.fromkeys(hand.note for hand in outcome.hands if hand.note))


def outcome_text(view: TableView) -> str:
    """The round's net result, such as "You win $15", once it has one."""
    if not (outcome := view.outcome):
        return ""
    if view.sitting_out:
        return "Sat out"
    if not outcome.net:
        only_pushes = all(hand.result is Result.PUSH for hand in outcome.hands)
        on_the_side = outcome.insurance_net or any(spot.side_bets for spot in outcome.spots)
        return "Push" if only_pushes and not on_the_side else "All square"
    words = _WINS if outcome.net > 0 else _LOSES
    return f"{words[view.played_by]} {format_money(abs(outcome.net))}"


def side_result_text(bet: SideBetSettled) -> str:
    """Such as "Perfect Pairs +$30 (mixed)"."""
    line = f" ({bet.line})" if bet.line else ""
    return f"{SIDE_BETS[bet.name].title} {format_money(bet.net, signed=True)}{line}"


def side_wins_text(outcome: RoundEnded) -> str:
    """The lines that paid, such as "21+3: flush and straight · Perfect Pairs: mixed"."""
    won = [bet for spot in outcome.spots for bet in spot.side_bets if bet.net > 0]
    lines = {name: dict.fromkeys(bet.line for bet in won if bet.name == name) for name in SIDE_BETS}
    return " · ".join(
        f"{SIDE_BETS[name].title}: {listed(paid, 'and')}" for name, paid in lines.items() if paid
    )


def foot_text(outcome: RoundEnded) -> str:
    """Under an arc of spots, what their results have no room to say."""
    return " · ".join(filter(None, (sentence(notes_text(outcome)), side_wins_text(outcome))))


def insurance_text(view: TableView) -> str:
    if not view.insurance:
        return ""
    if view.outcome:
        return f"Insurance {format_money(view.outcome.insurance_net, signed=True)}"
    return f"Insurance {format_money(view.insurance)}" + (" lost" if view.cleared else "")


def dealer_text(view: TableView) -> str:
    """Why the dealer drew, or did not."""
    if len(view.dealer) < FIRST_CARDS:
        peek = "Dealer peeked: no blackjack." if view.cleared else ""
        if view.rules.is_infinite or not view.shuffled:
            return peek
        if view.shuffled.mid_round:
            return f"{peek} The shoe ran out, so the discards were shuffled.".strip()
        return f"The shoe was shuffled. {peek}".strip()
    values = (card.value for card in view.dealer)
    *drew_on, total = list(accumulate(values, Total.plus, initial=Total()))[FIRST_CARDS:]
    if not drew_on and total.points == TWENTY_ONE:
        return "Dealer has blackjack."
    if view.is_ruled:
        return f"Dealer {'ends on' if view.outcome else 'has'} {_spoken(total)}."
    if dealer_of(view.rules).draws(total):
        stood = any(hand.ending is Ending.STOOD for each in view.spots for hand in each.hands)
        if stood or any(bet.waits for each in view.spots for bet in each.spot.side_bets):
            return f"Dealer has {_spoken(total)} and must draw."
        return "Dealer draws nothing: no hand is left to play against."
    if not drew_on:
        return f"Dealer stands on {_spoken(total)}."
    on_soft_17 = any(before.points == DEALER_STANDS_ON for before in drew_on)
    reason = "this table hits soft 17" if on_soft_17 else "under 17"
    end = f"bust with {total.points}" if total.bust else f"stood on {_spoken(total)}"
    if dealer_of(view.rules).outcome(total, len(view.dealer)) == DEALER_22:
        end = "ended on 22, which pushes"
    return f"Dealer had to draw on {listed(map(_spoken, drew_on), 'and')} ({reason}), and {end}."


def offer_text(round_: Round) -> str:
    """The question for an offer of even money, insurance or early surrender."""
    seat = f"Seat {round_.spots[round_.at].spot.seat + 1}: " if len(round_.own) > 1 else ""
    return seat + _question_text(round_)


def _question_text(round_: Round) -> str:
    if not round_.ante:
        return f"{_OFFERS[round_.legal[0]]}? Nothing is at stake while sitting out."
    half = format_money(insurance_cost(round_.ante))
    if round_.legal[0] is Action.EVEN_MONEY:
        return f"Take a sure {format_money(round_.ante)} for this blackjack?"
    if round_.legal[0] is Action.INSURE:
        return f"Insurance for {half}? It pays 2 to 1 on a dealer blackjack."
    return f"Surrender for {half} before the dealer peeks?"


def play_text(round_: Round, advice: Advice) -> str:
    """Such as "Hard 16 against 10: hit"."""
    if advice.cell is None:
        offer = _OFFERS[round_.legal[0]]
        return f"{offer}: {'decline' if advice.action is Action.DECLINE else 'take it'}"
    if advice.action is Action.DECLINE:
        return f"{sentence(advice.cell)}: do not surrender"
    play = action_text(round_.rules, round_.hand_state(), advice.action)
    return f"{sentence(advice.cell)}: {play}"


def advice_text(chart: Chart, round_: Round, advice: Advice) -> str:
    """The play, with the reason for any fallback."""
    text = play_text(round_, advice)
    if advice.cell is None or advice.action is Action.DECLINE:
        return text
    digit = split_digit(chart[advice.cell])[1]
    if digit and round_.hand_state().size >= digit and advice.action is Action.HIT:
        return f"{text} (with {digit} cards or more)"
    first_wish = WISHES[chart[advice.cell]][0]
    if first_wish is not advice.action:
        return f"{text} (cannot {first_wish} here)"
    may_split = Action.SPLIT in legal_actions(round_.rules, round_.hand_state())
    return f"{text} (do not split)" if may_split and advice.cell.hand not in PAIR_ROWS else text


def _spoken(total: Total) -> str:
    return str(total) if total.soft and total.points < TWENTY_ONE else str(total.points)
