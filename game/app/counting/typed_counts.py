"""Reads the counts and tags that a counter types, which may have halves."""

import re

from game.core.errors import InputError, quoted
from game.core.typed_numbers import parse_whole, read_number
from game.strategy.counting import MAX_COUNT, as_tag

_LARGEST = 9999
_HALF = re.compile(r"\s*(?:½|(?<!\d)1/2)\s*$")


def parse_count(text: str) -> float:
    if not text.strip():
        raise InputError("Type the count first, such as +3, 0 or -2.")
    count = _read("The count", text)
    if isinstance(count, str) or abs(count) > _LARGEST or 2 * count % 1:
        raise InputError(
            f"A count is a whole number or a half, such as +3, 0 or -2.5, not {quoted(text)}."
        )
    return count


def parse_whole_count(what: str, text: str) -> int:
    return parse_whole(what, text, -MAX_COUNT, MAX_COUNT)


def parse_optional_count(what: str, text: str) -> int | None:
    return parse_whole_count(what, text) if text.strip() else None


def parse_tag(what: str, text: str) -> float:
    return as_tag(what, _read(what, text))


def _read(what: str, text: str) -> float | str:
    """The text itself if it is no number."""
    number = read_number(what, _HALF.sub(".5", text))
    return text if number is None else number
