"""Seats one of the book's players at a session of the engine."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from game.book.bets import (
    Ante,
    InsufficientStake,
    InvalidBet,
    Outcome,
    in_cents,
)
from game.book.cards import bookCard
from game.book.habits import NONE, HabitWatch
from game.book.hand import Hand
from game.book.mirror import CALLBACKS, RoundMirror, accepts, finalHands, wrongAnswer
from game.book.player import BlackjackPlayer
from game.book.simple_player import DECLINED_BEFORE
from game.book.trace import Trace
from game.core.actions import Action, check_ante
from game.core.errors import IllegalMoveError, OutOfCardsError, check_kind, quoted
from game.core.memo import Memo
from game.core.money import CENTS, format_money
from game.core.seats import ALONE, YOU, SeatsLike, as_seats
from game.play.advice import advise
from game.play.events import RoundEnded
from game.play.round import Phase, Round
from game.play.session import Session
from game.play.spots import Spot, lay_table
from game.strategy.betting import BettingSystem

OFFERS = Memo[tuple[Action, ...], tuple[Action, ...]](
    lambda legal: tuple(offer for offer in CALLBACKS if offer in legal)
)
"""The offers among a decision's legal actions, in the order that they are made."""
_DECLINE, _STAND, _PLAY = Action.DECLINE, Action.STAND, Phase.PLAY
_USUAL_BET = BettingSystem.bet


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
        self._antedHands: Sequence[Hand] = ()
        self._mirror: RoundMirror | None = None
        self._settled: Round | None = None
        self._habitWatch = HabitWatch(player)
        self._habits = NONE
        """Those of the player, but only within a whole round that is not traced."""
        self._outcomes: dict[Hand, Outcome] = {}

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
        if not isinstance(session, Session):
            _checkSession(session)
        if trace is None:
            self._habits = NONE if self.trace else self._habitWatch.look()
            try:
                return self._playRound(session)
            finally:
                self._habits = NONE
        check_kind("The trace", trace, Trace)
        self.trace, trace.calls, trace.round = trace, [], None
        try:
            with trace.blaming():
                return self._playRound(session)
        finally:
            self.trace = None

    def _playRound(self, session: Session) -> Round | None:
        session.prepare_shoe(session.rules)
        ante = (self._habits.betsAsUsual and self._usualAnte(session)) or self.ante(session)
        try:
            round_ = self._playHands(session, ante)
        except OutOfCardsError:
            # A session takes back a void round. A stacked shoe that runs out is an error.
            if session.round is not (session.history[-1] if session.history else None):
                raise
            return None
        self._settle(session, round_)
        return round_

    def _usualAnte(self, session: Session) -> int:
        """0 for anything out of the ordinary, which `placeBets` then deals with."""
        player, rules, cents = self.player, session.rules, session.bankroll
        betting = player._bettingSystem
        if self.seats != ALONE or player.table.bets or type(betting).bet is not _USUAL_BET:
            return 0
        player.table._rules, player._stakeInCents, self._antedHands = rules, cents, ()
        ante = betting.multiple and betting.bet(in_cents(player.baseBet), rules, cents)
        return (
            ante if type(ante) is int and ante >= rules.min_bet * CENTS and not ante % CENTS else 0
        )

    def _playHands(self, session: Session, ante: int | tuple[Spot, ...]) -> Round:
        round_ = Round(session.rules, ante, session.bankroll, sitting_out=not ante)
        if self.trace:
            self.trace.round = round_
        session.play(round_, self._decide)
        return round_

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
        return self._decide(session, _openRound(session))

    def _decide(self, session: Session, round_: Round) -> Action:
        action = self._firstAccepted(session, round_, OFFERS[round_.legal])
        return action or (_DECLINE if round_.legal[-1] is _DECLINE else _STAND)

    def forgetOffers(self) -> None:
        """Have the next `offer` start the decision afresh."""
        self._unmade = None

    def finishOffers(self, session: Session) -> Action:
        """As `decide`, but without repeating what `offer` has already asked."""
        while (action := self.offer(session)) is None:
            pass
        return action

    def offer(self, session: Session) -> Action | None:
        """Make the next legal offer. Returns the player's action, or None if more offers follow."""
        round_ = _openRound(session)
        moment, unmade, self._unmade = (round_, len(round_.events)), self._unmade, None
        if unmade and unmade[0] == moment:
            _, mirror, offers = unmade
        else:
            mirror, offers = self._join(session, round_), OFFERS[round_.legal]
        if action := self._firstAccepted(session, round_, offers[:1], mirror):
            return action
        if offers[1:]:
            self._unmade = moment, mirror, offers[1:]
            return None
        return _DECLINE if _DECLINE in round_.legal else _STAND

    def _firstAccepted(
        self,
        session: Session,
        round_: Round,
        offers: Sequence[Action],
        mirror: RoundMirror | None = None,
    ) -> Action | None:
        """`mirror` is given if it is up to date."""
        player, charts = self.player, None
        for offer in offers:
            if offer in self._habits.byChart:
                chart = player._ownChart  # type: ignore[attr-defined]
                if round_.phase is not _PLAY:
                    charts = advise(chart, round_).action
                elif not charts:
                    charts = round_.choices.readings[DECLINED_BEFORE[offer]].of(chart).action
                if charts is offer:
                    return offer
            else:
                charts = None  # The chart's first choice may be what the player now declines.
                mirror = mirror or self._join(session, round_)
                player._stakeInCents = round_.uncommitted
                if mirror.takeAnswer(offer, self._ask(CALLBACKS[offer], mirror.handInPlay)):
                    return offer
        return None

    def settle(self, session: Session) -> None:
        """Tell the player how the finished round went. A second call does nothing."""
        _checkSession(session)
        round_ = session.round
        if round_ is None or round_.phase is not Phase.OVER:
            raise IllegalMoveError("There is no finished round to settle.")
        if round_ is not self._settled:
            self._settle(session, round_)

    def _settle(self, session: Session, round_: Round) -> None:
        player, hears, self._settled = self.player, self._habits.hears, round_
        if hears or self._antedHands or (self._mirror and self._mirror.round is round_):
            for bet, net in self._join(session, round_).closeBets(self._outcomes):
                if net and hears:
                    self._ask("win" if net > 0 else "lose", bet)
            player.table.clear()
        else:
            player._heldHands = partial(finalHands, player, round_)
            player.table._show(round_.rules, bookCard(round_.dealer[0]), session.seen)
        ended = cast("RoundEnded", round_.events[-1])
        net = ended.insurance_net
        for hand in ended.hands:
            net += hand.net
        player.betting.record(net)
        player._stakeInCents = round_.bankroll + round_.net
        if hears:
            self.lastAsked = "leavesShoe"
            session.shoe.shuffle_due |= accepts(player, "leavesShoe", player.leavesShoe())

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
            self._antedHands = ()
        self._mirror.refresh(session.seen)
        return self._mirror


def _openRound(session: Session) -> Round:
    _checkSession(session)
    if round_ := session.open_round:
        return round_
    raise IllegalMoveError("The round is not waiting for a decision.")


def _refuse(name: str, value: object, *_: object) -> None:
    raise TypeError(f"{name} must be a method, but it has been set to {quoted(value)}.")


def _checkSession(session: Session) -> None:
    check_kind("The session", session, Session)
