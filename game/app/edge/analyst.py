"""The page's side of the analysis: the figures that are known, and the questions for the rest.

Every answer is kept under its question, so a stale one cannot pass for current. One request is out
at a time, and each is chosen afresh, so quick edits never queue up.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from game.analysis.position import HandValues, Position
from game.analysis.report import Analysis, chart_of_columns
from game.app.edge.questions import (
    QUESTION_KINDS,
    AnalysisQuestion,
    AnyQuestion,
    BestColumnQuestion,
    ColumnQuestion,
    EdgeQuestion,
    FrozenChart,
    HandQuestion,
    IndexSetQuestion,
    odds_rules,
    write_questions,
)
from game.app.edge.recent import Recent
from game.core.codec import load
from game.core.rules import Rules
from game.strategy.chart import UP_CARDS, Chart
from game.strategy.index_set import IndexSet

A = TypeVar("A")
_CHARTS_KEPT = 12


class Urgency(IntEnum):
    NOW = 0
    SOON = 1
    LONG = 2
    LATER = 3
    LAST = 4


class Best(NamedTuple):
    chart: Chart
    ev: float


class _IndexSearch(NamedTuple):
    question: IndexSetQuestion | None = None
    steps_done: int = 0
    steps: int = 1


class Analyst:
    """A getter returns None while its figure is unknown. Only a `want…` method asks for one."""

    def __init__(self) -> None:
        self._answers = {
            kind: Recent[AnyQuestion, Any](kind.answers_kept) for kind in QUESTION_KINDS.values()
        }
        self._analyses = Recent[tuple[Rules, FrozenChart], Analysis](_CHARTS_KEPT)
        self._bests = Recent[Rules, Best](_CHARTS_KEPT)
        self._search = _IndexSearch()
        """The one that the worker last worked on."""
        self._wanted: dict[Urgency, Sequence[AnyQuestion]] = {}
        self._asked: tuple[str, Sequence[AnyQuestion]] | None = None

    def answer(self, question: AnalysisQuestion[A]) -> A | None:
        return self._answers[type(question)].get(question)

    def want(self, question: AnyQuestion, urgency: Urgency) -> None:
        if self._has_room(urgency) and self.answer(question) is None:
            self._wanted[urgency] = [question]

    def analysis(self, rules: Rules, chart: Chart) -> Analysis | None:
        key = odds_rules(rules), FrozenChart.of(chart)
        if known := self._analyses.get(key):
            return known
        columns = {}
        for question in _column_questions(*key):
            if (report := self.answer(question)) is None:
                return None
            columns[question.up] = report
        analysis = Analysis(chart, columns)
        self._analyses.put(key, analysis)
        return analysis

    def want_analysis(self, rules: Rules, chart: Chart, urgency: Urgency = Urgency.NOW) -> None:
        key = odds_rules(rules), FrozenChart.of(chart)
        if not self._has_room(urgency) or self._analyses.get(key):
            return
        if missing := [each for each in _column_questions(*key) if not self.answer(each)]:
            self._wanted[urgency] = missing

    def best(self, rules: Rules) -> Best | None:
        rules = odds_rules(rules)
        if known := self._bests.get(rules):
            return known
        columns = {}
        for up in UP_CARDS:
            if (column := self.answer(BestColumnQuestion(rules, up))) is None:
                return None
            columns[up] = column
        chart = chart_of_columns(columns)
        reports = {up: report for up, (_, report) in columns.items()}
        best = Best(chart, Analysis(chart, reports).ev)
        self._bests.put(rules, best)
        return best

    def best_chart(self, rules: Rules) -> Chart | None:
        best = self.best(rules)
        return best.chart if best else None

    def want_best(self, rules: Rules) -> None:
        """It is found a column at a time, so that an edit never waits for it."""
        if self._has_room(Urgency.SOON) and self.best(rules) is None:
            for up in UP_CARDS:
                self.want(BestColumnQuestion(odds_rules(rules), up), Urgency.SOON)

    def ev(self, rules: Rules, chart: Chart | None) -> float | None:
        """A chart of None is the best one."""
        ev = self.answer(_edge_question(rules, chart))
        return None if isinstance(ev, str) else ev

    def want_ev(self, rules: Rules, chart: Chart | None) -> None:
        """The edge alone, for figures at the side: it is asked for when nothing else is."""
        if self._has_room(Urgency.LATER):
            self.want(_edge_question(rules, chart), Urgency.LATER)

    def hand(self, rules: Rules, chart: Chart, position: Position) -> HandValues | str | None:
        """A string says why the hand cannot be valued."""
        return self.answer(hand_question(rules, chart, position))

    def want_hand(self, rules: Rules, chart: Chart, position: Position) -> None:
        self.want(hand_question(rules, chart, position), Urgency.NOW)

    def indices(self, question: IndexSetQuestion) -> IndexSet | str | None:
        """A string says why there are none."""
        answer = self.answer(question)
        return None if isinstance(answer, int) else answer

    def indices_progress(self, question: IndexSetQuestion) -> float:
        return self._steps_done(question) / self._search.steps

    def want_indices(self, question: IndexSetQuestion) -> None:
        """A step at a time, so that an edit's figures can go in between."""
        if self._has_room(Urgency.LONG) and self.indices(question) is None:
            self._wanted[Urgency.LONG] = [replace(question, steps=self._steps_done(question) + 1)]

    def next_request(self) -> str | None:
        """The most urgent of the questions noted since the last call, unless one is still out."""
        wanted, self._wanted = self._wanted, {}
        if self._asked or not wanted:
            return None
        questions = wanted[min(wanted)]
        request = write_questions(questions)
        self._asked = request, questions
        return request

    def receive(self, reply: str) -> None:
        data = json.loads(reply)
        if self._asked and data["request"] == self._asked[0]:
            for question, answer in zip(self._asked[1], data["answers"], strict=True):
                self._take(question, load(question.answer_kind(), answer))
            self._asked = None

    def abandon_request(self) -> None:
        """The worker is gone; what is still wanted will be asked again."""
        self._asked = None

    def _has_room(self, urgency: Urgency) -> bool:
        """Only the first of the most urgent wants is sent. The others come again at each step."""
        return self._asked is None and all(urgency < other for other in self._wanted)

    def _steps_done(self, question: IndexSetQuestion) -> int:
        return self._search.steps_done if self._search.question == question else 0

    def _take(self, question: AnyQuestion, answer: Any) -> None:
        match question:
            case BestColumnQuestion(rules, up):
                codes, report = answer
                self._take(ColumnQuestion(rules, up, codes), report)
            case IndexSetQuestion(steps=steps_done):
                question = replace(question, steps=0)
                if isinstance(answer, int):
                    self._search = _IndexSearch(question, steps_done, answer)
                    return
                self._search = _IndexSearch()
        self._answers[type(question)].put(question, answer)


def hand_question(rules: Rules, chart: Chart | None, position: Position) -> HandQuestion:
    """The chart plays the rest of the hand. Without one, that is played perfectly."""
    return HandQuestion(odds_rules(rules), position, FrozenChart.of(chart) if chart else None)


def _edge_question(rules: Rules, chart: Chart | None) -> EdgeQuestion:
    return EdgeQuestion(odds_rules(rules), FrozenChart.of(chart) if chart else None)


def _column_questions(rules: Rules, chart: FrozenChart) -> Iterator[ColumnQuestion]:
    for up, codes in zip(UP_CARDS, chart.columns, strict=True):
        yield ColumnQuestion(rules, up, codes)
