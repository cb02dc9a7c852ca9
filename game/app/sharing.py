"""The dialog that makes a link to the chart and rules on screen, and what a teacher adds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.app.hand.hand_tab import HandTab
from game.app.lab.carried_form import describe, read_carried, write_carried
from game.app.lab.lab import Lab
from game.app.loop.feature import Commands, Feature
from game.app.saving.my_counters import MyCounters
from game.app.state import State
from game.core.cards import Card, parse_cards
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.seats import ALONE, OTHER, YOU, Seats
from game.core.typed_numbers import parse_seed
from game.core.wording import plural
from game.formats.link import Link, fitted_name, write_link
from game.formats.named_chart import tidy_name
from game.formats.named_counter import NamedCounter

DIALOG = "share-dialog"


class Offer(NamedTuple):
    """A link to copy, or else the fault that keeps one from being made."""

    address: str = ""
    status: str = ""
    fault: str = ""
    lab_lines: Sequence[str] = ()


class Sharing(Feature):
    def __init__(self, state: State) -> None:
        self.typed = {"name": "", "seed": "", "cards": "", "question": ""}
        self.has_lab = self.has_hand = False
        self.counter: NamedCounter | None = None
        self._state = state
        self._copy_note = "", ""
        """What came of copying, and the address that was copied."""

    def commands(self) -> Commands:
        return {
            "open-share": self._open,
            "share-lab": partial(self._open, has_lab=True),
            "share-hand": partial(self._open, has_hand=True),
            "share-counter": self._share_counter,
            "share-has-lab": partial(setattr, self, "has_lab"),
            "share-last-round": lambda: self._type("cards", last_round_cards(self._state)),
            "share-copy": lambda: self._state.screen.request(
                "copy", self.offer.address, "share-copied"
            ),
            "share-copied": self._tell_of_copy,
            **{f"share-{name}": partial(self._type, name) for name in self.typed},
        }

    @property
    def rules(self) -> Rules:
        """A hand from an earlier round keeps that round's rules."""
        return self._state.use(HandTab).rules if self.has_hand else self._state.editor.rules

    @property
    def offer(self) -> Offer:
        try:
            link = make_link(self._state, self.has_lab, **self.typed)
            if self.has_hand:
                link = replace(link, rules=self.rules, hand=self._state.use(HandTab).shared())
            link = replace(link, counter=self.counter)
            address = f"{self._state.host.page_address}#{write_link(link)}"
        except InputError as error:
            return Offer(fault=str(error))
        note, copied = self._copy_note
        remarks = []
        if link.seats:
            remarks.append(f"It deals to {plural(len(link.seats), 'seat')}, as at your table.")
        if fitted_name(link.name) != link.name:
            remarks.append(f"The name is shortened to “{fitted_name(link.name)}”.")
        lines = describe(read_carried(link.lab), self._state) if link.lab else []
        return Offer(address, note if copied == address else " ".join(remarks), lab_lines=lines)

    def _share_counter(self, key: str = "") -> None:
        self._open(counter=self._state.use(MyCounters).chosen(key))

    def _open(
        self, *, has_lab: bool = False, has_hand: bool = False, counter: NamedCounter | None = None
    ) -> None:
        self.has_lab, self.has_hand, self.counter = has_lab, has_hand, counter
        self._type("name", self._state.editor.name)
        self._copy_note = "", ""
        is_lesson = has_lab or any(text for name, text in self.typed.items() if name != "name")
        self._state.screen.request("unfold-lesson", is_lesson)
        self._state.screen.open(DIALOG)

    def _type(self, name: str, text: str) -> None:
        self.typed[name] = text

    def _tell_of_copy(self, is_copied: bool) -> None:
        refusal = "The browser would not copy it. It is selected: copy it now."
        self._copy_note = "Copied." if is_copied else refusal, self.offer.address
        if not is_copied:
            self._state.screen.request("select", "share-link")


def make_link(
    state: State,
    has_lab: bool = False,
    *,
    name: str = "",
    seed: str = "",
    cards: str = "",
    question: str = "",
) -> Link:
    """Of the chart and rules on screen, with the rest as typed."""
    editor = state.editor
    link = Link(
        editor.chart,
        editor.rules,
        editor.preset,
        tidy_name(name),
        parse_seed(seed) if seed.strip() else None,
        tuple(parse_cards(cards)),
        tidy_name(question),
        write_carried(state.use(Lab).shown_form, state) if has_lab else None,
    )
    seats = _seats_dealt(state, link.cards) if link.cards or link.seed is not None else ALONE
    return link if seats == ALONE else replace(link, seats=seats, others=state.table.others)


def _seats_dealt(state: State, cards: tuple[Card, ...]) -> Seats:
    """The last round's cards go to the spots that had them, and any others to today's seats."""
    for _, last in state.table.history()[:1]:
        if last.record().cards == cards and last.own:
            return tuple(YOU if each.spot.own else OTHER for each in last.spots)
    return state.table.seats


def last_round_cards(state: State) -> str:
    """In the order dealt. A round in play is left out, as it would give its hole card away."""
    history = state.table.history()
    if not history:
        raise InputError("No round has been finished yet.")
    return " ".join(map(str, history[0][1].record().cards))
