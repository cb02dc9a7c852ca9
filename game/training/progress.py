"""What the user has answered, lesson by lesson.

A record belongs to a cell and its code, so an edited cell starts afresh. Every total is a sum over
records, which lets two tabs' answers to different cells be joined.
"""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, NamedTuple

from game.core.actions import Action
from game.core.codec import Data, Via, Whole, load
from game.core.errors import InputError, quoted
from game.strategy.chart import ALL_ROWS, TOTAL_CODES, UP_CARDS, codes_for
from game.training.lessons import CHOICE_SETS, LONG, RESPLIT, Lesson

ANSWER_KEYS: Mapping[Action, str] = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
}
ANSWERS_KEPT = 5
MASTERY_STREAK = 3
SLOWEST_MS = 15_000
"""A longer pause is a break, and counts as this long."""

_ACTIONS = {key: action for action, key in ANSWER_KEYS.items()}
_KEY = re.compile(r"(.+) v (\w+) (\w+)(?:/(\w+))?")
_RECENT = re.compile(f"[hsdprHSDPR]{{1,{ANSWERS_KEPT}}}")


class Mastery(StrEnum):
    NEW = "new"
    MISSED = "missed"
    LEARNING = "learning"
    MASTERED = "mastered"


class LessonRecord(NamedTuple):
    asked: int
    right: int
    milliseconds: int
    streak: int
    last: int
    """The number of this cell's latest answer, counting the answers to all cells."""
    recent: dict[str, str]
    """For each choice set, the latest answers as `ANSWER_KEYS`, in capitals if right."""

    def actions(self, choices: str) -> list[Action]:
        return [_ACTIONS[key] for key in self.recent.get(choices, "").lower()]

    def was_missed(self, choices: str) -> bool:
        return self.recent.get(choices, "")[-1:].islower()


_Row = tuple[Whole, Whole, Whole, Whole, Whole, dict[str, str]]
_NO_RECORD = LessonRecord(0, 0, 0, 0, 0, {})


class Progress:
    def __init__(self, records: Mapping[str, LessonRecord] | None = None) -> None:
        """A `Progress` is never changed. `after` returns a new one."""
        self.records = records or {}
        self.asked = sum(each.asked for each in self.records.values())
        self.right = sum(each.right for each in self.records.values())
        self.milliseconds = sum(each.milliseconds for each in self.records.values())

    def __getitem__(self, lesson: Lesson) -> LessonRecord:
        return self.records.get(lesson.key, _NO_RECORD)

    def after(
        self, lesson: Lesson, choices: str, action: Action, *, right: bool, milliseconds: float
    ) -> "Progress":
        key, spent = ANSWER_KEYS[action], round(min(max(milliseconds, 0), SLOWEST_MS))
        recent = {choices: key.upper() if right else key}
        answer = LessonRecord(1, int(right), spent, streak=int(right), last=1, recent=recent)
        return self.followed_by(Progress({lesson.key: answer}))

    def followed_by(self, later: "Progress") -> "Progress":
        """As if the answers of `later`, which started from nothing, had been given after these."""
        records = dict(self.records)
        for key, new in later.records.items():
            old = records.get(key, _NO_RECORD)
            recent = {each: old.recent.get(each, "") + keys for each, keys in new.recent.items()}
            records[key] = LessonRecord(
                asked=old.asked + new.asked,
                right=old.right + new.right,
                milliseconds=old.milliseconds + new.milliseconds,
                streak=new.streak + (old.streak if new.streak == new.asked else 0),
                last=self.asked + new.last,
                recent=old.recent | {each: keys[-ANSWERS_KEPT:] for each, keys in recent.items()},
            )
        return Progress(records)

    def mastery(self, lesson: Lesson) -> Mastery:
        """Mastery takes a run of right answers, and no choice set whose last answer was wrong.

        A code with a digit must also have been asked on both sides of it.
        """
        record = self[lesson]
        if not record.streak:
            return Mastery.MISSED if record.asked else Mastery.NEW
        if record.streak < MASTERY_STREAK or any(map(record.was_missed, lesson.hands)):
            return Mastery.LEARNING
        has_met_all = _sides(record.recent) >= _sides(lesson.hands)
        return Mastery.MASTERED if has_met_all or not lesson.digit else Mastery.LEARNING


def _sides(choice_sets: Iterable[str]) -> set[bool]:
    return {each.endswith(LONG) for each in choice_sets}


def _read_records(data: Data) -> Progress:
    """A null is skipped. Merging two tabs leaves one where a tab had reset the record."""
    rows = load(dict[str, _Row | None], data)
    records = {key: LessonRecord(*row) for key, row in rows.items() if row}
    for key, record in records.items():
        if not _is_key(key):
            raise InputError(f"{quoted(key)} is not a cell and its code")
        if not _is_sound(record):
            raise InputError(f"the record of {key} is damaged")
    return Progress(records)


def _is_key(key: str) -> bool:
    if not (match := _KEY.fullmatch(key)):
        return False
    hand, up, code, totals_code = match.groups()
    is_cell = hand in ALL_ROWS and up in UP_CARDS
    return is_cell and code in codes_for(hand) and totals_code in {None, *TOTAL_CODES}


def _is_sound(record: LessonRecord) -> bool:
    return record.streak <= record.right <= record.asked and all(
        choices.removesuffix(LONG) in {*CHOICE_SETS, RESPLIT} and _RECENT.fullmatch(keys)
        for choices, keys in record.recent.items()
    )


StoredProgress = Annotated[Progress, Via(Data, attrgetter("records"), _read_records)]
"""Each record is a list, written as it is: hundreds are saved after every answer."""
