"""What an answer to the reader may be. It stands apart so that `--help` needs no reader."""

from collections.abc import Mapping

ROW_ORDER_EXAMPLE = "hard 4-21, soft 13-21, pair 2-A"
AS_HARD = "hard"
FILLS: Mapping[str, str] = {
    "basic": "copied from basic strategy",
    "simple": "copied from the simple player",
    AS_HARD: "played as hard totals, with no splits",
}
"""The ways to fill in rows that a chart lacks. All but `AS_HARD` are presets."""
