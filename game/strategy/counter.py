"""A card counter: a count system, a ramp of bets, and indices over any chart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, floor, hypot

from game.core.cards import ACE, MAX_DECKS, STANDARD_PACK, VALUES, Card, value_name
from game.core.display import Displayed, Row, Summary, Table
from game.core.errors import InputError, as_tuple, check_kind, check_whole, is_number, quoted
from game.core.fields import set_fields
from game.core.rules import Rules
from game.core.seats import MAX_OWN
from game.strategy.chart import Chart
from game.strategy.counting import (
    DECK_SIZE,
    MAX_COUNT,
    CountSystem,
    count_system,
    plain,
    signed_count,
)
from game.strategy.indices import Index, apply_indices
from game.strategy.other_games import counts_to_wait

MAX_UNITS = 1000
ALL = "all"
MAX_GENERATED = 1000
USUAL_INDICES = 20

_USUAL_STEPS = ((2, 2), (3, 4), (4, 8), (5, 12))


@dataclass(frozen=True, slots=True, init=False)
class Ramp:
    """How many base bets to place at each count. A bet of 0 sits the round out."""

    lowest: float
    """The bet at any count below the first step."""
    steps: tuple[tuple[int, float], ...]
    """Pairs of a count and the bet to place from that count upwards."""

    hands: tuple[int | None, ...]
    """For the lowest bet and then each step, how many of the user's spots to play: all if None.

    It is empty where none says. The bet is for each spot.
    """

    def __init__(
        self,
        lowest: float = 1,
        steps: Iterable[Sequence[float]] = _USUAL_STEPS,
        hands: Iterable[int | None] = (),
    ) -> None:
        pairs = tuple(map(_step, as_tuple("The ramp's steps", steps)))
        set_fields(self, lowest=as_units("A bet in the ramp", lowest), steps=pairs)
        counts, bets = [count for count, _ in self.steps], [units for _, units in self.steps]
        if counts != sorted(set(counts)):
            raise InputError("The ramp's counts must rise, with none given twice.")
        if not (self.lowest or any(bets)):
            raise InputError("The ramp sits out every round: give it a bet above 0.")
        numbers = as_tuple("The ramp's hands", hands)
        if numbers and len(numbers) != len(pairs) + 1:
            raise InputError("Give the ramp's hands for its lowest bet and for each step, or none.")
        for number in numbers:
            if number is not None:
                check_whole("The number of hands in a step", number, 1, MAX_OWN)
        set_fields(self, hands=numbers if any(numbers) else ())

    def hands_at(self, count: int) -> int | None:
        """How many of the user's spots to play at this count, if not all of them."""
        return self.hands[sum(count >= start for start, _ in self.steps)] if self.hands else None

    def units(self, count: int) -> float:
        """The bet at this count."""
        if type(count) is not int:
            raise InputError(f"A count must be a whole number, not {quoted(count)}.")
        return next((units for start, units in self.steps[::-1] if count >= start), self.lowest)


def as_units(what: str, units: object) -> float:
    """A number of base bets. It may have a fraction, so that a ramp can be in smaller chips."""
    if not (is_number(units) and (units == 0 or 1 <= units <= MAX_UNITS)):
        raise InputError(f"{what} must be 0, or from 1 to {MAX_UNITS:,}, not {quoted(units)}.")
    return plain(units)


def _step(step: object) -> tuple[int, float]:
    if not (isinstance(step, tuple | list) and len(step) == 2):
        raise InputError(f"A step of the ramp is a count and a bet, not {quoted(step)}.")
    check_whole("A count in the ramp", step[0], -MAX_COUNT, MAX_COUNT)
    return step[0], as_units("A bet in the ramp", step[1])


_USUAL_RAMP = Ramp()


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Counter(Displayed):
    """A card counter. The default is Hi-Lo, betting 1 to 12, with no indices."""

    system: CountSystem
    ramp: Ramp
    indices: tuple[Index, ...]
    insurance: int | None
    """Insurance and even money are taken from this count upwards. None leaves them to the chart."""
    leave_below: int | None
    """After a round, a bet count under this makes the counter leave for a fresh shoe."""
    generated: int | str
    """How many of a table's generated indices it plays besides its own, best first, or "all"."""

    def __init__(
        self,
        *,
        system: CountSystem | str = "hi-lo",
        ramp: Ramp = _USUAL_RAMP,
        indices: Iterable[Index] = (),
        insurance: int | None = None,
        leave_below: int | None = None,
        generated: int | str = 0,
    ) -> None:
        system = system if isinstance(system, CountSystem) else count_system(system)
        indices = as_tuple("The indices", indices)
        set_fields(self, system=system, ramp=ramp, indices=indices, insurance=insurance)
        set_fields(self, leave_below=leave_below, generated=generated)
        check_kind("The ramp", ramp, Ramp)
        if leave_below is not None:
            check_whole("The count to leave below", leave_below, -MAX_COUNT, MAX_COUNT)
        if generated != ALL:
            what = f'The number of generated indices, if not "{ALL}",'
            check_whole(what, generated, 0, MAX_GENERATED)
        if self.insurance is not None:
            check_whole("The insurance index", self.insurance, -MAX_COUNT, MAX_COUNT)
        given = set()
        for index in self.indices:
            check_kind("An index", index, Index)
            if (index.cell, index.play) in given:
                raise InputError(f"There are two indices to {index.play} {index.cell}.")
            given.add((index.cell, index.play))

    @property
    def index_count(self) -> int:
        """Insurance is one of them."""
        return len(self.indices) + (self.insurance is not None)

    def count(self, seen: Sequence[Card], rules: Rules) -> int:
        """The count to play by, from the cards shown since the shuffle."""
        running = self.system.running(seen, rules)
        return self.system.playing_count(running, rules.shoe_size - len(seen))

    def bet_count(self, seen: Sequence[Card], rules: Rules) -> int:
        """The count to bet by. It differs from `count` only with a side count of aces."""
        running, unseen = self.system.running(seen, rules), rules.shoe_size - len(seen)
        return self.system.betting_count(running, unseen, aces_left(seen, rules))

    def leaves(self, seen: Sequence[Card], rules: Rules) -> bool:
        """Whether the counter, having played a round, goes to find a fresh shoe."""
        return self.leave_below is not None and self.bet_count(seen, rules) < self.leave_below

    def check_table(self, rules: Rules) -> None:
        rules.check_finite()
        if self.leaves((), rules):
            fresh = self.bet_count((), rules)
            raise InputError(
                f"A counter who leaves below {self.leave_below} would never sit down, "
                f"as a fresh shoe's count is {fresh}. Leave below {fresh} or less."
            )

    def chart_at(self, chart: Chart, count: int) -> Chart:
        """A copy of the chart as it is played at `count`."""
        played = apply_indices(chart, self.indices, count)
        if self.insurance is not None:
            played.insurance = played.even_money = count >= self.insurance
        return played

    def rows(self) -> list[Row]:
        """A row for each index, as in a counter's file."""
        return [
            {
                **each.cell._asdict(),
                "play": str(each.play),
                "count": each.count,
                "below": each.below,
            }
            for each in self.indices
        ]

    def _summary(self) -> Summary:
        system, ramp = self.system, self.ramp
        lowest = f"below {ramp.steps[0][0]}" if ramp.steps else "any"
        bets = [(lowest, ramp.lowest), *((f"from {count}", bet) for count, bet in ramp.steps)]
        plays = [
            (str(each.cell), each.play, f"{'below' if each.below else 'from'} {each.count}")
            for each in self.indices
        ]
        tables: list[Table] = [
            [("Card", "Tag"), *((value_name(at), str(system.tags[at - 1])) for at in VALUES)],
            [("Count", "Base bets"), *((counts, str(bet)) for counts, bet in bets)],
            *([[("Index", "Play", "Count"), *plays]] if plays else []),
        ]
        count = "running count" if system.imbalance else f"true count ({system.rounding})"
        insures = "as the chart says" if self.insurance is None else f"from {self.insurance}"
        title = f"Counter: {system.name or 'custom tags'}, by the {count}, insuring {insures}"
        generated = [f"{self.generated} generated indices"] if self.generated else []
        return Summary(", ".join([title, *habits(self), *generated]), tables)


def habits(counter: Counter) -> list[str]:
    """In words, what it does besides counting, betting and playing by indices."""
    system, below = counter.system, counter.leave_below
    found = []
    if system.red_sevens and not system.name:
        found.append("red 7s only")
    if system.aces:
        found.append("a side count of aces")
    if system.estimate != "exact" and system.judges_decks:
        found.append(f"decks judged to the {system.estimate}")
    if below is not None:
        found.append(f"leaves the shoe below {signed_count(below)}")
    return found


def aces_left(seen: Iterable[Card], rules: Rules) -> int:
    return rules.finite_decks * rules.pack.of_value[ACE] - sum(card.rank == ACE for card in seen)


INSURANCE_INDEX = 3
"""The Hi-Lo true count from which to insure: the first of the Illustrious 18."""
_USUAL_DECKS = 6
_HI_LO = count_system("hi-lo")
_RUNNING_INSURANCE = {"ko": 3, "red-7": 2}


def stock_counter(name: str = "hi-lo", decks: int = _USUAL_DECKS) -> Counter:
    """A named system as a person counts it: by half decks, with the table's top 20 indices."""
    check_whole("The number of decks", decks, 1, MAX_DECKS)
    system = replace(count_system(name), estimate="half")
    return Counter(system=system, ramp=usual_ramp(system, decks), generated=USUAL_INDICES)


def ramp_decks(rules: Rules) -> int:
    """The decks to make a counter for. With infinite decks it is kept for another table."""
    return _USUAL_DECKS if rules.is_infinite else rules.finite_decks


def table_ramp(system: CountSystem, rules: Rules) -> Ramp:
    """The usual ramp, moved to where this game's edge begins."""
    fresh = system.missing_tens(rules) * DECK_SIZE / rules.shoe_size
    return usual_ramp(
        system, rules.finite_decks, ceil(fresh + _scale(system) * counts_to_wait(rules))
    )


@lru_cache(maxsize=64)
def usual_ramp(system: CountSystem, decks: int, shift: int = 0) -> Ramp:
    """It raises its bets about as often as Hi-Lo's does, or `shift` true counts later."""
    counts = [round(_scale(system) * count) + shift for count, _ in _USUAL_STEPS]
    if imbalance := system.imbalance:
        # At the count that a shoe ends on, the pivot, the true count is the imbalance at any depth.
        # From there, a point of true count is a running point for each deck left: half the shoe.
        # A shoe that starts far under the pivot comes near it only later on.
        pivot, left = system.end(), max(decks // (3 if shift < 0 else 2), 1)
        counts = [floor(pivot + (count - imbalance) * left) for count in counts]
    nameable = [max(min(count, MAX_COUNT), -MAX_COUNT) for count in counts]
    steps = {count: bet for count, (_, bet) in zip(nameable, _USUAL_STEPS, strict=True)}
    return Ramp(steps=steps.items())


def usual_insurance(system: CountSystem) -> int:
    """The count from which a named system insures, for a counter with no generated indices."""
    return _RUNNING_INSURANCE.get(system.name or "") or round(_scale(system) * INSURANCE_INDEX)


def _scale(system: CountSystem) -> float:
    """How many times the size of Hi-Lo's its true counts are."""
    if system.tags[-1] == _HI_LO.tags[-1]:
        return 1
    return _size(system.tags) / _size(_HI_LO.tags)


def _size(tags: Sequence[float]) -> float:
    return hypot(*(tags[card.value - 1] for card in STANDARD_PACK.cards))
