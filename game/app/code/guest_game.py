"""The user's own game at the table. Its worker plays a whole round, which the felt then shows."""

from collections import deque
from dataclasses import replace
from functools import partial

from game.app.code.guest import Guest
from game.app.code.runner import Runner
from game.app.table.call_log import REPORTS, CallLog
from game.app.table.seat import PlayedRound, Turn
from game.app.table.table import Table
from game.book.calls import Call
from game.play.session import Session
from game.players.remote_game import RoundAnswer, RoundQuestion


class GuestGame(Guest):
    def __init__(self, name: str, runner: Runner, table: Table, calls: CallLog) -> None:
        super().__init__(name, runner)
        self._table, self._calls = table, calls
        self._round: tuple[object, RoundAnswer] | None = None
        self._reports: list[Call] = []

    def answer(self, turn: Turn) -> PlayedRound | None:
        if not self.is_free:
            return None
        moment, kept, self._round = self.moment(turn), self._round, None
        if not (kept and kept[0] == moment):
            alone = replace(turn.session, round=None, history=deque())
            others = self._table.seating.others_chart
            question = RoundQuestion(alone, turn.base_bet, turn.seats, others, turn.calls.is_on)
            self._runner.ask(question, RoundAnswer, partial(self._keep_round, moment))
            return None
        played, calls = kept[1]
        self.has_quit = played is None
        self._calls.add([call for call in calls if call.name not in REPORTS], self)
        self._reports = [call for call in calls if call.name in REPORTS]
        return PlayedRound(played) if played else None

    def see(self, session: Session) -> None:
        self._calls.add(self._reports, self)

    def leave(self) -> None:
        super().leave()
        self._table.own_game = None

    def _keep_round(self, moment: object, reply: RoundAnswer) -> None:
        self._round = moment, reply
