"""Betting systems. Each sizes the next bet by whether rounds were won or lost."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from numbers import Real
from typing import Any, ClassVar, Self

from game.core.errors import InputError, as_tuple, one_of, quoted
from game.core.money import CENTS
from game.core.rules import Rules


def times(base: int, units: float) -> int:
    """So many base bets in cents. A fraction of one is rounded to the nearest dollar."""
    return base * units if isinstance(units, int) else int(base * units / CENTS + 0.5) * CENTS


class BettingSystem:
    """A progression of multiples of the base bet. A subclass gives `after_win` and `after_loss`."""

    name: str = "BettingSystem"
    """The class's name, unless it gives another."""
    start: Any = 1
    """The first `state`."""
    state: Any
    chases_losses: bool = False
    """Such a system wins small sums often and loses large ones rarely, which fools a short run."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __new__(cls, *_: object, **__: object) -> Self:
        """A subclass has its `state` even if its `__init__` does not call this class's."""
        system = super().__new__(cls)
        system.state = deepcopy(cls.start)
        return system

    def __repr__(self) -> str:
        return f"<{self.name} betting, in the state {self.state!r}>"

    @property
    def multiple(self) -> float:
        """The next bet in base bets, before any limit: the `state`, or the first item of it."""
        state = self.state
        first: float = state[0] if isinstance(state, (tuple, list)) and state else state
        return first

    def after_win(self) -> Any:
        """The next `state`."""
        raise InputError(f"{self.name} needs a method after_win, which returns the next state.")

    def after_loss(self) -> Any:
        """The next `state`."""
        raise InputError(f"{self.name} needs a method after_loss, which returns the next state.")

    def bet(self, base: int, rules: Rules, bankroll: int) -> int:
        """The next ante, held to the table limits and the bankroll. All amounts are cents."""
        multiple = self.multiple
        if not ((type(multiple) is int or _is_real(multiple)) and multiple > 0):
            raise InputError(f"A bet's multiple must be a number above 0, not {quoted(multiple)}.")
        most = rules.max_bet * CENTS
        wanted = most if base * multiple > most else times(base, multiple)
        least, whole = rules.min_bet * CENTS, bankroll - bankroll % CENTS
        wanted = max(least, wanted)
        return min(whole, wanted)

    def record(self, net: float) -> None:
        """Take the next step, given the round's gain or loss. A push changes nothing."""
        if not (type(net) is int or _is_real(net)):
            raise InputError(f"A round's result must be a number, not {quoted(net)}.")
        if net:
            state = self.after_win() if net > 0 else self.after_loss()
            if state is None:
                method = "after_win" if net > 0 else "after_loss"
                raise InputError(f"{self.name}.{method} must return the next state.")
            self.state = state

    def reset(self) -> None:
        self.state = deepcopy(self.start)


def _is_real(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value == value


class StockSystem(BettingSystem):
    """Its `state` is whole numbers, which a save can hold. A win starts it again."""

    start: tuple[int, ...] = (1,)
    state: tuple[int, ...]
    top: ClassVar[int | None] = None
    """The highest multiple, if it has one of its own."""

    def __init__(self, state: Sequence[int] | None = None) -> None:
        if state is None:
            return
        self.state = as_tuple("The state", state)
        positive = all(type(number) is int and number > 0 for number in self.state)
        if not (self.state and positive and self._is_reachable()):
            raise InputError(f"The {self.name} system cannot be in the state {quoted(self.state)}.")

    def __repr__(self) -> str:
        return f"betting_system({self.name!r}, {self.state})"

    @property
    def multiple(self) -> float:
        return self.state[0]

    def after_win(self) -> tuple[int, ...]:
        return self.start

    def _is_reachable(self) -> bool:
        return len(self.state) == len(self.start)


class Flat(StockSystem):
    name = "flat"

    def after_loss(self) -> tuple[int, ...]:
        return self.start


class Martingale(StockSystem):
    name = "martingale"
    chases_losses = True

    def after_loss(self) -> tuple[int, ...]:
        return (self.state[0] * 2,)


class _Streak(StockSystem):
    """Takes the next of its steps after each win. The state is the steps still to come."""

    def _is_reachable(self) -> bool:
        return self.state == self.start[-len(self.state) :]

    def after_win(self) -> tuple[int, ...]:
        return self.state[1:] or self.start

    def after_loss(self) -> tuple[int, ...]:
        return self.start


class OneThreeTwoSix(_Streak):
    name = "1-3-2-6"
    start = (1, 3, 2, 6)
    top = max(start)


class Paroli(_Streak):
    name = "paroli"
    start = (1, 2, 4)
    top = max(start)


class Cancellation(StockSystem):
    """The state is the list of numbers not yet crossed out."""

    name = "cancellation"
    chases_losses = True
    start = (1, 2, 3, 4, 5, 6)

    @property
    def multiple(self) -> int:
        return self.state[0] + (self.state[-1] if len(self.state) > 1 else 0)

    def _is_reachable(self) -> bool:
        return list(self.state) == sorted(self.state)

    def after_win(self) -> tuple[int, ...]:
        return self.state[1:-1] or self.start

    def after_loss(self) -> tuple[int, ...]:
        return (*self.state, self.multiple)


class Fibonacci(StockSystem):
    """The state is the current Fibonacci number and the next."""

    name = "fibonacci"
    chases_losses = True
    start = (1, 1)

    def after_loss(self) -> tuple[int, ...]:
        return (self.state[1], sum(self.state))


class CountBetting(Flat):
    """Bets `units` base bets. Before each deal, the caller sets `units` from a counter's ramp."""

    name = "count"
    units: float = 1

    @property
    def multiple(self) -> float:
        return self.units

    def bet(self, base: int, rules: Rules, bankroll: int) -> int:
        """Returns 0 when the ramp says to sit the round out."""
        return super().bet(base, rules, bankroll) if self.units else 0


BETTING_SYSTEMS: Mapping[str, type[StockSystem]] = {
    "flat": Flat,
    "martingale": Martingale,
    "1-3-2-6": OneThreeTwoSix,
    "paroli": Paroli,
    "cancellation": Cancellation,
    "fibonacci": Fibonacci,
    "count": CountBetting,
}


def betting_system(name: str, state: Sequence[int] | None = None) -> StockSystem:
    """A system by name, at its start unless a saved `state` is given."""
    return BETTING_SYSTEMS[one_of("betting system", name, BETTING_SYSTEMS)](state)
