"""Two named charts side by side: which two, their edges, and how they differ in words."""

from functools import partial

from game.app.edge.edge import Edge
from game.app.loop.feature import Commands, Feature
from game.app.saving.my_charts import MyCharts
from game.app.stake import Stake
from game.app.state import State
from game.core.money import format_money
from game.core.rules import DECLARED_RULES
from game.core.wording import listed, plural
from game.formats.named_chart import NamedChart
from game.strategy.chart import SWITCHES
from game.strategy.lookup import differences_at

DIALOG = "compare-dialog"
SCREEN = "screen"
_NOISE = 1e-12


class ChartComparison(Feature):
    def __init__(self, state: State) -> None:
        self._state, self._screen, self._library = state, state.screen, state.use(MyCharts)
        self._analyst = state.use(Edge).analyst
        self._chosen = {"first": SCREEN, "second": SCREEN}

    def commands(self) -> Commands:
        sides = {f"compare-{side}": partial(self._choose, side) for side in self._chosen}
        return {"library-compare": self._open, **sides}

    @property
    def charts(self) -> dict[str, NamedChart]:
        """By key, all that can be chosen."""
        return {SCREEN: self._library.on_screen, **self._library.charts}

    @property
    def keys(self) -> dict[str, str]:
        """By side. A chart that has been deleted gives way to the one on screen."""
        known = self._library.charts
        return {side: key if key in known else SCREEN for side, key in self._chosen.items()}

    @property
    def verdict(self) -> str:
        evs = [self._analyst.ev(table.rules, player.chart) for table, player in self._pairings()]
        known = [ev for ev in evs if ev is not None]
        return verdict_text(self._state.stake, *known) if known == evs else ""

    def want_figures(self) -> None:
        if DIALOG in self._screen.dialogs:
            for table, player in self._pairings():
                self._analyst.want_ev(table.rules, player.chart)

    def _pairings(self) -> list[tuple[NamedChart, NamedChart]]:
        """Whose rules and whose chart each of the verdict's three figures is for."""
        first, second = (self.charts[key] for key in self.keys.values())
        return [(first, first), (second, second), (first, second)]

    def _open(self, key: str) -> None:
        self._chosen = {"first": SCREEN, "second": key}
        self._screen.open(DIALOG)

    def _choose(self, side: str, key: str) -> None:
        self._chosen[side] = key


def differences_text(first: NamedChart, second: NamedChart) -> str:
    """Of the rows that either chart's table uses."""
    tables = first.rules, second.rules
    cells = len({cell for at in tables for cell in differences_at(at, first.chart, second.chart)})
    sentences = [
        f"They differ in {plural(cells, 'cell')}; the first chart's play is struck out."
        if cells
        else "Every cell is the same."
    ]
    for switch in SWITCHES:
        if getattr(first.chart, switch) != getattr(second.chart, switch):
            which = "first" if getattr(first.chart, switch) else "second"
            sentences.append(f"Only the {which} takes {switch.replace('_', ' ')}.")
    ours, theirs = first.rules.to_dict(), second.rules.to_dict()
    if rules := [
        rule.label.lower() for key, rule in DECLARED_RULES.items() if ours[key] != theirs[key]
    ]:
        sentences.append(f"Their rules differ in: {listed(rules, 'and')}.")
    return " ".join(sentences)


def verdict_text(stake: Stake, first: float, second: float, second_at_first_rules: float) -> str:
    """Where the rules differ too, it says how much of the gap is the charts' doing."""
    text = gap_text(stake, "the second", second - first)
    if abs(second - second_at_first_rules) > _NOISE:
        text += f" Under the first one's rules it {_gap(stake, second_at_first_rules - first)}."
    return text


def gap_text(stake: Stake, subject: str, gain: float) -> str:
    """`gain` is what one chart wins over another, as a share of the bet."""
    return f"At {format_money(stake.cents)} a round, {subject} {_gap(stake, gain)}."


def _gap(stake: Stake, gain: float) -> str:
    if abs(gain) <= _NOISE:
        return "does just as well"
    return f"does {stake.hourly(abs(gain))} an hour {'better' if gain > 0 else 'worse'}"
