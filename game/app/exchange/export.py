"""The chart on screen as each kind of file, and the dialog that hands those over."""

from dataclasses import dataclass
from functools import partial

from game.analysis.wording import edge_text
from game.app.edge.edge import Edge
from game.app.loop.feature import Commands, Feature
from game.app.rules.rule_texts import rules_summary
from game.app.state import State
from game.core.errors import unknown
from game.core.rules import Rules
from game.formats.casino_card import CasinoCard, casino_card
from game.formats.chart_caption import Caption, file_stem, one_line, write_chart_markdown
from game.formats.chart_csv import write_chart_csv
from game.formats.chart_json import ChartDocument, write_chart_json
from game.formats.chart_svg import COLOURS, GREYS, card_svg, sheet_svg
from game.strategy.chart import Chart

MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "md": "text/markdown",
    "svg": "image/svg+xml",
}
_PEEKS = {"ace_and_ten": "peek under ace or ten", "ace": "peek under an ace only"}
DIALOG = "export-dialog"


@dataclass(frozen=True, slots=True)
class Export:
    chart: Chart
    name: str
    rules: Rules
    ev: float | None
    """Of this very chart under these rules, or None if that is not known."""
    in_colour: bool = True

    @property
    def caption(self) -> Caption:
        return Caption(
            one_line(self.name) or "Strategy chart",
            rules_in_full(self.rules),
            "Edge not worked out" if self.ev is None else edge_text(self.ev, 3),
        )

    @property
    def card(self) -> tuple[CasinoCard, Caption]:
        return casino_card(self.chart, self.rules), self.caption

    def file_name(self, extension: str) -> str:
        return f"{file_stem(self.name)}.{extension}"

    def text(self, extension: str) -> str:
        match extension:
            case "csv":
                return write_chart_csv(self.chart)
            case "json":
                name = self.caption.name
                return write_chart_json(ChartDocument(self.chart, name, self.rules, self.ev))
            case "md":
                return write_chart_markdown(self.chart, self.caption)
            case "svg":
                shades = COLOURS if self.in_colour else GREYS
                return sheet_svg(self.chart, self.rules, self.caption, shades)
        raise unknown("format", extension, MEDIA_TYPES)

    def print_markup(self) -> str:
        """The chart above its wallet card, for one sheet of A4 or Letter."""
        return sheet_svg(self.chart, self.rules, self.caption, GREYS) + card_svg(*self.card)


def rules_in_full(rules: Rules) -> str:
    """Every rule that the edge depends on."""
    totals = "any total" if rules.double_on == "any" else rules.double_on
    doubling = f"double {totals} on {'any number of' if rules.double_any_cards else 'two'} cards"
    after_split = "double after split" if rules.double_after_split else "no double after split"
    if rules.double_on == "none":
        doubling = after_split = ""  # The summary says so.
    words = [
        rules_summary(rules),
        _PEEKS.get(rules.peek, ""),
        "no surrender" if rules.surrender == "none" else "",
        doubling,
    ]
    if rules.max_hands == 1:
        words.append("no splitting")
    else:
        words += [
            f"split by {rules.split_by} to {rules.max_hands} hands",
            after_split,
            "resplit aces" if rules.resplit_aces else "no resplitting aces",
            "hit split aces" if rules.hit_split_aces else "one card to split aces",
            "blackjack counts after a split" if rules.blackjack_after_split else "",
        ]
    return ", ".join(filter(None, words))


class Exporting(Feature):
    def __init__(self, state: State) -> None:
        self.title = ""
        self.is_grey = False
        self.status = ""
        self._state, self._screen, self._edge = state, state.screen, state.use(Edge)

    def commands(self) -> Commands:
        return {
            "open-export": self._open,
            "export-title": partial(setattr, self, "title"),
            "export-grey": partial(setattr, self, "is_grey"),
            "export": self._download,
            "export-png": lambda: self._screen.request("draw-png", self.current.text("svg")),
            "export-drawn": self._download_png,
            "copy-markdown": lambda: self._screen.request(
                "copy", self.current.text("md"), "export-copied"
            ),
            "export-copied": self._tell_of_copy,
            "print": partial(self._screen.request, "print"),
        }

    @property
    def current(self) -> Export:
        """Its edge is that of this very chart under these rules, or else is left out."""
        editor, analysis = self._state.editor, self._edge.analysis
        name = self.title if DIALOG in self._screen.dialogs else editor.name
        ev = analysis.ev if analysis else None
        return Export(editor.chart, name, editor.rules, ev, in_colour=not self.is_grey)

    def _open(self) -> None:
        self.title, self.status = self._state.editor.name, ""
        self._screen.open(DIALOG)

    def _download(self, extension: str) -> None:
        self._save(extension, self.current.text(extension), MEDIA_TYPES[extension])

    def _download_png(self, content: bytes | None) -> None:
        if content is None:
            self.status = "The browser could not draw the picture. Download the SVG instead."
        else:
            self._save("png", content, "image/png")

    def _save(self, extension: str, content: str | bytes, media_type: str) -> None:
        name = self.current.file_name(extension)
        self._screen.download(name, content, media_type)
        self.status = f"Downloaded {name}."

    def _tell_of_copy(self, is_copied: bool) -> None:
        refusal = "The browser would not copy it. Download the Markdown instead."
        self.status = "Copied the Markdown table." if is_copied else refusal
