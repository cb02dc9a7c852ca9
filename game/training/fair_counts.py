"""The counts that someone at the table could honestly have, and what a wrong answer shows."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Annotated, NamedTuple

from game.core.cards import Card
from game.core.codec import LARGEST, Whole, between
from game.core.rules import Rules
from game.strategy.counter import aces_left
from game.strategy.counting import DECK_SIZE, CountSystem, plain

ANY_COUNT = 10**6
"""Beyond every count that a shoe or an answer can give."""
_SHOE_SLACK, _HAND_HELD_SLACK = 13, 7
"""How many cards out an honest look at the tray may be: with over two decks, and with fewer."""

Span = tuple[int, int]
"""The lowest and the highest of a run of whole counts."""
Count = Annotated[float, between(-LARGEST)]
_MOST_DRIFT = 2**13


class Leeway(NamedTuple):
    """The lowest and the highest *drift*, which is the user's running count less the real one."""

    low: Count
    high: Count

    def nearest(self, drift: float) -> float:
        return min(max(drift, self.low), self.high)


ANY_DRIFT = Leeway(-_MOST_DRIFT, _MOST_DRIFT)


class CountReading(NamedTuple):
    """What a counter has to go by at one moment."""

    running: Count
    unseen: int
    aces: int | None = None
    """Those left, for a bet. None for a play, which takes no side count."""
    on_felt: Whole = 0
    """Cards that have been seen, but are not yet in the tray."""

    @staticmethod
    def for_bet(system: CountSystem, rules: Rules, seen: Sequence[Card]) -> "CountReading":
        return CountReading.for_play(system, rules, seen)._replace(aces=aces_left(seen, rules))

    @staticmethod
    def for_play(
        system: CountSystem, rules: Rules, seen: Sequence[Card], on_felt: int = 0
    ) -> "CountReading":
        return CountReading(system.running(seen, rules), rules.shoe_size - len(seen), None, on_felt)

    def whole_count(self, system: CountSystem) -> int:
        if self.aces is None:
            return system.playing_count(self.running, self.unseen)
        return system.betting_count(self.running, self.unseen, self.aces)

    def honest(self, system: CountSystem, rules: Rules, drifts: Iterable[float] = (0,)) -> Span:
        """The counts that a fair look at the tray gives, with a running count out by `drifts`."""
        slack = max(self.unseen // 10, _SHOE_SLACK if rules.finite_decks > 2 else _HAND_HELD_SLACK)
        most = rules.shoe_size
        # Nobody misjudges a tray that is empty.
        fewest = most if self.unseen == most else max(self.unseen - slack, 1)
        judged = fewest, min(self.unseen + self.on_felt + slack, most)
        counts = [
            self._replace(running=self.running + drift, unseen=unseen).whole_count(system)
            for drift in drifts
            for unseen in judged
        ]
        return min(counts), max(counts)

    def leeway(self, system: CountSystem, rules: Rules, right_at: Sequence[Span]) -> Leeway:
        """The drifts with which a fair look could give a count in the range of `right_at`."""
        halves = range(-2 * _MOST_DRIFT, 2 * _MOST_DRIFT + 1)

        def span(half: int) -> Span:
            return self.honest(system, rules, (half / 2,))

        first = bisect_left(halves, right_at[0][0], key=lambda half: span(half)[1])
        end = bisect_right(halves, right_at[-1][1], key=lambda half: span(half)[0])
        return Leeway((halves.start + first) / 2, (halves.start + end - 1) / 2)


def spans_where(steps: Iterable[int], holds: Callable[[int], bool]) -> tuple[Span, ...]:
    """The counts at which something holds, given the `steps` at which that can change."""
    starts = [-ANY_COUNT, *sorted(set(steps))]
    ends = [*(start - 1 for start in starts[1:]), ANY_COUNT]
    return tuple(span for span in zip(starts, ends, strict=True) if holds(span[0]))


def meets(spans: Iterable[Span], other: Span) -> bool:
    return any(low <= other[1] and other[0] <= high for low, high in spans)


def judging_step(decks: float) -> int:
    """The cards that an eye can tell apart: half a deck, or a quarter with one or two decks."""
    return DECK_SIZE // (2 if decks > 2 else 4)


def nearest_estimates(system: CountSystem, unseen: int) -> list[int]:
    """The unseen cards as the counter judges them. Halfway between two estimates, both are fair."""
    usual = system.estimated(unseen)
    below = system.estimated(unseen - 1)
    return [usual, below] if usual - unseen == unseen - below > 0 else [usual]


def is_fair_true_count(
    system: CountSystem, rules: Rules, reading: CountReading, given: float
) -> bool:
    """It may be rounded as the counter does, to the nearest whole number, or to a half."""
    low, high = reading.honest(system, rules)
    judged = max(reading.unseen, 1), *nearest_estimates(system, reading.unseen)
    unrounded = (reading.running * DECK_SIZE / unseen for unseen in judged)
    return low <= given <= high or any(abs(given - each) <= 1 / 2 for each in unrounded)


def drift_of_true_count(
    system: CountSystem, rules: Rules, reading: CountReading, given: float, before: float
) -> float:
    """How far out the running count is, going by a true count. It stays as `before` if it can."""
    for drift in (before, 0):
        believed = reading._replace(running=reading.running + drift)
        if is_fair_true_count(system, rules, believed, given):
            return drift
    return plain(ceil(2 * given * reading.unseen / DECK_SIZE) / 2 - reading.running)
