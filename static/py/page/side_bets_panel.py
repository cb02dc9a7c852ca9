"""The side bets in the settings, and their edges in the line above the bet."""

from js import document

from game.analysis.side_bets import SideBetOdds, one_in
from game.app.edge.edge import Edge
from game.app.seating_form import DIALOG
from game.app.side_bets import figures
from game.app.side_bets.editor import ERRORS, SideBetEditor
from game.core.display import signed_percent
from game.core.money import format_money
from game.core.seats import MAX_OWN
from game.core.side_bets import (
    SIDE_BETS,
)
from game.core.wording import sentence
from page.dom import Js, listen, node
from page.shell import Panel, Shell

_FIELD = 'type="text" inputmode="decimal" autocomplete="off" maxlength="20"'
_NONE = "\N{EN DASH}"


class SideBetsPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._choices = self.app.use(SideBetEditor).choices
        self.app.use(Edge)
        node("side-bet-list").html("".join(_markup(*each) for each in enumerate(SIDE_BETS)))
        listen(node("side-bet-list").element, "change", self._on_change)
        listen(node("side-bet-list").element, "focusout", self._on_left)

    def _on_change(self, event: Js) -> None:
        field = event.target
        command, name, *more = field.getAttribute("data-side").split("|")
        values = [int(each) if each.isdigit() else each for each in more]
        value = bool(field.checked) if field.type == "checkbox" else field.value
        errors = field.closest("[data-errors]").getAttribute("data-errors")
        self.app.run(command, name, *values, value, errors=errors)

    def _on_left(self, event: Js) -> None:
        """A field is never written while it has the focus, so it shows the value in force now."""
        if event.target.matches("[type=text]"):
            self.app.step()

    def draw(self) -> None:
        app, is_open = self.app, DIALOG in self.app.screen.dialogs
        on = {name for name, each in self._choices.bets.items() if each.is_on}
        if not (is_open or (on and app.play.can_deal)):
            return
        left = figures.cards_left(app.table)
        for place, (name, choice) in enumerate(self._choices.bets.items()):
            now = figures.odds_now(choice.bet, left) if is_open or name in on else None
            if name in on:
                _draw_edge(f"side-placed-{place}-edge", now)
            if is_open:
                self._draw_bet(f"side-{place}", name, now)
        if is_open:
            node("side-main-game").text(figures.main_game_text(app))
            node("side-rounds").text(str(app.stake.rounds_per_hour))
            node("side-cards-left").text(left.text)

    def _draw_bet(self, at: str, name: str, now: SideBetOdds | None) -> None:
        choice, seats = self._choices.bets[name], self.app.play.bet.own_seats
        bet, spots = choice.bet, self._choices.spots(name)
        fresh = figures.fresh_odds(bet, self.app.table)
        node(f"{at}-on").check(choice.is_on)
        _write(f"{at}-stake", format_money(bet.stake))
        node(f"{at}-seats").show(len(seats) > 1)
        for spot in range(MAX_OWN):
            node(f"{at}-seat-{spot}").show(spot < len(seats))
            node(f"{at}-spot-{spot}").check(spot in spots)
        for spot, seat in enumerate(seats):
            node(f"{at}-seat-{spot}-name").text(f"Seat {seat + 1}")
        _draw_edge(f"{at}-fresh", fresh)
        _draw_edge(f"{at}-left", now)
        staked = bet.stake * len(self._choices.played_spots(name))
        gain = self.app.stake._replace(cents=staked).cents_an_hour(fresh.ev)
        _draw_signed(f"{at}-hour", format_money(gain, signed=True), gain)
        node(f"{at}-edited").show(bet.pays)
        node(f"{at}-reset").enable(bet.pays)
        for row, (line, odds) in enumerate(bet.pay_table.items()):
            _write(f"{at}-pays-{row}", f"{odds:,}")
            node(f"{at}-fresh-{row}").text(_chance_text(fresh.chances[line]))
            node(f"{at}-left-{row}").text(_chance_text(now.chances[line]) if now else _NONE)


def _chance_text(chance: float) -> str:
    return f"1 in {one_in(chance)}" if chance else one_in(chance)


def _draw_edge(element_id: str, odds: SideBetOdds | None) -> None:
    _draw_signed(element_id, signed_percent(odds.ev) if odds else _NONE, odds.ev if odds else 0)


def _draw_signed(element_id: str, text: str, gain: float) -> None:
    node(element_id).text(text)
    node(element_id).attribute("class", "gain" if gain > 0 else "loss" if gain else None)


def _write(element_id: str, text: str) -> None:
    if node(element_id).element != document.activeElement:
        node(element_id).value(text)


def _markup(place: int, name: str) -> str:
    at, title, errors = f"side-{place}", SIDE_BETS[name].title, f"{ERRORS}{place}"
    seats = "".join(
        f'<label id="{at}-seat-{spot}"><input id="{at}-spot-{spot}" type="checkbox" '
        f'data-side="side-spot|{name}|{spot}"><span id="{at}-seat-{spot}-name"></span></label>'
        for spot in range(MAX_OWN)
    )
    lines = "".join(
        f'<tr><th scope="row">{sentence(line)}</th><td><input id="{at}-pays-{row}" {_FIELD} '
        f'data-side="side-pays|{name}|{line}" aria-label="{sentence(line)} pays" '
        f'aria-describedby="{errors}-pays"></td>'
        f'<td id="{at}-fresh-{row}"></td><td id="{at}-left-{row}"></td></tr>'
        for row, line in enumerate(SIDE_BETS[name].usual_odds)
    )
    return f"""<div class="side-bet" role="group" aria-label="{title}" data-errors="{errors}">
<div class="side-head">
<label class="switch"><input id="{at}-on" type="checkbox" data-side="side-on|{name}">{title}</label>
<label>Stake<input id="{at}-stake" {_FIELD} data-side="side-stake|{name}"
aria-describedby="{errors}"></label></div>
<dl><div><dt>Fresh shoe</dt><dd id="{at}-fresh"></dd></div>
<div><dt>Cards left</dt><dd id="{at}-left"></dd></div>
<div><dt>An hour</dt><dd id="{at}-hour"></dd></div></dl>
<div class="side-words"><p id="{errors}" class="error" role="alert"></p>
<p>{SIDE_BETS[name].about}</p></div>
<div id="{at}-seats" class="side-seats">{seats}</div>
<details data-errors="{errors}-pays">
<summary>Pay table and chances<mark id="{at}-edited">Edited</mark></summary>
<table><thead><tr><th>Line</th><th>Pays to 1</th><th>Fresh shoe</th><th>Cards left</th></tr></thead>
<tbody>{lines}</tbody></table>
<div class="side-foot"><div class="side-words"><p id="{errors}-pays" class="error" role="alert"></p>
<p>Only the best line pays, and a line at 0 loses. A change waits for the next deal.</p></div>
<button id="{at}-reset" data-command="side-reset" value="{name}">Usual odds</button></div>
</details></div>"""
