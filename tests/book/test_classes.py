"""The book's small classes, as a reader's own unit tests would use them."""

import random
from fractions import Fraction

import pytest

from game.book import (
    AceCard,
    Ante,
    Bet,
    Blackjack,
    BlackjackGame,
    BlackjackPlayer,
    BlackjackTable,
    Card,
    Deck,
    EvenMoney,
    FaceCard,
    Hand,
    Insurance,
    InvalidBet,
    Outcome,
    Shoe,
    card_factory,
)
from game.core.errors import InputError


def hand(cards):
    return Hand(*Shoe.stacked(cards))


def test_card_values():
    cards = [Card(rank, Card.Spades) for rank in (Card.Ace, 2, 10, Card.Jack, Card.King)]
    assert [card.hardValue() for card in cards] == [1, 2, 10, 10, 10]
    assert [card.softValue() for card in cards] == [11, 2, 10, 10, 10]
    assert [card.offerInsurance() for card in cards] == [True, False, False, False, False]


@pytest.mark.parametrize(("rank", "suit"), [(0, "♠"), (14, "♠"), ("A", "♠"), (1, "cups")])
def test_a_bad_card(rank, suit):
    with pytest.raises(InputError, match="A card's"):
        Card(rank, suit)


@pytest.mark.parametrize(
    ("cards", "totals", "flags"),
    [
        ("A K", (1 + 10, 21, 21), (True, False, False)),
        ("A A", (2, 12, 12), (False, False, True)),
        ("A K 5", (16, 26, 16), (False, False, False)),
        ("7 7 7", (21, 21, 21), (False, False, False)),
        ("K Q", (20, 20, 20), (False, False, False)),
        ("K Q 2", (22, 22, 22), (False, True, False)),
        ("", (0, 0, 0), (False, False, False)),
    ],
)
def test_a_hand(cards, totals, flags):
    held = hand(cards)
    assert (held.hard(), held.soft(), held.value()) == totals
    assert (held.blackjack(), held.busted(), held.splittable()) == flags


def test_a_hand_takes_cards_and_its_tables_idea_of_a_pair():
    held = hand("Ks")
    held.add(Card(Card.Queen, Card.Hearts))
    BlackjackTable("vegas").placeBet(Bet(5, Ante), held)
    assert (held.size(), held.getUpCard(), held.splittable()) == (2, Card(13, Card.Spades), True)


@pytest.mark.parametrize(("make", "decks"), [(Deck, 1), (lambda **how: Shoe(2, **how), 2)])
def test_shuffling_is_seeded_by_argument_or_afterwards(make, decks):
    piles = [make(seed=3), make(rng=random.Random(3)), make(), make(seed=4)]
    piles[2].rng.seed(3)
    for pile in piles:
        pile.shuffle()
    first, second, third, other = map(list, piles)
    assert first == second == third != other
    assert (len(first), len(set(first))) == (52 * decks, 52)


def test_a_stacked_shoe_takes_cards_names_or_a_string():
    cards = [Card(8, Card.Clubs), Card(Card.Ace, Card.Hearts)]
    for given in (cards, ["8c", "A♥"], "8c, ah", iter([cards[0], "Ah"])):
        assert list(Shoe.stacked(given)) == cards


def test_bets_pay_exactly_and_return_their_stake():
    paid = [Bet(5, outcome).winAmount() for outcome in (Ante, EvenMoney, Insurance, Blackjack)]
    assert paid == [10, 10, 15, Fraction(25, 2)]
    assert type(Bet(10, Blackjack).winAmount()) is int
    assert Bet(0.1 + 0.2, Ante).loseAmount() == Fraction(3, 10)


def test_outcomes_compare_by_name():
    assert {Outcome("Blackjack", Fraction(6, 5)), Outcome("Even Money", 1)} == {
        Blackjack,
        EvenMoney,
    }
    assert Ante != EvenMoney


@pytest.mark.parametrize("amount", [4, 501, 7.5, 0, -5, float("nan"), "10", None])
def test_the_table_refuses_a_bad_ante(amount):
    table = BlackjackTable()
    with pytest.raises(InvalidBet):
        table.placeBet(Bet(amount, Ante), Hand())
    assert table.bets == []


def test_an_ante_is_tied_to_its_hand_and_insurance_is_not():
    table, held, ante, side = BlackjackTable(), Hand(), Bet(5, Ante), Bet(2.5, Insurance)
    table.placeBet(ante, held)
    table.placeBet(side, held)
    assert (held.getBet(), table.bets) == (ante, [ante, side])
    assert (table.minimum, table.limit) == (5, 500)
    with pytest.raises(InvalidBet, match="already"):
        table.placeBet(ante, Hand())
    with pytest.raises(InvalidBet, match="Only an Ante or Insurance"):
        table.placeBet(Bet(5, Blackjack), held)


def test_the_card_classes_and_their_factory():
    made = [card_factory(rank, "♡") for rank in (1, 2, 10, 11, 13)]
    assert list(map(type, made)) == [AceCard, Card, Card, FaceCard, FaceCard]
    assert made == sorted(set(made)) == [Card(card.rank, Card.Hearts) for card in made]
    assert [str(card) for card in made] == ["A♥", "2♥", "10♥", "J♥", "K♥"]
    assert Hand(AceCard(1, Card.Clubs), FaceCard(12, Card.Clubs)).blackjack()
    assert sum(isinstance(card, FaceCard) for card in Deck()) == 12
    for kind, rank in ((FaceCard, 10), (AceCard, 11)):
        with pytest.raises(InputError, match=f"not {rank}"):
            kind(rank, Card.Clubs)


@pytest.mark.parametrize(("decks", "stop", "dealt"), [(5, 1, 208), (8, 2.5, 286), (1, 1, 51)])
def test_a_shoe_leaves_decks_undealt(decks, stop, dealt):
    shoe = Shoe(decks, stop)
    assert (shoe.stopDeal, len(shoe.cards), len(list(shoe))) == (stop, 52 * decks, dealt)
    assert BlackjackGame(shoe, BlackjackTable()).rules.shuffle_after == dealt


def test_a_seed_in_the_place_of_the_undealt_decks_is_named():
    with pytest.raises(InputError, match="seed=1"):
        Shoe(6, 42)


def test_a_hand_knows_its_ante_and_its_player():
    player = BlackjackPlayer(BlackjackTable())
    player.placeBets()
    first = player.getFirstHand()
    assert (first.player, first.ante, player.hand) == (player, player.table.bets[0], [first])
    player.hand = "a note of the reader's own"
    player.newGame()
    assert (player.hand, player.hands) == ("a note of the reader's own", [])
    player.hand = [first]
    assert list(player) == [first]
