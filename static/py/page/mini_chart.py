"""A chart to look at, not to edit, with its differences from another brought out."""

from game.app.chart.chart_texts import SHEET_TITLES
from game.app.chart.selection import GRIDS
from game.core.rules import Rules
from game.strategy.chart import DIGIT_LEGEND, ROWS, UP_CARDS, Cell, Chart
from game.strategy.lookup import rows_at


def mini_chart_markup(chart: Chart, against: Chart, *tables: Rules) -> str:
    """A cell that differs shows the code that `against` has, struck out, beside its own.

    Free and doubled rows show if one of the charts has them, and one of the `tables` uses them.
    """
    shown = set(ROWS).union(*map(rows_at, tables)) & {*chart.hands, *against.hands}
    old = {cell: against[cell] for cell in chart.differences(against)}
    blocks = (_block(name, chart, old) for name, rows in GRIDS.items() if shown.intersection(rows))
    if chart.highest_digit or against.highest_digit:
        return f'<div class="mini-chart" data-digits>{"".join(blocks)}<p>{DIGIT_LEGEND}</p></div>'
    return f'<div class="mini-chart">{"".join(blocks)}</div>'


def _block(name: str, chart: Chart, old: dict[Cell, str]) -> str:
    head = "".join(f'<th scope="col">{up}</th>' for up in UP_CARDS)
    rows = []
    for hand in GRIDS[name]:
        cells = "".join(map(_cell, chart.row(hand), (old.get(Cell(hand, up)) for up in UP_CARDS)))
        rows.append(f'<tr><th scope="row">{hand.split()[-1]}</th>{cells}</tr>')
    sheet, _, kind = name.rpartition(" ")
    caption = f"<caption>{SHEET_TITLES[sheet]}</caption>" if sheet else ""
    head = f'<thead><tr><th scope="col">{kind.capitalize()}</th>{head}</tr></thead>'
    return f"<table>{caption}{head}<tbody>{''.join(rows)}</tbody></table>"


def _cell(code: str, old: str | None) -> str:
    if old is None:
        return f"<td>{code}</td>"
    return f'<td class="differs code-{code}"><del>{old}</del> {code}</td>'
