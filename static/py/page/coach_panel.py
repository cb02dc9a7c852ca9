"""The coach's warning over the plays, and its review of a sitting."""

from game.app.coach import coach_texts
from game.app.coach.coach import DIALOG, Coach
from game.app.edge.edge import Edge
from game.core.money import format_money
from game.core.wording import sentence
from game.training.coach_prices import WARNING_SHARE
from game.training.coach_sitting import SittingMistake
from page.dom import Js, escape, listen, node
from page.shell import Panel, Shell

_MISTAKES_LISTED = 5


class CoachPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._coach, self._edge = self.app.use(Coach), self.app.use(Edge)
        node("bet-error").element.after(node("coach-warning").element)
        node("go-to-chart").element.before(node("coach-review").element)
        node("coach-threshold").text(f"{WARNING_SHARE:.0%}")
        listen(node("table").element, "click", self._on_click)

    def _on_click(self, event: Js) -> None:
        """However long a burst of clicks goes on, it confirms nothing."""
        if self._coach.held and event.detail > 1 and event.target.closest("[data-single-click]"):
            event.stopPropagation()

    def draw(self) -> None:
        coach = self._coach
        node("coach-review").show(self.app.settings.coach and not self.app.play.seat.player)
        text = "The coach is still working this hand out." if coach.is_slow else ""
        if coach.warning:
            text = coach_texts.warning_text(coach.warning, is_counting=self.app.play.shows_count)
        node("coach-warning").text(f"{text} Press again to play it anyway." if text else "")
        node("stage").attribute("data-better", coach.warning and coach.warning.better_action)
        if DIALOG in self.app.screen.dialogs:
            self._draw_review()

    def _draw_review(self) -> None:
        current = self._coach.sitting
        sitting = current if current.rounds else self._coach.last_sitting or current
        node("coach-heading").text("This sitting" if sitting is current else "Your last sitting")
        node("coach-end").show(current.rounds)
        node("coach-books").show(sitting.rounds and sitting.is_priced)
        node("coach-summary").text(coach_texts.summary_text(sitting) if sitting.rounds else "")
        note = coach_texts.unpriced_text(sitting)
        if not sitting.rounds:
            note = "Play a round with the coach on, and it is counted here."
        elif not sitting.is_priced:
            result = format_money(sitting.result, signed=True)
            note = f"Your result is {result}; its parts are yet to come. {self._edge.waiting_text}"
        node("coach-note").text(note)
        amounts = sitting.expected, -sitting.cost, sitting.luck, sitting.result
        for name, cents in zip(("expected", "cost", "luck", "result"), amounts, strict=True):
            figure = node(f"coach-{name}")
            figure.text(format_money(cents, signed=True))
            figure.attribute("data-cents", cents)
            figure.attribute("class", "gain" if cents > 0 else "loss" if cents else None)
        for name, words in zip(("expected", "luck"), coach_texts.part_names(sitting), strict=True):
            node(f"coach-{name}-name").text(words)
        node("coach-counting").show(sitting.counted)
        node("coach-counting").text(coach_texts.counting_text(sitting))
        node("coach-side-bets").show(sitting.side_staked)
        node("coach-side-bets").text(coach_texts.side_bets_text(sitting))
        node("coach-luck-words").text(coach_texts.luck_text(sitting))
        costliest = sitting.mistakes[:_MISTAKES_LISTED]
        node("coach-mistakes").html("".join(map(_mistake_markup, costliest)))
        node("coach-faultless").show(not costliest)


def _mistake_markup(mistake: SittingMistake) -> str:
    place, words = escape(sentence(mistake.place)), escape(coach_texts.mistake_text(mistake))
    return f"<li><p><b>{place}</b>{words}</p><b>{format_money(mistake.cents)}</b></li>"
