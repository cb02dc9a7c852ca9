"""A chart in words: its sentences in order of the money that they save, each with its reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import NamedTuple

from game import analysis
from game.analysis.report import NEGLIGIBLE
from game.analysis.wording import edge_text, points
from game.core.display import Displayed, Row, Summary, percent, signed
from game.core.errors import check_whole
from game.core.rules import Rules
from game.formats.chart_data import StoredChart
from game.strategy.chart import Chart
from game.strategy.table_chart import table_chart
from game.training.reasons import Reason, Reasoner
from game.training.sentences import (
    BASELINE_WORDS,
    Sentence,
    chart_knowing,
    sentences_of,
    small_print,
)

_MILESTONES = (5, 10)
_LINE = 92


class SentenceReport(NamedTuple):
    sentence: Sentence
    saves: float
    """The `ev` lost by forgetting this sentence alone, and falling back on the baseline."""
    ev: float
    """Of the baseline with this sentence and all those before it."""
    reasons: Sequence[Reason]

    @property
    def text(self) -> str:
        return self.sentence.text


class Milestone(NamedTuple):
    """What it is worth to know the first few sentences."""

    known: int
    name: str
    share: float | None
    ev: float


@dataclass(frozen=True, slots=True, repr=False)
class ChartWords(Displayed):
    """The baseline is the preset "mimic". Values are exact, in bets a round."""

    rules: Rules
    chart: StoredChart
    """As it plays at this table, with no N or Ph."""
    baseline_ev: float
    sentences: Sequence[SentenceReport]

    @property
    def ev(self) -> float:
        return self.sentences[-1].ev

    @property
    def milestones(self) -> list[Milestone]:
        """At five, ten and all, as far as there are so many sentences."""
        total = len(self.sentences)
        names = {count: f"First {count}" for count in _MILESTONES} | {total: f"All {total}"}
        return [
            Milestone(count, name, self.share(count), self.sentences[count - 1].ev)
            for count, name in names.items()
            if count <= total
        ]

    def share(self, count: int) -> float | None:
        """How much of the gain over the baseline the first sentences bring. None without a gain."""
        check_whole("The number of sentences", count, 1, len(self.sentences))
        gain = self.ev - self.baseline_ev
        part = self.sentences[count - 1].ev - self.baseline_ev
        return part / gain if gain > NEGLIGIBLE else None

    def rows(self) -> list[Row]:
        """A row for each sentence."""
        return [
            {"sentence": each.text, "saves": each.saves, "ev": each.ev, "share": self.share(count)}
            for count, each in enumerate(self.sentences, 1)
        ]

    def explained(self) -> str:
        """As it prints, but with each sentence's reasons beneath it."""
        return self._summary(with_reasons=True).text()

    def _summary(self, *, with_reasons: bool = False) -> Summary:
        table = [("Sentences known", "Edge", "Share of the gain")]
        table.append(("None", edge_text(self.baseline_ev), ""))
        for _, name, share, ev in self.milestones:
            table.append((name, edge_text(ev), "" if share is None else percent(share, 1)))
        lines = []
        for number, each in enumerate(self.sentences, 1):
            worth = f"{'Saves' if each.saves > 0 else 'Loses'} {points(abs(each.saves))} points."
            lines.append(f"{number:2}. {each.text} {worth if each.saves else ''}".rstrip())
            lines += map(_reason_lines, each.reasons if with_reasons else ())
        title = f"The chart in words, against copying the dealer ({BASELINE_WORDS})"
        return Summary(title, [table], [*lines, "", small_print(self.rules)])


def chart_in_words(rules: Rules, chart: Chart) -> ChartWords:
    """Sentences that say all that the chart does at this table, the most valuable first."""
    played, sentences = table_chart(chart, rules), sentences_of(chart, rules)

    def evs(choices: Iterable[Sequence[Sentence]]) -> list[float]:
        return analysis.expected_values(rules, (chart_knowing(each, played) for each in choices))

    all_but_one = ([other for other in sentences if other is not each] for each in sentences)
    whole, *without = evs([sentences, *all_but_one])
    saves = {
        each: whole - ev if abs(whole - ev) > NEGLIGIBLE else 0.0
        for each, ev in zip(sentences, without, strict=True)
    }
    sentences.sort(key=lambda each: -saves[each])
    baseline, *so_far = evs(sentences[:count] for count in range(len(sentences) + 1))
    reasons = Reasoner(rules, played).reasons(sentences)
    reports = map(SentenceReport, sentences, map(saves.__getitem__, sentences), so_far, reasons)
    return ChartWords(rules, played, baseline, list(reports))


def _reason_lines(reason: Reason) -> str:
    values = ", ".join(f"{play} {signed(value, 2)}" for play, value in reason.values.items())
    example = f" With {reason.example}, in bets: {values}." if reason.example else ""
    text = f"{reason.play}: {reason.text}{example}"
    return fill(text, _LINE, initial_indent="    - ", subsequent_indent="      ")
