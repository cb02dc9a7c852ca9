"""The Count tab's plan and comparisons, on short simulations."""

import json
from dataclasses import replace

import pytest

import upcard
from game.app.counting.count_drill import CountDrill
from game.app.counting.counter_editor import CounterEditor
from game.app.counting.terms_form import TYPING_MS, TermsForm
from game.app.lab.lab import Lab
from game.app.planner import comparer, planner, sampling
from game.app.planner.comparer import Comparer
from game.app.planner.planner import Planner
from game.app.practice.practice import CasinoPractice
from game.core.rules import VEGAS
from game.planning.terms import Terms
from game.simulation.api import run_plan
from game.simulation.earnings import PARTS
from game.simulation.plan import Plan
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, run, set_rules, tab
from tests.app.host import MemoryStorage
from tests.app.short_plans import shorten_plans
from tests.support.saves import sample

ROUNDS = 750_000
DEEP = VEGAS.change(decks=1, shuffle_after=39)
"""Its win is clear within a short run, and its analysis is quick."""


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    shorten_plans(monkeypatch, ROUNDS)


def opened(view="plan", rules=DEEP, counter=PUBLISHED_COUNTER):
    app = set_rules(tab(), rules)
    app.counting.counter = counter
    feature = app.use(Planner if view == "plan" else Comparer)
    return run(app, "tab", view), feature


def finished(app):
    answered(app).host.clock.advance(300)
    return app


def waiting(app):
    return sum(len(worker.requests) for worker in app.host.transport.alive("simulation"))


def test_it_starts_by_itself_and_prices_the_counters_own_ramp_as_it_plays():
    app, view = opened(counter=upcard.stock_counter())
    assert [bool(each.requests) for each in app.host.transport.alive("simulation")] == [True] * 2
    assert planner.status(view, 0.5) == (0.5, "Finding the indices…")
    finished(app)
    setup = upcard.Setup(rules=DEEP, chart="best", betting="count", counter="hi-lo", base_bet=10)
    tally = run_plan(Plan(setups=(setup,), rounds=ROUNDS, seed=1, removes_luck=True))[0].tally
    earned = sum(setup.counter.ramp.units(at) * net for at, net in tally.earnings.nets.items())
    assert planner.headline(view).title == (
        f"Your bets win ${1000 * earned / PARTS / ROUNDS:.2f} an hour, on average."
    )
    assert "20 indices, judging the cards left to a half deck" in planner.play_text(view.study)
    assert app.counting.counter == upcard.stock_counter()
    app.host.clock.advance(60_000)
    assert app.host.transport.alive("simulation") == []


def test_the_best_bets_wait_for_the_whole_run_are_pythons_and_can_be_undone():
    app, view = opened(counter=upcard.stock_counter())
    assert run(app, "plan-design").counting.counter == upcard.stock_counter()
    finished(app)
    same = upcard.plan_bets(
        DEEP, "hi-lo", bankroll=15_000, bet=10, spread=12, rounds=ROUNDS, seed=1, jobs=1
    )
    assert app.counting.counter.ramp == same.counter.ramp != upcard.stock_counter().ramp
    assert view.pricing.figures.win_per_hour == pytest.approx(same.win_per_hour)
    for step in same.steps[0], same.steps[-1]:
        view.table.counts = range(same.steps[0].count, same.steps[-1].count + 1)
        row = view.table.results(same.tally)[step.count]
        assert row == pytest.approx((step.share, step.edge, step.margin), rel=0.02)
    assert "Before, you had +$" in app.use(CounterEditor).note
    assert run(app, "counter-undo").counting.counter == upcard.stock_counter()


@pytest.mark.parametrize("command", [("plan-bet", 2, "50"), ("tab", "table")])
def test_best_bets_that_are_awaited_never_overwrite_later_work(command):
    app, _ = opened()
    ramp = run(run(app, "plan-design"), *command).counting.counter.ramp
    assert finished(run(app, "tab", "plan")).counting.counter.ramp == ramp


def test_where_no_ramp_wins_the_users_stays():
    app, view = opened(rules=DEEP.change(blackjack_pays="1:1", shuffle_after=5))
    run(finished(app), "plan-design")
    assert planner.headline(view).title.startswith("Your bets lose $")
    assert app.counting.counter == PUBLISHED_COUNTER
    assert "cannot be beaten" in app.use(CounterEditor).note


def test_new_terms_and_bets_answer_at_once_with_no_new_run():
    app, view = opened()
    finished(app)
    before = view.pricing
    run(app, "plan-field", "bankroll", "$1k")
    assert planner.headline(view).lead.startswith("A bankroll of $1,000 is too small for these")
    run(run(app, "plan-field", "bankroll", "15000"), "plan-bet", 2, "10")
    assert view.pricing.figures.win_per_hour.value < before.figures.win_per_hour.value
    assert (run(app, "counter-undo").use(Planner).pricing, waiting(app)) == (before, 0)


def test_a_number_is_not_followed_while_it_is_being_typed():
    app, view = opened()
    run(app, "plan-type", "bankroll", "2")
    assert (view.form.errors, view.form.terms.bankroll) == ({}, 15_000)
    run(app, "plan-type", "bankroll", "2000").host.clock.advance(TYPING_MS)
    assert view.form.terms.bankroll == 2000


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("bankroll", "", "is empty"),
        ("bet", "2", "$5"),
        ("bet", "20000", "more than the bankroll"),
        ("spread", "0", "from 1 to 1,000"),
        ("spread", "1e999", "spread"),
        ("risk", "100", "from 0.01% to 99%"),
        ("trip_hours", "long", "must be a number"),
    ],
)
def test_an_absurd_term_is_refused_beside_its_field_before_anything_runs(name, text, words):
    app = tab()
    view = app.use(Planner)
    run(run(run(app, "plan-aim", "risk"), "plan-field", name, text), "tab", "plan")
    assert list(view.form.errors) == [name]
    assert words in view.form.errors[name]
    assert app.host.transport.alive("simulation") == []


def test_steps_that_were_saved_over_a_plan_are_kept_by_the_next_best_bets():
    app = set_rules(tab(MemoryStorage({"upcard:planner": sample("planner")})), DEEP)
    app.counting.counter = upcard.stock_counter("zen")
    view = app.use(Planner)
    assert run(app, "tab", "plan").use(TermsForm).terms.overrides == ()
    finished(run(run(app, "counter-system", "hi-lo"), "plan-design"))
    assert (view.table.dollars(2), view.form.terms.overrides) == (100, ())
    assert "you typed earlier: $100 at +2" in app.use(CounterEditor).note


def test_the_table_the_drill_and_a_practice_all_bet_the_plans_ramp():
    app, view = opened()
    drill, practice = app.use(CountDrill), app.use(CasinoPractice)
    run(run(app, "plan-field", "bet", "25"), "plan-bet", 2, "60")
    planned = [view.table.dollars(count) for count in view.table.counts]
    assert (planned, app.usual_bet) == ([25, 60, 100, 200, 300], 2500)
    run(run(run(app, "bet", "200"), "tab", "countdrill"), "countdrill-drill", "bets")
    for bets in (drill.question.bets, practice.bets):
        assert [wager.stake // 100 for wager in bets.choices()] == planned


def test_taking_a_ramp_into_use_keeps_the_indices_that_were_learnt():
    app, _ = opened(counter=upcard.stock_counter())
    run(finished(app), "plan-field", "spread", "2")
    learnt, found = app.counting.at_table.indices, upcard.generate_indices(DEEP)
    run(app, "plan-design")
    most_valuable = {each.index for each in found.ranked(app.counting.counter.ramp)[:20]}
    assert most_valuable != {None, *learnt}
    assert app.counting.at_table.indices == learnt


def test_it_rests_while_the_view_is_left_and_goes_on_beside_a_lab_run(monkeypatch):
    monkeypatch.setattr(sampling, "_BATCH_ROUNDS", 1)
    shorten_plans(monkeypatch, 1_500_000)
    app, view = opened()
    finished(run(answered(answered(app, "simulation"), "analysis"), "tab", "table"))
    assert view.study.sample.tally.rounds == 1_000_000
    lab = app.use(Lab)
    run(run(app, "lab-field", "rounds", "1000"), "lab-run")
    finished(run(app, "tab", "counting"))
    assert (view.pricing.rounds, lab.run.state) == (1_500_000, "done")


def test_leaving_the_shoe_starts_a_new_simulation():
    app, view = opened()
    run(finished(app), "counter-field", "leave", "-2")
    assert (view.pricing, app.counting.counter.leave_below) == (None, -2)
    finished(app)
    assert view.pricing.figures.time_moving > 0


def test_workers_that_give_up_are_reported_and_can_be_tried_again():
    app, view = opened()
    answered(app, "analysis").host.transport.break_down("simulation")
    assert planner.headline(view).lead == "The simulation stopped: it could not be loaded"
    finished(run(app, "plan-retry"))
    assert view.pricing.rounds == ROUNDS


def test_the_terms_are_saved():
    app = tab(MemoryStorage({"upcard:planner": sample("planner")}))
    form = app.use(TermsForm)
    run(app, "plan-field", "rounds_per_hour", "60")
    assert form.terms == Terms(
        bankroll=40_000,
        bet=25,
        spread=10,
        chip=5,
        risk=0.025,
        rounds_per_hour=60,
        sit_out=True,
        trip_hours=12,
        overrides=((2, 100),),
    )
    stored = json.loads(app.host.storage.items["upcard:planner"])
    assert stored == json.loads(sample("planner")) | {"rounds_per_hour": "60"}


def test_a_named_counter_is_compared_unless_it_is_the_one_in_use():
    roamer = replace(PUBLISHED_COUNTER, leave_below=-1)
    app, view = opened("compare", counter=roamer)
    run(run(app, "counters-save", "Roamer"), "compare-kind", "systems")
    titles = [entry.title for entry, _ in view.rows]
    assert (titles[0], "Roamer" in titles) == ("Roamer (your counter)", False)
    app.step(lambda: setattr(app.counting, "counter", PUBLISHED_COUNTER))
    entry, study = run(app, "compare-pick", "named Roamer", True).use(Comparer).rows[-1]
    assert (entry.title, study.subject.counter) == ("Roamer", roamer)


def test_only_what_is_ticked_is_compared_and_a_deeper_cut_scores_more(monkeypatch):
    monkeypatch.setattr(comparer, "_DEPTHS", (0.25, 0.74))
    app, view = opened("compare")
    run(run(app, "compare-pick", "games vegas", False), "compare-pick", "games european", True)
    picked = [entry.title for entry, each in view.rows if each]
    assert picked == ["House rules (your table)", "Las Vegas H17", "European", "Double deck"]
    finished(run(app, "compare-kind", "penetration"))
    shallow, deep = map(comparer.score_of, view.studies)
    assert shallow.high < deep.low
    assert comparer.headline(view).endswith(f"to {deep.value:.1f} with 75% dealt.")


@pytest.mark.parametrize("damage", [{"aim": "luck"}, {"bet": 5}, {"steps": [{"count": 61}]}])
def test_damaged_terms_are_set_aside(damage):
    text = json.dumps(json.loads(sample("planner")) | damage)
    app = tab(MemoryStorage({"upcard:planner": text}))
    assert app.use(TermsForm).text("bankroll") == "15,000"
    assert app.host.storage.items["upcard:planner:unreadable:1"] == text
