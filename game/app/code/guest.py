"""The user's player at the table. It answers from a worker, so the table waits for each move."""

from functools import partial

from game.app.code.runner import Runner
from game.app.table.call_log import CallLog
from game.app.table.seat import Ante, Called, Move, PlayedRound, SeatHolder, Turn
from game.core.errors import InputError
from game.players.errors import Fault
from game.players.remote import SeatAnswer, Wanted, seat_question


class Guest(SeatHolder):
    def __init__(self, name: str, runner: Runner) -> None:
        """`runner` has loaded the class already."""
        self._name, self._runner = name, runner
        self.has_quit = False
        """Whether its own `playing` has declined the next round."""
        self._awaits_result = False
        self._reply: tuple[object, SeatAnswer] | None = None

    @property
    def name(self) -> str:
        return self._name

    @property
    def awaits_result(self) -> bool:
        return self._awaits_result

    @property
    def is_free(self) -> bool:
        """Whether it can be asked."""
        return not (self.has_quit or self._runner.is_busy or self._runner.find_fault())

    @staticmethod
    def moment(turn: Turn) -> object:
        """Objects are compared by identity: new rules or a new seed bring a new shoe."""
        session, round_ = turn.session, turn.session.round
        return id(session), id(session.shoe), turn.seats, round_, round_ and len(round_.events)

    def answer(self, turn: Turn) -> Move | PlayedRound | Called | None:
        """A reply that the table has moved on from is dropped, and the player is asked again."""
        if not self.is_free:
            return None
        runner, session, moment = self._runner, turn.session, self.moment(turn)
        kept, self._reply = self._reply, None
        if kept and kept[0] == moment:
            reply = kept[1]
            turn.calls.add(reply.calls, self)
            self._awaits_result &= session.open_round is not None
            if reply.quits:
                self.has_quit = True
                return None
            if reply.antes or reply.action:
                return self._checked_move(turn, reply)
            if reply.calls:
                return Called.NO_MOVE
        question = seat_question(
            self._wanted(turn), session, turn.base_bet, turn.seats, is_traced=turn.calls.is_on
        )
        runner.ask(question, SeatAnswer, partial(self._keep, turn.calls, moment))
        return None

    def leave(self) -> None:
        self._runner.close()

    def _wanted(self, turn: Turn) -> Wanted:
        if turn.session.open_round:
            return "one offer" if turn.calls.is_stepwise else "decision"
        return "nothing" if self._awaits_result and turn.calls.is_stepwise else "bet"

    def _keep(self, log: CallLog, moment: object, reply: SeatAnswer) -> None:
        if reply.fault:
            log.add(reply.calls, self)
            self._runner.fault = reply.fault
        else:
            self._reply = moment, reply

    def _checked_move(self, turn: Turn, reply: SeatAnswer) -> Move | None:
        try:
            move = reply.action or turn.ante(list(reply.antes))
            turn.check(move)
        except InputError as error:
            self._runner.fault = Fault(f"InvalidBet: {error}")
            return None
        self._awaits_result |= isinstance(move, Ante)
        return move
