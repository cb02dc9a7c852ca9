"""What a counter brings to a plan. Amounts are whole dollars."""

from dataclasses import dataclass

from game.core.actions import check_ante
from game.core.errors import InputError, as_tuple, check_kind, check_whole, is_number, quoted
from game.core.fields import set_fields
from game.core.money import CENTS, MAX_DOLLARS, currency_name, format_money
from game.core.rules import Rules
from game.core.seats import ALONE, YOU, Seats
from game.core.typed_numbers import parse_whole
from game.simulation.pace import CUSTOMARY_PACE, rounds_per_hour
from game.strategy.counter import MAX_UNITS
from game.strategy.counting import MAX_COUNT

BY_TABLE = "table"
"""In place of the rounds an hour: as many as follow from how full the table is."""
MOVE_MINUTES = 5
TRIP_HOURS = 20
MAX_ROUNDS_PER_HOUR = 1000
MAX_MOVE_MINUTES = 600
MAX_TRIP_HOURS = 100_000
USUAL_RISK = 0.05
"""The risk for which the bankroll is given, if none was chosen."""
_LEAST_RISK = 1e-6
_MOST_RISK = 0.99
_LEAST_KELLY = 0.01


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """With neither `risk` nor `kelly`, they ask for the ramp of highest SCORE."""

    bankroll: int
    bet: int
    """The lowest bet, which is the ramp's base bet. Like every bet here, it is for each hand."""
    spread: float
    """The highest bet over the lowest."""
    chip: int | None = None
    """Bets above the lowest are multiples of this. The lowest bet if None."""
    risk: float | None = None
    """The most lifetime risk of ruin to bear."""
    kelly: float | None = None
    """The fraction of Kelly's bet to place."""
    rounds_per_hour: int | str | None = None
    """Rounds dealt, whether played or sat out, or `BY_TABLE`. None leaves it to `pace`."""
    sit_out: bool = False
    move_minutes: float = MOVE_MINUTES
    """The time lost in finding a fresh shoe, each time that the counter leaves one."""
    trip_hours: float = TRIP_HOURS
    overrides: tuple[tuple[int, int], ...] = ()
    """Pairs of a count and the user's own bet at it. A bet of 0 sits out."""

    def __post_init__(self) -> None:
        check_whole(f"The bankroll in {currency_name()}", self.bankroll, 1, MAX_DOLLARS)
        check_whole(f"The lowest bet in {currency_name()}", self.bet, 1, MAX_DOLLARS)
        if self.bet > self.bankroll:
            raise InputError(
                f"The lowest bet, {dollars_text(self.bet)}, is more than the bankroll of "
                f"{dollars_text(self.bankroll)}."
            )
        _check_between("The spread", self.spread, 1, MAX_UNITS)
        self._check_chip()
        self._check_aim()
        if self.rounds_per_hour not in (None, BY_TABLE):
            what = f'The rounds an hour, if not "{BY_TABLE}",'
            check_whole(what, self.rounds_per_hour, 1, MAX_ROUNDS_PER_HOUR)
        check_kind("Sitting out", self.sit_out, bool)
        _check_between("The minutes to find a fresh shoe", self.move_minutes, 0, MAX_MOVE_MINUTES)
        _check_between("A trip's hours", self.trip_hours, 1, MAX_TRIP_HOURS)
        pairs = sorted(map(self._override, as_tuple("Your own steps", self.overrides)))
        if len(dict(pairs)) < len(pairs):
            raise InputError("Your own steps give two bets for one count.")
        if (MAX_COUNT, 0) in pairs and not any(dict(pairs).values()):
            raise InputError("Your own steps sit out every round.")
        set_fields(self, overrides=tuple(pairs))

    @property
    def top_bet(self) -> int:
        """The most that the spread allows."""
        return int(round(self.bet * self.spread, 6))

    @property
    def chosen_risk(self) -> float:
        return self.risk or USUAL_RISK

    def follows_table(self, seats: Seats) -> bool:
        """Whether the pace follows from how full the table is."""
        return self.rounds_per_hour == BY_TABLE or not (self.rounds_per_hour or seats == ALONE)

    def pace(self, seats: Seats, spots: float) -> int:
        """The rounds an hour, where so many `spots` are dealt a round on average."""
        if self.follows_table(seats):
            return round(rounds_per_hour(spots))
        return int(self.rounds_per_hour or CUSTOMARY_PACE)

    def check_table(self, rules: Rules, seats: Seats = ALONE) -> None:
        """Raise unless the lowest bet and the user's own steps can be placed on all their spots."""
        hands = seats.count(YOU)
        for dollars in filter(None, (self.bet, *dict(self.overrides).values())):
            check_ante(rules, dollars * CENTS, self.bankroll * CENTS)
            if hands * dollars > self.bankroll:
                raise InputError(
                    f"{hands} hands of {dollars_text(dollars)} take more than the bankroll of "
                    f"{dollars_text(self.bankroll)}."
                )

    def _check_chip(self) -> None:
        if self.chip is not None:
            check_whole(f"The chip in {currency_name()}", self.chip, 1, MAX_DOLLARS)
        chip = self.chip or self.bet
        if self.spread > 1 and self.top_bet // chip == self.bet // chip:
            raise InputError(
                f"No bet in chips of {dollars_text(chip)} lies above {dollars_text(self.bet)} and "
                f"within a spread of {self.spread:g}. Use a smaller chip or a wider spread."
            )

    def _check_aim(self) -> None:
        if self.risk is not None and self.kelly is not None:
            raise InputError("Give a risk of ruin or a Kelly fraction, not both.")
        if self.risk is not None and not _is_between(self.risk, _LEAST_RISK, _MOST_RISK):
            raise InputError(
                f"The risk of ruin must be from {_LEAST_RISK:.4%} to {_MOST_RISK:.0%}, "
                f"such as 0.05 for 5%, not {quoted(self.risk)}."
            )
        if self.kelly is not None and not _is_between(self.kelly, _LEAST_KELLY, 1):
            raise InputError(
                f"The Kelly fraction must be from {_LEAST_KELLY} to 1, such as 0.5 for half, "
                f"not {quoted(self.kelly)}. Bets above Kelly's grow a bankroll more slowly."
            )

    def _override(self, pair: object) -> tuple[int, int]:
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise InputError(f"A step of your own is a count and a bet, not {quoted(pair)}.")
        count, dollars = pair
        check_whole("The count of a step", count, -MAX_COUNT, MAX_COUNT)
        if dollars != 0 or type(dollars) is not int:
            what = f"The bet at count {count}, if not 0 to sit out,"
            check_whole(what, dollars, self.bet, self.bet * MAX_UNITS)
        return count, dollars


def parse_pace(text: str) -> int | str:
    if text.strip().lower() == BY_TABLE:
        return BY_TABLE
    return parse_whole("The rounds an hour", text, 1, MAX_ROUNDS_PER_HOUR)


def dollars_text(dollars: float, *, signed: bool = False) -> str:
    """To the nearest dollar."""
    return format_money(round(dollars) * CENTS, signed=signed)


def _is_between(value: object, low: float, high: float) -> bool:
    return is_number(value) and low <= value <= high


def _check_between(what: str, value: object, low: float, high: float) -> None:
    if not _is_between(value, low, high):
        raise InputError(f"{what} must be a number from {low:,} to {high:,}, not {quoted(value)}.")
