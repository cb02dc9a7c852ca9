"""What one cell's text says by itself: an up card, a heading, a code, or the label of a row."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from game.strategy.chart import DIGIT_CODES

HARD, SOFT, PAIR, SURRENDER = "hard", "soft", "pair", "surrender"
FREE, DOUBLED = "free", "doubled"
ACE, HIGHEST = 11, 21
RAISED = "^"
"""Stands before text that the file prints raised, as in "D^s"."""
CODE_TITLES = frozenset({"action", "move", "play", "decision", "code", "choice"})

_CARD_WORDS = {
    "ace": "a", "one": "a", "deuce": "2", "two": "2", "three": "3", "four": "4", "five": "5",
    "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10", "jack": "j", "queen": "q",
    "king": "k",
}  # fmt: skip
_UPS = {str(n): str(n) for n in range(2, 11)} | dict.fromkeys(("a", "1", "11"), "A")
_UPS |= dict.fromkeys(("t", "j", "q", "k", "x", "face"), "10")
_UP_FILLER = re.compile(r"dealer'?s?|up ?card|card|shows|against|value|^(?:up|vs?|d)(?=[^e])")
_KINDS = {
    "hard": HARD, "hards": HARD, "soft": SOFT, "softs": SOFT,
    "pair": PAIR, "pairs": PAIR, "paired": PAIR, "split": PAIR, "splits": PAIR, "splitting": PAIR,
    "surrender": SURRENDER, "surrenders": SURRENDER,
}  # fmt: skip
_HEADING_FILLER = frozenset({
    "total", "totals", "hand", "hands", "table", "chart", "strategy", "basic", "player", "players",
    "s", "your", "late", "early", "dealer", "up", "card", "cards", "upcard", "vs", "v", "against",
    "value", "values", "sum", "the", "of", "with", "without", "an", "a", "ace", "aces", "and",
    "section", "count", "type", "decision", "decisions", "for", "when", "to", "option", "options",
})  # fmt: skip
_HEADING_ASIDE = re.compile(r"\(.*?\)|^\W*\d[.)]|(?i:\bif (?:allowed|offered|available))")
_PREFIX = re.compile(
    r"[\W_]*(?:(?P<free>free(?:[ _-]?bets?)?)"
    r"|doubled|after (?:a )?doubl(?:e|ing)(?: down)?|(?:double(?: down)? )?rescue)[ _,:-]*",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"\[?\^.*|[*†‡§]+$")


def words_in(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    return re.findall(r"[^\W\d_]+|[0-9]+", spaced.lower())


@lru_cache(maxsize=1024)
def up_card(text: str) -> str | None:
    """The chart's name for "T", "Jack", "11", "dealer_5" or "10/J/Q/K"."""
    words = words_in(_UP_FILLER.sub(" ", _FOOTNOTE.sub("", text).lower()))
    if len(set(words)) < len(words):  # "8,8" is a pair.
        return None
    names = {_UPS.get(_CARD_WORDS.get(word.removesuffix("s"), word).lstrip("0")) for word in words}
    return names.pop() if len(names) == 1 else None


@lru_cache(maxsize=1024)
def heading_kind(text: str) -> str | None:
    """The kind of hands under a heading such as "Soft totals". A title in prose has none."""
    words = words_in(_HEADING_ASIDE.sub("", _FOOTNOTE.sub("", text)))
    kinds = {_KINDS.get(word) for word in words if word not in _HEADING_FILLER}
    return kinds.pop() if len(kinds) == 1 else None


def split_prefix(text: str) -> tuple[str, str]:
    """Such as ("free", "hard 9") for "Free bet: hard 9". A plain row's prefix is empty."""
    if match := _PREFIX.match(text):
        return FREE if match["free"] else DOUBLED, text[match.end() :]
    return "", text


def heading_prefix(text: str) -> tuple[str, str | None]:
    """The prefix and any kind of hands in a heading such as "Doubled hands" or "Free soft"."""
    prefix, rest = split_prefix(text)
    kind = heading_kind(rest)
    is_heading = kind in {HARD, SOFT} or _HEADING_FILLER.issuperset(words_in(rest))
    return (prefix, kind) if prefix and is_heading else ("", None)


def kind_in_name(name: str) -> str | None:
    """The kind of hands in a file's or sheet's name. None if it names no kind, or several."""
    text = re.sub(r"soft ?17|(?:after|no) split\w*", "", " ".join(words_in(name)))
    kinds = {kind for word, kind in _KINDS.items() if word in text}
    kinds = kinds - {SURRENDER} or kinds
    return kinds.pop() if len(kinds) == 1 else None


# Codes

_FRACTION = r"[-+]?(?:[0-9]*[.,][0-9]+(?:e-?[0-9]+)? ?%?|[0-9]+ ?%)"
# A digit that touches a code, as in "S4,0.12", belongs to the code.
_VALUE_IN_CELL = re.compile(
    rf"(?!(?<=[a-z])[3-6])[ :=,]*[(\[]?(?:ev[ :=]*)?{_FRACTION}[)\]]?:? *", re.IGNORECASE
)
_WITH_DIGIT = re.compile(r"([^0-9]*[a-zA-Z])([3-6])(\W*)")
_TICKS = str.maketrans(dict.fromkeys("✓✔☑✅√🗸", "Y") | dict.fromkeys("✗✘✕✖❌❎☐", "N"))
_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "always", "1"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "off", "never", "0"), False)
_LONGEST_CODE = 80
_IF = "if(?:allowed|possible|permitted|able|offered|available|notallowed|not)"
_ELSE = f"(?:{_IF}|or|else|otherwise|then){{0,3}}"
_HIT, _STAND, _SPLIT = "(?:hit|h)", "(?:stand|stay|st|s)", "(?:split|spl|sp|p)"
_DOUBLE = f"(?:doubledown|double|dbl|dd|db|d){_ELSE}"
_SURRENDER = f"(?:(?:late)?surrender|surr|sur|sr|su|r|u(?=.)){_ELSE}"
_DAS = "(?:only)?(?:if|with)?(?:das|doubl(?:e|ing)aftera?split(?:ting)?)(?:is)?(?:allowed|offered)?"
_SPELLINGS = {
    "H": "h|hit|hits|draw",
    "S": "s|st|std|stand|stands|stay|stick",
    "P": f"{_SPLIT}|y|yes|true",
    "N": "n|no|false|(?:no|never|dont|donot)split",
    "Ph": f"yn|yesno|{_SPLIT}{_ELSE}{_HIT}|{_SPLIT}{_DAS}{_ELSE}(?:hit|dontsplit)?",
    "D": _DOUBLE, "Dh": _DOUBLE + _HIT, "Ds": f"{_DOUBLE}{_STAND}|redouble",
    "R": _SURRENDER, "Rh": _SURRENDER + _HIT, "Rs": f"{_SURRENDER}{_STAND}|rescue",
    "Rp": _SURRENDER + _SPLIT,
}  # fmt: skip
"""Each code's spellings, in letters alone. A bare D or R does not say what to do otherwise."""
_CODE = re.compile("|".join(f"(?P<{code}>{each})" for code, each in _SPELLINGS.items()))
_RAISED_PLAY = re.compile(rf"[dpru][a-z]* ?\^(?:{_HIT}|{_STAND}|{_SPLIT})\W*", re.IGNORECASE)


@lru_cache(maxsize=1024)
def known_code(text: str) -> str | None:
    """A code with one usual meaning. "X", "U" and "B" mean different things in different files."""
    text = code_part(text[: 2 * _LONGEST_CODE])
    if RAISED not in text and (parts := _WITH_DIGIT.fullmatch(text)):
        code = f"{known_code(parts[1])}{parts[2]}"
        return code if code in DIGIT_CODES or code[:-1] == "D" else None
    # Raised text is a footnote, unless it is the play to fall back on.
    if RAISED in text and not _RAISED_PLAY.fullmatch(text):
        return None
    # "S/R" and "S/P" name two plays, and are not "Sr" and "Sp".
    if len(text) > _LONGEST_CODE or re.search(r"[0-9]|^[sS] ?[/,-] ?\w$", text):
        return None
    match = _CODE.fullmatch(re.sub(r"[\W_]", "", text.lower()).removeprefix("always"))
    return match.lastgroup if match else None


def code_part(text: str) -> str:
    """A cell without the value in "H (-0.12)", and with a tick as Y and a cross as N."""
    return _VALUE_IN_CELL.sub("", text) if any(map(str.isalpha, text)) else text.translate(_TICKS)


def is_split(code: str | None) -> bool:
    return code in {"P", "Ph", "Rp"}


@lru_cache(maxsize=1024)
def is_fraction(text: str) -> bool:
    """Whether a cell is a value such as -0.12 or 54%, which no chart uses as a code."""
    return bool(re.fullmatch(_FRACTION, text.lower()))


def is_numeric(text: str) -> bool:
    return is_fraction(text) or text.strip("+-").isdecimal()


def yes_or_no(text: str) -> bool | None:
    return _ANSWERS.get(_FOOTNOTE.sub("", code_part(text)).strip().lower())


def switch_in(cells: list[str]) -> tuple[str, str] | None:
    """For a line such as "insurance,no" or "Even money: yes": the switch, and its answer."""
    line = " ".join(filter(None, cells))[:_LONGEST_CODE]
    match = re.fullmatch(r"(?:take )?(insurance|even money) (.+)", " ".join(words_in(line)))
    return (match[1].replace(" ", "_"), match[2]) if match else None


# Labels

_LONGEST_LABEL = 48
_CARD, _JOIN = r"(1[01]|[1-9atjqk])", r"[ ,:/+&.;_-]*"
_KIND_WORD = re.compile(r"(?<![a-z])(hard|soft|pairs?|splits?)(?=[at]{0,2}(?![a-z]))(?: of)?")
_LABEL_FILLER = re.compile(r"\b(?:totals?|hands?|player'?s?)\b|[\[\]{}()'\"#]|^\*+")
_CARD_WORD = re.compile(rf"(?<![a-z])({'|'.join(_CARD_WORDS)})(e?s)?(?![a-z])")
# Each pattern's direction, and whether it leaves out the hand that it names.
_OPEN_ENDS = (
    (re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) ?(?:more|up|over|above|higher))"), 1, 0),
    (re.compile(r"(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) ?(?:less|under|below|lower))"), -1, 0),
    (re.compile(r"(?:>|over) ?(.+)"), 1, 1),
    (re.compile(r"(?:<|under) ?(.+)"), -1, 1),
)
_MONTH_NAMES = (
    "jan", "feb fév", "mar mär mrz", "apr avr abr", "may mai mag mei", "jun giu", "jul lug",
    "aug aoû ago", "sep set", "oct okt ott out", "nov", "dec dez déc dic",
)  # fmt: skip
_MONTHS = {name: at for at, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}


@dataclass(frozen=True, slots=True)
class HandLabel:
    numbers: tuple[int, ...]
    """Totals, or a pair's card with the ace as 11."""
    kind: str | None = None
    exact: bool = False
    """Whether `numbers` is final, as when the label names cards. Otherwise other rows decide."""
    letter: str = ""
    """The letter in a label such as "s18", whose meaning depends on the other rows."""
    open_ended: bool = False
    was_date: bool = False
    prefix: str = ""
    """`FREE` or `DOUBLED`, for one of those rows."""


@lru_cache(maxsize=1024)
def parse_label(text: str) -> HandLabel | None:
    """Reads "A7", "17+", "8,8", "S18", or a date that once was "8-8". None if it names no hand."""
    text = _FOOTNOTE.sub("", text).strip()
    if len(text) > _LONGEST_LABEL:
        return None
    prefix, rest = split_prefix(text)
    if prefix:
        label = parse_label(rest)
        return replace(label, prefix=prefix) if label and not label.prefix else None
    if (twice := re.fullmatch(r"([^()]+)\((.+)\)", text)) and (label := _agreed(*twice.groups())):
        return label
    words = _LABEL_FILLER.sub("", text.lower().replace("_", " ")).strip(" ,:")
    if words in {"bj", "blackjack", "natural", "bust"}:
        return HandLabel((HIGHEST,), HARD, exact=True)
    kinds = {_KINDS[word] for word in _KIND_WORD.findall(words)}
    words = _KIND_WORD.sub("", words).strip(" ,:").removeprefix("- ")
    if len(kinds) > 1 or not words:
        return None
    kind = kinds.pop() if kinds else None
    if (plural := _CARD_WORD.fullmatch(words)) and plural[2]:  # "Eights"
        kind = PAIR
    words = _CARD_WORD.sub(lambda match: _CARD_WORDS[match[1]], words)
    label = _date(words) or _one_hand(words) or _several_hands(words)
    if label and kind and not label.exact:
        return replace(label, kind=kind)
    if kind == SOFT and label == HandLabel((ACE,), PAIR, exact=True):
        return HandLabel((12,), SOFT, exact=True)
    return label


def _agreed(name: str, aside: str) -> HandLabel | None:
    """Reads a hand that is named twice, by its cards and its total, as in "A,7 (18)"."""
    labels = parse_label(name), parse_label(aside)
    for cards, total in (labels, labels[::-1]):
        if cards and total and cards.exact and not (cards.prefix or total.prefix):
            times = 2 if cards.kind == PAIR else 1
            if cards.numbers == (ACE,) or total.numbers == tuple(times * n for n in cards.numbers):
                return cards
    return None


def _points(name: str) -> int:
    return ACE if name in {"a", "1"} else int(name) if name.isdigit() else 10


def _one_hand(text: str) -> HandLabel | None:
    if re.fullmatch("[0-9]{1,2}", text) and not re.fullmatch(r"([3-9])\1", text):
        return HandLabel((int(text),))
    if re.fullmatch("[atjqk]", text):
        return HandLabel((_points(text),), PAIR, exact=True)
    if text in {"10.1", "10,1", "p11"}:  # A spreadsheet drops the last 0 of "10,10".
        return HandLabel((ACE if text == "p11" else 10,), PAIR, exact=True)
    if cards := re.fullmatch(rf"p?{_JOIN}{_CARD}{_JOIN}{_CARD}", text):
        low, high = sorted(map(_points, cards.groups()))
        if low == high:
            return HandLabel((low,), PAIR, exact=True)
        if "a" in cards.groups() or re.match("11? ?[,:+]", text):
            return HandLabel((ACE + low,), SOFT, exact=True)
    totals = re.fullmatch(r"([0-9]{1,2}) ?(?:[/,]|or) ?([0-9]{1,2})", text)
    if totals and abs(int(totals[1]) - int(totals[2])) == 10:  # "8/18"
        return HandLabel((max(map(int, totals.groups())),), SOFT, exact=True)
    prefixed = re.fullmatch(r"(?P<letter>[a-z]{1,2})[ ,:.-]*(?P<n>[0-9]{1,2}|[at])", text)
    if match := prefixed or re.fullmatch(r"(?P<n>[0-9]{1,2}|[at])[ ,]*(?P<letter>[a-z])", text):
        number = int(match["n"]) if match["n"].isdigit() else _points(match["n"])
        return HandLabel((number,), letter=match["letter"])
    return None


def _several_hands(text: str) -> HandLabel | None:
    """Reads "17+", "5-8" and "2,2 / 3,3"."""
    for pattern, direction, skip in _OPEN_ENDS:
        if (match := pattern.fullmatch(text)) and (start := _one_hand(match[1] or match[2])):
            first = start.numbers[0] + direction * skip
            lowest, highest = (
                12 if start.kind == SOFT else 2,
                ACE if start.kind == PAIR else HIGHEST,
            )
            numbers = range(first, highest + 1) if direction > 0 else range(lowest, first + 1)
            return replace(start, numbers=tuple(numbers), open_ended=True) if numbers else None
    for cut in re.finditer(r" ?(?:-|to|through|\.\.+) ?", text):
        start, end = _one_hand(text[: cut.start()]), _one_hand(text[cut.end() :])
        if start and end and (span := _span(start, end)):
            return span
    for separator in (r"[/&]|\bor\b", "[,.]"):
        parts = [_one_hand(part.strip()) for part in re.split(separator, text)]
        # "5, 6" may be two cards, so it is not read as two totals.
        labels = [part for part in parts if part and (part.exact or part.numbers[0] > 10)]
        if len(labels) == len(parts) and len({(x.kind, x.letter) for x in labels}) == 1:
            return replace(labels[0], numbers=tuple(label.numbers[0] for label in labels))
    return None


def _span(start: HandLabel, end: HandLabel) -> HandLabel | None:
    last = end.numbers[0]
    if start.kind == SOFT and end == HandLabel((last,)) and last <= 10:  # "A2-5"
        last += ACE
    elif (start.kind, start.letter) != (end.kind, end.letter or start.letter):
        return None
    low, high = sorted((start.numbers[0], last))
    return replace(start, numbers=tuple(range(low, high + 1)))


def _date(text: str) -> HandLabel | None:
    """A spreadsheet turns "8-8" and "5-8" into dates, and "8:8" into a time."""
    typed = _typed_as(re.sub(r"[ t]0?0:00(?::00)?$", "", text))
    if not typed:
        return None
    low, high = sorted(typed)
    if low == high <= ACE:
        return HandLabel((_points(str(low)),), PAIR, exact=True, was_date=True)
    return HandLabel(tuple(range(low, high + 1)), was_date=True) if high <= HIGHEST else None


def _typed_as(text: str) -> list[int]:
    """The two numbers that became this date or time, or none if it is neither."""
    if time := re.fullmatch(r"([0-9]{1,2}):(0[0-9]|1[01](?=:))(?::00)?(?: ?am)?", text):
        return [int(time[1]), int(time[2])] if int(time[1]) == int(time[2]) else []
    words = re.findall(r"[0-9]{1,4}|[^\W\d_]+", text)
    numbers = [int(word) if word.isdecimal() else _MONTHS.get(word[:3], 0) for word in words]
    if not (all(numbers) and re.fullmatch(r"\w+(?:[ ./,-]+\w+){1,2}\.?", text)):
        return []
    has_month = not all(map(str.isdecimal, words))
    if len(numbers) == 2 and (has_month or all(word.startswith("0") for word in words)):
        return [numbers[0], numbers[1] % 100]
    if len(numbers) != 3 or not (has_month or max(numbers) > HIGHEST):
        return []
    year = numbers.pop(0 if numbers[0] > 1000 else 2) % 100
    # "12-16" is taken for a month and a year, and so falls on the first of the month.
    return [max(numbers), year] if min(numbers) == 1 < max(numbers) < year <= HIGHEST else numbers
