"""What a reader's source holds, as far as its text shows without running it."""

import re
from collections.abc import Sequence

from game.strategy.betting import BETTING_SYSTEMS, BettingSystem

TEST_NAME = re.compile(r"test(?![a-z])")
"""Matches `test_hit` and the book's `testHit`, but not `testament`."""
_TESTS = re.compile(
    rf"^[ \t]*((async[ \t]+)?def[ \t]+{TEST_NAME.pattern}|(import|from)\b.*\bunittest\b)",
    re.MULTILINE,
)
_CLASS = re.compile(r"^class[ \t]+(\w{1,60})[ \t]*\(([^():]{0,200})", re.MULTILINE)
_STAND_IN = re.compile(r"^_|Mock|Fake|Stub(?!born)|Dummy|Spy|Test|Helper")


def has_tests(source: str) -> bool:
    return bool(_TESTS.search(source.removeprefix("\ufeff")))


def contenders(names: Sequence[str], source: str, *, is_needed: bool) -> Sequence[str]:
    """The classes that are not just the tests' stand-ins, unless one `is_needed` and all are."""
    real = [name for name in names if not _STAND_IN.search(name)]
    return real if (real or not is_needed) and has_tests(source) else names


def playing_name(player: str, game: str | None) -> str:
    return f"{player} in {game}" if game else player


def class_name(source: str) -> str | None:
    """The player that would play, and in which game if that is the source's own."""
    player, game = _last(source, "Player"), game_name(source)
    return playing_name(player or "SimpleBlackjackPlayer", game) if player or game else None


def game_name(source: str) -> str | None:
    return _last(source, "BlackjackGame", "OneDeckGame", "FiveCardCharlie")


def _last(source: str, *endings: str) -> str | None:
    """The last class that comes down from one whose name ends so."""
    is_one: dict[str, bool] = {}
    for name, bases in _CLASS.findall(source):
        words = re.findall(r"\w+", bases)
        is_one[name] = any(is_one.get(base, base.endswith(endings)) for base in words)
    found = [name for name in is_one if is_one[name]]
    found = list(contenders(found, source, is_needed="Player" in endings))
    return found[-1] if found else None


def betting_names(source: str) -> list[str]:
    """The betting systems that it defines."""
    known, names = (
        {BettingSystem.__name__, *(each.__name__ for each in BETTING_SYSTEMS.values())},
        [],
    )
    for name, bases in _CLASS.findall(source.removeprefix("\ufeff")):
        if known.intersection(re.findall(r"\w+", bases)):
            known.add(name)
            names.append(name)
    return names


def has_stop_rule(source: str) -> bool:
    """Whether it overrides `playing`."""
    return bool(re.search(r"^[ \t]+def playing\(", source, re.MULTILINE))
