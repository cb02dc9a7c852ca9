"""The book's players at Spanish 21, Free Bet and their like."""

from fractions import Fraction
from random import Random

import pytest

from game.book import BlackjackGame, BlackjackTable, Shoe, SimpleBlackjackPlayer
from game.book.trace import Trace
from game.core.errors import InputError
from game.core.rules import RULE_PRESETS
from game.play.advice import advise
from game.play.round import Need
from game.players.chart_code import chart_as_python
from game.players.loading import load_player
from game.players.pairing import compare_player
from game.players.probe import probe
from game.simulation.plan import Setup
from tests.support.data import chart_file
from tests.support.generators import random_chart, random_rules
from tests.support.soak import seeds
from upcard import expected_value

_OWN_CHART = "BlackjackPlayer.__init__(self, table); self.own = chart_preset('mimic')"


class Accountant(SimpleBlackjackPlayer):
    """Notes what each of its bets gains."""

    def __init__(self, table):
        super().__init__(table)
        self.gains, self.outcomes = [], []

    def win(self, bet):
        self.gains.append(bet.winAmount() - bet.amountBet)
        self.outcomes.append(bet.outcome)

    def lose(self, bet):
        self.gains.append(-bet.loseAmount())


def played(preset, cards, stake=500):
    table, trace = BlackjackTable(preset), Trace()
    player = Accountant(table)
    player.chart, player.stake = chart_file(preset), stake
    BlackjackGame(Shoe.stacked(cards), table).cycle(player, trace)
    return player, str(trace)


def test_a_free_split_and_double_need_no_stake_and_cost_nothing():
    player, _ = played("free-bet", "8 6 8 K K 2 K 9", stake=5)
    assert (player.gains, player.stake) == ([5, 10], 20)
    player, _ = played("free-bet", "8 6 8 K K 2 K 5", stake=5)
    assert (player.gains, player.stake) == ([-5], 0)


def test_a_double_is_rescued_and_the_trace_tells_of_it():
    player, story = played("spanish-21", "6 8 5 K 2")
    assert (player.gains, player.stake) == ([-5], 495)
    assert "doubled hard 13 against 8 is Rs" in story


def test_a_bonus_is_paid_at_its_own_odds():
    player, story = played("spanish-21", "6h K 7h K 8h")
    assert [(each.name, each.odds) for each in player.outcomes] == [("Bonus", Fraction(2))]
    assert "any 21 wins here" in story


def test_a_spanish_table_deals_no_10s_and_refuses_a_stacked_one():
    table, shoe = BlackjackTable("spanish-21"), Shoe(6)
    shoe.shuffle()
    BlackjackGame(shoe, table).cycle(SimpleBlackjackPlayer(table))
    assert {card.rank for card in shoe} == {*range(1, 10), 11, 12, 13}
    with pytest.raises(InputError, match="no 10s"):
        played("spanish-21", "10 8 5 K 2")


@pytest.mark.parametrize("seed", seeds(25, 400))
def test_the_player_follows_its_chart_and_hears_of_every_cent(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    table, trace = BlackjackTable(rules), Trace()
    player, game = Accountant(table), BlackjackGame(Shoe(rules.decks, rng=rng), table)
    player.chart = random_chart(rng, rules)
    for _ in range(12):
        player.stake, player.gains = rules.min_bet * rng.choice([1, 2, 3, 50]), []
        game.cycle(player, trace)
        record = game.lastRound.record()
        twin, cards = record.new_round(), iter(record.cards)
        while twin.needs is not Need.NOTHING:
            twin.act(advise(player.chart, twin).action) if twin.legal else twin.deal(next(cards))
        assert twin.record() == record
        assert 100 * sum(player.gains) == twin.net
        assert "not recorded" not in str(trace)


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet"])
def test_a_chart_is_found_from_a_players_answers(preset):
    rules, chart = RULE_PRESETS[preset], chart_file(preset)
    hidden = "    chart = property(lambda self: None)\n    def chartInPlay(self): return self.own\n"
    source = chart_as_python(chart).replace("super().__init__(table)", _OWN_CHART)
    player = load_player(
        "from upcard import *\n" + source.replace("self.chart", "self.own") + hidden
    )
    found = probe(player, rules).chart
    assert expected_value(rules, found) == pytest.approx(expected_value(rules, chart), abs=1e-12)


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet"])
def test_a_comparison_values_doubled_and_free_hands(preset):
    chart = chart_file(preset)
    rival = chart.copy()
    for cell in chart:
        if cell.hand.startswith(("free", "doubled")):
            rival[cell] = "S"
    table = Setup(rules=RULE_PRESETS[preset], chart=rival)
    found = compare_player(load_player(chart_as_python(chart)), table, rounds=600, seed=1)
    assert found.decisions
    assert all(each.hand.startswith(("free", "doubled")) for each in found.decisions)
    assert found.worth.value > 0
