"""Runs a reader's source, and finds a betting system that it defines."""

from dataclasses import dataclass
from functools import lru_cache

from game.players.errors import PlayerError
from game.players.loading import load_module
from game.simulation.own_system import OwnSystem
from game.strategy.betting import BettingSystem


def load_betting(source: str, filename: str = "player.py", name: str | None = None) -> OwnSystem:
    """The class of that `name`, or else the last. Another process runs the source for itself."""
    systems = _systems(source, filename)
    if not systems or (name and name not in systems):
        missing = f"betting system {name}" if name else "betting system"
        raise PlayerError(
            f"The code defines no {missing}: write a subclass of BettingSystem from upcard."
        )
    name = name or list(systems)[-1]
    return OwnSystem(name, _Maker(source, filename, name))


@dataclass(frozen=True, slots=True)
class _Maker:
    """It compares by value, so that the loop is not loaded again for each batch."""

    source: str
    filename: str
    name: str

    def __call__(self) -> BettingSystem:
        return _systems(self.source, self.filename)[self.name]()


@lru_cache(maxsize=1)
def _systems(source: str, filename: str) -> dict[str, type[BettingSystem]]:
    module, _ = load_module(source, filename)
    return {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type)
        and issubclass(each, BettingSystem)
        and each.__module__ == module.__name__
    }
