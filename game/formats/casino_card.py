"""A chart laid out as casinos print it: A,2 for a soft hand, and the real play in every cell."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.cards import value_name
from game.core.rules import Rules
from game.formats.chart_caption import Legend, switch_lines
from game.strategy.chart import (
    DOUBLED_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    Chart,
    plain_row,
)
from game.strategy.lookup import rows_at
from game.strategy.table_chart import UNSPLIT_ACES, table_chart

_ACE_HIGH = 11

LabelledRows = Sequence[tuple[str, Sequence[str]]]
"""Each row's label and codes."""


class CardBlock(NamedTuple):
    title: str
    rows: LabelledRows
    """Neighbouring totals that play alike share a row."""


class CasinoCard(NamedTuple):
    hard: CardBlock
    soft: CardBlock
    pairs: CardBlock
    offers: Sequence[str]
    """Such as "Insurance: no"."""
    further: CardBlock | None
    """The free rows that differ from the plain ones, or the doubled rows that do not just stand."""
    legend: Legend

    @property
    def blocks(self) -> tuple[CardBlock, ...]:
        return self.hard, self.soft, self.pairs, *filter(None, [self.further])

    @property
    def codes(self) -> set[str]:
        return {code for block in self.blocks for _, codes in block.rows for code in codes}


def casino_card(chart: Chart, rules: Rules) -> CasinoCard:
    chart = table_chart(chart, rules)
    soft = _merged(chart, SOFT_ROWS[1:])
    # Aces that cannot be split get a row only if it says more than "hit". "A,A" is the pair's.
    if set(chart.row(UNSPLIT_ACES)) != {"H"}:
        soft.insert(0, ("12", chart.row(UNSPLIT_ACES)))
    further = [row for row in rows_at(rules) if row not in ROWS and _says_more(chart, row)]
    legend = Legend.of((row, chart.row(row)) for row in (*ROWS, *further))
    block = None
    if further:
        is_doubled = further[0] in DOUBLED_ROWS
        block = CardBlock("Doubled" if is_doubled else "Free", _merged(chart, further))
        rest = "Other doubled hands stand." if is_doubled else "Play other free hands as usual."
        legend = legend._replace(notes=[*legend.notes, rest])
    return CasinoCard(
        CardBlock("Hard", _merged(chart, HARD_ROWS)),
        CardBlock("Soft", soft),
        CardBlock("Pair", [(two_cards(row), chart.row(row)) for row in PAIR_ROWS]),
        switch_lines(chart),
        block,
        legend,
    )


def two_cards(row: str) -> str:
    """Such as "A,7" for soft 18, or "8,8" for pair 8."""
    kind, name = row.split()
    return f"{name},{name}" if kind == "pair" else f"A,{value_name(int(name) - _ACE_HIGH)}"


def _says_more(chart: Chart, row: str) -> bool:
    codes = chart.row(row)
    return set(codes) != {"S"} if row in DOUBLED_ROWS else codes != chart.row(plain_row(row))


def _merged(chart: Chart, rows: Sequence[str]) -> list[tuple[str, Sequence[str]]]:
    runs: list[list[str]] = []
    for row in rows:
        if runs and row == _next_total(runs[-1][-1]) and chart.row(row) == chart.row(runs[-1][-1]):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [(_label(list(map(plain_row, run))), chart.row(run[0])) for run in runs]


def _next_total(row: str) -> str:
    kind, _, points = row.rpartition(" ")
    return f"{kind} {int(points) + 1}"


def _label(rows: Sequence[str]) -> str:
    """Such as "13–16", "17+" or "A,2–3"."""
    names = [two_cards(row) if row in SOFT_ROWS else row.split()[1] for row in rows]
    first, last = names[0], names[-1].removeprefix("A,")
    if len(rows) == 1:
        return first
    return f"{first}+" if rows[-1] == HARD_ROWS[-1] else f"{first}–{last}"
