"""Playing a plan's batches in several processes. The page has none, and does not carry this."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context, parent_process
from os import _exit
from threading import Thread
from time import monotonic

from game.simulation.piece import Piece
from game.simulation.plan import Batch

_BATCHES_A_JOB = 2
_GRACE_S = 0.5

_Work = Callable[[Batch], list[Piece]]


def play_in_processes(
    work: _Work, batches: Iterator[Batch], jobs: int
) -> Generator[tuple[Batch, list[Piece]], None, None]:
    # A fork would copy the locks of other threads, wasmtime's among them.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)
    in_flight: deque[tuple[Batch, Future[list[Piece]]]] = deque()
    is_finished = False
    try:
        while True:
            for batch in islice(batches, jobs * _BATCHES_A_JOB - len(in_flight)):
                in_flight.append((batch, _submit(pool, work, batch)))
            if is_finished := not in_flight:
                return
            batch, future = in_flight.popleft()
            yield batch, future.result()
    finally:
        _end(pool, is_finished=is_finished)


def _end(pool: ProcessPoolExecutor, *, is_finished: bool) -> None:
    """A worker may be in a reader's endless loop, so one that does not end soon is killed."""
    # Before Python 3.14, the pool has no public way to its workers.
    workers, deadline = list(pool._processes.values()), monotonic() + _GRACE_S
    try:
        pool.shutdown(wait=is_finished, cancel_futures=True)
        for worker in workers:
            worker.join(max(deadline - monotonic(), 0))
    finally:
        for worker in workers:
            worker.kill()


def _submit(pool: ProcessPoolExecutor, work: _Work, batch: Batch) -> Future[list[Piece]]:
    """Blocks Ctrl-C meanwhile. A worker that starts now inherits that, and so loads unbroken."""
    if not hasattr(signal, "pthread_sigmask"):
        return pool.submit(work, batch)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(work, batch)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent. It ends when the parent does, even by being killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a reader's code prints is kept apart from the results.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        _exit(1)
