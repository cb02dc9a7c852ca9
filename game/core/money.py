"""Money is whole cents everywhere; dollars appear only in what people type and read.

A currency is only a sign and a name, so "dollars" in code means whole units of any of them.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from game.core.errors import InputError, quoted
from game.core.typed_numbers import read_number

CENTS = 100
MAX_DOLLARS = 1_000_000_000
MINUS = "\N{MINUS SIGN}"


class Currency(NamedTuple):
    name: str
    regions: str = ""
    """Where it is the first choice, as ISO 3166 codes."""


DOLLAR = "$"
CURRENCIES: Mapping[str, Currency] = {
    DOLLAR: Currency("dollars"),
    "€": Currency(
        "euros", "AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM"
    ),
    "£": Currency("pounds", "GB GG GI IM JE"),
    "¥": Currency("yen or yuan", "CN JP"),
    "₹": Currency("rupees", "IN"),
    "₩": Currency("won", "KR"),
    "₱": Currency("pesos", "PH"),
    "₺": Currency("lira", "TR"),
    "₴": Currency("hryvnias", "UA"),
    "₪": Currency("shekels", "IL"),
}
"""By sign."""
REGION_SIGNS = {
    region: sign for sign, currency in CURRENCIES.items() for region in currency.regions.split()
}
_SIGNS = "".join(CURRENCIES)
_NAMES = "|".join(f"{currency.name}?" for currency in CURRENCIES.values())
_CURRENCY = re.compile(rf"^([+{MINUS}\s-]*)[{_SIGNS}]|(?:[{_SIGNS}]|{_NAMES})$", re.IGNORECASE)
_sign = DOLLAR


def use_currency(sign: str) -> None:
    """For all that this Python writes from now on. Only the page and its workers call it."""
    global _sign  # noqa: PLW0603
    _sign = sign


def currency_sign() -> str:
    return _sign


def currency_name() -> str:
    """Such as "dollars"."""
    return CURRENCIES[_sign].name


def format_money(cents: int, *, signed: bool = False) -> str:
    """Write $1,000 or $7.50; `signed` puts a plus before a gain."""
    dollars, rest = divmod(abs(cents), CENTS)
    sign = MINUS if cents < 0 else "+" if signed and cents else ""
    return f"{sign}{_sign}{dollars:,}" + (f".{rest:02}" if rest else "")


def to_dollars(cents: int) -> int | float:
    """An amount for JSON: an int where it is whole."""
    return cents / CENTS if cents % CENTS else cents // CENTS


def parse_money(text: str, what: str) -> int:
    """Read dollars as people type them ("25", "+$1,000", "7.50", "2k") into cents.

    `what` names the amount in the error.
    """
    if not text.strip():
        raise InputError(f"The {what} is empty: type an amount in {currency_name()}.")
    number = read_number(f"The {what}", _CURRENCY.sub(r"\1", text.strip(), count=1))
    if number is None:
        raise InputError(f"The {what} must be an amount in {currency_name()}, not {quoted(text)}.")
    if number < 0:
        raise InputError(f"The {what} cannot be negative.")
    cents = round(number * CENTS)
    if round(number, 2) != number:
        raise InputError(f"The {what} cannot hold a fraction of a cent.")
    if cents > MAX_DOLLARS * CENTS:
        raise InputError(f"The {what} is over the limit of {format_money(MAX_DOLLARS * CENTS)}.")
    return cents


def parse_dollars(text: str, what: str) -> int:
    dollars, cents = divmod(parse_money(text, what), CENTS)
    if cents:
        raise InputError(f"The {what} must be whole {currency_name()}, not {quoted(text)}.")
    return dollars
