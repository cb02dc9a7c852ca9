"""The bankroll, round by round."""

from game.app.table.bankroll_line import line_text
from game.core.money import CENTS, currency_sign, format_money
from game.core.wording import plural
from page.dom import node
from page.plots import WHOLE_STEPS, Options, Plot, axis, theme_colour
from page.shell import Panel, Shell


class BankrollPlot(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._table = shell.app.table
        self._plot = Plot(node("bankroll-plot").element, _options)
        self._drawn: object = None

    def draw(self) -> None:
        rounds, cents = self._table.bankroll_points()
        played, bankroll = rounds[-1], cents[-1]
        if (played, bankroll, currency_sign()) == self._drawn:
            return
        self._drawn = played, bankroll, currency_sign()
        node("record").show(played)
        change = format_money(bankroll - cents[0], signed=True)
        reading = f"{change} after {plural(played, 'round')}"
        node("bankroll-reading").text(reading)
        if played:
            node("bankroll-plot").attribute("aria-label", line_text(rounds, cents))
            self._plot.show([rounds, [amount / CENTS for amount in cents]])


def _options() -> Options:
    """The axes have no titles: the plot can be short, and its heading gives both units."""
    return {
        "padding": [6, 16, 0, 0],
        "scales": {"x": {"time": False}},
        "axes": [
            axis(size=18, gap=3, incrs=WHOLE_STEPS, grid={"show": False}),
            axis(size=46, space=24),
        ],
        "series": [{}, {"stroke": theme_colour("accent"), "width": 2, "points": {"show": False}}],
    }
