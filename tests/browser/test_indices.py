"""The indices, with a set found by the real worker."""

from playwright.sync_api import expect

from tests.browser.driver import button, expect_text


def test_the_indices_are_found_kept_printed_and_drilled(open_page, audit):
    page = open_page("?rules=double-deck")
    page.get_by_role("tab", name="Count").click()
    button(page, "2. Learn").click()
    page.click("#indices-fold > summary")
    expect(page.locator("#indices-headline")).to_contain_text("of the gain", timeout=60_000)
    page.get_by_role("button", name="Keep the top 10").click()
    expect(page.locator("#indices-rows [data-kept]")).to_have_count(10)
    assert '"generated":10' in page.evaluate("localStorage['upcard:counter']")
    audit(page, "the indices", "#indices")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    # Insurance is one of the ten, and has a line of its own.
    expect(page.locator("#index-card div td:not(:empty)")).to_have_count(9)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.click("#indices-undo")
    expect(page.locator("#indices-rows [data-kept]")).to_have_count(20)
    button(page, "Drill them").click()
    expect_text(page, "#countdrill-prompt", "Your play?")
