"""An exported chart's words: its caption, its file's name, and its table in Markdown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.core.wording import yes_no
from game.formats.named_chart import tidy_name
from game.strategy.chart import (
    DIGIT_LEGEND,
    DOUBLED_ROWS,
    FREE_ROWS,
    SWITCHES,
    UP_CARDS,
    Chart,
    split_digit,
)
from game.strategy.code_words import CODE_MEANINGS

MAX_TITLE = 80
_MAX_FILE_STEM = 50
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_MARKUP = re.compile(r"[\\`*_\[\]#~$=+@!]|(?<!\w)-|:(?=/)|(?<=www)\.")
# A backslash would not hide these from a reader of tables or of HTML.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&vert;"})
_FREE_NOTE = "A free hand is a split hand that holds none of your money."
_DOUBLED_NOTES = {"Ds": "After a double, Ds doubles again.", "Rs": "After a double, Rs rescues."}


class Legend(NamedTuple):
    meanings: Mapping[str, str]
    """What each code means, without its digit."""
    notes: Sequence[str]
    """Sentences on digits, and on the free and doubled rows."""

    @staticmethod
    def of(rows: Iterable[tuple[str, Sequence[str]]]) -> "Legend":
        """For these hands, each with its codes."""
        cells = [(hand, *split_digit(code)) for hand, codes in rows for code in codes]
        doubled = {code for hand, code, _ in cells if hand in DOUBLED_ROWS}
        plain = {code for hand, code, _ in cells if hand not in DOUBLED_ROWS or code == "S"}
        notes = [DIGIT_LEGEND] if any(digit for _, _, digit in cells) else []
        notes += [_FREE_NOTE] if any(hand in FREE_ROWS for hand, _, _ in cells) else []
        notes += [note for code, note in _DOUBLED_NOTES.items() if code in doubled]
        return Legend({code: text for code, text in CODE_MEANINGS.items() if code in plain}, notes)


@dataclass(frozen=True, slots=True)
class Caption:
    name: str
    """As `one_line` gives it."""
    rules: str
    edge: str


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
    rows, width = [(hand, chart.row(hand)) for hand in chart.hands], max(map(len, chart.hands))
    head = [("Hand", UP_CARDS), (":".ljust(width, "-"), [":-:"] * len(UP_CARDS))]
    table = [_line(label.ljust(width), cells) for label, cells in (*head, *rows)]
    meanings, notes = Legend.of(rows)
    legend = " ".join([*(f"`{code}` {meaning}." for code, meaning in meanings.items()), *notes])
    blocks = [
        f"# Blackjack chart: {name}",
        f"{caption.edge}. Rules: {caption.rules}.",
        "\n".join(table),
        "\n".join(f"- {line}" for line in switch_lines(chart)),
        f"Codes: {legend}",
    ]
    return "\n\n".join(blocks) + "\n"


def _line(label: str, cells: Sequence[str]) -> str:
    return f"| {label} | {' | '.join(f'{cell:3}' for cell in cells)} |"
