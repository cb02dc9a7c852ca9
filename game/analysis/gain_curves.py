"""What one code gains over another as the shoe leans, from the exact analysis of five shoes.

The table's own fresh shoe gives the gain at no lean. Four huge made-up shoes give how it changes.
"""

from functools import lru_cache, partial
from typing import NamedTuple

from game.analysis.column import analyse_column
from game.analysis.composition import Composition
from game.analysis.lean import CountMet, Dealt, tag_spread
from game.analysis.machine import SPARE_SLOT, AnalysisMachine
from game.analysis.opening import insurance_value
from game.analysis.report import CellReport
from game.core.cards import ACE, TEN, VALUES
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS
from game.strategy.chart import Codes
from game.strategy.counting import CountSystem

_REACH = 0.25
"""The lean of the outer made-up shoes. For Hi-Lo it is a true count of 11."""
_INNER = 0.4
_MOST_DEPLETED = 0.9


class Curve(NamedTuple):
    """A cubic in the lean, which runs on straight beyond `reach`. Its unit is the bet."""

    level: float
    slope: float
    square: float = 0.0
    cube: float = 0.0
    reach: float = 1.0

    def at(self, met: CountMet, more_lean: float = 0.0) -> float:
        """The mean gain at a count."""
        level, slope, square, cube, reach = self
        lean = met.lean + more_lean
        x = lean if -reach < lean < reach else reach if lean > 0 else -reach
        tangent = slope + x * (2 * square + 3 * x * cube)
        bend = met.scatter * (square + 3 * x * cube)
        return level + x * (slope + x * (square + x * cube)) + (lean - x) * tangent + bend


class ColumnCurves:
    """The cells of one column, with `codes` played after the decision."""

    def __init__(
        self,
        machine: AnalysisMachine,
        rules: Rules,
        system: CountSystem,
        up: int,
        codes: Codes,
        *,
        digits: bool,
    ) -> None:
        analyse = partial(analyse_column, machine, rules, up=up, codes=codes, digits=digits)
        spread = tag_spread(system, rules.pack)
        self._reach = min(_REACH, _MOST_DEPLETED * min(-spread.lowest, spread.highest))
        reports = [analyse(Composition.of_table(rules))]
        for share in (-1, -_INNER, _INNER, 1):
            # The spare slot leaves the dealer's tables for the table's own shoe where they are.
            shoe = spread.shoe(share * self._reach)
            reports.append(analyse(shoe, slot=SPARE_SLOT))
        self._cells = {row: [report.cells[row] for report in reports] for row in reports[0].cells}

    def frequency(self, row: str) -> float:
        """How many times a round the cell comes up."""
        return self._cells[row][0].frequency

    def is_always_best(self, row: str, code: str) -> bool:
        return all(cell.gains[code] >= cell.cost for cell in self._cells[row])

    def curve(self, row: str, code: str, over: str) -> Curve:
        """The gain each time that the cell comes up."""
        level, low, under, above, high = (_gain(cell, code, over) for cell in self._cells[row])
        far, near = self._reach, _INNER * self._reach
        far_slope, near_slope = (high - low) / (2 * far), (above - under) / (2 * near)
        span = far**2 - near**2
        square, cube = (high + low - above - under) / (2 * span), (far_slope - near_slope) / span
        return Curve(level, near_slope - cube * near**2, square, cube, far)


column_curves = lru_cache(maxsize=len(VALUES))(ColumnCurves)


def _gain(cell: CellReport, code: str, over: str) -> float:
    return (cell.gains[code] - cell.gains[over]) / cell.frequency if cell.frequency else 0.0


def insurance_curve(rules: Rules, system: CountSystem) -> tuple[Curve, Dealt]:
    """What insurance gains each time that it is offered, and the cards then on the table."""
    spread, shoe = tag_spread(system, rules.pack), Composition.of_table(rules).without(ACE).values()
    tens = shoe[TEN] / shoe[0]
    level = insurance_value(tens)
    slope = insurance_value(tens * (1 + spread.tilts[TEN - 1])) - level
    ace = system.tags[ACE - 1]
    hand = FIRST_CARDS * (rules.shoe_size * spread.mean - ace) / shoe[0]
    return Curve(level, slope), Dealt(ace + hand, FIRST_CARDS + 1)
