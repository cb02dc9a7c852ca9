"""Attributes that are converted and checked as they are set."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

T = TypeVar("T")


def set_fields(instance: object, **values: object) -> None:
    """For a frozen dataclass that has an `__init__` of its own."""
    for name, value in values.items():
        object.__setattr__(instance, name, value)


class Checked(Generic[T]):
    """An attribute that calls `check(its name, value, *limits)` before it takes a value."""

    def __init__(self, check: Callable[..., None], *limits: object) -> None:
        self._check, self._limits = check, limits

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._title = name, f"{owner.__name__}.{name}"

    if TYPE_CHECKING:
        # With no real `__get__`, Python reads the instance's `__dict__` itself, at full speed.
        def __get__(self, instance: object, owner: Any = None) -> T: ...

    def __set__(self, instance: object, value: T) -> None:
        self._check(self._title, value, *self._limits)
        instance.__dict__[self._name] = value
