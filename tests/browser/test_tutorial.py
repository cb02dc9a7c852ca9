"""Learn to play, from a first visit and over a table that is in use."""

from playwright.sync_api import expect

from game.app.tutorial import STEPS
from tests.browser.driver import (
    MOTION,
    PHONE,
    button,
    expect_text,
    keys,
    player_cards,
    press,
    reload,
    stacked,
    stored,
)


def test_a_newcomer_plays_it_through_with_one_button_that_stays_put(open_page, audit):
    page = open_page(**PHONE)
    page.click("#way-in")
    way_on = page.locator("#tutorial-on")
    expect(way_on).to_be_focused()
    place = way_on.bounding_box()
    keys(page, "Enter")
    expect(player_cards(page).first).to_be_visible()
    expect(page.locator(":is(header, main) :is(button, input, select, a):visible")).to_have_count(2)
    expect(way_on).to_be_in_viewport(ratio=1)
    audit(page, "the guided game")
    for step in STEPS[1:]:
        expect_text(page, "#tutorial-sentence", step.sentence.partition("{")[0])
        assert way_on.bounding_box() == place
        keys(page, "Enter")
    expect(page.locator("#casino > *").first).to_be_visible()
    assert list(stored(page)) == ["upcard:way-in"]


def test_leaving_or_reloading_brings_back_the_round_in_play(open_page):
    page = open_page(stacked("9 5 6 9 4 10") + "&seats=other,you&rules=european", **MOTION)
    press(page, "Deal")
    expect(button(page, "Hit")).to_be_enabled()
    before = stored(page)

    def start():
        page.get_by_role("tab", name="Learn").click()
        press(page, "How to play", "Deal")
        expect_text(page, "#tutorial-sentence", "king and 3")
        expect(player_cards(page).first).to_have_accessible_name("king of hearts")
        expect(page.locator("#spots")).to_be_hidden()
        keys(page, "s")

    start()
    reload(page)
    assert stored(page) == before
    start()
    press(page, "Leave")
    expect(page.locator("#actions")).to_be_focused()
    expect(page.locator("#spots")).to_be_visible()
    assert stored(page).items() >= before.items()
