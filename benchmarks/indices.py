"""How soon the page shows a whole set of indices for a table that it has not seen."""

from collections import defaultdict

from playwright.sync_api import Page

from benchmarks import _peer
from benchmarks._site import BASIC_AT_VEGAS, opened

PAYOUTS = ("6:5", "7:5", "1:1", "2:1")
TARGETS = {"a whole set": 4}
"""The most that it may take, as a multiple of the peer's time."""

# Resolves to seconds by the page's own clock, up to the frame that shows the indices, or to null
# if the page knew them already.
CHANGE = """async ([key, value]) => {
  const view = document.querySelector("#indices-list");
  const field = document.querySelector(`#rule-${key}`), start = performance.now();
  field.value = value;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  if (!view.hasAttribute("hidden")) return null;
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!view.hasAttribute("hidden")) resolve(observer.disconnect());
    });
    observer.observe(view, { attributes: true });
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return (performance.now() - start) / 1000;
}"""


def run() -> None:
    with opened(BASIC_AT_VEGAS, probed=False) as page:
        page.get_by_role("tab", name="Count").click()
        page.click("#open-countdrill")
        page.click("#indices-fold > summary")
        page.wait_for_selector("#indices-rows tr", timeout=120_000)
        page.locator("[data-command=open-rules]:visible").first.click()
        page.wait_for_selector("dialog[open] #rule-decks")
        _peer.report(_times(page), TARGETS)


def _times(page: Page) -> dict[str, list[float]]:
    """Each timed change is from five decks to six, with a new payout and a new penetration."""
    times = defaultdict[str, list[float]](list)
    for turn, pays in enumerate(PAYOUTS):
        page.evaluate(CHANGE, ["decks", "5"])
        page.evaluate(CHANGE, ["blackjack_pays", pays])
        page.evaluate(CHANGE, ["shuffle_after", str(200 + turn)])
        _peer.take_turn(times)
        if (seconds := page.evaluate(CHANGE, ["decks", "6"])) is None:
            raise RuntimeError("The page already knew this set, so its time would flatter it.")
        times["a whole set"].append(seconds)
    return times
