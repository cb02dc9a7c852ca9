"""Rules, a chart or a counter from what a program gives: an object, a name, a path or contents.

Only the edges call this: `upcard`, the book's classes and the command line. The readers of files
load when a file is given, as the page seldom needs them.
"""

import os
import sys
import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from game import analysis
from game.core.errors import ChartWarning, InputError, quoted
from game.core.rules import RULE_PRESETS, Rules, rules_preset
from game.core.wording import listed
from game.strategy.chart import Chart
from game.strategy.counter import Counter, stock_counter, usual_ramp
from game.strategy.counting import COUNT_SYSTEMS, CountSystem
from game.strategy.policy import Policy, PolicyLike, is_policy
from game.strategy.presets import CHART_PRESETS, chart_preset

BEST = "best"
CHART_NAMES = (*CHART_PRESETS, BEST)
_LONGEST_PATH_SHOWN = 200

Text = str | os.PathLike[str]
RulesLike = Rules | Text | Mapping[str, Any]
ChartLike = Chart | Text | Sequence[Text] | PolicyLike
CounterLike = Counter | CountSystem | Text


def as_rules(rules: RulesLike) -> Rules:
    """From a preset's name, a JSON file or its text, or a dict such as {"preset": "vegas"}."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Mapping):
        return Rules.from_dict(rules)
    if name := preset_named("The rules", rules, RULE_PRESETS):
        return rules_preset(name)
    from game.formats.files import read_rules  # noqa: PLC0415

    return read_rules(rules)


def as_chart(chart: ChartLike, rules: RulesLike | None = None) -> Chart:
    """From a preset's name, "best" for `rules`, a policy, or files or their text in any layout.

    A `Chart` is returned as it is. Any other result is a new chart, which the caller may change.
    """
    if isinstance(chart, Chart):
        return chart
    if is_policy(chart):
        return Policy(chart).chart()
    parts = list(chart) if isinstance(chart, list | tuple) else [chart]
    names = [preset_named("The chart", part, CHART_NAMES) for part in parts]
    if names == [BEST]:
        if rules is None:
            raise InputError('The chart "best" depends on the rules: use best_chart(rules).')
        return analysis.best_chart(as_rules(rules))
    if len(names) == 1 and names[0]:
        return chart_preset(names[0])
    return _read_chart(parts)


def as_counter(counter: CounterLike, decks: int = 6) -> Counter:
    """From a count system or its name, or a JSON file or its text. KO's ramp goes by `decks`."""
    if isinstance(counter, Counter):
        return counter
    if isinstance(counter, CountSystem):
        return Counter(system=counter, ramp=usual_ramp(counter, decks))
    if name := preset_named("The counter", counter, COUNT_SYSTEMS):
        return stock_counter(name, decks)
    from game.formats.files import read_counter  # noqa: PLC0415

    return read_counter(counter, decks)


def is_best(chart: object) -> bool:
    return isinstance(chart, str) and chart.strip().lower() == BEST


def preset_named(what: str, given: object, presets: Collection[str]) -> str | None:
    """None for a file's path or contents. A preset wins; "./basic" reaches a file of that name."""
    if isinstance(given, os.PathLike):
        return None
    if not isinstance(given, str):
        raise InputError(
            f"{what} cannot be {quoted(given)}: give a preset ({listed(presets)}) or a file."
        )
    if (name := given.strip().lower()) in presets:
        return name
    from game.formats.files import is_contents, is_path  # noqa: PLC0415

    if not (is_path(given) or is_contents(given)):
        shown = repr(given[:_LONGEST_PATH_SHOWN])
        raise InputError(f"{what} {shown} is neither a file nor a preset ({listed(presets)}).")
    return None


def _read_chart(parts: Sequence[Any]) -> Chart:
    from game.formats.files import chart_files  # noqa: PLC0415
    from game.formats.reading.reader import read_chart  # noqa: PLC0415

    reading = read_chart([file for part in parts for file in chart_files(part)])
    if reading.chart is None:
        questions = " ".join(map(str, reading.questions))
        raise InputError(f"{questions} To answer, use read_chart(files, Answers(...)).")
    for note in reading.notes:
        warnings.warn(note, ChartWarning, stacklevel=_callers_level())
    return reading.chart


def _callers_level() -> int:
    """The `stacklevel` that points a warning at the first caller outside this package."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("game.", "upcard.")):
        level, frame = level + 1, frame.f_back
    return level
