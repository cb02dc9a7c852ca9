"""The shoe: its seed, its cut card and its stacked cards."""

import random

import pytest

from game.core.cards import STANDARD_PACK, parse_cards
from game.core.errors import OutOfCardsError
from game.core.shoe import Shoe, shuffle


def deal(shoe, count, shuffle_after=0):
    shoe.begin_round(shuffle_after)
    return [shoe.draw() for _ in range(count)]


def test_a_shoe_holds_whole_decks():
    assert sorted(deal(Shoe(decks=3), 156)) == sorted(STANDARD_PACK.cards * 3)


def test_the_seed_decides_every_shuffle():
    first, same, other = (
        [deal(s, 20), deal(s, 20)] for s in (Shoe(decks=1, seed=n) for n in (7, 7, 8))
    )
    assert first == same
    assert first[0] != first[1]
    assert first[0] != other[0]


@pytest.mark.parametrize(("dealt", "shuffles"), [(29, False), (30, True)])
def test_the_cut_card(dealt, shuffles):
    shoe = Shoe(decks=1)
    deal(shoe, dealt)
    assert shoe.begin_round(30) is shuffles
    assert len(shoe.cards) == (52 if shuffles else 52 - dealt)


def test_an_empty_shoe_shuffles_its_discards_and_not_the_table():
    shoe = Shoe(decks=1, seed=1)
    discards = deal(shoe, 48)
    on_table = deal(shoe, 52, shuffle_after=51)
    assert sorted(on_table[4:]) == sorted(discards)


def test_stacked_cards_come_first_and_use_up_their_ranks():
    dealt = deal(Shoe(decks=1, stack=parse_cards("As Ah 8c")), 52)
    assert dealt[:3] == parse_cards("As Ah 8c")
    assert sorted(card.rank for card in dealt) == sorted(card.rank for card in STANDARD_PACK.cards)


def test_a_shoe_of_no_decks_ends_with_its_stack():
    with pytest.raises(OutOfCardsError):
        deal(Shoe(decks=0, stack=parse_cards("A 2")), 3)


@pytest.mark.parametrize("size", [0, 1, 2, 64, 65, 416])
def test_the_shuffle_is_the_standard_librarys(size):
    ours, theirs = list(range(size)), list(range(size))
    shuffle(ours, random.Random(size))
    random.Random(size).shuffle(theirs)
    assert ours == theirs
