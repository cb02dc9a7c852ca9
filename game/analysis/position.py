"""One decision as the player sees it, and what each choice is worth. The hole card is unknown."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.core.actions import Action, is_free, offers_early_surrender, parse_action, stakes_after
from game.core.cards import Card, CardLike, CardsLike, as_card, as_cards
from game.core.display import Displayed, Row, Summary, percent, signed
from game.core.errors import InputError, check_kind, check_whole
from game.core.fields import set_fields
from game.core.hands import FREE_BET, HandStake, HandState, state_of
from game.core.rules import CHOICES, MAX_HANDS, Rules
from game.core.totals import FIRST_CARDS, total_of

if TYPE_CHECKING:
    from game.play.round import Round


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """The hand in play against the dealer's up card."""

    cards: tuple[Card, ...]
    up: Card
    others: tuple[Card, ...]
    """Further cards known to be out of the shoe, such as those of the other split hands."""
    hands: int
    """The player's hands on the table: more than one after a split."""
    offer: Action | None
    """Even money, insurance or early surrender, while it is on offer before the peek."""
    declined_surrender: bool
    """Whether these first cards have declined an early surrender, and the peek is over."""
    doubles: int
    """How often the hand has been doubled, at a table where it may then play on."""
    free: bool
    """Whether it is a split hand that holds a free bet and no money."""

    def __init__(
        self,
        cards: CardsLike,
        up: CardLike,
        others: CardsLike = (),
        hands: int = 1,
        offer: str | None = None,
        *,
        declined_surrender: bool = False,
        doubles: int = 0,
        free: bool = False,
    ) -> None:
        set_fields(
            self,
            cards=tuple(as_cards(cards)),
            up=as_card(up),
            others=tuple(as_cards(others)),
            hands=hands,
            offer=None if offer is None else parse_action(offer),
            declined_surrender=declined_surrender,
            doubles=doubles,
            free=free,
        )
        check_kind("free", free, bool)
        check_whole("The number of doubles", doubles, 0, max(CHOICES["max_doubles"]))
        check_kind("declined_surrender", declined_surrender, bool)
        check_whole("The number of hands", hands, 1, MAX_HANDS)
        if len(self.cards) < FIRST_CARDS or total_of(self.cards).bust:
            raise InputError("A hand to value needs two or more cards, and must not be bust.")

    @staticmethod
    def of_round(round_: "Round") -> "Position":
        """The decision that a round is waiting for. `others` has every spot's cards."""
        from game.play.round import Phase, Round  # noqa: PLC0415 (slow, and needed only here)

        check_kind("The round", round_, Round)
        if not round_.legal:
            raise InputError("The round is not waiting for a decision.")
        others = [
            hand
            for at, spot in enumerate(round_.spots)
            for place, hand in enumerate(spot.hands)
            if (at, place) != (round_.at, round_.active)
        ]
        is_offer = round_.phase is Phase.OFFER
        is_early = offers_early_surrender(round_.rules, round_.up_card.value)
        hand = round_.hands[round_.active]
        may_still_surrender = Action.SURRENDER in round_.legal and not hand.stake.doubles
        return Position(
            cards=hand.cards,
            up=round_.up_card,
            others=tuple(card for hand in others for card in hand.cards),
            hands=len(round_.hands),
            offer=round_.legal[0] if is_offer else None,
            declined_surrender=is_early and not is_offer and may_still_surrender,
            doubles=hand.stake.doubles,
            free=not hand.stake.paid,
        )

    def hand_state(self, rules: Rules) -> HandState:
        stake = FREE_BET if self.free else HandStake(paid=2**self.doubles)
        stake = stake._replace(doubles=self.doubles)
        undoubled = state_of(rules, self.cards[:-1], hands=self.hands)
        if self.doubles == 1 and not self.free and is_free(rules, undoubled, Action.DOUBLE):
            (stake,) = stakes_after(rules, undoubled, Action.DOUBLE)
        return state_of(rules, self.cards, hands=self.hands, stake=stake)

    def __str__(self) -> str:
        return f"{' '.join(card.name for card in self.cards)} against {self.up.name}"


@dataclass(frozen=True, slots=True, repr=False)
class HandValues(Displayed):
    """If the dealer has peeked, these figures take into account that there was no blackjack.

    Otherwise they include the dealer's blackjacks. With original bets only, those take one ante
    from a spot, however it was split, and it is counted against this hand.
    """

    actions: Mapping[Action, float]
    """The mean result of each action in antes, with the chart followed afterwards. But a split
    hand is split again whenever that is allowed, and a declined surrender stays declined."""
    dealer: Mapping[str, float]
    """The chance of each of the dealer's outcomes, if the dealer were to draw now."""
    insurance: float | None = None
    """Under an ace, what insurance is worth in antes, with these cards unseen and no peek yet."""
    is_before_peek: bool = False
    """Whether the dealer is yet to peek, as at an offer. With perfect play, that is also so for
    first cards that may surrender early. The figures then include the dealer's blackjacks."""

    @property
    def best(self) -> Action:
        return max(self.actions, key=self.actions.__getitem__)

    @property
    def margin(self) -> float:
        """What the best action gains over the next best: 0 if there is no other."""
        ranked = self._ranked()
        return ranked[0][1] - ranked[1][1] if ranked[1:] else 0.0

    def rows(self) -> list[Row]:
        """A row for each action, the best first."""
        return [{"action": str(action), "value": value} for action, value in self._ranked()]

    def _ranked(self) -> list[tuple[Action, float]]:
        return sorted(self.actions.items(), key=lambda each: -each[1])

    def _summary(self) -> Summary:
        actions = [(str(action), signed(value, 4)) for action, value in self._ranked()]
        dealer = [(outcome, percent(chance)) for outcome, chance in self.dealer.items()]
        tables = [("Action", "Value in antes"), *actions], [("Dealer ends on", "Chance"), *dealer]
        return Summary(f"Best action: {self.best}", tables)
