"""The strategy drill: its hand, the word on the last answer, and the user's progress."""

from game.analysis.wording import percent
from game.app.edge.edge import Edge
from game.app.learn import drill_texts
from game.app.learn.drill import Drill, RealEdge
from game.app.learn.quiz import GradedPlay
from game.app.table.table_texts import card_text, total_text
from game.core.actions import Action
from game.core.dealer import has_hole_card
from game.training.progress import ANSWER_KEYS, Mastery
from page.card_art import CARD_BACK, card_markup, small_card_markup
from page.dom import node
from page.learn.mastery_grid import MasteryGrid
from page.shell import Panel, Shell

_NOTHING = "\N{EN DASH}"
_WELCOME = "The next hand comes at once. Those that you miss come back most."


class DrillPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge, self._drill = self.app.use(Edge), self.app.use(Drill)
        shell.add(ProgressPanel)
        shell.add(MasteryGrid)
        shell.late.follow_switch("syllabus", True)

    def draw(self) -> None:
        if not self._drill.is_shown:
            return
        notebook, chosen, focuses = self._drill.notebook, self._drill.focus, self._drill.focuses
        for focus in drill_texts.FOCUS_NAMES:
            node(f"drill-{focus}").flag("aria-pressed", focus == chosen)
            node(f"drill-{focus}").show(focus in focuses)
        node("drill-chosen").text(f"Drilling {drill_texts.FOCUS_NAMES[chosen]}")
        node("drill-cover").check(notebook.covered)
        weakness, stake = self._drill.weakness(), self._drill.syllabus.stake
        node("drill-weak").show(weakness)
        node("drill-weak-text").text(drill_texts.weak_text(weakness, stake) if weakness else "")
        self._draw_felt()
        self._draw_feedback()

    def _draw_felt(self) -> None:
        question, streak = self._drill.question, self._drill.streak
        round_ = question.round if question else None
        cards = round_.hands[round_.active].cards if round_ else ()
        others = question.other_cards if question else []
        hole = CARD_BACK if round_ and has_hole_card(round_.rules) else ""
        node("drill-dealer").html(card_markup(round_.up_card) + hole if round_ else "")
        node("drill-cards").html("".join(map(card_markup, cards)))
        node("drill-cards").style("--count", max(len(cards), 2))
        node("drill-total").text(total_text(cards) if cards else "")
        node("drill-others").html("".join(map(card_markup, others)))
        node("drill-others").show(others)
        note = drill_texts.hand_note(question) if question else ""
        node("drill-note").text(note)
        node("drill-streak").text(f"{streak} in a row" if streak > 1 else "")
        node("drill-empty").text("" if question else self._why_no_hand())
        node("drill-felt").attribute("data-cell", question.lesson.cell if question else None)
        held = ", ".join(map(card_text, cards))
        spoken = f"Next: {held}, against {card_text(round_.up_card)}. {note}" if round_ else ""
        node("drill-spoken").text(spoken)
        for action in ANSWER_KEYS:
            # A disabled button would drop the keyboard's focus between hands.
            is_legal = round_ and action in round_.legal
            node(f"answer-{action}").flag("aria-disabled", not is_legal)
        for action in (Action.DOUBLE, Action.SURRENDER):
            node(f"answer-{action}-name").text(drill_texts.answer_name(question, action))
        rules = self._drill.syllabus.rules
        node("answer-surrender").show(rules.surrender != "none" or rules.double_rescue)

    def _why_no_hand(self) -> str:
        drill = self._drill
        if not drill.course and self._edge.failure:
            return "The best chart needs the analysis, which has stopped. Learn your own, or Retry."
        if not drill.course:
            return "Finding the best chart for these rules…"
        if not drill.wanted:
            return "Pick the cells to drill on the chart."
        if not drill.lessons:
            return "None of these cells can arise with this chart at this table."
        return self._edge.waiting_text

    def _draw_feedback(self) -> None:
        last, values, bet = self._drill.last, self._drill.last_values(), self._drill.syllabus.bet
        node("drill-feedback").attribute("data-right", last and str(last.is_right).lower())
        node("drill-verdict").html(_verdict_markup(last) if last else "<b>What is the play?</b>")
        node("drill-play").text(last.hint.text if last else "")
        waiting = self._edge.waiting_text if last else _WELCOME
        node("drill-price").text(
            drill_texts.price_text(last, values, bet) if last and values else waiting
        )


def _verdict_markup(answer: GradedPlay) -> str:
    round_ = answer.question.round
    cards = "".join(map(small_card_markup, round_.hands[round_.active].cards))
    up = small_card_markup(round_.up_card)
    if answer.is_right:
        return f"<b>Right</b> <span>{cards} against {up}</span>"
    given = drill_texts.answer_name(answer.question, answer.given)
    return f"<b>Missed</b> <span>{cards} against {up}: you chose {given}</span>"


class ProgressPanel(Panel):
    """What the user's mistakes cost, with their accuracy and speed."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge, self._drill = self.app.use(Edge), self.app.use(Drill)
        self._counted: object = None
        self._seen = 0
        self._real_edge: RealEdge | None = None

    def draw(self) -> None:
        drill = self._drill
        if not drill.is_shown:
            return
        habits, progress = drill.habits, drill.notebook.progress
        if habits is not self._counted:
            self._counted, self._real_edge = habits, None
            self._draw_cells()
        self._real_edge = self._real_edge or drill.real_edge()
        self._draw_edge()
        asked = progress.asked
        # A newcomer gets a hand and a way to the lesson. Figures come with the first answer.
        node("drill-newcomer").show(not asked)
        node("drill-progress").show(asked or drill.before_reset)
        node("drill-levels").show(asked)
        node("drill-answers").text(f"{asked:,}")
        node("drill-accuracy").text(percent(progress.right / asked, 1) if asked else _NOTHING)
        node("drill-speed").text(
            f"{progress.milliseconds / asked / 1000:.1f} s" if asked else _NOTHING
        )
        node("drill-reset").flag("aria-disabled", not asked)
        node("drill-undo").show(drill.before_reset)

    def _draw_cells(self) -> None:
        course, progress = self._drill.course, self._drill.notebook.progress
        levels = list(map(progress.mastery, course.lessons.values())) if course else []
        self._seen = len(levels) - levels.count(Mastery.NEW)
        mastered = f"{levels.count(Mastery.MASTERED)} of {self._seen} asked"
        node("drill-mastered").text(mastered if self._seen else _NOTHING)

    def _draw_edge(self) -> None:
        edge, habits = self._real_edge if self._seen else None, self._drill.habits
        node("real-edge").flag("aria-busy", self._seen and not edge)
        node("real-edge").attribute("data-ev", repr(edge.ev) if edge else None)
        if edge and habits:
            source, stake = self._drill.notebook.source, self._drill.syllabus.stake
            parts = drill_texts.slips(edge, source, stake, habits.share_seen)
        elif not self._seen or self._edge.failure:
            waiting = self._edge.waiting_text if self._seen else "Answer a few hands to see."
            parts = "Your mistakes cost", _NOTHING, waiting
        else:
            return  # The last figure stays until the next comes, so that nothing jumps.
        for name, text in zip(
            ("real-edge-name", "real-edge", "real-edge-slips"), parts, strict=True
        ):
            node(name).text(text)
