"""What the app needs from its surroundings. The page passes in the browser's, and tests fakes."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

MessageKind = Literal["ready", "reply", "note", "failure"]


class StorageError(OSError):
    """The browser's storage is blocked or full."""


class Storage(Protocol):
    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def stored_keys(self) -> list[str]: ...


class Clock(Protocol):
    def now_ms(self) -> float: ...

    def after(self, delay_ms: float, callback: Callable[[], object]) -> Callable[[], object]:
        """Call back once, and return a function that cancels the call."""


class Connection(Protocol):
    def post(self, text: str) -> None: ...

    def close(self) -> None:
        """End the worker at once."""


class Transport(Protocol):
    def connect(self, entry: str, on_message: Callable[[MessageKind, str], object]) -> Connection:
        """Start the worker that runs the module `entry` of static/py/workers."""


class Host(NamedTuple):
    storage: Storage
    clock: Clock
    transport: Transport
    cores: int = 1
    """How many the simulations may keep busy."""
    page_address: str = ""
    """The page's own, with no query, which a shared link starts with."""
    has_stacked_cards: bool = False
    """Whether this is a reload of a visit whose address or link stacked cards."""
    is_handheld: bool = False
    """A phone or a tablet, which closes a page that takes much memory."""
    is_safari_app: bool = False
    """Installed on an Apple device, where an app has a storage of its own."""
    region: str = ""
    """Of the browser's language, such as "GB"."""
