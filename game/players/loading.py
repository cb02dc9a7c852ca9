"""Runs a reader's source, and finds the player class that it defines."""

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from types import ModuleType
from typing import TypeVar

from game.book import BlackjackGame, BlackjackPlayer, BlackjackTable, Shoe, SimpleBlackjackPlayer
from game.book.seat import Seat
from game.book.slips import BookClass, PlayerWarning, is_stray
from game.core.errors import check_kind
from game.core.rules import Rules
from game.play.session import Session
from game.players import asserts
from game.players.errors import PlayerError, code_in, guarded
from game.players.outline import contenders, has_tests, playing_name

T = TypeVar("T")
_MODULE = "upcard_player"


@dataclass(frozen=True, slots=True)
class PlayerClass:
    kind: type[BlackjackPlayer]
    filename: str
    warnings: tuple[str, ...] = ()
    """A sentence for each likely slip, such as a misspelt method, which is never called."""
    game: type[BlackjackGame] | None = None
    """The source's own game, in which the player then plays."""

    @property
    def name(self) -> str:
        return playing_name(self.kind.__name__, self.game.__name__ if self.game else None)

    @property
    def has_stop_rule(self) -> bool:
        return self.kind.playing is not BlackjackPlayer.playing

    def guarding(self, seat: Seat, session: Session) -> AbstractContextManager[None]:
        """Within this, any fault is a `PlayerError` that names its line and the hand in play."""
        return guarded(
            self.filename,
            lambda: session.open_round,
            lambda: seat.lastMethod,
        )

    def create(self, rules: Rules) -> BlackjackPlayer:
        """A new player at a table of its own."""
        return self._made(self.kind, "table", BlackjackTable(rules))

    def sit(self, rules: Rules) -> tuple[BlackjackPlayer, BlackjackGame | None]:
        """A new player, and its own game if it has one. That may have changed the rules."""
        if not self.game:
            return self.create(rules), None
        with guarded(self.filename):
            shoe = Shoe(self.game.ruleChanges.get("decks", rules.decks))
        game = self._made(self.game, "shoe, table", shoe, BlackjackTable(rules))
        with guarded(self.filename):
            game.table.rules = game.rules
        return self._made(self.kind, "table", game.table), game

    def check_usual_game(self) -> None:
        """For whatever goes by exact values, or by a chart's play on the same cards."""
        if self.game:
            raise PlayerError(
                f"The code has its own game, {self.game.__name__}, which exact values and charts "
                "cannot follow. Simulate it instead."
            )

    def _made(self, kind: type[T], parameters: str, *given: object) -> T:
        with guarded(self.filename, method=lambda: kind.__init__):
            made = kind(*given)
        is_player = isinstance(made, BlackjackPlayer)
        is_whole = hasattr(made, "betting" if is_player else "lastRound")
        if not is_whole or (is_player and getattr(made, "table", None) is not given[-1]):
            code = code_in(self.filename, kind.__init__)
            cause = f"{kind.__name__}.__init__ must call super().__init__({parameters})."
            raise PlayerError(cause, code.co_firstlineno if code else None)
        return made


def as_player_class(given: PlayerClass | type[BlackjackPlayer]) -> PlayerClass:
    if isinstance(given, type) and issubclass(given, BlackjackPlayer):
        return PlayerClass(given, "")
    check_kind("The player", given, PlayerClass)
    return given


class NoPlayerError(PlayerError):
    """The source ran, but defined no player."""


def load_player(source: str, filename: str = "player.py") -> PlayerClass:
    """If the source defines several players, the last is used, not counting its tests' stand-ins.

    So is its last game, in which the simple player plays if there is no other. Neither its tests
    nor a `__main__` block are run.
    """
    check_kind("A player's source code", source, str)
    check_kind("The file's name", filename, str)
    module, notes = load_module(source, filename)
    players, games = (
        _defined(module, BlackjackPlayer, source),
        _defined(module, BlackjackGame, source),
    )
    if not (players or games):
        raise NoPlayerError(
            "The code defines no player: write a subclass of SimpleBlackjackPlayer or "
            "BlackjackPlayer from upcard."
        )
    *others, kind = players or [SimpleBlackjackPlayer]
    game = games[-1] if games else None
    notes += _strays(module, kind, filename)
    if game:
        notes += _strays(module, game, filename)
    if has_tests(source) and not all(issubclass(kind, other) for other in others):
        notes.append(
            f"{kind.__name__} plays, as it is the last player in the code. "
            "If it only helps the tests, start its name with Mock."
        )
    notes += _unused(module, game, source, filename)
    return PlayerClass(kind, filename, tuple(dict.fromkeys(notes)), game)


def _defined(module: ModuleType, base: type[T], source: str) -> list[type[T]]:
    """The source's own subclasses, in order. A player is the only stand-in that is ever used."""
    defined = {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type) and issubclass(each, base) and each.__module__ == _MODULE
    }
    return [
        defined[name]
        for name in contenders(list(defined), source, is_needed=base is BlackjackPlayer)
    ]


def _unused(
    module: ModuleType, game: type[BlackjackGame] | None, source: str, filename: str
) -> Iterator[str]:
    """What only a program of the reader's own would call, as Upcard runs the rounds here."""
    if code := game and code_in(filename, game.cycle):
        yield (
            f"Line {code.co_firstlineno}: cycle is never called here, as Upcard starts each round. "
            "Override insurance, fillHand, fillDealer or check_winner."
        )
    for shoe in _defined(module, Shoe, source):
        yield f"{shoe.__name__} deals no cards here, as Upcard brings its own shoe."
    if not (game and code_in(filename, game.__init__)):
        for table in _defined(module, BlackjackTable, source):
            yield f"{table.__name__} is not used here, as Upcard brings its own table."


def load_module(source: str, filename: str = "player.py") -> tuple[ModuleType, list[str]]:
    """Runs the source. Returns what it defined, and a sentence for each warning that it gave."""
    source = source.removeprefix("\ufeff")
    # It must be in sys.modules, as `dataclass` and others look a class's module up there.
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = filename
    with guarded(filename), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PlayerWarning)
        if has_tests(source):
            _run_with_tests(source, filename, module)
        else:
            exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    notes = []
    for each in caught:
        where = "" if each.filename == filename else f" of {each.filename}"
        notes.append(f"Line {each.lineno}{where}: {each.message}")
    return module, notes


def _run_with_tests(source: str, filename: str, module: ModuleType) -> None:
    """An unguarded `unittest.main()` does nothing, as it would end the program."""
    import unittest  # noqa: PLC0415 (it is slow to import, and most players need none of it)

    tree = asserts.explain_asserts(ast.parse(source, filename))
    vars(module).update(asserts.NAMES)
    main, vars(unittest)["main"] = unittest.main, lambda *_, **__: None
    try:
        exec(compile(tree, filename, "exec", dont_inherit=True), vars(module))
    finally:
        vars(unittest)["main"] = main


def _strays(module: ModuleType, kind: type[BookClass], filename: str) -> Iterator[str]:
    """Methods that were not indented, and so fell out of their class."""
    for name, each in vars(module).items():
        code = code_in(filename, each)
        if code and is_stray(code, kind) and not code_in(filename, getattr(kind, name, None)):
            yield f"Line {code.co_firstlineno}: {name} is never called outside a class: indent it."
