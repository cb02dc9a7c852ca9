"""The trace of the player's calls."""

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    button,
    cell,
    expect_text,
    keys,
    marked,
    press,
    stacked,
    switch,
)


def test_stepping_through_calls_beside_the_felt(open_page, audit):
    page = open_page(stacked("As 7h Ac 10d 3s Kh Qc"), viewport={"width": 1280, "height": 720})
    press(page, "Step")
    switch(page, "Calls")
    expect_text(
        page, "#trace-callbacks li", ["evenMoney", "insurance", "split", "doubleDown", "hit"]
    )
    expect(cell(page, "pair A", "7")).to_be_in_viewport(ratio=0.99)
    press(page, "Step", "Step")
    expect_text(page, "#trace .call", ["split(A♠ A♣) → Hand", "doubleDown(A♠ 3♠) → False"])
    expect_text(page, "#trace .skip", ["evenMoney, insurance skipped: the dealer shows no ace"])
    audit(page, "the trace", "#trace")

    press(page, "Soft 14 against 7 H")
    assert marked(page, "aria-selected=true") == ["soft 14 v 7"]
    keys(page, "d")
    press(page, "Step")
    expect_text(page, "#trace [aria-current]", "doubleDown(A♠ 3♠) → True")

    page.set_viewport_size(PHONE["viewport"])
    page.evaluate("scrollTo(0, 0)")
    for part in (button(page, "Step"), page.locator("#trace"), page.locator("#felt")):
        expect(part).to_be_in_viewport(ratio=0.99)
