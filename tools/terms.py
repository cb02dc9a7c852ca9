"""Which words of the page are terms of the glossary. static/js/terms.js explains them in place."""

import re
from collections.abc import Iterable
from typing import NamedTuple

EVERYDAY = {"chart", "counter", "pair", "round"}
"""Too common, or too plain, to be worth a mark."""
FORMS = {
    "3:2": r"3:2|6:5",
    "band": r"(?<=% |\bits |\bthe |\btheir )bands?",
    "blackjack": r"(?<=\ba |dealer |dealer['’]s |for )blackjack(?! table| strategy| game)"
    r"|blackjacks|blackjack(?= pays)",
    "bust": r"bust(?:s|ed|ing)?",
    "double": r"(?<=[:,] |\bto |\bor |\bmay |\bnever )double(?![ -]deck| the| your| it)"
    r"|double(?= down| after (?:a )?split| on\b| against| \d| hard| soft)|^double$"
    r"|doubles(?= and splits)",
    "edge": r"(?<=\byour |\bplayer |player['’]s |\bexact |\beach )edge",
    "flat betting": r"flat bet(?:s|ting)?",
    "hard": r"hard(?= \d| totals?| hands?)",
    "hit": r"hits?(?! the| a | zero| its)",
    "index": r"index|indices",
    "insurance": r"insurance|insure",
    "Kelly bet": r"Kelly(?: bets?)?",
    "peek": r"peek(?:s|ed)?",
    "point": r"points(?! to )|(?<=\d )point",
    "push": r"push(?:es|ed)?",
    "soft": r"soft(?= \d| totals?| hands?)",
    "soft 17 rule": r"(?:hits|stands on|dealer on) soft 17|[HS]17",
    "split": r"(?:re)?split(?:s|ting)?",
    "spot": r"(?<!\bto )spots?",
    "spread": r"spreads?(?! over| out| across| of (?!\d))",
    "stand": r"stands?(?! for| out| up| at )",
    "standard deviation": r"standard deviations?|SD",
}
"""A regular expression for each term that is not just its name and its plural, or that has an
everyday sense too. It matches whole words, in any case unless the term's name is in capitals."""


class Term(NamedTuple):
    name: str
    meaning: str


def marked_terms(terms: Iterable[Term]) -> list[dict[str, str]]:
    """The longest come first, so that "house edge" is not taken for "edge"."""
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
