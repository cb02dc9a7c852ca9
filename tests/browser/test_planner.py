"""The Count tab's plan and comparisons, from an empty profile."""

from playwright.sync_api import expect

from tests.browser.driver import expect_text, keys, press, retype

PUT_IN_THE_BACKGROUND = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
"""This pauses the simulation, which would slow the rest of the test."""


def test_the_plan_opens_on_its_answer_and_follows_what_is_typed(open_page, audit):
    page = open_page("?rules=double-deck&view=plan")
    expect_text(page, "#plan-headline", "Your bets win")
    page.evaluate(PUT_IN_THE_BACKGROUND)

    steps = [page.get_by_label(f"Bet at true count {at}", exact=True) for at in ("+2", "+3")]
    retype(steps[0], "30")
    keys(page, "Tab", "7", "Tab")
    expect_text(page, "#toast", "at least your lowest, $10")
    expect(steps[0]).to_have_value("$30")
    expect(steps[1]).to_have_value("$40")
    page.click("#plan-undo")
    expect(steps[0]).to_have_value("$20")
    for summary in page.locator("#plan summary").all():
        summary.click()
    press(page, "Find the best bets")
    expect_text(page, "#plan-note", "when the simulation ends")
    page.click("#compare-fold > summary")
    page.get_by_label("European").check()
    expect(page.locator("#compare-rows input:checked")).to_have_count(3)
    audit(page, "the unfolded plan, with games side by side", "#counting")

    retype(page.get_by_label("Spread, 1 to"), "0")
    keys(page, "Tab")
    expect_text(page, "#term-spread-error", "from 1 to 1,000")
    press(page, "Change the seats")
    expect(page.locator("#felt")).to_be_visible()
