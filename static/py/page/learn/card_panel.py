"""The casino card on the screen, as a picture and on paper."""

from game.app.exchange.export import Export
from game.app.learn.guide import CasinoGuide
from game.app.learn.syllabus import MINE
from game.formats.casino_card import CardBlock, CasinoCard
from game.formats.chart_svg import PHONE_HEIGHT, PHONE_WIDTH
from game.strategy.chart import UP_CARDS
from game.training.sentences import PLAY_NAMES
from page.dom import in_background, node
from page.exchange.printing import Printing
from page.pictures import png_of
from page.shell import Handlers, Panel, Shell


class CardPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guide = self.app.use(CasinoGuide)
        self._drawn: Export | None = None
        shell.add(Printing).by_view["casino"] = self._guide.print_markup

    def requests(self) -> Handlers:
        return {"casino-png": lambda svg: in_background(self._draw_png(svg))}

    def draw(self) -> None:
        export = self._guide.export if self._guide.view == "card" else None
        if not export:
            return
        node("casino-card-play").show(self._guide.syllabus.choice != MINE)
        if export == self._drawn:
            return
        self._drawn, (card, _) = export, export.card
        node("casino-blocks").html("".join(map(_block_markup, card.blocks)))
        node("casino-blocks").style("--rows", sum(len(each.rows) + 1 for each in card.blocks))
        node("casino-legend").html(_legend_markup(card))

    async def _draw_png(self, svg: str) -> None:
        self.app.notify("casino-drawn", await png_of(svg, PHONE_WIDTH, PHONE_HEIGHT))


def _legend_markup(card: CasinoCard) -> str:
    """By first letter, so that it fits on a phone's screen with the card."""
    codes = {code[0]: code for code in sorted(card.codes)}
    keys = [
        f'<b class="code-{codes[letter]}">{letter}</b> {name}'
        for letter, name in PLAY_NAMES.items()
        if letter in codes
    ]
    if any(code[1:2].isalpha() for code in card.codes):
        keys.append("Small letter: if you cannot.")
    keys += card.legend.notes
    return "".join(f"<span>{each}</span>" for each in (*keys, *(f"{x}." for x in card.offers)))


def _block_markup(block: CardBlock) -> str:
    head = "".join(f'<th scope="col">{each}</th>' for each in (block.title, *UP_CARDS))
    rows = "".join(
        f'<tr><th scope="row">{label}</th>{"".join(map(_cell_markup, codes))}</tr>'
        for label, codes in block.rows
    )
    name = f"{block.title} hands, by the dealer's up card"
    return f'<table aria-label="{name}"><thead><tr>{head}</tr></thead>{rows}</table>'


def _cell_markup(code: str) -> str:
    long = " data-long" if code[2:] else ""
    return f'<td class="code-{code}"{long}>{code}</td>'
