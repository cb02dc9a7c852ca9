"""A chart on its way in: the files so far, the user's answers, and the dialog that takes them."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import PurePath

from game.app.chart.chart_texts import PRESET_TITLES
from game.app.chart.strategy import Strategy
from game.app.edge.edge import Edge
from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.errors import InputError
from game.core.rules import Rules
from game.formats.chart_caption import one_line
from game.formats.chart_json import ChartDocument, read_chart_json
from game.formats.named_counter import is_counter_file, read_counter_file
from game.formats.reading.answers import Answers, CodeQuestion, FillQuestion, RowOrderQuestion
from game.formats.reading.reader import ChartFile, Reading, check_file_count, read_chart
from game.formats.text import MAX_BYTES, TOO_MANY_BYTES, decode_text
from game.strategy.chart import Chart
from game.strategy.counter import ramp_decks
from game.strategy.presets import chart_preset

_BOX, _PASTED = "Text in the box", "Pasted table"
_PASTED_COUNTER = "Pasted counter"
_BACKUP = "upcard-backup"
"""A backup's format, and the start of its file's name."""
DIALOG = "import-dialog"
_TYPING_PAUSE_MS = 200


class BackupError(InputError):
    """A backup was given in place of a chart."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name}: This is a backup, not one chart. Restore it in My charts.")


class CountersError(InputError):
    """Sound counters were given in place of a chart."""

    def __init__(self, files: Sequence[ChartFile]) -> None:
        super().__init__("This is a counter, not a chart. Import it in My counters.")
        self.files = [
            (_PASTED_COUNTER if _is_pasted(file) else file.name, file.data) for file in files
        ]


class Importer:
    """Nothing in the app changes before `accept`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.codes: dict[str, str] = {}
        self.version = 0
        """Rises with every reading."""
        self.clear()

    def clear(self) -> None:
        self._take([])

    @property
    def other_rules(self) -> Rules | None:
        """The rules in one of Upcard's own files, where they are not the table's."""
        rules = self._document.rules if self._document else None
        return rules if rules != self._state.table.rules else None

    @property
    def rules(self) -> Rules:
        """Those under which the chart would be played."""
        return (self.takes_rules and self.other_rules) or self._state.table.rules

    @property
    def name(self) -> str:
        names = [file.name for file in self.files if not _is_pasted(file)]
        stem = PurePath(names[0]).stem if len(names) == 1 else ""
        return one_line(self._document.name if self._document else stem) or "Imported chart"

    def add(self, files: Sequence[ChartFile]) -> None:
        """More parts of the chart; or, if they do not fit those so far, another chart."""
        for file in files:
            _refuse_backup(file)
        _refuse_counters(files, ramp_decks(self._state.table.rules))
        joined = self._with(files)
        if len(joined) > len(files) and not _reads(joined) and _reads(files):
            joined = list(files)
        self._take(joined)

    def paste(self, html: str, text: str) -> None:
        """A clipboard's table keeps merged and empty cells, so it goes before its text."""
        if not self.paste_table(html):
            self.add([self._pasted(text or html)])

    def paste_table(self, html: str) -> bool:
        """Takes the HTML if it reads as a chart, or completes one."""
        table = self._pasted(html)
        if "<table" not in html.lower() or not (_reads([table]) or _reads(self._with([table]))):
            return False
        self.add([table])
        return True

    def type_text(self, text: str) -> None:
        if text.strip():
            self.add([ChartFile(_BOX, text.encode(errors="replace"))])
        elif self.has_text:
            self._take([file for file in self.files if file.name != _BOX])

    @property
    def has_text(self) -> bool:
        return any(file.name == _BOX for file in self.files)

    def remove(self, place: int) -> None:
        self._take(self.files[:place] + self.files[place + 1 :])

    def answer_code(self, written: str, code: str) -> None:
        """An empty `code` takes the answer back."""
        codes = {key: value for key, value in (self.codes | {written: code}).items() if value}
        self.codes = dict(Answers(codes).codes)
        self._read()

    def answer_order(self, order: str) -> None:
        self.row_order = order.strip()
        self._read()

    def answer_fill(self, fill: str) -> None:
        self.fill = Answers(fill=fill).fill
        self._read()

    def answer_sheet(self, title: str, is_read: bool) -> None:
        """Other sheets raise other questions, so the answers start afresh."""
        self.sheets[title], self._sheets_chosen = is_read, True
        self._forget_answers()
        self._read()

    def accept(self) -> None:
        chart, state = self.reading.chart, self._state
        if chart is None:
            raise InputError("There is no chart to import yet.")
        state.editor.show(Strategy.named(self.name, chart, _nearest_preset(chart), self.rules))
        self.clear()

    def _with(self, files: Sequence[ChartFile]) -> list[ChartFile]:
        """A file given again replaces its earlier self."""
        names = {file.name for file in files}
        return [*(file for file in self.files if file.name not in names), *files]

    def _pasted(self, text: str) -> ChartFile:
        taken = {file.name for file in self.files}
        names = (f"{_PASTED} {number}".removesuffix(" 1") for number in count(1))
        name = next(name for name in names if name not in taken)
        return ChartFile(name, text[: MAX_BYTES + 1].encode(errors="replace"))

    def _take(self, files: list[ChartFile]) -> None:
        """A code means different things in different files, so the answers start afresh."""
        self.files = files
        self.takes_rules = False
        self.sheets: dict[str, bool] = {}
        """Whether each sheet is read. Empty unless the reader left some out, or asked."""
        self._sheets_chosen = False
        self._document = _own_document(files[0]) if len(files) == 1 else None
        self._forget_answers()
        self._read()

    def _forget_answers(self) -> None:
        self.codes, self.row_order, self.fill = {}, "", ""
        self.code_questions: dict[str, CodeQuestion] = {}
        """With those already answered, so that an answer can be changed."""
        self.order_question: RowOrderQuestion | None = None
        self.fill_question: FillQuestion | None = None

    def _read(self) -> None:
        self.version += 1
        self.reading, self.error = Reading(), ""
        chosen = [
            title for title, is_read in self.sheets.items() if is_read and self._sheets_chosen
        ]
        try:
            if self.files and (chosen or not self._sheets_chosen):
                answers = Answers(self.codes, self.row_order, chosen, self.fill)
                self.reading = read_chart(self.files, answers)
        except InputError as error:
            self.error = str(error)
        if not all(self.reading.sheets.values()):
            self.sheets = dict(self.reading.sheets)
        for question in self.reading.questions:
            match question:
                case CodeQuestion():
                    self.code_questions[question.code] = question
                case RowOrderQuestion():
                    self.order_question = question
                case FillQuestion():
                    self.fill_question = question


def check_sizes(sizes: Sequence[tuple[str, int]]) -> None:
    """From names and sizes alone, before any file is read."""
    check_file_count(len(sizes))
    for name, size in sizes:
        if size > MAX_BYTES and name.startswith(_BACKUP):
            raise BackupError(name)
        if size > MAX_BYTES:
            raise InputError(f"{name}: {TOO_MANY_BYTES}")


def _nearest_preset(chart: Chart) -> str:
    """The page marks each cell that differs from the preset, which says little of a far one."""
    return min(PRESET_TITLES, key=lambda name: len(chart.differences(chart_preset(name))))


def _reads(files: Sequence[ChartFile]) -> bool:
    try:
        read_chart(files)
    except InputError:
        return False
    return True


def _own_document(file: ChartFile) -> ChartDocument | None:
    try:
        return read_chart_json(decode_text(file.data))
    except InputError:
        return None


def _refuse_backup(file: ChartFile) -> None:
    data = None
    with suppress(ValueError, RecursionError):
        data = json.loads(file.data)
    if isinstance(data, dict) and data.get("format") == _BACKUP:
        raise BackupError(file.name)


def _refuse_counters(files: Sequence[ChartFile], decks: int) -> None:
    counters = [file for file in files if is_counter_file(file.data)]
    if not counters:
        return
    if len(counters) < len(files):
        raise InputError(f"{counters[0].name}: This is a counter. Give it apart from the chart.")
    for file in counters:
        read_counter_file(file.name, file.data, decks)
    raise CountersError(counters)


def _is_pasted(file: ChartFile) -> bool:
    return file.name.startswith((_BOX, _PASTED))


class Importing(Feature):
    def __init__(self, state: State) -> None:
        self.importer = Importer(state)
        self.refusal: InputError | None = None
        """Why what came last was not even added."""
        self.box = ""
        """The text typed or pasted into the dialog."""
        self._state, self._analyst = state, state.use(Edge).analyst
        self._typing = state.alarm(lambda: self._add(self.importer.type_text, self.box))

    def commands(self) -> Commands:
        importer = self.importer
        return {
            "open-import": self._open,
            "import-offered": self._check_sizes,
            "import-files": self._take_files,
            "import-unreadable": self._refuse_unreadable,
            "import-paste": self._paste,
            "import-table": partial(self._add, importer.paste_table),
            "import-typed": self._type,
            "import-remove": self._remove,
            "import-code": importer.answer_code,
            "import-order": importer.answer_order,
            "import-sheet": importer.answer_sheet,
            "import-fill": importer.answer_fill,
            "import-rules": partial(setattr, importer, "takes_rules"),
            "import-accept": self._accept,
        }

    @property
    def can_accept(self) -> bool:
        return self.importer.reading.chart is not None and not self._typing.is_set

    def want_figures(self) -> None:
        chart = self.importer.reading.chart
        if chart and DIALOG in self._state.screen.dialogs:
            self._analyst.want_analysis(self.importer.rules, chart)
            self._analyst.want_analysis(self.importer.rules, self._state.editor.chart)

    def _open(self) -> None:
        screen = self._state.screen
        if DIALOG not in screen.dialogs:
            for other in list(screen.dialogs):
                screen.close(other)
            self._typing.clear()
            self._add(self.importer.clear)
            screen.open(DIALOG)

    def _add(self, change: Callable[..., object], *values: object) -> None:
        self.refusal = None
        try:
            change(*values)
        except CountersError as error:
            self._state.screen.close(DIALOG)
            self._state.screen.request("import-counters", error.files)
        except InputError as error:
            self.refusal = error
        else:
            if not (self.importer.has_text or self._typing.is_set):
                self.box = ""

    def _check_sizes(self, sizes: Sequence[tuple[str, int]]) -> None:
        """Files are offered by name and size first, so that a huge one is never read."""
        self._open()
        self._add(check_sizes, sizes)

    def _take_files(self, files: Sequence[ChartFile]) -> None:
        self._add(self.importer.add, files)

    def _refuse_unreadable(self, name: str) -> None:
        text = f"{name}: This cannot be opened. If it is a folder, give the files in it."
        self.refusal = InputError(text)

    def _paste(self, html: str, text: str) -> None:
        self._open()
        self._add(self.importer.paste, html, text)

    def _type(self, text: str) -> None:
        self.box = text
        self._typing.set(_TYPING_PAUSE_MS)

    def _remove(self, place: str) -> None:
        self._add(self.importer.remove, int(place))
        self._state.screen.focus("import-choose", scroll=True)

    def _accept(self) -> None:
        what = "Chart" if self.importer.rules == self._state.editor.rules else "Chart and rules"
        self.importer.accept()
        self._state.screen.close(DIALOG)
        self._state.screen.say(f"{what} imported. Undo brings back what you had before.")
