"""Pages that borrow one Python share nothing else, and their faults still fail a test."""

from tests.browser.driver import (
    cell,
    edits,
    expect_bankroll,
    keys,
    press,
    stored,
    wait_for_best_chart,
)


def test_a_page_leaves_nothing_to_the_next(open_page):
    page = open_page("?cards=10,9,10,8")
    wait_for_best_chart(page)
    at_first = page.inner_text("#edge"), stored(page).keys()
    press(page, "Deal")
    cell(page, "hard 20", "10").click()
    keys(page, "h")
    press(page, "Rules")  # This leaves the analysis with questions to answer.

    page = open_page()
    wait_for_best_chart(page)
    assert (page.inner_text("#edge"), stored(page).keys()) == at_first
    assert edits(page) == {}
    expect_bankroll(page, 1000)


def test_an_exception_in_the_borrowed_python_is_noted(open_page, problems):
    page = open_page()
    with page.context.expect_event("weberror"):
        page.evaluate("deal.dataset.command = 'no-such-command'; deal.click()")
    assert "no-such-command" in problems[0]
    problems.clear()


def test_the_audit_notes_a_violation(open_page, audit, problems):
    page = open_page()
    page.evaluate("deal.replaceChildren()")
    audit(page, "a button with no name", "#deal")
    assert "button-name at #deal" in problems[0]
    problems.clear()
