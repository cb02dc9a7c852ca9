"""Simulates a reader's player on the round engine, with results in the fast loop's form."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import ceil, inf

from game.book import BlackjackPlayer, InsufficientStake
from game.book.player import STARTING_UNITS
from game.book.seat import Seat
from game.core.errors import check_whole
from game.core.money import CENTS, MAX_DOLLARS, format_money
from game.core.rules import Rules
from game.core.shoe import SEED_BITS
from game.core.totals import FIRST_CARDS, TWENTY_ONE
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
"""The rounds in each block of a player's long run: a fraction of a second's play."""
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
        stop_loss, stop_win = ((each or inf) * CENTS for each in (setup.stop_loss, setup.stop_win))
        self._stops = self._start - stop_loss, self._start + stop_win
        player, game = player_class.sit(setup.rules)
        self._has_stop_rule = player_class.has_stop_rule or "playing" in vars(player)
        rules = game.rules if game else setup.rules
        shoe = rules.new_shoe(seed=random.getrandbits(SEED_BITS))
        self._session = Session(
            rules=rules,
            shoe=shoe,
            bankroll=self._start,
            others=setup.others,
            history=deque(maxlen=1),
        )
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
        shoe, shoe_starts, shuffles = session.shoe, [], -1
        with self._class.guarding(self._seat, session):
            while len(path) < rounds and self._goes_on():
                is_new_shoe = shoe.shuffles != shuffles or shoe.is_due(session.rules.shuffle_after)
                before = session.round
                try:
                    round_ = self._seat.tryRound(session)
                except InsufficientStake:
                    # Once the cards are dealt, only the player's own code can have raised it.
                    if session.round is not before:
                        raise
                    break
                if round_ is None:
                    continue
                if is_new_shoe:
                    shoe_starts.append(len(path))
                shuffles = shoe.shuffles
                self._count(round_)
                path.append(session.bankroll - self._start)
        gains = [0, *path]
        for start, end in pairwise([*shoe_starts, len(path)]):
            self._tally.shoes.add(gains[end] - gains[start], end - start)
        return path

    def _goes_on(self) -> bool:
        session, (lowest, highest) = self._session, self._stops
        if not lowest < session.bankroll < highest or session.is_broke(session.rules):
            return False
        self.has_quit = self._has_stop_rule and not self._seat.playing(session)
        return not self.has_quit

    def _count(self, round_: Round) -> None:
        tally, net, own = self._tally, round_.net, 0
        tally.squares += net * net
        tally.wagered += round_.staked
        tally.spots_dealt += len(round_.spots)
        for each in round_.spots:
            if each.spot.own:
                own += 1
                hand = each.hands[0].facts.state
                if hand.total.points == TWENTY_ONE and (hand.size, hand.hands) == (FIRST_CARDS, 1):
                    tally.outcomes["blackjacks"] += 1
        tally.own_spots_dealt += own
        if own:
            tally.outcomes[_outcome(round_)] += 1


def _outcome(round_: Round) -> str:
    """A hand that was sat out counts as it would have with a bet, as in the fast loop."""
    net = round_.net
    if not round_.staked:
        ante = round_.rules.min_bet * CENTS
        staked = replace(round_.record(), ante=ante, bankroll=UNLIMITED, sitting_out=False)
        net = replay(staked).net
    return "wins" if net > 0 else "losses" if net < 0 else "pushes"
