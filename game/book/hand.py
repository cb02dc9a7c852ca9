"""A hand of cards and the bet that rides on it."""

from collections.abc import Iterator

from game.book.bets import Bet, InvalidBet
from game.book.cards import Card, asCard, fromEngine, toEngine
from game.core.actions import Action, is_free
from game.core.cards import CardLike, parse_cards
from game.core.errors import InputError, check_kind
from game.core.hands import HandState, is_blackjack, state_of
from game.core.rules import BOOK


class Hand:
    def __init__(self, *cards: CardLike) -> None:
        """Cards may be given by name: Hand("10 6"), or Hand("10h", "6s")."""
        self.cards: list[Card] = []
        for each in cards:
            self.cards += fromEngine(parse_cards(each)) if isinstance(each, str) else [asCard(each)]
        self.bet: Bet | None = None
        self.splitDeclined = False
        self.rules = BOOK
        """The rules of the table that took its bet. They say what is a pair or a blackjack."""
        self.fromSplit = False
        self.doubles = 0
        """How often it has been doubled. Some tables then offer a rescue, or another double."""
        self.freeBet = False
        """Whether it is a split hand that holds a free bet and no money."""

    def add(self, card: CardLike) -> None:
        self.cards.append(asCard(card))

    def hard(self) -> int:
        """The total with every ace as 1."""
        return sum(card.hardValue() for card in self.cards)

    def soft(self) -> int:
        """The total with one ace as 11, even where that is over 21."""
        bonuses = (card.softValue() - card.hardValue() for card in self.cards)
        return self.hard() + max(bonuses, default=0)

    def value(self) -> int:
        """The best total: an ace is 11 unless that would bust the hand."""
        return self._state().total.points

    def size(self) -> int:
        return len(self.cards)

    def blackjack(self) -> bool:
        return is_blackjack(self.rules, self._state())

    def busted(self) -> bool:
        return self._state().total.bust

    def splittable(self) -> bool:
        """Whether the hand is a pair. The table may still forbid the split."""
        return bool(self._state().pair)

    def doublesFree(self) -> bool:
        """Whether the house would put up the bet for a double."""
        return is_free(self.rules, self._state(), Action.DOUBLE)

    def splitsFree(self) -> bool:
        return self.splittable() and is_free(self.rules, self._state(), Action.SPLIT)

    def getUpCard(self) -> Card:
        if not self.cards:
            raise InputError("The hand has no cards yet.")
        return self.cards[0]

    def setBet(self, bet: Bet) -> None:
        check_kind("A hand's bet", bet, Bet)
        self.bet = bet

    def getBet(self) -> Bet:
        if self.bet is None:
            raise InvalidBet("This hand has no bet: place one with table.placeBet(bet, hand).")
        return self.bet

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"Hand({', '.join(map(repr, self.cards))})"

    def _state(self) -> HandState:
        cards = list(map(toEngine, self.cards))
        return state_of(self.rules, cards, hands=2 if self.fromSplit and cards else 1)


def checkHand(hand: Hand) -> Hand:
    check_kind("The hand", hand, Hand)
    return hand
