"""A simulation's set-up from what a program gives, with the defaults that every edge shares."""

from game import analysis
from game.core.errors import check_kind
from game.core.rules import BOOK
from game.core.seats import YOU, SeatsLike, as_seats
from game.formats.arguments import (
    BEST,
    ChartLike,
    CounterLike,
    RulesLike,
    as_chart,
    as_counter,
    as_rules,
    is_best,
)
from game.simulation import plan
from game.simulation.own_system import BettingLike, OwnSystem, as_betting
from game.strategy.betting import CountBetting, Flat


class Setup(plan.Setup):
    """One way to play: a table, a chart and a way to bet. Amounts are whole dollars."""

    __slots__ = ()

    def __init__(
        self,
        *,
        name: str = "",
        rules: RulesLike = BOOK,
        chart: ChartLike | None = None,
        betting: BettingLike = "flat",
        base_bet: int | None = None,
        counter: CounterLike | None = None,
        bankroll: int | None = None,
        stop_win: int | None = None,
        stop_loss: int | None = None,
        player: str | None = None,
        seats: SeatsLike = YOU,
        others: ChartLike = "basic",
        system: OwnSystem | None = None,
    ) -> None:
        """`system` is for `dataclasses.replace`, and holds while `betting` is its name."""
        if system is not None:
            check_kind("A set-up's system", system, OwnSystem)
        rules, seats, betting = (
            as_rules(rules),
            as_seats(seats),
            as_betting(system if system and betting == system.title else betting),
        )
        if counter is None and betting == CountBetting.name:
            counter = "hi-lo"
        if chart is None:
            # A weak chart would hide what a count or a betting system does.
            is_judged = counter is not None or betting != Flat.name
            chart = BEST if is_judged and not player else "simple"
        played = as_chart(chart, rules)
        if counter is not None:
            counter = analysis.counter_for(
                rules, as_counter(counter, rules.finite_decks), played, seats
            )
        super().__init__(
            name=name,
            rules=rules,
            chart=played,
            betting=betting if isinstance(betting, str) else betting.title,
            system=None if isinstance(betting, str) else betting,
            base_bet=base_bet,
            counter=counter,
            bankroll=bankroll,
            stop_win=stop_win,
            stop_loss=stop_loss,
            player=player,
            seats=seats,
            others=as_chart(others, rules),
            is_best=is_best(chart),
        )
