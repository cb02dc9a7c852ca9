"""The import dialog: it takes files and tables, asks the reader's questions, and previews."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import groupby

from game.analysis.report import Analysis
from game.analysis.wording import edge_name, percent
from game.app.edge.edge import Edge
from game.app.exchange.export import rules_in_full
from game.app.exchange.import_texts import (
    difference_text,
    filled_texts,
    likely_orders,
    odd_cell_text,
)
from game.app.exchange.importing import DIALOG, BackupError, Importing
from game.app.exchange.odd_cells import odd_cells
from game.app.rules.rule_texts import rules_summary
from game.app.saving.chart_comparison import gap_text
from game.core.wording import sentence
from game.formats.reading.choices import FILLS
from game.formats.reading.gaps import ABSENT_NOTE, ANSWERED_NOTE
from game.formats.reading.reader import ChartFile
from game.strategy.chart import DIGIT_CODES, UP_CARDS, Cell, Chart
from game.strategy.code_words import CODE_MEANINGS, code_meaning
from page.dom import Js, escape, in_background, listen, node, options
from page.felt import tone
from page.files import file_content, on_files_chosen
from page.shell import Handlers, Panel, Shell

_ODD_SHOWN = 5
_FILLED_NOTES = (ABSENT_NOTE, ANSWERED_NOTE)
"""These say no more than the list of rows that were filled in."""


class ImportDialog(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._importing = self.app.use(Importing)
        self._importer = self._importing.importer
        self._drawn_version = 0
        shell.add(ImportPreview)
        on_files_chosen("import-choose", "import-picker", self.take_files)
        listen(node("import-text").element, "paste", self._on_box_paste)
        listen(node("import-codes").element, "change", self._on_code_chosen)
        listen(node("import-sheets").element, "change", self._on_sheet_ticked)

    def requests(self) -> Handlers:
        run = partial(self.shell.late.run, "counters", "counters-import", errors="counters-error")
        return {"import-counters": run}

    def take_files(self, files: list[Js]) -> None:
        self.app.run("import-offered", [(file.name, file.size) for file in files])
        if not self._importing.refusal:
            in_background(self._read_files(files))

    async def _read_files(self, files: list[Js]) -> None:
        read = []
        for file in files:
            if (content := await file_content(file, file.size)) is None:
                self.app.run("import-unreadable", file.name)
                return
            read.append(ChartFile(file.name, content))
        self.app.run("import-files", read)

    def _on_box_paste(self, event: Js) -> None:
        """If the clipboard's table reads as a chart, its text is not pasted as well."""
        version = self._importer.version
        self.app.run("import-table", event.clipboardData.getData("text/html"))
        if version != self._importer.version:
            event.preventDefault()

    def _on_code_chosen(self, event: Js) -> None:
        self.app.run("import-code", event.target.name, event.target.value)

    def _on_sheet_ticked(self, event: Js) -> None:
        title = list(self._importer.sheets)[int(event.target.value)]
        self.app.run("import-sheet", title, event.target.checked)

    def draw(self) -> None:
        if DIALOG not in self.app.screen.dialogs:
            return
        importer, refusal = self._importer, self._importing.refusal
        node("import-text").value(self._importing.box)
        node("import-error").text(str(refusal or importer.error))
        node("import-library").show(isinstance(refusal, BackupError))
        node("import-accept").enable(self._importing.can_accept)
        node("import-dialog").attribute("data-filled", bool(importer.files))
        if self._drawn_version != importer.version:
            self._drawn_version = importer.version
            node("import-files").children(
                [_file_markup(at, file) for at, file in enumerate(importer.files)]
            )
            self._draw_sheet_question()
            self._draw_code_questions()
            self._draw_order_question()
            self._draw_fill_question()

    def _draw_sheet_question(self) -> None:
        sheets, home = self._importer.sheets, node("import-sheets")
        node("import-sheet").show(sheets)
        home.children([_sheet_markup(at, title) for at, title in enumerate(sheets)])
        for box, is_read in zip(
            home.element.querySelectorAll("input"), sheets.values(), strict=False
        ):
            box.checked = is_read

    def _draw_fill_question(self) -> None:
        question = self._importer.fill_question
        node("import-fill").show(question)
        if question:
            node("import-fill-cause").text(question.cause)
            titles = {fill: sentence(FILLS[fill]) for fill in question.choices}
            _draw_choices("import-fills", "import-fill", titles, self._importer.fill)

    def _draw_code_questions(self) -> None:
        importer, home = self._importer, node("import-codes")
        home.children(
            [
                f"<label><span>{escape(question)}</span>"
                f'<select name="{escape(written)}">{options(_meanings(written))}</select></label>'
                for written, question in importer.code_questions.items()
            ]
        )
        home.show(importer.code_questions)
        for select in home.element.querySelectorAll("select"):
            select.value = importer.codes.get(select.name, "")

    def _draw_order_question(self) -> None:
        question, chosen = self._importer.order_question, self._importer.row_order
        node("import-order").show(question)
        if question:
            node("import-order-question").text(str(question))
            titles = {order: order for order in likely_orders(question.rows)}
            _draw_choices("import-orders", "import-order", titles, chosen)
            node("import-own-order").value(chosen)


def _meanings(written: str) -> dict[str, str]:
    """Codes with a digit are offered only for text that has that digit, such as "S^4"."""
    codes = [*CODE_MEANINGS, *(code for code in DIGIT_CODES if code[-1] in written)]
    return {"": "Choose…"} | {code: f"{code}: {code_meaning(code)}" for code in codes}


def _file_markup(place: int, file: ChartFile) -> str:
    name = escape(file.name)
    return (
        f'<li><span>{name}</span><button class="quiet" data-command="import-remove" '
        f'value="{place}" aria-label="Remove {name}">×</button></li>'
    )


def _sheet_markup(place: int, title: str) -> str:
    return f'<label><input type="checkbox" value="{place}">{escape(title)}</label>'


def _draw_choices(home: str, command: str, titles: dict[str, str], chosen: str) -> None:
    node(home).children(
        [
            f'<label><input type="radio" name="{command}" value="{value}" '
            f'data-change="{command}">{title}</label>'
            for value, title in titles.items()
        ]
    )
    for choice in node(home).element.querySelectorAll("input"):
        choice.checked = choice.value == chosen


class ImportPreview(Panel):
    """The chart as it was read, beside what it would mean to take it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._edge, self._importer = self.app.use(Edge), self.app.use(Importing).importer
        self._drawn: object = None

    def draw(self) -> None:
        if DIALOG not in self.app.screen.dialogs:
            return
        importer, current = self._importer, self.app.editor.chart
        reading, rules = importer.reading, importer.rules
        node("import-preview").show(reading.chart is not None)
        if reading.chart is None:
            return
        chart, analyst, stake = reading.chart, self._edge.analyst, self.app.stake
        theirs, ours = analyst.analysis(rules, chart), analyst.analysis(rules, current)
        state = importer.version, rules, current.copy(), theirs, ours, self._edge.failure, stake
        if state == self._drawn:
            return
        self._drawn = state
        verdict = gap_text(stake, "this chart", theirs.ev - ours.ev) if theirs and ours else ""
        node("import-verdict").text(verdict)
        self._draw_edge("import-edge", theirs)
        self._draw_edge("import-current-edge", ours)
        node("import-under").text(f"Exact, for {rules_summary(rules)}.")
        node("import-difference").text(difference_text(chart, current))
        node("import-rules-offer").show(importer.other_rules)
        node("import-rules").check(importer.takes_rules)
        if importer.other_rules:
            node("import-other-rules").text(f"{rules_in_full(importer.other_rules)}.")
        odd = odd_cells(rules, chart, theirs) if theirs else []
        texts = [odd_cell_text(mistake, chart, stake) for mistake in odd]
        _list("import-odd", texts[:_ODD_SHOWN])
        _list("import-more-odd", texts[_ODD_SHOWN:])
        node("import-more-odd-count").text(f"{len(texts) - _ODD_SHOWN} more")
        _list("import-filled", filled_texts(reading.filled))
        _list("import-notes", (x for x in reading.notes if not x.startswith(_FILLED_NOTES)))
        places = {mistake.place for mistake in odd}
        blocks = groupby(chart.hands, lambda hand: hand.rpartition(" ")[0])
        node("import-chart").html(
            "".join(
                _block(list(hands), chart, current, reading.filled, places) for _, hands in blocks
            )
        )

    def _draw_edge(self, name: str, analysis: Analysis | None) -> None:
        node(name).text(percent(abs(analysis.ev), 3) if analysis else "…")
        node(name).flag("aria-busy", not analysis)
        node(name).attribute("class", tone(analysis.ev if analysis else 0))
        node(f"{name}-name").text(edge_name(analysis.ev) if analysis else self._edge.waiting_text)


def _list(name: str, texts: Iterable[str]) -> None:
    markup = "".join(f"<li>{escape(text)}</li>" for text in texts)
    node(name).html(markup)
    node(f"{name}-part").show(markup)


def _block(
    hands: list[str],
    chart: Chart,
    current: Chart,
    filled: Mapping[str, str],
    odd: Collection[object],
) -> str:
    *prefix, name, _ = hands[0].split()
    caption = f"<caption>{prefix[0].capitalize()} hands</caption>" if prefix else ""
    head = "".join(f'<th scope="col">{title}</th>' for title in (name.capitalize(), *UP_CARDS))
    rows = []
    for hand in hands:
        cells = [Cell(hand, up) for up in UP_CARDS]
        codes = "".join(_cell(chart[cell], current[cell], is_odd=cell in odd) for cell in cells)
        label, mark = hand.split()[-1], ""
        if hand in filled:
            label, mark = f'{label}<span class="unseen">, filled in</span>', ' class="filled"'
        rows.append(f'<tr{mark}><th scope="row">{label}</th>{codes}</tr>')
    return f"<table>{caption}<thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _cell(code: str, old: str, *, is_odd: bool) -> str:
    was = "" if code == old else f'<del><span class="unseen">yours is </span>{old}</del>'
    if is_odd:
        return f'<td class="code-{code} odd">{code}<span class="unseen">, odd</span>{was}</td>'
    return f'<td class="code-{code}">{code}{was}</td>'
