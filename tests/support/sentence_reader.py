"""Reads a chart back from its sentences, as a learner would: from their text and nothing else."""

import re

from game.strategy.chart import (
    CELLS,
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    UP_CARDS,
    Cell,
    Chart,
)

CODES = {"hit": "H", "stand": "S", "double": "Dh", "split": "P", "rescue": "Rs", "redouble": "Ds"}
NUMBERS = [*map(str, range(2, 21))]
PLAY = re.compile(
    r"(?:always |otherwise )?(hit|stand|double|split|rescue|redouble)"
    r"(?: against ((?:\d+|ace|, | or | to )*(?:\d|ace)))?"
    r"(?: \((stand if you cannot)?(?:; )?(?:hit with (\d) or more cards)?\))?"
)


def items(text, order):
    found = []
    for part in re.split(r", | or | and ", text.replace("ace", "A")):
        first, _, last = part.partition(" to ")
        found += order[order.index(first) : order.index(last or first) + 1]
    return found


def pair_rows(text):
    return [f"pair {name}" for name in items(re.sub(r"s\b", "", text), UP_CARDS)]


def rows_named(text):
    if pairs := re.fullmatch(r"(?:A pair|Pairs) of (.*)", text):
        return pair_rows(pairs[1])
    kind, totals, cards = re.fullmatch(r"(Hard|Soft) ([^(]*?)(?: \((.*)\))?", text).groups()
    points = items(totals, NUMBERS)
    if kind == "Soft":
        kickers = items(cards.replace("A,", ""), ["A", *NUMBERS])
        assert [str(11 + int(each.replace("A", "1"))) for each in kickers] == points
    return [f"{kind.lower()} {each}" for each in points]


def total_of_pair(row):
    name = row.split()[1]
    return "soft 12" if name == "A" else f"hard {2 * int(name)}"


def cells_named(text):
    for part in text.split("; "):
        hand, ups = re.sub(r" \(not .*\)", "", part).split(" against ")
        row = f"pair {hand.split(',')[0]}" if "," in hand else hand
        yield from (Cell(row, up) for up in items(ups, UP_CARDS))


def played(rows, plays):
    return {
        Cell(row, up): ("Ds" if stands else CODES[play]) + digit
        for play, ups, stands, digit in reversed(PLAY.findall(plays))
        for row in rows
        for up in (items(ups, UP_CARDS) if ups else UP_CARDS)
    }


def further_rows(opening, text):
    kind = {"On a free hand": "free", "After a double": "doubled"}[opening]
    blocks = (each.split(" ", 1) for each in text.split(", and "))
    return [f"{kind} {name} {each}" for name, totals in blocks for each in items(totals, NUMBERS)]


def fill_in(codes, surrenders, unsplit, *, has_rest):
    for cell in CELLS:
        if has_rest and cell.hand in HARD_ROWS + SOFT_ROWS:
            codes.setdefault(cell, "H" if int(cell.hand.split()[1]) <= 16 else "S")
        if cell in surrenders:
            codes[cell] = "R" + codes[cell].lower()
        if cell.hand in unsplit:
            codes[cell] = codes[Cell(total_of_pair(cell.hand), cell.up)]


def read_sentences(texts):
    """A free or doubled row that no sentence names is left out of the chart."""
    codes, surrenders, unsplit, has_rest, digits, further = {}, set(), [], False, {}, {}
    for text in texts:
        if text == "Any other total: hit 16 or less, stand on 17 or more.":
            has_rest = True
        elif found := re.fullmatch(r"Never split (.*): play the total\.", text):
            unsplit = pair_rows(found[1])
        elif found := re.fullmatch(r"Before any other play, surrender (.*)\.", text):
            surrenders.update(cells_named(found[1]))
        elif found := re.fullmatch(r"With (\d) or more cards: hit (.*)\.", text):
            digits |= dict.fromkeys(cells_named(found[2]), found[1])
        elif found := re.fullmatch(r"(On a free hand|After a double), (.*): (.*)", text):
            further |= played(further_rows(found[1], found[2]), found[3])
        elif "insurance" in text:
            insurance = text.startswith("Always")
            even_money = bool(re.search("(always|and) even money", text))
        else:
            hands, plays = text.split(": ")
            codes |= played(rows_named(hands), plays)
    # At a table with no splitting, no sentence speaks of pairs.
    if not any(re.search("split|[Pp]air", each) for each in texts):
        unsplit = PAIR_ROWS
    fill_in(codes, surrenders, unsplit, has_rest=has_rest)
    codes |= {cell: codes[cell] + digit for cell, digit in digits.items()}
    chart = Chart(codes, insurance=insurance, even_money=even_money)
    for cell, code in further.items():
        chart[cell] = code
    return chart
