"""A table's rules in plain words, put together from their declarations."""

from collections.abc import Iterator, Mapping

from game.core.declarations import Option
from game.core.rules import DECLARED_RULES, Rules, rules_preset_name

PRESET_TITLES: Mapping[str, str] = {
    "book": "The book",
    "vegas": "Las Vegas",
    "vegas-h17": "Las Vegas H17",
    "atlantic-city": "Atlantic City",
    "european": "European",
    "double-deck": "Double deck",
    "single-deck-6-5": "Single deck 6:5",
    "spanish-21": "Spanish 21",
    "free-bet": "Free Bet",
}
_BRIEF_LENGTH = 64


def felt_line(rules: Rules) -> str:
    """The small print on the felt. Insurance gives way to rules that change the play."""
    soft_17, *more = (option.felt for option in _in_force(rules) if option.felt)
    return " · ".join([soft_17, *(more or ["Insurance pays 2 to 1"])])


def rules_title(rules: Rules) -> str:
    return PRESET_TITLES.get(rules_preset_name(rules) or "", "House rules")


def rules_summary(rules: Rules) -> str:
    """Such as "5 decks, dealer stands on soft 17, 3:2"."""
    return ", ".join(_main_rules(rules))


def rules_brief(rules: Rules) -> str:
    """The summary for a narrow header. It counts the rules that it has no room for."""
    words = _main_rules(rules)
    text = ", ".join(words)
    while len(text) > _BRIEF_LENGTH:
        words.pop()
        text = f"{', '.join(words)} and {len(_main_rules(rules)) - len(words)} more"
    return text


def _main_rules(rules: Rules) -> list[str]:
    return [option.sentence for option in _in_force(rules) if option.sentence]


def _in_force(rules: Rules) -> Iterator[Option]:
    for key, rule in DECLARED_RULES.items():
        if rule.options and not rule.idle(rules):
            yield rule.options[getattr(rules, key)]
