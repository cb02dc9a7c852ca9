"""Markup that the plan and its comparisons share."""

from game.planning.wording import FigureRow
from game.simulation.estimates import tone
from page.dom import node


def figure_markup(row: FigureRow | None) -> str:
    """A figure over its band. It takes the same room while there is none."""
    value = row.value if row else "\N{EN DASH}"
    band = row.band if row and row.band != value else ""
    return f'<b class="{tone(value)}">{value}</b> <small>{band or "&nbsp;"}</small>'


def draw_status(view: str, progress: float | None, text: str, *, is_stalled: bool) -> None:
    node(f"{view}-progress").show(progress is not None)
    node(f"{view}-progress").attribute("value", progress and f"{progress:.3f}")
    node(f"{view}-status").text(text)
    node(f"{view}-retry").show(is_stalled)
