"""Taking the luck out of a run must leave its mean alone, and its error honest."""

import random
from dataclasses import replace

import pytest

from game.app.batch_messages import (
    read_pieces,
    read_request,
    write_pieces,
    write_plan,
    write_request,
)
from game.core.cards import parse_cards
from game.core.rules import VEGAS, rules_preset
from game.planning.counts import pooled
from game.simulation.api import run_plan
from game.simulation.earnings import Earnings
from game.simulation.machine import ENTRIES, SimulationMachine, play_batch
from game.simulation.plan import Batch, Plan
from game.strategy.counter import Counter
from game.strategy.stock_indices import PUBLISHED_COUNTER
from game.wasm.kernel import PlainKernel, load
from tests.support.generators import random_chart, random_rules
from tests.support.setups import count_setup, random_counter, random_table_setup
from tests.support.soak import seeds
from upcard import expected_value

NO_INDICES = Counter(indices=(), insurance=None)
SMALL_SHOE = parse_cards("As Ah Ad Ac Ks Kh Kd Kc Qs Qh 9s 8s 8h 8d 7h 6s 6h 5s 5h 4s 3s 2s")


def plan_for(setup, rounds, seed=1):
    return Plan(setups=(setup,), rounds=rounds, seed=seed, removes_luck=True)


def mean_of(tally):
    return pooled(tally, tally.by_count, lambda _: 1)


def high_counts(tally):
    return pooled(tally, [count for count in tally.by_count if count > 0], lambda _: 1)


def with_luck(tally):
    return replace(tally, earnings=Earnings())


@pytest.mark.parametrize("seed", seeds(4, 24))
def test_shuffling_every_round_earns_the_exact_edge(seed):
    """With one deck, where a card that is wrongly taken as seen matters most."""
    rng = random.Random(seed)
    rules = random_rules(rng).change(decks=1, shuffle_after=0)
    chart, seats = random_chart(rng, rules), "you other you" if seed % 2 else "you"
    setup = count_setup(rules, chart, NO_INDICES, seats)
    tally = run_plan(plan_for(setup, 200_000, seed))[0].tally
    _, edge, margin = mean_of(tally)
    assert edge == pytest.approx(setup.own_spots * expected_value(rules, chart), abs=2 * margin)


@pytest.mark.parametrize(
    ("preset", "seats"), [("vegas", "you"), ("european", "you"), ("vegas", "other you")]
)
def test_luck_averages_nothing_in_a_shoe_that_runs_out(preset, seats):
    rules = rules_preset(preset).change(decks=1, shuffle_after=len(SMALL_SHOE) - 1, max_hands=2)
    setup = count_setup(rules, "basic", replace(PUBLISHED_COUNTER, insurance=0), seats)
    machine, plan = SimulationMachine(load(ENTRIES)), plan_for(setup, 10**6)
    machine.load(setup, removes_luck=True)
    machine.load_cards(setup, SMALL_SHOE)
    tally = machine.play(plan, setup, Batch(0, 4, 250_000)).tally
    for of in (mean_of, high_counts):
        played = of(with_luck(tally))
        assert of(tally).edge == pytest.approx(played.edge, abs=1.5 * played.margin)


@pytest.mark.parametrize("preset", ["vegas", "european", "spanish-21", "free-bet"])
def test_it_changes_no_card_and_cuts_the_error_to_a_fifth(preset):
    plan = plan_for(count_setup(preset, "basic", NO_INDICES, "you other you"), 20_000)
    tally = run_plan(plan)[0].tally
    assert with_luck(tally) == run_plan(replace(plan, removes_luck=False))[0].tally
    assert mean_of(tally).margin < mean_of(with_luck(tally)).margin / 5


def test_the_band_of_the_high_counts_holds_95_times_in_100():
    setup = count_setup(VEGAS.change(decks=2, shuffle_after=70), "basic", PUBLISHED_COUNTER)

    def run(rounds, seed):
        return high_counts(run_plan(plan_for(setup, rounds, seed))[0].tally)

    truth, runs = run(10**6, 0).edge, [run(5000, seed) for seed in range(1, 301)]
    assert 275 <= sum(abs(edge - truth) < margin for _, edge, margin in runs) < 300


def test_the_compiled_loop_earns_what_its_python_does():
    compiled, plain = SimulationMachine(load(ENTRIES)), SimulationMachine(PlainKernel())
    for seed in range(6):
        rng = random.Random(seed)
        setup = random_table_setup(rng)
        setup = replace(setup, counter=random_counter(rng, setup.rules), bankroll=None)
        plan = plan_for(setup, 300, seed)
        pieces = [machine.play(plan, setup, Batch(1, 2, 150)) for machine in (compiled, plain)]
        assert pieces[0] == pieces[1]


def test_a_worker_is_asked_for_earnings_and_sends_them_whole():
    plan, batch = plan_for(count_setup("vegas", "basic", NO_INDICES), 1000), Batch(0, 1, 1000)
    (piece,) = play_batch(*read_request(write_request(write_plan(plan), batch)))
    assert piece.tally.earnings
    assert read_pieces(write_pieces([piece])) == [piece]
