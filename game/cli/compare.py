"""The command `upcard compare`."""

import argparse
from functools import partial

from game.cli import options
from game.cli.progress import watched
from game.core.money import CENTS
from game.formats.setups import Setup
from game.players.comparison import Comparison
from game.players.simulation import MOST_ROUNDS, ROUNDS
from game.strategy.subject import subject_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    player = "a Python file that defines a player class"
    parser.add_argument("--player", required=True, metavar="FILE.py", help=player)
    options.add_rules(parser)
    options.add_chart(parser)
    options.add_rounds(parser, f"(default: {ROUNDS:,})", ROUNDS, MOST_ROUNDS)
    bet = "the base bet (default: the table minimum)"
    parser.add_argument("--bet", type=options.dollars("bet"), metavar="DOLLARS", help=bet)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    # These load the kernels, which would slow the start of every other command.
    from game.cli.player_file import PlayerFile  # noqa: PLC0415
    from game.players.pairing import compare_player  # noqa: PLC0415

    rules = options.load_rules(args)
    chart, file = options.chart_or_best(args, rules, "simple"), PlayerFile.read(args.player)
    table = Setup(rules=rules, chart=chart, base_bet=args.bet)
    with file.running() as player:
        found = watched(partial(compare_player, player, table, rounds=args.rounds, seed=args.seed))
    if args.json:
        options.print_json(_data(found))
    else:
        subject = subject_text(rules, options.chart_name(args))
        print(f"{found}\n{subject} Seed {found.results.plan.seed}")
    if not found.results.is_complete:
        raise KeyboardInterrupt
    return 0


def _data(found: Comparison) -> dict[str, object]:
    no_band = {} if found.has_band else dict.fromkeys(("stderr", "low", "high"))
    return {
        **found.gain.columns("gain"),
        **no_band,
        "is_clear": found.is_clear,
        "answer": found.answer,
        "from_plays": found.from_plays.value,
        "from_bets": found.from_bets.value,
        "worth": found.worth.value if found.worth else None,
        "bet": found.bet // CENTS,
        "rounds": found.rounds,
        "differing_rounds": found.differing_rounds,
        "seed": found.results.plan.seed,
        "decisions": found.rows(),
        "notes": found.notes,
    }
