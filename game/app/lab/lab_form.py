"""The Lab's settings as they were typed, and the plan that they describe."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from game.app.chart.chart_texts import BASIC
from game.app.chart_choices import SCREEN
from game.app.lab.choices import PLAYER, SetupChoice
from game.app.state import State
from game.core.codec import INLINE, UNSAVED, Data, Via, dump, load
from game.core.errors import InputError, one_of
from game.core.money import parse_dollars
from game.core.rules import Rules
from game.core.seats import MAX_SPOTS
from game.core.typed_numbers import parse_seed, parse_whole
from game.players.simulation import PLAYER_BLOCK
from game.simulation.plan import (
    BLOCK_ROUNDS,
    MAX_ROUNDS,
    MAX_SESSION_ROUNDS,
    MAX_SESSIONS,
    MAX_SETUPS,
    Plan,
    fresh_run_seed,
)
from game.simulation.wording import stop_note
from game.strategy.betting import CountBetting

LETTERS = "ABCD"
DEFAULTS: Mapping[str, str] = {
    "mode": "long",
    "rounds": "100,000,000",
    "sessions": "10,000",
    "session_rounds": "300",
    "bankroll": "500",
    "base_bet": "10",
    "stop_win": "",
    "stop_loss": "",
    "seed": "",
}
PLAYER_SIZES: Mapping[str, str] = {"rounds": "100,000", "sessions": "300"}
"""For runs with the user's player, which is thousands of times slower than a chart."""
OWN_BETTING_SIZES: Mapping[str, str] = {"rounds": "5,000,000", "sessions": "2,000"}
"""For runs in which the user's code only sizes the bets."""
_BETTING_COLUMN, _COUNTER_COLUMN = 2, 3
_SIZES = {
    "rounds": ("rounds", MAX_ROUNDS),
    "sessions": ("sessions", MAX_SESSIONS),
    "session_rounds": ("rounds in a session", MAX_SESSION_ROUNDS),
}


def _checked(name: str, text: str) -> str:
    return one_of(name, text, ("long", "sessions")) if name == "mode" else text


def _read_fields(stored: dict[str, str]) -> dict[str, str]:
    return {name: _checked(name, stored.get(name, usual)) for name, usual in DEFAULTS.items()}


def _check_setups(setups: list[SetupChoice]) -> None:
    if not 1 <= len(setups) <= MAX_SETUPS:
        raise InputError(f"does not hold 1 to {MAX_SETUPS} entries")


@dataclass
class Form:
    fields: Annotated[dict[str, str], INLINE, Via(dict[str, str], dict, _read_fields)] = field(
        default_factory=lambda: dict(DEFAULTS)
    )
    setups: Annotated[list[SetupChoice], _check_setups] = field(
        default_factory=lambda: [SetupChoice()]
    )
    is_experiment: Annotated[bool, UNSAVED] = field(default=False, compare=False)
    """Whether it is an experiment's or a link's, and so apart from the user's own."""

    def copy(self) -> "Form":
        return Form(dict(self.fields), list(self.setups), self.is_experiment)

    def fill_from(self, other: "Form") -> None:
        self.fields, self.setups = dict(other.fields), list(other.setups)

    @property
    def runs_code(self) -> bool:
        return any(choice.runs_code for choice in self.setups)

    @property
    def _has_player(self) -> bool:
        return any(choice.chart == PLAYER for choice in self.setups)

    @property
    def _usual_sizes(self) -> Mapping[str, str]:
        if self._has_player:
            return PLAYER_SIZES
        return OWN_BETTING_SIZES if self.runs_code else DEFAULTS

    def set(self, name: str, text: str) -> None:
        """A set-up's field is named as in "chart-0"."""
        key, _, place = name.partition("-")
        if place:
            sizes = self._usual_sizes
            self.setups[int(place)] = _changed(self.setups[int(place)], key, text)
            self._resize(sizes)
        else:
            self.fields[name] = _checked(name, text)

    def add_setup(self) -> None:
        if len(self.setups) >= MAX_SETUPS:
            raise InputError(f"At most {MAX_SETUPS} set-ups can be compared.")
        self.setups.append(self.setups[-1])

    def remove_setup(self, place: int) -> None:
        if len(self.setups) == 1:
            raise InputError("A run needs at least one set-up.")
        sizes = self._usual_sizes
        del self.setups[place]
        self._resize(sizes)

    def unknown_bests(self, state: State) -> list[Rules]:
        """`plan` needs the best chart for each of these."""
        return [rules for choice in self.setups if (rules := choice.unknown_best(state))]

    def lacks_indices(self, state: State) -> bool:
        """`plan` needs them. While they are awaited, this must be asked in every step."""
        return any(choice.lacks_indices(state) for choice in self.setups)

    def plan(self, state: State, *, is_draft: bool = False) -> Plan:
        """A draft checks the settings and gives the run's size, with no indices generated."""
        fields = self.fields
        amounts = {"base_bet": parse_dollars(fields["base_bet"], "base bet")}
        stops: dict[str, int] = {}
        if fields["mode"] == "sessions":
            sessions = _size(fields, "sessions")
            rounds = _size(fields, "session_rounds")
            amounts["bankroll"] = parse_dollars(fields["bankroll"], "bankroll")
            given = [key for key in ("stop_win", "stop_loss") if fields[key].strip()]
            stops = {key: parse_dollars(fields[key], key.replace("_", " ")) for key in given}
        else:
            sessions, rounds = None, _size(fields, "rounds")
        setups = []
        for place, name in enumerate(self._names(state)):
            with self._blaming(place):
                choice = self.setups[place]
                setups.append(choice.setup(state, name, amounts | stops, is_draft=is_draft))
        if note := stop_note(setups[0]):
            raise InputError(f"{note} Lower it, or leave it empty.")
        seed = parse_seed(fields["seed"]) if fields["seed"].strip() else fresh_run_seed()
        block = PLAYER_BLOCK if self._has_player else BLOCK_ROUNDS
        return Plan(setups=tuple(setups), rounds=rounds, sessions=sessions, seed=seed, block=block)

    def _resize(self, before: Mapping[str, str]) -> None:
        """Choosing the user's code brings the run down to its size; dropping it restores that."""
        usual = self._usual_sizes
        for name in PLAYER_SIZES:
            with suppress(InputError):
                is_too_long = _size(usual, name) < min(
                    _size(before, name), _size(self.fields, name)
                )
                if is_too_long or self.fields[name] == before[name]:
                    self.fields[name] = usual[name]

    @contextmanager
    def _blaming(self, place: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if len(self.setups) == 1:
                raise
            raise InputError(f"Set-up {LETTERS[place]}: {error}") from None

    def _names(self, state: State) -> list[str]:
        """Each set-up is named by how it differs from the others, and by its counter."""
        titles = []
        for place, choice in enumerate(self.setups):
            with self._blaming(place):
                titles.append((*choice.titles(state), *choice.company_titles(state)))
        varied = [at for at, column in enumerate(zip(*titles, strict=True)) if len(set(column)) > 1]
        if len({(choice.betting, choice.indices) for choice in self.setups}) == 1:
            # A player's flat bets have a title of their own, but are no difference.
            varied = [at for at in varied if at != _BETTING_COLUMN]
        shown = sorted({*(varied or [0]), _COUNTER_COLUMN})
        names = [", ".join(each[at] for at in shown if each[at]) for each in titles]
        return [
            f"{name} ({letter})" if names.count(name) > 1 else name
            for letter, name in zip(LETTERS, names, strict=False)
        ]


def _changed(before: SetupChoice, key: str, text: str) -> SetupChoice:
    """With one field set from the text of its control. Indices come and go with Counting.

    A count or a betting system brings the best chart, as the one on screen may be weak.
    """
    changes: Data = {key: text}
    if key in {"others", "hands"}:
        changes[key] = parse_whole(f"The number of {key}", text, 0, MAX_SPOTS)
    elif key == "indices":
        changes[key] = text == "true"
    elif key == "counter":
        changes["carried"] = None
    elif key == "betting" and CountBetting.name in {text, before.betting}:
        changes["indices"] = text == CountBetting.name
    after = load(SetupChoice, dump(before) | changes)
    if after.chart == SCREEN and before.is_plain and not after.is_plain:
        return replace(after, chart=BASIC)
    return after


def _size(fields: Mapping[str, str], name: str) -> int:
    what, most = _SIZES[name]
    return parse_whole(f"The number of {what}", fields[name], 1, most)
