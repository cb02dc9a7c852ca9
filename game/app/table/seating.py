"""How the user has set the table: who sits where, how the others play, and a fresh bankroll."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.settings import BetText
from game.core.codec import INLINE, Via, between
from game.core.errors import InputError, one_of
from game.core.money import CENTS, MAX_DOLLARS
from game.core.seats import ALONE, MAX_OWN, MAX_SPOTS, OTHER, YOU, Seats, as_seats
from game.strategy.chart import Chart
from game.strategy.presets import CHART_PRESETS, chart_preset

EMPTY = "empty"
MINE = "mine"


def read_chairs(text: str) -> tuple[str, ...]:
    company = Company(tuple(text.split()))
    if len(company.chairs) != MAX_SPOTS or as_seats(company.seats) != company.seats:
        raise InputError(f"it does not have {MAX_SPOTS} seats")
    return company.chairs


def others_name(name: object) -> str:
    return one_of("chart", name, (*CHART_PRESETS, MINE))


class Company(NamedTuple):
    chairs: Annotated[tuple[str, ...], Via(str, " ".join, read_chairs)]
    """`YOU`, `OTHER` or `EMPTY` for each of the table's chairs."""
    others: Annotated[str, Via(str, str, others_name)] = "basic"
    """A chart preset's name, or `MINE`."""

    @staticmethod
    def of(seats: Seats, others: str = "basic") -> "Company":
        """These players, side by side in the middle of the table."""
        left = (EMPTY,) * ((MAX_SPOTS - len(seats)) // 2)
        return Company((*left, *seats, *(EMPTY,) * MAX_SPOTS)[:MAX_SPOTS], others)

    @property
    def seats(self) -> Seats:
        return tuple(who for who in self.chairs if who != EMPTY)

    @property
    def own_chairs(self) -> list[int]:
        return [chair for chair, who in enumerate(self.chairs) if who == YOU]

    def next_sitter(self, who: str) -> str:
        """Who a tap puts on a chair that holds `who`."""
        if who == OTHER and len(self.own_chairs) < MAX_OWN:
            return YOU
        return OTHER if who == EMPTY else EMPTY


class _SavedSeating(NamedTuple):
    own: Annotated[Company, INLINE]
    bankroll: Annotated[int, between(0, MAX_DOLLARS * CENTS)]
    more_bets: list[BetText]
    chosen: Annotated[int, between(0, MAX_OWN - 1)]


Moves = Sequence[int | None]
"""For each of the user's spots after a change of seats, which one it was. None is a new one."""


class Seating(Feature):
    def __init__(self, own_chart: Callable[[], Chart]) -> None:
        self.own = Company.of(ALONE)
        self.visiting: Company | None = None
        self.visiting_bets: list[str] = []
        """A link's company and the bets there. They stand in for the user's, and are not saved."""
        self.followers: list[Callable[[Moves], None]] = []
        """Whatever keeps something for each spot. It is told just before the seats change."""
        self.bankroll = 0
        """What starting again gives, in cents. 0 until the user sets it."""
        self.more_bets: list[str] = []
        """As typed, for the user's spots after the first."""
        self.chosen = 0
        """Which of the user's spots the bet box shows."""
        self._own_chart = own_chart

    def commands(self) -> Commands:
        return {
            "seats": self._seat_all,
            "chair": self._seat_one,
            "others": self._choose_others,
            "own-seats": self.leave_visit,
        }

    def records(self) -> Sequence[Record]:
        return (Record.of("seating", _SavedSeating, self._to_save, self._restore, merges=True),)

    @property
    def company(self) -> Company:
        return self.visiting or self.own

    @property
    def others_chart(self) -> Chart:
        name = self.company.others
        return self._own_chart() if name == MINE else chart_preset(name)

    def adopt(self, company: Company) -> None:
        """Lay the table anew, as a practice does. No bet moves with its seat."""
        self.own, self.visiting = company, None
        del self.more_bets[len(company.own_chairs) - 1 :]
        self.chosen = min(self.chosen, len(self.more_bets))

    def leave_visit(self) -> None:
        self.visiting = None

    def change(self, company: Company) -> None:
        """What is on a chair stays with it. At a link's table, only that table changes."""
        spots = {chair: spot for spot, chair in enumerate(self.company.own_chairs)}
        for follow in self.followers:
            follow([spots.get(chair) for chair in company.own_chairs])
        if self.visiting:
            self.visiting = company
        else:
            self.own = company

    def _seat_all(self, text: str) -> None:
        self.change(Company.of(as_seats(text), self.company.others))

    def _seat_one(self, text: str) -> None:
        """Such as "3 other", with the chairs counted from 1."""
        number, _, who = text.partition(" ")
        chairs = list(self.company.chairs)
        place = int(one_of("seat", number, [str(each + 1) for each in range(MAX_SPOTS)])) - 1
        chairs[place] = one_of("player", who, (YOU, OTHER, EMPTY))
        if YOU not in chairs:
            raise InputError("That is your only seat. Take another before you leave it.")
        if chairs.count(YOU) > MAX_OWN:
            raise InputError(f"You can play at most {MAX_OWN} seats. Leave one of them first.")
        self.change(self.company._replace(chairs=tuple(chairs)))

    def _choose_others(self, name: str) -> None:
        self.change(self.company._replace(others=others_name(name)))

    def _to_save(self) -> _SavedSeating:
        return _SavedSeating(self.own, self.bankroll, self.more_bets, self.chosen)

    def _restore(self, saved: _SavedSeating) -> None:
        self.own, self.bankroll, self.more_bets, self.chosen = saved
