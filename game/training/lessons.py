"""The hands that a chart's own play leads to, gathered by the cell that each one practises.

Chances here assume an endless shoe, which is close enough for choosing hands. Only `real_edge` uses
them for figures that the user sees.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

from game.core.actions import Action, legal_actions, stakes_after
from game.core.cards import ACE, SUITS, TEN, VALUES, value_name
from game.core.hands import ONE_ANTE, HandStake, HandState
from game.core.memo import Memo
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, Total
from game.strategy.chart import DIGITS, UP_CARDS, UP_VALUES, Cell, Chart, split_digit
from game.strategy.lookup import Reading, rows_at, uses_digits

CHOICE_SETS: Mapping[str, tuple[Action, ...]] = {
    "b": (Action.HIT, Action.STAND, Action.DOUBLE, Action.SURRENDER),
    "r": (Action.HIT, Action.STAND, Action.SURRENDER),
    "d": (Action.HIT, Action.STAND, Action.DOUBLE),
    "n": (Action.HIT, Action.STAND),
    "x": (Action.STAND, Action.DOUBLE, Action.SURRENDER),
    "y": (Action.STAND, Action.SURRENDER),
    "z": (Action.STAND, Action.DOUBLE),
}
"""The actions open to a hand that may double (d), surrender (r), do both (b) or neither (n).

The last three are those of a doubled hand.
"""
LONG = "+"
"""Ends the name of a choice set whose hands have as many cards as the cell's digit, or more."""
RESPLIT = "a"
"""The choice set of a pair that comes again after a split."""

_SET_NAMES = {actions: name for name, actions in CHOICE_SETS.items()}
_MOST_CARDS = 5
"""Unless a digit may tell longer hands apart."""


class Draw(NamedTuple):
    value: int
    pairs: bool = False
    """Whether the card makes a pair with the hand's first."""


class Way(NamedTuple):
    """One way to reach a hand: by the deal, or by an action on the hand `before`."""

    chance: float
    before: HandState | None
    draws: tuple[Draw, ...]
    action: Action | None = None


Ways = Mapping[HandState, list[Way]]


@dataclass(slots=True)
class Lesson:
    """One cell of a chart, and the hands that practise it."""

    cell: Cell
    up: int
    code: str
    """What is to be learnt, such as "Ds"; "N/Dh" for a pair that follows its total's row."""
    ways: Ways = field(repr=False)
    chart: Chart = field(repr=False)
    hands: dict[str, dict[HandState, float]] = field(default_factory=dict, repr=False)
    """By choice set, each hand and how often a round holds it."""
    frequency: float = 0.0
    key: str = field(init=False)
    digit: int | None = field(init=False)

    def __post_init__(self) -> None:
        self.key = f"{self.cell.hand} v {self.cell.up} {self.code}"
        self.digit = split_digit(self.code)[1]

    def share(self, choices: str) -> float:
        return sum(self.hands.get(choices, {}).values()) / self.frequency


class _Plays:
    """What hands may do, and what they become. The up cards that have these rules share it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.dealt = {first: list(_second_cards(rules, first, 1, ONE_ANTE)) for first in VALUES}
        self.legal = Memo(partial(legal_actions, rules))
        self.after = Memo[tuple[HandState, Action], list[tuple[HandState, float, Draw]]](
            lambda play: list(_next_hands(rules, *play))
        )


def lessons_of(rules: Rules, chart: Chart) -> dict[Cell, Lesson]:
    """A lesson for each cell that the chart's own play can reach, in the chart's order."""
    chart = chart.copy()
    plays = Memo(_Plays)
    columns = (_column(plays[against(rules, up)], chart, up) for up in UP_VALUES)
    found = {each.cell: each for column in columns for each in column}
    cells = (Cell(row, up) for row in rows_at(rules) for up in UP_CARDS)
    return {cell: found[cell] for cell in cells if cell in found}


def _choice_set(hand: HandState, legal: Collection[Action], digit: int | None) -> str:
    if Action.SPLIT in legal and hand.hands > 1:
        return RESPLIT
    name = _SET_NAMES[tuple(action for action in legal if action is not Action.SPLIT)]
    return name + LONG if digit and hand.size >= digit else name


def _column(plays: _Plays, chart: Chart, up: int) -> Iterator[Lesson]:
    rules = plays.rules
    ways: dict[HandState, list[Way]] = defaultdict(list)
    for first, dealt in plays.dealt.items():
        lead, first_draw = _chance(rules, up) * _chance(rules, first), Draw(first)
        for hand, chance, draw in dealt:
            ways[hand].append(Way(lead * chance, None, (first_draw, draw)))
    by_stage = defaultdict[tuple[int, int], list[HandState]](list, {(1, FIRST_CARDS): list(ways)})
    lessons: dict[Cell, Lesson] = {}
    most_cards = max(DIGITS) if uses_digits(rules) else max(_MOST_CARDS, chart.highest_digit)
    # Fewest hands and cards first, so that every way to a hand is known before it is used.
    for stage in product(range(1, rules.max_hands + 1), range(FIRST_CARDS, most_cards + 1)):
        for hand in by_stage[stage]:
            legal = plays.legal[hand]
            action, deciding = Reading(rules, hand, up, legal, ()).of(chart)
            if deciding is None:
                continue
            cell, code = deciding, chart[deciding]
            if Action.SPLIT in legal:
                cell = Cell(f"pair {value_name(hand.pair)}", deciding.up)
                code = code if cell == deciding else f"{chart[cell]}/{split_digit(code)[0]}"
            if not (lesson := lessons.get(cell)):
                lesson = lessons[cell] = Lesson(cell, up, code, ways, chart)
            reach = sum([way.chance for way in ways[hand]])
            lesson.hands.setdefault(_choice_set(hand, legal, lesson.digit), {})[hand] = reach
            lesson.frequency += reach
            for after, chance, draw in plays.after[hand, action]:
                if not (known := ways.get(after)):
                    if after.size > most_cards or not _shoe_holds(rules, after, up):
                        continue
                    by_stage[after.hands, after.size].append(after)
                    known = ways[after]
                known.append(Way(reach * chance, hand, (draw,), action))
    return iter(lessons.values())


def _shoe_holds(rules: Rules, hand: HandState, up: int) -> bool:
    """Whether there are enough cards of a rank for this hand. A single deck has only four."""
    if hand.total.soft and hand.size > FIRST_CARDS:
        aces = 2 * hand.size - (hand.total.points - TEN)  # Even if all its other cards are 2s.
        return aces + (up == ACE) <= len(SUITS) * rules.deck_count
    if not hand.pair or (hand.pair == TEN and rules.split_by != "rank"):
        return True
    # A ten as the up card may be of another rank than the pair.
    shown = 1 if hand.pair == up and up != TEN else 0
    return hand.hands + 1 + shown <= len(SUITS) * rules.deck_count


def _next_hands(
    rules: Rules, hand: HandState, action: Action
) -> Iterator[tuple[HandState, float, Draw]]:
    if action is Action.SPLIT:
        kept, added = stakes_after(rules, hand, action)
        # The two halves are alike to a chart, unless only one of them holds money.
        for stake, count in ({kept: 2} if kept.paid == added.paid else {kept: 1, added: 1}).items():
            for after, chance, draw in _second_cards(rules, hand.pair, hand.hands + 1, stake):
                yield after, count * chance, draw
    elif action is Action.HIT or (action is Action.DOUBLE and rules.plays_on_after_a_double):
        stake = hand.stake if action is Action.HIT else stakes_after(rules, hand, action)[0]
        for value in VALUES:
            total = hand.total.plus(value)
            if not total.bust:
                after = HandState(total, hand.size + 1, 0, hand.hands, hand.split_ace, stake)
                yield after, _chance(rules, value), Draw(value)


def _second_cards(
    rules: Rules, first: int, hands: int, stake: HandStake
) -> Iterator[tuple[HandState, float, Draw]]:
    for value in VALUES:
        total = Total().plus(first).plus(value)
        hand = HandState(total, hands=hands, split_ace=hands > 1 and first == ACE, stake=stake)
        pairing = 1 / len(rules.pack.ranks) if rules.split_by == "rank" else _chance(rules, value)
        paired = pairing if value == first else 0
        if paired:
            yield hand._replace(pair=first), paired, Draw(value, pairs=True)
        if paired < _chance(rules, value):
            yield hand, _chance(rules, value) - paired, Draw(value)


def _chance(rules: Rules, value: int) -> float:
    return rules.pack.of_value[value] / rules.pack.size
