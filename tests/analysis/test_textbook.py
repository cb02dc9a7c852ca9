"""Sutton and Barto's game, and its three rules at other tables."""

from random import Random

import pytest

from game.core.cards import INFINITE
from game.core.errors import InputError
from game.core.rules import RULE_PRESETS, VEGAS
from game.play.advice import advise
from game.play.replay import play_script
from game.play.session import Session
from game.strategy.chart import TOTAL_ROWS, UP_CARDS
from tests.support.generators import random_chart, random_rules
from tests.support.rounds import script
from tests.support.soak import seeds
from upcard import (
    Setup,
    chart_preset,
    expected_value,
    hand_values,
    removal_effects,
    side_bet_odds,
    simulate,
)

TEXTBOOK = RULE_PRESETS["textbook"]


def standing_on_20():
    chart = chart_preset("mimic")
    for row in TOTAL_ROWS:
        for up in UP_CARDS:
            chart[row, up] = "S" if row.endswith("20") else "H"
    return chart


def test_the_reference_figures():
    assert expected_value(TEXTBOOK, "best") == pytest.approx(-0.043113105413, abs=1e-12)
    assert expected_value(TEXTBOOK, standing_on_20()) == pytest.approx(-0.350111146088, abs=1e-12)
    soft_13 = hand_values(TEXTBOOK, standing_on_20(), "A 2", "2").actions["hit"]
    assert soft_13 == pytest.approx(-0.277204191825, abs=1e-12)


def test_side_bets_with_infinite_decks():
    odds = side_bet_odds(TEXTBOOK, "perfect-pairs")
    assert list(odds.chances.values()) == pytest.approx([1 / 52, 1 / 52, 2 / 52], abs=1e-12)
    assert odds.cards_left is None


def test_whatever_follows_the_cards_gone_refuses_infinite_decks():
    for refused in (
        lambda: expected_value(TEXTBOOK, "best", seen="5"),
        lambda: side_bet_odds(TEXTBOOK, "buster", seen="5"),
        lambda: removal_effects(TEXTBOOK, "best"),
        lambda: Setup(rules=TEXTBOOK, betting="count"),
    ):
        with pytest.raises(InputError, match="nothing to shuffle or count"):
            refused()


def test_a_blackjack_that_is_always_peeked_at_may_as_well_be_a_plain_21():
    rules = VEGAS.change(surrender="late")
    plain = rules.change(dealer_blackjack_beats_21=False)
    assert expected_value(plain, "best") == pytest.approx(expected_value(rules, "best"), abs=1e-12)


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "net"),
    [
        ("5 K 6 A K", "hit", {}, 0),
        ("5 K 6 A K", "hit", {"dealer_wins_ties": "all"}, -1000),
        ("K K K A", "stand", {}, -1000),
        ("A K K A", "", {}, 0),
        ("K K 6 A", "surrender", {"surrender": "late"}, -500),
        ("5 K 6 A 9", "double", {"original_bets_only": True}, -2000),
    ],
)
def test_a_dealers_blackjack_as_a_plain_21(cards, actions, rules, net):
    record = script(cards, actions, peek="none", dealer_blackjack_beats_21=False, **rules)
    assert play_script(record).net == net


def test_infinite_decks_have_no_cut_card_and_get_the_usual_one_back():
    assert VEGAS.change(decks=INFINITE, shuffle_after=100).shuffle_after == 0
    assert VEGAS.change(decks=INFINITE).change(decks=6) == VEGAS
    with pytest.raises(InputError, match="nothing to shuffle or count"):
        TEXTBOOK.change(decks_cut=1)


def test_an_infinite_shoe_deals_every_card_alike_and_never_runs_out():
    session = Session(rules=TEXTBOOK, shoe=TEXTBOOK.new_shoe(seed=1), bankroll=10**9)
    chart, dealt = standing_on_20(), []
    for _ in range(4000):
        session.start(500)
        while round_ := session.open_round:
            session.act(advise(chart, round_).action)
        assert session.seen == session.round.face_up
        dealt += session.seen
    counts = [dealt.count(card) for card in TEXTBOOK.pack.cards]
    mean = len(dealt) / len(counts)
    # Chi-squared, with 51 degrees of freedom. A shuffled shoe would be far too even.
    assert 25 < sum((count - mean) ** 2 / mean for count in counts) < 90


@pytest.mark.parametrize("seed", seeds(4, 60))
def test_the_fast_loop_agrees_with_the_exact_edge(seed):
    rng = Random(seed)
    rules = random_rules(rng).change(decks=INFINITE)
    chart = random_chart(rng, rules)
    found = simulate(Setup(rules=rules, chart=chart), rounds=2_000_000, seed=seed)[0].tally.ev
    assert abs(found.value - expected_value(rules, chart)) < 4 * found.stderr
