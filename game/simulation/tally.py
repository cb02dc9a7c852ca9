"""Sums over rounds, and the statistics that follow from them.

Every sum is a whole number of unlimited size, so tallies merge exactly and in any order.
"""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import log, sqrt
from typing import Annotated, Any, NamedTuple

from game.core.codec import Via
from game.core.display import Displayed, Row, Summary, percent
from game.core.errors import InputError, check_share, one_of
from game.core.payouts import TENTHS
from game.core.wording import plural
from game.simulation.earnings import Earnings
from game.simulation.estimates import (
    BAND_NOTE,
    Estimate,
    is_enough,
    mean_of,
    money,
    money_band,
    percent_band,
)

OUTCOMES = ("wins", "pushes", "losses", "blackjacks")
MEASURED = "Measured, a round"
UNIT_NOTE = f"A round's result is a share of the base bet. {BAND_NOTE}"
SCORE_SCALE = 1_000_000

UNCHECKED = Via(Any, lambda value: value, lambda value: value)
"""For a worker's sums, which outgrow the codec's numbers, and lists too long to check quickly."""
_Sum = Annotated[int, UNCHECKED]
_PAIRS = Via(Any, lambda by_number: list(by_number.items()), dict)
NumberCounts = Annotated[Counter[int], Via(dict[int, int], dict, Counter)]


@dataclass(slots=True)
class Clusters:
    """Independent groups of rounds, each with a net and a length."""

    count: int = 0
    net: _Sum = 0
    length: int = 0
    squares: _Sum = 0
    products: _Sum = 0
    length_squares: _Sum = 0

    def add(self, net: int, length: int) -> None:
        self.merge(Clusters(1, net, length, net * net, net * length, length * length))

    def merge(self, other: "Clusters") -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))

    def per_round(self) -> Estimate:
        """The mean net of a round. Its error comes from how far each group strays from that."""
        net, length, count = self.net, self.length, self.count
        strays = length**2 * self.squares - 2 * net * length * self.products
        strays += net**2 * self.length_squares
        variance = max(strays, 0) * count / (max(count - 1, 1) * length**4)
        return Estimate(net / length, sqrt(variance), count)


class CountRow(NamedTuple):
    """The rounds that began at one count."""

    at_count: int
    frequency: float
    advantage: Estimate
    """The expected result of a flat bet on one spot. It has no samples if none was dealt."""

    def columns(self) -> Row:
        """As a row, in which an advantage that was not measured is None."""
        ev = self.advantage.columns("ev")
        measured = ev if self.advantage.samples else dict.fromkeys(ev)
        return {"count": self.at_count, "frequency": self.frequency, **measured}


@dataclass(slots=True, repr=False)
class Tally(Displayed):
    """One set-up's rounds. Sums are cents; `ev`, `sd` and the like are in base bets.

    A round's result is that of all the user's spots together.
    """

    unit: int
    shoes: Clusters = field(default_factory=Clusters)
    squares: _Sum = 0
    wagered: _Sum = 0
    outcomes: Annotated[Counter[str], Via(Any, dict, Counter)] = field(default_factory=Counter)
    """The rounds won, pushed and lost, and the blackjacks dealt, with a bet on them or not."""
    by_count: Annotated[dict[int, list[int]], _PAIRS] = field(default_factory=dict)
    """By bet count: the rounds, the sum of their nets in tenths of an ante, and of the squares."""
    is_steady: bool = True
    """Whether these rounds stand for endless play, as `n0`, `score` and `bankroll_for` assume."""
    departures: int = 0
    """How many times the counter left a shoe before its end."""
    spots_dealt: int = 0
    own_spots_dealt: int = 0
    """Both are summed over the rounds. A hand that is dealt for nothing counts in both."""
    own_spots_by_count: NumberCounts = field(default_factory=Counter)
    """Kept only at a table of several spots. Alone, each round has one."""
    earnings: Earnings = field(default_factory=Earnings)
    """Kept only for a plan of bets."""

    @property
    def rounds(self) -> int:
        return self.shoes.length

    @property
    def ev(self) -> Estimate:
        """Rounds from one shoe are not independent, so the error is taken from whole shoes."""
        cents = self.shoes.per_round() if is_enough(self.shoes.count) else self._as_if_independent
        return cents.scaled(1 / self.unit)

    @property
    def hand_ev(self) -> Estimate:
        """For one of the user's hands, where `ev` is for all of them in a round."""
        return self.ev.scaled(self.rounds / (self.own_spots_dealt or self.rounds))

    @property
    def cents_in_100_rounds(self) -> Estimate:
        return self.ev.scaled(100 * self.unit)

    @property
    def sd(self) -> float:
        return self._as_if_independent.stderr * sqrt(self.rounds) / self.unit

    @property
    def average_bet(self) -> float:
        return self.wagered / (self.rounds * self.unit)

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win equals one standard deviation."""
        return (self.sd / self.ev.value) ** 2 if self._wins_steadily else None

    @property
    def score(self) -> float | None:
        """Dollars won in 100 rounds from $10,000, with the ramp scaled to Kelly's size."""
        return SCORE_SCALE / self.n0 if self.n0 else None

    def bankroll_for(self, risk: float) -> float | None:
        """The bankroll in base bets that has this risk of ruin. None unless it wins steadily."""
        check_share("A risk of ruin", risk)
        if risk in {0, 1}:
            raise InputError(f"A risk of ruin lies between 0 and 100%, not {risk:.0%}.")
        return -log(risk) * self.sd**2 / (2 * self.ev.value) if self._wins_steadily else None

    def share(self, outcome: str) -> float:
        """The share of "wins", "pushes", "losses" or "blackjacks".

        The first three are of the rounds that the user was dealt into, the last of their spots.
        """
        outcome = one_of("outcome", outcome, OUTCOMES)
        dealt_in = self.outcomes.total() - self.outcomes["blackjacks"]
        whole = self.own_spots_dealt if outcome == "blackjacks" else dealt_in
        return self.outcomes[outcome] / (whole or self.rounds)

    def count_rows(self) -> list[CountRow]:
        return [
            CountRow(count, sums[0] / self.rounds, self._advantage(count))
            for count, sums in sorted(self.by_count.items())
        ]

    def rows(self) -> list[Row]:
        """One row, with every figure."""
        figures: Row = {"rounds": self.rounds, **self.ev.columns("ev"), "sd": self.sd}
        figures |= {"average_bet": self.average_bet, "n0": self.n0, "score": self.score}
        return [figures | {outcome: self.share(outcome) for outcome in OUTCOMES}]

    def in_words(self) -> dict[str, str]:
        """The main figures under their labels, as every report shows them."""
        return {
            MEASURED: percent_band(self.ev),
            "In 100 rounds": money_band(self.cents_in_100_rounds),
            "Spread of a round (SD)": f"{self.sd:.2f} base bets",
            "Average bet": money(self.average_bet * self.unit),
            **{outcome.capitalize(): percent(self.share(outcome)) for outcome in OUTCOMES},
        }

    def _summary(self) -> Summary:
        if not self.rounds:
            return Summary("No rounds yet")
        table = [("Figure", "Value"), *self.in_words().items()]
        return Summary(f"Tally of {plural(self.rounds, 'round')}", [table], [UNIT_NOTE])

    def merge(self, other: "Tally") -> None:
        self.shoes.merge(other.shoes)
        self.squares += other.squares
        self.wagered += other.wagered
        self.departures += other.departures
        self.spots_dealt += other.spots_dealt
        self.own_spots_dealt += other.own_spots_dealt
        self.own_spots_by_count.update(other.own_spots_by_count)
        self.outcomes.update(other.outcomes)
        self.earnings.merge(other.earnings)
        for count, sums in other.by_count.items():
            ours = self.by_count.get(count, [0] * len(sums))
            self.by_count[count] = [a + b for a, b in zip(ours, sums, strict=True)]

    def _advantage(self, count: int) -> Estimate:
        rounds, net, squares = self.by_count[count]
        spots = self.own_spots_by_count.get(count, rounds)
        if not spots:
            return Estimate(0, 0, 0)
        return mean_of(rounds, net, squares).scaled(rounds / (spots * TENTHS))

    @property
    def _wins_steadily(self) -> bool:
        return self.is_steady and self.ev.value > 0 and self.sd > 0

    @property
    def _as_if_independent(self) -> Estimate:
        return mean_of(self.rounds, self.shoes.net, self.squares)
