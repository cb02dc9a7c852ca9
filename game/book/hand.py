"""A hand of cards and the bet that rides on it."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from game.book.bets import Bet, InvalidBet
from game.book.cards import BY_THE_RULES, Card, asCard, fromEngine, toEngine
from game.book.slips import BookClass
from game.core.actions import Action, is_free
from game.core.cards import CardLike, parse_cards
from game.core.errors import InputError, check_kind
from game.core.hands import ONE_ANTE, HandStake, HandState, is_blackjack
from game.core.rules import BOOK, Rules
from game.play.rulebook import HandFacts, rulebook


class Hand(BookClass):
    PASSED_OVER: ClassVar = {
        **dict.fromkeys(("hard", "soft", "value", "size", "blackjack", "busted"), BY_THE_RULES),
        **dict.fromkeys(("add", "getUpCard", "__iter__"), "It keeps the hand's cards itself."),
        "splittable": "The rule split_by says what is a pair.",
    }

    ante: Bet | None = None
    player: Any = None
    """The `BlackjackPlayer` who holds it."""
    splitDeclined = False
    rules = BOOK
    """The rules of the table that took its bet. They say what is a pair or a blackjack."""
    fromSplit = False
    doubles = 0
    """How often it has been doubled. Some tables then offer a rescue, or another double."""
    freeBet = False
    """Whether it is a split hand that holds a free bet and no money."""
    _dealTo: Callable[["Hand", Card], None] | None = None
    """While a reader's own game plays it, a card that is added must go through the engine."""

    def __init__(self, *cards: CardLike) -> None:
        """Cards may be given by name: Hand("10 6"), or Hand("10h", "6s")."""
        self.cards: list[Card] = []
        for each in cards:
            self.cards += fromEngine(parse_cards(each)) if isinstance(each, str) else [asCard(each)]

    @property
    def bet(self) -> Bet | None:
        return self.ante

    @bet.setter
    def bet(self, bet: Bet | None) -> None:
        self.ante = bet

    def add(self, card: CardLike) -> None:
        if self._dealTo:
            self._dealTo(self, asCard(card))
        else:
            self.cards.append(asCard(card))

    def hard(self) -> int:
        """The total with every ace as 1."""
        total = 0
        for card in self.cards:
            total += card.hardValue()
        return total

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
        self.ante = bet

    def getBet(self) -> Bet:
        if self.ante is None:
            raise InvalidBet("This hand has no bet: place one with table.placeBet(bet, hand).")
        return self.ante

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"Hand({', '.join(map(repr, self.cards))})"

    def _state(self) -> HandState:
        """As the engine sees it."""
        return self._facts(self.rules, 2 if self.fromSplit else 1).state

    def _facts(self, rules: Rules, hands: int) -> HandFacts:
        """What these rules say of it, as one of so many `hands`."""
        is_plain = not (self.doubles or self.freeBet)
        stake = (
            ONE_ANTE if is_plain else HandStake(paid=int(not self.freeBet), doubles=self.doubles)
        )
        return rulebook(rules).facts(map(toEngine, self.cards), hands, stake)


def checkHand(hand: Hand) -> Hand:
    if type(hand) is not Hand:
        check_kind("The hand", hand, Hand)
    return hand
