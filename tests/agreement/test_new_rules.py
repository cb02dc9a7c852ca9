"""A change to `settle` alone is followed by the analysis and the fast loop."""

from importlib import import_module

import pytest

from tests.support.edited_game import edited_game


def table():
    rules = import_module("game.core.rules").VEGAS.change(shuffle_after=0)
    return rules, import_module("game.strategy.presets").chart_preset("basic")


def exact_edge():
    return import_module("game.analysis.api").expected_value(*table())


def simulated():
    rules, chart = table()
    setup = import_module("game.simulation.plan").Setup(rules=rules, chart=chart)
    return import_module("game.simulation.api").simulate(setup, rounds=4_000_000, seed=1)[0].tally


def test_the_fast_loop_holds_a_result_of_any_size(tmp_path):
    jackpot = "\n_PAYOUTS[Result.WIN] = 1000 * TENTHS\n"
    with edited_game(tmp_path, [("core/payouts.py", "", jackpot)]):
        exact, tally = exact_edge(), simulated()
    assert exact > 400
    assert abs(tally.ev.value - exact) < 3.5 * tally.ev.stderr
    assert tally.share("wins") == pytest.approx(0.44, abs=0.01)
