"""The main journeys in Firefox, with the figures that CPython gives."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from game.core.rules import VEGAS
from game.formats.chart_csv import write_chart_csv
from tests.browser.driver import (
    cell,
    enabled_actions,
    expect_bankroll,
    expect_code,
    expect_text,
    keys,
    player_cards,
    press,
    reload,
    set_rules,
    stacked,
)
from tests.browser.test_import_export import DROP
from tools.browser import FIREFOX, launch
from upcard import best_chart, expected_value

PATIENCE_MS = 120_000
# Playwright is told of no download in a stock Firefox, so read each file as it is offered.
KEEP_FILES = """window.files = [];
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => (files.push(blob), create(blob));
addEventListener("click", (event) => event.target.download && event.preventDefault(), true);"""


@pytest.fixture(scope="module")
def browser(playwright):
    # Optimising each Python's WebAssembly would take longer than the journeys gain by it.
    preferences = {"javascript.options.wasm_optimizingjit": False}
    with launch(playwright, FIREFOX, firefox_user_prefs=preferences) as firefox:
        yield firefox


def expect_edge(page, rules, chart):
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "false", timeout=PATIENCE_MS)
    shown = float(page.get_attribute("#edge", "data-ev"))
    assert shown == pytest.approx(expected_value(rules, chart), abs=1e-12)


def expect_done(page, tab):
    expect(page.locator(tab)).to_have_attribute("data-state", "done", timeout=PATIENCE_MS)


def play(page):
    press(page, "Deal", "Split")
    expect(player_cards(page)).to_have_count(3)
    reload(page)
    assert enabled_actions(page) == ["Hit", "Stand", "Double"]
    keys(page, "d")
    press(page, "Stand")
    expect_text(page, "#outcome", "You win $30")
    expect_bankroll(page, 1030)


def edit_the_chart_and_rules(page, chart):
    expect_edge(page, VEGAS, chart)
    cell(page, "hard 12", "2").click()
    keys(page, "s")
    chart["hard 12", "2"] = "S"
    expect_edge(page, VEGAS, chart)
    set_rules(page, blackjack_pays="6:5")
    expect_edge(page, replace(VEGAS, blackjack_pays="6:5"), chart)


def watch(page):
    press(page, "Watch")
    page.select_option("#speed", "50")
    expect_text(page, "#bankroll-reading", re.compile(r"after \d{2,} rounds"))
    press(page, "Pause", "Take the seat")
    expect(page.locator("#bankroll-plot canvas")).to_be_visible()


def export_and_import(page, chart):
    press(page, "File", "Export and print…", "CSV")
    assert page.evaluate("files.at(-1).text()") == write_chart_csv(chart)
    press(page, "PNG")
    page.wait_for_function("() => files.at(-1).type === 'image/png' && files.at(-1).size > 20000")
    press(page, "Close", "File", "Import…")
    chart["hard 13", "6"] = "H"
    assert page.evaluate(DROP, ["chart.csv", write_chart_csv(chart)])
    press(page, "Accept")
    expect_code(page, "hard 13", "6", "H")


def run_the_lab(page):
    page.get_by_role("tab", name="Lab").click()
    page.click("#lab-settings > summary")
    page.fill("#lab-rounds", "1000000")
    page.fill("#lab-seed", "1")
    press(page, "Run")
    expect_done(page, "#lab")
    expect_text(page, "#lab-record", "1,000,000")
    expect(page.locator("#lab canvas:visible")).to_have_count(1)


def drill(page):
    page.get_by_role("tab", name="Learn").click()
    press(page, "Strategy drill")
    expect(page.locator("#drill")).to_be_visible()
    cell(page, "hard 17", "7").click()
    expect(page.locator("#drill-felt")).to_have_attribute("data-cell", "hard 17 against 7")
    press(page, "Answer stand")
    expect(page.locator("#drill-answers")).to_have_text("1")
    expect_text(page, "#drill-accuracy", "100.0%")


def run_code(page):
    page.get_by_role("tab", name="Code").click()
    expect(page.locator("#code-editor")).to_have_attribute("data-kind", "rich")
    page.get_by_role("textbox", name="Python code of your player").press("Control+Enter")
    expect_done(page, "#code")
    expect(page.locator("#code-mistakes tr")).to_have_count(5)


def share_link(page):
    page.get_by_role("tab", name="Table").click()
    press(page, "File", "Share a link…")
    page.fill("#share-name", "From Firefox")
    return page.input_value("#share-link")


def test_the_main_journeys(load_page):
    query = stacked("8 6 8 10 3 K 10 9") + "&rules=vegas&chart=basic&seed=1"
    page, chart = load_page(query, init_script=KEEP_FILES), best_chart(VEGAS)
    assert "Firefox" in page.evaluate("navigator.userAgent")
    play(page)
    edit_the_chart_and_rules(page, chart)
    watch(page)
    export_and_import(page, chart)
    drill(page)
    run_the_lab(page)
    run_code(page)
    link = share_link(page)
    page.close()

    visitor = load_page("#" + link.partition("#")[2])
    expect_text(visitor, "#visit", "From Firefox")
    expect_code(visitor, "hard 12", "2", "S")
    expect_code(visitor, "hard 13", "6", "H")
    expect_text(visitor, "#print-pays", "6 to 5")
