"""Any chart as the source of a player class."""

import re
from collections.abc import Iterable

from game.core.errors import check_kind
from game.strategy.chart import UP_CARDS, Chart

_TEMPLATE = '''\
from game.book import SimpleBlackjackPlayer

UP_CARDS = "{ups}".split()
CHART = {{
    #{heading}
{rows}
}}


class {name}(SimpleBlackjackPlayer):
    """Plays the chart above by lookup."""

    def __init__(self, table):
        super().__init__(table)
        for hand, codes in CHART.items():
            for up, code in zip(UP_CARDS, codes.split()):
                self.chart[hand, up] = code
        self.chart.insurance = {insurance}
        self.chart.even_money = {even_money}
'''
_MAX_NAME = 40


def chart_as_python(chart: Chart, name: str = "") -> str:
    """Only the letters and digits of `name` reach the code, as the class's name."""
    check_kind("The name", name, str)
    labels = {hand: f'"{hand}":' for hand in chart.hands}
    indent, width = max(map(len, labels.values())), 3 if chart.highest_digit else 2
    rows = (
        f'    {label:<{indent}} "{_columns(chart.row(hand), width)}",'
        for hand, label in labels.items()
    )
    return _TEMPLATE.format(
        ups=" ".join(UP_CARDS),
        heading=" " * (indent + 1) + _columns(UP_CARDS, width),
        rows="\n".join(rows),
        name=_class_name(name),
        insurance=chart.insurance,
        even_money=chart.even_money,
    )


def _columns(cells: Iterable[str], width: int) -> str:
    return " ".join(cell.ljust(width) for cell in cells).rstrip()


def _class_name(name: str) -> str:
    words = "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", name))[:_MAX_NAME]
    words = words.lstrip("0123456789").removesuffix("Player")
    return f"{words if words not in {'', 'SimpleBlackjack'} else 'Chart'}Player"
