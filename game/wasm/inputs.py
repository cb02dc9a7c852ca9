"""The functions, arrays and numbers that a kernel names, found without reading its source."""

from array import array
from collections.abc import Iterator, Sequence
from types import FunctionType
from typing import cast

from game.wasm.image import Function


def inputs_of(entries: Sequence[Function]) -> dict[str, object]:
    """By `module:name`, at any depth of calls. It holds all that the compiler looks up."""
    functions = cast("list[FunctionType]", list(entries))
    found: dict[str, object] = {}
    for function in functions:
        names = function.__code__.co_names
        for name in names:
            if name in function.__globals__:
                for path, value in _within(name, function.__globals__[name], names):
                    found[f"{function.__module__}:{path}"] = value
                    if isinstance(value, FunctionType) and value not in functions:
                        functions.append(value)
    return found


def _within(
    path: str, value: object, names: Sequence[str], owners: tuple[int, ...] = ()
) -> Iterator[tuple[str, object]]:
    """The value, and any of `names` that can follow it after a dot, as in `shoe.cards`."""
    if isinstance(value, FunctionType | array | int | float):
        yield path, value
    elif id(value) not in owners:
        for name in names:
            if hasattr(value, name):
                inner = getattr(value, name)
                yield from _within(f"{path}.{name}", inner, names, (*owners, id(value)))
