"""The wide benchmark's rows for the page: at a desk, and as a slow phone."""

import statistics
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Page

from benchmarks import _wide_jobs, calculator, edge, indices, simulation
from benchmarks._site import opened
from benchmarks._wide_peers import farmer, hhoppe
from benchmarks._wide_rows import GAMES, Gauge, Row, Trial, reach, sizes, wait
from game.strategy.chart import CELLS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SLOWDOWN = 4
TAPS = 30
TAP, TAB = reach(0.1), reach(0.5)
LOOK_MS = 300
"""A person looks at a tab before leaving it."""
LAB_ROUNDS = 30_000_000
PLAYS = "#actions button, #offer button, #deal, #way-on"
FULL_TABLE = "&seats=other,other,other,you,other,other,other"
VIEWS = {
    "Hand": ("#tab-calculator", "#calc-card-keys button"),
    "Learn": ("#tab-learn", "#casino-bet, #drill-cards > *"),
    "Learn, drill": ("#open-drill", "#drill-cards > *"),
    "Count": ("#tab-counting", "#counter-cards > *, #practice-title"),
    "Count, drills": ("#open-countdrill", "#countdrill-kinds button"),
    "Count, plan": ("#open-plan", "#plan-headline:not(:empty)"),
    "Count, practice": ("#open-practice", "#practice-title:not(:empty)"),
    "Lab": ("#tab-lab", "#lab-experiments button"),
    "Code": ("#tab-code", "#code-editor"),
    "Table": ("#tab-table", "#felt"),
}
"""What to tap for each, in order, and what then shows."""
_STEPS = Path(__file__).with_name("_wide_steps.js").read_text(encoding="utf-8")


class Visitor:
    def __init__(self, page: Page, seed: int, slowdown: int) -> None:
        self.page, self.rng = page, Random(seed)
        self._site, self._slowdown = page.url, slowdown
        self._devtools = page.context.new_cdp_session(page)

    def arrive(self, game: str = "vegas", query: str = "") -> Page:
        """With nothing saved, once the page has worked out the best chart."""
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        seed = self.rng.randrange(10**6)
        self.page.goto(f"{self._site}?rules={game}&chart=basic&seed={seed}{query}")
        self.page.wait_for_selector("#edge-distance:not(:empty)", state="attached", timeout=120_000)
        self.page.evaluate(_STEPS)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": self._slowdown})
        return self.page

    def tap(self, controls: str, result: str = "body") -> float:
        given = [controls, result, self.rng.random()]
        return float(self.page.evaluate("given => wide.tap(given)", given))

    def type(self, field: str, text: str, result: str) -> float:
        return float(self.page.evaluate("given => wide.type(given)", [field, text, result]))

    def taps(self, name: str, controls: str) -> Row:
        """The time that nine taps in ten stay within."""
        seconds = [self.tap(controls) for _ in range(TAPS)]
        title = f"tap, {name} (median {1000 * statistics.median(seconds):.0f} ms)"
        return _row(title, TAP, statistics.quantiles(seconds, n=10)[-1])


Scene = Callable[[Visitor], Iterator[Row]]


def _row(name: str, gauge: Gauge, *seconds: float) -> Row:
    return Row(name, gauge(), seconds)


def _game(game: str, visitor: Visitor) -> Iterator[Row]:
    page, rng = visitor.arrive(game), visitor.rng
    page.evaluate(edge.STEPS)
    edits = [edge.edit(page, cell)["edge"] for cell in rng.sample(CELLS, 10)]
    yield _row(f"edit a cell, {game}, 10 times", wait(1), statistics.median(edits), sum(edits))
    page.click("[data-command=open-rules]")
    timing = edge.uncached(edge.change(page, "decks", rng.choice("457")))
    yield _row(f"new decks, the edge, {game}", farmer(1), timing["edge"])
    yield _row(f"new decks, the best chart, {game}", wait(1), timing["best"])
    page.keyboard.press("Escape")
    for control in ("#tab-lab", "#lab-settings > summary"):
        page.click(control)
    seconds = [_lab(page, "#lab-rounds", rounds) for rounds in sizes(LAB_ROUNDS)]
    gauge = hhoppe(LAB_ROUNDS, 4 if game == "vegas" else 2.8)
    yield _row(f"Lab, {game}, {LAB_ROUNDS:,} rounds", gauge, *seconds[1:])
    if game == "vegas":
        page.select_option("#lab-mode", "sessions")
        seconds = [_lab(page, "#lab-sessions", sessions) for sessions in sizes(20_000)]
        yield _row("Lab, 20,000 sessions", wait(1), *seconds[1:])


def _lab(page: Page, field: str, size: int) -> float:
    page.fill(field, str(size))
    return float(page.evaluate(simulation.TIME_A_RUN))


def _hand(visitor: Visitor) -> Iterator[Row]:
    page = visitor.arrive(query="&view=calculator")
    for fold in ("hand", "gone", "shoe"):
        page.click(f"#calc-fold-{fold}")
    page.fill("#calc-type-cards", "2 2")
    page.fill("#calc-type-up", "2")
    page.wait_for_selector("#calc-chart-edge[data-ev]")
    shoes = [page.evaluate(calculator.TYPE_SHOE, " ".join(_wide_jobs.gone())) for _ in range(5)]
    hand, perfect, _ = map(statistics.median, zip(*shoes, strict=True))
    yield _row("Hand, 2,2 against 2", wait(0.1), hand)
    yield _row("Hand, the perfect edge", farmer(0.35), perfect)
    for fold in ("best", "exceptions", "removal"):
        seconds = visitor.tap(f"#calc-fold-{fold}", f"#calc-{fold}-figures[aria-busy=false]")
        yield _row(f"Hand, {fold}", wait(1), seconds)


def _counting(visitor: Visitor) -> Iterator[Row]:
    page = visitor.arrive(query="&view=indices")
    page.wait_for_selector("#indices-rows tr", timeout=120_000)
    page.locator("[data-command=open-rules]:visible").first.click()
    seconds = page.evaluate(indices.CHANGE, ["decks", visitor.rng.choice("578")])
    yield _row("Count, a set of indices", farmer(4), seconds)
    page.keyboard.press("Escape")
    yield _row(
        "Count, a plan's first figures",
        wait(3),
        visitor.tap("#open-plan", "#plan:has(#plan-facts > *)"),
    )


def _files(visitor: Visitor) -> Iterator[Row]:
    page = visitor.arrive()
    for name in ("library", "export", "share", "import"):
        page.keyboard.press("Escape")
        page.click("#open-file-menu")
        seconds = visitor.tap(f"#file-menu [data-command=open-{name}]", "dialog[open]")
        yield _row(f"File, {name}", wait(0.5), seconds)
    seconds_each = []
    for lines in sizes(1000):
        text = _wide_jobs.chart_files(lines)[0].data.decode()
        visitor.type("#import-text", "", "#import-dialog:has(#import-accept:disabled)")
        seconds_each.append(visitor.type("#import-text", text, "#import-accept"))
    yield _row("import a chart, among 1,000 lines", wait(1), *seconds_each[1:])


def _learning(visitor: Visitor) -> Iterator[Row]:
    page = visitor.arrive()
    yield _row("Learn, a night's money", wait(3), visitor.tap("#tab-learn", "#casino-dots .broke"))
    yield _row(
        "Learn, the chart in words",
        wait(1),
        visitor.tap("#casino-step-words", "#casino-sentences > *"),
    )
    page.click("#tab-code")
    page.select_option("#code-examples", "composition")
    yield _row("Code, run a player", wait(10), visitor.tap("#code-run", "#code[data-state=done]"))


def _table(name: str, game: str, query: str, visitor: Visitor) -> Iterator[Row]:
    visitor.arrive(game, query)
    yield visitor.taps(name, PLAYS)
    if game == "vegas":
        visitor.tap("#open-seating")
        for control in ("#show-coach", "#show-odds", "#show-count", "#seating-dialog .primary"):
            visitor.tap(control)
        yield visitor.taps(f"{name}, every aid", PLAYS)


def _tabs(visitor: Visitor) -> Iterator[Row]:
    page = visitor.arrive()
    for time in ("first", "again"):
        for name, (control, result) in VIEWS.items():
            if time == "first" or control.startswith("#tab"):
                page.wait_for_timeout(LOOK_MS)
                yield _row(f"open {name}, {time}", TAB, visitor.tap(control, result))
    yield visitor.taps("alone, after every tab", PLAYS)


def _drills(visitor: Visitor) -> Iterator[Row]:
    visitor.arrive(query="&view=drill")
    yield visitor.taps("strategy drill", "[data-command=drill-answer]")
    for control in ("#tab-counting", "#open-countdrill", "#countdrill-bets"):
        visitor.tap(control)
    yield visitor.taps("betting drill", "#countdrill-plays button")
    visitor.tap("#countdrill-indices")
    yield visitor.taps("index drill", "#countdrill-plays button")
    visitor.tap("#tab-calculator")
    yield visitor.taps("Hand, up card", "#calc-up-keys button")


DESK_SCENES: Mapping[str, Scene] = {
    **{game: partial(_game, game) for game in GAMES},
    "hand": _hand,
    "counting": _counting,
    "files": _files,
    "learning": _learning,
}
PHONE_SCENES: Mapping[str, Scene] = {
    "alone": partial(_table, "alone", "vegas", ""),
    "full table": partial(_table, "full table", "vegas", FULL_TABLE),
    **{game: partial(_table, game, game, "") for game in GAMES[1:]},
    "tabs": _tabs,
    "drills": _drills,
}


def page_rows(trial: Trial) -> Iterator[Row]:
    return _rows(trial, DESK_SCENES, 1)


def phone_rows(trial: Trial) -> Iterator[Row]:
    """With motion reduced, a tap's whole result is due at once, with no dealer's pauses."""
    return _rows(trial, PHONE_SCENES, SLOWDOWN, reduced_motion="reduce", **PHONE)


def _rows(
    trial: Trial, scenes: Mapping[str, Scene], slowdown: int, **options: Any
) -> Iterator[Row]:
    """A scene's rows follow from one another, so `only` picks whole scenes."""
    _wide_jobs.rng.seed(trial.seed)
    # One core, so that the Lab's one worker can be set beside a peer's.
    script = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });'
    script += "localStorage.clear();"
    with opened("", probed=False, init_script=script, checkout=trial.checkout, **options) as page:
        visitor = Visitor(page, trial.seed, slowdown)
        for name, scene in scenes.items():
            if trial.only.search(name):
                yield from scene(visitor)
