"""The Casino guide: which step is on show, and the table, words and hands that it needs."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from game.app.chart.chart_texts import BASIC
from game.app.edge.analyst import Best, Urgency
from game.app.edge.edge import Edge
from game.app.edge.questions import FrozenChart, WordsQuestion, odds_rules
from game.app.exchange.export import Export
from game.app.learn.night import Night
from game.app.learn.notes import GuideNotes
from game.app.learn.quiz import Quiz, QuizHand, want_values
from game.app.learn.survey import (
    PAYOUT,
    SHUFFLE,
    TOPICS,
    Doubts,
    Topic,
    rules_of,
    topic_named,
    topics_for,
    unsure_topics,
)
from game.app.learn.syllabus import CASINO, MINE, Syllabus
from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.actions import Action, parse_action
from game.core.codec import load
from game.core.errors import IllegalMoveError, InputError, one_of
from game.core.rules import Rules
from game.core.typed_numbers import parse_seed, parse_whole
from game.formats.chart_svg import card_svg, phone_svg
from game.strategy.chart import Chart
from game.training.chart_words import ChartWords, SentenceReport
from game.training.dealing import SentenceHands
from game.training.sentences import Sentence, SentenceKind

STEPS = ("money", "table", "words", "lesson", "manners", "card")
_MOST_VALUABLE = 10
"""The lesson teaches so many of the first sentences."""
_HANDS_IN_LESSON, _HANDS_IN_DRILL = 3, 5
"""For each sentence."""
_TRAPS = {SentenceKind.UNSPLIT, SentenceKind.INSURANCE}
"""These save nothing on copying the dealer, but a beginner is tempted to break them."""
_STIFF_HANDS = {f"hard {points}" for points in range(12, 17)}
"""They are the commonest decisions, however little a sentence about one saves."""


class GuideLesson(NamedTuple):
    """The ten-minute lesson: the sentences that it teaches, and how far the learner has come."""

    sentences: list[SentenceReport]
    left: list[SentenceReport]
    """Those still to be taught."""
    untaught: list[SentenceReport]
    """The chart's other sentences, which the lesson ends by naming."""
    stage: Literal["sentence", "test", "end"]

    @staticmethod
    def of(words: ChartWords, notes: GuideNotes) -> "GuideLesson":
        chosen = [
            each
            for at, each in enumerate(words.sentences)
            if at < _MOST_VALUABLE or _is_essential(each.sentence)
        ]
        untaught = [each for each in words.sentences if each not in chosen]
        left = [each for each in chosen if each.text not in notes.taught]
        if left:
            return GuideLesson(chosen, left, untaught, "sentence")
        return GuideLesson(chosen, left, untaught, "end" if notes.test else "test")

    @property
    def done(self) -> int:
        return len(self.sentences) - len(self.left)


def _is_essential(sentence: Sentence) -> bool:
    rows = {cell.hand for clause in sentence.clauses for cell in clause.cells}
    is_stiff = sentence.kind is not SentenceKind.LONG and bool(rows & _STIFF_HANDS)
    return sentence.kind in _TRAPS or is_stiff


class CasinoGuide(Feature):
    def __init__(self, state: State) -> None:
        self.syllabus = state.use(Syllabus)
        self.notes = self.syllabus.notes
        self.best: Best | None = None
        """At the table that the answers describe."""
        self.words: ChartWords | None = None
        self.quiz: Quiz | None = None
        self.topic: Topic | None = None
        """The question on show."""
        self.night = Night(self.syllabus, state.worker("simulation"))
        self._state, self._screen = state, state.screen
        self._analyst = state.use(Edge).analyst
        self.doubts = Doubts(self._analyst)
        self._step = state.address.read("step", lambda name: one_of("step", name, STEPS))
        self._words_are_of: tuple[Rules, Chart | None] | None = None
        self._hands: SentenceHands | None = None
        self._rng = Random(state.address.read("seed", parse_seed))

    def commands(self) -> Commands:
        return {
            "casino-step": self._go,
            "casino-ask": self._ask,
            "casino-choose": self._choose,
            "casino-bet": self.notes.set_bet,
            "casino-money": self.notes.set_money,
            "casino-hours": self.notes.set_hours,
            "casino-retry": self._retry,
            "casino-play": self._play_table,
            "casino-drill": self._drill,
            "casino-next": self._next,
            "casino-restart": self._restart,
            "casino-answer": lambda name: self._answer(parse_action(name)),
            "casino-key": self._press,
            "casino-save": self._draw_picture,
            "casino-drawn": self._save_picture,
            "casino-print": lambda: self._screen.request("print"),
        }

    @property
    def is_shown(self) -> bool:
        return self._screen.view == "casino"

    @property
    def step(self) -> str:
        """A visit starts where the last one had come to."""
        if self._step:
            return self._step
        if self.notes.test:
            return "card"
        return "lesson" if self.notes.taught else "money"

    @property
    def view(self) -> str | None:
        """The step, or its "question" or "quiz". None while hidden, or waiting for figures."""
        if not self.is_shown:
            return None
        if self.quiz:
            return "quiz"
        if self.topic:
            return "question"
        words, chart = self.words, self.syllabus.chart
        needs = {"table": self.best, "words": words, "lesson": words, "card": chart}
        return self.step if needs.get(self.step, True) else None

    @property
    def unsure(self) -> list[Topic]:
        """Those that bear on the chart."""
        return [each for each in unsure_topics(self.notes.answers) if each is not SHUFFLE]

    @property
    def table_rules(self) -> Rules:
        return rules_of(self.notes.answers)

    @property
    def export(self) -> Export | None:
        rules, chart = self.syllabus.rules, self.syllabus.chart
        if chart is None:
            return None
        name = self._state.editor.name if self.syllabus.choice == MINE else "The best plays"
        analysis = self._analyst.analysis(rules, chart)
        return Export(chart, name, rules, analysis.ev if analysis else None)

    def print_markup(self) -> str:
        """The card at full size, and then at a wallet's. Empty while it is unknown."""
        export = self.export
        return phone_svg(*export.card) + card_svg(*export.card) if export else ""

    def last_values(self) -> dict[Action, float] | None:
        return self.quiz.last.values(self._analyst) if self.quiz and self.quiz.last else None

    def settle(self) -> None:
        if not self.is_shown:
            self._state.address.forget("step")
            return
        self._state.address.put("step", self.step)
        if self.topic not in topics_for(self.notes.answers):
            self.topic = None  # Another tab may have named another game.
        self._step, self.best = self.step, self._analyst.best(self.table_rules)
        rules, chart = self.syllabus.rules, self.syllabus.chart
        if self._words_are_of != (rules, chart):
            self._words_are_of = rules, chart
            self.words = self.quiz = self._hands = None
        if chart and not self.words:
            data = self._analyst.answer(_words_question(rules, chart))
            self.words = load(ChartWords, data) if data else None
        if self.step == "money":
            self.night.settle()

    def want_figures(self) -> None:
        if not self.is_shown:
            return
        analyst, answers = self._analyst, self.notes.answers
        rules, chart = self.syllabus.rules, self.syllabus.chart
        if self.step == "table":
            analyst.want_best(self.table_rules)
            payout = [PAYOUT] if PAYOUT in topics_for(answers) else []
            self.doubts.want([*payout, *self.unsure], answers)
        elif chart and self.step == "card":
            analyst.want_analysis(rules, chart)
        elif chart and not self.words:
            analyst.want(_words_question(rules, chart), Urgency.SOON)
        if quiz := self.quiz:
            want_values(analyst, quiz.chart, quiz.last, quiz.hand.question)

    def ask_workers(self) -> None:
        if self.view == "money":
            self.night.ask_worker()
        else:
            self.night.worker.stop()  # It is a whole Python, and a phone has little memory.

    def _retry(self) -> None:
        self.night.worker.stop()
        self._state.commands["retry-analysis"]()

    def _turn_page(self) -> None:
        self._screen.request("casino-top")

    def _go(self, step: str) -> None:
        if self.view == "table" and self.notes.answers:
            # Whoever reads their casino's cost and goes on means to learn for that table.
            self.syllabus.choose(CASINO)
        self._step = one_of("step", step, STEPS)
        self.quiz = self.topic = None
        self._screen.show_tab("casino")
        self._turn_page()

    def _ask(self, name: str) -> None:
        topic = topic_named(name)
        if topic not in topics_for(self.notes.answers):
            raise InputError("That question is not asked about this game.")
        self._go("table")
        self.topic = topic

    def _choose(self, name: str) -> None:
        if topic := self.topic:
            self.notes.answers[topic.name] = topic.checked(name)
            self.syllabus.choose(CASINO)
            later = [
                each
                for each in TOPICS[TOPICS.index(topic) + 1 :]
                if each in topics_for(self.notes.answers)
            ]
            self.topic = next((each for each in later if each.name not in self.notes.answers), None)
            self._turn_page()

    def _play_table(self) -> None:
        editor = self._state.editor
        before = editor.strategy
        with editor.one_step():
            editor.set_rules(self.table_rules if self.step == "table" else self.syllabus.rules)
            editor.choose_preset(BASIC)
        self._screen.show_tab("table")
        self._screen.focus("tab-table", scroll=True)
        if editor.strategy != before:
            self._screen.say(
                "This is the table that you learnt, with its chart. Undo brings back yours."
            )

    def _ready_words(self) -> ChartWords:
        if not self.words:
            raise InputError("The chart's sentences are still being worked out.")
        return self.words

    def _start_quiz(self, sentences: Sequence[Sentence], count: int) -> bool:
        """Deal `count` hands for each sentence. Returns whether there are any to deal."""
        words = self._ready_words()
        self._hands = self._hands or SentenceHands(words.rules, words.chart, self._rng)
        hands = [
            QuizHand(each, hand) for each in sentences for hand in self._hands.deal(each, count)
        ]
        self._rng.shuffle(hands)
        if hands:
            self.quiz = Quiz(
                hands, words.chart, self.syllabus.notebook.source, is_test=len(sentences) > 1
            )
        return bool(hands)

    def _drill(self, number: str) -> None:
        sentences = self._ready_words().sentences
        at = parse_whole("The sentence", number, low=1, high=len(sentences)) - 1
        sentence = sentences[at].sentence
        if not self._start_quiz([sentence], _HANDS_IN_DRILL):
            raise InputError("No hand leads to this sentence at this table, so it has no drill.")
        self._turn_page()

    def _next(self) -> None:
        """The one button that leads on, from a page of the lesson or from any quiz."""
        lesson, quiz = GuideLesson.of(self._ready_words(), self.notes), self.quiz
        self.quiz = None
        if quiz and self.step == "words":
            sentences = [each.sentence for each in self._ready_words().sentences]
            self._screen.request("casino-return", sentences.index(quiz.hand.sentence) + 1)
            return
        if not quiz:
            self._start_part(lesson)
        self._turn_page()

    def _start_part(self, lesson: GuideLesson) -> None:
        if not lesson.left:
            self._start_quiz([each.sentence for each in lesson.sentences], 1)
            return
        sentence = lesson.left[0].sentence
        if not self._start_quiz([sentence], _HANDS_IN_LESSON):
            self.notes.teach(sentence.text)

    def _restart(self) -> None:
        self.notes.taught, self.notes.test = [], []
        self._go("lesson")

    def _press(self, name: str) -> None:
        """A letter that fits no button on show does nothing."""
        if self.quiz and name in self.quiz.legal:
            self._answer(Action(name))

    def _answer(self, action: Action) -> None:
        quiz = self.quiz
        if not quiz or quiz.is_over:
            raise IllegalMoveError("There is no hand to answer.")
        was_offer = Action.INSURE in quiz.legal
        quiz.answer(action)
        if quiz.is_over:
            self._note_results(quiz)
            self._screen.focus("casino-next")
        elif was_offer != (Action.INSURE in quiz.legal):
            # The button that had the focus has given way to others.
            self._screen.focus("casino-headline")

    def _note_results(self, quiz: Quiz) -> None:
        grades, notes = quiz.grades(), self.notes
        for sentence, passed in grades.items():
            notes.grade(sentence.text, passed=passed)
        if quiz.is_test:
            notes.test = [sum(quiz.results), len(quiz.results)]
        elif self.step == "lesson" and quiz.hand.sentence.text not in notes.taught:
            notes.teach(quiz.hand.sentence.text)

    def _draw_picture(self) -> None:
        if not (export := self.export):
            raise InputError("The best chart for this table is still being worked out.")
        self._screen.request("casino-png", phone_svg(*export.card))

    def _save_picture(self, content: bytes | None) -> None:
        if content is None:
            raise InputError("The browser could not draw the picture. Print the card instead.")
        self._screen.download("blackjack-card.png", content, "image/png")


def _words_question(rules: Rules, chart: Chart) -> WordsQuestion:
    return WordsQuestion(odds_rules(rules), FrozenChart.of(chart))
