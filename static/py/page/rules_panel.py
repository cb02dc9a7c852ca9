"""The rules in the header, and the dialog that changes them."""

from js import document

from game.app.rules.rule_texts import PRESET_TITLES, rules_brief, rules_title
from game.app.rules.rules_form import DIALOG, FIELDS, form_value, form_values
from game.core.declarations import Rule
from game.core.rules import CHOICES, DECKS_CUT, GROUPS, Rules, rules_preset_name
from page.dom import Js, listen, node, options
from page.shell import Panel, Shell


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
        node("rules-summary").text(rules_brief(rules))
        if DIALOG not in self.app.screen.dialogs:
            self._in_form = None
        # Watch mode redraws all the time, and must not wipe a number that is half typed.
        elif rules != self._in_form:
            self._in_form = rules
            node("rules-presets").html("".join(map(_preset_button, PRESET_TITLES)))
            node("rules-fields").html("".join(map(_group, GROUPS)))
            for name in PRESET_TITLES:
                chosen = name == rules_preset_name(rules)
                node(f"rules-{name}").flag("aria-pressed", chosen)
            for key, text in form_values(rules).items():
                field = node(f"rule-{key}")
                if key in CHOICES or field.element != document.activeElement:
                    field.value(text)


def _preset_button(name: str) -> str:
    title = PRESET_TITLES[name]
    return f'<button id="rules-{name}" data-command="rules-preset" value="{name}">{title}</button>'


def _group(title: str) -> str:
    fields = "".join(_field(rule) for rule in FIELDS.values() if rule.group == title)
    return f"<fieldset><legend>{title}</legend>{fields}</fieldset>"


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
        f'<div class="rule"><label for="{name}">{rule.label}</label>{control}'
        f'<small id="{name}-help">{rule.help}</small>{worth}</div>'
    )
