"""Whether the chart is on show beside a tab that seldom needs it."""

from game.app.chart.chart_editor import ChartEditor
from game.app.chart.cursor import ChartCursor
from game.app.loop.feature import Commands, Feature
from game.app.loop.screen import Screen


class ChartDrawer(Feature):
    """Each view opens with it shut. It opens by itself when the chart is changed or pointed at."""

    def __init__(self, editor: ChartEditor, cursor: ChartCursor, screen: Screen) -> None:
        self.is_open = False
        self._editor, self._cursor, self._screen = editor, cursor, screen
        self._view, self._chart, self._selection = screen.view, editor.chart, cursor.selection
        self._was_awaited = editor.is_awaited

    def commands(self) -> Commands:
        return {
            "toggle-chart": lambda: self.show(not self.is_open),
            "show-chart": self.show,
            "go-to-chart": lambda: self._screen.request("scroll-to", "strategy", "start"),
        }

    def show(self, is_open: bool = True) -> None:
        if is_open != self.is_open:
            self._screen.request("scroll-to-top")
        self.is_open = is_open

    def settle(self) -> None:
        view, chart, selection = self._screen.view, self._editor.chart, self._cursor.selection
        # Basic strategy's arrival for the rules is nobody's edit.
        is_edit = chart != self._chart and not (self._was_awaited and self._editor.is_basic)
        self._was_awaited = self._editor.is_awaited
        if view != self._view:
            self.is_open = False
            self._screen.request("scroll-to-top")
        elif view != "table" and (is_edit or selection not in {None, self._selection}):
            self.show()
        self._view, self._chart, self._selection = view, chart, selection
