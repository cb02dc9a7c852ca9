"""The count on the felt, on request, and the marks on the chart's indexed cells."""

from game.app.count_texts import indices_count, system_title, unseen_text
from game.app.counting.index_warnings import IndexWarnings
from game.app.table.shown_count import counted_view, shown_count
from game.strategy.counting import signed_count
from page.chart_grid import ChartGrid
from page.dom import Node, node
from page.shell import Panel, Shell

_DOTTED = 20
"""Of the generated indices. A dot for each would mark half of the chart."""


class CountPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._grid = shell.add(ChartGrid)
        self._warnings = self.app.use(IndexWarnings)
        self._overlaid: Node | None = None

    def draw(self) -> None:
        app = self.app
        node("table").attribute("data-counting", app.play.plays_indices)
        self._draw_marks()
        # A replayed round has no count of its own.
        shown = app.play.shows_count and not app.table.replay
        node("count").show(shown)
        if shown:
            view = counted_view(app.table)
            count = shown_count(view, app.counting.counter)
            node("count-system").text(system_title(app.counting.counter.system))
            losing = len(self._warnings.losses)
            warning = f"{indices_count(losing)} {'loses' if losing == 1 else 'lose'}"
            node("count-warning").text(warning if losing else "")
            node("count-running").text(signed_count(count.running))
            starts_low = not view.seen and app.counting.counter.system.missing_tens(view.rules)
            node("count-start").text("Missing 10s count as seen" if starts_low else "")
            node("count-true-row").show(count.true is not None)
            node("count-true").text(signed_count(count.true or 0))
            node("count-bets-row").show(count.for_bets is not None)
            node("count-bets").text(signed_count(count.for_bets or 0))
            node("count-unseen").text(unseen_text(app.counting.counter.system, count.unseen))

    def _draw_marks(self) -> None:
        app, hint = self.app, self.app.hint
        indices = app.counting.leading(_DOTTED).indices if app.play.plays_indices else ()
        self._grid.mark("data-indexed", (index.cell for index in indices))
        node("why").attribute("data-by-index", bool(hint and hint.by_index))
        if self._overlaid:
            self._overlaid.attribute("data-played", None)
            self._overlaid = None
        if hint and hint.cell and hint.code:
            self._overlaid = self._grid.cell_node(hint.cell)
            self._overlaid.attribute("data-played", hint.code)
