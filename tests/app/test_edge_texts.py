"""The exact figures in words."""

import pytest

from game.analysis.report import CellReport, Mistake
from game.analysis.wording import edge_text, points
from game.app.edge import edge_texts
from game.app.edge.analyst import Best
from game.app.stake import Stake
from game.core.rules import BOOK
from game.strategy.chart import Cell
from tests.app.driving import (
    stacked,
)


def report(frequency, cost):
    return CellReport(frequency, {"H": 0.0, "S": cost}, "S" if cost else "H")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (edge_text(-0.019738), "House edge 1.97%"),
        (edge_text(0.002, 3), "Player's advantage 0.200%"),
        (points(0.0), "0.00"),
        (points(0.0012, signed=True), "+0.12"),
        (points(-0.0000123), "−0.0012"),
        (points(0.000999), "0.10"),
        (points(1e-10), "under 0.000001"),
        (edge_texts.change_text(-0.02, -0.0188), "+0.12 points for you"),
        (edge_texts.change_text(0.001, 0.0022), "+0.12 points for you"),
        (edge_texts.change_text(0.001, -0.0002), "−0.12 points for you"),
        (edge_texts.change_text(-0.02, -0.02 + 1e-15), "no change"),
        (Stake(1000).hourly(1e-9), "under $0.01"),
        (edge_texts.hourly_text(-0.019738, Stake(1000)), "Loses $19.74 an hour at $10 a round"),
        (edge_texts.hourly_text(0.002, Stake(2500)), "Wins $5 an hour at $25 a round"),
        (
            edge_texts.distance_text(-0.02, -0.005, Stake(1000)),
            "$15 an hour to gain",
        ),
        (
            edge_texts.distance_text(0.002, 0.002, Stake(1000)),
            "No chart does better.",
        ),
        (
            edge_texts.edit_text(-0.0012, Stake(1000)),
            "That change costs you $1.20 an hour (−0.12 points).",
        ),
        (
            edge_texts.cell_text(report(0.001, 0), Stake(1000)),
            "Comes up once in 1,000 rounds. No code does better.",
        ),
        (edge_texts.edge_under_code(0.001), "you 0.1000%"),
        (edge_texts.choice_name("decks", 1), "1 deck"),
        (edge_texts.choice_name("decks", 2), "2 decks"),
        (edge_texts.choice_name("max_hands", 1), "No splitting"),
        (edge_texts.worth_text(-1e-16), "no change"),
        (edge_texts.worth_text(-0.0136), "−1.36"),
        (edge_texts.mistake_place(Mistake(0.1, "even_money", fix=False)), "Even money"),
    ],
)
def test_wording(text, expected):
    assert text == expected


def test_each_shade_starts_at_its_step():
    costs = (0, 1e-9, *edge_texts.COST_STEPS)
    assert [edge_texts.cost_level(report(0.01, cost)) for cost in costs] == list("012345")
    assert edge_texts.cost_level(report(0, 0)) == "never"


def test_the_best_chart_is_compared_in_a_sentence():
    chart = stacked().editor.chart.copy()
    best = Best(chart.copy(), 0.002)
    assert edge_texts.best_text(BOOK, best, chart, 0.002, Stake(1000)).endswith(
        "Your chart is this very one."
    )
    chart[Cell("hard 4", "2")] = "S"
    assert edge_texts.best_text(BOOK, best, chart, 0.002, Stake(1000)).endswith(
        "worth nothing at this table."
    )
    chart.insurance = True
    assert edge_texts.best_text(BOOK, best, chart, -0.01, Stake(1000)) == (
        "The best chart gives a player's advantage of 0.200%, where yours gives a house edge of "
        "1.000%. It changes 1 cell and turns insurance off, which is worth $12 an hour."
    )
