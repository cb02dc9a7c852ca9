"""What an import's preview says, and the orders that it offers for rows without labels."""

from collections.abc import Mapping
from itertools import groupby, product

from game.analysis.report import Mistake
from game.app.edge.edge_texts import mistake_change, mistake_place
from game.app.stake import Stake
from game.formats.reading.choices import FILLS
from game.strategy.chart import PAIR_ROWS, SWITCHES, Chart
from game.strategy.code_words import CODE_MEANINGS

_OWN_SPANS = ((4, 20), (12, 20))
# The commonest first.
_HARD_SPANS = ((4, 21), (5, 21), (4, 20), (5, 20), (8, 17), (5, 17), (7, 17), (8, 18), (9, 17))
_SOFT_SPANS = ((13, 21), (13, 20), (12, 21), (12, 20), (13, 19))
_SPANS_OFFERED = 3


def likely_orders(rows: int) -> list[str]:
    """Usual orders that name this many rows, as `Answers.row_order` takes them."""
    fitting = [
        (hard, soft)
        for hard, soft in dict.fromkeys([_OWN_SPANS, *product(_HARD_SPANS, _SOFT_SPANS)])
        if hard[1] - hard[0] + soft[1] - soft[0] + 2 + len(PAIR_ROWS) == rows
    ][:_SPANS_OFFERED]
    orders = [f"hard {a}-{b}, soft {c}-{d}, pair 2-A" for (a, b), (c, d) in fitting]
    orders += [f"hard {b}-{a}, soft {d}-{c}, pair A-2" for (a, b), (c, d) in fitting]
    return orders


def difference_text(chart: Chart, current: Chart) -> str:
    cells = len(chart.differences(current))
    words = [f"{cells} cell{'s differ' if cells > 1 else ' differs'} from yours."] if cells else []
    words += [
        f"It turns {name.replace('_', ' ')} {'on' if getattr(chart, name) else 'off'}."
        for name in SWITCHES
        if getattr(chart, name) != getattr(current, name)
    ]
    return " ".join(words) or "It is the same as your chart."


def filled_texts(filled: Mapping[str, str]) -> list[str]:
    """Such as "Hard 4 to 7: hit"."""
    texts = []
    for (_, code), group in groupby(filled, lambda hand: (hand.split()[0], filled[hand])):
        hands = list(group)
        names = [hand.split()[1] for hand in hands]
        is_run = hands[0] not in PAIR_ROWS and len(hands) > 1
        span = f"{names[0]} to {names[-1]}" if is_run else ", ".join(names)
        how = FILLS.get(code) or CODE_MEANINGS[code].lower()
        texts.append(f"{hands[0].split()[0].capitalize()} {span}: {how}")
    return texts


def odd_cell_text(mistake: Mistake, chart: Chart, stake: Stake) -> str:
    written, better = mistake_change(mistake, chart)
    return (
        f"{mistake_place(mistake)} says {written}; {better} is better by "
        f"{stake.hourly(mistake.cost)} an hour."
    )
