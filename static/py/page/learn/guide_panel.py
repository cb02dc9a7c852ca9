"""The Casino guide's steps and headline, its questions, and the chart in words.

None of the text in its markup is the user's.
"""

import re
from collections.abc import Iterable

from js import document, window

from game.app.edge.edge import Edge
from game.app.learn import guide_texts as texts
from game.app.learn.guide import CasinoGuide, GuideLesson
from game.app.learn.survey import (
    GAME,
    OTHER_RULES,
    PAYOUT,
    UNSURE,
    Answers,
    Topic,
    topics_for,
    unsure_topics,
)
from game.app.stake import Stake
from game.core.money import currency_sign, format_money
from game.core.wording import sentence
from game.training.chart_words import ChartWords, SentenceReport
from game.training.reasons import Reason
from game.training.sentences import BASELINE_WORDS, small_print
from page.dom import Js, escape, node
from page.learn.card_panel import CardPanel
from page.learn.night_panel import NightPanel
from page.learn.quiz_panel import QuizPanel
from page.shell import Handlers, Panel, Shell

_BUTTONS = ("money", "table", "words", "manners", "card")
_BODIES = (*_BUTTONS, "question", "lesson", "quiz")


class GuidePanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guide, self._edge = self.app.use(CasinoGuide), self.app.use(Edge)
        for panel in (NightPanel, SurveyPanel, WordsPanel, QuizPanel, CardPanel):
            shell.add(panel)
        shell.late.follow_switch("syllabus", True)

    def requests(self) -> Handlers:
        return {"casino-top": _to_top}

    def draw(self) -> None:
        guide = self._guide
        if not guide.is_shown:
            return
        view, current = guide.view, "words" if guide.step == "lesson" else guide.step
        node("casino-page").attribute("data-view", view)
        for step in _BUTTONS:
            node(f"casino-step-{step}").attribute("aria-current", step == current and "step")
        for body in _BODIES:
            node(f"casino-{body}").show(body == view)
        self._draw_head()
        node("casino-retry").show(self._edge.failure or guide.night.worker.failure)
        label, quiz = texts.next_label(guide), guide.quiz
        node("casino-onward").show(label)
        node("casino-next").text(label)
        node("casino-next").attribute("class", None if quiz and not quiz.is_over else "primary")

    def _draw_head(self) -> None:
        headline = texts.headline_of(self._guide, self._edge.waiting_text)
        for part in ("over", "title", "figure", "lead"):
            node(f"casino-{part}").text(_unbroken(getattr(headline, part)))
        node("casino-progress").show(headline.progress is not None)
        node("casino-progress").attribute("value", headline.progress)


def _to_top() -> None:
    """A new page starts at its top, where a screen reader starts too."""
    window.scrollTo(0, 0)
    document.getElementById("learn").scrollTop = 0
    node("casino-headline").element.focus(preventScroll=True)


class SurveyPanel(Panel):
    """The questions about the table, and what their answers come to."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guide, self._edge = self.app.use(CasinoGuide), self.app.use(Edge)

    def draw(self) -> None:
        guide = self._guide
        if guide.view == "question" and guide.topic:
            self._draw_question(guide.topic, guide.notes.answers)
        elif guide.view == "table":
            self._draw_table(guide.notes.answers)

    def _draw_question(self, topic: Topic, answers: Answers) -> None:
        given = answers.get(topic.name)
        node("casino-choices").attribute("data-topic", topic.name)
        node("casino-choices").html(
            "".join(
                f'<button data-command="casino-choose" value="{name}" '
                f'aria-pressed="{str(name == given).lower()}">{choice.label}</button>'
                for name, choice in topic.choices.items()
            )
        )
        node("casino-unsure").flag("aria-pressed", given == UNSURE)
        node("casino-doubt").text(texts.assumption(topic))

    def _draw_table(self, answers: Answers) -> None:
        guide, unsure = self._guide, self._guide.unsure
        topics = topics_for(answers)
        node("casino-assumed").text(OTHER_RULES[GAME.choice(answers)])
        node("casino-warning").show(PAYOUT in topics)
        other = guide.doubts.about(PAYOUT, answers)
        waiting = ("What 6 to 5 costs", self._edge.waiting_text)
        title, text = texts.payout_warning(other[0], guide.notes.stake) if other else waiting
        node("casino-warning-title").text(title)
        node("casino-warning-text").text(text)
        node("casino-answers").children([_answer_markup(topic, answers) for topic in topics])
        node("casino-shuffle").text(texts.shuffle_note(answers))
        node("casino-describe").show(not answers)
        node("casino-doubts").html(self._doubts_markup(unsure, answers) if unsure else "")

    def _doubts_markup(self, topics: list[Topic], answers: Answers) -> str:
        stake, rows = self._guide.notes.stake, []
        for topic in topics:
            doubts = self._guide.doubts.about(topic, answers)
            if doubts is None:
                return f"<caption>{escape(self._edge.waiting_text)}</caption>"
            rows += [texts.doubt_row(doubt, stake) for doubt in doubts]
        head = ("If in fact", "The table is", "The wrong card loses")
        titles = "".join(f'<th scope="col">{title}</th>' for title in head)
        body = "".join(
            f'<tr><th scope="row">{fact}</th><td>{table}</td><td>{loss}</td></tr>'
            for fact, table, loss in rows
        )
        unit = f"In an hour at {format_money(stake.cents)} a round"
        return f"<caption>{unit}</caption><thead><tr>{titles}</tr></thead>{body}"


def _answer_markup(topic: Topic, answers: Answers) -> str:
    assumed = "<small>assumed</small> " if topic in unsure_topics(answers) else ""
    return (
        f'<li><button data-command="casino-ask" value="{topic.name}">'
        f"{sentence(texts.fact(topic, answers))} {assumed}<span>Change</span></button></li>"
    )


class WordsPanel(Panel):
    """The chart's sentences: all of them in a list, or one at a time in the lesson."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guide = self.app.use(CasinoGuide)
        self._listed: object = None
        node("casino-baseline").text(BASELINE_WORDS)

    def requests(self) -> Handlers:
        return {"casino-return": self._return_to}

    def draw(self) -> None:
        guide, view = self._guide, self._guide.view
        if guide.words and view == "words":
            self._draw_list(guide.words)
        elif guide.words and view == "lesson":
            self._draw_lesson(guide.words, GuideLesson.of(guide.words, guide.notes))

    def _draw_list(self, words: ChartWords) -> None:
        notes = self._guide.notes
        start = "Go on with the lesson" if notes.taught else "Take the 10-minute lesson"
        node("casino-start").text(start)
        node("casino-small-print").text(small_print(words.rules))
        listed = (words, notes.bet, notes.passed, currency_sign())
        if listed == self._listed:
            return
        self._listed = listed
        numbered = list(enumerate(words.sentences, 1))
        node("casino-sentences").children([_item_markup(*each, notes.stake) for each in numbered])
        # Set apart from the markup, so that a sentence stays unfolded when its drill is passed.
        for number, each in numbered:
            _item(number).toggleAttribute("data-passed", each.text in notes.passed)

    def _draw_lesson(self, words: ChartWords, lesson: GuideLesson) -> None:
        notes, stage = self._guide.notes, lesson.stage
        node("casino-basics").show(stage == "sentence")
        reasons = lesson.left[0].reasons if stage == "sentence" else ()
        node("casino-reasons").html(_reasons_markup(reasons, notes.bet))
        node("casino-end").show(stage == "end")
        again = "".join(
            f'<button data-command="casino-drill" value="{words.sentences.index(each) + 1}">'
            f"{_sentence_markup(each.text)}</button>"
            for each in lesson.sentences
            if each.text not in notes.passed
        )
        node("casino-again").html(f"<h3>Worth another drill</h3>{again}" if again else "")
        rest = "".join(f"<li>{_sentence_markup(each.text)}</li>" for each in lesson.untaught)
        node("casino-rest").html(f"<h3>The rest of the chart</h3><ul>{rest}</ul>" if rest else "")

    def _return_to(self, number: int) -> None:
        summary = _item(number).querySelector("summary")
        summary.focus(preventScroll=True)
        summary.scrollIntoView(block="center")


def _item(number: int) -> Js:
    return node("casino-sentences").element.children.item(number - 1)


def _item_markup(number: int, report: SentenceReport, stake: Stake) -> str:
    return (
        f"<li><details><summary><i>{number}</i><span>{_sentence_markup(report.text)}</span>"
        f"<small>{texts.saving_text(report, stake)} <em>· Drill passed</em></small></summary>"
        f'<div>{_reasons_markup(report.reasons, stake.cents)}<button class="primary" '
        f'data-command="casino-drill" value="{number}">Drill sentence {number}</button></div>'
        "</details></li>"
    )


def _unbroken(text: str) -> str:
    """Keeps "2 to 6" on one line."""
    return re.sub(r"(\d) to (?=\d|ace)", "\\1\xa0to\xa0", text)


def _sentence_markup(text: str) -> str:
    """With the hands that it is about in bold."""
    hands, colon, plays = _unbroken(text).partition(":")
    return f"<b>{hands}:</b>{plays}" if colon else hands


def _reasons_markup(reasons: Iterable[Reason], bet: int) -> str:
    return "".join(
        f'<div class="casino-reason"><p><b>{each.play}.</b> {each.text}</p>'
        f"{_example_markup(each, bet) if each.example else ''}</div>"
        for each in reasons
    )


def _example_markup(reason: Reason, bet: int) -> str:
    values = "".join(
        f"<li>{play.capitalize()} {format_money(round(value * bet), signed=True)}</li>"
        for play, value in reason.values.items()
    )
    return (
        f'<p class="casino-example">With {reason.example}, a {format_money(bet)} bet averages:</p>'
        f'<ul class="casino-values">{values}</ul>'
    )
