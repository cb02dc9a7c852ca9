"""Following a simulation from a terminal: how far it is, and stopping it with Ctrl-C."""

import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from threading import current_thread, main_thread
from time import perf_counter
from traceback import walk_stack
from types import FrameType
from typing import TYPE_CHECKING, Generic, TypeVar

from game.simulation.results import Results
from game.simulation.wording import time_left

if TYPE_CHECKING:
    from game.players.comparison import Comparison

T = TypeVar("T", Results, "Comparison")
_BAR = 24
_WIDTH = 64


def watched(simulate: Callable[..., T]) -> T:
    """Runs `simulate(progress=...)`. After Ctrl-C it gives the results so far, if there are any."""
    bar = _ProgressBar[T]()
    listens = current_thread() is main_thread()
    before = signal.signal(signal.SIGINT, bar.stop) if listens else None
    try:
        return simulate(progress=bar.show)
    except KeyboardInterrupt:
        if bar.results is None:
            raise
        return bar.results
    except BrokenExecutor:
        raise OSError("a worker process ended unexpectedly; try fewer --jobs") from None
    finally:
        if listens:
            signal.signal(signal.SIGINT, before)
        _write("")


class _ProgressBar(Generic[T]):
    def __init__(self) -> None:
        self.results: T | None = None
        self._is_stopped = False
        self._first: tuple[float, float] | None = None

    def show(self, results: T) -> bool:
        """Returns whether the run should stop."""
        self.results = results
        now, done = perf_counter(), results.progress
        line = f"[{'#' * int(done * _BAR):<{_BAR}}] {int(done * 100):>3}%"
        if self._first is None:
            # The pace is taken from here on, as the first batch includes compiling.
            self._first = now, done
        else:
            line += f"  {time_left((1 - done) * (now - self._first[0]) / (done - self._first[1]))}"
        _write(line)
        return self._is_stopped

    def stop(self, _signal: int, frame: FrameType | None) -> None:
        """At once, as a batch may never end, unless that would leave one half counted."""
        self._is_stopped = True
        adding = None if self.results is None else type(self.results).add.__code__
        if not any(each.f_code is adding for each, _ in walk_stack(frame)):
            raise KeyboardInterrupt


def _write(line: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{line:<{_WIDTH}}", end="\r", file=sys.stderr, flush=True)
