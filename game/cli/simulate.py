"""The command `upcard simulate`."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from time import perf_counter

from game import analysis, simulation
from game.app.count_texts import count_name, loss_text
from game.cli import options
from game.cli.progress import watched
from game.core.display import percent
from game.core.errors import InputError
from game.core.money import format_money
from game.core.rules import Rules
from game.core.wording import plural, sentence
from game.formats.results_export import results_data, write_results_csv
from game.formats.results_report import common_counts, setup_report
from game.formats.setups import Setup
from game.simulation.estimates import BAND_NOTE, percent_band
from game.simulation.own_system import OwnSystem
from game.simulation.plan import MAX_SESSIONS
from game.simulation.results import Results
from game.simulation.tally import Tally
from game.simulation.wording import bets_text, counting_text, seats_text
from game.strategy.betting import BETTING_SYSTEMS, CountBetting, Flat, betting_system
from game.strategy.counter import Counter
from game.strategy.counting import signed_count
from game.strategy.subject import subject_text

_ROUNDS = 10_000_000
_PLAYER_ROUNDS = 50_000
_SESSION_ROUNDS = 250


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    options.add_chart(parser, default="best with a count or a betting system, else simple")
    options.add_seats(parser)
    rounds = f"such as 1e8 (default: {_ROUNDS:,}, or {_SESSION_ROUNDS} in a session)"
    options.add_rounds(parser, rounds, default=None)
    options.add_jobs(parser, default=1)
    systems = f"{', '.join(BETTING_SYSTEMS)}, or a FILE.py with your own"
    systems += " (default: flat, or count for a counter)"
    parser.add_argument("--betting", metavar="NAME", help=systems)
    for name, meaning in (
        ("--bet", "the base bet (default: the table minimum)"),
        ("--bankroll", "at the start of each session (default: unlimited)"),
        ("--stop-win", "end a session once it is this far ahead"),
        ("--stop-loss", "end a session once it is this far behind"),
    ):
        dollars = options.dollars(name.removeprefix("--").replace("-", " "))
        parser.add_argument(name, type=dollars, metavar="DOLLARS", help=meaning)
    sessions = "play so many sessions of --rounds each; needs --bankroll"
    many = options.whole("The number of sessions", 1, MAX_SESSIONS)
    parser.add_argument("--sessions", type=many, metavar="N", help=sessions)
    options.add_counter(parser)
    options.add_indices(parser)
    player = f"a Python file whose player class plays instead (default rounds: {_PLAYER_ROUNDS:,})"
    parser.add_argument("--player", metavar="FILE.py", help=player)
    output = parser.add_mutually_exclusive_group()
    options.add_json(output)
    output.add_argument("--csv", action="store_true", help="write CSV, for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    counter = _counter(args, rules)
    setup = _setup(args, rules, counter)
    simulate = simulation.simulate if args.player is None else _player_simulator(args, setup)
    long_run = _ROUNDS if args.player is None else _PLAYER_ROUNDS
    usual_rounds = long_run if args.sessions is None else _SESSION_ROUNDS
    if args.counter and counter:
        _warn_of_losses(rules, counter)
    start = perf_counter()
    rounds = usual_rounds if args.rounds is None else args.rounds
    size = {"rounds": rounds, "sessions": args.sessions}
    # What a reader's betting system prints must not spoil --json or --csv.
    with redirect_stdout(sys.stderr):
        results = watched(partial(simulate, setup, **size, seed=args.seed, jobs=args.jobs))
    _print(args, results, perf_counter() - start)
    if not results.is_complete:
        raise KeyboardInterrupt
    return 0


def _player_simulator(args: argparse.Namespace, setup: Setup) -> Callable[..., Results]:
    from game.cli.player_file import PlayerFile  # noqa: PLC0415 (it loads the kernels)

    if args.chart or setup.counter:
        raise InputError(
            "--player makes its own decisions and keeps its own count, so it goes without "
            "--chart, --count, --counter and --betting count."
        )
    return PlayerFile.read(args.player).simulate


def _print(args: argparse.Namespace, results: Results, seconds: float) -> None:
    if args.json:
        data = results_data(results)
        measured = data["setups"][0]["measured"]
        headline = {key: measured[key] for key in ("ev", "sd", "stderr", "low", "high", "rounds")}
        planned = {"planned_rounds": data.pop("rounds"), "seconds": seconds}
        options.print_json({**headline, **planned, **data})
    elif args.csv:
        print(write_results_csv(results), end="")
    else:
        blocks = ("\n".join(filter(None, lines)) for lines in _blocks(results, seconds))
        print(*filter(None, blocks), sep="\n\n")


def _setup(args: argparse.Namespace, rules: Rules, counter: Counter | None) -> Setup:
    usual_betting = CountBetting.name if counter else Flat.name
    seats, others = options.load_seats(args, rules)
    return Setup(
        rules=rules,
        chart=options.chart_or_best(args, rules) if args.chart else None,
        betting=usual_betting if args.betting is None else _betting(args.betting),
        base_bet=args.bet,
        counter=counter,
        bankroll=args.bankroll,
        stop_win=args.stop_win,
        stop_loss=args.stop_loss,
        seats=seats,
        others=others,
    )


def _warn_of_losses(rules: Rules, counter: Counter) -> None:
    for loss in analysis.losing_indices(rules, _own(counter)):
        print(f"Warning: {loss_text(loss, counter.system)}", file=sys.stderr)


def _counter(args: argparse.Namespace, rules: Rules) -> Counter | None:
    if args.counter is None and args.count is None and not _bets_by_count(args):
        if args.indices is not None:
            raise InputError("--indices needs a count to go by: add --count or --counter.")
        return None
    counter = options.load_counter(args, rules)
    return counter if args.indices is None else replace(counter, generated=args.indices)


def _betting(given: str) -> str | OwnSystem:
    if not _is_file(given):
        return given
    from game.cli.player_file import read_betting  # noqa: PLC0415 (it loads the kernels)

    return read_betting(given)


def _is_file(betting: str) -> bool:
    return betting.lower().endswith(".py")


def _bets_by_count(args: argparse.Namespace) -> bool:
    if args.betting is None or _is_file(args.betting):
        return False
    return betting_system(args.betting).name == CountBetting.name


def _own(counter: Counter) -> Counter:
    """With only the indices that the user wrote."""
    own = tuple(index for index in counter.indices if not index.stock)
    return replace(counter, indices=own, generated=0)


def _blocks(results: Results, seconds: float) -> Iterator[Iterable[str]]:
    """The report that the Lab shows, as blocks of lines."""
    setup, tally = results[0].setup, results[0].tally
    exact = analysis.expected_value(setup.rules, setup.chart) if setup.has_exact_edge else None
    report = setup_report(results, 0, exact)
    value, caption, meaning, _ = report.key_figure
    yield map(options.wrapped, _what_was_played(results, seconds))
    yield map(options.wrapped, [f"{value} {caption}", meaning, *report.warnings])
    for figures in filter(None, (report.sessions, report.rounds, report.counting)):
        yield (f"{label:<32}{text}" for label, text in figures.rows.items())
        yield [options.wrapped(figures.note)]
    if setup.counter:
        yield _count_table(tally, count_name(setup.counter.system))
    yield [BAND_NOTE]


def _what_was_played(results: Results, seconds: float) -> Iterator[str]:
    plan, setup, stats = results.plan, results[0].setup, results[0].sessions
    if not results.is_complete:
        yield f"Stopped at {results.progress:.1%}. This is what was measured so far."
    yield f"{plural(results[0].tally.rounds, 'round')} in {seconds:.1f} s, seed {plan.seed}"
    if stats:
        size = f"{plural(stats.sessions, 'session')} of up to {plural(plan.rounds, 'round')}"
        yield f"{size}, from {format_money(stats.bankroll)}"
    yield subject_text(setup.rules, None if setup.player else setup.chart_name)
    betting = f"{setup.betting if setup.system else setup.betting.capitalize()} betting"
    if setup.player:
        betting = setup.player if setup.betting == Flat.name else f"{setup.player}, {betting}"
    yield f"{betting}: {bets_text(setup)}"
    if setup.counter:
        yield counting_text(setup.counter)
    if not setup.is_alone:
        yield f"Seats: {seats_text(setup)}"


def _count_table(tally: Tally, name: str) -> Iterator[str]:
    if rows := [row for row in common_counts(tally.count_rows()) if row.advantage.has_band]:
        yield f"{sentence(name):>13}  Share of rounds  Result of a flat bet on one spot"
        for count, frequency, advantage in rows:
            yield f"{signed_count(count):>13}  {percent(frequency):>15}  {percent_band(advantage)}"
        yield "Rare counts are left out; --json and --csv have them all."
