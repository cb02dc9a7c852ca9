"""The counter that the user counts with, and how it plays at the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from game.app.loop.feature import Feature
from game.app.loop.saver import Record
from game.app.table.table import Table
from game.core.rules import Rules
from game.formats.counter_data import StoredCounter
from game.strategy.counter import Counter, stock_counter
from game.strategy.stock_indices import fit_counter, fit_ramp, unfit_ramp


class IndexSource(Protocol):
    """`GeneratedIndices`, which is loaded only once somebody counts."""

    def at_table(self, rules: Rules) -> Counter | None:
        """The user's counter with its generated indices, if they have come."""

    def waiting_text(self, rules: Rules) -> str:
        """What to say until then."""


class Counting(Feature):
    def __init__(self, table: Table) -> None:
        self.own = stock_counter()
        self.visiting: Counter | None = None
        """While a link's counter is on show, it stands in for the user's, and is not saved."""
        self.index_source: IndexSource | None = None
        self._table = table

    def records(self) -> Sequence[Record]:
        put = partial(setattr, self, "own")
        return (Record.of("counter", StoredCounter, lambda: self.own, put),)

    @property
    def counter(self) -> Counter:
        return fit_ramp(self.visiting or self.own, self._table.rules)

    @counter.setter
    def counter(self, counter: Counter) -> None:
        counter = unfit_ramp(counter, self._table.rules)
        if self.visiting:
            self.visiting = counter
        else:
            self.own = counter

    @property
    def at_table(self) -> Counter:
        """`counter` as it plays at the table. Its `generated` is set until those have come."""
        return self.under(self._table.playing_rules)

    @property
    def waiting_text(self) -> str:
        """Why the counter gives no advice, if it gives none."""
        if self.index_source and self.at_table.generated:
            return self.index_source.waiting_text(self._table.playing_rules)
        return ""

    def under(self, rules: Rules) -> Counter:
        filled = self.index_source and self.index_source.at_table(rules)
        return filled or fit_counter(self.counter, rules)

    def leading(self, generated: int) -> Counter:
        """With its own indices, and at most so many generated ones: the most valuable."""
        rules = self._table.rules
        counter, own = self.under(rules), fit_counter(self.counter, rules).indices
        return replace(counter, indices=counter.indices[: len(own) + generated])
