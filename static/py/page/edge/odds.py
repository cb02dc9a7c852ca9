"""At the table, on request: the exact value of each action, and the dealer's chances."""

from collections.abc import Mapping

from game.analysis.position import HandValues
from game.app.edge.edge import Edge
from game.core.actions import Action
from game.core.money import MINUS, format_money
from game.core.wording import sentence
from page.dom import escape, node
from page.edge.bars import dealer_bars_markup
from page.shell import Panel, Shell


class OddsPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge = self.app.use(Edge)

    def draw(self) -> None:
        shown, round_ = self.app.settings.odds, self.app.table.decision
        node("odds").show(shown)
        if not shown:
            return
        values, shoe = self._edge.odds
        node("odds-seen").check(self.app.settings.odds_seen)
        node("odds-seen-switch").show(not self.app.table.playing_rules.is_infinite)
        node("odds-shoe").text(shoe)
        node("odds").flag("aria-busy", values is None)
        if round_ and isinstance(values, HandValues):
            legal = {action: values.actions[action] for action in round_.legal}
            node("action-values").html(action_values_markup(legal, round_.ante))
            node("dealer-chances").html(dealer_bars_markup(values.dealer))
        else:
            waiting = values if isinstance(values, str) else self._edge.waiting_text
            node("action-values").html(f'<p class="empty">{escape(waiting)}</p>')
            node("dealer-chances").html("")


def action_values_markup(values: Mapping[Action, float], ante: int) -> str:
    """Each action's value in bets and in money, the best first."""
    rows = []
    for action, value in sorted(values.items(), key=lambda item: -item[1]):
        share = f"{value:+.4f}".replace("-", MINUS)
        rows.append(
            f'<tr data-action="{action}" data-value="{value!r}">'
            f'<th scope="row">{sentence(action.replace("-", " "))}</th><td>{share} bets</td>'
            f"<td>{format_money(round(value * ante), signed=True)}</td></tr>"
        )
    return f'<table class="action-values">{"".join(rows)}</table>'
