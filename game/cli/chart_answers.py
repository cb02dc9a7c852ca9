"""The options that answer the chart reader's questions."""

import argparse
import sys
from collections.abc import Iterable

from game.core.wording import listed
from game.formats.reading.choices import FILLS, ROW_ORDER_EXAMPLE
from game.strategy.chart import PAIR_CODES

STANDARD_INPUT = "-"


def add_answers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--code",
        action="append",
        default=[],
        metavar="X=Rh",
        help=f"what a code in the chart's file means: {listed(PAIR_CODES)}, or one with a digit "
        "such as S4; may be repeated",
    )
    parser.add_argument(
        "--rows",
        default="",
        metavar="ORDER",
        help=f'the hands of a chart without row labels, such as "{ROW_ORDER_EXAMPLE}"',
    )
    parser.add_argument(
        "--sheet",
        action="append",
        default=[],
        metavar="NAME",
        help="the sheet of a workbook that holds the chart; repeat it for a chart in parts",
    )
    parser.add_argument(
        "--fill",
        default="",
        metavar="HOW",
        help=f"how to fill in rows that the chart lacks: {fills_text(FILLS)}",
    )


def report_unused_answers(args: argparse.Namespace) -> None:
    """For a chart that is a preset, about which nothing can be asked."""
    given = [f"--{name}" for name in ("code", "rows", "sheet", "fill") if getattr(args, name)]
    if given:
        print(f"Not used, as the chart is no file: {listed(given, 'and')}.", file=sys.stderr)


def fills_text(choices: Iterable[str]) -> str:
    return listed(f"{fill} ({FILLS[fill]})" for fill in choices)
