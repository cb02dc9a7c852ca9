"""What is open on the screen, its passing messages, and what the page is asked to do once."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.app.loop.events import Alarm

TOAST_MS = 6000
VIEWS: Mapping[str, tuple[str, ...]] = {
    "learn": ("casino", "drill"),
    "counting": ("counter", "countdrill", "plan", "practice"),
}
"""The tabs that have several views. Any other tab is its own one view."""
FOLDS: Mapping[str, str] = {"indices": "countdrill", "compare": "plan"}
"""Parts that are opened by name as views are, each with the view that it unfolds beneath."""
ALL_VIEWS = ("table", "calculator", *VIEWS["learn"], *VIEWS["counting"], "lab", "code")


class Request(NamedTuple):
    """Something that only the page can do, such as moving the focus. It is done after drawing."""

    name: str
    values: tuple[object, ...]


class Refusal(NamedTuple):
    place: str
    """The id of the element that shows it."""
    text: str


class Screen:
    def __init__(self, alarm: Callable[[Callable[[], object]], Alarm]) -> None:
        self.tab = "table"
        self.views = {tab: views[0] for tab, views in VIEWS.items()}
        """By tab, the view that it opens on."""
        self.is_closed: Callable[[str], bool] = lambda _: False
        """Whether a tab has none of its views to offer. It is then its own one view."""
        self.unfolded: set[str] = set()
        self.dialogs: set[str] = set()
        """The ids of those that are open."""
        self.is_hidden = False
        """Whether the browser's tab is in the background."""
        self.reduced_motion = False
        self.toast = ""
        self.refusal: Refusal | None = None
        """Why the user's last command was not carried out."""
        self.progress_frame = 0
        """Rises whenever progress is due to be drawn. Costly pictures of it wait for this."""
        self.requests: list[Request] = []
        self._toast_alarm = alarm(lambda: self.say(""))

    @property
    def view(self) -> str:
        return self.tab if self.is_closed(self.tab) else self.views.get(self.tab, self.tab)

    def show_tab(self, name: str) -> None:
        """`name` is a tab, one of a tab's views, or a fold."""
        if name in FOLDS:
            self.unfolded.add(name)
            name = FOLDS[name]
        self.tab = next((tab for tab, views in VIEWS.items() if name in views), name)
        if self.tab != name:
            self.views[self.tab] = name

    def shows_fold(self, name: str) -> bool:
        return name in self.unfolded and self.view == FOLDS[name]

    def say(self, text: str) -> None:
        """Show a toast for a few seconds."""
        self.toast = text
        if text:
            self._toast_alarm.set(TOAST_MS)

    def request(self, name: str, *values: object) -> None:
        self.requests.append(Request(name, values))

    def open(self, dialog: str) -> None:
        self.dialogs.add(dialog)
        self.request("open", dialog)

    def close(self, dialog: str) -> None:
        self.dialogs.discard(dialog)
        self.request("close", dialog)

    def focus(self, element_id: str, *, scroll: bool = False) -> None:
        self.request("focus", element_id, scroll)

    def download(self, name: str, content: str | bytes, media_type: str) -> None:
        self.request("download", name, content, media_type)
