"""The exact value of one column of a chart, and of every other code in each of its cells."""

from collections.abc import Mapping, Sequence

from game.analysis.composition import Composition
from game.analysis.kernels import hands
from game.analysis.machine import AnalysisMachine
from game.analysis.opening import FirstCards, Opening, Pair, opening_of
from game.analysis.report import NEGLIGIBLE, CellReport, ColumnReport
from game.analysis.rule_tables import ACTION_NUMBERS, ROW_NUMBERS, rule_tables
from game.core.actions import Action
from game.core.dealer import dealer_peeks
from game.core.rules import Rules, against
from game.strategy.chart import (
    ABSENT,
    ALL_ROWS,
    DIGIT_CODES,
    DOUBLED_CODES,
    DOUBLED_ROWS,
    FREE_ROWS,
    TOTAL_CODES,
    Codes,
    codes_by_row,
    plain_row,
    split_digit,
)
from game.strategy.lookup import WISHES, rows_at, uses_digits

_PLAINEST_FIRST = ("N", "P", "H", "S", "Dh", "Ds", "Rh", "Rs", "Rp", "Ph", *DIGIT_CODES)
_PLAINNESS = {code: place for place, code in enumerate(_PLAINEST_FIRST)}
_HAS_DIGIT = frozenset(DIGIT_CODES)
_KERNEL_CODES = TOTAL_CODES + DIGIT_CODES


def analyse_column(
    machine: AnalysisMachine,
    rules: Rules,
    shoe: Composition,
    up: int,
    codes: Codes,
    *,
    cells: bool = True,
    slot: int | None = None,
    digits: bool = False,
) -> ColumnReport:
    """Without `cells` only the value is worked out, which is quicker.

    `slot` is the machine's dealer table to use, if not the up card's own. With `digits`, the
    cells value the codes that have one, even at a table that has no use for them.
    """
    rules = against(rules, up)
    column = _Column(machine, rules, opening_of(rules, shoe, up), up, codes)
    return column.report(up if slot is None else slot, cells=cells, digits=digits)


class _Column:
    def __init__(
        self, machine: AnalysisMachine, rules: Rules, opening: Opening, up: int, codes: Codes
    ) -> None:
        self._machine, self._kernel = machine, machine.kernel
        self._rules, self._opening, self._up, self._codes = rules, opening, up, codes
        self._actions = rule_tables(rules).opening_actions
        self._values: Sequence[float] = ()
        self._split_values: Sequence[float] = ()

    def report(self, slot: int, *, cells: bool, digits: bool) -> ColumnReport:
        opening, kernel = self._opening, self._kernel
        self._machine.set_up(slot, self._rules, opening.shoe, self._up, self._codes)
        self._machine.set_split_weights([pair.weights for pair in opening.pairs])
        self._write_ways_in()
        kernel.call(hands.value_column, slot, cells)
        self._values = kernel.read(hands.opening_values)
        self._split_values = kernel.read(hands.split_values)
        ev = opening.peek_value
        ev += sum(start.chance * self._start_value(start) for start in opening.starts)
        ev += sum(self._pair_value(pair, self._pair_action(pair)) for pair in opening.pairs)
        reports = self._cells(digits=digits or uses_digits(self._rules)) if cells else {}
        return ColumnReport(opening.up_chance, ev, opening.switch_values, reports)

    def _write_ways_in(self) -> None:
        by_total = [0.0] * len(hands.opening)
        for start in self._opening.starts:
            by_total[start.place] = start.chance
        hit, doubled, split = [], [], []
        for pair in self._opening.pairs:
            action = self._pair_action(pair)
            if action is None:
                by_total[pair.start.place] += pair.chance
            hit.append(pair.chance if action is Action.HIT else 0)
            doubled.append(pair.chance if action is Action.DOUBLE else 0)
            split.append(int(action is Action.SPLIT))
        self._kernel.write(hands.opening, by_total)
        self._kernel.write(hands.pair_hit, hit)
        self._kernel.write(hands.pair_doubled, doubled)
        self._kernel.write(hands.pair_split, split)

    def _pair_code(self, pair: Pair) -> str:
        return self._codes[pair.row]

    def _pair_actions(self, pair: Pair) -> Mapping[str, Action | None]:
        return self._actions[*pair.start.legal, Action.SPLIT]

    def _pair_action(self, pair: Pair) -> Action | None:
        """None if the pair plays its total's row."""
        return self._pair_actions(pair)[self._pair_code(pair)]

    def _start_value(self, start: FirstCards, action: Action | None = None) -> float:
        """The value of two cards after `action`, which defaults to what their total's row says."""
        action = action or self._total_action(start)
        return self._values[start.place * hands.ACTIONS + ACTION_NUMBERS[action]]

    def _total_action(self, start: FirstCards) -> Action | None:
        if not start.legal:
            return Action.STAND
        return self._actions[start.legal][split_digit(self._codes[start.row])[0]]

    def _pair_value(self, pair: Pair, action: Action | None) -> float:
        if action is Action.SPLIT:
            return self._split_values[pair.start.first - 1]
        return pair.chance * self._start_value(pair.start, action)

    def _cells(self, *, digits: bool) -> dict[str, CellReport]:
        rows, played = rows_at(self._rules), codes_by_row(self._codes)
        gains, frequencies = self._kernel.read(hands.gains), self._kernel.read(hands.frequencies)
        has = {row for row, code in zip(ALL_ROWS, self._codes, strict=False) if code != ABSENT}
        # A plain row also plays the hands of a free row that is absent.
        for row in set(rows).intersection(FREE_ROWS) - has:
            free, plain = ROW_NUMBERS[row], ROW_NUMBERS[plain_row(row)]
            frequencies[plain] += frequencies[free]
            for code in range(hands.ALL_CODES):
                gains[plain * hands.ALL_CODES + code] += gains[free * hands.ALL_CODES + code]

        def by_code(at: int, row: str) -> dict[str, float]:
            has_digits = digits or played[row] in _HAS_DIGIT
            codes, start = _KERNEL_CODES if has_digits else TOTAL_CODES, at * hands.ALL_CODES
            found = dict(zip(codes, gains[start : start + len(codes)], strict=True))
            return {code: found[code] for code in DOUBLED_CODES} if row in DOUBLED_ROWS else found

        cells = {ALL_ROWS[pair.row]: self._pair_cell(pair) for pair in self._opening.pairs}
        for row in rows:
            if row not in cells:
                at = ROW_NUMBERS[row]
                real, probe = by_code(hands.REAL + at, row), by_code(hands.PROBE + at, row)
                cells[row] = self._cell(frequencies[at], real, probe)
        return {row: cells[row] for row in rows}

    def _pair_cell(self, pair: Pair) -> CellReport:
        code, actions = self._pair_code(pair), self._pair_actions(pair)
        values = {action: self._pair_value(pair, action) for action in set(actions.values())}
        gains = {other: values[action] - values[actions[code]] for other, action in actions.items()}
        return self._cell(self._pair_frequency(pair), gains, gains)

    def _pair_frequency(self, pair: Pair) -> float:
        """How often the pair is played as the first two cards. Resplits are not counted."""
        action = self._pair_action(pair) or self._total_action(pair.start)
        early = self._rules.surrender == "early" and action is Action.SURRENDER
        if dealer_peeks(self._rules, self._up) and not early:
            return pair.chance * (1 - pair.dealer_blackjack)
        return pair.chance

    def _cell(
        self, frequency: float, gains: Mapping[str, float], probe: Mapping[str, float]
    ) -> CellReport:
        share = self._opening.up_chance
        overall = {
            code: gain * share if abs(gain) > NEGLIGIBLE else 0.0 for code, gain in gains.items()
        }
        frequency = frequency * share if abs(frequency) > NEGLIGIBLE else 0.0
        return CellReport(frequency, overall, _best_code(gains, probe))


def _best_code(gains: Mapping[str, float], probe: Mapping[str, float]) -> str:
    """Ties go to the code that is best for hands the chart never reaches, then to the plainest."""
    least = max(gains.values()) - NEGLIGIBLE
    codes = [code for code, gain in gains.items() if gain >= least]
    codes = [code for code in codes if code not in _HAS_DIGIT] or codes
    if len(codes) == 1:
        return codes[0]
    least = max(map(probe.__getitem__, codes)) - NEGLIGIBLE
    codes = sorted([code for code in codes if probe[code] >= least], key=_PLAINNESS.__getitem__)
    first_wish = WISHES[codes[0]][:1]
    if first_wish not in {(Action.DOUBLE,), (Action.SURRENDER,)}:
        return codes[0]
    # Dh and Ds, or Rh and Rs, may tie. Pick the fallback that would be right if it were needed.
    alike = [code for code in codes if WISHES[code][:1] == first_wish]
    return max(alike, key=lambda code: probe.get(code[1].upper(), 0))
