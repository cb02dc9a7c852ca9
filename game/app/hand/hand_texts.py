"""What the Hand tab says. Values come in antes, and are told in money at the user's bet."""

from game.analysis.perfect_report import Exceptions
from game.analysis.position import HandValues, Position
from game.analysis.removal_report import RemovalEffects
from game.analysis.wording import edge_text, peek_text, points
from game.app.hand.rounds import PastDecision
from game.app.table.table_texts import action_text
from game.core.actions import DOING, Action
from game.core.cards import VALUES, Pack
from game.core.hands import is_blackjack
from game.core.money import format_money
from game.core.rules import Rules
from game.core.wording import plural, sentence
from game.strategy.chart import SWITCHES, Chart
from game.strategy.lookup import look_up

_SAME = 1e-12
_OFFERS = {
    Action.INSURE: "insurance",
    Action.EVEN_MONEY: "even money",
    Action.SURRENDER: "early surrender",
}
_VERBS = {Action.EVEN_MONEY: "take even money"}


def offer_name(offer: Action) -> str:
    return _OFFERS[offer]


def verb(action: Action) -> str:
    return _VERBS.get(action, action)


def position_text(position: Position) -> str:
    cards = ", ".join(card.name for card in position.cards)
    stake = " on a free bet" if position.free else " doubled" if position.doubles else ""
    return f"{cards}{stake} against {position.up.name}:"


def play_text(rules: Rules, position: Position, values: HandValues) -> str:
    if position.offer and values.best is Action.DECLINE:
        return f"Decline {offer_name(position.offer)}"
    if len(values.actions) == 1 and is_blackjack(rules, position.hand_state(rules)):
        return "Blackjack"
    play = action_text(rules, position.hand_state(rules), values.best)
    return sentence(_VERBS.get(values.best, play))


def margin_text(values: HandValues, bet: int, *, is_doubled: bool = False) -> str:
    _, *others = sorted(values.actions, key=lambda each: -values.actions[each])
    if not others:
        return "There is nothing to decide."
    if values.margin < _SAME:
        return f"{sentence(DOING[others[0]])} is just as good."
    gain = f"{_amount(values.margin, bet)} better than {DOING[others[0]]}"
    return f"On average that is {gain}, on {_bet_text(bet, is_doubled=is_doubled)}."


def worth_text(values: HandValues, bet: int) -> str:
    ev = values.actions[values.best]
    return f"This hand {'loses' if ev < 0 else 'wins'} {_amount(abs(ev), bet)} on average"


def chart_play(chart: Chart, rules: Rules, position: Position) -> Action:
    offer = position.offer
    if offer in {Action.INSURE, Action.EVEN_MONEY}:
        is_taken = chart.insurance if offer is Action.INSURE else chart.even_money
        return offer if is_taken else Action.DECLINE
    action = look_up(chart, rules, position.hand_state(rules), position.up.value).action
    return Action.DECLINE if offer and action is not offer else action


def chart_text(chart: Chart, rules: Rules, position: Position, values: HandValues, bet: int) -> str:
    """Empty where the chart plays as well as can be."""
    if len(values.actions) == 1:
        return ""
    play = chart_play(chart, rules, position)
    cost = values.actions[values.best] - values.actions[play]
    if cost < _SAME:
        return ""
    return f"Your chart would {verb(play)}, which costs {_amount(cost, bet)}."


def insurance_text(values: HandValues, bet: int) -> str:
    if (worth := values.insurance) is None:
        return ""
    if abs(worth) < _SAME:
        return "Insurance breaks even: exactly a third of the unseen cards are tens."
    advice, result = ("Take", "wins") if worth > 0 else ("Decline", "loses")
    return f"{advice} insurance: it {result} {_amount(abs(worth), bet)} on average."


def basis_text(rules: Rules, position: Position, values: HandValues, bet: int) -> str:
    staked = _bet_text(bet, is_doubled=bool(position.doubles))
    text = f"Average results of {staked}, with perfect play afterwards."
    if rules.bonus_21s:
        text += " A 6-7-8 or 7-7-7 is worth its average bonus, whatever the suits."
    peek = peek_text(rules, position.up.value, is_before_peek=values.is_before_peek)
    return f"{text} {peek}".rstrip()


def decision_label(decision: PastDecision) -> str:
    entry = decision.entry
    subject = sentence(offer_name(Action(entry.offer))) if entry.offer else entry.cards
    return f"{subject} (played: {verb(decision.played)})" if decision.played else subject


def shoe_text(gone: int, left: int) -> str:
    return f"{gone:,} gone, {left:,} left" if gone else "None"


def best_text(best: Chart, full: Chart, ev: float, *, is_full_shoe: bool) -> str:
    edge = f"{edge_text(ev, 3)}."
    if is_full_shoe:
        return f"{edge} This is the best chart for a full shoe. Take cards out and watch it move."
    cells = len(best.differences(full))
    changes = (
        f"{plural(cells, 'cell')} {'has' if cells == 1 else 'have'}" if cells else "No cell has"
    )
    switches = [
        f" It now {'takes' if getattr(best, name) else 'declines'} {name.replace('_', ' ')}."
        for name in SWITCHES
        if getattr(best, name) != getattr(full, name)
    ]
    return f"{edge} {changes} changed from the best chart for a full shoe.{''.join(switches)}"


def exceptions_text(found: Exceptions) -> str:
    if not found:
        return "With this shoe, the best chart plays every unsplit hand perfectly."
    return (
        f"A chart goes by the total. In {plural(len(found), 'hand')}, the exact cards call for "
        f"another play than this shoe's best chart: worth {points(found.worth)} points in all."
    )


def removal_text(removal: RemovalEffects, pack: Pack) -> str:
    left = (value for value in VALUES if removal.counts[value - 1])
    effects = {pack.card_worth(value).name: removal.effects[value - 1] for value in left}
    helps, hurts = max(effects, key=effects.__getitem__), min(effects, key=effects.__getitem__)
    return (
        f"One {helps} gone is best for you, at {points(effects[helps], signed=True)} points, and "
        f"one {hurts} is worst, at {points(effects[hurts], signed=True)}. A count adds these up."
    )


def _bet_text(bet: int, *, is_doubled: bool) -> str:
    return f"a {format_money(bet)} {'first bet' if is_doubled else 'bet'}"


def _amount(share: float, bet: int) -> str:
    cents = round(share * bet)
    return format_money(cents) if cents else f"under {format_money(1)}"
