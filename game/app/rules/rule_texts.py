"""A table's rules in plain words, put together from their declarations."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction

from game.app.rules.games import BLACKJACK, GAMES, game_of
from game.core.bonuses import LONG_21S, RUN_21S, Bonus
from game.core.declarations import Option
from game.core.payouts import TENTHS
from game.core.rules import DECLARED_RULES, GROUPS, UNUSUAL, Rules, rules_preset_name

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
    "textbook": "Textbook",
}
USUAL_GROUPS = tuple(group for group in GROUPS if group != UNUSUAL)
_BRIEF_LENGTH = 64


def felt_line(rules: Rules) -> str:
    """The small print on the felt. Insurance gives way to rules that change the play."""
    soft_17, *more = (option.felt for option in _in_force(rules, USUAL_GROUPS) if option.felt)
    return " · ".join([soft_17, *(more or ["Insurance pays 2 to 1"])])


def decks_text(rules: Rules) -> str:
    return DECLARED_RULES["decks"].options[rules.decks].sentence


def felt_terms(rules: Rules) -> list[str]:
    """The lines printed at the foot of the felt, which only unusual rules have."""
    lines = [" · ".join(option.felt for option in _in_force(rules, [UNUSUAL]) if option.felt)]
    if rules.bonus_21s:
        (five, six, seven), (mixed, suited, spades) = (
            map(_odds, bonuses) for bonuses in (LONG_21S.values(), RUN_21S)
        )
        lines += [
            f"Undoubled, 21 in five cards pays {five}, six {six}, more {seven},",
            f"and 6-7-8 or 7-7-7 pays {mixed}, suited {suited}, in spades {spades}",
        ]
    if rules.free_bets:
        lines.append("Free on two-card hard 9, 10 or 11, and on pairs but tens")
    return list(filter(None, lines))


def _odds(bonus: Bonus) -> str:
    return ":".join(map(str, Fraction(bonus.tenths, TENTHS).as_integer_ratio()))


def rules_title(rules: Rules) -> str:
    if preset := rules_preset_name(rules):
        return PRESET_TITLES[preset]
    game = game_of(rules)
    return "House rules" if game == BLACKJACK else f"{GAMES[game].title}, house rules"


def unusual_summary(rules: Rules) -> str:
    """Such as "no 10s, 21 always wins". Empty if no unusual rule is in force."""
    return ", ".join(option.sentence for option in _in_force(rules, [UNUSUAL]) if option.sentence)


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


def _in_force(rules: Rules, groups: Collection[str] = GROUPS) -> Iterator[Option]:
    for key, rule in DECLARED_RULES.items():
        if rule.options and rule.group in groups and not rule.idle(rules):
            yield rule.options[getattr(rules, key)]
