"""The command `upcard plan`."""

import argparse
import os
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from functools import partial

from game.cli import options
from game.cli.progress import watched
from game.core.money import parse_dollars
from game.core.rules import Rules, with_decks_cut
from game.core.typed_numbers import parse_decimal, parse_share, parse_whole
from game.formats.arguments import BEST
from game.formats.counter_data import dump_counter
from game.formats.setups import Setup
from game.planning import terms as usual
from game.planning.api import plan_of, planned_counter, spreading
from game.planning.bet_plan import BetPlan
from game.planning.design import ROUNDS, flat_setup
from game.planning.figures import Banded, OpenBanded, RampFigures
from game.planning.terms import Terms, parse_pace
from game.planning.wording import WARNING
from game.simulation.api import run_plan
from game.simulation.pace import CUSTOMARY_PACE
from game.simulation.plan import Plan
from game.simulation.results import Results
from game.strategy.counter import Counter
from game.strategy.counting import ESTIMATES, MAX_COUNT

_USUAL_JOBS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    cut = "the decks behind the cut card, such as 1.5 (default: as the rules say)"
    parser.add_argument("--decks-cut", type=_decimal("The decks cut off"), metavar="N", help=cut)
    options.add_chart(parser, default=BEST)
    options.add_seats(parser)
    _add_counter(parser.add_argument_group("the counter"))
    _add_bets(parser.add_argument_group("the bets"))
    _add_time(parser.add_argument_group("the time"))
    simulating = parser.add_argument_group("the simulation")
    options.add_rounds(simulating, f"more give narrower bands (default: {ROUNDS:,})", ROUNDS)
    options.add_jobs(simulating, min(os.cpu_count() or 1, _USUAL_JOBS))
    options.add_json(parser)


def _add_counter(group: argparse._ArgumentGroup) -> None:
    add = group.add_argument
    options.add_counter(group, required=True)
    options.add_indices(group)
    estimate = f"how the decks left are judged: {', '.join(ESTIMATES)} (default: half)"
    add("--estimate", metavar="HOW", help=estimate)
    aces = "a side count for bets: the points for each spare ace left"
    add("--aces", type=_decimal("The side count of aces"), metavar="POINTS", help=aces)
    leave = "leave for a fresh shoe when the count is under this"
    count = options.whole("The count to leave below", -MAX_COUNT, MAX_COUNT)
    add("--leave-below", type=count, metavar="COUNT", help=leave)
    hands = "play one hand below this count, and all of your seats from it"
    count = options.whole("The count from which to play all hands", -MAX_COUNT, MAX_COUNT)
    add("--hands-from", type=count, metavar="COUNT", help=hands)


def _add_bets(group: argparse._ArgumentGroup) -> None:
    add = group.add_argument
    for name, what, meaning in (
        ("--bankroll", "bankroll", "all that you can lose"),
        ("--bet", "lowest bet", "the lowest bet, on each hand"),
        ("--chip", "chip", "higher bets are multiples of this (default: the lowest bet)"),
    ):
        dollars = options.dollars(what)
        add(name, type=dollars, required=name != "--chip", metavar="DOLLARS", help=meaning)
    spread = "the highest bet over the lowest, such as 12"
    add("--spread", type=_decimal("The spread"), required=True, metavar="N", help=spread)
    for name, what, meaning in (
        ("--risk", "The risk of ruin", "win most within this lifetime risk of ruin, such as 5%%"),
        ("--kelly", "The Kelly fraction", "bet this fraction of Kelly's bet, such as 0.5"),
    ):
        add(name, type=options.typed(partial(parse_share, what)), metavar="SHARE", help=meaning)
    add("--sit-out", action="store_true", help="bet nothing where that is better")
    step = "your own bet at a count, or 0 to sit out; may be repeated"
    add("--step", nargs=2, action="append", default=[], metavar=("COUNT", "DOLLARS"), help=step)


def _add_time(group: argparse._ArgumentGroup) -> None:
    pace = (
        f"rounds dealt, played or not; {usual.BY_TABLE} goes by how full it is "
        f"(default: {CUSTOMARY_PACE} for one spot alone, otherwise {usual.BY_TABLE})"
    )
    group.add_argument("--rounds-per-hour", type=options.typed(parse_pace), metavar="N", help=pace)
    minutes, hours = _decimal("The minutes to find a fresh shoe"), _decimal("A trip's hours")
    for name, read, default, meaning in (
        ("--move-minutes", minutes, usual.MOVE_MINUTES, "to find a fresh shoe after leaving"),
        ("--trip-hours", hours, usual.TRIP_HOURS, "the length of a trip"),
    ):
        text = f"{meaning} (default: {default})"
        group.add_argument(name, type=read, default=default, metavar="N", help=text)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    if args.decks_cut is not None:
        rules = with_decks_cut(rules, args.decks_cut)
    args.overrides = [_override(*step) for step in args.step]
    terms = Terms(**{each.name: getattr(args, each.name) for each in fields(Terms)})
    seats, others = options.load_seats(args, rules)
    terms.check_table(rules, seats)
    counter = planned_counter(rules, _counter(args, rules), args.indices, args.leave_below)
    counter = spreading(counter, seats, args.hands_from)
    chart = options.chart_or_best(args, rules)

    def simulate(plan: Plan) -> Results:
        return watched(partial(run_plan, plan, jobs=args.jobs))

    setup = flat_setup(
        Setup(
            rules=rules, chart=chart, betting="count", counter=counter, seats=seats, others=others
        )
    )
    plan = plan_of(setup, terms, args.rounds, args.seed, simulate)
    is_complete = plan.rounds == args.rounds
    if args.json:
        options.print_json({**_data(plan), "complete": is_complete, "rules": rules.to_dict()})
    else:
        print(*map(options.wrapped, repr(plan).splitlines()), sep="\n")
    if not is_complete:
        raise KeyboardInterrupt
    return 0


def _decimal(what: str) -> Callable[[str], float]:
    return options.typed(partial(parse_decimal, what))


def _override(count: str, dollars: str) -> tuple[int, int]:
    with options.blaming("--step"):
        return parse_whole("The count", count, -MAX_COUNT, MAX_COUNT), parse_dollars(dollars, "bet")


def _counter(args: argparse.Namespace, rules: Rules) -> Counter:
    counter = options.load_counter(args, rules)
    changes = {key: getattr(args, key) for key in ("estimate", "aces")}
    given = {key: value for key, value in changes.items() if value is not None}
    return replace(counter, system=replace(counter.system, **given))


def _data(plan: BetPlan) -> dict[str, object]:
    return {
        "verdict": plan.verdict,
        **_figures(plan),
        "steps": plan.rows(),
        "override_cost": plan.override_cost,
        "best": _figures(plan.best),
        "ceiling": plan.ceiling and plan.ceiling._asdict(),
        "chart": plan.setup.chart_name,
        "counter": dump_counter(plan.counter),
        "notes": [*plan.notes, WARNING],
        "terms": asdict(plan.terms),
        "seats": plan.setup.seats,
        "rounds": plan.rounds,
        "seed": plan.seed,
    }


def _figures(figures: RampFigures) -> dict[str, object]:
    data = {each.name: getattr(figures, each.name) for each in fields(RampFigures)}
    banded = {
        key: each for key, each in data.items() if isinstance(each, Banded | OpenBanded | None)
    }
    values = {key: each and each.value for key, each in banded.items()}
    bands = {key: each and [each.low, each.high] for key, each in banded.items()}
    return {**data, **values, "bands": bands}
