"""The value of each observation, and of each action there: plain data that needs no kernel."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.core.actions import Action
from game.core.cards import VALUES, value_name
from game.core.display import Displayed, Row, Summary, signed
from game.core.errors import InputError, check_kind, quoted
from game.core.totals import TWENTY_ONE
from game.strategy.policy import FIRST_RISK, NUMBERED_ACTIONS, OBSERVATIONS, as_action

Key = tuple[int, int, int]
"""An observation: the total, the up card, and whether the hand is soft."""


class ActionValues(dict[Action, float]):
    """An action's number finds its value too."""

    def __missing__(self, key: object) -> float:
        if (action := as_action(key)) is None or action not in self:
            raise KeyError(key)
        return self[action]


@dataclass(frozen=True, slots=True, repr=False)
class StateValues(Displayed):
    """In antes, after any peek, for hands that have been neither split nor doubled.

    The hands that make one observation are weighted by how often the policy meets them.
    """

    v: Mapping[Key, float]
    q: Mapping[Key, ActionValues]
    """Each action is averaged over the hands that may take it, with the policy followed after."""
    frequency: Mapping[Key, float]
    """How many times a round the policy meets it."""

    def grid(self, soft: bool, action: str | int | None = None) -> list[list[float]]:
        """`v`, or one action's `q`: a row for each total from 12 to 21, from the ace to the ten.

        It is NaN where the action is not allowed.
        """
        check_kind("soft", bool(soft) if soft in (0, 1) else soft, bool)
        chosen = as_action(action)
        if action is not None and chosen is None:
            raise InputError(f"{quoted(action)} is not the name or the number of an action.")

        def value(key: Key) -> float:
            return self.q[key].get(chosen, float("nan")) if chosen else self.v[key]

        totals = range(FIRST_RISK, TWENTY_ONE + 1)
        return [[value((total, up, soft)) for up in VALUES] for total in totals]

    def rows(self) -> list[Row]:
        """A row for each observation, with a column for each action that the table has."""
        used = [each for each in NUMBERED_ACTIONS if any(each in q for q in self.q.values())]
        return [
            {
                **seen._asdict(),
                "frequency": self.frequency[seen],
                "value": self.v[seen],
                **{str(action): self.q[seen].get(action) for action in used},
            }
            for seen in OBSERVATIONS
        ]

    def _summary(self) -> Summary:
        tables = {
            soft: [[title, *map(value_name, VALUES)]]
            for soft, title in ((False, "Hard"), (True, "Soft"))
        }
        for seen in OBSERVATIONS[:: len(VALUES)]:
            values = (signed(self.v[seen._replace(up=up)], 3) for up in VALUES)
            tables[seen.soft].append([seen.cell.hand, *values])
        return Summary("The value of each state, in antes", list(tables.values()))
