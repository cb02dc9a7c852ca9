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


def contenders(names: Sequence[str], source: str) -> Sequence[str]:
    """Of the players so named, those that are not just the tests' stand-ins. The last one plays."""
    real = [name for name in names if not _STAND_IN.search(name)]
    return real if real and has_tests(source) else names


def class_name(source: str) -> str | None:
    """The player that would play."""
    is_player: dict[str, bool] = {}
    for name, bases in _CLASS.findall(source):
        words = re.findall(r"\w+", bases)
        is_player[name] = any(is_player.get(base, base.endswith("Player")) for base in words)
    players = contenders([name for name in is_player if is_player[name]], source)
    return players[-1] if players else None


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
