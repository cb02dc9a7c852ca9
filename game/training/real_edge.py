"""The house edge as the user really plays.

The user's most usual answer in each cell makes a chart of habits, whose edge is worked out exactly.
Each other recent answer then adjusts that edge by its exact cost, times how often it was given.
"""

from collections.abc import Iterable, Iterator, Mapping

from game.analysis.report import Analysis
from game.core.actions import Action
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS
from game.strategy.chart import (
    DIGIT_CODES,
    DOUBLED_CODES,
    DOUBLED_ROWS,
    PAIR_ROWS,
    TOTAL_CODES,
    UP_CARDS,
    Cell,
    Chart,
    split_digit,
)
from game.strategy.lookup import code_action, look_up, rows_at
from game.training.lessons import CHOICE_SETS, LONG, RESPLIT, Lesson
from game.training.progress import Progress

_CODES = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "Dh",
    Action.SPLIT: "P",
    Action.SURRENDER: "Rh",
}


class Habits:
    """A kind of hand that has not been asked yet is taken to be played by the chart."""

    def __init__(
        self, rules: Rules, chart: Chart, lessons: Mapping[Cell, Lesson], progress: Progress
    ) -> None:
        self._rules, self._lessons, self._progress = rules, lessons, progress
        self._taught = chart
        self._answered = [each for each in lessons.values() if progress[each].asked]
        self.chart = chart.copy()
        # A free row gets codes of its own, so that it does not follow a habit in the plain row.
        for row in set(rows_at(rules)) - set(chart.hands):
            self.chart[row, UP_CARDS[0]] = chart[row, UP_CARDS[0]]
        # Pairs come after totals, so one that follows its total's row sees the habit there.
        for lesson in self._answered:
            self.chart[lesson.cell] = self._habit(lesson)

    @property
    def share_seen(self) -> float:
        """The share of decisions in real play that are of a kind that the drill has asked."""
        seen = sum(
            lesson.frequency * lesson.share(choices)
            for lesson in self._answered
            for choices in self._progress[lesson].recent
        )
        return seen / sum(lesson.frequency for lesson in self._lessons.values())

    def ev(self, analysis: Analysis) -> float:
        """The user's expected result a round, given the analysis of `self.chart`."""
        ev = analysis.ev
        for lesson in self._answered:
            for choices, actions in self._answers(lesson):
                habit = self._play(self.chart[lesson.cell], lesson, choices)
                if strays := [action for action in actions if action is not habit]:
                    values = _values(lesson, choices, analysis[lesson.cell].gains)
                    ev += sum(values[action] - values[habit] for action in strays) / len(actions)
        return ev

    def _answers(self, lesson: Lesson) -> Iterator[tuple[str, list[Action]]]:
        """Resplits are left out: the analysis counts them with the first split."""
        for choices in (each for each in lesson.hands if each != RESPLIT):
            if actions := self._progress[lesson].actions(choices):
                yield choices, actions
            elif lesson.cell.hand not in PAIR_ROWS:
                yield choices, [self._play(self._taught[lesson.cell], lesson, choices)]

    def _habit(self, lesson: Lesson) -> str:
        """The code that agrees with most of the answers; the chart's own, if that is as good."""
        answers, taught = list(self._answers(lesson)), self._taught[lesson.cell]

        def agreement(code: str) -> float:
            return sum(
                lesson.share(choices)
                * actions.count(self._play(code, lesson, choices))
                / len(actions)
                for choices, actions in answers
            )

        if all({self._play(taught, lesson, choices)} == set(given) for choices, given in answers):
            return taught
        return max((taught, *_habit_codes(lesson)), key=agreement)

    def _play(self, code: str, lesson: Lesson, choices: str) -> Action:
        legal = (*_actions(choices), Action.SPLIT)
        size = lesson.digit if lesson.digit and choices.endswith(LONG) else FIRST_CARDS
        if action := code_action(code, self._rules, legal, size):
            return action
        unpaired = next(iter(lesson.hands[choices]))._replace(pair=0)
        return look_up(self.chart, self._rules, unpaired, lesson.up).action


def _actions(choices: str) -> tuple[Action, ...]:
    return CHOICE_SETS[choices.removesuffix(LONG)]


def _habit_codes(lesson: Lesson) -> Iterable[str]:
    if lesson.cell.hand in PAIR_ROWS:
        return _CODES.values()
    if lesson.cell.hand in DOUBLED_ROWS:
        return DOUBLED_CODES
    return (*TOTAL_CODES, *(code for code in DIGIT_CODES if split_digit(code)[1] == lesson.digit))


def _share(lesson: Lesson, choices: str, action: Action) -> float:
    """Of the hands on their side of any digit that may take the action, those with `choices`."""
    if action not in _actions(choices):
        return 0.0
    alike = (each for each in lesson.hands if each.endswith(LONG) == choices.endswith(LONG))
    return lesson.share(choices) / sum(
        lesson.share(each) for each in alike if action in _actions(each)
    )


def _gains_on_one_side(
    lesson: Lesson, choices: str, gains: Mapping[str, float]
) -> dict[str, float]:
    """What each code gains over hitting, in just the hands below the digit or just the others."""
    short_share = sum(lesson.share(each) for each in lesson.hands if not each.endswith(LONG))
    found = {}
    for code in TOTAL_CODES:
        short = whole = gains[code] - gains["H"]
        if (with_digit := f"{code}{lesson.digit}") in gains:
            short = gains[with_digit] - gains["H"]
        elif with_digit in DIGIT_CODES:
            short *= short_share  # The analysis prices digits only where they are of use.
        found[code] = whole - short if choices.endswith(LONG) else short
    return found


def _values(lesson: Lesson, choices: str, gains: Mapping[str, float]) -> dict[Action, float]:
    """Each action's effect on `ev`, in those hands of the cell that have these `choices`.

    Only the differences between the values mean anything. The analysis gives gains for whole cells,
    but they can be taken apart: Ds less Dh is the gain from standing in hands that may not double.
    """
    if lesson.cell.hand in PAIR_ROWS:
        return {action: gains[code] for action, code in _CODES.items()}
    if lesson.cell.hand in DOUBLED_ROWS:
        codes = {Action.STAND: "S", Action.DOUBLE: "Ds", Action.SURRENDER: "Rs"}
        return {
            action: (gains[code] - gains["S"]) * _share(lesson, choices, action)
            for action, code in codes.items()
        }
    gains = _gains_on_one_side(lesson, choices, gains)
    stand_anywhere = gains["S"] - gains["H"]
    stand_without_surrender = gains["Rs"] - gains["Rh"]
    stand_without_either = gains["Ds"] - gains["Dh"]
    stand = {
        "n": stand_without_either,
        "d": stand_without_surrender - stand_without_either,
    }.get(choices.removesuffix(LONG), stand_anywhere - stand_without_surrender)
    # No code separates hands that may also surrender, so a double's gain is divided by frequency.
    double = (gains["Dh"] - gains["H"]) * _share(lesson, choices, Action.DOUBLE)
    return {
        Action.HIT: 0.0,
        Action.STAND: stand,
        Action.DOUBLE: double,
        Action.SPLIT: 0.0,
        Action.SURRENDER: gains["Rh"] - gains["H"],
    }
