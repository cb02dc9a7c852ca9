"""What must be in sight at each size of screen."""

from playwright.sync_api import expect

from tests.browser.driver import (
    button,
    cell,
    expect_text,
    keys,
    player_cards,
    press,
    retype,
    stacked,
    switch,
)

PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
HIDDEN_INDICES = """cards => cards.filter((card) => {
  card.scrollIntoView({ block: "center" });
  const { x, y, width } = card.getBoundingClientRect();
  return document.elementFromPoint(x + width * 0.24, y + width * 0.27).closest(".card") !== card;
}).length"""


def test_four_long_hands_and_a_notice_fit_and_every_index_shows(open_page):
    page = open_page(stacked("8 6 8 10 8 8 2 2 A 2 3 3 2 2 4 3 9 2 10 5") + "&chart=unknown")
    expect(page.locator(".notice")).to_be_visible()
    keys(page, "Enter", *"ppphhhhshhhsdhs")
    expect(page.locator(".result")).to_have_count(4)
    assert page.evaluate(PAGE_SIZE) == [1440, 900]
    expect(page.locator("#palette")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1180, "height": 900})
    page.wait_for_function(f"() => String({PAGE_SIZE}) === '1180,900'")
    for width, height in [(1440, 900), (1280, 720), (820, 1180), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        # The plot follows a new size a frame later.
        page.wait_for_function(f"() => {PAGE_SIZE}[0] === {width}")
        assert player_cards(page).evaluate_all(HIDDEN_INDICES) == 0, width
    tops = [page.locator(name).bounding_box()["y"] for name in ("#deal", "#chart", "#history")]
    assert tops == sorted(tops)


def test_a_laptop_has_all_in_sight_and_a_lesson_link_opens_on_the_lab(open_page, audit):
    page = open_page(stacked("10 9 10 8"), viewport={"width": 1280, "height": 720})
    audit(page, "the way in", "#felt")
    expect(page.locator("#record")).to_be_hidden()
    switch(page, "Coach")
    press(page, "Deal", "Stand")
    expect(page.locator("#way-in")).to_be_hidden()
    for name in ("#deal kbd", "#coach-review", "#history li"):
        expect(page.locator(name)).to_be_in_viewport(ratio=1)

    page.get_by_role("tab", name="Lab").click()
    expect(page.locator("#edge")).to_be_hidden()
    page.click("#lab-settings > summary")
    page.select_option("#lab-mode", "sessions")
    retype(page.locator("#lab-sessions"), "200")
    press(page, "Run")
    expect(page.locator("#lab canvas").first).to_be_in_viewport(ratio=1)
    page.check("#lab-singles")
    press(page, "Enlarge Simple player: the first 8 sessions")
    assert page.locator("#lab-enlarged canvas").bounding_box()["height"] > 500
    keys(page, "Escape")
    press(page, "Chart")
    expect_text(page, "#edge-of", "Simple player")
    expect(cell(page, "hard 16", "10")).to_be_in_viewport()

    press(page, "Share…")
    retype(page.locator("#share-question"), "<i>Who wins?")
    link = page.input_value("#share-link")
    page = open_page("#" + link.partition("#")[2])
    expect_text(page, "#visit-question", "<i>Who wins?")
    expect_text(page, "#lab-link", "200 sessions of 300 rounds")
    expect(button(page, "Run the link's set-up")).to_be_in_viewport()
