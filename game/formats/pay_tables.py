"""Side bets' pay tables as people write them: JSON, or a spreadsheet's rows of bet, line and odds.

A bet or a line that is left out keeps its usual odds.
"""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from game.core.errors import InputError, check_kind, quoted, unknown
from game.core.side_bets import SIDE_BETS, pay_table
from game.core.typed_numbers import parse_decimal, read_number
from game.core.wording import listed
from game.formats.json_object import read_json_object, refuse_repeats
from game.formats.text import FENCE, has_play_or_number

PayTables = dict[str, dict[str, float]]
"""By bet, the odds to 1 of each of its lines."""

_EXAMPLE = '{"21+3": {"straight flush": 30, "flush": 5}}'
_ROW_EXAMPLE = "21+3,straight flush,30"
_SEPARATORS = "\t;|,"
_MAX_ROWS = 1000
# A spreadsheet takes 9:1 for a time of day, and saves it as 9:01 or 09:01:00.
_RATIO = re.compile(r"(?i)(?P<wins>.{1,20}?) ?(?:-?to-?|[:/-]) ?0?(?P<stake>[12])(?::00)?")
_COMMA_IN_ODDS = re.compile(r"\d+,(?:\d{3}|50?)(?![\d.%])")
_MOST_QUOTED = 5
_BETS_BY_TITLE = {kind.title: name for name, kind in SIDE_BETS.items()}
_BET_HEADINGS, _LINE_HEADINGS = {"bet", "sidebet", "name"}, {"line", "hand", "outcome"}


def usual_pay_tables() -> PayTables:
    return {name: dict(kind.usual_odds) for name, kind in SIDE_BETS.items()}


def read_pay_tables(text: str) -> PayTables:
    """Every bet's whole pay table, with the odds in a file's `text` laid over the usual ones.

    A warning quotes any other text that has a number.
    """
    check_kind("The text of the pay tables", text, str)
    plain = FENCE.sub("", "\n".join(text.lstrip("\ufeff").splitlines()))
    is_json = bool(re.search(r"(?m)^[ \t]*[{[]", plain)) or not plain.strip()
    tables, given = usual_pay_tables(), set()
    unread: list[str] = []
    for place, bet, line, odds in _json_entries(text) if is_json else _row_entries(plain, unread):
        try:
            name = _bet_named(bet)
            line_name = _named(f"line of {SIDE_BETS[name].title}", line, SIDE_BETS[name].usual_odds)
            if (name, line_name) in given:
                raise InputError(
                    f"The line {quoted(line)} of {SIDE_BETS[name].title} is given twice."
                )
            given.add((name, line_name))
            tables[name][line_name] = read_odds(name, line_name, odds)
        except InputError as error:
            raise InputError(f"{place}{error}") from None
    if not given:
        raise InputError(f"There are no odds in it: write {_EXAMPLE}, or rows like {_ROW_EXAMPLE}.")
    if texts := [quoted(each) for each in unread if has_play_or_number(each)]:
        more = [f"{len(texts) - _MOST_QUOTED} more"] if texts[_MOST_QUOTED:] else []
        passed = listed(texts[:_MOST_QUOTED] + more, "and")
        warnings.warn(f"Passed over in the pay table: {passed}.", stacklevel=2)
    return tables


def read_odds(name: str, line: str, odds: Any) -> float:
    """A line's odds from a number, or from text such as "1,000", "25:1", "25 to 1" or "5:2"."""
    if isinstance(odds, str):
        what, text = f"The payout for {line}", " ".join(odds.split())
        ratio = _RATIO.fullmatch(text)
        if read_number(what, amount := ratio["wins"] if ratio else text) is None:
            raise InputError(f"{what} must be odds such as 25 or 25:1, not {quoted(odds)}.")
        odds = parse_decimal(what, amount)
        if ratio and ratio["stake"] == "2":
            odds /= 2
    return pay_table(name, {line: odds})[line]


def _json_entries(text: str) -> Iterator[tuple[str, str, str, object]]:
    data = read_json_object(text, "pay table", _EXAMPLE)
    refuse_repeats(data, "side bet")
    for bet, lines in data.items():
        _bet_named(bet)
        if not isinstance(lines, dict):
            raise InputError(f"{quoted(bet)} must hold its lines and odds, as in {_EXAMPLE}.")
        refuse_repeats(lines, "line")
        yield from (("", bet, line, odds) for line, odds in lines.items())


def _row_entries(text: str, unread: list[str]) -> Iterator[tuple[str, str, str, object]]:
    """A title may come first, and headings may put the columns in any order.

    A row that names no bet belongs to the last that was named. Other cells go into `unread`.
    """
    bet, headings = "", None
    bets = set(map(_key, (*SIDE_BETS, *_BETS_BY_TITLE)))
    lines = {_key(line) for kind in SIDE_BETS.values() for line in kind.usual_odds}
    separator, rows = _rows(text)
    for number, row in enumerate(rows, 1):
        place, keys = f"Line {number}: ", set(map(_key, row))
        if _BET_HEADINGS & keys and _LINE_HEADINGS & keys:
            headings = row
            continue
        if next(filter(None, row), "").startswith("#"):
            unread.append(separator.join(row))
            continue
        picked = row
        if headings and (order := _order(headings)):
            _refuse_ambiguous(place, row, len(headings), order[-1], separator)
            picked = [row[at] for at in order if at < len(row)]
            unread += (cell for at, cell in enumerate(row) if at not in order)
        cells = [cell for cell in picked if cell]
        if not cells:
            continue
        is_line = _key(cells[0]) in lines
        if _key(cells[0]) in bets or (len(cells) == 3 and cells[2][0].isdigit() and not is_line):
            bet, *cells = cells
        elif not (bet or is_line):
            unread.append(", ".join(cells))
            continue
        if bet and len(cells) == 2:
            yield place, bet, cells[0], cells[1]
        elif cells:
            raise InputError(
                f"{place}A row has a bet, a line and its odds, like {_ROW_EXAMPLE}, "
                f"not {quoted(', '.join(filter(None, row)))}."
            )


def _order(headings: list[str]) -> list[int] | None:
    """The columns of the bet, the line and the odds, if each has just one."""
    keys = list(map(_key, headings))
    order = [at for at, key in enumerate(keys) if key in _BET_HEADINGS]
    order += [at for at, key in enumerate(keys) if key in _LINE_HEADINGS]
    order += [at for at, key in enumerate(keys) if key.startswith(("pay", "odds"))]
    return order if len(order) == 3 else None


def _refuse_ambiguous(place: str, row: list[str], width: int, odds_at: int, separator: str) -> None:
    """A comma within the odds makes two cells of them, which a spare column can hide."""
    odds = separator.join(row[odds_at : odds_at + 2])
    if len(row) > width:
        fault = f"This row has {len(row)} cells under {width} headings"
    elif odds_at + 1 < len(row) and _COMMA_IN_ODDS.match(odds):
        fault = f"{quoted(odds)} may be one number or two"
    else:
        return
    raise InputError(
        f"{place}{fault}, so its odds are ambiguous. Write odds without a comma, as 1000 or 2.5, "
        "and give any other cell a heading."
    )


def _rows(text: str) -> tuple[str, list[list[str]]]:
    """The separator, and each line's cells up to its last that is filled."""
    lines = text.rstrip(_SEPARATORS + " \r\n").splitlines()
    if len(lines) > _MAX_ROWS:
        raise InputError(f"It has over {_MAX_ROWS:,} lines, which is too many for a pay table.")
    # A comma may also be part of a number, so it loses a tie.
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"This is not CSV ({error}).") from None
    for row in rows:
        while row and not row[-1].strip():
            row.pop()
    return separator, [[cell.strip() for cell in row] for row in rows]


def _bet_named(text: str) -> str:
    titled = (name for title, name in _BETS_BY_TITLE.items() if _key(title) == _key(text))
    return next(titled, None) or _named("side bet", text, SIDE_BETS)


def _named(kind: str, text: str, names: Iterable[str]) -> str:
    for name in names:
        if _key(name) == _key(text):
            return name
    raise unknown(kind, text, map(repr, names))


def _key(text: str) -> str:
    """Case, spacing, punctuation and American spelling make no difference to a name."""
    return re.sub(r"[\W_]", "", text.lower()).replace("color", "colour")
