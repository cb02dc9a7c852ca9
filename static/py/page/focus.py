"""Keeps the keyboard's place when the control that has it is disabled, hidden or redrawn."""

from js import document
from pyodide.ffi import create_proxy

from page.dom import Js, listen, node
from page.shell import Panel, Shell

_GROUPS = "[role=group], section, dialog, .panel"
_TABLE_RESTS = ("offer", "shortage", "actions", "bets")


class FocusKeeper(Panel):
    """The focus rests on the group around a lost control, and returns if the control does.

    It never moves to a neighbouring button, which one Enter too many would press.
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._held: Js = None
        self._groups: list[Js] = []
        self._rest: Js = None
        self._may_return = False
        self._note(document.activeElement)
        listen(document, "focusin", lambda event: self._note(event.target))
        listen(document, "focusout", self._on_leave)
        document.addEventListener("keydown", create_proxy(self._on_key), True)

    def rest_on(self, group: Js, *, scroll: bool = False) -> None:
        self._rest = group
        if not group.hasAttribute("tabindex"):
            group.tabIndex = -1
            group.toggleAttribute("data-resting", True)
        group.focus(preventScroll=not scroll)

    def _note(self, element: Js) -> None:
        if element == self._rest:
            return
        self._held, self._rest, self._groups = element, None, []
        self._may_return = element.tagName == "BUTTON"
        # Noted now, as an element that has been removed has no parents to ask for.
        while element.parentElement and (element := element.parentElement.closest(_GROUPS)):
            self._groups.append(element)

    def _on_leave(self, event: Js) -> None:
        group = event.target
        if group.hasAttribute("data-resting") and group != document.activeElement:
            group.removeAttribute("data-resting")
            group.removeAttribute("tabindex")

    def _on_key(self, _: Js) -> None:
        """Once the user has moved on, Enter must not find the old button under it."""
        if self._rest:
            self._may_return = False

    def finish(self) -> None:
        held, active = self._held, document.activeElement
        if not held or active not in (held, self._rest, document.body):
            return
        if active == held and _is_usable(held):
            return
        if not self._rest and _is_usable(held):
            self._held = None  # The user clicked away.
        elif self._may_return and (button := self._same_button()):
            button.focus(preventScroll=True)
        elif (group := self._resting_place()) != active:
            self.rest_on(group)

    def _same_button(self) -> Js:
        """The lost button if it is back, or the one that was drawn in its place."""
        held = self._held
        if held.isConnected:
            return held if _is_usable(held) else None
        command = f'button[data-command="{held.getAttribute("data-command")}"]'
        redrawn = self._groups[0].querySelectorAll(command) if self._groups else ()
        same = (each for each in redrawn if each.outerHTML == held.outerHTML)
        return next(filter(_is_usable, same), None)

    def _resting_place(self) -> Js:
        group = next(filter(_is_usable, self._groups), None) or node(self.app.screen.tab).element
        if group.id == "table" or group.closest("#felt, .controls"):
            return table_rest()
        return group


def table_rest() -> Js:
    """Whichever is on show of an offer, a shortage, the plays and the bets."""
    rests = (node(name).element for name in _TABLE_RESTS)
    return next(filter(_is_usable, rests), node("table").element)


def _is_usable(element: Js) -> bool:
    return bool(element.checkVisibility() and not element.matches(":disabled"))
