"""WCAG 2.2 AA by axe-core, the keyboard alone, and what a screen reader is told."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    button,
    cell,
    expect_code,
    expect_text,
    keys,
    press,
    stacked,
    switch,
    wait_for_best_chart,
)

DIALOG = "dialog[open]"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tabpanel", name=name)).to_be_visible()


def tab_to(page, target, key="Tab"):
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        keys(page, key)
    pytest.fail(f"{key} never reaches {target}")


def expect_focus(page, selector):
    expect(page.locator(selector)).to_be_focused()


def test_the_table_the_chart_and_the_dialogs_pass_axe(open_page, audit):
    page = open_page(stacked("8 A 8 9 K 3") + "&rules=nonsense")
    wait_for_best_chart(page)
    switch(page, "Odds", "Count", "Coach")
    expect(page.locator("#coach-review")).to_be_attached()
    press(page, "Deal")
    expect(page.locator("#offer")).to_be_visible()
    audit(page, "offer, notice, odds and count")
    press(page, "Dismiss")
    switch(page, "Odds", on=False)
    switch(page, "Coach", on=False)
    press(page, "Decline", "Split")
    switch(page, "Coach")
    press(page, "Hit")
    expect(page.locator("#coach-warning")).to_be_visible()
    audit(page, "split hands and the coach's warning", "#table")
    switch(page, "Coach", on=False)
    press(page, "Stand", "Stand", "Costs")
    switch(page, "Coach")
    cell(page, "hard 11", "6").click()
    expect_text(page, "#cell-report", "is better by")
    audit(page, "result, costs and a selected cell")

    def audit_dialog(ready, *names):
        press(page, *names)
        expect(page.locator(ready).first).to_be_visible()
        audit(page, names[-1], DIALOG)
        keys(page, "Escape")

    audit_dialog("#rules-fields", "Rules")
    press(page, "File")
    audit(page, "the File menu", "#file-menu")
    press(page, "My charts…")
    page.fill("#library-name", "Mine")
    press(page, "Save")
    audit_dialog("#library-rename-name", "Rename Mine")
    audit_dialog("#compare-chart td", "Compare Mine")
    with page.expect_download() as backup:
        press(page, "Back up everything")
    audit(page, "My charts", DIALOG)
    page.set_input_files("#backup-file", backup.value.path())
    expect(page.locator("#restore-dialog")).to_be_visible()
    audit(page, "Restore", "#restore-dialog")
    keys(page, "Escape", "Escape")
    audit_dialog("#side-bet-list", "Settings")
    audit_dialog("#best-chart td", "Best chart for these rules")
    audit_dialog("#coach-dialog", "Review the sitting")
    audit_dialog("#export-picture > *", "File", "Export and print…")
    audit_dialog("#share-link", "File", "Share a link…")
    press(page, "File", "Import…")
    page.set_input_files("#import-picker", "tests/data/charts/odd.csv")
    expect(page.locator("#import-preview")).to_be_visible()
    audit(page, "Import", DIALOG)


def test_the_labs_form_and_the_drills_pass_axe_and_the_drill_speaks(open_page, audit):
    page = open_page("?seed=1")
    wait_for_best_chart(page)
    open_tab(page, "Lab")
    page.click("#lab-settings > summary")
    page.fill("#lab-seed", "1")
    audit(page, "the Lab's form", "#lab")

    open_tab(page, "Learn")
    press(page, "Strategy drill")
    expect_text(page, "#drill-spoken", "Next: ")
    cell(page, "hard 19", "6").click()
    expect(page.locator("#drill-felt")).to_have_attribute("data-cell", "hard 19 against 6")
    cell(page, "hard 19", "6").focus()
    expect(cell(page, "hard 19", "6")).to_have_accessible_description("")
    keys(page, "h")
    expect_text(page, "#drill-feedback [aria-live]", "Missed")
    audit(page, "a drill miss", "main")
    open_tab(page, "Count")
    press(page, "2. Learn", "Start counting", "Pause the cards")
    audit(page, "the running count", "#counting")

    press(page, "True count")
    page.fill("#countdrill-count", "59")
    press(page, "Check")
    audit(page, "the true count", "#counting")
    press(page, "Index plays")
    audit(page, "indices", "#counting")


def test_the_keyboard_alone_plays_and_edits_and_hears_what_happens(open_page):
    page = open_page(stacked("10s Ah 2d 7c 7s", "10 9 10 8"))
    wait_for_best_chart(page)
    keys(page, "Tab")
    expect(button(page, "Skip to the table")).to_be_in_viewport()
    keys(page, "Enter")
    tab_to(page, button(page, "Deal"))
    keys(page, "Enter")
    expect_text(page, "#table-spoken", "12. Dealer shows ace of hearts.")
    expect_text(page, "#table-spoken", "Insurance for $5?")
    expect_focus(page, "#offer")
    keys(page, "Tab", "Tab", "Enter")
    expect_focus(page, "#actions")
    keys(page, "Tab", "Enter")
    expect_text(page, "#table-spoken", "7 of spades: 19. Hit, stand or double?")
    expect_focus(page, "#hit")
    keys(page, "Tab", "Enter")
    expect_text(page, "#table-spoken", "Dealer stands on soft 18. You win $10. Bankroll $1,010.")
    expect(page.locator("#bankroll-plot")).to_have_accessible_name(
        re.compile(r"\$1,000 to \$1,010")
    )
    # The next Enter deals, and one too many plays nothing.
    keys(page, "Enter", "Enter")
    expect_focus(page, "#actions")
    expect(button(page, "Stand")).to_be_enabled()

    tab_to(page, page.locator("#letter-keys"), "Shift+Tab")
    keys(page, "Space", "s")
    expect(button(page, "Stand")).to_be_enabled()
    keys(page, "Space", "s")
    expect_text(page, "#table-spoken", "Bankroll $1,020.")

    keys(page, "Shift+Tab", "Enter", "PageDown", "ArrowRight")
    chosen = page.locator("td[aria-selected]")
    hand = chosen.get_attribute("data-hand")
    keys(page, "Enter", "Tab", "Tab", "Enter")
    expect_code(page, hand, "3", "Dh")
    expect(chosen).to_be_focused()
    described = re.compile("Double, else hit. Changed from the preset. Comes up once in")
    expect(chosen).to_have_accessible_description(described)
    expect(page.locator("#edge-spoken")).to_have_text(
        re.compile(r"House edge .+%, .+ points for you\.")
    )
    expect(page.locator('#chart [tabindex="0"]')).to_have_count(3)
    keys(page, "Escape")
    expect_focus(page, "#hard-block")

    tab_to(page, button(page, "Undo"), "Shift+Tab")
    keys(page, "Enter", "Enter")
    expect_code(page, hand, "3", "H")
    expect_focus(page, "#strategy")
    expect(button(page, "Deal")).to_be_enabled()
    tab_to(page, button(page, "Settings"), "Shift+Tab")
    keys(page, "Enter")
    tab_to(page, page.locator("#chair-7"), "Shift+Tab")
    keys(page, "Enter")
    expect_text(page, "#seating-summary", "with 1 other player")
    tab_to(page, page.locator("#new-bankroll"))
    keys(page, "Enter")
    expect(page.locator("#history li")).to_have_count(0)
    expect(button(page, "Settings")).to_be_focused()

    tab_to(page, button(page, "Rules"), "Shift+Tab")
    keys(page, "Enter")
    tab_to(page, page.locator("#rule-decks"))
    keys(page, "ArrowUp")
    expect_text(page, "#rules-spoken", "House edge")
    keys(page, "Escape")
    expect(button(page, "Rules")).to_be_focused()
