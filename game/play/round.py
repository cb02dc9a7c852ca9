"""The one round engine. It says what it needs, is given it, and returns what happened.

It makes no callbacks, so people, charts, the book's players and replays all drive it alike.
An illegal input raises `IllegalMoveError` and changes nothing. Amounts are cents.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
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
from game.core.seats import MAX_SPOTS
from game.core.side_bets import SideCards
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
    SpotSettled,
)
from game.play.rulebook import Choices, rulebook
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


_UP, _HOLE = -1, -2
_OPENINGS = [(*range(spots), _UP, *range(spots), _HOLE) for spots in range(MAX_SPOTS + 1)]
"""Where each of the first cards goes, by the number of spots."""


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
        return len(_OPENINGS[len(self.spots) or 1]) - 1

    def new_round(self) -> "Round":
        """The round before its first card."""
        opening = self.rules, self.spots or self.ante, self.bankroll
        return Round(*opening, sitting_out=self.sitting_out, ruling=self.ruling)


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
        if type(bankroll) is not int or type(sitting_out) is not bool:
            check_kind("The bankroll in cents", bankroll, int)
            check_kind("sitting_out", sitting_out, bool)
        spots: tuple[Spot, ...]
        if type(ante) is int:
            staked, spots = ante, _lone_spot(ante)
            if not sitting_out:
                check_ante(rules, staked, bankroll)
        else:
            spots = tuple(ante) if isinstance(ante, tuple | list) else (Spot(cast("int", ante)),)
            check_spots(rules, spots, bankroll)
            staked = sum(spot.ante for spot in spots if spot.own)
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
        self.spots: list[SpotInPlay] = []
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
        self.is_dealer_needed = False
        self.choices: Choices
        """Of the hand in play, while it is being played."""
        self._book = book = rulebook(rules)
        self._up = 0
        """The up card's value."""
        self._dealers = book.no_cards
        """Of the dealer's face-up cards."""
        for spot in spots:
            self.spots.append(SpotInPlay(spot, [PlayerHand(book.no_cards, spot.ante)]))
            for bet in spot.side_bets:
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
        played = self.spots[self.at]
        facts = played.hands[self.active].facts
        return facts.states[self._covers(played.spot, facts.antes)]

    def opening_choices(self) -> Choices:
        """Those that the hand in play will have once the offers are over."""
        played = self.spots[self.at]
        return played.hands[0].facts.choices[self._covers(played.spot, 1)][self._up]

    def _covers(self, spot: Spot, antes: int) -> bool:
        return self.uncommitted >= spot.ante * antes or not spot.own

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
            SpotInPlay(each.spot, [*map(replace, each.hands)], each.insurance)
            for each in self.spots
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
        if self.phase is _DEAL:
            self._deal_opening_cards(pile)
        while pile and not self.legal:
            if self.phase is _PLAY:
                cards.append(card := pile.pop())
                self._give_player(card)
                self._continue_hand()
            elif self.phase is _DEALER:
                cards.append(card := pile.pop())
                self._give_dealer(card, _dealer_card(card))
                self._continue_dealer()
            else:
                break
        return cards[start:]

    def act(self, action: str) -> tuple[Event, ...]:
        """Give the round the decision of whoever's spot is in play."""
        start = len(self.events)
        self.take(action if type(action) is Action else parse_action(action))
        return tuple(self.events[start:])

    def take(self, action: Action) -> None:
        """As `act`, for a caller that needs no events."""
        if action not in self.legal:
            raise IllegalMoveError(f"Cannot {action} now: {self._waiting_for()}.")
        self._actions.append(action)
        self.legal = ()
        wager, free = self._place_wager(action) if action in _WAGERS else (0, 0)
        self.events.append(_acted(self.active, action, wager, self.at, free))
        if ending := _ENDINGS.get(action):
            self._end_hand(ending)
        if self.phase is _OFFER:
            self._make_next_offer()
        elif ending:
            self._go_to_next_hand()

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

    def _deal_opening_cards(self, pile: list[Card]) -> None:
        cards = self._cards
        for place in _OPENINGS[len(self.spots)][len(cards) :]:
            if not pile:
                return
            cards.append(card := pile.pop())
            if place >= 0:
                self.at = place
                self._give_player(card)
            elif place == _UP:
                self._give_dealer(card, _dealer_card(card))
                self._up = card.value
        self._hole = card
        self.events.append(_HOLE_DEALT)
        if self._up == ACE or self._up in self._book.peeks_under:
            self.phase, self._offers = _OFFER, self._opening_offers()
            self._make_next_offer()
        else:
            self.phase = _PLAY
            self._go_to_spot(0)

    def _give_player(self, card: Card) -> None:
        hand = self.spots[self.at].hands[self.active]
        hand.cards += (card,)
        hand.facts = hand.facts.after[card]
        self.face_up.append(card)
        self.events.append(_player_card(self.active, card, self.at))

    def _give_dealer(self, card: Card, event: Event) -> None:
        self.dealer.append(card)
        self._dealers = self._dealers.after[card]
        self.face_up.append(card)
        self.events.append(event)

    def _opening_offers(self) -> tuple[tuple[int, Action], ...]:
        """Even money and insurance go round the table first, and then early surrender."""
        offers = [
            (at, offer)
            for at, each in enumerate(self.spots)
            for offer in each.hands[0].facts.offers[self._up]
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
            blackjack = self._dealers.after[self._hole].dealer_outcome == DEALER_BLACKJACK
            self.events.append(_peeked(blackjack))
            for at in unended if blackjack else ():
                self.at = at
                self._end_hand(self.hands[0].facts.ending)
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
                PlayerHand(hand.facts, ante * stake.paid, cards, stake)
                for cards, stake in zip(held, stakes, strict=True)
            ]
            played.hands[self.active : self.active + 1] = raised
            for each in played.hands:
                each.facts = self._book.facts(each.cards, len(played.hands), each.stake)
            wager = sum([each.bet for each in raised]) - hand.bet
            free = ante * (sum([stake.free for stake in stakes]) - hand.stake.free)
        if played.spot.own:
            self.uncommitted -= wager
        return wager, free

    def _continue_hand(self) -> None:
        played = self.spots[self.at]
        facts = played.hands[self.active].facts
        self.choices = facts.choices[self._covers(played.spot, facts.antes)][self._up]
        self.legal = self.choices.legal
        if not self.legal:
            self._end_hand(facts.ending)
            self._go_to_next_hand()

    def _end_hand(self, ending: Ending) -> None:
        self.spots[self.at].hands[self.active].ending = ending
        self.is_dealer_needed |= ending is _STOOD
        self.events.append(_hand_ended(self.active, ending, self.at))

    def _go_to_next_hand(self) -> None:
        """A split's next hand waits for its second card."""
        if self.active + 1 < len(self.spots[self.at].hands):
            self.active += 1
        else:
            self._go_to_spot(self.at + 1)

    def _go_to_spot(self, at: int) -> None:
        """To the next spot that is yet to be played, or else to the dealer."""
        spots = self.spots
        while at < len(spots):
            if not spots[at].hands[0].ending:
                self.at, self.active = at, 0
                self._continue_hand()
                return
            at += 1
        if len(spots) > 1:
            self.at = next((at for at, each in enumerate(spots) if each.spot.own), 0)
        self.active = len(spots[self.at].hands) - 1
        self.phase = _DEALER
        self._give_dealer(self._hole, _hole_turned(self._hole))
        self._continue_dealer()

    def _continue_dealer(self) -> None:
        dealer = self._dealers
        if (ruling := self.ruling) is None:
            if not (self.is_dealer_needed and dealer.dealer_draws):
                self._settle(dealer.dealer_outcome)
        elif len(self.dealer) >= ruling.dealer_cards:
            self.phase = _RULING
            if ruling.verdicts is not None:
                self._settle(dealer.dealer_outcome)

    def _settle(self, dealer: DealerOutcome) -> None:
        net = insurance = 0
        settled: tuple[SpotSettled, ...] = ()
        hands: tuple[HandSettled, ...] = ()
        for played in self.spots:
            result = settle_spot(self._book, played, dealer)
            if played.spot.side_bets:
                at = len(settled)
                # As they were dealt, since a split will have parted them.
                first, second = self._cards[at], self._cards[len(self.spots) + 1 + at]
                cards = SideCards(first, second, self.dealer)
                result = with_side_bets(result, played.spot.side_bets, cards)
            if self.ruling and self.ruling.verdicts and played.spot.own:
                result = with_verdicts(result, played, self.ruling.verdicts[len(hands) :])
            settled += (result,)
            if played.spot.own:
                hands += result.hands
                net += result.net
                insurance += result.insurance_net
        self.net, self.phase = net, _OVER
        self.events.append(RoundEnded(hands, insurance, net, settled))
