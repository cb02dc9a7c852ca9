"""Pointing at the chart: the sheet on show, the selection, the brush, and what a press does."""

from collections.abc import Callable

from game.app.chart.chart_editor import ChartEditor, with_digit
from game.app.chart.selection import (
    GRIDS,
    MAIN,
    SHEETS,
    Selection,
    grid_of,
    second_sheet,
    sheet_of,
)
from game.app.loop.feature import Commands, Feature
from game.app.loop.screen import Screen
from game.core.rules import Rules
from game.strategy.chart import DIGIT_CODES, ROWS, UP_CARDS, Cell, Chart, codes_for, split_digit
from game.strategy.lookup import uses_digits

MOVES = {
    "ArrowUp": (-1, 0),
    "ArrowDown": (1, 0),
    "ArrowLeft": (0, -1),
    "ArrowRight": (0, 1),
    "Home": (0, -len(UP_CARDS)),
    "End": (0, len(UP_CARDS)),
    "PageUp": (-5, 0),
    "PageDown": (5, 0),
    "Ctrl+Home": (-len(ROWS), -len(UP_CARDS)),
    "Ctrl+End": (len(ROWS), len(UP_CARDS)),
}
"""Rows down and columns right, as in the ARIA grid pattern. With Shift a move extends."""
_DIGIT_STEMS = frozenset(split_digit(code)[0] for code in DIGIT_CODES)


class ChartCursor(Feature):
    def __init__(self, editor: ChartEditor, screen: Screen, lit: Callable[[], Cell | None]) -> None:
        """`lit` gives the cell that governs the hand in play."""
        self.sheet = MAIN
        self.selection: Selection | None = None
        self.brush: str | None = None
        """The code that the pointer paints, or None while it only selects."""
        self.is_dragging = False
        self.tab_stops = {block: Cell(rows[0], UP_CARDS[0]) for block, rows in GRIDS.items()}
        self.is_picking = False
        """Set by a drill: a press then picks cells to practise, and edits nothing."""
        self.is_covered = False
        """Set by a drill that hides the codes."""
        self.stand_in: Chart | None = None
        """Set by a drill that teaches another chart: the grid shows this, not the user's."""
        self.stand_in_rules: Rules | None = None
        """The table that the stand-in is for."""
        self.missed: Cell | None = None
        """Set by a drill: the cell that it has lit."""
        self.picked: list[Cell] = []
        """The cells just picked, until the drill takes them."""
        self._editor, self._screen, self._lit = editor, screen, lit
        self._followed: Cell | None = None
        self._is_sheet_chosen = False
        """By the user, and not by following the lit cell."""

    def commands(self) -> Commands:
        return {
            "chart-preset": self._choose_preset,
            "code": self._choose_code,
            "digit": self._choose_digit,
            "sheet": self._choose_sheet,
            "brush": self._toggle_brush,
            "deselect": self._put_down,
            "cells-pressed": self._press,
            "cells-dragged": self._drag,
            "cells-released": self._release,
            "cells-tapped": self._tap,
            "cells-left": self._leave,
            "cell-focused": lambda cell: self.select(Selection.of_cell(cell)),
            "cell-letter": self._type,
            "cell-move": self._move,
            "cell-enter": self._enter,
            "cell-pick": self._pick,
            "select-row": lambda: self._select_around("row"),
            "select-column": lambda: self._select_around("column"),
            "select-block": lambda: self._select_around("block"),
        }

    @property
    def rules(self) -> Rules:
        """Those of the chart on show."""
        return self.stand_in_rules or self._editor.rules

    @property
    def held_codes(self) -> set[str]:
        """The brush's code, or else those of the selected cells."""
        if self.brush or not self.selection:
            return {self.brush} if self.brush else set()
        return {self._editor.chart[cell] for cell in self.selection.cells()}

    @property
    def fitting_codes(self) -> tuple[str, ...]:
        """Those that the selection's last row, or the sheet's, can hold."""
        cells = self.selection.cells() if self.selection and not self.brush else None
        return codes_for(cells[-1].hand if cells else SHEETS[self.sheet][-1])

    @property
    def offers_digits(self) -> bool:
        """At a table that pays for long hands, or for a code that has one already."""
        is_wanted = uses_digits(self._editor.rules) or not self.held_codes.isdisjoint(DIGIT_CODES)
        return is_wanted and self.sheet != "doubled"

    @property
    def digit_stems(self) -> set[str]:
        """The held codes that can take a digit, without any that they have."""
        stems = self.held_codes
        if self.selection and not self.brush:
            totals = (c for c in self.selection.cells() if DIGIT_CODES[0] in codes_for(c.hand))
            stems = {self._editor.chart[cell] for cell in totals}
        return {split_digit(code)[0] for code in stems} & _DIGIT_STEMS

    def settle(self) -> None:
        """The sheet follows the lit cell, unless it is being edited."""
        second = second_sheet(self.rules)
        if self.sheet not in {MAIN, second}:
            self._choose_sheet(MAIN)
        lit = (self.missed or self._lit()) if second else None
        is_in_use = self.selection or self.brush or (self._is_sheet_chosen and not lit)
        if lit != self._followed and not is_in_use:
            is_second = lit and sheet_of(lit.hand) == second
            self.sheet, self._is_sheet_chosen = second if second and is_second else MAIN, False
        self._followed = lit

    def select(self, selection: Selection | None) -> None:
        """Select cells and move the keyboard's focus to them; None leaves it on their block."""
        self.selection = selection
        if selection:
            self.sheet, self._is_sheet_chosen = sheet_of(selection.focus.hand), True
            self.tab_stops[grid_of(selection.focus.hand)] = selection.focus
        # Scrolling under a held pointer would drag the selection over other cells.
        self._screen.request("focus-cell", selection and selection.focus, not self.is_dragging)

    def inspect(self, cell: Cell) -> None:
        self.brush = None
        self.select(Selection.of_cell(cell))

    def _choose_preset(self, name: str) -> None:
        had_edits = not self._editor.open_preset
        self._editor.choose_preset(name)
        if had_edits:
            self._screen.say("The preset has replaced your chart. Undo brings yours back.")

    def _choose_code(self, code: str) -> None:
        if self.selection and not self.brush:
            self._editor.paint(self.selection.cells(), code)
            self.select(self.selection)
        else:
            self.brush = code

    def _choose_digit(self, digit: str) -> None:
        if self.brush and (code := with_digit(self.brush, digit)) in DIGIT_CODES:
            self.brush = split_digit(code)[0] if code == self.brush else code
        elif self.selection:
            self._editor.type_digit(self.selection.cells(), digit)
            self.select(self.selection)

    def _choose_sheet(self, sheet: str) -> None:
        self.sheet, self._is_sheet_chosen = sheet, True
        self.selection = self.brush = None

    def _toggle_brush(self) -> None:
        first = "H" if "H" in self.fitting_codes else "S"
        chosen = self._editor.chart[self.selection.focus] if self.selection else first
        self.brush = None if self.brush else chosen
        self.select(None)

    def _put_down(self) -> None:
        self.brush = None
        self.select(None)

    def _press(self, selection: Selection) -> None:
        self.is_dragging = True
        self.select(selection)

    def _drag(self, cell: Cell) -> None:
        if self.is_dragging and self.selection:
            self.select(self.selection.to(cell, extend=True))

    def _release(self) -> None:
        self.is_dragging = False
        if self.is_picking:
            self._pick()
            self.select(None)
        elif self.brush and self.selection:
            self._editor.paint(self.selection.cells(), self.brush)

    def _tap(self, selection: Selection) -> None:
        self.select(selection)
        self._release()

    def _leave(self) -> None:
        """Once letters go to the table again, no cell may look as if it would take them."""
        self.is_dragging = False
        self.select(None)

    def _type(self, letter: str) -> None:
        if self.selection:
            self._editor.type_letter(self.selection.cells(), letter)

    def _move(self, chord: str) -> None:
        if self.selection:
            down, right = MOVES[chord.replace("Shift+", "")]
            self.select(self.selection.moved(down, right, extend="Shift+" in chord))

    def _select_around(self, what: str) -> None:
        if self.selection:
            hand, up = self.selection.focus
            wholes = {
                "row": Selection.of_row(hand),
                "column": Selection.of_column(grid_of(hand), up),
                "block": Selection.of_block(grid_of(hand)),
            }
            self.select(wholes[what])

    def _enter(self) -> None:
        """Paints, or else goes to the codes: Tab would select a cell of the next block first."""
        if self.selection and self.brush:
            self._editor.paint(self.selection.cells(), self.brush)
        elif self.selection:
            code, _ = split_digit(self._editor.chart[self.selection.focus])
            self._screen.focus(f"code-{code}", scroll=True)

    def _pick(self) -> None:
        self.picked = self.selection.cells() if self.selection else []
