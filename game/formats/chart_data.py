"""A chart as plain data: the JSON that saves hold, and the table that its CSV file holds."""

from typing import Annotated, NamedTuple

from game.core.codec import INLINE, Data, Via, dump, load
from game.core.errors import InputError, quoted
from game.strategy.chart import ALL_ROWS, ROWS, SWITCHES, UP_CARDS, Cell, Chart
from game.strategy.presets import chart_preset_name


class _ChartRows(NamedTuple):
    rows: dict[str, str]
    """By hand, its codes parted by spaces."""
    insurance: bool
    even_money: bool


def _rows_of(chart: Chart) -> _ChartRows:
    rows = {hand: " ".join(chart.row(hand)) for hand in chart.hands}
    return _ChartRows(rows, chart.insurance, chart.even_money)


def _chart_of(stored: _ChartRows) -> Chart:
    codes = {}
    for hand in stored.rows:
        if hand not in ALL_ROWS and not hand.endswith(" 21"):
            raise InputError(f"a chart has no row {quoted(hand)}")
    for hand in (each for each in ALL_ROWS if each in ROWS or each in stored.rows):
        row = stored.rows.get(hand, "").split()
        if len(row) != len(UP_CARDS):
            raise InputError(f"{hand} does not have {len(UP_CARDS)} codes")
        codes.update({Cell(hand, up): code for up, code in zip(UP_CARDS, row, strict=True)})
    return Chart(codes, insurance=stored.insurance, even_money=stored.even_money)


StoredChart = Annotated[Chart, Via(_ChartRows, _rows_of, _chart_of)]
InlineChart = Annotated[StoredChart, INLINE]
PresetName = Annotated[str, Via(str, str, chart_preset_name)]


def dump_chart(chart: Chart) -> Data:
    data: Data = dump(chart, StoredChart)
    return data


def load_chart(data: Data) -> Chart:
    chart: Chart = load(StoredChart, data, "the chart")
    return chart


def chart_table(chart: Chart) -> list[list[str]]:
    """A header of up cards, a row for each hand, and a row for each switch that is on."""
    rows = [["hand", *UP_CARDS], *([hand, *chart.row(hand)] for hand in chart.hands)]
    return rows + [[name.replace("_", " "), "yes"] for name in SWITCHES if getattr(chart, name)]
