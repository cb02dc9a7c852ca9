"""Draws a newcomer's table and chart into index.html, with the panels that draw them in the page.

It stands in for the browser's modules, so it runs as a process of its own:
`python -m tools.first_paint PAGE`.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from game.app.app import App
from game.app.loop.host import Host
from game.core.money import REGION_SIGNS
from tools.paper_browser import paper_browser
from tools.paper_dom import nothing


def painted(markup: str) -> str:
    nothing_stored: Any = SimpleNamespace(
        get=nothing, set=nothing, remove=nothing, stored_keys=list
    )
    stopped_clock: Any = SimpleNamespace(now_ms=float, after=lambda *_: nothing)
    no_workers: Any = None
    with paper_browser(markup) as js:
        app = App(Host(nothing_stored, stopped_clock, no_workers))
        app.view = import_module("page.start").first_shell(app)
        app.step()
        script = js.document.querySelector('script[src$="first-paint.js"]')
        script.setAttribute("data-signs", json.dumps(REGION_SIGNS))
        return str(js.document.markup())


if __name__ == "__main__":
    page = Path(sys.argv[1])
    page.write_bytes(painted(page.read_text(encoding="utf-8")).encode())
