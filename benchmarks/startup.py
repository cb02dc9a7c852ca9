"""Time from navigation to a ready page: Upcard against an empty page on the stock runtime."""

import shutil
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from tools import node
from tools.browser import executable
from tools.build import build
from tools.hosting import SlowHost, hosted, running

WARM_UPS = 2
WARM_STARTS = 9
TARGET = 0.45
LINK_BITS_A_SECOND = 10e6
LINK_LATENCY_S = 0.02
# Each page stays open this long, as a visitor's would, so that the browser can cache its code.
STAY_MS = 3000

EMPTY_PAGE = """<!doctype html>
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.dataset.ready = "true"
</script>
"""
# The page's own clock, so that the driver's delays are left out. As soon as it can, it makes the
# chart hit on 20. The build knows no edge for that chart, so the next comes from the worker.
STOPWATCH = """
window.times = {};
new MutationObserver(() => {
  const cell = document.querySelector('td[data-hand="hard 20"][data-up="10"]');
  const isEdited = cell?.dataset.code === "H";
  if (window.edge?.dataset.ev) times.shown ??= performance.now();
  if (window.edge?.dataset.ev && isEdited) times.live ??= performance.now();
  if (times.ready || !document.documentElement.dataset.ready) return;
  times.ready = performance.now();
  if (cell && !isEdited) setTimeout(() => {
    cell.focus();
    cell.dispatchEvent(new KeyboardEvent("keydown", { key: "h", bubbles: true }));
  });
}).observe(document, { subtree: true, attributeFilter: ["data-ready", "data-ev"] });
"""
READ_STOPWATCH = """() => {
  const painted = performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
  const shown = Math.max(painted, times.shown);
  const moments = [performance.timeOrigin, painted, shown, times.ready, times.live];
  return times.ready && (times.live || !window.edge) && moments.map((ms) => ms / 1000 || 0);
}"""


class Start(NamedTuple):
    """In seconds from `began`. A page with nothing to read, or no edge, has 0 there."""

    began: float
    painted: float
    edge_shown: float
    ready: float
    edge_live: float


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        sites, names = Path(scratch, "sites"), ["stock", "upcard"]
        build_stock(sites / "stock")
        build(sites / "upcard")
        print(f"  first visit at {LINK_BITS_A_SECOND / 1e6:.0f} Mbit/s, gzipped")
        for name in names:
            _report_first_visit(playwright, sites / name, Path(scratch, f"{name}-first"))
        print("  from this machine")
        report_starts(measure(playwright, sites, names, Path(scratch)))


def _report_first_visit(playwright: Playwright, site: Path, profile: Path) -> None:
    host = SlowHost(site, LINK_BITS_A_SECOND, LINK_LATENCY_S)
    with running(host) as url, _profile(playwright, profile) as browser:
        start = _start(browser, url)

    def by(seconds: float) -> str:
        size = sum(size for at, size in host.sent if at <= start.began + seconds)
        return f"{seconds:.2f} s ({size / 1e6:.2f} MB)"

    moments = {
        "first paint": start.painted,
        "edge shown": start.edge_shown,
        "ready": start.ready,
        "edge live": start.edge_live,
    }
    print(f"  {site.name:7}", ", ".join(f"{name} {by(at)}" for name, at in moments.items() if at))


def report_starts(starts: dict[str, list[Start]]) -> None:
    warm = {}
    for name, (cold, *later) in starts.items():
        ready = [start.ready for start in later[WARM_UPS:]]
        warm[name] = statistics.median(ready)
        spread = f"{min(ready):.2f} to {max(ready):.2f}"
        print(f"  {name:7} ready: cold {cold.ready:.2f} s, warm {warm[name]:.2f} s ({spread})")
        if edge := statistics.median(start.edge_live for start in later[WARM_UPS:]):
            print(f"  {name:7} edge live: cold {cold.edge_live:.2f} s, warm {edge:.2f} s")
    print(f"  warm ratio {warm['upcard'] / warm['stock']:.2f} (target: at most {TARGET})")


def build_stock(site: Path) -> None:
    packages = node.packages()
    shutil.copytree(packages / "@pyscript/core/dist", site / "pyscript")
    shutil.copytree(packages / "pyodide", site / "pyodide")
    (site / "index.html").write_text(EMPTY_PAGE)


def measure(
    playwright: Playwright, sites: Path, names: list[str], profiles: Path
) -> dict[str, list[Start]]:
    """Each start of each site. They take turns, so that noise falls on both."""
    starts: dict[str, list[Start]] = {name: [] for name in names}
    with hosted(sites) as host, ExitStack() as stack:
        browsers = {
            name: stack.enter_context(_profile(playwright, profiles / name)) for name in names
        }
        for _ in range(1 + WARM_UPS + WARM_STARTS):
            for name, browser in browsers.items():
                starts[name].append(_start(browser, f"{host}{name}/"))
    return starts


def _profile(playwright: Playwright, folder: Path) -> BrowserContext:
    """On disk, as a visitor's is: a private window's cache is too small for Pyodide."""
    chromium = executable(playwright)
    return playwright.chromium.launch_persistent_context(folder, executable_path=chromium)


def _start(profile: BrowserContext, url: str) -> Start:
    with profile.new_page() as page:
        page.add_init_script(STOPWATCH)
        page.goto(url)
        times = page.wait_for_function(READ_STOPWATCH, polling=100, timeout=120_000).json_value()
        page.wait_for_timeout(STAY_MS)
        return Start(*times)
