"""Card counting: the tags of each system, and the running and true counts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import mul

from game.core.cards import ACE, STANDARD_PACK, VALUES, Card, value_name
from game.core.errors import InputError, as_tuple, check_kind, is_number, one_of, quoted
from game.core.fields import set_fields
from game.core.money import MINUS
from game.core.rules import Rules

DECK_SIZE = STANDARD_PACK.size
"""The deck that counters reckon in, whatever the table's own."""
CARDS_AN_ACE = DECK_SIZE // STANDARD_PACK.of_value[ACE]
MAX_TAG = 10
MAX_COUNT = 60
"""A ramp or an index may name counts from -MAX_COUNT to MAX_COUNT."""
ROUNDINGS = ("floor", "truncate", "round")
ESTIMATES: Mapping[str, int] = {"exact": 1, "half": DECK_SIZE // 2, "whole": DECK_SIZE}
"""To how many cards the unseen ones are judged."""

Tags = tuple[float, ...]
"""What each value adds to the count, ace first: whole numbers or halves."""

COUNT_SYSTEMS: Mapping[str, Tags] = {
    #              A    2  3  4    5  6    7  8     9  10
    "hi-lo":     (-1,   1, 1, 1,   1, 1,   0, 0,    0, -1),
    "ko":        (-1,   1, 1, 1,   1, 1,   1, 0,    0, -1),
    "hi-opt-ii": ( 0,   1, 1, 2,   2, 1,   1, 0,    0, -2),
    "omega-ii":  ( 0,   1, 1, 2,   2, 2,   1, 0,   -1, -2),
    "zen":       (-1,   1, 1, 2,   2, 2,   1, 0,    0, -2),
    "halves":    (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
    "hi-opt-i":  ( 0,   0, 1, 1,   1, 1,   0, 0,    0, -1),
    "red-7":     (-1,   1, 1, 1,   1, 1,   1, 0,    0, -1),
}  # fmt: skip
_RED_7 = "red-7"
_SEVEN = 7
_CARDS_OF_VALUE = tuple(STANDARD_PACK.of_value.values())


@dataclass(frozen=True, init=False)
class CountSystem:
    """What each card adds to the running count, and how the counts to play and bet by follow."""

    tags: Tags
    rounding: str
    """One of `ROUNDINGS`. "round" makes 1.5 into 2, and −1.5 into −2."""
    red_sevens: bool
    """Whether only a red 7 gets the 7's tag."""
    estimate: str
    """The unseen cards are known exactly, or to the nearest "half" or "whole" deck."""
    aces: float
    """A side count: what each ace left, beyond the usual share, adds to the count for bets."""

    def __init__(
        self,
        tags: Iterable[float] = COUNT_SYSTEMS["hi-lo"],
        rounding: str = "floor",
        red_sevens: bool = False,
        estimate: str = "exact",
        aces: float = 0,
    ) -> None:
        given = as_tuple("The tags", tags)
        if len(given) != len(VALUES):
            raise InputError(f"A count needs ten tags, ace to ten, not {len(given)}.")
        check_kind("red_sevens", red_sevens, bool)
        checked = tuple(as_tag(f"The tag for {value_name(at)}", given[at - 1]) for at in VALUES)
        if not any(checked):
            raise InputError("A count needs at least one tag other than 0.")
        set_fields(
            self,
            tags=checked,
            rounding=one_of("rounding", rounding, ROUNDINGS),
            red_sevens=red_sevens and bool(checked[_SEVEN - 1]),
            estimate=one_of("deck estimate", estimate, ESTIMATES),
            aces=as_tag("The worth of a spare ace", aces),
        )

    @property
    def name(self) -> str | None:
        for name, tags in COUNT_SYSTEMS.items():
            if (tags, name == _RED_7) == (self.tags, self.red_sevens):
                return name
        return None

    @property
    def mean_tags(self) -> Tags:
        """The tags, with a 7 at half of its tag where only red ones count."""
        return tuple(
            tag / 2 if self.red_sevens and value == _SEVEN else tag
            for value, tag in zip(VALUES, self.tags, strict=True)
        )

    @cached_property
    def imbalance(self) -> float:
        """The sum of one deck's tags: 0 for a balanced system such as Hi-Lo."""
        return plain(sum(map(mul, self.mean_tags, _CARDS_OF_VALUE)))

    @property
    def judges_decks(self) -> bool:
        """Whether any count depends on the cards unseen. A plain running count does not."""
        return not self.imbalance or bool(self.aces)

    @property
    def usual_aces(self) -> float:
        """The side count that makes an ace count for bets as a ten does."""
        return plain(max(min(self.tags[0] - self.tags[-1], MAX_TAG), -MAX_TAG))

    def tag(self, card: Card) -> float:
        is_skipped = self.red_sevens and card.rank == _SEVEN and not card.is_red
        return 0 if is_skipped else self.tags[card.value - 1]

    def end(self) -> float:
        """The running count once a whole shoe has been seen."""
        return 0 if self.red_sevens else self.imbalance

    def start(self, rules: Rules) -> float:
        """The running count after a shuffle."""
        return plain(self.end() - rules.finite_decks * self.imbalance + self.missing_tens(rules))

    def missing_tens(self, rules: Rules) -> float:
        """The tags of the 10s that a Spanish shoe lacks, which count as seen."""
        return rules.finite_decks * (DECK_SIZE - rules.pack.size) * self.tags[-1]

    def running(self, seen: Iterable[Card], rules: Rules) -> float:
        return plain(self.start(rules) + sum(map(self._tags_by_card.__getitem__, seen)))

    def estimated(self, unseen: int) -> int:
        """The unseen cards as they are judged: to the nearest unit, a tie going up, and never 0."""
        unit = ESTIMATES[self.estimate]
        return max((unseen + unit // 2) // unit, 1) * unit

    def playing_count(self, running: float, unseen: int) -> int:
        """What indices go by: the true count, or an unbalanced system's running count."""
        return self._whole_count(round(2 * CARDS_AN_ACE * running), unseen)

    def betting_count(self, running: float, unseen: int, aces_left: int) -> int:
        """What bets go by: the playing count, once the side count of aces is added."""
        spare = CARDS_AN_ACE * aces_left - self.estimated(unseen)
        return self._whole_count(round(2 * (CARDS_AN_ACE * running + self.aces * spare)), unseen)

    def with_tags_of(self, other: "CountSystem") -> "CountSystem":
        """Another system, counted in the same way. A side count is sized for the new tags."""
        aces = other.usual_aces if self.aces else 0
        return replace(other, rounding=self.rounding, estimate=self.estimate, aces=aces)

    @cached_property
    def _tags_by_card(self) -> dict[Card, float]:
        return {card: self.tag(card) for card in STANDARD_PACK.cards}

    def _whole_count(self, parts: int, unseen: int) -> int:
        """`parts` is a running count in units so small that halves and spare aces are whole."""
        if self.imbalance:
            return _divided(parts, 2 * CARDS_AN_ACE, self.rounding)
        return _divided(parts * DECK_SIZE, 2 * CARDS_AN_ACE * self.estimated(unseen), self.rounding)


def count_system(name: str, rounding: str = "floor") -> CountSystem:
    name = one_of("counting system", name, COUNT_SYSTEMS)
    return CountSystem(COUNT_SYSTEMS[name], rounding, red_sevens=name == _RED_7)


def signed_count(count: float) -> str:
    """Such as "+3", "0" or "−1.5"."""
    return f"{count:+g}".replace("-", MINUS) if count else "0"


def as_tag(what: str, tag: object) -> float:
    if is_number(tag) and abs(tag) <= MAX_TAG and not 2 * tag % 1:
        return plain(tag)
    raise InputError(
        f"{what} must be a whole number or a half from -{MAX_TAG} to {MAX_TAG}, not {quoted(tag)}."
    )


def plain(number: float) -> float:
    """An int where the number is whole, so that it is written without a point."""
    return number if number % 1 else int(number)


def _divided(top: int, bottom: int, rounding: str) -> int:
    if rounding == "floor":
        return top // bottom
    size = (2 * abs(top) + (bottom if rounding == "round" else 0)) // (2 * bottom)
    return size if top > 0 else -size
