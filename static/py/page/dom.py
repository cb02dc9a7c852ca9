"""Elements and listeners. Each call into JavaScript costs, so writes are remembered."""

from asyncio import Future, ensure_future
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from js import Object, document
from pyodide.ffi import create_proxy, to_js

Js = Any
"""An object on the JavaScript side. Its null and undefined are both false."""

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


_CHOICE = "the user's choice"


class Node:
    """An element that is written to only when a value differs from the last one written."""

    def __init__(self, element: Js) -> None:
        self.element = element
        self._written: dict[str, object] = {}
        self._children: Sequence[str] = ()

    def text(self, text: str) -> None:
        if self._changes("content", text):
            self.element.textContent = text

    def html(self, markup: str) -> None:
        """Any text of the user's in `markup` must have been through `escape`."""
        if self._changes("content", markup):
            self.element.innerHTML = markup

    def attribute(self, name: str, value: object) -> None:
        """None and False remove the attribute; True sets it empty."""
        text = None if value is None or value is False else "" if value is True else str(value)
        if self._changes(name, text):
            if text is None:
                self.element.removeAttribute(name)
            else:
                self.element.setAttribute(name, text)

    def style(self, name: str, value: object) -> None:
        if self._changes(f"style {name}", value):
            self.element.style.setProperty(name, str(value))

    def flag(self, name: str, value: object) -> None:
        """For ARIA's states, which are the words "true" and "false"."""
        self.attribute(name, "true" if value else "false")

    def check(self, checked: bool) -> None:
        if self._changes(_CHOICE, checked):
            self.element.checked = checked

    def show(self, shown: object) -> None:
        self.attribute("hidden", not shown)

    def enable(self, enabled: object) -> None:
        self.attribute("disabled", not enabled)

    def value(self, value: str) -> None:
        """Only a menu's value is remembered: typed text changes before any event says so."""
        if self._is_menu and not self._changes(_CHOICE, (value, self._written.get("content"))):
            return
        if self.element.value != value:
            self.element.value = value

    def children(self, markups: Sequence[str]) -> None:
        """One element for each markup. Those that stay the same are kept, and do not move."""
        for index, markup in enumerate(markups):
            if index >= len(self._children):
                self.element.insertAdjacentHTML("beforeend", markup)
            elif markup != self._children[index]:
                self.element.children.item(index).outerHTML = markup
        for _ in self._children[len(markups) :]:
            self.element.lastElementChild.remove()
        self._children = markups

    def newest_first(self, markups: Sequence[str]) -> None:
        """`children`, for a list that grows at its top and pushes the rest down."""
        top = self._children[0] if self._children else None
        if top in markups and (added := markups[: markups.index(top)]):
            self.element.children.item(0).insertAdjacentHTML("beforebegin", "".join(added))
            self._children = [*added, *self._children]
        self.children(markups)

    def find(self, selector: str) -> "Node":
        return Node(self.element.querySelector(selector))

    def forget_choice(self) -> None:
        self._written.pop(_CHOICE, None)

    @cached_property
    def _is_menu(self) -> bool:
        return bool(self.element.tagName == "SELECT")

    def _changes(self, name: str, value: object) -> bool:
        if name in self._written and self._written[name] == value:
            return False
        self._written[name] = value
        return True


_nodes: dict[str, Node] = {}


def node(element_id: str) -> Node:
    """The one `Node` for an element that stays in the page."""
    if element_id not in _nodes:
        element = document.getElementById(element_id)
        if not element:
            raise LookupError(f"The page has no #{element_id}.")
        _nodes[element_id] = Node(element)
    return _nodes[element_id]


def forget_choice(field: Js) -> None:
    """The user has set this switch or menu, so the next draw writes it even if nothing changed.

    Until then a draw leaves it alone: one can come between a click and the change that it makes.
    """
    if field.id in _nodes:
        node(field.id).forget_choice()


def escape(text: object) -> str:
    return str(text).translate(_ESCAPES)


def options(titles: Mapping[str, str] | Iterable[tuple[str, str]]) -> str:
    """The markup inside a <select>, from values and their titles."""
    pairs = dict(titles).items()
    return "".join(f'<option value="{escape(key)}">{escape(text)}</option>' for key, text in pairs)


def js_object(value: object) -> Js:
    """Dicts and lists as plain JavaScript objects and arrays."""
    return to_js(value, dict_converter=Object.fromEntries)


def listen(target: Js, event_type: str, handler: Callable[[Js], object]) -> None:
    """For listeners that last as long as the page: the handler is never freed."""
    target.addEventListener(event_type, create_proxy(handler))


def on_submit(form_id: str, handler: Callable[[], object]) -> None:
    def submitted(event: Js) -> None:
        event.preventDefault()
        handler()

    listen(node(form_id).element, "submit", submitted)


_tasks: set[Future[None]] = set()
"""The event loop holds its tasks only weakly."""


def in_background(work: Awaitable[None]) -> None:
    _tasks.add(task := ensure_future(work))
    task.add_done_callback(_tasks.discard)
