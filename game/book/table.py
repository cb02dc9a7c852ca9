"""The table: its rules, the bets on it, and what a player can see from a seat."""

from collections.abc import Iterator, Sequence

from game.book.bets import Ante, Bet, Insurance, InvalidBet, in_cents
from game.book.cards import Card, asCard, fromEngine, toEngine
from game.book.hand import Hand
from game.book.slips import BookClass
from game.core import cards as core
from game.core.actions import check_ante
from game.core.cards import CardLike
from game.core.errors import IllegalMoveError, quoted
from game.core.rules import BOOK, Rules
from game.formats.arguments import RulesLike, as_rules


class BlackjackTable(BookClass):
    CALLED = ("placeBet",)

    def __init__(self, rules: RulesLike = BOOK) -> None:
        self.rules = rules
        self.spots = 1
        """How many of the table's spots are the player's. A game sets it."""
        self.bets: list[Bet] = []
        self.hands: list[Hand] = []
        """The player's hands that have an Ante, on all of its spots."""
        self.upCard = None
        self._seen: list[Card] | None = []
        self._shown: Sequence[core.Card] = ()
        self.sittingOut = False
        """Whether this round is played for nothing, so that every bet is of 0."""

    @property
    def rules(self) -> Rules:
        """The table's rules. They may be set to anything that `as_rules` takes."""
        return self._rules

    @rules.setter
    def rules(self, rules: RulesLike) -> None:
        self._rules = as_rules(rules)

    @property
    def seen(self) -> list[Card]:
        """The cards shown face up since the last shuffle, other players' too."""
        if self._seen is None:
            self._seen = fromEngine(self._shown)
        return self._seen

    @seen.setter
    def seen(self, cards: list[Card]) -> None:
        self._seen = cards

    def _engineSeen(self) -> Sequence[core.Card]:
        return self._shown if self._seen is None else list(map(toEngine, self._seen))

    def _show(self, rules: Rules, upCard: Card | None, seen: Sequence[core.Card]) -> None:
        """How a game keeps it up to date. Few players read `seen`, so it is made only for them."""
        self._rules, self._upCard, self._shown, self._seen = rules, upCard, seen, None

    @property
    def upCard(self) -> Card | None:
        """May be set by a card's name."""
        return self._upCard

    @upCard.setter
    def upCard(self, card: CardLike | None) -> None:
        self._upCard = None if card is None else asCard(card)

    @property
    def minimum(self) -> int:
        return self.rules.min_bet

    @minimum.setter
    def minimum(self, dollars: int) -> None:
        self.rules = self.rules.change(min_bet=dollars)

    @property
    def limit(self) -> int:
        """The largest ante. Doubles, splits and insurance may go beyond it."""
        return self.rules.max_bet

    @limit.setter
    def limit(self, dollars: int) -> None:
        self.rules = self.rules.change(max_bet=dollars)

    def placeBet(self, bet: Bet, hand: Hand) -> None:
        """Take Insurance, or an Ante for `hand`. A second Ante on a hand replaces its first."""
        if not isinstance(bet, Bet) or not isinstance(hand, Hand):
            raise InvalidBet(f"placeBet takes a Bet and a Hand, not {quoted((bet, hand))}.")
        if bet.outcome not in (Ante, Insurance):
            raise InvalidBet(f"Only an Ante or Insurance can be placed, not {bet.outcome}.")
        if self.sittingOut and bet.amountBet:
            raise InvalidBet(f"A player who sits out bets nothing, not {bet.amountBet}.")
        if not self.sittingOut and in_cents(bet.amountBet) <= 0:
            raise InvalidBet(f"A bet must be more than nothing, not {bet.amountBet}.")
        replaced = hand.ante if bet.outcome == Ante and hand in self.hands else None
        if bet in self.bets and bet is not replaced:
            raise InvalidBet("This Bet is on the table already: make a new one.")
        if bet.outcome == Ante:
            self._tie(bet, hand)
        self.bets[:] = [*(other for other in self.bets if other is not replaced), bet]

    def clear(self) -> None:
        """Take every bet off the table."""
        self.bets.clear()
        self.hands.clear()
        self.sittingOut = False

    def __iter__(self) -> Iterator[Bet]:
        return iter(self.bets)

    def __str__(self) -> str:
        return f"{type(self).__name__} with the bets {self.bets}"

    def _tie(self, bet: Bet, hand: Hand) -> None:
        # The limits apply to a hand's first bet only. A second bet on it is a double.
        if hand not in self.hands:
            ante = in_cents(bet.amountBet)
            try:
                if not self.sittingOut:
                    check_ante(self.rules, ante, bankroll=ante)
            except IllegalMoveError as error:
                raise InvalidBet(str(error)) from None
            self.hands.append(hand)
        hand.setBet(bet)
        hand.rules = self.rules
