"""The fast loop's tables against the model, at corners that dealt shoes seldom reach."""

import random

import pytest

from game.core.cards import MAX_DECKS
from game.core.errors import InputError
from game.core.rules import VEGAS
from game.simulation import simulate
from game.simulation.count_tables import count_tables
from game.simulation.kernels.counts import BET_BITS
from game.simulation.tables import COUNT_RANGE, rank_in_loop
from game.strategy.chart import CELLS
from game.strategy.counter import Counter, aces_left
from game.strategy.counting import MAX_COUNT, MAX_TAG, CountSystem
from game.strategy.indices import Index, plays_for
from tests.support.generators import random_chart
from tests.support.setups import random_system
from upcard import Setup


def test_both_counts_are_the_models_at_every_card_of_wild_shoes(soak):
    for number in range(600 if soak else 30):
        rng = random.Random(number)
        system, decks = random_system(rng), rng.choice((1, 1, 2, MAX_DECKS))
        rules = VEGAS.change(decks=decks, deck="standard" if number % 3 else "spanish")
        stock, wildness = list(rules.shoe_cards), rng.choice((0, 0.1, -0.1, 100, -100))
        stock.sort(key=lambda card: wildness * system.tag(card) + rng.random())
        tables = count_tables(system, rules, stock)
        offsets, running = tables.start, system.start(rules)
        for seen, card in enumerate(stock, 1):
            offsets += tables.tags[rank_in_loop(card, rules)]
            running += system.tag(card)
            unseen, aces = len(stock) - seen, aces_left(stock[:seen], rules)
            counts = (
                system.betting_count(running, unseen, aces),
                system.playing_count(running, unseen),
            )
            found = [COUNT_RANGE[tables.places[at]] for at in divmod(offsets, 2**BET_BITS)]
            assert found == [min(max(count, -MAX_COUNT - 1), MAX_COUNT + 1) for count in counts]


def test_the_largest_counter_fits_the_tables():
    rng = random.Random(1)
    system = CountSystem([-MAX_TAG, MAX_TAG - 0.5, *[MAX_TAG] * 8], aces=MAX_TAG)
    indices = [
        Index(cell, play, rng.randint(-MAX_COUNT, MAX_COUNT), below=rng.random() < 0.5)
        for cell in CELLS
        for play in plays_for(cell.hand)
    ]
    rules = VEGAS.change(
        decks=MAX_DECKS, surrender="late", double_any_cards=True, resplit_aces=True, charlie=7
    )
    counter = Counter(system=system, indices=indices)
    setup = Setup(rules=rules, chart=random_chart(rng), counter=counter)
    assert simulate(setup, rounds=1000, seed=1)[0].tally.rounds == 1000


def test_a_counter_who_would_never_sit_down_is_refused():
    with pytest.raises(InputError, match="would never sit down"):
        Setup(counter=Counter(leave_below=1))
