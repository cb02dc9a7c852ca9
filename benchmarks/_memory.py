"""Reads the memory of the page's Python and the worker's, through probes in a scratch site."""

from pathlib import Path

from playwright.sync_api import Page

from tools.offline import version_folder

FORGET_HANDS = """
from game.play import round, rulebook, settlement
book = rulebook._latest
for facts in book._known.values():
    for memo in (facts.after, facts._after_alike, facts.offers, facts.finished, *facts.choices):
        memo.clear()
book.__init__(book.rules)
for kept in (round._player_card, round._hand_ended, round._acted, settlement._settled):
    kept.cache_clear()
"""
"""The engine's memory of hands has a limit, but fills so slowly that it would pass for a leak."""

_READY = "postMessage({ ready: true });"
_PAGE_PROBE = "\nimport js, pyodide_js\njs.probed = pyodide_js\n"
# The heap's size grows a fifth at a time and with fragmentation, so the bytes in use tell more.
_READ = """() => {
  const objects = probed.runPython("import gc; gc.collect(); len(gc.get_objects())");
  const runtime = probed._module;
  const [FIELDS, IN_USE] = [10, 7]; // Of C's struct mallinfo.
  const info = runtime._malloc(4 * FIELDS);
  runtime._mallinfo(info);
  const inUse = runtime.HEAP32[info / 4 + IN_USE];
  runtime._free(info);
  return [runtime.HEAP8.length, inUse, objects];
}"""


def add_probes(site: Path) -> None:
    """Neither interpreter can be reached from outside the real site."""
    static = version_folder(site) / "static"
    worker, main = static / "js/worker.js", static / "py/main.py"
    worker.write_text(worker.read_text().replace(_READY, f"self.probed = pyodide; {_READY}"))
    main.write_text(main.read_text() + _PAGE_PROBE)


def readings(page: Page) -> dict[str, int]:
    """The heap's size, its bytes in use and the objects, in the page and the analysis worker."""
    worker = next(each for each in page.workers if each.evaluate("self.name") == "analysis")
    found = {}
    page.evaluate("source => probed.runPython(source)", FORGET_HANDS)
    for name, reading in [("page", page.evaluate(_READ)), ("worker", worker.evaluate(_READ))]:
        found[f"{name} heap"], found[f"{name} in use"], found[f"{name} objects"] = reading
    return found


def usage(page: Page) -> str:
    found = readings(page)
    return "; ".join(
        f"{name} {found[f'{name} in use'] / 2**20:.2f} of {found[f'{name} heap'] / 2**20:.1f} MiB, "
        f"{found[f'{name} objects']:,} objects"
        for name in ("page", "worker")
    )
