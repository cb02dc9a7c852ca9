"""The count as someone at the table has it: from the cards that the felt has shown, and no more."""

from typing import NamedTuple

from game.app.count_texts import bet_count_text, units_text
from game.app.table.table import Table
from game.app.table.view import TableView
from game.strategy.counter import Counter
from game.strategy.counting import signed_count


class ShownCount(NamedTuple):
    running: float
    true: int | None
    """None for an unbalanced system, which has no use for one."""
    unseen: int
    for_bets: int | None
    """None without a side count of aces, when bets go by the same count as plays."""


def counted_view(table: Table) -> TableView:
    """New rules bring a new shoe, while the felt still shows the last round of the old one."""
    view = table.live.view
    is_replaced = table.is_between_rounds and view.rules != table.rules
    return TableView(table.rules, view.balance) if is_replaced else view


def shown_count(view: TableView, counter: Counter) -> ShownCount:
    system, rules = counter.system, view.rules
    running, unseen = system.running(view.seen, rules), rules.shoe_size - len(view.seen)
    true = None if system.imbalance else system.playing_count(running, unseen)
    for_bets = counter.bet_count(view.seen, rules) if system.aces else None
    return ShownCount(running, true, unseen, for_bets)


def next_bet_text(table: Table, counter: Counter) -> str:
    """What the ramp says between two rounds."""
    seen, shuffles = table.live.view.seen, table.shuffles_next
    count = counter.bet_count([] if shuffles else seen, table.rules)
    if counter.leaves((), table.rules):
        fresh = bet_count_text(counter.system, counter.bet_count((), table.rules))
        return f"At {fresh} you would leave even a fresh shoe. Lower that count in your plan."
    if seen and not shuffles and counter.leaves(seen, table.rules):
        below = signed_count(counter.leave_below or 0)
        return f"At {bet_count_text(counter.system, count)} you would leave: it is under {below}."
    units = counter.ramp.units(count)
    at = "A shuffle comes next. At" if shuffles and seen else "At"
    bet = f"says {units_text(units)}" if units else "sits out"
    return f"{at} {bet_count_text(counter.system, count)} the ramp {bet}."
