"""The rules in the header, and the dialog that changes them."""

from js import document

from game.app.rules.games import GAMES, game_of
from game.app.rules.rule_texts import (
    PRESET_TITLES,
    USUAL_GROUPS,
    rules_brief,
    rules_title,
    unusual_summary,
)
from game.app.rules.rules_form import DIALOG, FIELDS, form_value, form_values
from game.core.declarations import Rule
from game.core.rules import CHOICES, DECKS_CUT, UNUSUAL, Rules, rules_preset_name
from game.core.wording import sentence
from page.dom import Js, listen, node, options
from page.shell import Panel, Shell

_TEXTBOOK = "textbook"
"""No casino has it, so it is offered among the unusual rules."""
_TABLES = [name for name in PRESET_TITLES if name not in {*GAMES, _TEXTBOOK}]


class RulesPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._in_form: Rules | None = None
        listen(node(DIALOG).element, "focusout", self._on_left)

    def _on_left(self, event: Js) -> None:
        """A field is never written while it has the focus, so it shows the rule in force now."""
        if event.target.tagName == "INPUT":
            self._in_form = None
            self.app.step()

    def draw(self) -> None:
        table = self.app.table
        rules = table.rules
        waiting = not table.is_between_rounds and rules != table.session.rules
        node("rules-title").text(rules_title(rules) + (", from the next round" if waiting else ""))
        game = self.app.table.own_game
        node("rules-summary").text(f"Changed by {game.name}" if game else rules_brief(rules))
        if DIALOG not in self.app.screen.dialogs:
            self._in_form = None
            return
        # Watch mode redraws all the time, and must not wipe a number that is half typed.
        if rules != self._in_form:
            self._in_form = rules
            _draw_form(rules)
        for key in CHOICES:
            # A menu whose choice was refused goes back, though the rules have not changed.
            node(f"rule-{key}").value(form_value(getattr(rules, key)))
        node("rules-fold").flag("aria-expanded", self.app.rules_form.shows_unusual)
        node("rules-unusual").show(self.app.rules_form.shows_unusual)


def _draw_form(rules: Rules) -> None:
    node("rules-games").html("".join(map(_game_button, GAMES)))
    node("rules-presets").html("".join(map(_preset_button, _TABLES)))
    node("rules-fields").html("".join(map(_group, USUAL_GROUPS)))
    node("rules-unusual").html(_fields(UNUSUAL) + _textbook_row())
    node("rules-in-force").text(sentence(unusual_summary(rules) or "none"))
    for name in GAMES:
        node(f"rules-{name}").flag("aria-pressed", name == game_of(rules))
    for key in ("shuffle_after", DECKS_CUT):
        node(f"rule-{key}-row").show(not rules.is_infinite)
    for name in (*_TABLES, _TEXTBOOK):
        node(f"rules-{name}").flag("aria-pressed", name == rules_preset_name(rules))
    for key, text in form_values(rules).items():
        field = node(f"rule-{key}")
        if key not in CHOICES and field.element != document.activeElement:
            field.value(text)


def _game_button(name: str) -> str:
    title, mark = GAMES[name]
    return (
        f'<div><button id="rules-{name}" data-command="rules-game" value="{name}" '
        f'aria-describedby="rules-{name}-mark">{title}</button>'
        f'<small id="rules-{name}-mark">{mark}</small></div>'
    )


def _preset_button(name: str) -> str:
    title = PRESET_TITLES[name]
    return f'<button id="rules-{name}" data-command="rules-preset" value="{name}">{title}</button>'


def _textbook_row() -> str:
    return (
        f'<div class="rule"><b>For students</b>{_preset_button(_TEXTBOOK)}'
        "<small>The simplified game of reinforcement learning courses.</small></div>"
    )


def _group(title: str) -> str:
    return f"<fieldset><legend>{title}</legend>{_fields(title)}</fieldset>"


def _fields(group: str) -> str:
    return "".join(_field(rule) for rule in FIELDS.values() if rule.group == group)


def _field(rule: Rule) -> str:
    name = f"rule-{rule.key}"
    attributes = (
        f'id="{name}" name="{rule.key}" data-change="{name}" aria-describedby="{name}-help"'
    )
    if rule.options:
        labels = {form_value(value): option.label for value, option in rule.options.items()}
        control = f"<select {attributes}>{options(labels)}</select>"
    else:
        keys = "decimal" if rule.key == DECKS_CUT else "numeric"
        control = f'<input {attributes} type="text" inputmode="{keys}" autocomplete="off">'
    worth = f'<p id="worth-{rule.key}" class="worth"></p>' if rule.options else ""
    return (
        f'<div id="{name}-row" class="rule"><label for="{name}">{rule.label}</label>{control}'
        f'<small id="{name}-help">{rule.help}</small>{worth}</div>'
    )
