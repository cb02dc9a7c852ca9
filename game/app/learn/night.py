"""How a night's money lasts: many simulated nights at the table being taught."""

from functools import partial
from typing import NamedTuple

from game.app.batch_messages import read_pieces, write_plan, write_request
from game.app.learn.syllabus import Syllabus
from game.app.loop.worker import Worker
from game.core.errors import InputError
from game.core.money import CENTS, format_money, parse_dollars
from game.simulation.plan import Plan, Setup
from game.simulation.session_stats import SessionStats

NIGHTS, SEED = 10_000, 1
"""The seed is fixed, so that one question always gets one answer."""
BAD, TYPICAL, GOOD = 0.1, 0.5, 0.9
"""The share of nights that go no better."""


class Ending(NamedTuple):
    net: int
    """In cents."""
    broke_after: int | None
    """The rounds played, if too little was then left for a bet."""


class Forecast(NamedTuple):
    dollars: int
    hours: int
    ruin: float
    ahead: float
    endings: dict[float, Ending]
    """At `BAD`, `TYPICAL` and `GOOD`."""


class _Run:
    def __init__(self, plan: Plan, hours: int) -> None:
        self.plan, self._hours = plan, hours
        self.batches = list(plan.batches())
        """Those still to be played."""
        self._stats = SessionStats(plan.setups[0], plan.rounds)
        self._lengths: list[int] = []

    def add(self, reply: str) -> None:
        (piece,) = read_pieces(reply)
        self._stats.add(piece)
        self._lengths += piece.lengths
        del self.batches[0]

    def forecast(self) -> Forecast:
        stats, lengths = self._stats, sorted(self._lengths)
        ruin = stats.ruin.value
        # Of the nights that lose everything, the shortest are the worst.
        endings = {
            at: Ending(
                stats.percentile(at), lengths[round(at * NIGHTS) - 1] if at <= ruin else None
            )
            for at in (BAD, TYPICAL, GOOD)
        }
        return Forecast(stats.bankroll // CENTS, self._hours, ruin, stats.ahead.value, endings)


class Night:
    def __init__(self, syllabus: Syllabus, worker: Worker) -> None:
        self.worker = worker
        self.forecast: Forecast | None = None
        """The latest, which stays on show while `is_busy`, so that nothing jumps."""
        self.problem = ""
        """Why the money as typed cannot be played."""
        self.is_busy = True
        self._syllabus = syllabus
        self._asked: object = None
        self._run: _Run | None = None

    def settle(self) -> None:
        notes, rules, chart = self._syllabus.notes, self._syllabus.rules, self._syllabus.chart
        asked = rules, chart, notes.money, notes.hours, notes.dollars
        if asked == self._asked:
            return
        self._asked, self._run, self.problem, self.is_busy = asked, None, "", True
        try:
            bankroll = _read_money(notes.money, notes.bet)
        except InputError as error:
            self.problem, self.is_busy = str(error), False
            return
        if chart:
            table = rules.change(min_bet=notes.dollars, max_bet=notes.dollars)
            setup = Setup(rules=table, chart=chart, bankroll=bankroll)
            rounds = notes.hours * notes.stake.rounds_per_hour
            plan = Plan(setups=(setup,), rounds=rounds, sessions=NIGHTS, seed=SEED)
            self._run = _Run(plan, notes.hours)

    def ask_worker(self) -> None:
        """One batch at a time, so that a new question waits for little of the last."""
        if self.is_busy:
            self.worker.start()
        if (run := self._run) and not self.worker.is_busy:
            request = write_request(write_plan(run.plan), run.batches[0])
            self.worker.send(request, partial(self._take, run))

    def _take(self, run: _Run, reply: str) -> None:
        if run is self._run:
            run.add(reply)
            if not run.batches:
                self.forecast, self._run, self.is_busy = run.forecast(), None, False


def _read_money(text: str, bet: int) -> int:
    dollars = parse_dollars(text, "money you bring")
    if dollars * CENTS < bet:
        money = format_money(dollars * CENTS)
        raise InputError(f"{money} is not enough for one bet of {format_money(bet)}.")
    return dollars
