"""Watches many rounds, with edits and Lab runs, and reads all that might grow meanwhile."""

from collections.abc import Mapping, Sequence

from playwright.sync_api import Page

from benchmarks import _memory
from game.strategy.chart import Cell

QUERY = "?rules=vegas&chart=basic&seed=1"
ALLOWANCES = {
    "page in use": 300_000,
    "page objects": 1000,
    "worker in use": 300_000,
    "worker objects": 1000,
    "JS heap": 1_000_000,
    "DOM nodes": 600,  # The history's hands vary in length.
    "listeners": 0,
    "save": 5000,
}
"""The most that each may rise, however many rounds are watched. Sizes are in bytes."""

_ROUNDS = "Number(document.querySelector('#history [data-command=replay]')?.value ?? 0)"
_EDIT = """async ([hand, up]) => {
  const cell = document.querySelector(`td[data-hand="${hand}"][data-up="${up}"]`);
  const key = cell.dataset.code === "H" ? "s" : "h";
  cell.focus();
  cell.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  if (cell.dataset.code !== key.toUpperCase()) throw new Error("The edit was not taken.");
  const edge = document.querySelector("#edge");
  while (edge.ariaBusy !== "false") await new Promise(requestAnimationFrame);
  document.querySelector("#undo").click();
}"""
_PATIENCE_MS = 300_000


class Watching:
    """The page must be opened with `QUERY` and, for a `lap`, be of a site with memory probes."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Performance.enable")
        page.set_default_timeout(_PATIENCE_MS)
        self._take_a_deep_bankroll()
        page.click("#watch")
        page.select_option("#speed", "500")
        page.click("#pause")
        page.click("#tab-lab")
        page.click("#lab-settings > summary")
        page.fill("#lab-rounds", "200000")
        page.click("#tab-table")

    @property
    def rounds(self) -> int:
        return int(self._page.evaluate(_ROUNDS))

    def wait_for_round(self, number: int) -> None:
        self._page.wait_for_function(f"() => {_ROUNDS} >= {number}", polling=100)

    def edit(self, cells: Sequence[Cell]) -> None:
        """Change each cell, wait for the exact edge, and undo the change."""
        for hand, up in cells:
            self._page.evaluate(_EDIT, [hand, up])

    def lap(self, rounds: int, cells: Sequence[Cell]) -> dict[str, int]:
        """Watch at least this many more rounds, then pause and take the readings."""
        page, target = self._page, self.rounds + rounds
        page.click("#watch")
        self.edit(cells)
        page.click("#tab-lab")
        page.click("#lab-run")
        page.wait_for_selector("#lab[data-state=done]")
        page.click("#tab-table")
        self.wait_for_round(target)
        page.click("#pause")
        return self._readings()

    def _take_a_deep_bankroll(self) -> None:
        page = self._page
        page.click("#open-seating")
        page.fill("#new-bankroll", "100000")
        page.press("#new-bankroll", "Enter")
        page.fill("#bet", "5")

    def _readings(self) -> dict[str, int]:
        python = _memory.readings(self._page)
        self._devtools.send("HeapProfiler.collectGarbage")
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        browser = {metric["name"]: int(metric["value"]) for metric in metrics}
        return python | {
            "JS heap": browser["JSHeapUsedSize"],
            "DOM nodes": browser["Nodes"],
            "listeners": browser["JSEventListeners"],
            "save": self._page.evaluate("new Blob(Object.entries(localStorage).flat()).size"),
        }


def growth(first: Mapping[str, int], last: Mapping[str, int]) -> dict[str, int]:
    """The rises that pass their allowance."""
    rises = {name: last[name] - first[name] for name in ALLOWANCES}
    return {name: rise for name, rise in rises.items() if rise > ALLOWANCES[name]}
