"""What indices make of a column's cells at each count, for which hands, and what that gains."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement
from typing import NamedTuple

from game.analysis.composition import ranks_of
from game.analysis.gain_curves import Curve, column_curves
from game.analysis.lean import NO_OTHER_SPOTS, CountMet, Dealt, OtherSpots, counts_met
from game.analysis.machine import AnalysisMachine
from game.analysis.rule_tables import NEXT_SHAPES, SHAPES, Legal
from game.core.actions import Action, is_free, legal_actions, stakes_after
from game.core.cards import ACE, VALUES, parse_card
from game.core.hands import FREE_BET, ONE_ANTE, HandStake, HandState
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, Total
from game.strategy.chart import DIGIT_CODES, Cell, Chart, Codes, codes_by_row, split_digit
from game.strategy.counting import CountSystem, Tags
from game.strategy.indices import Index, apply_indices
from game.strategy.lookup import code_action, rows_to_read, uses_digits
from game.strategy.table_chart import PAIR_TOTALS

_SHAPE_NUMBERS = {shape: number for number, shape in enumerate(SHAPES)}


class CellHands:
    """Follows a column through the unsplit hands and those on a free bet, in an endless shoe."""

    def __init__(self, rules: Rules, tags: Tags, up: int, codes: Codes, *, digits: bool) -> None:
        """With `digits`, hands of different sizes are told apart."""
        self._digits = digits
        self._rules, self._tags, self._up_tag = against(rules, up), tags, tags[up - 1]
        self._chances = [cards / rules.pack.size for cards in rules.pack.of_value.values()]
        self._codes = codes_by_row(codes)
        self._sums: dict[str, dict[tuple[Legal, int], list[float]]] = defaultdict(dict)
        """By row, legal actions and size: the hands' chance, and that times tags and sizes."""
        self._drawn: dict[HandStake, dict[int, list[float]]] = {}
        """By stake and shape, for hands that have just drawn: their chance, and that times tags."""
        for first, second in combinations_with_replacement(VALUES, FIRST_CARDS):
            self._deal(first, second)
        while self._drawn:
            stake, hands = self._drawn.popitem()
            for number, (chance, summed) in hands.items():
                hand = SHAPES[number]
                if stake != ONE_ANTE:
                    hand = hand._replace(stake=stake, hands=1 if stake.paid else 2)
                self._play(hand, chance, summed, number)

    def between(self, row: str, one: str, other: str) -> tuple[float, Dealt]:
        """The chance and the cards of the hands that two codes play differently.

        If there are none, another index in the cell may yet part them, so it gives all its hands.
        """
        rules, groups = self._rules, self._sums[row]
        parted = [
            sums
            for (legal, size), sums in groups.items()
            if code_action(one, rules, legal, size) is not code_action(other, rules, legal, size)
        ]
        return self._mean(parted or groups.values())

    def allows(self, row: str, play: Action) -> bool:
        return any(play in legal for legal, _ in self._sums[row])

    def _mean(self, groups: Iterable[list[float]]) -> tuple[float, Dealt]:
        chance, tags, cards = map(sum, zip(*groups, strict=True))
        return chance, Dealt(tags / chance + self._up_tag, cards / chance + 1)

    def _deal(self, first: int, second: int) -> None:
        chance = (
            self._chances[first - 1] * self._chances[second - 1] * (1 if first == second else 2)
        )
        total, tags = (
            Total().plus(first).plus(second),
            self._tags[first - 1] + self._tags[second - 1],
        )
        paired = chance if first == second else 0
        if self._rules.split_by == "rank":
            paired /= len(set(ranks_of(first)).intersection(self._rules.pack.ranks))
        for pair, share in ((first, paired), (0, chance - paired)):
            if share:
                shape = _SHAPE_NUMBERS[HandState(total)]
                self._play(HandState(total, pair=pair), share, share * tags, shape)

    def _play(self, hand: HandState, chance: float, tags: float, shape: int) -> None:
        rules, size = self._rules, hand.size if self._digits else FIRST_CARDS
        legal, rows = _choices(rules, hand)
        for row in rows:
            sums = self._sums[row].setdefault((legal, size), [0.0] * 3)
            sums[0] += chance
            sums[1] += tags
            sums[2] += chance * hand.size
            action = code_action(self._codes[row], rules, legal, size)
            if action is Action.HIT:
                self._draw(shape, hand.stake, chance, tags)
            elif action is Action.DOUBLE and rules.plays_on_after_a_double:
                self._draw(shape, stakes_after(rules, hand, action)[0], chance, tags)
            elif action is Action.SPLIT and is_free(rules, hand, action):
                self._split_free(hand.pair, chance)
            if action:
                return

    def _split_free(self, value: int, chance: float) -> None:
        """The half that the house pays for. It is never split again."""
        if value != ACE or self._rules.hit_split_aces:
            self._draw(NEXT_SHAPES[value - 1], FREE_BET, chance, chance * self._tags[value - 1])

    def _draw(self, shape: int, stake: HandStake, chance: float, tags: float) -> None:
        start, drawn = shape * len(VALUES), self._drawn.setdefault(stake, {})
        following = NEXT_SHAPES[start : start + len(VALUES)]
        for number, share, tag in zip(following, self._chances, self._tags, strict=True):
            if number:
                sums = drawn.setdefault(number, [0.0, 0.0])
                sums[0] += share * chance
                sums[1] += share * (tags + chance * tag)


@lru_cache(maxsize=1024)
def _choices(rules: Rules, hand: HandState) -> tuple[Legal, tuple[str, ...]]:
    """A hand's legal actions, and the rows that it consults, in order."""
    legal = legal_actions(rules, hand)
    return legal, rows_to_read(hand, legal)


@cache
def _at_zero(cell: Cell, action: Action, below: bool) -> Index:
    """Kept, as making an index checks it."""
    return Index(cell, action, 0, below)


class CellPlay(NamedTuple):
    """One play in one cell, such as standing on hard 16 against 10."""

    cell: Cell
    action: Action
    counts: list[CountMet]
    frequency: float
    """What turns a gain each time that the cell comes up into a gain a round."""


class ColumnPlays:
    """Indices over one column of `chart`. After the decision, the `best` codes are played."""

    def __init__(
        self,
        machine: AnalysisMachine,
        rules: Rules,
        system: CountSystem,
        chart: Chart,
        column: tuple[str, Codes],
        other_spots: OtherSpots = NO_OTHER_SPOTS,
    ) -> None:
        self._other_spots = other_spots
        self._rules, self._system, self._chart = rules, system, chart
        self._up, best = column
        up, own = parse_card(self._up).value, chart.column(self._up)
        digits = uses_digits(rules) or any(code in DIGIT_CODES for code in (*own, *best))
        self._curves = column_curves(machine, rules, system, up, best, digits=digits)
        hands = partial(CellHands, rules, system.mean_tags, up, digits=digits)
        self._best_hands = hands(best)
        self._own_hands = self._best_hands if own == best else hands(own)
        self._codes: dict[object, str] = {}
        self._known: dict[tuple[str, str, str], Curve] = {}

    def can_turn(self, row: str) -> bool:
        return not self._curves.is_always_best(row, self._chart[row, self._up])

    def play(self, row: str, action: Action) -> CellPlay | None:
        """None if no hand that comes to the cell may make this play."""
        if not (self._best_hands.allows(row, action) and self._own_hands.allows(row, action)):
            return None
        cell = Cell(row, self._up)
        on, off = self._made_or_not(cell, action, [], 0)
        own, best = (each.between(row, on, off) for each in (self._own_hands, self._best_hands))
        counts = counts_met(self._rules, self._system, own[1], self._other_spots)
        return CellPlay(cell, action, counts, self._curves.frequency(row) * own[0] / best[0])

    def turning_gains(self, play: CellPlay, beside: Sequence[Index]) -> list[float]:
        """At each of the play's counts, what making it gains over not making it."""
        row, gains = play.cell.hand, []
        curves: dict[tuple[bool, ...], Curve] = {}
        for met in play.counts:
            others = tuple([each.applies(met.count) for each in beside])
            if others not in curves:
                on, off = self._made_or_not(play.cell, play.action, beside, met.count)
                curves[others] = self._curve(row, on, off)
            gains.append(curves[others].at(met))
        return gains

    def change(self, index: Index, beside: Sequence[Index], count: int) -> Curve | None:
        """What adding the index to those beside it gains at a count. None if it changes nothing."""
        row = index.cell.hand
        code, over = self._code(row, [*beside, index], count), self._code(row, beside, count)
        return None if code == over else self._curve(row, code, over)

    def _made_or_not(
        self, cell: Cell, action: Action, beside: Sequence[Index], count: int
    ) -> tuple[str, str]:
        made, not_made = (_at_zero(cell, action, below) for below in (count < 0, count >= 0))
        row = cell.hand
        return self._code(row, [*beside, made], count), self._code(row, [*beside, not_made], count)

    def _code(self, row: str, indices: Sequence[Index], count: int) -> str:
        """The code that the row plays. `indices` are its own, and for a pair its total's too."""
        key = (row, *[(each.cell.hand, each.play, each.applies(count)) for each in indices])
        if key not in self._codes:
            played = apply_indices(self._chart, indices, count)
            code = played[row, self._up]
            if code == "N" or (code == "Ph" and not self._rules.double_after_split):
                code = split_digit(played[PAIR_TOTALS[row], self._up])[0]
            self._codes[key] = code
        return self._codes[key]

    def _curve(self, row: str, code: str, over: str) -> Curve:
        if (row, code, over) not in self._known:
            self._known[row, code, over] = self._curves.curve(row, code, over)
        return self._known[row, code, over]
