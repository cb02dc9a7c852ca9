"""How the page tells a phone and Safari's installed app, and paper with a browser's own margins."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE, expect_text, press

AN_IPHONES_APP = """Object.defineProperties(navigator, {
  hardwareConcurrency: { value: 8 }, standalone: { value: true } });"""


def test_an_iphones_app_leads_to_restore_and_simulates_with_one_worker(open_page):
    page = open_page(init_script=AN_IPHONES_APP, **PHONE)
    expect_text(page, "#notices", "its own saves")
    press(page, "My charts…")
    expect_text(page, "#library-kept", "its own saves")
    expect(page.locator("#notices")).to_be_empty()
    press(page, "Done")
    page.get_by_role("tab", name="Lab").click()
    page.click("#lab-settings > summary")
    page.fill("#lab-rounds", "1e12")
    press(page, "Run")
    # Four workers would take seven hours.
    expect_text(page, "#lab-long-text", "about 28 hours")


def test_the_chart_and_its_wallet_card_fit_one_sheet_with_wide_margins(open_page):
    page = open_page()
    page.add_style_tag(content="@page { margin: 20mm }")
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "false")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
