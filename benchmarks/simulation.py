"""Hands a second: the Lab, the command line's loop, plain Python and the peers."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from benchmarks._site import BASIC_AT_VEGAS, opened
from game.app.lab.company import seats_for
from game.core.rules import VEGAS
from game.core.seats import ALONE, MAX_SPOTS, Seats
from game.simulation.api import simulate
from game.simulation.machine import SimulationMachine
from game.simulation.plan import Batch, Plan
from game.strategy.stock_indices import PUBLISHED_COUNTER
from game.wasm.kernel import PlainKernel
from tools import CACHE, node
from upcard import Setup

TURNS = 3
ROUNDS = 60_000_000
"""For each worker."""
FULL_TABLE_ROUNDS = 6_000_000
FULL_TABLE = seats_for(MAX_SPOTS - 1, 1)
COMMAND_LINE_ROUNDS = 20_000_000
WARM_UP_ROUNDS = 2_000_000
PLAIN_ROUNDS = 50_000
NPM_ROUNDS = 1_000_000
PEER = "UPCARD_PEER_SIMULATOR"
NPM_PEER, NPM_VERSION = "@blackjacktrainer/blackjack-simulator", "0.34.0"
NPM_OPTIONS = (
    "--player-strategy basic-strategy --player-bet-spread $10,$10 --player-count 1 --deck-count 6 "
    "--penetration 0.75 --hit-soft17 false --allow-late-surrender false --raw"
)
RATIOS = (
    ("Lab, flat", "peer", " (target: at least 4)"),
    ("Lab, published", "peer", " (target: at least 3)"),
    ("Lab, generated", "peer", " (target: at least 3)"),
    ("Lab, two workers", "Lab, generated", " (target: close to 2)"),
    ("Lab, flat", "npm peer", ""),
    ("Lab, flat", "plain Python", ""),
    ("Lab, published", "Lab, flat", " (target: at least 0.7)"),
    ("Lab, full table", "Lab, published", " (target: at least 1)"),
    ("command line, flat", "Lab, flat", " (target: at least 1)"),
    ("command line, published", "command line, flat", " (target: at least 0.7)"),
    ("command line, full table", "command line, flat", " (target: at least 1)"),
)

# Resolves to seconds by the page's own clock, from the click to the frame that shows the end.
# A run may first wait for its indices, so it need not start at the click.
TIME_A_RUN = """() => new Promise((resolve, reject) => {
  const lab = document.querySelector("#lab"), start = performance.now();
  let hasStarted = false;
  new MutationObserver((_, observer) => {
    hasStarted ||= lab.dataset.state === "running";
    if (!hasStarted || lab.dataset.state === "running") return;
    observer.disconnect();
    if (lab.dataset.state !== "done") reject(new Error("The run broke off."));
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
  }).observe(lab, { attributeFilter: ["data-state"] });
  setTimeout(() => reject(new Error("The run did not end in two minutes.")), 120000);
  document.querySelector("#lab-run").click();
})"""


def run() -> None:
    npm_peer = _install_npm_peer()
    with opened(BASIC_AT_VEGAS, probed=False) as page:
        cases: dict[str, Callable[[], float]] = {
            "Lab, flat": partial(lab_rate, page, None, 1),
            "Lab, published": partial(lab_rate, page, "published", 1),
            "Lab, full table": partial(lab_rate, page, "published", 1, FULL_TABLE),
            "Lab, generated": partial(lab_rate, page, "hi-lo", 1),
            "Lab, two workers": partial(lab_rate, page, "hi-lo", 2),
            "command line, flat": partial(_command_line, "flat"),
            "command line, published": partial(_command_line, "count"),
            "command line, full table": partial(_command_line, "flat", FULL_TABLE),
            "plain Python": _plain_python,
            "npm peer": partial(_npm_peer, npm_peer),
        }
        if command := os.environ.get(PEER):
            cases["peer"] = partial(_peer, command)
        # The cases take turns, so that noise falls on all.
        turns = [{name: case() for name, case in cases.items()} for _ in range(TURNS)]
    _report({name: [turn[name] for turn in turns] for name in cases})


def _setup(betting: str, seats: Seats = ALONE) -> Setup:
    counter = PUBLISHED_COUNTER if betting == "count" else None
    return Setup(
        rules=VEGAS, chart="basic", betting=betting, counter=counter, base_bet=10, seats=seats
    )


def _open_lab(page: Page, workers: int) -> None:
    """The page takes a worker for each core that the browser reports as it loads."""
    cores = f"{{ value: {workers}, configurable: true }}"
    page.add_init_script(f'Object.defineProperty(navigator, "hardwareConcurrency", {cores})')
    page.reload()
    page.wait_for_selector("html[data-ready=true]", timeout=120_000)
    for control in ("#tab-lab", "#lab-settings > summary", "#lab-setup-0 summary"):
        page.click(control)


def lab_rate(page: Page, counter: str | None, workers: int, seats: Seats = ALONE) -> float:
    """A short run comes first, so that the indices are found and each worker has compiled."""
    _open_lab(page, workers)
    page.select_option("#lab-betting-0", "count" if counter else "flat")
    page.set_checked("#lab-indices-0", bool(counter))
    if counter:
        page.select_option("#lab-counter-0", counter)
    page.select_option("#lab-others-0", str(len(seats) - 1))
    timed = ROUNDS if seats == ALONE else FULL_TABLE_ROUNDS
    for rounds in (WARM_UP_ROUNDS // len(seats), timed):
        page.fill("#lab-rounds", str(rounds * workers))
        seconds = float(page.evaluate(TIME_A_RUN))
    return timed * len(seats) * workers / seconds


def _command_line(betting: str, seats: Seats = ALONE) -> float:
    setup, rounds = _setup(betting, seats), COMMAND_LINE_ROUNDS // len(seats)
    simulate(setup, rounds=WARM_UP_ROUNDS // len(seats))
    start = time.perf_counter()
    simulate(setup, rounds=rounds)
    return rounds * len(seats) / (time.perf_counter() - start)


def _plain_python() -> float:
    machine, setup = SimulationMachine(PlainKernel()), _setup("flat")
    machine.load(setup)
    start = time.perf_counter()
    # Not the first block, which is played several times over for the start of the plot.
    machine.play(Plan(setups=(setup,), rounds=ROUNDS), setup, Batch(1, 1, PLAIN_ROUNDS))
    return PLAIN_ROUNDS / (time.perf_counter() - start)


def _install_npm_peer() -> Path:
    home = CACHE / f"peer-simulator-{NPM_VERSION}"
    script = home / "node_modules" / NPM_PEER / "bin" / "cli.js"
    if not script.is_file():
        home.mkdir(parents=True, exist_ok=True)
        options = ("--ignore-scripts", "--no-audit", "--no-fund")
        node.run("npm", "install", "--prefix", home, *options, f"{NPM_PEER}@{NPM_VERSION}")
    return script


def _npm_peer(script: Path) -> float:
    """By its own clock, which leaves out Node's start."""
    command = ["node", str(script), "simulate", "--hands", str(NPM_ROUNDS), *NPM_OPTIONS.split()]
    output = subprocess.check_output(command, env={**os.environ, "CORES": "1"}, text=True)
    figures = dict(re.findall(r"(Hands Played|Time Elapsed): +(\d+)", output))
    return 1000 * int(figures["Hands Played"]) / int(figures["Time Elapsed"])


def _peer(command: str) -> float:
    done = subprocess.run(command, shell=True, check=True, capture_output=True, text=True)
    return float(done.stdout.split()[0])


def _report(speeds: dict[str, list[float]]) -> None:
    medians = {name: statistics.median(each) for name, each in speeds.items()}
    for name, each in speeds.items():
        spread = f"{min(each) / 1e6:.2f} to {max(each) / 1e6:.2f}"
        print(f"  {name:24} {medians[name] / 1e6:6.2f} million hands a second ({spread})")
    for name, other, target in RATIOS:
        if other in medians:
            print(f"  {name} / {other}: {medians[name] / medians[other]:.2f}{target}")
