"""Finds the methods of a reader's class that no game will call, such as `doubledown`."""

import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from traceback import walk_stack
from types import CodeType, FunctionType
from typing import ClassVar

_OTHER_WORDS = {"double": "doubleDown", "insure": "insurance", "stand": "hit", "bet": "placeBets"}
_ALIKE = 0.8
_SHORT = 5
"""A word of up to this length is like many others: "hit" is like "hits", "hint" and "fit"."""


class PlayerWarning(UserWarning):
    """A reader's class has a method that looks meant for the game, but is never called."""


class BookClass:
    """As a reader defines a subclass, it warns of each method that a game would pass over."""

    CALLED: ClassVar[Sequence[str]] = ()
    """The methods that a game calls."""
    PASSED_OVER: ClassVar[Mapping[str, str]] = {}
    """The book's methods that it does not, and what to do instead."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if not cls.__module__.startswith("game.book."):
            for code, text in (*_slips(cls), *_passed_over(cls)):
                warn(code, text)


def warn(code: CodeType, text: str) -> None:
    warnings.warn_explicit(text, PlayerWarning, code.co_filename, code.co_firstlineno)


def _passed_over(kind: type[BookClass]) -> Iterator[tuple[CodeType, str]]:
    for name, advice in kind.PASSED_OVER.items():
        owner = next(each for each in kind.__mro__ if name in vars(each))
        # A subclass of a reader's class has been told of already, but a mix-in has not.
        is_new = owner is kind or not issubclass(owner, BookClass)
        if is_new and (code := getattr(vars(owner)[name], "__code__", None)):
            yield code, f"A game never calls {kind.__name__}.{name}. {advice}"


def _slips(kind: type[BookClass]) -> Iterator[tuple[CodeType, str]]:
    """Each misspelt or misplaced method of this class, and what is wrong with it."""
    own = {name: each.__code__ for name, each in vars(kind).items() if type(each) is FunctionType}
    for name, code in own.items():
        for inner in _nested(code):
            if is_stray(inner, kind) and inner.co_name not in own:
                text = f"{inner.co_name} is never called, as it is inside {name}: indent it less."
                yield inner, text
        is_used = any(name in _names(user, but=code) for user in own.values())
        if name == "getFirstHand" and "placeBets" in own and not is_used:
            yield code, f"{name} is never called, as your placeBets does not call it."
        is_inherited = any(hasattr(base, name) for base in kind.__bases__)
        parameters = code.co_varnames[1 : code.co_argcount]
        meant = None if is_inherited else _meant(name, parameters, kind.CALLED)
        if not meant or meant in own:
            continue
        # A test may well call `doubledown` too, so only a call from the class excuses it.
        users = own.values() if _plain(name) == _plain(meant) else _running(code.co_filename)
        if not any(name in _names(user, but=code) for user in users):
            yield code, f"{name} is never called. Did you mean {meant}?"


def is_stray(code: CodeType, kind: type[BookClass]) -> bool:
    """Whether a function that is in no class was written as a method that a game calls."""
    return code.co_name in kind.CALLED and code.co_varnames[: code.co_argcount][:1] == ("self",)


def _meant(name: str, parameters: tuple[str, ...], methods: Sequence[str]) -> str | None:
    from difflib import get_close_matches  # noqa: PLC0415 (few players need it)

    words, typed = {_plain(method): method for method in methods}, _plain(name)
    words |= {word: method for word, method in _OTHER_WORDS.items() if method in methods}
    close = get_close_matches(typed, words, 1, _ALIKE)
    close += [word for word in words if sorted(word) == sorted(typed)]
    if parameters in {("hand",), ("bet",)}:
        close += [word for word in words if _one_letter_apart(word, typed)]
    fitting = (
        word for word in close if word == typed or len(word) > _SHORT or len(parameters) == 1
    )
    return next((words[word] for word in fitting), None)


def _one_letter_apart(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(map(str.__ne__, one, other)) == 1


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _running(filename: str) -> list[CodeType]:
    """The code of the file or notebook cell that is now defining a class."""
    stack = (frame.f_code for frame, _ in walk_stack(sys._getframe()))
    return [code for code in stack if code.co_filename == filename]


def _nested(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def _names(code: CodeType, but: CodeType) -> Iterator[str]:
    """A class's own body names each method in defining it, and so does not count."""
    if code is but:
        return
    if "__qualname__" not in code.co_names:
        yield from code.co_names
    for inner in _nested(code):
        yield from _names(inner, but)
