"""What was not read: the rows that the chart lacks, and the text that was passed over."""

import re
from collections.abc import Collection, Iterator

from game.core.errors import InputError, quoted
from game.core.wording import listed, plural
from game.formats.reading.answers import FillQuestion
from game.formats.reading.choices import AS_HARD, FILLS
from game.formats.reading.hands import KIND_WORDS, RowMeaning, hands_of
from game.formats.reading.sheet import Layout, placed
from game.formats.reading.words import (
    HARD,
    PAIR,
    SOFT,
    heading_kind,
    heading_prefix,
    is_numeric,
    known_code,
    parse_label,
    switch_in,
    up_card,
)
from game.formats.text import NUMBER, PLAY, has_play_or_number
from game.strategy.chart import HARD_ROWS, PAIR_ROWS, ROWS, SOFT_ROWS, UP_CARDS, Cell
from game.strategy.presets import chart_preset

ABSENT_NOTE, ANSWERED_NOTE = "Not in the file, so filled in", "Filled in as you asked"

_KIND_ROWS = {HARD: HARD_ROWS, SOFT: SOFT_ROWS, PAIR: PAIR_ROWS}
# The range of rows that a chart must have. Lower rows default to hit, and higher ones to stand.
_NEEDED = ((HARD_ROWS, "hard 12", "hard 16"), (SOFT_ROWS, "soft 13", "soft 18"))
_DEFAULT_WORDS = {"H": "hit", "S": "stand", "N": "do not split"}
_OBVIOUS = frozenset({*HARD_ROWS[:5], *HARD_ROWS[-4:], "soft 12", "soft 20", "pair 5", "pair 10"})
"""Rows that people leave empty because their default goes without saying."""
_SPLIT_ADVICE = re.compile(
    r"\balways split\b|(?<!re-)\bsplit:? (?:\w+ ){0,3}(?:eights|8'?s|8[,-]?8)\b", re.IGNORECASE
)
_EMPTY = "The cells are empty. Colours and pictures cannot be read: type a code in each cell."
_HIDDEN = "The sheet is hidden: show it, or choose it with the chart's other sheets."
_NO_TABLE = "Write them as a table, against the dealer's cards 2 to A."
_HANDS_SHOWN, _LINES_QUOTED, _LONGEST_QUOTE = 4, 6, 80

Unreadable = dict[str, tuple[str, str]]
"""For each hand that a file has but that could not be read: where, and why."""


class Gaps:
    """The rows that were not read. Raises `InputError` if they suggest a damaged file."""

    def __init__(self, given: set[str], unreadable: Unreadable, fill: str) -> None:
        self._fill = fill
        self._unreadable = {hand: each for hand, each in unreadable.items() if hand not in given}
        if given.isdisjoint(HARD_ROWS):
            raise InputError(self._cause([x for x in HARD_ROWS if x in unreadable] or HARD_ROWS))
        asked = self._unreadable.keys() - _OBVIOUS
        if given.isdisjoint(SOFT_ROWS):
            asked.update(SOFT_ROWS)
        if given.isdisjoint(PAIR_ROWS) and (asked or fill or unreadable.keys() & PAIR_ROWS):
            asked.update(PAIR_ROWS)
        self._defaults = dict(_defaults(given | asked))
        self.wanted = [hand for hand in ROWS if hand not in given and hand not in self._defaults]
        """The rows that only the user's answer can fill."""
        if absent := [hand for hand in self.wanted if hand not in asked | unreadable.keys()]:
            raise InputError(f"The chart has no row for {_named(absent, 'or')}.")

    @property
    def question(self) -> FillQuestion | None:
        lacks_hard = any(hand in HARD_ROWS for hand in self.wanted)
        choices = tuple(fill for fill in FILLS if not (fill == AS_HARD and lacks_hard))
        if not self.wanted or self._fill in choices:
            return None
        return FillQuestion(tuple(self.wanted), self._cause(self.wanted), choices)

    def fill(self, codes: dict[Cell, str], notes: list[str]) -> dict[str, str]:
        """Complete `codes`. Gives each row that was filled, with its one code or its source."""
        filled, groups = dict(self._defaults), dict[str, list[str]]()
        for hand, code in self._defaults.items():
            codes |= {Cell(hand, up): code for up in UP_CARDS}
            is_there = hand in self._unreadable
            why = "In the file with no codes to read, so filled in" if is_there else ABSENT_NOTE
            groups.setdefault(f"{why} with “{_DEFAULT_WORDS[code]}”", []).append(hand)
        notes += [f"{opening}: {listed(hands, 'and')}." for opening, hands in groups.items()]
        for hand in self.wanted:
            if self._fill == AS_HARD:
                row = [codes.get(Cell(hand.replace(SOFT, HARD), up), "N") for up in UP_CARDS]
            else:
                row = chart_preset(self._fill).row(hand)
            codes |= {Cell(hand, up): code for up, code in zip(UP_CARDS, row, strict=True)}
            filled[hand] = "N" if self._fill == AS_HARD and hand in PAIR_ROWS else self._fill
        if self.wanted:
            notes.append(f"{ANSWERED_NOTE}: {_named(self.wanted, 'and')}, {FILLS[self._fill]}.")
        return {hand: filled[hand] for hand in ROWS if hand in filled}

    def _cause(self, hands: Collection[str]) -> str:
        found = [self._unreadable[hand] for hand in hands if hand in self._unreadable]
        if not found:
            advice = "If it comes as several files, give them all together."
            return f"The chart has no {_named(hands, 'or')}. {advice}"
        place, why = found[0]
        there = [hand for hand in hands if self._unreadable.get(hand, found[0])[1] == why]
        what = f"The file has {_named(there, 'and')}, but with no codes that can be read."
        return placed(place, f"{what} {why}")


def _defaults(given: set[str]) -> Iterator[tuple[str, str]]:
    """Each row that was not `given` and has a default code."""
    for rows, lowest, highest in _NEEDED:
        present = [at for at, hand in enumerate(rows) if hand in given | {lowest, highest}]
        yield from ((hand, "H") for hand in rows[: present[0]])
        yield from ((hand, "S") for hand in rows[present[-1] + 1 :])
    # Any other gap among the pairs is more likely a file that was cut short.
    is_by_design = given.intersection(PAIR_ROWS) in (set(), {"pair 8", "pair A"})
    may_lack = PAIR_ROWS if is_by_design else ("pair 4", "pair 5", "pair 10")
    yield from ((hand, "N") for hand in may_lack if hand not in given)


def _named(hands: Collection[str], joint: str) -> str:
    """Such as "soft totals and pairs", or "hard 9 and hard 10"."""
    names: list[str] = []
    for kind, rows in _KIND_ROWS.items():
        some = [hand for hand in rows if hand in hands]
        names += [KIND_WORDS[kind]] if len(some) > len(rows) * 0.75 else some
    if len(names) > _HANDS_SHOWN + 1:
        names[_HANDS_SHOWN:] = [f"{len(names) - _HANDS_SHOWN} other hands"]
    return listed(names, joint)


def unreadable_hands(layouts: list[Layout], meanings: list[RowMeaning]) -> Unreadable:
    """Each hand that has an empty row, or that a sheet names outside the rows that were read."""
    plays = [each for each in meanings if not (each.row.is_surrender or each.prefix)]
    signs = [(each.hands, each.row.place, _EMPTY) for each in plays if not each.row.texts]
    labels = {each.row.label for each in meanings}
    absent = {kind: list(rows) for kind, rows in _KIND_ROWS.items()}
    for each in plays:
        absent.pop(each.kind or "", None)
    for layout in layouts:
        sheet = layout.sheet
        why = _HIDDEN if sheet.hidden else sheet.obstacle or str(layout.fault or _NO_TABLE)
        if (sheet.size or sheet.obstacle) and (sheet.hidden or not layout.rows):
            signs.append((absent.get(sheet.named_kind or "", []), sheet.place(), why))
        for number, cells in enumerate(sheet.rows):
            named = _hands_named(set(cells) - {""}, labels, absent)
            signs += ((hands, sheet.place(number), why) for hands in named)
    # Reversed, so that the first sign of a hand is the one that is kept.
    return {hand: (place, why) for hands, place, why in reversed(signs) for hand in hands}


def _hands_named(
    texts: set[str], labels: set[str], absent: dict[str, list[str]]
) -> Iterator[list[str]]:
    """By a heading of a kind that is `absent`, or by a label other than the `labels` read."""
    for text in texts:
        # "Split" is a heading where it leads up cards or stands alone, and else a code.
        is_code = known_code(text) and not all(map(up_card, texts - {text}))
        kind, label = PAIR if _SPLIT_ADVICE.search(text) else heading_kind(text), parse_label(text)
        if kind in absent and not is_code:
            yield absent[kind]
        elif label and not (text in labels or is_numeric(text) or up_card(text) or label.was_date):
            yield [] if label.prefix else hands_of(label.kind, label.numbers)


def passed_over_notes(layouts: list[Layout]) -> list[str]:
    """Each sheet that holds no table, and each other line with a play or a number left unread."""
    notes, lines = [], list[tuple[str, str]]()
    for layout in layouts:
        sheet = layout.sheet
        # JSON is cut into many small sheets, whose contents say more than their names.
        is_worth_naming = sheet.size and (sheet.row_word or sheet.size > len(ROWS))
        if sheet.obstacle:
            notes.append(f"{sheet.place()} was passed over. {sheet.obstacle}")
        elif is_worth_naming and not layout.rows:
            notes.append(f"{sheet.place()} holds no table of hands, and was passed over.")
        else:
            lines += _unread_lines(layout)
    # A play with a number is likely to be advice, which matters more than a title or a legend.
    lines.sort(key=lambda line: not (PLAY.search(line[1]) and NUMBER.search(line[1])))
    for place, text in lines[:_LINES_QUOTED]:
        notes.append(placed(place, f"{quoted(text, _LONGEST_QUOTE)} was passed over."))
    if others := len(lines[_LINES_QUOTED:]):
        notes.append(f"Also passed over: {plural(others, 'more line')} with a play or a number.")
    return notes


def _unread_lines(layout: Layout) -> Iterator[tuple[str, str]]:
    lines = [(number, cells) for number, cells in enumerate(layout.unread) if any(cells)]
    lines = [(number, cells) for number, cells in lines if not switch_in(cells)]
    for number, cells in [*lines, *((None, [text]) for text in layout.sheet.asides)]:
        if any(map(_matters, cells)):
            yield layout.sheet.place(number), " ".join(" ".join(dict.fromkeys(cells)).split())


def _matters(text: str) -> bool:
    if (heading_kind(text) or heading_prefix(text)[0]) and "(" not in text:
        return False
    return has_play_or_number(text) or any(map(known_code, re.split(r"[,:;=()\[\]{}]", text)))
