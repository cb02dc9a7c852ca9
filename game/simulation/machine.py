"""Loads a set-up into the fast loop's kernels, runs batches, and reads back their results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from game.core.actions import offers_early_surrender
from game.core.cards import ACE, MAX_DECKS, TEN, VALUES, Card
from game.core.dealer import dealer_of, dealer_peeks
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.seats import OTHER, YOU
from game.simulation.action_tables import ActionTables
from game.simulation.count_tables import count_tables
from game.simulation.earnings import Earnings
from game.simulation.kernels import (
    alone,
    bets,
    counts,
    hands,
    luck,
    results,
    rounds,
    sessions,
    shoe,
)
from game.simulation.luck_tables import luck_tables
from game.simulation.piece import PATH_POINTS, SINGLE_ROUNDS, SINGLE_SESSIONS, Piece, path_stride
from game.simulation.plan import FAN_SESSIONS, Batch, Plan, Setup
from game.simulation.scripted_bets import ScriptWriter
from game.simulation.tables import (
    COUNT_RANGE,
    HandTables,
    by_value,
    dealer_draws,
    dealer_table,
    hand_tables,
    rank_in_loop,
)
from game.simulation.tally import OUTCOMES, Clusters, Tally
from game.strategy import betting
from game.wasm.kernel import Kernel, load

ENTRIES = (sessions.play_sessions,)

_PROGRESSIONS = {
    betting.Martingale.name: bets.MARTINGALE,
    betting.OneThreeTwoSix.name: bets.ONE_THREE_TWO_SIX,
    betting.Paroli.name: bets.PAROLI,
    betting.Cancellation.name: bets.CANCELLATION,
    betting.Fibonacci.name: bets.FIBONACCI,
}
_SHORT_EXTENSION = 8
_LEAVERS_STRETCH = 64
"""A counter who may leave has the shoe shuffled so many cards at a time, as most go unplayed."""
_EARLY_ROUNDS = [round(100 * 1.5**step) for step in range(19)]


class SimulationMachine:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._setup: Setup | None = None
        self._removes_luck = False

    def load(self, setup: Setup, *, removes_luck: bool = False) -> None:
        if (setup, removes_luck) != (self._setup, self._removes_luck):
            self._setup, self._removes_luck = None, removes_luck
            self.kernel.write(sessions.settings, [removes_luck], sessions.REMOVES_LUCK)
            if removes_luck:
                self._load_luck(setup)
            self._load_table(setup)
            self._load_seats(setup)
            self._load_shuffle(setup)
            self._load_money(setup)
            self.load_cards(setup, _as_dealt(setup.rules).shoe_cards)
            # A copy, as the caller may go on to edit the chart.
            self._setup = replace(setup)

    def load_cards(self, setup: Setup, stock: Sequence[Card]) -> None:
        """Fills the shoe. `load` gives it whole decks."""
        kernel = self.kernel
        kernel.write(shoe.fresh, [rank_in_loop(card, setup.rules) for card in stock])
        kernel.write(shoe.cards, bytes([TEN]) * len(shoe.cards))
        kernel.write(shoe.shoe, [len(stock)], shoe.SIZE)
        if setup.counter:
            tables = count_tables(setup.counter.system, setup.rules, stock)
            kernel.write(counts.places, tables.places)
            kernel.write(shoe.tags, tables.tags)
            kernel.write(shoe.shoe, [tables.start], shoe.START_COUNT)
            values = [card.value for card in stock]
            kernel.write(luck.stock, [0, *map(values.count, VALUES), len(values)])

    def play(self, plan: Plan, setup: Setup, batch: Batch) -> Piece:
        self.load(setup, removes_luck=plan.removes_luck)
        chases_losses = False
        if setup.system:
            writer = ScriptWriter(self.kernel, setup, plan.seed, batch)
            writer.write()
            chases_losses = writer.chases_losses
        early = []
        if batch.first == 0 and not (plan.sessions or plan.removes_luck):
            starts = (Batch(0, 1, length) for length in _EARLY_ROUNDS if length < batch.rounds)
            early = [self._run(setup, plan.seed, start).tally for start in starts]
        piece = self._run(setup, plan.seed, batch)
        piece.early, piece.chases_losses = early, chases_losses
        if plan.sessions:
            sums = self.kernel.read(sessions.sums, 0, batch.blocks * sessions.SUMS)
            piece.peaks = list(sums[sessions.PEAK :: sessions.SUMS])
            kept = min(max(FAN_SESSIONS - batch.first, 0), batch.blocks)
            paths = self.kernel.read(sessions.paths, 0, kept * PATH_POINTS).tolist()
            piece.paths = [paths[at : at + PATH_POINTS] for at in range(0, len(paths), PATH_POINTS)]
            numbers = range(batch.first, min(batch.first + batch.blocks, SINGLE_SESSIONS))
            piece.singles = [self._follow(plan, number) for number in numbers]
        return piece

    def _follow(self, plan: Plan, number: int) -> list[int]:
        """Plays one session again, with all of the room for paths to itself."""
        kernel = self.kernel
        kernel.write(sessions.settings, [1], sessions.PATH_STRIDE)
        kernel.call(sessions.play_sessions, plan.seed, number, 1, min(plan.rounds, SINGLE_ROUNDS))
        (played,) = kernel.read(sessions.sums, sessions.ROUNDS, 1)
        return list(kernel.read(sessions.paths, 0, played))

    def _run(self, setup: Setup, seed: int, batch: Batch) -> Piece:
        kernel = self.kernel
        kernel.write(sessions.settings, [path_stride(batch.rounds)], sessions.PATH_STRIDE)
        kernel.call(sessions.play_sessions, seed, *batch)
        sums = kernel.read(sessions.sums, 0, batch.blocks * sessions.SUMS)
        moments = kernel.read(sessions.moments, 0, batch.blocks * sessions.MOMENTS)

        def moment(which: int) -> int:
            return sum(map(int, moments[which :: sessions.MOMENTS]))

        nets, lengths = (list(sums[at :: sessions.SUMS]) for at in (sessions.NET, sessions.ROUNDS))
        shoes = Clusters(
            count=moment(sessions.SHOES),
            net=sum(nets),
            length=sum(lengths),
            squares=moment(sessions.SHOE_SQUARES),
            products=moment(sessions.SHOE_PRODUCTS),
            length_squares=moment(sessions.SHOE_LENGTH_SQUARES),
        )
        tally = Tally(
            unit=setup.unit,
            shoes=shoes,
            squares=moment(sessions.SQUARES),
            wagered=sum(sums[sessions.WAGERED :: sessions.SUMS]),
            outcomes=Counter(dict(zip(OUTCOMES, kernel.read(results.outcomes), strict=True))),
            departures=sum(sums[sessions.DEPARTURES :: sessions.SUMS]),
        )
        _add_counts(tally, setup, kernel.read(results.by_count))
        if self._removes_luck:
            tally.earnings = self._earnings(list(tally.by_count))
        return Piece(tally, nets, lengths)

    def _earnings(self, met: Sequence[int]) -> Earnings:
        nets, products = self.kernel.read(luck.earned), self.kernel.read(luck.products)
        earnings, places = Earnings(), {count: COUNT_RANGE.index(count) for count in met}
        for count, row in places.items():
            earnings.nets[count] = nets[row]
            for lower, column in places.items():
                if product := products[row * counts.COUNTS + column]:
                    earnings.products[count, lower] = product
        return earnings

    def _load_luck(self, setup: Setup) -> None:
        kernel, tables = self.kernel, luck_tables(setup.rules, setup.chart, _hands_of(setup))
        kernel.write(luck.up_worths, tables.up_worths)
        kernel.write(luck.worths, tables.worths)
        kernel.write(luck.facing, tables.facing)
        kernel.write(luck.values, by_value(VALUES))

    def _load_table(self, setup: Setup) -> None:
        kernel, rules = self.kernel, setup.rules
        states, plays = _hands_of(setup), ActionTables(rules, setup.chart, setup.counter)
        kernel.write(hands.next_hand, states.next_hand)
        kernel.write(hands.next_hand, states.next_doubled, hands.DOUBLED)
        kernel.write(hands.hand_facts, states.hand_facts)
        kernel.write(hands.next_dealer, dealer_table(dealer_of(rules)))
        kernel.write(alone.dealer_draws, dealer_draws(dealer_of(rules)))
        kernel.write(hands.most_hands, [rules.max_hands])
        kernel.write(hands.actions, plays.actions(states.states, can_raise=True))
        kernel.write(
            hands.actions, plays.actions(states.states, can_raise=False), hands.CANNOT_RAISE
        )
        kernel.write(hands.by_count, plays.by_count)
        early = [offers_early_surrender(rules, up) for up in VALUES]
        kernel.write(rounds.peeks, by_value([dealer_peeks(rules, up) for up in VALUES]))
        kernel.write(rounds.early_surrenders, by_value(early))
        kernel.write(rounds.insures, plays.insures)
        kernel.write(rounds.takes_even_money, plays.takes_even_money)
        offers = zip(plays.insures, plays.takes_even_money, strict=True)
        kernel.write(rounds.offer_ranks, [ACE if any(taken) else 0 for taken in offers])

    def _load_seats(self, setup: Setup) -> None:
        kernel, seats = self.kernel, setup.seats
        if OTHER in seats:
            others = ActionTables(setup.rules, setup.others, None)
            actions = others.actions(_hands_of(setup).states, can_raise=True)
            kernel.write(hands.actions, actions, hands.OTHERS)
        own = [at for at, seat in enumerate(seats) if seat == YOU]
        for played in range(len(own) + 1):
            dealt = [seat for at, seat in enumerate(seats) if at not in own[played:]]
            owners = sum(1 << at for at, seat in enumerate(dealt) if seat == YOU)
            kernel.write(sessions.spots_dealt, [len(dealt)], played)
            kernel.write(sessions.owners, [owners], played)
        kernel.write(sessions.settings, [not setup.is_alone], sessions.SEVERAL_SPOTS)

    def _load_shuffle(self, setup: Setup) -> None:
        kernel, rules, counter = self.kernel, _as_dealt(setup.rules), setup.counter
        kernel.write(shoe.shoe, [setup.rules.is_infinite], shoe.IS_INFINITE)
        # Room for the last round, so that set-ups from one seed go on seeing the same shoes.
        depth = rules.shuffle_after + max(
            min(rules.shuffle_after // 2, 24), 4 * len(setup.seats) + 4
        )
        extension, leave_below = _SHORT_EXTENSION, 0
        if counter and counter.leave_below is not None:
            depth, extension = min(depth, _LEAVERS_STRETCH), _LEAVERS_STRETCH
            leave_below = COUNT_RANGE.index(counter.leave_below)
        kernel.write(shoe.shoe, [extension], shoe.EXTENSION)
        kernel.write(sessions.settings, [depth], sessions.DEPTH)
        kernel.write(sessions.settings, [leave_below], sessions.LEAVE_BELOW)

    def _load_money(self, setup: Setup) -> None:
        kernel, rules, counter = self.kernel, setup.rules, setup.counter
        by_ramp, amounts = betting.CountBetting(), []
        for count in COUNT_RANGE:
            if counter and setup.betting == by_ramp.name:
                by_ramp.units = counter.ramp.units(count)
            amounts.append(by_ramp.bet(setup.unit, rules, sessions.UNLIMITED) // CENTS)
        kernel.write(sessions.bets, amounts)
        kernel.write(sessions.spots_played, map(setup.spots_at, COUNT_RANGE))
        kind = bets.SCRIPTED if setup.system else _PROGRESSIONS.get(setup.betting, bets.FLAT)
        kernel.write(bets.progression, [kind], bets.KIND)
        on_a_hand = hands.ANTE * _hands_of(setup).most_paid
        settings = {
            sessions.HAND_NEEDS: on_a_hand - hands.ANTE,
            # One more half ante is for insurance.
            sessions.ROUND_NEEDS: setup.own_spots * (rules.max_hands * on_a_hand + 1),
            sessions.SHUFFLE_AFTER: _as_dealt(rules).shuffle_after,
            sessions.MIN_BET: rules.min_bet,
            sessions.MAX_BET: rules.max_bet,
            sessions.BANKROLL: _cents(setup.bankroll),
            sessions.STOP_WIN: _cents(setup.stop_win),
            sessions.STOP_LOSS: _cents(setup.stop_loss),
            sessions.COUNTING: counter is not None,
            sessions.MANAGED: setup.can_end_early or kind != bets.FLAT,
        }
        for place, value in settings.items():
            kernel.write(sessions.settings, [value], place)


def _as_dealt(rules: Rules) -> Rules:
    """Infinite decks are drawn a long stretch at a time, which stands for a shoe."""
    return rules.change(decks=MAX_DECKS) if rules.is_infinite else rules


def _hands_of(setup: Setup) -> HandTables:
    return hand_tables(setup.rules, max(setup.chart.highest_digit, setup.others.highest_digit))


def _cents(dollars: int | None) -> int:
    return sessions.UNLIMITED if dollars is None else dollars * CENTS


def _add_counts(tally: Tally, setup: Setup, sums: Sequence[int]) -> None:
    for count, at in zip(COUNT_RANGE, range(0, len(sums), results.COLUMNS), strict=True):
        played, net, squares, own_spots, spots = sums[at : at + results.COLUMNS]
        tally.spots_dealt += spots
        tally.own_spots_dealt += own_spots
        if played and setup.counter:
            tally.by_count[count] = [played, net, squares]
            if not setup.is_alone:
                tally.own_spots_by_count[count] = own_spots


@cache
def _machine(place: int) -> SimulationMachine:
    """Each set-up in a comparison keeps a machine, so that it is not reloaded for every batch."""
    return SimulationMachine(load(ENTRIES))


def play_batch(plan: Plan, batch: Batch) -> list[Piece]:
    """A piece for each set-up. Not for two threads at once."""
    return [_machine(place).play(plan, setup, batch) for place, setup in enumerate(plan.setups)]
