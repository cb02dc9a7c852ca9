"""How the user wants to practise."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from game.app.settings import BetText
from game.core.codec import among
from game.core.seats import MAX_SPOTS, OTHER, YOU, Seats

USUAL_OTHERS = "3"
MENUS: Mapping[str, Mapping[str, str]] = {
    "pace": {
        "1200": "Slow, 1.2 s a card",
        "650": "A dealer's, 0.65 s",
        "400": "Fast, 0.4 s",
        "250": "Very fast, 0.25 s",
    },
    "asks": {"2": "Often", "5": "Now and then", "12": "Seldom", "0": "Never"},
    "tells": {"review": "In the review", "now": "At once"},
}


@dataclass(slots=True)
class PracticeChoices:
    others: Annotated[str, among([str(number) for number in range(MAX_SPOTS)])] = USUAL_OTHERS
    """How many players join a table that has none."""
    pace: Annotated[str, among(MENUS["pace"])] = "650"
    """In milliseconds."""
    asks: Annotated[str, among(MENUS["asks"])] = "5"
    """The mean number of rounds between questions."""
    tells: Annotated[str, among(MENUS["tells"])] = "review"
    bet: BetText = ""
    """An older save's own base bet, which becomes the plan's lowest bet if that has none."""

    @property
    def tells_at_once(self) -> bool:
        return self.tells == "now"

    def seats(self, table: Seats, own: int) -> Seats:
        """The table's seats, unless they lack company or the `own` spots that the ramp plays.

        Most of the others then play first, so that their cards count towards the user's play.
        """
        if OTHER in table and table.count(YOU) == own:
            return table
        others = min(table.count(OTHER) or int(self.others), MAX_SPOTS - own)
        after = others // 3
        return (OTHER,) * (others - after) + (YOU,) * own + (OTHER,) * after
