"""The code in the editor, and the user's earlier code that something else has replaced."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.app.loop.feature import Feature
from game.app.loop.saver import Record
from game.app.state import State
from game.core.errors import InputError
from game.players.examples import EXAMPLES
from game.players.outline import class_name

MAX_CHARACTERS = 50_000
MAX_EARLIER = 10


class _SavedCode(NamedTuple):
    source: str
    earlier: list[str]


class Draft(Feature):
    """It only holds text. Nothing here runs it."""

    def __init__(self, _state: State) -> None:
        self.source = next(iter(EXAMPLES.values())).source
        self.earlier: list[str] = []
        """The newest first."""
        self._given = self.source
        """What the editor was last filled with, which is not the user's work until edited."""
        self._blamed: tuple[str, list[int]] = "", []

    def records(self) -> Sequence[Record]:
        def saved() -> _SavedCode:
            return _SavedCode(self.source, self.earlier)

        return (Record.of("code", _SavedCode, saved, self._restore),)

    @property
    def faulty_lines(self) -> list[int]:
        """Where the last run failed. A line is followed through edits, until it changes."""
        source, lines = self._blamed
        return [now for line in lines if (now := self.line_now(source, line))]

    @property
    def faulty_line(self) -> int | None:
        return next(iter(self.faulty_lines), None)

    def blame(self, source: str, *lines: int | None) -> None:
        self._blamed = source, list(dict.fromkeys(filter(None, lines)))

    def line_now(self, source: str, line: int) -> int | None:
        """The number in the editor of that line of an earlier `source`, if it is still there."""
        if source == self.source:
            return line
        before, text = source.split("\n"), line_text(source, line)
        old, new = (
            [number for number, each in enumerate(lines, 1) if each == text]
            for lines in (before, self.source.split("\n"))
        )
        return new[old.index(line)] if text.strip() and len(old) == len(new) else None

    @property
    def file_name(self) -> str:
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])| ", "_", class_name(self.source) or "player")
        return f"{words.lower()}.py"

    def type(self, source: str) -> None:
        self.source = _checked(source)

    def replace(self, source: str) -> bool:
        """Fill the editor. Returns whether it held the user's own code, which is then kept."""
        source, old = _checked(source), self.source
        ready_made = {self._given, source, *(each.source for each in EXAMPLES.values())}
        is_own = bool(old.strip()) and old not in ready_made
        self._given = "" if source in self.earlier else source
        earlier = [each for each in self.earlier if each not in (old, source)]
        if is_own or old in self.earlier:
            earlier.insert(0, old)
        self.source, self.earlier = source, earlier[:MAX_EARLIER]
        return is_own

    def _restore(self, saved: _SavedCode) -> None:
        source, *earlier = map(_checked, [saved.source, *saved.earlier])
        if len(earlier) > MAX_EARLIER:
            raise InputError(f"it holds over {MAX_EARLIER} earlier versions")
        self.source, self.earlier = source, earlier


def line_text(source: str, line: int) -> str:
    """Empty if there is no such line."""
    return "".join(source.split("\n")[line - 1 : line])


def _checked(source: str) -> str:
    if len(source) > MAX_CHARACTERS:
        raise InputError(
            f"The code can have {MAX_CHARACTERS:,} characters, and this would have {len(source):,}."
        )
    return source.replace("\r\n", "\n").replace("\r", "\n")
