"""What to simulate. All is checked here, before anything runs. Amounts are whole dollars."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from game.core.actions import check_ante
from game.core.display import Row
from game.core.errors import InputError, check_kind, check_whole
from game.core.fields import set_fields
from game.core.money import CENTS, MAX_DOLLARS, currency_name
from game.core.rules import BOOK, Rules, rules_preset_name
from game.core.seats import ALONE, OTHER, YOU, Seats
from game.core.shoe import SEED_BITS, fresh_seed
from game.simulation.own_system import OwnSystem
from game.strategy.betting import BettingSystem, CountBetting, Flat, betting_system
from game.strategy.chart import Chart
from game.strategy.counter import Counter, Ramp
from game.strategy.presets import CHART_PRESETS, chart_preset
from game.strategy.ramp_hands import hands_played
from game.strategy.stock_indices import fit_counter

AMOUNTS = ("base_bet", "bankroll", "stop_win", "stop_loss")
MAX_SETUPS = 4
MAX_JOBS = 61
"""The most processes that a pool may have on Windows."""
MAX_ROUNDS = 10**12
MAX_SESSIONS = 100_000
MAX_SESSION_ROUNDS = 1_000_000
BLOCK_ROUNDS = 250_000
"""A long run is cut into blocks of this length, each with a fresh shoe and a stream of its own."""
BANKROLL_ROUNDS = 1000
"""The length of a block where money can run out. Each block starts with the whole bankroll."""
FAN_SESSIONS = 2000
"""For this many sessions, the bankroll is recorded along the way."""
BATCH_SESSIONS = 2000
BATCH_ROUNDS = 4_000_000
SCRIPTED_BATCH_ROUNDS = 250_000
"""With a reader's own betting system, which is slower, and whose bets the loop must hold."""
_RUN_SEEDS = 10**9


def fresh_run_seed() -> int:
    """Short enough to type, and for a spreadsheet to keep."""
    return fresh_seed() % _RUN_SEEDS


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Setup:
    """One way to play: a table, a chart and a way to bet. It keeps its own copy of the chart."""

    name: str
    rules: Rules
    chart: Chart
    betting: str
    """The betting system's name."""
    system: OwnSystem | None
    """The betting system, if it is the reader's own."""
    base_bet: int | None
    """The table minimum if None."""
    counter: Counter | None
    """Its indices and its leaving hold under any betting system; its ramp only under "count"."""
    bankroll: int | None
    """Unlimited if None."""
    stop_win: int | None
    stop_loss: int | None
    player: str | None
    """The name of a reader's class that plays in place of `chart`; see `game.players`."""
    seats: Seats
    """Who holds each spot, from the left. Each of the user's spots gets the same bet."""
    others: Chart
    """What the other players follow."""
    _is_best: bool = field(init=False, compare=False)
    """Whether the chart was asked for as "best", so that a display can call it that."""

    def __init__(
        self,
        *,
        name: str = "",
        rules: Rules = BOOK,
        chart: Chart,
        betting: str = "flat",
        system: OwnSystem | None = None,
        base_bet: int | None = None,
        counter: Counter | None = None,
        bankroll: int | None = None,
        stop_win: int | None = None,
        stop_loss: int | None = None,
        player: str | None = None,
        seats: Seats = ALONE,
        others: Chart | None = None,
        is_best: bool = False,
    ) -> None:
        """A counter must have its generated indices written in. The others play "basic"."""
        check_kind("A set-up's name", name, str)
        if player is not None:
            check_kind("The name of a set-up's player", player, str)
        amounts = dict(zip(AMOUNTS, (base_bet, bankroll, stop_win, stop_loss), strict=True))
        for key, dollars in amounts.items():
            if dollars is not None:
                what = f"The {key.replace('_', ' ')} in {currency_name()}"
                check_whole(what, dollars, 1, MAX_DOLLARS)
        betting = system.title if system else betting_system(betting).name
        set_fields(self, system=system)
        set_fields(self, name=name, rules=rules, betting=betting, player=player, **amounts)
        check_ante(rules, self.unit, (bankroll or MAX_DOLLARS) * CENTS)
        if counter:
            assert not counter.generated
            counter.check_table(rules)
        else:
            assert betting != CountBetting.name
        set_fields(
            self,
            counter=counter and fit_counter(counter, rules),
            chart=chart.copy(),
            seats=seats,
            others=others.copy() if others else chart_preset("basic"),
            _is_best=is_best,
        )

    def __eq__(self, other: object) -> bool:
        """Also to `upcard.Setup`, a subclass that takes text."""
        names = (each.name for each in fields(Setup) if each.compare)
        return isinstance(other, Setup) and all(
            getattr(self, at) == getattr(other, at) for at in names
        )

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self.settings().items() if value)
        return f"Setup({', '.join(given)})"

    def settings(self) -> Row:
        """As plain values. Rules, a chart or a count system that is no preset is "custom".

        Only a table of several spots has "seats", and only one with other players has "others".
        """
        return {
            "name": self.name,
            "rules": rules_preset_name(self.rules) or "custom",
            "chart": self.chart_name,
            "betting": self.betting,
            "counter": None if self.counter is None else self.counter.system.name or "custom",
            **{key: getattr(self, key) for key in AMOUNTS},
            **({} if self.is_alone else {"seats": " ".join(self.seats)}),
            **({"others": _chart_name(self.others)} if OTHER in self.seats else {}),
        }

    def new_betting(self) -> BettingSystem:
        return self.system.new() if self.system else betting_system(self.betting)

    @property
    def chases_losses(self) -> bool:
        """Of a reader's own system, only its results can tell."""
        return not self.system and betting_system(self.betting).chases_losses

    def with_ramp(self, ramp: Ramp) -> "Setup":
        """The same counter with other bets."""
        changed = copy(self)
        set_fields(changed, counter=self.counter and replace(self.counter, ramp=ramp))
        return changed

    @property
    def chart_name(self) -> str:
        """Or the player's, who plays in its place."""
        return self.player or ("best" if self._is_best else _chart_name(self.chart))

    @property
    def unit(self) -> int:
        """The base bet in cents."""
        return (self.base_bet or self.rules.min_bet) * CENTS

    @property
    def is_alone(self) -> bool:
        """Whether the table has just one spot."""
        return self.seats == ALONE

    @property
    def own_spots(self) -> int:
        return self.seats.count(YOU)

    def spots_at(self, count: int) -> int:
        """How many of the user's spots are dealt at a count for bets, if the money covers them."""
        if not (self.counter and self.betting == CountBetting.name):
            return self.own_spots
        ramp = self.counter.ramp
        if not ramp.units(count):
            # With nobody else to use up the cards, one hand is dealt for nothing.
            return 0 if OTHER in self.seats else 1
        return hands_played(ramp, self.own_spots, count)

    @property
    def can_end_early(self) -> bool:
        return bool(self.bankroll or self.stop_win or self.stop_loss)

    @property
    def has_exact_edge(self) -> bool:
        """Whether it measures what the exact analysis works out, but for the cut card.

        The exact edge is of one hand, so a round's `ev` is `own_spots` times that.
        """
        return self.betting == Flat.name and not (self.counter or self.player or self.can_end_early)


def _chart_name(chart: Chart) -> str:
    return next((name for name in CHART_PRESETS if chart_preset(name) == chart), "custom")


class Batch(NamedTuple):
    """A unit of work: `blocks` blocks of `rounds` rounds each, numbered from `first`."""

    first: int
    blocks: int
    rounds: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """One long run of `rounds` in all, or so many `sessions` of `rounds` each."""

    setups: tuple[Setup, ...]
    rounds: int
    sessions: int | None = None
    seed: int = field(default_factory=fresh_run_seed)
    block: int = BLOCK_ROUNDS
    """The rounds in a long run's block. It is part of the seeding, so it changes the cards."""
    removes_luck: bool = False
    """Whether each tally also gets its `earnings`. That is for counters, and changes no card."""

    def __post_init__(self) -> None:
        check_whole("The number of set-ups", len(self.setups), 1, MAX_SETUPS)
        for setup in self.setups:
            check_kind("A set-up", setup, Setup)
            assert setup.counter or not self.removes_luck
        check_whole("The seed", self.seed, 0, 2**SEED_BITS - 1)
        check_whole("The number of rounds in a block", self.block, 1, BLOCK_ROUNDS)
        if self.sessions is None:
            check_whole("The number of rounds", self.rounds, 1, MAX_ROUNDS)
            return
        check_whole("The number of sessions", self.sessions, 1, MAX_SESSIONS)
        check_whole("The number of rounds in a session", self.rounds, 1, MAX_SESSION_ROUNDS)
        if not all(setup.bankroll for setup in self.setups):
            raise InputError("Sessions need a bankroll.")

    @property
    def total_rounds(self) -> int:
        """The rounds that each set-up plays if no session ends early."""
        return self.rounds * (self.sessions or 1)

    @property
    def block_rounds(self) -> int:
        if self.sessions:
            return self.rounds
        return BANKROLL_ROUNDS if any(each.can_end_early for each in self.setups) else self.block

    def batches(self, batch_rounds: int = BATCH_ROUNDS) -> Iterator[Batch]:
        """The work in batches, small at first so that results show soon. Size changes no result."""
        length = self.block_rounds
        if any(setup.system for setup in self.setups):
            batch_rounds = min(batch_rounds, SCRIPTED_BATCH_ROUNDS)
        blocks, rest = divmod(self.total_rounds, length)
        largest = min(max(batch_rounds // (length * len(self.setups)), 1), BATCH_SESSIONS)
        first = 0
        while first < blocks:
            count = min(max(first // 2, BLOCK_ROUNDS // length, 1), largest, blocks - first)
            yield Batch(first, count, length)
            first += count
        if rest:
            yield Batch(blocks, 1, rest)
