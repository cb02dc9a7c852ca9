"""The options that several commands share: --rules, --chart, --count, --seats and so on.

What only some commands need is imported where it is used, so that the others start sooner.
"""

import argparse
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from textwrap import fill
from typing import TYPE_CHECKING, TypeVar

from game.cli import chart_answers
from game.core.cards import Card, parse_cards
from game.core.errors import InputError
from game.core.money import parse_dollars
from game.core.rules import DECLARED_RULES, RULE_PRESETS, Rules
from game.core.seats import ALONE, Seats, as_seats
from game.core.typed_numbers import parse_seed, parse_whole
from game.core.wording import plural
from game.formats.arguments import BEST, CHART_NAMES, as_chart, as_rules, is_best, preset_named
from game.strategy.chart import Chart
from game.strategy.counter import ALL, MAX_GENERATED, USUAL_INDICES, Counter, stock_counter
from game.strategy.counting import COUNT_SYSTEMS
from game.strategy.stock_indices import fit_ramp

if TYPE_CHECKING:
    from game.formats.pay_tables import PayTables

T = TypeVar("T")
_WIDTH = 88


def typed(parse: Callable[[str], T]) -> Callable[[str], T]:
    """An option's `type` that keeps the reader's own message, which argparse would replace."""

    def read(text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def whole(what: str, low: int, high: int) -> Callable[[str], int]:
    return typed(partial(parse_whole, what, low=low, high=high))


def dollars(what: str) -> Callable[[str], int]:
    return typed(partial(parse_dollars, what=what))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Puts the option or file that is being read before any error's message."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def add_rules(parser: argparse.ArgumentParser) -> None:
    presets = ", ".join(RULE_PRESETS)
    parser.add_argument("--rules", help=f"a JSON file, or a preset: {presets} (default: book)")
    keys = ", ".join(f"{key} ({rule.allowed})" for key, rule in DECLARED_RULES.items())
    parser.epilog = f"A rules file may name a preset, and set any of these: {keys}."


def add_chart(
    parser: argparse.ArgumentParser,
    group: argparse._ActionsContainer | None = None,
    default: str = "simple",
) -> None:
    """`group` holds the options that --chart excludes."""
    names = ", ".join(CHART_NAMES)
    (group or parser).add_argument(
        "--chart",
        action="extend",
        nargs="+",
        help=f"a chart's files or folder, in any layout, or one of: {names} (default: {default})",
    )
    chart_answers.add_answers(parser)


def add_counter(parser: argparse._ActionsContainer, *, required: bool = False) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument("--count", metavar="SYSTEM", help=", ".join(COUNT_SYSTEMS))
    source.add_argument("--counter", metavar="FILE", help="your own tags, ramp and indices (JSON)")


def add_indices(parser: argparse._ActionsContainer) -> None:
    text = (
        f"play so many of the table's generated indices (default: {USUAL_INDICES}, or the file's)"
    )
    parser.add_argument("--indices", type=typed(_generated), metavar=f"{ALL}|N", help=text)


def _generated(text: str) -> int | str:
    if text.strip().lower() == ALL:
        return ALL
    return parse_whole(f'The number of indices, if not "{ALL}",', text, 0, MAX_GENERATED)


def add_seats(parser: argparse.ArgumentParser, *, with_others: bool = True) -> None:
    text = 'who has each spot, in the order dealt, such as "other you you other" (default: you)'
    parser.add_argument("--seats", action="extend", nargs="+", metavar="WHO", help=text)
    if with_others:
        text = "what the other players follow: a chart's name or file (default: basic)"
        parser.add_argument("--others", default="basic", metavar="CHART", help=text)


def add_seen(parser: argparse.ArgumentParser, example: str = "5 5 K") -> None:
    text = f'cards that left the shoe before this round, such as "{example}"'
    parser.add_argument("--seen", action="extend", nargs="+", metavar="CARDS", help=text)


def add_pay_tables(parser: argparse.ArgumentParser) -> None:
    text = "side bets' odds, as JSON or as CSV rows of bet, line and odds (default: the usual odds)"
    parser.add_argument("--pay-table", metavar="FILE", help=text)


def add_rounds(
    parser: argparse._ActionsContainer, text: str, default: int | None, most: int | None = None
) -> None:
    """With the seed that they are dealt from."""
    from game.simulation.plan import MAX_ROUNDS

    rounds = whole("The number of rounds", 1, most or MAX_ROUNDS)
    parser.add_argument("--rounds", type=rounds, default=default, metavar="N", help=text)
    seed = "repeats a run (default: random)"
    parser.add_argument("--seed", type=typed(parse_seed), metavar="S", help=seed)


def add_jobs(parser: argparse._ActionsContainer, default: int) -> None:
    from game.simulation.plan import MAX_JOBS

    jobs, text = whole("The number of jobs", 1, MAX_JOBS), f"processes to use (default: {default})"
    parser.add_argument("--jobs", type=jobs, default=default, metavar="N", help=text)


def add_json(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON, for scripts")


def load_rules(args: argparse.Namespace) -> Rules:
    name = "book" if args.rules is None else args.rules
    return as_rules(preset_named("--rules", name, RULE_PRESETS) or name)


def load_chart(args: argparse.Namespace, rules: Rules, default: str = "simple") -> Chart:
    names = args.chart or [default]
    alone = len(names) == 1 and names[0] != chart_answers.STANDARD_INPUT
    if alone and preset_named("--chart", names[0], CHART_NAMES):
        chart_answers.report_unused_answers(args)
        return as_chart(names[0], rules)
    from game.cli.chart_files import read_files

    return read_files(names, args)[0]


def chart_or_best(args: argparse.Namespace, rules: Rules, default: str = BEST) -> Chart | str:
    """For a `Setup`. The best chart stays the name "best", so that reports can call it that."""
    chart = load_chart(args, rules, default)
    return BEST if is_best(chart_name(args, default)) else chart


def chart_name(args: argparse.Namespace, default: str = "simple") -> str:
    return " ".join(args.chart or [default])


def load_counter(args: argparse.Namespace, rules: Rules) -> Counter:
    """The file of --counter, or else the stock counter of --count."""
    rules.check_finite()
    if args.counter is None:
        return fit_ramp(stock_counter("hi-lo" if args.count is None else args.count), rules)
    from game.formats.files import read_counter

    return fit_ramp(read_counter(args.counter, rules.finite_decks), rules)


def load_pay_tables(args: argparse.Namespace) -> "PayTables":
    """Every side bet's whole pay table, by the bet's name."""
    from game.formats.pay_tables import usual_pay_tables

    if args.pay_table is None:
        return usual_pay_tables()
    from game.formats.files import read_pay_table_file

    return read_pay_table_file(args.pay_table)


def load_seats(args: argparse.Namespace, rules: Rules) -> tuple[Seats, Chart]:
    """The seats, and the other players' chart."""
    others = preset_named("--others", args.others, CHART_NAMES) or args.others
    return read_seats(args), as_chart(others, rules)


def read_seats(args: argparse.Namespace) -> Seats:
    with blaming("--seats"):
        return ALONE if args.seats is None else as_seats(" ".join(args.seats))


def load_seen(args: argparse.Namespace, rules: Rules) -> list[Card]:
    with blaming("--seen"):
        cards = parse_cards(" ".join(args.seen or []))
        rules.pack.check(cards)
        if cards:
            rules.check_finite()
    return cards


def shoe_text(rules: Rules, seen: Sequence[Card]) -> str:
    if rules.is_infinite:
        return "infinite decks"
    if not seen:
        return "a freshly shuffled shoe"
    size = rules.shoe_size
    return f"the {plural(size - len(seen), 'card')} left of {size}"


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data))


def wrapped(paragraph: str) -> str:
    return fill(paragraph, _WIDTH)
