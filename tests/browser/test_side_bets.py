"""Side bets, from the settings to the felt."""

from playwright.sync_api import expect

from tests.browser.driver import expect_bankroll, expect_text, keys, press, retype, stacked, switch


def test_a_bet_is_chosen_edited_paid_and_dropped(open_page, audit):
    page = open_page(stacked("10h 9s 10h 9c"))
    page.click("#open-seating")
    pairs = page.get_by_role("group", name="Perfect Pairs")
    pairs.get_by_role("checkbox", name="Perfect Pairs").click()
    pairs.get_by_text("Pay table and chances").click()
    retype(pairs.get_by_label("Same suit pays"), "35:1")
    keys(page, "Tab", "x", "Tab")
    expect(pairs).to_contain_text("not 'x'. It stays 12 to 1.")
    expect(pairs.get_by_label("Same colour pays")).to_have_value("12")
    expect(pairs.get_by_label("Same suit pays")).to_have_value("35")
    audit(page, "the side bets", "#side-bets-section")
    retype(pairs.get_by_label("Stake"), "2")
    press(page, "Done")
    # Of the other 259 cards, 4 pay 35, 5 pay 12, 10 pay 6 and 240 lose.
    expect_text(page, "#side-placed-1-stake", "$2")
    expect_text(page, "#side-placed-1-edge", "+7.72%")
    audit(page, "the bets that are on", "#side-placed")
    press(page, "Deal", "Stand")
    expect_bankroll(page, 1080)
    expect_text(page, "#history", "side +$70")
    expect_text(page, "#side-wins", "Perfect Pairs: same suit")
    switch(page, "Perfect Pairs", on=False)
    expect(page.locator("#side-placed")).to_be_hidden()
