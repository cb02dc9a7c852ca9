"""A file of any type as sheets. Text and web pages are cut into cells here."""

import csv
import re
from html.parser import HTMLParser

from game.core.errors import InputError
from game.formats.reading.json_tables import data_sheets, parse_json
from game.formats.reading.sheet import MAX_COLUMNS, MAX_ROWS, ChartSheet, clean, placed, too_large
from game.formats.reading.words import RAISED, heading_kind, known_code, parse_label, up_card
from game.formats.text import FENCE, MAX_BYTES, decode_text
from game.strategy.chart import UP_CARDS

_NOT_TEXT = {
    (b"\xd0\xcf\x11\xe0",): "an old or protected Excel file: save it as .xlsx or CSV",
    (b"%PDF",): "a PDF: copy its table and paste that instead",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture, which cannot be read",
}
_JSON = re.compile(r"""\s*+(?:\{|\[\s*+[\[{"'\]])""")
_PROGRAM = re.compile(
    r"=\s*+[\w.]*+[(\[{]|^[ \t]*+(?:return |export default )?[{\[]|\{\"", re.MULTILINE
)
_SEPARATORS = "\t;|,"
_ENOUGH_CELLS = 8
_SAMPLE_LINES, _SAMPLE_LENGTH = 200, 400
_BLOCKS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "p", "div", "caption", "li"})
_MAX_TAGS = 60_000


def sheets_of(name: str, data: bytes) -> list[ChartSheet]:
    try:
        return _sheets(name, data) or [ChartSheet(name)]
    except InputError as error:
        raise InputError(placed(name, str(error))) from None


def _sheets(name: str, data: bytes) -> list[ChartSheet]:
    if data.startswith((b"PK\3\4", b"PK\5\6")) and len(data) <= MAX_BYTES:
        from game.formats.reading.workbook import workbook_sheets  # noqa: PLC0415 (slow to load)

        return workbook_sheets(name, data)
    for starts, what in _NOT_TEXT.items():
        if data.startswith(starts):
            raise InputError(f"This is {what}.")
    text = re.sub(r"\r\r?\n|\r", "\n", decode_text(data).lstrip("\ufeff"))
    if not text.strip():
        raise InputError("The file is empty.")
    if _JSON.match(unfenced := FENCE.sub("", text)):
        try:
            parsed = parse_json(unfenced)
        except InputError:
            # It may be Python's or JavaScript's form, or have prose after it.
            sheets = _program_sheets(name, text)
            if any(sheet.size for sheet in sheets):
                return sheets
            raise
        return data_sheets(name, [("", parsed)])
    if re.search(r"<t[dh][\s>]", text, re.IGNORECASE):
        return [_WebPage(name, text).sheet]
    sheets = _program_sheets(name, text)
    # A program may hold its table in a long string.
    is_text = not sheets or re.search("\"{3}|'{3}|`", text)
    if is_text and not any(sheet.size for sheet in sheets):
        sheets.insert(0, _text_sheet(name, text))
    return sheets


def _program_sheets(name: str, text: str) -> list[ChartSheet]:
    if not _PROGRAM.search(text):
        return []
    from game.formats.reading.programs import program_sheets  # noqa: PLC0415 (slow to load)

    return program_sheets(name, text)


def _text_sheet(source: str, text: str) -> ChartSheet:
    lines = re.sub("[│┃║]", "|", text).rstrip(", ;\t\n").split("\n", MAX_ROWS)
    if len(lines) > MAX_ROWS:
        raise too_large()
    filled = [line[:_SAMPLE_LENGTH] for line in lines if line.strip(_SEPARATORS)]
    sample = filled[:: len(filled) // _SAMPLE_LINES + 1]
    scores: dict[str, float] = {mark: _score(sample, mark) for mark in _SEPARATORS}
    scores[" "] = _score(sample, " ") / 2  # A space also pads the other separators.
    separator = max(scores, key=scores.__getitem__)
    if scores[separator] < _ENOUGH_CELLS:
        return _one_cell_a_line(source, lines)
    sheet = ChartSheet(source, row_word="line", keeps_gaps=separator != " ")
    for line in lines:
        cells = _cells(line, separator)
        sheet.add(_with_whole_label(cells) if separator == " " else cells)
    return sheet


def _score(lines: list[str], separator: str) -> int:
    """How many cells read as a code or an up card."""
    rows = (_cells(line, separator) for line in lines if separator in line)
    cells = (clean(cell) for row in rows if len(row) > 2 for cell in row if cell)
    return sum(1 for cell in cells if known_code(cell) or up_card(cell))


def _cells(line: str, separator: str) -> list[str]:
    """One line at a time, so that a stray quote cannot swallow those after it."""
    if separator == " ":
        return line.replace(", ", ",").split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        # A spreadsheet that missed the separator saves each line as one quoted cell.
        if len(cells) == 1 and separator in cells[0]:
            return next(csv.reader(cells, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"This is not CSV ({error}).") from None
    return cells


def _with_whole_label(words: list[str]) -> list[str]:
    """Spaces also part the words of a label or a corner, such as "8 or less" or "Soft totals"."""
    for width in (13, len(UP_CARDS)):
        first, rest = words[:-width], words[-width:]
        is_header = {up_card(clean(word)) for word in rest} == set(UP_CARDS)
        is_label = first and not known_code(first[-1]) and parse_label(clean(" ".join(first)))
        if is_header or is_label:
            return [" ".join(first), *rest]
    return words


def _one_cell_a_line(source: str, lines: list[str]) -> ChartSheet:
    """Some web pages' tables are copied so. A row ends after ten codes, or at a second label."""
    sheet = ChartSheet(source, keeps_gaps=False)
    cells = [cell for cell in map(clean, lines) if cell]
    row: list[str] = []
    while cells:
        if set(map(up_card, cells[: len(UP_CARDS)])) == set(UP_CARDS):
            sheet.add(row)
            sheet.add(["", *cells[: len(UP_CARDS)]])
            row, cells = [], cells[len(UP_CARDS) :]
            continue
        cell, is_full = cells.pop(0), len(row) > len(UP_CARDS)
        is_code = known_code(cell) and not (is_full and (heading_kind(cell) or parse_label(cell)))
        if not is_code and (is_full or len(row) == 1):
            sheet.add(row)
            row = []
        row.append(cell)
    sheet.add(row)
    return sheet


class _WebPage(HTMLParser):
    """Reads a page's tables into one sheet, with the text between them as lines of their own."""

    def __init__(self, source: str, markup: str) -> None:
        super().__init__()
        self.sheet = ChartSheet(source)
        self._text: list[str] = []
        self._row: list[str] = []
        self._spans: tuple[int, int] | None = None
        """The colspan and rowspan of the cell being read."""
        self._from_above: dict[int, tuple[str, int]] = {}
        """By column, the text of a cell that spans rows, and how many it has yet to fill."""
        if markup.count("<") > _MAX_TAGS:
            raise too_large()
        try:
            self.feed(f"{markup}<table>")
        except (AssertionError, ValueError):
            raise InputError("This web page is damaged: copy its table and paste that.") from None
        # `close` can take minutes over tags that never end, so their text is only reported.
        self.sheet.asides.append(self.rawdata)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)
        given = dict(attrs)
        if tag in {"td", "th"}:
            self._set_aside()
            self._spans = _span(given.get("colspan")), _span(given.get("rowspan"))
        # A picture of a code may say which it is.
        self._text.append({"sup": RAISED, "br": " ", "img": given.get("alt")}.get(tag) or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in {"td", "th", "tr", "table"}:
            self._end_cell()
        if tag in {"tr", "table"} or (tag in _BLOCKS and not (self._spans or self._row)):
            self._end_row()
        if tag == "table":
            self._from_above.clear()

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in {"script", "style"}:
            self._text.append(data)

    def _set_aside(self) -> None:
        """For text between a row's cells."""
        self.sheet.asides.append("".join(self._text))
        self._text = []

    def _end_row(self) -> None:
        if self._row:
            self._set_aside()
            self._take_from_above()
        if any(cells := self._row or ["".join(self._text).strip()]):
            self.sheet.add(cells)
        self._row, self._text = [], []

    def _end_cell(self) -> None:
        if self._spans:
            self._take_from_above()
            (columns, rows), text = self._spans, "".join(self._text).strip()
            for _ in range(columns):
                self._put(text, rows)
            self._spans, self._text = None, []

    def _take_from_above(self) -> None:
        while above := self._from_above.pop(len(self._row), None):
            self._put(*above)

    def _put(self, text: str, rows: int) -> None:
        if len(self._row) > MAX_COLUMNS:
            raise too_large()
        if rows > 1:
            self._from_above[len(self._row)] = text, rows - 1
        self._row.append(text)


def _span(text: str | None) -> int:
    digits = (text or "").strip()[:4]
    return max(int(digits), 1) if digits.isdecimal() else 1
