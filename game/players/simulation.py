"""Simulates a reader's player on the round engine, with results in the fast loop's form."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import ceil

from game.book import BlackjackPlayer, InsufficientStake
from game.book.player import STARTING_UNITS
from game.book.seat import Seat
from game.core.errors import check_whole
from game.core.money import CENTS, MAX_DOLLARS, format_money
from game.core.rules import Rules
from game.core.shoe import SEED_BITS
from game.core.totals import FIRST_CARDS, TWENTY_ONE, total_of
from game.play.replay import replay
from game.play.round import Round
from game.play.session import Session
from game.players.errors import PlayerError
from game.players.loading import PlayerClass
from game.simulation.piece import PATH_POINTS, SINGLE_ROUNDS, SINGLE_SESSIONS, Piece, path_stride
from game.simulation.plan import FAN_SESSIONS, MAX_SESSIONS, Batch, Plan, Setup, fresh_run_seed
from game.simulation.tally import Tally
from game.strategy.betting import Flat

ROUNDS = 20_000
SESSION_ROUNDS = 250
MOST_ROUNDS = MAX_SESSIONS * SESSION_ROUNDS
PLAYER_BLOCK = 2500
"""The rounds in each block of a player's long run: about a second's play."""
UNLIMITED = 10**15
"""A bankroll, in cents, that never runs short."""
SeatMaker = Callable[[BlackjackPlayer], Seat]


def trial_bankroll(rules: Rules) -> int:
    """In dollars: the `stake` that a new player has, which its stop rule may have noted."""
    return min(STARTING_UNITS * rules.min_bet, MAX_DOLLARS)


def trial_plan(
    table: Setup, name: str, rounds: int, seed: int | None, *, has_stop_rule: bool
) -> Plan:
    """A short simulation of the player. `table` gives the rules, the base bet and a rival chart.

    A stop rule needs a stake to look at, so it gets sessions like the book's `Simulator`'s.
    """
    check_whole("The number of rounds", rounds, 1, MOST_ROUNDS)
    seed = fresh_run_seed() if seed is None else seed
    setup = partial(
        Setup, player=name, rules=table.rules, chart=table.chart, base_bet=table.base_bet
    )
    if not has_stop_rule:
        return Plan(setups=(setup(),), rounds=rounds, seed=seed, block=PLAYER_BLOCK)
    staked, sessions = setup(bankroll=trial_bankroll(table.rules)), ceil(rounds / SESSION_ROUNDS)
    return Plan(setups=(staked,), rounds=min(rounds, SESSION_ROUNDS), sessions=sessions, seed=seed)


def play_player(
    player_class: PlayerClass, plan: Plan, setup: Setup, batch: Batch, make_seat: SeatMaker = Seat
) -> Piece:
    """Each block has a new player and a new shoe, and seeds `random` for the player's own use."""
    piece = Piece(Tally(setup.unit), [], [])
    outside = random.getstate()
    try:
        for number in range(batch.first, batch.first + batch.blocks):
            random.seed(f"{plan.seed}/{number}")
            block = _Block(player_class, setup, piece.tally, make_seat)
            path = block.play(batch.rounds)
            if number == 0 and not path:
                raise PlayerError(_why_unplayed(setup, has_quit=block.has_quit))
            piece.lengths.append(len(path))
            piece.quits += block.has_quit
            path = path or [0]
            piece.nets.append(path[-1])
            if plan.sessions:
                piece.peaks.append(max(0, *path))
                if number < SINGLE_SESSIONS:
                    piece.singles.append(path[:SINGLE_ROUNDS])
                if number < FAN_SESSIONS:
                    stride = path_stride(batch.rounds)
                    points = path[stride - 1 :: stride]
                    piece.paths.append(points + [path[-1]] * (PATH_POINTS - len(points)))
    finally:
        random.setstate(outside)
    return piece


def _why_unplayed(setup: Setup, *, has_quit: bool) -> str:
    if not has_quit:
        return "The player's first bet is more than its bankroll."
    refusal = "The player's playing() returned False before its first round"
    if setup.bankroll:
        return f"{refusal}, with a stake of {format_money(setup.bankroll * CENTS)}."
    return f"{refusal}. Its stake is unlimited in a long run: simulate sessions with a bankroll."


class _Block:
    """A new player at a new shoe, for one session or one stretch of a long run."""

    def __init__(
        self, player_class: PlayerClass, setup: Setup, tally: Tally, make_seat: SeatMaker
    ) -> None:
        self.has_quit = False
        """Whether the player's own `playing` ended the block."""
        self._class, self._setup, self._tally = player_class, setup, tally
        self._start = setup.bankroll * CENTS if setup.bankroll else UNLIMITED
        player, game = player_class.sit(setup.rules)
        rules = game.rules if game else setup.rules
        shoe = rules.new_shoe(seed=random.getrandbits(SEED_BITS))
        self._session = Session(rules=rules, shoe=shoe, bankroll=self._start, others=setup.others)
        if game:
            game.shoe.state = shoe
        if setup.base_bet:
            player.baseBet = setup.base_bet
        if setup.betting != Flat.name:
            player.betting = setup.new_betting()
        self._seat = game.seatFor(player) if game else make_seat(player)
        self._seat.seats = setup.seats

    def play(self, rounds: int) -> list[int]:
        """Returns the total gain, in cents, after each round."""
        session, path = self._session, list[int]()
        by_shoe = []
        with self._class.guarding(self._seat, session):
            while len(path) < rounds and self._goes_on():
                session.prepare_shoe(session.rules)
                shoe_number, before = session.shoe.shuffles, session.round
                try:
                    round_ = self._seat.tryRound(session)
                except InsufficientStake:
                    # Once the cards are dealt, only the player's own code can have raised it.
                    if session.round is not before:
                        raise
                    break
                if round_ is None:
                    continue
                self._count(round_)
                by_shoe.append((shoe_number, round_.net))
                path.append(session.bankroll - self._start)
        for _, played in groupby(by_shoe, lambda entry: entry[0]):
            nets = [net for _, net in played]
            self._tally.shoes.add(sum(nets), len(nets))
        return path

    def _goes_on(self) -> bool:
        setup, session = self._setup, self._session
        gain = session.bankroll - self._start
        won = setup.stop_win and gain >= setup.stop_win * CENTS
        lost = setup.stop_loss and -gain >= setup.stop_loss * CENTS
        if won or lost or session.is_broke(session.rules):
            return False
        self.has_quit = not self._seat.playing(session)
        return not self.has_quit

    def _count(self, round_: Round) -> None:
        tally, net = self._tally, round_.net
        tally.squares += net * net
        tally.wagered += round_.staked
        tally.spots_dealt += len(round_.spots)
        tally.own_spots_dealt += len(own := round_.own)
        if own:
            tally.outcomes[_outcome(round_)] += 1
        for each in own:
            first = each.hands[0].cards[:FIRST_CARDS]
            is_natural = len(each.hands) == 1 and total_of(first).points == TWENTY_ONE
            tally.outcomes["blackjacks"] += is_natural


def _outcome(round_: Round) -> str:
    """A hand that was sat out counts as it would have with a bet, as in the fast loop."""
    net = round_.net
    if not round_.staked:
        ante = round_.rules.min_bet * CENTS
        staked = replace(round_.record(), ante=ante, bankroll=UNLIMITED, sitting_out=False)
        net = replay(staked).net
    return "wins" if net > 0 else "losses" if net < 0 else "pushes"
