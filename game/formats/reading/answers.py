"""What only the user can tell, as the reader's questions and the answers to them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.core.errors import InputError, as_tuple, check_kind, one_of, quoted, unknown
from game.core.wording import listed, plural
from game.formats.reading.choices import FILLS, ROW_ORDER_EXAMPLE
from game.formats.reading.sheet import clean
from game.formats.reading.words import PAIR, heading_kind, split_prefix
from game.strategy.chart import DIGIT_CODES, PAIR_CODES

_SPAN = re.compile(r"([a-z]+) *([0-9]{1,2}|[at])(?: *(?:-|–|to) *([0-9]{1,2}|[at]))?")
_PAIR_CARDS = {"a": 11, "t": 10}


@dataclass(frozen=True, slots=True)
class Answers:
    codes: Mapping[str, str] = field(default_factory=dict)
    """Our code for each of the file's, such as {"X": "Rh"}, in any letter case."""
    row_order: str = ""
    """The hands of rows without labels, as in `ROW_ORDER_EXAMPLE`. A range may run downwards."""
    sheets: Sequence[str] = ()
    """The sheets that hold the chart, in a workbook that also has others."""
    fill: str = ""
    """How to fill in the rows that the chart lacks: one of `FILLS`."""

    def __post_init__(self) -> None:
        check_kind("The codes", self.codes, Mapping)
        check_kind("The order of the rows", self.row_order, str)
        for text in (*self.codes, *self.codes.values()):
            check_kind("A code", text, str)
        for code in self.codes.values():
            if code.strip().capitalize() not in PAIR_CODES + DIGIT_CODES:
                raise unknown("code", code, PAIR_CODES)
        sheets = [self.sheets] if isinstance(self.sheets, str) else self.sheets
        object.__setattr__(self, "sheets", as_tuple("The sheets", sheets))
        for name in self.sheets:
            check_kind("A sheet's name", name, str)
        if self.fill != "":
            object.__setattr__(self, "fill", one_of("way to fill in rows", self.fill, FILLS))

    def meaning(self, text: str) -> str | None:
        key = self.key_for(text)
        return None if key is None else self.codes[key].strip().capitalize()

    def key_for(self, text: str) -> str | None:
        """The key of `codes` for a cell's text. One in the same letter case comes first."""
        keys = [key for key in self.codes if clean(key).lower() == text.lower()]
        return min(keys, key=lambda key: clean(key) != text, default=None)

    def row_labels(self) -> list[str]:
        labels = []
        for part in re.split("[,;]", self.row_order.lower()):
            prefix, span = split_prefix(part.strip())
            match = _SPAN.fullmatch(span)
            kind = match and heading_kind(match[1])
            if not (match and kind):
                raise InputError(
                    f"{quoted(part.strip())} names no rows. Write the order like this: "
                    f"{ROW_ORDER_EXAMPLE}."
                )
            first, last = (_PAIR_CARDS.get(n) or int(n) for n in (match[2], match[3] or match[2]))
            if kind == PAIR and match[2] == "a" and last == 10:  # "A-10" starts with the aces.
                first = 1
            step = 1 if first <= last else -1
            labels += [f"{prefix} {kind} {n}".lstrip() for n in range(first, last + step, step)]
        return labels


@dataclass(frozen=True, slots=True)
class CodeQuestion:
    code: str
    """The unknown code, as the file writes it."""
    first_seen: str
    times: int

    def __str__(self) -> str:
        cells = plural(self.times, "cell")
        return f"What does {quoted(self.code)} mean? It stands in {cells}, first {self.first_seen}."


@dataclass(frozen=True, slots=True)
class RowOrderQuestion:
    rows: int

    def __str__(self) -> str:
        return f"The chart's {self.rows} rows have no labels. Which hands are they, in order?"


@dataclass(frozen=True, slots=True)
class SheetQuestion:
    sheets: tuple[str, ...]
    """The sheets that have rows of hands."""
    cause: str

    def __str__(self) -> str:
        return f"{self.cause} Which hold the chart: {listed(map(quoted, self.sheets))}?"


@dataclass(frozen=True, slots=True)
class FillQuestion:
    hands: tuple[str, ...]
    cause: str
    choices: tuple[str, ...]
    """The answers that can fill these hands, from `FILLS`."""

    def __str__(self) -> str:
        return f"{self.cause} Otherwise, how should those rows be filled in?"


Question = CodeQuestion | RowOrderQuestion | SheetQuestion | FillQuestion
