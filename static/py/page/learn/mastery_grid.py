"""The chart while drilling: mastery painted on it, its codes hidden, and cells picked on it."""

from collections import Counter

from game.app.learn import drill_texts
from game.app.learn.drill import Drill
from game.strategy.chart import Cell
from page.chart_grid import ChartGrid
from page.dom import node
from page.shell import Panel, Shell

_HOW_TO_PICK = "Click, drag or press Space on cells to drill just those."


class MasteryGrid(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._grid, self._drill = shell.add(ChartGrid), self.app.use(Drill)
        self._painted: tuple[object, ...] | None = None
        self._looks: dict[Cell, tuple[str, str | None, bool, str | None]] = {}
        node("strategy").element.append(node("drill-legend").element)

    def draw(self) -> None:
        drill, notebook = self._drill, self._drill.notebook
        choices = notebook.source, notebook.focus, notebook.covered, notebook.picked
        state = drill.habits, drill.last, choices
        if not drill.is_shown:
            self._put_away()
        elif state != self._painted:
            self._painted = state
            self._paint()

    def _put_away(self) -> None:
        if self._painted is not None:
            self._painted = None
            self._show(None)
            for cell in self._looks:
                self._grid.cell_node(cell).attribute("aria-label", None)
            self._looks = {}

    def _show(self, mode: str | None) -> None:
        node("strategy").attribute("data-drill", mode)
        node("drill-legend").show(mode)

    def _paint(self) -> None:
        drill, notebook = self._drill, self._drill.notebook
        lessons = drill.course.lessons if drill.course else None
        picked = notebook.picked if notebook.focus == "picked" else frozenset()
        levels = dict.fromkeys(drill.cells, "never" if lessons else "new")
        levels |= {cell: notebook.progress.mastery(each) for cell, each in (lessons or {}).items()}
        lit, cursor = self._lit_codes(), self.app.cursor
        chart = cursor.stand_in or self.app.editor.chart
        for cell, level in levels.items():
            code = lit.get(cell) or (None if cursor.is_covered else chart[cell])
            look = level, lit.get(cell), cell in picked, code
            if look != self._looks.get(cell):
                self._looks[cell] = look
                words = (code, drill_texts.MASTERY_NAMES[level], "picked" if cell in picked else "")
                cell_node = self._grid.cell_node(cell)
                cell_node.attribute("data-mastery", level)
                cell_node.attribute("data-lit", lit.get(cell))
                cell_node.attribute("data-picked", cell in picked)
                cell_node.attribute("aria-label", ", ".join(filter(None, words)))
        self._show("covered" if cursor.is_covered else "open")
        node("drill-levels").html(_legend_markup(Counter(levels.values())))
        count = f"{len(picked)} picked. " if picked else ""
        node("drill-picking").text(count + _HOW_TO_PICK if self.app.cursor.is_picking else "")
        node("drill-unpick").show(picked)
        left_out = [cell for cell in drill.wanted if levels[cell] == "never"]
        node("drill-left-out").text(drill_texts.left_out_text(left_out))

    def _lit_codes(self) -> dict[Cell, str]:
        last = self._drill.last
        return {cell: last.chart[cell] for cell in last.cells} if last and not last.is_right else {}


def _legend_markup(counts: Counter[str]) -> str:
    return "".join(
        f'<li><i data-mastery="{level}"></i>{name} <b>{counts[level]}</b></li>'
        for level, name in drill_texts.MASTERY_NAMES.items()
    )
