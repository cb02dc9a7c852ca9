"""Side bets through the round engine. The ante is $10 and the side bet $5."""

from dataclasses import replace

import pytest

from game.core.side_bets import SideBet
from game.play.replay import play_script
from game.play.spots import Spot
from tests.support.rounds import script


def settled(name, cards, actions="stand", pays=None, **rules):
    """The line, the side bet's net and the round's, in dollars."""
    spot = Spot(1000, side_bets=[SideBet(name, 500, pays)])
    round_ = play_script(replace(script(cards, actions, **rules), spots=(spot,)))
    (bet,) = round_.events[-1].spots[0].side_bets
    return bet.line, bet.net / 100, round_.net / 100


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "main"),
    [
        pytest.param("9h 10h 8h 7s", "stand", {}, 0, id="push"),
        pytest.param("9h 10h 8h Ks", "stand", {}, -10, id="loss"),
        pytest.param("9h 10h 8h Ks Kc", "hit", {}, -10, id="bust"),
        pytest.param("9h 10h 2h 7s Kc", "double", {}, 20, id="double"),
        pytest.param("8h 10h 8h 9s Kc Kd", "split stand stand", {}, -20, id="split"),
        pytest.param("9h 10h 7h Ks", "surrender", {"surrender": "late"}, -5, id="surrender"),
        pytest.param("9h 10h 7h As", "surrender", {"surrender": "early"}, -5, id="early"),
        pytest.param("Kh Ah Ah Ks", "even-money", {}, 10, id="even money"),
        pytest.param("Kh 5h Ah Ks", "", {}, 15, id="blackjack"),
        pytest.param("9h 10h 8h As", "", {"peek": "ace_and_ten"}, -10, id="peeked blackjack"),
        pytest.param("9h 10h 8h As", "stand", {"peek": "none"}, -10, id="unpeeked blackjack"),
    ],
)
def test_it_is_paid_once_whatever_becomes_of_the_hand(cards, actions, rules, main):
    assert settled("21+3", cards, actions, **rules)[1:] == (45, 45 + main)


def test_it_is_lost_when_the_hand_wins():
    assert settled("perfect-pairs", "10h 9s Kh 9c") == (None, -5, 5)


def test_the_cards_after_a_split_make_no_line():
    cards, actions = "Ks 9d Qh 9c Ks Qh", "split stand stand"
    assert settled("perfect-pairs", cards, actions, split_by="value") == (None, -5, 15)


@pytest.mark.parametrize(
    ("name", "cards", "line", "wins"),
    [
        ("21+3", "Js Qh Kd", "straight", 45),
        ("21+3", "Qs Kh Ad", "straight", 45),
        ("21+3", "2s Ah 3d", "straight", 45),
        ("21+3", "Ks 2h Ad", None, -5),
        ("21+3", "10s Jh Kd", None, -5),
        ("21+3", "Ks 2s As", "flush", 45),
        ("21+3", "Qs Ks As", "straight flush", 45),
        ("21+3", "Qs Qs Qh", "three of a kind", 45),
        ("21+3", "Qs Qs Qs", "suited trips", 45),
        ("perfect-pairs", "Kh Qh Kh", None, -5),
        ("perfect-pairs", "Kh Kh 9s", "same suit", 125),
        ("perfect-pairs", "Kh Kd 9s", "same colour", 60),
        ("perfect-pairs", "Kh Kc 9s", "mixed", 30),
        ("lucky-ladies", "Ah 9s 9s", "any other 20", 20),
        ("lucky-ladies", "Ah 9h 9s", "same suit", 45),
        ("lucky-ladies", "Qd Qd 9s", "same rank and suit", 95),
        ("lucky-ladies", "Qh Qh 9s", "queens of hearts", 625),
        ("lucky-ladies", "Qh 9h As", None, -5),
        ("match-the-dealer", "Kh Qh Jh", None, -5),
        ("match-the-dealer", "Kh 9h 9s", "one unsuited match", 20),
        ("match-the-dealer", "9h 9c 9s", "two unsuited matches", 40),
        ("match-the-dealer", "9s Kh 9s", "one suited match", 45),
        ("match-the-dealer", "9h 9s 9s", "one match of each kind", 65),
        ("match-the-dealer", "9s 9s 9s", "two suited matches", 90),
    ],
)
def test_which_two_cards_and_up_card_make_which_line(name, cards, line, wins):
    first, second, up = cards.split()
    is_blackjack = {first[0], second[0]} == {"A", "K"}
    actions = "decline " * up.startswith("A") + "stand" * (not is_blackjack)
    assert settled(name, f"{first} {up} {second} 9c 9c 9c", actions)[:2] == (line, wins)


@pytest.mark.parametrize(
    ("cards", "actions", "rules"),
    [
        ("Qh Ks Qh As", "", {"peek": "ace_and_ten"}),
        ("Qh As Qh Ks", "decline", {"peek": "ace"}),
        ("Qh Ks Qh As", "stand", {"peek": "none"}),
        ("Qh Ks Qh As 5c", "hit", {"peek": "none"}),
        ("Qh Ks Qh As 9c 9d", "split stand stand", {"peek": "none"}),
        ("Qh Ks Qh As", "surrender", {"surrender": "early"}),
    ],
)
def test_two_queens_of_hearts_win_the_jackpot_however_the_blackjack_comes_out(
    cards, actions, rules
):
    found = settled("lucky-ladies", cards, actions, **rules)
    assert found[:2] == ("queens of hearts and dealer blackjack", 5000)


def test_a_drawn_21_is_no_dealer_blackjack():
    assert settled("lucky-ladies", "Qh 5s Qh 6s Kc") == ("queens of hearts", 625, 615)


def test_a_line_pays_its_own_odds_and_at_0_it_loses():
    assert settled("21+3", "9h 10h 7h 7s", pays={"flush": 2.5})[1] == 12.5
    assert settled("21+3", "9h 10h 8h 7s", pays={"straight flush": 0})[1] == -5


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "expected"),
    [
        ("K 6 9 K 5", "stand", {}, (None, -5, -15)),
        ("K 6 9 K 9", "stand", {}, ("3 cards", 10, 20)),
        ("K 6 9 K 6", "stand", {"dealer_22_pushes": True}, ("3 cards", 10, 10)),
        ("K 6 9 2 K 4 4 9", "hit", {}, ("5 cards", 20, 10)),
        ("K 6 A 2 4 K", "", {}, ("4 cards", 10, 25)),
        (
            "K 2 6 2 2 2 2 2 2 2 K",
            "surrender",
            {"surrender": "late"},
            ("8 or more cards", 1250, 1245),
        ),
    ],
)
def test_the_dealer_plays_the_hand_out_for_a_buster(cards, actions, rules, expected):
    assert settled("buster", cards, actions, **rules) == expected
