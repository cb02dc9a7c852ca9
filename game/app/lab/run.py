"""One press of Run: the plan, how long it will take, and how far it has got."""

from collections.abc import Callable, Sequence

from game.app.code.draft import Draft
from game.app.code.player_messages import (
    PlayBatch,
    PlayedBatch,
    read_player_reply,
    write_player_request,
)
from game.app.code.runner import Printout, crash
from game.app.count_texts import count_name, loss_text, system_title
from game.app.counting.index_warnings import LossCheck
from game.app.edge.edge import Edge
from game.app.lab.choices import SetupChoice
from game.app.lab.experiments import SHARPER_ON_THE_CODE_TAB, experiment_in
from game.app.lab.lab_form import Form
from game.app.lab.pool import Dispatcher
from game.app.rules.rule_texts import rules_summary
from game.app.state import State
from game.core.codec import load
from game.core.money import CENTS, format_money
from game.core.wording import listed, plural
from game.formats.results_report import SetupReport, rankings, setup_report
from game.players.errors import Fault
from game.players.simulation import PLAYER_BLOCK
from game.simulation.piece import Piece
from game.simulation.plan import Batch, Plan, Setup
from game.simulation.results import Results
from game.simulation.wording import bets_text, duration, indices_text, large, time_left
from game.strategy.counter import habits

_PLAYER_TIMED_AFTER_S = 5
"""A player's batches are few and come in bursts, so an earlier pace would flatter it."""
ASK_AFTER_S = 600
_CHART_HANDS_A_SECOND = 10_000_000
_OWN_BETS_A_SECOND = 150_000
_OWN_BETTING_BATCH = 50_000
_PLAYER_ROUNDS_A_SECOND = 10_000
"""For one worker, until a run has measured the user's code on their device."""


class Run:
    def __init__(self, form: Form, state: State) -> None:
        """Bad settings raise `InputError`."""
        self.plan = plan = form.plan(state)
        self.results = Results(plan)
        self.source = state.use(Draft).source if form.runs_code else None
        """The user's code, if it plays."""
        self.printout = Printout()
        self.is_slow = False
        """Whether that code has not answered for a while."""
        self._state = state
        self.dispatcher = Dispatcher(plan, plan.batches(), self.add)
        if self.source is not None:
            state.use(Draft).blame(self.source, None)
            self.dispatcher = PlayerDispatcher(
                plan, self.source, self.add, self._on_fault, self.printout
            )
        self.form = form.copy()
        self.experiment = experiment_in(form)
        self.is_running = True
        self.failure: str | None = None
        counters = [choice.own_counter(state) for choice in form.setups]
        self._sources = list(zip(form.setups, counters, plan.setups, strict=True))
        self._descriptions = [_describe(each, state, setup) for each, _, setup in self._sources]
        # Generated indices were made for the table, so only the user's own need checking.
        self.index_checks = {
            place: LossCheck(state.use(Edge).analyst, setup.rules, counter)
            for place, (_, counter, setup) in enumerate(self._sources)
            if counter
        }
        self._started = self._latest = self._seconds()
        self._first: tuple[float, int] | None = None
        """The time and rounds of the first result: pace is taken from there, past the start-up."""

    def add(self, batch: Batch, pieces: Sequence[Piece]) -> None:
        if not self.is_running:
            return
        self.results.add(batch, pieces)
        self._latest = self._seconds()
        if not self._first and self.results.planned_rounds:
            self._first = self._latest, self.results.planned_rounds
        self.is_running = not self.results.is_complete

    def stop(self, failure: str | None = None) -> None:
        """`failure` says why its workers gave up."""
        if self.is_running:
            self.is_running = False
            self.failure = str(crash(failure)) if failure and self.source is not None else failure

    @property
    def descriptions(self) -> list[list[str]]:
        """The amounts are written afresh, as the currency may have changed since the start."""
        pairs = zip(self._descriptions, self.plan.setups, strict=True)
        return [
            [table, f"{betting}: {bets_text(setup)}", *rest]
            for (table, betting, *rest), setup in pairs
        ]

    @property
    def state(self) -> str:
        if self.is_running:
            return "running"
        return "done" if self.results.is_complete else "failed" if self.failure else "stopped"

    @property
    def title(self) -> str:
        if self.experiment:
            return self.experiment.title
        return "Sessions" if self.plan.sessions else "The long run"

    @property
    def answer(self) -> str:
        """An experiment's first line. It needs at least one batch."""
        answer = self.experiment.answer(self.results) if self.experiment else ""
        is_mixed = len({not setup.player for setup in self.plan.setups}) > 1
        return f"{answer} {SHARPER_ON_THE_CODE_TAB}".strip() if is_mixed else answer

    @property
    def status(self) -> str:
        share = f"{int(self.results.progress * 100)}%"
        if self.is_running and self.is_slow:
            return "No answer for a while. If your code is in an endless loop, press Stop."
        if self.is_running:
            return f"{share}{self._time_left()}" if self._first else "Shuffling up…"
        if self.failure:
            return f"The run broke off at {share}: {self.failure}"
        if not self.results.is_complete:
            return f"Stopped at {share}." + (" What was measured is below." if self._first else "")
        played = sum(each.tally.rounds for each in self.results.setups)
        return f"Played {large(played, 'round')} in {duration(self._latest - self._started)}."

    @property
    def player_pace(self) -> float | None:
        """The rounds a second that the user's code has played, once that can be told."""
        pace = self._seconds_a_round()
        return _player_rounds(self.plan) / self.plan.total_rounds / pace if pace else None

    @property
    def record(self) -> str:
        """What the figures rest on."""
        plan, done, setup = self.plan, self.results.planned_rounds, self.plan.setups[0]
        played = [each.tally.rounds for each in self.results]
        each = " each" if len(plan.setups) > 1 else ""
        if plan.sessions:
            sessions = plural(done // plan.rounds, "session")
            size = f"{sessions} of up to {plural(plan.rounds, 'round')}{each}"
        elif len(set(played)) > 1:
            size = f"{listed((f'{rounds:,}' for rounds in played), 'and')} rounds"
        else:
            size = plural(played[0], "round") + each
        amounts = {
            "base bet": setup.base_bet,
            "bankroll": setup.bankroll,
            "stop win": setup.stop_win,
            "stop loss": setup.stop_loss,
        }
        money = [f"{name} {format_money(at * CENTS)}" for name, at in amounts.items() if at]
        return " · ".join([size, *money, f"seed {plan.seed}"])

    def reports(self, exact: Sequence[float | None]) -> list[SetupReport]:
        """One for each set-up, as `setup_report` gives it. They need at least one batch."""
        reports = []
        for place, edge in enumerate(exact):
            report = setup_report(self.results, place, edge)
            losing = self.index_warnings.get(place, [])
            reports.append(report._replace(warnings=report.warnings + losing))
        return reports

    def spoken(self, reports: Sequence[SetupReport]) -> str:
        """What the run found, for a screen reader."""
        sentences = [self.answer]
        for setup, report in zip(self.plan.setups, reports, strict=True):
            value, caption, meaning, _ = report.key_figure
            sentences += [f"{setup.name}: {value} {caption}.", meaning, *report.warnings]
        sentences += [f"{each.label}: {each.text}" for each in rankings(self.results)]
        return " ".join(filter(None, sentences))

    @property
    def index_warnings(self) -> dict[int, list[str]]:
        """By set-up, the user's own indices that have been found to lose at its table."""
        return {
            place: [loss_text(loss, check.counter.system) for loss in check.losses]
            for place, check in self.index_checks.items()
        }

    def change_note(self, state: State) -> str:
        changed = {
            name
            for each, counter, setup in self._sources
            for name in each.changes_since(state, counter, setup)
        }
        if self.source is not None and self.source != state.use(Draft).source:
            changed.add("code")
        if not changed:
            return ""
        what = listed(sorted(changed), "and")
        return f"You have changed the {what} since this run began. Run again to include that."

    def _seconds(self) -> float:
        return self._state.host.clock.now_ms() / 1000

    def _on_fault(self, fault: Fault) -> None:
        self._state.use(Draft).blame(self.source or "", fault.line)
        if self.is_running:
            self.is_running, self.failure = False, str(fault)

    def _seconds_a_round(self) -> float | None:
        done = self.results.planned_rounds
        if not self._first or done == self._first[1]:
            return None
        seconds = self._latest - self._first[0]
        if self.source is not None and seconds < _PLAYER_TIMED_AFTER_S:
            return None
        return seconds / (done - self._first[1])

    def _time_left(self) -> str:
        done, pace = self.results.planned_rounds, self._seconds_a_round()
        if pace is None:
            return ""
        return f" · {time_left(pace * (self.plan.total_rounds - done))}"


def _describe(choice: SetupChoice, state: State, setup: Setup) -> list[str]:
    """A line each for the chart and the table, the betting system, any company and any count."""
    chart, rules, *_ = choice.titles(state)
    lines = [
        f"{chart} · {rules}: {rules_summary(setup.rules)}",
        choice.betting_title,
    ]
    if company := choice.company(state):
        lines.append(company)
    if counter := setup.counter:
        system = counter.system
        count = f"{system_title(system)}, by the {count_name(system)}: {indices_text(counter)}"
        lines.append("; ".join([count, *habits(counter)]))
    return lines


class PlayerDispatcher(Dispatcher):
    """For the player's workers, which play the charts beside it too."""

    def __init__(
        self,
        plan: Plan,
        source: str,
        deliver: Callable[[Batch, Sequence[Piece]], object],
        on_fault: Callable[[Fault], object],
        printout: Printout,
    ) -> None:
        size = PLAYER_BLOCK if _player_rounds(plan) else _OWN_BETTING_BATCH
        super().__init__(plan, plan.batches(size), deliver)
        self._source = source
        self._on_fault, self._printout = on_fault, printout

    def requests(self, worker: int) -> list[str]:
        batches = super().requests(worker)
        return [write_player_request(PlayBatch(self._source, each)) for each in batches]

    def receive(self, worker: int, reply: str) -> None:
        answer, warnings, fault = read_player_reply(reply)
        if fault:
            self._on_fault(fault)
        else:
            self._printout.warn(warnings)
            self._take(worker, load(PlayedBatch, answer).pieces)


def _player_rounds(plan: Plan) -> int:
    return plan.total_rounds * sum(bool(setup.player) for setup in plan.setups)


def expected_seconds(plan: Plan, player_pace: float | None, workers: int) -> float:
    charts = plan.total_rounds * sum(len(each.seats) for each in plan.setups if not each.player)
    pace = player_pace or _PLAYER_ROUNDS_A_SECOND * workers
    own_bets = plan.total_rounds * sum(bool(each.system) for each in plan.setups if not each.player)
    in_the_loop = charts / _CHART_HANDS_A_SECOND + own_bets / _OWN_BETS_A_SECOND
    return in_the_loop / workers + _player_rounds(plan) / pace


def time_note(plan: Plan, seconds: float, *, is_measured: bool) -> str:
    if not _player_rounds(plan):
        return f"This runs your betting system from the Code tab: {_length(plan, seconds)}."
    basis = "at the pace of its last run" if is_measured else "as a first guess"
    return (
        "This runs your code from the Code tab, which is far slower than a chart: "
        f"{_length(plan, seconds)}, {basis}. It is dealt shoes of its own."
    )


def long_run_question(plan: Plan, seconds: float) -> str:
    rounds = large(plan.total_rounds * len(plan.setups), "round")
    return (
        f"Playing {rounds} will take {_length(plan, seconds)}, and this page must stay open. "
        "You can stop at any time, and keep what has been measured."
    )


def _length(plan: Plan, seconds: float) -> str:
    return f"{'up to' if plan.sessions else 'about'} {duration(max(seconds, 1), 0)}"
