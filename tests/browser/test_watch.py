"""Watching the simple player."""

import re

from playwright.sync_api import expect

from tests.browser.driver import (
    MOTION,
    PHONE,
    button,
    cell,
    enabled_actions,
    expect_bankroll,
    expect_text,
    keys,
    marked,
    player_cards,
    press,
    run_clock,
    settings,
    stacked,
    stop_clock,
)

HUNDREDS_OF_ROUNDS = re.compile(r"after (\d{3}|[\d,]{5,}) rounds")


def run_until(page, selector):
    """Move the page's stopped clock on until something appears."""
    for _ in range(100):
        if page.locator(selector).count():
            return
        run_clock(page, 200)
    raise AssertionError(f"{selector} never appeared")


def test_steps_follow_edits_the_betting_system_and_a_change_of_seat(open_page):
    page = open_page(stacked("10 10 6 10 K", "10 10 6 10", "2 10 3 8 4 K"))
    with settings(page):
        page.select_option("#betting", "martingale")
    press(page, "Step")
    assert marked(page, "aria-current") == ["hard 16 v 10"]
    press(page, "Step")
    expect_text(page, ".result", "Bust \N{MINUS SIGN}$10")

    press(page, "Step")
    cell(page, "hard 16", "10").click()
    keys(page, "s")
    expect_text(page, "#why", "Hard 16 against 10: stand")
    press(page, "Step")
    expect(player_cards(page)).to_have_count(2)
    expect_text(page, "#outcome", "Player loses $20")

    press(page, "Step", "Take the seat")
    expect_text(page, "#seat-name", "Your bankroll")
    press(page, "Hit", "Step")
    expect_text(page, "#seat-name", "Simple player · Martingale")
    press(page, "Step")
    expect_text(page, "#outcome", "Player wins $40")
    expect_bankroll(page, 1010)


def test_a_running_player_pauses_gives_up_the_seat_and_follows_an_edit(open_page):
    page = open_page(stacked("10 10 6 10 K"), **MOTION)
    # The page's clock moves only when told, so that the player cannot outrun the test.
    stop_clock(page)
    press(page, "Watch")
    expect(button(page, "Pause")).to_be_focused()
    page.select_option("#speed", "slow")
    run_until(page, "td[aria-current]")
    assert enabled_actions(page) == []
    for name in ("Pause", "Take the seat"):
        press(page, name)
        run_clock(page, 10_000)
        assert enabled_actions(page) == ["Hit", "Stand", "Double"]
        press(page, "Watch")
    cell(page, "hard 16", "10").click()
    keys(page, "s")
    run_until(page, ".result")
    expect_text(page, ".result", "Lose")
    expect(player_cards(page)).to_have_count(2)


def test_racing_draws_the_line_and_leaves_a_half_typed_rule_alone(open_page):
    page = open_page("?seed=3&chart=basic", **PHONE)
    page.fill("#bet", "5")
    press(page, "Watch")
    page.select_option("#speed", "5")
    press(page, "Rules")
    page.fill("#rule-max_bet", "25")
    reading = page.locator("#bankroll-reading")
    expect(reading).not_to_have_text(reading.text_content())
    expect(page.locator("#rule-max_bet")).to_have_value("25")
    press(page, "Done")

    page.select_option("#speed", "500")
    expect(reading).to_contain_text(HUNDREDS_OF_ROUNDS)
    expect(page.locator("#bankroll-plot canvas")).to_be_visible()
