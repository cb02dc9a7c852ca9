"""The service worker: no network, and new deployments."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    IDLE_WORKERS,
    START_TIMEOUT_MS,
    button,
    expect_bankroll,
    expect_text,
    press,
    reload,
    stacked,
    wait_ready,
)
from tests.browser.harness.python_probe import evaluate_python
from tools.browser import CHROMIUM, FIREFOX, launch
from tools.hosting import hosted
from tools.offline import WORKER, stamp, version_folder

UNREACHABLE = ["favicon.ico", "fetching the script", "Failed to update a ServiceWorker"]
IN_CONTROL = "() => navigator.serviceWorker.controller?.state == 'activated'"
VERSION = "document.querySelector('meta[name=upcard-version]').content"
INSTALL_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const worker = (await registration.update()).installing;
  while (worker?.state == "installing") await new Promise((on) => (worker.onstatechange = on));
  return Boolean(registration.waiting);
}"""
LATE_PART = "static/html/lab.html"

# The page takes this for an old browser, and starts nothing.
NO_PYTHON = "delete Element.prototype.checkVisibility"
ONLY_THE_SNAPSHOT_WHILE_ONLINE = """window.Worker = new Proxy(Worker, {
  construct: (Real, [url, how]) =>
    navigator.onLine && how.name ? { postMessage() {}, terminate() {} } : new Real(url, how),
});"""


class Host:
    def __init__(self, site, folder):
        self.site = shutil.copytree(site, folder / "upcard")
        self.running = ExitStack()
        self.url = self.running.enter_context(hosted(folder)) + "upcard/"

    @property
    def folder(self):
        return version_folder(self.site)

    def deploy(self, mark):
        """Marks the page and a part that loads late, so that a mix would show."""
        for file, old in ((self.site / "index.html", "<main"), (self.folder / LATE_PART, "<div")):
            file.write_text(file.read_text().replace(old, f"{old} data-{mark}", 1))
        stamp(self.site)


@pytest.fixture
def host(site, tmp_path):
    host = Host(site, tmp_path)
    with host.running:
        yield host


def installed(load_page, host, query="", script=IDLE_WORKERS):
    page = load_page(
        query,
        url=host.url,
        init_script=script,
        service_workers="allow",
        expected_errors=UNREACHABLE,
    )
    page.wait_for_function(IN_CONTROL)
    return page


def quiet_tab(page, host):
    """A second tab of the site that starts no Python."""
    other = page.context.new_page()
    other.goto(host.url + "static/img/icon.svg")
    return other


def start_worker(page, script, name=""):
    with page.expect_worker() as started:
        page.evaluate(
            """async ([script, name]) => {
              const { workerAddress } = await import("./static/js/runtime.js");
              new Worker(workerAddress(script), { type: "module", name });
            }""",
            [script, name],
        )
    return started.value


def wait_until(page, condition):
    """Playwright's own wait takes a promise for true."""
    page.evaluate(f"""async () => {{
      for (let tries = 0; !({condition}); tries++) {{
        if (tries > 1200) throw new Error("it never came about");
        await new Promise((on) => setTimeout(on, 50));
      }}
    }}""")


def wait_for_snapshot(page):
    wait_until(page, "await (await import('./static/js/snapshot.js')).find()")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.locator(f"#{name.lower()}")).to_be_visible()


def test_the_browser_would_install_it_as_an_app(playwright, site_url):
    # The light build would report no error, whatever the site.
    with launch(playwright, CHROMIUM) as browser:
        page = browser.new_page()
        page.route("**/boot.js", lambda route: route.abort())
        page.goto(site_url)
        found = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in found["installabilityErrors"]} <= {"in-incognito"}


def test_after_one_visit_and_a_cleared_cache_everything_works_with_the_host_gone(load_page, host):
    page = installed(load_page, host, script=ONLY_THE_SNAPSHOT_WHILE_ONLINE)
    expect(page.locator("html")).to_have_attribute("data-offline", "true")
    page.evaluate("""async () => {
      for (const name of await caches.keys()) await caches.delete(name);
      const answered = new Promise((go) => (navigator.serviceWorker.onmessage = go));
      document.dispatchEvent(new Event("visibilitychange"));
      await answered;
    }""")
    wait_for_snapshot(page)
    host.running.close()
    page.context.set_offline(True)

    page.goto(host.url + stacked("10 6 10 10 10"))
    wait_ready(page)
    # Only the making of a snapshot freezes objects.
    assert evaluate_python(page, "gc.get_freeze_count()") != "0"
    press(page, "Deal", "Stand")
    expect_bankroll(page, 1010)
    expect_text(page, "#edge", "1.97%")

    open_tab(page, "Lab")
    page.click("#lab-settings > summary")
    page.fill("#lab-rounds", "100,000")
    press(page, "Run")
    expect(button(page, "Download CSV")).to_be_visible()
    expect(page.locator("#lab canvas:visible")).to_have_count(1)
    open_tab(page, "Learn")
    open_tab(page, "Code")
    expect(page.locator("#code .cm-editor")).to_be_visible()

    page.goto(host.url + "manual/")
    page.get_by_role("searchbox").fill("offline")
    page.get_by_role("link", name="Work offline").click()
    expect(page.get_by_role("heading", name="Work offline")).to_be_in_viewport()


def test_starts_from_one_snapshot_shuffle_differently_and_a_damaged_one_is_dropped(load_page):
    page = load_page(init_script=NO_PYTHON, ready=False)
    start_worker(page, "snapshot-maker.js")
    wait_for_snapshot(page)
    start = """async (code) => {
      const { pyodide } = await (await import("./static/js/runtime.js")).startPython();
      return pyodide.runPython(code).toJs();
    }"""
    code = """import gc, random, game.core.shoe as shoe
[gc.get_freeze_count(), shoe.fresh_seed(), random.random()]"""
    frozen, seeds, numbers = zip(*(page.evaluate(start, code) for _ in range(2)), strict=True)
    assert all(frozen)
    assert len(set(seeds)) == len(set(numbers)) == 2

    snapshot = page.evaluate_handle("import('./static/js/snapshot.js')")
    snapshot.evaluate("({ keep }) => keep(new Uint8Array(2 ** 25))")
    assert page.evaluate(start, code)[0] == 0
    assert not snapshot.evaluate("({ find }) => find().then(Boolean)")


def test_a_snapshot_may_outgrow_the_memory_that_python_starts_with(load_page):
    page = load_page(init_script=NO_PYTHON, ready=False)
    at_first, restored = page.evaluate("""async () => {
      const { boot } = await import("./static/js/runtime.js");
      const maker = await boot({ _makeSnapshot: true });
      const size = maker._module.HEAP8.length;
      maker.runPython(`ballast = b"x" * ${size}`);
      const restored = await boot({ _loadSnapshot: maker.makeMemorySnapshot() });
      return [size, restored.runPython("ballast.count(b'x')")];
    }""")
    assert restored == at_first


def test_a_deployment_arrives_whole_and_never_mid_round(load_page, host):
    page = installed(load_page, host, stacked("10 6 10 10 10"))
    press(page, "Deal")

    # Half uploaded: the new worker is there, but one of its files is still the old one.
    old = (host.folder / LATE_PART).read_bytes()
    host.deploy("new")
    late_part = host.folder / LATE_PART
    new = late_part.read_bytes()
    late_part.write_bytes(old)
    assert not page.evaluate(INSTALL_UPDATE)

    late_part.write_bytes(new)
    assert page.evaluate(INSTALL_UPDATE)
    reload(page)
    open_tab(page, "Lab")
    expect(page.locator("[data-new]")).to_have_count(0)
    expect(button(page, "Update now")).to_have_count(0)
    open_tab(page, "Table")
    press(page, "Stand")

    other = quiet_tab(page, host)
    press(page, "Update now")
    expect_text(page, "#notices", "Close its other tabs")
    expect(page.locator("[data-new]")).to_have_count(0)
    other.goto(host.url + "manual/")  # This runs no game, and so holds nothing up.
    press(page, "Update now")
    page.wait_for_selector("main[data-new]", state="attached")
    wait_ready(page)
    open_tab(page, "Lab")
    expect(page.locator("[data-new]")).to_have_count(2)
    expect_bankroll(page, 1010)
    expect(page.locator("html")).to_have_attribute("data-offline", "true")
    assert len(page.evaluate("caches.keys()")) == 1

    # One that is waiting when the page opens between rounds comes in by itself.
    host.deploy("newer")
    assert page.evaluate(INSTALL_UPDATE)
    page.reload()
    page.wait_for_selector("main[data-newer]", state="attached", timeout=60_000)


def test_an_update_downloads_only_what_has_changed_or_was_damaged(load_page, host):
    allowed = {"service_workers": "allow", "expected_errors": UNREACHABLE}
    page = load_page("static/img/icon.svg", url=host.url, ready=False, **allowed)
    page.evaluate("url => navigator.serviceWorker.register(url)", host.url + WORKER)
    page.wait_for_function(IN_CONTROL)
    damaged = "static/css/theme.css"
    page.evaluate(
        "async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response('?'))",
        f"{host.url}{host.folder.name}/{damaged}",
    )
    host.deploy("new")
    needed = {host.site / "index.html", host.site / WORKER}
    needed |= {host.folder / name for name in [LATE_PART, damaged, "pyscript.toml"]}
    for path in set(host.site.rglob("*.*")) - needed:
        path.unlink()
    assert page.evaluate(INSTALL_UPDATE)
    kept = "url => caches.match(url).then(async (held) => [held.url, await held.text()])"
    folder_url = f"{host.url}{host.folder.name}/"
    assert page.evaluate(kept, folder_url + damaged)[1] == (host.folder / damaged).read_text()
    # A script that kept its old address would import the old version's.
    assert page.evaluate(kept, folder_url + "static/js/runtime.js")[0] == ""


def test_a_hard_reload_runs_one_version_and_leaves_another_tab_its_own(load_page, host):
    playing = installed(load_page, host, stacked("10 6 10 10 10"))
    old = playing.evaluate(VERSION)
    press(playing, "Deal")
    page = playing.context.new_page()
    page.add_init_script(f"if (performance.navigation.type != 1) {NO_PYTHON}")
    page.goto(host.url)
    host.deploy("new")
    with page.expect_worker(timeout=START_TIMEOUT_MS) as started:
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    expect(page.locator("#mistakes")).to_have_attribute(
        "aria-busy", "false", timeout=START_TIMEOUT_MS
    )
    loaded = "performance.getEntriesByType('resource').map(({ name }) => name).join()"
    for place in (page, started.value):
        assert set(re.findall(r"/(v-\w+)/", place.evaluate(loaded))) == {host.folder.name}

    # A plain reload must not go back to the old version.
    wait_until(page, "(await (await caches.match('../index.html')).text()).includes('data-new')")
    expect(button(page, "Update now")).to_have_count(0)
    page.goto(host.url)
    assert page.evaluate(VERSION) == host.folder.name

    open_tab(playing, "Lab")
    expect(playing.locator("[data-new]")).to_have_count(0)
    expect(button(playing, "Update now")).to_have_count(0)
    open_tab(playing, "Table")
    press(playing, "Stand")
    expect(button(playing, "Update now")).to_be_visible()
    assert playing.evaluate(VERSION) == old


def test_with_no_service_worker_a_page_takes_nothing_from_a_deployment_and_offers_it(
    load_page, host
):
    page = load_page(url=host.url, init_script=IDLE_WORKERS, expected_errors=["404"])
    host.deploy("new")
    page.get_by_role("tab", name="Lab").click()
    expect_text(page, "#toast", "could not be loaded")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(page, "Update now")).to_be_visible()


def test_the_policy_keeps_the_page_and_every_worker_to_their_own_site(load_page, host, site_url):
    """With no service worker, as on a first visit."""
    page = load_page(
        url=host.url,
        init_script=NO_PYTHON,
        # Keeps each worker at its start, as the snapshot's would close once it had finished.
        prepare=lambda page: page.context.route("**/*.wasm", lambda _: None),
        ready=False,
        expected_errors=["Content Security"],
    )
    workers = [start_worker(page, "worker.js", "player"), start_worker(page, "snapshot-maker.js")]
    # The test's other server is another origin, and would answer.
    reaches = "url => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
    for place in (page, *workers):
        assert place.evaluate(reaches, host.url)
        assert not place.evaluate(reaches, site_url)


def test_firefox_starts_a_worker_with_the_host_gone(playwright, host):
    with launch(playwright, FIREFOX) as firefox:
        page = firefox.new_page()
        page.add_init_script(NO_PYTHON)
        page.goto(host.url)
        page.evaluate("url => void navigator.serviceWorker.register(url)", host.url + WORKER)
        page.wait_for_function(IN_CONTROL)
        host.running.close()
        page.goto(host.url)
        first_word = page.evaluate("""async () => {
          const runtime = new URL("static/js/runtime.js", document.baseURI);
          const address = (await import(runtime)).workerAddress("worker.js");
          const worker = new Worker(address, { type: "module", name: "analysis" });
          return (await new Promise((go) => (worker.onmessage = worker.onerror = go))).data;
        }""")
    assert first_word == {"ready": True}
