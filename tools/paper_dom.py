"""Enough of a browser's document for the page's panels to draw into, with no browser.

Markup that is not written to comes out as it went in. As in a browser, a search can find nothing,
and a member that an element lacks is an error. Nothing has a size, and no event ever comes.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from html import escape
from html.parser import HTMLParser
from itertools import islice
from types import MappingProxyType, SimpleNamespace
from typing import Any

_VOID = {"base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_TEST = re.compile(r"""([.#:]?)([\w-]+)|\[([\w-]+)(?:(\$?=)"?([^]"]*)"?)?\]""")
_STEP = re.compile(rf"(> *)?((?:{_TEST.pattern})+) *")
_FIELDS = ("input", "textarea")
_CONTROLS = {*_FIELDS, "button", "option", "select"}
_IDLE_METHODS = {
    **dict.fromkeys(("addEventListener", "blur", "click", "focus", "scrollBy", "scrollIntoView")),
    **dict.fromkeys(("show", "showModal", "close"), ("dialog",)),
    "select": _FIELDS,
}
"""With the tags that have each, unless all do."""
_SIZES = re.compile("(client|offset|scroll)(Width|Height|Top|Left)")


def nothing(*_: object, **__: object) -> None:
    """Stands for a function of the browser's that has no effect on the markup."""


class Elements(list["Element"]):
    item = list.__getitem__


class Element:
    """Once written to, it carries its former self in `data-unpainted`, for first-paint.js."""

    _by_id: Mapping[str, "Element"] = MappingProxyType({})

    def __init__(self, tag: str, attributes: dict[str, str], opening: str = "") -> None:
        self._tag, self._attributes, self._opening, self._closing = tag, attributes, opening, ""
        self._nodes: list[Element | str] = []
        self._former_attributes: dict[str, str | None] = {}
        self._former_html: str | None = None
        self.parentElement: Element | None = None
        self.tagName, self.id = tag.upper(), attributes.get("id", "")
        self.style = SimpleNamespace(setProperty=self._set_style)

    def __getattr__(self, name: str) -> Any:
        if name in _IDLE_METHODS and self._tag in (_IDLE_METHODS[name] or {self._tag}):
            return nothing
        if _SIZES.fullmatch(name):
            return 0
        if name == "value" and self._tag in _CONTROLS:
            return self._attributes.get(name, "")
        if name in {"checked", "hidden", "open"}:
            return name in self._attributes
        if name == "dataset":
            data = self._attributes.items()
            return SimpleNamespace(**{k[5:]: v for k, v in data if k.startswith("data-")})
        raise AttributeError(f"<{self._tag}> has no {name}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name in {"innerHTML", "textContent"}:
            self._write(parse(value)._nodes if name == "innerHTML" else [escape(value, False)])
        elif name == "outerHTML":
            self._replace_with(*parse(value)._nodes)
        elif name == "value" and self._tag == "select":
            for option in self.querySelectorAll("option"):
                option._set("selected", "" if option.getAttribute("value") == value else None)
        elif name == "value":
            self._set(name, value)
        elif name in {"checked", "hidden", "open"}:
            self._set(name, "" if value else None)
        else:
            super().__setattr__(name, value)

    @property
    def children(self) -> Elements:
        return Elements(node for node in self._nodes if isinstance(node, Element))

    @property
    def lastElementChild(self) -> "Element | None":
        return next(reversed(self.children), None)

    @property
    def nextElementSibling(self) -> "Element | None":
        siblings = self.parentElement.children if self.parentElement else [self]
        return next(iter(siblings[siblings.index(self) + 1 :]), None)

    def insertRow(self, place: int) -> "Element":
        rows = self.children
        row = parse("<tr></tr>").children[0]
        (rows[place].before if place < len(rows) else self.append)(row)
        return row

    def getAttribute(self, name: str) -> str | None:
        return self._attributes.get(name)

    def hasAttribute(self, name: str) -> bool:
        return name in self._attributes

    def checkVisibility(self) -> bool:
        return not self.closest("[hidden]")

    def setAttribute(self, name: str, value: str) -> None:
        self._set(name, value)

    def toggleAttribute(self, name: str, is_on: bool) -> None:
        self._set(name, "" if is_on else None)

    def removeAttribute(self, name: str) -> None:
        # No control works until Python has started.
        if name != "disabled":
            self._set(name, None)

    def getBoundingClientRect(self) -> SimpleNamespace:
        return SimpleNamespace(top=0, bottom=0, left=0, right=0, width=0, height=0)

    def insertAdjacentHTML(self, place: str, markup: str) -> None:
        insert = {"beforebegin": self.before, "beforeend": self.append, "afterend": self.after}
        insert[place](*parse(markup)._nodes)

    def append(self, *nodes: "Element | str") -> None:
        _detach(nodes)
        self._write([*self._nodes, *nodes])

    def before(self, *nodes: "Element | str") -> None:
        _detach(nodes)
        self._replace_with(*nodes, self)

    def after(self, *nodes: "Element | str") -> None:
        _detach(nodes)
        self._replace_with(self, *nodes)

    def remove(self) -> None:
        self._replace_with()

    def getElementById(self, name: str) -> "Element | None":
        known = self._by_id.get(name)
        if not (known and self in known._ancestors()):
            self._by_id = {each.id: each for each in self._descendants()}
        return self._by_id.get(name)

    def querySelector(self, selector: str) -> "Element | None":
        return next((each for each in self._descendants() if each.matches(selector)), None)

    def querySelectorAll(self, selector: str) -> Elements:
        return Elements(each for each in self._descendants() if each.matches(selector))

    def closest(self, selector: str) -> "Element | None":
        return next((each for each in (self, *self._ancestors()) if each.matches(selector)), None)

    def matches(self, selector: str) -> bool:
        return any(self._ends(steps) for steps in _paths(selector))

    def markup(self) -> str:
        former: dict[str, object] = {"attributes": self._former_attributes}
        inner, opening = self._inner(), self._opening
        if self._former_html not in {None, inner}:
            former["html"] = self._former_html
        if self._former_attributes or "html" in former:
            pairs = (self._attributes | {"data-unpainted": json.dumps(former)}).items()
            written = "".join(f' {name}="{escape(value)}"' for name, value in pairs)
            opening = f"<{self._written_tag()}{written}{'/>' if opening.endswith('/>') else '>'}"
        return opening + inner + self._closing

    def _written_tag(self) -> str:
        """In the case that it was written in, as SVG's `textPath` is."""
        return self._opening[1 : 1 + len(self._tag)]

    def _inner(self) -> str:
        return "".join(node if isinstance(node, str) else node.markup() for node in self._nodes)

    def _ends(self, steps: "_Path") -> bool:
        """Whether it fits the last step of a selector, and its ancestors the others."""
        is_child, tests = steps[-1]
        if not all(self._passes(*test) for test in tests):
            return False
        above = islice(self._ancestors(), 1 if is_child else None)
        return len(steps) == 1 or any(each._ends(steps[:-1]) for each in above)

    def _passes(self, mark: str, name: str, attribute: str, relation: str, value: str) -> bool:
        if attribute:
            held = self._attributes.get(attribute)
            return held is not None and (held == value if relation == "=" else held.endswith(value))
        classes = self._attributes.get("class", "").split()
        # No state such as :hover ever holds.
        return name in {"": [self._tag], ".": classes, "#": [self.id], ":": []}[mark]

    def _ancestors(self) -> Iterator["Element"]:
        if self.parentElement:
            yield self.parentElement
            yield from self.parentElement._ancestors()

    def _descendants(self) -> Iterator["Element"]:
        pending = self._nodes[::-1]
        while pending:
            if not isinstance(node := pending.pop(), str):
                yield node
                pending += reversed(node._nodes)

    def _write(self, nodes: list["Element | str"]) -> None:
        if self._former_html is None:
            self._former_html = self._inner()
        for child in self.children:
            child.parentElement = None
        self._nodes = nodes
        for child in self.children:
            child.parentElement = self

    def _replace_with(self, *nodes: "Element | str") -> None:
        if parent := self.parentElement:
            at = parent._nodes.index(self)
            parent._write([*parent._nodes[:at], *nodes, *parent._nodes[at + 1 :]])

    def _set(self, name: str, value: str | None) -> None:
        if value == self._attributes.get(name):
            return
        self._former_attributes.setdefault(name, self._attributes.pop(name, None))
        self._attributes.pop(name, None)
        if value is not None:
            self._attributes[name] = value

    def _set_style(self, name: str, value: str) -> None:
        if value:
            self._set("style", f"{self._attributes.get('style', '')};{name}:{value}".lstrip(";"))


_Path = list[tuple[bool, list[tuple[str, ...]]]]
"""For each step of a selector, whether it follows a ">", and the tests that it must pass."""


@cache
def _paths(selector: str) -> list[_Path]:
    paths = [path.strip() for path in selector.split(",")]
    if any(_STEP.sub("", path) for path in paths):
        raise ValueError(f"{selector} is no selector")
    return [
        [(bool(step[1]), _TEST.findall(step[2])) for step in _STEP.finditer(path)] for path in paths
    ]


def _detach(nodes: Iterable[Element | str]) -> None:
    for node in nodes:
        if isinstance(node, Element):
            node.remove()


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.open = [Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = self._add(tag, attrs)
        if tag not in _VOID:
            self.open.append(element)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        element = self.open.pop()
        if element._tag != tag:
            raise ValueError(f"line {self.getpos()[0]} has </{tag}> inside <{element._tag}>")
        element._closing = f"</{element._written_tag()}>"

    def handle_data(self, data: str) -> None:
        self.open[-1]._nodes.append(data)

    def handle_entityref(self, name: str) -> None:
        self.handle_data(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self.handle_data(f"&#{name};")

    def handle_decl(self, decl: str) -> None:
        self.handle_data(f"<!{decl}>")

    def _add(self, tag: str, attrs: list[tuple[str, str | None]]) -> Element:
        attributes = {name: value or "" for name, value in attrs}
        element = Element(tag, attributes, self.get_starttag_text() or "")
        self.open[-1]._nodes.append(element)
        element.parentElement = self.open[-1]
        return element


def parse(markup: str) -> Element:
    """An element with no tag, which holds the markup, less its comments."""
    parser = _Parser()
    parser.feed(markup)
    parser.close()
    return parser.open[0]
