"""The command `upcard chart`."""

import argparse
import sys

from game import analysis
from game.analysis.wording import edge_text
from game.app.exchange.odd_cells import odd_cells
from game.cli import chart_answers, chart_files, options, words
from game.cli.edge import PLACES, mistake_data, mistake_lines
from game.formats.chart_csv import write_chart_csv

_ODD_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="the files or the folder of one chart; - is standard input",
    )
    chart_answers.add_answers(parser)
    options.add_rules(parser)
    words.add_option(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    chart, reading = chart_files.read_files(args.files, args)
    if args.words:
        return words.show(args, rules, chart, " ".join(args.files))
    found, csv = analysis.analyse(rules, chart), write_chart_csv(chart)
    odd = [mistake_data(chart, each) for each in odd_cells(rules, chart, found)]
    if args.json:
        options.print_json(
            {
                "csv": csv,
                "notes": reading.notes,
                "filled": reading.filled,
                "odd_cells": odd,
                "ev": found.ev,
                "rules": rules.to_dict(),
            }
        )
        return 0
    # Only the chart goes to standard output, so that it can be saved as it is.
    print(csv, end="")
    lines = [f"{edge_text(found.ev, PLACES)} under the rules {args.rules or 'book'}"]
    if odd:
        shown = odd[:_ODD_SHOWN]
        count = f"{len(shown)} of {len(odd)}"
        lines.append(f"Odd cells, kept as written ({count}), with their cost in percentage points")
        lines += mistake_lines(shown)
    print(*lines, sep="\n", file=sys.stderr)
    return 0
