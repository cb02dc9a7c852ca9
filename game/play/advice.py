"""A chart's answer to whatever a round is asking."""

from dataclasses import replace

from game.core.actions import Action
from game.core.cards import value_name
from game.core.errors import IllegalMoveError
from game.play.round import Phase, Round
from game.strategy.chart import Chart
from game.strategy.counter import Counter
from game.strategy.lookup import Advice, pair_row, total_row

_OFFER = Phase.OFFER


def advise(chart: Chart, round_: Round) -> Advice:
    """Hints and chart play both come from here. It reads only what the player can see."""
    if not round_.legal:
        raise IllegalMoveError("The round is not waiting for a decision.")
    if round_.phase is not _OFFER:
        return round_.choices.readings[()].of(chart)
    offer = round_.legal[0]
    if offer is Action.EVEN_MONEY:
        return Advice(offer if chart.even_money else Action.DECLINE)
    if offer is Action.INSURE:
        return Advice(offer if chart.insurance else Action.DECLINE)
    advice = round_.opening_choices().readings[()].of(chart)
    return advice if advice.action is offer else Advice(Action.DECLINE, advice.cell)


def narrowed_counter(counter: Counter, round_: Round) -> Counter:
    """With only the indices that can bear on the decision in hand: a few of perhaps hundreds."""
    hand, up = round_.hand_state(), value_name(round_.up_card.value)
    rows = (str(hand.total), total_row(hand), pair_row(hand.pair) if hand.pair else None)
    near = [each for each in counter.indices if each.cell.up == up and each.cell.hand in rows]
    return replace(counter, indices=tuple(near))
