"""The round engine, with its own `Card` and `Shoe`. Amounts are cents, and rules may be text."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.core.cards import Card
from game.core.errors import InputError
from game.core.seats import SeatsLike
from game.core.shoe import Shoe
from game.core.side_bets import SideBet
from game.formats.arguments import ChartLike, RulesLike, as_chart, as_rules
from game.play import round as rounds
from game.play import session, spots
from game.play.events import Event
from game.play.round import Need
from game.play.ruling import Ruling

__all__ = ["Card", "Need", "Round", "Session", "Shoe"]


class Round(rounds.Round):
    """One round, which says what it `needs` and is given it by `deal` or `act`."""

    def __init__(
        self,
        rules: RulesLike,
        ante: int | Sequence[spots.Spot],
        bankroll: int,
        *,
        sitting_out: bool = False,
    ) -> None:
        super().__init__(as_rules(rules), ante, bankroll, sitting_out=sitting_out)


class Session(session.Session):
    """A bankroll and a shoe, from round to round."""

    def __init__(
        self,
        *,
        rules: RulesLike,
        shoe: Shoe,
        bankroll: int,
        others: ChartLike | None = None,
        **past: Any,
    ) -> None:
        rules = as_rules(rules)
        if isinstance(shoe, Shoe) and shoe.pack != rules.pack:
            raise InputError(f"These rules need {rules.deck} decks: use rules.new_shoe(seed=…).")
        chart = None if others is None else as_chart(others, rules)
        super().__init__(rules=rules, shoe=shoe, bankroll=bankroll, others=chart, **past)

    def start(
        self,
        ante: int | Sequence[spots.Spot],
        rules: RulesLike | None = None,
        *,
        sitting_out: bool = False,
        ruling: Ruling | None = None,
    ) -> list[Event]:
        chosen = None if rules is None else as_rules(rules)
        return super().start(ante, chosen, sitting_out=sitting_out, ruling=ruling)

    def prepare_shoe(self, rules: RulesLike) -> list[Event]:
        return super().prepare_shoe(as_rules(rules))


def lay_table(
    rules: RulesLike,
    seats: SeatsLike,
    antes: Iterable[int],
    side_bets: Iterable[Iterable[SideBet]] = (),
) -> tuple[spots.Spot, ...]:
    """The bets go to the user's spots, leftmost first. A spot with no ante is not dealt."""
    return spots.lay_table(as_rules(rules), seats, antes, side_bets)
