"""What a hot loop may use besides numbers, `if`, `while`, `for … in range` and calls.

A kernel is an ordinary module. Its functions take and return `int`, `float` or `bool`, and keep
their state in module-level arrays made here. Compiled, an `int` has 64 bits and an index is not
checked, so a kernel must neither overflow (use `wrap`) nor index from the end.
"""

from array import array
from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from weakref import WeakValueDictionary

F = TypeVar("F", bound=Callable[..., object])

_BITS = 64
_MASK = (1 << _BITS) - 1
_SIGN = 1 << (_BITS - 1)
_made: "WeakValueDictionary[int, array[Any]]" = WeakValueDictionary()


class _Filled(array):  # type: ignore[type-arg]
    length: int


class _Unfilled(_Filled):
    """Takes no memory until Python indexes it. A compiled kernel has its own, so it never does."""

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        return iter(self._fill())

    def __getitem__(self, at: Any) -> Any:
        return self._fill()[at]

    def __setitem__(self, at: Any, value: Any) -> None:
        self._fill()[at] = value

    def _fill(self) -> _Filled:
        self.frombytes(bytes(self.length * self.itemsize))
        self.__class__ = _Filled  # type: ignore[assignment]
        return self


def _zeros(typecode: str, length: int) -> "array[Any]":
    items = _Unfilled(typecode)
    items.length = length
    _made[id(items)] = items
    return items


def made_here(items: object) -> bool:
    """Whether this module made the array. Only those are known to start as zeros, as compiled."""
    return id(items) in _made


def floats(length: int) -> "array[float]":
    return _zeros("d", length)


def int64s(length: int) -> "array[int]":
    return _zeros("q", length)


def int32s(length: int) -> "array[int]":
    return _zeros("i", length)


def int8s(length: int) -> "array[int]":
    return _zeros("b", length)


def inline(function: F) -> F:
    """Compile the function's body into each of its callers."""
    function.__dict__["inline"] = True
    return function


def read_two(items: "array[float]", at: int) -> complex:
    """Two neighbouring floats. Compiled, one instruction adds or scales both."""
    return complex(items[at], items[at + 1])


def write_two(items: "array[float]", at: int, two: complex) -> None:
    items[at], items[at + 1] = two.real, two.imag


def wrap(value: int) -> int:
    """The low 64 bits as a signed number: what a sum, product or shift gives when compiled."""
    return ((value + _SIGN) & _MASK) - _SIGN


def shift_right(value: int, places: int) -> int:
    """Shift the 64 bits right by 1 to 63 places, filling with zeros."""
    return (value & _MASK) >> places


def rotate_left(value: int, places: int) -> int:
    """Rotate the 64 bits left by 1 to 63 places."""
    return wrap(value << places | shift_right(value, _BITS - places))
