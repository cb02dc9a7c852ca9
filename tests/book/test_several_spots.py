"""The book's player at a table of several spots."""

import random
from fractions import Fraction

import pytest

from game.book import (
    Ante,
    Bet,
    BlackjackGame,
    BlackjackTable,
    CountingPlayer,
    Hand,
    InsufficientStake,
    InvalidBet,
    Shoe,
    SimpleBlackjackPlayer,
    Simulator,
)
from game.book.cards import toEngine
from game.book.seat import Seat
from game.book.trace import Trace
from game.core.cards import parse_cards
from game.core.codec import dump
from game.core.rules import VEGAS
from game.play.advice import advise
from game.play.replay import play_out
from game.players.loading import load_player
from game.players.remote import RemoteSeat, seat_question
from game.players.simulation import play_player
from game.simulation.plan import Batch, Plan
from game.strategy.counter import Counter, Ramp
from tests.support.generators import random_chart, random_seats, random_session
from tests.support.players import player as player_source
from tests.support.setups import greedy
from tests.support.soak import seeds
from upcard import Setup, chart_as_python


class Bookkeeper(SimpleBlackjackPlayer):
    """Written for one spot. It adds up what it is told."""

    told = 0

    def win(self, bet):
        self.told += bet.winAmount() - bet.amountBet

    def lose(self, bet):
        self.told -= bet.loseAmount()

    def hit(self, hand):
        assert (len(self.hands) > 1) == hand.fromSplit
        return super().hit(hand)


def placing(*dollars):
    class Spreader(SimpleBlackjackPlayer):
        def placeBets(self):
            self.placed = [Hand() for _ in dollars]
            for amount, hand in zip(dollars, self.placed, strict=True):
                self.table.placeBet(Bet(amount, Ante), hand)

    return Spreader


def seated(kind, cards, seats, rules=VEGAS, stake=500):
    player = kind(BlackjackTable(rules))
    player.stake = stake
    return BlackjackGame(Shoe.stacked(cards), player.table, seats=seats), player


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_a_one_spot_class_plays_its_chart_and_is_told_of_every_cent(seed):
    rng = random.Random(seed)
    for _ in range(25):
        session, player, trace = random_session(rng), Bookkeeper(BlackjackTable()), Trace()
        player.chart, session.others = random_chart(rng), random_chart(rng)
        seat, start = Seat(player, random_seats(rng)), session.bankroll
        while session.rounds_played < 3 and not session.is_broke(session.rules):
            covered = min(seat.seats.count("you"), session.bankroll // 500)
            round_ = seat.playRound(session, trace)
            record = round_.record()
            by_chart = play_out(
                record.new_round(),
                record.cards,
                lambda now, chart=player.chart: advise(chart, now).action,
                session.others,
            )
            assert (by_chart.record(), len(round_.own)) == (record, covered)
            assert player.stake == Fraction(session.bankroll, 100)
            assert player.told == Fraction(session.bankroll - start, 100)
            assert list(map(toEngine, player.table.seen)) == session.seen
            held = [list(hand.cards) for each in round_.own for hand in each.hands]
            assert [list(map(toEngine, hand)) for hand in player] == held
            story = str(trace)
            assert "not recorded" not in story
            assert all(f"  {call}" in story for call in trace.calls)


def test_a_player_may_place_its_own_ante_on_each_spot():
    game, player = seated(placing(10, 25), "10 10 A 9 10 9 K 9", "you other you you")
    game.cycle(player)
    assert (list(player), player.stake) == (player.placed, Fraction(1095, 2))
    assert [each.spot.seat for each in game.lastRound.spots] == [0, 1, 2]


@pytest.mark.parametrize(
    ("kind", "error", "words"),
    [
        (placing(5, 5, 5), InvalidBet, "each of 1 to 2 hands"),
        (placing(300, 300), InsufficientStake, "600 in all"),
        (type("Shy", (Bookkeeper,), {"spotsToPlay": lambda _: 0}), InvalidBet, "sitOut"),
    ],
)
def test_bad_antes_are_refused_and_cost_nothing(kind, error, words):
    game, player = seated(kind, "", "you you")
    with pytest.raises(error, match=words):
        game.cycle(player)
    assert (player.stake, player.table.bets) == (500, [])


def test_bets_that_come_back_are_not_lost():
    rules = VEGAS.change(peek="none", original_bets_only=True)
    game, player = seated(Bookkeeper, "6 8 10 5 8 A 9 10 10", "you you", rules)
    game.cycle(player, trace := Trace())
    assert [str(call) for call in trace.calls[-2:]] == ["lose(Ante $5)"] * 2
    assert (player.stake, player.told, len(player.hands)) == (490, -10, 3)


def test_a_counter_sits_out_beside_others_and_then_spreads_its_hands():
    ramp = Ramp(0, ((1, 2), (20, 4)), hands=(None, 2, None))
    cards = "2 3 4 5 6 5 4  10 10 10 9 10 10 10 9"
    game, player = seated(lambda felt: CountingPlayer(felt, Counter(ramp=ramp)), cards, "you")
    game.seats, game.others, game.rules = "other you you you", "simple", VEGAS.change(decks=5)
    game.cycle(player, trace := Trace())
    assert (list(player), player.stake, player.count()) == ([], 500, 1)
    assert "The player was dealt no hand." in str(trace)
    game.cycle(player)
    assert [each.spot.ante for each in game.lastRound.own] == [1000, 1000]
    assert player.stake == 520


def test_a_remote_player_sees_every_spot_but_never_the_hole_card():
    rng = random.Random(2)
    chart, session, seats = random_chart(rng), random_session(rng, VEGAS), ("other", "you", "you")
    session.bankroll, remote = 100_000, RemoteSeat(load_player(chart_as_python(chart)))
    for _ in range(10):
        session.prepare_shoe(VEGAS)
        assert remote.answer(seat_question("bet", session, 700, seats)).antes == [700, 700]
        session.start(Seat(Bookkeeper(BlackjackTable()), seats).ante(session))
        while round_ := session.open_round:
            question = seat_question("decision", session)
            sent, dealt = dump(question)["round"]["cards"].split(), round_.record().cards
            assert sent == [*map(str, dealt[:7]), "2s", *map(str, dealt[8:])]
            assert remote.answer(question).action is advise(chart, round_).action
            session.act(advise(chart, round_).action)


def test_a_simulation_counts_whole_rounds_and_the_spots_dealt():
    every_other = (
        "rounds = 0",
        "def placeBets(self):",
        "    self.rounds += 1",
        "    super().placeBets() if self.rounds % 2 else self.sitOut()",
    )
    kind = load_player(player_source(*every_other))
    nets = []
    for others in ("basic", "mimic"):
        setup = Setup(player="P", seats="you other you", others=others, base_bet=10)
        plan = Plan(setups=(setup,), rounds=100, seed=1)
        tally = play_player(kind, plan, setup, Batch(0, 1, 100)).tally
        assert (tally.spots_dealt, tally.own_spots_dealt, tally.average_bet) == (200, 100, 1)
        assert tally.outcomes.total() - tally.outcomes["blackjacks"] == 50
        nets.append(tally.shoes.net)
    assert nets[0] != nets[1]


@pytest.fixture
def void_rounds(monkeypatch):
    """Whether each round that a seat tries is void."""
    found, try_round = [], Seat.tryRound

    def noting(*given):
        round_ = try_round(*given)
        found.append(round_ is None)
        return round_

    monkeypatch.setattr(Seat, "tryRound", noting)
    return found


@pytest.mark.parametrize("seats", ["other " * 6 + "you", "you " + "other " * 6])
def test_a_void_round_costs_nothing_and_is_dealt_again(seats, void_rounds):
    player = Bookkeeper(BlackjackTable("single-deck-6-5"))
    player.stake, player.betting, player.chart = 500, "martingale", greedy()
    shoe, trace = Shoe(1, seed=1), Trace()
    shoe.state.stack = parse_cards("K " * 52)
    game = BlackjackGame(shoe, player.table, seats=seats, others=greedy())
    game.cycle(player, trace)
    assert void_rounds == [True, False]
    assert (game.lastRound.bankroll, game.lastRound.staked) == (50_000, 500)
    assert player.stake - 500 == player.told == Fraction(game.lastRound.net, 100)
    assert [call.name for call in trace.calls].count("placeBets") == 1
    assert sorted(map(toEngine, player.table.seen)) == sorted(game.lastRound.shown)


def test_void_rounds_end_no_simulation_of_a_player(void_rounds):
    table = {"rules": "single-deck-6-5", "seats": "other " * 6 + "you", "others": greedy()}
    setup, kind = Setup(player="Mine", **table), load_player(chart_as_python(greedy()))
    piece = play_player(kind, Plan(setups=(setup,), rounds=150, seed=6), setup, Batch(0, 1, 150))
    assert piece.tally.rounds == 150 < len(void_rounds)

    void_rounds.clear()
    player = kind.kind(BlackjackTable())
    simulator = Simulator(BlackjackGame(Shoe(1, seed=3), player.table, **table), player)
    simulator.initDuration, simulator.initStake = 150, 10_000
    assert len(simulator.session()) == 150 < len(void_rounds)
