"""Any chart as a short list of sentences, and the chart that some of those sentences make.

The sentences say how the chart differs from `BASELINE`, and then what is left of that.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from game.core.actions import Action, is_free, offers_even_money
from game.core.hands import HandState
from game.core.rules import Rules
from game.core.totals import Total
from game.core.wording import listed, sentence
from game.formats.casino_card import two_cards
from game.strategy.chart import (
    DIGIT_CODES,
    DIGITS,
    DOUBLED_ROWS,
    FREE_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    TOTAL_ROWS,
    UP_CARDS,
    UP_VALUES,
    Cell,
    Chart,
    plain_row,
    split_digit,
)
from game.strategy.code_words import digit_text
from game.strategy.lookup import rows_at
from game.strategy.presets import chart_preset
from game.strategy.table_chart import PAIR_TOTALS, fallback, row_codes_at, table_chart

BASELINE = "mimic"
BASELINE_WORDS = "hit 16 or less, stand on 17 or more"
_OF_PAIRS = "A pair follows its own sentence before its total's."
_OF_DOUBLES = "Where you may not double, hit, unless the sentence says to stand."
PLAY_NAMES = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
"""By a code's first letter."""

_SAID_FIRST = ("P", "Rs", "Dh", "Ds", "S", "H")
_AFTER_A_DOUBLE = {"S": "stand", "Ds": "redouble", "Rs": "rescue"}
_SHORTEST_RUN = 3
_ROWS_A_SENTENCE = 5


class SentenceKind(StrEnum):
    PLAYS = "plays"
    SURRENDER = "surrender"
    UNSPLIT = "unsplit"
    REST = "rest"
    INSURANCE = "insurance"
    LONG = "long"
    FREE = "free"
    DOUBLED = "doubled"


EXCEPTIONS = (SentenceKind.SURRENDER, SentenceKind.LONG, SentenceKind.FREE)
"""In this order, each goes on top of whatever else is known of its cells."""


class Clause(NamedTuple):
    """One play for some cells.

    Its code is "R" to surrender, "N" to play a pair's total, and "H4" to hit four cards or more.
    """

    code: str
    cells: tuple[Cell, ...]


class Sentence(NamedTuple):
    kind: SentenceKind
    text: str
    clauses: tuple[Clause, ...] = ()


def small_print(rules: Rules) -> str:
    """What holds wherever no sentence says otherwise."""
    lines = [_OF_PAIRS] if rules.max_hands > 1 else []
    if rules.double_on != "none":
        lines.append(_OF_DOUBLES)
        if rules.plays_on_after_a_double:
            lines.append("After a double, stand unless a sentence says otherwise.")
    if FREE_ROWS[0] in rows_at(rules):
        lines.append(
            "A free hand is a split hand that holds only a free bet. "
            "It plays like any other, unless it has a sentence of its own."
        )
    return " ".join(lines)


def sentences_of(chart: Chart, rules: Rules) -> list[Sentence]:
    """All that the chart does at this table, in the chart's order."""
    chart, baseline = table_chart(chart, rules), chart_preset(BASELINE)

    def plays(row: str) -> tuple[str, ...]:
        return tuple(fallback(code) if code[0] == "R" else code for code in _short(chart, row))

    rest = [row for row in HARD_ROWS + SOFT_ROWS if plays(row) == tuple(baseline.row(row))]
    unsplit = [row for row in PAIR_ROWS if chart.row(row) == _short(chart, PAIR_TOTALS[row])]
    found = []
    for block in (HARD_ROWS, SOFT_ROWS, PAIR_ROWS):
        alike: dict[tuple[str, ...], list[str]] = {}
        for row in block:
            if row not in rest + unsplit:
                alike.setdefault(plays(row), []).append(row)
        found += [_plays(chart, rules, rows, codes) for codes, rows in alike.items()]
    found += _surrenders(chart, unsplit)
    if unsplit and rules.max_hands > 1:
        text = f"Never split {_pair_names(unsplit, 'or')}: play the total."
        found.append(
            Sentence(SentenceKind.UNSPLIT, text, (Clause("N", _cells(unsplit, UP_CARDS)),))
        )
    if rest:
        by_play = {code: [row for row in rest if plays(row)[0] == code] for code in "HS"}
        clauses = (Clause(code, _cells(rows, UP_CARDS)) for code, rows in by_play.items() if rows)
        found.append(
            Sentence(SentenceKind.REST, f"Any other total: {BASELINE_WORDS}.", tuple(clauses))
        )
    found += [*_long_hands(chart), *_free_hands(chart, rules), *_doubled_hands(chart)]
    return [*found, Sentence(SentenceKind.INSURANCE, _insurance_text(chart, rules))]


def chart_knowing(known: Iterable[Sentence], whole: Chart) -> Chart:
    """The baseline, changed by some of the sentences of the chart `whole`."""
    chart = chart_preset(BASELINE)
    layers = {kind: at for at, kind in enumerate(EXCEPTIONS, 1)}
    for each in sorted(known, key=lambda each: layers.get(each.kind, 0)):
        if each.kind is SentenceKind.INSURANCE:
            chart.insurance, chart.even_money = whole.insurance, whole.even_money
        for code, cells in each.clauses:
            for cell in cells:
                chart[cell] = _on_top(code, chart[cell])
    return chart


def up_cards_text(ups: Collection[str]) -> str:
    """Such as "2 to 6, 8 or ace"."""
    return listed(_runs(UP_CARDS, ups)).replace("A", "ace")


def play_words(code: str, row: str) -> str:
    """A code's first play, as it is called in that row."""
    return _AFTER_A_DOUBLE[code] if row in DOUBLED_ROWS else PLAY_NAMES[code[0]]


def is_free_play(rules: Rules, row: str, code: str) -> bool:
    """Whether the house pays for the code's double or split, with the row's first two cards."""
    action = {"D": Action.DOUBLE, "P": Action.SPLIT}.get(code[0])
    kind, points = plain_row(PAIR_TOTALS.get(row, row)).split()
    pair = UP_VALUES[PAIR_ROWS.index(row)] if row in PAIR_ROWS else 0
    hand = HandState(Total(int(points), kind == "soft"), pair=pair)
    return action is not None and is_free(rules, hand, action)


def _on_top(code: str, known: str) -> str:
    if code == "R":
        return "Rh" if known == "N" else f"R{known.lower()}"
    if code[0] == "H" and code[1:]:
        return known + code[1:] if known + code[1:] in DIGIT_CODES else known
    return code


def _short(chart: Chart, row: str) -> list[str]:
    """The row as it is for two cards."""
    return [split_digit(code)[0] for code in chart.row(row)]


def _cells(rows: Sequence[str], ups: Sequence[str]) -> tuple[Cell, ...]:
    return tuple(Cell(row, up) for row in rows for up in ups)


def _ups_by_code(codes: Sequence[str | None]) -> dict[str, list[str]]:
    """In the order that they are said. An up card with no code is left out."""
    found: dict[str, list[str]] = {}
    for up, code in zip(UP_CARDS, codes, strict=True):
        if code:
            found.setdefault(code, []).append(up)
    said = sorted(found, key=lambda code: (_SAID_FIRST.index(split_digit(code)[0]), code))
    return {code: found[code] for code in said}


def _plays_text(ups: Mapping[str, Sequence[str]], row: str) -> str:
    """Such as "stand against 2 to 6, otherwise hit"."""
    *first, last = ups
    parts = [_play_text(code, row, f" against {up_cards_text(ups[code])}") for code in ups]
    if sum(map(len, ups.values())) == len(UP_CARDS):
        parts[-1] = f"{'otherwise' if first else 'always'} {_play_text(last, row)}"
    return ", ".join(parts)


def _clauses(rows: Sequence[str], ups: Mapping[str, Sequence[str]]) -> tuple[Clause, ...]:
    return tuple(Clause(code, _cells(rows, each)) for code, each in ups.items())


def _plays(chart: Chart, rules: Rules, rows: Sequence[str], codes: Sequence[str]) -> Sentence:
    ups, own = _ups_by_code(codes), [code for row in rows for code in chart.row(row)]
    text = _plays_text(ups, rows[0])
    # A double on a third card is paid for.
    is_one_play = set(codes) == {"P"} or (set(codes) == {"Dh"} and not rules.double_any_cards)
    if is_one_play and all(is_free_play(rules, row, codes[0]) for row in rows):
        text = f"always take the free {PLAY_NAMES[codes[0][0]]}"
    if any(code[0] == "R" for code in own):
        text += ", unless you surrender"
    if any(code in DIGIT_CODES for code in own):
        text += ". Long hands differ"
    hands = sentence(_hands_text(rows))
    return Sentence(SentenceKind.PLAYS, f"{hands}: {text}.", _clauses(rows, ups))


def _play_text(code: str, row: str, against: str = "") -> str:
    plain, digit = split_digit(code)
    notes = ["stand if you cannot"] if plain == "Ds" and row not in DOUBLED_ROWS else []
    notes += [digit_text(digit)] if digit else []
    return play_words(plain, row) + against + (f" ({'; '.join(notes)})" if notes else "")


def _long_hands(chart: Chart) -> Iterator[Sentence]:
    """Digits are taught apart from the plays that they are exceptions to."""
    for digit in DIGITS:
        ups = {
            row: [
                up
                for up, code in zip(UP_CARDS, chart.row(row), strict=True)
                if split_digit(code)[1] == digit
            ]
            for row in TOTAL_ROWS
        }
        for rows, cells in _in_batches(ups):
            hands = "; ".join(f"{row} against {up_cards_text(ups[row])}" for row in rows)
            text = f"With {digit} or more cards: hit {hands}."
            yield Sentence(SentenceKind.LONG, text, (Clause(f"H{digit}", cells),))


def _free_hands(chart: Chart, rules: Rules) -> Iterator[Sentence]:
    """Only where a free hand plays otherwise than one with money on it."""

    def differences(row: str) -> list[str | None]:
        plain = row_codes_at(chart.row(plain_row(row)), row, rules)
        return [
            own if own != usual else None for own, usual in zip(chart.row(row), plain, strict=True)
        ]

    rows = {row: differences(row) for row in FREE_ROWS if row in chart.hands}
    return _further_rows(
        SentenceKind.FREE,
        "On a free hand",
        {row: codes for row, codes in rows.items() if any(codes)},
    )


def _doubled_hands(chart: Chart) -> Iterator[Sentence]:
    rows = {row: chart.row(row) for row in DOUBLED_ROWS if set(chart.row(row)) != {"S"}}
    return _further_rows(SentenceKind.DOUBLED, "After a double", rows)


def _further_rows(
    kind: SentenceKind, opening: str, codes: Mapping[str, Sequence[str | None]]
) -> Iterator[Sentence]:
    alike: dict[tuple[str | None, ...], list[str]] = {}
    for row, each in codes.items():
        alike.setdefault(tuple(each), []).append(row)
    for shared, rows in alike.items():
        ups, totals = _ups_by_code(shared), [*map(plain_row, rows)]
        blocks = ([row for row in totals if row in block] for block in (HARD_ROWS, SOFT_ROWS))
        hands = ", and ".join(map(_totals_text, filter(None, blocks)))
        yield Sentence(
            kind, f"{opening}, {hands}: {_plays_text(ups, rows[0])}.", _clauses(rows, ups)
        )


def _totals_text(rows: Sequence[str]) -> str:
    """Such as "hard 13 to 16"."""
    kind = rows[0].split()[0]
    return f"{kind} {listed(_runs(TOTAL_ROWS, rows), 'and').replace(f'{kind} ', '')}"


def _hands_text(rows: Sequence[str]) -> str:
    kind = rows[0].split()[0]
    if kind == "pair":
        return f"{'pairs' if len(rows) > 1 else 'a pair'} of {_pair_names(rows, 'and')}"
    if kind == "hard":
        return _totals_text(rows)
    cards = _runs([*map(two_cards, SOFT_ROWS)], [*map(two_cards, rows)])
    return f"{_totals_text(rows)} ({listed(cards, 'and')})"


def _pair_names(rows: Sequence[str], last: str) -> str:
    return listed((f"{row.split()[1].replace('A', 'ace')}s" for row in rows), last)


def _runs(order: Sequence[str], chosen: Collection[str]) -> Iterator[str]:
    for is_chosen, group in groupby(order, chosen.__contains__):
        run = list(group) if is_chosen else []
        yield from [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else run


def _surrenders(chart: Chart, unsplit: Collection[str]) -> Iterator[Sentence]:
    """Surrender is taught apart from the other plays, as it is decided before them."""
    ups = {
        row: [up for up in UP_CARDS if chart[row, up][0] == "R"]
        for row in HARD_ROWS + SOFT_ROWS + PAIR_ROWS
        if row not in unsplit
    }
    pair_of = {total: pair for pair, total in PAIR_TOTALS.items() if pair in ups}

    def part(row: str) -> str:
        pair = pair_of.get(row)
        but = f" (not {two_cards(pair)})" if pair and set(ups[row]) - set(ups[pair]) else ""
        hand = two_cards(row) if row in PAIR_ROWS else row
        return f"{hand}{but} against {up_cards_text(ups[row])}"

    for some, cells in _in_batches(ups):
        text = f"Before any other play, surrender {'; '.join(map(part, some))}."
        yield Sentence(SentenceKind.SURRENDER, text, (Clause("R", cells),))


def _in_batches(ups: Mapping[str, Sequence[str]]) -> Iterator[tuple[list[str], tuple[Cell, ...]]]:
    """The rows that have any up cards, a sentence's worth at a time, with their cells."""
    rows = [row for row in ups if ups[row]]
    for start in range(0, len(rows), _ROWS_A_SENTENCE):
        some = rows[start : start + _ROWS_A_SENTENCE]
        yield some, tuple(Cell(row, up) for row in some for up in ups[row])


def _insurance_text(chart: Chart, rules: Rules) -> str:
    takes = "Always" if chart.insurance else "Never"
    if not offers_even_money(rules):
        return f"{takes} take insurance."
    if chart.insurance == chart.even_money:
        return f"{takes} take insurance {'and' if chart.insurance else 'or'} even money."
    return f"{takes} take insurance, but {'never' if chart.insurance else 'always'} even money."
