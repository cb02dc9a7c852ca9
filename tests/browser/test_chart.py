"""Editing the chart by mouse, keyboard and touch."""

import time

from playwright.sync_api import expect

from game.strategy.chart import UP_CARDS
from tests.browser.driver import (
    PHONE,
    button,
    cell,
    edits,
    expect_code,
    expect_text,
    keys,
    marked,
    player_cards,
    press,
    stacked,
)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, start, end):
    page.mouse.move(**middle(start))
    page.mouse.down()
    page.mouse.move(**middle(end), steps=3)
    page.mouse.up()


def test_mouse_ranges_painting_undo_presets_and_switches(open_page):
    page = open_page()
    expect(page.locator("td[data-hand][data-up][data-code]")).to_have_count(360)
    cell(page, "hard 11", "6").click()
    expect(button(page, "Code P")).to_be_disabled()
    press(page, "Code Dh")
    assert edits(page) == {"hard 11 v 6": "Dh"}
    press(page, "Undo")
    expect_code(page, "hard 11", "6", "H")
    assert edits(page) == {}
    press(page, "Redo")
    assert edits(page) == {"hard 11 v 6": "Dh"}
    press(page, "Reset")

    square = [f"hard {total} v {up}" for total in (9, 10) for up in (2, 3)]
    drag(page, cell(page, "hard 9", "2"), cell(page, "hard 10", "3"))
    assert marked(page, "aria-selected") == square
    press(page, "Code S")
    assert edits(page) == dict.fromkeys(square, "S")
    keys(page, "Control+z")
    cell(page, "hard 9", "2").click()
    cell(page, "hard 10", "3").click(modifiers=["Shift"])
    assert marked(page, "aria-selected") == square

    page.click('[data-row="pair 9"]')
    press(page, "Code P")
    assert edits(page) == {f"pair 9 v {up}": "P" for up in UP_CARDS}
    press(page, "Reset")
    page.click('#soft-block [data-column="6"]')
    press(page, "Code Ds")
    column = {f"soft {total} v 6": "Ds" for total in range(12, 21)}
    assert edits(page) == column

    press(page, "Done", "Code Rh")
    expect(button(page, "Paint")).to_have_attribute("aria-pressed", "true")
    drag(page, cell(page, "hard 9", "2"), cell(page, "hard 10", "3"))
    assert edits(page) == column | dict.fromkeys(square, "Rh")
    press(page, "Undo", "Paint")
    assert edits(page) == column

    page.select_option("#chart-preset", "basic")
    expect_code(page, "hard 11", "6", "Dh")
    assert edits(page) == {}
    for name in ("Insurance", "Even money"):
        switch = page.get_by_role("checkbox", name=name)
        switch.check()
        expect(button(page, "Reset")).to_be_enabled()
        press(page, "Undo")
        expect(switch).not_to_be_checked()
    press(page, "Undo")
    expect_text(page, "#chart-preset :checked", "Simple player (edited)")
    assert edits(page) == column

    page.set_viewport_size({"width": 1280, "height": 620})
    low = cell(page, "hard 20", "5")
    before = middle(low)
    drag(page, low, low)
    assert (marked(page, "aria-selected"), middle(low)) == (["hard 20 v 5"], before)


def test_a_selected_cell_takes_letters_ahead_of_the_table(open_page):
    page = open_page(stacked("2 10 3 8 2 2"))
    press(page, "Deal")
    cell(page, "hard 5", "10").focus()
    for key, code in zip("dddrrsh", ["Dh", "Ds", "Dh", "Rh", "Rs", "S", "H"], strict=True):
        keys(page, key)
        expect_code(page, "hard 5", "10", code)
    keys(page, "p")
    expect_text(page, "#toast", "pairs only")
    keys(page, "ArrowDown", "ArrowLeft", "Shift+ArrowLeft", "s")
    assert edits(page) == {"hard 6 v 8": "S", "hard 6 v 9": "S"}
    keys(page, "Control+z")
    assert edits(page) == {}
    keys(page, "Control+Shift+z", "Control+End", "n")
    assert edits(page) == {"hard 6 v 8": "S", "hard 6 v 9": "S", "pair A v A": "N"}
    expect(player_cards(page)).to_have_count(2)

    keys(page, "Escape", "h")
    expect(player_cards(page)).to_have_count(3)
    cell(page, "hard 5", "10").click()
    page.click("#felt")
    assert marked(page, "aria-selected") == []
    keys(page, "h")
    expect(player_cards(page)).to_have_count(4)


def test_a_finger_taps_paints_and_scrolls(open_page):
    page = open_page(**PHONE)
    touch = page.context.new_cdp_session(page)

    def swipe(start, end):
        start.evaluate("cell => cell.scrollIntoView({ block: 'center' })")
        points = {"touchStart": [middle(start)], "touchMove": [middle(end)], "touchEnd": []}
        # Stamped a second apart, as after a flick the browser swallows the next tap.
        for second, (kind, at) in enumerate(points.items()):
            event = {"type": kind, "touchPoints": at, "timestamp": time.time() + second - 2}
            touch.send("Input.dispatchTouchEvent", event)

    cell(page, "hard 11", "6").tap()
    expect(button(page, "Code Dh")).to_be_in_viewport()
    button(page, "Code Dh").tap()
    expect_code(page, "hard 11", "6", "Dh")

    button(page, "Paint").tap()
    swipe(cell(page, "hard 9", "4"), cell(page, "hard 9", "5"))
    expect_code(page, "hard 9", "5", "Dh")
    swipe(cell(page, "hard 16", "4"), cell(page, "hard 12", "4"))  # Up and down only scrolls.
    assert list(edits(page)) == ["hard 9 v 4", "hard 9 v 5", "hard 11 v 6"]

    button(page, "Done").tap()
    swipe(cell(page, "hard 16", "4"), cell(page, "hard 12", "4"))
    assert marked(page, "aria-selected") == []
    assert len(edits(page)) == 3


def test_digits_and_the_sheet_of_doubled_hands(open_page, audit):
    page = open_page("?rules=spanish-21")
    cell(page, "hard 15", "2").click()
    press(page, "4+ cards")
    expect_code(page, "hard 15", "2", "S4")
    keys(page, "5")
    expect_code(page, "hard 15", "2", "S5")
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "false")
    audit(page, "a cell with a digit", "#strategy")

    press(page, "After a double")
    expect(cell(page, "hard 15", "2")).to_be_hidden()
    page.click('[data-row="doubled soft 13"]')
    keys(page, "r")
    rescues = {f"doubled soft 13 v {up}": "Rs" for up in UP_CARDS}
    assert edits(page) == {"hard 15 v 2": "S5", **rescues}
    audit(page, "the doubled rows", "#chart")
