"""Any source of a chart as rows of text cells, and the rows of hands that are found in those."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePath

from game.core.errors import InputError
from game.formats.reading.words import RAISED, SURRENDER, kind_in_name, known_code, parse_label

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5000, 200, 20_000
_MAX_CELL_TEXT = 200

_PLAIN = str.maketrans(
    "\u2010\u2011\u2012–—−’“”", '------\'""', "\ufeff\u200b\u200e\u200f\ufe0e\ufe0f`"
)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\\(?=[-+<>*])")
# Stars in pairs are Markdown's emphasis. Any other star is a mark, as in "D*".
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3})( ?[^\s*](?:\\\*|[^*])*+\**?)(?<![\s\\])\1(?!\*)")
_RAISED_LETTER = "[²³¹ʰ-ʸˡ-ˣᴬ-ᵡᶜ-ᶿ⁰-⁹ⁿ]"
_RAISED_START = re.compile(rf"(?i:<sup\b[^<>]*>)|(?<!{_RAISED_LETTER})(?={_RAISED_LETTER})")
_RAISED_SIGN = re.compile(r"(?<=.)\^(?=[^\w\[(])")
_GUARDED_TEXT = re.compile(r'=?"(.*)"|\'(.*?)\'?')
_WHOLE_FLOAT = re.compile(r"([0-9]+)[.,]0+")
_RULED_LINE = re.compile(r"[:+=-]{2,}|[:+=_ -]{3,}")

Grid = list[list[str]]


@dataclass(slots=True)
class ChartSheet:
    source: str
    """The file, for messages."""
    title: str = ""
    """A sheet's name or a JSON key, which may say what kind of hands it holds."""
    row_word: str = ""
    """"line" or "row", where the user can find one by its number."""
    rows: Grid = field(default_factory=list)
    size: int = 0
    """The number of cells, not counting the empty ones that end a row."""
    keeps_gaps: bool = True
    """False where an empty cell leaves no trace, so that a short row's columns are unknown."""
    hidden: bool = False
    obstacle: str = ""
    """Why its cells could not be read, if so."""
    asides: list[str] = field(default_factory=list)
    """Text that is in no cell, such as a comment. It is never read, only reported."""

    def add(self, cells: list[str]) -> None:
        texts = [cell.strip() for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        self.size += len(texts)
        if len(self.rows) >= MAX_ROWS or len(texts) > MAX_COLUMNS or self.size > MAX_CELLS:
            raise too_large()
        self.rows.append([clean(text[:_MAX_CELL_TEXT]) for text in texts])
        self.asides += filter(None, (text[_MAX_CELL_TEXT:] for text in dict.fromkeys(texts)))

    @property
    def named_kind(self) -> str | None:
        """The kind of hands that its own name or its file's speaks of."""
        return kind_in_name(self.title) or kind_in_name(PurePath(self.source).stem)

    def place(self, row: int | None = None, word: str = "") -> str:
        """Such as "chart.xlsx, Soft, row 4"; rows count from 0."""
        number = "" if row is None or not self.row_word else f"{word or self.row_word} {row + 1}"
        return ", ".join(filter(None, (self.source, self.title[:40], number)))


@dataclass(slots=True)
class HandRow:
    """One row of a table, with its label and codes as the file writes them."""

    place: str
    label: str
    codes: list[tuple[str, str]]
    """Up cards with the text under each; a ten may come four times."""
    section: str | None
    """The kind of hands that a heading or a type column gives it."""
    sheet: str
    """The title of its sheet."""
    table: str
    """Where its table starts, which tells one table's rows from the next one's."""
    prefix: str = ""
    """"free" or "doubled", where a heading or a type column says so."""

    @property
    def is_surrender(self) -> bool:
        """Whether it is in a separate table that says when to surrender."""
        return self.section == SURRENDER

    @property
    def texts(self) -> list[str]:
        return [text for _, text in self.codes if text]


@dataclass(slots=True)
class Layout:
    """What one way of reading a sheet finds."""

    sheet: ChartSheet
    unread: Grid
    """A copy of the sheet's cells. Reading a cell rubs it out, and what is left gets reported."""
    rows: list[HandRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hands_across: bool = False
    header_assumed: bool = False
    fault: InputError | None = None
    """The first error found. It is raised only if this way of reading the sheet is chosen."""

    @property
    def score(self) -> tuple[float, float]:
        """Known codes in labelled rows, then cells to break a tie. Halved if there is no header."""
        texts = (text for row in self.rows if parse_label(row.label) for text in row.texts)
        known, cells = sum(map(bool, map(known_code, texts))), sum(len(x.codes) for x in self.rows)
        return (known / 2, cells / 2) if self.header_assumed else (known, cells)

    def refuse(self, place: str, message: str) -> None:
        self.fault = self.fault or InputError(placed(place, message))


def placed(place: str, message: str) -> str:
    return f"{place}: {message}" if place else message


def too_large() -> InputError:
    limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells"
    return InputError(f"This is too large for a chart: it has over {limits}.")


@lru_cache(maxsize=1024)
def clean(cell: str) -> str:
    """A cell's text without the padding, markup and quoting that editors and spreadsheets add."""
    text = _RAISED_START.sub(RAISED, html.unescape(cell))
    text = _RAISED_SIGN.sub("", _MARKUP.sub("", _EMPHASIS.sub(r"\2", text)))
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())
    if guarded := _GUARDED_TEXT.fullmatch(text):
        text = (guarded[1] or guarded[2] or "").strip()
    if whole := _WHOLE_FLOAT.fullmatch(text):
        return whole[1]
    return "" if _RULED_LINE.fullmatch(text) else text.strip("_")
