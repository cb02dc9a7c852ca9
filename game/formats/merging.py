"""Joins the changes that two tabs have made to one stored object."""

from typing import Any

from game.core.codec import Data

_NESTED = ("rules", "rows")
"""Objects whose fields are merged one by one. Any other value is taken whole from one tab."""


def merged(base: Data, ours: Data, theirs: Data) -> Data | None:
    """Both sets of changes to `base`, or None if they disagree about a value or a cell."""
    try:
        return _fields(base, ours, theirs, "")
    except (ValueError, AttributeError):
        return None


def _fields(base: Data, ours: Data, theirs: Data, owner: str) -> Data:
    fields = {
        key: _value(base.get(key), ours.get(key), theirs.get(key), key, owner)
        for key in ours | theirs
    }
    # One tab may have dropped a free or a doubled row.
    return {key: value for key, value in fields.items() if value or owner != "rows"}


def _value(base: Any, ours: Any, theirs: Any, key: str = "", owner: str = "") -> Any:
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if key in _NESTED:
        return _fields(base, ours, theirs, key)
    if owner == "rows":
        cells = zip(base.split(), ours.split(), theirs.split(), strict=True)
        return " ".join(_value(*codes) for codes in cells)
    raise ValueError(key)
