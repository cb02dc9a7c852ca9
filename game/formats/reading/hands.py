"""Works out which of the chart's rows each label means, from its heading and the rows around it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from game.core.errors import InputError, quoted
from game.formats.reading.answers import Answers
from game.formats.reading.sheet import HandRow, placed
from game.formats.reading.words import (
    ACE,
    DOUBLED,
    FREE,
    HARD,
    HIGHEST,
    PAIR,
    SOFT,
    is_split,
    known_code,
    parse_label,
)
from game.strategy.chart import ALL_ROWS

KIND_WORDS = {HARD: "hard totals", SOFT: "soft totals", PAIR: "pairs"}
_LONE_PAIRS = 5
"""The labels A, T, J, Q and K always read as pairs, so this many do not make a table of pairs."""


class RowMeaning:
    """A file's row, and the hands that it is for. They start as what its label says alone."""

    def __init__(self, row: HandRow, answers: Answers) -> None:
        label = parse_label(row.label)
        if label is None:
            what = f"{quoted(row.label)} is not a hand" if row.label else "This row has no label"
            raise InputError(
                f"{row.place}: {what}. Which hand is meant? Write it alone, with no remark, "
                "such as 16, soft 18, A7, 8,8 or 17+."
            )
        self.row, self.label = row, label
        self.kind, self.numbers, self.is_settled = label.kind, label.numbers, label.exact
        self.prefix = label.prefix or row.prefix
        codes = (answers.meaning(text) or known_code(text) for text in row.texts)
        self.splits = 0 if row.is_surrender else sum(map(is_split, codes))
        """How many of the row's cells say to split."""

    @property
    def hands(self) -> list[str]:
        return hands_of(self.kind, self.numbers, self.prefix)

    def settle(self, kind: str, numbers: Iterable[int]) -> None:
        self.kind, self.numbers, self.is_settled = kind, tuple(numbers), True


def hands_of(kind: str | None, numbers: Iterable[int], prefix: str = "") -> list[str]:
    """Those outside the chart, such as 21, are left out."""
    names = (f"{prefix} {kind} {'A' if (kind, n) == (PAIR, ACE) else n}".lstrip() for n in numbers)
    return [name for name in names if name in ALL_ROWS]


def settle_hands(rows: list[HandRow], answers: Answers, notes: list[str]) -> list[RowMeaning]:
    meanings = [RowMeaning(row, answers) for row in rows]
    _settle_prefixes(meanings, notes)
    for prefix in ("", FREE, DOUBLED):
        _settle_kinds([each for each in meanings if each.prefix == prefix], notes)
    for each in meanings:
        label, (first, *others) = quoted(each.row.label), each.label.numbers
        if each.label.was_date:
            typed = f"{first} to {others[-1]}" if others else f"{first},{first}"
            notes.append(
                f"{label} looks like a label that a spreadsheet turned into a date, and was read "
                f"as {typed}."
            )
        # Charts often have rows for 21, and for totals too low to be dealt.
        is_usual = HIGHEST in each.numbers or (each.kind == HARD and max(each.numbers) < 4)
        if not (each.hands or is_usual):
            kind = f"{each.prefix} {each.kind}".lstrip()
            notes.append(
                f"{each.row.place}: {label} is no {kind} hand of a chart, and was passed over."
            )
        elif each.prefix and each.hands and not each.row.texts:
            notes.append(f"{each.row.place}: {label} has no codes, and was passed over.")
    return meanings


def _settle_prefixes(meanings: list[RowMeaning], notes: list[str]) -> None:
    """A heading such as "Free Bet" over all the rows is the chart's title. No pair has a prefix."""
    headed = [each for each in meanings if each.row.prefix and not each.label.prefix]
    is_title = all(each.prefix for each in meanings)
    for each in headed:
        if PAIR in {each.kind, each.row.section} or (is_title and each.prefix == FREE):
            each.prefix = ""
    had_free = any(each.row.prefix == FREE for each in headed)
    if is_title and had_free and not any(each.prefix == FREE for each in meanings):
        notes.append("The heading about free bets was taken for the whole chart's title.")
    for prefix in (FREE, DOUBLED):
        if first := next((each.row for each in headed if each.prefix == prefix), None):
            note = f"By their heading, the rows from here on are for {prefix} hands."
            notes.append(placed(first.place, note))


def _settle_kinds(meanings: list[RowMeaning], notes: list[str]) -> None:
    _settle_doubled_digits(meanings)
    _settle_letters([each for each in meanings if each.label.letter and not each.kind], notes)
    for each in meanings:
        each.kind = each.kind or (HARD if each.row.is_surrender else each.row.section)
    _settle_plain_numbers(meanings, notes)
    _settle_pairs([each for each in meanings if each.kind == PAIR and not each.is_settled], notes)
    _settle_softs([each for each in meanings if each.kind == SOFT and not each.is_settled], notes)
    _settle_aces(meanings)


def _settle_doubled_digits(meanings: list[RowMeaning]) -> None:
    """In a chart that writes pairs as 33 or 88, read 22 as two 2s, and a split 11 as two aces."""
    if any(re.search("(?<![0-9])(?:33|88)(?![0-9])", each.row.label) for each in meanings):
        for each in meanings:
            if each.numbers == (22,):
                each.settle(PAIR, [2])
            elif each.row.label == "11" and (each.row.section == PAIR or each.splits):
                each.settle(PAIR, [ACE])


def _numbers(meanings: Iterable[RowMeaning]) -> list[int]:
    return [number for each in meanings for number in each.numbers]


def _kind_shown(meanings: list[RowMeaning]) -> str:
    """Whether these rows are hard totals, soft totals or pairs, judged by their numbers."""
    numbers = _numbers(meanings)
    splitting = sum(1 for each in meanings if each.splits) >= min(len(meanings), 2)
    if max(numbers) <= ACE or ((splitting or len(numbers) > 3) and _are_pair_totals(numbers)):
        return PAIR
    return SOFT if min(numbers) >= 12 else HARD


def _are_pair_totals(numbers: list[int]) -> bool:
    return all(number % 2 == 0 or number == ACE for number in numbers)


def _settle_letters(meanings: list[RowMeaning], notes: list[str]) -> None:
    """Read the letter in labels such as "s18". It may mean soft or split, so the numbers decide."""
    letters = dict.fromkeys(each.label.letter for each in meanings)
    for letter in letters:
        group = [each for each in meanings if each.label.letter == letter]
        kind = {"h": HARD, "p": PAIR}.get(letter) or _kind_shown(group)
        if kind == PAIR and letter != "p" and "p" in letters:
            kind = SOFT
        notes.append(
            f"Labels such as {quoted(group[0].row.label)} were read as {KIND_WORDS[kind]}."
        )
        for each in group:
            each.kind = kind


def _settle_plain_numbers(meanings: list[RowMeaning], notes: list[str]) -> None:
    """Plain numbers are hard totals, unless the same ones come again in further sections."""
    plain = [each for each in meanings if not each.kind]
    hard = [each for each in meanings if each.kind == HARD and not each.row.is_surrender]
    numbers, named = _numbers(plain + hard), Counter(each.kind for each in meanings)
    if len(set(numbers)) < len(numbers) and min(named[SOFT], named[PAIR]) <= _LONE_PAIRS:
        for run in _runs(plain):
            kind, span = _kind_shown(run), f"{run[0].row.label} to {run[-1].row.label}"
            notes.append(f"The rows {span} have no heading, and were read as {KIND_WORDS[kind]}.")
            for each in run:
                each.kind = kind
    for each in plain:
        each.kind = each.kind or HARD


def _runs(meanings: list[RowMeaning]) -> Iterator[list[RowMeaning]]:
    """Part the rows into runs whose numbers rise or fall by a steady step."""
    run, step = meanings[:1], 0
    for each in meanings[1:]:
        ours, theirs = each.numbers, run[-1].numbers
        gap = min(ours) - max(theirs) if ours > theirs else max(ours) - min(theirs)
        is_steady = gap == step if step else abs(gap) in {1, 2}
        # Soft 12 may be followed by the aces as 11, and soft 13 by the aces as 12.
        starts_pairs = each.splits and len(run) > _LONE_PAIRS and not any(x.splits for x in run)
        if each.row.table != run[-1].row.table or starts_pairs or not is_steady:
            yield run
            run, gap = [], 0
        run, step = [*run, each], gap
    if run:
        yield run


def _settle_pairs(pairs: list[RowMeaning], notes: list[str]) -> None:
    """A pair may be named by its card or its total. Aces may be 1, 2, 11, 22 or a second 12."""
    named = _numbers(each for each in pairs if not each.label.open_ended)
    if not (named and max(named) > ACE and _are_pair_totals(named)):
        for each in pairs:
            if max(each.numbers) > ACE and not each.label.open_ended:
                raise InputError(f"{each.row.place}: {quoted(each.row.label)} is not a pair.")
            each.settle(PAIR, (ACE if n == 1 else n for n in each.numbers))
        return
    notes.append("The pairs are named by their totals.")
    twelves = sorted((each for each in pairs if each.numbers == (12,)), key=lambda x: x.splits)
    for each in pairs:
        each.settle(PAIR, (ACE if n in {2, ACE, 22} else n // 2 for n in each.numbers))
    if len(twelves) == 2:
        sixes, aces = twelves
        if sixes.splits == aces.splits and sixes.row.codes != aces.row.codes:
            raise InputError(f"{aces.row.place}: Two pairs are named 12. Name the aces A,A.")
        notes.append("Of the two pairs named 12, the one that is split more was read as the aces.")
        aces.settle(PAIR, [ACE])


def _settle_softs(softs: list[RowMeaning], notes: list[str]) -> None:
    """A soft hand may be named by its other card, or by its total with the ace as 1."""
    named = _numbers(each for each in softs if not each.label.open_ended)
    if named and max(named) <= ACE:
        ace_is_counted = min(named) == 3 or max(named) == ACE
        how = "with the ace as 1" if ace_is_counted else "by the card beside the ace"
        notes.append(f"The soft hands are named {how}.")
        for each in softs:
            each.settle(SOFT, (n + (10 if ace_is_counted else ACE) for n in each.numbers))


def _settle_aces(meanings: list[RowMeaning]) -> None:
    """A,A among the soft hands is soft 12; a soft 12 or hard 4 that is split is a pair."""
    aces = [each for each in meanings if each.hands == ["pair A"]]
    for each in aces:
        among_softs = each.row.section == SOFT or any(other.splits for other in aces)
        may_be_soft = each.row.section in {None, HARD, SOFT} and PAIR not in each.row.label.lower()
        if among_softs and may_be_soft and not each.splits:
            each.settle(SOFT, [12])
    for each in meanings:
        if each.splits > 1 and each.hands in (["soft 12"], ["hard 4"]):
            each.settle(PAIR, [ACE if each.kind == SOFT else 2])
