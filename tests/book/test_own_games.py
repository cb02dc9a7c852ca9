"""Subclasses of the book's game, such as its chapter on variant rules asks for."""

import pickle
import random
import warnings
from copy import deepcopy
from fractions import Fraction

import pytest

from game.book import (
    Ante,
    Bet,
    BlackjackGame,
    BlackjackPlayer,
    BlackjackTable,
    Card,
    EvenMoney,
    FiveCardCharlie,
    Hand,
    InvalidBet,
    Lose,
    OneDeckGame,
    Outcome,
    Push,
    Shoe,
    SimpleBlackjackPlayer,
    Simulator,
    Win,
)
from game.book.slips import PlayerWarning
from game.book.trace import Trace
from game.core.codec import dump, load
from game.core.errors import IllegalMoveError
from game.core.rules import BOOK, VEGAS
from game.formats.round_data import StoredRound
from game.play.replay import play_script
from tests.book.test_game import Reader
from tests.support.generators import random_chart, random_rules, random_seats


class Usual(BlackjackGame):
    """Overrides every step, and changes none."""

    def insurance(self):
        super().insurance()

    def fillHand(self, hand):
        super().fillHand(hand)

    def fillDealer(self):
        super().fillDealer()

    def check_winner(self, hand):
        return super().check_winner(hand)


class AsInTheBook(BlackjackGame):
    """Calls no inherited step: it asks the player itself, and draws from the shoe's iterator."""

    def insurance(self):
        hand = self.player.getFirstHand()
        if hand.blackjack() and self.player.evenMoney(hand):
            hand.ante.outcome = EvenMoney
        else:
            self.player.insurance(hand)

    def fillHand(self, hand):
        cards = iter(self.shoe)
        while hand.value() < 21:
            if hand.player.doubleDown(hand):
                hand.add(next(cards))
                return
            if not hand.player.hit(hand):
                return
            hand.add(next(cards))

    def fillDealer(self):
        while self.dealer.value() <= 16:
            self.dealer.add(self.shoe.cards.pop(0))

    def check_winner(self, hand):
        if self.dealer.blackjack():
            return Push if hand.blackjack() else Ante
        if hand.blackjack():
            return Outcome("Blackjack", 1.5)
        if self.dealer.busted() or hand.value() > self.dealer.value():
            return Outcome("Winner", 1)
        return Outcome("Push", 0) if hand.value() == self.dealer.value() else Ante


class HitsSoft17(BlackjackGame):
    def fillDealer(self):
        while self.dealer.value() < 17 or (self.dealer.value(), self.dealer.hard()) == (17, 7):
            self.deal(self.dealer)


class TiesLose(BlackjackGame):
    def check_winner(self, hand):
        outcome = super().check_winner(hand)
        return Lose if outcome == Push and not hand.blackjack() else outcome


class SixToFive(BlackjackGame):
    def check_winner(self, hand):
        outcome = super().check_winner(hand)
        return Outcome("Blackjack", Fraction(6, 5)) if outcome.name == "Blackjack" else outcome


def stakes(kind, rules, seed=1, rounds=400, chart="basic", **table):
    game = kind(Shoe(rules.decks, seed=seed), BlackjackTable(rules), **table)
    player = SimpleBlackjackPlayer(game.table)
    player.chart = chart
    simulator = Simulator(game, player)
    simulator.initDuration, simulator.initStake = rounds, 10_000
    return simulator.session()


def played(kind, cards, player=SimpleBlackjackPlayer, *given, rules=BOOK, trace=None):
    game = kind(Shoe.stacked(cards), BlackjackTable(rules))
    seated = player(game.table, *given)
    game.cycle(seated, trace)
    return game, seated


def game_with(**methods):
    return type("Mine", (BlackjackGame,), methods)


@pytest.mark.parametrize("seed", range(30))
def test_overrides_that_change_nothing_earn_the_same_at_any_table(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    how = {"chart": random_chart(rng, rules), "seats": random_seats(rng), "rounds": 60}
    assert stakes(Usual, rules, seed, **how) == stakes(BlackjackGame, rules, seed, **how)


@pytest.mark.parametrize("takes", [False, True])
def test_a_game_written_as_the_book_describes_earns_the_same(takes):
    chart = SimpleBlackjackPlayer(BlackjackTable()).chart
    chart.insurance = chart.even_money = takes
    how = {"chart": chart, "rounds": 1500}
    assert stakes(AsInTheBook, BOOK, **how) == stakes(BlackjackGame, BOOK, **how)


@pytest.mark.parametrize(
    ("kind", "table", "changes"),
    [
        (OneDeckGame, BOOK.change(decks=1), {"blackjack_pays": "6:5"}),
        (FiveCardCharlie, VEGAS, {"charlie": 5}),
        (HitsSoft17, VEGAS, {"dealer_hits_soft_17": True}),
        (TiesLose, VEGAS, {"dealer_wins_ties": "all"}),
        (SixToFive, VEGAS, {"blackjack_pays": "6:5"}),
        (game_with(ruleChanges={"max_hands": 1}), VEGAS, {"max_hands": 1}),
    ],
)
def test_a_variant_earns_what_the_same_rules_earn(kind, table, changes):
    own = stakes(kind, table)
    assert own == stakes(BlackjackGame, table.change(**changes)) != stakes(BlackjackGame, table)


def test_a_variant_leaves_a_shared_table_as_it_was():
    game, player = played(OneDeckGame, "A 5 K 5")
    BlackjackGame(Shoe.stacked("A 5 K 5"), game.table).cycle(player)
    assert (player.stake, game.table.rules) == (513.5, BOOK)


@pytest.mark.parametrize(
    ("kind", "cards", "dealer", "outcome"),
    [
        (OneDeckGame, "A K", "10 9", "Blackjack (6:5)"),
        (FiveCardCharlie, "2 2 3 3 4", "10 K", "Win (1:1)"),
        (BlackjackGame, "2 2 3 3 4", "10 K", "Lose (-1:1)"),
        (BlackjackGame, "10 2", "10 6 K", "Win (1:1)"),
        (BlackjackGame, "A K", "A Q", "Push (0:1)"),
    ],
)
def test_check_winner_needs_no_round(kind, cards, dealer, outcome):
    game = kind(Shoe(1), BlackjackTable())
    game.dealer = Hand(dealer)
    assert str(game.check_winner(Hand(cards))) == outcome


@pytest.mark.parametrize(
    ("outcome", "cards", "results"),
    [
        (Outcome("Thirds", Fraction(1, 3)), "10 10 9 10", [("Thirds", Fraction(10, 3))]),
        (Outcome("Half back", -0.5), "10 10 9 10", [("Half back", -5)]),
        (Ante, "10 9 10 10", [("Ante", 10)]),
        (Ante, "10 10 10 10", [("Lose", -10)]),
        (Push, "10 9 10 10", []),
    ],
)
def test_the_player_is_told_of_the_games_outcome(outcome, cards, results):
    _, player = played(game_with(check_winner=lambda *_: outcome), cards, Reader)
    assert player.results == results
    assert player.stake == 500 + Fraction(sum(net for _, net in results) * 100 // 1, 100)


def test_an_outcome_may_work_out_its_own_winnings():
    class Capped(Outcome):
        def winAmount(self, amount):
            return min(amount * self.odds, 25)

    _, player = played(game_with(check_winner=lambda *_: Capped("Prize", 9)), "10 10 9 10")
    assert player.stake == 525


def test_each_step_gets_each_hand_and_a_bust_is_not_judged():
    heard = []

    class Listens(BlackjackGame):
        def fillHand(self, hand):
            heard.append(f"fill {hand}")
            super().fillHand(hand)

        def check_winner(self, hand):
            heard.append(f"judge {hand} against {self.dealer}")
            return Win

    game, player = played(Listens, "8s 10s 8h 6s 5s Ks 9s 4s")
    assert heard == [
        "fill Hand(8♠, 5♠)",
        "fill Hand(8♥, 9♠)",
        "judge Hand(8♥, 9♠) against Hand(10♠, 6♠, 4♠)",
    ]
    assert (player.stake, game.dealer.value()) == (500, 20)


def test_what_a_game_does_not_offer_is_declined():
    silent = game_with(
        insurance=lambda _: None, fillHand=lambda *_: None, fillDealer=lambda _: None
    )
    game, player = played(silent, "10 A 5 2", Reader, "insure hit", trace=(trace := Trace()))
    assert (player.offers, player.stake, game.dealer.size()) == ([], 510, 2)
    assert "The game chose to stand." in str(trace)


def test_a_game_may_choose_the_card():
    game, _ = played(game_with(fillDealer=lambda self: self.dealer.add("5c")), "10 10 9 6 K")
    assert (game.dealer.value(), len(game.shoe)) == (21, 1)


def test_a_ruled_round_is_stored_and_played_again():
    game, _ = played(
        game_with(fillDealer=lambda _: None, check_winner=lambda *_: Outcome("Gift", 3)),
        "10 10 9 6",
    )
    again = play_script(load(StoredRound, dump(game.lastRound.record(), StoredRound)))
    assert (again.events, again.net) == (game.lastRound.events, 1500)


def forever(game, hand=None):
    while True:
        game.deal(hand or game.dealer)


@pytest.mark.parametrize(
    ("method", "fault", "cause"),
    [
        ("check_winner", lambda *_: None, "must return an Outcome"),
        ("check_winner", lambda *_: Outcome("Loss", 0), "lose nothing"),
        ("check_winner", lambda *_: Outcome("Lottery", 10**9), "at most 1,000"),
        ("check_winner", lambda game, _: game.dealer.add("5"), "in fillDealer"),
        ("fillHand", lambda _, hand: hand.cards.append(Card(2, Card.Clubs)), "self.deal"),
        ("fillHand", lambda _, hand: hand.player.placeDouble(hand), "must be \\$5"),
        ("fillHand", forever, "takes no more cards"),
        ("fillDealer", forever, "takes no more cards"),
        ("fillDealer", lambda game: game.deal(game.player.hands[0]), "its own fillHand"),
    ],
)
def test_a_fault_in_a_game_is_named_and_costs_nothing(method, fault, cause):
    game = game_with(**{method: fault})(Shoe.stacked("10 10 9 10 5 5 5"), BlackjackTable())
    player = SimpleBlackjackPlayer(game.table)
    with pytest.raises((InvalidBet, IllegalMoveError), match=cause):
        game.cycle(player)
    assert (player.stake, len(game.shoe), game.table.bets) == (500, 7, [])


def test_a_step_outside_a_round_is_refused():
    with pytest.raises(IllegalMoveError, match="call cycle"):
        BlackjackGame(Shoe(), BlackjackTable()).fillHand(Hand("10 2"))


class Unshuffled(Shoe):
    def shuffle(self):
        self.cards[:4] = Hand("A 5 K 5").cards


class Known(Shoe):
    def __iter__(self):
        return iter(Hand("A 5 K 5").cards)


def arranged():
    shoe = Shoe(seed=1)
    shoe.shuffle()
    shoe.cards[:4] = Hand("A 5 K 5").cards
    return shoe


@pytest.mark.parametrize("make", [Unshuffled, Known, arranged])
def test_a_shoe_may_be_given_an_order(make):
    game = BlackjackGame(make(), BlackjackTable())
    game.cycle(player := BlackjackPlayer(game.table))
    assert player.stake == 507.5


def test_cards_taken_from_a_shoe_stay_out():
    shoe = Shoe(1, seed=1)
    shoe.cards = [card for card in shoe.cards if card.rank != 5]
    game, seen = BlackjackGame(shoe, BlackjackTable()), set()
    for _ in range(60):
        game.cycle(BlackjackPlayer(game.table))
        seen |= {card.rank for card in game.table.seen}
    assert seen == set(range(1, 14)) - {5}


BOOKS_METHODS = {
    BlackjackGame: "cycle insurance fillHand check_winner",
    BlackjackPlayer: "newGame placeBets getFirstHand __iter__ evenMoney insurance split doubleDown"
    " hit playing win lose",
    BlackjackTable: "placeBet",
    Hand: "hard soft add value size blackjack busted __iter__ splittable getUpCard setBet getBet",
    Card: "hardValue softValue offerInsurance",
    Shoe: "shuffle __iter__",
    Bet: "winAmount loseAmount",
    Simulator: "session",
}


@pytest.mark.parametrize(
    ("base", "name"),
    [(base, name) for base, names in BOOKS_METHODS.items() for name in names.split()],
)
def test_every_override_is_called_or_reported(base, name):
    calls = []

    def method(self, *given):
        calls.append(name)
        return getattr(base, name)(self, *given)

    with warnings.catch_warnings(record=True) as reports:
        warnings.simplefilter("always")
        kinds = {each: each for each in BOOKS_METHODS} | {
            base: type("Mine", (base,), {name: method})
        }

    class Bettor(kinds[BlackjackPlayer]):
        def newGame(self):
            super().newGame()
            self.hands.append(kinds[Hand]())

        def placeBets(self):
            if base is not Hand:
                return super().placeBets()
            return self.table.placeBet(Bet(5, Ante), self.hands[0])

    game = kinds[BlackjackGame](kinds[Shoe](seed=2), kinds[BlackjackTable]())
    simulator = kinds[Simulator](game, Bettor(game.table))
    simulator.samples, simulator.initDuration = 1, 600
    simulator.gather()
    said = [str(each.message) for each in reports if each.category is PlayerWarning]
    assert calls or said[0].startswith(f"A game never calls Mine.{name}.")


@pytest.mark.parametrize(
    ("name", "meant"), [("checkWinner", "check_winner"), ("fill_hand", "fillHand")]
)
def test_a_misspelt_step_is_reported(name, meant):
    with pytest.warns(PlayerWarning, match=f"Did you mean {meant}"):
        game_with(**{name: lambda self, hand: None})


@pytest.mark.parametrize("kind", [BlackjackGame, TiesLose])
@pytest.mark.parametrize("copied", [deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_of_a_game_plays_on_alike(kind, copied):
    game = kind(Shoe(seed=1), BlackjackTable())
    simulator = Simulator(game, SimpleBlackjackPlayer(game.table))
    simulator.session()
    assert copied(simulator).session() == simulator.session()
