"""How long a night's money lasts, against the Python API's simulation of the same set-up."""

import pytest

from game.app.learn import guide_texts
from game.app.learn.guide import CasinoGuide
from game.app.learn.night import BAD, GOOD, TYPICAL, Ending, Forecast
from game.app.stake import Stake
from game.core.rules import VEGAS
from tests.app.driving import answered, refusal, run, tab
from tests.app.host import MemoryStorage
from upcard import Setup, simulate

COMMON = VEGAS.change(dealer_hits_soft_17=True)


def asking(money, hours, bet, storage=None):
    app = tab(storage, "?view=casino")
    guide = app.use(CasinoGuide)
    for command, value in (("money", money), ("hours", hours), ("bet", bet)):
        run(app, f"casino-{command}", str(value))
    return app, guide


def nights(money, rounds, bet, rules=COMMON, chart="best"):
    setup = Setup(rules=rules.change(min_bet=bet), chart=chart, bankroll=money)
    return simulate(setup, rounds=rounds, sessions=10_000, seed=1)[0].sessions


def test_200_for_three_hours_at_15_agrees_with_the_python_api():
    app, guide = asking("$200", 3, 15)
    forecast, expected = answered(app) and guide.night.forecast, nights(200, 300, 15)
    assert (forecast.ruin, forecast.ahead) == (expected.ruin.value, expected.ahead.value)
    assert forecast.endings[GOOD] == (expected.percentile(0.9), None)
    # Nights that are cut off at that round are the first of which so many have run out.
    for share in (BAD, TYPICAL):
        rounds = forecast.endings[share].broke_after
        assert nights(200, rounds - 1, 15).ruin.value < share <= nights(200, rounds, 15).ruin.value
    headline = guide_texts.headline_of(guide, "Waiting")
    assert headline.title == "Your $200 lasts 3 hours on"
    assert headline.figure == f"{100 - round(100 * expected.ruin.value)} nights in 100"


def test_it_follows_the_table_and_chart_taught_and_drops_a_late_answer():
    app, guide = asking(50, 1, 5)
    answered(app, "analysis").host.transport.answer("simulation")
    run(run(app, "learn-choice", "mine"), "casino-money", "500")
    forecast = answered(app) and guide.night.forecast
    expected = nights(500, 100, 5, app.editor.rules, "simple")
    assert forecast.endings == {at: (expected.percentile(at), None) for at in (BAD, TYPICAL, GOOD)}
    assert guide_texts.headline_of(guide, "Waiting").figure == "nearly every night"


def test_the_words_for_each_kind_of_ending():
    ends = {BAD: Ending(-19_000, 45), TYPICAL: Ending(-19_500, 235), GOOD: Ending(36_020, None)}
    forecast = Forecast(200, 3, 0.555, 0.445, ends)
    assert guide_texts.endings(forecast, Stake(1500)) == {
        "A typical night": "It runs out after 2 h 21 min",
        "A bad night, 1 in 10": "It runs out within 27 min",
        "A good night, 1 in 10": "You leave $360 up, or better",
    }
    assert sum(count for _, count, _ in guide_texts.hundred_nights(forecast)) == 100
    ends |= {BAD: Ending(-9000, None), TYPICAL: Ending(0, None)}
    typical, bad, _ = guide_texts.endings(forecast, Stake(1500)).values()
    assert (typical, bad) == ("You leave even", "You leave $90 down, or worse")


@pytest.mark.parametrize(
    ("money", "message"),
    [
        ("", "is empty"),
        ("lots", "must be an amount"),
        ("-200", "cannot be negative"),
        ("20.50", "whole dollars"),
        ("2e12", "over the limit"),
        ("14", "$14 is not enough for one bet of $15."),
    ],
)
def test_bad_money_is_explained_and_kept_as_typed(money, message):
    app, guide = asking(money, 1, 15, MemoryStorage())
    assert message in guide.night.problem
    answered(app)
    assert guide.night.forecast is None
    assert tab(app.host.storage).use(CasinoGuide).notes.money == money
    assert "number of hours" in refusal(app, "casino-hours", "99")


def test_a_failed_worker_can_be_tried_again_and_is_freed_on_leaving():
    app, guide = asking(200, 1, 10)
    workers = answered(app, "analysis").host.transport
    workers.break_down("simulation")
    assert guide_texts.headline_of(guide, "Waiting").title.startswith("The simulation stopped")
    answered(run(app, "casino-retry"))
    assert guide.night.forecast
    run(app, "casino-step", "table")
    assert not workers.alive("simulation")
    run(app, "casino-step", "money")
    assert (workers.alive("simulation"), guide.night.is_busy) == ([], False)
