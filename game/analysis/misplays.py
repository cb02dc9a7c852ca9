"""Where a policy departs from the best chart, and what each departure costs that chart.

An `Analysis` asks instead what one edit would gain. Under a poor policy that can favour a wrong
play, such as standing on 12 because the policy would go on to hit 19.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.analysis import api
from game.analysis.report import NEGLIGIBLE, Analysis
from game.analysis.state_report import StateValues
from game.core.actions import Action
from game.core.rules import Rules
from game.core.wording import yes_no
from game.strategy.chart import PAIR_ROWS, SWITCHES, Cell, Chart
from game.strategy.code_words import code_meaning
from game.strategy.policy import Observation
from game.strategy.table_chart import table_chart


class Misplay(NamedTuple):
    place: Cell | str
    """A cell, or the name of a switch."""
    play: str
    best: str
    cost: float
    """What the best chart's `ev` would lose by making this one play."""


class Yardstick:
    """The best chart at one table."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._best = rules, api.best_chart(rules)
        self._best_here = table_chart(self._best, rules)
        self._analysis: Analysis = api.analyse(rules, self._best)
        self._states: StateValues | None = None
        self.ev = self._analysis.ev

    def misplays(self, chart: Chart, hits_on_21: Collection[Observation]) -> list[Misplay]:
        """The costliest first."""
        found = [*self._cells(chart), *self._switches(chart), *map(self._hit_on_21, hits_on_21)]
        costly = (each for each in found if each.cost > NEGLIGIBLE)
        return sorted(costly, key=lambda each: (-each.cost, str(each.place)))

    def _cells(self, chart: Chart) -> Iterator[Misplay]:
        for cell, code in table_chart(chart, self._rules).items():
            # A pair that both play by its total is counted in that row.
            by_total = cell.hand in PAIR_ROWS and chart[cell] == self._best[cell] == "N"
            if code != self._best_here[cell] and not by_total:
                play, best = (
                    code_meaning(each, cell.hand) for each in (code, self._best_here[cell])
                )
                yield Misplay(cell, play.lower(), best.lower(), self._cost(cell, code))

    def _cost(self, cell: Cell, code: str) -> float:
        if code in (gains := self._analysis[cell].gains):
            return -gains[code]
        # A digit is valued only at a table that has a use for it.
        changed = self._best.copy()
        changed[cell] = code
        return self.ev - api.expected_value(self._rules, changed)

    def _switches(self, chart: Chart) -> Iterator[Misplay]:
        for name in SWITCHES:
            if (is_on := getattr(chart, name)) != getattr(self._best, name):
                cost = -self._analysis.switch_gain(name)
                yield Misplay(name, yes_no(is_on), yes_no(not is_on), cost)

    def _hit_on_21(self, seen: Observation) -> Misplay:
        states = self._states = self._states or api.state_values(self._rules, self._best)
        loss = states.v[seen] - states.q[seen][Action.HIT]
        return Misplay(seen.cell, "hit", "stand", states.frequency[seen] * loss)


yardstick = lru_cache(maxsize=8)(Yardstick)
