"""The offer of the guided game, on a newcomer's empty felt."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.state import State


@dataclass
class _Welcome:
    dismissed: bool = False


class WayIn(Feature):
    def __init__(self, state: State) -> None:
        self._state = state
        self._welcome = _Welcome()

    def commands(self) -> Commands:
        return {"way-in": self._dismiss}

    def records(self) -> Sequence[Record]:
        return (Record.of_fields("way-in", self._welcome),)

    @property
    def is_shown(self) -> bool:
        """It lies on the empty felt, so the first round sweeps it away."""
        session = self._state.table.session
        is_in_use = session.rounds_played or session.open_round or self._state.settings.practice
        return not (self._welcome.dismissed or is_in_use)

    def _dismiss(self) -> None:
        self._welcome.dismissed = True
