"""How soon the page shows the exact edge, and whether its memory stays flat."""

import itertools
import random
from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks import _memory, _peer
from benchmarks._site import BASIC_AT_VEGAS, opened
from game.core.rules import CHOICES
from game.strategy.chart import CELLS, Cell

TURNS = 9
EDITS_A_TURN = 5
EDITS, RULE_CHANGES = 1000, 100
TARGETS = {"edit": 0.2, "rules, same decks": 2, "rules, new decks": 0.8, "best chart": 6}
"""The most that each may take, as a multiple of the peer's time."""

# Each step resolves to seconds by the page's own clock, up to the frame that shows the answer.
STEPS = """() => {
  const one = (selector) => document.querySelector(selector);
  const until = (test) => new Promise((resolve) => {
    if (test()) return resolve();
    const observer = new MutationObserver(() => test() && resolve(observer.disconnect()));
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const shown = async (test, start) => {
    await until(test);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return (performance.now() - start) / 1000;
  };
  const edge = () => one("#edge").ariaBusy === "false";
  const best = () => edge() && one("#edge-distance").textContent;
  window.steps = {
    idle: () => until(() => best() && !one("dialog[open] .worth[aria-busy=true]")),
    async edit([hand, up]) {
      const cell = one(`td[data-hand="${hand}"][data-up="${up}"]`);
      cell.focus();
      const key = cell.dataset.code === "H" ? "s" : "h", start = performance.now();
      cell.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
      if (cell.dataset.code !== key.toUpperCase()) throw new Error("The edit was not taken.");
      return { cached: edge(), edge: await shown(edge, start) };
    },
    async rule([key, value]) {
      const field = one(`#rule-${key}`), start = performance.now();
      field.value = value;
      field.dispatchEvent(new Event("change", { bubbles: true }));
      return { cached: edge(), edge: await shown(edge, start), best: await shown(best, start) };
    },
  };
}"""


def run() -> None:
    with opened(BASIC_AT_VEGAS, probed=True) as page:
        page.click("#costs")
        page.evaluate(STEPS)
        _peer.report(_times(page), TARGETS)
        _report_memory(page)


def _times(page: Page) -> dict[str, list[float]]:
    """The peer takes its turn while the page is idle, so that noise falls on both."""
    times = defaultdict[str, list[float]](list)
    cells = iter(random.Random(1).sample(CELLS, TURNS * EDITS_A_TURN))
    for key, value in itertools.islice(_new_rules(), TURNS):
        page.evaluate("steps.idle()")
        _peer.take_turn(times)
        for cell in itertools.islice(cells, EDITS_A_TURN):
            times["edit"].append(uncached(edit(page, cell))["edge"])
        page.click("[data-command=open-rules]")
        times["rules, same decks"].append(uncached(change(page, key, value))["edge"])
        # The timed change of decks is back to six, at a table that has not been seen.
        change(page, "decks", "5")
        allowed = page.input_value("#rule-double_after_split") == "true"
        change(page, "double_after_split", str(not allowed).lower())
        timing = uncached(change(page, "decks", "6"))
        times["rules, new decks"].append(timing["edge"])
        times["best chart"].append(timing["best"])
        page.keyboard.press("Escape")
    return times


def _new_rules() -> Iterator[tuple[str, str]]:
    """Each leads to a table that has not been seen."""
    yield from (("blackjack_pays", str(pays)) for pays in CHOICES["blackjack_pays"][1:])
    yield "surrender", "late"
    yield from (("blackjack_pays", str(pays)) for pays in CHOICES["blackjack_pays"][:-1])


def edit(page: Page, cell: Cell) -> dict[str, float]:
    return dict(page.evaluate("cell => steps.edit(cell)", list(cell)))


def change(page: Page, key: str, value: str) -> dict[str, float]:
    page.evaluate("steps.idle()")
    return dict(page.evaluate("rule => steps.rule(rule)", [key, value]))


def uncached(timing: dict[str, float]) -> dict[str, float]:
    if timing["cached"]:
        raise RuntimeError("The page already knew this answer, so its time would flatter it.")
    return timing


def _report_memory(page: Page) -> None:
    rng = random.Random(2)
    # The warm-up fills every cache, and the 200 steps of undo.
    for title, edits, changes in [("warm-up", 300, 30), ("then", EDITS, RULE_CHANGES)]:
        for _ in range(changes):
            for _ in range(edits // changes):
                edit(page, rng.choice(CELLS))
            key = rng.choice(list(CHOICES))
            now = page.input_value(f"#rule-{key}")
            values = [str(value).lower() for value in CHOICES[key]]
            change(page, key, rng.choice([value for value in values if value != now]))
        print(f"  {title}, {edits:,} edits and {changes} rule changes: {_memory.usage(page)}")
