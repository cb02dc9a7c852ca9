"""The side bets that the user has chosen. Those that are on are placed with every deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from game.app.loop.feature import Feature
from game.app.loop.saver import Record
from game.app.state import State
from game.app.table.bet_box import is_left_out
from game.app.table.seating import Moves
from game.core.codec import among
from game.core.errors import IllegalMoveError, InputError
from game.core.money import CENTS, format_money
from game.core.seats import MAX_OWN
from game.core.side_bets import SIDE_BETS, SideBet
from game.core.wording import listed

USUAL_STAKE = 5 * CENTS
_EVERY_SPOT = frozenset(range(MAX_OWN))


@dataclass(frozen=True, slots=True)
class SideBetChoice:
    bet: SideBet
    is_on: bool = False
    spots: frozenset[int] = _EVERY_SPOT
    """Which of the user's spots take it, counted from 0 at their leftmost."""


class _StoredChoice(NamedTuple):
    on: bool
    stake: int
    spots: frozenset[Annotated[int, among(_EVERY_SPOT)]]
    pays: dict[str, float]


_USUAL_CHOICES = {name: SideBetChoice(SideBet(name, USUAL_STAKE)) for name in SIDE_BETS}
_STORED = dict[Annotated[str, among(SIDE_BETS)], _StoredChoice]


class SideBetChoices(Feature):
    def __init__(self, state: State) -> None:
        self.bets = dict(_USUAL_CHOICES)
        self._state, self._box, self._seating = state, state.play.bet, state.table.seating
        self._seating.followers.append(self._reseat)
        state.play.side_bets = self

    def records(self) -> Sequence[Record]:
        return (Record.of("side-bets", _STORED, self._stored, self._restore, merges=True),)

    @property
    def is_any_on(self) -> bool:
        return any(each.is_on for each in self.bets.values())

    def change(self, name: str, **changes: Any) -> None:
        if "spots" in changes and self._is_away:
            raise InputError("At a link's seats, a side bet goes on all of them or none.")
        self.bets[name] = replace(self.bets[name], **changes)

    def spots(self, name: str) -> list[int]:
        """Where the bet goes. One that is tied to some of the user's seats waits for those."""
        if self._is_on_every_seat(name):
            return list(range(len(self._box.own_seats)))
        return [] if self._is_away else self._own_spots(name)

    def played_spots(self, name: str) -> list[int]:
        """Those of its `spots` that the user has not left without an ante."""
        texts = self._box.texts
        return [at for at in self.spots(name) if len(texts) == 1 or not is_left_out(texts[at])]

    def stake_text(self, name: str) -> str:
        """What the next deal would place, such as "$5" or "$5 on seat 2"."""
        if not self.spots(name):
            return "waits for your own seats"
        seats, played = self._box.own_seats, self.played_spots(name)
        numbers = [seats[spot] + 1 for spot in played or self.spots(name)]
        where = f"{'seats' if len(numbers) > 1 else 'seat'} {listed(numbers, 'and')}"
        if not played:
            return f"waits for a bet on {where}"
        stake = format_money(self.bets[name].bet.stake)
        if len(played) < len(seats):
            return f"{stake} on {where}"
        return f"{stake} × {len(seats)}" if len(seats) > 1 else stake

    @property
    def _is_away(self) -> bool:
        return self._seating.company.own_chairs != self._seating.own.own_chairs

    def _own_spots(self, name: str) -> list[int]:
        """A save or a practice may have none of the bet's spots. It then goes on the first."""
        own = range(len(self._seating.own.own_chairs))
        return [spot for spot in own if spot in self.bets[name].spots] or [0]

    def _is_on_every_seat(self, name: str) -> bool:
        return len(self._own_spots(name)) == len(self._seating.own.own_chairs)

    def _reseat(self, moves: Moves) -> None:
        """A bet on every seat is on a new one too. Any other goes when its last seat does."""
        if self._seating.visiting:
            return
        dropped = []
        for name, choice in self.bets.items():
            had = self._own_spots(name)
            kept = frozenset(spot for spot, was in enumerate(moves) if was in had)
            if self._is_on_every_seat(name):
                self.change(name, spots=_EVERY_SPOT)
            elif kept:
                self.change(name, spots=kept)
            else:
                self.change(name, spots=_EVERY_SPOT, is_on=False)
                dropped += [SIDE_BETS[name].title] if choice.is_on else []
        if dropped:
            self._state.screen.say(f"Switched off with the seat: {listed(dropped, 'and')}.")

    def to_place(self) -> list[list[SideBet]]:
        """For each of the user's spots. No deal goes ahead with only some of them."""
        antes, bankroll = self._box.antes(), self._state.table.session.bankroll
        on = [each.bet for each in self.bets.values() if each.is_on]
        placed = [
            [bet for bet in on if spot in self.played_spots(bet.name)] for spot in range(len(antes))
        ]
        stakes = sum(bet.stake for bets in placed for bet in bets)
        if sum(antes) <= bankroll < sum(antes) + stakes:
            raise IllegalMoveError(
                f"{format_money(bankroll)} cannot cover {format_money(sum(antes))} "
                f"and {format_money(stakes)} in side bets. Switch one off in Settings, or bet less."
            )
        return placed

    def _stored(self) -> dict[str, _StoredChoice]:
        return {
            name: _StoredChoice(each.is_on, each.bet.stake, each.spots, dict(each.bet.pays))
            for name, each in self.bets.items()
        }

    def _restore(self, stored: dict[str, _StoredChoice]) -> None:
        """A bet that is newer than the save is off."""
        self.bets = _USUAL_CHOICES | {
            name: SideBetChoice(SideBet(name, each.stake, each.pays), each.on, each.spots)
            for name, each in stored.items()
        }
