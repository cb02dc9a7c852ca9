"""How a game's actions and observations are numbered, in the single form and the vector form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, Tuple

from game.core.actions import Action
from game.core.errors import InputError, quoted
from game.core.hands import MOST_CARDS, HandState
from game.core.rules import CHOICES, MAX_HANDS, Rules, rules_preset
from game.formats.arguments import CounterLike, RulesLike, as_counter, as_rules
from game.simulation.tables import COUNT_RANGE
from game.strategy.counting import CountSystem

ACTIONS = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.EVEN_MONEY,
)
"""By number. 0 also declines an offer, so it is always legal."""
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, EVEN_MONEY = range(len(ACTIONS))
MASKS = (np.arange(1 << len(ACTIONS))[:, None] >> np.arange(len(ACTIONS)) & 1).astype(np.int8)
"""The mask for each result of `legal_bits`."""

PLAY, OVER = 0, 1
"""An observation's question is one of these, or else the number of the action on offer."""

TEXTBOOK = rules_preset("textbook")
_DROP_IN_SIZES = (32, 11, 2)
_HAND_SIZES = (MOST_CARDS + 1, 2, MAX_HANDS + 1, 2, int(max(CHOICES["max_doubles"])) + 1)


@dataclass(frozen=True)
class Game:
    rules: Rules
    system: CountSystem | None

    @property
    def is_drop_in(self) -> bool:
        return self.rules == TEXTBOOK

    def action_space(self) -> "Discrete[np.int64]":
        return Discrete(2 if self.is_drop_in else len(ACTIONS))

    def observation_space(self) -> "Tuple[Any]":
        sizes = _DROP_IN_SIZES if self.is_drop_in else (*_DROP_IN_SIZES, *_HAND_SIZES, len(ACTIONS))
        count = [Discrete(len(COUNT_RANGE), start=COUNT_RANGE.start)] if self.system else []
        return Tuple([*map(Discrete, sizes), *count])


def read_game(
    rules: RulesLike = "textbook",
    count: CounterLike | None = None,
    *,
    sab: bool = True,
    natural: bool = False,
) -> Game:
    """`sab` and `natural` are `Blackjack-v1`'s, which ignores the second while the first is on."""
    table = as_rules(rules)
    if not sab or (natural and table != TEXTBOOK):
        raise InputError(
            "Only Blackjack-v1's default game, sab=True, can be chosen that way. "
            'For another, give rules, such as {"preset": "textbook", "blackjack_pays": "3:2"}.'
        )
    return Game(table, None if count is None else as_counter(count, table.finite_decks).system)


def describe(hand: HandState, legal: Iterable[Action]) -> tuple[int, ...]:
    """An observation's part for the hand: all but the up card, the question and the count."""
    points, soft = hand.total
    size, is_free = min(hand.size, MOST_CARDS), not hand.stake.paid
    may_split = Action.SPLIT in legal
    return points, int(soft), size, int(may_split), hand.hands, int(is_free), hand.stake.doubles


def legal_bits(legal: Iterable[Action]) -> int:
    return sum({1 << STAND, *(1 << ACTIONS.index(each) for each in legal if each in ACTIONS)})


def unknown_action(action: object, actions: int) -> InputError:
    return InputError(f"An action is a whole number from 0 to {actions - 1}, not {quoted(action)}.")
