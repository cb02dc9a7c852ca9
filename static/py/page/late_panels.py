"""Panels that load on first use. Panel `x` comes with static/html/x.html and static/css/x.css."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from js import CSSStyleSheet, document, fetch, window
from pyodide.ffi import JsException

from game.app.app import App
from page.dom import in_background

PANELS = {
    "calculator": "page.hand.hand_panel.HandPanel",
    "casino": "page.learn.guide_panel.GuidePanel",
    "coach": "page.coach_panel.CoachPanel",
    "code": "page.code.code_panel.CodePanel",
    "counting": "page.counting.folds.CountingFolds",
    "compare": "page.counting.compare_panel.ComparePanel",
    "countdrill": "page.counting.drill_panel.CountDrillPanel",
    "counter": "page.counting.counter_panel.CounterPanel",
    "counters": "page.saving.counters_dialog.CountersDialog",
    "drill": "page.learn.drill_panel.DrillPanel",
    "exporter": "page.exchange.export_dialog.ExportDialog",
    "importer": "page.exchange.import_dialog.ImportDialog",
    "indices": "page.counting.indices_panel.IndicesPanel",
    "lab": "page.lab.lab_panel.LabPanel",
    "library": "page.saving.charts_dialog.ChartsDialog",
    "plan": "page.counting.plan_panel.PlanPanel",
    "seating": "page.seating_dialog.SeatingDialog",
    "practice": "page.counting.practice_panel.CasinoPracticePanel",
    "share": "page.saving.share_dialog.ShareDialog",
    "side_bets": "page.side_bets_panel.SideBetsPanel",
    "spots": "page.spots_panel.SpotsPanel",
    "syllabus": "page.learn.syllabus_panel.SyllabusPanel",
    "trace": "page.code.trace_panel.TracePanel",
    "tutorial": "page.learn.tutorial_panel.TutorialPanel",
}
_HOMES = {
    "seating": "settings-home",
    "side_bets": "side-bets-section",
    "spots": "spots-home",
    "practice": "count-practice",
    "tutorial": "table",
}
"""Where a panel's markup goes, if not into the element of its own name or else the body."""
_PATIENCE_MS = 700
_LOADING = "Loading that part of Upcard…"


def home_id(name: str) -> str:
    return _HOMES.get(name, name)


def panel_class(name: str) -> Any:
    module, _, kind = PANELS[name].rpartition(".")
    return getattr(import_module(module), kind)


class LatePanels:
    def __init__(self, app: App, add: Callable[[Any], object]) -> None:
        self._app, self._add = app, add
        self._built: dict[str, Any] = {}
        self._latest: dict[str, object] = {}
        self._switches: dict[str, bool] = {}

    def run(self, needs: str | None, command: str, *values: object, errors: str | None) -> None:
        """Run a command once its panel is there, unless it has been given again meanwhile."""

        def run_if_latest(_: object = None) -> None:
            if self._latest[command] is run_if_latest:
                self._app.run(command, *values, errors=errors)

        self._latest[command] = run_if_latest
        if needs:
            self.when_built(needs, run_if_latest)
        else:
            run_if_latest()

    def follow_switch(self, name: str, is_on: bool) -> None:
        """Load a panel when its switch comes on. If that fails, switching on again retries."""
        if is_on and not self._switches.get(name):
            self.when_built(name, lambda _: self._app.step())
        self._switches[name] = is_on

    def is_built(self, name: str) -> bool:
        return name in self._built

    def when_built(self, name: str, then: Callable[[Any], object]) -> None:
        """`then` is given the panel: at once, if it is there already."""
        if name in self._built:
            then(self._built[name])
        else:
            in_background(self._build(name, then))

    async def _build(self, name: str, then: Callable[[Any], object]) -> None:
        cancel_word = self._app.host.clock.after(_PATIENCE_MS, self._say_loading)
        try:
            markup, style = [
                await _text(f"static/{kind}/{name}.{kind}") for kind in ("html", "css")
            ]
            await window.loadLateCode()
        except (JsException, OSError):
            text = "That part of Upcard could not be loaded. Check your connection."
            self._app.notify("toast", text)
            return
        finally:
            cancel_word()
        if self._app.screen.toast == _LOADING:
            self._app.notify("toast", "")
        if name not in self._built:
            sheet = CSSStyleSheet.new()
            sheet.replaceSync(style)
            document.adoptedStyleSheets.push(sheet)
            home = document.getElementById(home_id(name)) or document.body
            home.insertAdjacentHTML("beforeend", markup)
            self._built[name] = self._add(panel_class(name))
        then(self._built[name])

    def _say_loading(self) -> None:
        self._app.notify("toast", _LOADING)


async def _text(path: str) -> str:
    response = await fetch(path)
    if not response.ok:
        raise OSError(path)
    return str(await response.text())
