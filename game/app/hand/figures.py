"""The Hand tab's answers, and the order in which they are asked for."""

from collections.abc import Callable, Collection
from typing import TypeVar

from game.analysis.composition import Composition
from game.analysis.perfect_report import Exceptions, PerfectPlay
from game.analysis.position import Position
from game.analysis.removal_report import RemovalEffects
from game.app.edge.analyst import Urgency
from game.app.edge.edge import Edge
from game.app.edge.questions import (
    AnalysisQuestion,
    AnyQuestion,
    BestChartQuestion,
    EdgeQuestion,
    ExceptionsQuestion,
    FrozenChart,
    HandQuestion,
    PerfectPlayQuestion,
    RemovalQuestion,
    odds_rules,
)
from game.core.rules import Rules
from game.strategy.chart import Chart

A = TypeVar("A")


class HandFigures:
    """Of one shoe and position. Each is None while it is worked out, or a string that says why not.

    The hand comes first and alone, so that it waits for nothing slower.
    """

    def __init__(
        self,
        edge: Edge,
        rules: Rules,
        gone: Composition | str,
        position: Position | str,
        chart: Chart,
    ) -> None:
        self.missing: list[tuple[AnyQuestion, Urgency]] = []
        self.perfect: PerfectPlay | str | None = None
        self.chart_ev: float | str | None = None
        self.best: Chart | str | None = None
        self.best_ev: float | str | None = None
        self.exceptions: Exceptions | str | None = None
        self.removal: RemovalEffects | str | None = None
        self._edge, self._rules, self._chart = edge, odds_rules(rules), chart
        self._fault, self._gone = (gone, ()) if isinstance(gone, str) else ("", gone.ranks)
        self.hand = (
            position
            if isinstance(position, str)
            else self._get(HandQuestion(self._rules, position, gone=self._gone))
        )

    def add(self, folds: Collection[str], *, removes_from_mine: bool) -> None:
        """The figures that are worked out only while their fold is open. All are inside "shoe"."""
        if "shoe" not in folds:
            return
        self.perfect = self._get(PerfectPlayQuestion(self._rules, self._gone))
        self.chart_ev = self._for_chart(EdgeQuestion, self._chart)
        needs_best = {"best", "exceptions"} | (set() if removes_from_mine else {"removal"})
        if needs_best.intersection(folds):
            self.best = self._get(BestChartQuestion(self._rules, self._gone), Urgency.SOON)
        if "best" in folds:
            self.best_ev = self._for_chart(EdgeQuestion, self.best)
        if "exceptions" in folds:
            self.exceptions = self._for_chart(ExceptionsQuestion, self.best)
        if "removal" in folds:
            chart = self._chart if removes_from_mine else self.best
            self.removal = self._for_chart(RemovalQuestion, chart)

    def _for_chart(
        self, kind: Callable[..., AnalysisQuestion[A]], chart: Chart | str | None
    ) -> A | str | None:
        if not isinstance(chart, Chart):
            return chart
        return self._get(kind(self._rules, FrozenChart.of(chart), self._gone), Urgency.SOON)

    def _get(self, question: AnalysisQuestion[A], urgency: Urgency = Urgency.NOW) -> A | str | None:
        if self._fault:
            return self._fault
        if (answer := self._edge.analyst.answer(question)) is None:
            self.missing.append((question, urgency))
            return self._edge.waiting_text if self._edge.failure else None
        return answer
