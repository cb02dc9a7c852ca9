"""The table rules as a form holds them, and reading them back from it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.app.chart.chart_editor import ChartEditor
from game.app.loop.feature import Commands, Feature
from game.app.loop.screen import Screen
from game.app.rules.games import rules_for_game
from game.app.rules.rule_texts import unusual_summary
from game.core.declarations import Rule
from game.core.errors import InputError, quoted
from game.core.money import CENTS, format_money, parse_dollars
from game.core.rules import (
    CHOICES,
    DECKS_CUT,
    DECLARED_RULES,
    UNUSUAL,
    Rules,
    decks_cut,
    rules_preset,
)
from game.core.typed_numbers import parse_decimal, read_whole

DIALOG = "rules-dialog"
_CUT = replace(
    DECLARED_RULES["shuffle_after"],
    key=DECKS_CUT,
    label="Decks cut off",
    help="The same, in decks left undealt.",
)
FIELDS = {
    each.key: each
    for rule in DECLARED_RULES.values()
    for each in ((rule, _CUT) if rule.key == "shuffle_after" else (rule,))
}
"""A field for each rule, and a second way to place the cut card."""
_KEY_IN_BRACKETS = re.compile(rf" \((?:{'|'.join(DECLARED_RULES)})\)")


class RulesForm(Feature):
    def __init__(self, editor: ChartEditor, screen: Screen) -> None:
        self._editor, self._screen = editor, screen
        self.shows_unusual = False

    def commands(self) -> Commands:
        return {
            "open-rules": self._open,
            "rules-game": self._choose_game,
            "rules-unusual": lambda: setattr(self, "shows_unusual", not self.shows_unusual),
            "rules-preset": lambda name: self._editor.set_rules(rules_preset(name)),
            **{f"rule-{key}": partial(self._change, key) for key in FIELDS},
        }

    def settle(self) -> None:
        """Done both submits a typed value and closes the dialog, which would hide a refusal."""
        screen, refusal = self._screen, self._screen.refusal
        if refusal and refusal.place == "rules-error" and DIALOG not in screen.dialogs:
            screen.refusal = None
            screen.say(f"{refusal.text} That rule is unchanged.")

    def _open(self) -> None:
        self.shows_unusual = bool(unusual_summary(self._editor.rules))
        self._screen.open(DIALOG)

    def _choose_game(self, name: str) -> None:
        self._editor.set_rules(rules_for_game(self._editor.rules, name))

    def _change(self, key: str, text: str) -> None:
        self._editor.set_rules(change_from_form(self._editor.rules, key, text))


def other_choices(rules: Rules, *, with_unusual: bool) -> Iterator[tuple[str, object, Rules]]:
    """Each key and value that the rules can be changed to, with the rules that this makes."""
    for key, values in CHOICES.items():
        for value in values if with_unusual or DECLARED_RULES[key].group != UNUSUAL else ():
            if value != getattr(rules, key):
                with suppress(InputError):
                    yield key, value, rules.change(**{key: value})


def form_value(value: object) -> str:
    """A rule's value as a form holds it."""
    return str(value).lower()


def form_values(rules: Rules) -> dict[str, str]:
    values = {key: form_value(value) for key, value in rules.to_dict().items()}
    return values | {DECKS_CUT: "" if rules.is_infinite else f"{decks_cut(rules):g}"}


def change_from_form(rules: Rules, key: str, text: str) -> Rules:
    """The rules after one field of the form was set to `text`."""
    rule = FIELDS[key]
    value = _read_field(rule, text)
    if key == "min_bet" and isinstance(value, int) and value > rules.max_bet:
        most = format_money(rules.max_bet * CENTS)
        raise InputError(f"The minimum bet cannot be above the maximum of {most}.")
    try:
        return rules.change(**{key: value})
    except InputError as error:
        reason = str(error).replace(f"The rule {key}", f"“{rule.label}”")
        raise InputError(_KEY_IN_BRACKETS.sub("", reason)) from None


def _read_field(rule: Rule, text: str) -> object:
    label = rule.label
    if not rule.amount:
        return {form_value(value): value for value in rule.options}.get(text, text)
    if rule.key == DECKS_CUT:
        # Nobody cuts off thousands of decks, so 1,5 and 1.500 need no question.
        if re.fullmatch(r"\s*\d[.,]\d{1,6}\s*", text):
            return float(text.replace(",", "."))
        return parse_decimal(f"“{label}”", text)
    if rule.amount.unit == "dollars":
        return parse_dollars(text, label.lower())
    number = read_whole(f"“{label}”", text)
    if number is None or number < 0:
        raise InputError(f"“{label}” must be {rule.allowed}, not {quoted(text)}.")
    return number
