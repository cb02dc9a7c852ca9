"""Named charts, backups and links."""

from playwright.sync_api import expect

from tests.browser.driver import (
    another_tab,
    cell,
    edits,
    expect_code,
    expect_text,
    keys,
    player_cards,
    press,
    reload,
    stored,
    wait_dealt,
    wait_ready,
)

HOSTILE = "<img src=x onerror=alert(1)>\"'&amp; שלום"
MISS_OTHER_TABS = "addEventListener('storage', event => event.stopImmediatePropagation())"


def edit(page, hand, up, key):
    cell(page, hand, up).click()
    keys(page, key)


def save_as(page, name):
    press(page, "File", "My charts…")
    page.fill("#library-name", name)
    press(page, "Save")


def expect_names(page, *names):
    expect(page.locator("#library-list bdi")).to_have_text(list(names))


def test_named_charts_in_two_tabs_and_a_backup_of_them(open_page):
    page = open_page()
    deaf = another_tab(page, init_script=MISS_OTHER_TABS)
    expect_text(page, "#edge", "%")
    edge = page.inner_text("#edge")
    save_as(page, HOSTILE)
    expect_text(page, ".library-edge", edge)
    press(page, "Done")
    edit(page, "hard 20", "2", "h")
    deaf.wait_for_function("() => localStorage['upcard:chart']?.includes('\"hard 20\":\"H')")
    edit(deaf, "hard 20", "3", "h")
    expect_code(page, "hard 20", "3", "H")
    assert edits(page) == {"hard 20 v 2": "H", "hard 20 v 3": "H"}
    save_as(deaf, "Bold")
    deaf.close()

    press(page, "File", "My charts…")
    expect_names(page, HOSTILE, "Bold")
    press(page, f"Compare {HOSTILE}")
    expect_text(page, "#compare-verdict", "an hour better")
    expect_text(page, "#compare-second-edge", edge)
    expect(page.locator("#compare-chart .differs")).to_have_count(2)
    press(page, "Close", "Rename Bold")
    page.fill("#library-rename-name", "Rash")
    keys(page, "Enter")
    press(page, "Duplicate Rash", "Delete Rash")
    expect_names(page, HOSTILE, "Rash (2)")
    keys(page, "Enter")
    expect_names(page, HOSTILE, "Rash", "Rash (2)")
    press(page, f"Open {HOSTILE}")
    expect_code(page, "hard 20", "2", "S")
    assert page.locator("img[src=x]").count() == 0

    page.evaluate("localStorage['upcard:later'] = 'kept'")
    press(page, "File", "My charts…")
    with page.expect_download() as download:
        press(page, "Back up everything")
    press(page, "Delete Rash", "Open Rash (2)", "File", "My charts…")
    page.evaluate("delete localStorage['upcard:later']")
    page.set_input_files("#backup-file", {"name": "x", "mimeType": "text/csv", "buffer": b"a,b"})
    expect_text(page, "#library-error", "cannot be restored")
    page.set_input_files("#backup-file", download.value.path())
    expect_text(page, "#restore-list", "Replaces the chart on screen")
    press(page, "Restore")
    expect_names(page, HOSTILE, "Rash", "Rash (2)")
    assert (edits(page), stored(page)["upcard:later"]) == ({}, "kept")
    page.click("#library-undo")
    expect_names(page, HOSTILE, "Rash (2)")
    expect_code(page, "hard 20", "2", "H")


def test_a_teachers_link_sets_one_hand_and_spares_the_visitors_work(open_page):
    page = open_page("?chart=basic&rules=vegas", permissions=["clipboard-read", "clipboard-write"])
    press(page, "File", "Share a link…")
    page.fill("#share-name", HOSTILE)
    page.get_by_text("Set a lesson").click()
    page.fill("#share-cards", "8 X")
    expect_text(page, "#share-fault", "Card 2")
    page.fill("#share-cards", "10 6 10 10 9")
    press(page, "Copy link")
    expect_text(page, "#share-status", "Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    press(page, "Copy link")
    expect(page.locator("#share-link")).to_be_focused()
    expect(page.locator("#share-link")).to_have_value(link)

    page.goto(link.partition("#")[0])
    wait_ready(page)
    edit(page, "hard 20", "2", "h")
    own = stored(page)
    page.goto(link[:-20])
    expect_text(page, "#notices", "cut short")
    page.goto(link + ").")
    expect_text(page, "#visit", HOSTILE)
    assert (stored(page), edits(page)) == (own, {})
    press(page, "Back to my own")
    assert (edits(page), "#" in page.url) == ({"hard 20 v 2": "H"}, False)

    page.goto(link)
    expect_text(page, "#visit", "stacks 5 cards")
    press(page, "Deal")
    wait_dealt(page)
    reload(page)
    expect(player_cards(page)).to_have_count(2)
    expect_text(page, "#why", "against 6")
    assert "stacks" not in page.inner_text("#visit")
    edit(page, "hard 19", "2", "h")
    expect_text(page, "#notices", "kept as “My chart before a link”")
    assert "#" not in page.url
    press(page, "File", "My charts…", "Open My chart before a link", "Open without saving")
    assert edits(page) == {"hard 20 v 2": "H"}
