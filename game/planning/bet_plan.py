"""A finished plan, and its table of steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import fsum
from operator import eq
from typing import NamedTuple

from game.core.display import Displayed, Row, Summary, percent, signed_percent
from game.core.wording import plural
from game.planning.counts import ByCount, Hands, measured, pooled
from game.planning.figures import RampFigures
from game.planning.ramps import Bets, bet_at
from game.planning.terms import Terms
from game.planning.wording import (
    WARNING,
    FigureRow,
    aim_text,
    bet_text,
    cents_text,
    chance_text,
    figure_rows,
)
from game.simulation.estimates import is_enough
from game.simulation.plan import Setup
from game.simulation.tally import Tally
from game.simulation.wording import counting_text, seats_text
from game.strategy.counter import Counter
from game.strategy.counting import signed_count
from game.strategy.index_set import ROUNDS as WORTH_ROUNDS
from game.strategy.index_set import IndexSet
from game.strategy.indices import Index
from game.strategy.subject import subject_text


class PlanStep(NamedTuple):
    """One count's bet. The first step stands for all lower counts too, the last for all higher."""

    count: int  # type: ignore[assignment]
    label: str
    """Such as "+2", or "0 or less"."""
    dollars: int
    """On each hand. 0 sits out."""
    best_dollars: int
    """The bet if the user overruled nothing."""
    share: float
    """Of the rounds dealt."""
    edge: float
    """The mean result of one base bet on one hand."""
    margin: float
    """Half the width of the 95% band of an edge measured there."""
    hands: int
    """0 if it sits out."""


class Ceiling(NamedTuple):
    """What the same bets would win with every generated index."""

    indices: int
    win_per_hour: float


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class BetPlan(RampFigures, Displayed):
    """The bets for some terms, and their figures."""

    terms: Terms
    verdict: str | None
    """What must be said first, if the game cannot be beaten or the bankroll is too small."""
    counter: Counter
    """With this ramp, in base bets, and the indices that were played."""
    steps: tuple[PlanStep, ...]
    best: RampFigures
    """The figures if the user overruled nothing."""
    notes: tuple[str, ...]
    """Sentences on the table's limit, the bankroll, time not spent playing, and the pace."""
    rounds: int
    """How many were simulated."""
    tally: Tally
    setup: Setup
    """With `tally`, it lets `design_plan` try other terms."""
    seed: int | None = None
    ceiling: Ceiling | None = None
    """None if the counter plays every index already, or they are not known."""

    @property
    def has_several_hands(self) -> bool:
        return self.setup.own_spots > 1

    @property
    def is_overruled(self) -> bool:
        return any(step.dollars != step.best_dollars for step in self.steps)

    @property
    def override_cost(self) -> float:
        """In dollars an hour. It is negative if the user's steps win more, at a higher risk."""
        return self.best.win_per_hour.value - self.win_per_hour.value

    @property
    def override_text(self) -> str | None:
        if not self.is_overruled:
            return None
        cost, both = self.override_cost, (self.best, self)
        scores = " to ".join(f"{each.score.value:,.1f}" if each.score else "none" for each in both)
        risks = " to ".join(chance_text(each.risk_of_ruin.value) for each in both)
        return (
            f"Your own steps {'cost' if cost >= 0 else 'add'} {cents_text(abs(cost))} an hour. "
            f"SCORE goes from {scores}, and the risk of ruin from {risks}."
        )

    @property
    def ceiling_text(self) -> str:
        if not self.ceiling:
            return ""
        count, win = self.ceiling
        more = cents_text(win - self.win_per_hour.value)
        return (
            f"The ceiling, with all {count} indices, is {cents_text(win, signed=True)} "
            f"an hour: {more} more."
        )

    def with_ceiling(self, indices: IndexSet) -> "BetPlan":
        """Adds up the worth of the indices that are not played, which is too small to simulate."""
        counter = self.counter
        played = {(index.cell, index.play) for index in counter.indices}

        def is_played(index: Index | None) -> bool:
            """None is insurance."""
            return (index.cell, index.play) in played if index else counter.insurance is not None

        rest = [each.worth for each in indices.ranked(counter.ramp) if not is_played(each.index)]
        if not rest:
            return self
        rounds = self.rounds_per_hour * (1 - self.time_moving)
        more = max(sum(rest), 0) / WORTH_ROUNDS * self.terms.bet * rounds
        ceiling = Ceiling(counter.index_count + len(rest), self.win_per_hour.value + more)
        return replace(self, ceiling=ceiling)

    def figure_rows(self) -> list[FigureRow]:
        return figure_rows(self, self.terms)

    def rows(self) -> list[Row]:
        """A row for each step."""
        return [step._asdict() for step in self.steps]

    def _summary(self) -> Summary:
        kind = "Running count" if self.counter.system.imbalance else "True count"
        columns = {
            kind: [step.label for step in self.steps],
            "Rounds": [percent(step.share, 1) for step in self.steps],
            "Edge": [signed_percent(step.edge) for step in self.steps],
        }
        bets = [bet_text(step.dollars) for step in self.steps]
        if self.has_several_hands:
            columns |= {"Hands": [str(step.hands) for step in self.steps], "Bet on each": bets}
        else:
            columns["Bet"] = bets
        if self.is_overruled:
            columns["Best bet"] = [bet_text(step.best_dollars) for step in self.steps]
        steps = [tuple(columns), *zip(*columns.values(), strict=True)]
        has_bands = is_enough(self.rounds)
        figures = [
            (row.label, row.value, row.band if has_bands else "") for row in self.figure_rows()
        ]
        tables = steps, [("Figure", "Value", "95% band"), *figures]
        subject = subject_text(self.setup.rules, self.setup.chart_name)
        counting = f"{subject} {counting_text(self.counter)}."
        if not self.setup.is_alone:
            counting += f" Seats: {seats_text(self.setup)}."
        run = f"From {plural(self.rounds, 'simulated round')}"
        run += "." if self.seed is None else f", seed {self.seed}."
        notes = [
            *self.notes,
            *filter(None, [self.override_text, counting, self.ceiling_text]),
            run,
            WARNING,
        ]
        return Summary(self.verdict or aim_text(self.terms), tables, notes)


def steps_of(
    bets: Bets, best: Bets, tally: Tally, played: Tally, smooth: ByCount, hands: Hands
) -> Iterator[PlanStep]:
    """The steps span every change of bet or hands, and the count at which the edge turns positive.

    The edges are from `tally`, which bet at every count, and the shares from `played`.
    """
    results, shares = measured(tally), measured(played)

    def step(count: int, label: str, holds: Callable[[int], bool]) -> PlanStep:
        _, edge, margin = pooled(tally, list(filter(holds, results)), hands)
        share = fsum(each.share for at, each in shares.items() if holds(at))
        bet = bet_at(bets, count)
        hands_played = hands(count) if bet else 0
        return PlanStep(count, label, bet, bet_at(best, count), share, edge, margin, hands_played)

    marks = [
        *_changes(bets, partial(bet_at, bets)),
        *_changes(best, partial(bet_at, best)),
        *_changes(range(min(results), max(results) + 1), hands),
        *(at for under, at in pairwise(smooth) if smooth[under].mean <= 0 < smooth[at].mean),
    ]
    if not marks:
        yield step(max(smooth), "any", lambda _: True)
        return
    first, last = min(marks) - 1, max(marks)
    yield step(first, f"{signed_count(first)} or less", lambda at: at <= first)
    for count in range(first + 1, last):
        here = step(count, signed_count(count), partial(eq, count))
        yield here._replace(edge=smooth[count].mean / hands(count)) if count in smooth else here
    yield step(last, f"{signed_count(last)} or more", lambda at: at >= last)


def _changes(counts: Iterable[int], value: Callable[[int], int]) -> list[int]:
    return [count for under, count in pairwise(counts) if value(count) != value(under)]
