"""The Code tab's logic, with the worker's service answering in this process."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from game.app.code import code_texts
from game.app.code.code_tab import CodeTab
from game.app.code.code_texts import exam_summary
from game.app.code.draft import MAX_CHARACTERS, MAX_EARLIER, Draft
from game.app.code.player_messages import OUTPUT_LIMIT
from game.app.lab.experiments import player_form
from game.app.lab.graphs import long_run_graph
from game.app.lab.lab import Lab
from game.app.lab.lab_form import DEFAULTS, PLAYER_SIZES, Form
from game.app.saving.backups import make_backup, preview, restore
from game.core.codec import dump
from game.core.errors import InputError
from game.core.money import format_money
from game.core.rules import BOOK
from game.formats.results_report import setup_report
from game.formats.session_data import StoredSession
from game.players.examples import EXAMPLES
from game.players.loading import load_player
from game.players.outline import class_name
from game.strategy.chart import Cell
from game.strategy.presets import chart_preset
from tests.app.driving import act, answered, land, play_rounds, run, saved, set_rules, stacked, tab
from tests.app.host import MemoryStorage
from tests.support.players import STOPS_AFTER_100, player, player_source
from upcard import analyse, compare_player

SAMPLE = Path(__file__).parents[1] / "data" / "saves" / "v1" / "code.json"
SIMPLE = player_source("return super().hit(hand)")


def started(source, app, command="code-run"):
    """The run, and the workers, which have yet to answer."""
    code = app.use(CodeTab)
    run(run(app, "code-typed", source), command)
    return code.bench, app.host.transport


def ran(source):
    bench, workers = started(source, stacked())
    workers.answer_all("player")
    assert not workers.alive("player")
    return bench


def seated(source, app):
    bench, workers = started(source, app, "code-watch")
    workers.answer("player")
    return bench, workers


def step(app):
    answered(run(app, "step"), "player")


def test_the_version_1_save_opens_whole_and_runs_nothing(capsys):
    app = tab(MemoryStorage({"upcard:code": SAMPLE.read_text()}))
    assert "hand):  # ♠\n" in app.use(Draft).source
    assert (app.use(Draft).file_name, app.use(Draft).earlier) == (
        "careful.py",
        ['print("first try")\n'],
    )
    assert (app.notices, capsys.readouterr().out) == ({}, "")


@pytest.mark.parametrize(
    "damage", [{"source": 1}, {"earlier": ["x"] * 11}, {"source": "x" * (MAX_CHARACTERS + 1)}]
)
def test_a_damaged_save_is_set_aside(damage):
    text = json.dumps(json.loads(SAMPLE.read_text()) | damage)
    storage = MemoryStorage({"upcard:code": text})
    assert tab(storage).use(Draft).source == EXAMPLES["first"].source
    assert storage.items["upcard:code:unreadable:1"] == text


def test_own_code_outlives_examples_and_a_reload():
    storage = MemoryStorage()
    app = tab(storage)
    app.use(Draft).type("mine")
    assert [app.use(Draft).replace(each.source) for each in EXAMPLES.values()][:2] == [True, False]
    saved(app)
    draft = tab(storage).use(Draft)
    assert draft.earlier == ["mine"]
    draft.replace("mine")
    assert (draft.source, draft.earlier) == ("mine", [])
    draft.replace("a chart as Python")
    assert draft.earlier == ["mine"]
    for number in range(2 * MAX_EARLIER):
        draft.type(f"try {number}")
        draft.replace("")
    assert (len(draft.earlier), draft.earlier[0]) == (MAX_EARLIER, "try 19")


def test_a_backup_carries_the_code_and_runs_none_of_it(capsys):
    first, second = tab(MemoryStorage()), tab(MemoryStorage())
    first.use(Draft).type("print('ran')")
    second.use(Draft).type("other")
    found = preview(second, make_backup(first, "2026-01-01").encode())
    assert "your Python code" in " ".join(found.lines())
    restore(second, found.backup)
    assert (second.use(Draft).source, capsys.readouterr().out) == ("print('ran')", "")


def test_code_past_the_limit_is_refused():
    draft = stacked().use(Draft)
    draft.type("#" * MAX_CHARACTERS)
    with pytest.raises(InputError, match="50,000 characters, and this would have 50,001"):
        draft.type("x" * (MAX_CHARACTERS + 1))
    assert draft.source == "#" * MAX_CHARACTERS


def test_the_label_is_the_last_player_and_not_a_helper_class():
    assert class_name(SIMPLE + "class Bolder(Mine): pass\nclass Tags(dict): pass") == "Bolder"
    assert class_name("print(1)") is None


def test_a_chart_player_is_probed_and_its_answer_is_exact():
    app = stacked()
    app.screen.show_tab("code")
    bench, _ = started(EXAMPLES["first"].source, app)
    code = answered(answered(app, "player"), "analysis").use(CodeTab)
    changed = {Cell(f"hard {total}", str(up)) for total in (10, 11) for up in range(2, 7)}
    assert set(bench.chart.differences(chart_preset("simple"))) == changed
    assert (bench.stage, bench.name, bench.results) == ("done", "MyPlayer", None)
    assert code_texts.chart_difference(BOOK, bench.chart, chart_preset("simple")).endswith(
        "in 10 cells"
    )
    gain = analyse(BOOK, bench.chart).ev - analyse(BOOK, "simple").ev
    assert code.answer.sentence == "MyPlayer does better than the simple player."
    assert code.answer.figure == f"${10 * 100 * gain:.2f} an hour better"
    assert f"$10 a round and 100 rounds an hour: +{100 * gain:.2f}" in code.answer.caption
    assert {row[1:3] for row in code.answer.rows} == {("double, else hit", "hit")}
    answered(run(app, "code-rival", "basic"), "analysis")
    assert (code.answer.sentence, code.changes) == ("MyPlayer does worse than basic strategy.", [])


@pytest.mark.parametrize("rival", ["basic", "mimic"])
def test_a_simulated_player_is_compared_with_the_chart_that_was_chosen(monkeypatch, rival):
    monkeypatch.setattr("game.players.simulation.fresh_run_seed", lambda: 1)
    monkeypatch.setattr("game.app.code.bench.ROUNDS", 500)
    app, source = stacked(), EXAMPLES["composition"].source
    app.use(CodeTab)
    bench, workers = started(source, run(app, "code-rival", rival))
    workers.answer_all()
    chart = "best" if rival == "basic" else rival
    same = compare_player(load_player(source), BOOK, chart, rounds=500, base_bet=10, seed=1)
    assert (bench.comparison.gain, bench.comparison.figure) == (same.gain, same.figure)
    gain, answer = same.verdict or same.gain, app.use(CodeTab).answer
    low, high = (
        format_money(round(1000 * 100 * end), signed=True) for end in (gain.low, gain.high)
    )
    assert (f"between {low} and {high} an hour" in answer.caption) == gain.has_band
    assert bool(answer.figure) == bool(same.verdict)


def test_any_other_player_meets_the_chart_on_the_same_cards_until_stopped(monkeypatch):
    monkeypatch.setattr("game.players.simulation.fresh_run_seed", lambda: 1)
    for module in ("players.simulation", "players.comparison"):
        monkeypatch.setattr(f"game.{module}.PLAYER_BLOCK", 500)
    app = stacked()
    code = app.use(CodeTab)
    run(app, "code-rival", "mimic")
    bench, workers = started(EXAMPLES["composition"].source, app)
    for _ in ("load", "probe", "first batch"):
        workers.answer("player")
    assert (bench.chart, bool(bench.reasons), bench.stage) == (None, True, "simulating")
    assert code.answer.sentence == "So far, after 500 rounds:"
    run(app, "code-stop")
    assert (bench.stage, workers.alive("player")) == ("stopped", [])
    assert code.answer.sentence == bench.comparison.answer
    assert "“Mimic the dealer”" in code.answer.sentence
    assert "over 500 rounds" in code_texts.simulated_figure(bench).caption
    first = bench.comparison.gain
    assert code.more_rounds == 1500
    run(app, "code-more")
    for _ in ("load", "second batch"):
        workers.answer("player")
    run(app, "code-stop")
    assert (bench.comparison.rounds, bench.results.progress) == (1000, 0.5)
    assert bench.comparison.gain.value != first.value
    run(run(app, "code-rival", "never-bust"), "code-typed", "")
    assert (code.changes, code.more_rounds) == (["code", "chart to compare with"], 0)


TESTS = """print("loaded")
def test_sum():
    print("adding")
    assert 1 + 1 == 3
def test_fine(): pass
"""


def test_tests_run_without_a_player_and_a_failure_is_followed_through_edits():
    app = stacked()
    bench, _ = started(TESTS, app)
    draft = answered(app, "player").use(Draft)
    assert (bench.stage, bench.fault) == ("done", None)
    assert bench.runner.printout.text == "loaded\nadding\n"
    assert exam_summary(bench.exam, is_running=False) == "1 test failed, 1 passed"
    (failed,) = bench.exam.failed
    assert (failed.failures[0][:2], failed.output) == (("1 + 1 was 2", 4), "adding\n")
    draft.type("\n" + TESTS)
    assert draft.faulty_lines == [5]
    draft.type(TESTS.replace("3", "2"))
    assert draft.faulty_lines == []
    assert "defines no player" in ran("import unittest").fault.cause


def test_stop_blames_the_test_that_never_ended():
    app = stacked()
    bench, workers = started(TESTS, app)
    workers.answer("player")
    app.host.clock.advance(60_000)
    assert code_texts.status(bench).startswith("test_sum has not finished")
    run(app, "code-stop")
    assert exam_summary(bench.exam, is_running=False) == "1 test failed, 1 not run"
    assert (app.use(Draft).faulty_lines, workers.alive("player")) == ([2], [])


def test_what_a_test_does_to_the_class_does_not_reach_the_player():
    source = player_source("return 1 / 0") + "def test_it(): del Mine.hit; assert False"
    bench = ran(source)
    assert (bench.fault.line, bench.exam.faulty_lines[0]) == (4, 5)


def test_code_with_tests_plays_at_the_table_and_in_the_lab():
    source = EXAMPLES["tests"].source + "class FakePlayer(CarefulPlayer): pass\nunittest.main()"
    assert seated(source, stacked())[0].guest.name == "CarefulPlayer"
    found = lab_run(source, rounds="10")[0]
    assert (found.state, found.plan.setups[0].player) == ("done", "CarefulPlayer")
    assert "press Run in the Code tab" in found.answer


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("__import__('sys').exit(1)", "SystemExit"),
        ("input('Hit? ')", "EOFError: a player has no keyboard"),
        ("return self.hit(hand)", "RecursionError"),
        ("raise MemoryError", "MemoryError"),
    ],
)
def test_a_fault_names_its_line_and_hand(body, cause):
    bench = ran(player_source(body))
    assert (bench.stage, bench.fault.line) == ("failed", 4)
    assert bench.fault.cause.startswith(cause)
    assert " against " in bench.fault.hand


def test_even_an_interrupt_is_only_a_fault():
    assert ran("raise KeyboardInterrupt").fault.cause.startswith("KeyboardInterrupt")


def test_the_faulty_line_is_forgotten_once_it_is_edited():
    app = stacked()
    started("x = 1\nx +\n", app)[1].answer("player")
    assert app.use(Draft).faulty_line == 2
    app.use(Draft).type("x = 1\nx + 1\n")
    assert app.use(Draft).faulty_line is None


def test_output_is_cut_at_the_limit():
    printout = ran("for n in range(9999): print('line', n)").runner.printout
    assert printout.text.startswith("line 0\nline 1\n")
    assert (len(printout.text), printout.is_cut) == (OUTPUT_LIMIT, True)
    assert not ran(f"print('x' * {OUTPUT_LIMIT}, end='')").runner.printout.is_cut


def test_slow_code_is_noted_but_never_cut_off_and_a_crash_is_not_retried():
    app = stacked()
    bench, workers = started(SIMPLE, app)
    workers.alive("player")[0].get_ready()
    app.host.clock.advance(3_600_000)
    assert (bench.stage, "press Stop" in code_texts.status(bench)) == ("loading", True)
    workers.alive("player")[0].say("failure", "out of memory")
    assert (str(bench.fault), workers.alive("player")) == (
        "Python stopped in its worker: out of memory",
        [],
    )


def test_the_table_waits_for_each_answer():
    app = stacked("10 7 6 10 5")
    _, workers = seated(SIMPLE, app)
    pacer = app.play.pacer
    app.host.clock.advance(0)
    assert (pacer.wait_ms(), app.table.session.round) == (None, None)
    workers.answer("player")
    land(app)
    assert (app.play.seat.player.name, app.hint, pacer.wait_ms()) == ("Mine", None, 1000)
    step(app)
    assert app.table.session.bankroll == 101_000


def test_at_speed_it_plays_the_same_rounds_as_its_chart():
    chart, code = play_rounds(run(stacked(), "watch"), 60), stacked()
    seated(SIMPLE, code)
    answered(play_rounds(code, 60), "player")
    assert dump(code.table.session, StoredSession) == dump(chart.table.session, StoredSession)
    assert (code.table.session.rounds_played, code.table.is_dealing) == (60, False)


def test_a_bet_for_other_rules_is_dropped_and_asked_for_again():
    app = stacked()
    _, workers = seated(SIMPLE, app)
    run(app, "step")
    set_rules(app, app.table.rules.change(min_bet=25))
    workers.answer("player")
    assert app.table.session.round is None
    workers.answer("player")
    assert app.table.session.round.ante == 2500


def test_an_answer_that_comes_after_pause_waits_for_the_next_step():
    app = stacked("10 7 6 10 5")
    seated(SIMPLE, app)
    app.host.clock.advance(0)
    assert answered(run(app, "pause"), "player").table.session.round is None
    assert run(app, "step").table.session.round.ante == 1000


def test_taking_the_seat_stops_the_code_and_watch_is_the_charts_again():
    app = stacked("10 7 6 10 5")
    bench, workers = seated(SIMPLE, app)
    step(app)
    act(run(app, "step"), "stand")
    assert (workers.alive("player"), bench.is_seated) == ([], False)
    assert app.table.session.bankroll == 99_000
    assert run(app, "watch").play.seat.player.name == "Simple player"


def test_after_a_fault_the_round_is_the_users_to_finish():
    app = stacked("6 7 5 10 10")
    bench, _ = seated(player_source("return True", method="doubleDown"), app)
    step(app)
    before = dump(app.table.session, StoredSession)
    step(app)
    assert "Mine left the table. Line 3: InvalidBet" in code_texts.seat_text(bench, 0)
    assert (app.play.seat.player, dump(app.table.session, StoredSession)) == (None, before)
    assert act(app, "double").table.session.bankroll == 102_000
    assert code_texts.seat_text(bench, 2) == ""


def test_a_bad_base_bet_keeps_it_from_the_seat():
    app = run(stacked(), "bet", "lots")
    bench, workers = seated(SIMPLE, app)
    assert (bench.stage, workers.alive("player"), app.play.seat.player) == ("failed", [], None)


def lab_run(source, **fields):
    app = stacked()
    lab = app.use(Lab)
    app.use(Draft).type(source)
    lab.form.fill_from(player_form(app, lab.form))
    lab.form.fields |= {"seed": "1", **fields}
    run(app, "lab-run")
    while lab.run.is_running:
        app.host.clock.now += 10_000
        app.host.transport.answer("player")
    assert not app.host.transport.alive("player")
    return lab.run, app


def test_the_lab_plays_the_player_beside_a_chart():
    run, app = lab_run(player_source("return True"), rounds="5,000")
    assert [each.tally.rounds for each in run.results.setups] == [5000, 5000]
    assert run.results.difference(0, 1).low > 0.3
    assert [setup.has_exact_edge for setup in run.plan.setups] == [False, True]
    assert "about 20 s, at the pace" in app.use(Lab).time_note
    assert run.answer.startswith("Mine does worse than Simple player, by $")


def test_the_lab_plays_sessions_of_the_player():
    run, _ = lab_run(SIMPLE, mode="sessions", sessions="5", session_rounds="20")
    assert (run.state, run.results[0].tally.rounds) == ("done", 100)


def test_a_fault_ends_the_labs_run():
    run, app = lab_run(player_source("return 1 / 0"))
    assert (run.state, app.use(Draft).faulty_line) == ("failed", 4)
    assert "Line 4: ZeroDivisionError" in run.status


def test_choosing_the_player_fits_the_form_to_it():
    form = Form()
    for name, text in {"betting-0": "count", "sessions": "20", "chart-0": "player"}.items():
        form.set(name, text)
    assert (form.fields["rounds"], form.fields["sessions"]) == (PLAYER_SIZES["rounds"], "20")
    assert form.setups[0].betting == "flat"
    form.set("chart-0", "basic")
    assert form.fields["rounds"] == DEFAULTS["rounds"]


def test_a_stop_rule_is_tried_in_sessions_and_the_rounds_are_those_played():
    bench = ran(STOPS_AFTER_100.replace("100", "10"))
    headline = code_texts.simulated_figure(bench)
    assert "over 80 sessions from $500" in headline.caption
    assert "ended 80 of 80 sessions early, so it played 800 rounds" in headline.meaning
    assert (bench.chart, "stop rule" in code_texts.verdict(bench)) == (chart_preset("simple"), True)


def test_the_lab_shows_how_far_a_stop_rule_let_the_player_go():
    assert lab_run(STOPS_AFTER_100, sessions="3")[0].results[0].tally.rounds == 300
    run, _ = lab_run(STOPS_AFTER_100, mode="long", rounds="10,000")
    assert run.record.startswith("400 and 10,000 rounds")
    assert "played 400 rounds in all" in setup_report(run.results, 0).warnings[0]
    assert "after 400 rounds" in long_run_graph(run.results, [None, None]).reading


def test_a_player_leaves_the_table_when_its_stop_rule_says_so():
    app = stacked("10 7 10 10 10 7 10 10")
    bench, workers = seated(player("def playing(self): return self.stake < 1020"), app)
    answered(play_rounds(app, 50), "player")
    assert (app.table.session.rounds_played, app.play.seat.player) == (2, None)
    assert (bench.stage, workers.alive("player")) == ("quit", [])
    assert code_texts.seat_text(bench, 2).startswith("P left the table with $1,020: its playing()")
    assert code_texts.seat_text(bench, 3) == ""


def test_the_table_keeps_the_latest_output_however_much_came_before():
    app = stacked()
    source = player("def playing(self): print('x' * 999, self.stake); return True")
    bench, _ = seated(source, app)
    answered(play_rounds(app, 30), "player")
    stake = app.table.session.round.bankroll / 100
    printout = bench.runner.printout
    assert (len(printout.text), "last 10,000" in printout.cut_note) == (OUTPUT_LIMIT, True)
    assert Fraction(printout.text.split()[-1]) == stake


def test_a_slip_is_pointed_out_wherever_the_code_runs():
    source, warning = player_source("pass", "Hit"), "Line 3: Hit is never called. Did you mean hit?"
    bench, _ = seated(source, stacked())
    assert code_texts.seat_text(bench, 0).endswith(warning)
    assert bench.runner.printout.warnings == [warning]
    assert lab_run(source, rounds="10")[0].printout.warnings == [warning]
