"""What a mistake at the table costs, by the exact values for the cards in hand."""

from dataclasses import dataclass

from game.analysis.position import HandValues
from game.core.actions import Action
from game.core.cards import value_name
from game.play.advice import advise
from game.play.round import Round
from game.strategy.chart import Chart
from game.strategy.lookup import pair_row, total_row

WARNING_SHARE = 0.01
"""The coach speaks up when a play gives away this much of the bet."""
_AFTER_A_DOUBLE = {Action.DOUBLE: "redouble", Action.SURRENDER: "rescue"}


@dataclass(frozen=True, slots=True)
class Price:
    place: str
    """Such as "hard 16 against 10"."""
    played: str
    better: str
    better_action: Action
    share: float
    cents: int


def price_of(round_: Round, action: Action, values: HandValues, standard: Chart) -> Price | None:
    """What `action` loses against the best action, or None if it is no mistake.

    `standard` is the best chart, with a counter's indices. A play as good as its play is no
    mistake, even if these exact cards allow a better one.
    """
    worth = values.actions
    if worth[action] >= worth[advise(standard, round_).action]:
        return None
    better = max(round_.legal, key=worth.__getitem__)
    share = worth[better] - worth[action]
    names = play_name(round_, action), play_name(round_, better)
    return Price(place_name(round_), *names, better, share, round(share * round_.ante))


def play_name(round_: Round, action: Action) -> str:
    offers = {Action.INSURE: "insurance", Action.EVEN_MONEY: "even money"}
    if action is Action.DECLINE:
        return f"decline {offers.get(round_.legal[0], 'surrender')}"
    if round_.hand_state().stake.doubles:
        return _AFTER_A_DOUBLE.get(action, str(action))
    return f"take {offers[action]}" if action in offers else str(action)


def place_name(round_: Round) -> str:
    hand = round_.hand_state()
    row = pair_row(hand.pair) if Action.SPLIT in round_.legal else total_row(hand)
    return f"{row} against {value_name(round_.up_card.value)}"
