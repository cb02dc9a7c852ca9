"""Yardsticks that are another program's time."""

import importlib
import os
import subprocess
import sys
import time

from benchmarks import _peer, simulation
from benchmarks._wide_rows import Gauge, Yardstick
from tools import CACHE

PYPI_PEER, PYPI_VERSION = "blackjack21", "5.0.0"
BOOK_SHARE = 0.7
"""The share of that peer's rate that the book's player should reach."""
_RECORDED = {_peer.PEER: 0.19, simulation.PEER: 6.2e6}
"""From docs/reference/benchmarks.md, for a peer whose command is not given."""


def farmer(multiple: float, *, whole_process: bool = False) -> Gauge:
    def gauge() -> Yardstick:
        start = time.perf_counter()
        seconds, note = _ask(_peer.PEER)
        if whole_process and not note:
            seconds = time.perf_counter() - start
        return Yardstick(multiple * seconds, f"{multiple:g} of Farmer's time{note}")

    return gauge


def hhoppe(rounds: int, multiple: float) -> Gauge:
    def gauge() -> Yardstick:
        rate, note = _ask(simulation.PEER)
        return Yardstick(rounds / rate / multiple, f"{multiple:g} of hhoppe's rate{note}")

    return gauge


def blackjack21(rounds: int) -> Gauge:
    source = f"{BOOK_SHARE} of {PYPI_PEER}'s rate"
    return lambda: Yardstick(rounds / _hitting_to_17() / BOOK_SHARE, source)


def _ask(variable: str) -> tuple[float, str]:
    if command := os.environ.get(variable):
        return float(subprocess.check_output(command, shell=True).split()[0]), ""
    return _RECORDED[variable], " (recorded, not measured)"


def _hitting_to_17(rounds: int = 10_000) -> float:
    """Its rounds a second."""
    home = CACHE / f"peer-{PYPI_PEER}-{PYPI_VERSION}"
    if not home.is_dir():
        options = ("--quiet", "--disable-pip-version-check", "--only-binary", ":all:", "--no-deps")
        pip = (sys.executable, "-m", "pip", "install", *options, "--target", str(home))
        subprocess.run([*pip, f"{PYPI_PEER}=={PYPI_VERSION}"], check=True)
    sys.path.append(str(home))
    peer = importlib.import_module(PYPI_PEER)
    deck = peer.Deck(peer.DEFAULT_SUITS, count=6)
    table = peer.Table([("Player", 10)], deck, on_round_reset=peer.shoe_reset_hook(deck))
    start = time.perf_counter()
    for _ in range(rounds):
        table.start_game()
        while (hand := table.current_hand) is not None:
            if hand.total < 17:
                table.hit()
            else:
                table.stand()
    return rounds / (time.perf_counter() - start)
