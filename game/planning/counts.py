"""Results by count. The smoothed ones choose a ramp, and the measured ones score it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from math import copysign, fsum, sqrt
from typing import NamedTuple

from game.core.payouts import TENTHS
from game.simulation.earnings import PARTS
from game.simulation.estimates import Z_95
from game.simulation.tally import Tally
from game.strategy.counting import MAX_COUNT, CountSystem

RARE = 0.001
"""The ramp stops rising where less than this share of the rounds lies higher."""
_FEWEST_SHOES = 300
"""Much of what is earned comes from a few shoes, so fewer than this cannot show its error."""
_USUAL_BEND = 0.1
"""How much of a curve is expected, as a share of the straight line's rise."""
_TRUNCATED_SHIFT = 0.4
"""Truncating gives 0 twice the range, so other counts lie about this much further from it."""


class CountResult(NamedTuple):
    """The rounds that began at one count, with one base bet on each hand played."""

    share: float
    mean: float
    square: float
    """The mean of the squared results."""


class PooledCounts(NamedTuple):
    share: float
    """Of the rounds dealt."""
    edge: float
    """The mean result of one base bet on one hand."""
    margin: float
    """Half the width of its 95% band."""


ByCount = Mapping[int, CountResult]
Hands = Callable[[int], int]
"""How many hands are played at a count."""


def measured(tally: Tally) -> ByCount:
    """The means have the luck of the draw taken out, if the tally allows."""
    results, total = {}, tally.rounds
    for count, (rounds, net, squares) in sorted(tally.by_count.items()):
        won = tally.earnings.nets[count] / PARTS if _has_earnings(tally) else net / TENTHS
        results[count] = CountResult(rounds / total, won / rounds, squares / (rounds * TENTHS**2))
    return results


def error_of(tally: Tally, bets: Mapping[int, float]) -> float:
    """The standard error of a round's `measured` mean, with a bet at each of these counts."""
    if _has_earnings(tally):
        # Luck aside, the rounds of one shoe are much alike, so the error is of whole shoes.
        return sqrt(tally.earnings.squares(bets)) / tally.rounds
    squares = fsum(bet**2 * tally.by_count[count][2] for count, bet in bets.items())
    return sqrt(squares) / (TENTHS * tally.rounds)


def pooled(tally: Tally, counts: Collection[int], hands: Callable[[int], float]) -> PooledCounts:
    """Of some of the counts that the tally met."""
    results = measured(tally)
    share = fsum(results[count].share for count in counts)
    bets = {count: 1 / (hands(count) * share) for count in counts}
    edge = fsum(bet * results[count].share * results[count].mean for count, bet in bets.items())
    return PooledCounts(share, edge, Z_95 * error_of(tally, bets))


def _has_earnings(tally: Tally) -> bool:
    return bool(tally.earnings) and tally.shoes.count >= _FEWEST_SHOES


def smoothed(tally: Tally, system: CountSystem, hands: Hands) -> ByCount:
    """Each count's mean and mean square, read off curves that are fitted to all of the counts.

    It has no gaps. It ends at the last count that is not rare, which stands for all above it.
    """
    results = measured(tally)
    place = partial(_place, results, "" if system.imbalance else system.rounding)
    # Bets are raised at high counts only, so a count weighs more the higher it ranks.
    weights, below, top = {}, 0.0, min(results)
    for count, each in results.items():
        weights[count] = each.share * (below + each.share / 2)
        top = count if below <= 1 - RARE else top
        below += each.share

    def fit(counts: Collection[int]) -> _CurveFit:
        return _CurveFit([place(count) for count in counts], [weights[count] for count in counts])

    # These two are of a round's average hand, whose edge is the same however many there are.
    edges = [each.mean / hands(count) for count, each in results.items()]
    squares = {count: each.square / hands(count) ** 2 for count, each in results.items()}

    def mean_square(counts: Collection[int]) -> float:
        total = fsum(results[count].share * squares[count] for count in counts)
        return total / fsum(results[count].share for count in counts) or 1

    @cache
    def square_line(number: int) -> Callable[[float], float]:
        """Hands that share a dealer swing together, so each number of them has its own line."""
        alike = [count for count in results if hands(count) == number] or list(results)
        line, least = fit(alike).line([squares[count] for count in alike]), mean_square(alike) / 2
        return lambda at: max(line(at), least) * number**2

    edge = fit(results).rising(edges, error_of(tally, {at: 1 / hands(at) for at in results}))
    counts = range(min(*results, MAX_COUNT), min(top, MAX_COUNT) + 1)
    shares = {count: results[count].share if count in results else 0 for count in counts}
    shares[counts[-1]] = fsum(each.share for at, each in results.items() if at >= counts[-1])
    return {
        count: CountResult(
            share, hands(count) * edge(place(count)), square_line(hands(count))(place(count))
        )
        for count, share in shares.items()
    }


def _place(results: ByCount, rounding: str, count: int) -> float:
    """Where a count goes on the curves' axis. Rounding leaves the whole counts unevenly spaced."""
    if rounding == "truncate":
        return count + copysign(_TRUNCATED_SHIFT, count) if count else 0
    if rounding == "floor" and count == 0 and 0 in results:
        # The rounds that 0 has beyond those of −1 are at exactly 0, half a step under its middle.
        under = results[-1].share if -1 in results else 0
        return min(under / results[0].share - 1, 0) / 2
    return count


class _CurveFit:
    """Weighted least squares. Its terms are orthogonal, so each is fitted by itself."""

    def __init__(self, places: Sequence[float], weights: Sequence[float]) -> None:
        total = fsum(weights)
        self._weights = [weight / total for weight in weights]
        self._centre = self._mean(places)
        self._offsets = [place - self._centre for place in places]
        self._spread = self._mean([offset**2 for offset in self._offsets])

    def line(self, values: Sequence[float]) -> Callable[[float], float]:
        level, slope = self._mean(values), self._slope(values)
        return lambda place: level + slope * (place - self._centre)

    def rising(self, values: Sequence[float], noise: float) -> Callable[[float], float]:
        """A parabola, held level beyond its turning point. `noise` is the error of their mean.

        A short run cannot tell a curve from noise, so its curve is drawn towards a straight line.
        """
        level, slope = self._mean(values), self._slope(values)
        if slope <= 0:
            return lambda _: level
        skew = self._slope([offset**2 for offset in self._offsets])
        arcs = [offset**2 - skew * offset - self._spread for offset in self._offsets]
        size = self._mean([arc**2 for arc in arcs])
        expected = (_USUAL_BEND * slope) ** 2 * self._spread
        bend = self._mean([arc * value for arc, value in zip(arcs, values, strict=True)])
        bend *= expected / (expected + noise**2) / size if len(arcs) > 2 else 0

        def curve(place: float) -> float:
            offset = place - self._centre
            if slope + bend * (2 * offset - skew) < 0:
                offset = (skew - slope / bend) / 2
            return level + slope * offset + bend * (offset**2 - skew * offset - self._spread)

        return curve

    def _mean(self, values: Sequence[float]) -> float:
        return fsum(weight * value for weight, value in zip(self._weights, values, strict=True))

    def _slope(self, values: Sequence[float]) -> float:
        products = [offset * value for offset, value in zip(self._offsets, values, strict=True)]
        return self._mean(products) / self._spread if len(products) > 1 else 0
