"""How many hands a ramp plays at each count: reading that, and changing bets or hands alone."""

from collections.abc import Callable, Iterable

from game.core.errors import check_whole
from game.core.wording import plural
from game.strategy.counter import Ramp
from game.strategy.counting import MAX_COUNT, signed_count


def hands_played(ramp: Ramp, spots: int, count: int) -> int:
    """By a user who has so many spots, if there is a bet at this count."""
    return min(ramp.hands_at(count) or spots, spots)


def with_bets(ramp: Ramp, units: Callable[[int], float], counts: Iterable[int] = ()) -> Ramp:
    """The same hands with other bets, which change only at the ramp's steps and at `counts`."""
    return _tabulated(units, ramp.hands_at, {*counts, *dict(ramp.steps)})


def with_hands(ramp: Ramp, hands: Callable[[int], int | None], counts: Iterable[int] = ()) -> Ramp:
    """The same bets on other hands, which change only at the ramp's steps and at `counts`."""
    return _tabulated(ramp.units, hands, {*counts, *dict(ramp.steps)})


def with_hands_from(ramp: Ramp, start: int | None) -> Ramp:
    """The same bets, on one hand below `start` and on all from there. None plays all throughout."""
    if start is None:
        return with_hands(ramp, lambda _: None)
    check_whole("The count from which to play all hands", start, -MAX_COUNT, MAX_COUNT)
    return with_hands(ramp, lambda count: 1 if count < start else None, [start])


def hands_text(ramp: Ramp, spots: int | None = None) -> str:
    """Such as "1 hand, then 2 from +2". Without `spots`, it says "all" where the ramp does."""

    def hands(count: int) -> int | str:
        return hands_played(ramp, spots, count) if spots else ramp.hands_at(count) or "all"

    first = hands(-MAX_COUNT - 1)
    changes = ", ".join(
        f"{hands(count)} from {signed_count(count)}"
        for count, _ in ramp.steps
        if hands(count) != hands(count - 1)
    )
    start = plural(first, "hand") if isinstance(first, int) else "all hands"
    return f"{start}, then {changes}" if changes else start


def _tabulated(
    units: Callable[[int], float], hands: Callable[[int], int | None], counts: Iterable[int]
) -> Ramp:
    """With a step at each of `counts` where something changes."""
    steps = [
        at for at in sorted(counts) if (units(at), hands(at)) != (units(at - 1), hands(at - 1))
    ]
    below = -MAX_COUNT - 1
    return Ramp(units(below), [(at, units(at)) for at in steps], [*map(hands, (below, *steps))])
