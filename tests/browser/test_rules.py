"""The rules dialog."""

import json

from playwright.sync_api import expect

from tests.browser.driver import (
    control_places,
    expect_bankroll,
    expect_text,
    keys,
    press,
    retype,
    stacked,
    stored,
)


def test_a_change_waits_for_the_next_round_and_a_bad_one_is_refused(open_page):
    page = open_page(stacked("10 6 8 A"))
    expect_text(page, "#rules-summary", "5 decks, dealer stands on soft 17, 3:2")
    press(page, "Deal", "Rules", "Single deck 6:5")
    expect(page.locator("#rule-decks")).to_have_value("1")
    keys(page, "s")
    page.fill("#rule-min_bet", "9999")
    keys(page, "Tab")
    expect_text(page, "#rules-error", "above the maximum")
    expect(page.locator("#rule-min_bet")).to_have_value("5")
    page.fill("#rule-shuffle_after", "many")
    press(page, "Done")
    expect_text(page, "#toast", "not 'many'")
    expect_text(page, "#rules-title", "Single deck 6:5, from the next round")
    expect_text(page, "#print-pays", "3 to 2")

    press(page, "Stand")
    expect_text(page, "#dealer-note", "Dealer stands on soft 17.")
    expect_bankroll(page, 1010)
    expect_text(page, "#print-pays", "6 to 5")
    press(page, "Deal")
    expect_text(page, "#print-dealer", "hits soft 17")
    expect(page.locator("#rules-title")).to_have_text("Single deck 6:5")


def test_the_form_keeps_every_entry_and_stays_still(open_page):
    page = open_page()
    press(page, "Rules")
    places = control_places(page, "#rules-dialog")
    retype(page.locator("#rule-shuffle_after"), "many")
    keys(page, "Enter")
    expect(page.locator("#rule-shuffle_after")).to_have_value("many")
    retype(page.locator("#rule-min_bet"), "10")
    expect_text(page, "#rules-error", "not 'many'")
    expect(page.locator("#rule-shuffle_after")).to_have_value("150")
    assert control_places(page, "#rules-dialog") == places
    keys(page, "Tab", "9", "0", "0", "Enter")
    expect(page.locator("#rule-max_bet")).to_be_focused()
    rules = json.loads(stored(page)["upcard:rules"])["rules"]
    assert (rules["min_bet"], rules["max_bet"]) == (10, 900)
    expect(page.locator('#rules-dialog [aria-busy="true"]')).to_have_count(0)
    assert control_places(page, "#rules-dialog") == places


def test_another_game_is_chosen_first_and_its_buttons_keep_their_names(open_page, audit):
    page = open_page(stacked("8 7 8 K 3 K 9"))
    press(page, "Rules", "Free Bet")
    expect(page.locator("#rule-double_rescue")).to_be_hidden()
    page.click("#rules-fold")
    page.select_option("#rule-double_rescue", "true")
    expect_text(page, "#rules-error", "cannot go with")
    expect(page.locator("#rule-double_rescue")).to_have_value("false")
    audit(page, "the unusual rules", "#rules-dialog")
    press(page, "Done", "Deal", "Split")
    expect(page.locator("#double")).to_have_accessible_description("Free")
    audit(page, "a free split", "#table")
    press(page, "Double", "Stand")
    expect_bankroll(page, 1020)
