"""What the text in each cell means, judged by all the other cells of the chart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from game.core.actions import Action
from game.core.errors import InputError, quoted
from game.formats.reading.answers import Answers, CodeQuestion
from game.formats.reading.hands import RowMeaning
from game.formats.reading.sheet import HandRow
from game.formats.reading.tables import VALUES_NOTE
from game.formats.reading.words import code_part, is_split, known_code, yes_or_no
from game.formats.text import NUMBER
from game.strategy.chart import (
    ALL_ROWS,
    DOUBLED_ROWS,
    FREE_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UP_CARDS,
    Cell,
    Chart,
    codes_for,
    plain_row,
    split_digit,
)
from game.strategy.indices import Index, apply_indices

_MAX_UNKNOWN_CODES = 12
_BLANKS = frozenset({"", "-", "."})
_HARD_STANDS = HARD_ROWS[HARD_ROWS.index("hard 17") :]
_SOFT_STANDS = SOFT_ROWS[SOFT_ROWS.index("soft 18") :]
_WEAK_UPS = UP_CARDS[: UP_CARDS.index("7")]


class SheetsDisagreeError(InputError):
    """Two sheets give one cell different codes."""


class CodeReader:
    """Reads the cells of rows whose hands are known. Its assumptions go into `notes`."""

    def __init__(self, meanings: list[RowMeaning], answers: Answers, notes: list[str]) -> None:
        self.answered: set[str] = set()
        """The texts whose meaning an answer gave."""
        self._answers, self._notes = answers, notes
        self._codes: dict[Cell, tuple[str, HandRow]] = {}
        self._surrender_table: list[tuple[Cell, str, HandRow]] = []
        self._unknown: dict[str, list[Cell]] = {}
        plays = [each for each in meanings if not each.row.is_surrender]
        texts, in_pairs = set(_texts(meanings, ALL_ROWS)), set(_texts(plays, PAIR_ROWS)) - _BLANKS
        self._doubtful, self._telling = _doubtful(plays), _telling(texts)
        self._pair_marks = _pair_marks(plays, in_pairs)
        self._surrender_mark = _surrender_mark(x.row for x in meanings if x.row.is_surrender)
        undoubled = set(_texts(meanings, ROWS + FREE_ROWS))
        codes = (answers.meaning(text) or known_code(text) or "" for text in undoubled)
        self._has_ds = any(code.startswith("Ds") for code in codes)
        self._only_splits_marked = bool(in_pairs) and all(map(self._may_be_split, in_pairs))
        if any(
            known_code(text) and code_part(text) != text and NUMBER.search(text) for text in texts
        ):
            notes.append(VALUES_NOTE)
        marked = {hand for each in meanings if each.row.texts for hand in each.hands}
        for each in meanings:
            for hand in each.hands:
                never_split = hand in PAIR_ROWS and self._only_splits_marked and hand not in marked
                if each.row.texts or never_split:
                    self._read(each, hand)

    @property
    def questions(self) -> list[CodeQuestion]:
        return [CodeQuestion(text, f"at {at[0]}", len(at)) for text, at in self._unknown.items()]

    def codes(self) -> dict[Cell, str]:
        """The cells that were read, as whole rows. Call it only when `questions` is empty."""
        for hand in dict.fromkeys(cell.hand for cell in self._codes):
            if missing := [up for up in UP_CARDS if Cell(hand, up) not in self._codes]:
                raise InputError(f"The code for {Cell(hand, missing[0])} is missing.")
        return {cell: code for cell, (code, _) in self._codes.items()}

    def with_surrenders(self, chart: Chart) -> Chart:
        """Lay a separate surrender table over the chart."""
        for cell, code, row in self._surrender_table:
            if code == "S" and chart[cell][0] not in "SRN":
                raise InputError(
                    f"{row.place}: It is not clear whether {cell} says stand or surrender. "
                    "In a surrender table, write R for surrender."
                )
            if code == "P" and not is_split(chart[cell]):
                raise InputError(
                    f"{row.place}: This splits {cell}, but stands in the surrender table. "
                    "Give the pairs a heading of their own."
                )
        cells = [cell for cell, code, _ in self._surrender_table if code == "R"]
        if cells:
            self._notes.append("The surrender table was laid over the others.")
        # Surrendering in a cell is an index that always applies.
        indices = [Index(cell, Action.SURRENDER, 0) for cell in cells if cell.hand in ROWS]
        laid = apply_indices(chart, indices, 0)
        for cell in cells:
            code, digit = split_digit(chart[cell])
            if cell.hand not in PAIR_ROWS and (digit or cell.hand not in ROWS):
                laid[cell] = f"Rs{digit or ''}" if code[-1] in "Ss" else "Rh"
        return laid

    def _read(self, meaning: RowMeaning, hand: str) -> None:
        row = meaning.row
        for up, text in row.codes:
            cell = Cell(hand, up)
            code = (
                self._surrender_code(text) if row.is_surrender else self._code(meaning, cell, text)
            )
            if code is None:
                self._unknown.setdefault(text, []).append(cell)
            elif row.is_surrender:
                self._surrender_table.append((cell, code, row))
            elif code in codes_for(hand):
                self._set(row, cell, code)
            elif hand in DOUBLED_ROWS:
                raise InputError(
                    f"{row.place}: {quoted(text)} cannot stand at {cell}. A doubled hand can only "
                    "stand (S), double again (Ds) or be rescued (Rs)."
                )
            elif hand in PAIR_ROWS:
                self._notes.append(f"A pair has two cards, so {quoted(text)} needs no digit there.")
                self._set(row, cell, split_digit(code)[0])
            else:
                raise InputError(
                    f"{row.place}: {quoted(text)} is a code for pairs, but stands at {cell}."
                )
        if len(self._unknown) > _MAX_UNKNOWN_CODES:
            raise InputError("This is a table, but its cells are not a strategy chart's codes.")

    def _set(self, row: HandRow, cell: Cell, code: str) -> None:
        earlier, first = self._codes.setdefault(cell, (code, row))
        if earlier != code:
            other = "another column" if first.place == row.place else first.place
            error = InputError if first.sheet == row.sheet else SheetsDisagreeError
            raise error(
                f"{row.place}: The code for {cell} is {code}, but {other} has {earlier}. "
                "Give one chart at a time, with each hand once."
            )

    def _code(self, meaning: RowMeaning, cell: Cell, text: str) -> str | None:
        """None where the user must be asked."""
        is_pair, code = cell.hand in PAIR_ROWS, known_code(text)
        answer = self._answers.meaning(text)
        if answer and (answer in codes_for(cell.hand) or not code):
            self.answered.add(text)
            return answer
        if is_pair and not code and (code := self._pair_marks.get(text)):
            play = "split" if code == "P" else "do not split"
            return self._assume(f"{quoted(text)} among the pairs", code, play)
        if is_pair and text in _BLANKS and self._only_splits_marked:
            return self._assume("An empty cell of a pair", "N", "do not split")
        if not text:
            raise InputError(f"{meaning.row.place}: The code for {cell} is missing.")
        if code is None or (code, is_pair) in self._doubtful or text in self._telling:
            return None
        if _mark_on(text):
            self._notes.append(f"The mark on {quoted(text)} tells no codes apart, and was ignored.")
        bare, digit = split_digit(code)
        if bare in {"D", "R"}:
            code, play = self._in_full(bare, cell, meaning)
            if digit:
                code, play = f"{code}{digit}", f"{play}, but hit with {digit} cards or more"
            return self._assume(quoted(code_part(text)), code, play)
        return code

    def _in_full(self, bare: str, cell: Cell, meaning: RowMeaning) -> tuple[str, str]:
        """The code that a bare D or R stands for, and that code in words."""
        if cell.hand in DOUBLED_ROWS:
            play = "double again" if bare == "D" else "rescue"
            return f"{bare}s", f"{play}, else stand, for a doubled hand"
        if bare == "D" and plain_row(cell.hand) in _SOFT_STANDS and not self._has_ds:
            return "Ds", "double, else stand, from soft 18 up"
        if bare == "D":
            return "Dh", "double, else hit"
        if cell.hand in PAIR_ROWS and meaning.splits:
            return "Rp", "surrender, else split, for a pair that is otherwise split"
        if plain_row(cell.hand) in _HARD_STANDS:
            return "Rs", "surrender, else stand, from hard 17 up"
        return "Rh", "surrender, else hit"

    def _assume(self, what: str, code: str, play: str) -> str:
        self._notes.append(f"{what} was read as {code}: {play}.")
        return code

    def _surrender_code(self, text: str) -> str | None:
        """For a cell of a surrender table: R, N, or the first letter of a play that it repeats."""
        if answer := self._answers.meaning(text):
            self.answered.add(text)
            return "R" if answer == "P" or answer[0] == "R" else "N"
        if text == self._surrender_mark:
            self._notes.append(f"{quoted(text)} in the surrender table was read as surrender.")
            return "R"
        code = "N" if text in {*_BLANKS, "0"} else known_code(text)
        if code is None or text in self._telling or split_digit(code)[1]:
            return None
        return "R" if yes_or_no(text) else code[0]

    def _may_be_split(self, text: str) -> bool:
        if answer := self._answers.meaning(text):
            return is_split(answer)
        code = known_code(text)
        return code is None or (code, True) in self._doubtful or is_split(code)


def _texts(meanings: list[RowMeaning], hands: Sequence[str]) -> list[str]:
    chosen = (each for each in meanings if any(hand in hands for hand in each.hands))
    return [text for each in chosen for _, text in each.row.codes]


def _surrender_mark(rows: Iterable[HandRow]) -> str | None:
    """A surrender table's only mark, such as X. "S" is stand where it meets a weak up card."""
    cells = [(up, text) for row in rows for up, text in row.codes]
    marks = {text for _, text in cells if known_code(text) not in {"N", "H"}} - _BLANKS - {"0"}
    if len(marks) != 1 or any(up in _WEAK_UPS and text in marks for up, text in cells):
        return None
    return mark if known_code(mark := marks.pop()) in {None, "S"} else None


def _pair_marks(plays: list[RowMeaning], marks: set[str]) -> dict[str, str]:
    """A table of pairs may have marks of its own: yes on the aces, and perhaps no on the tens."""
    codes = {
        text: code
        for hand, code in (("pair 10", "N"), ("pair A", "P"))
        for text, times in Counter(_texts(plays, [hand])).items()
        if text in marks and times > len(UP_CARDS) / 2 and known_code(text) in {None, "P"}
    }
    # Other digits, and marks that the totals have too, are private codes.
    private = {text for text in marks if text.isdecimal()} - {"0", "1"}
    private |= marks.intersection(_texts(plays, HARD_ROWS + SOFT_ROWS))
    return codes if codes.keys() == marks and "P" in codes.values() and not private else {}


def _mark_on(text: str) -> str:
    """The signs around a code, such as the star of "D*". Words in brackets after it are none."""
    code = re.sub(r"(?<=\w) ?\(\w[^()]*\)|[.,;]$", "", code_part(text))
    return "".join(re.findall(r"^[\W_]+|[\W_]+$", code))


def _telling(texts: set[str]) -> set[str]:
    """Codes such as "D*", where the same play is also written with no mark or with another."""
    plays = {text: code[0] for text in texts if (code := known_code(text))}
    ways = Counter(play for play, _ in {(play, _mark_on(text)) for text, play in plays.items()})
    return {text for text, play in plays.items() if _mark_on(text) and ways[play] > 1}


def _doubtful(plays: list[RowMeaning]) -> set[tuple[str, bool]]:
    """Familiar codes that cannot have their usual meaning here, each with whether in the pairs."""
    if {each.row.label for each in plays} >= set(ROWS):  # Our own labels come with our own codes.
        return set()
    # In other languages "P" and "R" are hit or stand.
    totals = Counter(map(known_code, _texts(plays, HARD_ROWS + SOFT_ROWS)))
    foreign = [code for code in ("P", "N") if totals[code] >= len(UP_CARDS)]
    if set(map(known_code, _texts(plays, HARD_ROWS[-3:]))) == {"R"}:
        foreign.append("R")
    doubtful = {(code, is_pair) for code in foreign for is_pair in (False, True)}
    # "S" all along a pair of aces is split, not stand.
    aces = {text.upper() for text in _texts(plays, ["pair A"])}
    if aces == {"S"} and not any(each.splits for each in plays):
        doubtful.add(("S", True))
    return doubtful
