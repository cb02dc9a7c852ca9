"""The browser's storage, clock and workers, as the app's loop is given them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count

from js import Object, Worker, window
from pyodide.ffi import JsException, create_proxy

from game.app.loop.host import Host, MessageKind, StorageError
from page.dom import Js

STACKED = "stacked"
"""Marks the browser's history entry, which outlasts a reload but not a later visit."""


def browser_host() -> Host:
    location, navigator = window.location, window.navigator
    # Safari tells neither its memory nor its real number of cores.
    is_handheld = bool(window.matchMedia("(pointer: coarse)").matches)
    return Host(
        LocalStorage(),
        BrowserClock(),
        WorkerTransport(),
        cores=1 if is_handheld else int(navigator.hardwareConcurrency or 1),
        page_address=location.origin + location.pathname.removesuffix("index.html"),
        has_stacked_cards=window.history.state == STACKED,
        is_handheld=is_handheld,
        is_safari_app=bool(getattr(navigator, "standalone", False)),
        region=window.localRegion,
    )


@contextmanager
def _failing_as_storage() -> Iterator[None]:
    """Even reaching the storage throws where the user has blocked it."""
    try:
        yield
    except (JsException, AttributeError) as error:
        raise StorageError(str(error)) from None


class LocalStorage:
    def get(self, key: str) -> str | None:
        with _failing_as_storage():
            text = window.localStorage.getItem(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        with _failing_as_storage():
            window.localStorage.setItem(key, text)

    def remove(self, key: str) -> None:
        with _failing_as_storage():
            window.localStorage.removeItem(key)

    def stored_keys(self) -> list[str]:
        with _failing_as_storage():
            return list(Object.keys(window.localStorage))


class BrowserClock:
    """All timers share one proxy, as each new one would have to be freed."""

    def __init__(self) -> None:
        self._callbacks: dict[int, Callable[[], object]] = {}
        self._numbers = count()
        self._fire = create_proxy(lambda number: self._callbacks.pop(number)())

    def now_ms(self) -> float:
        return float(window.performance.now())

    def after(self, delay_ms: float, callback: Callable[[], object]) -> Callable[[], object]:
        number = next(self._numbers)
        self._callbacks[number] = callback
        return partial(self._cancel, number, window.setTimeout(self._fire, delay_ms, number))

    def _cancel(self, number: int, timer: int) -> None:
        window.clearTimeout(timer)
        self._callbacks.pop(number, None)


class WorkerTransport:
    def connect(
        self, entry: str, on_message: Callable[[MessageKind, str], object]
    ) -> "WorkerConnection":
        return WorkerConnection(entry, on_message)


class WorkerConnection:
    def __init__(self, entry: str, on_message: Callable[[MessageKind, str], object]) -> None:
        self._on_message = on_message
        self._worker: Js = None
        try:
            self._worker = Worker.new(window.pythonWorker, type="module", name=entry)
        except JsException:
            on_message("failure", "it could not be loaded")
            return
        self._listener = self._worker.onmessage = self._worker.onerror = create_proxy(self._hear)

    def post(self, text: str) -> None:
        if self._worker:
            self._worker.postMessage(text)

    def close(self) -> None:
        if self._worker:
            self._worker.onmessage = self._worker.onerror = None
            self._worker.terminate()
            self._listener.destroy()

    def _hear(self, event: Js) -> None:
        if event.type == "error":
            event.preventDefault()
            self._on_message("failure", getattr(event, "message", "it could not be loaded"))
            return
        ((kind, text),) = event.data.to_py().items()
        # A failure is a whole traceback, whose last line is the cause.
        self._on_message(kind, text.strip().rpartition("\n")[2] if kind == "failure" else str(text))
