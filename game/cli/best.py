"""The command `upcard best`."""

import argparse
import sys
from collections.abc import Iterator

from game import analysis
from game.analysis.perfect_report import Exceptions
from game.analysis.wording import edge_text, percent, points
from game.cli import options, words
from game.cli.edge import PLACES
from game.core.errors import InputError
from game.core.wording import plural
from game.formats.arguments import BEST
from game.formats.chart_csv import write_chart_csv
from game.strategy.subject import subject_text

_EXCEPTIONS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    options.add_seen(parser)
    form = parser.add_mutually_exclusive_group()
    words.add_option(form)
    text = "list the hands whose exact cards call for another play, the most valuable first"
    form.add_argument("--exceptions", action="store_true", help=text)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    seen = options.load_seen(args, rules)
    if args.words and seen:
        raise InputError("--words explains a chart for a full shoe, so it cannot take --seen.")
    chart = analysis.best_chart(rules, seen=seen)
    if args.words:
        return words.show(args, rules, chart, BEST)
    ev, csv = analysis.expected_value(rules, chart, seen=seen), write_chart_csv(chart)
    found = analysis.exceptions(rules, chart, seen=seen) if args.exceptions else None
    if args.json:
        listed = {} if found is None else {"exceptions": found.rows(), "worth": found.worth}
        options.print_json({"ev": ev, "csv": csv, **listed, "rules": rules.to_dict()})
    elif found is not None:
        print(*_exception_lines(found), sep="\n")
        print(f"\n{subject_text(rules, BEST)}")
        print(f"Exact for {options.shoe_text(rules, seen)}. Split hands are left out.")
    else:
        # Only the chart goes to standard output, so that it can be saved as it is.
        print(csv, end="")
        print(edge_text(ev, PLACES), subject_text(rules, BEST), sep="\n", file=sys.stderr)
    return 0


def _exception_lines(found: Exceptions) -> Iterator[str]:
    if not found:
        yield "The best chart has no exceptions."
        return
    yield (
        f"The best chart has {plural(len(found), 'exception')}, "
        f"worth {points(found.worth)} points in all."
    )
    shown = found[:_EXCEPTIONS_SHOWN]
    yield f"\nThe most valuable ({len(shown)} of {len(found)}): margin in bets, worth in points"
    rows = [("Hand", "Chart", "Perfect", "Margin", "Rounds", "Worth")]
    for cards, up, chart_play, play, margin, frequency, worth in shown:
        figures = f"{margin:.4f}", percent(frequency, 4), f"{100 * worth:.6f}"
        rows.append((f"{cards} against {up}", chart_play, play, *figures))
    width = max(len(row[0]) for row in rows) + 2
    for row in rows:
        yield "  {:<{width}}{:<11}{:<10}{:>7}{:>10}{:>10}".format(*row, width=width)
