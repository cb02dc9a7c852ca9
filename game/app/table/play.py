"""Play at the table: the user's presses, and asking whoever holds the seat for each move."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, NamedTuple, Protocol

from game.app.loop.events import Alarm
from game.app.loop.feature import Commands, Feature
from game.app.loop.host import Clock
from game.app.loop.saver import Record
from game.app.loop.screen import Screen
from game.app.settings import SPEEDS, Settings
from game.app.table.bankroll_line import BankrollLine
from game.app.table.bet_box import BetBox, Shortage
from game.app.table.pacer import Pacer
from game.app.table.seat import (
    Ante,
    Called,
    Move,
    PlayedRound,
    SeatHolder,
    TableSeat,
    Turn,
    pressed_action,
)
from game.app.table.table import Table
from game.app.table.view import Mover
from game.app.table.watcher import BETTING_TITLES, WatchedBets, Watcher
from game.core.actions import Action, parse_action
from game.core.codec import INLINE
from game.core.errors import IllegalMoveError, OutOfCardsError
from game.core.money import format_money, parse_money
from game.core.side_bets import SideBet
from game.formats.session_data import StoredSession
from game.play.spots import lay_table
from game.strategy.betting import Flat, betting_system


class _SavedTable(NamedTuple):
    session: Annotated[StoredSession, INLINE]
    line: BankrollLine
    watch: WatchedBets


class SideBetSource(Protocol):
    """`SideBetChoices`, which is loaded only once somebody has chosen one."""

    @property
    def is_any_on(self) -> bool: ...

    def to_place(self) -> Iterable[Iterable[SideBet]]:
        """Beside each of the user's antes. A seated player places none."""


class Play(Feature):
    def __init__(
        self,
        table: Table,
        watcher: Watcher,
        settings: Settings,
        screen: Screen,
        *,
        clock: Clock,
        alarm: Callable[[Callable[[], object]], Alarm],
    ) -> None:
        self.table, self.watcher, self.calls = table, watcher, watcher.calls
        self.seat = TableSeat()
        self.bet = BetBox(table, settings)
        self.side_bets: SideBetSource | None = None
        self.pacer = Pacer(table, self.seat, settings, screen, lambda: self.is_result_due)
        self._settings, self._screen, self._clock = settings, screen, clock
        self._ticker = alarm(self._tick)
        self._ticker_wait: float | None = None
        self._last_tick = clock.now_ms()

    def commands(self) -> Commands:
        return {
            "deal": self.deal,
            "act": lambda name: self.act(parse_action(name)),
            "table-key": self._press_key,
            "bet": self.bet.start_typing,
            "bet-typed": self._finish_typing,
            "chip": self.bet.add_chip,
            "clear-bet": self.bet.clear,
            "bet-spot": self.bet.choose,
            "lower-bets": self.bet.lower,
            "watch": self.watch,
            "pause": self.seat.pause,
            "step": self.step,
            "take-seat": self.seat.stand_up,
            "betting": self.watcher.choose_betting,
            "replay": self.replay,
            "end-replay": lambda: setattr(self.table, "replay", None),
            "start-again": self.start_again,
            "set-bankroll": lambda text: self.start_again(parse_money(text, "bankroll")),
        }

    def records(self) -> Sequence[Record]:
        return (Record.of("table", _SavedTable, self._to_save, self._restore, stamp=self._stamp),)

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the user may press now."""
        round_ = self.table.decision
        return round_.legal if round_ and not self.seat.running else ()

    @property
    def can_deal(self) -> bool:
        return self.table.is_between_rounds and not (self.table.is_broke or self.seat.running)

    @property
    def is_betting(self) -> bool:
        """Whether the bets are on show, and not the plays. A running player makes its own plays."""
        return self.table.is_between_rounds or self.seat.running

    @property
    def shortage(self) -> Shortage | None:
        """Why the bankroll allows no deal. A seated player holds its own bets to the bankroll."""
        table = self.table
        if table.replay or not table.is_between_rounds:
            return None
        if table.is_broke:
            text = f"{format_money(table.session.bankroll)} is under the table minimum."
            return Shortage(text, "Start again", "start-again")
        return None if self.seat.player else self.bet.shortage

    @property
    def is_racing(self) -> bool:
        """Whether rounds are being played too fast for their cards to be dealt one by one."""
        return self.seat.running and bool(SPEEDS[self._settings.speed].rounds_per_second)

    @property
    def has_guest(self) -> bool:
        """Whether the seat is held by a player that follows no chart of ours."""
        return self.seat.player not in {None, self.watcher}

    @property
    def seat_name(self) -> str:
        """Whose bankroll it is. A betting system is set out of sight, so it is named here."""
        player, betting = self.seat.player, self.watcher.betting.name
        if not player:
            return "Your bankroll"
        if self.has_guest or betting == Flat.name:
            return player.name
        return f"{player.name} · {BETTING_TITLES[betting]}"

    @property
    def has_side_bets(self) -> bool:
        return bool(self.side_bets and self.side_bets.is_any_on)

    @property
    def is_result_due(self) -> bool:
        """Whether the trace has yet to show a `win` or `lose` of the round that has ended."""
        if not self.calls.is_on or self.table.session.open_round:
            return False
        return bool(self.calls.held) or self.seat.holder.awaits_result

    @property
    def plays_indices(self) -> bool:
        """Whether whoever has the seat is counting: the watched player, or else the user."""
        if self.seat.player:
            return self.watcher.counts and not self.has_guest
        return self.shows_count

    @property
    def shows_count(self) -> bool:
        return self._settings.count and self.table.can_count

    def deal(self) -> None:
        self.place(self.bet.antes())

    def place(self, antes: Sequence[int]) -> None:
        """Deal, with these cents on the user's spots. With none, they sit the round out."""
        chosen = self.side_bets.to_place() if self.side_bets else ()
        sides = [bets if ante else () for ante, bets in zip(antes, chosen, strict=False)]
        spots = lay_table(self.table.rules, self.table.seats, antes, sides)
        self._press(Ante(spots))

    def act(self, action: Action) -> None:
        if self.table.is_dealing:
            raise IllegalMoveError(f"Cannot {action} now: the cards are still being dealt.")
        self._press(action)

    def watch(self, player: SeatHolder | None = None) -> None:
        """Let a player play on: this one, or else whichever is seated, or else the chart's."""
        self._sit_down(player)
        self.seat.running = True

    def step(self) -> None:
        self._sit_down()
        self.seat.pause()
        self.table.live.show_all()
        self.seat.is_move_due = True

    def replay(self, number: int | str) -> None:
        self.table.start_replay(int(number))
        self.seat.pause()
        self._screen.request("scroll-to", "felt")

    def start_again(self, bankroll: int | None = None) -> None:
        self.table.start_again(bankroll)
        self.seat.stand_up()
        self.watcher.betting.reset()

    def settle(self) -> bool:
        seat, session = self.seat, self.table.session
        self.bet.follow()
        moved = False
        while (seat.is_move_due or not seat.player) and self._ask_holder():
            moved = True
            seat.is_move_due = session.rounds_played < seat.last_round
        if moved and seat.last_round:
            self.table.live.show_all()
            if not seat.is_move_due:
                seat.last_round = 0
        self._follow_calls()
        self.pacer.show_due()
        self._set_ticker()
        return moved

    def _press(self, move: Move) -> None:
        self._turn().check(move)
        self.seat.stand_up()
        self._ask_holder(move)

    def _press_key(self, name: str) -> None:
        """A key presses its button, without waiting for the cards to land.

        The key that deals only makes them land: nobody should bet before they have seen the result.
        """
        could_deal = self.can_deal
        if not self.seat.running:
            self.table.live.show_all()
        if name == "deal":
            if could_deal:
                self.deal()
        elif action := pressed_action(name, self.legal_actions):
            self.act(action)

    def _finish_typing(self, _text: str = "") -> None:
        """The user's own bet is checked when they deal. A seated player's is checked now."""
        if self.seat.player:
            self.bet.confirm_base_bet()
        self.bet.is_being_typed = False

    def _turn(self, pressed: Move | None = None) -> Turn:
        table = self.table
        return Turn(table.session, table.rules, table.seats, self.bet.base_bet, self.calls, pressed)

    def _follow_calls(self) -> None:
        seat, table = self.seat, self.table
        can_step = bool(seat.player) and not table.session.is_broke(table.rules)
        self.calls.follow(is_on=self._settings.trace, is_stepwise=can_step and not seat.last_round)

    def _ask_holder(self, pressed: Move | None = None) -> bool:
        """Returns whether it has moved, or answered a call."""
        table, seat = self.table, self.seat
        self._follow_calls()
        if self.calls.show_next():
            return True
        if seat.player and not table.session.open_round:
            if table.session.is_broke(table.rules):
                seat.stand_up()
                table.live.show_all()
                return False
            table.prepare_shoe()
        move = seat.holder.answer(self._turn(pressed))
        if move is None:
            return False
        if isinstance(move, Called):
            self.calls.show_next()
            return True
        if not seat.player:
            self.calls.add_users_move()
        try:
            if isinstance(move, Ante):
                table.deal(move.spots)
            elif isinstance(move, PlayedRound):
                table.take(move.session)
            else:
                table.act(move)
        except OutOfCardsError as error:
            table.sweep_void_round()
            self.watcher.restore(self.watcher.betting, placed_ante=False)
            seat.stand_up()
            self._screen.say(str(error))
            return False
        table.live.view.played_by = Mover.PLAYER if seat.player else Mover.USER
        for holder in {seat.user, seat.holder, self.watcher}:
            holder.see(table.session)
        return True

    def _sit_down(self, player: SeatHolder | None = None) -> None:
        if self.seat.examiner:
            raise IllegalMoveError("Nobody can take your seat during a practice. End it first.")
        self.bet.take_base_bet()
        if self.table.session.is_broke(self.table.rules):
            raise IllegalMoveError("The bankroll is under the table minimum. Start again first.")
        if player:
            self.seat.stand_up()
        self.seat.player = player or self.seat.player or self.watcher
        self.bet.show_base_bet()
        self.table.replay = None

    def _set_ticker(self) -> None:
        """Other events, such as an edit while watching, must not hold the player up."""
        wait = self.pacer.wait_ms()
        if wait is None:
            self._ticker.clear()
        elif wait != self._ticker_wait or not self._ticker.is_set:
            self._ticker.set(wait)
        self._ticker_wait = wait

    def _tick(self) -> None:
        now = self._clock.now_ms()
        self.pacer.tick(now - self._last_tick)
        self._last_tick = now

    def _stamp(self) -> object:
        return self.table.stamp(), self.watcher.bets

    def _to_save(self) -> _SavedTable:
        return _SavedTable(self.table.session, self.table.line, self.watcher.bets)

    def _restore(self, saved: _SavedTable) -> None:
        session, line, watch = saved
        betting = betting_system(watch.betting, watch.state)
        self.table.restore(session, line)
        self.seat.stand_up()
        self.watcher.restore(betting, placed_ante=watch.placed_ante and bool(session.open_round))
