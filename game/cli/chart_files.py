"""A chart from the files named on the command line, with options as the answers."""

import argparse
import shlex
import sys
from collections.abc import Iterable, Sequence

from game.cli.chart_answers import STANDARD_INPUT, fills_text
from game.core.errors import InputError, quoted
from game.core.wording import listed
from game.formats.files import chart_files
from game.formats.reading.answers import (
    Answers,
    CodeQuestion,
    FillQuestion,
    Question,
    RowOrderQuestion,
    SheetQuestion,
)
from game.formats.reading.choices import ROW_ORDER_EXAMPLE
from game.formats.reading.reader import ChartFile, Reading, read_chart
from game.formats.text import MAX_BYTES
from game.strategy.chart import PAIR_CODES, Chart


def read_files(names: Sequence[str], args: argparse.Namespace) -> tuple[Chart, Reading]:
    """Prints each assumption on standard error. A question is an `InputError`."""
    answers = Answers(_codes(args.code), args.rows, args.sheet, args.fill)
    reading = read_chart([file for name in names for file in _files(name)], answers)
    if reading.chart is None:
        raise InputError(" ".join((*reading.unused, _asked(reading.questions))))
    for note in reading.notes:
        print(note, file=sys.stderr)
    return reading.chart, reading


def _codes(given: list[str]) -> dict[str, str]:
    codes: dict[str, str] = {}
    for text in given:
        theirs, _, ours = (part.strip() for part in text.rpartition("="))
        if not (theirs and ours):
            raise InputError(f"--code takes the file's code and ours, as X=Rh, not {quoted(text)}.")
        if codes.setdefault(theirs, ours).lower() != ours.lower():
            raise InputError(f"--code gives {quoted(theirs)} two meanings.")
    return codes


def _files(name: str) -> Iterable[ChartFile]:
    if name != STANDARD_INPUT:
        return chart_files(name)
    try:
        return [ChartFile("standard input", sys.stdin.buffer.read(MAX_BYTES + 1))]
    except OSError as error:
        raise InputError(f"Standard input cannot be read: {error.strerror or error}.") from None


def _asked(questions: Sequence[Question]) -> str:
    match questions[0]:
        case CodeQuestion():
            codes = (each.code for each in questions if isinstance(each, CodeQuestion))
            options = " ".join(_option("code", f"{code}=CODE") for code in codes)
            how = f"{options}, where CODE is {listed(PAIR_CODES)}"
        case RowOrderQuestion():
            how = f'--rows, such as --rows "{ROW_ORDER_EXAMPLE}"'
        case SheetQuestion(sheets):
            how = f"--sheet, once for each, such as {_option('sheet', sheets[0])}"
        case FillQuestion(choices=choices):
            how = f"--fill {fills_text(choices)}"
    return " ".join((*map(str, questions), f"Answer with {how}."))


def _option(name: str, value: str) -> str:
    """After a space, argparse would take a value that starts with a dash for an option."""
    return f"--{name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
