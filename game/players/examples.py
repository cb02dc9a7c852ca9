"""Players for a reader to start from."""

from collections.abc import Mapping
from typing import NamedTuple


class Example(NamedTuple):
    title: str
    source: str


_FIRST = '''\
from game.book import SimpleBlackjackPlayer


class MyPlayer(SimpleBlackjackPlayer):
    """The book's simple player, with one better idea."""

    def doubleDown(self, hand):
        up = self.table.upCard.softValue()  # 2 to 11
        # The simple player never doubles against a weak up card.
        if hand.value() in (10, 11) and up <= 6:
            self.placeDouble(hand)
            return True
        return super().doubleDown(hand)
'''

_IF_STATEMENTS = '''\
from game.book import Ante, Bet, BlackjackPlayer, Card, Hand


class IfPlayer(BlackjackPlayer):
    """The simple player, one offer at a time."""

    def evenMoney(self, hand):
        return False

    def insurance(self, hand):
        return False

    def split(self, hand):
        if hand.cards[0].rank in (Card.Ace, 8):
            newHand = Hand()
            self.table.placeBet(Bet(hand.getBet().amountBet, Ante), newHand)
            return newHand
        hand.splitDeclined = True
        return None

    def doubleDown(self, hand):
        if hand.value() in (10, 11) and self.dealerIsStrong():
            hand.getBet().amountBet *= 2
            return True
        return False

    def hit(self, hand):
        if hand.value() >= 17:
            return False
        isSoft = hand.value() != hand.hard()
        if hand.value() <= 11 or isSoft:
            return True
        return self.dealerIsStrong()

    def dealerIsStrong(self):
        return self.table.upCard.softValue() >= 7
'''

_LOOKUP = '''\
from game.book import BlackjackPlayer

# The play against an up card of 2 to 6, and against 7 to the ace.
PLAYS = {
    ("hard", 10): ("hit", "double"),
    ("hard", 11): ("hit", "double"),
    **{("hard", total): ("stand", "hit") for total in range(12, 17)},
    **{("hard", total): ("stand", "stand") for total in range(17, 21)},
    **{("soft", total): ("stand", "stand") for total in range(17, 21)},
}
SPLITS = {1, 8}


class LookupPlayer(BlackjackPlayer):
    """The simple player again, with its decisions in a table."""

    def play(self, hand):
        kind = "hard" if hand.value() == hand.hard() else "soft"
        weak, strong = PLAYS.get((kind, hand.value()), ("hit", "hit"))
        return weak if self.table.upCard.softValue() <= 6 else strong

    def split(self, hand):
        if hand.cards[0].rank in SPLITS:
            return self.placeSplit(hand)
        return super().split(hand)

    def doubleDown(self, hand):
        if self.play(hand) == "double":
            self.placeDouble(hand)
            return True
        return False

    def hit(self, hand):
        return self.play(hand) != "stand"
'''

_COMPOSITION = '''\
from game.book import SimpleBlackjackPlayer
from game.strategy.presets import chart_preset


class CompositionPlayer(SimpleBlackjackPlayer):
    """Basic strategy, but it also looks at which cards make up the total."""

    def __init__(self, table):
        super().__init__(table)
        self.chart = chart_preset("basic")

    def hit(self, hand):
        up = self.table.upCard.hardValue()
        values = sorted(card.hardValue() for card in hand)
        # A long 16 has used up the small cards that could have saved it.
        if hand.hard() == 16 and hand.size() >= 3 and up == 10:
            return False
        # A 12 that holds a ten leaves one fewer card to bust on.
        if values == [2, 10] and up == 4:
            return True
        return super().hit(hand)
'''

_COUNTER = '''\
from game.book import Ante, Bet, SimpleBlackjackPlayer

HI_LO = {1: -1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, 10: -1}
RAMP = {2: 2, 3: 4, 4: 8, 5: 12}  # Base bets by true count.


class HiLoPlayer(SimpleBlackjackPlayer):
    """Counts the cards, and bets more when tens and aces are due."""

    def __init__(self, table):
        super().__init__(table)
        self.chart = "best"

    def trueCount(self):
        seen, rules = self.table.seen, self.table.rules
        missingTens = 52 * rules.decks - rules.shoe_size  # None, but in a Spanish shoe.
        running = sum(HI_LO[card.hardValue()] for card in seen) - missingTens
        return running * 52 // (rules.shoe_size - len(seen))

    def placeBets(self):
        wanted = self.baseBet * RAMP.get(min(self.trueCount(), 5), 1)
        amount = min(wanted, self.table.limit, int(self.stake))
        self.table.placeBet(Bet(amount, Ante), self.getFirstHand())

    def insurance(self, hand):
        if self.trueCount() >= 3:
            self.placeInsurance(hand)
            return True
        return False
'''

_TESTED = '''\
import unittest

from game.book import Ante, Bet, BlackjackTable, Hand
from game.book import SimpleBlackjackPlayer


class CarefulPlayer(SimpleBlackjackPlayer):
    """The simple player, but it stands on a long 16 against a 10."""

    def hit(self, hand):
        up = self.table.upCard.hardValue()
        if hand.hard() == 16 and hand.size() > 2 and up == 10:
            return False
        return super().hit(hand)


# Change a card in one of these tests, and press Run to see it fail.
class TestOffers(unittest.TestCase):
    def setUp(self):
        self.table = BlackjackTable()
        self.player = CarefulPlayer(self.table)

    def deal(self, cards, up):
        hand = Hand(cards)
        self.table.clear()
        self.table.placeBet(Bet(10, Ante), hand)
        self.table.upCard = up
        return hand

    def test_declines_even_money(self):
        hand = self.deal("A K", up="A")
        self.assertFalse(self.player.evenMoney(hand))

    def test_declines_insurance(self):
        hand = self.deal("10 9", up="A")
        self.assertFalse(self.player.insurance(hand))
        self.assertEqual(len(self.table.bets), 1)

    def test_splits_eights_but_not_nines(self):
        newHand = self.player.split(self.deal("8 8", up="6"))
        self.assertEqual(newHand.getBet().amountBet, 10)
        nines = self.deal("9 9", up="6")
        self.assertIsNone(self.player.split(nines))
        self.assertTrue(nines.splitDeclined)

    def test_doubles_11_against_a_strong_card(self):
        hand = self.deal("8 3", up="9")
        self.assertTrue(self.player.doubleDown(hand))
        self.assertEqual(hand.getBet().amountBet, 20)

    def test_hits_16_only_against_a_strong_card(self):
        for up, hits in [("6", False), ("7", True), ("K", True)]:
            with self.subTest(up=up):
                hand = self.deal("10 6", up)
                self.assertEqual(self.player.hit(hand), hits)


def test_stands_on_a_long_16():
    table = BlackjackTable()
    table.upCard = "10"
    hand = Hand("9 3 4")
    assert not CarefulPlayer(table).hit(hand)


if __name__ == "__main__":
    unittest.main()
'''

_GAME = '''\
from game.book import BlackjackGame, Outcome, Push


class HouseRules(BlackjackGame):
    """The dealer hits soft 17 and ties at 17 lose, but three sevens pay 3:1."""

    def fillDealer(self):
        dealer = self.dealer
        while dealer.value() < 17 or (dealer.value() == 17 and dealer.hard() == 7):
            self.deal(dealer)

    def check_winner(self, hand):
        if [card.rank for card in hand] == [7, 7, 7]:
            return Outcome("Three sevens", 3)
        outcome = super().check_winner(hand)
        if outcome == Push and hand.value() == 17:
            return Outcome("Tie at 17", -1)
        return outcome
'''

_BETTING = '''\
from game.book import SimpleBlackjackPlayer
from game.strategy.betting import BettingSystem


# To compare it with other systems, choose it under Betting in the Lab.
class DAlembert(BettingSystem):
    """One base bet more after a loss, and one less after a win."""

    start = 1  # The first state. A state is the next bet, in base bets.

    def after_win(self):
        return max(self.state - 1, 1)

    def after_loss(self):
        return self.state + 1


class SystemPlayer(SimpleBlackjackPlayer):
    def __init__(self, table):
        super().__init__(table)
        self.betting = DAlembert()
'''

EXAMPLES: Mapping[str, Example] = {
    "first": Example("A first subclass", _FIRST),
    "tests": Example("A player with unit tests", _TESTED),
    "if-statements": Example("The simple player, by if-statements", _IF_STATEMENTS),
    "lookup": Example("The simple player, by lookup", _LOOKUP),
    "composition": Example("A hand-composition player", _COMPOSITION),
    "counter": Example("A counter with its own bets", _COUNTER),
    "betting": Example("A betting system", _BETTING),
    "game": Example("A game with its own rules", _GAME),
}
