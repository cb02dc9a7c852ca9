"""A small bar plot that is also a list of its figures, so that a screen reader can read it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.core.display import percent

_DEALER_LABELS = {
    "22": '<abbr title="22, which pushes">22</abbr>',
    "blackjack": '<abbr title="Blackjack">BJ</abbr>',
    "bust": "Bust",
}


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    kind: str
    """A name for the style sheet."""
    dot: float | None = None
    """A value to compare it with."""


def bars_markup(bars: Sequence[Bar]) -> str:
    values = [0, *(bar.value for bar in bars), *(bar.dot or 0 for bar in bars)]
    low, span = min(values), max(values) - min(values) or 1

    def height(value: float) -> str:
        return f"{100 * value / span:.1f}%"

    items = []
    for bar in bars:
        place = f"bottom:{height(min(bar.value, 0) - low)};height:{height(abs(bar.value))}"
        dot = "" if bar.dot is None else f'<u style="bottom:{height(bar.dot - low)}"></u>'
        items.append(
            f'<li data-kind="{bar.kind}"><span>{bar.label}</span>'
            f'<div><i style="{place}"></i>{dot}</div><b>{bar.text}</b></li>'
        )
    return f'<ul class="bars" style="--zero:{height(-low)}">{"".join(items)}</ul>'


def dealer_bars_markup(chances: Mapping[str, float]) -> str:
    """A bar for each of the dealer's outcomes."""
    return bars_markup(
        [
            Bar(_DEALER_LABELS.get(outcome, outcome), chance, percent(chance, 1), outcome)
            for outcome, chance in chances.items()
        ]
    )
