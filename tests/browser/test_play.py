"""Playing by hand: decisions, bets, shortcuts, hints, replay and going broke."""

from playwright.sync_api import expect

from tests.browser.driver import (
    MOTION,
    button,
    enabled_actions,
    expect_bankroll,
    expect_text,
    keys,
    marked,
    player_cards,
    press,
    set_rules,
    stacked,
    switch,
    wait_dealt,
    wait_for_best_chart,
)


def test_every_kind_of_decision(open_page):
    page = open_page(
        stacked(
            "10 6 2 10 7 2",
            "8 6 8 10 3 10 10 9",
            "10 A 9 K",
            "10 A 9 7",
            "A A K 5",
            "10 10 6 9",
            "10 A 6 K",
            "A 9 K 9",
        )
    )
    assert enabled_actions(page) == []
    press(page, "Deal")
    assert enabled_actions(page) == ["Hit", "Stand", "Double"]
    expect(button(page, "Deal")).to_be_hidden()
    expect_bankroll(page, 990)
    press(page, "Hit", "Stand")
    expect_text(page, "#dealer-note", "Dealer had to draw on 16 (under 17), and stood on 18.")
    expect_text(page, "#outcome", "You win $10")

    press(page, "Deal", "Split", "Double")
    expect(page.locator(".hand[aria-current]")).to_have_attribute("aria-label", "Hand 2")
    press(page, "Stand")
    expect_text(page, ".result", ["Win +$20", "Win +$10"])
    expect_bankroll(page, 1040)

    press(page, "Deal")
    assert enabled_actions(page) == []
    press(page, "Insure")
    expect_text(page, "#insurance", "Insurance +$10")
    expect_bankroll(page, 1040)
    press(page, "Deal", "Decline", "Stand")
    expect_bankroll(page, 1050)
    press(page, "Deal", "Take even money")
    expect_text(page, ".result", "Even money +$10")

    set_rules(page, surrender="late")
    press(page, "Deal", "Surrender")
    expect_bankroll(page, 1055)
    set_rules(page, surrender="early")
    press(page, "Deal", "Decline", "Give up half")
    expect_bankroll(page, 1050)
    press(page, "Deal")
    expect_text(page, ".result", "Blackjack +$15")
    expect_bankroll(page, 1065)


def test_shortcuts_and_hints_while_cards_are_in_motion(open_page):
    rounds = ("10 10 2 8 4 3", "8 6 8 10 3 10 10 9", "10 A 9 K", "10 A 6 7")
    page = open_page("?rules=atlantic-city&" + stacked(*rounds)[1:], **MOTION)
    keys(page, "Enter", "h")
    expect_text(page, "#why", "Hard 16 against 10: stand (cannot surrender here)")
    assert marked(page, "aria-current") == ["hard 16 v 10"]
    expect(page.locator("#stand")).to_have_attribute("data-hinted", "")
    switch(page, "Hints", on=False)
    expect_text(page, "#why", "Your move.")
    expect(page.locator("td[aria-current], [data-hinted]")).to_have_count(0)
    keys(page, "p", "h", "s")
    expect_bankroll(page, 1010)
    keys(page, "Enter", "p", "d", "s")
    expect_bankroll(page, 1040)

    keys(page, "Enter")
    expect_text(page, "#offer kbd", ["Y", "N"])
    keys(page, "y")
    expect_text(page, "#insurance", "Insurance +$10")
    keys(page, "Enter", "n", "r")
    expect_bankroll(page, 1035)


def test_chips_bad_bets_going_broke_and_starting_again(open_page):
    page = open_page(stacked("10 10 7 10", "10 10 7 10", "10 10 7 10"))
    bet = page.locator("#bet")
    for text, reason in [
        ("", "empty"),
        ("7.50", "whole dollars"),
        ("-10", "negative"),
        ("<b>ten", "'<b>ten'"),
        ("4", "minimum of $5"),
        ("501", "limit of $500"),
    ]:
        for name in ("Deal", "Watch"):
            bet.fill(text)
            press(page, name)
            expect_text(page, "#bet-error", reason)
            expect_bankroll(page, 1000)
    expect(player_cards(page)).to_have_count(0)
    press(page, "Paint")
    expect(page.locator("#bet-error")).to_be_empty()

    press(page, "Clear", "Add 100", "Add 25", "Add 5", "Add 1")
    keys(page, "Enter", "s")
    expect(bet).to_have_value("131")
    expect_bankroll(page, 869)
    bet.fill("500")
    press(page, "Add 1")
    expect_text(page, "#bet-error", "limit of $500")
    bet.press("Enter")
    keys(page, "s", "Enter")
    expect_text(page, "#bet-error", "more than the bankroll of $369")

    bet.fill("367")
    press(page, "Deal")
    assert enabled_actions(page) == ["Hit", "Stand"]
    press(page, "Stand")
    expect_bankroll(page, 2)
    for name in ("Deal", "Watch", "Step"):
        expect(button(page, name)).to_be_disabled()
    press(page, "Start again")
    expect_bankroll(page, 1000)
    expect(page.locator("#history li")).to_have_count(0)
    expect(button(page, "Deal")).to_be_enabled()


def test_double_clicks_replay_and_a_new_bankroll(open_page):
    page = open_page(stacked("A 9 K 9", "2 10 3 8 4", "2 10 3 8 4", "10 9 10 9"))
    button(page, "Deal").dblclick()
    expect_bankroll(page, 1015)
    for motion in ("no-preference", "reduce"):
        page.emulate_media(reduced_motion=motion)
        button(page, "Deal").dblclick()
        button(page, "Hit").dblclick()
        wait_dealt(page)
        expect(player_cards(page)).to_have_count(3)
        press(page, "Stand")
    expect_bankroll(page, 995)

    press(page, "Deal")
    wait_dealt(page)
    page.locator('#history [data-command=replay][value="1"]').click()
    expect_text(page, "#replay-title", "Replay of round 1")
    expect_text(page, ".result", "Blackjack +$15")
    assert enabled_actions(page) == []
    expect_bankroll(page, 985)
    press(page, "Close", "Stand")
    expect_bankroll(page, 1005)

    expect(page.locator("#history li")).to_have_count(4)
    press(page, "Settings")
    expect_text(page, "#bankroll-note", "This clears your $1,005")
    press(page, "Start again")
    expect_bankroll(page, 1000)
    for gone in ("#seating-dialog", "#record"):
        expect(page.locator(gone)).to_be_hidden()


def test_the_page_is_the_same_for_two_hole_cards_until_the_reveal(open_page):
    record = """() => {
      window.states = [];
      new MutationObserver(() => states.push(document.body.outerHTML))
        .observe(document.body, { subtree: true, childList: true, attributes: true });
    }"""
    hidden, revealed = [], []
    for hole in ("6h", "9c"):
        page = open_page(f"?seed=1&cards=10s,As,4d,{hole},5c", **MOTION)
        page.evaluate("document.fonts.ready")
        wait_for_best_chart(page)
        page.evaluate(record)
        press(page, "Deal", "Insure", "Hit")
        expect_text(page, "#why", "Hard 19")
        hidden.append((page.evaluate("states"), page.title(), page.url))
        page.emulate_media(reduced_motion="reduce")
        press(page, "Stand")
        wait_dealt(page)
        revealed.append(page.inner_html("#dealer-cards"))
    assert len(hidden[0][0]) > 5
    assert hidden[0] == hidden[1]
    assert revealed[0] != revealed[1]


def test_a_newcomer_is_told_the_best_play_and_can_fix_the_chart(open_page):
    page = open_page(stacked("6 5 5 10 9"))
    press(page, "Deal")
    expect_text(page, "#why", "Hard 11 against 5: double")
    expect(page.locator("#double")).to_have_attribute("data-hinted", "")
    expect_text(page, "#why-chart", "Your chart says hit, losing $1.43 an hour.")
    press(page, "Fix your chart")
    expect(page.locator("[data-hand='hard 11'][data-up='5']")).to_have_attribute("data-code", "Dh")
    expect(page.locator("#why-chart")).to_be_hidden()
