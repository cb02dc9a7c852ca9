"""The exact edge in the page, and the worker behind it."""

import re

import pytest
from playwright.sync_api import expect

from game.core.rules import BOOK
from game.strategy.chart import CELLS, UP_CARDS
from game.strategy.presets import chart_preset
from tests.browser.driver import (
    NO_WORKERS,
    allow_workers,
    button,
    cell,
    edits,
    expect_bankroll,
    expect_text,
    keys,
    press,
    stacked,
    switch,
    wait_for_best_chart,
)
from upcard import best_chart, expected_value, hand_values

REFERENCE_EV = -0.019738441421
"""The book's rules and the simple chart, in reference/edges-other-rules.json."""
CODES = "[...document.querySelectorAll('td[data-code]')].map((cell) => cell.dataset.code)"
HEADER_BOXES = """[...document.querySelectorAll("header, .rules-in-words, .edge-main, .edge-side")]
  .map((part) => JSON.stringify(part.getBoundingClientRect()))"""
# Keeps requests from the worker while `held` is a list, so that the waiting page can be seen.
GATE = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (text) {
  window.held ? held.push(() => post.call(this, text)) : post.call(this, text);
};
window.release = () => { const sends = held; held = null; sends.forEach((send) => send()); };
"""


@pytest.fixture
def chart():
    return chart_preset("simple")


def current_ev(page):
    # The build knows a newcomer's edge, but only the worker knows the mistakes.
    for figure in ("#mistakes", "#edge"):
        expect(page.locator(figure)).to_have_attribute("aria-busy", "false", timeout=60_000)
    return pytest.approx(float(page.get_attribute("#edge", "data-ev")), abs=1e-9)


def edit(page, hand, up, key):
    cell(page, hand, up).click()
    keys(page, key)


def test_the_edge_and_the_costs_follow_an_edit(open_page, chart):
    page = open_page(init_script=GATE)
    assert current_ev(page) == REFERENCE_EV
    expect(page.locator("#edge")).to_have_text("1.97%")
    expect_text(page, "#edge-hourly", "Loses $19.74 an hour at $10")
    expect_text(page, "#edge-distance", "$21.72 an hour to gain")
    expect(page.locator("#mistakes li").last).to_be_in_viewport(ratio=1)
    press(page, "Costs")
    expect(cell(page, "hard 11", "6")).to_have_attribute("data-cost", "5")
    expect(cell(page, "hard 20", "6")).to_have_attribute("data-cost", "0")
    press(page, "Hard 11 against 6")
    expect_text(page, "#cell-report", "once in 223 rounds. Dh is better by 0.15 points")
    expect(page.locator("#edge-Dh.best")).to_have_text("house 1.8208%")

    boxes = page.evaluate(HEADER_BOXES)
    page.evaluate("window.held = []")
    keys(page, "d")
    expect(page.locator("#edge:not([data-ev])")).to_have_attribute("aria-busy", "true")
    for old in ("#edge", "#edge-distance", "#mistakes", "#hard-block"):
        expect(page.locator(old)).to_have_css("opacity", "0.35")
    for withheld in ("#edge-Dh", "#cell-report"):
        expect(page.locator(withheld)).not_to_contain_text(re.compile(r"\d"))
    page.evaluate("release()")
    chart["hard 11", "6"] = "Dh"
    assert current_ev(page) == expected_value(BOOK, chart)
    expect(page.locator("#edge-change")).to_have_text(
        "That change gains you $1.53 an hour (+0.15 points)."
    )
    expect(cell(page, "hard 11", "6")).to_have_attribute("data-cost", "0")
    assert page.evaluate(HEADER_BOXES) == boxes

    edit(page, "pair 2", "6", "p")
    edit(page, "pair 2", "6", "h")
    cell(page, "hard 4", "6").click()
    expect_text(page, "#cell-report", "never reaches this cell")
    expect(cell(page, "hard 4", "6")).to_have_attribute("data-cost", "never")

    chart["pair 2", "6"] = "H"
    gain = expected_value(BOOK.change(decks=1), chart) - expected_value(BOOK, chart)
    press(page, "Rules")
    expect_text(page, "#worth-decks", f"1 deck (+{gain * 100:.2f})")
    page.select_option("#rule-decks", "1")
    assert current_ev(page) == expected_value(BOOK.change(decks=1), chart)
    expect_text(page, "#worth-decks", f"5 decks (−{gain * 100:.2f})")


def test_the_best_chart_is_one_step_and_enter_walks_down_the_fixes(open_page):
    page, best = open_page(init_script=GATE), best_chart(BOOK)
    press(page, "Best chart for these rules")
    expect(button(page, "Apply")).to_be_enabled(timeout=60_000)
    expect_text(page, "#best-summary", "where yours gives a house edge of 1.974%")
    differing = page.locator("#best-chart .differs").count()
    press(page, "Apply")
    assert current_ev(page) == expected_value(BOOK, best)
    assert page.evaluate(CODES) == [best[each] for each in CELLS]
    assert (differing, edits(page)) == (len(best.differences("simple")), {})
    expect_text(page, "#edge-distance", "No chart does better")
    expect(page.locator("#edge-name")).to_have_text("Player's advantage")
    expect_text(page, "#edge-hourly", "Wins")
    expect(page.locator("#mistakes li")).to_have_count(0)
    press(page, "Undo")
    assert current_ev(page) == REFERENCE_EV
    expect(button(page, "Undo")).to_be_disabled()

    page.evaluate("window.held = []")
    page.locator("[data-command=fix]").first.dblclick()
    page.evaluate("release()")
    expect(page.locator("td[data-edited]")).to_have_count(2)
    keys(page, "Enter")
    expect(page.locator("td[data-edited]")).to_have_count(3)


def test_odds_equal_the_apis_whatever_the_hole_card(open_page, chart):
    values, seen = hand_values(BOOK, chart, "10 6", "10"), []
    for hole in ("As", "6h"):
        page = open_page(f"?seed=1&cards=10s,Kd,6d,{hole}")
        switch(page, "Odds")
        # Until the best chart has come, a deal is announced without its hint.
        wait_for_best_chart(page)
        press(page, "Deal")
        current_ev(page)
        expect(page.locator("#odds tr")).to_have_count(len(values.actions))
        for action, value in values.actions.items():
            shown = page.get_attribute(f"#odds [data-action={action}]", "data-value")
            assert float(shown) == pytest.approx(value, abs=1e-12)
        expect_text(page, "#dealer-chances [data-kind=bust]", f"{values.dealer['bust']:.1%}")
        seen.append(page.inner_html("body"))
    assert seen[0] == seen[1]
    page.check("#odds-seen")
    expect_text(page, "#odds-shoe", "257 of 260 cards unseen")


def test_a_dealers_22_pushes_from_the_dialog_to_the_edge_and_the_felt(open_page, chart):
    page = open_page(stacked("10 6 8 10 6"))
    press(page, "Rules", "22 pushes")
    keys(page, "Escape")
    rules = BOOK.change(dealer_22_pushes=True)
    assert current_ev(page) == expected_value(rules, chart)
    switch(page, "Odds")
    press(page, "Deal")
    chance = hand_values(rules, chart, "10 8", "6").dealer["22"]
    expect_text(page, "#dealer-chances [data-kind='22']", f"{chance:.1%}")
    press(page, "Stand")
    expect_text(page, "#table", "ended on 22, which pushes")
    expect_text(page, "#felt-terms", "22 pushes")


def test_quick_edits_never_show_a_wrong_figure_as_current(open_page, chart):
    page = open_page()
    current_ev(page)
    page.evaluate(f"""() => {{
      window.current = new Map();
      const edge = document.querySelector("#edge");
      new MutationObserver(() => {{
        if (edge.ariaBusy === "false") current.set({CODES}.join() + " " + edge.dataset.ev, 1);
      }}).observe(document.body, {{ subtree: true, attributes: true }});
    }}""")
    for points in (12, 13):
        cell(page, f"hard {points}", "2").click()
        for up in UP_CARDS:
            keys(page, "d", "ArrowRight")
            chart[f"hard {points}", up] = "Dh"
    assert current_ev(page) == expected_value(BOOK, chart)
    marked_current, shown = page.evaluate("[...current.keys()]"), chart.copy()
    assert len(marked_current) > 1
    for codes, ev in map(str.split, marked_current):
        for each, code in zip(CELLS, codes.split(","), strict=True):
            shown[each] = code
        assert float(ev) == pytest.approx(expected_value(BOOK, shown), abs=1e-9)


def test_with_no_worker_the_page_plays_on_and_a_retry_brings_every_figure(open_page):
    page = open_page(stacked("10 6 K 10 9"), **NO_WORKERS)
    expect_text(page, "#edge-failure", "The analysis stopped: it could not be loaded")
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "true")
    switch(page, "Odds")
    switch(page, "Coach")
    expect(page.locator("#coach-review")).to_be_visible()
    press(page, "Deal")
    expect_text(page, "#action-values", "The analysis stopped")
    press(page, "Hit")
    expect_bankroll(page, 990)
    page.click("#coach-review")
    expect_text(page, "#coach-note", "The analysis stopped")
    keys(page, "Escape")

    page.get_by_role("tab", name="Learn").click()
    page.click("#open-drill")
    expect_text(page, "#drill-empty", "The best chart needs the analysis")
    page.select_option("#learn-choice", "mine")
    press(page, "Answer stand")
    for figure in ("#drill-price", "#real-edge-slips"):
        expect_text(page, figure, "The analysis stopped")

    allow_workers(page)
    press(page, "Retry")
    assert current_ev(page) == REFERENCE_EV
    expect(page.locator("#edge-failure")).to_be_empty()
    expect(page.locator("#real-edge[data-ev]")).to_be_visible()
    page.get_by_role("tab", name="Table").click()
    page.click("#coach-review")
    expect_text(page, "#coach-mistakes", "Hard 20 against 6")
