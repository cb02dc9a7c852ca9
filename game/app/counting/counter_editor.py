"""Every change that the Count tab makes to the counter, with one Undo for them all."""

from dataclasses import replace
from typing import Any

from game.app.chart.history import History
from game.app.count_texts import count_name, index_text, system_title
from game.app.counting.typed_counts import (
    parse_optional_count,
    parse_tag,
    parse_whole_count,
)
from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.core.actions import parse_action
from game.core.cards import value_name
from game.core.wording import listed
from game.strategy.chart import ALL_ROWS, UP_CARDS, parse_cell
from game.strategy.counter import (
    USUAL_INDICES,
    Counter,
    stock_counter,
    table_ramp,
    usual_insurance,
)
from game.strategy.counting import count_system
from game.strategy.indices import Index


class CounterEditor(Feature):
    """A bad entry raises `InputError`, and changes nothing."""

    def __init__(self, state: State) -> None:
        self.note = ""
        """What the last change did, for as long as its view is shown."""
        self._state, self._noted_in = state, state.screen.view
        self._history = History(state.counting.counter)
        """It starts afresh when the counter is changed elsewhere, as by a link."""

    def commands(self) -> Commands:
        return {
            "counter-system": self.choose_system,
            "counter-rounding": lambda name: self._change_system(rounding=name),
            "counter-estimate": lambda name: self._change_system(estimate=name),
            "counter-red-sevens": lambda is_on: self._change_system(red_sevens=is_on),
            "counter-aces": self.keep_side_count,
            "counter-field": self.set_field,
            "counter-usual": self.use_usual,
            "counter-undo": self.undo,
            "set-index": self.set_index,
            "remove-index": lambda place: self.remove_index(int(place)),
            "clear-indices": self.clear_indices,
        }

    @property
    def counter(self) -> Counter:
        return self._state.counting.counter

    @property
    def usual(self) -> Counter:
        """With the named system's own ramp and indices. The user's own tags have none."""
        system = self.counter.system
        if system.name is None:
            return self.counter
        ramp = table_ramp(system, self._state.table.rules)
        return replace(stock_counter(system.name), system=system, ramp=ramp)

    @property
    def can_undo(self) -> bool:
        return bool(self._history.past)

    @property
    def indices(self) -> list[Index]:
        """In the chart's order."""
        return sorted(
            self.counter.indices,
            key=lambda each: (ALL_ROWS.index(each.cell.hand), UP_CARDS.index(each.cell.up)),
        )

    def settle(self) -> None:
        if self.counter != self._history.present:
            self._history, self.note = History(self.counter), ""
        if self._noted_in != self._state.screen.view:
            self.note = ""

    def change(self, counter: Counter, note: str = "") -> None:
        self.settle()
        self._history.change(counter)
        self._put_in_use(note)

    def undo(self) -> None:
        if self.can_undo:
            self._history.undo()
            self._put_in_use("Undone.")

    def choose_system(self, name: str) -> None:
        """The system's usual ramp and indices replace the last one's, but never the user's own."""
        old, rules = self.counter, self._state.table.rules
        system = old.system.with_tags_of(count_system(name))
        new, kept = replace(old, system=system), []
        if old.ramp == table_ramp(old.system, rules) and old.leave_below is None:
            new = replace(new, ramp=table_ramp(system, rules))
        else:
            kept.append("ramp")
        if _has_own_indices(old):
            kept.append("indices")
        else:
            new = replace(new, indices=(), insurance=None, generated=old.generated or USUAL_INDICES)
        title = system_title(new.system)
        note = ""
        if kept:
            note = (
                f"{title}. Upcard kept your {listed(kept, 'and')}: "
                f"check the numbers against this system's {count_name(new.system)}."
            )
        if "ramp" in kept:
            note += " Step 3 can find the best bets for it."
        if new.leaves((), rules):
            new = replace(new, leave_below=None)
            note += " It no longer leaves a shoe, as a fresh one starts below your count for that."
        self.change(new, note.strip())

    def use_usual(self) -> None:
        title = system_title(self.counter.system)
        self.change(self.usual, f"{title}, with its usual ramp and indices.")

    def set_field(self, name: str, text: str) -> None:
        """`name` is "aces", "leave", "insurance", or a tag's, such as "tag 5"."""
        counter = self.counter
        if name == "aces":
            self._change_system(aces=parse_tag("The worth of a spare ace", text))
        elif name == "leave":
            count = parse_optional_count("The count to leave below", text)
            counter = replace(counter, leave_below=count)
            counter.check_table(self._state.table.rules)
            self.change(counter)
        elif name == "insurance":
            count = parse_optional_count("The insurance index", text)
            self.change(replace(counter, insurance=count))
        else:
            tags, value = list(counter.system.tags), int(name.removeprefix("tag "))
            tags[value - 1] = parse_tag(f"The tag for {value_name(value)}", text)
            self._change_system(tags=tags)

    def keep_side_count(self, is_on: bool) -> None:
        """A spare ace starts at the worth that makes it count as a ten, or at 1 if it does."""
        self._change_system(aces=(self.counter.system.usual_aces or 1) if is_on else 0)

    def set_index(self, hand: str, up: str, play: str, count: str, below: bool = False) -> None:
        """It replaces any index for the same cell and play."""
        at = parse_whole_count("An index", count)
        index = Index(parse_cell(hand, up), parse_action(play), at, below)
        indices = {(each.cell, each.play): each for each in (*self.counter.indices, index)}
        self.change(replace(self.counter, indices=tuple(indices.values())), f"{index_text(index)}.")

    def remove_index(self, place: int) -> None:
        """`place` is in `indices`."""
        gone = self.indices[place]
        rest = tuple(index for index in self.counter.indices if index != gone)
        self.change(replace(self.counter, indices=rest), f"Removed. {index_text(gone)}.")

    def clear_indices(self) -> None:
        cleared = replace(self.counter, indices=(), insurance=None)
        self.change(cleared, "Removed every index in the list.")

    def _change_system(self, **changes: Any) -> None:
        old = self.counter.system
        system = replace(old, **changes)
        note = f"The ramp and indices now go by the {count_name(system)}."
        is_news = count_name(system) != count_name(old)
        self.change(replace(self.counter, system=system), note if is_news else "")

    def _put_in_use(self, note: str) -> None:
        self._state.counting.counter = self._history.present
        self.note, self._noted_in = note, self._state.screen.view
        # The state fits a usual ramp to the table, which is no step of its own.
        self._history.present = self.counter


def _has_own_indices(counter: Counter) -> bool:
    is_published = all(index.stock for index in counter.indices)
    return not is_published or counter.insurance not in {None, usual_insurance(counter.system)}
