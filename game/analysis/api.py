"""The analysis as functions of rules and charts. Each starts from a freshly shuffled shoe.

`seen` gives cards that have left the rules' decks before the round, and `shoe` gives cards to use
in place of the decks. What is left must not run out in a round.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from threading import RLock
from typing import TYPE_CHECKING

from game.analysis.best import best_column
from game.analysis.column import analyse_column
from game.analysis.composition import Composition, ranks_of
from game.analysis.decision import chances_under, value_position
from game.analysis.machine import AnalysisMachine, compiled_machine
from game.analysis.opening import insurance_value
from game.analysis.perfect import PerfectColumn
from game.analysis.perfect_report import Exceptions, HandException, PerfectPlay
from game.analysis.position import HandValues, Position
from game.analysis.removal_report import RemovalEffects
from game.analysis.report import Analysis, ColumnReport, chart_of_columns
from game.analysis.shortage import can_run_out, check_outlasts_rounds
from game.analysis.state_report import StateValues
from game.analysis.states import StateColumn
from game.core.cards import TEN, VALUES, Card, CardLike, CardsLike, as_card, as_cards
from game.core.errors import InputError, check_kind
from game.core.rules import Rules
from game.core.seats import ALONE, Seats
from game.strategy.chart import UP_CARDS, UP_VALUES, Chart, Codes, codes_by_row
from game.strategy.counter import Counter
from game.strategy.counting import CountSystem
from game.strategy.indices import bearing_on
from game.strategy.policy import Observation
from game.strategy.stock_indices import fit_counter

# What finds indices is imported where it is used, so that an edge does not wait for it.
if TYPE_CHECKING:
    from game.strategy.index_set import IndexLoss, IndexSet

_lock = RLock()
_INDEX_SETS_KEPT = 16
_index_sets: dict[Hashable, "IndexSet"] = {}
Cards = CardsLike | None


def analyse(rules: Rules, chart: Chart, *, shoe: Cards = None, seen: Cards = None) -> Analysis:
    """The chart's exact value, and each cell's frequency, cost and value under every code."""
    return _analyse(rules, chart, _composition(rules, shoe, seen), cells=True)


def expected_value(rules: Rules, chart: Chart, *, shoe: Cards = None, seen: Cards = None) -> float:
    """The player's result a round as a share of the ante: -0.0041 is a house edge of 0.41%."""
    return _analyse(rules, chart, _composition(rules, shoe, seen), cells=False).ev


def expected_values(rules: Rules, charts: Iterable[Chart]) -> list[float]:
    """Like `expected_value` for each chart, but a column that several share is valued once."""
    shoe = Composition.of_table(rules)

    @cache
    def column(up: int, codes: Codes) -> ColumnReport:
        with _machine() as machine:
            return analyse_column(machine, rules, shoe, up, codes, cells=False)

    ups = _up_cards(shoe)
    return [
        Analysis(chart, {name: column(up, chart.column(name)) for name, up in ups.items()}).ev
        for chart in charts
    ]


def policy_value(rules: Rules, chart: Chart, hits_on_21: Collection[Observation]) -> float:
    """Like `expected_value`, with hits on these 21s. There are none unless the rules ask at 21."""
    if not hits_on_21:
        return expected_value(rules, chart)
    with _machine() as machine:
        return sum(StateColumn(machine, rules, up, chart, hits_on_21).result() for up in VALUES)


def state_values(
    rules: Rules, chart: Chart, hits_on_21: Collection[Observation] = ()
) -> StateValues:
    """The value of each observation and action, with the chart followed afterwards."""
    with _machine() as machine:
        states = sorted(
            state
            for up in VALUES
            for state in StateColumn(machine, rules, up, chart, hits_on_21).states()
        )
    return StateValues(
        {state.seen: state.v for state in states},
        {state.seen: state.q for state in states},
        {state.seen: state.frequency for state in states},
    )


def perfect_play(rules: Rules, *, shoe: Cards = None, seen: Cards = None) -> PerfectPlay:
    """The value of always taking the best action for the exact cards.

    A split hand is played as its cards would best be played unsplit, and resplits when it may.
    """
    cards = _composition(rules, shoe, seen)
    check_outlasts_rounds(rules, None, cards)
    ev, insurance, by_up_card = 0.0, 0.0, {}
    for name, up in _up_cards(cards).items():
        with _machine() as machine:
            column = PerfectColumn(machine, rules, cards, up)
            by_up_card[name] = column.ev()
        ev += column.opening.up_chance * by_up_card[name]
        insurance += column.opening.up_chance * column.opening.best_insurance
    return PerfectPlay(ev, insurance, by_up_card)


def best_chart(rules: Rules, *, shoe: Cards = None, seen: Cards = None) -> Chart:
    """A chart that no change of one cell or switch improves.

    A cell that cannot come up with the cards left keeps its code for the full shoe.
    """
    return _best_for(rules, _composition(rules, shoe, seen)).copy()


@lru_cache(maxsize=16)
def _best_for(rules: Rules, cards: Composition) -> Chart:
    check_outlasts_rounds(rules, None, cards)
    is_full = cards == Composition.of_table(rules)
    with _machine() as machine:
        found = {
            name: best_column(machine, rules, cards, up, cells=not is_full)
            for name, up in _up_cards(cards).items()
        }
    if is_full:
        return chart_of_columns(found)
    chart = best_chart(rules)
    for name, (codes, report) in found.items():
        played = codes_by_row(codes)
        for hand, cell in report.cells.items():
            if cell.frequency or any(cell.gains.values()):
                chart[hand, name] = played[hand]
    if "A" in found:
        chart.insurance, chart.even_money = found["A"][1].best_switches
    return chart


def exceptions(
    rules: Rules, chart: Chart | None, *, shoe: Cards = None, seen: Cards = None
) -> Exceptions:
    """The unsplit hands in which perfect play departs from the chart. None is the best."""
    cards = _composition(rules, shoe, seen)
    check_outlasts_rounds(rules, None, cards)
    played = chart or _best_for(rules, cards)
    found: list[HandException] = []
    for up in _up_cards(cards).values():
        with _machine() as machine:
            found += PerfectColumn(machine, rules, cards, up).exceptions(played)
    return Exceptions(found)


def removal_effects(
    rules: Rules, chart: Chart, *, shoe: Cards = None, seen: Cards = None
) -> RemovalEffects:
    """What the chart's `ev` gains when one card of each value is gone."""
    if shoe is None:
        rules.check_finite()
    cards = _composition(rules, shoe, seen)
    ev = _analyse(rules, chart, cards, cells=False).ev
    effects, insurance_effects = [], []
    for value in VALUES:
        rank = max(ranks_of(value), key=lambda rank: cards.ranks[rank - 1])
        fewer = cards.without(rank) if cards.ranks[rank - 1] else cards
        effects.append(_analyse(rules, chart, fewer, cells=False).ev - ev)
        insurance_effects.append(_insurance_bet(fewer) - _insurance_bet(cards))
    return RemovalEffects(ev, tuple(effects), tuple(insurance_effects), cards.values()[1:])


def position_values(
    rules: Rules,
    chart: Chart | None,
    position: Position,
    *,
    shoe: Cards = None,
    seen: Cards = None,
) -> HandValues:
    """The value of each legal action. The chart plays on afterwards, and None plays perfectly."""
    check_kind("The position", position, Position)
    cards = _composition(rules, shoe, seen, (*position.cards, position.up, *position.others))
    with _machine() as machine:
        return value_position(machine, rules, chart, position, cards)


def dealer_chances(rules: Rules, up: CardLike, *, seen: Cards = None) -> dict[str, float]:
    """The chance of each final hand before any peek, with the up card out of the shoe."""
    card = as_card(up)
    cards = _composition(rules, None, seen, [card])
    with _machine() as machine:
        return chances_under(machine, rules, card, cards)


def generate_indices(
    rules: Rules,
    system: CountSystem,
    chart: Chart,
    seats: Seats,
    progress: Callable[[float], object] | None = None,
) -> "IndexSet":
    """Every play that the count can turn over the chart. `progress` is given the share done."""
    from game.analysis.index_finder import IndexFinder, check_indexable  # noqa: PLC0415

    key = rules, system, tuple(chart.items()), chart.insurance, seats
    if found := _index_sets.get(key):
        return found
    check_indexable(rules, system)
    with _machine() as machine:
        finder = IndexFinder(machine, rules, system, chart, seats)
    while finder.done < finder.steps:
        with _machine():
            finder.step()
        if progress:
            progress(finder.done / finder.steps)
    if len(_index_sets) >= _INDEX_SETS_KEPT:
        _index_sets.clear()
    return _index_sets.setdefault(key, finder.result())


def counter_for(rules: Rules, counter: Counter, chart: Chart, seats: Seats = ALONE) -> Counter:
    """The counter fitted to this table, with its generated indices written in."""
    fitted = fit_counter(counter, rules)
    if not fitted.generated:
        return fitted
    return generate_indices(rules, fitted.system, chart, seats).fill(fitted)


def losing_indices(rules: Rules, counter: Counter) -> list["IndexLoss"]:
    """The indices that the counter plays here, and that at some count lose to the best chart."""
    from game.analysis.index_check import LossFinder  # noqa: PLC0415

    best = best_chart(rules)
    counter = counter_for(rules, counter, best)
    with _machine() as machine:
        check = LossFinder(machine, rules, best, counter.system)
        found = [check.loss(index, bearing_on(index, counter.indices)) for index in counter.indices]
        if counter.insurance is not None:
            found.append(check.insurance_loss(counter.insurance))
    return [loss for loss in found if loss]


@contextmanager
def _machine() -> Iterator[AnalysisMachine]:
    """There is only one, so threads take turns."""
    with _lock:
        yield compiled_machine()


def _composition(
    rules: Rules, shoe: Cards, seen: Cards, keeping: Sequence[Card] = ()
) -> Composition:
    if shoe is not None and seen is not None:
        raise InputError("Give either the cards in the shoe or the cards seen, not both.")
    given = as_cards(next((cards for cards in (shoe, seen) if cards is not None), ()))
    rules.pack.check([*given, *keeping])
    if shoe is not None:
        return Composition.of_cards(given)
    if given:
        rules.check_finite()
    if seen is not None:
        return Composition.after(rules, given, keeping)
    return Composition.of_table(rules)


def _up_cards(shoe: Composition) -> dict[str, int]:
    """The values that the shoe holds, by name, in the chart's order."""
    counts = shoe.values()
    return {name: up for name, up in zip(UP_CARDS, UP_VALUES, strict=True) if counts[up]}


def _insurance_bet(shoe: Composition) -> float:
    """The mean result of one unit bet on insurance, which is half an ante."""
    return 2 * insurance_value(shoe.values()[TEN] / shoe.size)


def _analyse(rules: Rules, chart: Chart, shoe: Composition, *, cells: bool) -> Analysis:
    check_outlasts_rounds(rules, chart, shoe)
    columns = {}
    for name, up in _up_cards(shoe).items():
        # A cell's report values every other code too, so it needs cards for any play.
        with_cells = cells and not can_run_out(rules, None, shoe, up)
        with _machine() as machine:
            codes = chart.column(name)
            columns[name] = analyse_column(machine, rules, shoe, up, codes, cells=with_cells)
    return Analysis(chart, columns)
