"""Running the player class or the betting system that a file defines."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from game.cli.options import blaming
from game.formats.text import read_text_file
from game.players.betting import load_betting
from game.players.loading import PlayerClass, load_player
from game.players.simulation import PLAYER_BLOCK, play_player
from game.simulation.api import OnProgress, run_plan
from game.simulation.own_system import OwnSystem
from game.simulation.piece import Piece
from game.simulation.plan import Batch, Plan, Setup, fresh_run_seed
from game.simulation.results import Results


@dataclass(frozen=True, slots=True)
class PlayerFile:
    """Holds the source, not the class, so that it can be sent to other processes."""

    name: str
    source: str

    @staticmethod
    def read(name: str) -> "PlayerFile":
        with _running(name):
            return PlayerFile(name, read_text_file(Path(name)))

    @contextmanager
    def running(self) -> Iterator[PlayerClass]:
        """Loads the player, and tells of its likely slips. A fault in it names the file."""
        with _running(self.name):
            player = _loaded(self)
            for warning in player.warnings:
                print(f"upcard: {self.name}: {warning}", file=sys.stderr)
            yield player

    def simulate(
        self,
        setup: Setup,
        *,
        rounds: int,
        sessions: int | None,
        seed: int | None,
        jobs: int,
        progress: OnProgress,
    ) -> Results:
        seed = fresh_run_seed() if seed is None else seed
        plan = Plan(
            setups=(setup,), rounds=rounds, sessions=sessions, seed=seed, block=PLAYER_BLOCK
        )
        with self.running() as player:
            plan = replace(plan, setups=(replace(setup, player=player.name),))
        return run_plan(plan, jobs=jobs, progress=progress, play=self.play)

    def play(self, plan: Plan, batch: Batch) -> list[Piece]:
        with _running(self.name):
            return [play_player(_loaded(self), plan, setup, batch) for setup in plan.setups]


def read_betting(name: str) -> OwnSystem:
    with _running(name):
        _import_beside(name)
        return load_betting(read_text_file(Path(name)), name)


def _import_beside(name: str) -> None:
    """As for a script, modules beside the file can be imported; they come after ours."""
    sys.path.append(str(Path(name).resolve().parent))


@lru_cache(maxsize=1)
def _loaded(file: PlayerFile) -> PlayerClass:
    _import_beside(file.name)
    return load_player(file.source, file.name)


@contextmanager
def _running(name: str) -> Iterator[None]:
    """What the player prints goes to standard error, which keeps --json and --csv clean."""
    with blaming(name), redirect_stdout(sys.stderr):
        yield
