"""Back, Forward, a reload, and where Enter goes after a dialog."""

from playwright.sync_api import expect

from game.app.lab.lab import Lab
from game.app.sharing import make_link
from game.formats.link import write_link
from tests.app.driving import tab
from tests.browser.driver import button, expect_bankroll, keys, press, reload, stacked


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


def expect_view(page, view):
    expect(page.locator("body")).to_have_attribute("data-tab", view)


def close_rules(page):
    """The page hears of it a moment later."""
    page.evaluate("void (closed_ = new Promise((done) => addEventListener('close', done, true)))")
    press(page, "Done")
    page.evaluate("closed_.then(() => {})")


def test_back_closes_a_dialog_or_goes_to_the_view_before_and_a_reload_stays(open_page):
    page = open_page(stacked("10 9 10 8"))
    open_tab(page, "Learn")
    open_tab(page, "Hand")
    press(page, "Rules")
    page.go_back()
    expect(page.locator("#rules-dialog")).to_be_hidden()
    expect_view(page, "calculator")
    reload(page)
    expect(page.locator("#calculator button").first).to_be_visible()

    press(page, "Rules")
    close_rules(page)
    page.go_back()
    expect(page.locator("#casino-headline")).to_be_visible()
    page.go_forward()
    expect_view(page, "calculator")

    press(page, "Rules", "Done")
    open_tab(page, "Table")
    press(page, "Deal")
    page.go_back()
    expect_view(page, "calculator")
    assert page.evaluate("location.search") == "?view=calculator"


def test_going_between_views_neither_opens_a_link_again_nor_leaves_it(open_page):
    page = open_page("#" + write_link(make_link(tab(), cards="10 9 10 8")))
    open_tab(page, "Hand")
    open_tab(page, "Table")
    press(page, "Deal", "Stand")
    fragment = page.evaluate("location.hash")
    page.go_back()
    expect_view(page, "calculator")
    assert page.evaluate("location.hash") == fragment
    expect(page.locator("#visit-text")).not_to_contain_text("stacks")
    press(page, "Back to my own")
    page.go_back()
    expect_view(page, "table")
    assert page.evaluate("location.hash") == ""
    expect(page.locator("#visit")).to_be_hidden()


def test_enter_deals_after_a_click_on_something_else(open_page):
    page = open_page(stacked("10 9 10 8 " * 3))
    for won, clicks in enumerate([("Rules", "Done"), ("File", "My charts…", "Done"), ("Costs",)]):
        press(page, *clicks)
        expect(page.locator("dialog :focus")).to_have_count(0)
        keys(page, "Enter", "s")
        expect_bankroll(page, 1010 + 10 * won)
    expect(button(page, "Costs")).to_have_attribute("aria-pressed", "true")


def test_a_reload_keeps_the_lesson_though_the_link_opens_on_another_view(open_page):
    app = tab()
    app.use(Lab)
    page = open_page("#" + write_link(make_link(app, has_lab=True)))
    expect_view(page, "lab")
    open_tab(page, "Learn")
    page.click("#casino-step-words")
    page.click("#casino-start")
    reload(page)
    expect(page.locator("#casino-step-words")).to_have_attribute("aria-current", "step")
    expect(page.locator("#casino-next")).to_be_visible()
    expect_view(page, "casino")
