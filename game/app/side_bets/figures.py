"""A side bet's exact figures at the user's table, from no cards but those that the felt showed."""

from functools import lru_cache
from typing import NamedTuple

from game.analysis.side_bet_deals import SuitedShoe, line_chances
from game.analysis.side_bets import SideBetOdds
from game.app.edge.edge import Edge
from game.app.edge.real_shoe import earlier_cards
from game.app.state import State
from game.app.table.table import Table
from game.core.cards import Card
from game.core.errors import InputError, OutOfCardsError
from game.core.money import format_money
from game.core.rules import Rules
from game.core.side_bets import SIDE_BETS, SideBet


class CardsLeft(NamedTuple):
    """The shoe that the next round is dealt from, or that the round in play was."""

    rules: Rules
    seen: tuple[Card, ...] | None
    """None if no exact figure can be given."""
    text: str


def cards_left(table: Table) -> CardsLeft:
    rules, session = table.playing_rules, table.session
    if table.is_blind:
        return CardsLeft(rules, None, "The cards left are hidden while you practise.")
    if table.is_between_rounds:
        rules, when = table.rules, "The next round is dealt from"
        seen = () if table.shuffles_next else tuple(table.live.view.seen)
    elif session.round and len(session.seen) >= len(session.round.shown):
        rules, when = session.round.rules, "This round was dealt from"
        seen = earlier_cards(session)
    else:
        return CardsLeft(rules, None, "The shoe ran out in this round.")
    if rules.is_infinite:
        return CardsLeft(rules, (), f"{when} infinite decks.")
    size = rules.shoe_size
    if size - len(seen) < 2 * (len(table.seats) + 1):
        return CardsLeft(rules, None, "Too few cards are left for a whole deal.")
    try:
        _shoe(rules, seen)
    except InputError:
        return CardsLeft(rules, None, "The cards seen were stacked, and do not fit these decks.")
    shoe = f"{size - len(seen)} of the {size} cards" if seen else f"a fresh shoe of {size} cards"
    return CardsLeft(rules, seen, f"{when} {shoe}.")


def fresh_odds(bet: SideBet, table: Table) -> SideBetOdds:
    return _odds(bet, table.rules, ())


def odds_now(bet: SideBet, left: CardsLeft) -> SideBetOdds | None:
    try:
        return None if left.seen is None else _odds(bet, left.rules, left.seen)
    except OutOfCardsError:
        return None


def main_game_text(state: State) -> str:
    """What the antes in the boxes cost, played by the chart on screen."""
    edge = state.use(Edge)
    if not edge.analysis:
        return f"The main game: {edge.waiting_text}"
    gain = state.stake.cents_an_hour(edge.analysis.ev)
    return (
        f"The main game {'earns' if gain > 0 else 'costs'} {format_money(abs(gain))} an hour, "
        f"at {format_money(state.stake.cents)} a round."
    )


def _odds(bet: SideBet, rules: Rules, seen: tuple[Card, ...]) -> SideBetOdds:
    chances = _chances(bet.name, rules, seen)
    return SideBetOdds(bet.name, bet.pay_table, chances, _shoe(rules, seen).cards_left)


@lru_cache(maxsize=4)
def _shoe(rules: Rules, seen: tuple[Card, ...]) -> SuitedShoe:
    return SuitedShoe.after(rules, seen)


@lru_cache(maxsize=4 * len(SIDE_BETS))
def _chances(name: str, rules: Rules, seen: tuple[Card, ...]) -> dict[str, float]:
    return line_chances(name, _shoe(rules, seen), rules)
