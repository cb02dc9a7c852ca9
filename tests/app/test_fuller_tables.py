"""Other players and several hands in the Lab, the planner and the counter's ramp."""

import re
from dataclasses import replace

import pytest

import upcard
from game.app.counting.counter_summary import counter_summary
from game.app.counting.index_card import card_markup
from game.app.lab import experiments
from game.app.lab.carried_form import check_carried, describe, write_carried
from game.app.lab.experiments import EXPERIMENTS
from game.app.lab.lab import Lab
from game.app.planner.planner import Planner
from game.app.planner.ramp_table import RampTable
from game.core.rules import VEGAS
from game.formats.results_report import rankings, setup_report
from game.planning.counts import measured
from game.simulation.api import run_plan
from game.simulation.pace import rounds_per_hour
from game.simulation.plan import Plan
from game.strategy.counter import Counter, Ramp
from game.strategy.presets import chart_preset
from game.training.wagers import RampBets
from tests.app.driving import answered, prepared, refusal, run, set_rules, tab
from tests.app.short_plans import shorten_plans


def test_a_set_ups_company_is_played_saved_and_carried():
    app = tab()
    lab = app.use(Lab)
    for name, text in (("others", "5"), ("hands", "2"), ("others_chart", "mimic")):
        run(app, "lab-field", f"{name}-0", text)
    assert "too few for 3 hands beside 5" in refusal(app, "lab-field", "hands-0", "3")
    (setup,) = lab.form.plan(app).setups
    assert " ".join(setup.seats) == "other other you you other other other"
    assert setup.others == chart_preset("mimic")
    assert tab(app.host.storage).use(Lab).form.setups == lab.form.setups
    carried = check_carried(write_carried(lab.form, app), app)
    assert carried.setups == lab.form.setups
    assert "2 hands beside 5 other players" in describe(carried, app)[0]


def experiment(name):
    app = tab()
    form = EXPERIMENTS[name].form(app.use(Lab).form)
    return upcard.simulate(*form.plan(prepared(app, form)).setups, rounds=200_000, seed=1)


def test_a_bad_player_is_cleared_only_by_a_narrow_band(monkeypatch):
    results = experiment("bad-player")
    assert experiments.bad_player_answer(results).startswith("Too soon")
    monkeypatch.setattr(experiments, "_SHARP_ENOUGH", 1)
    answer = experiments.bad_player_answer(results)
    assert answer.startswith("No.")
    assert f"harm is under ${-1000 * results.difference(0, 1).low:.2f}" in answer


def test_two_hands_swing_more_than_independent_ones_and_are_compared_by_the_hand(monkeypatch):
    monkeypatch.setattr(experiments, "_SHARP_ENOUGH", 1)
    results = experiment("two-hands")
    amounts = re.findall(r"\$([\d.]*\d)", experiments.two_hands_answer(results))
    expected = [10, 19.0, 16.3, 5, 10, 7.3]
    assert list(map(float, amounts)) == pytest.approx(expected, rel=0.015)
    assert rankings(results)[0].text.endswith("points a hand.")
    rows = [setup_report(results, place, exact=-0.004).rounds.rows for place in (0, 1)]
    assert rows[1]["Exact, fresh shoe"] == "−0.800% (−0.400% a hand)"
    paces = [int(each["Rounds an hour, at this table"]) for each in rows]
    assert paces == [round(rounds_per_hour(spots)) for spots in (1, 2)]


def test_a_typed_ramp_and_the_best_one_are_each_priced_as_they_are_dealt(monkeypatch):
    rounds = 100_000
    shorten_plans(monkeypatch, rounds)
    app = set_rules(tab(), VEGAS.change(decks=1, shuffle_after=30))
    app.counting.counter = Counter(ramp=Ramp(0, [(-1, 1), (2, 4), (3, 4)], [1, 1, 1, None]))
    view = run(app, "seats", "you you other").use(Planner)
    run(run(app, "plan-sit-out", True), "tab", "plan")
    ramps = []
    for command in (("tab", "plan"), ("plan-design",)):
        run(app, *command)
        for _ in range(2):
            answered(app).host.clock.advance(300)
        setup = replace(view.study.setup, counter=app.counting.counter, base_bet=10)
        tally = run_plan(Plan(setups=(setup,), rounds=rounds, seed=1, removes_luck=True))[0].tally
        ramp, counts = setup.counter.ramp, measured(tally).items()
        won = sum(ramp.units(at) * each.share * each.mean for at, each in counts)
        assert view.pricing.figures.ev.value == pytest.approx(won)
        ramps.append(ramp)
    assert ramps[0] != ramps[1]
    assert [ramps[1].hands_at(count) for count in (2, 3)] == [1, None]


def test_a_ramps_hands_outlast_its_edits_and_are_printed():
    app = tab()
    run(app, "tab", "plan").use(RampTable)
    app.step()
    for count, text in ((1, "1"), (2, "1"), (5, "2"), (2, "all")):
        run(app, "plan-hands", count, text)
    ramp = Ramp(1, [(2, 2), (4, 8), (5, 12)], [1, None, None, 2])
    assert run(app, "plan-bet", 3, "20").counting.counter.ramp == ramp
    assert "1 hand, then all from +2, 2 from +5" in counter_summary(app.counting.counter)
    bets = RampBets.at_table(VEGAS, app.counting.counter, 1000, ("you", "you", "you"))
    assert "<td>$10</td><td>3 × $20</td><td>3 × $80</td><td>2 × $120</td>" in card_markup(bets, "")
