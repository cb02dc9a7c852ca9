"""A simulation's results as graphs. A series' `place` is its set-up's, which sets its look."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Literal, NamedTuple

from game.analysis.wording import points
from game.core.money import CENTS, MINUS, currency_sign
from game.core.wording import plural
from game.simulation.estimates import (
    Estimate,
    chance,
    money,
    percent_band,
)
from game.simulation.piece import SINGLE_ROUNDS
from game.simulation.results import Results
from game.simulation.session_stats import PERCENTILES, SessionStats
from game.simulation.wording import large

Values = Sequence[float | None]
Unit = Literal["number", "percent", "dollars", "power"]
"""A "power" axis holds logarithms to base 10."""
_SHORT = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))
_SPAN_SHOWN = 1000
"""Earlier estimates stray so far that they would flatten the rest of the plot."""
_SHARES = [percentile / 100 for percentile in PERCENTILES]
_MAX_BINS = 40
_BIN_WIDTHS = [step * 10**power for power in range(2, 20) for step in (1, 2, 5)]


class Axis(NamedTuple):
    label: str
    unit: Unit
    limits: tuple[float, float] | None = None


class Series(NamedTuple):
    label: str
    kind: Literal["line", "path", "reference", "band", "inner band", "bars", "hollow bars"]
    """Each "path" has a colour of its own, and no entry in the legend."""
    place: int | None
    values: Values
    lows: Values | None = None
    """A band runs from these up to `values`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Graph:
    title: str
    reading: str
    x: Axis
    y: Axis
    xs: Sequence[float]
    series: Sequence[Series]
    table: Sequence[Sequence[str]]
    """The data as text, headings first."""


def tick(value: float, unit: Unit) -> str:
    """A label on an axis, kept short."""
    size = abs(10**value if unit == "power" else value)
    scale, letter = next((each for each in _SHORT if size >= each[0]), (1, ""))
    if size < 10_000:
        scale, letter = 1, ""
    text = f"{round(size / scale, 4):,g}{letter}"
    sign = MINUS if round(value, 6) < 0 else ""
    return sign + {"percent": f"{text}%", "dollars": currency_sign() + text}.get(unit, text)


def long_run_graph(results: Results, exact: Sequence[float | None]) -> Graph:
    """`exact` holds each set-up's exact edge for one hand, where that is known."""
    traces = [dict(each.trace) for each in results.setups]
    # A player that stops itself ends sooner than the others, and has points of its own.
    shortest = min(each.tally.rounds for each in results)
    rounds = sorted({at for trace in traces for at in trace if at * _SPAN_SHOWN >= shortest})
    series = []
    for place, (each, trace) in enumerate(zip(results.setups, traces, strict=True)):
        series += _line_and_band(each.setup.name, place, [trace.get(at) for at in rounds])
        if (edge := exact[place]) is not None:
            level = 100 * edge * each.setup.own_spots
            series.append(Series("Exact edge", "reference", place, [level] * len(rounds)))
    xs = [log10(at) for at in rounds]
    limits = (xs[0], xs[-1]) if xs[-1] - xs[0] >= 1 else (floor(xs[0]), floor(xs[0]) + 2)
    return Graph(
        title="The average settles down",
        reading=_long_run_reading(results),
        x=Axis("Rounds played (log scale)", "power", limits),
        y=Axis("Average result, % of base bet", "percent", _long_run_limits(series)),
        xs=xs,
        series=series,
        table=[
            ["Rounds", *(each.setup.name for each in results.setups)],
            *(
                [f"{at:,}", *(percent_band(trace[at]) if at in trace else "" for trace in traces)]
                for at in rounds
            ),
        ],
    )


def _long_run_limits(series: Sequence[Series]) -> tuple[float, float]:
    """Room for all of the steadiest set-up, and for where the others end.

    A Martingale's early swings would flatten every other line, so they run off the plot.
    """
    by_place: dict[int | None, list[float]] = {}
    ends = []
    for each in series:
        for line in (each.values, each.lows or ()):
            drawn = [value for value in line if value is not None]
            by_place.setdefault(each.place, []).extend(drawn)
            ends += drawn[-1:]
    steadiest = min(by_place.values(), key=lambda values: max(values) - min(values))
    return _padded([*steadiest, *ends])


def _long_run_reading(results: Results) -> str:
    widest = max((each.tally for each in results), key=lambda tally: tally.ev.margin)
    if not all(each.tally.ev.has_band for each in results.setups):
        return "So few rounds show only luck: play more to see the average settle."
    return (
        f"Luck fades: after {large(widest.rounds, 'round')}, "
        f"{'each' if len(results.setups) > 1 else 'the'} average is known to within "
        f"{points(widest.ev.margin)} points, 19 times in 20."
    )


def session_graphs(results: Results, *, singles: bool = False) -> list[Graph]:
    """Where the bankroll goes, and how it ends. All set-ups are drawn to the same scales.

    With `singles`, a few sessions are shown round by round in place of the percentiles.
    """
    named = [(each.setup.name, each.sessions) for each in results.setups if each.sessions]
    fans = [stats.fan(_SHARES) for _, stats in named]
    fan_limits = _padded([cents / CENTS for fan in fans for line in fan for cents in line])
    low = min(min(stats.nets) for _, stats in named)
    high = max(max(stats.nets) for _, stats in named)
    width = next(width for width in _BIN_WIDTHS if (high - low) / width <= _MAX_BINS)
    # One more bin on each side, so that the outer bars are drawn whole.
    edges = range((low // width - 1) * width, high + width + 1, width)
    graphs = []
    gains = [gain for _, stats in named for path in stats.single_paths for gain in path]
    for place, (name, stats) in enumerate(named):
        if singles:
            graphs.append(_singles(place, name, stats, (min(0, *gains), max(0, *gains))))
        else:
            graphs.append(_fan(place, name, stats, fans[place], fan_limits))
    return graphs + [_histogram(place, *each, edges) for place, each in enumerate(named)]


def _fan(
    place: int, name: str, stats: SessionStats, fan: list[list[int]], limits: tuple[float, float]
) -> Graph:
    rounds = [0, *stats.path_rounds]
    lowest, low, median, high, highest = ([cents / CENTS for cents in line] for line in fan)
    first = f"the first {len(stats.paths):,}" if len(stats.paths) < stats.sessions else "the"
    return Graph(
        title=f"{name}: the bankroll",
        reading=f"After {plural(rounds[-1], 'round')}, nine in ten of {first} sessions hold "
        f"between {money(fan[0][-1])} and {money(fan[-1][-1])}.",
        x=Axis("Round", "number"),
        y=Axis("Bankroll", "dollars", limits),
        xs=rounds,
        series=[
            Series("Median", "line", place, median),
            Series("Middle 50%", "inner band", place, high, low),
            Series("90%", "band", place, highest, lowest),
            Series("Start", "reference", None, [stats.bankroll / CENTS] * len(rounds)),
        ],
        table=[
            ["Round", "5th percentile", "25th", "Median", "75th", "95th"],
            *([f"{at:,}", *map(money, row)] for at, *row in zip(rounds, *fan, strict=True)),
        ],
    )


def _singles(place: int, name: str, stats: SessionStats, span: tuple[int, int]) -> Graph:
    paths = [[stats.bankroll + gain for gain in (0, *path)] for path in stats.single_paths]
    rounds = range(min(stats.path_rounds[-1], SINGLE_ROUNDS) + 1)
    lines: list[Values] = [
        [path[at] / CENTS if at < len(path) else None for at in rounds] for path in paths
    ]
    early = sum(len(path) < len(rounds) for path in paths)
    part = f", for its first {rounds[-1]:,} rounds" if rounds[-1] < stats.path_rounds[-1] else ""
    return Graph(
        title=f"{name}: the first {plural(len(paths), 'session')}",
        reading=f"Each line is one session{part}." + (f" {early} ended early." if early else ""),
        x=Axis("Round", "number"),
        y=Axis("Bankroll", "dollars", _padded([(stats.bankroll + end) / CENTS for end in span])),
        xs=list(rounds),
        series=[
            *(Series(f"Session {at}", "path", place, line) for at, line in enumerate(lines, 1)),
            Series("Start", "reference", None, [stats.bankroll / CENTS] * len(rounds)),
        ],
        table=[
            ["Session", "Rounds", "Lowest", "Highest", "Last"],
            *(
                [str(at), f"{len(path) - 1:,}", *map(money, (min(path), max(path), path[-1]))]
                for at, path in enumerate(paths, 1)
            ),
        ],
    )


def _histogram(place: int, name: str, stats: SessionStats, edges: range) -> Graph:
    bins, sessions, width = stats.histogram(edges.step), stats.sessions, edges.step
    worst, best = (money(end(stats.nets), signed=True) for end in (min, max))
    shares = {edge: 100 * count / sessions for edge, count in bins.items()}
    return Graph(
        title=f"{name}: how sessions end",
        reading=f"{chance(stats.ahead.value).capitalize()} end ahead; the worst result was "
        f"{worst} and the best {best}.",
        x=Axis("Result of a session", "dollars"),
        y=Axis("Share of sessions", "percent", (0, 1.05 * max(shares.values()))),
        xs=[(edge + width / 2) / CENTS for edge in edges],
        series=[
            Series(
                "Behind", "hollow bars", place, [shares.get(e) if e < 0 else None for e in edges]
            ),
            Series(
                "Even or ahead", "bars", place, [None if e < 0 else shares.get(e) for e in edges]
            ),
        ],
        table=[
            ["From", "To under", "Sessions", "Share"],
            *(
                [
                    *(money(at, signed=True) for at in (edge, edge + width)),
                    f"{count:,}",
                    chance(count / sessions),
                ]
                for edge, count in bins.items()
            ),
        ],
    )


def _line_and_band(label: str, place: int, estimates: Sequence[Estimate | None]) -> list[Series]:
    """In percent."""
    values = [100 * ev.value if ev else None for ev in estimates]
    highs = [100 * ev.high if ev and ev.has_band else None for ev in estimates]
    lows = [100 * ev.low if ev and ev.has_band else None for ev in estimates]
    return [Series(label, "line", place, values), Series("95% band", "band", place, highs, lows)]


def _padded(values: Sequence[float]) -> tuple[float, float]:
    """Limits with a little room round these values."""
    low, high = min(values), max(values)
    room = (high - low) * 0.05 or 1
    return low - room, high + room
