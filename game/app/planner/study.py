"""Takes one counter at one table from its indices, through its simulation, to its plan."""

from collections.abc import Sequence
from typing import NamedTuple

from game.app.counting.generated import GeneratedIndices
from game.app.edge.edge import Edge
from game.app.planner.sampling import Sample, Sampler
from game.app.state import State
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.seats import OTHER, Seats
from game.planning.bet_plan import BetPlan
from game.planning.design import design_plan, flat_setup, sitting_setup
from game.planning.terms import Terms
from game.simulation.plan import Setup
from game.simulation.tally import Tally
from game.strategy.betting import CountBetting
from game.strategy.chart import Chart
from game.strategy.counter import Counter, Ramp

FIRST_ROUNDS = 250_000
"""Fewer than this would often leave a good game's win within the error."""


class Subject(NamedTuple):
    """All that a study's simulations depend on."""

    counter: Counter
    rules: Rules
    chart: Chart | None
    """None for the best one."""
    seats: Seats
    others: Chart | None
    """What the other players follow, if there are any."""

    @staticmethod
    def on_screen(state: State, chart: Chart | None) -> "Subject":
        table = state.table
        others = table.seating.others_chart.copy() if OTHER in table.seats else None
        return Subject(state.counting.counter, table.rules, chart, table.seats, others)


class _TooFewRoundsError(Exception):
    """A simulation that the plan needs has only just begun."""


class Study:
    def __init__(self, state: State, subject: Subject, rounds: int) -> None:
        self.subject = subject
        self.plan: BetPlan | None = None
        self.setup: Setup | None = None
        self.sample: Sample | None = None
        """With a bet at every count. None until the indices are known."""
        self._used: list[Sample] = []
        """What the plan needs: `sample`, and any that sit out as the plan does."""
        self._tried: tuple[Terms | None, list[int]] = None, []
        """The terms of the last design, and the rounds of the samples that it used."""
        self._rounds, self._screen, self._refusal = rounds, state.screen, ""
        self._edge, self._sampler = state.use(Edge), state.use(Sampler)
        self._generated = state.use(GeneratedIndices)
        self._frame = 0

    @property
    def progress(self) -> float:
        """Of the simulation, as far as `plan` has taken it in."""
        return min(self.plan.rounds / self._rounds, 1) if self.plan else 0

    @property
    def is_stalled(self) -> bool:
        """Whether a worker that it waits for has given up."""
        return self.progress < 1 and bool(
            self._sampler.failure if self.sample else self._edge.failure
        )

    @property
    def fault(self) -> str:
        """Why it cannot go on, if it cannot."""
        counter, rules, chart, _, _ = self.subject
        if self.is_stalled and self.sample:
            return f"The simulation stopped: {self._sampler.failure}"
        if self.is_stalled:
            return self._edge.waiting_text
        if self.sample or not counter.generated:
            return self._refusal
        return self._refusal or self._generated.fault(rules, counter.system, chart)

    def follow(self, terms: Terms) -> bool:
        """Brings `plan` up to date, and returns whether it is now for new terms.

        New terms are designed for at once, but further rounds only once in each progress frame.
        """
        self.prepare()
        if not (self.setup and self.sample):
            return False
        rounds, frame = self._rounds_so_far(), self._screen.progress_frame
        is_new = not self.plan or self.plan.terms != terms
        may_sharpen = frame != self._frame or min(rounds) >= self._rounds
        if (terms, rounds) == self._tried or not (is_new or may_sharpen):
            return False
        self._used, self._frame = [], frame
        try:
            self.plan = design_plan(self._use(self.sample), self.setup, terms, self._simulate)
        except _TooFewRoundsError:
            if is_new:
                self.plan, is_new = None, False
        self._tried = terms, self._rounds_so_far()
        return is_new

    def sample_for(self, ramp: Ramp) -> Sample | None:
        """The one that sits out where this ramp does. The ramp must play the counter's hands."""
        sitting = self.setup and sitting_setup(self.setup, ramp)
        return self._sampler.sample(sitting) if sitting else self.sample

    def want(self, further: Sequence[Sample] = ()) -> None:
        if self.fault:
            return
        if not self.sample:
            self._edge.analyst.want_best(self.subject.rules)
            self._sampler.expect()
        for sample in dict.fromkeys((*self._used, *further)):
            if sample.tally.rounds < self._rounds:
                self._sampler.want(sample)

    def _rounds_so_far(self) -> list[int]:
        return [each.tally.rounds for each in self._used]

    def _simulate(self, setup: Setup) -> Tally:
        return self._use(self._sampler.sample(setup))

    def _use(self, sample: Sample) -> Tally:
        self._used.append(sample)
        if not has_enough(sample):
            raise _TooFewRoundsError
        return sample.tally

    def prepare(self) -> None:
        """Sets `sample`, once the indices are known."""
        if self.sample or self._refusal:
            return
        counter, rules, chart, seats, others = self.subject
        played = self._generated.base_chart(rules, chart)
        try:
            counter.check_table(rules)
            if (filled := self._generated.filled(counter, rules, chart)) and played:
                self.setup = flat_setup(
                    Setup(
                        rules=rules,
                        chart=played,
                        betting=CountBetting.name,
                        counter=filled,
                        seats=seats,
                        others=others,
                    )
                )
                self.sample = self._sampler.sample(self.setup)
                self._used = [self.sample]
        except InputError as error:
            self._refusal = str(error)


def has_enough(sample: Sample) -> bool:
    """Whether figures may be shown from it."""
    return sample.tally.rounds >= FIRST_ROUNDS
