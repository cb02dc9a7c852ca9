"""Exact figures of Spanish 21, Free Bet and other mixes of their rules."""

from itertools import permutations

import pytest

import upcard
from game.core.bonuses import Run
from game.core.cards import SUITS
from game.core.errors import InputError
from game.core.rules import VEGAS, Rules
from game.strategy.chart import DOUBLED_ROWS, FREE_ROWS, ROWS
from tests.support.data import chart_file
from tests.support.reference import each_row, rows_of


@each_row("games")
def test_the_edge_is_the_reference_figure(row):
    ev = upcard.expected_value(row["rules"], chart_file(row["chart"]))
    assert ev == pytest.approx(row["ev"], abs=1e-9, rel=0)


@pytest.mark.parametrize("row", [row for row in rows_of("games") if "published" in row])
def test_the_best_chart_is_as_good_as_the_best_known(row):
    rules = Rules.from_dict(row["rules"])
    found = upcard.analyse(rules, upcard.best_chart(rules))
    assert found.ev >= upcard.expected_value(rules, chart_file(row["chart"])) - 1e-12
    assert found.ev == pytest.approx(row["published"], abs=3e-4)
    assert found.mistakes == []


def test_a_best_chart_has_only_the_rows_and_digits_that_its_table_uses():
    vegas, spanish, free = map(upcard.best_chart, ("vegas", "spanish-21", "free-bet"))
    assert (vegas.hands, vegas.highest_digit) == (ROWS, 0)
    assert (spanish.hands, spanish.highest_digit) == (ROWS + DOUBLED_ROWS, 6)
    assert (free.hands, free.highest_digit) == (ROWS + FREE_ROWS, 0)
    assert (spanish["hard 11", "A"][:2], spanish["doubled hard 16", "A"]) == ("Dh", "Rs")


def test_digits_bring_a_five_card_charlie_to_its_published_worth():
    """Michael Shackleford gives 1.46 points."""
    plain, charlie = (upcard.expected_value(VEGAS.change(charlie=n), "best") for n in (None, 5))
    assert charlie - plain == pytest.approx(0.0146, abs=5e-4)


@pytest.mark.parametrize("name", ["spanish-21", "free-bet"])
def test_perfect_play_is_a_little_better_than_the_best_chart(name):
    assert 0 < upcard.perfect_play(name).ev - upcard.expected_value(name, "best") < 3e-4


@pytest.mark.parametrize("values", [(6, 7, 8), (7, 7, 7)])
def test_the_chances_of_a_runs_suits_are_those_of_every_deal(values):
    cards = [(value, suit) for value in set(values) for suit in 3 * SUITS]
    deals = (each for each in permutations(cards, 3) if tuple(card[0] for card in each) == values)
    runs = [Run().plus(*first).plus(*second).plus(*third) for first, second, third in deals]
    expected = {run: runs.count(run) / len(runs) for run in set(runs)}
    assert Run(values).in_every_suit(3) == pytest.approx(expected)


def test_a_rescue_costs_half_of_the_doubled_bet():
    position = upcard.Position("6 5 4", "K", doubles=1)
    values = upcard.position_values("spanish-21", "best", position)
    assert (values.best, values.actions["surrender"]) == ("surrender", -1)


@pytest.mark.parametrize(
    ("rules", "position", "cause"),
    [
        ("spanish-21", upcard.Position("10 6", "K"), "no 10s"),
        ("spanish-21", upcard.Position("6 5", "K", doubles=1), "cannot lead to 6 5"),
        ("spanish-21", upcard.Position("2 3 2 4", "K", doubles=2), "after 2 doubles"),
        ("vegas", upcard.Position("8 5", "K", hands=2, free=True), "with free bets"),
        ("free-bet", upcard.Position("8 5", "K", free=True), "Only a split hand"),
    ],
)
def test_a_hand_that_the_table_cannot_deal_is_refused(rules, position, cause):
    with pytest.raises(InputError, match=cause):
        upcard.position_values(rules, "basic", position)
