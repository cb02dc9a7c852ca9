"""Playing cards and chips as markup. The court cards' drawings are in static/img/cards.svg.

A browser styles and lays out every element of every card, so all the pips that are one way up
share a path.
"""

from collections.abc import Iterable
from functools import cache

from game.app.table.table_texts import card_text
from game.core.cards import ACE, TEN, Card
from game.core.money import CENTS

SPRITES = "static/img/cards.svg"
CARD_BACK = '<div class="card back" role="img" aria-label="face-down card"></div>'
CHIP_VALUES = (500, 100, 25, 5, 1)
_MAX_CHIPS_SHOWN = 6

# Each is 20 high, and is drawn in relative steps from its centre.
_CLUB_LEAF = "a4.3 4.3 0 0 1 8.6 0 4.3 4.3 0 0 1-8.6 0z"
_SUIT_PATHS = {
    "s": "m0-9.5c-2 4-8.5 7-8.5 11.5a4 4 0 0 0 7.5 2c0 2.5-.8 4.2-2.3 5.5h6.6"
    "c-1.5-1.3-2.3-3-2.3-5.5a4 4 0 0 0 7.5-2c0-4.5-6.5-7.5-8.5-11.5z",
    "h": "m0 9.5c-2.5-4.5-9-8.5-9-13.5a4.6 4.6 0 0 1 9-1.3 4.6 4.6 0 0 1 9 1.3c0 5-6.5 9-9 13.5z",
    "d": "m0-10q3.4 5.5 8 10-4.6 4.5-8 10-3.4-5.5-8-10 4.6-4.5 8-10z",
    "c": f"m-4.3-5{_CLUB_LEAF}m-5.1 6.8{_CLUB_LEAF}m10.2 0{_CLUB_LEAF}"
    "m-2.3-3.8h3l-.5 5c0 3 .8 5.2 2.3 6.5h-6.6c1.5-1.3 2.3-3.5 2.3-6.5z",
}
_SUIT_HEIGHT = 20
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
    index = f'<text x="15" y="27"{narrow}>{card.name}</text>'
    index += _pips(card.suit, [(15, 41)], 18)
    upright, turned = _face(card)
    return (
        f'<svg class="card suit-{card.suit} {extra_class}" viewBox="0 0 100 140" role="img" '
        f'aria-label="{card_text(card)}">{index}{upright}'
        f"<g {_UPSIDE_DOWN}>{index}{turned}</g></svg>"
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


def _face(card: Card) -> tuple[str, str]:
    """What is drawn upright, and what upside down."""
    if card.rank == ACE:
        return _pips(card.suit, [(50, 70)], 46), ""
    if card.rank > TEN:
        return f'<use href="{SPRITES}#{card.name}"/>', ""
    places = [(35 + 15 * column, row) for column, row in _PIPS[card.rank]]
    upper = [(x, 28 + 7 * row) for x, row in places if row <= 6]
    lower = [(x, 28 + 7 * (12 - row)) for x, row in places if row > 6]
    return _pips(card.suit, upper, 17), _pips(card.suit, lower, 17)


def _pips(suit: str, centres: Iterable[tuple[int, int]], height: int) -> str:
    scale = height / _SUIT_HEIGHT
    path = "".join(f"M{x / scale:.2f} {y / scale:.2f}{_SUIT_PATHS[suit]}" for x, y in centres)
    return f'<path transform="scale({scale})" d="{path}"/>'
