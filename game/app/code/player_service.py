"""Runs the user's code. It lives in the player's worker, and the page never imports it."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace

from game.app.batch_messages import read_request
from game.app.code.player_messages import (
    OUTPUT_LIMIT,
    CompareBatch,
    ComparedBatch,
    FindTests,
    FoundTests,
    LoadedPlayer,
    LoadPlayer,
    PlayBatch,
    PlayedBatch,
    PlayerReply,
    PlayerRequest,
    ProbePlayer,
    RunNextTest,
    read_player_request,
    write_player_reply,
)
from game.book.calls import errorText
from game.core.codec import dump
from game.players.betting import load_betting
from game.players.errors import Fault, PlayerError
from game.players.loading import NoPlayerError, load_module, load_player
from game.players.outline import betting_names
from game.players.probe import probe
from game.players.remote import RemoteSeat, SeatQuestion
from game.players.remote_game import RemoteGame, RoundQuestion
from game.players.simulation import play_player
from game.simulation.own_system import BettingError
from game.simulation.piece import Piece
from game.simulation.plan import Batch, Plan, Setup


class CappedOutput(io.TextIOBase):
    """Passes on each line as it is printed, so that it is seen even if the code never returns.

    It stops after `limit` characters, and says so once.
    """

    def __init__(self, limit: int = 0, post: Callable[[str], object] = lambda _: None) -> None:
        self._limit, self._post = limit, post
        self._written = 0
        self._parts: list[str] = []

    def write(self, text: str) -> int:
        room = self._limit - self._written
        if room >= 0:
            self._parts.append(text[:room])
            self._written += len(text)
            if len(text) > room:
                self._parts.append(f"\n[Output past {self._limit:,} characters is not shown.]\n")
        if "\n" in text:
            self.flush()
        return len(text)

    def flush(self) -> None:
        text, self._parts = "".join(self._parts), []
        if text:
            self._post(text)

    def renew(self) -> None:
        """Allow as much again."""
        self._written = 0


class _NoKeyboard(io.StringIO):
    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError("a player has no keyboard to read from")


class PlayerService:
    def __init__(self) -> None:
        self._output = CappedOutput()
        self._source: str | None = None
        self._warnings: list[str] = []

    def connect(self, post_output: Callable[[str], object]) -> None:
        self._output = CappedOutput(OUTPUT_LIMIT, post_output)

    def answer(self, request: str) -> str:
        keyboard, sys.stdin = sys.stdin, _NoKeyboard()
        try:
            with redirect_stdout(self._output), redirect_stderr(self._output):
                answer = self._answer(read_player_request(request))
            reply = PlayerReply(dump(answer), self._warnings)
        except PlayerError as error:
            reply = PlayerReply(fault=error.fault)
        except BettingError as error:
            reply = PlayerReply(fault=Fault(error.cause, error.line))
        except BaseException as error:  # noqa: BLE001 (the user's code can break anything here)
            reply = PlayerReply(fault=Fault(errorText(error)))
        finally:
            sys.stdin = keyboard
        self._output.flush()
        return write_player_reply(reply)

    def _answer(self, request: PlayerRequest) -> object:
        match request:
            case SeatQuestion():
                self._output.renew()
                return self._seat.answer(request)
            case RoundQuestion():
                self._output.renew()
                return self._game.answer(request)
            case LoadPlayer():
                return self._load(request)
            case FindTests(source):
                return self._find_tests(source)
            case RunNextTest():
                return self._suite.run_next()
            case ProbePlayer(rules):
                return probe(self._class, rules)
            case CompareBatch(batch):
                # Only this request needs the analysis, which is slow to import.
                from game.players.pairing import play_paired  # noqa: PLC0415

                return ComparedBatch(*play_paired(self._class, *read_request(batch)))
            case PlayBatch(source, batch):
                return PlayedBatch(self._play_setups(source, *read_request(batch)))

    def _play_setups(self, source: str, plan: Plan, batch: Batch) -> list[Piece]:
        """A piece for each set-up. Those that follow a chart are played by the fast loop."""
        setups = [_with_code(setup, source) for setup in plan.setups]
        charts = tuple(setup for setup in setups if not setup.player)
        if len(charts) < len(setups) and source != self._source:
            self._load(LoadPlayer(source))
        played: list[Piece] = []
        if charts:
            # Compiling the fast loop takes time, which most runs need not spend.
            from game.simulation.machine import play_batch  # noqa: PLC0415

            played = play_batch(replace(plan, setups=charts), batch)
        return [
            play_player(self._class, plan, setup, batch) if setup.player else played.pop(0)
            for setup in setups
        ]

    def _load(self, request: LoadPlayer) -> LoadedPlayer:
        try:
            with redirect_stdout(CappedOutput() if request.is_quiet else self._output):
                self._class = load_player(request.source)
        except NoPlayerError:
            if request.may_lack_player:
                return LoadedPlayer()
            if names := betting_names(request.source):
                advice = f"To try {names[-1]}, choose it under Betting in the Lab."
                raise PlayerError(
                    f"The code has a betting system, but no player. {advice}"
                ) from None
            raise
        self._warnings += self._class.warnings
        self._seat, self._source = RemoteSeat(self._class), request.source
        game = self._class.game
        loaded = LoadedPlayer(
            self._class.name, self._class.has_stop_rule, game.__name__ if game else ""
        )
        if game and request.rules:
            self._game = RemoteGame(self._class, request.rules)
            return loaded._replace(rules=self._game.rules)
        return loaded

    def _find_tests(self, source: str) -> FoundTests:
        """They get a module of their own, so that nothing they change can reach the player."""
        from game.players.testing import Suite, lost_tests  # noqa: PLC0415 (it is slow to import)

        module, self._warnings = load_module(source)
        self._suite = Suite(module)
        self._warnings += lost_tests(source, module, self._suite.tests)
        return FoundTests([(test.name, test.line) for test in self._suite.tests])


def _with_code(setup: Setup, source: str) -> Setup:
    """A plan carries only the name of the user's betting system."""
    if not setup.system:
        return setup
    return replace(setup, system=load_betting(source, name=setup.system.name))
