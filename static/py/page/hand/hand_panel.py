"""The Hand tab's answer: the play, each play's value, and the edge before the deal."""

from game.analysis.perfect_report import PerfectPlay
from game.analysis.position import HandValues, Position
from game.analysis.wording import edge_name, insurance_gain_text, percent
from game.app.edge.edge import Edge
from game.app.hand import hand_texts as texts
from game.app.hand.figures import HandFigures
from game.app.hand.hand_tab import FOLDS, HandTab
from page.dom import node
from page.edge.bars import dealer_bars_markup
from page.edge.odds import action_values_markup
from page.felt import tone
from page.hand.entry_panel import EntryPanel
from page.hand.shoe_panel import ShoePanel
from page.shell import Panel, Shell

_HEADLINE = ("play", "margin", "worth", "chart-play", "insurance")
_DETAIL = ("basis", "values", "dealer")


class HandPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._hand_tab, self._edge = self.app.use(HandTab), self.app.use(Edge)
        shell.add(EntryPanel)
        shell.add(ShoePanel)

    def draw(self) -> None:
        if not (figures := self._hand_tab.figures):
            return
        for name in FOLDS:
            node(f"calc-fold-{name}").flag("aria-expanded", name in self._hand_tab.folds)
            node(f"calc-{name}").show(name in self._hand_tab.folds)
        self._draw_hand(figures.hand, self._hand_tab.position)
        _draw_edges(figures)

    def _draw_hand(self, values: HandValues | str | None, position: Position | str) -> None:
        """While it is busy, the last table keeps its place, greyed out."""
        node("calc-hand").flag("aria-busy", values is None)
        node("calc-headline").flag("aria-busy", values is None)
        if not (isinstance(values, HandValues) and isinstance(position, Position)):
            node("calc-hand").attribute("data-ev", None)
            node("calc-title").text(str(values or self._edge.waiting_text))
            for name in _HEADLINE if values is None else _HEADLINE + _DETAIL:
                node(f"calc-{name}").text("")
            return
        rules, chart, bet = self._hand_tab.rules, self.app.editor.chart, self.app.usual_bet
        node("calc-hand").attribute("data-ev", repr(values.actions[values.best]))
        node("calc-title").text(texts.position_text(position))
        node("calc-play").text(texts.play_text(rules, position, values))
        node("calc-worth").text(texts.worth_text(values, bet))
        node("calc-margin").text(texts.margin_text(values, bet, is_doubled=position.doubles > 0))
        node("calc-chart-play").text(texts.chart_text(chart, rules, position, values, bet))
        node("calc-insurance").text("" if position.offer else texts.insurance_text(values, bet))
        node("calc-basis").text(texts.basis_text(rules, position, values, bet))
        node("calc-values").html(action_values_markup(values.actions, bet))
        node("calc-dealer").html(dealer_bars_markup(values.dealer))


def _draw_edges(figures: HandFigures) -> None:
    perfect = figures.perfect
    _draw_edge("calc-perfect", perfect.ev if isinstance(perfect, PerfectPlay) else perfect)
    _draw_edge("calc-chart-edge", figures.chart_ev)
    note = insurance_gain_text(perfect.insurance) if isinstance(perfect, PerfectPlay) else perfect
    fault = figures.chart_ev if isinstance(figures.chart_ev, str) else ""
    node("calc-edge-note").text(note or fault)


def _draw_edge(name: str, ev: float | str | None) -> None:
    figure = node(name)
    figure.flag("aria-busy", ev is None)
    if ev is None or isinstance(ev, str):
        figure.attribute("data-ev", None)
        figure.html("<b>…</b>" if ev is None else "<b>\N{EN DASH}</b>")
    else:
        figure.attribute("data-ev", repr(ev))
        figure.html(f'<b class="{tone(ev)}">{percent(abs(ev), 3)}</b> {edge_name(ev).lower()}')
