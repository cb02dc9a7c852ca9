"""What the views that change the counter share: its typed fields, and the line with Undo."""

from js import document

from game.app.app import App
from game.app.counting.counter_editor import CounterEditor
from game.strategy.counting import signed_count
from page.dom import Js, Node, listen, node


def take_fields(home: str, app: App) -> None:
    """For the inputs in `home` that have a `data-field`."""

    def take(event: Js) -> None:
        if name := event.target.getAttribute("data-field"):
            app.run("counter-field", name, event.target.value)

    def redraw(event: Js) -> None:
        """A field is not written while it has the focus, so it is redrawn when that leaves."""
        if event.target.tagName == "INPUT":
            app.step()

    listen(node(home).element, "change", take)
    listen(node(home).element, "focusout", redraw)


def write(field: Node, text: str) -> None:
    if field.element != document.activeElement:
        field.value(text)


def write_count(field: str, count: float | None) -> None:
    write(node(field), "" if count is None else signed_count(count))


def draw_note(view: str, app: App) -> None:
    editor = app.use(CounterEditor)
    node(f"{view}-note").text(editor.note)
    node(f"{view}-undo").attribute("data-idle", not (editor.can_undo or editor.note))
    node(f"{view}-undo").enable(editor.can_undo)
