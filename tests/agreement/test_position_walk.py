"""The value of each action in mid-round, against the engine walked under every hole card."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from game.analysis.position import Position
from game.core.actions import Action
from game.core.cards import ACE, TEN
from game.core.dealer import dealer_of
from game.core.payouts import Result
from game.core.totals import total_of
from game.play.advice import advise
from game.play.events import Peeked
from game.play.replay import replay
from game.play.round import Phase, Round
from game.strategy.lookup import look_up
from tests.support.generators import random_chart, random_rules
from tests.support.walk import ANTE, BANKROLL, HOLE, small_shoe, walk
from upcard import position_values

SEEDS = [*range(200), 281]


def decisions(rng, rules, cards):
    """Those of one round that deals the rare ranks often, and splits whenever it can."""
    round_, left = Round(rules, ANTE, BANKROLL), Counter(cards)
    while round_.phase is not Phase.OVER:
        if round_.legal:
            yield round_.copy()
            round_.act(Action.SPLIT if Action.SPLIT in round_.legal else rng.choice(round_.legal))
        else:
            card = rng.choice(list(+left))
            left[card] -= 1
            round_.deal(card)


def has_peeked(round_):
    return any(isinstance(event, Peeked) for event in round_.events)


def under_each_hole_card(round_, cards):
    record = round_.record()
    before, after = record.cards[:HOLE], record.cards[HOLE + 1 :]
    unseen = Counter(cards) - Counter(before + after)
    holes = Counter(unseen)
    for hole in unseen:
        if has_peeked(round_) and {hole.value, round_.up_card.value} == {ACE, TEN}:
            del holes[hole]
    for hole, count in holes.items():
        twin = replay(replace(record, cards=(*before, hole, *after)))
        assert Position.of_round(twin) == Position.of_round(round_)
        yield twin, unseen - Counter([hole]), count / holes.total()


def walked_value(round_, cards, chart, action):
    """Of the active hand and those split from it. Later hands just stand."""
    later = len(round_.hands) - round_.active - 1

    def decide(now):
        if len(now.hands) - now.active <= later:
            return Action.STAND
        if action is Action.DECLINE and Action.SURRENDER in round_.legal:
            declined = [Action.SURRENDER]
            hand, up = now.hand_state(), now.up_card.value
            return look_up(chart, now.rules, hand, up, declined=declined).action
        resplits = action is Action.SPLIT and action in now.legal
        return action if resplits else advise(chart, now).action

    starts = list(under_each_hole_card(round_, cards))
    for twin, _, _ in starts:
        twin.act(action)
    value = 0
    for end, chance in walk(starts, decide):
        if end.phase is Phase.OVER:
            ended = end.events[-1]
            own = ended.hands[round_.active : len(end.hands) - later]
            # The one ante that a blackjack takes from a split spot counts against the hand in play.
            is_returned = any(hand.result is Result.RETURNED for hand in ended.hands)
            net = sum(hand.net for hand in (ended.hands if is_returned else own))
            value += chance * (net + (0 if round_.insurance else ended.insurance_net)) / ANTE
    return value


def dealer_ends(rules, hand, left, chance):
    total = total_of(hand)
    if dealer_of(rules).draws(total):
        for card, count in left.items():
            rest = left - Counter([card])
            yield from dealer_ends(rules, [*hand, card], rest, chance * count / left.total())
    elif (total.points, len(hand)) == (21, 2):
        yield "blackjack", chance
    elif total.points == 22 and rules.dealer_22_pushes:
        yield "22", chance
    else:
        yield "bust" if total.bust else str(total.points), chance


def dealer_chances(round_, cards):
    chances = {outcome.name: 0 for outcome in dealer_of(round_.rules).outcomes}
    for twin, left, share in under_each_hole_card(round_, cards):
        hand = [twin.up_card, twin.record().cards[HOLE]]
        for outcome, chance in dealer_ends(twin.rules, hand, left, share):
            chances[outcome] += chance
    return chances


@cache
def dealt(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    chart = random_chart(rng, rules)
    cards = small_shoe(rng, rules)
    return chart, cards, list(decisions(rng, rules, cards))


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if dealt(seed)[-1]])
def test_each_action_is_worth_what_the_engine_pays(seed):
    chart, cards, rounds = dealt(seed)
    for round_ in rounds:
        found = position_values(round_.rules, chart, Position.of_round(round_), shoe=cards)
        expected = {action: walked_value(round_, cards, chart, action) for action in round_.legal}
        assert found.actions == pytest.approx(expected, abs=1e-11), round_.record()
        assert found.dealer == pytest.approx(dealer_chances(round_, cards), abs=1e-11)


def test_the_positions_are_of_every_kind():
    rounds = [round_ for seed in SEEDS for round_ in dealt(seed)[-1]]
    offers = {each.legal[0] for each in rounds if each.phase is Phase.OFFER}
    assert offers == {Action.EVEN_MONEY, Action.INSURE, Action.SURRENDER}
    risky = [
        each for each in rounds if each.phase is Phase.PLAY and each.up_card.value in {ACE, TEN}
    ]
    kinds = {(has_peeked(each), len(each.hands) > 1, Action.SPLIT in each.legal) for each in risky}
    assert len(kinds) == 2**3
    assert any(each.active for each in rounds)
    unpeeked = [each for each in risky if not has_peeked(each)]
    assert len({(each.rules.original_bets_only, each.active > 0) for each in unpeeked}) == 2**2
    assert {each.up_card.value for each in risky if each.rules.surrender == "early_ten"} == {
        ACE,
        TEN,
    }
