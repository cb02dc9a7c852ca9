"""The user's small choices: the bet in the box, the watching speed, and what is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, NamedTuple

from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.core.codec import UNSAVED, Via, among
from game.core.errors import unknown
from game.core.money import CURRENCIES, DOLLAR, use_currency

__all__ = ["CURRENCIES", "MAX_BET_TEXT", "SPEEDS", "BetText", "Settings", "Speed"]

MAX_BET_TEXT = 40
BetText = Annotated[str, Via(str, lambda text: text[:MAX_BET_TEXT], str)]
"""As typed, so it may not be a bet at all."""


class Speed(NamedTuple):
    title: str
    pace: float = 0
    """Scales the dealer's pauses and the player's; 0 plays whole rounds at once."""
    rounds_per_second: int = 0


SPEEDS: Mapping[str, Speed] = {
    "slow": Speed("Slow", pace=1.7),
    "normal": Speed("Normal", pace=1),
    "brisk": Speed("Brisk", pace=0.35),
    "5": Speed("5 rounds a second", rounds_per_second=5),
    "50": Speed("50 rounds a second", rounds_per_second=50),
    "500": Speed("500 rounds a second", rounds_per_second=500),
}


class _Switch(NamedTuple):
    on: bool


@dataclass
class Settings(Feature):
    bet: BetText = "10"
    speed: Annotated[str, among(SPEEDS)] = "normal"
    hints: bool = True
    odds: bool = False
    odds_seen: bool = False
    """Whether Odds leaves out the cards seen since the shuffle."""
    costs: bool = False
    count: bool = False
    indices_over_mine: bool = False
    """Whether indices are generated over the chart on screen, and not the best one."""
    coach: Annotated[bool, UNSAVED] = False
    """It has a record of its own."""
    keys: bool = True
    """Whether a single key plays, wherever the focus is."""
    trace: bool = False
    """Whether the seated player's calls are recorded and shown."""
    practice: bool = False
    """Whether a casino practice has the table. It is known here before the practice has loaded."""
    currency: Annotated[str, among({"", *CURRENCIES})] = ""
    """The sign that the user chose, if any."""
    local_currency: Annotated[str, UNSAVED] = DOLLAR
    """The sign of the browser's region."""

    @property
    def currency_sign(self) -> str:
        return self.currency or self.local_currency

    def commands(self) -> Commands:
        return {
            "hints": partial(setattr, self, "hints"),
            "odds": partial(setattr, self, "odds"),
            "odds-seen": partial(setattr, self, "odds_seen"),
            "show-count": partial(setattr, self, "count"),
            "show-trace": partial(setattr, self, "trace"),
            "coach": partial(setattr, self, "coach"),
            "letter-keys": partial(setattr, self, "keys"),
            "costs": lambda: setattr(self, "costs", not self.costs),
            "speed": self.choose_speed,
            "currency": self.choose_currency,
        }

    def records(self) -> Sequence[Record]:
        return (
            Record.of_fields("settings", self, merges=True),
            Record.of("coach", _Switch, lambda: _Switch(self.coach), self._switch_coach),
        )

    def settle(self) -> None:
        use_currency(self.currency_sign)

    def choose_currency(self, sign: str) -> None:
        if sign not in CURRENCIES:
            raise unknown("currency", sign, CURRENCIES)
        self.currency = sign

    def choose_speed(self, name: str) -> None:
        if name not in SPEEDS:
            raise unknown("speed", name, SPEEDS)
        self.speed = name

    def _switch_coach(self, switch: _Switch) -> None:
        self.coach = switch.on
