"""The indices generated for one count at one table, and what each is worth. It loads no kernel."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from game.core.actions import Action
from game.core.display import Displayed, Row, Summary, signed
from game.core.errors import InputError, check_kind
from game.core.rules import Rules
from game.core.wording import plural
from game.strategy.counter import ALL, Counter, Ramp, table_ramp
from game.strategy.counting import CountSystem
from game.strategy.indices import Index
from game.strategy.ramp_hands import hands_played

ROUNDS = 1000
"""A worth is the base bets gained in so many rounds."""
_SHOWN = 20


@dataclass(frozen=True, slots=True)
class FoundIndex:
    index: Index | None
    """None for insurance."""
    count: int
    crossing: float
    gains: Mapping[int, float]
    """Its worth to one hand with flat bets, shared out by the count that the round was bet on."""


@dataclass(frozen=True, slots=True)
class RankedIndex:
    """A generated index, and what it is worth with one ramp."""

    index: Index | None
    """None for insurance."""
    count: int
    crossing: float
    """The count, before it is made whole, at which the play breaks even."""
    worth: float
    """Base bets gained over the chart in 1,000 rounds, on all the user's spots."""

    def row(self) -> Row:
        """As in a counter's file. Insurance has no hand."""
        index = self.index
        hand, up = index.cell if index else (None, "A")
        return {
            "hand": hand,
            "up": up,
            "play": str(index.play if index else Action.INSURE),
            "count": self.count,
            "below": bool(index and index.below),
            "crossing": self.crossing,
            "worth": self.worth,
        }


@dataclass(frozen=True, slots=True)
class IndexLoss:
    """At the count `at`, following `index` is worse than following the best chart."""

    index: Index | None
    """None for insurance."""
    at: int
    loss: float
    """In bets, each time that the hand comes up."""


@dataclass(frozen=True, slots=True, repr=False)
class IndexSet(Displayed):
    """Every play that a count can turn at one table, and insurance."""

    system: CountSystem
    found: tuple[FoundIndex, ...]
    rules: Rules
    spots: int
    """How many are the user's."""
    ramp: Ramp = field(default_factory=Ramp)
    """What the indices are ranked by, unless another ramp is given."""

    def ranked(self, ramp: Ramp | None = None) -> list[RankedIndex]:
        """The most valuable first."""
        ramp = self.ramp if ramp is None else ramp
        check_kind("The ramp", ramp, Ramp)
        return sorted(self._priced(ramp), key=lambda each: -each.worth)

    def to_learn(self, ramp: Ramp) -> list[RankedIndex]:
        """With their worth under `ramp`, but in their order under the system's usual ramp.

        A change of bets then never changes the indices that someone has learnt.
        """
        usual = self._priced(table_ramp(self.system, self.rules))
        pairs = sorted(zip(usual, self._priced(ramp), strict=True), key=lambda pair: -pair[0].worth)
        return [each for _, each in pairs]

    def _priced(self, ramp: Ramp) -> list[RankedIndex]:
        @cache
        def bet(count: int) -> float:
            return ramp.units(count) * hands_played(ramp, self.spots, count)

        priced = []
        for each in self.found:
            worth = sum([bet(count) * gain for count, gain in each.gains.items()], 0.0)
            priced.append(RankedIndex(each.index, each.count, each.crossing, worth))
        return priced

    def fill(self, counter: Counter) -> Counter:
        """With the counter's first `generated` indices to learn written in, after its own."""
        check_kind("The counter", counter, Counter)
        system = self.system
        if replace(counter.system, aces=system.aces, estimate=system.estimate) != system:
            raise InputError("These indices were generated for another way of counting.")
        number = None if counter.generated == ALL else int(counter.generated)
        own = {(index.cell, index.play) for index in counter.indices}
        indices, insurance = list(counter.indices), counter.insurance
        for each in self.to_learn(counter.ramp)[:number]:
            if (index := each.index) is None:
                insurance = each.count if insurance is None else insurance
            elif (index.cell, index.play) not in own:
                indices.append(index)
        return replace(counter, indices=tuple(indices), insurance=insurance, generated=0)

    def rows(self) -> list[Row]:
        """A row for each index and for insurance, the most valuable first."""
        return [each.row() for each in self.ranked()]

    def _summary(self) -> Summary:
        ranked, system = self.ranked(), self.system
        count = "running count" if system.imbalance else f"true count ({system.rounding})"
        title = (
            f"Indices for {system.name or 'custom tags'}, by the {count}: "
            f"{plural(len(ranked), 'play')}, worth {sum(each.worth for each in ranked):,.2f} "
            f"base bets in {ROUNDS:,} rounds"
        )
        table = [("Hand", "Play", "Count", "Crossing", "Worth"), *map(_cells, ranked[:_SHOWN])]
        rest = [f"rows() has all {len(ranked)}."] if len(ranked) > _SHOWN else []
        return Summary(title, [table] if ranked else [], rest)


def _cells(ranked: RankedIndex) -> tuple[str, ...]:
    index, row = ranked.index, ranked.row()
    return (
        str(index.cell) if index else "any hand against A",
        str(row["play"]),
        f"{'below' if row['below'] else 'from'} {signed(ranked.count, 0)}",
        signed(ranked.crossing, 1),
        f"{ranked.worth:.3f}",
    )
