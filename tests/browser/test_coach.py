"""The coach at the table, and the counting drills."""

import math
import re

from playwright.sync_api import expect

from game.core.rules import BOOK
from tests.browser.driver import (
    button,
    expect_bankroll,
    expect_text,
    keys,
    player_cards,
    press,
    reload,
    run_clock,
    stacked,
    stop_clock,
    switch,
    wait_for_best_chart,
)
from upcard import best_chart, expected_value, hand_values

PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
LOW_CARDS, HIGH_CARDS = ("2", "3", "4", "5", "6"), ("10", "jack", "queen", "king", "ace")


def books(page):
    expect(page.locator("#coach-books")).to_be_visible()
    names = ("expected", "cost", "luck", "result")
    return [int(page.get_attribute(f"#coach-{name}", "data-cents")) for name in names]


def test_the_coach_warns_once_and_its_books_add_up_after_a_reload(open_page):
    loaded = []
    page = open_page(
        stacked("10 6 K 10 9", "10 A 9 9"),
        prepare=lambda page: page.on("request", lambda request: loaded.append(request.url)),
    )
    wait_for_best_chart(page)
    expect(page.locator("#coach-review")).to_be_hidden()
    assert not [url for url in loaded if "coach" in url]
    switch(page, "Coach")
    expect(page.locator("#coach-review")).to_be_visible()
    # Time stands still, so on a slow machine the coach does not start by saying that it is slow.
    stop_clock(page)
    page.fill("#bet", "500")
    press(page, "Deal")
    button(page, "Hit").click(click_count=3)
    values = hand_values(BOOK, best_chart(BOOK), "10 K", "6").actions
    cost = round(50_000 * (values["stand"] - values["hit"]))
    expect_text(page, "#coach-warning", f"Better to stand. To hit costs ${cost / 100:.2f}")
    expect(player_cards(page)).to_have_count(2)
    assert page.evaluate(PAGE_SIZE) == [1440, 900]
    expect(page.locator("#stand")).to_have_css("outline-style", "solid")
    press(page, "Hit")
    expect_bankroll(page, 500)

    keys(page, "Enter")  # A bet of everything leaves nothing to insure with.
    keys(page, "h")
    expect_text(page, "#coach-warning", "Better to stand")
    keys(page, "Escape")
    expect(page.locator("#coach-warning")).to_be_empty()
    reload(page)
    expect(page.locator("#coach-review")).to_be_visible()
    wait_for_best_chart(page)
    keys(page, "s")
    press(page, "Start again")
    expect(page.locator("#coach-dialog")).to_be_visible()
    expected = round(100_000 * expected_value(BOOK, best_chart(BOOK)))
    assert books(page) == [expected, -cost, -100_000 - expected + cost, -100_000]
    expect_text(page, "#coach-mistakes", "Hard 20 against 6You chose to hit; better to stand.")
    expect_text(page, "#coach-luck-words", "Luck ran against you")
    keys(page, "Escape")
    expect_bankroll(page, 1000)
    page.click("#coach-review")
    expect_text(page, "#coach-heading", "Your last sitting")
    keys(page, "Escape")
    page.set_viewport_size({"width": 360, "height": 780})
    page.wait_for_function(f"() => {PAGE_SIZE}[0] === 360")


def answer(page, text):
    expect(page.locator("#countdrill-count")).to_be_focused()
    page.keyboard.type(text)
    keys(page, "Enter")


def test_the_three_counting_drills(open_page):
    page = open_page("?seed=3")
    page.get_by_role("tab", name="Count").click()
    page.click("#open-countdrill")
    page.click("#countdrill-options summary")
    page.select_option("#countdrill-group", "2")
    stop_clock(page)
    press(page, "Start counting")
    count = 0
    for pair in range(1, 6):
        expect_text(page, "#countdrill-scene", f"{2 * pair} of 10")
        for card in page.locator("#countdrill-scene .card").all():
            rank = card.get_attribute("aria-label").split()[0]
            count += (rank in LOW_CARDS) - (rank in HIGH_CARDS)
        if pair == 2:
            keys(page, "Space")
            run_clock(page, 5000)
            expect_text(page, "#countdrill-prompt", "Paused")
            keys(page, "Space")
        else:
            run_clock(page, 1000)
    answer(page, "two")
    expect_text(page, "#countdrill-error", "A count is a whole number")
    answer(page, f" {count:+} ".replace("-", "\u2212"))
    expect_text(page, "#countdrill-verdict", "Right.")
    expect(button(page, "Go on")).to_be_focused()

    press(page, "True count")
    figures = page.locator("#countdrill-scene b").all_text_contents()
    running, decks = (float(text.replace("\u2212", "-")) for text in figures)
    answer(page, str(math.floor(running / decks)))
    expect_text(page, "#countdrill-verdict", "Right.")
    answer(page, "99")
    expect_text(page, "#countdrill-verdict", "not +99")

    press(page, "Index plays")
    expect_text(page, "#countdrill-prompt", "Your play?")
    for _ in range(60):
        if page.locator("#countdrill-plays [value=decline]").count():
            break
        keys(page, "s")
    count = int(page.text_content("#countdrill-prompt b").replace("\u2212", "-"))
    keys(page, "y" if count >= 3 else "n")
    expect(page.locator("#countdrill-verdict")).to_have_text(re.compile(r"Right.*take it from \+3"))

    press(page, "True count", "1. Choose")
    page.select_option("#counter-system", "ko")
    press(page, "2. Learn")
    expect_text(page, "#countdrill-prompt", "an unbalanced count has no true count")
    reload(page)
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "false")
    page.get_by_role("tab", name="Count").click()
    page.click("#open-countdrill")
    expect_text(page, "#countdrill-scores tr", ["1 of 1 (100%)1 of 10.4 s a card", "1 of 2 (50%)"])
