"""Two charts cell by cell, with the edge of each."""

from game.analysis.wording import edge_text
from game.app.edge.edge import Edge
from game.app.rules.rule_texts import rules_summary
from game.app.saving.chart_comparison import DIALOG, SCREEN, ChartComparison, differences_text
from page.dom import node, options
from page.felt import tone
from page.mini_chart import mini_chart_markup
from page.shell import Panel, Shell


class CompareDialog(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._comparison, self._edge = self.app.use(ChartComparison), self.app.use(Edge)

    def draw(self) -> None:
        if DIALOG not in self.app.screen.dialogs:
            return
        charts, keys = self._comparison.charts, self._comparison.keys
        titles = {key: named.name for key, named in charts.items()} | {SCREEN: "Chart on screen"}
        for side, key in keys.items():
            ev = self._edge.analyst.ev(charts[key].rules, charts[key].chart)
            edge = self._edge.waiting_text if ev is None else edge_text(ev)
            node(f"compare-{side}").html(options(titles))
            node(f"compare-{side}").value(key)
            node(f"compare-{side}-rules").text(rules_summary(charts[key].rules))
            node(f"compare-{side}-edge").text(edge)
            node(f"compare-{side}-edge").attribute("class", tone(ev or 0))
        first, second = (charts[key] for key in keys.values())
        node("compare-verdict").text(self._comparison.verdict)
        node("compare-summary").text(differences_text(first, second))
        markup = mini_chart_markup(second.chart, first.chart, first.rules, second.rules)
        node("compare-chart").html(markup)
