"""The compiled fast loop against the round engine, card for card.

A session of n rounds begins every longer one, so the loop is run for 1, 2, 3… rounds and shows
each last round. The engine is dealt those cards, from a shoe that keeps its own cut card and stock.
"""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from game.core.actions import Action
from game.core.cards import ACE, STANDARD_PACK, SUITS, TEN, Card
from game.core.errors import OutOfCardsError
from game.core.hands import Ending
from game.core.money import CENTS
from game.core.payouts import TENTHS, Result
from game.core.rules import VEGAS, rules_preset
from game.core.shoe import Shoe
from game.core.totals import total_of
from game.play.advice import advise
from game.play.events import Shuffled
from game.play.round import Phase
from game.play.session import Session
from game.play.spots import lay_table
from game.simulation.api import simulate
from game.simulation.kernels import sessions, shoe
from game.simulation.machine import ENTRIES, SimulationMachine
from game.simulation.piece import path_stride
from game.simulation.plan import Batch, Plan
from game.simulation.tables import CARDS, COUNT_RANGE
from game.simulation.tally import Clusters
from game.strategy.betting import BETTING_SYSTEMS, betting_system
from game.strategy.chart import CELLS, HARD_ROWS
from game.strategy.counter import Counter as CardCounter
from game.strategy.counter import Ramp
from game.strategy.counting import ESTIMATES, ROUNDINGS
from game.strategy.indices import Index
from game.wasm.kernel import PlainKernel, load
from tests.support.generators import eventful_cards
from tests.support.setups import basic, greedy, random_setup, random_system, random_table_setup
from upcard import plan_bets

FEWEST_SETUPS, SETUPS = 30, 160
ROUNDS = 110
UNLIMITED = 10**15
FULL_TABLE = "other you other you other you other"
SITS_OUT_AT_0 = CardCounter(ramp=Ramp(1, [(0, 0), (1, 3)], hands=[1, None, 2]))
HARD_CASES = {
    *BETTING_SYSTEMS,
    *ROUNDINGS,
    *Action,
    *Ending,
    *ESTIMATES,
    "unbalanced",
    "half a point",
    "red seven",
    "count at a Spanish table",
    "aces change the bet count",
    "leaving",
    "leaving a shoe shuffled in stretches",
    "fraction of a base bet",
    "count off the scale",
    "index changes the play",
    "index after the shoe ran out",
    "sitting out",
    "table limit",
    "bet cut to the bankroll",
    "cannot raise",
    "four hands",
    "insurance wins",
    "surrender before the peek",
    "shoe runs out",
    "shoe runs out in the deal",
    "ruin",
    "stop-win",
    "stop-loss",
    "a 22 pushes",
    "a bonus",
    "a redouble",
    "a free hand doubles",
    "bets returned",
    "early surrender but for an ace",
}
TABLE_CASES = {
    "seven spots",
    "fewer spots by the count",
    "fewer spots for want of money",
    "a hand for nothing",
    "dealer draws for the others alone",
    "another player splits",
    "count moves within the round",
    "cannot raise",
    "bets returned",
    "early surrender but for an ace",
    "shoe runs out",
    "shoe runs out in the deal",
    *BETTING_SYSTEMS,
    *Action,
    *Ending,
    "dealt nothing",
    "some spots insured",
    "index changes the play",
    "leaving",
    "surrender before the peek",
    "ruin",
}


class StrictShoe(Shoe):
    """Refuses a card that it does not hold."""

    __slots__ = ("stock",)

    def shuffle(self):
        super().shuffle()
        self.cards = list(self.stock)

    def _withdraw(self, stacked):
        assert any(card.rank == stacked.rank for card in self.cards)
        super()._withdraw(stacked)


class EnginePlayer:
    """Plays a set-up through the round engine, and notes the hard cases that it meets."""

    def __init__(self, setup, stock):
        self.setup, self.rules, self.counter = setup, setup.rules, setup.counter
        self.start = setup.bankroll * CENTS if setup.bankroll else UNLIMITED
        strict = StrictShoe(decks=self.rules.decks, pack=self.rules.pack, seed=0)
        strict.stock = stock
        self.session = Session(rules=self.rules, shoe=strict, bankroll=self.start)
        self.session.others = setup.others
        self.system = betting_system(setup.betting)
        self.chart_at = cache(lambda count: self.counter.chart_at(setup.chart, count))
        self.rounds, self.counts, self.shoes, self.met = [], [], [], set()
        self.departures = self.dealt_count = 0

    @property
    def net(self):
        return self.session.bankroll - self.start

    def count(self):
        return self.counter.count(self.session.seen, self.rules)

    def ending(self):
        if self.session.is_broke(self.rules):
            return "ruin"
        if self.net >= (self.setup.stop_win or UNLIMITED) * CENTS:
            return "stop-win"
        return "stop-loss" if -self.net >= (self.setup.stop_loss or UNLIMITED) * CENTS else None

    def play(self, ranks):
        """Gives the number of cards dealt before this round."""
        session = self.session
        if session.prepare_shoe(self.rules) or self._leave():
            self.shoes.append([])
        dealt = len(session.shoe.discards)
        session.shoe.stack = [CARDS[rank - 1] for rank in ranks]
        spots = self._lay_table(self._bet())
        ran_out = Shuffled(mid_round=True) in session.start(spots)
        opening = 2 * len(spots) + 2
        self._note("shoe runs out in the deal", dealt + opening > len(session.shoe.stock))
        self.dealt_count = self.count() if self.counter else 0
        while session.open_round:
            ran_out |= Shuffled(mid_round=True) in session.act(self._decide(ran_out))
        assert not session.shoe.stack
        round_ = session.round
        assert len(round_.record().cards) == len(ranks)
        self.system.record(round_.net)
        self.rounds.append(round_)
        self.shoes[-1].append(round_.net)
        self.met |= {self.setup.betting, *round_.record().actions}
        self.met |= {hand.ending for each in round_.own for hand in each.hands}
        self._note("shoe runs out", ran_out)
        self._note("four hands", len(round_.hands) == 4)
        self._note("insurance wins", round_.events[-1].insurance_net > 0)
        self._note_table(round_)
        return dealt

    def play_void(self, ranks):
        """The engine must take every one of the cards, and still want another."""
        session, bankroll = self.session, self.session.bankroll
        session.prepare_shoe(self.rules)
        session.shoe.stack = [CARDS[rank - 1] for rank in ranks]
        with pytest.raises(OutOfCardsError, match="void"):  # noqa: PT012
            session.start(self._lay_table(self._bet()))
            while session.open_round:
                session.act(self._decide(ran_out=True))
        assert (session.shoe.stack, session.bankroll) == ([], bankroll)
        del self.counts[-1:]

    def _note_table(self, round_):
        own, results = round_.own, {hand.result for hand in round_.events[-1].hands}
        waits = any(hand.ending is Ending.STOOD for each in own for hand in each.hands)
        others = [each for each in round_.spots if not each.spot.own]
        is_early_ten = self.rules.surrender == "early_ten"
        self._note("bets returned", Result.RETURNED in results)
        self._note("early surrender but for an ace", is_early_ten and Result.SURRENDER in results)
        is_22 = self.rules.dealer_22_pushes and total_of(round_.dealer).points == 22
        self._note("a 22 pushes", is_22 and Result.PUSH in results)
        stakes = [hand.stake for each in own for hand in each.hands]
        self._note("a bonus", Result.BONUS in results)
        self._note("a redouble", any(stake.doubles > 1 for stake in stakes))
        self._note("a free hand doubles", any(not each.paid and each.doubles for each in stakes))
        self._note("seven spots", len(round_.spots) == 7)
        self._note("dealt nothing", not own)
        self._note("a hand for nothing", own and not round_.staked)
        self._note("some spots insured", len({each.insurance for each in own}) > 1)
        self._note("dealer draws for the others alone", own and round_.dealer[2:] and not waits)
        self._note("another player splits", any(each.hands[1:] for each in others))

    def _lay_table(self, ante):
        setup = self.setup
        spots = wanted = setup.own_spots
        if setup.betting == "count":
            wanted = min(self.counter.ramp.hands_at(self.counts[-1]) or spots, spots)
        covered = min(wanted, self.session.bankroll // ante) if ante else 0
        self._note("fewer spots by the count", ante and wanted < spots)
        self._note("fewer spots for want of money", ante and covered < wanted)
        return lay_table(self.rules, setup.seats, [ante] * covered)

    def _leave(self):
        session = self.session
        if not (self.counter and self.counter.leaves(session.seen, self.rules)):
            return []
        self.departures += 1
        self.met.add("leaving")
        self._note("leaving a shoe shuffled in stretches", len(session.seen) > 64)
        session.shoe.shuffle_due = True
        return session.prepare_shoe(self.rules)

    def _bet(self):
        if self.counter:
            system, seen = self.counter.system, self.session.seen
            count = self.counter.bet_count(seen, self.rules)
            self.counts.append(min(max(count, COUNT_RANGE[0]), COUNT_RANGE[-1]))
            self.met |= {"unbalanced"} if system.imbalance else {system.rounding, system.estimate}
            self._note("half a point", system.running(seen, self.rules) % 1)
            self._note("count at a Spanish table", self.rules.deck == "spanish")
            self._note(
                "red seven",
                system.red_sevens and any(card.rank == 7 and card.is_red for card in seen),
            )
            self._note("aces change the bet count", count != self.count())
            self._note("count off the scale", count not in COUNT_RANGE)
            if self.setup.betting == "count":
                self.system.units = self.counter.ramp.units(count)
        ante = self.system.bet(self.setup.unit, self.rules, self.session.bankroll)
        wanted, most = self.system.multiple * self.setup.unit, self.rules.max_bet * CENTS
        self._note("fraction of a base bet", wanted % CENTS and ante < most)
        self._note("sitting out", not ante)
        self._note("table limit", wanted > ante == most)
        self._note("bet cut to the bankroll", ante < min(wanted, most))
        return ante

    def _decide(self, ran_out):
        round_ = self.session.round
        usual = advise(self.setup.chart, round_).action
        action = advise(self.chart_at(self.count()), round_).action if self.counter else usual
        self._note("index changes the play", action != usual)
        self._note("index after the shoe ran out", action != usual and ran_out)
        if self.counter and round_.at and round_.phase is Phase.PLAY:
            self._note("count moves within the round", self.count() != self.dealt_count)
        self._note("cannot raise", round_.uncommitted < round_.ante)
        offered = Action.DECLINE in round_.legal
        self._note("surrender before the peek", offered and action is Action.SURRENDER)
        return action

    def _note(self, case, is_met):
        if is_met:
            self.met.add(case)


def walk(machine, setup, stock, seed, block, rounds):
    kernel, player = machine.kernel, EnginePlayer(setup, stock)
    machine.load(setup)
    machine.load_cards(setup, stock)
    kernel.write(sessions.settings, [rounds], sessions.PATH_STRIDE)
    while len(player.rounds) < rounds and not player.ending():
        kernel.call(sessions.play_sessions, seed, block, 1, len(player.rounds) + 1)
        start, end, place = kernel.read(sessions.last_round)
        assert player.play(kernel.read(shoe.cards, start, end - start)) == start
        wagered = sum(each.staked for each in player.rounds)
        assert list(kernel.read(sessions.sums, 0, 3)) == [len(player.rounds), player.net, wagered]
        if setup.counter:
            assert COUNT_RANGE[place] == player.counts[-1]
    return player


def check_totals(piece, player, rounds):
    nets, tally = [each.net for each in player.rounds], piece.tally
    assert (piece.nets, piece.lengths) == ([player.net], [len(nets)])
    assert tally.squares == sum(net**2 for net in nets)
    shoes = Clusters()
    for one in player.shoes:
        shoes.add(sum(one), len(one))
    assert (tally.shoes, tally.departures) == (shoes, player.departures)
    if piece.paths:
        path = [sum(nets[:length]) for length in range(rounds + 1)]
        stride = path_stride(rounds)
        points = [*path[stride:rounds:stride], path[-1]]
        assert (piece.peaks, piece.paths[0][: len(points)]) == ([max(path)], points)

    dealt = [values for each in player.rounds for values in own_first_cards(each)]
    assert tally.own_spots_dealt == len(dealt)
    assert tally.spots_dealt == sum(len(each.spots) for each in player.rounds)
    assert tally.outcomes["blackjacks"] == dealt.count({1, 10})
    assert {at: sums[0] for at, sums in tally.by_count.items()} == Counter(player.counts)
    if "a hand for nothing" not in player.met:
        played = [each.net for each in player.rounds if each.own]
        signs = Counter("wins" if net > 0 else "losses" if net else "pushes" for net in played)
        assert tally.outcomes == signs + Counter(blackjacks=tally.outcomes["blackjacks"])
        tenths, squares, spots = Counter(), Counter(), Counter()
        for count, each in zip(player.counts, player.rounds, strict=False):
            net = each.net * TENTHS // (each.ante or 1)
            tenths[count] += net
            squares[count] += net**2
            spots[count] += len(each.own)
        found = {at: sums[1:] for at, sums in tally.by_count.items()}
        assert found == {at: [tenths[at], squares[at]] for at in tenths}
        assert {row.at_count: row.advantage.value for row in tally.count_rows()} == pytest.approx(
            {at: tenths[at] / (TENTHS * spots[at] or 1) for at in tenths}
        )


def own_first_cards(round_):
    cards, second = round_.record().cards, len(round_.spots) + 1
    places = (at for at, each in enumerate(round_.spots) if each.spot.own)
    return [{cards[at].value, cards[second + at].value} for at in places]


def setups_and_stocks():
    for name in ("even money", "more even money"):  # Random set-ups seldom meet it.
        rng, setup = random.Random(name), basic()
        setup.chart.even_money = True
        yield rng, setup, [Card(rng.choice((ACE, TEN)), SUITS[0]) for _ in setup.rules.shoe_cards]
    for number in range(4):  # Nor do they often meet an index once the shoe has run out.
        rng, rules = random.Random(f"out {number}"), VEGAS.change(decks=1, shuffle_after=51)
        indices = [Index(cell, "stand", 0) for cell in CELLS if cell.hand in HARD_ROWS]
        counter = CardCounter(system=random_system(rng), indices=indices)
        yield rng, basic(rules=rules, counter=counter), STANDARD_PACK.cards
    for number in range(2):  # Nor a free hand's double, or a split that is given back.
        rng = random.Random(f"free {number}")
        rules = rules_preset("free-bet").change(peek="none", original_bets_only=True)
        setup = basic(rules=rules, bankroll=60 + 9000 * number)
        setup.chart["pair 8", "A"] = setup.chart["pair 8", "10"] = "P"
        ranks = (ACE, 2, 3, 8, 8, 8, TEN)
        yield rng, setup, [Card(rng.choice(ranks), SUITS[0]) for _ in rules.shoe_cards]
    for number in range(SETUPS):
        rng = random.Random(number)
        setup = random_setup(rng)
        stock = setup.rules.shoe_cards
        # One deck of small cards could be too few for one round.
        if setup.rules.decks > 1 and rng.random() < 0.6:
            stock = eventful_cards(rng, len(stock), setup.rules.pack)
        yield rng, setup, stock


def tables_and_stocks():
    for number in range(2):  # Random set-ups seldom meet these.
        rng = random.Random(f"table {number}")
        setup = basic(seats="you other you you", bankroll=17, base_bet=5)
        setup.chart.even_money = setup.chart.insurance = True
        yield rng, setup, [Card(rng.choice((ACE, TEN)), SUITS[0]) for _ in setup.rules.shoe_cards]
        setup = replace(setup, bankroll=None)
        yield rng, setup, [Card(rng.choice((ACE, TEN)), SUITS[0]) for _ in setup.rules.shoe_cards]
        rules = VEGAS.change(decks=1, shuffle_after=45 + number)
        yield rng, basic(rules=rules, seats=FULL_TABLE, betting="count"), STANDARD_PACK.cards
        rules = VEGAS.change(peek="none", original_bets_only=True, surrender="early_ten")
        setup = basic(rules=rules, seats="you you", betting="count", counter=SITS_OUT_AT_0)
        setup.chart["pair 10", "A"] = setup.chart["pair 10", "10"] = "P"
        setup.chart["hard 16", "10"] = setup.chart["hard 16", "A"] = "Rh"
        yield (
            rng,
            setup,
            [Card(rng.choice((ACE, 6, TEN, TEN)), SUITS[0]) for _ in STANDARD_PACK.cards * 6],
        )
    for number in range(SETUPS):
        rng = random.Random(f"seats {number}")
        setup = random_table_setup(rng)
        stock = setup.rules.shoe_cards
        if setup.rules.decks > 5 and rng.random() < 0.8:
            stock = eventful_cards(rng, len(stock), setup.rules.pack)
        yield rng, setup, stock


def assert_agreement(cases, hard_cases, soak, *, fewest, rounds):
    """The short form stops once it has met every hard case twice."""
    machine, met = SimulationMachine(load(ENTRIES)), Counter()
    for number, (rng, setup, stock) in enumerate(cases):
        seed, block = rng.getrandbits(53), rng.randint(1, 1999)
        player = walk(machine, setup, stock, seed, block, rounds)
        plan = Plan(setups=(setup,), rounds=rounds, sessions=setup.bankroll and 1, seed=seed)
        check_totals(machine.play(plan, setup, Batch(block, 1, rounds)), player, rounds)
        met.update({*player.met, player.ending()})
        missed = {case for case in hard_cases if met[case] < 2}
        if not (missed or soak) and number >= fewest:
            break
    assert missed == set()


def test_the_fast_loop_plays_as_the_engine_does(soak):
    assert_agreement(setups_and_stocks(), HARD_CASES, soak, fewest=FEWEST_SETUPS, rounds=ROUNDS)


def test_the_fast_loop_plays_several_spots_as_the_engine_does(soak):
    assert_agreement(tables_and_stocks(), TABLE_CASES, soak, fewest=11, rounds=30)


class VoidRecorder:
    """Stands in for `extend`, to note the cards of each round that the loop gives up."""

    def __init__(self):
        self.voids = []

    def __call__(self, start):
        before, after = shoe.shoe[shoe.SHUFFLED], shoe.extend(start)
        if after == before:
            self.voids.append(list(shoe.cards[start:after]))
        return after


@pytest.mark.parametrize("betting", ["flat", "martingale", "count"])
def test_the_loop_voids_the_rounds_that_the_engine_voids(betting, monkeypatch):
    rules = VEGAS.change(decks=1, shuffle_after=30)
    setup = basic(rules=rules, chart=greedy(), others=greedy(), seats=FULL_TABLE, betting=betting)
    # Small cards make void rounds common.
    stock = [Card(rank, suit) for rank in (2, 2, 3, 4, *range(1, 9), TEN) for suit in SUITS]
    compiled, plain = SimulationMachine(load(ENTRIES)), SimulationMachine(PlainKernel())
    monkeypatch.setattr(sessions, "extend", recorded := VoidRecorder())
    kernel, player, rounds, voided = plain.kernel, EnginePlayer(setup, stock), 40, 0
    for machine in (compiled, plain):
        machine.load(setup)
        machine.load_cards(setup, stock)
    for length in range(1, rounds + 1):
        recorded.voids.clear()
        plan = Plan(setups=(setup,), rounds=length, seed=1)
        plain.play(plan, setup, Batch(1, 1, length))
        for ranks in recorded.voids[voided:]:
            player.play_void(ranks)
        voided = len(recorded.voids)
        start, end, _ = kernel.read(sessions.last_round)
        assert player.play(kernel.read(shoe.cards, start, end - start)) == start
    assert voided > 3
    check_totals(compiled.play(plan, setup, Batch(1, 1, rounds)), player, rounds)


def test_void_rounds_end_no_run():
    table = {"rules": "single-deck-6-5", "seats": "other " * 6 + "you", "others": greedy()}
    results = simulate(basic(**table), basic(**table, betting="count"), rounds=50_000, seed=1)
    assert [each.tally.rounds for each in results] == [50_000] * 2
    plan = plan_bets(
        **table, counter="hi-lo", bankroll=900, bet=5, spread=4, indices=0, rounds=50_000, seed=1
    )
    assert plan.sd.value > 1


def test_the_compiled_loop_does_what_its_python_does():
    compiled, plain = SimulationMachine(load(ENTRIES)), SimulationMachine(PlainKernel())
    for number in range(20):
        setup = (random_setup if number % 4 else random_table_setup)(
            random.Random(f"plain {number}")
        )
        plan = Plan(setups=(setup,), rounds=200, sessions=setup.bankroll and 3, seed=number)
        pieces = [machine.play(plan, setup, Batch(1, 3, 200)) for machine in (compiled, plain)]
        assert pieces[0] == pieces[1]
