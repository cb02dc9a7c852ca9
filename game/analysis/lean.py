"""How a shoe leans: what a count says about the cards left, and how often it says it.

The *lean* of the unseen cards is their mean tag less that of a fresh shoe from which the same hand
and up card are gone, in standard deviations of one card's tag. Unlike a count, it means the same
at any depth and for tags of any size. docs/reference/counting.md gives the method.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, exp, floor, gcd, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from game.analysis.composition import Composition
from game.core.cards import ACE, RANKS, TEN, Pack
from game.core.rules import Rules
from game.core.seats import YOU, Seats
from game.core.totals import FIRST_CARDS
from game.strategy.counting import DECK_SIZE, CountSystem

RARE = 1e-4
"""A count with less chance than this is no test of an index."""
_CARDS_A_HAND = 2.7
"""On average, for a spot and for the dealer alike."""
_THREE_POINTS = ((-sqrt(3), 1 / 6), (0.0, 2 / 3), (sqrt(3), 1 / 6))
"""Deviations and their weights, which stand for a normal curve."""
_ACE_POINTS = 7
"""For how fast an ace ends a hand, between its 1 and its 11."""
_SPREAD_A_HAND = 1.0
"""The standard deviation of a hand's number of cards."""
_DEPTHS = 12
_FEW_ROUNDS = 5
_FEWEST_UNSEEN = 4
_DEVIATIONS = 4
"""Running counts further than this from their mean are too rare to matter."""
_HUGE = 100_000
"""The cards of each rank in a made-up shoe: so many that rounding them changes nothing."""


class Dealt(NamedTuple):
    """The hand and the up card, on average: they are counted before the decision."""

    tags: float
    cards: float


class OtherSpots(NamedTuple):
    """What the other spots do to the count, whoever holds them."""

    spots: int = 1
    shown: int = 0
    """Their cards that are turned between the user's bet and decision."""

    @staticmethod
    def of(seats: Seats, *, have_drawn: bool = True) -> "OtherSpots":
        """Insurance is offered before the earlier spots have drawn."""
        earlier = fmean(place for place, seat in enumerate(seats) if seat == YOU)
        drawn = earlier * (_CARDS_A_HAND - FIRST_CARDS) if have_drawn else 0
        return OtherSpots(len(seats), round(FIRST_CARDS * (len(seats) - 1) + drawn))


NO_OTHER_SPOTS = OtherSpots()


@dataclass(slots=True)
class CountMet:
    """The decisions that are made at one whole count."""

    count: int
    chance: float
    lean: float
    scatter: float
    """The variance of the lean at this count, less that of any shoe at the same depths.

    A fresh shoe's values are already an average over all the leans to come. A curve through
    made-up fresh shoes so holds the second variance, and this puts the first in its place.
    """
    exact: float
    """The mean of the count before it was made whole."""
    bets: list[tuple[int, float, float]]
    """For each count that the round began at: that count, its chance, and its lean less `lean`."""


class TagSpread:
    """One card's tag, as a random number."""

    def __init__(self, system: CountSystem, pack: Pack) -> None:
        self._pack = pack
        tags = [system.tag(card) for card in pack.cards]
        self.total = sum(tags)
        self.mean = self.total / pack.size
        self.size = sqrt(sum((tag - self.mean) ** 2 for tag in tags) / pack.size)
        """The standard deviation. It is 0 if all tags are alike, and then no shoe leans."""
        self.tilts = [(tag - self.mean) / (self.size or 1) for tag in system.mean_tags]
        """By value: what a lean of 1 adds to such cards, as a share of their usual number."""
        self.lowest = -1 / (max(self.tilts) or 1)
        self.highest = -1 / (min(self.tilts) or -1)
        """At these leans some value runs out."""
        surplus = sum(self.tilts[card.value - 1] * _points(card.value) for card in pack.cards)
        self.pace = surplus / sum(_points(card.value) for card in pack.cards)
        """The share that a lean of 1 adds to the mean card. High cards end rounds sooner."""
        lattice = gcd(*(round(2 * tag) for tag in tags)) / 2
        self.step = lattice * max(floor(self.size / lattice / 1.5), 1)
        """Between the running counts that are tried. Large tags need not try every one."""

    def shoe(self, lean: float) -> Composition:
        """The average cards that lean so."""
        tilts = {rank: self.tilts[min(rank, TEN) - 1] for rank in self._pack.ranks}
        cards = {rank: round(_HUGE * (1 + lean * tilt)) for rank, tilt in tilts.items()}
        return Composition(tuple(cards.get(rank, 0) for rank in RANKS))


def _points(value: int) -> int:
    return _ACE_POINTS if value == ACE else value


tag_spread = lru_cache(maxsize=4)(TagSpread)


def counts_met(
    rules: Rules, system: CountSystem, dealt: Dealt, other_spots: OtherSpots = NO_OTHER_SPOTS
) -> list[CountMet]:
    """The counts at which a hand is decided, lowest first. Their chances add up to 1."""
    spread, cards = tag_spread(system, rules.pack), round(dealt.cards)
    tags = round(dealt.tags / spread.step) * spread.step
    counts = _counts_met(rules, system, tags, cards, other_spots)
    if len(counts) == 1:  # Every round comes off the top, where no shoe leans.
        return counts
    # The nearest whole tags stand in for the mean ones, which leaves only this to make up.
    shift = (dealt.tags - tags) / (rules.shoe_size - cards) / (spread.size or 1)
    return [
        CountMet(at.count, at.chance, at.lean + shift, at.scatter, at.exact, at.bets)
        for at in counts
    ]


@lru_cache(maxsize=64)
def _counts_met(
    rules: Rules, system: CountSystem, tags: float, cards: int, other_spots: OtherSpots
) -> list[CountMet]:
    spread, size = tag_spread(system, rules.pack), rules.shoe_size - cards
    mean = (rules.finite_decks * spread.total - tags) / size
    whole_count = _whole_counts(system)
    start, is_running = system.start(rules), bool(system.imbalance)
    sums: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0.0] * 4))
    deepest = min(rules.shuffle_after, size - other_spots.shown - _FEWEST_UNSEEN)
    for before, share in _depths(deepest, other_spots.spots):
        seen = before + other_spots.shown
        unseen = size - seen
        per_point = 1 if is_running else DECK_SIZE / system.estimated(unseen)
        variance = seen / unseen / (size - 1)
        for total, chance, lean in _totals(spread, seen, unseen, mean):
            running = start + total + tags
            by_bet = sums[whole_count(running, unseen)]
            for bet_total, part in _earlier_totals(spread, total, seen, before):
                into = by_bet[whole_count(start + bet_total, size + cards - before)]
                weight = share * chance * part
                into[0] += weight
                into[1] += weight * lean
                into[2] += weight * (lean * lean - variance)
                into[3] += weight * running * per_point
    counts = []
    for count, by_bet in sorted(sums.items()):
        chance, leans, squares, exacts = map(sum, zip(*by_bet.values(), strict=True))
        lean = leans / chance
        bets = [(bet, part, own / part - lean) for bet, (part, own, _, _) in by_bet.items()]
        scatter = squares / chance - lean * lean
        counts.append(CountMet(count, chance, lean, scatter, exacts / chance, bets))
    return counts


@lru_cache(maxsize=1)
def _whole_counts(system: CountSystem) -> Callable[[float, int], int]:
    """`playing_count`, remembered: every kind of hand asks for much the same counts."""
    return lru_cache(maxsize=1 << 14)(system.playing_count)


def _depths(shuffle_after: int, spots: int) -> list[tuple[int, float]]:
    """Numbers of cards seen before a round, each with the share of rounds that it stands for."""
    a_round = _CARDS_A_HAND * (spots + 1)
    first = a_round / 2
    later = (shuffle_after - first) / a_round
    if later < 1 / 4:  # No round takes so few cards.
        return [(0, 1.0)]
    if spots > 1 and later < _FEW_ROUNDS:
        return _few_depths(shuffle_after, a_round, spots)
    bands = min(ceil(later), _DEPTHS)
    middles = (first + (shuffle_after - first) * (band + 0.5) / bands for band in range(bands))
    return [(0, 1 / (1 + later)), *((round(at), later / bands / (1 + later)) for at in middles)]


def _few_depths(shuffle_after: int, a_round: float, spots: int) -> list[tuple[int, float]]:
    """A few long rounds begin at much the same depths in every shoe, and the last may not come."""
    chances = {0: 1.0}
    for rounds in range(1, ceil(shuffle_after / a_round) + 1):
        cards = NormalDist(rounds * a_round, _SPREAD_A_HAND * sqrt(rounds * (spots + 1)))
        if (chance := cards.cdf(shuffle_after - 1 / 2)) > RARE:
            depth = round(cards.mean - cards.variance * cards.pdf(shuffle_after - 1 / 2) / chance)
            chances[depth] = chances.get(depth, 0) + chance
    return [(depth, chance / sum(chances.values())) for depth, chance in chances.items()]


def _earlier_totals(
    spread: TagSpread, total: float, seen: int, before: int
) -> Sequence[tuple[float, float]]:
    """Where `seen` cards have this total, those of the first few `before`, with their chances."""
    if before == seen:
        return ((total, 1.0),)
    middle = total * before / seen
    deviation = spread.size * sqrt(before * (seen - before) / (seen - 1))
    return [
        (round((middle + at * deviation) / spread.step) * spread.step, weight)
        for at, weight in _THREE_POINTS
    ]


def _totals(
    spread: TagSpread, seen: int, unseen: int, mean: float
) -> Iterator[tuple[float, float, float]]:
    """Each sum of the tags of `seen` cards, with its chance by the normal curve, and its lean."""
    deviation = spread.size * sqrt(seen * unseen / (seen + unseen - 1))
    middle, step = seen * mean, spread.step
    if not deviation:
        yield middle, 1.0, 0.0
        return
    reach = _DEVIATIONS * deviation + step / 2
    totals = [
        at * step for at in range(ceil((middle - reach) / step), ceil((middle + reach) / step))
    ]
    weights = [exp(-(((total - middle) / deviation) ** 2) / 2) for total in totals]
    whole = sum(weights)
    for total, weight in zip(totals, weights, strict=True):
        lean = (middle - total) / unseen / spread.size
        # The cut-card effect: more rounds are dealt from a stretch of the shoe that ran high.
        rounds = max(1 - spread.pace * lean * unseen / seen, 0.5)
        yield total, rounds * weight / whole, min(max(lean, spread.lowest), spread.highest)
