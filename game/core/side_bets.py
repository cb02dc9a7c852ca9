"""The side bets that exist, each with its lines and usual odds, and a stake on one of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, NamedTuple

from game.core.cards import ACE, RANKS, Card, parse_card
from game.core.codec import Via
from game.core.errors import InputError, check_kind, check_whole, is_number, one_of, quoted
from game.core.fields import set_fields
from game.core.money import CENTS, MAX_DOLLARS, currency_name, format_money
from game.core.totals import FIRST_CARDS, TWENTY_ONE, total_of

PayTable = Mapping[str, float]
"""The odds of each line, to 1. A line at 0 loses."""

MAX_ODDS = 100_000
_QUEEN_OF_HEARTS = parse_card("Qh")
_ACE_HIGH_STRAIGHT = [ACE, *RANKS[-2:]]
_LUCKY_TOTAL = 20
_MATCH_LINES = {
    (2, 0): "two suited matches",
    (1, 1): "one match of each kind",
    (1, 0): "one suited match",
    (0, 2): "two unsuited matches",
    (0, 1): "one unsuited match",
}
_LONGEST_BUST = 8


class SideCards(NamedTuple):
    """All that a side bet can go by: a spot's first two cards, and the dealer's whole hand."""

    first: Card
    second: Card
    dealer: Sequence[Card]
    """The up card comes first."""


class Reads(Enum):
    """The part of those that a bet does go by. The exact odds count the deals accordingly."""

    TWO_CARDS = auto()
    """The spot's two in either order, and whether the dealer has blackjack."""
    POKER_HAND = auto()
    """The ranks of the spot's two and the up card in any order, and whether all share a suit."""
    MATCHES = auto()
    """For each of the spot's two, whether it has the up card's rank, and its suit too."""
    DEALER_BUST = auto()
    """Whether the dealer busts, and with how many cards. The dealer plays the hand out for it."""


class SideBetKind(NamedTuple):
    title: str
    about: str
    reads: Reads
    line_of: Callable[[SideCards], str | None]
    """The best line that the cards make, if any."""
    usual_odds: PayTable
    """The best line comes first."""


def _poker_line(cards: SideCards) -> str | None:
    three = cards.first, cards.second, cards.dealer[0]
    is_flush = len({card.suit for card in three}) == 1
    low, _, high = ranks = sorted(card.rank for card in three)
    if low == high:
        return "suited trips" if is_flush else "three of a kind"
    if ranks in ([low, low + 1, low + 2], _ACE_HIGH_STRAIGHT):
        return "straight flush" if is_flush else "straight"
    return "flush" if is_flush else None


def _pair_line(cards: SideCards) -> str | None:
    first, second, _ = cards
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return "same suit"
    return "same colour" if first.is_red == second.is_red else "mixed"


def _lucky_line(cards: SideCards) -> str | None:
    first, second, dealer = cards
    if total_of((first, second)).points != _LUCKY_TOTAL:
        return None
    if first == second == _QUEEN_OF_HEARTS:
        has_blackjack = total_of(dealer[:FIRST_CARDS]).points == TWENTY_ONE
        return "queens of hearts and dealer blackjack" if has_blackjack else "queens of hearts"
    if first == second:
        return "same rank and suit"
    return "same suit" if first.suit == second.suit else "any other 20"


def _match_line(cards: SideCards) -> str | None:
    up = cards.dealer[0]
    matches = [card for card in (cards.first, cards.second) if card.rank == up.rank]
    suited = matches.count(up)
    return _MATCH_LINES.get((suited, len(matches) - suited))


def _bust_line(cards: SideCards) -> str | None:
    if not total_of(cards.dealer).bust:
        return None
    size = len(cards.dealer)
    return f"{size} cards" if size < _LONGEST_BUST else f"{_LONGEST_BUST} or more cards"


SIDE_BETS: Mapping[str, SideBetKind] = {
    "21+3": SideBetKind(
        "21+3",
        "Your two cards and the up card make a flush, straight or three of a kind.",
        Reads.POKER_HAND,
        _poker_line,
        {"suited trips": 9, "straight flush": 9, "three of a kind": 9, "straight": 9, "flush": 9},
    ),
    "perfect-pairs": SideBetKind(
        "Perfect Pairs",
        "Your first two cards have the same rank.",
        Reads.TWO_CARDS,
        _pair_line,
        {"same suit": 25, "same colour": 12, "mixed": 6},
    ),
    "lucky-ladies": SideBetKind(
        "Lucky Ladies",
        "Your first two cards make 20. Two queens of hearts pay the most.",
        Reads.TWO_CARDS,
        _lucky_line,
        {
            "queens of hearts and dealer blackjack": 1000,
            "queens of hearts": 125,
            "same rank and suit": 19,
            "same suit": 9,
            "any other 20": 4,
        },
    ),
    "match-the-dealer": SideBetKind(
        "Match the Dealer",
        "One of your first two cards, or both, has the up card's rank. Its suit too pays more.",
        Reads.MATCHES,
        _match_line,
        {line: 9 * suited + 4 * unsuited for (suited, unsuited), line in _MATCH_LINES.items()},
    ),
    "buster": SideBetKind(
        "Buster Blackjack",
        "The dealer busts. The more cards that takes, the more it pays.",
        Reads.DEALER_BUST,
        _bust_line,
        {
            "8 or more cards": 250,
            "7 cards": 50,
            "6 cards": 12,
            "5 cards": 4,
            "4 cards": 2,
            "3 cards": 2,
        },
    ),
}


@dataclass(frozen=True, slots=True, init=False)
class SideBet:
    """A stake in cents on one of `SIDE_BETS`. `pays` gives the lines whose odds are unusual."""

    name: str
    stake: int
    pays: Annotated[tuple[tuple[str, float], ...], Via(dict[str, float], dict, dict)]

    def __init__(self, name: str, stake: int, pays: PayTable | None = None) -> None:
        name = one_of("side bet", name, SIDE_BETS)
        check_whole(f"The stake on {name}, in cents,", stake, 0, MAX_DOLLARS * CENTS)
        if stake % CENTS or not stake:
            amount = format_money(stake)
            whole = f"whole {currency_name()} from {format_money(CENTS)}"
            raise InputError(f"A side bet is in {whole}, and {amount} is not.")
        table = pay_table(name, pays)
        usual = SIDE_BETS[name].usual_odds
        unusual = tuple((line, odds) for line, odds in table.items() if odds != usual[line])
        set_fields(self, name=name, stake=stake, pays=unusual)

    @property
    def pay_table(self) -> PayTable:
        return {**SIDE_BETS[self.name].usual_odds, **dict(self.pays)}

    @property
    def waits(self) -> bool:
        """Whether the dealer must draw for it."""
        return SIDE_BETS[self.name].reads is Reads.DEALER_BUST

    def net(self, line: str | None) -> int:
        odds = self.pay_table[line] if line else 0
        return round(self.stake * odds) if odds else -self.stake


def pay_table(name: str, changes: PayTable | None = None) -> PayTable:
    """The bet's usual table with these changes, checked. Odds in halves keep the cents whole."""
    table = dict(SIDE_BETS[name].usual_odds)
    if changes is not None:
        check_kind(f"The pay table of {name}", changes, Mapping)
    for given, odds in (changes or {}).items():
        line = one_of(f"line of {name}", given, table)
        if not (is_number(odds) and 0 <= odds <= MAX_ODDS and not 2 * odds % 1):
            raise InputError(
                f"The odds for {line} must be a whole number or a half from 0 to {MAX_ODDS:,}, "
                f"not {quoted(odds)}."
            )
        table[line] = odds if odds % 1 else int(odds)
    return table
