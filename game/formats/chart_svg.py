"""A chart as SVG: a sheet of every cell, and its casino card. Lengths are millimetres."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from game.core.rules import Rules
from game.formats.casino_card import CardBlock, CasinoCard, LabelledRows, two_cards
from game.formats.chart_caption import Caption, Legend, switch_lines
from game.strategy.chart import (
    CODE_COLOURS,
    FREE_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UP_CARDS,
    Chart,
    plain_row,
)
from game.strategy.lookup import rows_at

SHEET_WIDTH, SHEET_HEIGHT = 186, 154
CARD_WIDTH, CARD_HEIGHT = 54, 85.6
"""One face, the size of a bank card."""
PHONE_WIDTH, PHONE_HEIGHT = 88, 156
"""It fits above the wallet card on one sheet of Letter."""

_SHEET_MARGIN, _SHEET_ROW, _SHEET_TOP, _GUTTER = 5, 5.2, 26, 6
_LEGEND_COLUMNS, _RULE_LINES = 5, 3
_CARD_MARGIN, _CARD_TYPE, _CARD_LINE, _TALLEST_CARD_ROW = 2.5, 1.9, 2.3, 5.6
_CUT_MARGIN = 6
_INK, _PAPER, _GRID = "#000", "#fff", "#777"
_BOLD = 700
_LABEL_COLUMNS = 1.7


class Shade(NamedTuple):
    fill: str
    ink: str = _INK
    boxed: bool = False


Shades = Mapping[str, Shade]
"""The shade of each code, by its first letter."""

COLOURS: Shades = {
    "H": Shade("#f3f4f1"),
    **{letter: Shade(*colours) for letter, colours in CODE_COLOURS.items()},
    "N": Shade(_PAPER, "#666"),
}
GREYS: Shades = {
    "H": Shade(_PAPER),
    "S": Shade("#d4d4d4"),
    "D": Shade("#686868", _PAPER),
    "P": Shade(_INK, _PAPER),
    "R": Shade(_PAPER, boxed=True),
    "N": Shade(_PAPER, "#666"),
}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def sheet_svg(chart: Chart, rules: Rules, caption: Caption, shades: Shades) -> str:
    """Any free or doubled rows that the table uses take a third column."""
    name, left, width = caption.name, _SHEET_MARGIN, SHEET_WIDTH - 2 * _SHEET_MARGIN
    hands = rows_at(rules)
    further = hands[len(ROWS) :]
    columns, gutter = (3, _GUTTER / 3) if further else (2, _GUTTER)
    step = (width + gutter) / columns
    hard = Box(left, _SHEET_TOP, step - gutter, _SHEET_ROW)
    soft = hard._replace(x=left + step)
    pairs = soft._replace(y=soft.y + (len(SOFT_ROWS) + 1.3) * _SHEET_ROW)
    notes = [
        *_wrapped(["Find your hand on the left", "and the dealer's card on top."], hard.width, 2.8),
        ". ".join(switch_lines(chart)) + ".",
    ]
    size = 2.8
    while len(lines := _wrapped(_phrases(caption.rules), width, size)) > _RULE_LINES:
        size -= 0.1
    elements = [
        _heading(name, Box(left, 5, width - 62, 6.4), 3),
        _text(caption.edge, left + width, 8.5, 4.2, font_weight=_BOLD, text_anchor="end"),
        *_paragraph(lines, left, 13.4, size, 3.8),
        *_block("Hard", _rows(chart, HARD_ROWS), hard, shades),
        *_block("Soft", _rows(chart, SOFT_ROWS), soft, shades),
        *_block("Pair", _rows(chart, PAIR_ROWS), pairs, shades),
        *_paragraph(notes, left, 135.5 - 4.4 * len(notes), 2.8, 4.4),
    ]
    if further:
        height = pairs.y + (len(PAIR_ROWS) + 1) * _SHEET_ROW - hard.y
        elements += _further(chart, further, hard._replace(x=soft.x + step, height=height), shades)
    legend = Legend.of((hand, chart.row(hand)) for hand in hands)
    for at, (code, meaning) in enumerate(legend.meanings.items()):
        line, column = divmod(at, _LEGEND_COLUMNS)
        box = Box(left + column * (width - 8) / _LEGEND_COLUMNS, 139 + line * 4.8, 5.4, 4)
        elements += [_code_cell(code, box, shades), _text(meaning, box.x + 6.4, box.y + 2, 2.3)]
    if legend.notes:
        elements.append(_text(" ".join(legend.notes), left, 150.4, 2.5))
    return _picture(f"{name}. {caption.edge}.", SHEET_WIDTH, SHEET_HEIGHT, elements)


def _further(chart: Chart, hands: Sequence[str], column: Box, shades: Shades) -> list[str]:
    """A heading, and the hard and soft rows under it, which fill the column."""
    heading = "A split hand on a free bet" if hands[0] in FREE_ROWS else "After a double"
    hard = [hand for hand in hands if plain_row(hand) in HARD_ROWS]
    height = (column.height - _SHEET_ROW) / (len(hands) + 2.3)
    first = column._replace(y=column.y + _SHEET_ROW, height=height)
    second = first._replace(y=first.y + (len(hard) + 1.3) * height)
    middle = column.x + column.width * 0.57, column.y + _SHEET_ROW / 2
    return [
        _text(heading, *middle, 3, font_weight=_BOLD, text_anchor="middle"),
        *_block("Hard", _rows(chart, hard), first, shades),
        *_block("Soft", _rows(chart, hands[len(hard) :]), second, shades),
    ]


def phone_svg(card: CasinoCard, caption: Caption) -> str:
    """The whole card in one column, in the shape of a phone's screen."""
    name, left, width = caption.name, _SHEET_MARGIN, PHONE_WIDTH - 2 * _SHEET_MARGIN
    notes = _wrapped([*_legend(card), *_offers(card)], width, 2.7)
    rules = _wrapped(_phrases(f"{caption.rules}."), width, 2.1)
    rules_top = PHONE_HEIGHT - 4 - 2.7 * len(rules)
    notes_top = rules_top - 1 - 3.5 * len(notes)
    elements = [
        _heading(name, Box(left, 4, width, 5), 3),
        _text(caption.edge, left, 12, 3.2),
        *_paragraph(notes, left, notes_top, 2.7, 3.5),
        *_paragraph(rules, left, rules_top, 2.1, 2.7),
    ]
    top = 15.0
    height = (notes_top - top) / sum(len(each.rows) + 1.3 for each in card.blocks)
    for title, rows in card.blocks:
        elements += _block(title, rows, Box(left, top, width, height), COLOURS)
        top += (len(rows) + 1.3) * height
    return _picture(f"{name}. {caption.edge}.", PHONE_WIDTH, PHONE_HEIGHT, elements)


def card_svg(card: CasinoCard, caption: Caption) -> str:
    """Two faces side by side, in black and white, with marks for the cuts and the fold."""
    outline = Box(_CUT_MARGIN, _CUT_MARGIN, 2 * CARD_WIDTH, CARD_HEIGHT)
    front = Box(
        outline.x + _CARD_MARGIN,
        outline.y + _CARD_MARGIN,
        CARD_WIDTH - 2 * _CARD_MARGIN,
        CARD_HEIGHT - 2 * _CARD_MARGIN,
    )
    elements = [
        *_marks(outline),
        *_front(card, caption, front),
        *_back(card, front._replace(x=front.x + CARD_WIDTH)),
    ]
    width, height = (side + 2 * _CUT_MARGIN for side in outline[2:])
    return _picture(f"Wallet card: {caption.name}", width, height, elements)


def _front(card: CasinoCard, caption: Caption, face: Box) -> list[str]:
    foot, foot_top = _foot(_phrases(f"{caption.rules}.") + _offers(card), face)
    top = face.y + 7.5
    table = face._replace(y=top, height=foot_top - top)
    return [
        _heading(caption.name, face._replace(height=3.4), 2.3),
        _text(caption.edge, face.x, face.y + 5.3, 2.5),
        *_stack([card.hard, *filter(None, [card.further])], table),
        *foot,
    ]


def _back(card: CasinoCard, face: Box) -> list[str]:
    foot, foot_top = _foot(_legend(card), face)
    return [*_stack([card.soft, card.pairs], face._replace(height=foot_top - face.y)), *foot]


def _stack(blocks: Sequence[CardBlock], room: Box) -> list[str]:
    """A face's tables, one below another."""
    lines = sum(len(each.rows) + 1.2 for each in blocks) - 0.2
    row, elements = room._replace(height=min(_TALLEST_CARD_ROW, room.height / lines)), []
    for title, rows in blocks:
        elements += _block(title, rows, row, GREYS)
        row = row._replace(y=row.y + (len(rows) + 1.2) * row.height)
    return elements


def _legend(card: CasinoCard) -> list[str]:
    meanings, notes = card.legend
    codes = [f"{code} = {meaning.lower()}." for code, meaning in meanings.items()]
    return codes + " ".join(notes).split()


def _offers(card: CasinoCard) -> list[str]:
    return [f"{line}." for line in card.offers]


def _foot(phrases: list[str], face: Box) -> tuple[list[str], float]:
    """Small print at the bottom of a face, and how far down the table above it may reach."""
    lines = _wrapped(phrases, face.width, _CARD_TYPE)
    top = face.y + face.height - len(lines) * _CARD_LINE
    return _paragraph(lines, face.x, top, _CARD_TYPE, _CARD_LINE), top - 1


def _marks(card: Box) -> list[str]:
    right, bottom = card.x + card.width, card.y + card.height
    cuts = [f"M{x:g} 1v4M{x:g} {bottom + 1:g}v4" for x in (card.x, right)]
    cuts += [f"M1 {y:g}h4M{right + 1:g} {y:g}h4" for y in (card.y, bottom)]
    fold = f"M{card.x + CARD_WIDTH:g} 1V{bottom + 5:g}"
    return [
        _rectangle(card, "none", "#aaa", 0.1),
        f'<path d="{"".join(cuts)}" stroke="{_INK}" stroke-width="0.2"/>',
        f'<path d="{fold}" stroke="{_INK}" stroke-width="0.12" stroke-dasharray="1 1"/>',
        _text("Print at 100%. Cut at the corner marks.", card.x + 2, 3, 2.3),
        _text("Fold on the dashed line.", card.x + CARD_WIDTH + 2, 3, 2.3),
    ]


def _phrases(sentence: str) -> list[str]:
    return sentence.replace(", ", ",\n").splitlines()


def _rows(chart: Chart, hands: Sequence[str]) -> LabelledRows:
    return [(two_cards(x) if x in PAIR_ROWS else x.split()[-1], chart.row(x)) for x in hands]


def _picture(title: str, width: float, height: float, elements: Sequence[str]) -> str:
    """It uses no style sheet or script, so it looks the same in a file and inside a page."""
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:g}mm" '
        f'height="{height:g}mm" viewBox="0 0 {width:g} {height:g}" '
        'font-family="Inter, Helvetica, Arial, sans-serif" text-rendering="geometricPrecision">'
    )
    paper = _rectangle(Box(0, 0, width, height), _PAPER)
    return "\n".join([head, f"<title>{escape(title)}</title>", paper, *elements, "</svg>\n"])


def _rectangle(box: Box, fill: str, stroke: str = "none", thickness: float = 0) -> str:
    return (
        f'<rect x="{box.x:.2f}" y="{box.y:.2f}" width="{box.width:.2f}" height="{box.height:.2f}" '
        f'fill="{fill}" stroke="{stroke}" stroke-width="{thickness:g}"/>'
    )


def _text(words: str, x: float, middle: float, size: float, **attributes: object) -> str:
    more = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    place = f'x="{x:.2f}" y="{middle + 0.36 * size:.2f}" font-size="{size:.2f}"'
    return f"<text {place}{more}>{escape(words)}</text>"


def _heading(words: str, box: Box, smallest: float) -> str:
    """Bold text that fills the height of `box`. If too wide, it is shrunk and then cut short."""
    size = max(smallest, min(box.height, box.width / max(_width(words), 1)))
    while size == smallest and _width(words) * size > box.width:
        words = words[:-2] + "…"
    return _text(words, box.x, box.y + box.height / 2, size, font_weight=_BOLD)


def _wrapped(phrases: Sequence[str], width: float, size: float) -> list[str]:
    """Lines that break only between phrases."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and _width(f"{lines[-1]} {phrase}") * size * 0.88 <= width:
            lines[-1] += f" {phrase}"
        else:
            lines.append(phrase)
    return lines


def _paragraph(lines: Sequence[str], x: float, top: float, size: float, step: float) -> list[str]:
    return [_text(line, x, top + (at + 0.5) * step, size) for at, line in enumerate(lines)]


def _code_cell(code: str, box: Box, shades: Shades) -> str:
    shade, size = shades[code[0]], min(0.66 * box.height, 0.56 * box.width)
    if code[-1].isdigit():
        size = min(size, 0.9 * box.width / _width(code))
    frame = ""
    if shade.boxed:
        line = min(0.065 * box.width, 0.09 * box.height)
        inner = Box(box.x + line / 2, box.y + line / 2, box.width - line, box.height - line)
        frame = _rectangle(inner, "none", shade.ink, line)
    weight = 400 if code in {"H", "N"} else _BOLD
    x, y = box.x + box.width / 2, box.y + box.height / 2
    label = _text(code, x, y, size, fill=shade.ink, font_weight=weight, text_anchor="middle")
    return _rectangle(box, shade.fill, _GRID, 0.12) + frame + label


def _block(title: str, rows: LabelledRows, first: Box, shades: Shades) -> list[str]:
    """A table: the up cards fill the box `first`, and each row takes such a box below it."""
    width = first.width / (len(UP_CARDS) + _LABEL_COLUMNS)
    left, size = first.x + _LABEL_COLUMNS * width, min(0.66 * first.height, 0.58 * width)

    def label(words: str, x: float, line: int, anchor: str) -> str:
        middle = first.y + (line + 0.5) * first.height
        # A long label may reach a little into the margin.
        fitted = min(size, 2.1 * width / _width(words)) if anchor == "end" else size
        return _text(words, x, middle, fitted, font_weight=_BOLD, text_anchor=anchor)

    elements = [label(up, left + (at + 0.5) * width, 0, "middle") for at, up in enumerate(UP_CARDS)]
    for line, (name, codes) in enumerate([(title, ()), *rows]):
        elements.append(label(name, left - width / 6, line, "end"))
        top = first.y + line * first.height
        elements += [
            _code_cell(code, Box(left + at * width, top, width, first.height), shades)
            for at, code in enumerate(codes)
        ]
    return elements


def _width(words: str) -> float:
    """A generous estimate for bold type, in ems: the font is the viewer's."""
    return sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%…" or letter > "\u024f":
        return 1.05
    if letter in " ,.:;'|iljtfr":
        return 0.34
    return 0.76 if letter.isupper() else 0.64
