"""The table's Settings: what they say, and the bankroll being typed in them."""

from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.errors import IllegalMoveError
from game.core.money import format_money
from game.core.seats import OTHER, YOU
from game.core.wording import plural

DIALOG = "seating-dialog"


class SeatingForm(Feature):
    def __init__(self, state: State) -> None:
        self._typed: str | None = None
        self._state = state

    def commands(self) -> Commands:
        return {
            "open-seating": self._open,
            "close-seating": self._close,
            "bankroll-typed": lambda text: setattr(self, "_typed", text),
            "keep-seats": self._state.play.bet.keep_visit,
            "take-bankroll": self._take_bankroll,
        }

    def settle(self) -> None:
        """They lie in the Table tab, and cover its cards."""
        state = self._state
        if state.screen.tab != "table" or state.play.seat.running or state.settings.practice:
            self._close()

    @property
    def has_links_seats(self) -> bool:
        """Whether they have outlasted their link, whose bar was the way back."""
        return "seats" in self._state.address

    @property
    def summary(self) -> str:
        table = self._state.table
        own, others = table.seats.count(YOU), table.seats.count(OTHER)
        company = f"with {plural(others, 'other player')}" if others else "alone with the dealer"
        text = f"You play {plural(own, 'hand')}, {company}."
        if table.session.open_round:
            text += " A change of seats waits for the next round."
        if own > 1:
            text += " To bet on one, tap its gold circle first."
        return text

    @property
    def bankroll_text(self) -> str:
        usual = format_money(self._state.table.starting_bankroll)
        return usual if self._typed is None else self._typed

    @property
    def bankroll_note(self) -> str:
        now = format_money(self._state.table.live.view.balance)
        return f"This clears your {now} and the history. Every new bankroll then has this amount."

    def _open(self) -> None:
        state = self._state
        if state.settings.practice:
            raise IllegalMoveError("The settings cannot change during a practice. End it first.")
        state.play.seat.pause()
        self._typed = None
        state.screen.show_tab("table")
        state.screen.open(DIALOG)
        state.screen.request("scroll-to-top")

    def _close(self) -> None:
        if DIALOG in self._state.screen.dialogs:
            self._state.screen.close(DIALOG)

    def _take_bankroll(self) -> None:
        self._state.commands["set-bankroll"](self.bankroll_text)
        self._close()
