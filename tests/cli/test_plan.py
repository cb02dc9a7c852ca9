"""`upcard plan`."""

import json
from dataclasses import replace

import pytest

import upcard
from game.cli import plan as command
from game.cli.main import main
from game.core.errors import InputError
from game.core.typed_numbers import parse_share
from game.planning.api import planned_counter

RUN = "--rules double-deck --seed 1 --rounds 5e5 --jobs 1 --bet 15"
PLAN = f"plan {RUN} --bankroll 20k --spread 8"
KO = f"{PLAN} --count ko --indices 0 --chart basic"


@pytest.fixture
def run(capsys):
    def run(line):
        assert main(line.split()) == 0
        out = capsys.readouterr().out
        return json.loads(out, parse_constant=pytest.fail) if "--json" in line else out

    return run


def test_simulating_its_counter_gives_its_figures(run, tmp_path):
    options = "--chip 25 --estimate half --aces 1 --leave-below -3 --step -1 0 --step 3 70"
    plan = run(f"{PLAN} --count hi-lo {options} --json")
    assert (len(plan["counter"]["indices"]), plan["counter"]["estimate"]) == (19, "half")
    assert plan["time_moving"] > 0
    file = tmp_path / "counter.json"
    file.write_text(json.dumps(plan["counter"]))
    played = run(f"simulate {RUN} --chart best --counter {file} --json")
    assert played["sd"] == pytest.approx(plan["sd"], rel=1e-4)
    assert played["low"] < plan["ev"] < played["high"]


def test_json_gives_what_the_api_does(run):
    data = run(f"{KO} --risk 20% --sit-out --rounds-per-hour 70 --trip-hours 7.5 --json")
    terms = {"risk": 0.2, "sit_out": True, "rounds_per_hour": 70, "trip_hours": 7.5}
    terms |= {"bankroll": 20_000, "bet": 15, "spread": 8, "indices": 0, "chart": "basic"}
    plan = upcard.plan_bets("double-deck", "ko", **terms, rounds=500_000, seed=1)
    for key in ("ev", "sd", "score", "n0", "win_per_hour", "risk_of_ruin", "trip_risk"):
        assert (data[key], *data["bands"][key]) == getattr(plan, key)
    assert data["steps"] == plan.rows()


@pytest.mark.parametrize(
    ("given", "asked", "own", "generated"),
    [
        ("Hi-Lo", None, 0, 20),
        ("hi-lo", "all", 0, "all"),
        ('{"indices": []}', None, 0, 0),
        ('{"indices": []}', 5, 0, 5),
        ('{"indices": [{"hand": "hard 16", "up": "10", "play": "stand", "count": 2}]}', None, 1, 0),
    ],
)
def test_a_counter_is_planned_with_the_indices_that_it_has_unless_others_are_asked_for(
    given, asked, own, generated
):
    counter = planned_counter(upcard.Rules(), upcard.as_counter(given), asked, None)
    assert (len(counter.indices), counter.generated) == (own, generated)


def test_a_game_that_cannot_be_beaten_is_said_first(run):
    text = run(f"{KO} --decks-cut 2")
    assert text.startswith("This game cannot be beaten")
    assert " ".join(text.split()).count("real money can be lost") == 1
    data = run(f"{KO} --decks-cut 2 --json")
    assert (data["score"], data["risk_of_ruin"], data["rules"]["shuffle_after"]) == (None, 1, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bet 1000", "over the table limit of $500"),
        ("--spread lots", "spread must be a number, not 'lots'"),
        ("--risk 5", "such as 0.05 for 5%"),
        ("--kelly 1/0", "must be a share"),
        ("--risk 5% --kelly 1/2", "not both"),
        ("--decks-cut 3", "decks cut off"),
        ("--step two 50", "--step: The count must be"),
        ("--leave-below 5", "would never sit down"),
        ("--indices some", 'if not "all"'),
        ("--estimate roughly", "'roughly'"),
        ("--count nobody", "Unknown counting system"),
    ],
)
def test_absurd_settings_are_refused_before_anything_runs(options, cause, capsys, monkeypatch):
    monkeypatch.setattr(command, "flat_setup", pytest.fail)
    assert main(f"{KO} {options}".split()) == 2
    assert cause in capsys.readouterr().err


def test_a_share_is_read_as_people_write_it():
    assert {parse_share("It", text) for text in ("0.05", ".05", "5%", " 5 % ", "1/20")} == {0.05}
    for text in ("", "%", "5%%", "1/2%", "half", "1/"):
        with pytest.raises(InputError, match="must be a share"):
            parse_share("It", text)


def test_the_ceiling_is_what_all_the_indices_win_with_the_same_bets():
    rules = upcard.as_rules("vegas").change(decks=1, shuffle_after=39)
    terms = {"bankroll": 9000, "bet": 10, "spread": 4, "rounds": 3_000_000, "seed": 1}
    plan = upcard.plan_bets(rules, indices=3, **terms)
    counters = plan.counter, replace(plan.counter, generated="all")
    setups = (upcard.Setup(rules=rules, betting="count", counter=each) for each in counters)
    gain = upcard.simulate(*setups, rounds=8_000_000, seed=1).difference(0, 1).scaled(10 * 100)
    assert plan.ceiling.win_per_hour - plan.win_per_hour.value == pytest.approx(
        gain.value, rel=0.25
    )
    assert upcard.plan_bets(rules, indices="all", **terms).ceiling is None


@pytest.mark.parametrize("rounds", [29, 30])
def test_a_plan_gives_bands_from_30_rounds(rounds, capsys):
    line = f"plan --count hi-lo --indices 0 --bankroll 9000 --bet 10 --spread 8 --rounds {rounds}"
    assert main([*line.split(), "--seed", "1"]) == 0
    (win,) = (each for each in capsys.readouterr().out.splitlines() if "Win an hour" in each)
    assert (" to " in win) == (rounds == 30)
