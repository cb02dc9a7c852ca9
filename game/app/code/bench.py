"""One press of Run: the code's tests are run, and its player is probed.

A player that no chart can stand for is then played beside the rival chart.
"""

from collections.abc import Callable
from typing import Literal

from game.app.batch_messages import write_plan, write_request
from game.app.code.draft import Draft
from game.app.code.guest import Guest
from game.app.code.guest_game import GuestGame
from game.app.code.player_messages import (
    CompareBatch,
    ComparedBatch,
    FindTests,
    FoundTests,
    LoadedPlayer,
    LoadPlayer,
    ProbePlayer,
    RunNextTest,
)
from game.app.code.rival import Rival
from game.app.code.runner import Runner
from game.app.state import State
from game.app.table.table import OwnGame
from game.core.errors import InputError
from game.core.money import CENTS
from game.core.rules import Rules
from game.players.comparison import Comparison
from game.players.errors import Failure, Fault, UnitTestOutcome
from game.players.outline import has_tests
from game.players.probe import Probe
from game.players.simulation import MOST_ROUNDS, ROUNDS, trial_plan
from game.simulation.plan import Setup
from game.simulation.results import Results
from game.strategy.chart import Chart

Stage = Literal["loading", "probing", "simulating", "done", "seated", "quit", "stopped", "failed"]
_STOPPED = "It was still running when you pressed Stop. Look for an endless loop."
_GROWTH = 4
"""Four times the rounds halve the band."""


class Exam:
    """The tests in the user's code, run one by one."""

    def __init__(self, runner: Runner, source: str, then: Callable[[], object]) -> None:
        self.tests: list[tuple[str, int | None]] = []
        """The name and line of each."""
        self.outcomes: list[UnitTestOutcome] = []
        self._runner, self._then = runner, then
        self._printed = 0
        runner.ask(FindTests(source), FoundTests, self._take_tests)

    @property
    def current(self) -> tuple[str, int | None] | None:
        """The test that is running, or that was when the run ended."""
        return self.tests[len(self.outcomes)] if len(self.outcomes) < len(self.tests) else None

    @property
    def failed(self) -> list[UnitTestOutcome]:
        return [each for each in self.outcomes if each.failures]

    @property
    def faulty_lines(self) -> list[int | None]:
        failures = (failure for each in self.outcomes for failure in each.failures)
        return [line for each in failures for line in (each.line, each.called_from)]

    def cut_short(self, cause: str) -> None:
        """The test that is running fails for this cause, and no later one is run."""
        if self.current:
            name, line = self.current
            self._note(UnitTestOutcome(name, (Failure(cause, line),)))

    def _take_tests(self, found: FoundTests) -> None:
        self.tests = found.tests
        self._go_on()

    def _take_outcome(self, outcome: UnitTestOutcome) -> None:
        self._note(outcome)
        self._go_on()

    def _note(self, outcome: UnitTestOutcome) -> None:
        self.outcomes.append(outcome._replace(output=self._runner.printout.text[self._printed :]))

    def _go_on(self) -> None:
        self._printed = len(self._runner.printout.text)
        if self.current:
            self._runner.ask(RunNextTest(), UnitTestOutcome, self._take_outcome)
        else:
            self._then()


class Bench:
    def __init__(self, state: State, runner: Runner) -> None:
        self._draft = state.use(Draft)
        self.source, self.rules = self._draft.source, state.editor.rules
        self.runner = runner
        self.stage: Stage = "loading"
        """The tests run while it is "loading"."""
        self.name = ""
        """Empty if the code holds only tests."""
        self.game = ""
        """The name of the code's own game, if it has one."""
        self._game_rules: Rules | None = None
        self.exam: Exam | None = None
        self.fault: Fault | None = None
        self.chart: Chart | None = None
        self.reasons: list[str] = []
        self.varies_bets = self.has_stop_rule = False
        self.comparison: Comparison | None = None
        self.guest: Guest | None = None
        self.rounds_at_end = self.bankroll_at_end = 0
        """The table's, when the code failed or the player quit."""
        self._play, self._screen, self._editor = state.play, state.screen, state.editor
        self._base_bet = state.usual_bet // CENTS
        self._draft.blame(self.source)

    @property
    def is_running(self) -> bool:
        return self.stage in {"loading", "probing", "simulating"}

    @property
    def is_seated(self) -> bool:
        return self.guest is not None and self.guest is self._play.seat.player

    @property
    def is_slow(self) -> bool:
        return self.runner.worker.is_slow

    @property
    def results(self) -> Results | None:
        """The player's own, if it is simulated."""
        return self.comparison.results if self.comparison else None

    @property
    def is_exact(self) -> bool:
        """Whether a chart can stand for the player, so that nothing is simulated."""
        return bool(self.chart) and not (self.varies_bets or self.has_stop_rule)

    @property
    def wants_rival(self) -> bool:
        return self.stage == "simulating" and not self.comparison

    @property
    def more_rounds(self) -> int:
        """What `run_more` would add."""
        done = self.results.planned_rounds if self.results else 0
        return min(done * _GROWTH, MOST_ROUNDS) - done

    def run(self) -> None:
        if has_tests(self.source):
            self.exam = Exam(self.runner, self.source, self._after_tests)
        else:
            self._load(self._probe)

    def take_rival(self, rival: Rival) -> None:
        base_bet = None if self.has_stop_rule else self._base_bet
        table = Setup(rules=self.rules, chart=rival.chart, base_bet=base_bet)
        plan = trial_plan(table, self.name, ROUNDS, None, has_stop_rule=self.has_stop_rule)
        self.comparison = Comparison(plan, rival.name)
        self._simulate()

    def run_more(self, runner: Runner) -> None:
        assert self.comparison is not None
        runner.take_over(self.runner)
        self.runner, self.stage = runner, "simulating"
        self.comparison.lengthen(self.more_rounds)
        self._load(self._simulate, is_quiet=True)

    def watch(self) -> None:
        """The player takes the seat once its code has loaded."""
        self.runner.printout.keeps_latest = True
        self._load(self._seat)

    def stop(self) -> None:
        if self.is_seated:
            self._play.seat.stand_up()
        if self.is_running:
            if self.exam and self.exam.current:
                self.exam.cut_short(self.fault.cause if self.fault else _STOPPED)
                self._blame()
            self._end("stopped")

    def follow(self) -> bool:
        """Returns whether a fault or a stop rule has just ended the run.

        A round in play is left to the user.
        """
        if self.game and self.is_seated and self._editor.rules != self.rules:
            self._play.seat.stand_up()  # Its game was made for the rules that it sat down at.
            return True
        fault, has_quit = self.runner.find_fault(), self.guest and self.guest.has_quit
        if self.stage in {"failed", "quit"} or not (fault or has_quit):
            return False
        session = self._play.table.session
        self.fault = fault
        self.rounds_at_end, self.bankroll_at_end = session.rounds_played, session.bankroll
        self._blame()
        self.stop()
        self._end("failed" if fault else "quit")
        return True

    def _blame(self) -> None:
        tests = self.exam.faulty_lines if self.exam else []
        self._draft.blame(self.source, self.fault.line if self.fault else None, *tests)

    def _after_tests(self) -> None:
        self._blame()
        self._load(self._probe, is_quiet=True, may_lack_player=bool(self.exam and self.exam.tests))

    def _load(self, then: Callable[[], None], **options: bool) -> None:
        def loaded(player: LoadedPlayer) -> None:
            self.name, self.has_stop_rule, self.game, self._game_rules = player
            if self.name:
                then()
            else:
                self._end("done")

        self.runner.ask(LoadPlayer(self.source, **options, rules=self.rules), LoadedPlayer, loaded)

    def _probe(self) -> None:
        self.stage = "simulating" if self.game else "probing"
        if not self.game:
            self.runner.ask(ProbePlayer(self.rules), Probe, self._take_probe)

    def _take_probe(self, found: Probe) -> None:
        self.chart, self.reasons, self.varies_bets = found.chart, found.reasons, found.varies_bets
        if self.is_exact:
            self._end("done")
        else:
            self.stage = "simulating"

    def _simulate(self) -> None:
        """Plays the rest of the comparison, a batch at a time."""
        comparison = self.comparison
        assert comparison is not None
        if (batch := next(comparison.batches_left(), None)) is None:
            self._end("done")
            return

        def played(answer: ComparedBatch) -> None:
            comparison.add(batch, answer.piece, answer.gap)
            self._simulate()

        request = write_request(write_plan(comparison.results.plan), batch)
        self.runner.ask(CompareBatch(request), ComparedBatch, played)

    def _seat(self) -> None:
        play, rules = self._play, self._game_rules
        guest = (
            GuestGame(self.name, self.runner, play.table, play.calls)
            if rules
            else Guest(self.name, self.runner)
        )
        try:
            if rules and play.table.session.open_round:
                raise InputError(
                    f"Finish the round at the table first, as {self.game} starts its own."
                )
            play.watch(guest)
        except InputError as error:
            self.runner.fault = Fault(str(error))
            return
        self.stage, self.guest = "seated", guest
        play.table.own_game = OwnGame(self.game, rules) if rules else None
        if self._screen.tab == "code":
            self._screen.show_tab("table")
            self._screen.focus("pause")

    def _end(self, stage: Stage) -> None:
        self.stage = stage
        self.runner.close()
