"""The command `upcard hand`."""

import argparse
from collections.abc import Iterator
from typing import Any

from game import analysis
from game.analysis.position import HandValues, Position
from game.analysis.wording import peek_text
from game.cli import options
from game.core.actions import Action
from game.core.cards import parse_card, parse_cards
from game.core.display import percent, signed
from game.core.rules import CHOICES, Rules
from game.strategy.chart import Chart
from game.strategy.lookup import look_up
from game.strategy.subject import subject_text

_PLACES = 4
_AFTER_A_DOUBLE = {Action.DOUBLE: "redouble", Action.SURRENDER: "rescue"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help='your cards, such as "10 6"')
    parser.add_argument("--up", required=True, metavar="CARD", help="the dealer's up card")
    stake = parser.add_mutually_exclusive_group()
    doubles = options.whole("The number of doubles", 0, max(CHOICES["max_doubles"]))
    text = "how often you have doubled, where you may then rescue or double again"
    stake.add_argument("--doubles", type=doubles, default=0, metavar="N", help=text)
    text = "it is a split hand that holds a free bet and no money"
    stake.add_argument("--free", action="store_true", help=text)
    options.add_rules(parser)
    options.add_seen(parser)
    options.add_chart(parser, default="none")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    seen = options.load_seen(args, rules)
    with options.blaming("The hand"):
        cards = parse_cards(" ".join(args.cards))
        rules.pack.check(cards)
    with options.blaming("--up"):
        up = parse_card(args.up)
        rules.pack.check([up])
    position = Position(cards, up, hands=1 + args.free, doubles=args.doubles, free=args.free)
    chart = options.load_chart(args, rules) if args.chart else None
    found = analysis.position_values(rules, None, position, seen=seen)
    charted = _chart_play(rules, chart, position, found) if chart else None
    summary = {
        "values": found.actions,
        "best": found.best,
        "margin": found.margin,
        "dealer": found.dealer,
        "insurance": found.insurance,
        "is_before_peek": found.is_before_peek,
        "chart": charted,
        "rules": rules.to_dict(),
    }
    if args.json:
        options.print_json(summary)
    else:
        print(*_lines(position, found, charted), sep="\n")
        print("\n" + subject_text(rules, options.chart_name(args) if charted else None))
        less = "" if rules.is_infinite else ", less this hand and the up card"
        print(f"Exact for {options.shoe_text(rules, seen)}{less}.")
        peek = peek_text(rules, position.up.value, is_before_peek=found.is_before_peek)
        print(f"Play is perfect afterwards. {peek}".rstrip())
        if position.hand_state(rules).run and not position.doubles:
            print("Suits are left out: a 6-7-8 or 7-7-7 is worth its average bonus.")
    return 0


def _chart_play(
    rules: Rules, chart: Chart, position: Position, found: HandValues
) -> dict[str, Any]:
    """The cost is that of this one play, with perfect play after it."""
    play = Action.STAND
    if len(found.actions) > 1:
        play = look_up(chart, rules, position.hand_state(rules), position.up.value).action
    return {"play": play, "cost": found.actions[found.best] - found.actions[play]}


def _lines(position: Position, found: HandValues, chart: dict[str, Any] | None) -> Iterator[str]:
    names = _AFTER_A_DOUBLE if position.doubles else {}
    ranked = {
        names.get(action, action.value): value
        for action, value in sorted(found.actions.items(), key=lambda each: -each[1])
    }
    stake = ", on a free bet" if position.free else ", after doubling" if position.doubles else ""
    verdict = f"{position}{stake}: {next(iter(ranked))}"
    if len(ranked) == 1:
        yield f"{verdict}. There is no other play."
    else:
        yield f"{verdict}, by {found.margin:.{_PLACES}f} bets over {list(ranked)[1]}."
    if chart and chart["play"] is found.best:
        yield "The chart agrees."
    elif chart:
        play = names.get(chart["play"], chart["play"])
        yield f"The chart would {play}, which costs {chart['cost']:.{_PLACES}f} bets."
    if found.insurance is not None and not stake:
        pays = "pays" if found.insurance > 0 else "does not pay"
        yield f"Insurance {pays}: it is worth {signed(found.insurance, _PLACES)} bets."
    yield f"\nThe value of each play, in bets{' before doubling' if position.doubles else ''}"
    for name, value in ranked.items():
        yield f"  {name:<10}{signed(value, _PLACES):>8}"
    yield "\nThe dealer's chances"
    for outcome, chance in found.dealer.items():
        yield f"  {outcome:<10}{percent(chance):>8}"
