"""The simulations behind the plan and the comparisons, which share one pool of workers.

A simulation advances only while some view wants it, and goes on from there when wanted again.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from dataclasses import replace

from game.app.edge.questions import FrozenChart
from game.app.edge.recent import Recent
from game.app.lab.pool import QUEUED, Dispatcher, Pool, auto_workers
from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.seats import ALONE
from game.planning.design import ROUNDS
from game.simulation.plan import Batch, Plan, Setup
from game.simulation.results import Results
from game.simulation.tally import Tally
from game.strategy.betting import CountBetting
from game.strategy.counter import Counter, Ramp
from game.strategy.presets import chart_preset

SEED = 1
"""The same cards at every visit, so that a plan is the same too."""
_BATCH_ROUNDS = 500_000
"""Short, as the batches that are out must end before another simulation has its turn."""
_SAMPLES_KEPT = 48


class Sample:
    """One set-up's simulation, as far as it has come."""

    def __init__(self, plan: Plan, batch_rounds: int) -> None:
        self.asked = 0
        """The rounds that have been sent out, played or not."""
        self._results = Results(plan)
        self.dispatcher = Dispatcher(plan, self._batches(plan, batch_rounds), self._results.add)

    @property
    def tally(self) -> Tally:
        return self._results.setups[0].tally

    def _batches(self, plan: Plan, rounds: int) -> Iterator[Batch]:
        for batch in plan.batches(rounds):
            self.asked += batch.blocks * batch.rounds
            yield batch


class _SharedJob:
    """A pool's job: it serves the wanted samples, the one that is furthest behind first."""

    def __init__(self) -> None:
        self.wanted: list[Sample] = []
        self.failure: str | None = None
        self._queues = defaultdict[int, deque[Sample]](deque)

    @property
    def dispatcher(self) -> "_SharedJob":
        return self

    @property
    def is_running(self) -> bool:
        """It waits for the batches that are out, as only killing a worker could end one."""
        return bool(self.wanted) or any(self._queues.values())

    def requests(self, worker: int) -> list[str]:
        queue, requests = self._queues[worker], list[str]()
        for sample in sorted(self.wanted, key=lambda each: each.asked):
            if len(queue) < QUEUED:
                more = sample.dispatcher.requests(worker)
                queue += [sample] * len(more)
                requests += more
        return requests

    def receive(self, worker: int, reply: str) -> None:
        self._queues[worker].popleft().dispatcher.receive(worker, reply)

    def lose(self, worker: int) -> None:
        for sample in self._queues.pop(worker, ()):
            sample.dispatcher.lose(worker)

    def stop(self, failure: str | None = None) -> None:
        self.failure = failure
        for worker in list(self._queues):
            self.lose(worker)


class Sampler(Feature):
    """`want` and `expect` hold for one step, and are called from `want_figures`."""

    def __init__(self, state: State) -> None:
        self._state, self._pool, self._job = state, Pool(state, "simulation"), _SharedJob()
        self._samples = Recent[Hashable, Sample](_SAMPLES_KEPT)
        self._wanted: list[Sample] = []
        self._is_expecting = self._was_expecting = self._is_working = False

    def commands(self) -> Commands:
        return {"plan-retry": self._retry}

    @property
    def failure(self) -> str | None:
        """Why the workers have given up."""
        return self._job.failure

    def sample(self, setup: Setup) -> Sample:
        key = _what_is_dealt(setup)
        if not (sample := self._samples.get(key)):
            plan = Plan(setups=(setup,), rounds=ROUNDS, seed=SEED, removes_luck=True)
            sample = Sample(plan, _BATCH_ROUNDS)
            self._samples.put(key, sample)
        return sample

    def want(self, sample: Sample) -> None:
        self._wanted.append(sample)

    def expect(self) -> None:
        """A sample will be wanted soon, so have the workers start."""
        self._is_expecting = True

    def settle(self) -> bool:
        has_ended = self._pool.follow()
        self._is_working &= not has_ended
        return has_ended

    def ask_workers(self) -> None:
        wanted, self._wanted = self._wanted, []
        workers = auto_workers(self._state.host.cores)
        if self._is_expecting and not (self._was_expecting or self._is_working):
            wanted.append(_rehearsal(workers))
        self._was_expecting, self._is_expecting = self._is_expecting, False
        self._job.wanted = [] if self._state.screen.is_hidden else wanted
        if self._job.wanted and not (self._is_working or self.failure):
            self._is_working = True
            self._pool.start(self._job, workers)
        self._pool.feed()

    def _retry(self) -> None:
        self._job.failure = None
        self._state.commands["retry-analysis"]()


def _rehearsal(workers: int) -> Sample:
    """A few rounds for each worker, so that it has compiled the loop before the real ones come."""
    setup = Setup(chart=chart_preset("basic"), betting=CountBetting.name, counter=Counter())
    return Sample(Plan(setups=(setup,), rounds=QUEUED * workers, block=1), batch_rounds=1)


def _what_is_dealt(setup: Setup) -> Hashable:
    """All that the results by count depend on: not the limits, nor the ramp of a lone spot."""
    counter, seats = setup.counter, setup.seats
    ramp = counter.ramp if counter and seats != ALONE else Ramp()
    plays = counter and (replace(counter, ramp=ramp, indices=()), frozenset(counter.indices))
    charts = FrozenChart.of(setup.chart), FrozenChart.of(setup.others)
    return setup.rules.change(min_bet=1, max_bet=1), seats, charts, plays
