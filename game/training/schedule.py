"""Spaced repetition: which cell to ask next, and which of its hands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from game.analysis.report import NEGLIGIBLE, Analysis
from game.core.hands import HandState
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS
from game.strategy.chart import Cell
from game.training.dealing import DrillQuestion, deal
from game.training.lessons import Lesson
from game.training.progress import MASTERY_STREAK, LessonRecord, Progress

RESTS = (3, 12, 40, 120, 360, 1000)
"""How many questions pass before a cell is due again, after 0, 1, 2 … right answers in a row."""

_LEAST_COST, _MOST_COST = 0.01, 0.25
"""Bounds on a mistake's cost, in bets. Unbounded, easy plays like standing on 20 would dominate."""
_RETRY_CHANCE = 0.6
_NEED_WHILE_RESTING = 0.02
_NEED_WHILE_LEARNING = 2.0
_NEED_WHEN_MASTERED = 0.5
_NEED_OF_WEAK_HANDS = 4.0
_NEED_BESIDE_A_DIGIT = 4.0


def stakes(lessons: Mapping[Cell, Lesson], analysis: Analysis | None) -> dict[Cell, float]:
    """Each cell's weight, from its frequency and a mistake's cost. The root favours rare cells."""
    found = {}
    for cell, lesson in lessons.items():
        frequency, cost = lesson.frequency, _LEAST_COST
        if analysis and (report := analysis[cell]).frequency:
            # A code with the same first letter differs only in its fallback.
            others = (gain for code, gain in report.gains.items() if code[0] != lesson.code[0])
            slips = [-gain for gain in others if gain < -NEGLIGIBLE]
            frequency, cost = report.frequency, min(slips, default=0.0) / report.frequency
        found[cell] = sqrt(frequency * min(max(cost, _LEAST_COST), _MOST_COST))
    return found


def next_lesson(
    lessons: Sequence[Lesson], weights: Mapping[Cell, float], progress: Progress, rng: Random
) -> Lesson:
    records = [progress[lesson] for lesson in lessons]
    retries = [
        lesson
        for lesson, record in zip(lessons, records, strict=True)
        if record.asked and not record.streak and _rested(record, progress) >= 1
    ]
    if retries and rng.random() < _RETRY_CHANCE:
        return rng.choices(retries, [weights[each.cell] for each in retries])[0]
    needs = [
        weights[lesson.cell] * _need(record, progress)
        for lesson, record in zip(lessons, records, strict=True)
    ]
    return rng.choices(lessons, needs)[0]


def next_question(
    rules: Rules, lesson: Lesson, record: LessonRecord, rng: Random
) -> DrillQuestion | None:
    """Deal a hand for the lesson, favouring rare kinds of hand and those missed or never asked."""
    size = _size_to_ask(lesson, record, rng) if lesson.digit else None
    kinds: dict[tuple[str, bool, bool], dict[HandState, float]] = defaultdict(dict)
    for choices, hands in lesson.hands.items():
        for hand, chance in hands.items():
            if size in {None, hand.size}:
                kinds[choices, hand.hands > 1, hand.size > FIRST_CARDS][hand] = chance
    weights = [
        sqrt(sum(hands.values())) * _need_of_hands(record, choices)
        for (choices, *_), hands in kinds.items()
    ]
    kind = rng.choices(list(kinds), weights)[0]
    hand = rng.choices(list(kinds[kind]), list(kinds[kind].values()))[0]
    return deal(rules, lesson, kind[0], hand, rng)


def _size_to_ask(lesson: Lesson, record: LessonRecord, rng: Random) -> int:
    """Mostly a number of cards on either side of the digit, however rare such a hand is."""
    needs: dict[int, float] = defaultdict(float)
    for choices, hands in lesson.hands.items():
        for size in sorted({hand.size for hand in hands}):
            nearness = _NEED_BESIDE_A_DIGIT if lesson.digit in {size, size + 1} else 1
            needs[size] = max(needs[size], nearness * _need_of_hands(record, choices))
    return rng.choices(list(needs), list(needs.values()))[0]


def _need_of_hands(record: LessonRecord, choices: str) -> float:
    is_weak = choices not in record.recent or record.was_missed(choices)
    return _NEED_OF_WEAK_HANDS if is_weak else 1


def _rested(record: LessonRecord, progress: Progress) -> float:
    """How much of its wait in `RESTS` has passed. From 1 upwards, the cell is due."""
    return max(progress.asked - record.last + 1, 1) / RESTS[min(record.streak, len(RESTS) - 1)]


def _need(record: LessonRecord, progress: Progress) -> float:
    if not record.asked:
        return 1.0
    rested = _rested(record, progress)
    if rested < 1:
        return _NEED_WHILE_RESTING * rested**2
    return _NEED_WHEN_MASTERED if record.streak >= MASTERY_STREAK else _NEED_WHILE_LEARNING
