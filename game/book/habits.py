"""Which steps of a round a player leaves to the classes that it inherits from.

For those, a seat reads the chart or the betting system itself. So no `Hand` or `Bet` is made until
code of the reader's can look at it, which saves about half of a round's time.
"""

from operator import attrgetter
from typing import NamedTuple

from game.book.mirror import CALLBACKS
from game.book.player import BlackjackPlayer
from game.book.simple_player import SimpleBlackjackPlayer
from game.book.table import BlackjackTable
from game.core.actions import Action

_BETTING = ("newGame", "placeBets", "getFirstHand", "sitOut", "stake")
_HEARING = ("win", "lose", "leavesShoe")
_OFFERS = {name: offer for offer, name in CALLBACKS.items()}
_HELPING = ("placeInsurance", "placeSplit", "placeDouble", "chart", "chartInPlay")
_NAMES = (*_BETTING, *_HEARING, *_OFFERS, *_HELPING)
_WATCHED = frozenset(_NAMES)
_USUAL = dict(zip(_NAMES, attrgetter(*_NAMES)(SimpleBlackjackPlayer), strict=True))
_PLACE_BET = BlackjackTable.placeBet
_ofSimple, _ofAny = attrgetter(*_NAMES), attrgetter(*_BETTING, *_HEARING)


class Habits(NamedTuple):
    betsAsUsual: bool = False
    byChart: frozenset[Action] = frozenset()
    """The offers that its chart answers."""
    hears: bool = True
    """Whether it has any use for the end of a round."""


NONE = Habits()


class HabitWatch:
    """A method may be replaced at any time, as by a mock, so it looks again before each round."""

    def __init__(self, player: BlackjackPlayer) -> None:
        self._player = player
        self._methodsOf = _ofSimple if isinstance(player, SimpleBlackjackPlayer) else _ofAny
        self._methods: object = None
        self._habits = NONE

    def __reduce__(self) -> tuple[object, ...]:
        """The methods that it remembers cannot be pickled."""
        return HabitWatch, (self._player,)

    def look(self) -> Habits:
        player = self._player
        if self._methods != (methods := self._methodsOf(type(player))):
            self._methods, self._habits = methods, _habitsOf(methods)
        placeBet = getattr(player.table.placeBet, "__func__", None)
        isUntouched = placeBet is _PLACE_BET and _WATCHED.isdisjoint(player.__dict__)
        return self._habits if isUntouched else NONE


def _habitsOf(methods: tuple[object, ...]) -> Habits:
    usual = {name for name, each in zip(_NAMES, methods, strict=False) if each is _USUAL[name]}
    byChart = usual.intersection(_OFFERS) if usual.issuperset(_HELPING) else ()
    offers = frozenset(_OFFERS[name] for name in byChart)
    if len(offers) < len(_OFFERS):
        offers -= {Action.SPLIT}  # Declining it marks the hand, which another offer may look for.
    return Habits(usual.issuperset(_BETTING), offers, not usual.issuperset(_HEARING))
