"""What the analysis says of a change is what making the change does."""

import random

import pytest

from game.analysis.column import analyse_column
from game.analysis.composition import Composition
from game.analysis.machine import compiled_machine
from game.analysis.report import ColumnReport
from game.core.errors import InputError
from game.core.rules import BOOK, CHOICES, VEGAS, rules_preset
from game.strategy.chart import SWITCHES, UP_CARDS, UP_VALUES
from game.strategy.lookup import codes_at, rows_at
from game.strategy.presets import chart_preset
from tests.support.generators import random_chart, random_rules
from upcard import analyse, expected_value, hand_values

TABLES = [
    (BOOK.change(surrender="early", charlie=5), "A"),
    (BOOK.change(decks=1, surrender="late"), "10"),
    (VEGAS.change(surrender="early", resplit_aces=True, double_after_split=False), "10"),
    (random_rules(random.Random(1)), "6"),
    (rules_preset("spanish-21").change(max_doubles=3, surrender="early"), "A"),
    (rules_preset("free-bet").change(charlie=6), "5"),
]


@pytest.mark.parametrize(("rules", "up"), TABLES)
def test_every_gain_is_the_effect_of_that_edit(rules, up):
    chart, shoe = random_chart(random.Random(up), rules), Composition.of_table(rules)
    for pair in ("pair A", "pair 2", "pair 10"):
        chart[pair, up] = "P"
    chart["pair 5", up] = "Dh"
    found, value = analyse(rules, chart), UP_VALUES[UP_CARDS.index(up)]
    for hand in rows_at(rules):
        gains = found[hand, up].gains
        assert gains.keys() >= {*codes_at(rules, hand), chart[hand, up]}
        for code in random.Random(hand).sample(list(gains), min(len(gains), 6)):
            edited = chart.copy()
            edited[hand, up] = code
            codes = edited.column(up)
            after = analyse_column(compiled_machine(), rules, shoe, value, codes, cells=False)
            change = (after.ev - found.columns[up].ev) * after.up_chance
            assert gains[code] == pytest.approx(change, abs=1e-13), (hand, code)


@pytest.mark.parametrize("seed", range(4))
def test_switch_gains_and_mistakes_are_the_effect_of_the_change(seed):
    chart = random_chart(random.Random(seed))
    chart.insurance, chart.even_money = seed % 2 == 1, seed > 1
    found = analyse(BOOK, chart)
    for name in SWITCHES:
        edited = chart.copy()
        setattr(edited, name, not getattr(chart, name))
        change = expected_value(BOOK, edited) - found.ev
        assert change == pytest.approx(found.switch_gain(name), abs=1e-13)
        assert (name in [each.place for each in found.mistakes]) == (change > 0)
    cost, cell, fix = next(each for each in found.mistakes if each.place not in SWITCHES)
    chart[cell] = fix
    assert expected_value(BOOK, chart) - found.ev == pytest.approx(cost, abs=1e-13)


@pytest.mark.parametrize("key", CHOICES)
def test_each_value_of_each_rule_gives_its_own_edge(key):
    chart = chart_preset("basic")
    chart["pair 10", "6"], chart["hard 16", "A"] = "P", "Rh"
    chart["doubled hard 12", "6"] = chart["doubled hard 13", "6"] = "Ds"
    chart["doubled hard 16", "9"] = "Rs"
    edges = {round(expected_value(BOOK.change(**{key: each}), chart), 10) for each in CHOICES[key]}
    assert len(edges) == len(CHOICES[key])


def test_a_cell_that_is_never_reached_costs_nothing():
    cell = analyse(VEGAS, chart_preset("basic"))["soft 12", "6"]
    assert (cell.frequency, set(cell.gains.values())) == (0, {0})


def test_a_column_survives_being_sent_as_data():
    column = analyse(BOOK, chart_preset("simple")).columns["A"]
    assert ColumnReport.load(column.dump()) == column


@pytest.mark.parametrize(
    ("cards", "cause"), [("10", "two or more"), ("10 9 8", "bust"), ("2 2 2 2", "that many")]
)
def test_an_impossible_hand_is_refused(cards, cause):
    with pytest.raises(InputError, match=cause):
        hand_values(BOOK.change(decks=1), chart_preset("basic"), cards, "2")
