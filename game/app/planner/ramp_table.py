"""The counter's ramp as the plan shows it: a row for each count, in which a bet can be typed."""

from dataclasses import replace
from itertools import groupby

from game.app.counting.counter_editor import CounterEditor
from game.app.counting.terms_form import TermsForm, parse_bet
from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.actions import check_ante
from game.core.errors import InputError
from game.core.money import CENTS, format_money
from game.core.seats import MAX_OWN
from game.core.typed_numbers import parse_whole
from game.planning.counts import PooledCounts, pooled
from game.simulation.tally import Tally
from game.strategy.betting import times
from game.strategy.counter import Ramp, as_units, table_ramp
from game.strategy.counting import MAX_COUNT, signed_count
from game.strategy.ramp_hands import with_bets, with_hands


class RampTable(Feature):
    def __init__(self, state: State) -> None:
        self.counts = range(0)
        """The first row stands for all lower counts too, and the last for all higher."""
        self._state = state
        self._editor, self._form = state.use(CounterEditor), state.use(TermsForm)

    def commands(self) -> Commands:
        return {
            "plan-bet": self._set_bet,
            "plan-hands": self._set_hands,
            "plan-more-counts": lambda: self._span(self.counts[0] - 1, self.counts[-1] + 1),
        }

    @property
    def ramp(self) -> Ramp:
        return self._state.counting.counter.ramp

    def settle(self) -> None:
        """While the plan is shown no row is taken away, as the user may be typing in it."""
        state = self._state
        system, rules = state.counting.counter.system, state.table.rules
        steps = [count for count, _ in self.ramp.steps or table_ramp(system, rules).steps]
        kept = self.counts if state.screen.view == "plan" else range(0)
        self._span(min((steps[0] - 1, *kept)), max((steps[-1], *kept)))

    def label(self, count: int) -> str:
        ends = {self.counts[0]: " or less", self.counts[-1]: " or more"}
        return signed_count(count) + ends.get(count, "")

    def dollars(self, count: int) -> int:
        """On each hand, held to the table's limit."""
        wanted = times(self._form.base_bet, self.ramp.units(count)) // CENTS
        return min(wanted, self._state.table.rules.max_bet)

    def results(self, tally: Tally) -> dict[int, PooledCounts]:
        """For each row that the simulation has met."""

        def hands(count: int) -> float:
            rounds, _, _ = tally.by_count[count]
            return tally.own_spots_by_count.get(count, rounds) / rounds

        rows = groupby(sorted(tally.by_count), self._row_of)
        return {row: pooled(tally, list(counts), hands) for row, counts in rows}

    def _span(self, first: int, last: int) -> None:
        self.counts = range(max(first, -MAX_COUNT - 1), min(last, MAX_COUNT) + 1)

    def _row_of(self, count: int) -> int:
        return min(max(count, self.counts[0]), self.counts[-1])

    def _set_bet(self, count: int, text: str) -> None:
        cents, base, ramp = parse_bet(text) * CENTS, self._form.base_bet, self.ramp
        if 0 < cents < base:
            lowest = format_money(base)
            raise InputError(f"A bet must be at least your lowest, {lowest}, or 0 to sit out.")
        if cents:
            check_ante(self._state.table.rules, cents, bankroll=cents)
        units = as_units("A bet over the lowest", cents / base)

        def units_at(at: int) -> float:
            return units if self._row_of(at) == count else ramp.units(at)

        self._change(with_bets(ramp, units_at, self.counts))

    def _set_hands(self, count: int, text: str) -> None:
        ramp, hands = self.ramp, None
        if text.strip().lower() not in {"", "all"}:
            hands = parse_whole('The number of hands, if not "all",', text, 1, MAX_OWN)

        def hands_at(at: int) -> int | None:
            return hands if self._row_of(at) == count else ramp.hands_at(at)

        self._change(with_hands(ramp, hands_at, self.counts))

    def _change(self, ramp: Ramp) -> None:
        self._editor.change(replace(self._editor.counter, ramp=ramp))
