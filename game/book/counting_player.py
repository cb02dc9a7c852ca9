"""A player that counts cards."""

from game import analysis
from game.book.simple_player import SimpleBlackjackPlayer
from game.book.table import BlackjackTable
from game.core.rules import Rules
from game.formats.arguments import BEST, ChartLike, CounterLike, as_chart, as_counter
from game.strategy.betting import CountBetting
from game.strategy.chart import Chart
from game.strategy.counter import Counter
from game.strategy.stock_indices import fit_counter, fit_ramp


class CountingPlayer(SimpleBlackjackPlayer):
    """Plays its `counter`'s indices over its `chart`, and bets by the counter's ramp.

    Given any other `betting` system, it bets by that and still plays the indices.
    """

    def __init__(self, table: BlackjackTable, counter: CounterLike = "hi-lo") -> None:
        super().__init__(table)
        self._isChartChosen = False
        self._bestAt: Rules | None = None
        self._fittedAt: Rules | None = None
        self.counter = counter
        self.betting = CountBetting()
        self._chartsAreOf: tuple[Counter, Rules, Chart] | None = None
        self._charts: dict[int, Chart] = {}

    @property
    def chart(self) -> Chart:
        """The best one for the table's rules, until it is set or changed."""
        rules, before = self.table.rules, self._bestAt
        if not self._isChartChosen and rules is not before and rules != before:
            self._isChartChosen = bool(before and self._ownChart != as_chart(BEST, before))
            if not self._isChartChosen:
                self._ownChart, self._bestAt = as_chart(BEST, rules), rules
        return self._ownChart

    @chart.setter
    def chart(self, chart: ChartLike) -> None:
        self._ownChart, self._isChartChosen = as_chart(chart, self.table.rules), True

    @property
    def counter(self) -> Counter:
        """May be set by a count system's name, or a file."""
        if self._fittedAt is not (rules := self.table.rules):
            self._fitted, self._fittedAt = fit_ramp(self._ownCounter, rules), rules
        return self._fitted

    @counter.setter
    def counter(self, counter: CounterLike) -> None:
        self._ownCounter = as_counter(counter, self.table.rules.finite_decks)
        self._fittedAt = None

    def count(self) -> int:
        """The true count of `table.seen`, or an unbalanced system's running count."""
        return self.counter.count(self.table._engineSeen(), self.table.rules)

    def betCount(self) -> int:
        """What the ramp goes by: `count()`, unless the counter keeps a side count of aces."""
        if not self.counter.system.aces:
            return self.count()
        return self.counter.bet_count(self.table._engineSeen(), self.table.rules)

    def placeBets(self) -> None:
        if isinstance(self.betting, CountBetting):
            self.betting.units = self.counter.ramp.units(self.betCount())
        super().placeBets()

    def spotsToPlay(self) -> int:
        ramp = self.counter.ramp
        if ramp.hands and isinstance(self.betting, CountBetting):
            return ramp.hands_at(self.betCount()) or super().spotsToPlay()
        return super().spotsToPlay()

    def leavesShoe(self) -> bool:
        below = self.counter.leave_below
        return below is not None and self.betCount() < below

    def chartInPlay(self) -> Chart:
        counter, rules, count = self.counter, self.table.rules, self.count()
        # The chart for each count is worked out once, until what it is made from changes.
        if self._chartsAreOf != (counter, rules, self.chart):
            self._chartsAreOf, self._charts = (counter, rules, self.chart.copy()), {}
        if count not in self._charts:
            played = fit_counter(counter, rules)
            if played.generated:
                played = analysis.counter_for(rules, played, self.chart)
            self._charts[count] = played.chart_at(self.chart, count)
        return self._charts[count]
