"""The files in tests/data."""

import csv
import json
from pathlib import Path

import pytest

from game.strategy.chart import UP_CARDS, Cell, Chart

DATA = Path(__file__).parent.parent / "data"
CHARTS = DATA / "charts"
ROUNDS = json.loads((DATA / "rounds.json").read_text(encoding="utf-8"))["rows"]
TABLES = json.loads((DATA / "tables.json").read_text(encoding="utf-8"))["rows"]

each_scripted_round = pytest.mark.parametrize(
    "case", ROUNDS, ids=[f"{number} {case['about']}" for number, case in enumerate(ROUNDS, 1)]
)
GAMES = json.loads((DATA / "games.json").read_text(encoding="utf-8"))["rows"]


def chart_file(name):
    """One of `CHARTS`, read without the code under test."""
    _, *rows = csv.reader((CHARTS / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    switches = {row[0].replace(" ", "_"): row[1] == "yes" for row in rows if len(row) == 2}
    cells = (zip(UP_CARDS, row[1:], strict=True) if len(row) > 2 else () for row in rows)
    codes = {
        Cell(row[0], up): code for row, each in zip(rows, cells, strict=True) for up, code in each
    }
    return Chart(codes, **switches)
