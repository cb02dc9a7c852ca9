"""The Help link, the manual's pages, and terms that are explained in place."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE, button, expect_bankroll, expect_text, keys, press, stacked

MARKS = """(scope) => [...(CSS.highlights.get("term") ?? [])]
  .filter((range) => range.startContainer.parentElement?.closest(scope) && !range.collapsed)"""
ADD_PROSE = """(html) => document.querySelector("main")
  .insertAdjacentHTML("afterbegin", `<section id="prose">${html}</section>`)"""


def marks(page, scope):
    """The words that are marked in it, once there are any."""
    page.wait_for_function(f"(scope) => ({MARKS})(scope).length", arg=scope)
    return sorted(page.evaluate(f"(scope) => ({MARKS})(scope).map(String)", scope))


def place_of(page, scope, words):
    box = page.wait_for_function(
        f"""([scope, words]) => ({MARKS})(scope)
          .find((range) => String(range) == words)?.getClientRects()[0].toJSON()""",
        arg=[scope, words],
    ).json_value()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def note(page):
    return page.get_by_role("tooltip")


def open_help(page):
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Help").click()
    opened.value.wait_for_load_state()
    return opened.value


def test_help_opens_on_the_view_and_leads_back_to_the_round_in_play(open_page, audit):
    page = open_page(stacked("10 6 10 10 10"))
    press(page, "Deal")
    page.get_by_role("tab", name="Lab").click()
    expect(page.locator("#help")).to_have_attribute("href", re.compile("lab"))
    manual = open_help(page)
    expect(manual.get_by_role("heading", level=1)).to_have_text("The Lab tab")
    for state in ("a guide on a phone", "a guide"):
        audit(manual, state)
    with manual.expect_event("close"):
        manual.evaluate("setTimeout(() => document.getElementById('manual-back').click())")
    expect(page.locator("#help")).not_to_be_focused()
    page.get_by_role("tab", name="Table").click()
    press(page, "Stand")
    expect_bankroll(page, 1010)


def test_a_phone_searches_the_manual_reads_it_and_starts_the_app(open_page, audit):
    page = open_page("manual/reference/rules.html", ready=False, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    search = page.get_by_role("searchbox")
    search.fill("<i>zebra(")
    expect(page.get_by_role("status")).to_have_text("Nothing was found for “<i>zebra(”")
    search.fill("TRUE cou")
    expect(page.locator("#manual-results li").first).to_contain_text("running count divided")
    audit(page, "search results")

    search.fill("offline")
    page.get_by_role("link", name="Work offline").tap()
    expect(page.get_by_role("heading", name="Work offline")).to_be_in_viewport()
    button(page, "Contents").tap()
    page.get_by_role("navigation").get_by_role("link", name="Share a link").tap()
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.get_by_role("heading", name="Share a link")).to_be_in_viewport()
    page.get_by_role("link", name="Back to Upcard").tap()
    expect(page.locator("#deal")).to_be_enabled()


def test_a_term_is_marked_once_and_only_in_its_own_sense(open_page):
    page = open_page()
    html = """<p>A soft 17 is a push, and two pushes. N0 and SCORE use the true count.</p>
    <p>Play blackjack: it is hard to spot a score, at that point in a round, on a spreadsheet.
    The system doubles your bet. What does X stand for? You saved “My shoe” and <bdi>Ramp</bdi>.</p>
    <button>Surrender</button> <code>split</code> <a href="#">seed</a> <p hidden>peek</p>
    <label><input type="checkbox">Insurance</label>"""
    page.evaluate(ADD_PROSE, html)
    written = page.inner_html("#prose")
    assert marks(page, "#prose") == ["N0", "SCORE", "push", "soft", "true count"]
    assert page.inner_html("#prose") == written


def test_a_hover_explains_what_python_has_just_drawn(open_page):
    page = open_page(stacked("A 6 7 10 10"))
    press(page, "Deal")
    page.mouse.move(*place_of(page, "#why", "Soft"))
    expect(note(page)).to_contain_text("A total in which an ace counts 11.")
    page.mouse.move(0, 0)
    expect(note(page)).to_be_hidden()

    page.mouse.click(*place_of(page, "#why", "Soft"))
    expect(note(page)).to_be_visible()
    keys(page, "s")
    expect_bankroll(page, 1010)
    expect(note(page)).to_be_hidden()


def test_a_tap_explains_a_term_in_a_dialog_and_leaves_the_dialog_as_it_is(open_page, audit):
    page = open_page(**PHONE)
    button(page, "Rules").tap()
    place = place_of(page, "#rules-dialog label", "Dealer on soft 17")
    for dismiss in (
        lambda: keys(page, "Escape"),
        page.locator("#rules-heading").tap,
        note(page).tap,
    ):
        page.touchscreen.tap(*place)
        expect(note(page)).to_contain_text("Whether the dealer takes another card")
        expect(note(page)).to_be_in_viewport(ratio=1)
        expect(page.locator("#rule-dealer_hits_soft_17")).not_to_be_focused()
        dismiss()
        expect(note(page)).to_be_hidden()
        expect(page.locator("#rules-dialog")).to_be_visible()
    page.touchscreen.tap(*place)
    audit(page, "a term's note", "#term-note")


def test_a_keyboard_is_given_every_term_on_screen(open_page):
    page = open_page()
    marks(page, "#felt")
    opener = button(page, "Explain the terms on screen")
    opener.focus()
    keys(page, "Enter")
    expect(note(page)).to_be_focused()
    expect_text(page, "#term-note", "The money that you have to play with.")
    keys(page, "Escape")
    expect(note(page)).to_be_hidden()
    expect(opener).to_be_focused()
