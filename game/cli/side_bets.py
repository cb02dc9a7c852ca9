"""The command `upcard side-bets`."""

import argparse
import sys

from game.analysis.side_bets import side_bet_odds
from game.cli import options
from game.core.errors import OutOfCardsError
from game.core.wording import plural


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    options.add_seen(parser, example="5h 5s Kd")
    options.add_pay_tables(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules, tables = options.load_rules(args), options.load_pay_tables(args)
    # As text, since a card that has been read no longer says whether it was given a suit.
    seen = " ".join(args.seen or [])
    bets, refusals = [], []
    with options.blaming("--seen"):
        for name, pays in tables.items():
            try:
                bets.append(side_bet_odds(rules, name, seen=seen, pays=pays))
            except OutOfCardsError as error:
                refusals.append(error)
        if not bets:
            raise refusals[0]
    for refusal in refusals:
        print(refusal, file=sys.stderr)
    unsuited = bets[0].unsuited
    if args.json:
        figures = {
            key: {bet.name: getattr(bet, key) for bet in bets} for key in ("ev", "sd", "chances")
        }
        about = {"pay_tables": tables, "unsuited": unsuited, "rules": rules.to_dict()}
        options.print_json(figures | about)
        return 0
    print(*bets, sep="\n\n\n")
    shoe = options.shoe_text(rules, options.load_seen(args, rules))
    if not rules.is_infinite:
        kind = "deck" if rules.deck == "standard" else "Spanish deck"
        shoe += f", with {plural(rules.finite_decks, kind)}"
    print(f"\n\nExact for {shoe}. Only the best line pays.")
    if unsuited:
        print(
            f"No suit was given for {plural(unsuited, 'card')} seen, "
            "so each figure is the average over the possible suits."
        )
    return 0
