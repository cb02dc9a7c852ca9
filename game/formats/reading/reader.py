"""Reads a strategy chart from files in any usual layout. It reports every assumption."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from game.core.errors import InputError, as_tuple, check_kind, quoted, unknown
from game.core.wording import listed
from game.formats.reading.answers import Answers, Question, RowOrderQuestion, SheetQuestion
from game.formats.reading.cell_lists import list_layout
from game.formats.reading.codes import CodeReader, SheetsDisagreeError
from game.formats.reading.gaps import Gaps, passed_over_notes, unreadable_hands
from game.formats.reading.hands import KIND_WORDS, settle_hands
from game.formats.reading.sheet import MAX_CELLS, ChartSheet, HandRow, Layout, placed, too_large
from game.formats.reading.sources import sheets_of
from game.formats.reading.tables import table_layout
from game.formats.reading.words import (
    PAIR,
    SURRENDER,
    heading_kind,
    heading_prefix,
    is_numeric,
    known_code,
    parse_label,
    switch_in,
    yes_or_no,
)
from game.strategy.chart import Chart

_MAX_FILES = 12
_MAX_ROWS_OF_HANDS = 500
_NO_CHART = "This is no strategy chart: it has no table of hands against the dealer's cards 2 to A."


class ChartFile(NamedTuple):
    name: str
    data: bytes


@dataclass(slots=True)
class Reading:
    chart: Chart | None = None
    """None while there are questions."""
    questions: Sequence[Question] = ()
    notes: list[str] = field(default_factory=list)
    """Every convention that was assumed, and all that was passed over, in plain words."""
    filled: dict[str, str] = field(default_factory=dict)
    """The rows that were filled in, each with its one code, or with the `Answers.fill` used."""
    unused: list[str] = field(default_factory=list)
    """The notes that are about answers which matched nothing."""
    sheets: dict[str, bool] = field(default_factory=dict)
    """Each named sheet that has rows of hands, and whether it was read."""


def read_chart(files: Sequence[ChartFile], answers: Answers | None = None) -> Reading:
    """Read one chart from one or more files. Raises `InputError` if they hold no chart."""
    files, answers = as_tuple("The files", files), Answers() if answers is None else answers
    check_kind("The answers", answers, Answers)
    for file in files:
        check_kind("Each file", file, ChartFile)
        check_kind("A file's name", file.name, str)
        check_kind("A file's data", file.data, bytes)
    check_file_count(len(files))
    sheets = [sheet for file in files for sheet in sheets_of(*file)]
    if sum(sheet.size for sheet in sheets) > MAX_CELLS:
        raise too_large()
    layouts = _layouts(sheets)
    if answers.sheets:
        reading = _read(layouts, _chosen_titles(layouts, answers.sheets), answers)
    else:
        reading = _read_likeliest(layouts, answers, may_choose=len(files) == 1)
    reading.notes = list(dict.fromkeys(reading.notes + reading.unused))
    return reading


def check_file_count(count: int) -> None:
    if not 0 < count <= _MAX_FILES:
        raise InputError(f"A chart comes as 1 to {_MAX_FILES} files, not {count}.")


def _layouts(sheets: list[ChartSheet]) -> list[Layout]:
    layouts = [_best_layout(sheet, hands_across=False) for sheet in sheets]
    # Pairs named 2 to A against up cards 2 to A read either way, so they follow the other tables.
    if len(sheets) > 1 and any(layout.hands_across and layout.rows for layout in layouts):
        layouts = [_best_layout(sheet, hands_across=True) for sheet in sheets]
    if any(layout.score[0] for layout in layouts):
        for layout in layouts:
            _drop_tables_of_numbers(layout)
    return layouts


def _best_layout(sheet: ChartSheet, *, hands_across: bool) -> Layout:
    """The way of reading a sheet that accounts for most of it. `hands_across` wins a tie."""
    ways = [table_layout(sheet, hands_across=way) for way in (hands_across, not hands_across)]
    return max(*ways, list_layout(sheet, hands_across=hands_across), key=lambda way: way.score)


def _drop_tables_of_numbers(layout: Layout) -> None:
    """Beside a chart in letters, they hold values or indices. 1 and 0 are marks."""
    tables = [list(rows) for _, rows in groupby(layout.rows, lambda row: row.table)]
    layout.rows = []
    for rows in tables:
        texts = [text for row in rows for text in row.texts]
        numbers = list(filter(is_numeric, texts))
        if len(numbers) > len(texts) / 2 and not set(numbers) <= {"0", "1"}:
            layout.notes.append(
                f"{rows[0].place} starts a table of numbers, which was passed over."
            )
        else:
            layout.rows += rows
    if tables and not layout.rows:
        layout.unread = layout.sheet.rows


def _titles(layouts: list[Layout]) -> list[str]:
    """The sheets that could be chosen: those with a name and rows of hands."""
    return list(dict.fromkeys(x.sheet.title for x in layouts if x.rows and x.sheet.title))


def _chosen_titles(layouts: list[Layout], names: Sequence[str]) -> list[str]:
    titles = {title.strip().lower(): title for title in _titles(layouts)}
    for name in names:
        if not titles:
            raise InputError(f"There is no sheet {quoted(name)}: this chart has no named sheets.")
        if name.strip().lower() not in titles:
            raise unknown("sheet of hands", name, map(quoted, titles.values()))
    return [titles[name.strip().lower()] for name in names]


def _read_likeliest(layouts: list[Layout], answers: Answers, *, may_choose: bool) -> Reading:
    """All visible sheets if they agree, else the one whole chart among them, else a question."""
    visible = [layout for layout in layouts if not layout.sheet.hidden]
    if _titles(layouts) and not any(layout.rows for layout in visible):
        return _sheet_question(layouts, "Only hidden sheets have rows of hands.")
    titles = _titles(visible)
    wholes = _whole_charts(visible, answers) if may_choose and len(titles) > 1 else []
    try:
        reading = _read(layouts, titles, answers)
        if reading.chart or not wholes:
            return reading
    except InputError as error:
        if not (wholes or (may_choose and isinstance(error, SheetsDisagreeError))):
            raise
    if len(wholes) == 1:
        return _read(layouts, wholes[0], answers)
    return _sheet_question(layouts, "The sheets do not add up to one chart.")


def _sheet_question(layouts: list[Layout], cause: str) -> Reading:
    titles = tuple(_titles(layouts))
    return Reading(questions=[SheetQuestion(titles, cause)], sheets=dict.fromkeys(titles, False))


def _whole_charts(layouts: list[Layout], answers: Answers) -> list[list[str]]:
    """Each set of sheets that is a chart by itself: one sheet, or those named for its parts."""
    titles = _titles(layouts)
    surrenders = [title for title in titles if heading_kind(title) == SURRENDER]
    parts = [title for title in titles if heading_kind(title) in KIND_WORDS]
    choices = [[title] for title in titles if title not in surrenders]
    if len(parts) > 1:
        choices.append(parts)
    return [each + surrenders for each in choices if _is_whole(_parted(layouts, each)[0], answers)]


def _is_whole(layouts: list[Layout], answers: Answers) -> bool:
    """It overlooks faults, since a damaged chart must be reported and not passed over."""
    try:
        meanings = settle_hands([x for x in _rows(layouts) if parse_label(x.label)], answers, [])
    except InputError:
        return False
    return {each.kind for each in meanings if not each.prefix} >= KIND_WORDS.keys()


def _parted(layouts: list[Layout], titles: list[str]) -> tuple[list[Layout], list[Layout]]:
    """Those to read, and the rest: hidden sheets, and other sheets of hands in the same files."""
    sources = {layout.sheet.source for layout in layouts if layout.sheet.title in titles}
    kept, left_out = [], []
    for layout in layouts:
        sheet = layout.sheet
        is_rival = layout.rows and sheet.title and sheet.source in sources
        if sheet.title not in titles and (sheet.hidden or is_rival):
            left_out.append(layout)
        else:
            kept.append(layout)
    return kept, left_out


def _read(found: list[Layout], titles: list[str], answers: Answers) -> Reading:
    reading = Reading(sheets={title: title in titles for title in _titles(found)})
    notes, (layouts, left_out) = reading.notes, _parted(found, titles)
    for what, hidden in (("Hidden sheets", True), ("Other sheets of hands", False)):
        if names := [quoted(x.sheet.title) for x in left_out if x.sheet.hidden == hidden]:
            notes.append(f"{what} were passed over: {listed(dict.fromkeys(names), 'and')}.")
    _check_layouts(layouts)
    notes += [note for layout in layouts if layout.rows for note in layout.notes]
    rows = _rows(layouts)
    if not any(row.label for row in rows):
        if not answers.row_order:
            return replace(reading, questions=[RowOrderQuestion(len(rows))])
        rows = _labelled(rows, answers.row_labels())
    elif answers.row_order:
        reading.unused.append("The order given for the rows was not used: they have labels.")

    meanings = settle_hands(rows, answers, notes)
    cells = CodeReader(meanings, answers, notes)
    reading.unused += [
        f"The meaning given for {quoted(key)} was not used: no cell that it fits has that code."
        for key in answers.codes
        if key not in map(answers.key_for, cells.answered)
    ]
    if cells.questions:
        return replace(reading, questions=cells.questions)

    codes = cells.codes()
    searched = layouts + [layout for layout in left_out if layout.sheet.hidden]
    gaps = Gaps({cell.hand for cell in codes}, unreadable_hands(searched, meanings), answers.fill)
    if gaps.question:
        return replace(reading, questions=[gaps.question])
    if answers.fill and not gaps.wanted:
        reading.unused.append("The way given to fill in rows was not used: none needs it.")
    reading.filled = gaps.fill(codes, notes)
    reading.chart = cells.with_surrenders(Chart(codes))
    _read_remarks(reading.chart, [layout.sheet for layout in layouts], notes)
    notes += passed_over_notes(layouts)
    return reading


def _check_layouts(layouts: list[Layout]) -> None:
    """Raise the first fault in the tables, or say that a file holds none."""
    for layout in layouts:
        if layout.fault and (layout.rows or len(layouts) == 1):
            raise layout.fault
    sources = {layout.sheet.source for layout in layouts if layout.rows}
    if lacking := [layout.sheet for layout in layouts if layout.sheet.source not in sources]:
        reasons = (placed(sheet.place(), sheet.obstacle) for sheet in lacking if sheet.obstacle)
        raise InputError(next(reasons, placed(lacking[0].source, _NO_CHART)))
    if not sources:
        raise InputError(_NO_CHART)


def _rows(layouts: list[Layout]) -> list[HandRow]:
    """Where a chart comes in parts, the name of each part is a heading for its rows."""
    parts = [layout for layout in layouts if layout.rows]
    rows = []
    for part in parts:
        kind = part.sheet.named_kind if len(parts) > 1 else None
        prefix = _named_prefix(part) if len(parts) > 1 else ""
        rows += [
            replace(row, section=row.section or kind, prefix=row.prefix or prefix)
            for row in part.rows
        ]
    if len(rows) > _MAX_ROWS_OF_HANDS:
        raise InputError(f"This is no strategy chart: it has {len(rows):,} rows of hands.")
    # "With surrender" may be the title of a whole chart, not the heading of a further table.
    under = [row for row in rows if row.is_surrender]
    codes = {known_code(text) or "" for row in under for text in row.texts}
    if len(under) == len(rows) or any(code.startswith("D") for code in codes):
        for row in under:
            row.section = None
    return rows


def _named_prefix(part: Layout) -> str:
    """From a name such as "Doubled". A sheet named "Free Bet" that has pairs is a whole chart."""
    labels = filter(None, (parse_label(row.label) for row in part.rows))
    if PAIR in {*(label.kind for label in labels), *(row.section for row in part.rows)}:
        return ""
    return (
        heading_prefix(part.sheet.title)[0] or heading_prefix(PurePath(part.sheet.source).stem)[0]
    )


def _labelled(rows: list[HandRow], labels: list[str]) -> list[HandRow]:
    if len(labels) != len(rows):
        raise InputError(f"That order names {len(labels)} rows, but the chart has {len(rows)}.")
    return [replace(row, label=name, section=None) for row, name in zip(rows, labels, strict=True)]


def _read_remarks(chart: Chart, sheets: list[ChartSheet], notes: list[str]) -> None:
    """Set the chart's switches, and point out a heading for surrenders if none was read."""
    switches: dict[str, bool] = {}
    surrenders = [sheet.place() for sheet in sheets if heading_kind(sheet.title) == SURRENDER]
    for sheet in sheets:
        for number, cells in enumerate(sheet.rows):
            if heading_kind(next(filter(None, cells), "")) == SURRENDER:
                surrenders.append(sheet.place(number))
            if switch := switch_in(cells):
                place, name, answer = sheet.place(number), switch[0], yes_or_no(switch[1])
                if answer is None:
                    notes.append(f"{place} speaks of {name}, but says neither yes nor no.")
                elif switches.setdefault(name, answer) != answer:
                    raise InputError(f"{place}: The {name} switch is both yes and no.")
    for name, is_on in switches.items():
        setattr(chart, name, is_on)
    if surrenders and not any(code.startswith("R") for _, code in chart.items()):
        notes.append(
            f"{surrenders[0] or 'The file'} speaks of surrender, but none was read. "
            "Only a table of codes is read, not colours or sentences."
        )
