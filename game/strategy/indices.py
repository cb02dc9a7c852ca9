"""Index plays: departures from a chart that depend on the count."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.core.actions import Action, parse_action
from game.core.cards import parse_card
from game.core.errors import InputError, check_kind, check_whole
from game.core.fields import set_fields
from game.core.totals import Total
from game.core.wording import listed
from game.strategy.chart import (
    DOUBLED_ROWS,
    FREE_ROWS,
    PAIR_ROWS,
    Cell,
    CellKey,
    Chart,
    as_cell,
    codes_for,
    split_digit,
)
from game.strategy.counting import MAX_COUNT

# In rising priority: surrender comes before all else, and a double before standing.
_TOTAL_PLAYS = (Action.STAND, Action.DOUBLE, Action.SURRENDER)
_PAIR_PLAYS = (Action.SPLIT, Action.SURRENDER)
_PRIORITY = (Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_AFTER_TOTALS = frozenset(PAIR_ROWS + FREE_ROWS)
_PREFIXES = {Action.DOUBLE: "D", Action.SURRENDER: "R"}


@dataclass(frozen=True, slots=True, init=False)
class Index:
    """Make `play` in `cell` only at `count` or above; with `below`, only under `count`."""

    cell: Cell
    play: Action
    count: int
    below: bool
    stock: bool
    """Whether it is one of Upcard's own, which is left out at a table where it would lose."""

    def __init__(
        self, cell: CellKey, play: str, count: int, below: bool = False, stock: bool = False
    ) -> None:
        set_fields(self, cell=as_cell(cell), play=parse_action(play), count=count)
        set_fields(self, below=below, stock=stock)
        check_kind("An index's below", below, bool)
        check_kind("An index's stock", stock, bool)
        if self.play not in plays_for(self.cell.hand):
            plays = listed(plays_for(self.cell.hand))
            raise InputError(f"An index on {self.cell} is for {plays}, not {self.play}.")
        check_whole(f"The index on {self.cell}", self.count, -MAX_COUNT, MAX_COUNT)

    @property
    def play_name(self) -> str:
        """To surrender a doubled hand is called a rescue."""
        is_rescue = self.play is Action.SURRENDER and self.cell.hand in DOUBLED_ROWS
        return "rescue" if is_rescue else str(self.play)

    def applies(self, count: int) -> bool:
        return (count >= self.count) != self.below


def plays_for(hand: str) -> tuple[Action, ...]:
    if hand in DOUBLED_ROWS:
        return _TOTAL_PLAYS[1:]
    return _PAIR_PLAYS if hand in PAIR_ROWS else _TOTAL_PLAYS


def bearing_on(index: Index, indices: Iterable[Index]) -> tuple[Index, ...]:
    """The others that decide the same hands: in its cell, and for a pair in its total's."""
    cells = {index.cell, _total_cell(index.cell) if index.cell.hand in PAIR_ROWS else None}
    return tuple(other for other in indices if other.cell in cells and other != index)


def apply_indices(chart: Chart, indices: Iterable[Index], count: int) -> Chart:
    """A copy of the chart as it is played at `count`."""
    played = chart.copy()

    def order(index: Index) -> tuple[bool, bool, int]:
        """A later index overrides an earlier one, so those that apply go after those that do not.

        Pairs and free rows go after the plain totals, from which their codes may be made.
        """
        applies, rank = index.applies(count), _PRIORITY.index(index.play)
        return index.cell.hand in _AFTER_TOTALS, applies, rank if applies else -rank

    for index in sorted(indices, key=order):
        change = _pair_code if index.cell.hand in PAIR_ROWS else _total_code
        played[index.cell] = change(played, index.cell, index.play, index.applies(count))
    return played


def _total_code(chart: Chart, cell: Cell, play: Action, applies: bool) -> str:
    """A code such as Dh has a first choice (D) and a fallback (h). An index sets one of them.

    A digit stays, where the new code can have one. A doubled hand only ever falls back to standing.
    """
    code, digit = split_digit(chart[cell])
    wish, otherwise = code[:-1], code[-1].lower()
    if play is Action.STAND:
        otherwise = "s" if applies else "h"
    elif applies and wish != _PREFIXES[Action.SURRENDER]:
        wish = _PREFIXES[play]
    elif not applies and wish == _PREFIXES[play]:
        wish = ""
    code = (wish + otherwise).capitalize()
    return f"{code}{digit}" if f"{code}{digit}" in codes_for(cell.hand) else code


def _pair_code(chart: Chart, cell: Cell, play: Action, applies: bool) -> str:
    code = chart[cell]
    splits = code in {"P", "Ph", "Rp"}
    if play is Action.SPLIT:
        if applies:
            return "Rp" if code.startswith("R") else "P"
        if code == "Rp":
            return _for_two_cards(chart, _total_cell(cell), Action.SURRENDER, applies=True)
        return "N" if splits else code
    if splits:
        return "Rp" if applies else "P" if code == "Rp" else code
    return _for_two_cards(chart, _total_cell(cell) if code == "N" else cell, play, applies)


def _for_two_cards(chart: Chart, cell: Cell, play: Action, applies: bool) -> str:
    return split_digit(_total_code(chart, cell, play, applies))[0]


def _total_cell(pair: Cell) -> Cell:
    value = parse_card(pair.hand.split()[1]).value
    return Cell(str(Total().plus(value).plus(value)), pair.up)


def as_stock(indices: Iterable[Index]) -> tuple[Index, ...]:
    return tuple(replace(index, stock=True) for index in indices)
