"""The indices: what they add, how many to keep, and the ranked list."""

from game.app.counting import index_sheet
from game.app.counting.generated import GeneratedIndices
from game.app.counting.index_card import card_markup
from game.app.counting.index_sheet import (
    KEEPS,
    PUBLISHED,
    IndexRanking,
    IndexSheet,
    RankingLine,
    worth_text,
)
from game.app.counting.terms_form import TermsForm
from game.app.edge.edge import Edge
from game.app.exchange.export import rules_in_full
from game.core.money import currency_sign
from game.core.wording import plural, sentence
from game.strategy.counter import ALL
from game.strategy.other_games import is_other_game
from game.training.wagers import RampBets
from page.counting.editing import draw_note
from page.counting.own_indices_panel import OwnIndicesPanel
from page.dom import escape, node
from page.exchange.printing import Printing
from page.shell import Panel, Shell

_FIRST_LINES = 20


class IndicesPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._sheet, self._generated = self.app.use(IndexSheet), self.app.use(GeneratedIndices)
        self._edge, self._form = self.app.use(Edge), self.app.use(TermsForm)
        self._drawn: object = None
        node("indices-keeps").html("".join(map(_keep_markup, KEEPS)))
        node("indices-sets").html("".join(map(_set_markup, PUBLISHED)))
        shell.add(OwnIndicesPanel)
        shell.add(Printing).by_view["countdrill"] = self._card

    def draw(self) -> None:
        sheet, app = self._sheet, self.app
        if not sheet.is_shown:
            return
        ranking, choice = sheet.ranking, sheet.choice
        for value in (*KEEPS, *PUBLISHED):
            node(f"indices-choose-{value}").flag("aria-pressed", value == choice)
        is_hi_lo = app.counting.counter.system.name == "hi-lo"
        node("indices-published").show(is_hi_lo and not is_other_game(app.table.rules))
        draw_note("indices", app)
        node("indices-over").value("mine" if app.settings.indices_over_mine else "best")
        node("indices-print").enable(not app.counting.under(app.table.rules).generated)
        node("indices-list").show(ranking)
        node("indices-retry").show(not ranking and self._edge.failure)
        node("indices-progress").show(not (ranking or sheet.fault))
        shown = ranking, self._form.stake, app.counting.counter, app.table.rules, sheet.shows_all
        if not ranking:
            self._draw_wait()
        elif (shown, currency_sign()) != self._drawn:
            self._drawn = shown, currency_sign()
            self._draw_answer(ranking)
            self._draw_list(ranking)

    def _draw_wait(self) -> None:
        fault, self._drawn = self._sheet.fault, None
        node("indices-progress").attribute("value", self._generated.progress or 0)
        node("indices-headline").text(fault or "Finding the indices for this table…")
        node("indices-lead").text(
            "" if fault else "They are worked out for your tags and these rules."
        )
        for name in ("rows", "own"):
            node(f"indices-{name}").html("")
        for value in KEEPS:
            node(f"indices-worth-{value}").html("")
        node("indices-more").show(False)

    def _draw_answer(self, ranking: IndexRanking) -> None:
        stake, counter = self._form.stake, self.app.counting.counter
        node("indices-headline").text(index_sheet.headline(ranking))
        node("indices-lead").text(index_sheet.lead(ranking, counter, stake, self.app.table.rules))
        for value, first in KEEPS.items():
            worth = ranking.worth(first if isinstance(first, int) else None)
            hourly = f"<b>{escape(worth_text(worth, stake))}</b> an hour"
            node(f"indices-worth-{value}").html(hourly if first else "The chart alone")

    def _draw_list(self, ranking: IndexRanking) -> None:
        lines, shows_all = ranking.lines, self._sheet.shows_all
        rows = [
            self._row_markup(line)
            for place, line in enumerate(lines, 1)
            if shows_all
            or place <= _FIRST_LINES
            or index_sheet.instead_text(line, self.app.counting.counter)
        ]
        node("indices-rows").html("".join(rows))
        node("indices-own").text(index_sheet.own_text(ranking, self.app.counting.counter))
        node("indices-more").show(len(lines) > _FIRST_LINES)
        more = f"Show the first {_FIRST_LINES}" if shows_all else f"Show all {len(lines)}"
        node("indices-more").text(more)

    def _row_markup(self, line: RankingLine) -> str:
        ranked, (hand, play) = line.ranked, index_sheet.play_words(line)
        instead = index_sheet.instead_text(line, self.app.counting.counter)
        kept = "" if line.is_kept else '<span class="unseen"> (not kept)</span>'
        return (
            f"<tr{' data-kept' if line.is_kept else ''}>"
            f'<th scope="row">{hand}{kept}</th>'
            f'<td><span data-play="{ranked.index.play if ranked.index else ""}">{play}</span> '
            f"<b>{index_sheet.counts_text(ranked.index or ranked.count)}</b>"
            f"{f' <mark>{instead}</mark>' if instead else ''}</td>"
            f"<td>{escape(worth_text(ranked.worth, self._form.stake))}</td></tr>"
        )

    def _card(self) -> str:
        if not self._sheet.is_shown:
            return ""
        rules = self.app.table.rules
        counter = self.app.counting.under(rules)
        if counter.generated:
            return '<article id="index-card"><p>The indices have not been found yet.</p></article>'
        chart = "your own" if self._generated.chart else "the best"
        caption = (
            f"{sentence(rules_in_full(rules))}; shuffled after "
            f"{plural(rules.shuffle_after, 'card')}. Play it over {chart} chart for these rules."
        )
        bets = RampBets.at_table(rules, counter, self._form.base_bet, self.app.table.seats)
        return card_markup(bets, caption)


def _keep_markup(value: str) -> str:
    title = {"0": "Keep none", ALL: "Keep all"}.get(value, f"Keep the top {value}")
    return (
        f'<button id="indices-choose-{value}" data-command="indices-keep" value="{value}">'
        f'{title} <span id="indices-worth-{value}"></span></button>'
    )


def _set_markup(name: str) -> str:
    command = f'data-command="indices-published" value="{name}"'
    return f'<button id="indices-choose-{name}" {command}>{PUBLISHED[name].title}</button>'
