"""The counting drills, graded against arithmetic and published indices written out here."""

import json
import math
from collections import Counter as Tally
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from game.app.counting.count_drill import CountDrill
from game.app.counting.typed_counts import parse_count
from game.core.actions import Action
from game.core.errors import InputError
from game.strategy.chart import CELLS, Cell
from game.strategy.counter import Counter
from game.strategy.counting import count_system
from game.strategy.indices import Index, plays_for
from game.strategy.stock_indices import PUBLISHED_COUNTER
from game.training.count_drills import DrillScore, TrueCountQuestion, index_question
from tests.app.driving import answered, run, saved, stacked, tab
from tests.app.host import MemoryStorage
from tests.support.counters import plain_counter
from tests.support.generators import COUNTABLE_PRESETS

SAMPLE = Path(__file__).parents[1] / "data" / "saves" / "v1" / "count-drills.json"


def drill_of(app, **choices):
    drill = app.use(CountDrill)
    run(app, "tab", "countdrill")
    for name, value in choices.items():
        run(app, f"countdrill-{name}", value)
    return drill


@pytest.mark.parametrize(("text", "count"), [("+3", 3), ("\u22122", -2), (" 4 ", 4), ("- 1", -1)])
def test_typed_counts(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize("text", ["", "two", "1.25", "+-1", "1 2", "9" * 5000])
def test_other_text_is_refused_and_not_scored(text):
    drill = drill_of(stacked(), drill="true")
    question = drill.question
    with pytest.raises(InputError, match=r"such as \+3"):
        drill.answer_count(text)
    assert (drill.question, drill.scores["true"].asked) == (question, 0)


@pytest.mark.parametrize(("name", "start", "top"), [("hi-lo", 0, 6), ("ko", -4, 7)])
def test_the_running_count_carries_on_to_the_end_of_a_real_shoe(name, start, top):
    app = stacked(decks=2)
    app.counting.counter = plain_counter(name)
    drill, seen = drill_of(app, group="2", interval="20", pace="0"), []
    for _ in range(5):
        drill.go()
        while not drill.asks_running:
            seen += drill.showing
            drill.go()
        tags = [1 if 2 <= card.value <= top else -(card.value in {1, 10}) for card in seen]
        drill.answer_count(str(start + sum(tags)))
        assert drill.verdict.right
    assert (len(seen), max(Tally(seen).values())) == (100, 2)
    assert (drill.shoe.seen, drill.start_count) == ([], start)


def test_speed_leaves_out_pauses_and_a_wrong_count_shows_its_cards():
    app = stacked()
    drill, clock = drill_of(app, pace="500"), app.host.clock
    run(run(app, "countdrill-go"), "countdrill-go")
    clock.advance(30_000)
    assert len(drill.stretch) == 1
    run(app, "countdrill-go")
    clock.advance(9 * 500 + 1000)
    app.notify("hidden", True)
    clock.advance(30_000)
    app.notify("hidden", False)
    clock.advance(500)
    drill.answer_count("99")
    assert drill.scores["running"] == DrillScore(1, 0, 6000, 10, "0")
    assert len(drill.verdict.cards) == 10


@pytest.mark.parametrize("unseen", ["decks", "cards"])
@pytest.mark.parametrize(
    ("rounding", "whole"),
    [
        ("floor", math.floor),
        ("truncate", math.trunc),
        ("round", lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2))),
    ],
)
def test_true_counts_follow_the_counters_rounding(unseen, rounding, whole):
    app = stacked()
    app.counting.counter = Counter(system=count_system("zen", rounding))
    drill = drill_of(app, drill="true", unseen=unseen)
    for off in [0, 0, 1, -1] * 30:
        question = drill.question
        drill.answer_count(str(whole(Fraction(52 * question.running, question.unseen)) + off))
        assert drill.verdict.right == (off == 0)


@pytest.mark.parametrize("shown", ["decks", "cards"])
@pytest.mark.parametrize(("estimate", "unit"), [("half", 26), ("whole", 52)])
@pytest.mark.parametrize("decks", [1, 2, 6])
def test_every_nearest_estimate_of_the_decks_is_right_and_no_other(decks, estimate, unit, shown):
    app = stacked(decks=decks)
    app.counting.counter = Counter(system=replace(count_system("zen"), estimate=estimate))
    drill = drill_of(app, drill="true", unseen=shown)
    for _ in range(40):
        question = drill.question
        gaps = {cards: abs(cards - question.unseen) for cards in range(0, 400, unit)}
        nearest = [cards for cards, gap in gaps.items() if cards and gap == min(gaps.values())]
        fair = {52 * question.running // cards for cards in nearest}
        for given in range(min(fair) - 1, max(fair) + 2):
            drill.question = question
            drill.answer_count(str(given))
            assert drill.verdict.right == (given in fair), (question, given)


@pytest.mark.parametrize(("given", "words"), [("6", "+6 ÷ 1 = +6."), ("4", "+6 ÷ 1.5 = +4.")])
def test_a_tie_is_explained_by_the_estimate_that_the_user_took(given, words):
    app = stacked(decks=2)
    app.counting.counter = Counter(system=replace(count_system("hi-lo"), estimate="half"))
    drill = drill_of(app, drill="true")
    drill.question = TrueCountQuestion(6, 65)
    assert run(app, "countdrill-count", given).use(CountDrill).verdict[:2] == (True, words)


def test_there_is_nothing_to_ask_without_a_true_count_or_an_index():
    app = stacked()
    drill = drill_of(app, drill="true")
    app.counting.counter = replace(plain_counter("ko"), insurance=None)
    app.step()
    assert drill.question is None
    answered(run(app, "countdrill-drill", "indices"))
    assert drill.question is None


def known_play(question):
    round_, count = question.round, question.count
    if question.index is None:
        return round_.legal[0] if count >= 3 else Action.DECLINE
    if question.index.cell == Cell("hard 9", "2"):
        return Action.DOUBLE if count >= 1 else Action.HIT
    if question.index.cell == Cell("hard 16", "10"):
        played = Action.STAND if count >= 0 else Action.HIT
        return Action.SURRENDER if Action.SURRENDER in round_.legal else played
    return None


@pytest.mark.parametrize("surrender", ["none", "late", "early"])
def test_right_index_plays_are_right_whichever_chart_is_on_screen(surrender):
    app = stacked(surrender=surrender, double_any_cards=False)
    app.counting.counter = PUBLISHED_COUNTER
    app.editor.choose_preset("mimic")
    drill, right = drill_of(app, drill="indices"), set()
    answered(app)
    for _ in range(1200):
        question = drill.question
        known, given = known_play(question), Random(_).choice(question.round.legal)
        drill.answer_play(given)
        if known:
            assert drill.verdict.right == (given is known), drill.verdict.text
            right.add(known)
    expected = {"insure", "even-money", "decline", "double", "hit", "stand"}
    assert right == expected | ({"surrender"} if surrender != "none" else set())


def test_the_index_drill_fits_the_table_and_lies_over_its_best_chart():
    app = tab(query="?rules=european&seed=1")
    app.counting.counter = PUBLISHED_COUNTER
    drill, asked = drill_of(app, drill="indices"), set()
    assert drill.question is None
    answered(app)
    for _ in range(150):
        asked.add(drill.question.index and drill.question.index.cell)
        drill.answer_play(drill.question.round.legal[0])
    assert (("hard 9", "2") in asked, ("hard 11", "A") in asked) == (True, False)

    # The basic chart doubles here, which would hide what the index says.
    app.counting.counter = Counter(indices=[Index(("hard 11", "10"), "stand", 60)])
    app.step()
    for _ in range(10):
        right = Action.STAND if drill.question.count >= 60 else Action.HIT
        drill.answer_play(right)
        assert drill.verdict.right


@pytest.mark.parametrize("rules", COUNTABLE_PRESETS.values(), ids=COUNTABLE_PRESETS)
def test_any_index_gives_a_hand_that_can_make_its_play_or_none(rules):
    rng = Random(2)
    for cell in CELLS[::3]:
        for play in plays_for(cell.hand):
            question = index_question(Counter(indices=(Index(cell, play, 2),)), rules, rng)
            assert question is None or play in question.round.legal
    asked = {index_question(PUBLISHED_COUNTER, rules, rng).index for _ in range(400)}
    assert len(asked) >= 18


def test_version_1_opens_whole_and_scores_are_kept():
    storage = MemoryStorage({"upcard:count-drills": SAMPLE.read_text()})
    app = tab(storage)
    drill = drill_of(app)
    assert (drill.drill, drill.choices.pace) == ("true", "500")
    assert drill.scores["running"] == DrillScore(3, 2, 21_000, 30, "101")
    drill.answer_count("99")
    saved(app)
    assert drill_of(tab(storage)).scores["true"].recent == "10"


@pytest.mark.parametrize(
    "damage", [{"pace": "7"}, {"scores": {"true": {"asked": 1}}}, {"scores": {"x": {}}}]
)
def test_a_damaged_record_is_set_aside(damage):
    text = json.dumps(json.loads(SAMPLE.read_text()) | damage)
    app = tab(MemoryStorage({"upcard:count-drills": text}))
    drill_of(app)
    assert app.saver.storage.items["upcard:count-drills:unreadable:1"] == text
