"""The cells of an imported chart that deserve a second look."""

from game.analysis.report import Analysis, Mistake
from game.core.actions import Action
from game.core.cards import parse_card
from game.core.rules import Rules, against
from game.strategy.chart import DOUBLED_ROWS, PAIR_ROWS, Cell, Chart, split_digit
from game.strategy.lookup import WISHES
from game.strategy.presets import chart_preset


def odd_cells(rules: Rules, chart: Chart, analysis: Analysis) -> list[Mistake]:
    """What loses money and is not played as the basic chart plays it, the costliest first.

    A switch that is on and loses money is among them.
    """
    usual = chart_preset("basic")

    def is_odd(place: Cell | str) -> bool:
        if isinstance(place, str):
            return bool(getattr(chart, place))
        # Two pairs that both follow their total differ only there, which is reported there.
        differs = _wishes(rules, chart, place) != _wishes(rules, usual, place)
        differs |= bool(split_digit(chart[place])[1])
        return differs and chart[place] != usual[place]

    return [mistake for mistake in analysis.mistakes if is_odd(mistake.place)]


def _wishes(rules: Rules, chart: Chart, cell: Cell) -> list[Action]:
    """What a cell asks for under these rules, best first."""
    code = chart[cell]
    if cell.hand in PAIR_ROWS and (code == "N" or (code == "Ph" and not rules.double_after_split)):
        card = cell.hand.split()[1]
        code = chart["soft 12" if card == "A" else f"hard {2 * int(card)}", cell.up]
    may_surrender = against(rules, parse_card(cell.up).value).surrender != "none"
    if cell.hand in DOUBLED_ROWS:
        may_surrender = rules.double_rescue
    return [wish for wish in WISHES[code] if may_surrender or wish is not Action.SURRENDER]
