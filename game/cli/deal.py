"""The command `upcard deal`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from game.book import BlackjackTable, Shoe, SimpleBlackjackPlayer
from game.book.seat import Seat
from game.book.trace import Trace
from game.cli import options
from game.core.actions import Action, check_ante, parse_actions
from game.core.cards import Card, format_cards, parse_card, parse_cards
from game.core.errors import InputError, one_of, quoted
from game.core.money import CENTS, format_money, parse_money, to_dollars
from game.core.rules import Rules
from game.core.seats import OTHER, YOU, Seats
from game.core.side_bets import SIDE_BETS, SideBet
from game.core.totals import total_of
from game.core.wording import listed
from game.formats.pay_tables import PayTables
from game.play.advice import advise
from game.play.events import (
    Acted,
    Event,
    HoleDealt,
    RoundEnded,
    SpotSettled,
)
from game.play.replay import play_out, play_script
from game.play.round import Need, Round
from game.play.round_words import (
    card_event_text,
    hand_name,
    held_text,
    is_alone,
    spot_name,
    wager_name,
)
from game.play.session import Session
from game.play.spots import SpotInPlay, lay_table
from game.strategy.chart import Chart
from game.strategy.subject import subject_text

_OFFERS = {
    Action.EVEN_MONEY: "even money",
    Action.INSURE: "insurance",
    Action.SURRENDER: "early surrender",
}
_VERBS = {
    Action.HIT: "hits",
    Action.STAND: "stands",
    Action.DOUBLE: "doubles",
    Action.SPLIT: "splits",
    Action.SURRENDER: "surrenders",
    Action.INSURE: "takes insurance",
    Action.EVEN_MONEY: "takes even money",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rules(parser)
    parser.add_argument(
        "--cards",
        required=True,
        help='in the order dealt (player, up card, player, hole card, draws): "8 6 8 10 3"',
    )
    player = parser.add_mutually_exclusive_group()
    player.add_argument(
        "--actions",
        help=f"one for each decision of yours, from: {' '.join(Action)}; "
        "after a double, surrender is a rescue",
    )
    options.add_chart(parser, player)
    options.add_seats(parser)
    ante = "the ante on each of your spots (default: 10)"
    parser.add_argument("--bet", default="10", metavar="DOLLARS", help=ante)
    side = f"on each of your spots, such as 21+3=5; may be repeated: {', '.join(SIDE_BETS)}"
    parser.add_argument("--side-bet", action="append", metavar="NAME=DOLLARS", help=side)
    options.add_pay_tables(parser)
    parser.add_argument("--bankroll", default="1000", metavar="DOLLARS", help="(default: 1000)")
    parser.add_argument(
        "--trace", action="store_true", help="list each call to the book's player with this chart"
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.trace and (args.json or args.actions is not None):
        raise InputError("--trace lists a chart's calls as text: leave out --actions and --json.")
    if args.trace and args.side_bet:
        raise InputError("The book's player places no side bets: leave out --side-bet or --trace.")
    rules = options.load_rules(args)
    seats, others = options.load_seats(args, rules)
    cards, round_ = tuple(parse_cards(args.cards)), _new_round(args, rules, seats)
    with options.blaming("--cards"):
        rules.pack.check(cards)
    if args.actions is None:
        chart = options.load_chart(args, rules)
        play_out(round_, cards, lambda now: advise(chart, now).action, others)
    else:
        actions = tuple(parse_actions(args.actions))
        round_ = play_script(replace(round_.record(), cards=cards, actions=actions), others)
    if args.side_bet and (guessed := _guessed_suits(args.cards, round_)):
        note = f"Side bets go by suit. Cards given without one were taken as {guessed}."
        print(note, file=sys.stderr)
    if args.trace:
        print(_trace(round_, chart, seats, others))
    elif args.json:
        options.print_json(_summary(round_))
    else:
        chart_name = options.chart_name(args) if args.actions is None else None
        print(subject_text(rules, chart_name), *_playthrough(round_), sep="\n")
    return 0


def _new_round(args: argparse.Namespace, rules: Rules, seats: Seats) -> Round:
    ante, bankroll = parse_money(args.bet, "bet"), parse_money(args.bankroll, "bankroll")
    check_ante(rules, ante, bankroll)
    pay_tables, own = options.load_pay_tables(args), seats.count(YOU)
    sides = [_side_bet(text, pay_tables) for text in args.side_bet or ()]
    return Round(rules, lay_table(rules, seats, [ante] * own, [sides] * own), bankroll)


def _guessed_suits(text: str, round_: Round) -> str:
    """Of the user's first two cards and the up card, those whose suit was not given."""
    words, cards, spots = text.replace(",", " ").split(), round_.record().cards, len(round_.spots)
    own = [at for at, each in enumerate(round_.spots) if each.spot.own]
    places = sorted([*own, spots, *(spots + 1 + at for at in own)])
    lacking = (at for at in places if parse_card(words[at], "s") != parse_card(words[at], "h"))
    return format_cards(cards[at] for at in lacking)


def _side_bet(text: str, pay_tables: PayTables) -> SideBet:
    name, equals, stake = text.partition("=")
    with options.blaming(f"--side-bet {quoted(text)}"):
        if not equals:
            raise InputError("Give its name and its dollars, such as 21+3=5.")
        name = one_of("side bet", name, SIDE_BETS)
        return SideBet(name, parse_money(stake, "side bet"), pay_tables[name])


def _trace(round_: Round, chart: Chart, seats: Seats, others: Chart) -> Trace:
    """The book's player is dealt the same cards."""
    player, trace = SimpleBlackjackPlayer(BlackjackTable(round_.rules)), Trace()
    player.chart, player.baseBet = chart, round_.ante // CENTS
    shoe = Shoe.stacked(round_.record().cards).state
    session = Session(rules=round_.rules, shoe=shoe, bankroll=round_.bankroll, others=others)
    Seat(player, seats).playRound(session, trace)
    return trace


def _summary(round_: Round) -> dict[str, object]:
    ended = round_.events[-1]
    assert isinstance(ended, RoundEnded)
    spots = [_spot_data(*pair) for pair in zip(round_.spots, ended.spots, strict=True)]
    acted = [event for event in round_.events if isinstance(event, Acted)]
    return {
        "net": to_dollars(round_.net),
        "cards_used": len(round_.record().cards),
        "bankroll": to_dollars(round_.bankroll + round_.net),
        "actions": [event.action for event in acted if round_.spots[event.spot].spot.own],
        "hands": [hand for spot in spots if spot["who"] == YOU for hand in spot["hands"]],
        "dealer": _cards_data(round_.dealer),
        "insurance_net": to_dollars(ended.insurance_net),
        "side_bets_net": to_dollars(sum(bet.net for each in ended.spots for bet in each.side_bets)),
        "spots": spots,
    }


def _spot_data(played: SpotInPlay, settled: SpotSettled) -> dict[str, Any]:
    spot = played.spot
    hands = [
        _cards_data(hand.cards)
        | {"bet": to_dollars(hand.bet), "free_bet": to_dollars(hand.stake.free * spot.ante)}
        | {"result": end.result, "note": end.note, "net": to_dollars(end.net)}
        for hand, end in zip(played.hands, settled.hands, strict=True)
    ]
    sides = [
        {
            "name": bet.name,
            "bet": to_dollars(bet.stake),
            "line": end.line,
            "net": to_dollars(end.net),
        }
        for bet, end in zip(spot.side_bets, settled.side_bets, strict=True)
    ]
    return {
        "seat": spot.seat + 1,
        "who": YOU if spot.own else OTHER,
        "hands": hands,
        "insurance_net": to_dollars(settled.insurance_net),
        "side_bets": sides,
        "net": to_dollars(settled.net),
    }


def _cards_data(cards: Sequence[Card]) -> dict[str, object]:
    return {"cards": list(map(str, cards)), "total": total_of(cards).points}


def _playthrough(finished: Round) -> Iterator[str]:
    """Plays the round again, so that each line can show the table as it stood."""
    record = finished.record()
    round_ = record.new_round()
    cards, actions = iter(record.cards), iter(record.actions)
    yield _bets_line(round_)
    while round_.needs is not Need.NOTHING:
        if round_.needs is Need.CARD:
            events = round_.deal(next(cards))
        else:
            offer, action = round_.legal[0], next(actions)
            if action is Action.DECLINE:
                yield f"{spot_name(round_, round_.at)} declines {_OFFERS[offer]}."
            events = round_.act(action)
        for event in events:
            yield from _event_lines(event, round_)


def _bets_line(round_: Round) -> str:
    """The user's spots all have the same bets."""
    spot, count = round_.own[0].spot, len(round_.own)
    sides = [f"{format_money(bet.stake)} on {bet.name}" for bet in spot.side_bets]
    bets = format_money(spot.ante) + (f", with {listed(sides, 'and')}," if sides else "")
    where = f" on each of {count} spots" if count > 1 else ""
    return f"Bet {bets}{where} from a bankroll of {format_money(round_.bankroll)}."


def _deal_lines(round_: Round) -> list[str]:
    lines = [
        f"{spot_name(round_, at)} has {held_text(each.hands[0].cards, format_cards)}."
        for at, each in enumerate(round_.spots)
    ]
    lines.append(f"Dealer shows {round_.up_card}.")
    return [" ".join(lines)] if is_alone(round_) else lines


def _event_lines(event: Event, round_: Round) -> Iterator[str]:
    if text := card_event_text(event, round_, format_cards):
        yield text
    match event:
        case HoleDealt():
            yield from _deal_lines(round_)
        case Acted() if event.action in _VERBS:
            yield _action_line(event, round_)
        case RoundEnded():
            yield from _result_lines(event, round_)


def _action_line(acted: Acted, round_: Round) -> str:
    action, at = acted.action, acted.spot
    # By now a split has made two hands of the one that it was asked of, and a double is counted.
    who = spot_name(round_, at) if action is Action.SPLIT else hand_name(round_, at, acted.hand)
    doubles, verb = round_.spots[at].hands[acted.hand].stake.doubles, _VERBS[action]
    if action is Action.SURRENDER and doubles:
        verb = "rescues the double, for half of its bet"
    elif action is Action.DOUBLE and doubles > 1:
        verb = "doubles again"
    if not round_.spots[at].spot.own:
        return f"{who} {verb}{' with a free bet' if acted.free else ''}."
    if acted.free:
        return f"{who} {verb} with a free bet of {format_money(acted.free)}."
    return f"{who} {verb} for {format_money(acted.wager)}." if acted.wager else f"{who} {verb}."


def _result_lines(ended: RoundEnded, round_: Round) -> Iterator[str]:
    yield ""
    for at, (each, settled) in enumerate(zip(round_.spots, ended.spots, strict=True)):
        for index, hand in enumerate(settled.hands):
            gain = f", {_signed(hand.net)}" if each.spot.own else ""
            note = f" ({hand.note})" if hand.note else ""
            yield f"{hand_name(round_, at, index)}: {hand.result}{note}{gain}."
        if each.insurance:
            yield f"{wager_name(round_, at, 'insurance')}: {_signed(settled.insurance_net)}."
        for bet in settled.side_bets:
            yield f"{wager_name(round_, at, bet.name)}: {bet.line or 'lose'}, {_signed(bet.net)}."
    bankroll = format_money(round_.bankroll + ended.net)
    yield f"Net {_signed(ended.net)}. The bankroll is {bankroll}."


def _signed(cents: int) -> str:
    return format_money(cents, signed=True)
