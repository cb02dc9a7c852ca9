"""`upcard simulate`, and the results that it exports."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
from math import log

import pytest

from game.cli.main import main
from game.core.codec import load
from game.core.display import signed_percent
from game.formats.arguments import as_chart
from game.formats.plan_data import StoredSetup
from game.formats.results_export import write_results_csv, write_results_json
from game.simulation import api, simulate
from tests.support.setups import basic
from tools import ROOT
from upcard import expected_value


@pytest.fixture
def upcard(capsys):
    def run(line):
        assert main(["simulate", "--seed", "1", *line.split()]) == 0
        out, err = capsys.readouterr()
        assert not err
        return json.loads(out) if "--json" in line else out

    return run


def test_json_gives_what_the_api_does_however_the_rounds_are_written(upcard):
    tally = simulate(basic(), rounds=100_000, seed=1)[0].tally
    for rounds in ("100,000", "1e5"):
        found = upcard(f"--rules vegas --chart basic --rounds {rounds} --bet $10 --json")
        figures = [found[key] for key in ("ev", "sd", "stderr", "rounds")]
        assert figures == pytest.approx([tally.ev.value, tally.sd, tally.ev.stderr, 100_000])
        assert found["seconds"] > 0


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("--rounds 1e5", ["100,000 rounds", "seed 1", "95% band", "−1.974%", "cut card"]),
        ("--rounds 1", ["1 round ", "too few"]),
        ("--rounds 1e5 --bankroll 50", ["sessions of up to 1,000 rounds", "cut off"]),
        ("--sessions 99 --bankroll 500 --betting martingale", ["Risk of ruin", "Maximum stake"]),
        ("--rules vegas --chart basic --count hi-lo --rounds 2e6", ["SCORE", "True count"]),
        ("--betting martingale --rounds 1000", ["Average bet", "too narrow"]),
        ("--count ko --rounds 1e5", ["more than noise", "Running count"]),
        ("--rounds 1000 --csv", ["figure,setup 1,unit ", "seed,1, ", ".rounds,1000,rounds "]),
        ("--count hi-lo --bet 100 --rounds 10", ["$500 from +4", " indices", "cuts the ramp"]),
        ("--betting 1-3-2-6 --bet 100 --rounds 10", ["cuts 1-3-2-6, which asks for up to $600"]),
        ("--count hi-lo --bankroll 500 --sessions 99", ["describe endless play"]),
        ("--chart basic --rounds 10", ["fresh shoe +0.1"]),
    ],
)
def test_the_report(upcard, line, parts):
    out = " ".join(upcard(line).split())
    assert [part for part in parts if part not in out] == []


def test_a_counters_measures_follow_from_its_mean_and_spread(upcard):
    found = upcard("--rules vegas --chart basic --betting count --rounds 2e6 --json")
    ev, sd, measured = found["ev"], found["sd"], found["setups"][0]["measured"]
    assert measured["n0"] * ev == pytest.approx(sd * measured["n0"] ** 0.5)
    # Kelly's bet is the bankroll times ev / sd², and wins ev of itself a round.
    assert measured["score"] == pytest.approx(100 * (10_000 * ev / sd**2) * ev)
    assert -2 * ev * measured["bankroll_for_risk"]["5%"] / sd**2 == pytest.approx(log(0.05))
    assert sum(row["frequency"] for row in measured["by_count"]) == pytest.approx(1)


def test_the_stock_counter_fits_the_table_and_a_files_own_index_is_warned_of(capsys):
    eleven = {"hand": "hard 11", "up": "A", "play": "double", "count": 1, "below": False}
    for given, is_own in (
        ("--count=hi-lo", False),
        (f"--counter={json.dumps({'indices': [eleven]})}", True),
    ):
        assert main(["simulate", "--rules=european", given, "--rounds=10", "--json"]) == 0
        out, err = capsys.readouterr()
        played = [
            (each["hand"], each["up"])
            for each in json.loads(out)["setups"][0]["counter"]["indices"]
        ]
        assert (("hard 11", "A") in played, "hard 11 against A loses" in err) == (is_own, is_own)


def test_a_counters_file_changes_its_preset(upcard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    index = {"hand": "hard 16", "up": "10", "play": "stand", "count": -4}
    (tmp_path / "ko").write_text(json.dumps({"preset": "ko", "lowest_bet": 0, "indices": [index]}))
    (setup,) = upcard("--counter ko --rounds 1e5 --json")["setups"]
    assert setup["counter"]["tags"][6] == 1
    assert setup["counter"]["indices"] == [{**index, "below": False, "stock": False}]
    assert setup["measured"]["average_bet"] < 1
    (tmp_path / "own").write_text('{"tags": [-1, 0, 0, 0, 1, 0, 0, 0, 0, 0]}')
    assert upcard("--counter own --rounds 10 --json")["setups"][0]["counter"]["indices"] == []
    saved = {"format": "upcard-counter", "version": 1, **setup["counter"]}
    (tmp_path / "saved").write_text(json.dumps(saved))
    assert upcard("--counter saved --rounds 1e5 --json")["setups"] == [setup]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"--rounds={bad}", "rounds") for bad in ("0", "-5", "1.5", "1e13", "1e999", "nan", "")),
        ("--rounds 1,00", "rounds"),
        ("--bankroll 10.000", "10,000 or 10?"),
        ("--jobs 0", "jobs"),
        ("--jobs 5000", "jobs"),
        ("--seed -1", "seed"),
        ("--bankroll 0", "bankroll"),
        ("--bankroll 3", "bankroll"),
        ("--bet 501", "500"),
        ("--bet 7.50", "--bet"),
        ("--stop-win 0", "stop win"),
        ("--stop-loss -1", "stop loss"),
        ("--sessions 0 --bankroll 100", "sessions"),
        ("--sessions 10", "bankroll"),
        ("--betting luck", "martingale"),
        ("--count red-8", "hi-lo"),
        ("--json --csv", "--csv"),
        ("--counter missing", "missing: The file cannot be read"),
        ("--counter broken", "broken: Line 1"),
        ("--counter misspelt", "'tag'"),
    ],
)
def test_bad_settings_exit_2_before_anything_runs(line, cause, capsys, monkeypatch, tmp_path):
    monkeypatch.delattr(api, "play_batch")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken").write_text("{")
    (tmp_path / "misspelt").write_text('{"tag": []}')
    assert main(["simulate", *line.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_terminal_shows_time_left_and_ctrl_c_keeps_what_was_measured(jobs):
    screen, terminal = os.openpty()
    line = [
        sys.executable,
        "-m",
        "upcard",
        "simulate",
        "--rounds",
        "1e11",
        "--json",
        "--jobs",
        jobs,
    ]
    process = subprocess.Popen(
        line, cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
    )
    os.close(terminal)
    try:
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 100)
        os.killpg(process.pid, signal.SIGINT)
        found = json.loads(process.communicate()[0])
    finally:
        process.kill()
        os.close(screen)
    assert (process.returncode, found["complete"]) == (130, False)
    assert 0 < found["rounds"] < found["planned_rounds"]


@pytest.mark.parametrize("name", ["=1+1", " @x", '-"a",b', "\t+1", "a;=1", "a\n=1"])
def test_exports_agree_and_a_name_stays_text(name):
    setups = basic(name=name, bankroll=100), basic(bankroll=100, betting="count")
    results = simulate(*setups, rounds=50, sessions=40, seed=3)
    data = json.loads(write_results_json(results))
    rows = {key: cells for key, *cells, _ in csv.reader(io.StringIO(write_results_csv(results)))}
    assert data["setups"][0]["name"] == name
    assert not any(part.strip()[0] in "=+-@" for part in rows["name"][0].split(";"))
    assert "\n" not in rows["name"][0]
    assert list(map(float, rows["measured.ev"])) == [each.tally.ev.value for each in results.setups]
    assert float(rows["minus_setup_1.gain"][1]) == data["differences"][0]["gain"]
    histogram = data["setups"][1]["measured"]["sessions"]["histogram"]
    assert sum(row["sessions"] for row in histogram) == 40


def load_setup(exported):
    settings = exported.keys() - {"measured", "notes"}
    return load(StoredSetup, {key: exported[key] for key in settings})


def test_a_table_of_several_spots_says_what_its_figures_are_of(upcard):
    line = "--rules vegas --chart basic --rounds 2000 --seats other you you --others mimic"
    text, found = " ".join(upcard(line).split()), upcard(f"{line} --json")
    setup = basic(seats="other you you", others="mimic")
    assert found["ev"] == simulate(setup, rounds=2000, seed=1)[0].tally.ev.value
    assert load_setup(found["setups"][0]) == setup
    measured = found["setups"][0]["measured"]
    assert [measured[key] for key in ("spots_dealt", "own_spots_dealt")] == [6000, 4000]
    assert measured["average_bet"] == 2
    assert f"Exact, fresh shoe {signed_percent(2 * expected_value('vegas', 'basic'), 3)}" in text
    for words in ("$5 a round on each of 2 spots", "playing mimic", "spots together", "table 105"):
        assert words in text


@pytest.mark.parametrize(
    ("line", "chart"),
    [
        ("", "simple"),
        ("--count hi-lo", "best"),
        ("--betting count", "best"),
        ("--betting martingale", "best"),
        ("--count hi-lo --chart simple", "simple"),
    ],
)
def test_a_count_or_a_betting_system_plays_the_best_chart_unless_another_is_chosen(
    upcard, line, chart
):
    line = f"--rules vegas --rounds 1000 {line}"
    assert f"Rules: vegas. Chart: {chart}." in upcard(line)
    assert load_setup(upcard(f"{line} --json")["setups"][0]).chart == as_chart(chart, "vegas")


def test_the_stock_counter_beats_the_las_vegas_table(upcard):
    assert upcard("--rules vegas --count hi-lo --rounds 5e6 --json")["low"] > 0.005


def test_a_betting_system_in_a_file_gives_what_its_stock_twin_does(upcard, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("from game.strategy.betting import Paroli\nclass Mine(Paroli): pass")
    size = "--chart basic --rounds 2000 --json"
    own, stock = (upcard(f"--betting {betting} {size}") for betting in (file, "paroli"))
    assert (own["ev"], own["sd"]) == (stock["ev"], stock["sd"])
