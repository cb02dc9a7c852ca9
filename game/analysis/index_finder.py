"""Generates the indices of any count at any table. docs/reference/counting.md gives the method."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import ceil
from operator import mul

from game.analysis.best import best_column
from game.analysis.column import analyse_column
from game.analysis.column_plays import CellPlay, ColumnPlays
from game.analysis.composition import Composition
from game.analysis.gain_curves import Curve, insurance_curve
from game.analysis.lean import RARE, CountMet, Dealt, OtherSpots, counts_met, tag_spread
from game.analysis.machine import AnalysisMachine
from game.analysis.report import NEGLIGIBLE
from game.core.cards import ACE
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.seats import YOU, Seats
from game.strategy.chart import (
    ABSENT,
    ALL_ROWS,
    FREE_ROWS,
    UP_CARDS,
    UP_VALUES,
    Chart,
    Codes,
    codes_by_row,
)
from game.strategy.counting import MAX_COUNT, CountSystem
from game.strategy.index_set import ROUNDS, FoundIndex, IndexSet
from game.strategy.indices import Index, plays_for
from game.strategy.lookup import rows_at
from game.strategy.table_chart import PAIR_TOTALS

LEAST_WORTH = 0.0002
"""With flat bets. An index that is worth less is left out."""
_PLACES = 7

Change = Callable[[int], Curve | None]
"""What an index gains at a count, or None where it leaves the play as it was."""


def check_indexable(rules: Rules, system: CountSystem) -> None:
    """Refuse a count for which no index could be right."""
    rules.check_finite()
    if not tag_spread(system, rules.pack).size:
        raise InputError("These tags are all alike, so the count says nothing of the cards left.")
    counts = counts_met(rules, system, Dealt(0, 0))
    beyond = sum(each.chance for each in counts if abs(each.count) > MAX_COUNT)
    if beyond > 1 / 2:
        raise InputError(
            f"With these tags, {beyond:.0%} of rounds have a count beyond ±{MAX_COUNT}, where no "
            "index can go. Use smaller tags, or ones that add up nearer to 0."
        )


class IndexFinder:
    """Works one up card at a step, so that a worker can report progress and stay responsive."""

    steps = len(UP_CARDS)

    def __init__(
        self,
        machine: AnalysisMachine,
        rules: Rules,
        system: CountSystem,
        chart: Chart,
        seats: Seats,
    ) -> None:
        self._seats, self._has = seats, set(chart.hands)
        self._machine, self._rules, self._system, self._chart = machine, rules, system, chart.copy()
        self._found: list[FoundIndex] = []
        self.done = 0

    def step(self) -> None:
        name, up = UP_CARDS[self.done], UP_VALUES[self.done]
        best = self._best_codes(up, self._chart.column(name))
        column = ColumnPlays(
            self._machine,
            self._rules,
            self._system,
            self._chart,
            (name, best),
            OtherSpots.of(self._seats),
        )
        by_row: dict[str, list[Index]] = {}
        # A free row that the chart lacks is its plain row, whose indices it shares.
        rows = (row for row in rows_at(self._rules) if row not in FREE_ROWS or row in self._has)
        for row in filter(column.can_turn, rows):
            found = _CellSearch(column, row, by_row.get(PAIR_TOTALS.get(row, ""), [])).found()
            by_row[row] = [each.index for each in found if each.index]
            self._found += found
        if up == ACE:
            self._found += self._insurance()
        self.done += 1

    def result(self) -> IndexSet:
        """It takes any steps that are left."""
        while self.done < self.steps:
            self.step()
        return IndexSet(self._system, tuple(self._found), self._rules, self._seats.count(YOU))

    def _best_codes(self, up: int, own: Codes) -> Codes:
        """A chart's mistakes are mended by its indices, so they must not colour other plays."""
        question = self._machine, self._rules, Composition.of_table(self._rules), up
        is_best = all(
            cell.cost <= NEGLIGIBLE for cell in analyse_column(*question, own).cells.values()
        )
        if is_best:
            return own
        best = codes_by_row(best_column(*question, cells=False)[0])
        return tuple(
            ABSENT if row in FREE_ROWS and row not in self._has else best[row] for row in ALL_ROWS
        )

    def _insurance(self) -> Iterator[FoundIndex]:
        curve, dealt = insurance_curve(self._rules, self._system)
        counts = counts_met(
            self._rules, self._system, dealt, OtherSpots.of(self._seats, have_drawn=False)
        )
        turn = _best_turn(counts, [curve.at(each) for each in counts], may_fall=False)
        declined = Curve(-curve.level, -curve.slope)

        def change(count: int) -> Curve | None:
            insures = count >= turn.count
            return None if insures == self._chart.insurance else curve if insures else declined

        shoe = Composition.of_table(self._rules).values()
        if gains := _gains_if_kept(counts, change, shoe[ACE] / shoe[0]):
            yield FoundIndex(None, turn.count, turn.crossing, gains)


@dataclass(frozen=True, slots=True)
class _Turn:
    count: int
    below: bool
    crossing: float


@dataclass(frozen=True, slots=True)
class _IndexChoice:
    play: CellPlay
    index: Index
    crossing: float


class _CellSearch:
    """A cell's plays compete for the same hands, so each is judged beside the others."""

    def __init__(self, column: ColumnPlays, row: str, of_total: Sequence[Index]) -> None:
        """`of_total` are the indices of the row that a pair plays when it is not split."""
        self._column, self._of_total = column, of_total
        self._plays = [play for action in plays_for(row) if (play := column.play(row, action))]

    def found(self) -> list[FoundIndex]:
        chosen = self._choose()
        if len(chosen) > 1:
            for place, choice in enumerate(chosen):
                chosen[place] = self._fit(choice.play, chosen[:place] + chosen[place + 1 :])
        # Each is credited only with what it adds to those before it, so the worths add up.
        found, kept = [], list[_IndexChoice]()
        for choice in chosen:
            play, index = choice.play, choice.index
            if gains := _gains_if_kept(play.counts, self._change(choice, kept), play.frequency):
                found.append(FoundIndex(index, index.count, choice.crossing, gains))
                kept.append(choice)
        return found

    def _choose(self) -> list[_IndexChoice]:
        """Take the play that adds most, until none adds enough."""
        chosen, left = list[_IndexChoice](), list(self._plays)
        while left:
            choices = [self._fit(play, chosen) for play in left]
            worths = [self._worth(choice, chosen) for choice in choices]
            if max(worths) < LEAST_WORTH:
                break
            place = worths.index(max(worths))
            chosen.append(choices[place])
            del left[place]
        return chosen

    def _beside(self, others: Sequence[_IndexChoice]) -> list[Index]:
        return [*self._of_total, *(each.index for each in others)]

    def _fit(self, play: CellPlay, others: Sequence[_IndexChoice]) -> _IndexChoice:
        turn = _best_turn(play.counts, self._column.turning_gains(play, self._beside(others)))
        return _IndexChoice(
            play, Index(play.cell, play.action, turn.count, turn.below), turn.crossing
        )

    def _change(self, choice: _IndexChoice, others: Sequence[_IndexChoice]) -> Change:
        return partial(self._column.change, choice.index, self._beside(others))

    def _worth(self, choice: _IndexChoice, others: Sequence[_IndexChoice]) -> float:
        change, play = self._change(choice, others), choice.play
        gain = sum(at.chance * each.at(at) for at in play.counts if (each := change(at.count)))
        return ROUNDS * play.frequency * gain


def _best_turn(
    counts: Sequence[CountMet], gains: Sequence[float], *, may_fall: bool = True
) -> _Turn:
    """The index that gains most, given the play's gain at each count."""
    wholes, chances = [each.count for each in counts], [each.chance for each in counts]
    under = list(accumulate(map(mul, chances, gains), initial=0.0))
    first, last = bisect_left(wholes, -MAX_COUNT), bisect_left(wholes, MAX_COUNT)
    places = range(first, last + 1)
    rising, falling = min(places, key=under.__getitem__), max(places, key=under.__getitem__)
    below = may_fall and under[falling] > under[-1] - under[rising] + NEGLIGIBLE
    place = falling if below else rising
    if place == first:
        return _Turn(-MAX_COUNT, below, -MAX_COUNT)
    if place == last:
        return _Turn(MAX_COUNT, below, MAX_COUNT)
    low, high, before, after = counts[place - 1], counts[place], gains[place - 1], gains[place]
    share = before / (before - after) if before * after < 0 else 1 / 2
    count = low.count + ceil(share * (high.count - low.count))
    return _Turn(count, below, round(low.exact + share * (high.exact - low.exact), 2))


def _gains_if_kept(
    counts: Sequence[CountMet], change: Change, frequency: float
) -> dict[int, float]:
    """By bet count. Empty if the index is worth too little, or its turn is too far out to name."""
    gains = defaultdict[int, float](float)
    for met in counts:
        if curve := change(met.count):
            if abs(met.count) >= MAX_COUNT and met.chance >= RARE and curve.at(met) < 0:
                return {}
            for bet, chance, more in met.bets:
                gains[bet] += chance * curve.at(met, more)
    rounded = {bet: round(ROUNDS * frequency * gain, _PLACES) for bet, gain in gains.items()}
    is_kept = round(sum(rounded.values()), _PLACES) >= LEAST_WORTH
    return {bet: gain for bet, gain in rounded.items() if gain and is_kept}
