"""Simulating from Python, in this process or in several."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from threading import Lock

from game.core.errors import InputError, check_whole, quoted
from game.simulation.machine import play_batch
from game.simulation.piece import Piece
from game.simulation.plan import BATCH_ROUNDS, MAX_JOBS, Batch, Plan, Setup, fresh_run_seed
from game.simulation.results import Results

__all__ = ["Setup", "run_plan", "simulate"]

_lock = Lock()

OnProgress = Callable[[Results], object]
Play = Callable[[Plan, Batch], list[Piece]]
_Work = Callable[[Batch], list[Piece]]
_Played = Generator[tuple[Batch, list[Piece]], None, None]


def simulate(
    *setups: Setup,
    rounds: int,
    sessions: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    progress: OnProgress | None = None,
) -> Results:
    """Play up to four set-ups from one seed: `rounds` in all, or in each of so many `sessions`.

    `progress` is given the results so far after each batch, and ends the run by returning True.
    More `jobs` than one are processes, and change no result.
    """
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {quoted(progress)}.")
    if any(isinstance(setup, Setup) and setup.player for setup in setups):
        raise InputError("simulate plays charts. For a player class, use upcard simulate --player.")
    seed = fresh_run_seed() if seed is None else seed
    plan = Plan(setups=setups, rounds=rounds, sessions=sessions, seed=seed)
    return run_plan(plan, jobs=jobs, progress=progress)


def run_plan(
    plan: Plan, *, jobs: int = 1, progress: OnProgress | None = None, play: Play | None = None
) -> Results:
    """`play` replaces the fast loop with a slower function, which gets one block at a time."""
    size = plan.block_rounds if play else BATCH_ROUNDS
    check_whole("The number of jobs", jobs, 1, MAX_JOBS)
    jobs = len(list(islice(plan.batches(size), jobs)))
    if not all(setup.system.can_travel for setup in plan.setups if setup.system):
        jobs = 1
    results = Results(plan)
    work, batches = partial(play or play_batch, plan), plan.batches(size)
    played = _play_here(work, batches) if jobs == 1 else _play_in_processes(work, batches, jobs)
    with closing(played):
        for batch, pieces in played:
            results.add(batch, pieces)
            if progress and progress(results) is True:
                break
    return results


def _play_here(work: _Work, batches: Iterator[Batch]) -> _Played:
    for batch in batches:
        with _lock:
            pieces = work(batch)
        yield batch, pieces


def _play_in_processes(work: _Work, batches: Iterator[Batch], jobs: int) -> _Played:
    if sys.platform == "emscripten":
        raise InputError("A browser cannot start processes: leave jobs at 1.")
    from game.simulation.processes import play_in_processes  # noqa: PLC0415

    return play_in_processes(work, batches, jobs)
