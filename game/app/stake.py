"""What turns a share of the bet into money an hour."""

from typing import NamedTuple

from game.core.money import format_money
from game.simulation.pace import CUSTOMARY_PACE


class Stake(NamedTuple):
    cents: int
    """Bet in a round, on all the user's spots together."""
    rounds_per_hour: int = CUSTOMARY_PACE

    def cents_an_hour(self, share: float) -> int:
        return round(share * self.cents * self.rounds_per_hour)

    def hourly(self, share: float) -> str:
        cents = self.cents_an_hour(share)
        return format_money(cents) if cents or not share else f"under {format_money(1)}"
