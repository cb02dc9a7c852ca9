"""The wide benchmark's rows for Python and the command line. Each runs in a process of its own."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import _wide_jobs
from benchmarks._wide_peers import blackjack21, farmer, hhoppe
from benchmarks._wide_rows import GAMES, Gauge, Row, Trial, reach, sizes, wait
from game.players.examples import EXAMPLES


class Job(NamedTuple):
    name: str
    code: str
    gauge: Gauge
    size: int | None = None
    """The large input, which is `n` in the code and the name."""

    @property
    def title(self) -> str:
        return self.name.format(n=f"{self.size or 1:,}")


def _ten(name: str, call: str, gauge: Gauge) -> Job:
    """An exact figure has no size, so its large input is ten new questions."""
    return Job(f"{name}, {{n}} times", f"all(({call},) for _ in range(n))", gauge, 10)


def _book(name: str, arguments: str, rounds: int = 10_000) -> Job:
    return Job(
        f"cycle, {name}, {{n}} rounds", f"cycle(n, {arguments})", blackjack21(rounds), rounds
    )


def _simulate(name: str, setup: str, rounds: int, gauge: Gauge) -> Job:
    code = f"simulate(Setup({setup}), rounds=n, seed=seed())"
    return Job(f"simulate, {name}, {{n}} rounds", code, gauge, rounds)


PYTHON = (
    _book("simple player", "'vegas'", 20_000),
    *(_book(game, repr(game)) for game in GAMES[1:]),
    Job("cycle, counting player, {n} rounds", "cycle(n, player=CountingPlayer)", wait(1), 10_000),
    Job(
        "cycle, own game, {n} rounds",
        "cycle(n, house=defined('game', 'HouseRules'))",
        wait(1),
        10_000,
    ),
    Job("cycle, full table, {n} rounds", "cycle(n, seats='other ' * 6 + 'you')", wait(1), 2000),
    Job("Simulator.gather, {n} sessions", "gather(n)", reach(0.5), 50),
    Job("Session, {n} rounds", "session(n)", blackjack21(10_000), 10_000),
    Job(
        "compare_player, {n} rounds",
        "compare_player(example('composition'), 'vegas', 'basic', rounds=n, seed=seed())",
        reach(0.85),
        10_000,
    ),
    Job("probe", "probe(example('if-statements'), new_rules())", wait(1)),
    Job("Gymnasium, vegas, {n} episodes", "episodes(n, 'vegas')", blackjack21(10_000), 10_000),
    *(_simulate(game, f"rules={game!r}, chart='basic'", 10**7, hhoppe(10**7, 2)) for game in GAMES),
    _simulate("Hi-Lo", "rules='vegas', betting='count'", 10**7, hhoppe(10**7, 2)),
    _simulate("own betting", "betting=defined('betting', 'DAlembert')", 100_000, wait(1)),
    Job(
        "simulate, {n} sessions, and its files",
        "write_results_json(simulate(Setup(betting='martingale', bankroll=500), "
        "sessions=n, rounds=250, seed=seed()))",
        wait(1),
        20_000,
    ),
    Job(
        "plan_bets, {n} rounds",
        "plan_bets('vegas', bankroll=15_000, bet=10, spread=12, rounds=n, seed=seed())",
        wait(3),
        10_000_000,
    ),
    *(
        _ten(f"analyse, {game}", f"analyse({game!r}, chart(), seen=gone())", farmer(10))
        for game in GAMES[:-1]
    ),
    _ten("best_chart", "best_chart('vegas', seen=gone())", farmer(20)),
    _ten("perfect_play", "perfect_play('vegas', seen=gone())", farmer(3.5)),
    _ten("hand_values", "hand_values('vegas', 'perfect', '2 2', '2', seen=gone())", wait(1)),
    Job("exceptions", "exceptions('vegas', seen=gone())", wait(1)),
    Job("removal_effects", "removal_effects('vegas', chart(), seen=gone())", wait(1)),
    Job("generate_indices", "generate_indices(new_rules())", farmer(4)),
    _ten("side_bet_odds, 21+3", "side_bet_odds('vegas', '21+3', seen=gone())", wait(1)),
    _ten("grade a policy, textbook", "grade('textbook', policy()).mistakes", wait(1)),
    _ten("state_values, textbook", "state_values('textbook', policy()).rows()", wait(1)),
    Job("grade a policy, vegas", "grade(new_rules(), policy()).mistakes", wait(1)),
    *(
        Job(f"chart_in_words, {game}", f"chart_in_words(new_rules({game!r})).explained()", wait(1))
        for game in GAMES[:2]
    ),
    Job("lessons_of", "lessons_of(new_rules(), chart())", wait(1)),
    Job("read_chart, among {n} lines", "read_chart(chart_files(n)).chart.copy()", wait(1), 1000),
    _ten("a chart to CSV and back", "read_chart_csv(write_chart_csv(chart()))", wait(1)),
)

_TABLE = "--rules vegas --chart basic --seed {seed}"
COMMANDS = (
    Job("import upcard", "-c 'import upcard'", reach(0.1)),
    *(
        Job(name, f"-m upcard {code}", gauge, size)
        for name, code, gauge, size in (
            Job("--help", "--help", reach(0.1)),
            Job("edge", "edge --rules vegas --chart basic", farmer(1, whole_process=True)),
            *(
                Job(f"edge, {game}", f"edge --rules {game} --chart basic", wait(1))
                for game in GAMES[1:]
            ),
            Job("edge --perfect", "edge --rules vegas --perfect --seen {gone}", wait(1)),
            Job("best", "best --rules vegas --seen {gone}", wait(1)),
            Job("best --words", "best --rules spanish-21 --words", wait(1)),
            Job("best --exceptions", "best --rules vegas --exceptions --seen {gone}", wait(1)),
            Job("hand", "hand '8 8' --up 9 --rules vegas --seen {gone}", wait(1)),
            Job("removal", "removal --rules vegas --chart basic --seen {gone}", wait(1)),
            Job("side-bets", "side-bets --rules vegas --seen {gone}", wait(1)),
            Job("chart", "chart chart.md --rules vegas", wait(1)),
            Job("deal", "deal --cards '8 6 8 10 3 9 10 K' --actions 'split double stand'", wait(1)),
            Job("indices", "indices --rules vegas --count zen", wait(3)),
            Job(
                "plan",
                "plan --rules vegas --count hi-lo --bankroll 15000 --bet 10 --spread 12 "
                "--seed {seed}",
                reach(3.1),
            ),
            Job(
                "simulate, {n} rounds",
                f"simulate {_TABLE} --rounds {{n}}",
                hhoppe(3 * 10**7, 2),
                3 * 10**7,
            ),
            Job(
                "simulate, {n} sessions",
                f"simulate {_TABLE} --bankroll 500 --sessions {{n}}",
                wait(1),
                10_000,
            ),
            Job(
                "simulate --betting FILE, {n} rounds",
                f"simulate {_TABLE} --betting my_betting.py --rounds {{n}}",
                wait(1),
                100_000,
            ),
            Job(
                "simulate --player, {n} rounds",
                "simulate --player my_composition.py --seed {seed} --rounds {n}",
                blackjack21(50_000),
                50_000,
            ),
            Job(
                "simulate --player, own game, {n} rounds",
                "simulate --player my_game.py --seed {seed} --rounds {n}",
                wait(1),
                10_000,
            ),
            Job(
                "compare, {n} rounds",
                f"compare --player my_composition.py {_TABLE} --rounds {{n}}",
                reach(1.7),
                20_000,
            ),
        )
    ),
)


def python_rows(trial: Trial) -> Iterator[Row]:
    for job in PYTHON:
        if trial.only.search(job.title):
            yardstick = job.gauge()
            given = [job.code, str(trial.seed), *map(str, sizes(job.size))]
            *lines, _ = _run(trial, [_wide_jobs.__file__, *given], trial.checkout)
            seconds, peaks = zip(*map(json.loads, filter(None, lines)), strict=True)
            yield Row(job.title, yardstick, seconds[1:], peaks)


def command_rows(trial: Trial) -> Iterator[Row]:
    """Each is a whole process, after one that has filled any cache on disk."""
    _wide_jobs.rng.seed(trial.seed)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in ("betting", "composition", "game"):
            (folder / f"my_{name}.py").write_text(EXAMPLES[name].source, encoding="utf-8")
        (folder / "chart.md").write_bytes(_wide_jobs.chart_files(10)[0].data)
        for job in COMMANDS:
            if trial.only.search(job.title):
                yardstick = job.gauge()
                runs = [_command(trial, job.code, n, folder) for n in sizes(job.size)]
                seconds, peaks = zip(*runs, strict=True)
                yield Row(job.title, yardstick, seconds[1:], peaks)


def _command(trial: Trial, code: str, n: int, folder: Path) -> list[float]:
    line = code.format(n=n, seed=_wide_jobs.seed(), gone=shlex.quote(" ".join(_wide_jobs.gone())))
    return [float(figure) for figure in _run(trial, shlex.split(line), folder)[-1].split()]


def _run(trial: Trial, arguments: list[str], folder: Path) -> list[str]:
    """The lines that Python prints. The last is the meter's."""
    meter = [sys.executable, "-IS", str(Path(__file__).with_name("_metered.py"))]
    # With -P, neither the script's folder nor the current one can hide the checkout's modules.
    done = subprocess.run(
        [*meter, sys.executable, "-P", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(trial.checkout)},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(f"python {shlex.join(arguments)} failed:\n{done.stderr}")
    return done.stdout.splitlines()
