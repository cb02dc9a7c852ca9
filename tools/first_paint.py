"""Draws a newcomer's table, chart and edge into index.html, with the page's own panels.

It stands in for the browser's modules, so it runs as a process of its own:
`python -m tools.first_paint PAGE`.
"""

import html
import json
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from game.analysis import analyse
from game.app.app import App
from game.app.edge.edge import KnownEdge
from game.app.edge.questions import FrozenChart, odds_rules
from game.app.loop.host import Host
from game.core.codec import dump
from game.core.money import REGION_SIGNS
from tools.paper_browser import paper_browser
from tools.paper_dom import nothing


def painted(markup: str) -> str:
    nothing_stored: Any = SimpleNamespace(
        get=nothing, set=nothing, remove=nothing, stored_keys=list
    )
    stopped_clock: Any = SimpleNamespace(now_ms=float, after=lambda *_: nothing)
    silent_workers: Any = SimpleNamespace(connect=lambda *_: SimpleNamespace(post=nothing))
    app = App(Host(nothing_stored, stopped_clock, silent_workers))
    rules, chart = odds_rules(app.editor.rules), app.editor.chart
    edge = KnownEdge(rules, FrozenChart.of(chart), analyse(rules, chart).ev)
    built = html.escape(json.dumps(dump(edge)))
    with paper_browser(markup.replace('data-built=""', f'data-built="{built}"')) as js:
        app.view = shell = import_module("page.start").first_shell(app)
        shell.add(import_module("page.edge.header").EdgeHeader)
        app.step()
        script = js.document.querySelector('script[src$="first-paint.js"]')
        script.setAttribute("data-signs", json.dumps(REGION_SIGNS))
        # Not even a script may read the figure as current until it is known whose it is.
        figure = js.document.getElementById("edge")
        script.setAttribute("data-edge", figure.getAttribute("data-ev"))
        figure.removeAttribute("data-ev")
        figure.setAttribute("aria-busy", "true")
        return str(js.document.markup())


if __name__ == "__main__":
    page = Path(sys.argv[1])
    page.write_bytes(painted(page.read_text(encoding="utf-8")).encode())
