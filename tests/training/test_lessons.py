"""The drill's hands, against the engine and the exact analysis."""

from collections import Counter
from random import Random

import pytest

from game.analysis.position import Position
from game.core.actions import Action
from game.core.rules import RULE_PRESETS, VEGAS
from game.play.advice import advise
from game.play.round import Round
from game.strategy.chart import CELLS, Cell
from game.strategy.presets import chart_preset
from game.training.progress import Mastery, Progress
from game.training.schedule import RESTS, next_lesson, next_question, stakes
from tests.support.generators import random_chart, random_rules
from tests.support.soak import seeds
from upcard import analyse, best_chart, lessons_of, position_values

BASIC = chart_preset("basic")
SPANISH, FREE = RULE_PRESETS["spanish-21"], RULE_PRESETS["free-bet"]


def hands(rules, lesson, count, rng):
    asked = (next_question(rules, lesson, Progress()[lesson], rng) for _ in range(count))
    return [question for question in asked if question]


@pytest.mark.parametrize("seed", seeds(3, 8))
def test_every_lesson_deals_a_hand_that_the_chart_itself_would_reach(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    chart = random_chart(rng, rules)
    for cell, lesson in lessons_of(rules, chart).items():
        questions = hands(rules, lesson, 3, rng)
        assert questions or rules.decks == 1
        for question in questions:
            round_, record = question.round, question.round.record()
            assert round_.hand_state()._replace(run=None) in lesson.hands[question.choices]
            assert advise(chart, round_).cell == cell or Action.SPLIT in round_.legal
            assert round_.up_card.value == lesson.up
            rules.pack.check(record.cards)
            assert max(Counter(record.cards).values()) <= rules.decks
            replay, cards = Round(rules, record.ante, record.bankroll), iter(record.cards)
            for action in record.actions:
                while not replay.legal:
                    replay.deal(next(cards))
                assert action in {Action.DECLINE, advise(chart, replay).action}
                replay.act(action)


@pytest.mark.parametrize(
    "changes", [{}, {"max_hands": 1}, {"double_after_split": False}, {"decks": 1}]
)
def test_the_cells_left_out_are_those_that_no_hand_reaches(changes):
    rules = VEGAS.change(**changes)
    lessons, exact = lessons_of(rules, BASIC), analyse(rules, BASIC)
    unsplit_twos = {Cell("hard 4", cell.up) for cell in lessons if cell.hand == "pair 2"}
    reached = {cell for cell in CELLS if exact[cell].frequency}
    assert reached - unsplit_twos <= set(lessons) <= reached
    assert lessons[Cell("hard 16", "7")].frequency == pytest.approx(
        exact["hard 16", "7"].frequency, rel=0.05
    )


@pytest.mark.parametrize("rules", [SPANISH.change(max_doubles=3), FREE])
def test_the_free_and_doubled_cells_asked_are_those_that_hands_reach(rules):
    chart, rng = best_chart(rules), Random(1)
    lessons, exact = lessons_of(rules, chart), analyse(rules, chart)
    # Only a pair that may be split no further plays as hard 4.
    further = {cell for cell in exact if cell not in CELLS and cell.hand != "free hard 4"}
    assert further & set(lessons) == {cell for cell in further if exact[cell].frequency}
    for cell in sorted(further & set(lessons)):
        (question,) = hands(rules, lessons[cell], 1, rng)
        assert advise(chart, question.round).cell == cell
        if cell.up != "A":  # A lesson's frequency takes no account of the peek.
            assert lessons[cell].frequency == pytest.approx(exact[cell].frequency, rel=0.3)


def test_a_digit_is_asked_and_mastered_on_both_sides():
    chart = best_chart(SPANISH)
    assert chart["hard 15", "4"] == "S6"
    lesson = lessons_of(SPANISH, chart)[Cell("hard 15", "4")]
    asked = hands(SPANISH, lesson, 100, Random(1))
    plays = Counter(
        (each.round.hand_state().size, advise(chart, each.round).action) for each in asked
    )
    assert min(plays[5, "stand"], plays[6, "hit"]) > 20
    progress = Progress()
    for _ in range(3):
        progress = progress.after(lesson, "d", Action.STAND, right=True, milliseconds=1)
    assert progress.mastery(lesson) is Mastery.LEARNING
    progress = progress.after(lesson, "d+", Action.HIT, right=True, milliseconds=1)
    assert progress.mastery(lesson) is Mastery.MASTERED


def test_fallbacks_and_split_hands_get_their_turn():
    rules, rng = VEGAS.change(surrender="late"), Random(1)
    lessons = lessons_of(rules, BASIC)

    def plays(*cell):
        rounds = [each.round for each in hands(rules, lessons[Cell(*cell)], 200, rng)]
        return Counter((advise(BASIC, each).action, len(each.hands) > 1) for each in rounds)

    assert min(plays("soft 18", "4")[play, False] for play in ("double", "stand")) > 20
    sixteen = plays("hard 16", "10")
    assert set(sixteen) == {("surrender", False), ("hit", False), ("hit", True)}
    assert plays("pair 8", "6")["split", True] > 20
    [twos] = hands(rules, lessons[Cell("hard 4", "5")], 1, rng)
    assert len(twos.round.hands) == rules.max_hands


def test_an_early_surrender_hand_is_valued_before_the_peek():
    rules = VEGAS.change(surrender="early")
    lesson = lessons_of(rules, BASIC)[Cell("hard 7", "A")]
    question = next(each for each in hands(rules, lesson, 20, Random(1)) if each.is_before_peek)
    round_ = question.round
    values = question.values(position_values(rules, BASIC, Position.of_round(round_)).actions)
    offer = Position(round_.hands[0].cards, round_.up_card, offer=Action.SURRENDER)
    offered = position_values(rules, BASIC, offer).actions
    assert values[Action.HIT] == pytest.approx(offered[Action.DECLINE], abs=1e-12)
    assert values[Action.SURRENDER] == -0.5 > values[Action.HIT]


def test_common_and_costly_cells_are_asked_most():
    weights = stakes(lessons_of(VEGAS, BASIC), analyse(VEGAS, BASIC))
    assert weights[Cell("hard 13", "10")] > 1.5 * weights[Cell("hard 16", "10")]  # a close call
    assert weights[Cell("hard 11", "6")] > 2 * weights[Cell("pair 8", "6")]  # a rare hand


def test_a_missed_cell_soon_returns_and_a_known_one_rests():
    lessons, rng = lessons_of(VEGAS, BASIC), Random(2)
    weights, pool, weak = stakes(lessons, None), list(lessons.values()), Cell("soft 18", "9")
    progress = Progress().after(lessons[weak], "d", Action.STAND, right=False, milliseconds=1)
    asked = [weak]
    for _ in range(200):
        lesson = next_lesson(pool, weights, progress, rng)
        progress = progress.after(
            lesson, "d", Action.HIT, right=lesson.cell != weak, milliseconds=1
        )
        asked.append(lesson.cell)
    counts = Counter(asked)
    assert RESTS[0] <= asked.index(weak, 1) < 10
    assert counts.pop(weak) > 40
    assert max(counts.values()) <= 3
