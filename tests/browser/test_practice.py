"""Casino practice, with real clicks and keys."""

from playwright.sync_api import expect

from tests.browser.driver import button, expect_text, keys, press, reload, stacked


def test_a_practice_hides_all_help_survives_a_reload_and_ends_on_its_review(open_page, audit):
    page = open_page(stacked("10 6 10 10", "10 6 10 10", "10 6 10 10") + "&rules=double-deck")
    page.get_by_role("tab", name="Count").click()
    press(page, "4. Practise")
    page.locator("#practice-more summary").click()
    page.get_by_label("Other players join").uncheck()
    expect_text(page, "#practice-seats", "1 hand alone")
    page.locator("#practice-pace").select_option("250")
    page.get_by_label("Ask for the count").select_option("2")
    audit(page, "setting up a practice", "#counting")
    press(page, "Start")
    expect(button(page, "$40")).to_be_visible(timeout=60_000)
    press(page, "$40")
    expect(page.locator("#stand")).to_be_enabled()
    reload(page)
    expect(page.locator("#practice-tray")).to_be_visible()
    for hidden in ("#strategy", "#count", "#analyse", "#history", "#watch", "#hints"):
        expect(page.locator(hidden)).to_be_hidden()
    expect(page.locator("[data-hinted], #history li")).to_have_count(0)

    question, bet = page.locator("#practice-count"), button(page, "$10")
    while True:
        page.locator("#stand").click()
        expect(
            page.locator("#practice-count:visible, #practice-wagers :enabled").first
        ).to_be_visible()
        if question.is_visible():
            break
        bet.click()
    expect(question).to_be_focused()
    audit(page, "a practice's question", "#table")
    keys(page, "9", "Enter")
    expect_text(page, "#practice-word", "Noted.")

    press(page, "End practice")
    expect_text(page, "#practice-headline", "Your errors cost")
    audit(page, "a practice's review", "#counting")
    press(page, "Drill your bets")
    expect_text(page, "#countdrill-prompt", "What do you bet?")
