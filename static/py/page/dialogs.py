"""Opens and closes dialogs, and tells the app of those that the user closes."""

from js import document
from pyodide.ffi import create_proxy

from game.app.app import App
from page.dom import Js, node


class Dialogs:
    def __init__(self, app: App) -> None:
        self._app = app
        self._is_pointing = False
        for kind in ("click", "keydown"):
            document.addEventListener(kind, create_proxy(self._note_input), True)
        document.addEventListener("close", create_proxy(self._on_close), True)

    def open(self, name: str) -> None:
        """A dialog hands the focus back to its opener, which only a keyboard's user wants.

        Anyone else would open it again with the Enter that they meant for Deal.
        """
        dialog, opener = node(name).element, document.activeElement
        if dialog.open:
            return
        if self._is_pointing and not opener.closest("dialog[open]"):
            opener.blur()
        if dialog.hasAttribute("data-in-page"):
            dialog.show()
        else:
            dialog.showModal()

    def close(self, name: str) -> None:
        node(name).element.close()

    def _note_input(self, event: Js) -> None:
        # `detail` counts a pointer's clicks. A key, or a click made by one, has none.
        self._is_pointing = bool(getattr(event, "detail", 0))

    def _on_close(self, event: Js) -> None:
        """The event comes late, so the dialog may have been opened again since."""
        if not event.target.open:
            self._app.notify("closed", event.target.id)
