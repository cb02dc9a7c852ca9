"""The command `upcard indices`."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace

from game import analysis
from game.cli import options
from game.core.codec import Data
from game.core.wording import plural
from game.formats.arguments import BEST
from game.formats.counter_data import dump_counter
from game.strategy.counter import MAX_GENERATED, Counter
from game.strategy.index_set import ROUNDS, RankedIndex
from game.strategy.subject import subject_text

_PLACES = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    options.add_chart(parser, default=BEST)
    options.add_counter(parser, required=True)
    options.add_seats(parser, with_others=False)
    top = "keep only the N most valuable, of which insurance may be one (default: all)"
    many = options.whole("The number of indices", 1, MAX_GENERATED)
    parser.add_argument("--top", type=many, metavar="N", help=top)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    counter = options.load_counter(args, rules)
    chart = options.load_chart(args, rules, default=BEST)
    found = analysis.generate_indices(rules, counter.system, chart, options.read_seats(args))
    ranked = found.ranked(counter.ramp)
    kept = ranked[: args.top]
    data = _counter_data(counter, kept)
    if args.json:
        options.print_json(data)
    else:
        print("{", ",\n".join(_entries(data)), "}", sep="\n")
        subject = subject_text(rules, options.chart_name(args, BEST))
        print(subject, _worth_text(kept, ranked), sep="\n", file=sys.stderr)
    return 0


def _counter_data(counter: Counter, ranked: list[RankedIndex]) -> Data:
    insurance = next((each.count for each in ranked if each.index is None), None)
    bare = replace(counter, indices=(), insurance=insurance, generated=0)
    rows = [each.row() | {"worth": round(each.worth, _PLACES)} for each in ranked if each.index]
    return dump_counter(bare) | {"indices": rows}


def _entries(data: Data) -> Iterator[str]:
    """Each step of the ramp and each index has a line of its own, so that it is easy to edit."""
    for key, value in data.items():
        text = json.dumps(value)
        if key in {"ramp", "indices"} and value:
            text = "[\n" + ",\n".join(f"    {json.dumps(each)}" for each in value) + "\n  ]"
        yield f'  "{key}": {text}'


def _worth_text(kept: list[RankedIndex], ranked: list[RankedIndex]) -> str:
    if not ranked:
        return "The count turns no play at this table."
    worth, whole = (sum(each.worth for each in part) for part in (kept, ranked))
    insured = ", with insurance" if any(each.index is None for each in kept) else ""
    text = (
        f"{plural(len(kept), 'play')}{insured}: "
        f"{worth:,.2f} base bets more in {ROUNDS:,} rounds with this ramp."
    )
    return text if kept == ranked else f"{text} All {len(ranked)} would bring {whole:,.2f}."
