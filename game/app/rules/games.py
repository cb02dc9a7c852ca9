"""The games that the rules dialog asks about first. Any rule may be changed afterwards."""

from collections.abc import Mapping
from typing import NamedTuple

from game.core.errors import one_of
from game.core.rules import RULE_PRESETS, VEGAS, Rules

BLACKJACK, PUSH_22 = "blackjack", "push-22"


class Game(NamedTuple):
    title: str
    mark: str
    """How to tell it from the others."""


GAMES: Mapping[str, Game] = {
    BLACKJACK: Game("Blackjack", "The usual game."),
    "spanish-21": Game("Spanish 21", "No 10s, and bonuses for 21."),
    "free-bet": Game("Free Bet", "Free doubles and splits, but a dealer's 22 pushes."),
    PUSH_22: Game("22 pushes", "Blackjack, but a dealer's 22 is a tie."),
}


def game_of(rules: Rules) -> str:
    if rules.deck == "spanish":
        return "spanish-21"
    if rules.free_bets:
        return "free-bet"
    return PUSH_22 if rules.dealer_22_pushes else BLACKJACK


def rules_for_game(rules: Rules, name: str) -> Rules:
    """A game's preset. Between blackjack and a 22 that pushes, the other `rules` stay."""
    if one_of("game", name, GAMES) in RULE_PRESETS:
        return RULE_PRESETS[name]
    usual = VEGAS if game_of(rules) in RULE_PRESETS else rules
    return usual.change(dealer_22_pushes=name == PUSH_22)
