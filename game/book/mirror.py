"""Keeps a player's `Hand` and `Bet` objects in step with a round, and checks its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import unwrap

from game.book.bets import (
    Amount,
    Ante,
    Bet,
    Insurance,
    InvalidBet,
    Outcome,
    in_cents,
    in_dollars,
    specialOutcome,
)
from game.book.cards import bookCard
from game.book.hand import Hand
from game.book.player import BlackjackPlayer
from game.core.actions import Action
from game.core.cards import Card
from game.core.errors import quoted
from game.core.hands import is_pair
from game.core.money import CENTS, format_money
from game.core.payouts import insurance_cost
from game.play.events import Acted, RoundEnded
from game.play.round import Round

CALLBACKS = {
    Action.EVEN_MONEY: "evenMoney",
    Action.INSURE: "insurance",
    Action.SURRENDER: "surrender",
    Action.SPLIT: "split",
    Action.DOUBLE: "doubleDown",
    Action.HIT: "hit",
}
"""The player's method for each offer, in the order that offers are made."""
_HOW_TO_ACCEPT = {
    "insurance": " To accept, call self.placeInsurance(hand) once and return True.",
    "split": " To accept, return self.placeSplit(hand).",
    "doubleDown": " To accept, call self.placeDouble(hand) once and return True.",
}
_INSURE, _SPLIT, _DOUBLE = Action.INSURE, Action.SPLIT, Action.DOUBLE
_BOOLS = {"bool", "bool_"}
"""By name, so that NumPy's will do too."""


@dataclass(slots=True)
class OwnSpot:
    hands: list[Hand]
    insurance: Bet | None = None


class RoundMirror:
    """Overwrites whatever a player did to its hands, bets and stake with the round's own state.

    The objects themselves are kept, as a player may hold on to them or add attributes.
    """

    def __init__(self, player: BlackjackPlayer, round_: Round, antedHands: Sequence[Hand]) -> None:
        self.player = player
        self.round = round_
        self.spots: dict[int, OwnSpot] = {}
        """The player's, by their places in the round's spots."""
        given = iter(antedHands)
        for at, each in enumerate(round_.spots):
            if each.spot.own:
                self.spots[at] = OwnSpot([next(given, None) or Hand()])
        self.due: dict[Hand, int] = {}
        """Each of the player's hands, and the dollars that are on it."""
        self._bets: list[Bet] = []
        self._eventsRead = 0
        self._splitHands: dict[int, Hand] = {}
        """The new hand that the player returned for each split, by that split's event number."""

    @property
    def handInPlay(self) -> Hand:
        return self.spots[self.round.at].hands[self.round.active]

    def refresh(self, seen: Sequence[Card]) -> None:
        """Catch up with the round, whoever has played it meanwhile."""
        self.refreshHands()
        round_, player, table = self.round, self.player, self.player.table
        table._show(round_.rules, bookCard(round_.dealer[0]), seen)
        table.bets[:], table.hands[:], table.sittingOut = self._bets, self.due, not round_.staked
        player._heldHands = [*(self.spots[round_.at].hands if round_.legal else self.due)]
        player._stakeInCents = round_.uncommitted

    def refreshHands(self) -> None:
        self.due, self._bets = {}, []
        for at, own in self.spots.items():
            played = self.round.spots[at]
            if len(own.hands) < len(played.hands):
                self._followSplits()
            ante, fromSplit = played.spot.ante // CENTS, len(own.hands) > 1
            for place, hand in enumerate(own.hands):
                dealt = played.hands[place]
                paid, hand.doubles, _, free = dealt.stake
                hand.cards, hand.freeBet = [*map(bookCard, dealt.cards)], not paid
                hand.player, hand.rules, hand.fromSplit = self.player, self.round.rules, fromSplit
                whole = self.due[hand] = ante * (paid + free)
                hand.ante = self._bet(hand.ante, Ante, whole, ante * free)
            if played.insurance:
                own.insurance = self._bet(own.insurance, Insurance, in_dollars(played.insurance), 0)
            else:
                own.insurance = None

    def closeBets(self, chosen: Mapping[Hand, Outcome]) -> list[tuple[Bet, int]]:
        """Once the round is over: each bet as it was won or lost, with its net in cents.

        `chosen` has the outcomes that a reader's own game gave.
        """
        ended, closed = self.round.events[-1], []
        assert isinstance(ended, RoundEnded)
        for at, own in self.spots.items():
            if own.insurance:
                closed.append((own.insurance, ended.spots[at].insurance_net))
            for place, hand in enumerate(own.hands):
                bet, settled = hand.getBet(), ended.spots[at].hands[place]
                first, second, *_ = self.round.spots[at].hands[place].cards
                hand.splitDeclined |= is_pair(self.round.rules, first, second)
                cents = self.due[hand] * CENTS
                special = specialOutcome(self.round.rules, settled.result, settled.net, cents)
                if outcome := chosen.get(hand, special):
                    bet.outcome = outcome
                if settled.net < 0:
                    # Part comes back after a surrender, or a double under original bets only.
                    bet.amountBet, bet.free = in_dollars(-settled.net), 0
                closed.append((bet, settled.net))
        return closed

    def takeAnswer(self, offer: Action, answer: object) -> bool:
        """Whether it accepts. Raises unless the bets on the table are those that it calls for."""
        isPlain = answer is False or answer is True
        isYes = (
            bool(answer)
            if isPlain and offer is not _SPLIT
            else accepts(self.player, CALLBACKS[offer], answer)
        )
        for hand, due in self.due.items():
            whole = 2 * due if isYes and offer is _DOUBLE and hand is self.handInPlay else due
            if hand.ante is None or hand.ante._amount != whole:
                fault = f"the bet on {hand} must be {format_money(whole * CENTS)}"
                raise self._mismatch(offer, answer, fault)
        if isYes and offer is _INSURE:
            self._takeInsurance(self.placed())
        elif isYes and offer is _SPLIT:
            self._takeSplit(self.placed(), answer)
        elif self.player.table.bets != self._bets and (placed := self.placed()):
            raise self._mismatch(offer, answer, f"it placed {placed[0]}")
        return isYes

    def placed(self) -> list[Bet]:
        """The bets that have been put on the table since the last refresh."""
        known = self._bets + [hand.ante for hand in self.due]
        return [bet for bet in self.player.table.bets if bet not in known]

    def _takeInsurance(self, placed: list[Bet]) -> None:
        cost = insurance_cost(self.round.ante)
        if [(bet.outcome, in_cents(bet.amountBet)) for bet in placed] != [(Insurance, cost)]:
            fault = f"it must place one Insurance bet of {format_money(cost)}"
            raise self._mismatch(Action.INSURE, True, fault)
        self.spots[self.round.at].insurance = placed[0]

    def _takeSplit(self, placed: list[Bet], hand: object) -> None:
        ante = self.round.ante
        if not isinstance(hand, Hand) or hand in self.due:
            raise self._mismatch(Action.SPLIT, hand, "it must return a new Hand, or None")
        if placed != [hand.ante] or in_cents(placed[0].amountBet) != ante:
            fault = f"it must place one Ante of {format_money(ante)} on the new hand"
            raise self._mismatch(Action.SPLIT, hand, fault)
        self._splitHands[len(self.round.events)] = hand

    def _followSplits(self) -> None:
        events = self.round.events
        for index, event in enumerate(events[self._eventsRead :], self._eventsRead):
            match event:
                case Acted(hand, Action.SPLIT, _, at) if at in self.spots:
                    self.spots[at].hands.insert(hand + 1, self._splitHands.get(index) or Hand())
        self._eventsRead = len(events)

    def _bet(self, bet: Bet | None, outcome: Outcome, dollars: Amount, free: int) -> Bet:
        if bet is None or bet in self._bets:
            bet = Bet(dollars, outcome)
        elif bet._amount != dollars or bet.outcome is not outcome:
            bet.amountBet, bet.outcome = dollars, outcome
        bet.free = free
        self._bets.append(bet)
        return bet

    def _mismatch(self, offer: Action, answer: object, fault: str) -> InvalidBet:
        return wrongAnswer(self.player, CALLBACKS[offer], answer, fault)


def finalHands(player: BlackjackPlayer, round_: Round) -> list[Hand]:
    """Of a finished round in which the player was shown none."""
    mirror = RoundMirror(player, round_, ())
    mirror.refreshHands()
    mirror.closeBets({})
    return list(mirror.due)


def accepts(player: BlackjackPlayer, name: str, answer: object) -> bool:
    """Whether the answer is a yes. A forgotten `return`, or the text "stand", is neither."""
    if name == "split":
        if not (answer is None or isinstance(answer, Hand)):
            raise wrongAnswer(player, name, answer, "it must return a new Hand, or None")
    elif type(answer).__name__ not in _BOOLS:
        raise wrongAnswer(player, name, answer, "it must return True or False")
    return bool(answer)


def wrongAnswer(player: object, name: str, answer: object, fault: str) -> InvalidBet:
    """Of a method of the player's, or of the game's."""
    whose = "player" if isinstance(player, BlackjackPlayer) else "game"
    what = f"The {whose}'s {name} returned {quoted(answer)}"
    error = InvalidBet(f"{what}, but {fault}.{_HOW_TO_ACCEPT.get(name, '')}")
    if code := getattr(unwrap(getattr(player, name)), "__code__", None):
        error.place = f"{code.co_filename}, line {code.co_firstlineno}"
    return error
