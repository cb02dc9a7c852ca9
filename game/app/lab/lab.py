"""The Lab's commands: filling in the form, and starting and stopping a run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from game.app.code.draft import Draft
from game.app.counting.generated import GeneratedIndices
from game.app.edge.edge import Edge
from game.app.lab.carried_form import adopted, check_carried, describe
from game.app.lab.experiments import EXPERIMENTS, player_form
from game.app.lab.lab_form import Form
from game.app.lab.pool import Pool, auto_workers
from game.app.lab.run import ASK_AFTER_S, Run, expected_seconds, long_run_question, time_note
from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.loop.screen import Refusal
from game.app.loop.worker import PLAYER
from game.app.saving.my_charts import MyCharts
from game.app.saving.my_counters import MyCounters
from game.app.saving.visit import LinkPart
from game.app.state import State
from game.core.codec import Data
from game.core.errors import InputError
from game.formats.results_export import write_results_csv, write_results_json
from game.simulation.plan import Plan

_DIALOG = "lab-long-dialog"
PLOT_DIALOG = "lab-plot-dialog"


class Lab(Feature):
    def __init__(self, state: State) -> None:
        self.form = Form()
        self.run: Run | None = None
        self.replaced: Form | None = None
        """The user's settings, while an experiment's stand in their place."""
        self.question = ""
        """About the run that waits for the user's consent."""
        self.carried: Form | None = None
        """What the link being visited has brought."""
        self._link = LinkPart(state, "lab", self._take_link)
        self.shows_singles = False
        self.enlarged = ""
        """The title of the plot that fills the screen while `PLOT_DIALOG` is open."""
        self._due: Form | None = None
        """What is to be run, once its best charts and its indices are known."""
        self._asked: Form | None = None
        self._state, self._screen, self._analyst = state, state.screen, state.use(Edge).analyst
        state.use(MyCharts)
        state.use(Draft)
        self._counters, self._indices = state.use(MyCounters), state.use(GeneratedIndices)
        self._pool, self._player_pool = Pool(state, "simulation"), Pool(state, PLAYER)
        self._workers, self._is_warm = auto_workers(state.host.cores), False
        self._scrolls_to_results = False

    def commands(self) -> Commands:
        return {
            "lab-field": self.form.set,
            "lab-add": self._add,
            "lab-remove": self._remove,
            "lab-run": self._run_form,
            "lab-experiment": lambda name: self._experiment(EXPERIMENTS[name].form(self.form)),
            "lab-run-anyway": self._run_anyway,
            "lab-adopt": self._adopt,
            "lab-put-back": self._put_back,
            "lab-player": self._try_player,
            "lab-stop": self._stop,
            "lab-download": self._download,
            "lab-singles": partial(setattr, self, "shows_singles"),
            "lab-enlarge": self._enlarge,
            "lab-run-link": self._run_link,
        }

    def records(self) -> Sequence[Record]:
        return (Record.of_fields("lab", self.form),)

    @property
    def exact_edges(self) -> list[float | None]:
        """Each set-up's exact edge for one hand, if it has one that is known."""
        return [
            self._analyst.ev(setup.rules, setup.chart) if setup.has_exact_edge else None
            for setup in (self.run.plan.setups if self.run else ())
        ]

    @property
    def is_busy(self) -> bool:
        return bool(self._due or (self.run and self.run.is_running))

    @property
    def can_adopt(self) -> bool:
        """Whether the results on show are an experiment's, whose settings are not in the form."""
        if not (self.run and self.run.form.is_experiment):
            return False
        return adopted(self.run.form, self._state) != self.form

    @property
    def indices_progress(self) -> float | None:
        """Of the set of indices that the run waits for, if it waits for one."""
        return self._indices.progress if self._due else None

    @property
    def shown_form(self) -> Form:
        """The settings of the results on show, or else those in the form."""
        return self.run.form if self.run and self.run.form.is_experiment else self.form

    @property
    def link_lines(self) -> list[str]:
        """The set-up that the link being visited has brought, in words."""
        return describe(self.carried, self._state) if self.carried else []

    @property
    def time_note(self) -> str:
        """What a run waits for, or how long the user's code will take."""
        if self.indices_progress is not None:
            return "Working out each counter's indices for its table…"
        if self._due:
            return "Working out the best chart for the rules…"
        if self.form.runs_code and not self.is_busy:
            with suppress(InputError):
                plan = self.form.plan(self._state, is_draft=True)
                return time_note(plan, self._seconds(plan), is_measured=bool(self._player_pace))
        return ""

    def settle(self) -> bool:
        if not self._is_warm and self._screen.tab == "lab":
            self._is_warm = True
            if not self.run:
                self._pool.warm_up(self._workers)
        self._link.follow()
        has_begun = self._begin_due()
        for check in self.run.index_checks.values() if self.run else ():
            check.take_answers()
        if self.run:
            self.run.is_slow = self._player_pool.is_slow
        has_ended = self._pool.follow() | self._player_pool.follow()
        if self._scrolls_to_results and self.run and self.run.results.planned_rounds:
            self._scrolls_to_results = False
            self._screen.request("scroll-to", "lab-results", "start")
        return has_begun or has_ended

    def want_figures(self) -> None:
        is_shown = self._screen.tab == "lab"
        if self._due or is_shown:
            for rules in (self._due or self.form).unknown_bests(self._state):
                self._analyst.want_best(rules)
        if self.run and is_shown:
            for setup in self.run.plan.setups:
                if setup.has_exact_edge:
                    self._analyst.want_ev(setup.rules, setup.chart)
            for check in self.run.index_checks.values():
                check.want_next()

    def ask_workers(self) -> None:
        self._pool.feed()
        self._player_pool.feed()

    @property
    def _player_pace(self) -> float | None:
        return self.run.player_pace if self.run else None

    def _seconds(self, plan: Plan) -> float:
        return expected_seconds(plan, self._player_pace, self._workers)

    def _add(self) -> None:
        self.form.add_setup()
        self._focus_last_setup()

    def _remove(self, place: str) -> None:
        self.form.remove_setup(int(place))
        self._focus_last_setup()

    def _focus_last_setup(self) -> None:
        """The button that was pressed may be gone or disabled."""
        self._screen.focus(f"lab-chart-{len(self.form.setups) - 1}", scroll=True)

    def _run_form(self) -> None:
        self._due = self.form.copy()

    def _run_link(self) -> None:
        if self.carried:
            self._experiment(self.carried)

    def _take_link(self, data: Data | None) -> None:
        self.carried = None  # As it stays, if the link's is refused.
        if data:
            self.carried = check_carried(data, self._state)

    def _enlarge(self, title: str) -> None:
        self.enlarged = title
        self._screen.open(PLOT_DIALOG)

    def _try_player(self) -> None:
        self._screen.show_tab("lab")
        self._experiment(player_form(self._state, self.form))
        self._screen.focus("lab-stop", scroll=True)

    def _experiment(self, form: Form) -> None:
        self._due = form
        self._screen.request("unfold", "lab-settings", False)

    def _begin_due(self) -> bool:
        """Returns whether the run that was due has been started, refused or put to the user."""
        form, state = self._due, self._state
        if not form or (form.unknown_bests(state) and not state.use(Edge).failure):
            return False
        self._due = None
        with self._refusing():
            plan = form.plan(state, is_draft=True)
            if form.lacks_indices(state):
                self._due = form
                return False
            if (seconds := self._seconds(plan)) > ASK_AFTER_S:
                self._asked, self.question = form, long_run_question(plan, seconds)
                self._screen.open(_DIALOG)
            else:
                self._start(form)
        return True

    def _run_anyway(self) -> None:
        form, self._asked = self._asked, None
        if form:
            with self._refusing():
                self._start(form)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """Bad settings are reported beside the form, wherever the run was asked for."""
        try:
            yield
        except InputError as error:
            self._screen.refusal = Refusal("lab-error", str(error))
            self._screen.request("unfold", "lab-settings", True)

    def _start(self, form: Form) -> None:
        self.run = Run(form, self._state)
        self._scrolls_to_results = not form.is_experiment
        self._stop()
        pool = self._player_pool if form.runs_code else self._pool
        pool.start(self.run, self._workers, self.run.printout.add)

    def _stop(self) -> None:
        self._due = None
        self._pool.stop()
        self._player_pool.stop()

    def _adopt(self) -> None:
        if self.run and self.can_adopt:
            self.replaced = self.replaced or self.form.copy()
            for choice in self.run.form.setups:
                if choice.carried:
                    self._counters.keep(choice.carried)
            self.form.fill_from(adopted(self.run.form, self._state))
            self._screen.request("unfold", "lab-settings", True)
            self._screen.focus("lab-chart-0", scroll=True)

    def _put_back(self) -> None:
        if self.replaced:
            self.form.fill_from(self.replaced)
            self.replaced = None

    def _download(self, kind: str) -> None:
        if self.run:
            results, name = self.run.results, f"upcard-lab-{self.run.plan.seed}.{kind}"
            if kind == "csv":
                text = write_results_csv(results)
                # Without a byte order mark, Excel garbles the accents in a name.
                self._screen.download(name, text if text.isascii() else f"\ufeff{text}", "text/csv")
            else:
                self._screen.download(name, write_results_json(results), "application/json")
