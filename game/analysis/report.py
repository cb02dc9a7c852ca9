"""The results of an analysis: plain data that needs no kernel. Values are in antes a round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from game.analysis.wording import edge_text
from game.core.display import Displayed, Row, Summary, Table, percent
from game.core.errors import InputError, OutOfCardsError, one_of
from game.core.wording import yes_no
from game.strategy.chart import (
    ALL_ROWS,
    ROWS,
    SWITCHES,
    UP_CARDS,
    Cell,
    CellKey,
    Chart,
    Codes,
    as_cell,
    codes_for,
)

NEGLIGIBLE = 1e-14
"""A difference below this is rounding error: no real chance or cost is so small."""
_MISTAKES_SHOWN = 10


class CellReport(NamedTuple):
    """What one cell of a chart is worth."""

    frequency: float
    """How many times a round, on average, the cell is consulted."""
    gains: Mapping[str, float]
    """For each code, the change in the chart's `ev` if this cell alone held it."""
    best_code: str

    @property
    def cost(self) -> float:
        """What the cell loses against its best code."""
        return self.gains[self.best_code]


class Mistake(NamedTuple):
    """Setting `place` to `fix` raises `ev` by `cost`."""

    cost: float
    place: Cell | str
    """A cell, or the name of a switch."""
    fix: str | bool


@dataclass(frozen=True, slots=True)
class ColumnReport:
    up_chance: float
    ev: float
    """The expected result under this up card, with both switches off."""
    switch_values: Sequence[float]
    """What the switches add to `ev`: neither, insurance, even money, both."""
    cells: Mapping[str, CellReport] = field(default_factory=dict)
    """For each row that the table uses. Empty if not asked for, or if the shoe is too small."""

    def ev_with(self, *, insurance: bool, even_money: bool) -> float:
        return self.ev + self.switch_values[insurance + 2 * even_money]

    @property
    def best_switches(self) -> tuple[bool, bool]:
        """Whether to take insurance, and even money."""
        even_money, insurance = divmod(self.switch_values.index(max(self.switch_values)), 2)
        return bool(insurance), bool(even_money)

    def dump(self) -> list[Any]:
        cells = {
            hand: [cell.frequency, list(cell.gains.values()), cell.best_code]
            for hand, cell in self.cells.items()
        }
        return [self.up_chance, self.ev, self.switch_values, cells]

    @staticmethod
    def load(data: list[Any]) -> "ColumnReport":
        up_chance, ev, switch_values, rows = data
        cells = {
            hand: CellReport(frequency, dict(zip(codes_for(hand), gains, strict=False)), best)
            for hand, (frequency, gains, best) in rows.items()
        }
        return ColumnReport(up_chance, ev, switch_values, cells)


class Analysis(Displayed):
    """A chart's exact value. `analysis["hard 16", "10"]` is that cell's `CellReport`."""

    def __init__(self, chart: Chart, columns: Mapping[str, ColumnReport]) -> None:
        self.columns = columns
        self._chart = chart.copy()
        self._switches = {name: getattr(chart, name) for name in SWITCHES}
        self.ev = self._ev_with()
        """The player's expected result; the house edge is its negative."""

    def __getitem__(self, key: CellKey) -> CellReport:
        hand, up = cell = as_cell(key)
        if hand in self._cells(up):
            return self._cells(up)[hand]
        return CellReport(0.0, dict.fromkeys(codes_for(hand), 0.0), self._chart[cell])

    def __iter__(self) -> Iterator[Cell]:
        """The cells that the table uses, without any up card that the shoe lacks."""
        used = set(ROWS).union(*(column.cells for column in self.columns.values()))
        ups = [up for up in UP_CARDS if up in self.columns]
        return (Cell(hand, up) for hand in ALL_ROWS if hand in used for up in ups)

    @property
    def ev_by_up_card(self) -> dict[str, float]:
        return {up: column.ev_with(**self._switches) for up, column in self.columns.items()}

    def switch_gain(self, name: str) -> float:
        """The change in `ev` from flipping "insurance" or "even_money"."""
        name = one_of("switch", name.replace(" ", "_") if isinstance(name, str) else name, SWITCHES)
        return self._ev_with(**{name: not self._switches[name]}) - self.ev

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Every cell or switch that loses something, the costliest first.

        Each cost is that of one change alone, so they do not add up exactly.
        """
        found = [
            Mistake(cell.cost, Cell(hand, up), cell.best_code)
            for up in UP_CARDS
            if up in self.columns
            for hand, cell in self._cells(up).items()
            if cell.cost
        ]
        for name, on in self._switches.items():
            if self.switch_gain(name) > NEGLIGIBLE:
                found.append(Mistake(self.switch_gain(name), name, not on))
        return sorted(found, key=lambda mistake: -mistake.cost)

    def rows(self) -> list[Row]:
        """A row for each cell. `cost` is the gain in `ev` from changing it to `best_code`."""
        return [
            {
                **cell._asdict(),
                "code": self._chart[cell],
                "best_code": report.best_code,
                "cost": report.cost,
                "frequency": report.frequency,
            }
            for cell in self
            for report in [self[cell]]
        ]

    def _cells(self, up: str) -> Mapping[str, CellReport]:
        if up not in self.columns:
            raise InputError(f"The shoe holds no {up}, so that is never the up card.")
        if not self.columns[up].cells:
            raise OutOfCardsError(
                f"The shoe is too small to value the cells against {up}: "
                "it can run out under another play than the chart's."
            )
        return self.columns[up].cells

    def _summary(self) -> Summary:
        title = f"{edge_text(self.ev, 4)} (ev {self.ev:.6f})"
        by_up_card = [(up, percent(ev)) for up, ev in self.ev_by_up_card.items()]
        tables: list[Table] = [[("Up card", "Player's result"), *by_up_card]]
        try:
            shown = self.mistakes[:_MISTAKES_SHOWN]
        except OutOfCardsError as error:
            return Summary(title, tables, [str(error)])
        if not shown:
            return Summary(title, tables, ["No change of one cell or switch improves this chart."])
        tables.append([("Costliest cells", "Now", "Best", "Cost"), *map(self._mistake_row, shown)])
        note = f"{len(shown)} of {len(self.mistakes)} mistakes. Costs are in percentage points."
        return Summary(title, tables, [note])

    def _mistake_row(self, mistake: Mistake) -> tuple[str, ...]:
        cost, place, fix = mistake
        points = f"{100 * cost:.4f}"
        if isinstance(place, str):
            return place.replace("_", " "), yes_no(not fix), yes_no(bool(fix)), points
        return str(place), self._chart[place], str(fix), points

    def _ev_with(self, **changes: bool) -> float:
        switches = self._switches | changes
        return sum(each.up_chance * each.ev_with(**switches) for each in self.columns.values())


def chart_of_columns(columns: Mapping[str, tuple[Codes, ColumnReport]]) -> Chart:
    """The chart of these columns, with its two switches at their best settings."""
    chart = Chart.of_columns({up: codes for up, (codes, _) in columns.items()})
    chart.insurance, chart.even_money = columns["A"][1].best_switches
    return chart
