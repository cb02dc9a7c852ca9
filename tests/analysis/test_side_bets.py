"""The side bets' exact figures, against outside figures and against every deal of small shoes."""

from collections import Counter
from itertools import permutations, product
from math import perm, sqrt
from random import Random

import pytest

from game.analysis.side_bet_deals import SuitedShoe, line_chances
from game.core.cards import STANDARD_PACK, SUITS, parse_cards
from game.core.dealer import dealer_of
from game.core.errors import InputError
from game.core.rules import BOOK
from game.core.side_bets import SIDE_BETS, SideCards
from game.core.totals import total_of
from tests.support.reference import each_row
from tests.support.soak import seeds
from upcard import side_bet_odds

EVERY_LINE = "Qh Qh Qh Qd Qs Qs Kh Ah As"
ON_FIRST_CARDS = [name for name in SIDE_BETS if name != "buster"]


def enumerated(name, cards):
    """Deals every two cards, up card and hole card."""
    lines = Counter(
        SIDE_BETS[name].line_of(SideCards(first, second, (up, hole)))
        for first, second, up, hole in permutations(cards, 4)
    )
    return {line: lines[line] / perm(len(cards), 4) for line in SIDE_BETS[name].usual_odds}


@each_row("side-bets")
def test_the_reference_figures(row):
    found = {
        name: side_bet_odds({"decks": row["decks"]}, name, seen=row["seen"]).ev
        for name in row["ev"]
    }
    assert found == pytest.approx(row["ev"], abs=1e-11)


@pytest.mark.parametrize(
    ("rules", "name", "edge"),
    [("vegas-h17", "buster", 6.2143), ("spanish-21", "match-the-dealer", 3.0555)],
)
def test_published_house_edges(rules, name, edge):
    assert -100 * side_bet_odds(rules, name).ev == pytest.approx(edge, abs=5e-5)


def busts(rules, held, cards):
    """Draws every hand of the dealer's, card by card."""
    if not dealer_of(rules).draws(total_of(held)):
        return Counter({SIDE_BETS["buster"].line_of(SideCards(None, None, held)): 1})
    lines = Counter()
    for card, count in cards.items():
        for line, chance in busts(rules, [*held, card], cards - Counter([card])).items():
            lines[line] += chance * count / cards.total()
    return lines


@pytest.mark.parametrize("hits_soft_17", [False, True])
def test_buster_in_a_shoe_that_makes_every_line(hits_soft_17):
    rules = BOOK.change(dealer_hits_soft_17=hits_soft_17)
    cards = parse_cards("As As As As 2s 2s 2s 2s 3s 6s 6s Ks Ks")
    chances, drawn = (
        line_chances("buster", SuitedShoe(cards), rules),
        busts(rules, [], Counter(cards)),
    )
    assert all(chances.values())
    assert chances == pytest.approx({line: drawn[line] for line in chances}, abs=1e-14)


def test_buster_has_no_figure_where_the_dealer_may_run_out():
    with pytest.raises(InputError, match="Too few cards are left"):
        line_chances("buster", SuitedShoe(parse_cards("2 3 4 5 K")), BOOK)


@pytest.mark.parametrize("seen", ["10", "10h"])
def test_a_spanish_shoe_has_no_10_to_have_seen(seen):
    with pytest.raises(InputError, match="no 10s"):
        side_bet_odds("spanish-21", "21+3", seen=seen)


@pytest.mark.parametrize("name", ON_FIRST_CARDS)
def test_a_shoe_that_makes_every_line(name):
    cards = parse_cards(EVERY_LINE)
    chances = line_chances(name, SuitedShoe(cards), BOOK)
    assert all(chances.values())
    assert chances == pytest.approx(enumerated(name, cards), abs=1e-14)


@pytest.mark.parametrize("seed", seeds(2, 60))
def test_random_small_shoes(seed):
    rng = Random(seed)
    ranks = {1, 12, *rng.sample(range(1, 14), 3)}
    cards = rng.choices(
        [card for card in STANDARD_PACK.cards if card.rank in ranks], k=rng.randint(4, 11)
    )
    for name in ON_FIRST_CARDS:
        assert line_chances(name, SuitedShoe(cards), BOOK) == pytest.approx(
            enumerated(name, cards), abs=1e-14
        )


@pytest.mark.parametrize("name", SIDE_BETS)
def test_cards_without_a_suit_are_the_mean_over_every_card_that_they_could_be(name):
    rules, known = {"decks": 2}, "Qd Qd Qs As"
    queens = list(permutations(["Qh", "Qh", "Qc", "Qc", "Qs"], 2))
    ways = Counter((*sorted(two), "9" + suit) for two, suit in product(queens, SUITS))
    mean = Counter()
    for cards, count in ways.items():
        chances = side_bet_odds(rules, name, seen=f"{known} {' '.join(cards)}").chances
        mean.update({line: each * count / ways.total() for line, each in chances.items()})
    found = side_bet_odds(rules, name, seen=["q", *known.split(), 9, "Q"])
    assert (found.unsuited, found.cards_left) == (3, 97)
    assert found.chances == pytest.approx(dict(mean), abs=1e-14)


def test_a_pay_table_of_ones_own():
    # Of the 103 cards left of two decks, 1 matches in suit, 2 in colour and 4 in rank alone.
    found = side_bet_odds({"decks": 2}, "Perfect-Pairs", pays={"same suit": 2.5, "mixed": 0})
    ev = (2.5 + 2 * 12 - 100) / 103
    assert (found.ev, found.win_chance) == pytest.approx((ev, 3 / 103))
    assert found.sd == pytest.approx(sqrt((2.5**2 + 2 * 12**2 + 100) / 103 - ev**2))


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ("Qh 5 qh", "1 deck holds only 1 of the card Qh, not 2"),
        ("5h 5 5 5 5", "holds only 4 of the card 5, not 5"),
        ("10 " * 5, "4 of the card 10, not 5. Side bets go by rank"),
        ("5h 5x", "Card 2: Unknown card '5x'"),
        (STANDARD_PACK.cards[3:], "takes 4 cards, and the shoe has only 3 left"),
    ],
)
def test_a_shoe_that_cannot_be_is_refused(seen, cause):
    with pytest.raises(InputError, match=cause):
        side_bet_odds({"decks": 1}, "21+3", seen=seen)
