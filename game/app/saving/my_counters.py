"""Named counters: opening one, and taking them from files and giving them as files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.app.count_texts import system_title
from game.app.loop.feature import Commands
from game.app.saving.named_list import NamedList, Step
from game.app.saving.shelf import COUNTERS
from game.app.state import State
from game.core.errors import InputError
from game.core.wording import listed
from game.formats.named_counter import NamedCounter, read_counter_file, write_counter_file
from game.strategy.counter import Counter, ramp_decks, stock_counter
from game.strategy.stock_indices import PUBLISHED_COUNTER, fit_ramp

PUBLISHED_TITLE = "Published Hi-Lo"


class MyCounters(NamedList[NamedCounter]):
    def __init__(self, state: State) -> None:
        super().__init__(state, COUNTERS, "counters")
        self.visiting: NamedCounter | None = None
        """The counter of the last link that had one."""

    def commands(self) -> Commands:
        return {
            **super().commands(),
            "counters-open": partial(self._offer_undo, self.open),
            "counters-export": self._export,
            "counters-import": self._import,
        }

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.shelf.named.values()]

    def get(self, name: str) -> Counter:
        for each in self.shelf.named.values():
            if each.name == name:
                return each.counter
        raise InputError(f"You have no counter called “{name}”.")

    @property
    def on_screen(self) -> NamedCounter:
        """Under the name that it is saved by, or else its system's."""
        counter = self._state.counting.counter
        unnamed = NamedCounter(self._stock_title(counter) or _own_title(counter), counter)
        if self.visiting and self.visiting.counter == counter:
            unnamed = self.visiting
        return self.shelf.named.get(self.key_of(unnamed) or "", unnamed)

    def chosen(self, key: str) -> NamedCounter:
        """No key is the counter in use."""
        return self.stored(key) if key else self.on_screen

    def rescue(self, counter: Counter, name: str) -> str:
        """Keep a counter that is about to be replaced. Returns its name, if it needed keeping."""
        self.shelf.refresh()
        named = NamedCounter(name, counter)
        is_safe = (key := self.key_of(named)) and key not in self.shelf.unsaved
        return "" if is_safe or self._stock_title(counter) else self.keep(named)

    def open(self, key: str) -> None:
        named, earlier = self.stored(key), self._state.counting.counter
        note = self._put_in_use(named.counter)
        self.steps.append(Step(f"Opened “{named.name}”.{note}", partial(self._put_in_use, earlier)))

    def _put_in_use(self, counter: Counter) -> str:
        """Returns what became of the counter that it replaces."""
        earlier = self._state.counting.counter
        name = self.rescue(earlier, f"{_own_title(earlier)}, unsaved")
        if not self.is_stored(name):
            raise InputError(
                "There is no room to keep the counter in use, so it was not replaced. "
                "Export it, or delete something first."
            )
        self._state.counting.counter = counter
        return f" The counter that you had is kept as “{name}”." if name else ""

    def _stock_title(self, counter: Counter) -> str:
        """Empty unless it is one of Upcard's own, which can always be had again."""
        rules = self._state.table.rules
        if fit_ramp(counter, rules) == fit_ramp(PUBLISHED_COUNTER, rules):
            return PUBLISHED_TITLE
        name = counter.system.name
        is_stock = name and fit_ramp(counter, rules) == fit_ramp(stock_counter(name), rules)
        return system_title(counter.system) if is_stock else ""

    def _export(self, key: str = "") -> None:
        named = self.chosen(key)
        stem = re.sub(r'[<>:"/\\|?*]+', "-", named.name).strip(". ") or "counter"
        self._screen.download(f"{stem}.json", write_counter_file(named.counter), "application/json")

    def _import(self, files: Sequence[tuple[str, bytes | None]]) -> None:
        """All are added to the list, or none. None stands for a file that would not open."""
        self._open_dialog()
        found: dict[Counter, NamedCounter] = {}
        self._check_room(len(files))
        for name, content in files:
            if content is None:
                raise InputError(f"{name}: The file could not be read. Choose it again.")
            named = read_counter_file(name, content, ramp_decks(self._state.table.rules))
            found.setdefault(named.counter, named)
        known = [self.shelf.named[key].name for key in map(self.key_of, found.values()) if key]
        if known and len(known) == len(found):
            names = listed((f"“{name}”" for name in known), "and")
            raise InputError(f"Nothing was added, as you have that already: {names}.")
        for each in found.values():
            if not self.key_of(each):
                name = self._free(each.name)
                self._add(replace(each, name=name), f"Imported “{name}”. Open it to count with it.")


def _own_title(counter: Counter) -> str:
    return f"My {system_title(counter.system)}" if counter.system.name else "My own tags"
