"""The Code tab's commands: editing, the examples, and running the code."""

from game.app.chart.strategy import Strategy
from game.app.chart_choices import SCREEN
from game.app.code.bench import Bench
from game.app.code.draft import Draft
from game.app.code.rival import (
    Rival,
    RivalAnswer,
    exact_answer,
    find_rival,
    game_answer,
    measured_answer,
)
from game.app.code.runner import Runner
from game.app.edge.edge import Edge
from game.app.loop.feature import Commands, Feature
from game.app.loop.worker import PLAYER
from game.app.state import State
from game.players.chart_code import chart_as_python
from game.players.examples import EXAMPLES

EARLIER = "earlier:"
"""With a place in the list after it, this names an earlier version of the user's code."""


class CodeTab(Feature):
    def __init__(self, state: State) -> None:
        self.draft = state.use(Draft)
        self.bench: Bench | None = None
        self.note = ""
        self.rival_key = SCREEN
        self._state, self._analyst = state, state.use(Edge).analyst
        self._spare = self._new_runner()

    def commands(self) -> Commands:
        return {
            "code-typed": self.draft.type,
            "code-run": self._run,
            "code-more": self._run_more,
            "code-rival": self._choose_rival,
            "code-watch": lambda: self._start().watch(),
            "code-stop": self._stop,
            "code-open": self._open,
            "code-copy": self._copy,
            "code-copied": self._tell_of_copy,
            "code-download": self._download,
            "code-go-to": self._go_to,
            "code-use": self._use_chart,
        }

    @property
    def rival(self) -> Rival | None:
        """For the rules of the last run."""
        return find_rival(self._state, self.rival_key, self.bench.rules) if self.bench else None

    @property
    def answer(self) -> RivalAnswer | None:
        bench = self.bench
        if not bench or bench.fault:
            return None
        if bench.game:
            return game_answer(bench.name, bench.results) if bench.results else None
        if bench.comparison and bench.comparison.rounds:
            return measured_answer(bench.comparison, is_running=bench.is_running)
        if not (bench.chart and bench.is_exact):
            return None
        rival, mine = self.rival, self._analyst.analysis(bench.rules, bench.chart)
        if rival and mine and (theirs := self._analyst.analysis(bench.rules, rival.chart)):
            stake = self._state.stake
            return exact_answer(bench.name, bench.chart, mine.ev, rival, theirs, stake)
        return RivalAnswer(self._state.use(Edge).waiting_text)

    @property
    def changes(self) -> list[str]:
        """What is no longer as the last run took it."""
        bench, rival = self.bench, self.rival
        if not bench:
            return []
        compared = bench.results[0].setup.chart if bench.results and not bench.game else None
        changed = {
            "code": bench.source != self.draft.source,
            "rules": bench.rules != self._state.editor.rules,
            "chart to compare with": compared and rival and compared != rival.chart,
        }
        return [name for name, differs in changed.items() if differs]

    @property
    def more_rounds(self) -> int:
        """How many more the last run can be given; none if it is out of date."""
        bench = self.bench
        if not bench or bench.is_running or bench.fault or self.changes:
            return 0
        return bench.more_rounds

    def settle(self) -> bool:
        if self.bench and self.bench.wants_rival and (rival := self.rival):
            self.bench.take_rival(rival)
        if self.bench:
            seat = self._state.play.seat
            self.bench.runner.worker.is_streaming = self.bench.stage == "simulating" or (
                self.bench.is_seated and bool(seat.last_round)
            )
        return bool(self.bench and self.bench.follow())

    def want_figures(self) -> None:
        bench = self.bench
        if not (bench and (bench.wants_rival or self._state.screen.tab == "code")):
            return
        if bench.chart:
            self._analyst.want_analysis(bench.rules, bench.chart)
        if not (rival := self.rival):
            self._analyst.want_best(bench.rules)
        elif bench.is_exact:
            self._analyst.want_analysis(bench.rules, rival.chart)

    def ask_workers(self) -> None:
        if self.bench and not self.bench.runner.is_closed:
            self.bench.runner.send()
        elif self._state.screen.tab == "code":
            self._spare.send()

    def _new_runner(self) -> Runner:
        return Runner(self._state.worker(PLAYER))

    def _take_spare(self) -> Runner:
        spare, self._spare = self._spare, self._new_runner()
        return self._new_runner() if spare.find_fault() else spare

    def _start(self) -> Bench:
        self._stop()
        self.bench, self.note = Bench(self._state, self._take_spare()), ""
        return self.bench

    def _run(self) -> None:
        self._start().run()
        self._state.screen.request("scroll-to", "code-report-top")

    def _run_more(self) -> None:
        if self.bench and self.more_rounds:
            self.bench.run_more(self._take_spare())
            self._state.screen.focus("code-stop")

    def _choose_rival(self, key: str) -> None:
        self.rival_key = key

    def _stop(self) -> None:
        if self.bench:
            self.bench.stop()

    def _open(self, key: str) -> None:
        if key.startswith(EARLIER):
            self._fill(self.draft.earlier[int(key.removeprefix(EARLIER))])
        elif key:
            self._fill(EXAMPLES[key].source)

    def _fill(self, source: str, note: str = "") -> None:
        if self.draft.replace(source):
            note += " What you had written is kept under Examples, Your earlier code."
        self.note = note.strip()

    def _copy(self) -> None:
        editor = self._state.editor
        source = chart_as_python(editor.chart, editor.name)
        self._fill(source, "The chart on screen is in the editor.")
        self._state.screen.request("copy", source, "code-copied")

    def _tell_of_copy(self, is_copied: bool) -> None:
        refusal = "The browser would not copy it to the clipboard."
        self.note = f"{'Copied to the clipboard.' if is_copied else refusal} {self.note}"

    def _download(self) -> None:
        content = self.draft.source.encode(errors="replace")
        self._state.screen.download(self.draft.file_name, content, "text/x-python")

    def _go_to(self, given: str = "") -> None:
        self._state.screen.show_tab("code")
        if line := int(given) if given else self.draft.faulty_line:
            self._state.screen.request("go-to-line", line)

    def _use_chart(self) -> None:
        if self.bench and self.bench.chart:
            editor = self._state.editor
            editor.show(
                Strategy.named(self.bench.name, self.bench.chart, editor.preset, editor.rules)
            )
            self.note = "It is now the chart on screen. The chart's Undo takes it back."
