"""Starting and stopping the Lab's runs, and what that leaves alone."""

from dataclasses import replace

import pytest

from game.app.code.code_tab import CodeTab
from game.app.lab.lab import Lab
from game.core.rules import BOOK, RULE_PRESETS, VEGAS
from game.strategy.indices import Index
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, library, refusal, run, set_rules, start, tab
from upcard import best_chart, counter_for


def lab_with(**fields):
    app = tab()
    lab = app.use(Lab)
    for name, text in fields.items():
        run(app, "lab-field", name, text)
    return app, lab


@pytest.mark.parametrize(
    "command", [("lab-experiment", "martingale"), ("lab-experiment", "bad-player"), ["lab-player"]]
)
def test_an_experiment_replaces_the_form_only_when_asked_and_that_can_be_taken_back(command):
    app, lab = lab_with(rounds="1,234", seed="7", **{"betting-0": "fibonacci"})
    items = app.host.storage.items
    mine = items["upcard:lab"]
    start(app, *command)
    assert (lab.run.is_running, lab.run.plan.seed, len(lab.run.plan.setups)) == (True, 7, 2)
    assert (items["upcard:lab"], lab.can_adopt) == (mine, True)
    shown = lab.run
    run(run(app, "lab-adopt"), "lab-run")
    assert (lab.run.plan, lab.run.title, lab.can_adopt) == (shown.plan, shown.title, False)
    run(app, "lab-put-back")
    assert (items["upcard:lab"], lab.replaced) == (mine, None)


def test_the_players_run_fits_the_table_and_its_refusal_is_shown_in_the_lab():
    app, lab = lab_with(seed="x")
    set_rules(app, BOOK.change(min_bet=25))
    assert "A seed is" in refusal(app, "lab-player")
    assert (app.screen.tab, app.screen.refusal.place) == ("lab", "lab-error")
    run(run(app, "lab-field", "seed", ""), "lab-player")
    assert lab.run.plan.setups[0].base_bet == 25


def test_choosing_counting_brings_its_indices_and_the_result_names_what_was_played():
    app, lab = lab_with(base_bet="100", **{"rules-0": "vegas", "betting-0": "count"})
    app.counting.counter = PUBLISHED_COUNTER
    count = len(counter_for(VEGAS, PUBLISHED_COUNTER).indices)
    assert start(app, "lab-run").use(Lab).run.descriptions[0] == [
        "Basic strategy · Las Vegas: 6 decks, dealer stands on soft 17, 3:2",
        "Counting: $100, then $200 from +2, $400 from +3, $500 from +4",
        f"Hi-Lo, by the true count: {count} indices, insurance from +3",
    ]
    assert lab.run.results[0].notes == [
        "The table limit of $500 cuts the ramp, which asks for up to $1,200."
    ]
    run(run(app, "lab-field", "indices-0", "false"), "lab-run")
    assert lab.run.descriptions[0][2].endswith(": no indices")
    run(run(app, "lab-field", "indices-0", "true"), "lab-field", "betting-0", "flat")
    assert not lab.form.setups[0].indices


def test_basic_strategy_is_the_best_chart_for_the_setups_own_rules():
    european = RULE_PRESETS["european"]
    app, lab = lab_with(rounds="1000", **{"rules-0": "european"})
    run(answered(app, "analysis"), "apply-best")
    run(run(run(app, "lab-add"), "lab-field", "chart-1", "basic"), "lab-run")
    assert (lab.run, lab.is_busy, "best chart" in lab.time_note) == (None, True, True)
    answered(app, "analysis")
    assert [each.chart for each in lab.run.plan.setups] == [best_chart(european)] * 2
    run(run(app, "lab-field", "chart-0", library(app).save_as("Mine")), "lab-run")
    assert lab.run.plan.setups[0].chart == best_chart(BOOK)


@pytest.mark.parametrize(
    "change", [{"betting-0": name} for name in ("count", "martingale")] + [{"indices-0": "true"}]
)
def test_a_count_or_a_betting_system_brings_basic_strategy_unless_a_chart_was_chosen(change):
    app, lab = lab_with(**change)
    assert lab.form.setups[0].chart == "basic"
    run(run(app, "lab-field", "chart-0", "screen"), "lab-field", "betting-0", "fibonacci")
    assert lab.form.setups[0].chart == "screen"
    assert lab_with(**{"chart-0": "mimic"}, **change)[1].form.setups[0].chart == "mimic"


def test_a_run_that_waits_for_a_best_chart_can_be_stopped_or_fail():
    app, lab = lab_with(**{"chart-0": "basic"})
    assert not run(run(app, "lab-run"), "lab-stop").use(Lab).is_busy
    run(app, "lab-run").host.transport.break_down("analysis")
    assert (lab.run, lab.is_busy) == (None, False)
    assert "The analysis stopped" in app.screen.refusal.text


@pytest.mark.parametrize(
    ("fields", "question"),
    [
        ({"rounds": "1e12"}, "1 trillion rounds will take about 14 hours"),
        ({"chart-0": "player", "rounds": "1 billion"}, "will take about 14 hours"),
        ({"mode": "sessions", "sessions": "100k", "session_rounds": "1m"}, "up to 83 minutes"),
    ],
)
def test_a_long_run_is_asked_about_and_the_last_results_stay_until_then(fields, question):
    app, lab = lab_with()
    earlier = run(app, "lab-run").use(Lab).run
    for name, text in fields.items():
        run(app, "lab-field", name, text)
    run(app, "lab-run")
    assert (lab.run, app.screen.dialogs) == (earlier, {"lab-long-dialog"})
    assert question in lab.question
    run(app, "lab-run-anyway")
    assert (earlier.state, lab.run.state) == ("stopped", "running")


def test_stopping_leaves_the_focus_off_run():
    app, _ = lab_with()
    app.use(CodeTab)
    for command in ("lab-run", "lab-stop", "code-run", "code-stop"):
        run(app, command)
    assert [each for each in app.screen.requests if each.name == "focus"] == []


@pytest.mark.parametrize(("name", "start"), [("Plain", "figure"), ("Básico", "\ufefffigure")])
def test_a_csv_with_accents_is_marked_as_utf_8(name, start):
    app, _ = lab_with(rounds="10")
    library(app).save_as(name)
    run(answered(run(app, "lab-run"), "simulation"), "lab-download", "csv")
    assert app.screen.requests[-1].values[1].startswith(start)


def test_an_own_index_is_checked_at_each_set_ups_table():
    app, lab = lab_with(rounds="1,000", **{"betting-0": "count", "rules-0": "european"})
    run(run(app, "lab-add"), "lab-field", "rules-1", "vegas")
    eleven = Index(("hard 11", "A"), "double", 1)
    app.counting.counter = replace(app.counting.counter, indices=(eleven,), insurance=None)
    answered(run(run(app, "tab", "lab"), "lab-run"))
    european, vegas = lab.run.index_warnings.values()
    assert (len(european), vegas) == (1, [])
    assert "on hard 11 against A loses at this table" in european[0]
