"""The chart's sheets and blocks, a rectangle of its cells, and moving about it by keys."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from game.core.rules import Rules
from game.strategy.chart import ALL_ROWS, DOUBLED_ROWS, FREE_ROWS, ROWS, UP_CARDS, Cell
from game.strategy.lookup import rows_at

MAIN = "main"
SHEETS: Mapping[str, tuple[str, ...]] = {MAIN: ROWS, "free": FREE_ROWS, "doubled": DOUBLED_ROWS}
"""The page has room for one at a time."""


def grid_of(hand: str) -> str:
    """Such as "hard" or "free soft"."""
    return hand.rpartition(" ")[0]


GRIDS: Mapping[str, tuple[str, ...]] = {
    block: tuple(rows) for block, rows in groupby(ALL_ROWS, grid_of)
}


def sheet_of(hand: str) -> str:
    kind = hand.partition(" ")[0]
    return kind if kind in SHEETS else MAIN


def second_sheet(rules: Rules) -> str | None:
    """The one that a table uses beside the main one, if any."""
    sheet = sheet_of(rows_at(rules)[-1])
    return None if sheet == MAIN else sheet


@dataclass(frozen=True, slots=True)
class Selection:
    """Runs from `anchor` to `focus`, through the blocks of one sheet."""

    anchor: Cell
    focus: Cell

    @staticmethod
    def of_cell(cell: Cell) -> "Selection":
        return Selection(cell, cell)

    @staticmethod
    def of_row(hand: str) -> "Selection":
        return Selection(Cell(hand, UP_CARDS[-1]), Cell(hand, UP_CARDS[0]))

    @staticmethod
    def of_column(block: str, up: str) -> "Selection":
        return Selection(Cell(GRIDS[block][-1], up), Cell(GRIDS[block][0], up))

    @staticmethod
    def of_block(block: str) -> "Selection":
        rows = GRIDS[block]
        return Selection(Cell(rows[-1], UP_CARDS[-1]), Cell(rows[0], UP_CARDS[0]))

    def cells(self) -> list[Cell]:
        ups = _between(UP_CARDS, self.anchor.up, self.focus.up)
        rows = _between(ALL_ROWS, self.anchor.hand, self.focus.hand)
        return [Cell(hand, up) for hand in rows for up in ups]

    def to(self, cell: Cell, *, extend: bool) -> "Selection":
        is_in_reach = sheet_of(cell.hand) == sheet_of(self.anchor.hand)
        return Selection(self.anchor if extend and is_in_reach else cell, cell)

    def moved(self, down: int, right: int, *, extend: bool = False) -> "Selection":
        """Move the focus, stopping at the sheet's edges."""
        hand, up = self.focus
        rows = SHEETS[sheet_of(hand)]
        return self.to(Cell(_step(rows, hand, down), _step(UP_CARDS, up, right)), extend=extend)

    def __str__(self) -> str:
        cells = self.cells()
        first, last = cells[0], cells[-1]
        rows = first.hand if first.hand == last.hand else f"{first.hand} to {last.hand}"
        ups = first.up if first.up == last.up else f"{first.up} to {last.up}"
        return f"{rows} against {ups}"


def _between(names: tuple[str, ...], one: str, other: str) -> tuple[str, ...]:
    low, high = sorted((names.index(one), names.index(other)))
    return names[low : high + 1]


def _step(names: tuple[str, ...], name: str, by: int) -> str:
    return names[min(max(names.index(name) + by, 0), len(names) - 1)]
