"""A crowded table, set up and played with real clicks."""

from playwright.sync_api import expect

from tests.browser.driver import (
    expect_bankroll,
    expect_text,
    keys,
    press,
    reload,
    seat,
    stacked,
    wait_dealt,
)

# Seat 1 draws to six cards and seat 2 splits to four hands. Then the user's seat 4 does both.
CROWDED = "2 8 10 8 A 9 5 7  3 8 K 8 7 2 6 10  2 2 3 5  8 8 2 9 10 A 4 2 2 5  8 8 2 2 2 A 4"
SIZES = [(360, 640), (667, 375), (390, 844), (1024, 768), (1280, 720), (1440, 900)]
UNREADABLE_RANKS = """() => [...document.querySelectorAll("#felt .card > text")].filter((rank) => {
  const scale = rank.getScreenCTM();
  const isSeen = ([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(scale);
    return document.elementFromPoint(point.x, point.y)?.closest(".card") === rank.parentNode;
  };
  return 28 * scale.a < 10 || ![[8, 12], [22, 12], [8, 25], [22, 25]].every(isSeen);
}).map((rank) => rank.parentNode.ariaLabel)"""


def test_every_rank_of_a_crowded_table_can_be_read(open_page, audit):
    page = open_page(stacked(CROWDED) + "&seed=3&chart=basic")
    page.click("#open-seating")
    seat(page, other=[1, 2, 3, 5, 7], you=[6])
    audit(page, "the seats", "#felt")
    press(page, "Done")
    page.click("#spot-5-bet")
    page.click(".chip-25")
    page.keyboard.press("Enter")
    wait_dealt(page)
    for key in "ppphhhh":
        page.keyboard.press(key)
    expect_bankroll(page, 925)
    reload(page)
    expect(page.locator("#spots .card")).to_have_count(len(CROWDED.split()) - 2)
    expect(page.locator("#spot-3-hand-0")).to_have_attribute("aria-current", "true")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.locator("#felt").scroll_into_view_if_needed()
        assert page.evaluate(UNREADABLE_RANKS) == [], width
    audit(page, "a crowded felt", "#felt")


def test_the_users_hands_are_drawn_even_if_the_arc_cannot_load(open_page):
    page = open_page(
        stacked("10 9 6  K 8 10  10"),
        prepare=lambda page: page.route("**/spots.css", lambda route: route.abort()),
        expected_errors=["spots.css"],
    )
    page.click("#open-seating")
    seat(page, you=[3])
    press(page, "Done", "Deal")
    expect_text(page, "#hands", "20")
    press(page, "Stand")
    expect_text(page, "#hands", "17")
    press(page, "Stand")
    expect_text(page, "#hands", "Win +$10")


# Every side bet wins on seat 1, and the other two draw a second row of cards.
LUCKY = "Qh 10h Qh 7h Qh 2h 3h 6  2 2  2 2  3 4"
COVERED_TOTALS = """() => {
  const inked = (element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return [...range.getClientRects()];
  };
  const meet = (a, b) =>
    Math.min(a.right, b.right) > Math.max(a.left, b.left) + 2 &&
    Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 2;
  const figures = [...document.querySelectorAll(".points, .net, .circle")].flatMap(inked);
  return [...document.querySelectorAll("#outcome, #dealer-note, #felt-foot p, .extras")]
    .filter((words) => words.checkVisibility({ visibilityProperty: true }))
    .filter((words) => inked(words).some((box) => figures.some((figure) => meet(box, figure))))
    .map((words) => words.textContent);
}"""
CUT_OFF = """lines => lines
  .filter((line) => line.scrollWidth > line.clientWidth).map((line) => line.textContent)"""


def test_three_seats_with_side_bets_hide_no_total_no_rule_and_no_past_hand(open_page):
    page = open_page(stacked(LUCKY) + "&rules=european")
    page.click("#open-seating")
    seat(page, you=[3, 5])
    for place in range(3):
        page.check(f"#side-{place}-on")
    press(page, "Done", "Deal")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        rules = page.locator("#felt").get_by_text("all 17s · No hole card").filter(visible=True)
        expect(rules).to_have_count(1)
        assert rules.evaluate_all(CUT_OFF) == [], width
    keys(page, *"shhshhs")
    expect_text(page, "#side-wins", "Lucky Ladies: queens of hearts")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(COVERED_TOTALS) == [], width
        assert page.locator("#history .held").evaluate_all(CUT_OFF) == [], width


def test_a_small_bankroll_has_a_way_on_and_going_broke_leaves_the_result(open_page, audit):
    page = open_page(stacked("10 9 7 10"))
    page.click("#open-seating")
    seat(page, you=[3])
    page.fill("#new-bankroll", "7.50")
    keys(page, "Enter")
    press(page, "Bet $5 on 1 seat", "Deal", "Stand")
    expect(page.get_by_text("You lose $5", exact=True)).to_be_visible()
    audit(page, "going broke", ".controls")
    press(page, "Start again")
    expect_bankroll(page, 7.50)
