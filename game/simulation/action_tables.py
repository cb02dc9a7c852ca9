"""A chart and a counter's indices as the tables of actions that the hands kernel reads."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from game.core.actions import Action, legal_actions, offers_even_money
from game.core.cards import VALUES, value_name
from game.core.hands import HandState
from game.core.rules import Rules
from game.simulation.kernels import hands as kernel
from game.simulation.kernels.counts import COUNTS
from game.simulation.kernels.shoe import RANKS
from game.simulation.tables import COUNT_RANGE, State, by_value
from game.strategy.chart import Cell, Chart
from game.strategy.counter import Counter
from game.strategy.indices import Index, apply_indices
from game.strategy.lookup import look_up, rows_to_read

_NUMBERS: Mapping[Action, int] = {
    Action.STAND: kernel.STAND,
    Action.HIT: kernel.HIT,
    Action.DOUBLE: kernel.DOUBLE,
    Action.SURRENDER: kernel.SURRENDER,
    Action.SPLIT: kernel.SPLIT,
}
_ALWAYS_STANDS = bytes([kernel.STAND]) * COUNTS


class ActionTables:
    """What is done with each hand, and for a counter at each count."""

    def __init__(self, rules: Rules, chart: Chart, counter: Counter | None) -> None:
        self._rules, self._chart, self._is_counting = rules, chart, counter is not None
        self._highest_digit = chart.highest_digit
        self._entries: dict[object, list[int]] = {}
        self._offsets = {_ALWAYS_STANDS: 0}
        self._indices: dict[Cell, list[Index]] = defaultdict(list)
        self._charts: dict[object, list[tuple[Chart, int]]] = {}
        offers = [chart] * COUNTS
        if counter:
            for index in counter.indices:
                self._indices[index.cell].append(index)
            insurer = replace(counter, indices=())
            offers = [insurer.chart_at(chart, count) for count in COUNT_RANGE]
        self.insures = [each.insurance for each in offers]
        self.takes_even_money = [each.even_money and offers_even_money(rules) for each in offers]

    @property
    def by_count(self) -> bytes:
        """The rows that `actions` has pointed to so far."""
        return b"".join(self._offsets)

    def actions(self, states: Iterable[State], *, can_raise: bool) -> list[int]:
        table = []
        for state in states:
            if isinstance(state, HandState):
                table += self._against_each(state._replace(can_raise=can_raise))
            else:
                table += [kernel.STAND] * RANKS
        return table

    def _against_each(self, hand: HandState) -> list[int]:
        legal = legal_actions(self._rules, hand)
        rows = rows_to_read(hand, legal)
        key = rows, legal, min(hand.size, self._highest_digit)
        if key not in self._entries:
            self._entries[key] = by_value([self._entry(hand, rows, up) for up in VALUES])
        return self._entries[key]

    def _entry(self, hand: HandState, rows: tuple[str, ...], up: int) -> int:
        actions = b"".join(
            bytes([_NUMBERS[look_up(chart, self._rules, hand, up).action]]) * counts
            for chart, counts in self._charts_for(rows, up)
        )
        if not self._is_counting:
            return actions[0]
        return self._offsets.setdefault(actions, len(self._offsets) * COUNTS)

    def _charts_for(self, rows: tuple[str, ...], up: int) -> list[tuple[Chart, int]]:
        """The charts for these cells from the lowest count up, each with how many counts it lasts.

        Only their own indices are applied, as a whole generated set at each count would be slow.
        """
        if (rows, up) not in self._charts:
            # An absent free row is the plain one, indices and all.
            read = dict.fromkeys((*rows, *(row.removeprefix("free ") for row in rows)))
            indices = [each for row in read for each in self._indices[Cell(row, value_name(up))]]
            edges = sorted({COUNT_RANGE.start, COUNT_RANGE.stop, *(each.count for each in indices)})
            self._charts[rows, up] = [
                (apply_indices(self._chart, indices, low) if indices else self._chart, high - low)
                for low, high in pairwise(edges)
            ]
        return self._charts[rows, up]
