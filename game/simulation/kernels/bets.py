"""The progressions of `game.strategy.betting`, as multiples of the base bet."""

from game.simulation.plan import MAX_SESSION_ROUNDS
from game.wasm.subset import inline, int32s, int64s

FLAT = 0
MARTINGALE = 1
ONE_THREE_TWO_SIX = 2
CANCELLATION = 3
FIBONACCI = 4
PAROLI = 5
SCRIPTED = 6
"""A reader's own system, whose bets are given: see `game.simulation.scripted_bets`."""

_CEILING = 2**30
"""Above every table's limit, so holding a multiple to it changes no bet."""
_LIST_START = 6
_PAROLI_TOP = 4

progression = int64s(3)
KIND = 0
_FIRST = 1
_LAST = 2
_list = int32s(_LIST_START + MAX_SESSION_ROUNDS)

script = int32s(MAX_SESSION_ROUNDS)
"""The bet of each round of a batch, in dollars."""
nets = int32s(MAX_SESSION_ROUNDS)
"""The result of each round of the last scripted session, in tenths of an ante."""
scripted = int64s(4)
FIRST_SESSION = 0
_SESSION_ROUNDS = 1
KNOWN = 2
"""How many of a session's bets the script has. Later rounds are played for nothing."""
_START = 3


@inline
def open_script(session: int) -> None:
    scripted[_START] = (session - scripted[FIRST_SESSION]) * scripted[_SESSION_ROUNDS]


@inline
def scripted_bet(played: int) -> int:
    if played >= scripted[KNOWN]:
        return 0
    return script[scripted[_START] + played]


@inline
def note_net(played: int, net: int) -> None:
    if progression[KIND] == SCRIPTED:
        nets[played] = net


@inline
def restart() -> int:
    """Go to the start of the progression, and give its first multiple."""
    progression[_FIRST] = 0
    progression[_LAST] = 1
    if progression[KIND] != CANCELLATION:
        return 1
    for at in range(_LIST_START):
        _list[at] = at + 1
    progression[_LAST] = _LIST_START - 1
    return 1 + _LIST_START


@inline
def next_multiple(multiple: int, won: bool) -> int:
    kind = progression[KIND]
    if kind == CANCELLATION:
        return _cancel(multiple, won)
    if kind == ONE_THREE_TWO_SIX:
        following = 3 if multiple == 1 else 2 if multiple == 3 else 6 if multiple == 2 else 1
        return following if won else 1
    if kind == SCRIPTED:
        return 1
    if kind == PAROLI:
        return 2 * multiple if won and multiple < _PAROLI_TOP else 1
    if won or kind == FLAT:
        return restart()
    if kind == MARTINGALE:
        return min(2 * multiple, _CEILING)
    following = progression[_LAST]
    progression[_LAST] = min(multiple + following, _CEILING)
    return following


@inline
def _cancel(multiple: int, won: bool) -> int:
    first = progression[_FIRST] + won
    last = progression[_LAST] + (-1 if won else 1)
    if first > last:
        return restart()
    if not won:
        _list[last] = multiple
    progression[_FIRST] = first
    progression[_LAST] = last
    return min(_list[first] + (_list[last] if last > first else 0), _CEILING)
