"""Which words of the page are terms of the glossary. static/js/terms.js explains them in place."""

import re
from collections.abc import Iterable
from typing import NamedTuple

EVERYDAY = {"chart", "counter", "pair", "round"}
"""Too common, or too plain, to be worth a mark."""
FORMS = {
    "band": r"(?<=% |its |the |their )bands?",
    "blackjack": r"(?<=\ba |dealer |dealer['’]s |for )blackjack(?! table| strategy| game)"
    r"|blackjacks|blackjack(?= pays)",
    "bust": r"bust(?:s|ed|ing)?",
    "double": r"(?<=[:,] |\bto |\bor |\bmay |\bnever )double(?![ -]deck| the| your| it)"
    r"|double(?= down| after split| on | against| \d| hard| soft)|doubling(?= after a split)",
    "flat betting": r"flat bet(?:s|ting)?",
    "hard": r"hard(?= \d| totals?| hands?)",
    "hit": r"hits?(?! the| a | zero| its)",
    "index": r"index|indices",
    "Kelly bet": r"Kelly(?: bets?)?",
    "peek": r"peek(?:s|ed)?",
    "point": r"(?<=\d |\bin )points?",
    "push": r"push(?:es|ed)?",
    "soft": r"soft(?= \d| totals?| hands?)",
    "split": r"(?:re)?split(?:s|ting)?",
    "spot": r"(?<!\bto )spots?",
    "spread": r"(?<=\bbet |\d )spreads?|spread(?= of \d| \d|$)",
    "stand": r"stands?(?! for| out| up| at )",
    "standard deviation": r"standard deviations?|SD",
}
"""A regular expression for each term that is not just its name and its plural, or that has an
everyday sense too. It matches whole words, in any case unless the term's name is in capitals."""


class Term(NamedTuple):
    name: str
    meaning: str


def marked_terms(terms: Iterable[Term]) -> list[dict[str, str]]:
    """The longest come first, so that "true count" is not taken for a shorter term."""
    return [
        {
            "name": name,
            "meaning": meaning,
            "pattern": rf"\b(?:{FORMS.get(name, re.escape(name) + 's?')})\b",
            "flags": "g" if name.isupper() else "gi",
        }
        for name, meaning in sorted(terms, key=lambda term: -len(term.name))
        if name not in EVERYDAY
    ]
