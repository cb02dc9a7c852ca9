"""How charts and results show themselves: as text at a prompt, and as HTML in a notebook.

The HTML has inline styles only, and takes its text colour from the notebook, so that it suits
light and dark themes alike. Every piece of text is escaped.
"""

from collections.abc import Mapping, Sequence

from game.core.money import MINUS

Row = dict[str, str | int | float | bool | None]
"""A row of plain values, as `pandas.DataFrame` and `csv.DictWriter` take them."""
Table = Sequence[Sequence[str]]
"""The headings, then the rows. The first column labels the rows."""

MARK = "*"
"""Follows the code in a chart's cell that is a mistake."""

_SMALLEST_SHOWN = 6
_CARD_HEADING = len("10")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})
_CELL = "padding:.2em .6em;border:0;border-bottom:1px solid #8884;background:none"
_CODE = "text-align:center;padding:.2em 0;min-width:2.1em"
_MARKED = "font-weight:700;outline:2px solid;outline-offset:-3px"
_TABLE = "border-collapse:collapse;margin:0;width:auto;color:inherit;table-layout:auto"
_TABLES = "display:flex;flex-wrap:wrap;gap:1em 2em;align-items:flex-start;margin:.5em 0"


class Summary:
    """A title, tables and notes. A chart passes `colours`: a fill and an ink for each code.

    A `link` is its words and its address. Only the HTML has it.
    """

    def __init__(
        self,
        title: str,
        tables: Sequence[Table] = (),
        notes: Sequence[str] = (),
        colours: Mapping[str, tuple[str, str]] | None = None,
        link: tuple[str, str] | None = None,
    ) -> None:
        self._title, self._tables, self._notes = title, tables, notes
        self._colours, self._link = colours or {}, link

    def text(self) -> str:
        blocks = [self._title, *map(_aligned, self._tables), "\n".join(self._notes)]
        return "\n\n".join(filter(None, blocks))

    def html(self) -> str:
        tables = "".join(map(self._table, self._tables))
        notes = (_element("div", "font-size:.9em;opacity:.8", _escape(n)) for n in self._notes)
        parts = (
            _element("div", "font-weight:600", _escape(self._title)),
            _element("div", _TABLES, tables),
            *notes,
            _anchor(*self._link) if self._link else "",
        )
        return _element("div", "font-variant-numeric:tabular-nums", "".join(parts))

    def _table(self, table: Table) -> str:
        is_card = bool(self._colours) and all(len(each) <= _CARD_HEADING for each in table[0][1:])
        align = _CODE if is_card else "text-align:right"
        head, *body = (
            _element("tr", "background:none", self._cells(row, align, is_head=not number))
            for number, row in enumerate(table)
        )
        return _element("table", _TABLE, f"<thead>{head}</thead><tbody>{''.join(body)}</tbody>")

    def _cells(self, row: Sequence[str], align: str, *, is_head: bool) -> str:
        label, *cells = row
        style = f"{_CELL};font-weight:{600 if is_head else 400}"
        html = [_element("th", f"{style};text-align:left", _escape(label))]
        for cell in cells:
            look = f"{style};{align}"
            if colours := self._colours.get(cell.removesuffix(MARK)):
                look += ";background:{};color:{}".format(*colours)
            if self._colours and cell.endswith(MARK):
                look += f";{_MARKED}"
            html.append(_element("th" if is_head else "td", look, _escape(cell)))
        return "".join(html)


class Displayed:
    """Gives a class its `repr` and its notebook display, both from its `_summary`."""

    __slots__ = ()

    def _summary(self) -> Summary:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()


def percent(share: float, places: int = 2) -> str:
    """Such as "−0.41%", with a true minus sign."""
    return f"{share * 100:.{places}f}%".replace("-", MINUS)


def signed_percent(share: float, places: int = 2) -> str:
    """A result of the player's, such as "+0.85%" or "−0.41%"."""
    return f"+{percent(share, places)}" if share > 0 else percent(share, places)


def signed(number: float, places: int) -> str:
    """Such as "+0.25" or "−0.50"."""
    return f"{number:+z,.{places}f}".replace("-", MINUS)


def points(share: float, *, signed: bool = False) -> str:
    """A share as percentage points: two decimals, or more if needed to show two digits."""
    size = abs(share) * 100
    places = 2
    while size and places < _SMALLEST_SHOWN and size < 10 ** (1 - places) * 0.995:
        places += 1
    if size and not round(size, places):
        return f"under {10**-_SMALLEST_SHOWN:f}"
    sign = MINUS if share < 0 else "+" if signed and share else ""
    return f"{sign}{size:.{places}f}"


def _aligned(table: Table) -> str:
    """Columns are at least two wide, so that a chart's all have one width."""
    first, *widths = (max(2, *map(len, column)) for column in zip(*table, strict=True))
    lines = ([label.ljust(first), *map(str.rjust, cells, widths)] for label, *cells in table)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _anchor(words: str, address: str) -> str:
    return f'<a href="{address.translate(_ESCAPES)}" target="_blank">{_escape(words)}</a>'


def _element(tag: str, style: str, html: str) -> str:
    return f'<{tag} style="{style}">{html}</{tag}>'


def _escape(text: str) -> str:
    """Notebooks take text between two dollar signs for a formula, unless a tag parts them."""
    return text.translate(_ESCAPES).replace("$", "<span>$</span>")
