"""Counting at the table, and changing the counter."""

import json

from playwright.sync_api import expect

from game.formats.counter_data import dump_counter
from game.formats.envelope import write_stored
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.browser.driver import (
    PHONE,
    cell,
    expect_text,
    keys,
    marked,
    press,
    reload,
    retype,
    stacked,
    stored,
    switch,
    visit,
    wait_for_best_chart,
)


def field(page, label):
    return page.get_by_label(label, exact=True)


def enter(page, label, text):
    retype(field(page, label), text)
    keys(page, "Tab")


def with_published_indices(page):
    text = write_stored("counter", dump_counter(PUBLISHED_COUNTER))
    page.evaluate("text => localStorage['upcard:counter'] = text", text)
    reload(page)
    return page


def test_the_count_and_its_hint_are_the_same_whatever_the_hole_card(open_page):
    page, shown = open_page(), []
    for hole in ("5", "K"):
        page.evaluate("localStorage.clear()")
        visit(page, stacked(f"10 10 2 {hole} 4 9") + "&seed=1")
        wait_for_best_chart(page)
        assert marked(page, "data-indexed") == []
        switch(page, "Count")
        page.wait_for_selector("td[data-indexed]")
        press(page, "Deal", "Hit")
        expect_text(page, "#why", "Hard 16 against 10: stand (index: true count 0, stand from 0)")
        expect(page.locator("#count dd:visible")).to_have_text(["0", "0", "5 decks"])
        expect(cell(page, "hard 16", "10")).to_have_attribute("data-played", "S")
        assert "pair 10 v 5" in marked(page, "data-indexed")
        shown.append(page.inner_html("#table") + page.inner_html("#chart"))
    assert shown[0] == shown[1]
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    press(page, "Stand")
    expect(page.locator("#count dd:visible")).to_have_text(
        ["\N{MINUS SIGN}1", "\N{MINUS SIGN}1", "5 decks"]
    )
    assert marked(page, "data-played") == []


def test_a_newcomer_opens_on_the_count_and_an_expert_can_change_all_of_it(open_page, audit):
    page = with_published_indices(open_page("?rules=european"))
    switch(page, "Count")
    page.get_by_role("tab", name="Count").click()
    expect(page.locator("#counter-cards div")).to_have_text(["+123456", "0789", "−110JQKA"])
    page.click("#counter-more summary")
    enter(page, "Tag for 8", "1")
    expect_text(page, "#counter-method", "start at −20 (for this table's 6 decks)")
    audit(page, "choosing a count", "#counting")
    enter(page, "Tag for 8", "lots")
    expect_text(page, "#toast", "The tag for 8 must be")
    expect(field(page, "Tag for 8")).to_have_value("+1")
    page.click("#counter-undo")
    expect(field(page, "Tag for 8")).to_have_value("0")

    press(page, "Next: learn it")
    page.click("#indices-fold > summary")
    page.click("#indices-listed summary")
    expect_text(page, '#index-list [data-mark="left out"]', ["Hard 10 against 10"])
    press(page, "Remove the index to stand hard 12 against 2")
    expect(page.locator("#index-list li")).to_have_count(20)
    page.select_option("#index-hand", "hard 11")
    page.select_option("#index-up", "A")
    page.select_option("#index-play", "double")
    page.press("#index-count", "Enter")
    expect_text(page, "#index-warning", "hard 11 against A loses at this table")
    expect_text(page, "#count-warning", "1 index loses")
    enter(page, "Take insurance from", "4")
    assert json.loads(stored(page)["upcard:counter"])["insurance"] == 4
    audit(page, "the listed indices", "#indices-listed")
    page.set_viewport_size(PHONE["viewport"])
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
