"""An exported chart's words: its caption, its file's name, and its table in Markdown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.core.wording import yes_no
from game.formats.named_chart import tidy_name
from game.strategy.chart import SWITCHES, UP_CARDS, Chart

MAX_TITLE = 80
_MAX_FILE_STEM = 50
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_MARKUP = re.compile(r"[\\`*_\[\]#~$=+@!]|(?<!\w)-|:(?=/)|(?<=www)\.")
# A backslash would not hide these from a reader of tables or of HTML.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&vert;"})


@dataclass(frozen=True, slots=True)
class Caption:
    name: str
    """As `one_line` gives it."""
    rules: str
    edge: str
    legend: Mapping[str, str]
    """What each code in the chart means."""


def one_line(name: str) -> str:
    """A user's name for a chart as a title, without the characters that XML forbids."""
    return tidy_name(re.sub("[\ufffe\uffff]", " ", name[: 4 * MAX_TITLE]))[:MAX_TITLE].rstrip()


def file_stem(name: str) -> str:
    """A file name of letters, digits and hyphens only, so that it is safe on any system."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:_MAX_FILE_STEM].rstrip("-")
    return f"{stem}-chart" if _WINDOWS_DEVICE.fullmatch(stem) else stem or "chart"


def switch_lines(chart: Chart) -> list[str]:
    """Such as "Even money: no"."""
    return [
        f"{name.replace('_', ' ').capitalize()}: {yes_no(getattr(chart, name))}"
        for name in SWITCHES
    ]


def write_chart_markdown(chart: Chart, caption: Caption) -> str:
    name = _MARKUP.sub(r"\\\g<0>", caption.name).translate(_ENTITIES)
    table = [
        _line("Hand", UP_CARDS),
        _line(":------", [":-:"] * len(UP_CARDS)),
        *(_line(hand, chart.row(hand)) for hand in chart.hands),
    ]
    legend = " ".join(f"`{code}` {meaning}." for code, meaning in caption.legend.items())
    blocks = [
        f"# Blackjack chart: {name}",
        f"{caption.edge}. Rules: {caption.rules}.",
        "\n".join(table),
        "\n".join(f"- {line}" for line in switch_lines(chart)),
        f"Codes: {legend}",
    ]
    return "\n\n".join(blocks) + "\n"


def _line(label: str, cells: Sequence[str]) -> str:
    return f"| {label:7} | {' | '.join(f'{cell:3}' for cell in cells)} |"
