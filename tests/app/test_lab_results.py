import json
import math
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from traceback import format_exception_only

import pytest

from game.app.app import App
from game.app.lab.choices import SetupChoice
from game.app.lab.experiments import EXPERIMENTS
from game.app.lab.graphs import long_run_graph, session_graphs, tick
from game.app.lab.lab import Lab
from game.app.lab.lab_form import Form
from game.app.lab.run import Run
from game.app.loop.worker import TRIES
from game.cli.main import main
from game.core.errors import OutOfCardsError
from game.core.rules import VEGAS, Rules
from game.formats.named_counter import NamedCounter
from game.formats.results_export import results_data, write_results_json
from game.formats.results_report import rankings, setup_report
from game.simulation.api import run_plan, simulate
from game.simulation.estimates import BAND_NOTE, Chance, Estimate, chance, chance_band, tone
from game.simulation.plan import Plan
from game.simulation.wording import CUT_CARD_COST, cut_card_note
from game.strategy.chart import CELLS
from game.strategy.counter import Counter, Ramp
from game.strategy.counting import count_system
from game.strategy.presets import chart_preset
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, prepared, run, tab
from tests.app.host import MemoryStorage, fake_host
from tests.support.data import DATA
from upcard import Setup, expected_value

COUNTING = [SetupChoice("basic", "vegas"), SetupChoice("basic", "vegas", "count", True, "hi-lo")]


def started(experiment=None, setups=None, counter=None, **fields):
    app, form = tab(MemoryStorage()), Form()
    app.counting.counter = PUBLISHED_COUNTER
    if experiment:
        form = EXPERIMENTS[experiment].form(form)
    form.setups = setups or form.setups
    if counter:
        form.setups = [replace(each, carried=NamedCounter("Own", counter)) for each in form.setups]
    form.fields |= {"seed": "1", **fields}
    return Run(form, prepared(app, form))


def running(rounds, workers):
    app = App(fake_host(cores=int(workers)))
    lab = app.use(Lab)
    lab.form.fields |= {"seed": "1", "rounds": rounds}
    run(app, "lab-run")
    return app, lab.run, app.host.transport


def played(*args, **fields):
    return run_plan(started(*args, **fields).plan)


def test_a_dead_workers_batches_are_redone_and_change_nothing():
    _, lab_run, workers = running("2,100,000", "2")
    first, second = workers.alive("simulation")
    assert (len(first.requests), len(second.requests)) == (2, 2)
    second.answer()
    assert lab_run.results.progress == 0
    first.say("failure", "out of memory")
    assert workers.alive("simulation")[-1].requests == first.requests
    workers.answer_all("simulation")
    assert lab_run.state == "done"
    assert results_data(lab_run.results) == results_data(run_plan(lab_run.plan))


def test_a_worker_that_keeps_dying_leaves_its_batches_to_the_others():
    _, lab_run, workers = running("2,100,000", "2")
    doomed, survivor = workers.alive("simulation")
    for _ in range(TRIES):
        doomed.say("failure", "out of memory")
        doomed = workers.started[-1]
    assert workers.alive("simulation") == [survivor]
    workers.answer_all("simulation")
    assert results_data(lab_run.results) == results_data(run_plan(lab_run.plan))


def test_a_run_that_the_game_refuses_says_why_at_once_and_in_plain_words():
    _, lab_run, workers = running("1,000", "1")
    (last_line,) = format_exception_only(OutOfCardsError("Too few cards."))
    workers.alive("simulation")[0].say("failure", last_line.strip())
    assert lab_run.status == "The run broke off at 0%: Too few cards."


def test_a_run_fails_once_every_worker_has_given_up_and_the_next_starts_afresh():
    app, lab_run, workers = running("1,000", "1")
    workers.break_down("simulation", "out of memory")
    assert lab_run.status == "The run broke off at 0%: out of memory"
    assert answered(run(app, "lab-run"), "simulation").use(Lab).run.state == "done"
    app.host.clock.advance(60_000)
    assert not workers.alive("simulation")


def test_time_left_and_stopping():
    app, lab_run, workers = running("2,500,000", "1")
    assert lab_run.status == "Shuffling up…"
    (worker,) = workers.alive("simulation")
    for _ in range(2):
        app.host.clock.advance(1000)
        worker.answer()
    assert lab_run.status == "20% · about 8 s left"
    run(app, "lab-stop")
    worker.answer()
    assert lab_run.status.startswith("Stopped at 20%")
    assert lab_run.record == "500,000 rounds · base bet $10 · seed 1"


@pytest.mark.parametrize("gap", [0, -0.0002, -0.0006, 0.0004])
def test_the_band_alone_decides_whether_the_cut_cards_effect_is_given(gap):
    def note(stderr, rules=VEGAS):
        return cut_card_note(Setup(rules=rules), Estimate(gap, stderr, 10**6), 0, 10**8)

    assert "about 0.02 points with 6 decks. It takes some 500 million rounds" in note(0.000115)
    assert f"measures its effect at {100 * gap:+.3f} ± 0.008".replace("-", "−") in note(0.00004)
    assert "cut card" not in note(0.00004, VEGAS.change(shuffle_after=0))


def test_the_cut_cards_usual_cost_is_near_that_of_a_separate_implementation():
    for row in json.loads((DATA / "reference/simulated.json").read_text())["rows"]:
        rules = Rules.from_dict(row["rules"])
        cost = expected_value(rules, Path(row["chart"]).stem) - row["ev"]
        assert cost == pytest.approx(CUT_CARD_COST / rules.decks, abs=3 * row["stderr"])


@pytest.mark.parametrize(
    ("experiment", "size", "answer"),
    [
        (
            "strategy",
            "1m",
            r"Basic strategy is better: it loses \$\d\.\d\d in 100 rounds of \$10, ",
        ),
        ("six-to-five", "1m", r"6:5 costs \$13\.\d\d more in 100 rounds of \$10: it adds 1\.3"),
        ("martingale", "20k", r"No\. Martingale loses .* goes broke in 3\d\.\d% .* ahead in 59"),
    ],
)
def test_an_experiment_answers_its_question_unless_it_is_too_soon(experiment, size, answer):
    for rounds, expected in ((size, answer), ("20", "Too soon to say")):
        lab_run = started(experiment, rounds=rounds, sessions=rounds)
        lab_run.results = run_plan(lab_run.plan)
        assert re.match(expected, lab_run.answer)


def test_sessions_give_no_figure_that_needs_endless_play():
    counting = [SetupChoice("basic", "vegas", "count", indices=True)]
    results = played(setups=counting, mode="sessions", sessions="8000")
    facts = setup_report(results, 0).counting
    measured = results_data(results)["setups"][0]["measured"]
    assert results[0].tally.ev.low > 0
    assert (len(facts.rows), "endless play" in facts.note) == (2, True)
    assert {measured["n0"], measured["score"], *measured["bankroll_for_risk"].values()} == {None}


def test_a_lucky_martingale_keeps_its_ruin_and_is_doubted_until_it_has_often_gone_broke():
    runs = [
        played("martingale", sessions=size, seed=seed) for size in ("50", "200") for seed in "01234"
    ]
    lucky = {
        results[1].sessions.worst_cases: setup_report(results, 1)
        for results in runs
        if results[1].tally.ev.value > 0
    }
    assert min(lucky) < 30 <= max(lucky)
    for broke, card in lucky.items():
        assert re.search(r"\d\d\.\d% went broke", card.key_figure.meaning)
        assert (bool(card.warnings), "rare" in str(card)) == (broke < 30, False)


def test_a_few_sessions_that_all_went_broke_are_called_a_loss():
    sizes = {"sessions": "10", "session_rounds": "1m", "bankroll": "100"}
    card = setup_report(played(mode="sessions", **sizes), 0).key_figure
    assert (card.value, card.meaning) == ("−$100", "No session ended ahead, and 100.0% went broke.")


def test_the_plot_ends_on_the_estimate_and_its_band():
    results = run_plan(started(rounds="1,000,000").plan)
    figure = long_run_graph(results, [-0.02])
    line, band, exact = figure.series
    ev = results[0].tally.ev
    assert (figure.xs[-1], line.values[-1], set(exact.values)) == (6, 100 * ev.value, {-2})
    assert (band.lows[-1], band.values[-1]) == (100 * ev.low, 100 * ev.high)


def test_verdicts():
    simple, basic = SetupChoice("simple", "vegas"), SetupChoice("basic", "vegas")
    results = played(setups=[basic, simple, basic], rounds="1,000,000")
    labels = [verdict.label for verdict in rankings(results)]
    assert labels[::2] == ["More than noise"] * 2
    assert not rankings(results)[1].is_clear
    assert rankings(results)[0].text.startswith("“Basic strategy (A)” beats “Simple player”")
    assert rankings(played("strategy", rounds="1000"))[0].label == "Could be noise"
    assert rankings(played("strategy", rounds="5"))[0].label == "Too few to tell"


def test_a_martingale_that_never_met_the_limit_is_not_called_a_winner():
    setups = Setup(rules=VEGAS), Setup(rules=VEGAS.change(max_bet=10**9), betting="martingale")
    runs = [run_plan(Plan(setups=setups, rounds=2000, seed=seed)) for seed in range(10)]
    lucky = [run for run in runs if run[1].tally.ev.low > 0 and run.difference(0, 1).low > 0]
    assert lucky
    for results in lucky:
        shown = setup_report(results, 1)
        assert "do not trust it" in shown.warnings[0]
        assert "Wins" not in shown.key_figure.meaning
        assert rankings(results)[0].label == "Could be noise"


def test_sessions_share_their_scales_and_the_bars_hold_every_session():
    results = played("martingale", sessions="500")
    fan, other_fan, *histograms = session_graphs(results)
    assert (fan.y, histograms[0].xs) == (other_fan.y, histograms[1].xs)
    for figure in histograms:
        behind, ahead = (each.values for each in figure.series)
        assert sum(share or 0 for share in behind + ahead) == pytest.approx(100)
        assert all(x < 0 for x, share in zip(figure.xs, behind, strict=True) if share)


def test_counting_figures_need_a_clear_win():
    results = played(setups=COUNTING, rounds="3,000,000")
    tally, facts = results[1].tally, setup_report(results, 1).counting
    dollars = -math.log(0.05) * tally.sd**2 / (2 * tally.ev.value) * 10
    assert facts.rows["Bankroll for a 5% risk"] == f"${dollars:,.0f}"
    assert "N0" not in setup_report(played(setups=COUNTING, rounds="2000"), 1).counting.rows


@pytest.mark.parametrize("size", ["1", "2", "101", "3000"])
@pytest.mark.parametrize("mode", ["long", "sessions"])
def test_the_smallest_runs_and_a_counter_who_never_bets_can_be_shown(size, mode):
    idle = Counter(system=count_system("ko"), ramp=Ramp(0, ((60, 1),)))
    sizes = {"rounds": size, "session_rounds": size, "sessions": "1"}
    results = played(setups=COUNTING, counter=idle, mode=mode, **sizes)
    assert "Win rate, 100 rounds" in setup_report(results, 1).counting.rows
    main = [long_run_graph(results, [None, None])] if mode == "long" else session_graphs(results)
    for figure in main:
        assert {len(each.values) for each in figure.series} == {len(figure.xs)}
        assert len({len(row) for row in figure.table}) == 1
        assert figure.y.limits[0] < figure.y.limits[1]


def test_wording():
    assert [tone(each) for each in ("+$1", "−0.4%", "47%", "")] == ["gain", "loss", "", ""]
    assert [tick(power, "power") for power in (2, 4, 8)] == ["100", "10k", "100M"]
    assert [tick(-1500, "dollars"), tick(-0.25, "percent")] == ["−$1,500", "−0.25%"]
    assert [chance(share) for share in (1e-5, 0.9999)] == ["under 0.1%", "over 99.9%"]


def test_the_page_side_leaves_the_kernels_out():
    code = (
        "import sys, game.app.lab.run, game.app.lab.graphs, game.formats.results_export;"
        "print([name for name in sys.modules if 'simulation.kernels' in name])"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).strip()
        == b"[]"
    )


def test_the_download_gives_the_verdict_that_the_page_gives():
    """A short Martingale run at a huge table is far ahead, and by its own band clearly so."""
    rules = VEGAS.change(max_bet=1_000_000_000)
    setups = [Setup(name=name, rules=rules, betting=name) for name in ("flat", "martingale")]
    results = simulate(*setups, rounds=5000, seed=3)
    assert results.difference(0, 1).is_more_than_noise
    assert '"more_than_noise": false' in write_results_json(results)
    assert not rankings(results)[0].is_clear


def test_a_martingales_swings_do_not_flatten_the_other_lines():
    setups = [SetupChoice(), SetupChoice(betting="martingale")]
    results = played(setups=setups, rounds="2,000,000")
    figure = long_run_graph(results, [None, None])
    low, high = figure.y.limits
    flat, martingale = (series for series in figure.series if series.kind == "band")
    assert low < min(flat.lows) < max(flat.values) < high
    assert max(martingale.values) - min(martingale.lows) > 2 * (high - low)
    assert all(low < 100 * each.tally.ev.low < high for each in results.setups)


@pytest.mark.parametrize(
    ("band", "text"),
    [
        ((0.31, 0.305, 0.316), "31.0% (30.5–31.6%)"),
        ((0.002, 0.0017, 0.0023), "0.20% (0.17–0.23%)"),
        ((0, 0, 0.00004), "0.000% (0.000–0.004%)"),
        ((1, 1, 1), "100.0%"),
    ],
)
def test_a_chances_band_has_two_different_ends(band, text):
    assert chance_band(Chance(*band)) == text


@pytest.mark.parametrize("rounds", [29, 30])
def test_every_report_gives_a_band_from_30_samples(rounds, capsys):
    """The dealer takes nearly every bet of a player who always hits, so the loss looks clear."""
    always_hits = chart_preset("mimic")
    for cell in CELLS:
        always_hits[cell] = "H"
    results = simulate(Setup(chart=always_hits), rounds=rounds, seed=1)
    ev, has_band = results[0].tally.ev, rounds == 30
    assert (ev.high < 0, ev.has_band, ev.is_more_than_noise) == (True, has_band, has_band)
    main(["simulate", "--rounds", str(rounds)])
    printed = capsys.readouterr().out.replace(BAND_NOTE, "")
    shown = setup_report(results, 0), repr(results).replace(BAND_NOTE, ""), printed
    assert ["±" in str(each) for each in shown] == [has_band] * 3


def test_30_samples_give_a_band_that_holds_where_2_do_not():
    setup = Setup(rules=VEGAS.change(shuffle_after=0), chart="basic")
    truth = expected_value(setup.rules, setup.chart)

    def share_held(rounds, runs):
        found = (simulate(setup, rounds=rounds, seed=seed)[0].tally.ev for seed in range(runs))
        return sum(ev.low <= truth <= ev.high for ev in found) / runs

    assert share_held(2, runs=200) < 0.8
    assert share_held(30, runs=1500) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("mode", ["long", "sessions"])
def test_the_command_line_prints_the_labs_report(mode, capsys):
    counting = [SetupChoice("basic", "vegas", "count", True, "hi-lo")]
    results = played(setups=counting, mode=mode, rounds="2m", sessions="200")
    size = {"long": "--rounds 2m", "sessions": "--sessions 200 --rounds 300 --bankroll 500"}[mode]
    main(f"simulate --rules vegas --count hi-lo --bet 10 --seed 1 {size}".split())
    printed, report = " ".join(capsys.readouterr().out.split()), setup_report(results, 0)
    rows = (report.sessions or report.rounds).rows | report.counting.rows
    lines = [" ".join(report.key_figure[:3]), *map(" ".join, rows.items()), report.counting.note]
    assert [line for line in lines if line not in printed] == []
