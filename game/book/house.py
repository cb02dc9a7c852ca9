"""Plays a round by a reader's own game: it calls the game's methods, and tells the engine."""

from collections.abc import Container
from typing import Protocol

from game.book.bets import EvenMoney, Outcome
from game.book.cards import Card, fromEngine
from game.book.hand import Hand
from game.book.mirror import RoundMirror
from game.book.player import BlackjackPlayer
from game.book.seat import OFFERS, Seat
from game.book.shoe import Shoe
from game.book.verdicts import chosenOutcome, usualOutcome, verdictOf
from game.core.actions import Action
from game.core.errors import IllegalMoveError
from game.core.hands import Ending
from game.core.seats import Seats
from game.play.round import Phase, Round
from game.play.ruling import Ruling, Verdict
from game.play.session import Session
from game.play.spots import Spot

_UNDER_AN_ACE = frozenset({Action.EVEN_MONEY, Action.INSURE})
_BEFORE_FILLING = frozenset({Action.SURRENDER, Action.SPLIT})
_ALL = frozenset(Action)
_SETTLED_ALREADY = (Ending.BUST, Ending.SURRENDERED, Ending.EVEN_MONEY)


class OwnGame(Protocol):
    """The side of a `BlackjackGame` that is used here."""

    _house: "HouseSeat | None"

    @property
    def shoe(self) -> Shoe: ...
    @property
    def seats(self) -> Seats: ...
    @property
    def dealer(self) -> Hand: ...
    @dealer.setter
    def dealer(self, hand: Hand) -> None: ...
    def insurance(self) -> None: ...
    def fillHand(self, hand: Hand) -> None: ...
    def fillDealer(self) -> None: ...
    def check_winner(self, hand: Hand) -> Outcome: ...


class HouseSeat(Seat):
    """Other players' hands follow the rules alone, though they face the same dealer."""

    def __init__(self, player: BlackjackPlayer, game: OwnGame) -> None:
        super().__init__(player, game.seats)
        self._game = game
        self._filling: Hand | None = None

    @property
    def lastMethod(self) -> object:
        owner, _, name = self.lastAsked.partition(".")
        return getattr(type(self._game), name, None) if owner == "game" else super().lastMethod

    def offerInsurance(self) -> None:
        """To every spot, with even money."""
        while self._isInsuring:
            self._act(self._offer(_UNDER_AN_ACE) or Action.DECLINE)

    def fill(self, hand: Hand) -> None:
        """Make the offers until the hand has ended."""
        while hand is self._filling and self._isOpen(hand):
            self._act(self._offer(_ALL if hand.doubles else _ALL - _BEFORE_FILLING) or Action.STAND)

    def draw(self, hand: Hand, card: Card | None = None) -> None:
        """Deal the shoe's next card, or this one. After the bet is doubled, that is a double."""
        round_, isDealers = self.round, hand is self._game.dealer
        if hand is not self._filling:
            where = "the dealer in fillDealer" if isDealers else "a hand in its own fillHand"
            raise IllegalMoveError(f"Cards can be dealt only to {where}.")
        if hand.busted() if isDealers else not self._isOpen(hand):
            raise IllegalMoveError(f"{hand} has ended, and takes no more cards.")
        if card:
            self._game.shoe._putOnTop(card.inEngine)
        if isDealers:
            self._session.rule(round_, Ruling(len(round_.dealer) + 1))
            hand.cards = fromEngine(round_.dealer)
            self._catchUp()
            return
        isRaised = hand.getBet().amountBet != self._hands.due[hand]
        action = Action.DOUBLE if isRaised else Action.HIT
        self._hands.takeAnswer(action, answer=True)
        self._act(action)

    def _playHands(self, session: Session, ante: int | tuple[Spot, ...]) -> Round:
        session.start(ante, sitting_out=not ante, ruling=Ruling())
        assert session.round is not None
        self._session, self.round, game = session, session.round, self._game
        if self.trace:
            self.trace.round = self.round
        record = self.round.record()
        dealer = game.dealer = Hand(self.round.up_card, record.cards[record.hole_place])
        dealer.rules, dealer._dealTo, game._house = session.rules, self.draw, self
        self._catchUp()
        try:
            self._play(self.round, game)
        finally:
            game._house = self._filling = None
            for hand in (dealer, *self._hands.due):
                hand._dealTo = None
        return self.round

    def _play(self, round_: Round, game: OwnGame) -> None:
        if self._isInsuring:
            self.lastAsked = "game.insurance"
            game.insurance()
            self._finishInsurance()
        while round_.legal:
            if action := self._offer(_BEFORE_FILLING):
                self._act(action)
            elif round_.phase is Phase.OFFER:
                self._act(Action.DECLINE)
            else:
                hand = self._hands.handInPlay
                self._haveFilled(hand, "fillHand", hand)
                if self._isOpen(hand):
                    self._hands.takeAnswer(Action.DOUBLE, answer=False)
                    self._act(Action.STAND)
        if round_.is_dealer_needed:
            self._haveFilled(game.dealer, "fillDealer")
        self._outcomes = {}
        endings = [hand.ending for each in round_.own for hand in each.hands]
        verdicts = tuple(map(self._verdict, list(self._hands.due), endings))
        self._session.rule(round_, Ruling(len(round_.dealer), verdicts))

    def _haveFilled(self, hand: Hand, method: str, *given: Hand) -> None:
        self._filling, self.lastAsked = hand, f"game.{method}"
        getattr(self._game, method)(*given)
        self._filling, round_ = None, self.round
        held = [dealt.cards for each in round_.own for dealt in each.hands]
        dealt = dict(zip(self._hands.due, held, strict=True)).get(hand, round_.dealer)
        if hand.cards != fromEngine(dealt):
            raise IllegalMoveError(
                f"The cards of {hand} were changed in their list. Use self.deal(hand) to draw one."
            )

    def _finishInsurance(self) -> None:
        """A game that asks the player itself says what was accepted by the bets on the table."""
        hands = self._hands
        evenMoney = [hand for hand in hands.due if hand.getBet().outcome == EvenMoney]
        placed = hands.placed()
        while self._isInsuring:
            offer = self.round.legal[0]
            if offer is Action.INSURE and placed:
                self.player.table.bets[:] = [placed.pop(0)]
                hands.takeAnswer(offer, answer=True)
            elif not (offer is Action.EVEN_MONEY and hands.handInPlay in evenMoney):
                offer = Action.DECLINE
            self._act(offer)

    def _verdict(self, hand: Hand, ending: Ending | None) -> Verdict | None:
        if ending in _SETTLED_ALREADY:
            return None
        game, self.lastAsked = self._game, "game.check_winner"
        usual = usualOutcome(self.round.rules, hand, game.dealer)
        outcome = chosenOutcome(game, game.check_winner(hand), usual)
        if verdict := verdictOf(outcome, usual, hand):
            self._outcomes[hand] = outcome
        return verdict

    @property
    def _isInsuring(self) -> bool:
        return not _UNDER_AN_ACE.isdisjoint(self.round.legal)

    def _isOpen(self, hand: Hand) -> bool:
        return bool(self.round.legal) and hand is self._hands.handInPlay

    def _offer(self, among: Container[Action]) -> Action | None:
        offers = [offer for offer in OFFERS[self.round.legal] if offer in among]
        return self._firstAccepted(self._session, self.round, offers, self._hands)

    def _act(self, action: Action) -> None:
        self._session.act(action)
        self._catchUp()

    def _catchUp(self) -> None:
        self._hands: RoundMirror = self._join(self._session, self.round)
        for hand in self._hands.due:
            hand._dealTo = self.draw
