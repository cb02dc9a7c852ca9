import json
import re
from pathlib import Path

from playwright.sync_api import expect

from game.core.rules import BOOK
from game.players.examples import EXAMPLES
from game.simulation import simulate
from game.strategy.presets import chart_preset
from tests.browser.driver import (
    PHONE,
    button,
    expect_bankroll,
    expect_code,
    expect_text,
    keys,
    press,
    reload,
    stacked,
    stored,
)
from tests.support.players import player_source
from upcard import Setup, analyse, chart_as_python

SIMPLE = player_source("return super().hit(hand)")
USES_UPCARD = """import upcard
setup = upcard.Setup(chart="basic")
try:
    upcard.simulate(setup, rounds=10**6, jobs=2)
except upcard.InputError as error:
    print(upcard.simulate(setup, rounds=1000, seed=1)[0].tally.ev.value, error)
"""
TESTS = """import unittest
class Case(unittest.TestCase):
    def test_each(self):
        with self.subTest(n=1): self.assertEqual(1, 0)
def test_bare():
    word = "<i>"
    assert word == ""
def test_endless():
    print("for ever")
    while True: pass
unittest.main()
"""
# These go otherwise in a browser than under CPython. Each costs a new worker.
FAULTS = [
    ("return self.hit(hand)", "RecursionError"),
    ("[0] * 2**30", "MemoryError"),
    ("from js import localStorage", "ImportError"),
]
NOTE_REQUESTS = """window.asked = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (text) { asked.push(text); post.call(this, text); };"""


def open_code(page, kind="rich"):
    page.get_by_role("tab", name="Code").click()
    expect(page.locator("#code-editor")).to_have_attribute("data-kind", kind)


def editor(page):
    return page.get_by_role("textbox", name="Python code of your player")


def write(page, source):
    editor(page).press("Control+a")
    page.keyboard.insert_text(source)


def saved(page):
    return json.loads(stored(page)["upcard:code"])["source"]


def wait_for(page, state, tab="code"):
    expect(page.locator(f"#{tab}")).to_have_attribute("data-state", state, timeout=60_000)


def test_write_run_and_keep_a_player(open_page, audit):
    page = open_page(init_script=NOTE_REQUESTS, permissions=["clipboard-read", "clipboard-write"])
    open_code(page)
    expect(page.locator(".py-keyword").first).to_have_text("from")
    editor(page).press("Control+Enter")
    wait_for(page, "done")
    chart = chart_preset("simple")
    for total in (10, 11):
        for up in "23456":
            chart[f"hard {total}", up] = "Dh"
    expect_text(page, "#code-cards", f"{-analyse(BOOK, chart).ev:.3%}")
    expect_text(page, "#code-sentence", "MyPlayer does better than the simple player.")
    page.click("#code-differences summary")
    expect(page.locator("#code-decisions tr")).to_have_count(10)
    for part in ("#code-run", "#code-figure"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#code-mistakes tr")).to_have_count(5)
    expect(page.locator("#code-grid .differs")).to_have_count(10)
    for fold in ("results", "chart", "names"):
        page.click(f"#code-{fold} summary")
    audit(page, "the code's result", "#code")
    press(page, "Use as my chart")
    expect_code(page, "hard 11", "6", "Dh")
    press(page, "Undo")
    expect_code(page, "hard 11", "6", "H")
    expect(button(page, "Undo")).to_be_disabled()

    mine = SIMPLE + "print('my own')"
    write(page, mine)
    expect_text(page, "#code-changed", "changed the code")
    keys(page, "Control+Space")
    expect(page.locator(".cm-tooltip-autocomplete")).to_be_visible()
    keys(page, "Escape", "Tab")
    expect(button(page, "Run")).to_be_focused()
    write(page, "#" * 50_001)
    expect_text(page, "#code-error", "50,000 characters")
    expect(editor(page)).to_contain_text("my own")
    page.select_option("#code-examples", "counter")
    editor(page).press("Control+z")
    expect(editor(page)).to_contain_text("my own")
    press(page, "Copy as Python")
    expect_text(page, "#code-note", "Copied to the clipboard")
    copied = chart_as_python(chart_preset("simple"), "Simple player")
    assert page.evaluate("navigator.clipboard.readText()") == saved(page) == copied

    reload(page)
    open_code(page)
    page.select_option("#code-examples", label="Mine, 5 lines")
    with page.expect_download() as download:
        press(page, "Download .py")
    assert download.value.suggested_filename == "mine.py"
    assert Path(download.value.path()).read_text(encoding="utf-8") == mine
    assert not page.evaluate("asked.filter((text) => text.includes('class '))")


def test_failed_tests_are_shown_at_their_lines(open_page, audit):
    page = open_page()
    open_code(page)
    write(page, TESTS)
    press(page, "Run")
    expect(page.locator("#code-output")).to_contain_text("for ever", timeout=60_000)
    press(page, "Stop")
    expect(page.locator("#code-tally")).to_have_text("3 tests failed")
    expect(page.locator("#code-failures li")).to_contain_text(
        [re.compile(r"\(n=1\)\s1 != 0"), "word was '<i>'", "when you pressed Stop"]
    )
    expect(page.locator(".cm-faulty")).to_have_count(3)
    audit(page, "failed tests", "#code")
    page.get_by_role("button", name="Line 7").click()
    keys(page, "Enter")
    expect(page.get_by_role("button", name="Line 9")).to_be_visible()


def test_code_that_imports_upcard_and_follows_no_chart_is_simulated(open_page):
    page = open_page()
    open_code(page)
    write(page, USES_UPCARD + EXAMPLES["composition"].source)
    press(page, "Run")
    expect(page.locator("#code-cards")).to_contain_text("points, over", timeout=60_000)
    press(page, "Stop")
    here = simulate(Setup(chart="basic"), rounds=1000, seed=1)[0].tally.ev.value
    expect_text(page, "#code-output", f"{here} A browser cannot start processes")
    expect_text(page, "#code-reasons", "against")
    expect_text(page, "#code-decisions", "double +0.")
    expect(button(page, "Use as my chart")).to_be_hidden()
    expect(page.locator("#code-more")).to_be_visible()
    page.select_option("#code-rival", "mimic")
    expect_text(page, "#code-changed", "chart to compare with")


def test_failures_are_shown_and_harm_nothing(open_page, audit):
    page = open_page()
    open_code(page)
    write(page, SIMPLE)
    before = stored(page) | {"upcard:code": ""}
    for body, cause in FAULTS:
        write(page, player_source(body))
        press(page, "Run")
        expect(page.locator("#code-cause")).to_contain_text(cause, timeout=60_000)
        expect_text(page, "#code-fault-title", "Line 4")
        expect(page.locator(".cm-faulty")).to_have_text(body)
    expect(page.locator("#code-hand")).to_have_text(re.compile("[♠♥♣♦] against"))
    audit(page, "the code's error", "#code")
    press(page, "Go to the line")
    expect(editor(page)).to_be_focused()

    write(page, "while True: print('<b>more</b>')")
    expect(page.locator(".cm-faulty")).to_have_count(0)
    press(page, "Run")
    expect(page.locator("#code-cut")).to_contain_text("10,000 characters", timeout=60_000)
    expect_text(page, "#code-output", "<b>more</b>")
    press(page, "Stop")
    keys(page, "Space")
    wait_for(page, "stopped")
    assert stored(page) | {"upcard:code": ""} == before


def test_at_the_table_and_in_the_lab(open_page):
    page = open_page(stacked("6 7 5 10 10", "10 7 6 10 5"))
    open_code(page)
    write(page, player_source("return True", method="doubleDown"))
    press(page, "Run at the table")
    expect(page.locator("#code-seat")).to_contain_text("Line 3: InvalidBet", timeout=60_000)
    press(page, "Double")
    expect_bankroll(page, 1020)

    press(page, "Show the code")
    write(page, player_source("print('<b>thinking</b>'); return 1 / 0"))
    press(page, "Run in the Lab")
    wait_for(page, "failed", "lab")
    expect_text(page, "#lab-status", "Line 4: ZeroDivisionError")
    expect_text(page, "#lab-output", "<b>thinking</b>")
    press(page, "Show the code")
    expect(page.locator(".cm-faulty")).to_contain_text("return 1 / 0")


def test_the_users_own_game_is_watched_without_the_edge(open_page):
    page = open_page(stacked("7 10 7 9 7"))
    open_code(page)
    write(page, EXAMPLES["game"].source)
    press(page, "Run at the table")
    expect(page.locator("#hands")).to_contain_text("Three sevens +$30", timeout=60_000)
    expect_text(page, "#edge-failure", "cannot follow your game")
    expect(page.locator("#edge")).to_be_hidden()
    expect(page.locator("#costliest")).to_be_hidden()
    page.click("#take-seat")
    expect(page.locator("#edge")).to_be_visible()


def test_a_plain_editor_stands_in_on_a_phone(open_page):
    page = open_page(
        prepare=lambda page: page.route("**/vendor/codemirror/**", lambda route: route.abort()),
        expected_errors=["codemirror"],
        **PHONE,
    )
    open_code(page, "plain")
    editor(page).fill(SIMPLE + "oops")
    press(page, "Run")
    wait_for(page, "failed")
    press(page, "Go to the line")
    assert page.evaluate("document.activeElement.selectionStart") == len(SIMPLE)
    assert saved(page) == SIMPLE + "oops"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
