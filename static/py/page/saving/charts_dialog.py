"""My charts: the list of named charts, and the dialogs that it leads to."""

from game.analysis.wording import edge_name, percent
from game.app.edge.edge import Edge
from game.app.rules.rule_texts import rules_summary
from game.app.saving.my_charts import MyCharts
from game.app.saving.safekeeping import Safekeeping
from game.formats.named_chart import NamedChart
from page.dom import escape, node
from page.felt import tone
from page.saving.backup_dialog import BackupDialog
from page.saving.compare_dialog import CompareDialog
from page.saving.list_dialog import ListDialog
from page.shell import Shell


class ChartsDialog(ListDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.app.use(MyCharts))
        self._library, self._edge = self.app.use(MyCharts), self.app.use(Edge)
        self._safekeeping = self.app.use(Safekeeping)
        shell.add(CompareDialog)
        shell.add(BackupDialog)

    def draw(self) -> None:
        if self._library.dialog not in self.app.screen.dialogs:
            return
        library, screen = self._library, self._library.on_screen
        node("library-screen").text(f"“{screen.name}”: {rules_summary(screen.rules)}")
        node("library-kept").text(self._safekeeping.text)
        node("unsaved-text").text(f"“{screen.name}” is not saved with these plays and rules.")
        self._draw_list([self._row(key, screen) for key in library.charts])
        # Edges arrive one by one, and must not replace a row whose button has the focus.
        edges = node("library-list").element.querySelectorAll(".library-edge")
        for element, named in zip(edges, library.charts.values(), strict=False):
            element.innerHTML = self._edge_markup(named)

    def _edge_markup(self, named: NamedChart) -> str:
        ev = self._edge.analyst.ev(named.rules, named.chart)
        if ev is None:
            return f"<small>{escape(self._edge.waiting_text)}</small>"
        return f'<small>{edge_name(ev)}</small> <b class="{tone(ev)}">{percent(abs(ev))}</b>'

    def _row(self, key: str, screen: NamedChart) -> str:
        named = self._library.charts[key]
        is_same = (named.chart, named.rules) == (screen.chart, screen.rules)
        is_open = named.name == self.app.editor.strategy.own_name
        badge = f"<mark>{'Open' if is_same else 'Open, changed'}</mark>" if is_open else ""
        titles = "Open", "Update", "Compare", "Rename", "Duplicate", "Delete"
        buttons = self._buttons(key, named.name, titles, ["Update"] if is_same else [])
        return (
            f"<li><h3><bdi>{escape(named.name)}</bdi> {badge}</h3>"
            f'<p class="shelf-summary">{escape(rules_summary(named.rules))}</p>'
            f'<p class="library-edge"></p>{buttons}</li>'
        )
