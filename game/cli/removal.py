"""The command `upcard removal`."""

import argparse
import re
from collections.abc import Iterator, Mapping

from game import analysis
from game.analysis.removal_report import RemovalEffects, Tags
from game.analysis.wording import edge_text
from game.cli import options
from game.cli.edge import PLACES
from game.core.cards import VALUES, value_name
from game.core.display import signed
from game.core.errors import InputError, quoted
from game.core.money import MINUS
from game.strategy.counting import COUNT_SYSTEMS
from game.strategy.subject import subject_text

_OWN = "yours"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    options.add_chart(parser)
    options.add_seen(parser)
    text = 'a count of your own to rate, ace first, such as "-1 1 1 1 1 1 0 0 0 -1"'
    parser.add_argument("--tags", nargs="+", help=text)
    # Else argparse would take tags such as -1,1,1 for an option.
    parser._negative_number_matcher = re.compile(r"-[\d.]")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    seen = options.load_seen(args, rules)
    counts: dict[str, Tags] = {name: name for name in COUNT_SYSTEMS}
    if args.tags:
        counts[_OWN] = list(map(_tag, " ".join(args.tags).replace(",", " ").split()))
    found = analysis.removal_effects(rules, options.load_chart(args, rules), seen=seen)
    correlations = {
        name: {
            "betting": found.betting_correlation(tags),
            "insurance": found.insurance_correlation(tags),
        }
        for name, tags in counts.items()
    }
    if args.json:
        effects = {"effects": found.effects, "insurance_effects": found.insurance_effects}
        options.print_json(
            {"ev": found.ev, **effects, "correlations": correlations, "rules": rules.to_dict()}
        )
    else:
        print(*_lines(found, correlations), sep="\n")
        print(f"\n{subject_text(rules, options.chart_name(args))}")
        print(f"Exact for {options.shoe_text(rules, seen)}, with the chart unchanged.")
        print("A card with a positive effect helps the player by leaving.")
    return 0


def _tag(text: str) -> float:
    try:
        return float(text.replace(MINUS, "-"))
    except ValueError:
        raise InputError(f"--tags: {quoted(text)} is not a number such as -1 or 0.5.") from None


def _lines(found: RemovalEffects, correlations: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    yield edge_text(found.ev, PLACES)
    yield "\nThe effect of one card gone, in percentage points"
    yield _row("Card", "Round", "Insurance")
    for value, *effects in zip(VALUES, found.effects, found.insurance_effects, strict=True):
        yield _row(value_name(value), *(signed(100 * each, PLACES) for each in effects))
    yield "\nHow closely each count follows those effects (1 is perfectly)"
    yield _row("Count", "Betting", "Insurance")
    for name, both in correlations.items():
        yield _row(name, *(f"{each:.3f}".replace("-", MINUS) for each in both.values()))


def _row(name: str, *figures: str) -> str:
    return f"  {name:<10}" + "".join(f"{each:>11}" for each in figures)
