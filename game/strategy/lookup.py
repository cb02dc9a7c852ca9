"""Reading a chart: which cell governs a hand, and which action its code stands for."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.core.actions import Action, legal_actions
from game.core.cards import value_name
from game.core.hands import HandState
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS
from game.strategy.chart import (
    DIGIT_CODES,
    DOUBLED_ROWS,
    FREE_ROWS,
    ROWS,
    Cell,
    Chart,
    codes_for,
    split_digit,
)

_PLAIN_WISHES: Mapping[str, tuple[Action, ...]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "P": (Action.SPLIT,),
    "Ph": (Action.SPLIT,),
    "Rp": (Action.SURRENDER, Action.SPLIT),
    "N": (),
}
WISHES = {**_PLAIN_WISHES, **{code: _PLAIN_WISHES[split_digit(code)[0]] for code in DIGIT_CODES}}
"""The actions that each code asks for, best first, with fewer cards than any digit."""


class Advice(NamedTuple):
    action: Action
    cell: Cell | None = None
    """The deciding cell. None where a switch decides, or the hand has no choice."""


def rows_at(rules: Rules) -> tuple[str, ...]:
    """The rows that a table uses."""
    if rules.free_bets and rules.max_hands > 1:
        return ROWS + FREE_ROWS
    return ROWS + DOUBLED_ROWS if rules.plays_on_after_a_double else ROWS


def differences_at(rules: Rules, chart: Chart, other: Chart) -> list[Cell]:
    """The cells in which two charts differ, among the rows that a table uses."""
    rows = set(rows_at(rules))
    return [cell for cell in chart.differences(other) if cell.hand in rows]


def uses_digits(rules: Rules) -> bool:
    """Whether a long hand is paid for. Elsewhere a digit is obeyed, but never suggested."""
    return rules.bonus_21s or rules.charlie is not None


def codes_at(rules: Rules, hand: str) -> tuple[str, ...]:
    """The codes to offer for a row at a table."""
    return tuple(code for code in codes_for(hand) if uses_digits(rules) or code not in DIGIT_CODES)


def code_action(
    code: str, rules: Rules, choices: Collection[Action], size: int = FIRST_CARDS
) -> Action | None:
    """What a code picks from `choices`, for `size` cards. None: play the pair by its total."""
    if size > FIRST_CARDS and (digit := split_digit(code)[1]) and size >= digit:
        code = "H"
    if code == "Ph" and not rules.double_after_split:
        return None
    for wish in WISHES[code]:
        if wish in choices:
            return wish
    # A split ace that may not hit can only stand.
    return Action.STAND if Action.HIT in WISHES[code] else None


def total_row(hand: HandState) -> str:
    """The row of a hand that is not played as a pair."""
    if hand.stake.doubles:
        return f"doubled {hand.total}"
    return str(hand.total) if hand.stake.paid else f"free {hand.total}"


def pair_row(value: int) -> str:
    return f"pair {value_name(value)}"


def rows_to_read(hand: HandState, legal: Collection[Action]) -> tuple[str, ...]:
    """The rows that may decide a hand with these choices, in the order that they are read."""
    pair = (pair_row(hand.pair),) if Action.SPLIT in legal else ()
    return (*pair, total_row(hand)) if legal else ()


class Reading:
    """How any chart is read for one hand. It is worth keeping, as it remembers each code's play."""

    __slots__ = ("_cells", "_choices", "_rules", "_size")

    def __init__(
        self,
        rules: Rules,
        hand: HandState,
        up: int,
        legal: Collection[Action],
        declined: Collection[Action],
    ) -> None:
        self._rules, self._size = rules, hand.size
        self._choices = [action for action in legal if action not in declined]
        self._cells: list[tuple[Cell, dict[str, Advice | None]]] = [
            (Cell(row, value_name(up)), {}) for row in rows_to_read(hand, legal)
        ]

    def of(self, chart: Chart) -> Advice:
        for cell, known in self._cells:
            if (code := chart[cell]) not in known:
                action = code_action(code, self._rules, self._choices, self._size)
                known[code] = Advice(action, cell) if action else None
            if advice := known[code]:
                return advice
        return Advice(Action.STAND)


def look_up(
    chart: Chart, rules: Rules, hand: HandState, up: int, *, declined: Collection[Action] = ()
) -> Advice:
    """The chart's play against an up card of value `up`, leaving out actions already `declined`."""
    return Reading(rules, hand, up, legal_actions(against(rules, up), hand), declined).of(chart)
