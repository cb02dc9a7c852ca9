"""The base of every player."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from game.book.bets import Amount, Ante, Bet, Insurance, InvalidBet, exact, in_cents, in_dollars
from game.book.hand import Hand, checkHand
from game.book.slips import BookClass
from game.book.table import BlackjackTable
from game.core.errors import check_kind
from game.core.money import CENTS
from game.core.payouts import insurance_cost
from game.strategy.betting import BettingSystem, Flat, betting_system

STARTING_UNITS = 100
_HITS_UP_TO = 16


class BlackjackPlayer(BookClass):
    """Bets by its `betting` system, declines every offer and hits to 16.

    A game sets `stake` and `hands` before each call, so a subclass need not keep them right.
    During an offer, `hands` holds those of the spot in play: more than one means a split.
    """

    CALLED = (
        *("evenMoney", "insurance", "surrender", "split", "doubleDown", "hit"),
        *("__init__", "newGame", "placeBets", "playing", "win", "lose"),
        *("spotsToPlay", "leavesShoe"),
    )
    PASSED_OVER: ClassVar = {"__iter__": "It plays every hand that has an Ante on the table."}

    def __init__(self, table: BlackjackTable) -> None:
        check_kind("A player's table", table, BlackjackTable)
        self.table = table
        self.stake = STARTING_UNITS * table.minimum
        self._heldHands: list[Hand] | Callable[[], list[Hand]] = []
        """Its hands, or what would make those of a round that it did not look at."""
        self.betting = Flat()
        self._baseBet: Amount | None = None

    @property
    def stake(self) -> Amount:
        """Dollars in hand: bets on the table are not part of it."""
        cents = self._stakeInCents
        return in_dollars(cents) if type(cents) is int else exact(cents / CENTS)

    @stake.setter
    def stake(self, dollars: Amount | float) -> None:
        self._stakeInCents = exact(exact(dollars) * CENTS)
        """Whole cents are much quicker to add up than fractions of a dollar."""

    @property
    def hands(self) -> list[Hand]:
        if callable(self._heldHands):
            self._heldHands = self._heldHands()
        return self._heldHands

    @hands.setter
    def hands(self, hands: list[Hand]) -> None:
        self._heldHands = hands

    @property
    def hand(self) -> Any:
        """The book's name for the list `hands`. Set to anything but a list, it just keeps that."""
        return vars(self).get("hand", self.hands)

    @hand.setter
    def hand(self, given: object) -> None:
        vars(self).pop("hand", None)
        if isinstance(given, list):
            self.hands = given
        else:
            vars(self)["hand"] = given

    @property
    def betting(self) -> BettingSystem:
        """May be set by a system's name."""
        return self._bettingSystem

    @betting.setter
    def betting(self, system: BettingSystem | str) -> None:
        self._bettingSystem = (
            system if isinstance(system, BettingSystem) else betting_system(system)
        )

    @property
    def baseBet(self) -> Amount:
        """The dollars that the betting system multiplies: the table minimum unless set."""
        return self.table._rules.min_bet if self._baseBet is None else self._baseBet

    @baseBet.setter
    def baseBet(self, dollars: Amount | float) -> None:
        if exact(dollars) < 0:
            raise InvalidBet(f"The base bet cannot be negative, as {dollars} is.")
        self._baseBet = exact(dollars)

    def playing(self) -> bool:
        """Whether this player wants another round. Override it for a stop rule of your own."""
        return self._stakeInCents >= self.table.minimum * CENTS

    def leavesShoe(self) -> bool:
        """Whether, after a round, this player moves to a table with a fresh shoe."""
        return False

    def spotsToPlay(self) -> int:
        """How many of its spots get the Ante, when `placeBets` has placed only one."""
        return self.table.spots

    def newGame(self) -> None:
        """Called before each round's bet."""
        self.hands = []

    def placeBets(self) -> None:
        """Open a round with one Ante on an empty hand, or with one for each spot to be played."""
        if not self.betting.multiple:
            self.sitOut()
            return
        ante = self.betting.bet(in_cents(self.baseBet), self.table.rules, int(self._stakeInCents))
        self.hands = [Hand()]
        self._place(Bet(in_dollars(ante), Ante), self.getFirstHand())

    def sitOut(self) -> None:
        """Open a round with nothing at stake. Only a player who is alone is dealt a hand."""
        self.table.sittingOut = True
        self.hands = [Hand()]
        self._place(Bet(0, Ante), self.getFirstHand())

    def getFirstHand(self) -> Hand:
        if not self.hands:
            self.hands.append(Hand())
            self.hands[0].player = self
        return self.hands[0]

    def __iter__(self) -> Iterator[Hand]:
        return iter(self.hands)

    def __str__(self) -> str:
        return (
            f"{type(self).__name__} with a stake of {float(self.stake):.2f}, holding {self.hands}"
        )

    def win(self, bet: Bet) -> None:
        check_kind("The bet", bet, Bet)
        self._gain(bet.winAmount() - bet.free)

    def lose(self, bet: Bet) -> None:
        """Nothing to do: the bet left the stake when it was placed."""
        check_kind("The bet", bet, Bet)

    def evenMoney(self, hand: Hand) -> bool:
        checkHand(hand)
        return False

    def insurance(self, hand: Hand) -> bool:
        """To accept, call `placeInsurance` and return True."""
        checkHand(hand)
        return False

    def surrender(self, hand: Hand) -> bool:
        checkHand(hand)
        return False

    def split(self, hand: Hand) -> Hand | None:
        """To accept, return `placeSplit(hand)`."""
        checkHand(hand).splitDeclined = True
        return None

    def doubleDown(self, hand: Hand) -> bool:
        """To accept, call `placeDouble` and return True."""
        checkHand(hand)
        return False

    def hit(self, hand: Hand) -> bool:
        return checkHand(hand).value() <= _HITS_UP_TO

    def placeInsurance(self, hand: Hand) -> None:
        cost = insurance_cost(in_cents(checkHand(hand).getBet().amountBet))
        self._place(Bet(in_dollars(cost), Insurance), hand)

    def placeSplit(self, hand: Hand) -> Hand:
        """A new, empty hand with an Ante like `hand`'s. The game moves the card across."""
        newHand, bet = Hand(), Bet(checkHand(hand).getBet().amountBet, Ante)
        if hand.splitsFree():
            bet.free = bet.amountBet
        self._place(bet, newHand)
        if hand not in self.hands:
            self.hands = [hand]
        self.hands.insert(self.hands.index(hand) + 1, newHand)
        return newHand

    def placeDouble(self, hand: Hand) -> None:
        bet = checkHand(hand).getBet()
        if hand.doublesFree():
            bet.free += bet.amountBet
        else:
            self._gain(-bet.amountBet)
        bet.amountBet *= 2

    def _place(self, bet: Bet, hand: Hand) -> None:
        self.table.placeBet(bet, hand)
        hand.player = self
        self._gain(bet.free - bet.amountBet)

    def _gain(self, dollars: Amount) -> None:
        cents = self._stakeInCents + dollars * CENTS
        self._stakeInCents = cents if type(cents) is int else exact(cents)
