"""A chart, its rules and a deal, as the letters and digits of a link's fragment.

docs/reference/formats.md gives the layout. The values are the digits of one mixed-radix number, in
the order of the frozen lists in `link_layout`, so a link never depends on today's rules and codes.
"""

import json
import zlib
from binascii import crc32
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from game.core.cards import Card, parse_cards
from game.core.codec import Data, dump, load
from game.core.errors import InputError
from game.core.rules import CHOICES, Rules
from game.core.seats import Seats, as_seats
from game.formats import link_layout as layout
from game.formats.chart_data import dump_chart, load_chart
from game.formats.named_chart import tidy_name
from game.formats.named_counter import NamedCounter
from game.strategy.chart import Chart

T = TypeVar("T")
MAX_CARDS = 52
MAX_NAME_BYTES = 48
MAX_QUESTION = 500
"""In characters."""

VERSION = 3
"""Version 1 has no JSON part, and version 2 has no rules in it."""

_MARK = "up"
_ALPHABET = digits + ascii_uppercase + ascii_lowercase
_SIZE_WIDTH, _CHECK_WIDTH = 2, 6
_VERSION_END = len(_MARK) + 1
_HEAD = _VERSION_END + _SIZE_WIDTH
_LONGEST_ANCHOR = 40
# Radices. The preset and each rule take at least `_CHOICE`, however few their values are.
_CHOICE, _COUNT, _BYTE, _SEEDS = 8, 64, 256, 2**53
_PACKED_EXTRAS, _UNPACKED_EXTRAS = 2560, 100_000
"""Limits in bytes. The first keeps a link within the length that its frame can state."""
_UNKNOWN = "It holds a value that this Upcard does not know. Reload the page to update it."
_AGAIN = "Ask for it again, and copy all of it."


@dataclass(frozen=True, slots=True)
class Link:
    chart: Chart
    rules: Rules
    preset: str
    name: str = ""
    seed: int | None = None
    cards: tuple[Card, ...] = ()
    question: str = ""
    lab: Data | None = None
    """The Lab's settings. Whoever uses them must check them."""
    hand: Data | None = None
    """The calculator's position. Whoever uses it must check it."""
    counter: NamedCounter | None = None
    seats: Seats = ()
    """Who is dealt the link's cards. A deal without seats is for one player alone."""
    others: str = "basic"
    """The other players' chart. Whoever uses it must check it."""


def fitted_name(name: str) -> str:
    """As much of a name as a link has room for."""
    data = name.encode()
    if len(data) <= MAX_NAME_BYTES:
        return name
    return data[: MAX_NAME_BYTES - len("…".encode())].decode(errors="ignore") + "…"


def write_link(link: Link) -> str:
    """The fragment, without its "#"."""
    if len(link.cards) > MAX_CARDS:
        raise InputError(f"A link can stack {MAX_CARDS} cards, not {len(link.cards):,}.")
    if (length := len(link.question)) > MAX_QUESTION:
        raise InputError(f"A question can have {MAX_QUESTION} characters, not {length:,}.")
    link.rules.pack.check(link.cards)
    number = 0
    for value, radix in reversed(list(_digits(link))):
        number = number * radix + value
    return frame(_spell(number))


def frame(body: str, version: int = VERSION) -> str:
    """Every version keeps this frame, so that an older Upcard can tell newer from damaged."""
    size = _HEAD + len(body) + _CHECK_WIDTH
    text = _MARK + _spell(version) + _spell(size, _SIZE_WIDTH) + body
    return text + _checksum(text)


def read_link(fragment: str) -> Link | None:
    """None for a fragment that was never a link, such as "#table"."""
    text = "".join(unquote(fragment.removeprefix("#")).split())
    # Chat apps take a sentence's closing punctuation for part of the address.
    text = text.rstrip("".join(set(text) - set(_ALPHABET)))
    known = {_MARK + _spell(version): version for version in range(1, VERSION + 1)}
    version = known.get(text[:_VERSION_END])
    if not text or not (version or _MARK.startswith(text) or len(text) > _LONGEST_ANCHOR):
        return None
    _check_frame(text)
    if version is None:
        raise InputError("A newer Upcard made it. Reload the page to update this one.")
    try:
        link, rules = _read_body(_Digits(_number(text[_HEAD:-_CHECK_WIDTH])), version)
    except (InputError, ValueError, IndexError, RecursionError, zlib.error):
        raise InputError(_UNKNOWN) from None
    # Each rule is known by now, so an error here names what cannot go together.
    link = replace(link, rules=Rules.from_dict(rules))
    link.rules.pack.check(link.cards)
    return link


def _check_frame(text: str) -> None:
    altered = InputError(f"It has been altered on its way here. {_AGAIN}")
    if len(text) > len(_ALPHABET) ** _SIZE_WIDTH or not set(text) <= set(_ALPHABET):
        raise altered
    if len(text) < _HEAD + _CHECK_WIDTH or text[-_CHECK_WIDTH:] != _checksum(text[:-_CHECK_WIDTH]):
        if len(text) < _HEAD or len(text) < _number(text[_HEAD - _SIZE_WIDTH : _HEAD]):
            raise InputError(f"It has been cut short: part of it is missing. {_AGAIN}")
        raise altered


class _Company(NamedTuple):
    seats: str
    others: str


@dataclass(frozen=True, slots=True)
class _Extras:
    """The link's JSON part. Only what is there is written."""

    question: str = ""
    lab: Data | None = None
    hand: Data | None = None
    counter: NamedCounter | None = None
    table: _Company | None = None
    rules: dict[str, Any] | None = None
    """Those that the digits cannot hold."""
    rows: dict[str, str] | None = None
    """Likewise the chart's: its free and doubled rows, and any with a code such as S4."""


def _digits(link: Link) -> Iterator[tuple[int, int]]:
    """Each value with its radix, least significant first."""
    chart, rules = dump_chart(link.chart), link.rules.to_dict()
    rows = chart["rows"]
    for hand, codes in layout.ROWS.items():
        fits = set(rows[hand].split()) <= set(codes)
        held = rows.pop(hand).split() if fits else [codes[0]] * len(layout.UP_CARDS)
        yield from (_digit(code, codes) for code in held)
    yield from ((chart[name], 2) for name in layout.SWITCHES)
    yield _digit(link.preset, layout.PRESETS, _CHOICE)
    read_back = Rules().to_dict()
    for key, values in layout.RULES_2.items():
        read_back[key] = rules[key] if rules[key] in values else values[0]
        yield _digit(read_back[key], values, _CHOICE)
    yield link.seed is not None, 2
    if link.seed is not None:
        yield link.seed, _SEEDS
    yield len(link.cards), _COUNT
    yield from (_digit(str(card), layout.CARDS) for card in link.cards)
    yield from _bytes(fitted_name(link.name).encode(), _COUNT)
    table = _Company(" ".join(link.seats), link.others) if link.seats else None
    further = {key: value for key, value in rules.items() if value != read_back[key]}
    extras = _Extras(link.question, link.lab, link.hand, link.counter, table, further, rows)
    yield from _bytes(_pack(extras), _PACKED_EXTRAS)


def _read_body(body: "_Digits", version: int) -> tuple[Link, Data]:
    """The reverse of `_digits`. The rules come apart from the link, not yet checked as a mix."""
    rows = {
        hand: " ".join(body.pick(codes) for _ in layout.UP_CARDS)
        for hand, codes in layout.ROWS.items()
    }
    switches = {name: bool(body.take(2)) for name in layout.SWITCHES}
    preset = body.pick(layout.PRESETS, _CHOICE)
    rule_digits = layout.RULES_1 if version == 1 else layout.RULES_2
    rules = {key: body.pick(values, _CHOICE) for key, values in rule_digits.items()}
    seed = body.take(_SEEDS) if body.take(2) else None
    cards = [body.pick(layout.CARDS) for _ in range(body.take(_COUNT))]
    name = body.take_bytes(_COUNT)
    extras = _Extras() if version == 1 else _unpack(body.take_bytes(_PACKED_EXTRAS))
    sizes = (
        (len(cards), MAX_CARDS),
        (len(name), MAX_NAME_BYTES),
        (len(extras.question), MAX_QUESTION),
    )
    if body.rest or any(size > most for size, most in sizes):
        raise ValueError(body.rest)
    for key, value in (extras.rules or {}).items():
        if value not in CHOICES.get(key, ()):
            raise ValueError(key)
    link = Link(
        load_chart({"rows": rows | (extras.rows or {}), **switches}),
        Rules(),
        preset,
        tidy_name(name.decode()),
        seed,
        tuple(parse_cards(" ".join(cards))),
        tidy_name(extras.question),
        extras.lab or None,
        extras.hand or None,
        extras.counter,
    )
    if table := extras.table:
        link = replace(link, seats=as_seats(table.seats), others=table.others)
    return link, rules | (extras.rules or {})


def _pack(extras: _Extras) -> bytes:
    if not (given := {key: value for key, value in dump(extras).items() if value}):
        return b""
    text = json.dumps(layout.in_columns(given), ensure_ascii=False, separators=(",", ":"))
    packed = zlib.compress(text.encode(), 9, wbits=-zlib.MAX_WBITS)
    if len(packed) >= _PACKED_EXTRAS:
        raise InputError("This is too much for a link. Shorten the question, or drop some indices.")
    return packed


def _unpack(packed: bytes) -> _Extras:
    if not packed:
        return _Extras()
    text = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, _UNPACKED_EXTRAS)
    return load(_Extras, json.loads(text, object_hook=layout.in_rows))


def _bytes(content: bytes, length_radix: int) -> Iterator[tuple[int, int]]:
    yield len(content), length_radix
    yield from ((byte, _BYTE) for byte in content)


def _digit(value: T, choices: Sequence[T], least_radix: int = 0) -> tuple[int, int]:
    return choices.index(value), max(len(choices), least_radix)


class _Digits:
    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, radix: int) -> int:
        self.rest, value = divmod(self.rest, radix)
        return value

    def pick(self, choices: Sequence[T], least_radix: int = 0) -> T:
        return choices[self.take(max(len(choices), least_radix))]

    def take_bytes(self, length_radix: int) -> bytes:
        return bytes(self.take(_BYTE) for _ in range(self.take(length_radix)))


def _checksum(text: str) -> str:
    return _spell(crc32(text.encode()), _CHECK_WIDTH)


def _spell(number: int, width: int = 1) -> str:
    text = ""
    while number:
        number, digit = divmod(number, len(_ALPHABET))
        text = _ALPHABET[digit] + text
    return text.rjust(width, "0")


def _number(text: str) -> int:
    number = 0
    for letter in text:
        number = number * len(_ALPHABET) + _ALPHABET.index(letter)
    return number
