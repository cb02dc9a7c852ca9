"""Plans for several hands, and beside other players."""

from dataclasses import replace

import pytest

import upcard
from game.core.errors import InputError
from game.core.rules import VEGAS
from game.planning.design import design_plan
from game.planning.terms import Terms
from game.simulation.pace import rounds_per_hour
from game.strategy.counter import Counter, Ramp
from game.strategy.ramp_hands import hands_text, with_bets, with_hands_from
from tests.support.plans import TERMS, planned, tally_of
from tests.support.setups import count_setup

CORRELATION = 0.37
DEEP = VEGAS.change(decks=1, shuffle_after=30)


def two_hands_from(start, **terms):
    """The reference's results, with a second hand from this count on."""
    tally = tally_of()
    for count, (rounds, net, squares) in tally.by_count.items():
        hands = 1 + (count >= start)
        tally.by_count[count] = [
            rounds,
            hands * net,
            round(squares * hands * (1 + (hands - 1) * CORRELATION)),
        ]
        tally.spots_dealt += hands * rounds
    setup = count_setup("vegas", "basic", Counter(ramp=with_hands_from(Ramp(), start)), "you you")
    return design_plan(tally, setup, Terms(**TERMS | terms))


def test_kellys_bet_on_each_of_two_hands_allows_for_their_covariance():
    terms = {"kelly": 1, "chip": 1, "spread": 50}
    one, two = planned(**terms).counter.ramp, two_hands_from(5, **terms).counter.ramp
    shares = [two.units(count) / one.units(count) for count in (3, 4, 5, 6)]
    assert shares == pytest.approx([1, 1, *[1 / (1 + CORRELATION)] * 2], abs=0.025)
    assert two.units(5) < two.units(4)
    assert hands_text(two, 2) == "1 hand, then 2 from +5"


def test_the_pace_follows_the_spots_dealt_unless_it_is_given():
    plan = two_hands_from(2)
    spots = sum(step.share * step.hands for step in plan.steps)
    assert plan.rounds_per_hour == round(rounds_per_hour(spots))
    assert plan.win_per_hour.value == pytest.approx(10 * plan.ev.value * plan.rounds_per_hour)
    assert f"alone at {rounds_per_hour(1):.0f}, not the customary 100" in plan.notes[-1]
    assert "Bet on each" in repr(plan)
    assert two_hands_from(2, rounds_per_hour=70).rounds_per_hour == 70
    assert planned().rounds_per_hour == 100
    assert planned(rounds_per_hour="table").rounds_per_hour == round(rounds_per_hour(1))


def test_the_bankroll_must_cover_a_rounds_antes():
    with pytest.raises(InputError, match=r"2 hands of \$10 take more than the bankroll of \$15"):
        two_hands_from(2, bankroll=15)
    assert "top bet, which takes $240" in two_hands_from(2, bankroll=200).notes[0]
    with pytest.raises(InputError, match="more seats"):
        upcard.plan_bets("vegas", **TERMS, hands_from=2)


@pytest.mark.parametrize(
    "terms", [{}, {"sit_out": True, "risk": 0.05, "bankroll": 3000, "overrides": [(-30, 0)]}]
)
def test_the_plans_counter_gives_its_figures_in_a_simulation(terms):
    size = {"rounds": 200_000, "seed": 3}
    table = {"seats": "other you you", "hands_from": 3, "chart": "basic", "indices": 0}
    plan = upcard.plan_bets(DEEP, **TERMS | terms, **table, **size)
    setup = replace(plan.setup, counter=plan.counter, base_bet=10)
    tally = upcard.simulate(setup, **size)[0].tally
    assert plan.sd.value == pytest.approx(tally.sd, rel=1e-4)
    assert tally.ev.low < plan.ev.value < tally.ev.high
    assert plan.rounds_per_hour == round(rounds_per_hour(tally.spots_dealt / tally.rounds))
    assert (plan.steps[0].hands, plan.steps[-1].hands) == (0 if terms else 1, 2)
    if terms:
        assert plan.risk_of_ruin.value <= 0.05
        with pytest.raises(InputError, match="Sitting out changes the cards"):
            design_plan(plan.tally, plan.setup, plan.terms)


def test_bets_and_hands_change_apart():
    spread = with_hands_from(Ramp(), 1)
    assert spread == Ramp(1, [(1, 1), *Ramp().steps], [1, *[None] * 5])
    assert hands_text(spread) == "1 hand, then all from +1"
    assert with_hands_from(spread, None) == Ramp()
    assert with_bets(spread, lambda count: 1 + (count >= 3), [3]) == Ramp(
        1, [(1, 1), (3, 2)], [1, None, None]
    )
