"""Spanish 21 and Free Bet in the page, each as a multiple of the classic game's time."""

import random
import statistics

from playwright.sync_api import Page

from benchmarks import edge, simulation
from benchmarks._site import opened
from game.strategy.chart import CELLS

CLASSIC, OTHERS = "vegas", ("spanish-21", "free-bet")
EDITS = 30
NEW_DECKS = ("8", "4", "7", "5")
TARGETS = {"edit": 3, "best chart": 10, "simulation": 1 / 0.7}


def run() -> None:
    with opened("", probed=False) as page:
        site = page.url
        times = {name: _times(page, site, name) for name in (CLASSIC, *OTHERS)}
    for work, target in TARGETS.items():
        classic = times[CLASSIC][work]
        others = ", ".join(f"{name} {times[name][work] / classic:.2f}" for name in OTHERS)
        print(f"  {work}: {classic:.3f} s at {CLASSIC}; {others} (target: at most {target:.2f})")


def _times(page: Page, site: str, preset: str) -> dict[str, float]:
    page.goto(f"{site}?rules={preset}&chart=basic")
    page.wait_for_selector("#edge[aria-busy=false]", timeout=120_000)
    seconds = 1e7 / simulation.lab_rate(page, None, 1)
    page.click("#tab-table")
    page.evaluate(edge.STEPS)
    page.click("[data-command=open-rules]")
    charts = [edge.uncached(edge.change(page, "decks", decks))["best"] for decks in NEW_DECKS]
    page.keyboard.press("Escape")
    page.evaluate("steps.idle()")
    cells = random.Random(3).sample(CELLS, EDITS)
    edits = [edge.uncached(edge.edit(page, cell))["edge"] for cell in cells]
    medians = {"edit": statistics.median(edits), "best chart": statistics.median(charts)}
    return medians | {"simulation": seconds}
