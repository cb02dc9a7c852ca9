"""The strategy chart: 36 rows by 10 up cards, two switches, and further rows for other games."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from game.core.cards import CardLike, as_card, value_name
from game.core.display import Displayed, Row, Summary
from game.core.errors import InputError, check_kind, one_of, quoted
from game.core.wording import listed, yes_no
from game.strategy.preset_rows import PRESET_ROWS

UP_VALUES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
UP_CARDS = tuple(map(value_name, UP_VALUES))
HARD_ROWS = tuple(f"hard {points}" for points in range(4, 21))
SOFT_ROWS = tuple(f"soft {points}" for points in range(12, 21))
PAIR_ROWS = tuple(f"pair {name}" for name in UP_CARDS)
TOTAL_ROWS = HARD_ROWS + SOFT_ROWS
ROWS = TOTAL_ROWS + PAIR_ROWS
"""Those that every chart has."""
FREE_ROWS = tuple(f"free {row}" for row in TOTAL_ROWS)
"""For a split hand that holds a free bet and no money. An absent one is the plain row."""
DOUBLED_ROWS = tuple(f"doubled {row}" for row in (*HARD_ROWS[2:], *SOFT_ROWS[1:]))
"""For a hand that may go on after a double. An absent one stands."""
ALL_ROWS = ROWS + FREE_ROWS + DOUBLED_ROWS
BLOCKS: Mapping[str, tuple[str, ...]] = {
    "Hard": HARD_ROWS,
    "Soft": SOFT_ROWS,
    "Pairs": PAIR_ROWS,
    "Free bet": FREE_ROWS,
    "Doubled": DOUBLED_ROWS,
}
ABSENT = "-"
"""In a column, the code of a row that the chart does not have."""

TOTAL_CODES = ("H", "S", "Dh", "Ds", "Rh", "Rs")
DIGITS = range(3, 7)
DIGIT_CODES = tuple(f"{code}{digit}" for code in ("S", "Dh", "Ds", "Rs") for digit in DIGITS)
"""With that many cards or more, these hit instead."""
DOUBLED_CODES = ("S", "Ds", "Rs")
PAIR_CODES = ("P", "Ph", "N", *TOTAL_CODES, "Rp")
_CODES_BY_ROW = {
    **dict.fromkeys(TOTAL_ROWS + FREE_ROWS, TOTAL_CODES + DIGIT_CODES),
    **dict.fromkeys(PAIR_ROWS, PAIR_CODES),
    **dict.fromkeys(DOUBLED_ROWS, DOUBLED_CODES),
}
SWITCHES = ("insurance", "even_money")
CODE_COLOURS: Mapping[str, tuple[str, str]] = {
    "S": ("#f8dc6c", "#000"),
    "D": ("#8ccbf2", "#000"),
    "P": ("#0a7b5b", "#fff"),
    "R": ("#8e3268", "#fff"),
}
"""A fill and an ink, by a code's first letter. Hits and pairs that are not split stay plain."""
CARD_COLOURS = {
    code: CODE_COLOURS[code[0]] for code in PAIR_CODES + DIGIT_CODES if code[0] in CODE_COLOURS
}
"""The same, by the whole code."""
_LEGEND = (
    "H hit, S stand, D double, R surrender, P split, N do not split.",
    "A small h, s or p is the play to make where the first is not allowed.",
    "Ph splits only at a table that allows doubling after a split.",
)
DIGIT_LEGEND = "A digit means: hit instead, with that many cards or more."


class Cell(NamedTuple):
    """A place in the chart, such as ("hard 16", "10")."""

    hand: str
    up: str

    def __str__(self) -> str:
        return f"{self.hand} against {self.up}"


CELLS = tuple(Cell(hand, up) for hand in ROWS for up in UP_CARDS)
_ALL_CELLS = tuple(Cell(hand, up) for hand in ALL_ROWS for up in UP_CARDS)
CellKey = tuple[str, CardLike]
Codes = tuple[str, ...]
"""One column: a code for each of `ROWS`, or for each of `ALL_ROWS` if the chart has any more."""

_INDEX: Mapping[CellKey, int] = {cell: index for index, cell in enumerate(_ALL_CELLS)}
_ROWS = {row.lower(): row for row in ALL_ROWS}
_NO_MORE_ROWS = [ABSENT] * (len(_ALL_CELLS) - len(CELLS))


def codes_for(hand: str) -> tuple[str, ...]:
    """The codes that a row may hold, at any table."""
    return _CODES_BY_ROW[hand]


def split_digit(code: str) -> tuple[str, int | None]:
    """Such as ("Dh", 5) for "Dh5"."""
    return (code[:-1], int(code[-1])) if code[-1].isdigit() else (code, None)


def plain_row(hand: str) -> str:
    """Such as "hard 9" for "free hard 9" or "doubled hard 9"."""
    return hand.removeprefix("free ").removeprefix("doubled ")


def codes_by_row(codes: Codes) -> dict[str, str]:
    """What a column plays in each of `ALL_ROWS`, whether it has the row or not."""
    played = {hand: code for hand, code in zip(ALL_ROWS, codes, strict=False) if code != ABSENT}
    free = {hand: played[plain] for hand, plain in zip(FREE_ROWS, TOTAL_ROWS, strict=True)}
    return free | dict.fromkeys(DOUBLED_ROWS, "S") | played


def parse_row(text: str) -> str:
    """A row's name as the chart spells it, from a name in any letter case."""
    row = _ROWS.get(" ".join(text.lower().split())) if isinstance(text, str) else None
    if row is None:
        raise InputError(
            f"Unknown chart row {quoted(text)}: the rows are hard 4 to hard 20, "
            "soft 12 to soft 20, pair 2 to pair 10, and pair A. Other games add free hard 4 "
            "to 20, free soft 12 to 20, doubled hard 6 to 20, and doubled soft 13 to 20."
        )
    return row


def parse_cell(hand: str, up: CardLike) -> Cell:
    """The up card may be any card or its name; 1 and 11 are the ace."""
    is_ace = up.strip() in {"1", "11"} if isinstance(up, str) else isinstance(up, int) and up == 11
    return Cell(parse_row(hand), "A" if is_ace else value_name(as_card(up).value))


def as_cell(key: CellKey) -> Cell:
    if not (isinstance(key, tuple | list) and len(key) == len(Cell._fields)):
        raise InputError(
            f'A cell is a hand and an up card, such as ("hard 16", "10"), not {quoted(key)}.'
        )
    return parse_cell(*key)


def parse_code(cell: Cell, text: str) -> str:
    code = text.strip().capitalize() if isinstance(text, str) else ""
    if code not in (codes := codes_for(cell.hand)):
        plain = listed([each for each in codes if each not in DIGIT_CODES])
        has_digit = any(map(str.isdigit, code)) and DIGIT_CODES[0] in codes
        note = " Only S, Dh, Ds and Rs take a digit, from 3 to 6." if has_digit else ""
        raise InputError(f"The code for {cell} must be {plain}, not {quoted(text)}.{note}")
    return code


class Chart(Displayed):
    """`chart["hard 16", "10"]` reads or sets a cell. A chart is always whole and valid.

    A free or doubled row can be read even if it is absent. Setting one of its cells adds it.
    """

    def __init__(
        self, codes: Mapping[Cell, str], *, insurance: bool = False, even_money: bool = False
    ) -> None:
        check_kind("A chart's codes", codes, Mapping)
        self._codes = [ABSENT] * len(_ALL_CELLS)
        given = {cell[0] for cell in codes if isinstance(cell, tuple) and cell}.union(ROWS)
        for at, cell in enumerate(_ALL_CELLS):
            if cell in codes:
                self._codes[at] = parse_code(cell, codes[cell])
            elif cell.hand in given:
                raise InputError(f"The chart has no code for {cell}.")
        self.insurance = insurance
        self.even_money = even_money

    @staticmethod
    def of_columns(columns: Mapping[str, Codes], **switches: bool) -> "Chart":
        """From each up card's `column`."""
        codes = {
            Cell(hand, up): code
            for up, column in columns.items()
            for hand, code in zip(ALL_ROWS, column, strict=False)
            if code != ABSENT
        }
        return Chart(codes, **switches)

    @property
    def hands(self) -> tuple[str, ...]:
        """The names of the rows that it has."""
        firsts = zip(ALL_ROWS, self._codes[:: len(UP_CARDS)], strict=True)
        return tuple(hand for hand, code in firsts if code != ABSENT)

    @property
    def highest_digit(self) -> int:
        """0 if no code has one."""
        return max(split_digit(code)[1] or 0 for code in set(self._codes))

    @property
    def insurance(self) -> bool:
        return self._insurance

    @insurance.setter
    def insurance(self, is_on: bool) -> None:
        check_kind("Chart.insurance", is_on, bool)
        self._insurance = is_on

    @property
    def even_money(self) -> bool:
        return self._even_money

    @even_money.setter
    def even_money(self, is_on: bool) -> None:
        check_kind("Chart.even_money", is_on, bool)
        self._even_money = is_on

    def __getitem__(self, key: CellKey) -> str:
        try:
            index = _INDEX[key]
        except (KeyError, TypeError):
            index = _index_of(key)
        if (code := self._codes[index]) != ABSENT:
            return code
        hand, up = _ALL_CELLS[index]
        return self[plain_row(hand), up] if hand in FREE_ROWS else "S"

    def __setitem__(self, key: CellKey, code: str) -> None:
        index = _index_of(key)
        cell = _ALL_CELLS[index]
        code = parse_code(cell, code)
        if self._codes[index] == ABSENT:
            self._codes[_row_slice(cell.hand)] = self.row(cell.hand)
        self._codes[index] = code

    def __iter__(self) -> Iterator[Cell]:
        return (cell for cell, _ in self.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and vars(self) == vars(other)

    __hash__ = None  # type: ignore[assignment]

    def items(self) -> Iterator[tuple[Cell, str]]:
        cells = zip(_ALL_CELLS, self._codes, strict=True)
        return ((cell, code) for cell, code in cells if code != ABSENT)

    def row(self, hand: str) -> list[str]:
        """A row's codes, against 2 to the ace."""
        codes = self._codes[_row_slice(hand)]
        return [self[hand, up] for up in UP_CARDS] if codes[0] == ABSENT else codes

    def column(self, up: str) -> Codes:
        """The codes against one up card: from hard 4 to pair A, and then of any further rows."""
        end = len(CELLS) if self._codes[len(CELLS) :] == _NO_MORE_ROWS else None
        return tuple(self._codes[_index_of((ROWS[0], up)) : end : len(UP_CARDS)])

    def rows(self) -> list[Row]:
        """A row for each hand, with a column for each up card."""
        return [
            {"hand": hand, **dict(zip(UP_CARDS, self.row(hand), strict=True))}
            for hand in self.hands
        ]

    def differences(self, other: "Chart | str") -> list[Cell]:
        """The cells in which it differs from another chart, or from the preset of that name."""
        if not isinstance(other, Chart):
            other = preset_chart(one_of("chart preset", other, PRESET_ROWS))
        pairs = zip(_ALL_CELLS, self._codes, other._codes, strict=True)
        return [
            cell for cell, ours, theirs in pairs if ours != theirs and self[cell] != other[cell]
        ]

    def copy(self) -> "Chart":
        twin = Chart.__new__(Chart)
        twin._codes = self._codes.copy()
        twin._insurance, twin._even_money = self._insurance, self._even_money
        return twin

    __copy__ = copy

    def _summary(self) -> Summary:
        switches = (f"{name.replace('_', ' ')} {yes_no(getattr(self, name))}" for name in SWITCHES)
        has = self.hands
        blocks = {title: [row for row in rows if row in has] for title, rows in BLOCKS.items()}
        tables = [
            [(title, *UP_CARDS), *((hand, *self.row(hand)) for hand in hands)]
            for title, hands in blocks.items()
            if hands
        ]
        legend = (*_LEGEND, DIGIT_LEGEND) if self.highest_digit else _LEGEND
        return Summary(f"Strategy chart: {', '.join(switches)}", tables, legend, CARD_COLOURS)


def _row_slice(hand: str) -> slice:
    start = _index_of((hand, UP_CARDS[0]))
    return slice(start, start + len(UP_CARDS))


def _index_of(key: CellKey) -> int:
    try:
        return _INDEX[key]
    except (KeyError, TypeError):
        pass
    return _INDEX[as_cell(key)]


@cache
def preset_chart(name: str) -> Chart:
    """Shared, so never to be changed: `presets.chart_preset` gives a copy."""
    codes = {cell: "N" if cell.hand in PAIR_ROWS else "H" for cell in CELLS}
    for rows, line in PRESET_ROWS[name].items():
        kind, *labels = rows.split()
        for label in labels:
            for up, code in zip(UP_CARDS, line.split(), strict=True):
                codes[Cell(f"{kind} {label}", up)] = code
    return Chart(codes)
