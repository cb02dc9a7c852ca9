"""How soon the Hand tab answers for a new shoe, and whether its memory stays flat."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from playwright.sync_api import Page

from benchmarks import _memory, _peer
from benchmarks._site import BASIC_AT_VEGAS, opened
from game.analysis.composition import Composition
from game.app.hand.entry import write_counts
from game.core.cards import STANDARD_PACK

TURNS = 9
WARM_UP, SHOES = 100, 1000
HANDS = {"hand: 10 6 v 10": ("10 6", "10"), "hand: 2 2 v 2": ("2 2", "2")}
"""A common hand, and the one with the most ways to go on."""
TARGETS = {**dict.fromkeys(HANDS, 0.2), "perfect edge": 0.35}
"""The most that each may take, as a multiple of the peer's time."""

# Seconds by the page's own clock, from the input to the frame that shows each answer.
TYPE_SHOE = """async (gone) => {
  const one = (id) => document.getElementById(id);
  const field = one("calc-type-gone"), start = performance.now();
  field.value = gone;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  const shown = async (figure) => {
    if (figure.ariaBusy !== "true") throw new Error("The page already knew this answer.");
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(figure, { attributeFilter: ["aria-busy"] });
    });
    if (!figure.dataset.ev) throw new Error(`There is no figure with ${gone} gone.`);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return (performance.now() - start) / 1000;
  };
  return Promise.all(["calc-hand", "calc-perfect", "calc-chart-edge"].map(one).map(shown));
}"""


def run() -> None:
    with opened(BASIC_AT_VEGAS, probed=True) as page:
        page.wait_for_selector("#edge-distance:not(:empty)", timeout=120_000)
        page.click("#tab-calculator")
        for fold in ("hand", "gone", "shoe"):
            page.click(f"#calc-fold-{fold}")
        shoes = _new_shoes()
        _peer.report(_times(page, shoes), TARGETS)
        for title, count in [("warm-up", WARM_UP), ("then", SHOES)]:
            for gone in islice(shoes, count):
                page.evaluate(TYPE_SHOE, gone)
            print(f"  {title}, {count:,} shoes: {_memory.usage(page)}", flush=True)


def _times(page: Page, shoes: Iterator[str]) -> dict[str, list[float]]:
    """The peer takes its turn while the page is idle, so that noise falls on both."""
    times = defaultdict[str, list[float]](list)
    for _ in range(TURNS):
        for name, (cards, up) in HANDS.items():
            page.fill("#calc-type-cards", cards)
            page.fill("#calc-type-up", up)
            for figure in ("#calc-hand", "#calc-chart-edge"):
                page.wait_for_selector(f"{figure}[data-ev]")
            hand, perfect, chart = page.evaluate(TYPE_SHOE, next(shoes))
            times[name].append(hand)
            times["perfect edge"].append(perfect)
            times["chart's edge"].append(chart)
        _peer.take_turn(times)
    return times


def _new_shoes() -> Iterator[str]:
    """Six decks dealt to a random depth, as the cards gone."""
    rng = random.Random(1)
    while True:
        yield write_counts(
            Composition.of_cards(rng.sample(STANDARD_PACK.cards * 6, rng.randint(20, 150))).ranks
        )
