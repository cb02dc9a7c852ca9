"""The Hand tab, from the table to a link."""

import pytest
from playwright.sync_api import expect

from game.core.rules import BOOK
from tests.browser.driver import expect_text, press, retype, stacked, wait_dealt
from upcard import hand_values, perfect_play


def figure(page, name):
    return float(page.locator(f"{name}[aria-busy=false]").get_attribute("data-ev"))


def test_from_the_table_to_a_shoe_without_fives_and_a_link(open_page, audit):
    page = open_page(stacked("10 4 2 9"))
    press(page, "Deal")
    wait_dealt(page)
    press(page, "Analyse")
    expect_text(page, "#calc-headline", "10, 2 against 4")
    expect(page.locator("#calc-headline")).to_be_focused()

    press(page, "Add 10", "Add 6", "Up card 10")
    expect_text(page, "#calc-margin", "$0.07 better than standing")
    page.click("#calc-fold-shoe")
    press(page, "Best chart for this shoe", "Take out the fives")
    expect_text(page, "#calc-headline", "10, 6 against 10: Stand")
    values = hand_values(BOOK, "perfect", "10 6", "10", seen="5 " * 20)
    assert figure(page, "#calc-hand") == pytest.approx(values.actions["stand"])
    assert figure(page, "#calc-perfect") == pytest.approx(perfect_play(BOOK, seen="5 " * 20).ev)
    for fold in ("hand", "gone", "exceptions", "removal"):
        page.click(f"#calc-fold-{fold}")
    expect_text(page, "#calc-best-lead", "cells have changed")
    expect_text(page, "#calc-correlations", "Your tags")
    audit(page, "the Hand tab", "#calculator")

    press(page, "Best chart for this shoe", "Share this position")
    link = page.input_value("#share-link")
    press(page, "Close")
    retype(page.locator("#calc-count-5"), "21")
    expect_text(page, "#calc-gone-error", "The number of 5s gone")
    expect(page.locator("#calc-hand[data-ev], #calc-perfect[data-ev]")).to_have_count(0)
    page.get_by_role("tab", name="Table").click()
    page.evaluate("fragment => location.hash = fragment", link.partition("#")[2])
    expect(page.locator("#calc-count-5")).to_have_value("20")
    expect(page.get_by_role("heading", name="10, 6 against 10: Stand")).to_be_visible()

    page.get_by_role("tab", name="Table").click()
    press(page, "Stand")
    page.click("#history button")
    press(page, "Analyse")
    expect_text(page, "#calc-headline", "10, 2 against 4")
