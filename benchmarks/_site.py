"""Opens a freshly built site in Chromium, for a benchmark to drive."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks import _memory
from tools import ROOT
from tools.browser import executable
from tools.hosting import hosted

BASIC_AT_VEGAS = "?rules=vegas&chart=basic"
DESK: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}}


@contextmanager
def opened(
    query: str, *, probed: bool, init_script: str = "", checkout: Path = ROOT, **options: Any
) -> Iterator[Page]:
    """The page, once it shows an edge. `probed` lets `_memory` read it."""
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        subprocess.run([sys.executable, "-m", "tools.build", site], cwd=checkout, check=True)
        if probed:
            _memory.add_probes(site)
        with hosted(site) as host, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=executable(playwright))
            page = browser.new_page(**(DESK | options))
            page.add_init_script(init_script)
            page.goto(host + query)
            page.wait_for_selector("#mistakes[aria-busy=false]", state="attached", timeout=120_000)
            yield page
