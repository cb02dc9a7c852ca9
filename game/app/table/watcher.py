"""The watched player: the book's simple player holding the chart on screen, or a counter."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from game.app.table.call_log import CallLog
from game.app.table.hints import Hint, hint_at_table
from game.app.table.seat import Called, Move, SeatHolder, Turn
from game.app.table.table import Table
from game.core.money import CENTS
from game.play.round import Round
from game.play.session import Session
from game.strategy.betting import BettingSystem, CountBetting, betting_system
from game.strategy.chart import Chart
from game.strategy.counter import Counter
from game.strategy.presets import chart_preset

if TYPE_CHECKING:
    from game.book.seat import Seat

BETTING_TITLES: Mapping[str, str] = {
    "flat": "Flat bets",
    "martingale": "Martingale",
    "1-3-2-6": "1-3-2-6",
    "paroli": "Paroli",
    "cancellation": "Cancellation",
    "fibonacci": "Fibonacci",
    "count": "Counting",
}


class WatchedBets(NamedTuple):
    """What is saved of the watched player."""

    betting: str
    state: tuple[int, ...]
    placed_ante: bool


class Watcher(SeatHolder):
    def __init__(
        self,
        chart: Callable[[bool], Chart | None],
        counter: Callable[[], Counter],
        calls: CallLog,
        table: Table,
    ) -> None:
        """`chart` is told whether the player counts, and gives None until that chart is known."""
        self.betting: BettingSystem = betting_system("flat")
        self.last_hint: Hint | None = None
        """What the player followed last in the round on the table."""
        self._chart, self._counter, self.calls = chart, counter, calls
        self._table = table
        self._book_seat: Seat | None = None
        self._seated_counter: Counter | None = None
        self._seated_chart: Chart | None = None
        self._bet_by: BettingSystem | None = None
        """The system that sized the bet of the round in play."""

    @property
    def counts(self) -> bool:
        """Whether the player bets by the counter's ramp and plays its indices."""
        return isinstance(self.betting, CountBetting) and self._table.can_count

    @property
    def has_nothing_to_count(self) -> bool:
        """It then bets flat, and counts again at the next table that allows it."""
        return isinstance(self.betting, CountBetting) and not self.counts

    @property
    def name(self) -> str:
        return "Card counter" if self.counts else "Simple player"

    def choose_betting(self, name: str) -> None:
        self.betting = betting_system(name)

    def hint(self, session: Session, round_: Round) -> Hint | None:
        """The player's own play for the open round, once it has what it needs."""
        counter = self._counter() if self.counts else None
        return hint_at_table(self._chart(self.counts), counter, session, round_)

    @property
    def is_ready(self) -> bool:
        return bool(self._chart(self.counts)) and not (self.counts and self._counter().generated)

    def answer(self, turn: Turn) -> Move | Called | None:
        if not self.is_ready:
            return None
        session = turn.session
        with self._recording() as seat:
            if round_ := session.open_round:
                self.last_hint = self.hint(session, round_)
                ask = seat.offer if self.calls.is_stepwise else seat.finishOffers
                return ask(session) or Called.NO_MOVE
            self.last_hint, self._bet_by = None, self.betting
            seat.seats, seat.player.baseBet = turn.seats, turn.base_bet // CENTS
            return turn.ante(seat.antes(session))

    def see(self, session: Session) -> None:
        """The betting system moves on the rounds whose bet it placed, whoever finishes them."""
        if session.open_round is None:
            if self._bet_by is self.betting:
                with self._recording() as seat:
                    seat.settle(session)
            self._bet_by = None

    def leave(self) -> None:
        self.last_hint = None

    @property
    def bets(self) -> WatchedBets:
        return WatchedBets(self.betting.name, self.betting.state, self._bet_by is self.betting)

    def restore(self, betting: BettingSystem, *, placed_ante: bool) -> None:
        self.betting = betting
        self._bet_by = betting if placed_ante else None

    @contextmanager
    def _recording(self) -> Iterator["Seat"]:
        seat = self._player_seat()
        if self.calls.is_on:
            from game.book.trace import Trace  # noqa: PLC0415

            seat.trace = Trace()
        yield seat
        if seat.trace:
            self.calls.add(seat.trace.calls, self)
            seat.trace = None

    def _player_seat(self) -> "Seat":
        counter = self._counter() if self.counts else None
        if counter and counter.generated:
            # It is only told of a result, and must not look for the indices itself.
            counter = replace(counter, generated=0)
        if self._book_seat is None or counter is not self._seated_counter:
            # Loaded on first use, as the page starts sooner without it.
            from game import book  # noqa: PLC0415
            from game.book.seat import Seat  # noqa: PLC0415

            felt = book.BlackjackTable()
            player = (
                book.CountingPlayer(felt, counter) if counter else book.SimpleBlackjackPlayer(felt)
            )
            self._book_seat, self._seated_counter = Seat(player), counter
        seated, chart = self._book_seat.player, self._chart(self.counts)
        # Without one it is only told of a result, and must not look for a chart itself.
        chart = chart or self._seated_chart or chart_preset("simple")
        if chart is not self._seated_chart:
            # An offer that the old chart declined may be one that the new chart accepts.
            self._book_seat.forgetOffers()
        self._seated_chart = chart
        betting = betting_system("flat") if self.has_nothing_to_count else self.betting
        seated.chart, seated.betting = chart, betting  # type: ignore[attr-defined]
        return self._book_seat
