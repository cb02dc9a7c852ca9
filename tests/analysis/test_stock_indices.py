"""The stock indices fit each table, and an index that loses is found, by the exact values."""

from dataclasses import replace
from random import Random

import pytest

import upcard
from game.core.rules import CHOICES, DECLARED_RULES, UNUSUAL, VEGAS
from game.strategy.counter import Counter
from game.strategy.counting import COUNT_SYSTEMS
from game.strategy.indices import Index
from game.strategy.stock_indices import ILLUSTRIOUS_18, PUBLISHED_COUNTER
from tests.support.counters import plain_counter
from tests.support.generators import COUNTABLE_PRESETS, FINITE_CHOICES
from tests.support.soak import seeds

ELEVEN = Index(("hard 11", "A"), "double", 1)
LEFT_OUT = {
    "book": {"hard 10 v 10", "hard 9 v 2", "hard 9 v 7"},
    "vegas": set(),
    "vegas-h17": {"hard 11 v A", "hard 12 v 6", "hard 13 v 3", "hard 15 v A"},
    "atlantic-city": set(),
    "european": {"hard 10 v 10", "hard 10 v A", "hard 11 v A", "hard 15 v A"},
    "double-deck": {"hard 11 v A", "hard 12 v 6", "hard 15 v A"},
    "single-deck-6-5": {
        *("hard 11 v A", "hard 12 v 2", "hard 12 v 3", "hard 12 v 6", "hard 15 v A", "pair 10 v 6")
    },
    **{
        name: {" v ".join(index.cell) for index in PUBLISHED_COUNTER.indices}
        for name in ("spanish-21", "free-bet")
    },
}


def left_out(counter):
    return {
        " v ".join(index.cell) for index in set(PUBLISHED_COUNTER.indices) - set(counter.indices)
    }


@pytest.mark.parametrize("name", COUNTABLE_PRESETS)
def test_the_published_indices_fit_the_table(name):
    assert left_out(upcard.Setup(rules=name, counter=PUBLISHED_COUNTER).counter) == LEFT_OUT[name]


def test_the_books_counting_player_fits_its_table():
    for rules, code in (("vegas", "Dh"), ("european", "H")):
        player = upcard.CountingPlayer(upcard.BlackjackTable(rules), PUBLISHED_COUNTER)
        player.chart, player.count = upcard.chart_preset("basic"), lambda: 5
        assert player.chartInPlay()["hard 11", "A"] == code


def test_the_books_counting_player_takes_the_best_chart_and_the_ramp_of_the_game_it_joins():
    table = upcard.BlackjackTable()
    player, changed = upcard.CountingPlayer(table, "ko"), upcard.CountingPlayer(table)
    changed.chart["hard 20", "6"] = "H"
    own = changed.chart.copy()
    upcard.BlackjackGame(upcard.Shoe(2), table, "double-deck")
    assert player.chart == upcard.best_chart("double-deck")
    assert (player.counter, changed.chart) == (upcard.stock_counter("ko", 2), own)


def test_own_indices_stay_and_stock_ones_need_hi_los_tags():
    own = Counter(indices=ILLUSTRIOUS_18)
    assert upcard.counter_for("european", own) == own
    assert upcard.counter_for("vegas", replace(PUBLISHED_COUNTER, system="zen")).indices == ()


@pytest.mark.parametrize("name", COUNTABLE_PRESETS)
def test_no_stock_index_is_played_where_it_loses(name):
    assert upcard.losing_indices(name, PUBLISHED_COUNTER) == []


@pytest.mark.parametrize("seed", seeds(4, 40))
def test_nor_under_random_rules(seed):
    rng = Random(seed)
    classic = [key for key in CHOICES if key == "charlie" or DECLARED_RULES[key].group != UNUSUAL]
    rules = VEGAS.change(**{key: rng.choice(FINITE_CHOICES[key]) for key in classic})
    assert upcard.losing_indices(rules, PUBLISHED_COUNTER) == []


@pytest.mark.parametrize(
    "changes",
    [
        {"dealer_blackjack_beats_21": False, "peek": "ace", "decks": 1},
        {"dealer_blackjack_beats_21": False, "peek": "none", "double_on": "none"},
    ],
)
def test_nor_under_the_textbooks_rules(changes):
    assert upcard.losing_indices(VEGAS.change(surrender="late", **changes), PUBLISHED_COUNTER) == []


@pytest.mark.parametrize("decks", FINITE_CHOICES["decks"])
def test_no_systems_insurance_loses(decks):
    for name in COUNT_SYSTEMS:
        counter = replace(plain_counter(name, decks), indices=())
        assert upcard.losing_indices(VEGAS.change(decks=decks), counter) == []


def test_a_wrong_or_reversed_index_and_early_insurance_are_found():
    reversed_ = Index(("hard 16", "10"), "stand", 1, below=True)
    right, unplayable = Index(("hard 11", "10"), "double", 3), Index(("soft 18", "2"), "double", -9)
    counter = Counter(indices=(ELEVEN, reversed_, right, unplayable), insurance=0)
    found = upcard.losing_indices("european", counter)
    assert [(each.index, each.at) for each in found] == [(ELEVEN, 1), (reversed_, -4), (None, 0)]
    # Off the top, doubling is worth -0.522 and hitting -0.213. The count closes a little of that.
    assert 0.24 < found[0].loss < 0.309
