"""A random walk and a long watch, which `make bench ARGS=endurance` takes further still."""

import pytest

from benchmarks._memory import FORGET_HANDS
from benchmarks._walk import LEDGER, Walk
from benchmarks._watching import ALLOWANCES, QUERY, Watching
from tests.browser.driver import press, seat, settings, stacked


def test_a_random_walk_raises_no_error_and_loses_no_cent(open_page, soak):
    page = open_page(stacked("10 10 10 9") + "&seed=1", init_script=LEDGER)
    press(page, "Deal", "Stand")
    walk = Walk(page, seed=1)
    walk.go(1500 if soak else 45, reload_every=50 if soak else 35)
    assert walk.rounds > 1
    assert len(walk.uses) > 20

    page.evaluate("document.querySelector('[data-command=end-replay]').click()")
    page.evaluate("document.querySelector('#bankroll').textContent = '$123,456.78'")
    with pytest.raises(AssertionError, match="the ledger has"):
        walk.check()


@pytest.mark.parametrize("others", [[], [1, 2, 3, 5, 6, 7]])
def test_watching_leaves_no_objects_behind(open_page, others):
    """Of the page's Python. The endurance benchmark counts the workers' and the DOM's too."""
    page = open_page(QUERY)
    watching = Watching(page)
    with settings(page):
        seat(page, other=others)

    def objects_after(rounds):
        page.click("#watch")
        watching.wait_for_round(rounds)
        page.click("#pause")
        return page.evaluate("source => opener.python.count_objects(source)", FORGET_HANDS)

    warm = objects_after(600)
    assert objects_after(watching.rounds + 600) - warm <= ALLOWANCES["page objects"]
