"""Set-ups for the fast loop: the usual one, and random ones."""

from dataclasses import replace

from game.core.rules import VEGAS
from game.core.seats import MAX_OWN, MAX_SPOTS, OTHER, YOU
from game.planning.design import flat_setup
from game.strategy.betting import BETTING_SYSTEMS
from game.strategy.chart import UP_CARDS, Cell
from game.strategy.counter import Counter, Ramp
from game.strategy.counting import COUNT_SYSTEMS, ESTIMATES, MAX_COUNT, ROUNDINGS, CountSystem
from game.strategy.indices import Index, plays_for
from game.strategy.lookup import rows_at
from game.strategy.presets import chart_preset
from tests.support.generators import random_chart, random_rules
from upcard import Setup


def basic(**changes):
    return Setup(**{"rules": VEGAS, "chart": chart_preset("basic"), **changes})


def random_system(rng):
    own = [1, *(rng.randint(-10, 10) / rng.choice((1, 2)) for _ in range(9))]
    tags = rng.choice([*COUNT_SYSTEMS.values(), own])
    return CountSystem(
        tags,
        rng.choice(ROUNDINGS),
        red_sevens=rng.random() < 0.25,
        estimate=rng.choice(["exact", *ESTIMATES]),
        aces=rng.choice((0, 0, 0, 2, 0.5, -10)),
    )


def random_counter(rng, rules):
    system = random_system(rng)
    fresh = Counter(system=system).bet_count((), rules)
    leave_below = rng.choice((None, None, fresh, fresh - 2))
    counts = sorted(rng.sample(range(-6, 7), 3))
    ramp = Ramp(rng.choice((0, 0, 1, 2)), [(at, rng.randint(4, 48) / 4) for at in counts])
    cells = [Cell(hand, up) for hand in rows_at(rules) for up in UP_CARDS]
    indices = [
        Index(cell, play, rng.choice(counts), below=rng.random() < 0.3)
        for cell in rng.sample(cells, rng.choice((0, 150, 150)))
        for play in plays_for(cell.hand)
        if rng.random() < 0.6
    ]
    return Counter(
        system=system,
        ramp=ramp,
        indices=tuple(indices),
        insurance=rng.choice((None, -2, 0, 3)),
        leave_below=leave_below if abs(leave_below or 0) <= MAX_COUNT else None,
    )


def random_setup(rng):
    """Often short of money, near a limit, or dealt to the last card."""
    rules, least = random_rules(rng), rng.choice((1, 5, 7))
    rules = rules.change(min_bet=least, max_bet=least * rng.choice((3, 10, 1000)))
    if rng.random() < 0.4:
        decks = rng.choice((1, 2))
        rules = rules.change(decks=decks, shuffle_after=rules.pack.size * decks - rng.randint(1, 5))
    betting = rng.choice([*BETTING_SYSTEMS, "count", "count"])
    base_bet = rng.randint(least, 2 * least)
    counts = betting == "count" or rng.random() < 0.4
    return Setup(
        rules=rules,
        chart=random_chart(rng, rules),
        betting=betting,
        base_bet=base_bet,
        counter=random_counter(rng, rules) if counts else None,
        bankroll=rng.choice((None, None, None, 3 * base_bet, 12 * base_bet + 1, 150 * base_bet)),
        stop_win=rng.choice((None, None, None, 4 * base_bet)),
        stop_loss=rng.choice((None, None, None, 20 * base_bet)),
    )


def random_table_setup(rng):
    """A random set-up at several spots, whose ramp often says how many of them to play."""
    setup, spots = random_setup(rng), rng.randint(2, MAX_SPOTS)
    own = rng.randint(1, min(spots, MAX_OWN))
    counter = setup.counter
    if counter:
        ramp = counter.ramp
        hands = [rng.choice((None, 1, 2, 3)) for _ in range(len(ramp.steps) + 1)]
        counter = replace(counter, ramp=Ramp(ramp.lowest, ramp.steps, hands))
    seats = rng.sample([YOU] * own + [OTHER] * (spots - own), spots)
    return replace(setup, seats=seats, others=random_chart(rng, setup.rules), counter=counter)


def greedy():
    """A chart that splits and hits everything, and so can take a whole deck at a full table."""
    chart = chart_preset("basic")
    for cell, _ in list(chart.items()):
        chart[cell] = "P" if cell.hand.startswith("pair") else "H"
    return chart


def count_setup(rules, chart, counter, seats="you", others="basic"):
    """What a plan simulates."""
    table = {"rules": rules, "chart": chart, "seats": seats, "others": others}
    return flat_setup(Setup(betting="count", counter=counter, **table))
