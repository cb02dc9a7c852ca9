"""Reads a policy: a function of what Gymnasium's blackjack observes, or a table keyed by that.

NumPy is never imported. Its arrays and numbers become plain ones through their own `tolist`.
"""

from collections.abc import Callable, Mapping, Sequence
from math import isnan
from typing import Any, NamedTuple, Protocol, TypeGuard

from game.core.actions import Action
from game.core.cards import TEN, VALUES, value_name
from game.core.dealer import DEALER_STANDS_ON
from game.core.errors import InputError, quoted
from game.core.rules import RULE_PRESETS, Rules
from game.core.totals import TWENTY_ONE, Total
from game.strategy.chart import Cell, Chart
from game.strategy.table_chart import PAIR_TOTALS

NUMBERED_ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
FIRST_RISK = 12
"""No card can bust a lower total, so Sutton and Barto's tables start here."""
_GYMNASIUM, _UP_TO_21, _FROM_12 = (32, 11, 2), (22, 11, 2), (10, 10, 2)
_ACTIONS_IN_WORDS = "0 or 'stand', 1 or 'hit', 2 or 'double', 3 or 'split', 4 or 'surrender'"
_LETTERS = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SURRENDER: "R"}


class Observation(NamedTuple):
    """Equal to Gymnasium's tuple. An ace up is 1."""

    total: int
    up: int
    soft: bool

    @property
    def cell(self) -> Cell:
        """A chart has no row for 21."""
        return Cell(str(Total(self.total, self.soft)), value_name(self.up))

    def __str__(self) -> str:
        return f"({self.total}, {self.up}, {self.soft:d}), {self.cell}"


OBSERVATIONS = tuple(
    Observation(total, up, soft)
    for soft, lowest in ((False, 4), (True, FIRST_RISK))
    for total in range(lowest, TWENTY_ONE + 1)
    for up in VALUES
)
"""All that can come up for a decision."""


class _Array(Protocol):
    def tolist(self) -> Any: ...


PolicyLike = Callable[[int, int, bool], Any] | Mapping[Any, Any] | _Array
_Ranking = Sequence[Action]
"""Actions, the most wanted first. It always holds both hit and stand."""


def is_policy(given: object) -> TypeGuard[PolicyLike]:
    if isinstance(given, str | type):
        return False
    return callable(given) or isinstance(given, Mapping) or hasattr(given, "tolist")


def asks_at_21(rules: Rules) -> bool:
    """Whether this is `Blackjack-v1`'s game, where a hand of 21 may hit."""
    textbook = RULE_PRESETS["textbook"]
    return rules == textbook.change(min_bet=rules.min_bet, max_bet=rules.max_bet)


class Policy:
    def __init__(self, given: PolicyLike) -> None:
        self._is_function = callable(given)
        self._ask: Callable[[Observation], Any]
        if callable(given):
            self._ask = lambda seen: given(*seen)
        elif isinstance(given, Mapping):
            self._ask = _dict_reader(given)
        else:
            self._ask = _array_reader(given)

    def chart(self) -> Chart:
        """It never insures, and splits a pair whose total is told to split."""
        rankings = {
            seen.cell: self._ranking(seen) for seen in OBSERVATIONS if seen.total < TWENTY_ONE
        }
        codes = {cell: _code(ranking) for cell, ranking in rankings.items()}
        for pair, total in PAIR_TOTALS.items():
            for up in map(value_name, VALUES):
                splits = rankings[Cell(total, up)][0] is Action.SPLIT
                codes[Cell(pair, up)] = "P" if splits else "N"
        return Chart(codes)

    def hits_on_21(self) -> frozenset[Observation]:
        at_21 = (seen for seen in OBSERVATIONS if seen.total == TWENTY_ONE)
        return frozenset(seen for seen in at_21 if _hits(self._ranking(seen)))

    def _ranking(self, seen: Observation) -> _Ranking:
        try:
            answer = _plain(self._ask(seen))
        except Exception as error:
            raise InputError(f"The policy failed at {seen}: {quoted(error, 200)}") from error
        if isinstance(answer, list | tuple) and not self._is_function:
            return _by_value(seen, [_plain(each) for each in answer])
        if (action := as_action(answer)) is None:
            raise InputError(
                f"At {seen}, the policy gives {quoted(answer)}, "
                f"which is no action: use {_ACTIONS_IN_WORDS}."
            )
        hits = seen.total < DEALER_STANDS_ON + seen.soft
        return (action, *((Action.HIT, Action.STAND) if hits else (Action.STAND, Action.HIT)))


def as_action(given: object) -> Action | None:
    """From its name or its number."""
    given = _plain(given)
    if isinstance(given, str):
        name = given.strip().lower()
        return Action(name) if name in NUMBERED_ACTIONS else None
    return NUMBERED_ACTIONS[int(given)] if _is_below(given, len(NUMBERED_ACTIONS)) else None


def _by_value(seen: Observation, values: list[Any]) -> _Ranking:
    """A tie goes to the lowest number, as with `argmax`."""
    are_numbers = all(
        isinstance(each, int) or (isinstance(each, float) and not isnan(each)) for each in values
    )
    if not (are_numbers and 1 < len(values) <= len(NUMBERED_ACTIONS)):
        raise InputError(
            f"At {seen}, the policy gives {quoted(values)}. "
            f"Q-values are 2 to {len(NUMBERED_ACTIONS)} numbers, one for each action, and none NaN."
        )
    return [NUMBERED_ACTIONS[at] for at in sorted(range(len(values)), key=lambda at: -values[at])]


def _hits(ranking: _Ranking) -> bool:
    """Where the only choices are to hit and to stand."""
    return ranking.index(Action.HIT) < ranking.index(Action.STAND)


def _code(ranking: _Ranking) -> str:
    first = next(action for action in ranking if action is not Action.SPLIT)
    if first in {Action.HIT, Action.STAND}:
        return _LETTERS[first]
    return _LETTERS[first] + ("h" if _hits(ranking) else "s")


def _dict_reader(table: Mapping[Any, Any]) -> Callable[[Observation], Any]:
    entries = {_observation(key): value for key, value in table.items()}
    starts_at_12 = bool(entries) and min(entries).total >= FIRST_RISK
    default = getattr(table, "default_factory", None)

    def read(seen: Observation) -> Any:
        if seen in entries:
            return entries[seen]
        is_safe = seen.total < FIRST_RISK
        if default and not (is_safe and starts_at_12):
            return default()
        return Action.HIT if is_safe else Action.STAND

    return read


def _observation(key: object) -> Observation:
    parts = [_plain(part) for part in key] if isinstance(key, tuple) else []
    if len(parts) != len(_GYMNASIUM) or not all(map(_is_below, parts, _GYMNASIUM)):
        raise InputError(
            f"The policy has the key {quoted(key)}. A key is (total, up, usable_ace), with a total "
            f"under {_GYMNASIUM[0]}, an up card from 1 (the ace) to {TEN}, and then 0 or 1."
        )
    total, up, soft = parts
    return Observation(int(total), int(up), bool(soft))


def _array_reader(array: _Array) -> Callable[[Observation], Any]:
    whole = tuple(getattr(array, "shape", ()))
    shape = whole[: len(_GYMNASIUM)]
    if shape not in {_GYMNASIUM, _UP_TO_21, _FROM_12} or len(whole) > len(shape) + 1:
        raise InputError(
            f"A policy's array has the shape {_GYMNASIUM}, {_UP_TO_21} or {_FROM_12}, "
            f"and one more axis if it holds Q-values. This one has {whole}."
        )
    rows = array.tolist()
    if shape == _FROM_12:
        rows = [[]] * FIRST_RISK + [[None, *row] for row in rows]
    starts_at_12 = shape != _GYMNASIUM and _is_blank(rows[:FIRST_RISK])

    def read(seen: Observation) -> Any:
        if starts_at_12 and seen.total < FIRST_RISK:
            return Action.HIT
        return rows[seen.total][seen.up][seen.soft]

    return read


def _is_blank(entry: object) -> bool:
    return all(map(_is_blank, entry)) if isinstance(entry, list) else not entry


def _is_below(number: object, limit: int) -> TypeGuard[float]:
    """Whether it is whole and from 0. An array made by `zeros` holds its actions as floats."""
    return isinstance(number, int | float) and number in range(limit)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value
