"""Around the grid: presets, undo, the two switches, and the legend that doubles as the palette."""

from js import document
from pyodide.ffi import create_proxy

from game.app.chart.chart_texts import PRESET_TITLES, SHEET_NOTES, SHEET_TITLES, preset_note
from game.app.chart.selection import MAIN, second_sheet
from game.core.wording import sentence
from game.strategy.chart import DIGIT_LEGEND, DIGITS, SWITCHES
from game.strategy.code_words import CODE_MEANINGS, DOUBLED_MEANINGS
from game.strategy.lookup import uses_digits
from page.chart_grid import ChartGrid
from page.dom import node, options
from page.shell import Panel, Shell

_GAP = 14
_DIGITS_TITLE = '<span id="digits-title">But hit instead with</span>'
_OWN = "own"
"""In the menu, the chart on screen where that is no preset. It cannot be chosen anew."""


class ChartPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        node("palette").html("".join(map(_code_button, CODE_MEANINGS)))
        node("digits").html(_DIGITS_TITLE + "".join(map(_digit_button, DIGITS)))
        node("digit-legend").html(f'<span class="swatch code-S4">S4</span>{DIGIT_LEGEND}')
        self._grid = shell.add(ChartGrid)
        self._is_open = False
        self._lift = 0
        document.addEventListener("scroll", create_proxy(lambda _: self.finish()), True)

    def finish(self) -> None:
        """On a short screen the open palette floats. It must not hide the cell that it is for."""
        selection, lift = self.app.cursor.selection, 0
        if self.app.cursor.is_dragging:
            return
        if selection and self._is_open and not self.app.cursor.brush:
            cell = self._grid.cell_node(selection.focus).element.getBoundingClientRect()
            dock = node("dock").element.getBoundingClientRect()
            top, bottom = dock.top + self._lift, dock.bottom + self._lift
            if cell.bottom > top and cell.top < bottom:
                lift = round(bottom - cell.top) + _GAP
        self._lift = lift
        node("dock").style("translate", f"0 {-lift}px" if lift else "")
        node("dock").attribute("data-lifted", bool(lift))

    def draw(self) -> None:
        editor = self.app.editor
        preset = editor.open_preset
        own = {} if preset else {_OWN: editor.name}
        node("chart-preset").html(options({**own, **PRESET_TITLES}))
        node("chart-preset").value(preset or _OWN)
        node("undo").enable(editor.can_undo)
        node("redo").enable(editor.can_redo)
        node("reset-chart").enable(editor.is_edited)
        for name in SWITCHES:
            node(f"switch-{name}").check(getattr(editor.chart, name))
        note = preset_note(editor.preset, len(editor.edited_cells()), is_edited=editor.is_edited)
        node("preset-note").text(note)
        self._draw_sheets()
        self._draw_palette()
        self._draw_digits()

    def _draw_sheets(self) -> None:
        second, shown = second_sheet(self.app.cursor.rules), self.app.cursor.sheet
        node("sheets").show(second)
        node("sheet-note").show(shown != MAIN)
        if second:
            node("sheet-main").flag("aria-pressed", shown == MAIN)
            node("sheet-second").flag("aria-pressed", shown == second)
            node("sheet-second").attribute("value", second)
            node("sheet-second").text(SHEET_TITLES[second])
            node("sheet-note").text(SHEET_NOTES[second])

    def _draw_digits(self) -> None:
        """A line of the legend, which gives way to four buttons while there is a code to edit."""
        cursor, editor = self.app.cursor, self.app.editor
        is_offered = self._is_open and cursor.offers_digits
        has_digits = uses_digits(cursor.rules) or (cursor.stand_in or editor.chart).highest_digit
        node("digit-legend").show(has_digits and not self._is_open)
        node("digit-legend").attribute("data-sheet", cursor.sheet)
        node("digits").show(is_offered)
        node("chart").attribute("data-compact", bool(has_digits or second_sheet(cursor.rules)))
        if not is_offered:
            return
        stems, held = cursor.digit_stems, cursor.held_codes
        stem = next(iter(stems)) if len(stems) == 1 else ""
        for digit in DIGITS:
            node(f"digit-{digit}").enable(stems)
            node(f"digit-{digit}").flag("aria-pressed", {code[-1] for code in held} == {str(digit)})
            node(f"swatch-{digit}").text(f"{stem}{digit}")
            node(f"swatch-{digit}").attribute("class", f"swatch code-{stem or 'N'}")

    def _draw_palette(self) -> None:
        cursor = self.app.cursor
        brush, selection = cursor.brush, None if cursor.brush else cursor.selection
        held, fitting = cursor.held_codes, cursor.fitting_codes
        meanings = DOUBLED_MEANINGS if cursor.sheet == "doubled" else {}
        for code, meaning in CODE_MEANINGS.items():
            node(f"meaning-{code}").text(meanings.get(code, meaning))
            node(f"code-{code}").enable(code in fitting)
            node(f"code-{code}").flag("aria-pressed", held == {code})
        node("brush").flag("aria-pressed", brush)
        # It opens once the pointer is released, so that it never cuts across a drag.
        self._is_open = bool(brush or (selection and (self._is_open or not cursor.is_dragging)))
        node("dock").attribute("data-open", self._is_open)
        node("deselect").show(brush or selection)
        if brush:
            title, how = f"Painting {brush}", "Click or drag over cells, or click a heading."
        elif selection:
            title, how = sentence(selection), "Choose a code, or type its first letter."
        else:
            title, how = (
                "Edit the chart",
                "Select cells, then a code. A corner mark shows a change from the preset.",
            )
        node("dock-title").text(title)
        node("dock-help").text(how)


def _code_button(code: str) -> str:
    """Named by its code, so that "Hit" and "Stand" stay the names of the table's buttons."""
    return (
        f'<button id="code-{code}" data-command="code" value="{code}" '
        f'aria-describedby="meaning-{code} edge-{code}"><span class="unseen">Code </span>'
        f'<span class="swatch code-{code}">{code}</span>'
        f'<span id="meaning-{code}" aria-hidden="true">{CODE_MEANINGS[code]}</span>'
        f'<b id="edge-{code}" aria-hidden="true"></b></button>'
    )


def _digit_button(digit: int) -> str:
    return (
        f'<button id="digit-{digit}" data-command="digit" value="{digit}" '
        f'aria-describedby="edge-{digit}"><span id="swatch-{digit}" aria-hidden="true"></span>'
        f'<span>{digit}+ cards</span><b id="edge-{digit}" aria-hidden="true"></b></button>'
    )
