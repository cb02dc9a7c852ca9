"""What a chart's codes mean, in plain words."""

from collections.abc import Mapping

from game.strategy.chart import DOUBLED_ROWS, split_digit

CODE_MEANINGS: Mapping[str, str] = {
    "H": "Hit",
    "S": "Stand",
    "Dh": "Double, else hit",
    "Ds": "Double, else stand",
    "Rh": "Surrender, else hit",
    "Rs": "Surrender, else stand",
    "P": "Split",
    "Ph": "Split if double after split",
    "Rp": "Surrender, else split",
    "N": "No split: play the total",
}
"""Without digits, and outside the doubled rows. `code_meaning` knows those too."""
DOUBLED_MEANINGS: Mapping[str, str] = {
    "S": "Stand",
    "Ds": "Double again, else stand",
    "Rs": "Rescue, else stand",
}


def code_meaning(code: str, hand: str = "") -> str:
    """Such as "Stand, but hit with 4 or more cards" for "S4". `hand` is the code's row."""
    if hand in DOUBLED_ROWS:
        return DOUBLED_MEANINGS[code]
    plain, digit = split_digit(code)
    return CODE_MEANINGS[plain] + (f", but {digit_text(digit)}" if digit else "")


def digit_text(digit: int) -> str:
    return f"hit with {digit} or more cards"
