"""Keeps a player's `Hand` and `Bet` objects in step with a round, and checks its answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from inspect import unwrap

from game.book.bets import Ante, Bet, Insurance, InvalidBet, in_cents, in_dollars
from game.book.cards import fromEngine
from game.book.hand import Hand
from game.book.player import BlackjackPlayer
from game.core.actions import Action
from game.core.errors import quoted
from game.core.money import format_money
from game.core.payouts import insurance_cost
from game.play.events import Acted
from game.play.round import Round
from game.play.spots import SpotInPlay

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
        given = iter(antedHands)
        self.spots = {
            at: OwnSpot([next(given, None) or Hand()])
            for at, each in enumerate(round_.spots)
            if each.spot.own
        }
        """The player's, by their places in the round's spots."""
        self._hands: list[Hand] = []
        self._bets: list[Bet] = []
        self._eventsRead = 0
        self._splitHands: dict[int, Hand] = {}
        """The new hand that the player returned for each split, by that split's event number."""

    @property
    def handInPlay(self) -> Hand:
        return self.spots[self.round.at].hands[self.round.active]

    def refresh(self) -> None:
        """Catch up with the round, whoever has played it meanwhile."""
        round_, player, table = self.round, self.player, self.player.table
        self._followSplits()
        self._hands, self._bets = [], []
        for at, own in self.spots.items():
            self._refreshSpot(own, round_.spots[at])
            self._hands += own.hands
        table.rules, table.sittingOut = round_.rules, not round_.staked
        table.upCard = fromEngine(round_.dealer)[0]
        table.bets[:], table.hands[:] = self._bets, self._hands
        player.hands = (self.spots[round_.at].hands if round_.legal else self._hands).copy()
        player.stake = in_dollars(round_.uncommitted)

    def _refreshSpot(self, own: OwnSpot, played: SpotInPlay) -> None:
        ante = played.spot.ante
        for hand, dealt in zip(own.hands, played.hands, strict=True):
            hand.cards = fromEngine(dealt.cards)
            hand.rules, hand.fromSplit = self.round.rules, len(own.hands) > 1
            hand.doubles, hand.freeBet = dealt.stake.doubles, not dealt.stake.paid
            hand.bet = self._bet(hand.bet, ante * dealt.stake.antes, ante * dealt.stake.free)
            hand.bet.outcome = Ante
        if played.insurance:
            own.insurance = self._bet(own.insurance, played.insurance)
            own.insurance.outcome = Insurance
        else:
            own.insurance = None

    def takeAnswer(self, offer: Action, answer: object) -> bool:
        """Whether it accepts. Raises unless the bets on the table are those that it calls for."""
        round_, table = self.round, self.player.table
        accepted = offer if accepts(self.player, CALLBACKS[offer], answer) else None
        doubled = self.handInPlay if accepted is Action.DOUBLE else None
        for at, own in self.spots.items():
            for hand, dealt in zip(own.hands, round_.spots[at].hands, strict=True):
                whole = round_.spots[at].spot.ante * dealt.stake.antes
                due = 2 * whole if hand is doubled else whole
                if hand.bet is None or in_cents(hand.bet.amountBet) != due:
                    fault = f"the bet on {hand} must be {format_money(due)}"
                    raise self._mismatch(offer, answer, fault)
        known = self._bets + [hand.bet for hand in self._hands]
        placed = [bet for bet in table.bets if bet not in known]
        if accepted is Action.INSURE:
            self._takeInsurance(placed)
        elif accepted is Action.SPLIT:
            self._takeSplit(placed, answer)
        elif placed:
            raise self._mismatch(offer, answer, f"it placed {placed[0]}")
        return accepted is not None

    def _takeInsurance(self, placed: list[Bet]) -> None:
        cost = insurance_cost(self.round.ante)
        if [(bet.outcome, in_cents(bet.amountBet)) for bet in placed] != [(Insurance, cost)]:
            fault = f"it must place one Insurance bet of {format_money(cost)}"
            raise self._mismatch(Action.INSURE, True, fault)
        self.spots[self.round.at].insurance = placed[0]

    def _takeSplit(self, placed: list[Bet], hand: object) -> None:
        ante = self.round.ante
        if not isinstance(hand, Hand) or hand in self._hands:
            raise self._mismatch(Action.SPLIT, hand, "it must return a new Hand, or None")
        if placed != [hand.bet] or in_cents(placed[0].amountBet) != ante:
            fault = f"it must place one Ante of {format_money(ante)} on the new hand"
            raise self._mismatch(Action.SPLIT, hand, fault)
        self._splitHands[len(self.round.events)] = hand

    def _followSplits(self) -> None:
        events, spots = self.round.events, self.round.spots
        if any(len(own.hands) < len(spots[at].hands) for at, own in self.spots.items()):
            for index, event in enumerate(events[self._eventsRead :], self._eventsRead):
                match event:
                    case Acted(hand, Action.SPLIT, _, at) if at in self.spots:
                        self.spots[at].hands.insert(hand + 1, self._splitHands.get(index) or Hand())
        self._eventsRead = len(events)

    def _bet(self, bet: Bet | None, cents: int, free: int = 0) -> Bet:
        if bet is None or bet in self._bets:
            bet = Bet(0, Ante)
        bet.amountBet, bet.free = in_dollars(cents), in_dollars(free)
        self._bets.append(bet)
        return bet

    def _mismatch(self, offer: Action, answer: object, fault: str) -> InvalidBet:
        return wrongAnswer(self.player, CALLBACKS[offer], answer, fault)


def accepts(player: BlackjackPlayer, name: str, answer: object) -> bool:
    """Whether the answer is a yes. A forgotten `return`, or the text "stand", is neither."""
    if name == "split":
        if not (answer is None or isinstance(answer, Hand)):
            raise wrongAnswer(player, name, answer, "it must return a new Hand, or None")
    elif type(answer).__name__ not in _BOOLS:
        raise wrongAnswer(player, name, answer, "it must return True or False")
    return bool(answer)


def wrongAnswer(player: BlackjackPlayer, name: str, answer: object, fault: str) -> InvalidBet:
    what = f"The player's {name} returned {quoted(answer)}"
    error = InvalidBet(f"{what}, but {fault}.{_HOW_TO_ACCEPT.get(name, '')}")
    if code := getattr(unwrap(getattr(player, name)), "__code__", None):
        error.place = f"{code.co_filename}, line {code.co_firstlineno}"
    return error
