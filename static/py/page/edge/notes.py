"""Figures at the side: where the chart differs from the hint, and what each rule is worth."""

from game.app.edge import edge_texts
from game.app.edge.edge import Edge
from game.app.edge.hint_check import HintCheck
from game.app.rules import rules_form
from game.core.rules import DECLARED_RULES
from page.dom import node
from page.felt import tone
from page.shell import Panel, Shell


class HintNote(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._check = self.app.use(HintCheck)

    def draw(self) -> None:
        text = self._check.text
        node("why-chart").show(text)
        node("why-chart-text").text(text)


class WorthNotes(Panel):
    """In the rules dialog: what each other choice of a rule is worth to the chart on screen."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge = self.app.use(Edge)

    def draw(self) -> None:
        if rules_form.DIALOG not in self.app.screen.dialogs:
            return
        rules = self.app.table.rules
        for key, gains in self._edge.rule_worth().items():
            choices = (
                _choice(edge_texts.choice_name(key, value), gain) for value, gain in gains.items()
            )
            note = DECLARED_RULES[key].idle(rules) or "".join(choices)
            node(f"worth-{key}").html(note or "<span>No other choice goes with these rules.</span>")
            node(f"worth-{key}").flag("aria-busy", None in gains.values())


def _choice(title: str, gain: float | None) -> str:
    shade = tone(round(gain or 0, 12))
    return f'<span>{title} (<b class="{shade}">{edge_texts.worth_text(gain)}</b>)</span>'
