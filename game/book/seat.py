"""Seats one of the book's players at a session of the engine."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from game.book.bets import (
    Amount,
    Ante,
    Bet,
    EvenMoney,
    InsufficientStake,
    InvalidBet,
    Outcome,
    blackjackOutcome,
    in_cents,
    in_dollars,
)
from game.book.cards import fromEngine
from game.book.hand import Hand
from game.book.mirror import CALLBACKS, OwnSpot, RoundMirror, accepts, wrongAnswer
from game.book.player import BlackjackPlayer
from game.book.trace import Trace
from game.core.actions import Action, check_ante
from game.core.errors import IllegalMoveError, OutOfCardsError, check_kind, quoted
from game.core.money import format_money
from game.core.payouts import Result
from game.core.seats import ALONE, YOU, SeatsLike, as_seats
from game.play.events import RoundEnded, SpotSettled
from game.play.round import Round
from game.play.session import Session
from game.play.spots import Spot, lay_table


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
        self._unmade: tuple[object, RoundMirror, Amount, list[Action]] | None = None
        """Of a decision under way: its moment, its mirror, the stake and the offers left."""
        self._antedHands: list[Hand] = []
        self._mirror: RoundMirror | None = None
        self._settled: Round | None = None

    def playing(self, session: Session) -> bool:
        """Whether the player wants another round, with the session's bankroll as its stake."""
        _checkSession(session)
        self.player.table.rules, self.player.stake = session.rules, in_dollars(session.bankroll)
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
        if not _tryMove(session, partial(session.start, ante, sitting_out=not ante)):
            return None
        if self.trace:
            self.trace.round = session.round
        while session.open_round:
            if not _tryMove(session, partial(session.act, self.decide(session))):
                return None
        self.settle(session)
        return session.history[-1]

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
        table.rules, table.upCard, table.seen = rules, None, fromEngine(session.seen)
        player.hands, player.stake = [], in_dollars(session.bankroll)
        table.spots = spots = self.seats.count(YOU)
        self._ask("placeBets")
        antes = self._placedAntes(session, spots)
        if spots > 1 and len(antes) == 1 and antes[0]:
            antes *= min(self._spotsToPlay(), spots, session.bankroll // antes[0])
        self._antedHands = table.hands.copy()
        player.stake = in_dollars(session.bankroll - sum(antes))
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
        self.forgetOffers()
        return self.finishOffers(session)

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
        _checkSession(session)
        round_ = session.open_round
        if round_ is None:
            raise IllegalMoveError("The round is not waiting for a decision.")
        moment, unmade, self._unmade = (round_, len(round_.events)), self._unmade, None
        if unmade and unmade[0] == moment:
            _, mirror, stake, offers = unmade
        else:
            mirror = self._join(session, round_)
            stake, offers = self.player.stake, [each for each in CALLBACKS if each in round_.legal]
        offer, self.player.stake = offers.pop(0), stake
        answer = self._ask(CALLBACKS[offer], mirror.handInPlay)
        if mirror.takeAnswer(offer, answer):
            return offer
        if offers:
            self._unmade = moment, mirror, stake, offers
            return None
        return Action.DECLINE if Action.DECLINE in round_.legal else Action.STAND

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
        player.betting.record(ended.insurance_net + sum(hand.net for hand in ended.hands))
        player.stake = in_dollars(round_.bankroll + round_.net)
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
        self._mirror.refresh()
        self.player.table.seen = fromEngine(session.seen)
        return self._mirror

    def _reportSpot(self, own: OwnSpot, result: SpotSettled, round_: Round) -> None:
        if own.insurance:
            self._report(own.insurance, result.insurance_net)
        for hand, settled in zip(own.hands, result.hands, strict=True):
            bet = hand.getBet()
            if settled.result is Result.BLACKJACK:
                bet.outcome = blackjackOutcome(round_.rules)
            elif settled.result is Result.EVEN_MONEY:
                bet.outcome = EvenMoney
            elif settled.result is Result.BONUS and settled.net:
                bet.outcome = Outcome("Bonus", Fraction(settled.net, in_cents(bet.amountBet)))
            elif settled.net < 0:
                # Part comes back after a surrender, or a double under original bets only.
                bet.amountBet, bet.free = in_dollars(-settled.net), 0
            self._report(bet, settled.net)

    def _report(self, bet: Bet, net: int) -> None:
        if net > 0:
            self._ask("win", bet)
        elif net < 0:
            self._ask("lose", bet)


def _tryMove(session: Session, move: Callable[[], object]) -> bool:
    """Make the move. False if that voids the round; a stacked shoe that runs out still raises."""
    try:
        move()
    except OutOfCardsError:
        if not session.shoe.decks:
            raise
        return False
    return True


def _refuse(name: str, value: object, *_: object) -> None:
    raise TypeError(f"{name} must be a method, but it has been set to {quoted(value)}.")


def _checkSession(session: Session) -> None:
    check_kind("The session", session, Session)
