"""What the page asks the analysis worker, and the messages that carry questions and answers.

A question is also the key under which the page keeps its answer.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, get_args

from game.analysis.perfect_report import Exceptions, HandException, PerfectPlay
from game.analysis.position import HandValues, Position
from game.analysis.removal_report import RemovalEffects
from game.analysis.report import ColumnReport
from game.core.codec import Data, Via, dump, load
from game.core.rules import Rules
from game.core.seats import Seats
from game.strategy.chart import UP_CARDS, Chart, Codes
from game.strategy.counting import CountSystem
from game.strategy.index_set import IndexLoss, IndexSet
from game.strategy.indices import Index

A_co = TypeVar("A_co", covariant=True)
Gone = tuple[int, ...]
"""How many cards of each rank left the shoe before the round, ace first. Empty for none."""
_SentCodes = Annotated[Codes, Via(str, " ".join, lambda text: tuple(text.split()))]


class FrozenChart(NamedTuple):
    """A chart that can be a key."""

    columns: tuple[_SentCodes, ...]
    insurance: bool
    even_money: bool

    @staticmethod
    def of(chart: Chart) -> "FrozenChart":
        columns = tuple(map(chart.column, UP_CARDS))
        return FrozenChart(columns, chart.insurance, chart.even_money)

    def thaw(self) -> Chart:
        columns = dict(zip(UP_CARDS, self.columns, strict=True))
        return Chart.of_columns(columns, insurance=self.insurance, even_money=self.even_money)


_SentColumn = Annotated[ColumnReport, Via(Any, ColumnReport.dump, ColumnReport.load)]
"""Every edit waits for one, and its own form is three times as quick as the codec's."""
_SentChart = Annotated[Chart, Via(FrozenChart, FrozenChart.of, FrozenChart.thaw)]
_SentExceptions = Annotated[Exceptions, Via(list[HandException], list, Exceptions)]


@dataclass(frozen=True)
class AnalysisQuestion(Generic[A_co]):
    """Each subclass names the kind of its answer in brackets. A `str` says why there is none."""

    rules: Rules
    answers_kept: ClassVar[int] = 24

    @classmethod
    def answer_kind(cls) -> Any:
        return get_args(vars(cls)["__orig_bases__"][0])[0]


@dataclass(frozen=True)
class ColumnQuestion(AnalysisQuestion[_SentColumn]):
    """What one column of a chart is worth, cell by cell."""

    up: str
    codes: _SentCodes
    answers_kept = 24 * len(UP_CARDS)


@dataclass(frozen=True)
class BestColumnQuestion(AnalysisQuestion[tuple[_SentCodes, _SentColumn]]):
    up: str
    answers_kept = 4 * len(UP_CARDS)


@dataclass(frozen=True)
class EdgeQuestion(AnalysisQuestion[float | str]):
    chart: FrozenChart | None
    """None is the best chart."""
    gone: Gone = ()
    answers_kept = 256


@dataclass(frozen=True)
class HandQuestion(AnalysisQuestion[HandValues | str]):
    position: Position
    chart: FrozenChart | None = None
    """It plays the rest of the hand. Without one, that is played perfectly."""
    gone: Gone = ()
    answers_kept = 64


@dataclass(frozen=True)
class PerfectPlayQuestion(AnalysisQuestion[PerfectPlay | str]):
    gone: Gone


@dataclass(frozen=True)
class BestChartQuestion(AnalysisQuestion[_SentChart | str]):
    gone: Gone


@dataclass(frozen=True)
class ExceptionsQuestion(AnalysisQuestion[_SentExceptions | str]):
    chart: FrozenChart
    gone: Gone


@dataclass(frozen=True)
class RemovalQuestion(AnalysisQuestion[RemovalEffects | str]):
    chart: FrozenChart
    gone: Gone


@dataclass(frozen=True)
class WordsQuestion(AnalysisQuestion[Data]):
    """The answer is the data of a `ChartWords`, a class that a first visit does not download."""

    chart: FrozenChart


@dataclass(frozen=True)
class LossQuestion(AnalysisQuestion[list[IndexLoss]]):
    """Whether an index loses. The answer is empty if it does not."""

    chart: FrozenChart
    """The best one."""
    system: CountSystem
    play: Index | int
    """A number is the insurance index."""
    beside: tuple[Index, ...]
    """The counter's other indices for the same hands."""
    answers_kept = 1024


@dataclass(frozen=True)
class IndexSetQuestion(AnalysisQuestion[IndexSet | int | str]):
    """Until the search for the set is over, the answer is how many steps it takes."""

    chart: FrozenChart
    system: CountSystem
    seats: Seats
    steps: int = 0
    """How far to take the search. It is 0 in a key."""


AnyQuestion = AnalysisQuestion[Any]
QUESTION_KINDS: dict[str, type[AnyQuestion]] = {
    kind.__name__: kind for kind in AnalysisQuestion.__subclasses__()
}


@lru_cache(maxsize=64)
def odds_rules(rules: Rules) -> Rules:
    """Without the rules that no exact figure depends on, so that changing them costs nothing."""
    return rules.change(shuffle_after=0, min_bet=1, max_bet=1)


@lru_cache(maxsize=64)
def index_rules(rules: Rules) -> Rules:
    """Likewise for generated indices, whose worth does depend on the penetration."""
    return rules.change(min_bet=1, max_bet=1)


def write_questions(questions: Sequence[AnyQuestion]) -> str:
    return json.dumps([[type(question).__name__, dump(question)] for question in questions])


def read_questions(text: str) -> list[AnyQuestion]:
    return [load(QUESTION_KINDS[name], data) for name, data in json.loads(text)]
