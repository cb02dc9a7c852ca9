"""A betting system of the reader's own."""

import random
from dataclasses import replace

import pytest

from game.core.errors import InputError
from game.strategy.betting import BETTING_SYSTEMS, Martingale
from upcard import BettingSystem, Setup, simulate

SESSIONS = {"sessions": 12, "rounds": 400}


class Doubling(BettingSystem):
    def after_win(self):
        return 1

    def after_loss(self):
        return 2 * self.state


def table(betting, **settings):
    return Setup(**{"rules": "vegas", "chart": "basic", "betting": betting, **settings})


def figures(results):
    return results.tally, results.trace, results.sessions and vars(results.sessions) | {"setup": 0}


@pytest.mark.parametrize("name", [name for name in BETTING_SYSTEMS if name != "count"])
@pytest.mark.parametrize(
    ("settings", "size"),
    [
        ({}, {"rounds": 3000}),
        ({"bankroll": 150}, {"rounds": 2500}),
        ({"bankroll": 400, "stop_win": 200, "stop_loss": 350, "base_bet": 15}, SESSIONS),
        ({"bankroll": 300, "seats": "you other you", "rules": "spanish-21"}, SESSIONS),
        ({"bankroll": 120, "rules": "free-bet"}, SESSIONS),
    ],
)
def test_a_copy_of_a_stock_system_gives_its_figures(name, settings, size):
    copy = type("Copy", (BETTING_SYSTEMS[name],), {})
    stock, own = simulate(table(name, **settings), table(copy, **settings), **size, seed=4)
    assert own.setup.betting == "Copy"
    assert figures(own) == figures(stock)


def test_it_is_seen_to_chase_losses_and_any_number_of_jobs_gives_the_same():
    size = {"sessions": 3, "rounds": 100_000}
    setups = (table(betting, bankroll=300) for betting in ("martingale", Doubling))
    stock, own = simulate(*setups, **size, seed=1, jobs=2)
    assert figures(own) == figures(stock)
    assert own.chases_losses


def test_hidden_state_and_chance_are_played_as_they_are():
    log = []

    class Whim(BettingSystem):
        def record(self, net):
            log.append((self.state, net))
            self.state = random.choice([1, 2.5, 7])

    (results,) = simulate(
        table(Whim, bankroll=10**6, base_bet=10), sessions=3, rounds=500, seed=2, jobs=2
    )
    assert len(log) == 1500
    assert results.tally.wagered == sum(1000 * multiple for multiple, _ in log)
    assert results.tally.shoes.net == sum(net for _, net in log)


def test_each_session_starts_from_a_copy_of_an_instance():
    system = Martingale([8])
    setup = replace(table(system), bankroll=1000)
    system.reset()
    assert simulate(setup, sessions=5, rounds=1)[0].tally.average_bet == 8
    assert replace(setup, betting="flat").system is None


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (
            {"after_loss": lambda self: self.state / 0},
            r"Line \d+: The betting system Bad failed. ZeroDivision",
        ),
        ({"after_loss": lambda _: None}, "after_loss must return the next state"),
        ({"after_loss": BettingSystem.after_loss}, "needs a method after_loss"),
        ({"__init__": lambda self, size: None}, "missing 1 required"),
        ({"bet": lambda *_: 7}, "must give cents"),
        *(({"start": bad}, "a number above 0") for bad in (-1, 0, float("nan"), "2", True, [])),
    ],
)
def test_a_faulty_system_is_named(members, message):

    with pytest.raises(InputError, match=message):
        simulate(table(type("Bad", (Doubling,), members)), rounds=100, seed=1)
