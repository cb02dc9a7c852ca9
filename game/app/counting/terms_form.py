"""The plan's terms as the user typed them, and what is wrong with each."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.stake import Stake
from game.app.state import State
from game.core.codec import INLINE, Key, Via, among, between
from game.core.errors import InputError, one_of, quoted
from game.core.money import CENTS, MAX_DOLLARS, parse_dollars
from game.core.seats import ALONE
from game.core.typed_numbers import parse_decimal
from game.planning.terms import (
    BY_TABLE,
    MOVE_MINUTES,
    TRIP_HOURS,
    Terms,
    parse_pace,
)
from game.simulation.pace import CUSTOMARY_PACE, usual_pace
from game.strategy.counting import MAX_COUNT

MAX_TEXT = 30
TYPING_MS = 400
"""A pause of this length ends the typing of a number. Until then the plan does not follow it."""
AIMS: Mapping[str, str] = {
    "score": "The best win for the swings (SCORE)",
    "risk": "The most within a risk of ruin",
    "kelly": "A Kelly fraction",
}
_USUAL_BET = 10
_RISKS = (0.01, 99)
"""In percent."""
_LOOSEST = Terms(bankroll=MAX_DOLLARS, bet=1, spread=1)


def parse_bet(text: str) -> int:
    """A step of the ramp, in dollars. 0 sits out."""
    return 0 if text.strip().lower() == "sit out" else parse_dollars(text, "bet")


def _spread(text: str) -> float:
    """Counters write it as "1-12" or "1 to 12"."""
    return parse_decimal("The spread", re.sub(r"^\s*1\s*(?:to|[-:\N{EN DASH}])", "", text))


def _risk(text: str) -> float:
    percent, (low, high) = parse_decimal("The risk of ruin", text.strip().removesuffix("%")), _RISKS
    if not low <= percent <= high:
        raise InputError(f"The risk of ruin must be from {low}% to {high}%, not {quoted(text)}.")
    return percent / 100


def _kelly(text: str) -> float:
    if share := re.fullmatch(r"\s*(\d)\s*/\s*([1-9]\d?)\s*", text):
        return int(share[1]) / int(share[2])
    return parse_decimal("The Kelly fraction", text)


class TermField(NamedTuple):
    label: str
    default: str
    read: Callable[[str], object]


FIELDS: Mapping[str, TermField] = {
    "bankroll": TermField("Bankroll", "15,000", partial(parse_dollars, what="bankroll")),
    "bet": TermField("Lowest bet", "", partial(parse_dollars, what="lowest bet")),
    "chip": TermField(
        "Smallest chip", "", lambda text: parse_dollars(text, "chip") if text.strip() else None
    ),
    "spread": TermField("Spread, 1 to", "12", _spread),
    "risk": TermField("Risk of ruin, %", "5", _risk),
    "kelly": TermField("Kelly fraction", "0.5", _kelly),
    "rounds_per_hour": TermField(
        "Rounds an hour", "", lambda text: parse_pace(text) if text.strip() else BY_TABLE
    ),
    "move_minutes": TermField(
        "Minutes to find a fresh shoe", str(MOVE_MINUTES), partial(parse_decimal, "The minutes")
    ),
    "trip_hours": TermField(
        "Hours of play", str(TRIP_HOURS), partial(parse_decimal, "A trip's hours")
    ),
}
"""Named as in `Terms`, and checked in this order: a clash is blamed on the later field."""


_Text = Annotated[str, Via(str, str, lambda text: text[:MAX_TEXT])]


class _OwnStep(NamedTuple):
    at: Annotated[int, Key("count"), between(-MAX_COUNT, MAX_COUNT)]
    bet: _Text


@dataclass(slots=True)
class TypedTerms:
    texts: Annotated[dict[Annotated[str, among(FIELDS)], _Text | None], INLINE] = field(
        default_factory=lambda: dict.fromkeys(FIELDS)
    )
    """None for a field that has not been typed in."""
    aim: Annotated[str, among(AIMS)] = "score"
    sit_out: bool = False
    steps: tuple[_OwnStep, ...] = ()
    """Bets that an older save typed over its plan. They hold until the best bets are next found."""
    steps_for: str = ""
    """The count that the steps were typed for, as they mean nothing under another."""


class TermsForm(Feature):
    def __init__(self, state: State) -> None:
        self.terms: Terms | None = None
        """None while a field is wrong."""
        self.errors: dict[str, str] = {}
        """By field."""
        self.typed = TypedTerms()
        self._state = state
        self._typing = state.alarm(lambda: None)
        self._read_from: object = None

    def commands(self) -> Commands:
        return {
            "plan-field": self._set,
            "plan-type": self._type,
            "plan-aim": lambda aim: setattr(self.typed, "aim", one_of("aim", aim, AIMS)),
            "plan-sit-out": partial(setattr, self.typed, "sit_out"),
        }

    def records(self) -> Sequence[Record]:
        return (Record.of_fields("planner", self.typed, merges=True),)

    @property
    def base_bet(self) -> int:
        """The lowest bet in cents, held to the table's limits. The ramp is in multiples of it."""
        dollars = _USUAL_BET
        with suppress(InputError):
            dollars = parse_dollars(self.text("bet"), "lowest bet")
        return self._within_limits(dollars) * CENTS

    @property
    def stake(self) -> Stake:
        """One base bet, at the plan's pace."""
        terms, seats = self.terms, self._state.table.seats
        return Stake(self.base_bet, terms.pace(seats, len(seats)) if terms else usual_pace(seats))

    @property
    def first_error(self) -> str:
        return next(iter(self.errors.values()), "")

    def text(self, name: str) -> str:
        """Until they are typed, the lowest bet and the pace suit the table."""
        if (typed := self.typed.texts.get(name)) is not None:
            return typed
        usual = {"bet": f"{self._within_limits(_USUAL_BET):,}"}
        if self._state.table.seats == ALONE:
            usual["rounds_per_hour"] = str(CUSTOMARY_PACE)
        return usual.get(name, FIELDS[name].default)

    def is_used(self, name: str) -> bool:
        if name == "move_minutes":
            return self._state.counting.counter.leave_below is not None
        return name not in AIMS or name == self.typed.aim

    def settle(self) -> bool:
        table = self._state.table
        if table.rules.is_infinite:
            return False
        texts = {name: self.text(name) for name in FIELDS if self.is_used(name)}
        steps = self.typed.steps if self.typed.steps_for == self._count else ()
        source = texts, self.typed.sit_out, steps, table.rules, table.seats
        if self._typing.is_set or source == self._read_from:
            return False
        self._read_from, terms = source, replace(_LOOSEST, sit_out=self.typed.sit_out)
        self.errors = {}
        for name, text in texts.items():
            try:
                terms = self._with(terms, name, FIELDS[name].read(text))
            except InputError as error:
                self.errors[name] = str(error)
        self.terms = None if self.errors else self._with_steps(terms, steps)
        return True

    def _within_limits(self, dollars: int) -> int:
        rules = self._state.table.rules
        return min(max(dollars, rules.min_bet), rules.max_bet)

    def _with(self, terms: Terms, name: str, value: Any) -> Terms:
        terms = replace(terms, **{name: value})
        if name in {"bet", "overrides"}:
            terms.check_table(self._state.table.rules, self._state.table.seats)
        return terms

    def _with_steps(self, terms: Terms, steps: Sequence[_OwnStep]) -> Terms:
        """One that cannot be bet at this table is left out."""
        for count, text in steps:
            with suppress(InputError):
                terms = self._with(terms, "overrides", (*terms.overrides, (count, parse_bet(text))))
        return terms

    @property
    def _count(self) -> str:
        """The tags and the starting count, which tell one count from another."""
        system = self._state.counting.counter.system
        return " ".join(map(str, (*system.tags, system.start(self._state.table.rules))))

    def _type(self, name: str, text: str) -> None:
        self.typed.texts[one_of("term", name, FIELDS)] = text[:MAX_TEXT]
        self._typing.set(TYPING_MS)

    def _set(self, name: str, text: str) -> None:
        """The table's counter bets from the box, so that takes a new lowest bet too."""
        self._type(name, text)
        self._typing.clear()
        self.settle()
        if name == "bet" and name not in self.errors and not self._state.settings.practice:
            box = self._state.play.bet
            for spot in range(len(box.texts)):
                box.type(str(self.base_bet // CENTS), spot)
