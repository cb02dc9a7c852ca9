"""The table's settings, and the seats that lie on the felt while those are open."""

from game.app.chart.chart_texts import FIXED_TITLES
from game.app.seating_form import DIALOG, SeatingForm
from game.app.table.seating import MINE
from game.app.table.watcher import BETTING_TITLES
from game.core.money import CURRENCIES
from game.core.seats import MAX_SPOTS, OTHER
from page.dom import node, on_submit, options
from page.felt import rise
from page.shell import Panel, Shell

_CHAIRS = range(1, MAX_SPOTS + 1)


class SeatingDialog(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._form = self.app.use(SeatingForm)
        node("felt").element.append(node("chairs").element)
        node("chairs").element.insertAdjacentHTML("beforeend", "".join(map(_chair, _CHAIRS)))
        node("others-chart").html(options({**FIXED_TITLES, MINE: "The chart on screen"}))
        node("betting").html(options(BETTING_TITLES))
        currencies = {sign: f"{sign} {each.name}" for sign, each in CURRENCIES.items()}
        node("currency").html(options(currencies))
        on_submit("bankroll-form", lambda: self.app.run("take-bankroll", errors="bankroll-error"))

    def draw(self) -> None:
        app, is_open = self.app, DIALOG in self.app.screen.dialogs
        self.shell.late.follow_switch("side_bets", is_open or app.play.has_side_bets)
        node("chairs").show(is_open)
        node("felt").attribute("data-seating", is_open)
        if not is_open:
            return
        self._draw_seats()
        node("hints").check(app.settings.hints)
        node("show-coach").check(app.settings.coach)
        node("show-odds").check(app.settings.odds)
        node("show-count").check(app.settings.count)
        node("count-switch").show(app.table.can_count)
        node("betting-note").show(app.play.watcher.has_nothing_to_count)
        node("show-trace").check(app.settings.trace)
        node("betting").value(app.play.watcher.betting.name)
        node("betting").enable(not app.play.has_guest)
        node("currency").value(app.settings.currency_sign)
        node("new-bankroll").value(self._form.bankroll_text)
        node("bankroll-note").text(self._form.bankroll_note)

    def _draw_seats(self) -> None:
        company = self.app.table.seating.company
        for chair, who in enumerate(company.chairs, 1):
            node(f"chair-{chair}").attribute("data-who", who)
            node(f"chair-{chair}").attribute("value", f"{chair} {company.next_sitter(who)}")
            node(f"chair-{chair}-who").text(who.title())
        node("links-seats").show(self._form.has_links_seats)
        node("seating-summary").text(self._form.summary)
        node("others-row").show(OTHER in company.seats)
        node("others-chart").value(company.others)


def _chair(chair: int) -> str:
    return (
        f'<button id="chair-{chair}" data-command="chair" '
        f'style="--rise: {rise(chair - 1, MAX_SPOTS)}">'
        f'<span class="unseen">Place {chair}: </span><span id="chair-{chair}-who"></span></button>'
    )
