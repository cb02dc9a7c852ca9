"""The exact chance of each line of a side bet, from counting the deals by ranks and suits.

A bet's own `line_of` says what wins. It is asked once about each kind of deal, and its answers
are kept. This needs no kernel.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations_with_replacement, product
from math import perm, prod
from typing import NamedTuple

from game.analysis.composition import ranks_of
from game.core.cards import (
    ACE,
    RANK_NAMES,
    RANKS,
    STANDARD_PACK,
    SUITS,
    TEN,
    VALUES,
    Card,
    CardsLike,
    as_cards,
)
from game.core.dealer import Dealer, dealer_of
from game.core.errors import InputError, OutOfCardsError, as_tuple
from game.core.rules import Rules
from game.core.side_bets import SIDE_BETS, Reads, SideCards
from game.core.totals import Total
from game.core.wording import plural


class SuitedShoe:
    """Each card of a rank that is left is as likely as any other to be one that went unsuited."""

    def __init__(self, cards: Iterable[Card] | Counter[Card], unsuited: Iterable[int] = ()) -> None:
        """`unsuited` has the rank of each of the `cards` that has gone with its suit unknown."""
        self.counts, gone = Counter(cards), Counter(unsuited)
        self.pools = {rank: sum(self.counts[Card(rank, suit)] for suit in SUITS) for rank in RANKS}
        """By rank, the cards that may be in the shoe."""
        self.ranks = {rank: pool - gone[rank] for rank, pool in self.pools.items()}
        """By rank, how many of those are."""
        self.unsuited = gone.total()
        self.size = sum(self.ranks.values())
        self.cards_left: int | None = self.size
        """For showing. None for infinite decks, whose size is only a stand-in."""

    @staticmethod
    def after(rules: Rules, seen: CardsLike) -> "SuitedShoe":
        known, unsuited = _by_suit(seen)
        rules.pack.check([*known, *(Card(rank, SUITS[0]) for rank in unsuited)])
        if rules.is_infinite and not (known or unsuited):
            shoe = SuitedShoe(Counter(dict.fromkeys(rules.pack.cards, rules.deck_count)))
            shoe.cards_left = None
            return shoe
        left = Counter(rules.shoe_cards)
        holds = f"A shoe of {plural(rules.finite_decks, 'deck')} holds only"
        for card, count in Counter(known).items():
            if count > left[card]:
                raise InputError(f"{holds} {left[card]} of the card {card}, not {count:,}.")
            left[card] -= count
        shoe = SuitedShoe(left.elements(), unsuited)
        for rank, count in shoe.ranks.items():
            if count < 0:
                tens = " Side bets go by rank, so name each J, Q and K." if rank == TEN else ""
                name, most = RANK_NAMES[rank - 1], rules.finite_decks * rules.pack.of_rank[rank]
                raise InputError(f"{holds} {most} of the card {name}, not {most - count:,}.{tens}")
        return shoe

    def share_left(self, rank: int, cards: int) -> float:
        """The chance that so many particular cards of a rank's pool are all still in the shoe."""
        ways = perm(self.ranks[rank], cards)
        return ways / perm(self.pools[rank], cards) if ways else 0


def _by_suit(cards: CardsLike) -> tuple[list[Card], list[int]]:
    """The cards that were given with a suit, and the ranks of the others."""
    words = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    given = as_tuple("The cards", words)
    known, unsuited = [], []
    for text, card in zip(given, as_cards(given), strict=True):
        if isinstance(text, int) or (isinstance(text, str) and _is_bare_rank(text)):
            unsuited.append(card.rank)
        else:
            known.append(card)
    return known, unsuited


def _is_bare_rank(text: str) -> bool:
    return text.strip().upper() in {*RANK_NAMES, "T"}


_CARDS_IN_A_DEAL = 4
_POINTS_FOR_A_DEALER = 37
"""The 17 that end any dealer's hand, after two tens have gone to a player."""
_Chances = Iterator[tuple[str | None, float]]


def line_chances(name: str, shoe: SuitedShoe, rules: Rules) -> dict[str, float]:
    """For each line, the chance that it is the best that the cards make."""
    if shoe.size < _CARDS_IN_A_DEAL:
        raise OutOfCardsError(
            f"A deal takes {_CARDS_IN_A_DEAL} cards, and the shoe has only {shoe.size} left."
        )
    counts: dict[Reads, Callable[[str, SuitedShoe], _Chances]] = {
        Reads.TWO_CARDS: _by_two,
        Reads.POKER_HAND: _by_three,
        Reads.MATCHES: _by_matches,
        Reads.DEALER_BUST: partial(_by_busts, dealer=dealer_of(rules)),
    }
    chances = dict.fromkeys(SIDE_BETS[name].usual_odds, 0.0)
    for line, chance in counts[SIDE_BETS[name].reads](name, shoe):
        if line:
            chances[line] += chance
    return chances


def _by_three(name: str, shoe: SuitedShoe) -> _Chances:
    # By a rank and how many of it are dealt: the ways to deal them in each suit, and in any.
    in_suits, in_all = {}, {}
    for rank in RANKS:
        for cards in (1, 2, 3):
            share = shoe.share_left(rank, cards)
            counts = (shoe.counts[Card(rank, suit)] for suit in SUITS)
            in_suits[rank, cards] = [share * perm(count, cards) for count in counts]
            in_all[rank, cards] = perm(shoe.ranks[rank], cards)
    deals = perm(shoe.size, 3)
    for parts, orders, suited_line, mixed_line in _three_card_kinds(name):
        suited = sum(map(prod, zip(*map(in_suits.__getitem__, parts), strict=True)))
        yield suited_line, orders * suited / deals
        if mixed_line:
            mixed = prod(map(in_all.__getitem__, parts)) - suited
            yield mixed_line, orders * max(mixed, 0) / deals


@cache
def _three_card_kinds(
    name: str,
) -> list[tuple[tuple[tuple[int, int], ...], int, str | None, str | None]]:
    """For each three ranks: each with its number, their orders, and the lines suited and not."""
    kinds, line_of = [], SIDE_BETS[name].line_of
    suit, other = SUITS[0], SUITS[1]
    for ranks in combinations_with_replacement(RANKS, 3):
        first, second, up = (Card(rank, suit) for rank in ranks)
        suited = line_of(SideCards(first, second, [up]))
        mixed = line_of(SideCards(first, second, [Card(up.rank, other)]))
        parts = tuple(Counter(ranks).items())
        kinds.append((parts, perm(3, len(parts) - 1), suited, mixed))
    return kinds


def _by_two(name: str, shoe: SuitedShoe) -> _Chances:
    deals = perm(shoe.size, 2)
    for first, second, line, with_blackjack in _winning_twos(name):
        count = shoe.counts[first]
        ways: float = perm(count, 2) if first == second else 2 * count * shoe.counts[second]
        for rank in {first.rank, second.rank}:
            ways *= shoe.share_left(rank, 2 if first.rank == second.rank else 1)
        blackjack = _blackjack_chance(shoe, first, second) if with_blackjack != line else 0
        yield line, ways * (1 - blackjack) / deals
        yield with_blackjack, ways * blackjack / deals


@cache
def _winning_twos(name: str) -> list[tuple[Card, Card, str | None, str | None]]:
    """Each two cards that can win, and their lines without and with a dealer blackjack."""
    twos, line_of = [], SIDE_BETS[name].line_of
    dealers = as_cards("A 9"), as_cards("A K")
    for first, second in combinations_with_replacement(STANDARD_PACK.cards, 2):
        line, with_blackjack = (line_of(SideCards(first, second, each)) for each in dealers)
        if line or with_blackjack:
            twos.append((first, second, line, with_blackjack))
    return twos


def _blackjack_chance(shoe: SuitedShoe, *held: Card) -> float:
    def left(value: int) -> int:
        in_shoe = sum(shoe.ranks[rank] for rank in ranks_of(value))
        return max(0, in_shoe - sum(card.value == value for card in held))

    return 2 * left(ACE) * left(TEN) / perm(shoe.size - len(held), 2)


def _by_matches(name: str, shoe: SuitedShoe) -> _Chances:
    line_of, deals = SIDE_BETS[name].line_of, perm(shoe.size, 3)
    up, alike, unlike = as_cards("As Ah 2s")
    twos = product((up, alike, unlike), repeat=2)
    lines = {(first, second): line_of(SideCards(first, second, [up])) for first, second in twos}
    # Up cards that leave the same numbers behind have the same chances.
    for (rank, count), ups in Counter((card.rank, n) for card, n in shoe.counts.items()).items():
        left = {
            up: count - 1,
            alike: shoe.pools[rank] - count,
            unlike: shoe.size - shoe.ranks[rank],
        }
        for (first, second), line in lines.items():
            ways = ups * count * left[first] * (left[second] - (first == second))
            of_rank = 3 - (first, second).count(unlike)
            yield line, ways * shoe.share_left(rank, of_rank) / deals


class _Bust(NamedTuple):
    """The dealer's cards before the last, in any order, and what the last must be worth."""

    held: tuple[tuple[int, int], ...]
    """Each value, and how many of it."""
    size: int
    orders: int
    last: range
    line: str | None


def _by_busts(name: str, shoe: SuitedShoe, dealer: Dealer) -> _Chances:
    """The players' cards change no chance, as they are taken without sight of the dealer's."""
    left = {value: sum(shoe.ranks[rank] for rank in ranks_of(value)) for value in VALUES}
    if sum(value * count for value, count in left.items()) < _POINTS_FOR_A_DEALER:
        title = SIDE_BETS[name].title
        raise OutOfCardsError(f"Too few cards are left to be sure of a dealer's hand for {title}.")
    for held, size, orders, last, line in _busts(name, dealer):
        if ways := prod([perm(left[value], count) for value, count in held]):
            busting = sum(map(left.__getitem__, last)) - sum(n for of, n in held if of in last)
            yield line, orders * ways * busting / perm(shoe.size, size + 1)


@cache
def _busts(name: str, dealer: Dealer) -> list[_Bust]:
    busts, line_of, worth = [], SIDE_BETS[name].line_of, STANDARD_PACK.card_worth
    plus = cache(Total.plus)
    drawing: Counter[tuple[tuple[int, ...], Total]] = Counter({((), Total()): 1})
    while drawing:
        shorter, drawing = drawing, Counter()
        for (values, total), orders in shorter.items():
            after = {value: plus(total, value) for value in VALUES}
            for value in VALUES:
                if dealer.draws(after[value]):
                    drawing[tuple(sorted((*values, value))), after[value]] += orders
            if last := [value for value in VALUES if after[value].bust]:
                cards = [worth(value) for value in (*values, TEN)]
                line = line_of(SideCards(cards[0], cards[0], cards))
                held = tuple(Counter(values).items())
                busts.append(_Bust(held, len(values), orders, range(last[0], TEN + 1), line))
    return busts
