"""Generated crossings, against the exact values of real hands in randomly dealt shoes.

This shares no made-up shoe, curve or normal approximation with the generator.
"""

from random import Random
from statistics import linear_regression

import pytest

import upcard
from game.core.actions import Action
from game.core.cards import parse_card
from game.core.hands import state_of
from game.strategy.counter import Counter, Ramp
from game.strategy.counting import DECK_SIZE
from game.strategy.lookup import look_up

PLAYS = 3
SAMPLES = 200
FEWEST_UNSEEN = 26


def hand_that_turns(rng, rules, charts, index):
    """A hand, dealt and hit as the charts say, that they play differently in the index's cell."""
    shoe, value = rules.shoe_cards, parse_card(index.cell.up).value
    while True:
        up, *cards = rng.sample(shoe, 12)
        for size in range(2, len(cards) * (up.value == value)):
            hand = state_of(rules, cards[:size])
            if hand.total.points >= 21:
                break
            under, over = (look_up(chart, rules, hand, value) for chart in charts)
            if under.action is not over.action:
                return up, cards[:size], under.action, over.action
            if under.action is not Action.HIT:
                break


def sample(rng, rules, system, chart, turning, window):
    """A count within the window, before it is made whole, and the gain of the play from above."""
    up, cards, under, over = turning
    rest = list(rules.shoe_cards)
    for card in (up, *cards):
        rest.remove(card)
    while True:
        seen = rng.sample(rest, min(rng.randrange(rules.shuffle_after), len(rest) - FEWEST_UNSEEN))
        count = system.running([up, *cards, *seen], rules)
        if not system.imbalance:
            count *= DECK_SIZE / (len(rest) - len(seen))
        if window[0] < count < window[1]:
            values = upcard.hand_values(rules, chart, cards, up, seen=seen).actions
            return count, values[over] - values[under]


@pytest.mark.parametrize(
    ("table", "name", "points"), [("book", "ko", 2), ("single-deck-6-5", "hi-lo", 1.5)]
)
def test_the_best_plays_break_even_at_their_crossings(table, name, points):
    """`points` is about what one true count of Hi-Lo comes to, allowing for the noise."""
    rng, rules = Random(1), upcard.as_rules(table)
    best = upcard.as_chart("best", rules)
    found = upcard.generate_indices(rules, name)
    for each in [each for each in found.ranked(Ramp()) if each.index][:PLAYS]:
        alone = Counter(system=found.system, indices=[each.index])
        charts = [alone.chart_at(best, count) for count in (each.count - 1, each.count)]
        window = each.crossing - 3 * points, each.crossing + 3 * points
        hands = (hand_that_turns(rng, rules, charts, each.index) for _ in range(SAMPLES))
        samples = [sample(rng, rules, found.system, best, hand, window) for hand in hands]
        slope, level = linear_regression(*zip(*samples, strict=True))
        assert slope > 0
        assert -level / slope == pytest.approx(each.crossing, abs=0.7 * points), each
