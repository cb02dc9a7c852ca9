"""The newcomer's line, and the chart that takes room only where it is used."""

from game.app.learn.drill import Drill
from game.app.way_in import WayIn
from tests.app.driving import CELL, advised, paint, play, refusal, run, stacked, tab
from tests.app.host import MemoryStorage


def opened(storage=None):
    app = tab(storage)
    return app, app.use(WayIn)


def test_the_offer_never_comes_back_once_it_has_been_taken():
    storage = MemoryStorage()
    app, line = opened(storage)
    assert line.is_shown
    run(app, "way-in")
    assert not line.is_shown
    assert not opened(storage)[1].is_shown


def test_a_refused_bet_leaves_the_offer_and_a_round_sweeps_it_away():
    app = stacked("10 9 10 8")
    line = app.use(WayIn)
    assert "minimum" in refusal(run(app, "bet", "1"), "deal")
    assert line.is_shown
    play(run(app, "bet", "10"))
    assert not line.is_shown


def test_each_tab_opens_without_the_chart_until_it_is_asked_for_changed_or_pointed_at():
    app = tab()
    app.use(Drill)
    for bring in (
        lambda: run(app, "toggle-chart"),
        lambda: paint(app, code="Dh"),
        lambda: run(app, "undo"),
        lambda: app.step(lambda: app.cursor.inspect(CELL)),
        lambda: run(app, "drill-focus", "picked"),
    ):
        run(run(app, "tab", "code"), "tab", "lab")
        assert not app.drawer.is_open
        bring()
        assert app.drawer.is_open
    assert not run(app, "toggle-chart").drawer.is_open


def test_basic_strategy_arriving_for_the_rules_does_not_bring_the_chart():
    app = tab(query="?rules=vegas&chart=basic&view=lab")
    standing_in = app.editor.chart
    assert advised(app).editor.chart != standing_in
    assert not app.drawer.is_open


def test_learn_opens_on_the_casino_guide_until_the_user_has_drilled():
    app = run(tab(), "tab", "learn")
    assert app.screen.view == "casino"
    run(run(run(app, "tab", "drill"), "tab", "countdrill"), "tab", "learn")
    assert (app.screen.tab, app.screen.view) == ("learn", "drill")
    app.use(Drill)
    run(app, "learn-choice", "mine")
    assert run(tab(storage=app.host.storage), "tab", "learn").screen.view == "drill"
