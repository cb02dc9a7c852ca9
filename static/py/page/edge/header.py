"""The house edge in the header, what the last change did to it, and the best chart's dialog."""

import json

from game.analysis.wording import edge_name, percent
from game.app.edge import edge_texts
from game.app.edge.edge import BEST_DIALOG, Edge, KnownEdge
from game.app.rules.rule_texts import rules_summary
from game.core.codec import load
from game.core.money import currency_sign
from page.dom import node
from page.felt import tone
from page.mini_chart import mini_chart_markup
from page.shell import Panel, Shell


class EdgeHeader(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge = self.app.use(Edge)
        if built := node("edge-figures").element.getAttribute("data-built"):
            self._edge.built = load(KnownEdge, json.loads(built))

    def draw(self) -> None:
        edge, failure, game = self._edge, self._edge.failure, self.app.table.own_game
        ev, is_current = edge.ev, edge.is_current
        node("edge").flag("aria-busy", not is_current)
        node("edge").attribute("data-ev", repr(ev) if is_current and not game else None)
        node("body").attribute("data-own-game", bool(game))
        node("edge-figures").attribute("data-stale", not is_current)
        node("edge-of").text(self.app.editor.name)
        node("retry-analysis").show(failure)
        why = "The edge and hints cannot follow your game." if game else ""
        node("edge-failure").text(why or (edge.waiting_text if failure else ""))
        node("edge-failure").attribute("title", failure)
        if ev is not None and is_current:
            self._draw_figures(ev, edge.ev_before)

    def _draw_figures(self, ev: float, before: float | None) -> None:
        stake = self.app.stake
        node("edge-name").text(edge_name(ev))
        node("edge").text(percent(abs(ev)))
        node("edge").attribute("class", tone(ev))
        node("edge").attribute("title", edge_texts.exact_text(ev, stake))
        node("edge-hourly").text(edge_texts.hourly_text(ev, stake))
        gain = 0 if before is None else round(ev - before, 12)
        node("edge-change").text("" if before is None else edge_texts.edit_text(gain, stake))
        node("edge-change").attribute("class", tone(gain))


class BestDialog(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge = self.app.use(Edge)
        self._drawn: object = None

    def draw(self) -> None:
        if BEST_DIALOG not in self.app.screen.dialogs:
            return
        best, analysis, chart = self._edge.best, self._edge.analysis, self.app.editor.chart
        stake, rules = self.app.stake, self.app.editor.rules
        node("best-rules").text(rules_summary(rules))
        node("apply-best").enable(best and best.chart != chart)
        if not (best and analysis):
            self._drawn = None
            node("best-summary").text(self._edge.waiting_text)
            node("best-chart").html("")
        elif (best, analysis, stake, currency_sign()) != self._drawn:
            self._drawn = best, analysis, stake, currency_sign()
            node("best-summary").text(edge_texts.best_text(rules, best, chart, analysis.ev, stake))
            node("best-chart").html(mini_chart_markup(best.chart, chart, rules))
