"""What each cell costs: the cost view, the inspector, and the list of the costliest cells."""

from game.analysis.report import Analysis
from game.analysis.wording import points
from game.app.chart.chart_editor import with_digit
from game.app.edge import edge_texts
from game.app.edge.edge import Edge
from game.app.stake import Stake
from game.core.money import currency_sign
from game.strategy.chart import DIGITS, UP_CARDS, Cell
from game.strategy.code_words import CODE_MEANINGS
from page.chart_grid import ChartGrid
from page.dom import Node, node
from page.shell import Panel, Shell

_LISTED = 4
_ROW = (
    '<li><button class="quiet" data-command="inspect"></button>'
    '<span class="change"></span><span class="cost"></span>'
    '<button data-command="fix">Fix</button></li>'
)


class CostPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge, self._grid = self.app.use(Edge), shell.add(ChartGrid)
        self._listed: object = None
        self._rows: list[list[Node]] = []
        self._shaded: Analysis | None = None
        node("cost-scale").html(_scale_markup())

    def draw(self) -> None:
        analysis = self._edge.analysis
        shown = self.app.settings.costs and not (
            self.app.cursor.stand_in or self.app.table.own_game
        )
        node("costs").flag("aria-pressed", shown)
        node("strategy").attribute("data-costs", shown)
        node("strategy").attribute("data-stale", analysis is None)
        node("mistakes").flag("aria-busy", not analysis)
        self._draw_inspector(analysis)
        if analysis:
            best, stake = self._edge.best, self.app.stake
            gap = edge_texts.distance_text(analysis.ev, best.ev, stake) if best else ""
            node("edge-distance").text(gap)
        if analysis and shown and analysis is not self._shaded:
            self._shade(analysis)
        listed = analysis, self.app.stake, currency_sign()
        if analysis and listed != self._listed:
            self._listed = listed
            self._draw_list(analysis, self.app.stake)

    def _shade(self, analysis: Analysis) -> None:
        for up in UP_CARDS:
            column = analysis.columns[up]
            if self._shaded and column is self._shaded.columns[up]:
                continue
            for hand, report in column.cells.items():
                level = edge_texts.cost_level(report)
                self._grid.cell_node(Cell(hand, up)).attribute("data-cost", level)
        self._shaded = analysis

    def _draw_inspector(self, analysis: Analysis | None) -> None:
        selection = None if self.app.cursor.brush else self.app.cursor.selection
        single = selection.focus if selection and selection.anchor == selection.focus else None
        report = analysis[single] if analysis and single else None
        node("cell-report").show(single)
        node("cell-report").text(edge_texts.cell_text(report, self.app.stake) if report else "…")
        held = self.app.editor.chart[single] if single else "H"
        digits = {str(digit): with_digit(held, digit) for digit in DIGITS}
        for button, code in ({code: code for code in CODE_MEANINGS} | digits).items():
            gain = report.gains.get(code) if report else None
            ev = analysis.ev + gain if analysis and gain is not None else None
            node(f"edge-{button}").text("" if ev is None else edge_texts.edge_under_code(ev))
            best = report is not None and report.frequency > 0 and gain == report.cost
            node(f"edge-{button}").attribute("class", "best" if best else None)

    def _draw_list(self, analysis: Analysis, stake: Stake) -> None:
        mistakes = analysis.mistakes
        node("mistakes").children([_ROW] * min(len(mistakes), _LISTED))
        # The rows stay in place, so the focus stays on Fix and Enter walks down the list.
        del self._rows[len(mistakes) :]
        for at, mistake in enumerate(mistakes[:_LISTED]):
            if at == len(self._rows):
                parts = node("mistakes").element.children.item(at).children
                self._rows.append([Node(part) for part in parts])
            old, new = edge_texts.mistake_change(mistake, self.app.editor.chart)
            name, change, cost, fix = self._rows[at]
            name.text(edge_texts.mistake_place(mistake))
            change.html(f'{_swatch(old)}<span class="unseen"> to </span>{_swatch(new)}')
            cost.html(
                f"<b>{stake.hourly(mistake.cost)}</b> an hour · {points(mistake.cost)} points"
            )
            name.attribute("value", mistake.place)
            fix.attribute("value", f"{at} {mistake.place}")
            fix.attribute("aria-label", f"Fix {mistake.place}")


def _swatch(code: str) -> str:
    return f'<span class="swatch code-{code}">{code}</span>'


def _scale_markup() -> str:
    labels = ["best", "&gt;0", *(f"{step * 100:g}" for step in edge_texts.COST_STEPS)]
    steps = "".join(f'<span data-cost="{at}">{label}</span>' for at, label in enumerate(labels))
    return (
        "<small>Points lost against the best code, from</small>"
        f'{steps}<span data-cost="never">unused</span>'
    )
