"""Finds the rows in a list of cells: on each line a hand, an up card and a code, in any order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.core.errors import quoted
from game.core.wording import listed
from game.formats.reading.sheet import ChartSheet, HandRow, Layout
from game.formats.reading.words import (
    ACE,
    CODE_TITLES,
    DOUBLED,
    FREE,
    HARD,
    PAIR,
    SOFT,
    SURRENDER,
    heading_kind,
    heading_prefix,
    is_fraction,
    is_split,
    kind_in_name,
    known_code,
    parse_label,
    split_prefix,
    up_card,
    words_in,
    yes_or_no,
)
from game.strategy.chart import UP_CARDS

_WIDTHS, _LENGTHS = range(3, 13), range(30, 1001)
_DEALER_WORDS = frozenset({"dealer", "up", "upcard", "dealercard", "house"})
_TYPE_LETTERS = {"h": HARD, "s": SOFT, "p": PAIR}
_NOTHING = frozenset({"", "-", "na", "n/a", "nan", "none", "null"})
_SPLIT, _DOUBLE = "split", "double"


class _Columns(NamedTuple):
    up: int
    code: int
    label: list[int]
    """Two, where a hand is given as two cards, or totals and pairs have a column each."""
    kind: list[int]
    flags: dict[int, str]
    """The columns of yes and no, each with what it is about."""


class _ListedCell(NamedTuple):
    place: str
    kind: str | None
    label: str
    up: str
    code: str
    flags: dict[str, bool | None]


def list_layout(sheet: ChartSheet, *, hands_across: bool) -> Layout:
    """If two columns could each be the up card, `hands_across` picks the first of them."""
    layout = Layout(sheet, [list(cells) for cells in sheet.rows])
    lines = {number: cells for number, cells in enumerate(sheet.rows) if _is_entry(cells)}
    if len(lines) not in _LENGTHS:
        return layout
    usual = Counter(map(len, lines.values())).most_common(1)[0][0]
    above = [at for at in range(min(lines)) if usual <= len(sheet.rows[at]) <= _WIDTHS[-1]]
    titles = sheet.rows[above[-1]] if above else [""] * usual
    padded = {at: cells + [""] * (len(titles) - len(cells)) for at, cells in enumerate(sheet.rows)}
    columns = _find_columns(titles, [padded[number] for number in lines], hands_across)
    if columns is None:
        return layout
    layout.hands_across = columns.up < columns.label[0]
    layout.notes.append(f"Each line is one cell, with the up card in column {columns.up + 1}.")
    used = {columns.up, columns.code, *columns.label, *columns.kind, *columns.flags}
    if others := [(at, title) for at, title in enumerate(titles) if at not in used]:
        names = (quoted(title) if title else f"column {at + 1}" for at, title in others)
        layout.notes.append(f"Passed over: {listed(names, 'and')}.")
    if above and all(titles[1:]):
        layout.unread[above[-1]] = []
    rows: dict[tuple[str | None, str], HandRow] = {}
    for cell in _with_flags(list(_cells(layout, padded, columns, len(titles))), layout):
        row = HandRow(cell.place, cell.label, [], cell.kind, sheet.title, sheet.place())
        rows.setdefault((cell.kind, cell.label), row).codes.append((cell.up, cell.code))
    layout.rows = list(rows.values())
    return layout


def _is_entry(cells: list[str]) -> bool:
    if not (len(cells) in _WIDTHS and any(map(up_card, cells))):
        return False
    return sum(1 for cell in cells if up_card(cell) or parse_label(cell)) > 1


def _cells(
    layout: Layout, lines: dict[int, list[str]], columns: _Columns, width: int
) -> Iterator[_ListedCell]:
    section = None
    for number, cells in lines.items():
        place, up, code = (
            layout.sheet.place(number),
            up_card(cells[columns.up]),
            cells[columns.code],
        )
        # A line whose label is no hand still counts, so that it is refused by name.
        if not (_is_entry(layout.sheet.rows[number]) or (up and known_code(code))):
            section = heading_kind(" ".join(cells)) or section
        elif up is None or len(cells) > width:
            layout.refuse(place, "This line does not have the same columns as the others.")
        else:
            layout.unread[number] = []
            flags = {name: _flag(cells[at]) for at, name in columns.flags.items()}
            kind = _kind_in(cells[columns.kind[0]]) if columns.kind else section
            label = _joined(cells, columns.label)
            prefixes = (heading_prefix(cell)[0] for cell in cells if not known_code(cell))
            flagged = (name for name in (FREE, DOUBLED) if flags.get(name))
            label = f"{next(filter(None, (*prefixes, *flagged)), '')} {label}".lstrip()
            yield _ListedCell(place, kind or _flagged_kind(flags), label, up, code, flags)


def _find_columns(titles: list[str], lines: list[list[str]], up_first: bool) -> _Columns | None:
    left = dict(enumerate(list(zip(*lines, strict=False))[: len(titles)]))
    words = [set(words_in(title)) for title in titles]
    ups = [at for at, column in left.items() if _are_up_cards(column)]
    ups = [at for at in ups if words[at] & _DEALER_WORDS] or ups
    if not ups:
        return None
    del left[up := ups[0 if up_first else -1]]
    flags = {at: name for at in left if (name := _flag_name(left[at], titles[at]))}
    left = {at: column for at, column in left.items() if at not in flags}

    def likeness_to_codes(at: int) -> tuple[bool, bool, float, int]:
        is_named = bool(words[at] & CODE_TITLES) and _share(left[at], is_fraction) < 0.5
        is_type = all(map(heading_kind, left[at])) or bool(words[at] & {"type", "kind"})
        return is_named, not is_type, _share(left[at], known_code), at

    code = max(left, key=likeness_to_codes, default=0)
    kind = [at for at in left if at != code and all(map(_kind_in, left[at]))][:1]
    label = [at for at in left if at != code and _are_labels(left[at])][:2]
    if _share([_joined(cells, label) for cells in lines], parse_label) < 0.95:
        label = label[:1]  # The other small numbers may be counts.
    return _Columns(up, code, label, kind, flags) if label else None


def _share(column: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(1 for cell in column if test(cell)) / len(column)


def _are_up_cards(column: Sequence[str]) -> bool:
    return _share(column, up_card) > 0.95 and set(map(up_card, column)) >= set(UP_CARDS)


def _are_labels(column: Sequence[str]) -> bool:
    """Labels repeat, which tells them from the numbers of the lines."""
    given = [cell for cell in column if cell.lower() not in _NOTHING]
    repeats = len(set(given)) < len(given)
    return repeats and _share(given, parse_label) > 0.5 and not all(map(is_fraction, given))


def _joined(cells: list[str], columns: list[int]) -> str:
    return ",".join(cells[at] for at in columns if cells[at].lower() not in _NOTHING)


def _kind_in(cell: str) -> str | None:
    return heading_kind(cell) or heading_prefix(cell)[1] or _TYPE_LETTERS.get(cell.lower())


def _flag(cell: str) -> bool | None:
    return {"t": True, "f": False}.get(cell.lower(), yes_or_no(cell))


def _flag_name(column: Sequence[str], title: str) -> str | None:
    """What a column such as "is_pair", "usable_ace" or "split_it" says yes or no to."""
    given = {cell for cell in column if cell.lower() not in _NOTHING}
    if not given or any(_flag(cell) is None for cell in given):
        return None
    words, kind = set(words_in(title)), kind_in_name(title)
    if words & {"can", "may", "allowed", "after"}:  # It says what is legal, not what to do.
        return PAIR if kind == PAIR else None
    play = next((play for play in (FREE, DOUBLED, _SPLIT, _DOUBLE) if play in words), None)
    return play or kind or (SOFT if "ace" in title.lower() else None)


def _flagged_kind(flags: dict[str, bool | None]) -> str | None:
    if not flags.keys() & {PAIR, SOFT, HARD}:
        return None
    unflagged = SOFT if HARD in flags else HARD
    return next((kind for kind in (PAIR, SOFT, HARD) if flags.get(kind)), unflagged)


def _with_flags(cells: list[_ListedCell], layout: Layout) -> Iterator[_ListedCell]:
    """Each cell with the play that its flags give it, and the further cells that they stand for."""
    # A split flag marks the pairs' own lines if the codes split, or if it tells two lines apart.
    has_twins = len({(each.kind, each.label, each.up) for each in cells}) < len(cells) * 0.9
    marks_pairs = has_twins or any(is_split(known_code(each.code)) for each in cells)
    for cell in cells:
        code, splits = known_code(cell.code), cell.flags.get(_SPLIT)
        doubles = cell.flags.get(_DOUBLE) and code and code[0] in "HS"
        played = cell._replace(code=f"D{code}") if doubles else cell
        if splits is None or marks_pairs:
            yield cell._replace(kind=PAIR) if splits else played
        else:
            layout.notes.append("The column about splitting was read as whether to split the pair.")
            yield from _split_or_not(played, layout)
        if cell.flags.get(SURRENDER):
            prefix, hand = split_prefix(cell.label)
            label = (
                f"{prefix} {cell.kind} {hand}".lstrip() if cell.kind in {SOFT, PAIR} else cell.label
            )
            yield cell._replace(kind=SURRENDER, label=label, code="Y")


def _split_or_not(cell: _ListedCell, layout: Layout) -> Iterator[_ListedCell]:
    """A total's line also speaks for the pair that makes that total."""
    label, splits = parse_label(cell.label), cell.flags[_SPLIT]
    kind = label and (label.kind or cell.kind)
    if kind == PAIR:
        yield cell._replace(code="P") if splits else cell
        return
    yield cell
    if label and label.prefix:
        return
    pairs = {12: ACE} if kind == SOFT else {2 * card: card for card in range(2, 11)}
    if label and len(label.numbers) == 1 and (card := pairs.get(label.numbers[0])):
        yield cell._replace(kind=PAIR, label=f"{card},{card}", code="P" if splits else "N")
    elif splits:
        layout.refuse(cell.place, f"This line splits {quoted(cell.label)}, which is no pair.")
