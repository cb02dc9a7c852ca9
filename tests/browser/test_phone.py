"""What a phone is promised, at the narrowest width."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    button,
    cell,
    expect_code,
    expect_text,
    stacked,
    wait_for_best_chart,
)

NARROW = {**PHONE, "viewport": {"width": 360, "height": 740}}
WIDTHS = "[document.documentElement.scrollWidth, innerWidth]"
# A tab's content can come after the tab, and an empty tab always fits.
CONTENTS = {
    "Lab": "#lab button:visible",
    "Learn": "#casino button:visible",
    "Count": "#counter button:visible",
    "Code": "#code .cm-editor",
    "Table": "#felt",
}


IN_SIGHT = """controls => controls.filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const middle = [x + width / 2, Math.min(y + height / 2, innerHeight - 1)];
  return width && control.contains(document.elementFromPoint(...middle));
}).length"""
MOST_CONTROLS = 18


def controls_in_sight(page):
    controls = 'button, a[href], input, select, summary, [role=button], [tabindex="0"]'
    return page.locator(controls).evaluate_all(IN_SIGHT)


def places(page):
    return [page.locator(part).bounding_box() for part in ("#felt", "#stage", "#watch")]


@pytest.mark.parametrize("device", [PHONE, NARROW])
def test_a_phone_has_few_controls_and_the_plays_take_the_place_of_the_bets(open_page, device):
    page = open_page(stacked("8 A 8 6 3 2 10 10 10") + "&rules=vegas-h17", **device)
    wait_for_best_chart(page)
    at_first = places(page)
    assert at_first[1]["y"] > device["viewport"]["height"] / 2
    for name in ("Deal", "Decline", "Split", "Hit", "Stand", "Stand", "Watch"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
        assert button(page, name).bounding_box()["height"] >= 40
        assert 10 < controls_in_sight(page) <= MOST_CONTROLS, name
        assert places(page) == at_first, name
        # Two quick taps on one place are a double tap, which plays nothing.
        button(page, name).click()
    assert controls_in_sight(page) <= MOST_CONTROLS
    button(page, "Chart").tap()
    expect(button(page, "File")).to_be_in_viewport(ratio=1)


def test_a_narrow_phone_edits_and_never_scrolls_sideways(open_page):
    page = open_page(**NARROW)
    wait_for_best_chart(page)
    for hand, up in [("hard 4", "2"), ("hard 20", "A"), ("pair A", "A")]:
        target = cell(page, hand, up)
        target.tap()
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert box["y"] + box["height"] <= page.locator("#dock").bounding_box()["y"]
        button(page, "Code Rs").tap()
        expect_code(page, hand, up, "Rs")
        expect(page.locator("#edge")).to_be_in_viewport(ratio=1)
        button(page, "Done").tap()

    button(page, "Best chart for these rules").tap()
    button(page, "Apply").tap()
    expect(page.locator("#chart-preset")).to_have_value("basic")
    expect_text(page, "#preset-note", "The best chart for these rules.")

    for name, content in CONTENTS.items():
        page.get_by_role("tab", name=name).tap()
        expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate(WIDTHS) == [360, 360], name


CUT_OPTIONS = """menus => menus.flatMap((menu) => [...menu.options].filter((option) => {
  const alone = menu.cloneNode();
  alone.append(option.cloneNode(true));
  alone.style.cssText = "position: absolute; width: auto; min-width: max-content";
  menu.after(alone);
  const needed = alone.offsetWidth;
  alone.remove();
  return needed > menu.offsetWidth;
}).map((option) => option.text))"""
SPILLING = "all => all.filter((each) => each.scrollWidth > each.clientWidth).map(({ id }) => id)"


def test_a_narrow_phone_shows_every_rule_every_code_and_the_up_cards(open_page):
    page = open_page(**NARROW)
    button(page, "Rules").tap()
    page.locator("#rules-fold").tap()
    assert page.locator("#rules-dialog select").evaluate_all(CUT_OPTIONS) == []
    button(page, "Done").tap()

    cell(page, "pair 8", "10").tap()
    expect(page.locator("#palette .best").first).to_be_visible()
    assert page.locator("#palette button").evaluate_all(SPILLING) == []
    button(page, "Done").tap()

    cell(page, "hard 16", "10").evaluate("cell => cell.scrollIntoView()")
    header = page.locator("header").bounding_box()
    heading = page.locator("#hard-block .corner").bounding_box()
    assert heading["y"] == header["y"] + header["height"]
    assert heading["y"] + heading["height"] <= cell(page, "hard 16", "10").bounding_box()["y"]
