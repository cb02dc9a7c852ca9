"""Seats one of the book's players at a session of the engine."""

from collections.abc import Sequence
from functools import partial

from game.book.bets import (
    Ante,
    Bet,
    InsufficientStake,
    InvalidBet,
    Outcome,
    in_cents,
    in_dollars,
    specialOutcome,
)
from game.book.hand import Hand
from game.book.mirror import CALLBACKS, OwnSpot, RoundMirror, accepts, wrongAnswer
from game.book.player import BlackjackPlayer
from game.book.trace import Trace
from game.core.actions import Action, check_ante
from game.core.errors import IllegalMoveError, OutOfCardsError, check_kind, quoted
from game.core.memo import Memo
from game.core.money import format_money
from game.core.seats import ALONE, YOU, SeatsLike, as_seats
from game.play.events import HandSettled, RoundEnded, SpotSettled
from game.play.round import Round
from game.play.session import Session
from game.play.spots import Spot, lay_table

OFFERS = Memo[tuple[Action, ...], tuple[Action, ...]](
    lambda legal: tuple(offer for offer in CALLBACKS if offer in legal)
)
"""The offers among a decision's legal actions, in the order that they are made."""
_DECLINE, _STAND = Action.DECLINE, Action.STAND


class Seat:
    """Puts a session's questions to a player.

    `playRound` plays a whole round. To go step by step, call `ante`, `decide` and `settle`, and
    move the session yourself; someone else may then make some of the decisions.
    """

    def __init__(self, player: BlackjackPlayer, seats: SeatsLike = ALONE) -> None:
        check_kind("The player", player, BlackjackPlayer)
        self.player = player
        self.seats = as_seats(seats)
        self.lastAsked = ""
        """The name of the player's method that was called last, to say where a fault lies."""
        self.trace: Trace | None = None
        """Records each call to the player, while it is set."""
        self._unmade: tuple[object, RoundMirror, tuple[Action, ...]] | None = None
        """Of a decision under way: its moment, its mirror and the offers left."""
        self._antedHands: list[Hand] = []
        self._mirror: RoundMirror | None = None
        self._settled: Round | None = None

    @property
    def lastMethod(self) -> object:
        return getattr(type(self.player), self.lastAsked, None)

    def playing(self, session: Session) -> bool:
        """Whether the player wants another round, with the session's bankroll as its stake."""
        _checkSession(session)
        self.player.table.rules, self.player._stakeInCents = session.rules, session.bankroll
        return accepts(self.player, "playing", self._ask("playing"))

    def playRound(self, session: Session, trace: Trace | None = None) -> Round:
        """Bet, play every decision and settle. Returns the finished round, never a void one."""
        while (round_ := self.tryRound(session, trace)) is None:
            pass
        return round_

    def tryRound(self, session: Session, trace: Trace | None = None) -> Round | None:
        """As `playRound`, but None if the round is void, as it needed more cards than there are."""
        _checkSession(session)
        if trace is None:
            return self._playRound(session)
        check_kind("The trace", trace, Trace)
        self.trace, trace.calls, trace.round = trace, [], None
        try:
            with trace.blaming():
                return self._playRound(session)
        finally:
            self.trace = None

    def _playRound(self, session: Session) -> Round | None:
        session.prepare_shoe(session.rules)
        ante = self.ante(session)
        try:
            self._playHands(session, ante)
        except OutOfCardsError:
            # A session takes back a void round. A stacked shoe that runs out is an error.
            if session.round is not (session.history[-1] if session.history else None):
                raise
            return None
        self.settle(session)
        return session.history[-1]

    def _playHands(self, session: Session, ante: int | tuple[Spot, ...]) -> None:
        session.start(ante, sitting_out=not ante)
        if self.trace:
            self.trace.round = session.round
        while session.open_round:
            session.act(self.decide(session))

    def ante(self, session: Session) -> int | tuple[Spot, ...]:
        """What to start the session with: the bet in cents, or at a table of several, its spots.

        Prepare the session's shoe first. A bet of 0 sits out.
        """
        antes = self.antes(session)
        return antes[0] if self.seats == ALONE else lay_table(session.rules, self.seats, antes)

    def antes(self, session: Session) -> list[int]:
        """The player's opening bets in cents, one for each spot that it plays, leftmost first."""
        _checkSession(session)
        player, table, rules = self.player, self.player.table, session.rules
        if session.is_broke(rules):
            stake = format_money(session.bankroll)
            raise InsufficientStake(f"A stake of {stake} is under the table minimum.")
        table.clear()
        table._show(rules, None, session.seen)
        player.hands, player._stakeInCents = [], session.bankroll
        table.spots = spots = self.seats.count(YOU)
        self.lastAsked = "newGame"
        player.newGame()
        self._ask("placeBets")
        antes = self._placedAntes(session, spots)
        if spots > 1 and len(antes) == 1 and antes[0]:
            antes *= min(self._spotsToPlay(), spots, session.bankroll // antes[0])
        self._antedHands = table.hands.copy()
        player._stakeInCents = session.bankroll - sum(antes)
        return antes

    def _placedAntes(self, session: Session, spots: int) -> list[int]:
        table = self.player.table
        hands = len(table.hands)
        if [bet.outcome for bet in table.bets] != [Ante] * hands or not 1 <= hands <= spots:
            where = "one hand" if spots == 1 else f"each of 1 to {spots} hands"
            raise InvalidBet(f"placeBets must place one Ante on {where}; it placed {table.bets}.")
        antes = [in_cents(hand.getBet().amountBet) for hand in table.hands]
        for ante in antes:
            try:
                if any(antes) or not table.sittingOut:
                    check_ante(session.rules, ante, session.bankroll)
            except IllegalMoveError as error:
                kind = InsufficientStake if ante > session.bankroll else InvalidBet
                raise kind(str(error)) from None
        if sum(antes) > session.bankroll:
            total, stake = format_money(sum(antes)), format_money(session.bankroll)
            raise InsufficientStake(f"Antes of {total} in all are more than the stake of {stake}.")
        return antes

    def _spotsToPlay(self) -> int:
        self.lastAsked = "spotsToPlay"
        wanted = self.player.spotsToPlay()
        if type(wanted) is not int or wanted < 1:
            fault = (
                "it must return a whole number from 1. "
                "To play no spot, call self.sitOut() from placeBets"
            )
            raise wrongAnswer(self.player, "spotsToPlay", wanted, fault)
        return wanted

    def decide(self, session: Session) -> Action:
        """Put the legal offers to the player in order, and return the first that it accepts."""
        self._unmade = None
        return self.finishOffers(session)

    def forgetOffers(self) -> None:
        """Have the next `offer` start the decision afresh."""
        self._unmade = None

    def finishOffers(self, session: Session) -> Action:
        """As `decide`, but without repeating what `offer` has already asked."""
        mirror, offers = self._offersLeft(session)
        return self._firstAccepted(mirror, offers) or _refusal(mirror.round)

    def offer(self, session: Session) -> Action | None:
        """Make the next legal offer. Returns the player's action, or None if more offers follow."""
        mirror, offers = self._offersLeft(session)
        action, round_ = self._firstAccepted(mirror, offers[:1]), mirror.round
        if action or len(offers) == 1:
            return action or _refusal(round_)
        self._unmade = (round_, len(round_.events)), mirror, offers[1:]
        return None

    def _offersLeft(self, session: Session) -> tuple[RoundMirror, tuple[Action, ...]]:
        _checkSession(session)
        round_ = session.open_round
        if round_ is None:
            raise IllegalMoveError("The round is not waiting for a decision.")
        unmade, self._unmade = self._unmade, None
        if unmade and unmade[0] == (round_, len(round_.events)):
            return unmade[1:]
        return self._join(session, round_), OFFERS[round_.legal]

    def _firstAccepted(self, mirror: RoundMirror, offers: Sequence[Action]) -> Action | None:
        hand, stake = mirror.handInPlay, mirror.round.uncommitted
        for offer in offers:
            self.player._stakeInCents = stake
            if mirror.takeAnswer(offer, self._ask(CALLBACKS[offer], hand)):
                return offer
        return None

    def settle(self, session: Session) -> None:
        """Tell the player how the finished round went. A second call does nothing."""
        _checkSession(session)
        round_, player = session.round, self.player
        ended = round_.events[-1] if round_ else None
        if round_ is None or not isinstance(ended, RoundEnded):
            raise IllegalMoveError("There is no finished round to settle.")
        if round_ is self._settled:
            return
        mirror = self._join(session, round_)
        self._settled = round_
        for at, own in mirror.spots.items():
            self._reportSpot(own, ended.spots[at], round_)
        player.table.clear()
        net = ended.insurance_net
        for hand in ended.hands:
            net += hand.net
        player.betting.record(net)
        player._stakeInCents = round_.bankroll + round_.net
        self.lastAsked = "leavesShoe"
        if accepts(player, "leavesShoe", player.leavesShoe()):
            session.shoe.shuffle_due = True

    def _ask(self, name: str, *arguments: object) -> object:
        self.lastAsked = name
        method = getattr(self.player, name)
        if not callable(method):
            method = partial(_refuse, name, method)
        if self.trace is None:
            return method(*arguments)
        self.trace.round = self._mirror.round if arguments and self._mirror else None
        return self.trace.ask(self.player, name, method, *arguments)

    def _join(self, session: Session, round_: Round) -> RoundMirror:
        if self._mirror is None or self._mirror.round is not round_:
            self._mirror = RoundMirror(self.player, round_, self._antedHands)
            self._antedHands = []
        self._mirror.refresh(session.seen)
        return self._mirror

    def _reportSpot(self, own: OwnSpot, result: SpotSettled, round_: Round) -> None:
        if own.insurance:
            self._report(own.insurance, result.insurance_net)
        for hand, settled in zip(own.hands, result.hands, strict=True):
            bet = hand.getBet()
            if outcome := self._outcome(hand, settled, round_):
                bet.outcome = outcome
            if settled.net < 0:
                # Part comes back after a surrender, or a double under original bets only.
                bet.amountBet, bet.free = in_dollars(-settled.net), 0
            self._report(bet, settled.net)

    def _outcome(self, hand: Hand, settled: HandSettled, round_: Round) -> Outcome | None:
        """What takes the place of the hand's Ante, if anything."""
        bet = in_cents(hand.getBet().amountBet)
        return specialOutcome(round_.rules, settled.result, settled.net, bet)

    def _report(self, bet: Bet, net: int) -> None:
        if net > 0:
            self._ask("win", bet)
        elif net < 0:
            self._ask("lose", bet)


def _refusal(round_: Round) -> Action:
    """What it means to decline every offer."""
    return _DECLINE if round_.legal[-1] is _DECLINE else _STAND


def _refuse(name: str, value: object, *_: object) -> None:
    raise TypeError(f"{name} must be a method, but it has been set to {quoted(value)}.")


def _checkSession(session: Session) -> None:
    if not isinstance(session, Session):
        check_kind("The session", session, Session)
