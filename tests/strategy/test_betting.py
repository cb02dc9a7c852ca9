"""The betting systems, as sequences of bets."""

import pytest

from game.core.errors import InputError
from game.core.rules import BOOK
from game.strategy.betting import betting_system

NETS = {"W": 750, "L": -250, "P": 0}


@pytest.mark.parametrize(
    ("name", "results", "multiples"),
    [
        ("flat", "WLP", [1, 1, 1, 1]),
        ("martingale", "LLPLW", [1, 2, 4, 4, 8, 1]),
        ("paroli", "WWPWWLL", [1, 2, 4, 4, 1, 2, 1, 1]),
        ("1-3-2-6", "WWPWWWL", [1, 3, 2, 2, 6, 1, 3, 1]),
        ("cancellation", "WLLW", [7, 7, 9, 11, 10]),
        ("cancellation", "WWWL", [7, 7, 7, 7, 8]),
        ("cancellation", "LWWWLW", [7, 8, 8, 8, 4, 8, 7]),
        ("fibonacci", "WLLL", [1, 1, 1, 2, 3]),
        ("fibonacci", "LLLLPLW", [1, 1, 2, 3, 5, 5, 8, 1]),
    ],
)
def test_progressions_also_when_saved_after_every_round(name, results, multiples):
    system, bets = betting_system(name), []
    for result in results + "P":
        bets.append(system.bet(1000, BOOK, 10**6))
        system.record(NETS[result])
        system = betting_system(name, list(system.state))
    assert bets == [1000 * multiple for multiple in multiples]


@pytest.mark.parametrize(
    ("base", "bankroll", "bet"), [(100, 10**6, 500), (10**5, 10**6, 50_000), (2000, 1250, 1200)]
)
def test_a_bet_is_held_to_the_limits_and_the_bankrolls_whole_dollars(base, bankroll, bet):
    assert betting_system("flat").bet(base, BOOK, bankroll) == bet


@pytest.mark.parametrize(
    ("name", "state"),
    [("luck", None), ("paroli", [3]), ("flat", []), ("martingale", [0]), ("1-3-2-6", [3, 6])],
)
def test_unknown_systems_and_states_are_refused(name, state):
    with pytest.raises(InputError, match=name):
        betting_system(name, state)
