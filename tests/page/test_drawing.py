"""Drawing changes nothing: every real panel draws, in every view, and the state stays as it was."""

import re
from collections import deque
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from game.app.chart.selection import Selection
from game.app.counting.index_sheet import IndexRanking
from game.app.edge.recent import Recent
from game.app.hand.hand_tab import FOLDS, HandTab
from game.app.keymap import BINDINGS
from game.app.learn.guide import CasinoGuide
from game.app.learn.survey import TOPICS
from game.app.sharing import make_link
from game.core.cards import Card
from game.formats.chart_csv import write_chart_csv
from game.formats.link import write_link
from game.formats.reading.reader import ChartFile
from game.play.rulebook import Choices, HandFacts, Rulebook
from game.strategy.chart import Cell, Chart
from game.strategy.counter import Counter
from game.strategy.index_set import IndexSet
from game.strategy.presets import chart_preset
from game.training.chart_words import ChartWords
from game.training.lessons import Lesson
from tests.app.driving import CELL, land, library, set_rules, stacked, tab
from tests.app.short_plans import shorten_plans
from tests.page.whole_page import whole_page

ROOT = Path(__file__).parents[2]
_STAND_IN = re.compile(r"0,?000,?000,?000|9,?999,?999,?999")
"""The number of cards or decks that stands for infinite decks."""
_REMEMBERED = Recent | Lesson | ChartWords | Rulebook | HandFacts | Choices


def snapshot(value, seen):
    """All that can be reached from the app, but for what it only remembers having worked out."""
    if isinstance(value, str | bytes | int | float | Enum | None):
        return value
    if id(value) in seen or callable(value) or isinstance(value, _REMEMBERED):
        return None
    seen[id(value)] = value
    if isinstance(value, Chart):
        return value.copy()
    if isinstance(value, Card | Cell | Counter | IndexSet | IndexRanking):
        return value
    if isinstance(value, Random):
        return value.getstate()
    if isinstance(value, dict):
        return {key: snapshot(each, seen) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return set(value)
    if isinstance(value, list | tuple | deque):
        return [snapshot(each, seen) for each in value]
    kind = type(value)
    if not kind.__module__.startswith(("game.", "tests.app")) or ".analysis" in kind.__module__:
        return None
    names = [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]
    kept = (name for name in names if not isinstance(getattr(kind, name, None), cached_property))
    return {name: snapshot(getattr(value, name), seen) for name in kept}


class CheckedView:
    def __init__(self, app, shell):
        self.app, self.shell, self.draws = app, shell, 0

    def draw(self, requests):
        before = snapshot(self.app, {})
        self.shell.draw(requests)
        assert snapshot(self.app, {}) == before
        self.draws += 1


@pytest.fixture
def page(monkeypatch):
    shorten_plans(monkeypatch, 50_000)
    app = stacked("10 6 10 10 9 8 A 8 9 3")
    with whole_page(app) as shell:
        app.view = CheckedView(app, shell)
        yield app


def tour(app):
    app.use(CasinoGuide).notes.answers = {topic.name: topic.assumed for topic in TOPICS[2:-1]}
    app.use(HandTab).folds.update(FOLDS)
    key = library(app).save_as("Mine")
    link = write_link(make_link(tab(query="?chart=basic"), name="Lesson"))
    csv = ChartFile("a.csv", write_chart_csv(chart_preset("mimic")).encode())
    return [
        *[(switch, True) for switch in ("coach", "odds", "show-count", "show-trace")],
        *[("costs",), ("deal",), ("act", "hit"), ("act", "stand"), ("replay", "1")],
        *[("open-seating",), ("seats", "other you you"), ("side-on", "21+3", True)],
        ("closed", "seating-dialog"),
        *[("end-replay",), ("step",), ("step",), ("take-seat",), ("coach-review",)],
        *[("tab", "indices"), ("indices-published", "illustrious-18"), ("tab", "table")],
        *[("cells-pressed", Selection.of_cell(CELL)), ("cells-released",), ("code", "S")],
        *[("fix", "0 any"), ("open-best",), ("tab", "counter"), ("open-share",), ("open-export",)],
        *[("open-library",), ("library-compare", key), ("open-import",), ("import-files", [csv])],
        *[("import-accept",), ("open-link", link), ("leave-link",), ("tab", "drill")],
        *[("drill-answer", "stand"), ("tab", "countdrill"), ("countdrill-go",)],
        *[("countdrill-drill", "indices"), ("tab", "lab"), ("lab-field", "rounds", "1000")],
        *[("lab-run",), ("lab-enlarge", "The average settles down"), ("toggle-chart",)],
        *[("tab", "code"), ("code-run",), ("code-watch",), ("open-rules",)],
        *[("calc-round", "1"), ("calc-all", "5")],
        *[("tab", "plan"), ("plan-bet", 2, "50"), ("plan-design",), ("tab", "compare")],
        *[
            ("tab", "casino"),
            ("casino-hours", "1"),
            ("casino-ask", "game"),
            ("casino-choose", "blackjack"),
        ],
        *[("casino-choose", "6"), ("casino-choose", "tray"), ("casino-step", "manners")],
        *[("casino-step", "words"), ("casino-drill", "1"), ("casino-answer", "double")],
        *[("casino-step", "lesson"), ("casino-next",), ("casino-step", "card")],
        *[("tab", "practice"), ("practice-drill", "bets")],
        *[("tutorial-start",), ("tutorial-on",), ("tutorial-leave",)],
    ]


def practice_tour(_):
    return [
        *[("indices-published", "illustrious-18"), ("tab", "practice"), ("practice-start",)],
        *[("practice-bet", "1"), ("practice-end",)],
    ]


@pytest.mark.parametrize("route", [tour, practice_tour])
def test_drawing_changes_nothing(page, route):
    commands = route(page)
    for command in commands:
        page.run(*command, errors="bet-error")
        assert page.screen.refusal is None, command
        # These are drawn once, at their end: there are hundreds of answers.
        view, page.view = page.view, None
        land(page)
        for _ in range(25):
            page.host.transport.answer()
        page.host.clock.advance(300)
        page.view = view
        page.step()
    assert page.view.draws == 2 * len(commands)


@pytest.mark.parametrize("route", [tour, practice_tour])
def test_infinite_decks_may_come_in_any_view(page, route):
    """After each command the table turns to the textbook's, is drawn, and turns back."""
    shell, rules, body = page.view.shell, page.editor.rules, import_module("page.dom").node("body")
    page.view = None
    for command in route(page):
        page.run(*command, errors="bet-error")
        land(page).host.transport.answer()
        page.run("rules-preset", "textbook")
        shell.draw([])
        assert not _STAND_IN.search(_words(body)), command
        set_rules(page, rules)


def test_every_view_can_start_at_the_textbook_table(monkeypatch):
    shorten_plans(monkeypatch, 50_000)
    app = tab(query="?rules=textbook&seed=1")
    with whole_page(app) as shell:
        for command in tour(app):
            app.run(*command, errors="bet-error")
            for _ in range(25):
                land(app).host.transport.answer()
            shell.draw([])
            assert not _STAND_IN.search(_words(import_module("page.dom").node("body"))), command


def _words(node):
    return re.sub("<[^>]*>", " ", node.element._inner())


def test_a_panel_that_changes_the_state_is_caught(page):
    class Meddler(import_module("page.shell").Panel):
        def draw(self):
            self.app.table.session.shoe.stack.append(None)

    page.view.shell.add(Meddler)
    with pytest.raises(AssertionError):
        page.step()


@pytest.mark.parametrize(
    ("request_", "error"),
    [(("focus", "nowhere", True), LookupError), (("open", "felt"), AttributeError)],
)
def test_a_request_that_a_browser_would_refuse_is_caught(page, request_, error):
    with pytest.raises(error):
        page.step(lambda: page.screen.request(*request_))


def test_every_command_in_the_markup_and_the_keymap_exists(page):
    files = [ROOT / "index.html", *ROOT.glob("static/html/*"), *ROOT.glob("static/py/**/*.py")]
    pattern = re.compile(r'data-(?:command|change|input)="([a-z_-]+)"')
    named = {name for file in files for name in pattern.findall(file.read_text("utf-8"))}
    named |= {binding.command for binding in BINDINGS}
    assert named - {"name", ""} - page.commands.keys() == set()
    assert len(named) > 70
