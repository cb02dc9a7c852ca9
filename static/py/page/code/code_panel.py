"""The Code tab: the editor, its menu, and the line about the user's player at the table."""

from collections.abc import Callable

from js import document, window
from pyodide.ffi import create_proxy

from game.app.code import code_texts
from game.app.code.bench import Bench
from game.app.code.code_tab import EARLIER, CodeTab
from game.players.examples import EXAMPLES
from page.code.report_panel import CodeReportPanel
from page.dom import Js, js_object, listen, node, options
from page.shell import Handlers, Panel, Shell


class CodePanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tab = self.app.use(CodeTab)
        self._editor = CodeEditor(
            lambda text: self.app.run("code-typed", text, errors="code-error")
        )
        shell.add(CodeReportPanel)
        node("why").element.before(node("code-seat").element)

    def requests(self) -> Handlers:
        return {"go-to-line": self._editor.go_to}

    def draw(self) -> None:
        bench, draft = self._tab.bench, self._tab.draft
        if bench:
            self._draw_seat(bench)
        if self.app.screen.tab != "code":
            return
        self._editor.show(draft.source, draft.faulty_lines)
        self._draw_menu()
        node("code-note").text(self._tab.note)
        if bench:
            node("code").attribute("data-state", bench.stage)
            node("code-stop").enable(bench.is_running or bench.is_seated)
            node("code-status").text(code_texts.status(bench))
            line = bench.fault.line if bench.fault else None
            node("code-line").show(line and draft.line_now(bench.source, line))

    def _draw_seat(self, bench: Bench) -> None:
        text = code_texts.seat_text(bench, self.app.table.session.rounds_played)
        is_news = code_texts.is_seat_news(bench)
        node("code-seat").show(text)
        node("code-seat").attribute("data-news", is_news)
        node("code-seat-news").text(text if is_news else "")
        node("code-seat-text").text("" if is_news else text)
        printed = bench.runner.printout.text.rstrip() if text else ""
        node("code-seat").attribute("data-printed", bool(printed))
        node("code-seat-log").show(printed)
        node("code-seat-output").text(printed)

    def _draw_menu(self) -> None:
        draft = self._tab.draft
        markup = options({"": "Examples…"} | {key: each.title for key, each in EXAMPLES.items()})
        if draft.earlier:
            own = options(
                (f"{EARLIER}{place}", code_texts.earlier_title(source))
                for place, source in enumerate(draft.earlier)
            )
            markup += f'<optgroup label="Your earlier code">{own}</optgroup>'
        node("code-examples").html(markup)
        shown = (key for key, each in EXAMPLES.items() if each.source == draft.source)
        node("code-examples").value(next(shown, ""))


class CodeEditor:
    """A plain text area, which CodeMirror takes over if it loads."""

    def __init__(self, on_edit: Callable[[str], object]) -> None:
        self._on_edit = on_edit
        self._area = node("code-text").element
        self._rich: Js = None
        self._text = ""
        self._marked: list[int] | None = []
        """None once the text has changed under the marks."""
        listen(self._area, "input", lambda _: self._edited(self._area.value))
        script = document.createElement("script")
        script.type, script.src = "module", "static/js/editor.js"
        listen(script, "load", self._mount)
        listen(script, "error", self._mount)
        document.head.append(script)

    def show(self, text: str, faulty_lines: list[int]) -> None:
        if text != self._text:
            self._text, self._marked = text, None
            if self._rich:
                self._rich.replace(text)
            else:
                self._area.value = text
        if self._rich and faulty_lines != self._marked:
            # Marks that have only followed an edit must not scroll the editor from under the user.
            self._rich.mark(js_object(faulty_lines), self._marked is not None)
            self._marked = faulty_lines

    def go_to(self, line: int) -> None:
        if self._rich:
            self._rich.goTo(line)
            return
        # The browser counts in UTF-16.
        lines = [len(each.encode("utf-16-le", "replace")) // 2 for each in self._text.split("\n")]
        start = sum(lines[: line - 1]) + line - 1
        self._area.focus()
        self._area.setSelectionRange(start, start + sum(lines[line - 1 : line]))

    def _edited(self, text: str) -> None:
        self._text, self._marked = text, None
        self._on_edit(text)

    def _mount(self, _: Js) -> None:
        if mount := getattr(window, "mountEditor", None):
            self._rich = mount(self._area, create_proxy(self._edited))
        node("code-editor").attribute("data-kind", "rich" if self._rich else "plain")
        node("code-tab-key").show(self._rich)
