"""The page's loop: event -> command -> settle -> save -> ask the workers -> draw."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from game.app.address import AddressedView
from game.app.keymap import KeyPress, bindings_for
from game.app.late_features import LateFeatures
from game.app.loop.feature import Commands
from game.app.loop.host import Host
from game.app.loop.screen import Refusal, Request
from game.app.practice.gate import PracticeGate
from game.app.state import State
from game.core.errors import InputError

SAVE_DELAY_MS = 400
PROGRESS_MS = 250
_REST_PER_DRAW = 12
"""Drawing may take a core from a worker, so a slow picture of progress earns a longer rest."""


class View(Protocol):
    def draw(self, requests: list[Request]) -> None:
        """Show the state, changing none of it, and then carry out the requests."""


class _Event(NamedTuple):
    change: Callable[[], object]
    by_user: bool = False
    errors: str | None = None
    is_progress: bool = False


class App(State):
    """Every change to the state is one step of this loop."""

    def __init__(self, host: Host, query: str = "") -> None:
        self.view: View | None = None
        self._events = deque[_Event]()
        self._is_stepping = False
        self._is_save_due = False
        self._rest_ms: float = PROGRESS_MS
        super().__init__(host, query, self._deliver)
        self._saving = self.alarm(self._save_now)
        self._progress = self.alarm(self._next_frame)
        self.add_commands(self._browser_commands())
        if self.saver.has_stored("training"):
            self.screen.views["learn"] = "drill"
        self._join(AddressedView(self.address, self.screen))
        self.use(PracticeGate)
        self.use(LateFeatures)

    def run(self, command: str, *values: object, errors: str | None = None) -> None:
        """A user's command. A refusal is shown in the element `errors`, or else as a toast."""
        self._take(_Event(partial(self._call, command, values), by_user=True, errors=errors))

    def notify(self, command: str, *values: object) -> None:
        """News from the browser, such as a moved pointer. It leaves a refusal on show."""
        self._take(_Event(partial(self._call, command, values)))

    def press(self, press: KeyPress) -> bool:
        """Returns whether the key is Upcard's, so that the browser should do nothing with it."""
        bindings = bindings_for(press, self)
        for binding in bindings:
            if binding.command and not (press.is_repeat and binding.plays):
                values = [press.chord] if binding.value is None else binding.value
                self.run(binding.command, *values, errors=binding.errors)
        return any(binding.takes_key for binding in bindings)

    def step(self, change: Callable[[], object] = lambda: None) -> None:
        """One step for a change that is no command, such as a feature joining."""
        self._take(_Event(change))

    def save(self) -> None:
        self._saving.clear()
        self._is_save_due = False
        self.address.forget(*self.saver.save())

    def _browser_commands(self) -> Commands:
        return {
            "tab": self.screen.show_tab,
            "fold-away": self.screen.unfolded.discard,
            "closed": self.screen.dialogs.discard,
            "toast": self.screen.say,
            "other-tab": self.saver.refresh,
            "hidden": self._set_hidden,
            "leaving": self._save_now,
            "reduced-motion": partial(setattr, self.screen, "reduced_motion"),
        }

    def _set_hidden(self, is_hidden: bool) -> None:
        self.screen.is_hidden = is_hidden
        self._save_now()

    def _save_now(self) -> None:
        self._is_save_due = True

    def _next_frame(self) -> None:
        self.screen.progress_frame += 1

    def _call(self, command: str, values: tuple[object, ...]) -> None:
        self.commands[command](*values)

    def _deliver(self, event: Callable[[], object], *, is_progress: bool = False) -> None:
        self._take(_Event(event, is_progress=is_progress))

    def _take(self, event: _Event) -> None:
        """An event that a step sets off, as by moving the focus, waits for that step to end."""
        self._events.append(event)
        if self._is_stepping:
            return
        self._is_stepping = True
        try:
            while self._events:
                self._step(self._events.popleft())
        finally:
            self._is_stepping = False

    def _step(self, event: _Event) -> None:
        frame = self.screen.progress_frame
        self._change(event)
        # Saving and drawing take milliseconds, which a racing player's every move cannot spare.
        is_news = self._settle() and not self.play.is_racing
        if self._is_save_due or event.by_user or is_news:
            self.save()
        else:
            self._saving.set_once(SAVE_DELAY_MS)
        self._ask_workers()
        if event.is_progress and not is_news:
            self._progress.set_once(self._rest_ms)
            return
        started = self.host.clock.now_ms()
        self._draw()
        if frame != self.screen.progress_frame:
            spent = self.host.clock.now_ms() - started
            self._rest_ms = max(PROGRESS_MS, _REST_PER_DRAW * spent)

    def _change(self, event: _Event) -> None:
        if event.by_user:
            # Any command may have cured the last refusal, wherever that was shown.
            self.screen.refusal = None
        try:
            event.change()
        except InputError as error:
            if event.errors:
                self.screen.refusal = Refusal(event.errors, str(error))
            else:
                self.screen.say(str(error))

    def _settle(self) -> bool:
        """Go round the features until none moves, so that their order does not matter."""
        moved = False
        while [feature for feature in self.features if feature.settle()]:
            moved = True
        return moved

    def _ask_workers(self) -> None:
        for feature in self.features:
            feature.want_figures()
        for feature in self.features:
            feature.ask_workers()

    def _draw(self) -> None:
        if self.view:
            requests, self.screen.requests = self.screen.requests, []
            self.view.draw(requests)
