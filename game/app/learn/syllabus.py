"""The one table and chart that the Learn tab teaches, in the guide and in the drill alike."""

from collections.abc import Sequence

from game.app.edge.edge import Edge
from game.app.learn.notes import DrillNotes, GuideNotes
from game.app.learn.survey import TOPICS, UNSURE, rules_of, unsure_topics
from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.rules.rule_texts import rules_summary
from game.app.stake import Stake
from game.app.state import State
from game.core.errors import one_of
from game.core.rules import BOOK, Rules
from game.strategy.chart import Chart

CASINO, TABLE, MINE = "casino", "table", "mine"


class Syllabus(Feature):
    """It teaches the best chart for the casino's table or the Table tab's, or the user's chart."""

    def __init__(self, state: State) -> None:
        self.notes, self.notebook = GuideNotes(), DrillNotes()
        self._state, self._analyst = state, state.use(Edge).analyst

    def commands(self) -> Commands:
        return {"learn-choice": self.choose}

    def records(self) -> Sequence[Record]:
        return (
            Record.of_fields("casino", self.notes, merges=True),
            Record.of_fields("training", self.notebook, merges=True, stamp=self.notebook.stamp),
        )

    @property
    def choice(self) -> str:
        """`CASINO`, `TABLE` or `MINE`.

        Until a question is answered it is the Table tab's table. But no casino has the book's
        rules, so a common table is taught in place of those.
        """
        if self.notebook.source == "mine":
            return MINE
        has_casino = self.notes.answers or self._state.editor.rules == BOOK
        return CASINO if has_casino and self.notes.source == "best" else TABLE

    @property
    def titles(self) -> dict[str, str]:
        return {
            CASINO: "Your casino's table" if self.notes.answers else "A common casino table",
            TABLE: "The Table tab's rules",
            MINE: f"Your chart: {self._state.editor.name}",
        }

    @property
    def rules(self) -> Rules:
        return rules_of(self.notes.answers) if self.choice == CASINO else self._state.editor.rules

    @property
    def rules_text(self) -> str:
        answers = self.notes.answers
        is_assumed = self.choice == CASINO and answers and unsure_topics(answers)
        summary = rules_summary(self.rules)
        return f"{summary} (partly assumed)" if is_assumed else summary

    @property
    def chart(self) -> Chart | None:
        """None until it is known."""
        editor = self._state.editor
        if self.choice == MINE:
            return None if editor.is_awaited else editor.chart
        return self._analyst.best_chart(self.rules)

    @property
    def bet(self) -> int:
        """On one hand, in cents."""
        return self.notes.bet if self.choice == CASINO else self._state.usual_bet

    @property
    def stake(self) -> Stake:
        return self.notes.stake if self.choice == CASINO else self._state.stake

    @property
    def stands_in(self) -> bool:
        """Whether the grid shows the chart that is taught, in place of the user's."""
        return self._state.screen.tab == "learn" and self.choice != MINE

    def choose(self, name: str) -> None:
        name = one_of("table to learn", name, self.titles)
        self.notes.source = "best" if name == CASINO else "mine"
        self.notebook.source = "mine" if name == MINE else "best"
        if name == CASINO and self.choice != CASINO:
            # It takes answers to make the casino's table the one that is taught.
            self.notes.answers = {topic.name: UNSURE for topic in TOPICS}

    def settle(self) -> None:
        """A press on the grid picks cells for the drill, unless it can be edited."""
        cursor, notebook = self._state.cursor, self.notebook
        is_drilling = self._state.screen.view == "drill"
        if cursor.picked and is_drilling:
            notebook.pick(cursor.picked)
        cursor.picked = []
        cursor.stand_in = self.chart if self.stands_in else None
        cursor.stand_in_rules = self.rules if self.stands_in else None
        is_unknown = self.stands_in and not cursor.stand_in
        cursor.is_covered = is_unknown or (is_drilling and notebook.covered)
        is_picked = is_drilling and notebook.focus == "picked"
        cursor.is_picking = cursor.is_covered or self.stands_in or is_picked
        if cursor.is_picking:
            cursor.brush = None
        cursor.settle()

    def want_figures(self) -> None:
        if self.stands_in:
            self._analyst.want_best(self.rules)
