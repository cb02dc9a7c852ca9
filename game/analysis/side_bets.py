"""What a side bet is worth, from its pay table and the chance of each line."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from game.analysis.side_bet_deals import SuitedShoe, line_chances
from game.analysis.wording import edge_text
from game.core.cards import (
    CardsLike,
)
from game.core.display import Displayed, Row, Summary, percent
from game.core.errors import one_of
from game.core.rules import Rules
from game.core.side_bets import SIDE_BETS, PayTable, pay_table
from game.core.wording import sentence


@dataclass(frozen=True, slots=True, repr=False)
class SideBetOdds(Displayed):
    name: str
    pay_table: PayTable
    """Each line's odds to 1, best line first. A line at 0 loses."""
    chances: Mapping[str, float]
    """For each line, the chance that it is the best that the cards make."""
    cards_left: int | None
    """None for infinite decks."""
    unsuited: int = 0
    """How many cards were seen without a suit. The figures are the mean over their suits."""

    @property
    def win_chance(self) -> float:
        return sum(self.chances[line] for line, odds in self.pay_table.items() if odds)

    @property
    def ev(self) -> float:
        """The player's mean result as a share of the stake."""
        return sum(chance * net for chance, net in self._results())

    @property
    def sd(self) -> float:
        """The standard deviation of one bet's result, in stakes."""
        ev = self.ev
        return sqrt(sum(chance * (net - ev) ** 2 for chance, net in self._results()))

    def rows(self) -> list[Row]:
        """A row for each line."""
        return [
            {"line": line, "pays": odds, "chance": self.chances[line]}
            for line, odds in self.pay_table.items()
        ]

    def _results(self) -> list[tuple[float, float]]:
        """Each result of a stake of 1, after its chance."""
        wins = [(self.chances[line], odds) for line, odds in self.pay_table.items() if odds]
        return [*wins, (max(0, 1 - self.win_chance), -1)]

    def _summary(self) -> Summary:
        def row(label: str, pays: str, chance: float) -> tuple[str, ...]:
            return label, pays, percent(chance, 4), one_in(chance)

        lines = [
            row(sentence(line), f"{odds:,} to 1" if odds else "loses", self.chances[line])
            for line, odds in self.pay_table.items()
        ]
        table = [("Line", "Pays", "Chance", "Once in"), *lines, row("Any win", "", self.win_chance)]
        return Summary(f"{SIDE_BETS[self.name].title}: {edge_text(self.ev, 4).lower()}", [table])


def one_in(chance: float) -> str:
    """In how many rounds something happens once, such as "9.6", "1,205" or "never"."""
    if not chance:
        return "never"
    return f"{1 / chance:,.1f}" if chance > 0.01 else f"{1 / chance:,.0f}"


def side_bet_odds(
    rules: Rules,
    name: str,
    *,
    seen: CardsLike | None = None,
    pays: PayTable | None = None,
) -> SideBetOdds:
    """One side bet on the next round, with `pays` laid over its usual pay table.

    A card `seen` without a suit is averaged exactly over the suits that it could have had.
    """
    name = one_of("side bet", name, SIDE_BETS)
    table = pay_table(name, pays)
    shoe = SuitedShoe.after(rules, () if seen is None else seen)
    return SideBetOdds(name, table, line_chances(name, shoe, rules), shoe.cards_left, shoe.unsuited)
