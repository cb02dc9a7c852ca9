"""Rounds of Spanish 21, Free Bet and other mixes of their rules."""

import pytest

from game.core.cards import parse_cards
from game.core.errors import InputError
from game.core.rules import VEGAS, Rules, rules_preset
from game.core.shoe import Shoe
from game.play.advice import advise
from game.play.session import Session
from tests.support.data import GAMES, chart_file


def stacked(rules, cards, bankroll=100_000):
    return Session(rules=rules, shoe=Shoe(decks=0, stack=parse_cards(cards)), bankroll=bankroll)


def test_every_scripted_round_uses_its_cards_and_pays_to_the_cent():
    for case in GAMES:
        rules, chart = Rules.from_dict(case["rules"]), chart_file(case["chart"])
        session = stacked(rules, case["cards"], round(100 * case["bankroll"]))
        session.start(100 * case["bet"])
        while session.open_round:
            session.act(advise(chart, session.round).action)
        assert (session.round.net, session.shoe.stack) == (round(100 * case["net"]), []), case


@pytest.mark.parametrize(
    ("cards", "net"),
    [
        ("6s 9d 7h 9c 8s", 1500),
        ("6d 9d 7d 9c 8d", 2000),
        ("7s 9d 7s 9c 7s", 3000),
        ("2 9 3 9 4 5 7", 1500),
        ("2 9 3 9 4 5 2 5", 2000),
        ("2 9 3 9 2 3 2 3 2 4", 3000),
    ],
)
def test_each_bonus(cards, net):
    session = stacked(rules_preset("spanish-21"), cards)
    session.start(1000)
    while session.open_round:
        session.act("hit")
    assert (session.round.net, len(session.round.dealer)) == (net, 2)


def test_a_10_in_a_spanish_shoe_is_refused_before_any_card_is_dealt():
    session = stacked(rules_preset("spanish-21"), "9 9 9 9 10")
    with pytest.raises(InputError, match="no 10s"):
        session.start(1000)
    assert (session.round, len(session.shoe.stack)) == (None, 5)


@pytest.mark.parametrize("change", [{"double_rescue": True}, {"max_doubles": 2}])
def test_free_bets_go_with_no_play_after_a_double(change):
    with pytest.raises(InputError, match=f"free_bets.*{next(iter(change))}"):
        rules_preset("free-bet").change(**change)


def test_the_cut_card_follows_the_size_of_the_deck():
    assert VEGAS.change(deck="spanish").shuffle_after == 216
    with pytest.raises(InputError, match="0 to 287"):
        VEGAS.change(deck="spanish", shuffle_after=288)
