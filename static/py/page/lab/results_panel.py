"""A run's progress and results."""

from collections.abc import Sequence

from game.app.lab.graphs import long_run_graph, session_graphs
from game.app.lab.lab import PLOT_DIALOG, Lab
from game.app.lab.lab_form import LETTERS
from game.app.lab.run import Run
from game.core.money import currency_sign
from game.formats.results_report import FigureList, Ranking, SetupReport, rankings
from game.simulation.estimates import tone
from page.dom import escape, node
from page.lab.graphs import GraphGallery
from page.shell import Panel, Shell


class ResultsPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._lab = self.app.use(Lab)
        self._drawn: object = None
        self._main = GraphGallery("lab-main-figures")
        self._enlarged = GraphGallery("lab-enlarged", fills_screen=True)

    def draw(self) -> None:
        if self.app.screen.tab != "lab" or not (run := self._lab.run):
            return
        node("lab-changed").text(run.change_note(self.app))
        exact = self._lab.exact_edges
        # New batches wait for their frame, however often something else is drawn.
        frame = run.is_running and (self.app.screen.progress_frame, run.is_slow)
        singles = self._lab.shows_singles
        enlarged = self._lab.enlarged if PLOT_DIALOG in self.app.screen.dialogs else None
        choices = singles, enlarged, currency_sign()
        shown = run, frame, bool(run.results.planned_rounds), exact, choices, run.index_warnings
        node("lab-singles").check(singles)
        if shown == self._drawn:
            return
        self._drawn = shown
        self._draw_progress(run)
        node("lab-intro").show(False)
        node("lab-results").show(run.results.planned_rounds)
        if run.results.planned_rounds:
            self._draw_reports(run, run.reports(exact))
            self._draw_graphs(run, exact, enlarged)
        else:
            node("lab-spoken").text("")

    def _draw_progress(self, run: Run) -> None:
        node("lab").attribute("data-state", run.state)
        node("lab-progress").show(run.is_running)
        node("lab-progress").attribute("value", run.results.progress or None)
        node("lab-code").show(run.source)
        node("lab-warnings").text("\n".join(run.printout.warnings))
        node("lab-printed").show(run.printout.text)
        node("lab-output").text(run.printout.text)
        node("lab-cut").text(run.printout.cut_note)
        # Only the end is announced: progress four times a second would drown a screen reader.
        node("lab-left").text(run.status if run.is_running else "")
        node("lab-status").text("" if run.is_running else run.status)
        node("lab-seed").attribute("placeholder", f"Fresh (last: {run.plan.seed})")

    def _draw_reports(self, run: Run, reports: Sequence[SetupReport]) -> None:
        headings = [_heading(place, setup.name) for place, setup in enumerate(run.plan.setups)]
        ranked = rankings(run.results)
        node("lab-title").text(run.title)
        node("lab-answer").text(run.answer)
        node("lab-record").text(run.record)
        node("lab-cards").html("".join(map(_card, headings, reports, run.descriptions)))
        node("lab-verdicts").html("".join(map(_ranking, ranked)))
        node("lab-spoken").text("" if run.is_running else run.spoken(reports))
        node("lab-many").show(len(ranked) > 1)
        node("lab-terms").show(run.plan.sessions)
        node("lab-singles-switch").show(run.plan.sessions)
        node("lab-counting").show(any(setup.counter for setup in run.plan.setups))
        main = [each.sessions or each.rounds for each in reports]
        node("lab-main-facts").html("".join(map(_figure_list, headings, main)))

    def _draw_graphs(self, run: Run, exact: Sequence[float | None], enlarged: str | None) -> None:
        if run.plan.sessions:
            main = session_graphs(run.results, singles=self._lab.shows_singles)
        else:
            main = [long_run_graph(run.results, exact)]
        self._main.show(main, is_final=not run.is_running)
        chosen = [graph for graph in main if graph.title == enlarged]
        self._enlarged.show(chosen, is_final=False)


def _heading(place: int, name: str) -> str:
    letter = f'<b class="lab-letter" data-place="{place}">{LETTERS[place]}</b>'
    return f"<h3>{letter} {escape(name)}</h3>"


def _card(heading: str, report: SetupReport, description: Sequence[str]) -> str:
    value, caption, meaning, colour = map(escape, report.key_figure)
    figure = f'<b class="{colour}">{value}</b> {caption}'
    # Whichever of the two is in money comes first.
    lead, rest = (figure, meaning) if report.sessions else (meaning, figure)
    warnings = "".join(f'<p class="lab-warning">{escape(text)}</p>' for text in report.warnings)
    lines = "".join(f"<small>{escape(line)}</small>" for line in description)
    return (
        f'<div class="lab-card">{heading}<p class="lab-meaning">{lead}</p>'
        f"<p>{rest}</p>{warnings}{lines}</div>"
    )


def _ranking(ranking: Ranking) -> str:
    mark = " data-clear" if ranking.is_clear else ""
    return f"<li><b{mark}>{escape(ranking.label)}</b> {escape(ranking.text)}</li>"


def _figure_list(heading: str, figures: FigureList | None) -> str:
    if not figures:
        return ""
    rows = "".join(
        f'<div><dt>{escape(name)}</dt><dd class="{tone(value)}">{escape(value)}</dd></div>'
        for name, value in figures.rows.items()
    )
    note = f'<p class="lab-note">{escape(figures.note)}</p>' if figures.note else ""
    return f"<div>{heading}<dl>{rows}</dl>{note}</div>"
