"""Keeps the user's work in the browser's storage, one key for each record.

A record is written only when it has changed since it was read. So opening the page never
overwrites anything, and playing in one tab never overwrites a chart edited in another.
If another tab has saved a record meanwhile, the two changes are joined, or else the other's wins.
The browser tells of each key apart, so a tab waits for the whole of another's save before it loads.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from game.app.loop.host import Storage, StorageError
from game.app.loop.notices import Notice, Notices
from game.core import codec
from game.core.codec import Data
from game.core.errors import InputError
from game.formats.envelope import read_stored, write_stored
from game.formats.merging import merged

T = TypeVar("T")
KEY_PREFIX = "upcard:"
UNREADABLE = ":unreadable:"
_WRITING = "upcard-writing"
"""This key exists only while a tab is part of the way through a save."""
_NOT_SAVING = "The game still plays, but changes will be lost when this page closes."


@dataclass(slots=True)
class Record:
    name: str
    """Also the name of its format in `game.formats.versions`."""
    dump: Callable[[], Data]
    load: Callable[[Data], object]
    """Takes the data whole, or raises `InputError` and changes nothing."""
    merges: bool = False
    """Whether two tabs' changes to different fields make sense together."""
    stamp: Callable[[], object] | None = None
    """For large data: something quick to compare, which changes whenever the data does."""
    one_step: Callable[[], AbstractContextManager[None]] = nullcontext
    """For records that share an undo history: loads made inside it are undone together."""
    _written: tuple[object, str] = (None, "")

    @staticmethod
    def of(
        name: str, kind: type[T], get: Callable[[], T], put: Callable[[T], object], **options: Any
    ) -> "Record":
        """For a value that the codec reads and writes. `put` may refuse one, changing nothing."""
        return Record(
            name,
            lambda: codec.dump(get(), kind),
            lambda data: put(codec.load(kind, data)),
            **options,
        )

    @staticmethod
    def of_fields(name: str, owner: Any, **options: Any) -> "Record":
        """For a dataclass that is changed in place."""

        def put(loaded: object) -> None:
            for field_name in codec.saved_fields(type(owner)):
                setattr(owner, field_name, getattr(loaded, field_name))

        return Record.of(name, type(owner), lambda: owner, put, **options)

    @property
    def key(self) -> str:
        return KEY_PREFIX + self.name

    def text(self) -> str:
        if self.stamp is None:
            return write_stored(self.name, self.dump())
        if (stamp := self.stamp()) != self._written[0]:
            self._written = stamp, write_stored(self.name, self.dump())
        return self._written[1]

    def read(self, text: str) -> Data:
        return read_stored(self.name, text)


def aside_key(key: str, text: str, get: Callable[[str], str | None]) -> str:
    """Where an unreadable `text` of `key` can be kept without replacing another."""
    keys = (f"{key}{UNREADABLE}{number}" for number in count(1))
    return next(each for each in keys if get(each) in {None, text})


class Saver:
    def __init__(self, storage: Storage, notices: Notices) -> None:
        self.records: dict[str, Record] = {}
        self.storage = storage
        self._notices = notices
        self._unchanged: dict[str, str] = {}
        self._locked: set[str] = set()
        """Records whose key holds something unread, which a write would destroy."""
        self._seen: dict[str, str | None] = {}
        """What each key held when this tab last read or wrote it, unless it could not look."""
        self._base: dict[str, str] = {}
        """Each record as it stood then."""
        self.written: set[str] = set()
        """The records that this tab has saved since it opened."""
        self.refreshes = 0
        """How often another tab has been heard from, for what is stored apart from the records."""

    def attach(self, record: Record) -> None:
        """Load a record from storage, and keep it there from now on."""
        self.records[record.name] = record
        self._load(record, self._set_aside)
        self.leave_unsaved(record.name)
        self._base[record.name] = self._unchanged[record.name]

    def refresh(self, key: str | None) -> None:
        """Another tab has changed `key`. None says that the storage has been cleared."""
        with suppress(StorageError):
            if self.storage.get(_WRITING) is None:
                self.take_over(self._missed_keys())
                if key and self._lost():
                    with self.writing():
                        self.put_back_lost()

    def take_over(self, keys: Collection[str]) -> None:
        """Load what is stored under these keys, as one change."""
        self.refreshes += 1
        with self._one_step():
            for record in self.records.values():
                if record.key in keys and self._load(record, self._leave_to_other_tab):
                    self.leave_unsaved(record.name)
                    self._base[record.name] = self._unchanged[record.name]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Other tabs load nothing that is stored in here until all of it is."""
        with suppress(StorageError):
            self.storage.set(_WRITING, "")
        try:
            yield
        finally:
            with suppress(StorageError):
                self.storage.remove(_WRITING)

    def revert(self, *names: str) -> None:
        """Bring records back to what is stored, but for any with a change yet to be saved."""
        saved = [name for name in names if self.records[name].text() == self._unchanged[name]]
        records = [self.records[name] for name in saved]
        with self._one_step(), suppress(StorageError):
            for record in records:
                record.load(record.read(self._base[record.name]))
                self.leave_unsaved(record.name)
            self.take_over([record.key for record in records if self._is_missed(record)])

    def is_untouched(self, key: str) -> bool:
        """Whether a record has never been stored, and is still as a first visit has it."""
        name = key.removeprefix(KEY_PREFIX)
        return not self._seen.get(name) and self.records[name].text() == self._base[name]

    def has_stored(self, name: str) -> bool:
        """Whether a record is in the storage, even if its feature has not loaded."""
        try:
            return self.storage.get(KEY_PREFIX + name) is not None
        except StorageError:
            return False

    def put_back_lost(self) -> None:
        """Store again what has been cleared from the storage, as the records belong together."""
        with suppress(StorageError):
            for key, text in self._lost().items():
                self.storage.set(key, text)

    def own_texts(self) -> dict[str, str]:
        """By key, the user's work that the storage does not hold, or cannot be asked for."""
        texts = {}
        for name, record in self.records.items():
            text = record.text()
            is_saved = text in (self._unchanged[name], self._base[name])
            try:
                is_saved = is_saved and self.storage.get(record.key) is not None
            except StorageError:
                is_saved = False
            if name in self._locked or not is_saved:
                texts[record.key] = text
        return texts

    def leave_unsaved(self, name: str) -> None:
        """Treat a record as it now stands as nothing to save."""
        self._unchanged[name] = self.records[name].text()

    def save(self) -> list[str]:
        """Write the records that have changed, and return their names."""
        changed = self._changed()
        with suppress(StorageError):
            if any(map(self._is_missed, changed)):
                self._catch_up()
                changed = self._changed()
        if not changed:
            return []
        with self.writing():
            written = [record.name for record in changed if self._write(record)]
            self.put_back_lost()
        self.written.update(written)
        if len(written) < len(changed):
            self._report_no_storage()
        elif not self._locked:
            self._notices.withdraw("storage")
        return written

    def _changed(self) -> list[Record]:
        unlocked = (record for name, record in self.records.items() if name not in self._locked)
        return [record for record in unlocked if record.text() != self._unchanged[record.name]]

    def _write(self, record: Record) -> bool:
        name, text = record.name, record.text()
        try:
            self.storage.set(record.key, text)
        except StorageError:
            return False
        self._unchanged[name] = self._base[name] = self._seen[name] = text
        return True

    def _lost(self) -> dict[str, str]:
        held = {KEY_PREFIX + name: text for name, text in self._seen.items() if text}
        return {key: text for key, text in held.items() if self.storage.get(key) is None}

    def _is_missed(self, record: Record) -> bool:
        """Whether another tab has saved it since this one looked."""
        return self.storage.get(record.key) not in {None, self._seen.get(record.name)}

    def _missed_keys(self) -> list[str]:
        looked_at = (self.records[name] for name in self._seen)
        return [record.key for record in looked_at if self._is_missed(record)]

    @contextmanager
    def _one_step(self) -> Iterator[None]:
        with ExitStack() as stack:
            for record in self.records.values():
                stack.enter_context(record.one_step())
            yield

    def _catch_up(self) -> None:
        """Take over all that this tab has missed, as it does while frozen, and add its changes."""
        missed = self._missed_keys()
        contested = [
            (record, self._base[record.name], record.text())
            for record in self._changed()
            if record.key in missed
        ]
        with self._one_step():
            self.take_over(missed)
            for record, base, ours in contested:
                self._add_change(record, base, ours)

    def _add_change(self, record: Record, base: str, ours: str) -> None:
        theirs = record.text()
        if record.name in self._locked or theirs == ours:
            return
        if record.merges and (both := merged(*map(record.read, (base, ours, theirs)))):
            with suppress(InputError):
                record.load(both)
                return
        way_back = " Undo brings back this tab's." if record.name == "chart" else ""
        self._notices[f"{record.key}:overtaken"] = Notice(
            f"Another tab had changed the {record.name} first, so this one now shows that."
            + way_back
        )

    def _report_no_storage(self) -> None:
        text = f"Upcard cannot save: this browser's storage is blocked or full. {_NOT_SAVING}"
        self._notices["storage"] = Notice(text)

    def _load(self, record: Record, on_unreadable: Callable[[Record, str, str], None]) -> bool:
        """Returns whether the record now holds what is stored."""
        try:
            text = self.storage.get(record.key)
        except StorageError:
            self._locked.add(record.name)
            self._report_no_storage()
            return False
        self._seen[record.name] = text
        if text is None:
            # Nothing is stored, so even an unchanged record is worth writing.
            self._unchanged[record.name] = ""
            return False
        try:
            record.load(record.read(text))
        except InputError as error:
            on_unreadable(record, text, str(error).rstrip("."))
            return False
        if record.name in self._locked:
            self._locked.remove(record.name)
            self._notices.withdraw(record.key)
        return True

    def _leave_to_other_tab(self, record: Record, _text: str, reason: str) -> None:
        """That tab may run a newer Upcard, and setting its save aside would rob it."""
        self._locked.add(record.name)
        self._notices[record.key] = Notice(
            f"Another tab saved a {record.name} record that this one cannot read: {reason}. "
            f"Reload this page. {_NOT_SAVING}"
        )

    def _set_aside(self, record: Record, text: str, reason: str) -> None:
        try:
            key = aside_key(record.key, text, self.storage.get)
            self.storage.set(key, text)
            self.storage.remove(record.key)
            self._seen[record.name] = None
            outcome = f"It is set aside, unchanged, in this browser's storage as {key}."
        except StorageError:
            self._locked.add(record.name)
            outcome = f"There is no room to set it aside, so it stays as it is. {_NOT_SAVING}"
        self._notices[record.key] = Notice(
            f"Your saved {record.name} could not be read: {reason}. {outcome}", attachment=text
        )
