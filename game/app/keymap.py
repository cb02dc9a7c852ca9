"""Every keyboard shortcut. The page says which key was pressed where; this says what it does."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from game.app.chart.chart_editor import CODE_LETTERS
from game.app.chart.cursor import MOVES
from game.app.state import State
from game.core.actions import Action
from game.strategy.chart import DIGITS

Place = Literal["page", "button", "checkbox", "select", "cell", "bet", "text", "editor", "dialog"]
"""What has the focus. "button" is anything that Enter presses; an open menu is a "dialog"."""

ACTION_KEYS = {
    "h": Action.HIT,
    "s": Action.STAND,
    "d": Action.DOUBLE,
    "p": Action.SPLIT,
    "r": Action.SURRENDER,
    "n": Action.DECLINE,
}
ACCEPT_KEY = "y"


class KeyPress(NamedTuple):
    key: str
    """As the browser names it."""
    place: Place = "page"
    ctrl: bool = False
    """Or the Mac's Command key."""
    shift: bool = False
    alt: bool = False
    is_repeat: bool = False

    @property
    def chord(self) -> str:
        """Such as "h", "Space" or "Ctrl+Shift+z". A capital letter is just its letter."""
        key = {" ": "Space"}.get(self.key, self.key.lower() if len(self.key) == 1 else self.key)
        shift = self.shift and (self.ctrl or len(key) > 1)
        held = {"Alt": self.alt, "Ctrl": self.ctrl, "Shift": shift}
        return "+".join([*(name for name, is_held in held.items() if is_held), key])


class Binding(NamedTuple):
    chords: Collection[str]
    places: Collection[Place]
    command: str
    """None at all, if empty: the key is only kept from doing something else."""
    value: tuple[str, ...] | None = ()
    """What the command is given. None gives it the chord."""
    view: str | None = None
    when: Callable[[State], object] = lambda _: True
    plays: bool = False
    """A key that plays is not repeated when held, and can be switched off if it is a single one."""
    errors: str | None = None
    takes_key: bool = True
    """If not, the browser and the later bindings get the key as well."""


def action_key(action: Action) -> str:
    """The letter that plays an action, or accepts an offer."""
    return next((key for key, each in ACTION_KEYS.items() if each is action), ACCEPT_KEY).upper()


def _picking(state: State) -> bool:
    return state.cursor.is_picking


def _editing_digits(state: State) -> bool:
    return state.cursor.offers_digits and not _picking(state)


def _uncovered(state: State) -> bool:
    return not state.screen.dialogs


def _watching(state: State) -> bool:
    return state.play.seat.player is not None


_CODES = {letter.lower() for letter in CODE_LETTERS}
_MOVES = {*MOVES, *(move.replace("Ctrl+", "Ctrl+Shift+") for move in MOVES)}
_MOVES |= {f"Shift+{move}" for move in MOVES}
_CELL: tuple[Place, ...] = ("cell",)
# A menu keeps the focus after a choice, and would take the next letter as another choice.
_CONTROLS: tuple[Place, ...] = ("page", "button", "checkbox", "select")
_NOT_TYPING: tuple[Place, ...] = (*_CONTROLS, "cell")
_ANYWHERE: tuple[Place, ...] = (*_NOT_TYPING, "bet", "text", "editor", "dialog")


def _at_table(chord: str, places: Collection[Place], name: str) -> Binding:
    return Binding([chord], places, "table-key", (name,), "table", _uncovered, True, "bet-error")


def _in_drill(places: Collection[Place], when: Callable[[State], object]) -> list[Binding]:
    """A letter answers, and never edits a chart that is hidden or being picked from."""
    answers = {key: action for key, action in ACTION_KEYS.items() if action is not Action.DECLINE}
    return [
        *(
            Binding([key], places, "drill-answer", (action,), "drill", when, True, "drill-error")
            for key, action in answers.items()
        ),
        Binding(_CODES, places, "", view="drill", when=when),
    ]


BINDINGS = (
    Binding(["Escape"], _ANYWHERE, "coach-dismiss", takes_key=False),
    Binding(["Escape"], _ANYWHERE, "close-seating", takes_key=False),
    Binding(["Escape"], _NOT_TYPING, "deselect", takes_key=False),
    Binding(["Ctrl+z"], _NOT_TYPING, "undo"),
    Binding(["Ctrl+y", "Ctrl+Shift+z"], _NOT_TYPING, "redo"),
    Binding(["Ctrl+Enter"], ["editor"], "code-run", errors="code-error"),
    *_in_drill(_CONTROLS, lambda _: True),
    *_in_drill(_CELL, _picking),
    Binding(["Space", "Enter"], _CELL, "cell-pick", when=_picking),
    Binding(_CODES, _CELL, "cell-letter", None),
    Binding(set(map(str, DIGITS)), _CELL, "digit", None, when=_editing_digits),
    Binding(_MOVES, _CELL, "cell-move", None),
    Binding(["Enter"], _CELL, "cell-enter"),
    Binding(["Shift+Space"], _CELL, "select-row"),
    Binding(["Ctrl+Space"], _CELL, "select-column"),
    Binding(["Ctrl+a"], _CELL, "select-block"),
    *(_at_table(key, _NOT_TYPING, action) for key, action in ACTION_KEYS.items()),
    _at_table(ACCEPT_KEY, _NOT_TYPING, "accept"),
    Binding(["Enter"], ["bet"], "bet-typed", when=_watching, errors="bet-error"),
    _at_table("Enter", ["page", "checkbox", "bet"], "deal"),
    _at_table("Space", ["page"], "deal"),
    *(
        Binding([key], _CONTROLS, "countdrill-key", (name,), "countdrill", plays=True)
        for key, name in {**ACTION_KEYS, ACCEPT_KEY: "accept"}.items()
    ),
    *(
        Binding([key], _CONTROLS, "casino-key", (name,), "casino", plays=True)
        for key, name in {**ACTION_KEYS, ACCEPT_KEY: Action.INSURE}.items()
    ),
    Binding(["Space"], ["page"], "countdrill-go", view="countdrill", plays=True),
)
"""The first that fits takes the key."""

_LESSON_BINDINGS = (
    Binding(["Enter", "Space"], ["page"], "tutorial-on", plays=True),
    *(
        Binding([key], _CONTROLS, "tutorial-key", (action,), plays=True)
        for key, action in ACTION_KEYS.items()
    ),
)
"""The only ones during the guided game, so that no key reaches the table or the chart beneath."""


def bindings_for(press: KeyPress, state: State) -> list[Binding]:
    chord, found = press.chord, []
    is_switched_off = len(press.key) == 1 and not state.settings.keys
    for binding in _LESSON_BINDINGS if state.table.lesson else BINDINGS:
        if (
            chord in binding.chords
            and press.place in binding.places
            and binding.view in {None, state.screen.view}
            and (not binding.command or binding.command in state.commands)
            and not (binding.plays and is_switched_off)
            and binding.when(state)
        ):
            found.append(binding)
            if binding.takes_key:
                break
    return found
