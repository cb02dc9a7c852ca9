"""Reloads, addresses, other tabs, and storage that fails."""

from playwright.sync_api import expect

from tests.browser.driver import (
    MOTION,
    another_tab,
    cell,
    edits,
    expect_bankroll,
    expect_code,
    expect_text,
    keys,
    press,
    reload,
    set_rules,
    stacked,
    stored,
    visit,
    wait_dealt,
)

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } })"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, key = 0; size >= 1; )
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
}"""
UNREADABLE = '{"cells": [1, 2'


def test_a_reload_mid_round_loses_nothing_and_an_address_overwrites_nothing(open_page):
    page = open_page(stacked("8 6 8 10 3 10 10 9"), **MOTION)
    set_rules(page, decks="2")
    cell(page, "hard 11", "6").click()
    keys(page, "d")
    press(page, "Deal", "Split")
    wait_dealt(page)
    hands = page.inner_html("#hands")
    reload(page)
    assert page.inner_html("#hands") == hands
    expect_bankroll(page, 980)
    expect_text(page, "#why", "Hard 11 against 6: double")
    expect_text(page, "#rules-summary", "2 decks")
    press(page, "Double", "Stand")
    expect_bankroll(page, 1030)

    saved = stored(page)
    visit(page, "?rules=european&chart=mimic&seed=7&cards=8,X")
    expect_text(page, "#rules-title", "European")
    expect_code(page, "hard 16", "6", "H")
    expect_text(page, "#notices", "?cards= was ignored")
    press(page, "Dismiss")
    expect(page.locator(".notice")).to_have_count(0)
    visit(page)
    assert stored(page) == saved
    assert edits(page) == {"hard 11 v 6": "Dh"}
    expect_text(page, "#rules-summary", "2 decks")


def test_two_tabs_share_one_chart_one_undo_step_and_one_round(open_page):
    first = open_page(stacked("10 10 10 9"))
    second = another_tab(first, "?chart=mimic")
    cell(second, "hard 20", "2").click()
    keys(second, "h")
    expect_code(first, "hard 20", "2", "H")
    assert "chart=" not in second.url

    press(first, "File", "My charts…")
    first.fill("#library-name", "Five decks")
    press(first, "Save", "Done")
    set_rules(first, decks="2")
    cell(first, "hard 20", "3").click()
    keys(first, "h")
    expect_code(second, "hard 20", "3", "H")
    press(first, "File", "My charts…", "Open Five decks", "Open without saving")
    expect_text(second, "#rules-summary", "5 decks")
    press(second, "Undo")
    for page in (first, second):
        expect_text(page, "#rules-summary", "2 decks")
        expect_code(page, "hard 20", "3", "H")
    press(second, "Redo")
    expect_code(first, "hard 20", "3", "S")

    press(first, "Deal")
    press(second, "Stand")
    for page in (first, second):
        expect_bankroll(page, 1010)
        assert edits(page) == {"hard 20 v 2": "H"}


def test_an_unreadable_save_is_set_aside_and_full_storage_is_reported(open_page):
    damage = f"if (location.host) localStorage.setItem('upcard:chart', '{UNREADABLE}')"
    page = open_page(stacked("10 10 10 9"), init_script=damage)
    expect_text(page, "#notices", "saved chart could not be read")
    with page.expect_download() as download:
        press(page, "Download it")
    assert download.value.path().read_text() == UNREADABLE
    press(page, "Dismiss")
    cell(page, "hard 20", "2").click()
    keys(page, "h")
    assert stored(page)["upcard:chart:unreadable:1"] == UNREADABLE

    page.evaluate(FILL_STORAGE)
    press(page, "Deal", "Stand")
    expect_bankroll(page, 1010)
    expect_text(page, "#notices", "cannot save")
    page.evaluate("localStorage.clear()")
    press(page, "Add 5")
    expect(page.locator(".notice")).to_have_count(0)
    assert "upcard:table" in stored(page)


def test_with_storage_blocked_it_plays_and_says_so(open_page):
    page = open_page(stacked("10 10 10 9"), init_script=BLOCK_STORAGE)
    expect_text(page, "#notices", "cannot save")
    press(page, "Deal", "Stand")
    expect_bankroll(page, 1010)
