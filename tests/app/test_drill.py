"""The strategy drill as the page drives it, and its saved progress."""

import json
from pathlib import Path

import pytest

from game.analysis.position import Position
from game.app.app import App
from game.app.learn import drill_texts
from game.app.learn.drill import Drill
from game.app.learn.survey import rules_of
from game.app.stake import Stake
from game.core.actions import Action
from game.core.errors import InputError
from game.play.advice import advise
from game.strategy.chart import Cell
from game.training.progress import SLOWEST_MS, Mastery, Progress
from tests.app.driving import answered, refusal, run, saved
from tests.app.host import MemoryStorage, fake_host
from upcard import best_chart, expected_value, position_values

KEY = "upcard:training"
SAMPLE = (Path(__file__).parents[1] / "data/saves/v1/training.json").read_text().strip()
ELEVEN, TWENTY = Cell("hard 11", "6"), Cell("hard 20", "6")


class Tab:
    def __init__(self, storage=None, query="?seed=1&rules=vegas&chart=basic", source="mine"):
        self.app = App(fake_host(storage), query)
        self.drill = self.app.use(Drill)
        if source and KEY not in self.app.saver.storage.items:
            run(self.app, "learn-choice", source)
        run(self.app, "tab", "drill")
        self.settle()

    def settle(self, getter=lambda: None):
        answered(self.app)
        return getter()

    def pick(self, *cells):
        self.drill.notebook.focus = "all"
        self.drill.notebook.pick(cells)
        self.settle()

    def answer(self, action=None, milliseconds=1000):
        question = self.drill.question
        right = advise(self.drill.course.chart, question.round).action
        self.app.host.clock.now += milliseconds
        run(self.app, "drill-answer", action or right)
        return question

    def mastery(self, cell):
        self.settle()
        return self.drill.notebook.progress.mastery(self.drill.course.lessons[cell])

    def price(self):
        values = self.settle(self.drill.last_values)
        return drill_texts.price_text(self.drill.last, values, self.app.usual_bet)


@pytest.mark.parametrize(
    ("preset", "focus", "note"),
    [("spanish-21", "doubled", "oubled"), ("free-bet", "free", "A free hand")],
)
def test_doubled_and_free_hands_are_drilled_priced_and_saved(preset, focus, note):
    tab = Tab(query=f"?seed=1&rules={preset}", source="table")
    run(tab.app, "drill-focus", focus)
    for _ in range(8):
        question = tab.answer()
        assert question.lesson.cell.hand.startswith(focus)
        assert note in drill_texts.hand_note(question)
        assert tab.price()
    edge = tab.settle(tab.drill.real_edge)
    assert edge.ev == pytest.approx(edge.chart_ev, abs=1e-12)
    tab.pick(question.lesson.cell)
    again = Tab(saved(tab.app).saver.storage).drill.notebook
    assert (again.progress.right, again.picked) == (8, {question.lesson.cell})


def test_a_kind_of_hand_that_the_table_lacks_gives_way_to_all_hands():
    tab = Tab()
    run(tab.app, "drill-focus", "doubled")
    assert (tab.drill.focus, bool(tab.settle(lambda: tab.drill.question))) == ("all", True)


def test_a_seed_repeats_the_hands_and_no_cell_comes_twice_running():
    def run(seed):
        tab = Tab(query=f"?seed={seed}")
        return [tab.answer() for _ in range(40)]

    first, again, other = ([each.round.record() for each in run(seed)] for seed in (1, 1, 2))
    assert first == again != other
    cells = [each.lesson.cell for each in run(3)]
    assert all(map(Cell.__ne__, cells, cells[1:]))


@pytest.mark.parametrize("focus", ["hard", "soft", "pair"])
def test_a_focus_keeps_to_its_block(focus):
    tab = Tab()
    tab.drill.notebook.focus = focus
    tab.settle()
    assert {tab.answer().lesson.cell.hand.split()[0] for _ in range(30)} == {focus}
    assert tab.drill.streak == 30


def test_a_mistake_is_priced_exactly_at_the_users_bet():
    tab = Tab()
    run(tab.app, "bet", "100")
    tab.pick(TWENTY)
    round_ = tab.answer(Action.HIT).round
    exact = position_values(round_.rules, tab.app.editor.chart, Position.of_round(round_)).actions
    loss = 100 * (exact[Action.STAND] - exact[Action.HIT])
    assert tab.price() == f"Hitting loses ${loss:.2f} on a $100 bet."
    assert tab.drill.last.hint.text == "Hard 20 against 6: stand"
    edge = tab.settle(tab.drill.real_edge)
    title, figure, _ = drill_texts.slips(edge, "mine", Stake(1000), 1)
    cost = 1000 * (edge.chart_ev - edge.ev)
    assert (title, figure) == ("Your mistakes cost", f"${cost:.2f} an hour")


def test_an_answer_that_beats_the_chart_is_a_miss_but_is_told_so():
    tab = Tab()
    tab.app.editor.paint([TWENTY], "H")
    tab.pick(TWENTY)
    tab.answer(Action.STAND)
    assert not tab.drill.last.is_right
    assert "in fact better than your chart" in tab.price()
    tab.answer(Action.HIT)
    assert "though with these cards standing is worth" in tab.price()
    tab.drill.notebook.source = "best"
    tab.settle()
    assert tab.drill.course.chart == best_chart(tab.app.table.rules)
    tab.answer(Action.STAND)
    assert tab.drill.last.is_right


def test_an_illegal_answer_and_an_empty_drill_change_nothing():
    tab = Tab()
    tab.pick(ELEVEN)
    assert "cannot split" in refusal(tab.app, "drill-answer", "split")
    tab.pick(Cell("soft 12", "6"))
    with pytest.raises(InputError, match="no hand"):
        tab.drill.answer(Action.HIT)
    assert tab.drill.notebook.progress.asked == 0
    assert drill_texts.left_out_text(tab.drill.wanted).endswith("at this table: soft 12 against 6.")


def test_mastery_is_earned_lost_and_reset_by_an_edit():
    tab = Tab()
    tab.pick(TWENTY)
    levels = []
    for action in (None, None, None, Action.HIT):
        tab.answer(action, milliseconds=10**9)
        levels.append(tab.mastery(TWENTY))
    assert levels == ["learning", "learning", "mastered", "missed"]
    assert tab.drill.notebook.progress.milliseconds == 4 * SLOWEST_MS
    tab.app.editor.paint([TWENTY], "Ds")
    assert tab.mastery(TWENTY) is Mastery.NEW
    tab.app.editor.undo()
    tab.drill.reset()
    assert tab.mastery(TWENTY) is Mastery.NEW
    tab.drill.reset()
    tab.drill.undo_reset()
    assert tab.mastery(TWENTY) is Mastery.MISSED


def test_a_newcomer_is_graded_by_the_best_chart_and_told_of_a_weak_one():
    tab = Tab(query="?seed=1", source=None)
    tab.pick(ELEVEN)
    while Action.DOUBLE not in tab.drill.question.round.legal:
        tab.answer()
    tab.answer(Action.DOUBLE)
    assert (tab.drill.last.is_right, tab.drill.weakness()) == (True, None)
    run(run(tab.app, "drill-cover", False), "drill-focus", "all")
    assert (tab.app.cursor.stand_in, tab.app.cursor.is_picking) == (best_chart(rules_of({})), True)

    run(tab.app, "learn-choice", "mine")
    gap = expected_value("book", "best") - expected_value("book", "simple")
    assert tab.settle(tab.drill.weakness) == pytest.approx(gap)
    assert (tab.app.cursor.stand_in, tab.app.cursor.is_picking) == (None, False)


def test_undo_leaves_progress_as_if_there_had_been_no_reset():
    tab, unbroken = Tab(), Progress()
    tab.pick(ELEVEN, TWENTY)
    for plays in ("right hit right", "right", "right right hit right right right"):
        run(tab.app, "drill-reset")
        for play in plays.split():
            question = tab.answer(None if play == "right" else Action.HIT)
            last = tab.drill.last
            unbroken = unbroken.after(
                question.lesson,
                question.choices,
                last.given,
                right=last.is_right,
                milliseconds=1000,
            )
    run(run(tab.app, "drill-undo"), "drill-undo")
    assert (tab.drill.notebook.progress.records, unbroken.asked) == (unbroken.records, 10)


def test_the_save_stops_growing():
    storage = MemoryStorage()
    tab = Tab(storage)
    tab.pick(ELEVEN, TWENTY)
    for _ in range(100):
        tab.answer()
    assert len(storage.items[KEY]) < 300
    assert Tab(storage).drill.notebook.progress.records == tab.drill.notebook.progress.records


def test_a_tab_that_missed_a_save_adds_its_answer_to_it():
    storage = MemoryStorage()
    one, other = Tab(storage), Tab(storage)
    one.drill.notebook.focus = "soft"
    one.settle()
    cells = {one.answer().lesson.cell, other.answer().lesson.cell}
    assert (len(cells), Tab(storage).drill.notebook.progress.asked) == (2, 2)
    one.app.saver.refresh(KEY)
    one.drill.reset()
    saved(one.app)
    other.settle()
    other.answer()
    assert Tab(storage).drill.notebook.progress.asked == 1


def test_version_1_opens_whole():
    tab = Tab(MemoryStorage({KEY: SAMPLE}))
    notebook = tab.drill.notebook
    assert (notebook.picked, notebook.covered) == ({("hard 4", "2"), ("hard 4", "3")}, False)
    cells = (("hard 4", "2"), ("soft 18", "4"), ("pair 5", "6"))
    assert [tab.mastery(cell) for cell in cells] == ["mastered", "missed", "learning"]
    assert tab.app.saver.records["training"].text() == SAMPLE


@pytest.mark.parametrize(
    "damage",
    [
        {"focus": "odd"},
        {"source": 3},
        {"picked": "-3"},
        {"picked": "f" * 213},
        {"hard 3 v 2 H": [1, 1, 1, 1, 1, {}]},
        {"doubled hard 12 v 2 H": [1, 1, 1, 1, 1, {}]},
        {"hard 4 v 2 P": [1, 1, 1, 1, 1, {}]},
        {"hard 4 v 2 H": [1, 2, 1, 1, 1, {}]},
        {"hard 4 v 2 H": [1, 1, 1.5, 1, 1, {}]},
        {"hard 4 v 2 H": [1, 1, 1, 1, 1, {"d": "x"}]},
        {"hard 4 v 2 H": [1]},
    ],
)
def test_a_damaged_save_is_set_aside(damage):
    text = json.dumps(json.loads(SAMPLE) | damage)
    storage = MemoryStorage({KEY: text})
    tab = Tab(storage)
    assert storage.items[f"{KEY}:unreadable:1"] == text
    assert (tab.drill.notebook.focus, tab.drill.notebook.progress.asked) == ("all", 0)
