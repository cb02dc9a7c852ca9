"""A chart as it is really played at one table, for cards and sentences that need no small print."""

from collections.abc import Sequence

from game.core.actions import legal_actions, offers_even_money
from game.core.hands import FREE_BET, HandStake, HandState
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, Total
from game.strategy.chart import (
    DOUBLED_ROWS,
    FREE_ROWS,
    PAIR_ROWS,
    UP_CARDS,
    UP_VALUES,
    Cell,
    Chart,
    plain_row,
    split_digit,
)
from game.strategy.lookup import WISHES, rows_at

PAIR_TOTALS = {
    row: str(Total().plus(value).plus(value))
    for row, value in zip(PAIR_ROWS, UP_VALUES, strict=True)
}
"""The row that each pair follows when it is not split."""
UNSPLIT_ACES = PAIR_TOTALS["pair A"]


def table_chart(chart: Chart, rules: Rules) -> Chart:
    """The same play in just the table's rows, with no N or Ph, and no code or digit in vain."""
    codes = {
        Cell(row, up): code
        for row in rows_at(rules)
        for up, code in zip(UP_CARDS, _row_codes(chart, row, rules), strict=True)
    }
    even_money = chart.even_money and offers_even_money(rules)
    return Chart(codes, insurance=chart.insurance, even_money=even_money)


def fallback(code: str) -> str:
    """The code for the play to make where a double or a surrender is not allowed."""
    if code[0] not in "DR":
        return code
    return "H" if code[1] == "h" else code[1:].upper()


def row_codes_at(codes: Sequence[str], row: str, rules: Rules) -> list[str]:
    """What ten codes come to at a table, if they stand in a total's row."""
    found = [
        _allowed(code, row, against(rules, up)) for up, code in zip(UP_VALUES, codes, strict=True)
    ]
    if plain_row(row) == UNSPLIT_ACES and rules.max_hands > 1 and not rules.hit_split_aces:
        # The pair's row decides this hand, unless there is no money for a split or a double.
        return [fallback(code) if code[0] == "D" else code for code in found]
    return found


def _row_codes(chart: Chart, row: str, rules: Rules) -> list[str]:
    if row in PAIR_ROWS:
        return _pair_codes(chart, row, rules)
    return row_codes_at(chart.row(row), row, rules)


def _allowed(code: str, row: str, rules: Rules) -> str:
    if code[0] in "DR" and WISHES[code][0] not in legal_actions(rules, _first_hand(row)):
        code = fallback(code)
    plain, digit = split_digit(code)
    is_never_met = digit and rules.charlie and digit >= rules.charlie
    hits_anyway = plain == "Dh" and not rules.double_any_cards
    return plain if is_never_met or hits_anyway else code


def _first_hand(row: str) -> HandState:
    """The row's hand with the most choices."""
    kind, points = plain_row(row).split()
    hand = HandState(Total(int(points), kind == "soft"))
    if row in DOUBLED_ROWS:
        return hand._replace(size=FIRST_CARDS + 1, stake=HandStake(paid=2, doubles=1))
    return hand._replace(hands=2, stake=FREE_BET) if row in FREE_ROWS else hand


def _pair_codes(chart: Chart, row: str, rules: Rules) -> list[str]:
    total, own = PAIR_TOTALS[row], chart.row(row)
    if rules.max_hands == 1:
        own = ["N"] * len(own)
    own = [("P" if rules.double_after_split else "N") if code == "Ph" else code for code in own]
    codes = [
        _allowed(split_digit(by_total)[0] if code == "N" else code, total, against(rules, up))
        for up, code, by_total in zip(UP_VALUES, own, chart.row(total), strict=True)
    ]
    if {code for code in codes if code[0] != "R"} != {"P"}:
        return codes
    # A pair that surrenders never needs its fallback, so a row that otherwise splits says so.
    return ["Rp" if was == "N" else code for was, code in zip(own, codes, strict=True)]
