"""Lets a reader's betting system, in Python, bet on the fast loop's rounds.

While there is money to spare, a bet changes no card. So the loop plays ahead for nothing, and the
system bets on those results. A round that may be short of money is played again with its real bet.
The bets make a script, by which the loop then plays the batch as it would any other.
"""

import random
from collections.abc import Sequence

from game.core.errors import InputError, is_number, quoted
from game.core.money import CENTS, format_money
from game.core.payouts import TENTHS
from game.simulation.kernels import bets, hands, sessions
from game.simulation.own_system import blaming
from game.simulation.piece import path_stride
from game.simulation.plan import Batch, Setup
from game.strategy.betting import BettingSystem
from game.wasm.kernel import Kernel

_AHEAD = 256


class ScriptWriter:
    def __init__(self, kernel: Kernel, setup: Setup, seed: int, batch: Batch) -> None:
        """The kernel must be loaded with the set-up."""
        self._kernel, self._setup, self._seed, self._batch = kernel, setup, seed, batch
        self._settings = list(kernel.read(sessions.settings))
        self.chases_losses = False
        """Whether the system says that it does, or has raised a bet after a loss."""

    def write(self) -> None:
        """Each session has a new system, and seeds `random` for that system's own use."""
        kernel, (first, blocks, rounds) = self._kernel, self._batch
        kernel.write(sessions.settings, [path_stride(rounds)], sessions.PATH_STRIDE)
        kernel.write(bets.scripted, [first, rounds], bets.FIRST_SESSION)
        outside = random.getstate()
        try:
            for number in range(first, first + blocks):
                random.seed(f"{self._seed}/{number}")
                system = self._setup.new_betting()
                with blaming(self._setup.betting):
                    self._write_session(system, number)
        finally:
            random.setstate(outside)
        kernel.write(bets.scripted, [rounds], bets.KNOWN)

    def _write_session(self, system: BettingSystem, number: int) -> None:
        settings, rules, unit = self._settings, self._setup.rules, self._setup.unit
        bankroll, needs = settings[sessions.BANKROLL], settings[sessions.ROUND_NEEDS]
        least, most = rules.min_bet * CENTS, rules.max_bet * CENTS
        floor = max(least - 1, bankroll - settings[sessions.STOP_LOSS])
        ceiling = bankroll + settings[sessions.STOP_WIN]
        script: list[int] = []
        nets: Sequence[int] = ()
        sent = last_bet = won = 0
        for at in range(self._batch.rounds):
            bet = system.bet(unit, rules, bankroll)
            if type(bet) is not int or bet % CENTS or not least <= bet <= most or bet > bankroll:
                bet = _checked(bet, least, min(most, bankroll))
            if won < 0 and bet > last_bet:
                self.chases_losses = True
            script.append(bet // CENTS)
            if at - sent >= len(nets) or hands.ANTE * bankroll < bet * needs:
                nets, sent = self._play_ahead(number, script, sent), at
            won, last_bet = bet * nets[at - sent] // TENTHS, bet
            bankroll += won
            system.record(won)
            if not floor < bankroll < ceiling:
                break
        self._send(number, script, sent)
        self.chases_losses |= bool(system.chases_losses)

    def _play_ahead(self, number: int, script: list[int], sent: int) -> Sequence[int]:
        """The nets of the script's last round, and of some rounds after it."""
        kernel, known = self._kernel, len(script)
        rounds = min(2 * known + _AHEAD, self._batch.rounds)
        self._send(number, script, sent)
        kernel.write(bets.scripted, [known], bets.KNOWN)
        kernel.call(sessions.play_sessions, self._seed, number, 1, rounds)
        return kernel.read(bets.nets, known - 1, rounds - known + 1)

    def _send(self, number: int, script: list[int], sent: int) -> None:
        start = (number - self._batch.first) * self._batch.rounds
        self._kernel.write(bets.script, script[sent:], start + sent)


def _checked(bet: float, least: int, most: int) -> int:
    if is_number(bet) and least <= bet <= most and not bet % CENTS:
        return int(bet)
    raise InputError(
        f"Its bet() must give cents, for a whole amount from {format_money(least)} to "
        f"{format_money(most)}, not {quoted(bet)}."
    )
