"""Playing cards and chips as markup. The drawings are in static/img/cards.svg."""

from functools import cache

from game.app.table.table_texts import card_text
from game.core.cards import ACE, TEN, Card
from game.core.money import CENTS

SPRITES = "static/img/cards.svg"
CARD_BACK = '<div class="card back" role="img" aria-label="face-down card"></div>'
CHIP_VALUES = (500, 100, 25, 5, 1)
_MAX_CHIPS_SHOWN = 6

# Pips as (column, row): columns 0 to 2, rows 0 to 12 from the top.
_CORNERS = ((0, 0), (2, 0), (0, 12), (2, 12))
_SIX = (*_CORNERS, (0, 6), (2, 6))
_EIGHT_IN_COLUMNS = (*_CORNERS, (0, 4), (2, 4), (0, 8), (2, 8))
_PIPS = {
    2: ((1, 0), (1, 12)),
    3: ((1, 0), (1, 6), (1, 12)),
    4: _CORNERS,
    5: (*_CORNERS, (1, 6)),
    6: _SIX,
    7: (*_SIX, (1, 3)),
    8: (*_SIX, (1, 3), (1, 9)),
    9: (*_EIGHT_IN_COLUMNS, (1, 6)),
    10: (*_EIGHT_IN_COLUMNS, (1, 2), (1, 10)),
}
_UPSIDE_DOWN = 'transform="rotate(180 50 70)"'


@cache
def card_markup(card: Card, extra_class: str = "") -> str:
    narrow = ' textLength="23" lengthAdjust="spacingAndGlyphs"' if card.rank == TEN else ""
    index = f'<text x="15" y="27"{narrow}>{card.name}</text>{_sprite(card.suit, 15, 41, 18)}'
    return (
        f'<svg class="card suit-{card.suit} {extra_class}" viewBox="0 0 100 140" role="img" '
        f'aria-label="{card_text(card)}">{index}<g {_UPSIDE_DOWN}>{index}</g>{_face(card)}</svg>'
    )


@cache
def small_card_markup(card: Card) -> str:
    """A card as a word in a line of text."""
    return f'<span class="small-card suit-{card.suit}">{card.name}</span>'


def chips_markup(cents: int) -> str:
    """A stack of the largest chips that make up the amount."""
    chips: list[int] = []
    dollars = max(cents // CENTS, 1)
    for value in CHIP_VALUES:
        count, dollars = divmod(dollars, value)
        chips += [value] * min(count, _MAX_CHIPS_SHOWN)
    stack = "".join(f'<i class="chip-{value}"></i>' for value in chips[:_MAX_CHIPS_SHOWN])
    return f'<span class="stack" aria-hidden="true">{stack}</span>'


def free_bets_markup(count: int) -> str:
    """The house's token, which is no chip of the player's."""
    times = f" ×{count}" if count > 1 else ""
    return f'<b class="free-bet">Free<i class="unseen"> bet</i>{times}</b>' if count else ""


def _face(card: Card) -> str:
    if card.rank == ACE:
        return _sprite(card.suit, 50, 70, 46)
    if card.rank > TEN:
        return f'<use href="{SPRITES}#{card.name}"/>'
    pips = []
    for column, row in _PIPS[card.rank]:
        upright = row <= 6
        x, y = 35 + 15 * column, 28 + 7 * (row if upright else 12 - row)
        pip = _sprite(card.suit, x, y, 17)
        pips.append(pip if upright else f"<g {_UPSIDE_DOWN}>{pip}</g>")
    return "".join(pips)


def _sprite(name: str, x: int, y: int, size: int) -> str:
    place = f'x="{x - size / 2}" y="{y - size / 2}" width="{size}" height="{size}"'
    return f'<use href="{SPRITES}#{name}" {place}/>'
