"""The book's game. It plays a round at a time, and undoes one that ends in an exception."""

from collections import deque
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from game.book.bets import Outcome, in_cents
from game.book.cards import fromEngine
from game.book.hand import Hand, checkHand
from game.book.house import HouseSeat
from game.book.player import BlackjackPlayer
from game.book.seat import Seat
from game.book.shoe import Shoe
from game.book.slips import BookClass
from game.book.table import BlackjackTable
from game.book.trace import Trace
from game.book.verdicts import usualOutcome
from game.core.errors import IllegalMoveError, InputError, check_kind
from game.core.fields import Checked
from game.core.rules import Rules
from game.core.seats import ALONE, YOU, Seats, SeatsLike, as_seats
from game.formats.arguments import ChartLike, RulesLike, as_chart
from game.play.round import Round
from game.play.session import Session
from game.strategy.chart import Chart

_STEPS = ("insurance", "fillHand", "fillDealer", "check_winner")
_stepsOf = attrgetter(*_STEPS)


class BlackjackGame(BookClass):
    """If `rules` is left out, the table's rules are used."""

    CALLED = ("__init__", "cycle", *_STEPS)

    ruleChanges: Mapping[str, Any] = {}
    """The rules that this kind of game has in place of the table's, such as {"max_hands": 2}."""

    shoe = Checked[Shoe](check_kind, Shoe)
    table = Checked[BlackjackTable](check_kind, BlackjackTable)

    def __init__(
        self,
        shoe: Shoe,
        table: BlackjackTable,
        rules: RulesLike | None = None,
        *,
        seats: SeatsLike = ALONE,
        others: ChartLike = "basic",
    ) -> None:
        self.shoe = shoe
        self.table = table
        self._house: HouseSeat | None = None
        """Set while a round is played through the methods that a subclass overrides."""
        self._rulesFrom: object = None
        self.rules = table.rules if rules is None else rules
        self.seats = seats
        self.others = others
        self.player: BlackjackPlayer | None = None
        """The one who is playing, or who played last."""
        self.lastRound: Round | None = None
        """The round just played, as the engine holds it."""
        self._dealer: Hand | None = None
        self._session = Session(
            rules=self.rules, shoe=shoe.state, bankroll=0, history=deque(maxlen=1)
        )
        self._seat: Seat | None = None

    def __str__(self) -> str:
        return f"{type(self).__name__}: {self.player or 'no player'}, against {self.dealer}"

    @property
    def rules(self) -> Rules:
        """The table's rules with `ruleChanges`, and with the shoe's decks and cut card."""
        if self._house:
            return self._house.round.rules
        shoe, given = self.shoe, self.table._rules
        if self._rulesFrom != (given, shoe.state.decks, shoe._stopDeal, self.ruleChanges):
            self._rulesFrom = given, shoe.decks, shoe.stopDeal, dict(self.ruleChanges)
            self._tableRules = self._fitted({})
            rules = self._fitted(self.ruleChanges)
            if undealt := shoe._undealt(rules.pack.size):
                rules = rules.change(shuffle_after=max(0, rules.shoe_size - undealt))
            self._rules = rules
        return self._rules

    @rules.setter
    def rules(self, rules: RulesLike) -> None:
        self.table.rules = rules
        self.table.rules = self._fitted({})

    def _fitted(self, changes: Mapping[str, Any]) -> Rules:
        rules, decks = self.table.rules, self.shoe.decks
        changes = {**changes, "decks": decks} if decks else changes
        changes = {key: new for key, new in changes.items() if new != getattr(rules, key, ...)}
        return rules.change(**changes) if changes else rules

    @property
    def dealer(self) -> Hand:
        """The dealer's hand in this round or the last, with the hole card."""
        if self._dealer is None:
            self._dealer = Hand(*fromEngine(self.lastRound.dealer if self.lastRound else ()))
        return self._dealer

    @dealer.setter
    def dealer(self, hand: Hand) -> None:
        self._dealer = checkHand(hand)

    @property
    def seats(self) -> Seats:
        """Who has each spot. May be set by text, such as "other you you"."""
        return self._seats

    @seats.setter
    def seats(self, seats: SeatsLike) -> None:
        self._seats = as_seats(seats)
        self.table.spots = self._seats.count(YOU)

    @property
    def others(self) -> Chart:
        """The chart that the other players follow. May be set by a preset's name, or a file."""
        return self._others

    @others.setter
    def others(self, chart: ChartLike) -> None:
        self._others = as_chart(chart, self.rules)

    def cycle(self, player: BlackjackPlayer, trace: Trace | None = None) -> None:
        """Play one round. After any exception, the stake, table and shoe are as they were.

        A `trace` records the calls to the player, even those of a round that ends in an exception.
        """
        if not isinstance(player, BlackjackPlayer):
            check_kind("The player", player, BlackjackPlayer)
        if player.table is not self.table:
            raise InputError("The player sits at another table: give it the game's own.")
        table, shoe, session, rules = self.table, self.shoe, self._session, self.rules
        if shoe._cardsAsLent is not None:
            shoe._takeChanges()
        state, randomness = shoe.state, None
        mark, seen, shown = state.mark(), session.seen, len(session.seen)
        felt = table.bets[:], table.hands[:], table.sittingOut, table._upCard
        purse = player._stakeInCents, player._heldHands, player._bettingSystem.state
        last = session.rules, session.round, self._dealer
        try:
            cents = player._stakeInCents
            session.bankroll = cents if type(cents) is int else in_cents(player.stake)
            if session.rules is not rules or session.shoe is not state or not self.lastRound:
                isNew = self.lastRound and session.rules != rules
                state.shuffle_due |= bool(isNew) or state.pack is not rules.pack
                session.rules, session.shoe, state.pack = rules, state, rules.pack
            if state.is_due(rules.shuffle_after):
                randomness = shoe.rng.getstate()
                shoe._renew()
            if state.decks and not (state.on_table or state.discards):
                session.seen = []
            session.others, self._dealer = self._others, None
            self.lastRound = self.seatFor(player).playRound(session, trace)
        except BaseException:
            state.rewind(mark)
            session.seen = seen[:shown]
            if randomness:
                shoe.rng.setstate(randomness)
            table.bets, table.hands, table.sittingOut, upCard = felt
            table._show(rules, upCard, session.seen)
            player._stakeInCents, player._heldHands, player.betting.state = purse
            (session.rules, session.round, self._dealer), self._seat = last, None
            raise
        finally:
            if rules is not self._tableRules:
                table.rules = self._tableRules

    def seatFor(self, player: BlackjackPlayer) -> Seat:
        """One whose rounds are played by this game's methods, where any are its own."""
        seat, self.player = self._seat, player
        isUsual = _stepsOf(type(self)) == _USUAL_STEPS and self.__dict__.keys().isdisjoint(_STEPS)
        if seat is None or seat.player is not player or (type(seat) is Seat) is not isUsual:
            seat = self._seat = Seat(player) if isUsual else HouseSeat(player, self)
        seat.seats = self._seats
        return seat

    def insurance(self) -> None:
        """Under an ace, offer even money and insurance. What is not offered is declined."""
        self._playing("insurance").offerInsurance()

    def fillHand(self, hand: Hand) -> None:
        """Offer one of the player's hands doubles and hits. It stands when this returns."""
        self._playing("fillHand").fill(checkHand(hand))

    def fillDealer(self) -> None:
        """Draw for the dealer, if any hand is left to play against."""
        while self.dealer._facts(self.rules, 1).dealer_draws:
            self.deal(self.dealer)

    def deal(self, hand: Hand) -> None:
        """Give the shoe's next card to the hand that is being filled."""
        self._playing("deal").draw(checkHand(hand))

    def check_winner(self, hand: Hand) -> Outcome:
        """How a hand that is not bust fares against `dealer`: `Win`, `Push`, `Lose` or a bonus."""
        return usualOutcome(self.rules, checkHand(hand), self.dealer)

    def _playing(self, name: str) -> HouseSeat:
        if self._house is None:
            raise IllegalMoveError(
                f"{name} is a step of a round. To test it, call cycle with Shoe.stacked(cards)."
            )
        return self._house


_USUAL_STEPS = _stepsOf(BlackjackGame)


class OneDeckGame(BlackjackGame):
    """Blackjack pays 6:5. Give it a `Shoe(1)`."""

    ruleChanges: Mapping[str, Any] = {"decks": 1, "blackjack_pays": "6:5"}


class FiveCardCharlie(BlackjackGame):
    """Five cards that are not bust win, whatever the dealer holds."""

    ruleChanges: Mapping[str, Any] = {"charlie": 5}
