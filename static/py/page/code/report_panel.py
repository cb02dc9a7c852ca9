"""What a run of the user's code found: its tests, how it compares, its chart and its output."""

from collections.abc import Sequence

from game.app.code import code_texts
from game.app.code.bench import Bench
from game.app.code.code_tab import CodeTab
from game.app.code.draft import line_text
from game.app.code.rival import rival_titles
from game.app.edge.edge import Edge
from game.app.rules.rule_texts import rules_title
from game.core.rules import Rules
from game.formats.results_report import KeyFigure
from game.players.errors import Failure, UnitTestOutcome
from game.strategy.chart import Chart
from page.dom import escape, node, options
from page.mini_chart import mini_chart_markup
from page.shell import Panel, Shell


class CodeReportPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tab, self._edge = self.app.use(CodeTab), self.app.use(Edge)
        self._charts_drawn: tuple[Chart, Chart, Rules] | None = None

    def draw(self) -> None:
        if self.app.screen.tab != "code":
            return
        self._draw_answer()
        if bench := self._tab.bench:
            self._draw_tests(bench)
            self._draw_run(bench)

    def _draw_run(self, bench: Bench) -> None:
        printout = bench.runner.printout
        node("code-changed").text(
            "" if bench.is_running else code_texts.change_note(self._tab.changes)
        )
        self._draw_fault(bench)
        node("code-warnings").text("\n".join(printout.warnings))
        node("code-printed").show(printout.text)
        node("code-output").text(printout.text)
        node("code-cut").text(printout.cut_note)
        is_probed = (bench.chart or bench.results) and not bench.game
        node("code-results").show(is_probed and not bench.fault)
        node("code-chart").show(bench.chart and not bench.fault)
        if is_probed:
            self._draw_findings(bench)

    def _draw_answer(self) -> None:
        tab, titles = self._tab, rival_titles(self.app)
        node("code-rival").html(options(titles))
        node("code-rival").value(tab.rival_key if tab.rival_key in titles else next(iter(titles)))
        bench, answer = tab.bench, tab.answer
        is_running = bool(bench and bench.is_running)
        node("code-prompt").show(not (answer or is_running))
        lacks_player = bench and bench.stage == "done" and not bench.name
        node("code-prompt").text(
            "The code has no player yet."
            if lacks_player
            else "Change the player, then press Run to find out."
        )
        node("code-progress").show(is_running)
        progress = bench and bench.results and bench.results.progress
        node("code-progress").attribute("value", progress or None)
        node("code-answer").show(answer)
        node("code-spoken").text(
            f"{answer.sentence} {answer.figure}" if answer and not is_running else ""
        )
        if not answer:
            return
        node("code-sentence").text(answer.sentence)
        node("code-figure").text(answer.figure)
        node("code-figure").attribute("class", answer.tone)
        node("code-caption").text(answer.caption)
        node("code-notes").text(" ".join(answer.notes))
        node("code-more").show(tab.more_rounds)
        node("code-more").text(f"Run {tab.more_rounds:,} more rounds")
        node("code-differences").show(answer.rows)
        node("code-often").text(answer.often)
        node("code-decisions").html("".join(map(_table_row, answer.rows)))
        node("code-assumes").text(answer.assumes)

    def _draw_tests(self, bench: Bench) -> None:
        exam = bench.exam
        node("code-tests").show(exam and exam.tests)
        if not (exam and exam.tests):
            return
        node("code-tests").attribute("data-failed", bool(exam.failed))
        node("code-tests").attribute("data-done", not exam.current)
        node("code-tally").text(code_texts.exam_summary(exam, is_running=bench.is_running))
        node("code-test-list").children([_entry(each) for each in exam.outcomes])
        node("code-failures").children([self._failed(bench.source, each) for each in exam.failed])

    def _failed(self, source: str, outcome: UnitTestOutcome) -> str:
        failures = "".join(self._failure(source, each) for each in outcome.failures)
        printed = outcome.output.rstrip()
        output = f'<p class="code-said"><span>Printed</span> <samp>{escape(printed)}</samp></p>'
        return f"<li><h3>{escape(outcome.name)}</h3>{failures}{output if printed else ''}</li>"

    def _failure(self, source: str, failure: Failure) -> str:
        places = (("Line", failure.line), ("Called from line", failure.called_from))
        buttons = "".join(self._place(source, words, line) for words, line in places if line)
        cause = "\n".join(filter(None, (failure.case, failure.cause)))
        return f"{buttons}<pre>{escape(cause)}</pre>"

    def _place(self, source: str, words: str, line: int) -> str:
        code = line_text(source, line).strip()
        now = self._tab.draft.line_now(source, line) or line
        return (
            f'<button class="code-place" data-command="code-go-to" value="{now}">'
            f"<b>{words} {now}</b> <code>{escape(code)}</code></button>"
        )

    def _draw_fault(self, bench: Bench) -> None:
        node("code-fault").show(bench.fault)
        cause, line, hand = bench.fault or ("", None, None)
        node("code-fault-title").text(f"Line {line}" if line else "The code could not go on")
        node("code-cause").text(cause)
        node("code-hand").text(f"Holding {hand}." if hand else "")

    def _draw_findings(self, bench: Bench) -> None:
        node("code-name").text(bench.name)
        node("code-rules").text(rules_title(bench.rules))
        node("code-verdict").text(code_texts.verdict(bench))
        node("code-reasons").html("".join(f"<li>{escape(each)}</li>" for each in bench.reasons))
        cards = [code_texts.simulated_figure(bench)]
        rows: list[tuple[str, ...]] = []
        if bench.chart:
            self._draw_chart(bench.chart)
            stake = self.app.stake
            if analysis := self._edge.analyst.analysis(bench.rules, bench.chart):
                cards.append(code_texts.exact_figure(analysis, stake))
                rows = code_texts.mistake_rows(analysis, bench.chart, stake)
            else:
                cards.append(KeyFigure("…", self._edge.waiting_text))
        node("code-cards").html("".join(_card(each) for each in cards if each))
        node("code-costs").show(rows)
        node("code-mistakes").html("".join(map(_table_row, rows)))

    def _draw_chart(self, chart: Chart) -> None:
        on_screen, rules = self.app.editor.chart, self.app.editor.rules
        if (chart, on_screen, rules) != self._charts_drawn:
            self._charts_drawn = chart, on_screen.copy(), rules
            node("code-use").enable(chart != on_screen)
            node("code-comparison").text(code_texts.chart_difference(rules, chart, on_screen))
            node("code-grid").html(mini_chart_markup(chart, on_screen, rules))


def _card(key_figure: KeyFigure) -> str:
    value, caption, meaning, tone = map(escape, key_figure)
    return (
        f'<p class="code-card">{meaning} <small><b class="{tone}">{value}</b> {caption}</small></p>'
    )


def _table_row(cells: Sequence[str]) -> str:
    place, *rest = map(escape, cells)
    return f'<tr><th scope="row">{place}</th>{"".join(f"<td>{each}</td>" for each in rest)}</tr>'


def _entry(outcome: UnitTestOutcome) -> str:
    word = code_texts.outcome_word(outcome)
    why = f' <span class="muted">{escape(outcome.skipped)}</span>' if outcome.skipped else ""
    return f'<li><b data-outcome="{word}">{word}</b> <span>{escape(outcome.name)}{why}</span></li>'
