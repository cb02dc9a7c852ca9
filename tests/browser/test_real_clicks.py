"""Where two features meet under a real pointer and a real keyboard."""

from playwright.sync_api import expect

from tests.browser.driver import (
    button,
    cell,
    edits,
    expect_bankroll,
    expect_text,
    keys,
    press,
    stacked,
)


def test_switches_and_menus_do_not_fight_the_chart_or_the_table(open_page):
    page = open_page(stacked("10 9 10 8") + "&rules=european")
    press(page, "Settings")
    for name in ("Odds", "Count", "Insurance"):
        cell(page, "hard 11", "6").click()
        box = page.get_by_role("checkbox", name=name, exact=True)
        box.click()
        expect(box).to_be_checked()
    keys(page, "Escape")

    press(page, "Deal")
    expect(page.locator("#dealer-cards .card")).to_have_count(1)
    expect_text(page, "#print-dealer", "No hole card")
    press(page, "Step")
    expect_bankroll(page, 1010)
    page.focus("#speed")
    keys(page, "ArrowDown", "s")
    expect(page.locator("#speed")).to_have_value("brisk")

    page.locator("#bet").click(click_count=3)
    page.keyboard.type("1000")
    expect_text(page, "#bet-label", "Still $10")
    keys(page, "Tab")
    expect_text(page, "#bet-error", "The base bet stays $10")
    expect(page.locator("#bet")).to_have_value("10")


def test_the_codes_never_open_over_the_clicked_cell(open_page):
    page = open_page(viewport={"width": 1280, "height": 620})
    for hand in ("hard 18", "hard 20", "pair 8"):
        target = cell(page, hand, "5")
        before = target.bounding_box()
        page.mouse.dblclick(before["x"] + 10, before["y"] + 10)
        expect(button(page, "Code Dh")).to_be_in_viewport(ratio=1)
        assert (edits(page), target.bounding_box()) == ({}, before)
        dock = page.locator("#dock").bounding_box()
        assert not dock["y"] - before["height"] < before["y"] < dock["y"] + dock["height"]
        keys(page, "Escape")


def test_a_double_click_deletes_one_chart_and_opening_asks_about_edits(open_page):
    page = open_page()
    press(page, "File", "My charts…")
    for number in range(9):
        page.click("#library-name")
        page.keyboard.type(f"{number}\n")
    expect_text(page, "#library-kept", "keep a backup")
    button(page, "Delete 4").dblclick()
    expect(page.locator("#library-list bdi")).to_have_text(list("01235678"))

    press(page, "Done")
    cell(page, "hard 11", "6").click()
    keys(page, "d")
    press(page, "File", "My charts…", "Open 0", "Save and open")
    expect_text(page, "#toast", "Saved “8 (edited)”. Opened “0”")
    assert edits(page) == {}
