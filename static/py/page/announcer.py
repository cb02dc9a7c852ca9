"""Tells a screen reader what the felt, the header and the chart's colours show."""

from game.app.edge.edge import Edge
from game.app.edge.edge_texts import cell_description, edge_news
from game.app.narrator import Narrator
from game.app.rules import rules_form
from page.chart_grid import ChartGrid
from page.dom import node
from page.shell import Panel, Shell


class Announcer(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._grid, self._edge = shell.add(ChartGrid), self.app.use(Edge)
        self._narrator = Narrator(self.app)
        self._edge_told: float | None = None

    def draw(self) -> None:
        self._tell_table()
        self._tell_edge()
        self._describe_cell()

    def _tell_table(self) -> None:
        if self.app.screen.tab == "table" and (news := self._narrator.news()):
            # Written even if it is the same as the last, since it has happened again.
            node("table-spoken").element.textContent = news

    def _tell_edge(self) -> None:
        before, ev = self._edge_told, self._edge.ev
        if not self._edge.is_current or ev is None or ev == before:
            return
        self._edge_told = ev
        if before is not None:
            # Nothing behind an open dialog is heard.
            place = "rules" if rules_form.DIALOG in self.app.screen.dialogs else "edge"
            node(f"{place}-spoken").text(edge_news(before, ev))

    def _describe_cell(self) -> None:
        selection, words = self.app.cursor.selection, ""
        # A drill that hides the user's chart hides it from the ear too.
        if selection and not (self.app.cursor.is_covered or self.app.cursor.stand_in):
            words = cell_description(self.app, selection.focus, self._edge.analysis)
        node("cell-spoken").text(words)
        cells = [selection.focus] if selection else []
        self._grid.mark("aria-describedby", cells, "cell-spoken")
