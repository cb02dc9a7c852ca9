"""The 21s that pay more under `bonus_21s`."""

from collections import Counter
from math import perm, prod
from typing import NamedTuple

from game.core.cards import SUITS

_RUNS = ((6, 7, 8), (7, 7, 7))
_RUN_PARTS = {(6,), (7,), (8,), (6, 7), (6, 8), (7, 8), (7, 7), *_RUNS}
_SPADES, _MIXED = SUITS[0], ""


class Bonus(NamedTuple):
    name: str
    tenths: int
    """What it wins in all, in tenths of the bet."""


LONG_21S = {
    5: Bonus("five-card 21", 15),
    6: Bonus("six-card 21", 20),
    7: Bonus("seven-card 21", 30),
}
"""By the number of cards. A longer hand is paid as the last."""
RUN_21S = (Bonus("mixed", 15), Bonus("suited", 20), Bonus("in spades", 30))


class Run(NamedTuple):
    """A hand that is 6-7-8 or 7-7-7, or may yet become one."""

    values: tuple[int, ...] = ()
    suit: str = _MIXED
    """The one that all its cards share, if any."""

    def plus(self, value: int, suit: str) -> "Run | None":
        values = tuple(sorted((*self.values, value)))
        is_shared = suit == self.suit or not self.values
        return Run(values, suit if is_shared else _MIXED) if values in _RUN_PARTS else None

    @property
    def bonus(self) -> Bonus | None:
        if self.values not in _RUNS:
            return None
        mixed, suited, spades = RUN_21S
        kind = {_MIXED: mixed, _SPADES: spades}.get(self.suit, suited)
        return kind._replace(name=f"{'-'.join(map(str, self.values))} {kind.name}")

    def in_every_suit(self, decks: int) -> dict["Run", float]:
        """The chance of each way that cards of these values can fall."""
        cards = Counter(self.values).values()
        one = prod(perm(decks, each) / perm(decks * len(SUITS), each) for each in cards)
        chances = dict.fromkeys(SUITS, one) | {_MIXED: 1 - len(SUITS) * one}
        return {self._replace(suit=suit): chance for suit, chance in chances.items()}
