"""A betting system of the reader's own, as a set-up holds it."""

import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from traceback import walk_tb

from game.core.errors import InputError, check_kind, quoted
from game.strategy.betting import BETTING_SYSTEMS, BettingSystem, betting_system


class BettingError(InputError):
    """A reader's betting system has failed."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause, self.line = cause, line

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}" if self.line else self.cause


@dataclass(frozen=True, slots=True)
class OwnSystem:
    name: str
    make: Callable[[], BettingSystem] | None = None
    """Gives one for a new session. It is None in the page, where only a worker runs the code."""
    can_travel: bool = True
    """Whether another process can call `make`."""

    @property
    def title(self) -> str:
        """Never a stock system's name, by which a set-up would take it for that one."""
        return f"{self.name} (own)" if self.name in BETTING_SYSTEMS else self.name

    def new(self) -> BettingSystem:
        if not self.make:
            raise InputError(f"The code of the betting system {self.name} is not here.")
        with blaming(self.name):
            return self.make()


BettingLike = str | BettingSystem | type[BettingSystem] | OwnSystem


def as_betting(given: BettingLike) -> str | OwnSystem:
    """A stock system's name, or else the reader's own. An instance is copied as it is now."""
    if isinstance(given, OwnSystem):
        return given
    if isinstance(given, str):
        return betting_system(given).name
    kind = given if isinstance(given, type) else type(given)
    if not issubclass(kind, BettingSystem):
        raise InputError(
            f"A betting system is one of {', '.join(BETTING_SYSTEMS)} or a subclass of "
            f"BettingSystem, not {quoted(given)}."
        )
    if kind in BETTING_SYSTEMS.values() and getattr(given, "state", kind.start) == kind.start:
        return kind.name
    check_kind("A betting system's name", given.name, str)
    with blaming(given.name):
        make = kind if given is kind else partial(_copy, deepcopy(given))
    return OwnSystem(given.name, make, _can_travel(kind, make))


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Within this, any fault is a `BettingError` that names the system and the line of its code."""
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [
            line
            for frame, line in walk_tb(error.__traceback__)
            if isinstance(frame.f_locals.get("self"), BettingSystem)
            and frame.f_globals["__name__"] != BettingSystem.__module__
        ]
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        line = lines[-1] if lines else None
        raise BettingError(f"The betting system {name} failed. {cause}", line) from error


def _copy(system: object) -> BettingSystem:
    assert isinstance(system, BettingSystem)
    return deepcopy(system)


def _can_travel(kind: type, make: object) -> bool:
    """A new process finds a class by importing it, which it cannot do from a notebook."""
    try:
        pickle.dumps(make)
        inspect.getfile(sys.modules[kind.__module__])
        return not inspect.getsource(kind)[0].isspace()
    except (pickle.PicklingError, AttributeError, KeyError, OSError, TypeError):
        return False
