"""The strategy drill, end to end."""

import json
import re

import pytest
from playwright.sync_api import expect

from game.core.rules import VEGAS
from game.strategy.presets import chart_preset
from tests.browser.driver import (
    button,
    cell,
    expect_bankroll,
    expect_code,
    expect_text,
    keys,
    marked,
    press,
    reload,
    stacked,
    stored,
)
from upcard import expected_value

BASIC_AT_VEGAS = "rules=vegas&chart=basic&seed=1"


def open_tab(page, name="Learn"):
    page.get_by_role("tab", name=name).click()
    if name == "Learn":
        page.click("#open-drill")
    expect(page.locator("#drill" if name == "Learn" else "#felt")).to_be_visible()


def expect_mastery(page, hand, up, level):
    expect(cell(page, hand, up)).to_have_attribute("data-mastery", level)


def expect_hand(page, name):
    expect(page.locator("#drill-felt")).to_have_attribute("data-cell", re.compile(name))


def test_drilling_by_keyboard_prices_mistakes_and_keeps_progress(open_page):
    page = open_page(f"{stacked('10 9 10 8')}&{BASIC_AT_VEGAS}")
    press(page, "Deal")
    open_tab(page)
    page.select_option("#learn-choice", "mine")
    expect_hand(page, "against")
    stand = cell(page, "hard 13", "6")
    expect(stand).to_have_css("font-size", "0px")
    expect(stand).to_have_attribute("aria-label", "Not asked yet")
    expect_text(page, "#drill-left-out", "soft 12")
    place = button(page, "Answer hit").bounding_box()

    stand.click()
    expect_hand(page, "hard 13 against 6")
    keys(page, "p")
    expect_text(page, "#drill-error", "cannot split")
    keys(page, "h")
    expect_text(page, "#drill-play", "Hard 13 against 6: stand")
    expect(page.locator("#drill-price")).to_have_text(re.compile(r"Hitting loses .+ on a \$10 bet"))
    expect(stand).to_have_attribute("data-lit", "S")
    expect_mastery(page, "hard 13", "6", "missed")
    assert button(page, "Answer hit").bounding_box() == place

    # Hitting every such hand is a chart with H in the cell.
    while set(json.loads(stored(page)["upcard:training"])["hard 13 v 6 S"][-1]) != {"d", "n"}:
        keys(page, "h")
    habit = chart_preset("basic")
    habit["hard 13", "6"] = "H"
    ev = page.locator("#real-edge[data-ev]").get_attribute("data-ev")
    assert float(ev) == pytest.approx(expected_value(VEGAS, habit), abs=1e-10)

    # A focused cell is picked by Space, and its letters answer without editing.
    stand.focus()
    keys(page, "Space", "ArrowDown", "Space", "n", "s", "s", "s")
    assert marked(page, "data-picked") == ["hard 14 v 6"]
    expect_mastery(page, "hard 14", "6", "mastered")
    assert marked(page, "data-edited") == []
    page.click("#drill-progress summary")
    press(page, "Reset progress")
    expect(page.locator("#drill-answers")).to_have_text("0")
    press(page, "Undo the reset")

    open_tab(page, "Table")
    expect(stand).not_to_have_css("font-size", "0px")
    expect(page.locator("#drill-legend")).to_be_hidden()
    press(page, "Stand")  # The round is still waiting: no letter reached the table.
    expect_bankroll(page, 1010)
    reload(page)
    open_tab(page)
    expect_text(page, "#drill-mastered", "1 of ")

    page.click("#drill-chosen")
    page.uncheck("#drill-cover")
    press(page, "Soft")
    expect_hand(page, "soft")
    cell(page, "hard 14", "6").click()
    keys(page, "h")
    expect_code(page, "hard 14", "6", "H")
    expect_mastery(page, "hard 14", "6", "new")
    press(page, "Picked")
    keys(page, "s")
    expect_text(page, "#drill-price", "in fact better than your chart")
    page.select_option("#learn-choice", "table")
    expect_mastery(page, "hard 14", "6", "mastered")


def test_a_newcomer_learns_the_best_chart_and_sees_the_chart_that_grades(open_page):
    page = open_page("?seed=1")
    open_tab(page)
    expect_hand(page, "against")
    cell(page, "hard 11", "6").click()
    expect_hand(page, "hard 11 against 6")
    page.click("#drill-chosen")
    page.uncheck("#drill-cover")
    expect_code(page, "hard 11", "6", "Dh")
    expect(page.locator("#chart-preset")).to_be_hidden()
    expect(page.locator("#drill-weak")).to_be_hidden()

    page.select_option("#learn-choice", "mine")
    expect_code(page, "hard 11", "6", "H")
    expect_text(page, "#drill-weak", "Your chart is weak")
    press(page, "Learn the best instead")
    expect_code(page, "hard 11", "6", "Dh")
    open_tab(page, "Table")
    expect_code(page, "hard 11", "6", "H")
    expect(page.locator("#chart-preset")).to_be_visible()
