"""Finds the rows in a sheet of tables, with the hands running down or across."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise, zip_longest

from game.core.errors import quoted
from game.formats.reading.sheet import MAX_COLUMNS, ChartSheet, Grid, HandRow, Layout
from game.formats.reading.words import (
    SURRENDER,
    heading_kind,
    heading_prefix,
    is_fraction,
    is_numeric,
    known_code,
    parse_label,
    switch_in,
    up_card,
    words_in,
)
from game.strategy.chart import UP_CARDS

VALUES_NOTE = "The values beside the plays were passed over."
_TEN = len(UP_CARDS)
_MOST_OF_A_ROW = 7
"""This many codes or up cards, out of ten, make a line look like a row or a header."""
_USUAL_UPS = {_TEN: UP_CARDS, 13: (*UP_CARDS[:-1], "10", "10", "10", "A")}
_LONGEST_MARK = 3
_TYPE_WORDS = frozenset({"type", "kind", "category", "section", "table", "group"})
_LEGEND_WORDS = frozenset({"key", "legend", "codes", "actions"})
_DEALERS_RULE = re.compile(r"(?:soft|[hs]) ?17", re.IGNORECASE)

Header = dict[int, str]
"""The up card of each column of codes."""


def table_layout(sheet: ChartSheet, *, hands_across: bool) -> Layout:
    grid = [_with_corner(cells, below) for cells, below in pairwise([*sheet.rows, []])]
    if hands_across and not _TEN <= len(grid) <= MAX_COLUMNS:
        return Layout(sheet, grid)
    layout = Layout(sheet, [list(cells) for cells in grid], hands_across=hands_across)
    grid = [[] if _is_legend(cells) else cells for cells in grid]
    if hands_across:
        grid, layout.unread = _turned(grid), _turned(layout.unread)
    _blank_columns_of_numbers(grid, layout)
    # Tables that stand side by side are read one strip at a time.
    headers = max(map(_headers, grid), key=len, default=[])
    edges = [0, *(max(header) + 1 for header in headers[:-1]), MAX_COLUMNS + 1]
    assumed = {} if headers or hands_across else _assumed_header(grid, layout)
    for left, right in pairwise(edges):
        strip = _Strip(layout, left, assumed)
        for number, cells in enumerate(grid):
            # One code past the edge is kept, so that a row which is too long gets refused.
            runs_on = right < len(cells) and all(map(_is_only_code, cells[right - 1 : right + 1]))
            strip.read(number, cells[left : right + 1 if runs_on else right])
    if hands_across:
        layout.unread = _turned(layout.unread)
        layout.notes.append("The hands run across and the dealer's cards down.")
    return layout


def _is_only_code(text: str) -> bool:
    """Not such as "S4" or "D4", which may also be a label or an up card."""
    return bool(known_code(text)) and not parse_label(text)


def _turned(grid: Grid) -> Grid:
    return [list(cells) for cells in zip_longest(*grid, fillvalue="")]


def _with_corner(cells: list[str], below: list[str]) -> list[str]:
    """A line of up cards or of hands may lack the empty cell above the labels."""
    is_short = len(cells) + 1 == len(below) and len(set(cells)) > _MOST_OF_A_ROW
    return ["", *cells] if is_short and all(map(parse_label, cells)) else list(cells)


def _blank_columns_of_numbers(grid: Grid, layout: Layout) -> None:
    columns = _value_columns(grid)
    if columns:
        layout.notes.append(VALUES_NOTE)
    if _are_rows_numbered(grid):
        columns.append(0)
    for cells, unread in zip(grid, layout.unread, strict=False):
        for at in columns:
            if len(cells) > max(at, 2):
                cells[at], unread[at] = "", "" if is_numeric(cells[at]) else cells[at]


def _value_columns(grid: Grid) -> list[int]:
    """In a table that has a column of values beside each column of plays."""
    counts = Counter(
        at
        for cells in grid
        for at, (left, cell) in enumerate(pairwise(cells), 1)
        if is_fraction(cell) and known_code(left)
    )
    columns = [at for at, count in counts.items() if count >= _MOST_OF_A_ROW]
    return columns if len(columns) >= _TEN else []


def _are_rows_numbered(grid: Grid) -> bool:
    """A data frame saves 0, 1, 2 … before the labels."""
    rows = [cells for cells in grid if len(cells) > 2 and cells[0].isdecimal()]
    starts = {int(cells[0]) - at for at, cells in enumerate(rows)}
    labels = [cells[1] for cells in rows if parse_label(cells[1]) or heading_kind(cells[1])]
    is_counted = starts in ({0}, {1}) and len(labels) == len(rows) > _MOST_OF_A_ROW
    return is_counted and max(map(len, labels)) > 1  # Single digits would be codes.


def _headers(cells: list[str]) -> list[Header]:
    """Each run of a line's cells that names every up card."""
    headers = []
    filled = [at for at, cell in enumerate(cells) if cell]
    for _, group in groupby(filled, lambda at: bool(up_card(cells[at])) or cells[at].isdigit()):
        run = list(group)
        # A corner may look like an up card, as "x" and "0" do.
        if len(run) - 1 in _USUAL_UPS and (run[0] == 0 or cells[run[0]].lower() in {"x", "0"}):
            del run[0]
        if len(run) < _TEN:
            continue
        # Tables side by side may have empty corners between them.
        width = next((each for each in _USUAL_UPS if len(run) % each == 0), len(run))
        parts = [run[start : start + width] for start in range(0, len(run), width)]
        found = [{at: up_card(cells[at]) or "" for at in part} for part in parts]
        if all(set(header.values()) == set(UP_CARDS) for header in found):
            headers += found
    return headers


def _assumed_header(grid: Grid, layout: Layout) -> Header:
    """For a sheet with no header: the ten or thirteen columns in which most lines have codes."""
    choices: Counter[tuple[int, ...]] = Counter()
    for cells in grid:
        filled = [at for at, cell in enumerate(cells) if cell]
        columns = [at for at in filled if known_code(cells[at])]
        if len(columns) not in _USUAL_UPS and filled and parse_label(cells[filled[0]]):
            columns = filled[1:]  # The codes may be the file's own.
        if len(columns) in _USUAL_UPS and len({cells[at] for at in columns}) < _MOST_OF_A_ROW:
            choices[tuple(columns)] += 1
    if not choices:
        return {}
    usual = choices.most_common(1)[0][0]
    ups = "2 to 10" if len(usual) == _TEN else "2 to K"
    layout.header_assumed = True
    layout.notes.append(f"The columns have no header, and were taken as {ups} and A.")
    return dict(zip(usual, _USUAL_UPS[len(usual)], strict=True))


class _Strip:
    """Reads one column of tables from the top, keeping the latest header and heading."""

    def __init__(self, layout: Layout, left: int, header: Header) -> None:
        self._layout, self._sheet, self._left, self._header = layout, layout.sheet, left, header
        self._number, self._table = 0, self._sheet.place()
        self._title_after: list[str] = []
        """The words that head the column after the codes."""
        self._section: str | None = None
        self._heading: str | None = None
        """The kind of hands in a heading that no row has followed yet."""
        self._prefix, self._is_prefix_for_one_kind = "", False
        self._named_kind = self._sheet.named_kind
        self._previous = "other"
        """What the line above was: "row", "heading", which includes a header, or "other"."""
        self._seen: set[str] = set()
        """The texts in the rows so far."""
        self._last_type = ""

    def read(self, number: int, cells: list[str]) -> None:
        self._number = number
        if not any(cells):
            self._previous = "heading" if self._previous == "heading" else "other"
        elif header := next(iter(_headers(cells)), None) or self._surrender_header(cells):
            self._start_table(header, cells)
            self._previous = "heading"
        elif self._read_row(cells):
            self._previous, self._heading = "row", None
        else:
            self._previous = "heading" if self._read_heading(cells) else "other"
            self._check_for_damaged_header(cells)

    @property
    def _place(self) -> str:
        return self._sheet.place(self._number, "column" if self._layout.hands_across else "")

    @property
    def _in_surrender(self) -> bool:
        return (self._section or self._named_kind) == SURRENDER

    @property
    def _has_type_column(self) -> bool:
        """Whether the column after the codes says hard, soft or pair, perhaps as H, S or P."""
        return not _TYPE_WORDS.isdisjoint(self._title_after)

    def _rub_out(self, columns: Iterable[int]) -> None:
        unread = self._layout.unread[self._number]
        for at in columns:
            if self._left + at < len(unread):
                unread[self._left + at] = ""

    def _start_table(self, header: Header, cells: list[str]) -> None:
        self._header, self._table = header, f"{self._sheet.place()} {self._number} {self._left}"
        self._rub_out(header)
        self._title_after = words_in(next(filter(None, cells[max(header) + 1 :]), ""))
        # Forget the last table's heading: this one may have its own, in unknown words.
        self._section = self._heading
        self._read_heading(cells[: min(header)])

    def _surrender_header(self, cells: list[str]) -> Header:
        """A surrender table may have only the columns that it needs, such as 9, 10 and A."""
        corner = next(filter(None, cells))
        names = f"{self._section} {self._sheet.title} {self._sheet.source} {corner}"
        if SURRENDER not in names.lower():
            return {}
        header = {at: up for at, cell in enumerate(cells) if at and (up := up_card(cell))}
        rest = (at for at in range(min(header, default=0), len(cells)) if cells[at])
        if not ({"10", "A"} <= set(header.values()) and all(at in header for at in rest)):
            return {}
        self._heading = SURRENDER
        return header

    def _read_heading(self, cells: list[str]) -> bool:
        texts = list(dict.fromkeys(filter(None, cells)))
        # "Split, yes" is a rule and "Split, P" a legend.
        first = texts[0] if texts and not any(map(known_code, texts[1:])) else ""
        prefix, kind = heading_prefix(first)
        if prefix:
            self._prefix, self._is_prefix_for_one_kind = prefix, kind is not None
            self._section = self._heading = kind
            return True
        if kind := heading_kind(" ".join(texts)) or heading_kind(first):
            self._section = self._heading = kind
            # "Doubled" may stand over "Hard" and "Soft", but "Doubled hard" ends at "Soft".
            if self._is_prefix_for_one_kind:
                self._prefix = ""
        return kind is not None

    def _check_for_damaged_header(self, cells: list[str]) -> None:
        """For a line that is no row. Rows must not be read under the wrong header, or none."""
        ups = set(map(up_card, cells)) - {None}
        is_header = len(ups) >= _MOST_OF_A_ROW and "2" in ups and len(cells) < 2 * _TEN
        codes = list(filter(known_code, cells))
        if len(codes) >= _TEN and not self._header:
            self._layout.refuse(self._place, f"{len(codes)} codes stand under no up cards.")
        elif is_header and not any(map(_is_only_code, codes)):
            missing = [up for up in UP_CARDS if up not in ups]
            fault = f"has no column for the up card {missing[0]}" if missing else "is not clear"
            self._layout.refuse(self._place, f"The header {fault}.")

    def _read_row(self, cells: list[str]) -> bool:
        is_heading = len(set(filter(None, cells))) == 1 and heading_kind(max(cells))
        # With the hands across, a lone "Split" beside an up card is a code that has slid there.
        is_code = self._layout.hands_across and cells.index(max(cells)) in self._header
        if not self._header or (is_heading and not is_code) or switch_in(cells):
            return False
        shift = 1 if _has_unquoted_label(cells, self._header) else 0
        columns = [at + shift for at in self._header]
        before, after = cells[: columns[0]], cells[columns[-1] + 1 :]
        type_cell = next(filter(None, after if self._has_type_column else after[:1]), "")
        naming = _label_columns(before)
        label = ",".join(cells[at] for at in naming)
        if self._has_type_column and len(type_cell) == 1 and label.isdecimal():
            label = type_cell + label
            naming.append(cells.index(type_cell, columns[-1] + 1))
        texts = self._spread(label, [cells[at] if at < len(cells) else "" for at in columns])
        if not self._is_row(label, texts):
            return False
        self._rub_out(naming + columns)
        self._section = next(filter(None, map(_type_in, [*before, type_cell])), self._section)
        self._check_columns(texts, after, is_short=len(cells) <= columns[-1])
        self._last_type = type_cell
        codes = list(zip(self._header.values(), texts, strict=True))
        prefix, kind = heading_prefix(type_cell)
        section, title = kind or self._section, self._sheet.title
        row = HandRow(
            self._place, label, codes, section, title, self._table, prefix or self._prefix
        )
        self._layout.rows.append(row)
        self._seen.update(texts)
        return True

    def _spread(self, label: str, texts: list[str]) -> list[str]:
        """Copy a word that stands alone at the start of a row, such as "Stand", along the row."""
        word = texts[0]
        is_alone = len(word) > 2 and known_code(word) and not (word[-1].isdigit() or any(texts[1:]))
        # A word that other rows use may be a row that was cut short.
        is_cut_short = word in self._seen and not word.lower().startswith(("always ", "never "))
        if not (is_alone and self._continues_table(label)) or is_cut_short or self._in_surrender:
            return texts
        self._layout.notes.append(f"{quoted(word)} was taken for its whole row.")
        return [word] * len(texts)

    def _continues_table(self, label: str) -> bool:
        """The rule "Soft 17, Stand" may follow a table, and is no row of it."""
        is_hand = parse_label(label) and not _DEALERS_RULE.fullmatch(label)
        return bool(is_hand) and self._previous != "other"

    def _is_row(self, label: str, texts: list[str]) -> bool:
        """A hand's line in a table is a row even if it is empty, so that it is accounted for."""
        given = [text for text in texts if text]
        known = [text for text in given if known_code(text)]
        if len(known) >= _MOST_OF_A_ROW:
            return True
        if not label:  # With the hands across, one code too many in a line ends up here.
            is_stray = self._layout.hands_across and self._previous == "row"
            return is_stray and bool(known) and known == given
        if not parse_label(label):  # Such as "16 (not 8,8)", which must be refused by name.
            marks = (text in known or len(text) == 1 or text in self._seen for text in given)
            return any(texts[1:]) and all(marks) and any(map(parse_label, words_in(label)))
        if self._in_surrender and given:  # It may fill only a few cells, and with any mark.
            return True
        is_short = all(len(text) <= _LONGEST_MARK or is_numeric(text) for text in given)
        is_prose = not (known or is_short or len(set(given)) < len(given))
        return not is_prose and (any(texts[1:]) or self._continues_table(label))

    def _check_columns(self, texts: list[str], after: list[str], *, is_short: bool) -> None:
        """Refuse a row whose codes may have slid to the left or the right."""
        extra, beyond, *_ = *after, "", ""
        may_be_type = self._has_type_column or (_type_in(extra) and _type_in(self._last_type))
        is_type = may_be_type and not (_type_in(beyond) or len(beyond) == 1)
        is_remark = self._title_after and not beyond and len(extra) > 3 * max(map(len, texts))
        if known_code(extra) and not (is_type or is_remark):
            self._layout.refuse(self._place, f"{quoted(extra)} stands under no up card.")
        # A type such as "Split" reads as a code if it has slid into the last column.
        has_slid = self._has_type_column and not any(after) and texts[-1] == self._last_type != ""
        # Surrenders are against the last up cards, so they do not start a row.
        is_closed_up = self._in_surrender and texts[0] and self._header[min(self._header)] != "A"
        has_lost_gaps = not self._sheet.keeps_gaps and any(texts) and not all(texts)
        if has_slid or has_lost_gaps or (is_short and is_closed_up):
            self._layout.refuse(
                self._place,
                "It is not clear which up cards these codes are for. Give the row a cell for "
                "each, with commas or tabs between them.",
            )


def _has_unquoted_label(cells: list[str], header: Header) -> bool:
    """Whether a label such as A,7 takes two cells, which pushes the codes to the right."""
    start = min(header)
    if not (0 < start < len(cells) and up_card(cells[start])):
        return False
    label = parse_label(f"{cells[start - 1]},{cells[start]}")
    # Where the codes are digits, only the row's length can tell.
    is_clear = len(cells) > max(header) + 1 or not any(map(up_card, cells[start + 1 :]))
    return bool(label and label.exact) and is_clear


def _label_columns(before: list[str]) -> list[int]:
    """Of the cells before a row's codes. Text such as "Your hand" may run up the table's side."""
    columns = [at for at, cell in enumerate(before) if cell and not _type_in(cell)]
    if parse_label(",".join(before[at] for at in columns)):
        return columns
    return [at for at in columns if parse_label(before[at])] or columns


def _type_in(cell: str) -> str | None:
    return None if parse_label(cell) else heading_kind(cell)


def _is_legend(cells: list[str]) -> bool:
    """Whether a line explains the codes, as "H, Hit, S, Stand" does."""
    texts = list(filter(None, cells))
    explained = [
        short
        for short, long in pairwise(texts)
        if len(short) < len(long) and known_code(short) and known_code(short) == known_code(long)
    ]
    is_named = bool(texts) and not _LEGEND_WORDS.isdisjoint(words_in(texts[0]))
    return len(explained) > 2 or (is_named and not _headers(cells))
