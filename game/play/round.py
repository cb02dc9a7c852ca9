"""The one round engine. It says what it needs, is given it, and returns what happened.

It makes no callbacks, so people, charts, the book's players and replays all drive it alike.
An illegal input raises `IllegalMoveError` and changes nothing. Amounts are cents.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from typing import cast

from game.core.actions import (
    Action,
    check_ante,
    parse_action,
    stakes_after,
)
from game.core.cards import ACE, Card, CardLike, as_card, format_cards
from game.core.dealer import DEALER_BLACKJACK, DealerOutcome
from game.core.errors import IllegalMoveError, check_kind
from game.core.hands import Ending, HandState
from game.core.payouts import insurance_cost
from game.core.rules import Rules
from game.core.side_bets import SideCards
from game.core.totals import FIRST_CARDS
from game.core.wording import listed
from game.play.events import (
    Acted,
    DealerCard,
    Event,
    HandEnded,
    HandSettled,
    HoleDealt,
    HoleTurned,
    Peeked,
    PlayerCard,
    RoundEnded,
    RoundStarted,
)
from game.play.rulebook import HandFacts, rulebook
from game.play.ruling import Ruling
from game.play.settlement import settle_spot, with_side_bets, with_verdicts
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
    RULING = auto()


class Phase(Enum):
    DEAL = auto()
    OFFER = auto()
    PLAY = auto()
    DEALER = auto()
    RULING = auto()
    OVER = auto()


# Reading a member off its enum is slow, and so is making an event. Events are frozen, and shared.
_DEAL, _OFFER, _PLAY, _DEALER, _RULING, _OVER = Phase
_STOOD = Ending.STOOD
_HOLE_DEALT = HoleDealt()
_player_card, _dealer_card, _hole_turned = cache(PlayerCard), cache(DealerCard), cache(HoleTurned)
_hand_ended, _peeked, _acted = cache(HandEnded), cache(Peeked), lru_cache(maxsize=256)(Acted)
_WAGERS = frozenset({Action.INSURE, Action.DOUBLE, Action.SPLIT})


@lru_cache(maxsize=64)
def _lone_spot(ante: int) -> tuple[Spot]:
    return (Spot(ante),)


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
    ruling: Ruling | None = None

    @property
    def hole_place(self) -> int:
        """Of the hole card among `cards`."""
        return _hole_place(len(self.spots) or 1)

    def new_round(self) -> "Round":
        """The round before its first card."""
        opening = self.rules, self.spots or self.ante, self.bankroll
        return Round(*opening, sitting_out=self.sitting_out, ruling=self.ruling)


def _hole_place(spots: int) -> int:
    return FIRST_CARDS * (spots + 1) - 1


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
        ruling: Ruling | None = None,
    ) -> None:
        """`ante` is one spot's, or the spots themselves.

        While `sitting_out` the hand is dealt and played as usual, on an ante of 0.
        """
        check_kind("The bankroll in cents", bankroll, int)
        check_kind("sitting_out", sitting_out, bool)
        if type(ante) is not int and isinstance(ante, tuple | list):
            spots = tuple(ante)
            check_spots(rules, spots, bankroll)
            staked = sum(spot.ante for spot in spots if spot.own)
            side_bets = [bet for spot in spots for bet in spot.side_bets]
        else:
            staked, side_bets = cast("int", ante), []
            spots = _lone_spot(ante) if type(ante) is int else (Spot(staked),)
            if not sitting_out:
                check_ante(rules, staked, bankroll)
        if sitting_out and staked:
            raise IllegalMoveError("A player who sits out places no bet.")
        self.rules = rules
        self.staked = staked
        """The user's antes."""
        self.bankroll = bankroll
        """The bankroll before any bet was placed."""
        self.uncommitted = bankroll - staked
        """The bankroll less the user's bets on the table."""
        self.phase = _DEAL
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
        self.ruling = ruling
        """Only in a reader's own game, which draws for the dealer and judges the hands."""
        self.events: list[Event] = [RoundStarted(staked, bankroll, spots, ruling is not None)]
        self.face_up: list[Card] = []
        """Every card shown, in the order that it was."""
        self._book = rulebook(rules)
        self._up = 0
        """The up card's value."""
        self.is_dealer_needed = False
        for bet in side_bets:
            self.uncommitted -= bet.stake
            self.is_dealer_needed |= bet.waits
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
        if self.phase is _OVER:
            return Need.NOTHING
        if self.phase is _RULING:
            return Need.RULING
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

    def hand_state(self) -> HandState:
        """The state of the hand in play."""
        facts, can_raise = self.in_play()
        return facts.states[can_raise]

    def in_play(self) -> tuple[HandFacts, bool]:
        """The hand, and whether the bankroll covers a double or a split of it."""
        played = self.spots[self.at]
        cards, _, stake, _ = played.hands[self.active]
        can_raise = self.uncommitted >= played.spot.ante * stake.antes or not played.spot.own
        return self._book.facts(cards, len(played.hands), stake), can_raise

    def record(self) -> RoundRecord:
        cards, actions = tuple(self._cards), tuple(self._actions)
        spots, first = tuple(each.spot for each in self.spots), self.spots[0].spot
        is_plain = len(spots) == 1 and first.own and not (first.side_bets or first.seat)
        opening = self.rules, self.staked, self.bankroll
        laid = () if is_plain else spots
        return RoundRecord(*opening, cards, actions, not self.staked, laid, self.ruling)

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
        self.deal_from([card])
        return tuple(self.events[start:])

    def deal_from(self, pile: list[Card]) -> list[Card]:
        """Take cards off the end of a shoe's pile for as long as they are needed, and list them."""
        cards = self._cards
        start = len(cards)
        while (
            pile and not self.legal and (phase := self.phase) is not _OVER and phase is not _RULING
        ):
            cards.append(card := pile.pop())
            if phase is _DEAL:
                self._deal_opening_card(card)
            elif phase is _PLAY:
                self._give_player(card)
                self._continue_hand()
            else:
                self._give_dealer(card)
                self._continue_dealer()
        return cards[start:]

    def act(self, action: str) -> tuple[Event, ...]:
        """Give the round the decision of whoever's spot is in play."""
        action = action if type(action) is Action else parse_action(action)
        if action not in self.legal:
            raise IllegalMoveError(f"Cannot {action} now: {self._waiting_for()}.")
        events = self.events
        start = len(events)
        self._actions.append(action)
        self.legal = ()
        wager, free = self._place_wager(action) if action in _WAGERS else (0, 0)
        events.append(_acted(self.active, action, wager, self.at, free))
        if ending := _ENDINGS.get(action):
            self._end_hand(ending)
        if self.phase is _OFFER:
            self._make_next_offer()
        elif ending:
            self._go_to_next_hand()
        return tuple(events[start:])

    def rule(self, ruling: Ruling) -> None:
        """Give the round its ruling so far: one more card for the dealer, or the verdicts."""
        if self.phase is not _RULING:
            raise IllegalMoveError(f"No ruling is due: {self._waiting_for()}.")
        self.ruling, self.phase = ruling, _DEALER
        self._continue_dealer()

    def _waiting_for(self) -> str:
        if self.legal:
            return f"the choices are {listed(self.legal, 'and')}"
        return "the round is over" if self.phase is Phase.OVER else "the round needs a card"

    @property
    def _hole(self) -> Card:
        return self._cards[_hole_place(len(self.spots))]

    def _deal_opening_card(self, card: Card) -> None:
        spots = len(self.spots)
        place = (len(self._cards) - 1) % (spots + 1)
        if place < spots:
            self.at = place
            self._give_player(card)
        elif not self._up:
            self._give_dealer(card)
            self._up = card.value
        else:
            self.events.append(_HOLE_DEALT)
            if self._up == ACE or self._up in self._book.peeks_under:
                self.phase, self._offers = _OFFER, self._opening_offers()
                self._make_next_offer()
            else:
                self.phase = _PLAY
                self._go_to_spot(0)

    def _give_player(self, card: Card) -> None:
        at, active = self.at, self.active
        hands = self.spots[at].hands
        cards, bet, stake, _ = hands[active]
        hands[active] = PlayerHand((*cards, card), bet, stake)
        self.face_up.append(card)
        self.events.append(_player_card(active, card, at))

    def _give_dealer(self, card: Card) -> None:
        self.dealer.append(card)
        self.face_up.append(card)
        self.events.append(_dealer_card(card))

    def _opening_offers(self) -> tuple[tuple[int, Action], ...]:
        """Even money and insurance go round the table first, and then early surrender."""
        offers = [
            (at, offer)
            for at, each in enumerate(self.spots)
            for offer in self._book.facts(each.hands[0].cards).offers[self._up]
            if each.spot.own or offer is Action.SURRENDER
        ]
        if len(offers) > 1:
            offers.sort(key=lambda each: each[1] is Action.SURRENDER)
        return tuple(offers)

    def _make_next_offer(self) -> None:
        while self._offers:
            (self.at, offer), self._offers = self._offers[0], self._offers[1:]
            is_covered = offer is not Action.INSURE or self.uncommitted >= insurance_cost(self.ante)
            if is_covered and not self.hands[0].ending:
                self.legal = (offer, Action.DECLINE)
                return
        self.phase = _PLAY
        unended = [at for at, each in enumerate(self.spots) if not each.hands[0].ending]
        if unended and self._up in self._book.peeks_under:
            dealer = self._book.facts((self.dealer[0], self._hole))
            blackjack = dealer.dealer_outcome == DEALER_BLACKJACK
            self.events.append(_peeked(blackjack))
            for at in unended if blackjack else ():
                self.at = at
                self._end_hand(self.in_play()[0].ending)
        self._go_to_spot(0)

    def _place_wager(self, action: Action) -> tuple[int, int]:
        """What the player puts on the table, and what the house does."""
        played = self.spots[self.at]
        hand, ante, free = played.hands[self.active], played.spot.ante, 0
        if action is Action.INSURE:
            wager = played.insurance = insurance_cost(ante)
        else:
            held = [hand.cards] if action is Action.DOUBLE else [(card,) for card in hand.cards]
            stakes = stakes_after(self.rules, self.hand_state(), action)
            raised = [
                PlayerHand(cards, ante * stake.paid, stake)
                for cards, stake in zip(held, stakes, strict=True)
            ]
            played.hands[self.active : self.active + 1] = raised
            wager = sum([each.bet for each in raised]) - hand.bet
            free = ante * (sum([stake.free for stake in stakes]) - hand.stake.free)
        if played.spot.own:
            self.uncommitted -= wager
        return wager, free

    def _continue_hand(self) -> None:
        facts, can_raise = self.in_play()
        self.legal = facts.legal[self._up, can_raise]
        if not self.legal:
            self._end_hand(facts.ending)
            self._go_to_next_hand()

    def _end_hand(self, ending: Ending) -> None:
        at, active = self.at, self.active
        hands = self.spots[at].hands
        cards, bet, stake, _ = hands[active]
        hands[active] = PlayerHand(cards, bet, stake, ending)
        self.is_dealer_needed |= ending is _STOOD
        self.events.append(_hand_ended(active, ending, at))

    def _go_to_next_hand(self) -> None:
        """A split's next hand waits for its second card."""
        if self.active + 1 < len(self.spots[self.at].hands):
            self.active += 1
        else:
            self._go_to_spot(self.at + 1)

    def _go_to_spot(self, first: int) -> None:
        """To the next spot that is yet to be played, or else to the dealer."""
        spots = self.spots
        for at in range(first, len(spots)):
            if not spots[at].hands[0].ending:
                self.at, self.active = at, 0
                self._continue_hand()
                return
        if len(spots) > 1:
            self.at = next((at for at, each in enumerate(spots) if each.spot.own), 0)
        self.active = len(spots[self.at].hands) - 1
        self.phase, hole = _DEALER, self._hole
        self.dealer.append(hole)
        self.face_up.append(hole)
        self.events.append(_hole_turned(hole))
        self._continue_dealer()

    def _continue_dealer(self) -> None:
        dealer = self._book.facts(self.dealer)
        if (ruling := self.ruling) is None:
            if not (self.is_dealer_needed and dealer.dealer_draws):
                self._settle(dealer.dealer_outcome)
        elif len(self.dealer) >= ruling.dealer_cards:
            self.phase = _RULING
            if ruling.verdicts is not None:
                self._settle(dealer.dealer_outcome)

    def _settle(self, dealer: DealerOutcome) -> None:
        settled, net, insurance = [], 0, 0
        hands: tuple[HandSettled, ...] = ()
        for at, played in enumerate(self.spots):
            result = settle_spot(self._book, played, dealer)
            if played.spot.side_bets:
                # As they were dealt, since a split will have parted them.
                first, second = self._cards[at], self._cards[len(self.spots) + 1 + at]
                cards = SideCards(first, second, self.dealer)
                result = with_side_bets(result, played.spot.side_bets, cards)
            if self.ruling and self.ruling.verdicts and played.spot.own:
                result = with_verdicts(result, played, self.ruling.verdicts[len(hands) :])
            settled.append(result)
            if played.spot.own:
                hands += result.hands
                net += result.net
                insurance += result.insurance_net
        self.net, self.phase = net, _OVER
        self.events.append(RoundEnded(hands, insurance, net, tuple(settled)))
