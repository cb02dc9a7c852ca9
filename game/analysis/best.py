"""Finds the best column of a chart by improving it until no single cell can be bettered."""

from collections.abc import Callable
from dataclasses import replace

from game.analysis.column import analyse_column
from game.analysis.composition import Composition
from game.analysis.machine import AnalysisMachine
from game.analysis.report import NEGLIGIBLE, CellReport, ColumnReport
from game.core.rules import Rules
from game.strategy.chart import ABSENT, ALL_ROWS, PAIR_ROWS, ROWS, Codes
from game.strategy.lookup import rows_at, uses_digits

_MAX_SWEEPS = 12
_ByRow = dict[str, str]


def best_column(
    machine: AnalysisMachine, rules: Rules, shoe: Composition, up: int, *, cells: bool = True
) -> tuple[Codes, ColumnReport]:
    """Without `cells` the report has only the value, which spares the last analysis."""

    def analyse(codes: _ByRow) -> ColumnReport:
        return analyse_column(machine, rules, shoe, up, _column(codes))

    # No pair is left as N during the search. Its total's row would then serve two kinds of hand,
    # and could get stuck on a compromise that no single change improves. A sweep also sets the
    # cells that nothing reaches yet, so a double is judged together with its rescue.
    codes = dict.fromkeys(rows_at(rules), "S")
    report = analyse(codes)
    for _ in range(_MAX_SWEEPS):
        swept = {row: _own_code(cell) for row, cell in report.cells.items()}
        if swept == codes:
            break
        codes, report = swept, analyse(swept)

    codes, report = _climb(analyse, codes, report)

    # Where long hands pay and may double, the search can get stuck: hitting one soft total gains
    # nothing while the total that it leads to doubles. So try again with no soft doubles.
    hitting = {row: _without_soft_double(row, code) for row, code in codes.items()}
    if uses_digits(rules) and rules.double_any_cards and hitting != codes:
        other, other_report = _climb(analyse, hitting, analyse(hitting))
        if other_report.ev > report.ev + NEGLIGIBLE:
            codes, report = other, other_report

    codes |= {row: report.cells[row].best_code for row in PAIR_ROWS}
    return _column(codes), analyse(codes) if cells else replace(report, cells={})


def _column(codes: _ByRow) -> Codes:
    return tuple(codes.get(row, ABSENT) for row in (ALL_ROWS if len(codes) > len(ROWS) else ROWS))


def _climb(
    analyse: Callable[[_ByRow], ColumnReport], codes: _ByRow, report: ColumnReport
) -> tuple[_ByRow, ColumnReport]:
    """Fix the costliest cell until none is left. Fixing all at once could go round in circles."""
    while True:
        row, cell = max(report.cells.items(), key=lambda each: each[1].cost)
        if cell.cost <= NEGLIGIBLE:
            return codes, report
        codes = codes | {row: cell.best_code}
        report = analyse(codes)


def _without_soft_double(hand: str, code: str) -> str:
    return "H" if hand.removeprefix("free ").startswith("soft") and code[0] == "D" else code


def _own_code(cell: CellReport) -> str:
    if cell.best_code != "N":
        return cell.best_code
    return max(("H", "S", "Dh", "Rh"), key=cell.gains.__getitem__)
