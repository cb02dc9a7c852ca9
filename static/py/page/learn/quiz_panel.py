"""A quiz's felt, its answer buttons, and the word on the last answer."""

from game.app.learn import drill_texts
from game.app.learn.guide import CasinoGuide
from game.app.learn.quiz import Quiz
from game.app.table.table_texts import card_text, total_text
from game.core.actions import Action
from game.core.dealer import has_hole_card
from game.training.dealing import DrillQuestion
from game.training.progress import ANSWER_KEYS
from page.card_art import CARD_BACK, card_markup
from page.dom import node
from page.shell import Panel, Shell

_OFFER = (Action.INSURE, Action.DECLINE)


class QuizPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guide = self.app.use(CasinoGuide)

    def draw(self) -> None:
        if self._guide.view == "quiz" and (quiz := self._guide.quiz):
            _draw_felt(quiz.hand.question, is_asked=not quiz.is_over)
            _draw_buttons(quiz)
            self._draw_feedback(quiz)

    def _draw_feedback(self, quiz: Quiz) -> None:
        last, values = quiz.last, self._guide.last_values()
        node("casino-feedback").attribute("data-right", last and str(last.is_right).lower())
        verdict = price = ""
        if last and last.is_right:
            verdict = f"<b>Right.</b> {last.hint.text}."
        elif last:
            play = drill_texts.answer_name(last.question, last.hint.action)
            verdict = f"<b>Missed: the play is to {play}.</b> {quiz.hand.sentence.text}"
        if last and values:
            price = drill_texts.price_text(last, values, self._guide.notes.bet)
        node("casino-verdict").html(verdict)
        node("casino-price").text(price)


def _draw_felt(question: DrillQuestion, *, is_asked: bool) -> None:
    round_ = question.round
    cards, up = round_.hands[round_.active].cards, round_.up_card
    note = "Insurance?" if Action.INSURE in round_.legal else drill_texts.hand_note(question)
    hole = CARD_BACK if has_hole_card(round_.rules) else ""
    node("casino-dealer").html(card_markup(up) + hole)
    node("casino-cards").html("".join(map(card_markup, cards)))
    node("casino-cards").style("--count", len(cards))
    node("casino-total").text(total_text(cards))
    node("casino-felt-note").text(note)
    node("casino-felt").attribute("data-cell", question.lesson.cell)
    spoken = f"You hold {' and '.join(map(card_text, cards))}, against {card_text(up)}. {note}"
    node("casino-spoken").text(spoken if is_asked else "")


def _draw_buttons(quiz: Quiz) -> None:
    round_ = quiz.hand.question.round
    shown = set(_OFFER if Action.INSURE in round_.legal else ANSWER_KEYS)
    if round_.rules.surrender == "none" and not round_.rules.double_rescue:
        shown.discard(Action.SURRENDER)
    for action in (Action.DOUBLE, Action.SURRENDER):
        name = drill_texts.answer_name(quiz.hand.question, action)
        node(f"casino-{action}-name").text(name.capitalize())
    wanted = quiz.last.hint.action if quiz.last and quiz.is_missed else None
    node("casino-plays").show(not quiz.is_over)
    for action in (*ANSWER_KEYS, *_OFFER):
        button = node(f"casino-{action}")
        button.show(action in shown)
        # A disabled button would drop the keyboard's focus between hands.
        button.flag("aria-disabled", action not in round_.legal)
        button.attribute("data-hinted", action is wanted)
