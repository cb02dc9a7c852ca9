"""The page's side of the analysis, joined straight to the worker's side."""

import pytest

from game.analysis.position import Position
from game.app.edge.analysis_service import answer
from game.app.edge.analyst import Analyst
from game.app.edge.edge import Edge, KnownEdge
from game.app.edge.questions import FrozenChart, HandQuestion, odds_rules, read_questions
from game.app.edge.recent import Recent
from game.core.rules import BOOK, CHOICES, VEGAS
from game.strategy.chart import CELLS, Cell
from tests.app.driving import (
    answered,
    paint,
    play,
    run,
    stacked,
    tab,
)
from upcard import analyse, best_chart, expected_value, position_values


@pytest.fixture
def chart():
    return stacked().editor.chart.copy()


def settle(analyst, want):
    """Ask and answer as the page does, until nothing more is wanted."""
    want()
    while request := analyst.next_request():
        analyst.receive(answer(request))
        want()


def figure(analyst, name, *about):
    settle(analyst, lambda: getattr(analyst, f"want_{name}")(*about))
    return getattr(analyst, name)(*about)


def test_answers_equal_the_apis(chart):
    analyst = Analyst()
    chart.insurance = True
    ours, theirs = figure(analyst, "analysis", BOOK, chart), analyse(BOOK, chart)
    assert (ours.ev, ours.mistakes) == (theirs.ev, theirs.mistakes)
    assert [ours[cell] for cell in CELLS] == [theirs[cell] for cell in CELLS]
    best = figure(analyst, "best", VEGAS)
    assert best.chart == best_chart(VEGAS)
    assert best.ev == pytest.approx(expected_value(VEGAS, best.chart), abs=1e-12)
    assert analyst.analysis(VEGAS, best.chart).ev == best.ev


@pytest.mark.parametrize(
    ("cards", "actions"), [("10 10 6 7", ""), ("8 6 8 10 3", "split"), ("A A K 7", "")]
)
def test_hand_values_equal_the_apis(chart, cards, actions):
    analyst, position = Analyst(), Position.of_round(play(stacked(cards), actions).table.decision)
    values = figure(analyst, "hand", BOOK, chart, position)
    assert values == position_values(BOOK, chart, position)


def test_a_hand_that_the_shoe_cannot_hold_gets_a_reason(chart):
    app, analyst = play(stacked("2 2 2 9 2 2", decks=1), "hit hit"), Analyst()
    position = Position.of_round(app.table.decision)
    assert isinstance(figure(analyst, "hand", app.table.rules, chart, position), str)


def test_a_built_edge_is_current_only_for_its_own_rules_and_chart(chart):
    app = stacked()
    edge = app.use(Edge)
    edge.built = KnownEdge(odds_rules(BOOK), FrozenChart.of(chart), ev=-0.5)
    app.step()
    assert (edge.is_current, edge.ev, edge.analysis) == (True, -0.5, None)
    for change in [
        lambda: app.editor.paint([Cell("hard 11", "6")], "Dh"),
        lambda: app.editor.set_switch("insurance", on=True),
    ]:
        app.step(change)
        assert not edge.is_current
        app.run("undo")
        assert edge.is_current
    edge.built = edge.built._replace(rules=odds_rules(VEGAS))
    app.step()
    assert not edge.is_current


def test_an_edit_asks_for_one_column_and_a_switch_or_limit_for_none(chart):
    analyst = Analyst()
    before = figure(analyst, "analysis", BOOK, chart)
    chart.insurance = True
    assert analyst.analysis(BOOK.change(min_bet=25, shuffle_after=9), chart).ev < before.ev
    chart["hard 11", "6"] = "Dh"
    assert (analyst.best(BOOK), analyst.analysis(BOOK, chart)) == (None, None)
    assert analyst.next_request() is None
    analyst.want_best(BOOK)
    analyst.want_analysis(BOOK, chart)
    (question,) = read_questions(analyst.next_request())
    assert (question.up, question.codes) == ("6", chart.column("6"))


def test_a_late_reply_is_not_current_and_an_abandoned_one_is_dropped():
    app, eleven = stacked(), Cell("hard 11", "6")
    edge, workers = app.use(Edge), app.host.transport
    app.step()
    paint(app, eleven, "Dh")
    (worker,) = workers.alive()
    assert len(worker.requests) == 1
    worker.answer()
    assert (edge.analysis, edge.ev) == (None, None)
    abandoned = worker.requests[0]
    workers.break_down("analysis")
    assert edge.waiting_text == "The analysis stopped: it could not be loaded"
    run(paint(app, eleven, "S"), "retry-analysis")
    edge.analyst.receive(answer(abandoned))
    assert edge.analyst.analysis(BOOK, app.editor.chart) is None
    workers.answer()
    assert (edge.ev, edge.failure) == (analyse(BOOK, app.editor.chart).ev, None)


def test_only_the_latest_answers_are_kept(chart):
    analyst = Analyst()
    positions = [Position("10 6", "9", ["2"] * n + ["3"] * m) for n in range(9) for m in range(9)]
    for position in positions:
        figure(analyst, "hand", BOOK, chart, position)
    kept = [each for each in positions if analyst.hand(BOOK, chart, each)]
    assert kept == positions[-HandQuestion.answers_kept :] != positions


def test_recent_forgets_what_was_used_longest_ago():
    recent = Recent(2)
    recent.put("a", 0.0)
    recent.put("b", 1.0)
    recent.get("a")
    recent.put("c", 2.0)
    assert [recent.get(key) for key in "abc"] == [0.0, None, 2.0]


def test_rule_worth_is_the_gain_from_each_other_choice(chart):
    app = tab(query="?rules=vegas")
    edge = app.use(Edge)
    answered(app)
    assert edge.rule_worth()["surrender"] == dict.fromkeys(
        ("late", "early", "early_ten", "late_ten")
    )
    assert run(app, "open-rules").use(Edge).rule_worth()["charlie"] == {}
    answered(run(app, "rules-unusual"))
    worth = edge.rule_worth()
    now = expected_value(VEGAS, chart)
    for key, values in CHOICES.items():
        assert set(worth[key]) == set(values) - {getattr(VEGAS, key)}
        value, gain = worth[key].popitem()
        assert gain == pytest.approx(expected_value(VEGAS.change(**{key: value}), chart) - now)


@pytest.mark.parametrize(("undo", "fixed"), [(False, 3), (True, 0)])
def test_quick_fixes_each_count_unless_the_chart_changes_meanwhile(undo, fixed):
    app = stacked()
    edge = app.use(Edge)
    answered(app)
    places = [mistake.place for mistake in edge.analysis.mistakes]
    for row in (0, 0, 5):
        run(app, "fix", f"{row} {places[row]}")
    assert app.editor.edited_cells() == [Cell("hard 10", "10")]
    if undo:
        run(app, "undo")
    assert set(answered(app).editor.edited_cells()) == set([*places[:2], places[5]][:fixed])
    assert tab(app.saver.storage).editor.chart == app.editor.chart
