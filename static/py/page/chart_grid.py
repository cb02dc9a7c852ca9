"""The chart's cells: drawing them, and telling the app which are pointed at."""

from collections.abc import Iterable

from js import document

from game.app.chart.chart_texts import SHEET_TITLES
from game.app.chart.selection import GRIDS, MAIN, SHEETS, Selection, grid_of, second_sheet, sheet_of
from game.app.chart.strategy import Strategy
from game.strategy.chart import UP_CARDS, Cell, Chart
from page.dom import Js, Node, listen, node
from page.shell import Handlers, Panel, Shell


class ChartGrid(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cursor = self.app.cursor
        self._drawn = self.app.editor.chart
        self._drawn_strategy: Strategy | None = None
        self._drawn_covered = False
        self._drawn_stand_in: Chart | None = None
        self._nodes: dict[Cell, Node] = {}
        self._marked: dict[str, set[Cell]] = {}
        self._pointer_type = ""
        self._sheets: dict[str, list[str]] = {}
        """The blocks of each sheet that has been built. A classic table needs only the main one."""
        self._elements: dict[str, Js] = {}
        self._build(MAIN)
        grid = node("chart").element
        listen(grid, "pointerdown", self._on_pointer_down)
        listen(grid, "pointerover", self._on_pointer_over)
        listen(document, "pointerup", self._on_pointer_up)
        listen(document, "pointercancel", self._on_pointer_cancel)
        listen(grid, "click", self._on_click)
        listen(grid, "focusin", self._on_focus)
        listen(document, "click", self._on_elsewhere)
        listen(document, "keyup", self._on_elsewhere)

    def requests(self) -> Handlers:
        return {"focus-cell": self._focus}

    def cell_node(self, cell: Cell) -> Node:
        if cell not in self._nodes:
            self._build(sheet := sheet_of(cell.hand))
            at = SHEETS[sheet].index(cell.hand) * len(UP_CARDS) + UP_CARDS.index(cell.up)
            self._nodes[cell] = Node(self._cell_elements(sheet).item(at))
        return self._nodes[cell]

    def mark(self, name: str, cells: Iterable[Cell], on: object = True, off: object = None) -> None:
        """Set an attribute to `on` in just these cells."""
        marked, before = set(cells), self._marked.get(name, set())
        for cell in marked ^ before:
            self.cell_node(cell).attribute(name, on if cell in marked else off)
        self._marked[name] = marked

    def draw(self) -> None:
        strategy, cursor, hint = self.app.editor.strategy, self._cursor, self.app.hint
        self._draw_sheets()
        is_same = strategy is self._drawn_strategy and cursor.stand_in is self._drawn_stand_in
        if not is_same or cursor.is_covered != self._drawn_covered:
            self._draw_codes(strategy)
        edited = () if cursor.stand_in else self.app.editor.edited_cells()
        self.mark("data-edited", edited)
        self.mark("aria-description", edited, "changed from the preset")
        self.mark(
            "aria-current",
            [hint.cell] if hint and hint.cell and not cursor.stand_in else [],
            "true",
        )
        self.mark("aria-selected", cursor.selection.cells() if cursor.selection else [], "true")
        stops = (cursor.tab_stops[block] for blocks in self._sheets.values() for block in blocks)
        self.mark("tabindex", stops, 0, -1)
        node("chart").attribute("data-brush", cursor.brush)

    def _draw_codes(self, strategy: Strategy) -> None:
        """A covered code is taken out of its cell, where a screen reader would still find it."""
        stand_in = self._drawn_stand_in = self._cursor.stand_in
        chart, is_covered = stand_in or strategy.chart, self._cursor.is_covered
        # By the row, as an absent free row changes with its plain one.
        for hand in (hand for sheet in self._sheets for hand in SHEETS[sheet]):
            codes, drawn = chart.row(hand), self._drawn.row(hand)
            if codes == drawn and is_covered == self._drawn_covered:
                continue
            for up, code, old in zip(UP_CARDS, codes, drawn, strict=True):
                if code != old or is_covered != self._drawn_covered:
                    self.cell_node(Cell(hand, up)).text("" if is_covered else code)
                    self.cell_node(Cell(hand, up)).attribute("data-code", code)
        self._drawn, self._drawn_strategy, self._drawn_covered = chart, strategy, is_covered

    def _draw_sheets(self) -> None:
        self._build(second_sheet(self._cursor.rules) or MAIN)
        for sheet, blocks in self._sheets.items():
            for block in blocks:
                node(_table_id(block)).show(sheet == self._cursor.sheet)

    def _build(self, sheet: str) -> None:
        if sheet in self._sheets:
            return
        self._sheets[sheet] = list(dict.fromkeys(map(grid_of, SHEETS[sheet])))
        for block in self._sheets[sheet]:
            if sheet != MAIN:
                node("sheet-note").element.insertAdjacentHTML("beforebegin", _table_markup(block))
            node(_table_id(block)).html(_block_markup(block, self._drawn, self._drawn_covered))

    def _cell_elements(self, sheet: str) -> Js:
        if sheet not in self._elements:
            cells = ", ".join(f"#{_table_id(block)} td" for block in self._sheets[sheet])
            self._elements[sheet] = node("chart").element.querySelectorAll(cells)
        return self._elements[sheet]

    def _focus(self, cell: Cell | None, scroll: bool) -> None:
        if cell:
            self.cell_node(cell).element.focus(preventScroll=not scroll)
        elif _cell_of(document.activeElement):
            document.activeElement.closest("table").focus(preventScroll=True)

    def _pointed_at(self, event: Js) -> Selection | None:
        """What a press selects: a cell, or the row, column or block of a heading."""
        if cell := _cell_of(event.target):
            selection = self._cursor.selection
            return Selection(selection.anchor if selection and event.shiftKey else cell, cell)
        heading = event.target.closest("th")
        if not heading:
            return None
        block = heading.closest("table").id.removesuffix("-block").replace("-", " ")
        if hand := heading.getAttribute("data-row"):
            return Selection.of_row(hand)
        up = heading.getAttribute("data-column")
        return Selection.of_column(block, up) if up else Selection.of_block(block)

    def _on_pointer_down(self, event: Js) -> None:
        self._pointer_type = event.pointerType
        # A finger that is not painting may be scrolling, so it selects only once it has tapped.
        if event.button or (event.pointerType == "touch" and not self._cursor.brush):
            return
        if selection := self._pointed_at(event):
            event.preventDefault()
            if event.target.hasPointerCapture(event.pointerId):
                event.target.releasePointerCapture(event.pointerId)
            self.app.notify("cells-pressed", selection)

    def _on_pointer_over(self, event: Js) -> None:
        if self._cursor.is_dragging and (cell := _cell_of(event.target)):
            self.app.notify("cells-dragged", cell)

    def _on_pointer_up(self, _: Js) -> None:
        if self._cursor.is_dragging:
            self.app.run("cells-released")

    def _on_pointer_cancel(self, _: Js) -> None:
        """The finger turned out to be scrolling."""
        if self._cursor.is_dragging:
            self.app.notify("cells-left")

    def _on_click(self, event: Js) -> None:
        tapped = self._pointer_type == "touch" and not self._cursor.brush
        if tapped and (selection := self._pointed_at(event)):
            self.app.run("cells-tapped", selection)

    def _on_focus(self, event: Js) -> None:
        cell, selection = _cell_of(event.target), self._cursor.selection
        if cell and not (selection and selection.focus == cell):
            self.app.notify("cell-focused", cell)

    def _on_elsewhere(self, _: Js) -> None:
        if self._cursor.selection and not document.activeElement.closest("#chart td, #dock"):
            self.app.notify("cells-left")


def _cell_of(element: Js) -> Cell | None:
    hand = element.getAttribute("data-hand")
    return Cell(hand, element.getAttribute("data-up")) if hand else None


def _table_id(block: str) -> str:
    return f"{block.replace(' ', '-')}-block"


def _table_markup(block: str) -> str:
    """Like those of the main sheet, which are in the page from the start."""
    sheet, kind = block.split()
    return (
        f'<table id="{_table_id(block)}" role="grid" tabindex="-1" aria-multiselectable="true" '
        f'aria-label="{SHEET_TITLES[sheet]}: {kind} totals, by the dealer\'s up card" '
        "hidden></table>"
    )


def _block_markup(block: str, chart: Chart, is_covered: bool) -> str:
    ups = "".join(f'<th scope="col" data-column="{up}">{up}</th>' for up in UP_CARDS)
    rows = []
    for hand in GRIDS[block]:
        label = hand.split()[-1]
        cells = "".join(
            f'<td role="gridcell" tabindex="-1" data-hand="{hand}" data-up="{up}" '
            f'data-code="{code}">{"" if is_covered else code}</td>'
            for up, code in zip(UP_CARDS, chart.row(hand), strict=True)
        )
        shown = f"{label},{label}" if block == "pair" else label
        heading = f'<th scope="row" data-row="{hand}" aria-label="{hand}">{shown}</th>'
        rows.append(f"<tr>{heading}{cells}</tr>")
    title = block.rsplit(maxsplit=1)[-1].capitalize()
    head = f'<thead><tr><th scope="col" class="corner">{title}</th>{ups}</tr></thead>'
    return f"{head}<tbody>{''.join(rows)}</tbody>"
