"""A row of the wide benchmark, its yardstick, and the table that ranks them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

GAMES = ("vegas", "spanish-21", "free-bet", "textbook")
GROWTH = 10
"""The large input over the small."""
_NOISE = 1.5
_NOISE_SECONDS, _NOISE_MIB = 0.01, 1


class Trial(NamedTuple):
    checkout: Path
    seed: int
    only: re.Pattern[str]


class Yardstick(NamedTuple):
    seconds: float
    """The most that the large input should take."""
    source: str


Gauge = Callable[[], Yardstick]
"""Called just before its row is timed, so that noise falls on a peer too."""


def reach(seconds: float) -> Gauge:
    return lambda: Yardstick(seconds, "the target")


def wait(seconds: float) -> Gauge:
    """With no peer: 0.1 s feels instant, 1 s keeps a train of thought, and 10 s keeps attention."""
    return lambda: Yardstick(seconds, "a person's wait")


def sizes(large: int | None) -> list[int]:
    """A warm-up, the small input and the large. A job with no size has a warm-up and one input."""
    return [max(1, large // GROWTH**2), large // GROWTH, large] if large else [1, 1]


class Row(NamedTuple):
    name: str
    yardstick: Yardstick
    seconds: Sequence[float]
    """For the small input and the large, or for the only one."""
    peaks: Sequence[float] = ()
    """In MiB, for each of `sizes`."""

    @property
    def gap(self) -> float:
        return self.seconds[-1] / self.yardstick.seconds

    @property
    def outgrowing(self) -> list[str]:
        """What grows faster than the job. Memory counts from what the warm-up needed."""
        if len(self.seconds) == 1:
            return []
        growths = {"time": (*self.seconds, _NOISE_SECONDS)}
        if self.peaks:
            floor, small, large = self.peaks
            growths["memory"] = small - floor, large - floor, _NOISE_MIB
        return [
            name
            for name, (small, large, least) in growths.items()
            if large > GROWTH * _NOISE * max(small, least)
        ]


def table(rows: Sequence[tuple[str, Row]]) -> str:
    """Each row comes with its part. Its gap is its time over its yardstick's."""
    ranked = sorted(rows, key=lambda each: (not each[1].outgrowing, -each[1].gap))
    lines = [f"  {'gap':>5}  {'part':8}{'work':50}{'a tenth, all (s)':>16}{'MiB':>10}  yardstick"]
    for part, row in ranked:
        seconds = ", ".join(f"{each:.3f}" for each in row.seconds)
        peaks = ", ".join(f"{each:.0f}" for each in row.peaks[1:])
        flags = "".join(f"; {name.upper()} OUTGROWS THE JOB" for name in row.outgrowing)
        lines.append(
            f"  {row.gap:5.2f}  {part:8}{row.name:50}{seconds:>16}{peaks:>10}  "
            f"{row.yardstick.seconds:.3f} s, {row.yardstick.source}{flags}"
        )
    return "\n".join(lines)
