"""The Hand tab's position and its controls."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.analysis.composition import Composition
from game.analysis.position import Position
from game.app.edge.edge import Edge
from game.app.edge.questions import odds_rules
from game.app.hand.entry import EXAMPLE, LABELS, HandEntry, write_cards
from game.app.hand.figures import HandFigures
from game.app.hand.rounds import TakenRound, from_history, from_table
from game.app.loop.feature import Commands, Feature
from game.app.saving.visit import LinkPart
from game.app.state import State
from game.core.actions import Action, opening_offers
from game.core.cards import VALUES, Card, as_card, value_name
from game.core.codec import Data, dump, load
from game.core.errors import InputError
from game.core.hands import state_of
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS, total_of
from game.core.typed_numbers import parse_whole
from game.strategy.chart import Chart

TAB = "calculator"
"""The tab's name in the address and the markup."""
FOLDS = ("hand", "split", "gone", "shoe", "best", "exceptions", "removal")
_EXCEPTIONS_A_PAGE = 10
_FREE = "free"
_DOUBLED = ("Doubled", "Doubled twice", "Doubled 3 times")


class HandTab(Feature):
    def __init__(self, state: State) -> None:
        self.entry = self._example = EXAMPLE.dealt_from(state.editor.rules.pack)
        self.folds: set[str] = set()
        """Those that are open."""
        self.counts_left = False
        """Whether the numbers are of the cards left, and not of those gone."""
        self.taken: TakenRound | None = None
        """The round that was last brought from the table."""
        self.round_rules: Rules | None = None
        """That round's rules, where they are not the table's."""
        self.tags = " ".join(map(str, state.counting.counter.system.mean_tags))
        self.removes_from_mine = False
        self.exceptions_shown = _EXCEPTIONS_A_PAGE
        self.figures: HandFigures | None = None
        """None while the tab is not on show."""
        self._state, self._edge = state, state.use(Edge)
        self._table_rules = state.editor.rules
        self._starts_new_hand = True
        """Whether the hand was brought from elsewhere, so that a tapped card replaces it."""
        self._typed_count = 0, ""
        """A value, and the text in its box as it was typed."""
        self._link = LinkPart(state, "hand", self._take_link)
        self._own_entry: HandEntry | None = None
        """The visitor's position, while a link's is on show."""

    def commands(self) -> Commands:
        table = self._state.table
        return {
            "calc-card": self._add_card,
            "calc-take-back": lambda: self._set_cards(write_cards(self._cards[:-1])),
            "calc-clear": lambda: self._set_cards(""),
            "calc-up": partial(self._type, "up"),
            **{f"calc-type-{name}": partial(self._type, name) for name in LABELS},
            "calc-hands": self._set_hands,
            "calc-stake": self._set_stake,
            "calc-offer": lambda offer: self._change(replace(self.entry, offer=offer)),
            "calc-counts": lambda kind: self._count_left(kind == "left"),
            "calc-more": partial(self._step_count, 1),
            "calc-fewer": partial(self._step_count, -1),
            "calc-all": self._take_out_all,
            **{f"calc-count-{value}": partial(self._type_count, value) for value in VALUES},
            "calc-full-shoe": partial(self._type, "gone", ""),
            "calc-fold": lambda name: self.folds.symmetric_difference_update({name}),
            "calc-table": lambda: self._take(from_table(table)),
            "calc-round": lambda number: self._take(from_history(table, int(number))),
            "calc-decision": self._show_decision,
            "calc-table-rules": self._use_table_rules,
            "calc-exception": self._show_exception,
            "calc-more-exceptions": self._show_more_exceptions,
            "calc-tags": partial(setattr, self, "tags"),
            "calc-removal-chart": lambda name: setattr(self, "removes_from_mine", name == "mine"),
        }

    @property
    def rules(self) -> Rules:
        return self.round_rules or self._state.editor.rules

    @property
    def source(self) -> str:
        """Where the position is from, until it is changed."""
        if self.taken and any(each.entry is self.entry for each in self.taken.decisions):
            return self.taken.note
        return "An example. Tap your own hand and up card." if self.entry is self._example else ""

    @property
    def full_shoe_best(self) -> Chart | None:
        return self._edge.analyst.best_chart(self.rules)

    @property
    def offers(self) -> tuple[Action, ...]:
        """What these cards are offered before the dealer peeks."""
        cards, ups = self._cards, self.entry.readable("up")
        if (len(cards), len(ups), self.entry.hands) != (FIRST_CARDS, 1, 1):
            return ()
        return opening_offers(self.rules, state_of(self.rules, cards), ups[0].value)

    @property
    def stakes(self) -> dict[str, str]:
        """The bets other than a plain ante that this hand can hold and still have a choice."""
        rules = self.rules
        if rules.free_bets and self.entry.hands > 1:
            return {_FREE: "A free bet"}
        most = rules.max_doubles if rules.double_rescue else rules.max_doubles - 1
        return {str(times): title for times, title in enumerate(_DOUBLED[:most], 1)}

    @property
    def stake(self) -> str:
        """The entry's key among `stakes`. Empty for a plain ante."""
        return _FREE if self.entry.free else str(self.entry.doubles or "")

    @property
    def gone(self) -> Composition | str:
        """A string says what is wrong with the cards gone. Infinite decks miss none."""
        if self.rules.is_infinite:
            return Composition.of_cards(())
        try:
            if self._typed_count[0]:
                self._read_count(*self._typed_count)
            self.entry.check(self.rules.pack, "gone")
            Composition.after(self.rules, self.entry.read("gone"))
        except InputError as error:
            return str(error)
        return self.entry.gone_cards

    @property
    def position(self) -> Position | str:
        """A string says what is wrong or missing."""
        try:
            position = self.entry.position
            self.entry.check(self.rules.pack, "cards", "up")
            if self.entry.hands > 1:
                self.entry.check(self.rules.pack, "others")
        except InputError as error:
            return str(error)
        if position:
            return position
        if FIRST_CARDS <= len(self._cards) < FIRST_CARDS + self.entry.doubles:
            return "Choose the card that the double drew."
        if len(self._cards) >= FIRST_CARDS:
            return "Choose the dealer's up card."
        return "Choose your second card." if self._cards else "Choose your first card."

    def counts(self) -> list[str]:
        """What each value's box holds, ace first."""
        gone = Composition.of_cards(self.entry.readable("gone")).values()
        typed, text = self._typed_count
        return [text if each == typed else str(self._as_shown(each, gone[each])) for each in VALUES]

    def shared(self) -> Data:
        """The position for a link. It may lack a hand, but must be readable."""
        if isinstance(gone := self.gone, str):
            raise InputError(gone)
        for name in LABELS:
            self.entry.read(name)
        return dict(dump(self.entry))

    def in_full_shoe(self, value: int) -> int:
        return Composition.of_table(self.rules).values()[value]

    def settle(self) -> None:
        state = self._state
        if odds_rules(state.editor.rules) != odds_rules(self._table_rules):
            self._table_rules, self.round_rules, self.taken = state.editor.rules, None, None
            self._follow_rules()
        self._link.follow()
        if self.stake and self.stake not in self.stakes:
            self._set_stake("")
        self.figures = None
        if state.screen.tab == TAB:
            chart = state.editor.chart
            self.figures = HandFigures(self._edge, self.rules, self.gone, self.position, chart)
            if not self.rules.is_infinite:
                self.figures.add(self.folds, removes_from_mine=self.removes_from_mine)

    def want_figures(self) -> None:
        if self.figures and self.figures.missing:
            self._edge.analyst.want(*self.figures.missing[0])
        if self.figures and "best" in self.folds:
            self._edge.analyst.want_best(self.rules)

    @property
    def _cards(self) -> list[Card]:
        return self.entry.readable("cards")

    def _follow_rules(self) -> None:
        is_example = self.entry is self._example
        self._example = EXAMPLE.dealt_from(self.rules.pack)
        self._change(self._example if is_example else self.entry.dealt_from(self.rules.pack))
        if self.entry.offer and self.entry.offer not in self.offers:
            self.entry = replace(self.entry, offer="")

    def _use_table_rules(self) -> None:
        self.round_rules = None
        self._follow_rules()

    def _take_link(self, data: Data | None) -> None:
        """The visitor's own position comes back when they leave the link."""
        own, self.round_rules, self.taken = self._own_entry or self.entry, None, None
        self._own_entry = own if data else None
        self._show(load(HandEntry, data, "the hand") if data else own.dealt_from(self.rules.pack))

    def _change(self, entry: HandEntry) -> None:
        self.entry, self._typed_count = entry, (0, "")

    def _show(self, entry: HandEntry) -> None:
        """A whole position, with all that bears on it unfolded."""
        self._change(entry)
        self._starts_new_hand = True
        if entry.gone:
            self.folds.add("gone")
        if entry.hands > 1 or entry.doubles:
            self.folds.add("split")

    def _type(self, name: str, text: str) -> None:
        self._change(self.entry.with_text(name, text))
        if name == "cards":
            self._starts_new_hand = False

    def _set_cards(self, text: str) -> None:
        self._type("cards", text)

    def _add_card(self, name: str) -> None:
        """A card starts a new hand if this one was not the user's, or would bust."""
        cards = [*self._cards, as_card(name)]
        if self._starts_new_hand:
            self.entry = replace(self.entry, hands=1, others="", doubles=0, free=False)
        is_new = self._starts_new_hand or total_of(cards).bust
        self._set_cards(name if is_new else write_cards(cards))

    def _set_hands(self, hands: str) -> None:
        self._change(replace(self.entry, hands=int(hands), offer="", declined_surrender=False))
        self._starts_new_hand = False

    def _set_stake(self, stake: str) -> None:
        doubles = 0 if stake == _FREE else int(stake or 0)
        entry = replace(self.entry, offer="", declined_surrender=False)
        self._change(replace(entry, doubles=doubles, free=stake == _FREE))
        self._starts_new_hand = False

    def _set_gone(self, value: int, count: int) -> None:
        self._change(self.entry.with_gone(value, count, self.rules.pack))

    def _count_left(self, counts_left: bool) -> None:
        self.counts_left, self._typed_count = counts_left, (0, "")

    def _as_shown(self, value: int, count: int) -> int:
        """Turns a number gone into the number in its box. It also turns that back."""
        return self.in_full_shoe(value) - count if self.counts_left else count

    def _step_count(self, step: int, value_text: str) -> None:
        value = int(value_text)
        shown = self._as_shown(value, self.entry.gone_cards.values()[value]) + step
        count = self._as_shown(value, min(max(shown, 0), self.in_full_shoe(value)))
        self._set_gone(value, count)

    def _take_out_all(self, value_text: str) -> None:
        """Or put them back, if they are all out."""
        value = int(value_text)
        whole, gone = self.in_full_shoe(value), self.entry.gone_cards.values()[value]
        self._set_gone(value, 0 if gone == whole else whole)

    def _read_count(self, value: int, text: str) -> int:
        cards = f"{value_name(value)}s" if self.rules.pack.of_rank[value] else "court cards"
        what = f"The number of {cards} {'left' if self.counts_left else 'gone'}"
        return self._as_shown(
            value, parse_whole(what, text.strip() or "0", 0, self.in_full_shoe(value))
        )

    def _type_count(self, value: int, text: str) -> None:
        # `gone` reports a number that cannot be used, for as long as it is in its box.
        with suppress(InputError):
            self._set_gone(value, self._read_count(value, text))
        self._typed_count = value, text

    def _take(self, taken: TakenRound) -> None:
        state = self._state
        self._link.follow()
        self._table_rules = state.editor.rules
        is_same = odds_rules(taken.rules) == odds_rules(self._table_rules)
        self.round_rules = None if is_same else taken.rules
        # An offer that was declined is seldom what someone comes back to.
        entries = [each.entry for each in taken.decisions if each.played is not Action.DECLINE]
        self._show(entries[0] if entries else taken.decisions[0].entry)
        self.taken = taken
        state.screen.show_tab(TAB)
        state.screen.focus("calc-headline")

    def _show_decision(self, number: str) -> None:
        if self.taken:
            self._show(self.taken.decisions[int(number)].entry.dealt_from(self.rules.pack))

    def _show_exception(self, hand: str) -> None:
        cards, _, up = hand.partition(" against ")
        self._show(HandEntry(cards, up, self.entry.gone).dealt_from(self.rules.pack))
        self._state.screen.focus("calc-headline", scroll=True)

    def _show_more_exceptions(self) -> None:
        self.exceptions_shown += 2 * _EXCEPTIONS_A_PAGE
