"""Perfect play, and charts, on shoes with cards gone, against the outside figures."""

import random

import pytest

from game.core.cards import STANDARD_PACK
from game.core.errors import InputError
from game.core.rules import Rules
from game.strategy.chart import CELLS
from tests.support.generators import random_chart, random_rules
from tests.support.reference import each_row
from tests.support.soak import seeds
from upcard import (
    analyse,
    best_chart,
    exceptions,
    expected_value,
    hand_values,
    perfect_play,
    removal_effects,
)


@each_row("depleted")
def test_edges_and_each_actions_value(row):
    rules, seen = Rules.from_dict(row["rules"]), row["seen"]
    perfect, basic = perfect_play(rules, seen=seen), expected_value(rules, "basic", seen=seen)
    # Farmer's figure leaves insurance out.
    assert perfect.ev - perfect.insurance == pytest.approx(row["perfect_ev"], abs=1e-11)
    assert basic == pytest.approx(row["basic_chart_ev"], abs=1e-11)
    for hand in row["hands"]:
        expected = {key: value for key, value in hand.items() if key not in {"cards", "up"}}
        found = dict(hand_values(rules, "perfect", hand["cards"], hand["up"], seen=seen).actions)
        assert found.pop("surrender", -0.5) == -0.5
        assert found == pytest.approx(expected, abs=1e-11), hand


def random_table(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    return rules, rng.sample(rules.shoe_cards, rng.randrange(52 * rules.decks - 36))


@pytest.mark.parametrize("seed", seeds(4, 150))
def test_perfect_play_is_never_worse_than_the_best_chart(seed):
    rules, seen = random_table(seed)
    best = analyse(rules, best_chart(rules, seen=seen), seen=seen)
    assert best.mistakes == []
    assert expected_value(rules, "perfect", seen=seen) >= best.ev - 1e-12


def test_perfect_play_insures_in_a_shoe_rich_in_tens():
    rules, seen = {"preset": "vegas", "decks": 1}, "2 3 4 5 " * 4
    perfect = perfect_play(rules, seen=seen)
    best = analyse(rules, best_chart(rules, seen=seen), seen=seen)
    # Under one of 4 aces in 36 cards, half an ante wins 2:1 on 16 tens in 35. Every hand gains.
    assert perfect.insurance == pytest.approx(4 / 36 * (3 * 16 / 35 - 1) / 2, abs=1e-12)
    assert perfect.ev - perfect.insurance < best.ev <= perfect.ev
    assert perfect.ev_by_up_card["A"] >= best.ev_by_up_card["A"] - 1e-12
    assert "gains it 2.06 points" in str(perfect)


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_with_no_splits_the_exceptions_are_all_that_a_chart_loses(seed):
    rules, seen = random_table(seed)
    rules, chart = rules.change(max_hands=1), random_chart(random.Random(seed), rules)
    chart.insurance = chart.even_money = False
    perfect = perfect_play(rules, seen=seen)
    gap = perfect.ev - perfect.insurance - expected_value(rules, chart, seen=seen)
    assert exceptions(rules, chart, seen=seen).worth == pytest.approx(gap, abs=1e-11)


def test_no_exception_comes_of_hitting_a_pair_that_the_chart_splits():
    held = {each.cards for each in exceptions("book", seen="5 5 K K Q A 2 9")}
    assert held
    assert [cards for cards in held if set(cards.split()) == {"A", "10"}] == []


def test_the_worthiest_exceptions_at_six_decks():
    found = exceptions("vegas")
    assert [each.worth for each in found] == sorted((each.worth for each in found), reverse=True)
    twelve = next(each for each in found if (each.cards, each.up) == ("10 2", "4"))
    values = hand_values("vegas", "perfect", "10 2", "4")
    assert (twelve.chart_play, twelve.perfect_play) == ("stand", "hit")
    assert twelve.margin == pytest.approx(values.margin, abs=1e-12)
    assert twelve.frequency == pytest.approx(2 * 96 * 24 * 24 / (312 * 311 * 310))


def test_an_early_surrender_is_weighed_before_the_peek():
    early = {"preset": "vegas", "surrender": "early"}
    found = hand_values(early, "perfect", "10 4", "A")
    assert (found.best, found.actions["surrender"]) == ("surrender", pytest.approx(-0.5))
    assert hand_values(early | {"surrender": "late"}, "perfect", "10 4", "A").best == "hit"


def test_cells_that_cannot_come_up_keep_their_codes():
    rules = {"preset": "vegas", "decks": 1}
    full, left = best_chart(rules), best_chart(rules, seen="A A A A 5 5 5 5")
    gone = [cell for cell in CELLS if cell.up in "A5" or cell.hand.startswith(("soft", "pair 5"))]
    assert [left[cell] for cell in gone] == [full[cell] for cell in gone]
    assert left != full


def test_effects_of_removal_and_their_correlations():
    rules = {"preset": "vegas", "decks": 1}
    found = removal_effects(rules, "basic")
    for at, card in ((0, "A"), (4, "5"), (9, "K")):
        change = expected_value(rules, "basic", seen=card) - found.ev
        assert found.effects[at] == pytest.approx(change, abs=1e-15)
    # A card that nobody sees changes no chance, so the effects cancel.
    assert sum(found.effects) + 3 * found.effects[9] == pytest.approx(0, abs=1e-12)
    # Hi-Lo's published figures (Griffin, The Theory of Blackjack).
    assert found.betting_correlation("hi-lo") == pytest.approx(0.97, abs=0.01)
    assert found.insurance_correlation("hi-lo") == pytest.approx(0.76, abs=0.005)
    assert found.insurance_correlation([4] * 9 + [-9]) == pytest.approx(1)
    assert found.betting_correlation([0.5] * 10) == 0


@pytest.mark.parametrize(
    ("seen", "message"),
    [
        ("5 5 5 5 5", "1 deck holds only 4 of the card 5, not 5"),
        ("K K K K K", "only 4 of the card K, not 5"),
        ("10 " * 15 + "J Q", "only 16 cards worth ten, not 17"),
        ("2 3 4 5 6 7 8 9 10 10 10 10 " * 4, "its 4 cards can run out"),
        (STANDARD_PACK.cards, "at least 4 cards, not 0"),
    ],
)
def test_a_shoe_that_cannot_be_played_is_refused(seen, message):
    for ask in (perfect_play, best_chart, exceptions):
        with pytest.raises(InputError, match=message):
            ask({"decks": 1}, seen=seen)


def test_a_hand_needs_its_own_cards_and_a_10_stands_for_any_ten():
    assert hand_values({"decks": 1}, "perfect", "K K", "10", seen="10 " * 9).best == "stand"
    with pytest.raises(InputError, match="only 4 of the card 6, not 5"):
        hand_values({"decks": 1}, "perfect", "10 6", "6", seen="6 6 6")
