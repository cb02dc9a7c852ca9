"""Visiting a shared link without harm to the visitor's own work."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from game.app.address import put_company
from game.app.chart.strategy import Strategy
from game.app.loop.feature import Commands, Feature
from game.app.loop.notices import Notice
from game.app.rules.rule_texts import rules_summary
from game.app.saving.my_charts import MyCharts
from game.app.saving.my_counters import MyCounters
from game.app.state import State
from game.app.table.seating import Company, others_name
from game.core.codec import Data
from game.core.errors import InputError
from game.core.rules import BOOK
from game.core.seats import ALONE
from game.core.wording import plural, sentence
from game.formats.link import Link, read_link, write_link
from game.formats.named_chart import NamedChart
from game.strategy.counter import Counter
from game.strategy.presets import chart_preset

_PART_TITLES = {"lab": "Lab set-up", "hand": "hand"}
_RESCUE_NAME, _COUNTER_RESCUE_NAME = "My chart before a link", "My counter before a link"


class Visit(Feature):
    """While a link is on show, the stored chart, rules, counter and seats stay the visitor's."""

    def __init__(self, state: State) -> None:
        self.link: Link | None = None
        self.fragment = ""
        """What the address should end with, so that a reload comes back to this state."""
        self.question = ""
        self.lab: Data | None = None
        self.hand: Data | None = None
        """A link's question, Lab set-up and hand stay through edits, which it often asks for."""
        self._state = state
        self._company: Company | None = None
        """The one that `link` lays."""
        self._wants_to_keep = False

    def commands(self) -> Commands:
        return {
            "open-link": self.open,
            "keep-link": self.keep,
            "leave-link": self.back,
            "drop-question": self._drop_extras,
        }

    @property
    def text(self) -> str:
        if not (link := self.link):
            return ""
        chart = f"the chart “{link.name}”" if link.name else "a chart"
        counter = f"the counter “{link.counter.name}”, " if link.counter else ""
        text = f"This link set {counter}{chart} and the rules: {rules_summary(link.rules)}."
        dealt = [f"stacks {plural(len(link.cards), 'card')}"] if link.cards else []
        if link.seed is not None:
            dealt.append(f"shuffles from seed {link.seed}")
        if dealt:
            wait = ", after the round in play" if self._state.table.session.open_round else ""
            text += f" It {' and '.join(dealt)} for the next deal{wait}."
        if link.seats:
            text += f" Its table has {plural(len(link.seats), 'seat')}."
        own = "counter, chart and rules" if link.counter else "chart and rules"
        return f"{text} Your own {own} are untouched."

    def open(self, fragment: str) -> None:
        notices, link = self._state.notices, None
        notices.withdraw("link")
        try:
            link = _checked(read_link(fragment))
        except InputError as error:
            notices["link"] = Notice(f"This link was not opened. {error} Nothing was changed.")
        if link:
            self._show(link)
        else:
            self.back()
        self.fragment = fragment.removeprefix("#")

    def back(self) -> None:
        """To the visitor's own chart and rules, and their own undo history."""
        self._drop_extras()
        if not self.link:
            return
        state = self._state
        self._drop_deal()
        self._recall_own()
        state.editor.leave_visit()
        state.table.seating.leave_visit()
        state.counting.visiting = None
        self.link, self.fragment = None, ""

    def keep(self) -> None:
        """Make the link's chart and rules the visitor's own, as any edit does."""
        self._wants_to_keep = True

    def settle(self) -> bool:
        state, link = self._state, self.link
        if not link:
            return False
        is_waiting = state.table.has_cards_waiting
        if not is_waiting and (link.cards or link.seed is not None):
            # The saved shoe has them now, and a reload must not stack them again.
            self.link = replace(link, seed=None, cards=())
            self.fragment = write_link(self.link)
        self._follow_seats(self.link or link)
        is_changed = (state.editor.chart, state.editor.rules) != (link.chart, link.rules)
        is_changed |= state.counting.visiting != _counter_of(link)
        if not ((is_changed or self._wants_to_keep) and self._rescue_own()):
            return False
        if is_waiting and link.cards:
            state.address.put("cards", ",".join(map(str, link.cards)))
        if is_waiting and link.seed is not None:
            state.address.put("seed", str(link.seed))
        state.editor.keep_visit()
        self._keep_table()
        state.counting.own, state.counting.visiting = state.counting.counter, None
        self.link, self.fragment = None, ""
        return True

    def _sit_down(self, link: Link) -> None:
        """A practice lays its own table, so the link's waits until it has ended."""
        state, seating = self._state, self._state.table.seating
        if not state.settings.practice:
            table = link if link.seats else seating.own
            state.play.bet.visit(table.seats, table.others)
            state.address.forget("seats", "others")
            self._company = seating.visiting

    def _follow_seats(self, link: Link) -> None:
        """If the visitor has chosen seats since, a reload must leave them those."""
        if not (company := self._state.table.seating.visiting):
            self._sit_down(link)
        elif company != self._company:
            self._company = company
            self.link = replace(link, seats=company.seats, others=company.others)
            self.fragment = write_link(self.link)

    def _keep_table(self) -> None:
        """Seats that are not the visitor's stay for this visit, as the link's cards need them."""
        state, seating = self._state, self._state.table.seating
        if seating.visiting == seating.own:
            state.play.bet.keep_visit()
        elif seating.visiting:
            state.play.bet.fit_own()
            put_company(state.address, seating.visiting)
            state.screen.say("The link's seats are for this visit only. Yours are in Settings.")

    def _drop_extras(self) -> None:
        self.question, self.lab, self.hand = "", None, None

    def _show(self, link: Link) -> None:
        state = self._state
        if self.link:
            self._drop_deal()
        seating = state.table.seating
        if (link.cards or link.seed is not None) and not link.seats and seating.own.seats != ALONE:
            link = replace(link, seats=ALONE, others=seating.own.others)
        self.link, self._wants_to_keep = link, False
        self.question, self.lab, self.hand = link.question, link.lab, link.hand
        state.play.seat.pause()
        state.editor.visit(Strategy.named(link.name, link.chart, link.preset, link.rules))
        state.counting.visiting = _counter_of(link)
        if link.counter:
            state.use(MyCounters).visiting = link.counter
        self._sit_down(link)
        if link.cards or link.seed is not None:
            state.table.next_seed, state.table.next_stack = link.seed, list(link.cards)

    def _drop_deal(self) -> None:
        table = self._state.table
        table.next_seed = table.next_stack = None
        table.session.shoe.stack = []

    def _recall_own(self) -> None:
        """The visitor's own are what is stored, whatever the address set or another tab did."""
        self._state.saver.revert("chart", "rules")

    def _rescue_own(self) -> bool:
        """Returns whether what is stored may now be written over."""
        self._recall_own()
        state, own = self._state, self._state.editor.own_strategy
        library, counters = state.use(MyCharts), state.use(MyCounters)
        chart = counter = ""
        if (own.chart, own.rules) != (chart_preset("simple"), BOOK):
            chart = library.keep(NamedChart(_RESCUE_NAME, own.chart, own.rules, own.preset))
        if state.counting.counter != state.counting.own:
            counter = counters.rescue(state.counting.own, _COUNTER_RESCUE_NAME)
        if not (library.is_stored(chart) and counters.is_stored(counter)):
            state.notices["link"] = Notice(
                "Changes to what this link set are not being saved, "
                "as there is no room to keep your own beside them."
            )
            return False
        kept = []
        if chart:
            kept.append(
                f"This chart is now yours. Your earlier chart and rules are kept as “{chart}”, "
                "under File, My charts."
            )
        if counter:
            kept.append(
                f"This counter is now yours. Your earlier one is kept as “{counter}”, "
                "under Count, My counters."
            )
        if kept:
            state.notices["link"] = Notice(" ".join(kept))
        return True


class LinkPart:
    """Hands a tab its part of the link being visited, or None, each time that this changes."""

    def __init__(
        self, state: State, name: Literal["lab", "hand"], take: Callable[[Data | None], object]
    ) -> None:
        self._visit, self._notices = state.use(Visit), state.notices
        self._name, self._take = name, take
        self._taken: Data | None = None

    def follow(self) -> None:
        data = getattr(self._visit, self._name)
        if data is not self._taken:
            self._taken = data
            try:
                self._take(data)
            except InputError as error:
                part, reason = _PART_TITLES[self._name], sentence(error).rstrip(".")
                self._notices["link"] = Notice(f"The link's {part} was left out. {reason}.")


def _checked(link: Link | None) -> Link | None:
    if link:
        others_name(link.others)
    return link


def _counter_of(link: Link) -> Counter | None:
    return link.counter.counter if link.counter else None
