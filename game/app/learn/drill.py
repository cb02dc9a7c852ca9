"""The strategy drill: the hand on show, the last answer, and the figures that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from random import Random

from game.app.edge.analyst import Urgency
from game.app.edge.edge import Edge
from game.app.learn.quiz import GradedPlay, want_values
from game.app.learn.syllabus import Syllabus
from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.actions import Action, parse_action
from game.core.errors import IllegalMoveError
from game.core.rules import Rules
from game.core.typed_numbers import parse_seed
from game.strategy.chart import UP_CARDS, Cell, Chart
from game.strategy.lookup import rows_at
from game.training.dealing import DrillQuestion
from game.training.lessons import Lesson, lessons_of
from game.training.progress import Progress
from game.training.real_edge import Habits
from game.training.schedule import next_lesson, next_question, stakes

WEAK_GAP = 0.0002
"""A chart that is this far from the best, in bets a round, teaches plays that lose."""
_DEALING_TRIES = 50


@dataclass(frozen=True, slots=True)
class RealEdge:
    ev: float
    """As the user really plays."""
    chart_ev: float


@dataclass(frozen=True, slots=True)
class Course:
    """One chart at one table."""

    rules: Rules
    chart: Chart
    lessons: dict[Cell, Lesson]


def _kind_of(row: str) -> str:
    """Such as "hard" or "doubled"."""
    return row.partition(" ")[0]


class Drill(Feature):
    def __init__(self, state: State) -> None:
        self.syllabus = state.use(Syllabus)
        self.notebook = self.syllabus.notebook
        self.course: Course | None = None
        """None until the best chart is known, if that is the one to learn."""
        self.question: DrillQuestion | None = None
        self.last: GradedPlay | None = None
        self.streak = 0
        self.before_reset: Progress | None = None
        """What "Undo the reset" brings back."""
        self.habits: Habits | None = None
        """How the user really plays, judging by their latest answers."""
        self._state, self._edge = state, state.use(Edge)
        self._analyst = self._edge.analyst
        self._timed: DrillQuestion | None = None
        """The hand that has been on show since `_asked_at`."""
        self._asked_at = 0.0
        seed = state.address.read("seed", parse_seed)
        self._rng, self._is_seeded = Random(seed), seed is not None
        self._stakes: dict[Cell, float] = {}
        self._has_costs = False
        """Whether `_stakes` are from the exact analysis yet."""
        self._habits_are_of: Progress | None = None

    def commands(self) -> Commands:
        notebook = self.notebook
        return {
            "drill-answer": lambda name: self.answer(parse_action(name)),
            "drill-focus": self._choose_focus,
            "drill-cover": partial(setattr, notebook, "covered"),
            "drill-unpick": partial(setattr, notebook, "picked", frozenset()),
            "drill-reset": self.reset,
            "drill-undo": self.undo_reset,
        }

    @property
    def is_shown(self) -> bool:
        return self._state.screen.view == "drill"

    @property
    def cells(self) -> list[Cell]:
        """All those of the table's chart."""
        return [Cell(row, up) for row in rows_at(self.syllabus.rules) for up in UP_CARDS]

    @property
    def focuses(self) -> set[str]:
        return {"all", "picked", *map(_kind_of, rows_at(self.syllabus.rules))}

    @property
    def focus(self) -> str:
        """The user's choice waits while the table has no such hands."""
        return self.notebook.focus if self.notebook.focus in self.focuses else "all"

    @property
    def wanted(self) -> list[Cell]:
        """The cells that the user asked for, whether or not they can arise."""
        return self._among(self.cells)

    @property
    def lessons(self) -> list[Lesson]:
        lessons = self.course.lessons if self.course else {}
        return [lessons[cell] for cell in self._among(lessons)]

    def _choose_focus(self, focus: str) -> None:
        self.notebook.focus = focus
        if focus == "picked":
            self._state.drawer.show()

    def settle(self) -> None:
        if self.is_shown:
            self._follow()
        cursor, last = self._state.cursor, self.last if self.is_shown else None
        cursor.missed = last.hint.cell if last and not last.is_right else None
        cursor.settle()
        if not self.is_shown:
            self._timed = None
            return
        course, progress = self.course, self.notebook.progress
        if course and self._habits_are_of is not progress:
            self.habits = Habits(course.rules, course.chart, course.lessons, progress)
            self._habits_are_of = progress
        if self.question is not self._timed:
            self._timed, self._asked_at = self.question, self._state.host.clock.now_ms()

    def want_figures(self) -> None:
        if not (self.is_shown and (course := self.course)):
            return
        analyst, rules = self._analyst, course.rules
        analyst.want_analysis(rules, course.chart)
        want_values(analyst, course.chart, self.last, self.question)
        if self.habits:
            analyst.want_analysis(rules, self.habits.chart, Urgency.SOON)

    def _follow(self) -> None:
        """Keep up with the rules, the chart and the choices, and have a hand on show."""
        course = self._follow_course()
        if course is None:
            return
        if not self._has_costs:
            analysis = self._analyst.analysis(course.rules, course.chart)
            self._has_costs = analysis is not None
            if analysis or not self._stakes:
                self._stakes = stakes(course.lessons, analysis)
        if self.question and not self._among([self.question.lesson.cell]):
            self.question = None
        # A seeded drill waits for the costs, or its hands would depend on the worker's speed.
        if not self.question and (self._has_costs or self._edge.failure or not self._is_seeded):
            self.question = self._next_question(course)

    def answer(self, action: Action) -> None:
        milliseconds = self._state.host.clock.now_ms() - self._asked_at
        question, course, notebook = self.question, self.course, self.notebook
        if question is None or course is None:
            raise IllegalMoveError("There is no hand to answer yet.")
        self.last = GradedPlay.of(question, action, course.chart, notebook.source)
        right = self.last.is_right
        self.streak = self.streak + 1 if right else 0
        notebook.progress = notebook.progress.after(
            question.lesson, question.choices, action, right=right, milliseconds=milliseconds
        )
        self.question = self._next_question(course)

    def last_values(self) -> dict[Action, float] | None:
        return self.last.values(self._analyst) if self.last else None

    def real_edge(self) -> RealEdge | None:
        course, habits = self.course, self.habits
        if not (course and habits):
            return None
        taught = self._analyst.analysis(course.rules, course.chart)
        played = self._analyst.analysis(course.rules, habits.chart)
        return RealEdge(habits.ev(played), taught.ev) if taught and played else None

    def weakness(self) -> float | None:
        """How much worse than the best chart the one being learnt is, if that is worth telling."""
        course = self.course
        taught = course and self._analyst.analysis(course.rules, course.chart)
        best = course and self._analyst.best(course.rules)
        gap = best.ev - taught.ev if taught and best else 0
        return gap if gap >= WEAK_GAP else None

    def reset(self) -> None:
        if self.notebook.progress.asked:
            self.before_reset, self.notebook.progress = self._all_progress(), Progress()
            self.last, self.streak = None, 0

    def undo_reset(self) -> None:
        if self.before_reset:
            self.notebook.progress, self.before_reset = self._all_progress(), None

    def _all_progress(self) -> Progress:
        """Every answer, as if there had been no reset since the page was opened."""
        return (self.before_reset or Progress()).followed_by(self.notebook.progress)

    def _among(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those that are wanted."""
        if (focus := self.focus) == "picked":
            return [cell for cell in cells if cell in self.notebook.picked]
        return [cell for cell in cells if focus in {"all", _kind_of(cell.hand)}]

    def _follow_course(self) -> Course | None:
        rules, chart, course = self.syllabus.rules, self.syllabus.chart, self.course
        if not (course and course.rules == rules and course.chart == chart):
            self.course = Course(rules, chart.copy(), lessons_of(rules, chart)) if chart else None
            self.question = self.habits = self._habits_are_of = None
            self._stakes, self._has_costs = {}, False
            if course:
                self.last = None
        return self.course

    def _next_question(self, course: Course) -> DrillQuestion | None:
        lessons, progress = self.lessons, self.notebook.progress
        # The last cell may be lit with its code, so it is not asked twice running.
        lit = self.last.cells if self.last else set()
        fresh = [each for each in lessons if each.cell not in lit]
        for _ in range(_DEALING_TRIES if lessons else 0):
            lesson = next_lesson(fresh or lessons, self._stakes, progress, self._rng)
            if question := next_question(course.rules, lesson, progress[lesson], self._rng):
                return question
            fresh = [each for each in fresh if each is not lesson]
        return None
