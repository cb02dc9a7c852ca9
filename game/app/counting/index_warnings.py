"""Which of the user's own indices lose at a table, by the analysis worker."""

from game.app.edge.analyst import Analyst, Urgency
from game.app.edge.edge import Edge
from game.app.edge.questions import FrozenChart, LossQuestion, index_rules
from game.app.loop.feature import Feature
from game.app.state import State
from game.core.rules import Rules
from game.strategy.chart import Chart
from game.strategy.counter import Counter
from game.strategy.index_set import IndexLoss
from game.strategy.indices import Index, bearing_on
from game.strategy.stock_indices import fit_counter


class LossCheck:
    """Goes through a counter's own indices one at a time, so that other figures never wait."""

    def __init__(self, analyst: Analyst, rules: Rules, counter: Counter) -> None:
        self.rules, self.counter = rules, counter
        self.losses: list[IndexLoss] = []
        self.unchecked: list[Index | int] = [each for each in counter.indices if not each.stock]
        """A number is the insurance index."""
        insurance = fit_counter(counter, rules).insurance
        self.unchecked += [] if insurance is None else [insurance]
        self._analyst = analyst

    def take_answers(self) -> None:
        while self.unchecked and (best := self._analyst.best(self.rules)):
            found = self._analyst.answer(self._next_question(best.chart))
            if found is None:
                break
            self.losses += found
            del self.unchecked[0]

    def want_next(self) -> None:
        if not self.unchecked:
            return
        self._analyst.want_best(self.rules)
        if best := self._analyst.best(self.rules):
            self._analyst.want(self._next_question(best.chart), Urgency.LAST)

    def _next_question(self, best: Chart) -> LossQuestion:
        counter, play, rules = self.counter, self.unchecked[0], index_rules(self.rules)
        beside = () if isinstance(play, int) else bearing_on(play, counter.indices)
        return LossQuestion(rules, FrozenChart.of(best), counter.system, play, beside)


class IndexWarnings(Feature):
    """The check of the user's counter at the table on screen."""

    def __init__(self, state: State) -> None:
        self._state, self._analyst = state, state.use(Edge).analyst
        self._check = LossCheck(self._analyst, state.table.rules, state.counting.counter)

    @property
    def losses(self) -> list[IndexLoss]:
        return self._check.losses

    @property
    def unchecked(self) -> list[Index | int]:
        return self._check.unchecked

    def settle(self) -> None:
        rules, counter = self._state.table.rules, self._state.counting.counter
        if (self._check.rules, self._check.counter) != (rules, counter):
            self._check = LossCheck(self._analyst, rules, counter)
        self._check.take_answers()

    def want_figures(self) -> None:
        state = self._state
        if state.play.shows_count or state.screen.view == "countdrill":
            self._check.want_next()
