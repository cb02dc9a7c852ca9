"""Starting the page: the first paint, progress, late code, and a message for each failure."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from game.cli.server import TYPES
from tests.browser.driver import (
    IDLE_WORKERS,
    PHONE,
    button,
    cell,
    expect_bankroll,
    expect_text,
    press,
    stacked,
    wait_ready,
)
from tests.browser.harness.python_probe import evaluate_python
from tests.support.first_download import first_download
from tools import ROOT
from tools.hosting import hosted
from tools.offline import version_folder

ANY = [""]
PYODIDE = "static/vendor/pyodide"
PYTHON_PART = "python/python-library.bin"
TABLE_PART = "python/table-code.bin"
LATE_PARTS = "**/python/{edge,rest}-*"
TEXTS = """() => [...document.querySelectorAll(
  "#chart table, #bankroll, #rules-summary, #limits, #print-pays, #preset-note, #why"
)].map((part) => part.textContent)"""
# Every text that the edge is given, from when the page may first be shown.
RECORD_EDGE = """
window.edges = [];
function record() {
  const state = [edge.textContent, edge.ariaBusy, "ev" in edge.dataset].join(" ");
  if (state !== edges.at(-1)) edges.push(state);
}
addEventListener("DOMContentLoaded", () => {
  record();
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(record).observe(edge, changes);
});
"""
NO_LATE_CODE = """Object.defineProperty(window, "loadLateCode", {
  get: () => () => new Promise(() => {}), set() {} });"""
RECORD_PROGRESS = """
window.progress = [];
new MutationObserver((changes) => {
  const bar = document.getElementById("loading-bar");
  if (changes.some(({ target }) => target === bar))
    progress.push([bar.value, document.getElementById("loading-text").textContent]);
  if (document.documentElement.dataset.ready) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["value", "data-ready"] });
"""


@pytest.fixture
def boot_page(open_page):
    """Its workers are borrowed, so any file that it asks for is for the page's own Python."""
    return partial(open_page, own_python=True)


def failure(page):
    """The kind of failure and its message, once the page shows one."""
    panel = page.wait_for_selector("#loading[data-failed]", timeout=60_000)
    assert page.get_attribute("html", "data-ready") is None
    return panel.get_attribute("data-failed"), page.inner_text("#loading-text")


def open_broken(boot_page, pattern, handler):
    return boot_page(
        prepare=lambda page: page.route(f"**/{pattern}", handler), ready=False, expected_errors=ANY
    )


def before_python(open_page, query="", **options):
    def hold_python(page):
        stuck = {"content_type": "text/javascript", "body": "export default await { then() {} }"}
        page.route("**/pyodide.asm.mjs", lambda route: route.fulfill(**stuck))

    return open_page(query, own_python=True, prepare=hold_python, ready=False, **options)


@pytest.mark.parametrize("device", [{}, PHONE])
def test_a_newcomer_reads_the_table_and_chart_before_python_comes(open_page, device):
    page = open_page(**device)
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "false", timeout=60_000)
    drawn, figures = page.evaluate(TEXTS), page.text_content("#edge-figures")
    ev = float(page.get_attribute("#edge", "data-ev"))
    page = before_python(open_page, **device)
    assert page.evaluate(TEXTS) == drawn
    expect(page.locator("td[data-code]:visible")).to_have_count(360)
    expect(page.locator("#bankroll")).to_be_visible()
    expect(page.locator("#edge[aria-busy=false]")).to_be_visible()
    assert page.text_content("#edge-figures") == figures
    assert float(page.get_attribute("#edge", "data-ev")) == pytest.approx(ev, abs=1e-15)
    expect(page.locator("#deal")).to_be_disabled()
    covered = """() => {
      const over = loading.getBoundingClientRect();
      const isUnder = ({ left, right, top, bottom }) =>
        left < over.right && right > over.left && top < over.bottom && bottom > over.top;
      return [...document.querySelectorAll(":is(header, main) *")]
        .filter((each) => !each.children.length && each.textContent)
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .filter((each) => isUnder(each.getBoundingClientRect()))
        .map((each) => each.textContent);
    }"""
    expect(page.locator("#loading")).to_be_in_viewport()
    assert page.evaluate(covered) == []


@pytest.mark.parametrize(
    ("query", "script"),
    [("", "localStorage['upcard:chart'] = '{}'"), ("?rules=vegas", None), ("#a-link", None)],
)
def test_nobody_else_is_shown_a_newcomers_chart_rules_bankroll_or_edge(open_page, query, script):
    page = before_python(open_page, query, init_script=script)
    expect(page.locator("td[data-code], [data-unpainted]")).to_have_count(0)
    assert set(page.evaluate(TEXTS)) == {""}
    expect(page.locator("#edge[aria-busy=true]:not([data-ev])")).to_have_text("…")


def test_the_first_paint_goes_when_another_tab_saves(open_page):
    page = before_python(open_page)
    expect(page.locator("#edge")).to_have_text("1.97%")
    page.evaluate("void (opener.localStorage['upcard:chart'] = '{}')")
    expect(page.locator("#edge[aria-busy=true]:not([data-ev])")).to_have_text("…")
    expect(page.locator("td[data-code]")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("", ["1.97% false true"]),
        ("?seed=1", ["… true false", "1.97% false true"]),
        ("?rules=vegas", ["… true false"]),
        ("?chart=mimic", ["… true false"]),
    ],
)
def test_without_a_worker_the_built_edge_is_shown_only_for_its_own_game(boot_page, query, shown):
    page = boot_page(query, own_workers=True, init_script=IDLE_WORKERS + RECORD_EDGE)
    expect(page.locator("#strategy[data-stale] #mistakes[aria-busy=true]")).to_be_attached()
    assert page.evaluate("edges") == shown
    cell(page, "hard 20", "10").press("h")
    expect(page.locator("#edge[aria-busy=true]:not([data-ev])")).to_be_attached()


def test_the_edge_follows_an_edit_without_the_last_part(load_page):
    def hold_last_part(page):
        page.context.route("**/python/rest-*", lambda _: None)

    page = load_page(prepare=hold_last_part)
    cell(page, "hard 20", "10").press("h")
    expect(page.locator("#edge-change")).to_contain_text("costs you", timeout=60_000)


def test_the_first_paint_is_in_the_currency_of_the_browsers_language(open_page):
    script = 'Object.defineProperty(navigator, "language", { value: "de" });'
    page = before_python(open_page, init_script=script)
    expect(page.locator("#bankroll")).to_have_text("€1,000")
    expect(page.locator("#edge-hourly")).to_have_text("Loses €19.74 an hour at €10 a round")
    assert "$" not in page.locator("body").inner_text()
    expect(open_page(init_script=script).locator("#bankroll")).to_have_text("€1,000")


def test_the_first_paint_is_hidden_until_it_is_known_whose_it_is(open_page):
    def prepare(page):
        page.route("**/{boot,first-paint}.js", lambda route: route.fulfill(body=""))

    page = open_page(prepare=prepare, ready=False)
    expect(page.locator("td[data-code]")).to_have_count(360)
    expect(page.locator("td[data-code]:visible, [data-unpainted]:visible")).to_have_count(0)


def test_a_first_visit_counts_its_bytes_compiles_nothing_and_can_import_anything(
    boot_page, site, site_url
):
    requests = []

    def prepare(page):
        page.on("request", lambda request: requests.append(request.url))

    page = boot_page(init_script=RECORD_PROGRESS + NO_LATE_CODE, prepare=prepare)
    shares, messages = zip(*page.evaluate("progress"), strict=True)
    assert list(shares) == sorted(shares)
    assert len({message for message in messages if message.endswith("%")}) > 1
    assert messages[-2:] == ("Starting Python…", "Setting the table…")
    for name in ["pyodide.asm.wasm", "pyodide.asm.mjs", PYTHON_PART, TABLE_PART]:
        assert sum(name in url for url in requests) == 1, name
    for borrowed in ["WebAssembly.instantiateStreaming", "indexedDB.open"]:
        assert "[native code]" in page.evaluate(f"String({borrowed})")
    early = page.evaluate("""performance.getEntriesByType("resource")
      .filter(({ startTime }) => startTime < readyAt).map(({ name }) => name)""")
    counted = {site_url + path.relative_to(site).as_posix() for path in first_download(site)}
    assert {url.partition("#")[0] for url in early} <= counted

    from_source = (
        "[name for name, module in list(sys.modules.items())"
        " if isinstance(file := getattr(module, '__file__', None), str) and file.endswith('.py')"
        # Frozen modules name a source file that they never read.
        " and module.__spec__.origin != 'frozen']"
    )
    assert evaluate_python(page, from_source) == "[]"
    # Nothing foresaw this import, so it has to fetch its part by itself.
    unused = "importlib.import_module('colorsys')"
    assert evaluate_python(page, f"{unused}.rgb_to_hsv(1, 0, 0)") == "(0.0, 1.0, 1)"
    assert evaluate_python(page, from_source) == "['colorsys']"
    assert evaluate_python(page, "'é'.encode('cp850')") == r"b'\x82'"
    ours = "importlib.import_module('game.core.errors').InputError"
    assert "class InputError" in evaluate_python(page, f"inspect.getsource({ours})")


def test_the_table_needs_no_late_code_and_the_rest_waits_for_it(boot_page):
    page = boot_page(
        stacked("10 6 10 10 10"),
        prepare=lambda page: page.route(LATE_PARTS, lambda route: route.abort()),
        expected_errors=["python/edge-"],
    )
    press(page, "Deal", "Stand")
    expect_bankroll(page, 1010)
    press(page, "Step")
    cell(page, "hard 20", "10").press("h")
    expect(cell(page, "hard 20", "10")).to_have_text("H")
    learn = page.get_by_role("tab", name="Learn")
    learn.click()
    expect_text(page, "#toast", "Check your connection")

    held = []
    page.unroute(LATE_PARTS)
    page.route("**/python/edge-code.bin", lambda route: held.append(route))  # noqa: PLW0108
    learn.click()
    expect_text(page, "#toast", "Loading that part")
    expect(button(page, "Rules")).to_be_enabled()
    held[0].continue_()
    expect(page.locator("#casino")).to_be_visible()
    expect(page.locator("#toast")).to_be_empty()


def test_it_starts_with_indexed_db_blocked_and_webassembly_served_as_text(load_page, monkeypatch):
    # Playwright would take seconds to hand over the file itself.
    monkeypatch.setitem(TYPES, ".wasm", "text/plain")
    types = []

    def note(response):
        if response.url.endswith(".wasm"):
            types.append(response.headers["content-type"])

    page = load_page(
        init_script=IDLE_WORKERS
        + """Object.defineProperty(window, "indexedDB", {
          configurable: true, get() { throw new DOMException("denied", "SecurityError"); } })""",
        prepare=lambda page: page.on("response", note),
    )
    assert page.get_attribute("html", "data-ready") == "true"
    assert set(types) == {"text/plain"}


@pytest.mark.parametrize(
    "path",
    [
        f"{PYODIDE}/pyodide.asm.wasm",
        f"{PYODIDE}/pyodide.mjs",
        PYTHON_PART,
        TABLE_PART,
        f"{PYODIDE}/pyodide.asm.mjs",
        "static/js/downloads.js",
        "static/js/runtime.js",
        "static/py/main.py",
        "pyscript.toml",
    ],
)
def test_a_missing_file_is_named(boot_page, path):
    page = open_broken(boot_page, path, lambda route: route.fulfill(status=404))
    kind, message = failure(page)
    assert kind == "download"
    assert path in message
    assert "try again" in message


@pytest.mark.parametrize("name", ["core.js", "core-*.js", "toml-*.js", "error-*.js"])
def test_a_missing_part_of_pyscript_is_reported(boot_page, name):
    page = open_broken(boot_page, f"pyscript/{name}", lambda route: route.fulfill(status=404))
    assert "try again" in failure(page)[1]


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", TABLE_PART])
def test_a_damaged_runtime_is_reported(boot_page, name):
    page = open_broken(boot_page, name, lambda route: route.fulfill(body="<html>Sign in</html>"))
    assert failure(page)[0] == "download"


def test_webassembly_that_the_browser_refuses_is_reported(boot_page, site):
    size = (version_folder(site) / PYODIDE / "pyodide.asm.wasm").stat().st_size
    refused = {"body": bytes(size), "content_type": "application/wasm"}
    page = open_broken(boot_page, "*.wasm", lambda route: route.fulfill(**refused))
    assert "too new for this browser" in failure(page)[1]


def test_retry_recovers_from_a_lost_connection(boot_page):
    page = open_broken(boot_page, TABLE_PART, lambda route: route.abort())
    assert failure(page)[0] == "download"
    page.unroute(f"**/{TABLE_PART}")
    page.click("#loading-retry")
    wait_ready(page)


def test_a_long_silence_offers_the_retry_and_loading_goes_on(load_page):
    held = []

    def hold(route):
        held.append(route)

    def prepare(page):
        page.clock.install()
        page.route("**/pyscript/core.js", hold)

    page = load_page(prepare=prepare, ready=False)
    expect(page.locator("#loading-text")).to_have_text("Starting Python…", timeout=60_000)
    expect(page.locator("#loading-retry")).to_be_hidden()
    page.clock.fast_forward(45_000)
    expect(page.locator("#loading-text")).to_contain_text("no progress")
    expect(page.locator("#loading-retry")).to_be_visible()
    held[0].continue_()
    wait_ready(page)
    expect(page.locator("#loading-retry")).to_be_hidden()


def test_an_exception_at_start_is_shown(boot_page):
    page = open_broken(
        boot_page, "py/main.py", lambda route: route.fulfill(body="raise KeyError('no felt')")
    )
    kind, message = failure(page)
    assert kind == "python"
    assert "KeyError: 'no felt'" in message


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.WebAssembly",
        "delete Element.prototype.checkVisibility",
        # Firefox 124 lacks this, and Chrome 122 and Safari 17.4 the next.
        "delete HTMLElement.prototype.showPopover",
        "CSS.supports = (_, value) => !value?.includes('light-dark')",
    ],
)
def test_a_browser_that_is_too_old_is_told_so_at_once(boot_page, lack):
    page = boot_page(init_script=lack, ready=False)
    kind, message = failure(page)
    assert kind == "unsupported"
    versions = re.search(r"Chrome .* Safari [\d.]+", message)[0]
    for name in ["README.md", "docs/reference/hosting.md"]:
        assert versions in " ".join((ROOT / name).read_text(encoding="utf-8").split())


@pytest.mark.parametrize("built", [True, False])
def test_opened_as_a_file_it_says_how_to_serve(load_page, site, built):
    url = ((site if built else ROOT) / "index.html").as_uri()
    page = load_page(url=url, ready=False, expected_errors=ANY)
    kind, message = failure(page)
    assert kind == "file"
    assert "make serve" in message
    expect(page.locator("#loading-retry")).to_be_hidden()


def test_served_unbuilt_it_says_how_to_serve(load_page):
    with hosted(ROOT) as url:
        kind, message = failure(load_page(url=url, ready=False, expected_errors=ANY))
    assert kind == "unbuilt"
    assert "make serve" in message
