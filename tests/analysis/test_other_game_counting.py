"""Counting where the game is not classic blackjack: its indices, insurance and usual bets."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

import upcard
from game.core.rules import RULE_PRESETS, VEGAS
from game.strategy.chart import DOUBLED_ROWS, FREE_ROWS
from game.strategy.counter import Counter, Ramp, table_ramp
from game.strategy.counting import CountSystem
from game.strategy.indices import Index, apply_indices
from game.strategy.lookup import total_row
from game.strategy.stock_indices import PUBLISHED_COUNTER, fit_counter
from game.training.count_drills import index_question

SPANISH, FREE = RULE_PRESETS["spanish-21"], RULE_PRESETS["free-bet"]
REDOUBLING = SPANISH.change(max_doubles=2)
FLAT = Ramp(1, ())


@cache
def ranked(rules):
    return upcard.generate_indices(rules, "hi-lo").ranked(FLAT)


def test_the_indices_gain_what_they_claim():
    rules, bare = REDOUBLING, Counter(ramp=FLAT)
    counters = bare, replace(bare, generated="all")
    setups = [upcard.Setup(rules=rules, chart="best", counter=each) for each in counters]
    gain = upcard.simulate(*setups, rounds=12_000_000, seed=1).difference(0, 1).scaled(1000)
    assert gain.is_more_than_noise
    assert gain.value == pytest.approx(
        sum(each.worth for each in ranked(rules)), abs=3 * gain.stderr
    )


@pytest.mark.parametrize(("rules", "rows"), [(REDOUBLING, DOUBLED_ROWS), (FREE, FREE_ROWS)])
def test_a_games_own_rows_have_indices_which_can_be_drilled(rules, rows):
    indices = [each.index for each in ranked(rules) if each.index and each.index.cell.hand in rows]
    assert indices
    for index in indices:
        round_ = index_question(Counter(indices=[index]), rules, Random(1)).round
        assert total_row(round_.hand_state()) == index.cell.hand
        assert index.play in round_.legal


def test_a_rescue_that_loses_is_found():
    index = Index(("doubled hard 16", "6"), "surrender", -4)
    (loss,) = upcard.losing_indices(SPANISH, Counter(indices=[index]))
    assert (loss.index.play_name, loss.at) == ("rescue", -4)


def test_a_spanish_shoe_needs_a_far_higher_count_to_insure():
    # Tens are a quarter of it. A true count adds 0.007 to that, so a third is 12 counts away.
    assert [each.count for each in ranked(REDOUBLING) if not each.index] == [7]
    assert fit_counter(PUBLISHED_COUNTER, SPANISH).insurance is None
    assert fit_counter(Counter(insurance=3), SPANISH).insurance == 3
    assert [loss.at for loss in upcard.losing_indices(SPANISH, Counter(insurance=3))] == [3]


def test_a_digit_at_a_classic_table_is_valued():
    chart = upcard.best_chart(VEGAS)
    chart["hard 14", "4"] = "S3"
    found = upcard.generate_indices(VEGAS, "hi-lo", chart).ranked()
    (index,) = [each.index for each in found if each.index and each.index.cell == ("hard 14", "4")]
    assert apply_indices(chart, [index], 0)[index.cell] == "S3"


def test_an_absent_free_row_follows_its_plain_rows_indices():
    indices = Index(("free hard 16", "10"), "stand", 9), Index(("hard 16", "9"), "stand", 0)
    played = apply_indices(upcard.chart_preset("mimic"), indices, 0)
    assert (played["free hard 16", "9"], played["free hard 16", "10"]) == ("S", "H")


@pytest.mark.parametrize(("rules", "first"), [(SPANISH, -2), (FREE, 4)])
def test_the_usual_ramp_rises_where_the_edge_begins(rules, first):
    setup = upcard.Setup(rules=rules, chart="best", counter=Counter(), betting="count")
    assert setup.counter.ramp == table_ramp(CountSystem(), rules)
    assert setup.counter.ramp.steps[0] == (first, 2)
    rows = upcard.simulate(setup, rounds=6_000_000, seed=1)[0].tally.count_rows()
    edges = {row.at_count: row.advantage.value for row in rows}
    assert edges[first - 3] < 0 < edges[first]


def test_a_ramp_of_ones_own_stays():
    own = Counter(ramp=Ramp(1, [(2, 2), (3, 5)]))
    assert fit_counter(own, SPANISH) == own
