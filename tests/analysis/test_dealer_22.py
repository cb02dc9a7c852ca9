"""The exact figures of a table where the dealer's 22 pushes."""

import pytest

import upcard
from game.core.rules import VEGAS
from game.strategy.stock_indices import PUBLISHED_COUNTER

PUSHES = VEGAS.change(dealer_22_pushes=True)


def test_a_22_is_one_of_the_busts_told_apart_and_standing_wins_that_much_less():
    usual, found = (upcard.hand_values(rules, "basic", "10 6", "6") for rules in (VEGAS, PUSHES))
    chances = dict(found.dealer)
    assert list(chances) == ["17", "18", "19", "20", "21", "22", "blackjack", "bust"]
    pushes = chances.pop("22")
    chances["bust"] += pushes
    assert chances == pytest.approx(usual.dealer, abs=1e-14)
    assert found.actions["stand"] == pytest.approx(usual.actions["stand"] - pushes, abs=1e-14)


def test_the_best_chart_stands_and_doubles_less():
    best = upcard.best_chart(PUSHES)
    assert (best["hard 12", "4"], best["hard 9", "3"]) == ("H", "H")
    assert upcard.analyse(PUSHES, best).mistakes == []


def test_its_own_indices_are_played_and_not_the_published_ones():
    assert upcard.counter_for(PUSHES, PUBLISHED_COUNTER).indices == ()
    assert len(upcard.counter_for(PUSHES, "hi-lo").indices) == 19
    assert upcard.losing_indices(PUSHES, "hi-lo") == []
