"""The chart and rules on screen, every way of changing them, and their one undo history."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.app.chart.chart_texts import AWAITED_TITLE, BASIC, FIXED_TITLES, OWN_TITLE, PRESET_TITLES
from game.app.chart.history import History
from game.app.chart.strategy import Origin, Strategy
from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.core.errors import InputError, unknown
from game.core.rules import BOOK, Rules
from game.formats.chart_data import InlineChart, PresetName
from game.strategy.chart import (
    DIGIT_CODES,
    DOUBLED_ROWS,
    PAIR_CODES,
    SWITCHES,
    Cell,
    Chart,
    codes_for,
    split_digit,
)
from game.strategy.lookup import differences_at
from game.strategy.presets import chart_preset, chart_preset_name

CODE_LETTERS = frozenset(code[0] for code in PAIR_CODES)
_WHICH_TAKE_DIGITS = "Only S, Dh, Ds and Rs take a digit, and only in a hard or soft row."
_MOST_EDITS = 30
"""With more, a chart is no longer called after its preset."""


class _SavedChart(NamedTuple):
    preset: PresetName
    chart: InlineChart
    origin: Origin | None = None


class _SavedRules(NamedTuple):
    rules: Rules


class ChartEditor(Feature):
    """Only the user's own history is saved. A link's visit has another, which is shown instead."""

    def __init__(self) -> None:
        self._best: tuple[Rules, Chart] | None = None
        self._own = self._shown = History(Strategy.of_preset("simple", BOOK))

    def commands(self) -> Commands:
        switches = {f"switch-{name}": partial(self.set_switch, name) for name in SWITCHES}
        return {"undo": self.undo, "redo": self.redo, "reset-chart": self.reset, **switches}

    def records(self) -> Sequence[Record]:
        shared = {"merges": True, "one_step": self._own.one_step}
        return (
            Record.of(
                "chart",
                _SavedChart,
                self._chart_to_save,
                self._take_chart,
                stamp=self._stamp,
                **shared,
            ),
            Record.of("rules", _SavedRules, self._rules_to_save, self._take_rules, **shared),
        )

    @property
    def strategy(self) -> Strategy:
        return self._shown.present

    @property
    def own_strategy(self) -> Strategy:
        """The user's own, even while a link's is on screen."""
        return self._own.present

    @property
    def chart(self) -> Chart:
        return self.strategy.chart

    @property
    def rules(self) -> Rules:
        return self.strategy.rules

    @property
    def best(self) -> Chart | None:
        """For the rules on screen, once the analysis has found it."""
        return self._best[1] if self._best and self._best[0] == self.rules else None

    @property
    def preset(self) -> str:
        return self.strategy.preset

    @property
    def name(self) -> str:
        """What the chart on screen is called. It may be the user's text."""
        strategy, origin = self.strategy, self.strategy.origin
        if origin and strategy.own_name:
            return origin.name if self.chart == origin.chart else f"{origin.name} (edited)"
        if self.is_awaited:
            return AWAITED_TITLE
        if self.is_basic:
            return PRESET_TITLES[BASIC]
        if self.chart == chart_preset(self.preset):
            return FIXED_TITLES[self.preset]
        if len(self.edited_cells()) > _MOST_EDITS:
            return OWN_TITLE
        return f"{PRESET_TITLES[self.preset]} (edited)"

    @property
    def open_preset(self) -> str | None:
        """The preset that is on screen as it comes, if any."""
        if self.is_basic:
            return BASIC
        return None if self.is_edited or self.strategy.own_name else self.preset

    @property
    def can_undo(self) -> bool:
        return bool(self._shown.past)

    @property
    def can_redo(self) -> bool:
        return bool(self._shown.future)

    @property
    def is_edited(self) -> bool:
        if self.preset == BASIC:
            return not (self.strategy.follows_rules or self.chart == self.best)
        return self.chart != chart_preset(self.preset)

    @property
    def is_basic(self) -> bool:
        """The best chart is Basic strategy however it came, unless the user has named it."""
        strategy = self.strategy
        return strategy.follows_rules or (self.chart == self.best and not strategy.own_name)

    @property
    def is_awaited(self) -> bool:
        """Whether the chart on screen only stands in for Basic strategy, until that is known."""
        strategy = self.strategy
        return bool(strategy.stand_in) or (strategy.follows_rules and self.chart != self.best)

    def edited_cells(self) -> list[Cell]:
        """In the rows that the table uses. Basic strategy has none until the best is known."""
        base = self._base if self.is_edited else None
        return differences_at(self.rules, self.chart, base) if base else []

    @property
    def _base(self) -> Chart | None:
        return self.best if self.preset == BASIC else chart_preset(self.preset)

    def take_best(self, best: Chart | None) -> None:
        """For the rules on screen. Following them is no step of its own."""
        self._best = (self.rules, best) if best else None
        if best and self.is_awaited:
            chart = _carried_over(self.chart, self.strategy.stand_in or self.chart, best)
            self._shown.present = replace(self.strategy, chart=chart, stand_in=None)

    def show(self, strategy: Strategy) -> None:
        """Take over a chart, its name and its rules as one step."""
        self._shown.change(strategy)

    def one_step(self) -> AbstractContextManager[None]:
        return self._shown.one_step()

    def set_rules(self, rules: Rules) -> None:
        if rules != self.rules:
            self.show(replace(self._basic() if self.is_basic else self.strategy, rules=rules))

    def edit(self, chart: Chart) -> None:
        if chart != self.chart:
            stand_in = (self.strategy.stand_in or self.chart) if self.is_awaited else None
            edited = replace(self.strategy, chart=chart, follows_rules=False, stand_in=stand_in)
            self.show(self._basic() if chart == self.best and not edited.own_name else edited)

    def paint(self, cells: Sequence[Cell], code: str) -> None:
        """Give `code` to those of the cells that can hold it."""
        if code not in PAIR_CODES + DIGIT_CODES:
            raise unknown("code", code, PAIR_CODES)
        fitting = [cell for cell in cells if code in codes_for(cell.hand)]
        if cells and not fitting:
            raise InputError(_misfit_text(code, cells[0].hand))
        self._set_cells(dict.fromkeys(fitting, code))

    def type_digit(self, cells: Sequence[Cell], digit: str) -> None:
        """Add `digit` to the codes that can take it, or take it off if they all have it."""
        codes = {cell: with_digit(self.chart[cell], digit) for cell in cells}
        fitting = {cell: code for cell, code in codes.items() if code in codes_for(cell.hand)}
        if not fitting:
            raise InputError(_WHICH_TAKE_DIGITS)
        if all(self.chart[cell] == code for cell, code in fitting.items()):
            fitting = {cell: split_digit(code)[0] for cell, code in fitting.items()}
        self._set_cells(fitting)

    def _set_cells(self, codes: Mapping[Cell, str]) -> None:
        """Writing to an absent row adds it, which must not by itself count as an edit."""
        chart, base = self.chart.copy(), self._base
        for cell, code in codes.items():
            if chart[cell] != code:
                chart[cell] = code
        if base and chart != self.chart and not chart.differences(base):
            chart = _carried_over(chart, base, base)
        self.edit(chart)

    def type_letter(self, cells: Sequence[Cell], letter: str) -> None:
        """Set the first code that starts with `letter`, or the next one if the cells hold it."""
        rows = {cell.hand for cell in cells}
        named = [code for code in PAIR_CODES if code[0] == letter.upper()]
        if not named:
            raise unknown("code letter", letter, sorted(CODE_LETTERS))
        codes = [code for code in named if any(code in codes_for(row) for row in rows)] or named
        held = {self.chart[cell] for cell in cells if codes[0] in codes_for(cell.hand)}
        repeated = len(held) == 1 and held <= set(codes)
        self.paint(cells, codes[(codes.index(held.pop()) + 1) % len(codes) if repeated else 0])

    def set_switch(self, name: str, on: bool) -> None:
        if name not in SWITCHES:
            raise unknown("switch", name, SWITCHES)
        chart = self.chart.copy()
        setattr(chart, name, on)
        self.edit(chart)

    def choose_preset(self, name: str) -> None:
        name = chart_preset_name(name)
        self.show(self._basic() if name == BASIC else Strategy.of_preset(name, self.rules))

    def reset(self) -> None:
        self.choose_preset(self.preset)

    def name_as(self, origin: Origin) -> None:
        """Saving under a name changes no play, so it is not a step."""
        self._shown.present = replace(self.strategy, origin=origin, follows_rules=False)

    def follow_renaming(self, old_name: str, origin: Origin) -> None:
        """A named chart has changed, and Undo must not bring back a name that is gone."""

        def renamed(each: Strategy) -> Strategy:
            is_from_it = each.origin and each.origin.name == old_name
            return replace(each, origin=origin) if is_from_it else each

        self._own.rewrite(renamed)

    def undo(self) -> None:
        self._shown.undo()

    def redo(self) -> None:
        self._shown.redo()

    def forget_steps(self) -> None:
        self._shown.forget_steps()

    def visit(self, strategy: Strategy) -> None:
        """Show a link's chart and rules, leaving the user's own and their history as they are."""
        self._shown = History(strategy)

    def leave_visit(self) -> None:
        self._shown = self._own

    def keep_visit(self) -> None:
        """Make what is on screen the user's own. Undo leads back through the visit."""
        visit, self._shown = self._shown, self._own
        for strategy in (*visit.past, visit.present):
            self._own.change(strategy)

    def _basic(self) -> Strategy:
        if self.strategy.follows_rules:
            return self.strategy
        basic = Strategy.of_preset(BASIC, self.rules)
        return replace(basic, chart=self.best) if self.best else basic

    def _stamp(self) -> Strategy:
        return self.own_strategy

    def _chart_to_save(self) -> _SavedChart:
        own = self.own_strategy
        # Basic strategy is saved the same at any table, so that following the rules is no edit.
        chart = chart_preset(BASIC) if own.follows_rules else own.chart
        return _SavedChart(own.preset, chart, own.origin)

    def _take_chart(self, saved: _SavedChart) -> None:
        preset, chart, origin = saved
        follows = preset == BASIC and not origin and chart == chart_preset(BASIC)
        self._own.change(Strategy(chart, preset, self.own_strategy.rules, origin, follows))

    def _rules_to_save(self) -> _SavedRules:
        return _SavedRules(self.own_strategy.rules)

    def _take_rules(self, saved: _SavedRules) -> None:
        self._own.change(replace(self.own_strategy, rules=saved.rules))


def with_digit(code: str, digit: object) -> str:
    """In place of any that it has. The result may be no code."""
    return f"{split_digit(code)[0]}{digit}"


def _misfit_text(code: str, hand: str) -> str:
    if hand in DOUBLED_ROWS:
        return "A doubled hand can only stand (S), double again (Ds) or be rescued (Rs)."
    return _WHICH_TAKE_DIGITS if code in DIGIT_CODES else f"{code} is a code for pairs only."


def _carried_over(edited: Chart, before: Chart, other: Chart) -> Chart:
    """`other`, with the edits that were made to `before`."""
    chart = other.copy()
    for cell in edited.differences(before):
        chart[cell] = edited[cell]
    for name in SWITCHES:
        if getattr(edited, name) != getattr(before, name):
            setattr(chart, name, getattr(edited, name))
    return chart
