"""A graph on the page: its title, reading, plot, legend and data."""

from collections.abc import Callable, Sequence
from functools import cache

from js import window
from pyodide.ffi import create_proxy

from game.app.lab.graphs import Axis, Graph, Series, Unit, Values, tick
from game.core.money import currency_sign
from page.dom import Js, Node, escape, js_object, listen, node
from page.plots import WHOLE_STEPS, Options, Plot, axis, theme_colour

_MARKUP = (
    '<figure><figcaption><h3></h3><p></p><button class="quiet" data-command="lab-enlarge" '
    'aria-haspopup="dialog"></button></figcaption><div class="plot" role="img"></div>'
    '<ul class="lab-legend" aria-label="Legend"></ul>'
    "<details><summary></summary><table></table></details></figure>"
)


_PIXELS_A_ZOOM = 440
DASHES: tuple[list[int], ...] = ([], [9, 3], [4, 3], [10, 3, 2, 3])
"""Each set-up's line, so that colour is not all that tells them apart."""
REFERENCE_DASH = [2, 3]
_BAND_EDGE: Options = {"stroke": "transparent", "points": {"show": False}, "spanGaps": True}
_OPACITY = {"band": 0.16, "inner band": 0.3, "bars": 0.9, "hollow bars": 0.12}


class GraphGallery:
    """Views are kept and used again, as a plot is never freed."""

    def __init__(self, element_id: str, *, fills_screen: bool = False) -> None:
        self._home, self._fills_screen = node(element_id).element, fills_screen
        self._views: list[_GraphView] = []

    def show(self, graphs: Sequence[Graph], *, is_final: bool) -> None:
        for graph in graphs[len(self._views) :]:
            self._home.insertAdjacentHTML("beforeend", _MARKUP)
            root = Node(self._home.lastElementChild)
            self._views.append(_GraphView(root, graph, self._fills_screen))
        for place, view in enumerate(self._views):
            view.root.show(place < len(graphs))
        for view, graph in zip(self._views, graphs, strict=False):
            view.show(graph, is_final=is_final)


class _GraphView:
    def __init__(self, root: Node, graph: Graph, fills_screen: bool) -> None:
        self.root, self._fills_screen = root, fills_screen
        self._graph = graph
        self._shape: object = None
        selectors = ("h3", "p", "button", ".plot", "ul", "details", "summary", "table")
        self._parts = {selector: root.find(selector) for selector in selectors}
        self._plot = Plot(self._parts[".plot"].element, self._options)
        listen(self._parts["details"].element, "toggle", lambda _: self._draw_table())

    def show(self, graph: Graph, *, is_final: bool) -> None:
        self._graph, parts = graph, self._parts
        parts["h3"].text(graph.title)
        parts["p"].text(graph.reading)
        label = f"Plot of {graph.y.label} by {graph.x.label}. {graph.reading}"
        parts[".plot"].attribute("aria-label", label)
        parts["button"].attribute("value", graph.title)
        parts["button"].html(f'Enlarge<span class="unseen"> {escape(graph.title)}</span>')
        listed = (each for each in graph.series if each.kind != "path")
        parts["ul"].html("".join(map(_legend_entry, listed)))
        parts["summary"].html(f'Data<span class="unseen"> of {escape(graph.title)}</span>')
        if is_final or parts["details"].element.open:
            self._draw_table()
        axes = graph.x, graph.y, currency_sign()
        shape = axes, len(graph.xs) == 1, [each[:3] for each in graph.series]
        self._plot.show(columns(graph), afresh=shape != self._shape)
        self._shape = shape

    def _options(self) -> Options:
        room = min(window.innerWidth, window.innerHeight) if self._fills_screen else 0
        return plot_options(self._graph, max(room / _PIXELS_A_ZOOM, 1))

    def _draw_table(self) -> None:
        headings, *rows = self._graph.table
        head = "".join(f'<th scope="col">{escape(text)}</th>' for text in headings)
        body = "".join(f"<tr><td>{'</td><td>'.join(map(escape, row))}</td></tr>" for row in rows)
        self._parts["table"].html(f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>")


def _legend_entry(series: Series) -> str:
    if series.kind in {"line", "reference"}:
        dash = DASHES[series.place or 0] if series.kind == "line" else REFERENCE_DASH
        shape = f'<path d="M0 6h28" stroke-dasharray="{" ".join(map(str, dash)) or "none"}"/>'
    else:
        shape = '<rect x="1" y="1" width="26" height="10" rx="2"/>'
    return (
        f'<li><svg viewBox="0 0 28 12" aria-hidden="true" data-place="{series.place}" '
        f'data-kind="{series.kind}">{shape}</svg>{escape(series.label)}</li>'
    )


def columns(graph: Graph) -> list[Values]:
    lines = (line for each in graph.series for line in (each.values, each.lows) if line)
    return [graph.xs, *lines]


def plot_options(graph: Graph, zoom: float = 1) -> Options:
    """`zoom` enlarges the type and the lines, so that a class can read them."""
    lines: list[Options] = [{}]
    bands = []
    for series in graph.series:
        colour = theme_colour("muted" if series.place is None else f"lab-{series.place}")
        if series.kind == "path":
            colour = theme_colour(f"path-{len(lines)}")
        if series.lows:
            bands.append({"series": [len(lines), len(lines) + 1], "fill": _wash(colour, series)})
            lines += [dict(_BAND_EDGE) for _ in range(2)]
        else:
            points = {"show": len(graph.xs) == 1}
            look = _look(series, colour)
            lines.append(
                {**look, "stroke": colour, "points": points, "width": look["width"] * zoom}
            )
    steps = [1] if graph.x.unit == "power" else WHOLE_STEPS
    space = 60 if graph.x.unit == "dollars" else 36
    return {
        "padding": [8 * zoom, 22 * zoom, 0, 0],
        "scales": {"x": {"time": False, **_scale(graph.x)}, "y": _scale(graph.y)},
        "axes": [
            _axis(graph.x, zoom, size=22 * zoom, gap=4, incrs=steps, space=space * zoom),
            _axis(graph.y, zoom, size=52 * zoom, gap=4, space=30 * zoom),
        ],
        "series": lines,
        "bands": bands,
    }


def _look(series: Series, colour: str) -> Options:
    if series.kind.endswith("bars"):
        bars = window.uPlot.paths.bars(js_object({"size": [0.85, 60]}))
        return {"paths": bars, "width": 1, "fill": _wash(colour, series)}
    if series.kind == "path":
        return {"width": 1.25}
    is_line = series.kind == "line"
    dash = DASHES[series.place or 0] if is_line else REFERENCE_DASH
    # uPlot scales widths to the screen's pixels, but not dashes.
    ratio = window.devicePixelRatio
    dashes = [length * ratio for length in dash]
    return {"width": 2 if is_line else 1.25, "dash": dashes, "spanGaps": True}


def _wash(colour: str, series: Series) -> str:
    return f"{colour.removesuffix(')')}, {_OPACITY[series.kind]})"


def _scale(of: Axis) -> Options:
    return {"range": list(of.limits)} if of.limits else {}


def _axis(of: Axis, zoom: float, **options: object) -> Options:
    return axis(zoom, label=of.label, values=_labeller(of.unit), **options)


@cache
def _labeller(unit: Unit) -> Callable[..., Js]:
    labeller: Callable[..., Js] = create_proxy(
        lambda _plot, values, *_: js_object([tick(value, unit) for value in values])
    )
    return labeller
