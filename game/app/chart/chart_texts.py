"""The chart's presets in plain words."""

from collections.abc import Mapping

PRESET_TITLES: Mapping[str, str] = {
    "simple": "Simple player",
    "basic": "Basic strategy",
    "mimic": "Mimic the dealer",
    "never-bust": "Never bust",
}
BASIC = "basic"
"""In the page this preset is the best chart for the rules, and not the fixed one of that name."""
FIXED_TITLES: Mapping[str, str] = {**PRESET_TITLES, BASIC: "Standard chart"}
"""Where a preset stays as it is at any table, as for the other players."""
AWAITED_TITLE = "Not yet fitted to the rules"
OWN_TITLE = "Your own chart"
PRESET_NOTES: Mapping[str, str] = {
    "simple": "The book's simple player is a weak strategy. A good first edit: "
    "double 10 and 11 against 2 to 6.",
    "basic": "The best chart for these rules. It follows them until you edit it.",
    "mimic": "Hits to 17 like the dealer, and never doubles or splits. A costly idea.",
    "never-bust": "Never takes a card that could bust the hand. A costly idea.",
}
SHEET_TITLES: Mapping[str, str] = {"free": "Free bet hands", "doubled": "After a double"}
SHEET_NOTES: Mapping[str, str] = {
    "free": "For a split hand that holds a free bet and none of your money. "
    "It has nothing to lose, so a push is no better than a loss.",
    "doubled": "For a hand that has doubled and taken its card. Where the rules allow, "
    "it may double again, or be rescued: that gives up half of the doubled bet.",
}
_FIRST_EDIT_CELLS = 10


def preset_note(preset: str, edited_cells: int, *, is_edited: bool) -> str:
    """The simple player's note lasts through the first edit that it suggests."""
    if not is_edited or (preset == "simple" and edited_cells <= _FIRST_EDIT_CELLS):
        return PRESET_NOTES[preset]
    return f"Marked cells differ from {PRESET_TITLES[preset]}, which Reset brings back."
