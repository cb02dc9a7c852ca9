"""With infinite decks, the engine against the analysis and against the fast loop."""

from random import Random

import pytest

from game.core.cards import INFINITE, VALUES
from game.core.rules import RULE_PRESETS
from game.core.totals import total_of
from game.play.advice import advise
from game.play.round import Need, Round
from game.play.session import Session
from game.simulation.kernels import sessions, shoe
from game.simulation.machine import ENTRIES, SimulationMachine
from game.simulation.tables import CARDS
from game.wasm.kernel import load
from tests.support.generators import random_chart, random_rules
from tests.support.soak import seeds
from tests.support.walk import ANTE, BANKROLL
from upcard import Setup, expected_value

_DEAL = 4


def engines_value(rules, chart):
    """A recursion over the engine. Rounds that have the same future are valued once."""
    pack, known = rules.pack, {}
    draws = [(pack.card_worth(value), pack.of_value[value] / pack.size) for value in VALUES]

    def future(round_, dealt):
        if len(dealt) < _DEAL:
            return dealt
        hand = round_.hands[0]
        own = (hand.stake, hand.ending, total_of(hand.cards), rules.charlie and len(hand.cards))
        if round_.dealer[1:]:
            return own, total_of(round_.dealer), round_.insurance
        return own, dealt[1], dealt[3], round_.insurance

    def value(round_, dealt):
        while round_.needs is Need.DECISION:
            round_.act(advise(chart, round_).action)
        if round_.needs is not Need.CARD:
            return round_.net / ANTE
        if (key := future(round_, dealt)) not in known:
            known[key] = sum(
                chance * value(after(round_, card), (*dealt, card)) for card, chance in draws
            )
        return known[key]

    def after(round_, card):
        copy = round_.copy()
        copy.deal(card)
        return copy

    return value(Round(rules, ANTE, BANKROLL), ())


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_the_exact_edge_is_the_engines(seed):
    rng = Random(seed)
    # The recursion knows neither suits nor splits.
    rules = random_rules(rng).change(decks=INFINITE, max_hands=1, bonus_21s=False)
    rules = rules.change(dealer_blackjack_beats_21=bool(seed % 2))
    chart = random_chart(rng, rules)
    assert expected_value(rules, chart) == pytest.approx(engines_value(rules, chart), abs=1e-9)


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_the_fast_loop_plays_as_the_engine_does(seed):
    rng, machine = Random(seed), SimulationMachine(load(ENTRIES))
    rules = random_rules(rng).change(decks=INFINITE) if seed else RULE_PRESETS["textbook"]
    setup, kernel = Setup(rules=rules, chart=random_chart(rng, rules)), machine.kernel
    session = Session(rules=rules, shoe=rules.new_shoe(seed=0), bankroll=10**9)
    machine.load(setup)
    kernel.write(sessions.settings, [200], sessions.PATH_STRIDE)
    for rounds in range(1, 201):
        kernel.call(sessions.play_sessions, seed, 1, 1, rounds)
        start, end, _ = kernel.read(sessions.last_round)
        cards = [CARDS[rank - 1] for rank in kernel.read(shoe.cards, start, end - start)]
        session.shoe.stack = cards.copy()
        session.start(setup.unit)
        while round_ := session.open_round:
            session.act(advise(setup.chart, round_).action)
        assert list(session.round.record().cards) == cards
        assert list(kernel.read(sessions.sums, 0, 2)) == [rounds, session.bankroll - 10**9]
