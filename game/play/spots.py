"""The spots of a round: what is placed on each before the deal, and what it comes to hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat

from game.core.actions import check_ante
from game.core.cards import Card
from game.core.errors import IllegalMoveError, InputError, as_tuple, check_kind, check_whole
from game.core.fields import set_fields
from game.core.hands import ONE_ANTE, Ending, HandStake
from game.core.money import CENTS, MAX_DOLLARS, format_money
from game.core.rules import Rules
from game.core.seats import MAX_OWN, MAX_SPOTS, YOU, SeatsLike, as_seats
from game.core.side_bets import SideBet
from game.play.rulebook import HandFacts


@dataclass(frozen=True, slots=True)
class Spot:
    """The bets on one spot, in cents. An ante of 0 is a hand dealt while sitting out."""

    ante: int
    own: bool = True
    """Whether it is the user's. Other players have money to spare, and never insure."""
    side_bets: tuple[SideBet, ...] = ()
    seat: int = 0
    """Its place at the table, from 0."""

    def __post_init__(self) -> None:
        check_whole("The ante in cents", self.ante, 0, MAX_DOLLARS * CENTS)
        check_kind("Whether a spot is your own", self.own, bool)
        check_whole("A spot's seat", self.seat, 0, MAX_SPOTS - 1)
        set_fields(self, side_bets=as_tuple("The side bets", self.side_bets))
        names = set()
        for bet in self.side_bets:
            check_kind("A side bet", bet, SideBet)
            if bet.name in names:
                raise InputError(f"A spot takes one bet on {bet.name}, not two.")
            names.add(bet.name)
        if names and not (self.own and self.ante):
            raise IllegalMoveError("A side bet needs an ante of yours on the same spot.")

    @property
    def wagered(self) -> int:
        return self.ante + sum(bet.stake for bet in self.side_bets)


@dataclass(slots=True)
class PlayerHand:
    facts: HandFacts = field(compare=False, repr=False)
    bet: int
    """The player's own money on it."""
    cards: tuple[Card, ...] = ()
    stake: HandStake = ONE_ANTE
    """The bet in antes, with any free bets."""
    ending: Ending | None = None


@dataclass(slots=True)
class SpotInPlay:
    spot: Spot
    hands: list[PlayerHand]
    insurance: int = 0


def lay_table(
    rules: Rules,
    seats: SeatsLike,
    antes: Iterable[int],
    side_bets: Iterable[Iterable[SideBet]] = (),
) -> tuple[Spot, ...]:
    """The bets go to the user's spots, leftmost first. A spot with no ante is not dealt.

    If that leaves nobody to deal to, one hand is dealt with nothing at stake.
    """
    minimum, seats = rules.min_bet * CENTS, as_seats(seats)
    own = [seat for seat, who in enumerate(seats) if who == YOU]
    amounts, sides = as_tuple("The antes", antes), as_tuple("The side bets", side_bets)
    if (given := max(len(amounts), len(sides))) > len(own):
        raise InputError(
            f"There are bets for {given} spots, but {len(own)} of the seats are yours."
        )
    spots = [Spot(minimum, own=False, seat=seat) for seat in range(len(seats)) if seat not in own]
    for seat, ante, side in zip(
        own, chain(amounts, repeat(0)), chain(sides, repeat(())), strict=False
    ):
        spot = Spot(ante, side_bets=side, seat=seat)
        if spot.ante:
            spots.append(spot)
    return tuple(sorted(spots, key=lambda spot: spot.seat)) or (Spot(0, seat=own[0]),)


def check_spots(rules: Rules, spots: Sequence[Spot], bankroll: int) -> None:
    """Raise unless the table takes these bets from a player who has `bankroll`."""
    check_whole("The number of spots", len(spots), 1, MAX_SPOTS)
    for spot in spots:
        check_kind("A spot", spot, Spot)
    if any(left.seat >= right.seat for left, right in pairwise(spots)):
        raise InputError("The spots must have different seats, in rising order.")
    own = [spot for spot in spots if spot.own]
    check_whole("The number of your own spots", len(own), 0, MAX_OWN)
    if len(spots) == len(own) == 1 and not own[0].ante:
        return
    for spot in spots:
        check_ante(rules, spot.ante, bankroll if spot.own else spot.ante)
    if (wagered := sum(spot.wagered for spot in own)) > bankroll:
        raise IllegalMoveError(
            f"These bets come to {format_money(wagered)}, "
            f"which is more than the bankroll of {format_money(bankroll)}."
        )
