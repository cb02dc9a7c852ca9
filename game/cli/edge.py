"""The command `upcard edge`."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game import analysis
from game.analysis.report import Mistake
from game.analysis.wording import edge_text, insurance_gain_text, percent, points
from game.cli import options
from game.core.cards import Card
from game.core.errors import OutOfCardsError
from game.core.rules import Rules
from game.core.wording import yes_no
from game.strategy.chart import Chart
from game.strategy.subject import subject_text

PLACES = 4
_MISTAKES_SHOWN = 10
_ROUNDING = 1e-12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    player = parser.add_mutually_exclusive_group()
    text = "play every hand in the best way for its exact cards, in place of a chart"
    player.add_argument("--perfect", action="store_true", help=text)
    options.add_chart(parser, player)
    options.add_seen(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.load_rules(args)
    seen = options.load_seen(args, rules)
    if args.perfect:
        summary = _perfect_summary(rules, seen)
    else:
        summary = _chart_summary(rules, options.load_chart(args, rules), seen)
    if args.json:
        options.print_json({**summary, "rules": rules.to_dict()})
        return 0
    lines = _perfect_lines(summary) if args.perfect else _chart_lines(summary, seen)
    print(*lines, sep="\n")
    shoe = options.shoe_text(rules, seen)
    print("\n" + subject_text(rules, "perfect play" if args.perfect else options.chart_name(args)))
    print(f"Exact for {shoe} and a flat bet, with money for every double and split.")
    notes = [] if seen or rules.is_infinite else ["A cut card moves it a little."]
    if summary.get("mistakes"):
        notes.append("Each cost is that of one change alone.")
    if notes:
        print(*notes)
    return 0


def mistake_data(chart: Chart, mistake: Mistake) -> dict[str, Any]:
    cost, place, fix = mistake
    now = getattr(chart, place) if isinstance(place, str) else chart[place]
    return {"place": str(place).replace("_", " "), "now": now, "fix": fix, "cost": cost}


def mistake_lines(mistakes: Sequence[dict[str, Any]]) -> Iterator[str]:
    width = max(20, *(len(data["place"]) + 2 for data in mistakes))
    for data in mistakes:
        change = f"{_code(data['now'])} to {_code(data['fix'])}"
        yield f"  {data['place']:<{width}}{change:<11}{points(data['cost'])}"


def _chart_summary(rules: Rules, chart: Chart, seen: list[Card]) -> dict[str, Any]:
    found = analysis.analyse(rules, chart, seen=seen)
    try:
        best_ev = _best_ev(rules, seen)
        mistakes = [mistake_data(chart, each) for each in found.mistakes]
    except OutOfCardsError:  # The cards are enough for this chart, but not for every other.
        best_ev, mistakes = None, []
    return {
        "ev": found.ev,
        "best_ev": best_ev,
        "ev_by_up_card": found.ev_by_up_card,
        "mistakes": mistakes,
    }


def _perfect_summary(rules: Rules, seen: list[Card]) -> dict[str, Any]:
    found = analysis.perfect_play(rules, seen=seen)
    return {
        "ev": found.ev,
        "best_ev": _best_ev(rules, seen),
        "insurance": found.insurance,
        "ev_by_up_card": found.ev_by_up_card,
    }


def _best_ev(rules: Rules, seen: list[Card]) -> float:
    return analysis.expected_value(rules, analysis.best_chart(rules, seen=seen), seen=seen)


def _chart_lines(summary: dict[str, Any], seen: list[Card]) -> Iterator[str]:
    ev, best, mistakes = summary["ev"], summary["best_ev"], summary["mistakes"]
    yield edge_text(ev, PLACES)
    if best is None:
        yield "Too few cards are left to compare it with other charts."
    elif best - ev > _ROUNDING:
        name = "The best chart for these cards" if seen else "The best chart"
        yield f"{name} is {points(best - ev)} points better: {edge_text(best, PLACES)}"
    else:
        yield f"This is as good as the best chart for these {'cards' if seen else 'rules'}."
    yield from _up_card_lines(summary["ev_by_up_card"])
    if mistakes:
        shown = mistakes[:_MISTAKES_SHOWN]
        yield f"\nCostliest cells ({len(shown)} of {len(mistakes)}), in percentage points"
        yield from mistake_lines(shown)


def _perfect_lines(summary: dict[str, Any]) -> Iterator[str]:
    yield f"{edge_text(summary['ev'], PLACES)} with perfect play"
    if note := insurance_gain_text(summary["insurance"]):
        yield note
    yield f"With the best chart for these cards: {edge_text(summary['best_ev'], PLACES)}"
    yield from _up_card_lines(summary["ev_by_up_card"])


def _up_card_lines(ev_by_up_card: Mapping[str, float]) -> Iterator[str]:
    yield "\nThe player's result by up card"
    for up, value in ev_by_up_card.items():
        yield f"  {up:>2}  {percent(value):>8}"


def _code(held: str | bool) -> str:
    return held if isinstance(held, str) else yes_no(held)
