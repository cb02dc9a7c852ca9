"""Casino practice: setting one up, its things on the table, and its review."""

from game.app.count_texts import count_name, start_text
from game.app.lab.company import company_text
from game.app.practice.choices import MENUS
from game.app.practice.examiner import Examiner
from game.app.practice.practice import CasinoPractice
from game.app.practice.review import PracticeReview, ReviewPart, answer_row
from game.app.practice.tray import Tray, tray_of
from game.core.money import format_money
from game.core.seats import OTHER
from game.core.wording import plural, sentence
from game.training.practice_sheet import PLAYING, ScoreSheet
from page.dom import Node, escape, node, on_submit, options
from page.shell import Panel, Shell

_OPENING = "Count a real shoe with no help, and see what your errors cost."
_CHART_DRILL = (
    '<button class="quiet" data-command="tab" value="drill" data-needs="drill">'
    "Drill the chart</button>"
)


class CasinoPracticePanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._practice = self.app.use(CasinoPractice)
        shell.add(PracticeTablePanel)
        # After a reload at the table, the review must not come before the tab's styles.
        shell.late.when_built("counting", lambda _: None)
        for name, titles in MENUS.items():
            node(f"practice-{name}").html(options(titles))

    def draw(self) -> None:
        practice = self._practice
        if practice.is_shown:
            self._draw_setup()
            review = practice.shown_review
            node("practice-review").show(review)
            if review:
                self._draw_review(review)

    def _draw_setup(self) -> None:
        practice, choices = self._practice, self._practice.choices
        examiner, bets = practice.examiner, practice.bets
        title = "Practise again" if practice.review else _OPENING
        if examiner:
            played = plural(examiner.sheet.rounds, "round")
            title = f"Your practice is under way, with {played} played."
        node("practice-title").text(title)
        waiting = "It starts as soon as this table's indices are found…"
        node("practice-status").text(waiting if practice.is_starting else "")
        node("practice-start").show(not examiner)
        node("practice-start").enable(not (practice.is_starting or practice.fault))
        node("practice-back").show(examiner)
        node("practice-stop").show(examiner)
        node("practice-fault").text("" if examiner else practice.fault)
        system, cells = bets.counter.system, bets.row_texts()
        count = count_name(system) + (" with the aces" if system.aces else "")
        node("practice-ramp-title").text(f"Your plan's bet at each {count}")
        node("practice-ramp").html(
            "".join(f"<div><dt>{counts}</dt><dd>{wager}</dd></div>" for counts, wager in cells)
        )
        for name in MENUS:
            node(f"practice-{name}").value(getattr(choices, name))
        node("practice-seats").show(not examiner)
        node("practice-seats-text").text(f"You play {company_text(practice.seats)}.")
        node("practice-company-switch").show(not examiner and OTHER not in self.app.table.seats)
        node("practice-company").check(choices.others != "0")

    def _draw_review(self, review: PracticeReview) -> None:
        node("practice-headline").text(review.headline)
        node("practice-lead").text(review.lead)
        node("practice-parts").children([_part_markup(part, review) for part in review.parts])
        node("practice-risk").text(review.risk)
        failure = self._practice.pricing_failure if review.sheet.waiting else ""
        node("practice-failure").show(failure)
        node("practice-failure-text").text(failure)
        node("practice-slips").show(review.sheet.slips)
        node("practice-slip-rows").html(
            "".join(
                f"<tr><td>{row.round}</td><td>{escape(row.what)}<small>{row.why}</small></td>"
                f"<td>{row.cost}</td></tr>"
                for row in review.costliest
            )
        )
        node("practice-notes").text(review.notes)
        node("practice-answers").show(review.sheet.answers)
        rows = ("</td><td>".join(answer_row(answer)) for answer in review.sheet.answers)
        node("practice-answer-rows").html("".join(f"<tr><td>{row}</td></tr>" for row in rows))


def _part_markup(part: ReviewPart, review: PracticeReview) -> str:
    tone = ' class="loss"' if part.hourly else ""
    chart_drill = _CHART_DRILL if part.kind == PLAYING and review.missed_the_chart else ""
    return (
        f'<div data-kind="{part.kind}"><h3>{sentence(part.kind)}</h3>'
        f"<p><b{tone}>{format_money(part.hourly)}</b> <small>an hour</small></p>"
        f"<p>{part.detail}</p>"
        f'<div><button class="quiet" data-command="practice-drill" value="{part.drill}" '
        f'data-needs="countdrill">{part.drill_title}</button>'
        f"{chart_drill}</div></div>"
    )


class PracticeTablePanel(Panel):
    """The discard tray, the cut card, the plan's bets and the questions."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._practice = self.app.use(CasinoPractice)
        self._buttons: tuple[list[str], list[Node]] = [], []
        node("felt").element.append(node("practice-shoe").element)
        node("stage").element.before(node("practice-bar").element)
        on_submit("practice-question", self._on_count)

    def _on_count(self) -> None:
        self.app.run("practice-count", node("practice-count").element.value, errors="bet-error")

    def draw(self) -> None:
        examiner = self._practice.examiner
        node("body").attribute("data-practice", bool(examiner))
        node("practice-shoe").show(examiner)
        node("practice-bar").show(examiner)
        if not examiner:
            return
        table, question = self.app.table, examiner.question
        tray = tray_of(table)
        is_fresh = table.is_between_rounds and not (question or examiner.seen)
        self._draw_tray(tray._replace(cards=0) if is_fresh else tray)
        node("felt").attribute("data-shuffled", is_fresh)
        shoe = "The cut card is out: this is the shoe's last round." if tray.is_cut_card_out else ""
        if is_fresh:
            shoe = _fresh_shoe_text(examiner.sheet, is_cut_card_out=tray.is_cut_card_out)
        node("practice-word").text(f"{examiner.word} {shoe}".strip())
        node("practice-question").show(question)
        node("practice-prompt").text(f"What is the {question} count?" if question else "")
        node("practice-wagers").show(not question)
        self._draw_wagers(examiner)

    def _draw_tray(self, tray: Tray) -> None:
        node("practice-tray").attribute("aria-label", tray.words)
        node("practice-tray").style("--decks", tray.decks)
        node("practice-tray").style("--cards", tray.cards)
        node("practice-cut-card").show(tray.is_cut_card_out)

    def _draw_wagers(self, examiner: Examiner) -> None:
        offered, group = examiner.offered, node("practice-wagers")
        titles = [sentence(wager) for wager in offered]
        if titles != self._buttons[0]:
            group.html(
                "".join(
                    f'<button data-command="practice-bet" value="{place}">{title}</button>'
                    for place, title in enumerate(titles)
                )
            )
            self._buttons = titles, list(map(Node, group.element.children))
        for button, wager in zip(self._buttons[1], offered, strict=False):
            button.enable(examiner.can_place(wager))


def _fresh_shoe_text(sheet: ScoreSheet, *, is_cut_card_out: bool) -> str:
    shoe = "The cut card came out, so the next shoe is fresh" if is_cut_card_out else "A fresh shoe"
    return f"{shoe}. Count from {start_text(sheet.counter.system, sheet.rules)}."
