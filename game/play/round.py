"""The one round engine. It says what it needs, is given it, and returns what happened.

It makes no callbacks, so people, charts, the book's players and replays all drive it alike.
An illegal input raises `IllegalMoveError` and changes nothing. Amounts are cents.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

from game.core.actions import (
    Action,
    check_ante,
    is_free,
    legal_actions,
    opening_offers,
    parse_action,
    stakes_after,
)
from game.core.cards import ACE, Card, CardLike, as_card, format_cards
from game.core.dealer import dealer_of, dealer_peeks
from game.core.errors import IllegalMoveError, check_kind
from game.core.hands import Ending, HandState, ending_of, state_of
from game.core.payouts import insurance_cost
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, TWENTY_ONE, total_of
from game.core.wording import listed
from game.play.events import (
    Acted,
    DealerCard,
    Event,
    HandEnded,
    HoleDealt,
    HoleTurned,
    Peeked,
    PlayerCard,
    RoundEnded,
    RoundStarted,
)
from game.play.settlement import settle_spot
from game.play.spots import PlayerHand, Spot, SpotInPlay, check_spots

_ENDINGS = {
    Action.STAND: Ending.STOOD,
    Action.SURRENDER: Ending.SURRENDERED,
    Action.EVEN_MONEY: Ending.EVEN_MONEY,
}


class Need(Enum):
    CARD = auto()
    DECISION = auto()
    NOTHING = auto()


class Phase(Enum):
    DEAL = auto()
    OFFER = auto()
    PLAY = auto()
    DEALER = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """A round's inputs, from which the engine rebuilds it. It holds the hole card."""

    rules: Rules
    ante: int
    """All of the user's antes."""
    bankroll: int
    cards: tuple[Card, ...] = ()
    actions: tuple[Action, ...] = ()
    """Everybody's, in the order made."""
    sitting_out: bool = False
    spots: tuple[Spot, ...] = ()
    """Empty for one spot with no side bet."""

    def new_round(self) -> "Round":
        """The round before its first card."""
        return Round(
            self.rules, self.spots or self.ante, self.bankroll, sitting_out=self.sitting_out
        )


class Round:
    """Every public attribute is something that the player can see.

    `hands`, `ante` and `insurance` are of the spot in play, and at the end of the user's first.
    """

    def __init__(
        self,
        rules: Rules,
        ante: int | Sequence[Spot],
        bankroll: int,
        *,
        sitting_out: bool = False,
    ) -> None:
        """`ante` is one spot's, or the spots themselves.

        While `sitting_out` the hand is dealt and played as usual, on an ante of 0.
        """
        self.rules = rules
        are_spots = isinstance(ante, tuple | list)
        spots = tuple(cast("Sequence[Spot]", ante)) if are_spots else (Spot(cast("int", ante)),)
        check_kind("The bankroll in cents", bankroll, int)
        check_kind("sitting_out", sitting_out, bool)
        if are_spots:
            check_spots(rules, spots, bankroll)
        elif not sitting_out:
            check_ante(rules, spots[0].ante, bankroll)
        self.staked = sum(spot.ante for spot in spots if spot.own)
        """The user's antes."""
        if sitting_out and self.staked:
            raise IllegalMoveError("A player who sits out places no bet.")
        self.bankroll = bankroll
        """The bankroll before any bet was placed."""
        self.phase = Phase.DEAL
        self.spots = [SpotInPlay(spot, [PlayerHand((), spot.ante)]) for spot in spots]
        self.at = 0
        """The place in `spots` of the one in play."""
        self.active = 0
        """The place in `hands` of the one in play."""
        self.dealer: list[Card] = []
        """The dealer's face-up cards."""
        self.legal: tuple[Action, ...] = ()
        """The actions allowed now. For an offer such as insurance: that action and `DECLINE`."""
        self.net = 0
        """The user's gain, once the round is over."""
        self.events: list[Event] = [RoundStarted(self.staked, bankroll, spots)]
        self._cards: list[Card] = []
        self._actions: list[Action] = []
        self._offers: tuple[tuple[int, Action], ...] = ()

    def __repr__(self) -> str:
        spots = " / ".join(
            " | ".join(format_cards(hand.cards) or "no cards" for hand in each.hands)
            for each in self.spots
        )
        state = f"net {self.net} cents" if self.phase is Phase.OVER else self._waiting_for()
        return f"<Round: {spots} against {format_cards(self.dealer) or 'no cards'}; {state}>"

    @property
    def needs(self) -> Need:
        if self.phase is Phase.OVER:
            return Need.NOTHING
        return Need.DECISION if self.legal else Need.CARD

    @property
    def is_own_turn(self) -> bool:
        """Whether the spot in play is the user's, and not another player's."""
        return self.spots[self.at].spot.own

    @property
    def own(self) -> list[SpotInPlay]:
        return [each for each in self.spots if each.spot.own]

    @property
    def hands(self) -> list[PlayerHand]:
        return self.spots[self.at].hands

    @property
    def ante(self) -> int:
        """0 at the end of a round in which the user had no spot."""
        spot = self.spots[self.at].spot
        return spot.ante if spot.own or self.phase is not Phase.OVER else 0

    @property
    def insurance(self) -> int:
        return self.spots[self.at].insurance

    @property
    def up_card(self) -> Card:
        return self.dealer[0]

    @property
    def shown(self) -> list[Card]:
        """Every card that lies face up."""
        held = [card for each in self.spots for hand in each.hands for card in hand.cards]
        return held + self.dealer

    @property
    def uncommitted(self) -> int:
        """The bankroll less the user's bets on the table."""
        left = self.bankroll
        for each in self.spots:
            if each.spot.own:
                left -= each.wagered
        return left

    def hand_state(self) -> HandState:
        """The state of the hand in play."""
        spot, hands = self.spots[self.at].spot, self.hands
        hand = hands[self.active]
        can_raise = not spot.own or self.uncommitted >= spot.ante * hand.stake.antes
        return state_of(
            self.rules, hand.cards, hands=len(hands), stake=hand.stake, can_raise=can_raise
        )

    def record(self) -> RoundRecord:
        cards, actions = tuple(self._cards), tuple(self._actions)
        spots, first = tuple(each.spot for each in self.spots), self.spots[0].spot
        is_plain = len(spots) == 1 and first.own and not (first.side_bets or first.seat)
        opening = self.rules, self.staked, self.bankroll
        return RoundRecord(*opening, cards, actions, not self.staked, () if is_plain else spots)

    def copy(self) -> "Round":
        """An independent round in the same state, to try another card or action on."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list):
                setattr(twin, name, value.copy())
        twin.spots = [
            SpotInPlay(each.spot, each.hands.copy(), each.insurance) for each in self.spots
        ]
        return twin

    def deal(self, card: CardLike) -> tuple[Event, ...]:
        """Give the round the card that it needs."""
        if self.needs is not Need.CARD:
            raise IllegalMoveError(f"No card is due: {self._waiting_for()}.")
        card, start = as_card(card), len(self.events)
        self.rules.pack.check([card])
        self._cards.append(card)
        if self.phase is Phase.DEAL:
            self._deal_opening_card(card)
        elif self.phase is Phase.PLAY:
            self._give_player(card)
            self._continue_hand()
        else:
            self._give_dealer(card)
            self._continue_dealer()
        return tuple(self.events[start:])

    def act(self, action: str) -> tuple[Event, ...]:
        """Give the round the decision of whoever's spot is in play."""
        action = action if isinstance(action, Action) else parse_action(action)
        if action not in self.legal:
            raise IllegalMoveError(f"Cannot {action} now: {self._waiting_for()}.")
        start = len(self.events)
        self._actions.append(action)
        self.legal = ()
        is_given = self.rules.free_bets and is_free(self.rules, self.hand_state(), action)
        free = self.ante if is_given else 0
        self.events.append(Acted(self.active, action, self._place_wager(action), self.at, free))
        if action in _ENDINGS:
            self._end_hand(_ENDINGS[action])
        if self.phase is Phase.OFFER:
            self._make_next_offer()
        elif action in _ENDINGS:
            self._go_to_next_hand()
        return tuple(self.events[start:])

    def _waiting_for(self) -> str:
        if self.legal:
            return f"the choices are {listed(self.legal, 'and')}"
        return "the round is over" if self.phase is Phase.OVER else "the round needs a card"

    @property
    def _hole(self) -> Card:
        return self._cards[FIRST_CARDS * (len(self.spots) + 1) - 1]

    def _deal_opening_card(self, card: Card) -> None:
        place = (len(self._cards) - 1) % (len(self.spots) + 1)
        if place < len(self.spots):
            self.at = place
            self._give_player(card)
        elif not self.dealer:
            self._give_dealer(card)
        else:
            self.events.append(HoleDealt())
            self.phase = Phase.OFFER
            self._offers = self._opening_offers()
            self._make_next_offer()

    def _give_player(self, card: Card) -> None:
        hands = self.hands
        hand = hands[self.active]
        hands[self.active] = PlayerHand((*hand.cards, card), hand.bet, hand.stake)
        self.events.append(PlayerCard(self.active, card, self.at))

    def _give_dealer(self, card: Card) -> None:
        self.dealer.append(card)
        self.events.append(DealerCard(card))

    def _opening_offers(self) -> tuple[tuple[int, Action], ...]:
        """Even money and insurance go round the table first, and then early surrender."""
        up = self.up_card.value
        if up != ACE and not dealer_peeks(self.rules, up):
            return ()
        offers = [
            (at, offer)
            for at, each in enumerate(self.spots)
            for offer in opening_offers(self.rules, state_of(self.rules, each.hands[0].cards), up)
            if each.spot.own or offer is Action.SURRENDER
        ]
        return tuple(sorted(offers, key=lambda each: each[1] is Action.SURRENDER))

    def _make_next_offer(self) -> None:
        while self._offers:
            (self.at, offer), self._offers = self._offers[0], self._offers[1:]
            is_covered = offer is not Action.INSURE or self.uncommitted >= insurance_cost(self.ante)
            if is_covered and not self.hands[0].ending:
                self.legal = (offer, Action.DECLINE)
                return
        self.phase = Phase.PLAY
        unended = [at for at, each in enumerate(self.spots) if not each.hands[0].ending]
        if unended and dealer_peeks(self.rules, self.up_card.value):
            blackjack = total_of((self.up_card, self._hole)).points == TWENTY_ONE
            self.events.append(Peeked(blackjack))
            for at in unended if blackjack else ():
                self.at = at
                self._end_hand(ending_of(self.rules, self.hand_state()))
        self._go_to_spot(0)

    def _place_wager(self, action: Action) -> int:
        played = self.spots[self.at]
        hand, ante = played.hands[self.active], played.spot.ante
        if action is Action.INSURE:
            played.insurance = insurance_cost(ante)
            return played.insurance
        if action not in {Action.DOUBLE, Action.SPLIT}:
            return 0
        held = [hand.cards] if action is Action.DOUBLE else [(card,) for card in hand.cards]
        stakes = stakes_after(self.rules, self.hand_state(), action)
        raised = [
            PlayerHand(cards, ante * stake.paid, stake)
            for cards, stake in zip(held, stakes, strict=True)
        ]
        played.hands[self.active : self.active + 1] = raised
        return sum(each.bet for each in raised) - hand.bet

    def _continue_hand(self) -> None:
        hand = self.hand_state()
        self.legal = legal_actions(against(self.rules, self.up_card.value), hand)
        if not self.legal:
            self._end_hand(ending_of(self.rules, hand))
            self._go_to_next_hand()

    def _end_hand(self, ending: Ending) -> None:
        hands = self.hands
        hand = hands[self.active]
        hands[self.active] = PlayerHand(hand.cards, hand.bet, hand.stake, ending)
        self.events.append(HandEnded(self.active, ending, self.at))

    def _go_to_next_hand(self) -> None:
        """A split's next hand waits for its second card."""
        if self.active + 1 < len(self.hands):
            self.active += 1
        else:
            self._go_to_spot(self.at + 1)

    def _go_to_spot(self, first: int) -> None:
        """To the next spot that is yet to be played, or else to the dealer."""
        for at in range(first, len(self.spots)):
            if not self.spots[at].hands[0].ending:
                self.at, self.active = at, 0
                self._continue_hand()
                return
        self.at = next((at for at, each in enumerate(self.spots) if each.spot.own), 0)
        self.active = len(self.hands) - 1
        self.phase = Phase.DEALER
        self.dealer.append(self._hole)
        self.events.append(HoleTurned(self._hole))
        self._continue_dealer()

    def _continue_dealer(self) -> None:
        waiting = any(each.waits for each in self.spots)
        if not (waiting and dealer_of(self.rules).draws(total_of(self.dealer))):
            self._settle()

    def _settle(self) -> None:
        cards, second = self._cards, len(self.spots) + 1
        settled = tuple(
            settle_spot(self.rules, each, (cards[at], cards[second + at]), self.dealer)
            for at, each in enumerate(self.spots)
        )
        own = [result for result, each in zip(settled, self.spots, strict=True) if each.spot.own]
        hands = tuple(hand for each in own for hand in each.hands)
        self.net = sum(each.net for each in own)
        self.phase = Phase.OVER
        insurance = sum(each.insurance_net for each in own)
        self.events.append(RoundEnded(hands, insurance, self.net, settled))
