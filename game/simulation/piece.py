"""What one batch gives for one set-up: plain data, to pass between workers."""

from dataclasses import dataclass, field
from typing import Annotated

from game.simulation.tally import UNCHECKED, Tally

PATH_POINTS = 50
SINGLE_SESSIONS = 8
SINGLE_ROUNDS = 1000
"""So many sessions are followed round by round, for at most so many rounds."""


def path_stride(rounds: int) -> int:
    """The number of rounds between the points of a session's path."""
    return -(-rounds // PATH_POINTS)


@dataclass(slots=True)
class Piece:
    """The lists have an entry for each block. Amounts are cents gained."""

    tally: Tally
    nets: Annotated[list[int], UNCHECKED]
    lengths: Annotated[list[int], UNCHECKED]
    peaks: Annotated[list[int], UNCHECKED] = field(default_factory=list)
    paths: Annotated[list[list[int]], UNCHECKED] = field(default_factory=list)
    """The gain at `PATH_POINTS` points of each session, for the first `FAN_SESSIONS` only."""
    early: list[Tally] = field(default_factory=list)
    """Tallies of the run's first 100, 150, … rounds, to plot how the estimate begins."""
    quits: int = 0
    """How many blocks a reader's player ended by its own `playing`."""
    singles: Annotated[list[list[int]], UNCHECKED] = field(default_factory=list)
    """The gain after every round, for the first `SINGLE_SESSIONS` only."""
    chases_losses: bool = False
    """Whether a reader's own betting system was seen to."""
