"""The edge from a user's answers, against the exact edge of charts that play as they do."""

from random import Random

import pytest

from game.core.rules import RULE_PRESETS, VEGAS, Rules
from game.play.advice import advise
from game.strategy.chart import Cell
from game.strategy.presets import chart_preset
from game.training.dealing import deal
from game.training.progress import Progress
from game.training.real_edge import Habits
from upcard import analyse, best_chart, expected_value, lessons_of

BASIC = chart_preset("basic")
LATE = VEGAS.change(surrender="late")


def basic_with(changes):
    chart = BASIC.copy()
    for cell, code in changes.items():
        chart[cell] = code
    return chart


def drilled(rules, players, cells=None, taught=BASIC):
    """A chart's drill, with each kind of hand answered once by each of `players`."""
    lessons, progress, rng = lessons_of(rules, taught), Progress(), Random(1)
    for lesson in (lessons[Cell(*cell)] for cell in cells or lessons):
        for choices, hands in lesson.hands.items():
            round_ = deal(rules, lesson, choices, next(iter(hands)), rng).round
            for player in players:
                action = advise(player, round_).action
                right = action is advise(taught, round_).action
                progress = progress.after(lesson, choices, action, right=right, milliseconds=1)
    habits = Habits(rules, taught, lessons, progress)
    return habits.ev(analyse(rules, habits.chart)), habits.share_seen


@pytest.mark.parametrize("rules", [VEGAS, LATE, Rules()])
def test_systematic_mistakes_give_the_exact_edge_of_the_chart_that_makes_them(rules):
    timid = {(f"hard {points}", up): "S" for points in range(12, 17) for up in ("7", "10")}
    others = {("soft 18", "4"): "Dh", ("pair 8", "A"): "H", ("pair 10", "6"): "P"}
    player = basic_with(timid | others | {("hard 11", "5"): "H"})
    ev, seen = drilled(rules, [player])
    assert ev == pytest.approx(expected_value(rules, player), abs=1e-12)
    assert ev < expected_value(rules, BASIC) - 0.01
    assert seen == pytest.approx(1)


@pytest.mark.parametrize("name", ["basic", "simple", "mimic", "never-bust"])
def test_a_user_who_plays_another_chart_gets_its_edge(name):
    player = chart_preset(name)
    player.insurance = player.even_money = False
    assert drilled(VEGAS, [player])[0] == pytest.approx(expected_value(VEGAS, player), abs=1e-12)


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        (("hard 16", "10"), "S"),
        (("hard 16", "10"), "Rs"),
        (("hard 11", "6"), "H"),
        (("soft 18", "4"), "Dh"),
        (("soft 18", "4"), "S"),
        (("hard 13", "3"), "Rh"),
        (("pair 9", "6"), "S"),
        (("pair 5", "6"), "P"),
    ],
)
def test_a_slip_in_one_answer_of_five_costs_a_fifth_of_the_habit(cell, code):
    slip = basic_with({cell: code})
    ev, seen = drilled(LATE, [BASIC, BASIC, slip, BASIC, BASIC], [cell])
    expected = 0.8 * expected_value(LATE, BASIC) + 0.2 * expected_value(LATE, slip)
    assert ev == pytest.approx(expected, abs=1e-12)
    assert 0 < seen < 0.05


@pytest.mark.parametrize(
    ("preset", "cell", "code"),
    [
        ("spanish-21", ("hard 15", "2"), "S"),
        ("spanish-21", ("hard 15", "2"), "H"),
        ("spanish-21", ("hard 11", "7"), "Dh"),
        ("spanish-21", ("soft 18", "4"), "S4"),
        ("spanish-21", ("doubled hard 14", "9"), "S"),
        ("free-bet", ("free hard 17", "8"), "S"),
        ("free-bet", ("hard 17", "10"), "H"),
    ],
)
def test_habits_and_slips_are_priced_exactly_at_other_games(preset, cell, code):
    rules = RULE_PRESETS[preset]
    best = best_chart(rules)
    slip = best.copy()
    slip[cell] = code
    right, wrong = expected_value(rules, best), expected_value(rules, slip)
    assert wrong < right - 1e-7
    assert drilled(rules, [slip], [cell], best)[0] == pytest.approx(wrong, abs=1e-12)
    ev, _ = drilled(rules, [best, slip, best, best], [cell], best)
    assert ev == pytest.approx(0.75 * right + 0.25 * wrong, abs=1e-12)


def test_old_mistakes_are_forgotten():
    slip = basic_with({("hard 11", "6"): "S"})
    ev, _ = drilled(VEGAS, [slip] + [BASIC] * 5, [("hard 11", "6")])
    assert ev == pytest.approx(expected_value(VEGAS, BASIC), abs=1e-12)
