"""Counting at the table, and the counter's dialog."""

import json

from playwright.sync_api import expect

from game.formats.counter_data import dump_counter
from game.formats.envelope import write_stored
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.browser.driver import (
    PHONE,
    cell,
    control_places,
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


def test_the_counters_form_keeps_every_entry_and_stays_still(open_page):
    page = with_published_indices(open_page("?rules=european"))
    switch(page, "Count")
    press(page, "Edit the counter")
    expect_text(page, '#index-list [data-mark="left out"]', ["Hard 10 against 10"])
    places = control_places(page, "#counter-dialog")
    for step, bet in enumerate(("3", "6", "9", "16"), 1):
        retype(field(page, f"Bet of step {step}"), bet)
    retype(field(page, "Count of step 1"), "3")
    keys(page, "Tab", "Tab", "Tab", "7", "Enter")
    expect(field(page, "Count of step 2")).to_be_focused()
    expect(field(page, "Count of step 2")).to_have_value("7")
    retype(field(page, "Tag for 8"), "1")
    retype(field(page, "Bet under the first step"), "lots")
    expect(field(page, "Count of step 2")).to_have_value("+7")
    page.click("#counter-undo")
    expect_text(page, "#counter-error", "The lowest bet must be 0, or from 1")
    expect(field(page, "Bet under the first step")).to_have_value("1")
    retype(field(page, "Bet under the first step"), "2")
    retype(field(page, "Tag for 8"), "1")
    keys(page, "Tab")
    expect(page.locator("#counter-error")).to_be_empty()
    expect_text(page, "#counter-balance", "starts at \N{MINUS SIGN}20 with this table's 6 decks")
    assert control_places(page, "#counter-dialog") == places
    ramp = json.loads(stored(page)["upcard:counter"])["ramp"]
    assert [tuple(step.values()) for step in ramp] == [(3, 3), (4, 9), (5, 16), (7, 6)]

    retype(field(page, "Tag for 8"), "0")
    press(page, "Remove the index to stand hard 12 against 2")
    expect(page.locator("#index-list li")).to_have_count(20)
    page.select_option("#index-hand", "hard 11")
    page.select_option("#index-up", "A")
    page.select_option("#index-play", "double")
    page.press("#index-count", "Enter")
    expect_text(page, "#index-warning", "hard 11 against A loses at this table")
    for text, leave in (("x", lambda: press(page, "Done")), ("y", lambda: keys(page, "Escape"))):
        retype(field(page, "Bet of step 1"), text)
        leave()
        expect_text(page, "#toast", f"not '{text}'. It is unchanged.")
        expect_text(page, "#count-warning", "1 index loses")
        press(page, "Edit the counter")
        expect(field(page, "Bet of step 1")).to_have_value("3")
    page.set_viewport_size(PHONE["viewport"])
    body = page.locator("#counter-dialog .dialog-body")
    assert body.evaluate("body => body.scrollWidth <= body.clientWidth")
