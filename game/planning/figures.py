"""What a ramp wins and risks, each figure with the band of the simulation's error."""

from collections.abc import Callable
from dataclasses import dataclass
from math import fsum, sqrt
from typing import NamedTuple

from game.core.seats import Seats
from game.planning import risk
from game.planning.counts import ByCount, error_of, measured
from game.planning.ramps import Bets, bet_at, mean_and_sd
from game.planning.terms import Terms
from game.simulation.estimates import Z_95
from game.simulation.tally import SCORE_SCALE, Tally

TRIP_TAIL = 0.05
"""The share of trips that end under `trip_low`, and the share that end over `trip_high`."""
_MINUTES = 60
_KURTOSIS = 5
"""Of a flat bet's result, rounded up. Doubles and splits raise it above a coin's 1."""
_KEPT_IN_A_SHOE = 0.45
"""The share of the rounds' `unevenness` that is left when a shoe is averaged. Fitted to trips."""
_EVEN = 0.01
"""A flat bet's rounds are less uneven than this, which is too little to measure a gain by."""


class Banded(NamedTuple):
    """A value and its 95% band."""

    value: float
    low: float
    high: float


class OpenBanded(NamedTuple):
    """A figure that grows without limit as the win nears 0. `high` is None if the win may be 0."""

    value: float
    low: float
    high: float | None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class RampFigures:
    """Amounts are dollars, except `ev` and `sd`. A losing ramp has None for some."""

    ev: Banded
    """The mean result of a round dealt, played or not, in base bets: all hands together."""
    sd: Banded
    score: Banded | None
    n0: OpenBanded | None
    """In rounds of time: those played, those sat out, and those missed between shoes."""
    win_per_hour: Banded
    sd_per_hour: Banded
    risk_of_ruin: Banded
    bankroll_needed: OpenBanded | None
    """For the risk that was chosen, or else for 5%."""
    trip_risk: Banded
    trip_low: Banded
    trip_high: Banded
    average_bet: float
    """On each hand, over the rounds that are played."""
    rounds_per_hour: int
    """The pace at the table that the figures assume."""
    time_played: float
    """The share of the time with a bet on the table."""
    time_moving: float
    """The share of the time spent in finding a fresh shoe."""


def figures_of(bets: Bets, tally: Tally, terms: Terms, seats: Seats) -> RampFigures:
    """`tally` is of rounds that were dealt as these bets would have them dealt."""
    results, pace = measured(tally), terms.pace(seats, spots_a_round(tally))
    round_ = _RoundEstimate(bets, results, tally)
    missed = tally.departures * terms.move_minutes / _MINUTES * pace
    seated = tally.rounds / (tally.rounds + missed)
    hour = pace * seated
    rounds, bankroll = hour * terms.trip_hours, terms.bankroll
    played = fsum(each.share for count, each in results.items() if bet_at(bets, count))
    wagered = fsum(each.share * bet_at(bets, count) for count, each in results.items())

    def trip(ev: float, sd: float) -> risk.Trip:
        shoes = max(rounds * tally.shoes.count / tally.rounds, 1)
        unevenness = _KEPT_IN_A_SHOE * round_.unevenness / shoes
        return risk.Trip(bankroll, ev * rounds, sd * sqrt(rounds), unevenness, round_.gain * rounds)

    score = round_.of(lambda ev, sd: SCORE_SCALE * seated * (max(ev, 0) / sd) ** 2)
    return RampFigures(
        ev=round_.of(lambda ev, _: ev / terms.bet),
        sd=round_.of(lambda _, sd: sd / terms.bet),
        score=score if score.value else None,
        n0=round_.of_a_win(lambda ev, sd: (sd / ev) ** 2 / seated),
        win_per_hour=round_.of(lambda ev, _: ev * hour),
        sd_per_hour=round_.of(lambda _, sd: sd * sqrt(hour)),
        risk_of_ruin=round_.of(lambda ev, sd: risk.lifetime_risk(bankroll, ev, sd)),
        bankroll_needed=round_.of_a_win(
            lambda ev, sd: risk.bankroll_for(terms.chosen_risk, ev, sd)
        ),
        trip_risk=round_.of(lambda ev, sd: trip(ev, sd).risk),
        trip_low=round_.of(lambda ev, sd: trip(ev, sd).result(TRIP_TAIL)),
        trip_high=round_.of(lambda ev, sd: trip(ev, sd).result(1 - TRIP_TAIL)),
        average_bet=wagered / played if played else 0,
        rounds_per_hour=pace,
        time_played=min(played, 1) * seated,
        time_moving=1 - seated,
    )


def spots_a_round(tally: Tally) -> float:
    return max(tally.spots_dealt / tally.rounds, 1)


def win_of(bets: Bets, results: ByCount, tally: Tally) -> Banded:
    """A round's mean result in dollars."""
    return _RoundEstimate(bets, results, tally).of(lambda ev, _: ev)


class _RoundEstimate:
    """A round's mean and deviation in dollars. A formula's band is its range over their bands."""

    def __init__(self, bets: Bets, results: ByCount, tally: Tally) -> None:
        self._ev, self._sd = ev, sd = mean_and_sd(bets, results)
        margin = Z_95 * error_of(tally, {count: bet_at(bets, count) for count in results})
        variance = products = 0.0
        for count, each in results.items():
            bet = bet_at(bets, count)
            excess = bet**2 * each.square / (sd**2 + ev**2) - 1
            variance += each.share * excess**2
            products += each.share * excess * bet * each.mean
        self.unevenness, self.gain = variance, products / variance if variance > _EVEN else 0
        """What `Trip` means by these, for a trip of one round."""
        # High bets come in runs. At worst a whole shoe has one bet, which bounds their effect.
        error = variance / tally.shoes.count + _KURTOSIS * (1 + variance) / tally.rounds
        factor = sqrt(1 + Z_95 * sqrt(error))
        self._corners = [
            (mean, each)
            for mean in (ev - margin, ev + margin)
            for each in (sd / factor, sd * factor)
        ]

    def of(self, formula: Callable[[float, float], float]) -> Banded:
        value = formula(self._ev, self._sd)
        ends = [value, *(formula(*corner) for corner in self._corners)]
        return Banded(value, min(ends), max(ends))

    def of_a_win(self, formula: Callable[[float, float], float]) -> OpenBanded | None:
        if self._ev <= 0:
            return None
        ends = [formula(ev, sd) for ev, sd in self._corners if ev > 0]
        high = max(ends) if len(ends) == len(self._corners) else None
        return OpenBanded(formula(self._ev, self._sd), min(ends), high)
