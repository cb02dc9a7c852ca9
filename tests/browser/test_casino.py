"""Getting ready for a casino, on a phone."""

import json

from playwright.sync_api import expect

from game.core.rules import VEGAS
from tests.browser.driver import PHONE, button, expect_text, keys, press, stored
from upcard import Setup, simulate


def test_a_newcomer_is_told_how_long_their_money_lasts(open_page, audit):
    page = open_page("?view=casino", **PHONE)
    page.select_option("#casino-bet", "15")
    rules = VEGAS.change(dealer_hits_soft_17=True, min_bet=15)
    setup = Setup(rules=rules, chart="best", bankroll=200)
    ruin = simulate(setup, rounds=300, sessions=10_000, seed=1)[0].sessions.ruin.value
    expect_text(page, "#casino-figure", f"{100 - round(100 * ruin)} nights in 100")
    expect(page.locator("#casino-dots .broke")).to_have_count(round(100 * ruin))
    expect(page.locator("#casino-dots i")).to_have_count(100)
    audit(page, "a night's money", "#casino")
    page.fill("#casino-brought", "12")
    expect_text(page, "#casino-problem", "$12 is not enough for one bet of $15.")
    expect(page.locator("#casino-dots")).to_be_hidden()


def test_from_the_questions_to_the_card(open_page, audit):
    page = open_page("?seed=1&rules=vegas&view=casino", **PHONE)
    press(page, "Your table", "Describe your own", "Blackjack, and nothing about 22")
    press(page, "6", "Dealer stands on all 17s")
    press(page, "Blackjack pays 3 to 2", "No surrender", "Not sure", "They pile up in a tray")
    expect_text(page, "#casino-figure", "$4.06 an hour")
    expect_text(page, "#casino-warning", "Walk past 6 to 5: it costs $13.60 an hour more")
    assert json.loads(stored(page)["upcard:casino"])["decks"] == "6"

    audit(page, "the table", "#casino")
    press(page, "Next: learn the plays")
    sentence = page.locator("summary", has_text="Pairs of 8s and aces")
    sentence.click()
    audit(page, "the chart in words", "#casino")
    press(page, "Drill sentence 5")
    keys(page, *"ppppp")
    expect(button(page, "Back to the sentences")).to_be_focused()
    keys(page, "Enter")
    expect(sentence).to_be_focused()
    expect(sentence.get_by_text("Drill passed")).to_be_visible()

    press(page, "Manners")
    expect(page.locator(".casino-signals svg:visible")).to_have_count(5)
    audit(page, "the hand signals", "#casino")
    press(page, "Next: get your card")
    expect(page.locator("#casino-blocks tr", has_text="5,5")).to_contain_text("Dh" * 8 + "HH")
    card, bar = (page.locator(each).bounding_box() for each in ("#casino-legend", "#tabs"))
    assert card["y"] + card["height"] <= bar["y"]
    with page.expect_download() as saved:
        press(page, "Save as a picture")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    # The drill is for the same table, and a phone picks its cells by touch.
    button(page, "Strategy drill").tap()
    page.tap("#drill-chosen")
    button(page, "Picked").tap()
    page.locator('th[data-row="hard 19"]').tap()
    for name in ("Back to the drill", "Answer hit"):
        button(page, name).tap()
    expect_text(page, "#drill-play", "Hard 19 against")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
