"""The side bets' part of the settings: switches, stakes, seats and pay tables."""

from game.app.loop.feature import Commands, Feature
from game.app.seating_form import DIALOG
from game.app.side_bets.choices import SideBetChoice, SideBetChoices
from game.app.state import State
from game.core.errors import InputError, check_whole, one_of
from game.core.money import format_money, parse_money
from game.core.side_bets import SIDE_BETS, SideBet
from game.formats.pay_tables import read_odds

ERRORS = "side-error-"
"""How the id starts of each element that shows one of these commands' refusals."""


class SideBetEditor(Feature):
    def __init__(self, state: State) -> None:
        self.choices = state.use(SideBetChoices)
        self._state = state

    def commands(self) -> Commands:
        return {
            "side-on": self._switch,
            "side-stake": self._set_stake,
            "side-spot": self._set_spot,
            "side-pays": self._set_odds,
            "side-reset": self._reset,
        }

    def settle(self) -> None:
        """Done closes the dialog over the refusal of whatever was being typed."""
        screen = self._state.screen
        refusal = screen.refusal
        if refusal and refusal.place.startswith(ERRORS) and DIALOG not in screen.dialogs:
            screen.say(refusal.text)
            screen.refusal = None

    def _choice(self, name: str) -> SideBetChoice:
        return self.choices.bets[one_of("side bet", name, SIDE_BETS)]

    def _switch(self, name: str, is_on: bool) -> None:
        self.choices.change(self._choice(name).bet.name, is_on=bool(is_on))

    def _set_stake(self, name: str, text: str) -> None:
        bet = self._choice(name).bet
        try:
            staked = SideBet(bet.name, parse_money(text, "stake"), bet.pay_table)
        except InputError as error:
            raise InputError(f"{error} It stays {format_money(bet.stake)}.") from None
        self.choices.change(bet.name, bet=staked)

    def _set_spot(self, name: str, spot: int, is_taken: bool) -> None:
        choice, own = self._choice(name), len(self._state.play.bet.own_seats)
        check_whole("The spot", spot, 0, own - 1)
        name = choice.bet.name
        spots = choice.spots.union(self.choices.spots(name))
        spots = spots | {spot} if is_taken else spots - {spot}
        if spots.isdisjoint(range(own)):
            raise InputError("A side bet needs a seat. To drop it, switch it off.")
        self.choices.change(name, spots=spots)

    def _set_odds(self, name: str, line: str, text: str) -> None:
        bet = self._choice(name).bet
        line = one_of("line", line, bet.pay_table)
        try:
            table = {**bet.pay_table, line: read_odds(bet.name, line, text)}
        except InputError as error:
            raise InputError(f"{error} It stays {bet.pay_table[line]:,} to 1.") from None
        self.choices.change(bet.name, bet=SideBet(bet.name, bet.stake, table))

    def _reset(self, name: str) -> None:
        bet = self._choice(name).bet
        self.choices.change(bet.name, bet=SideBet(bet.name, bet.stake))
