"""A table's generated indices, best first, and which of them to learn."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.app.count_texts import index_text, indices_count, when_text
from game.app.counting.count_drill import CountDrill
from game.app.counting.counter_editor import CounterEditor
from game.app.counting.counter_summary import bet_range
from game.app.counting.generated import GeneratedIndices
from game.app.loop.feature import Commands, Feature
from game.app.stake import Stake
from game.app.state import State
from game.core.errors import InputError, one_of
from game.core.money import CENTS, format_money
from game.core.rules import Rules
from game.core.wording import plural, range_text, sentence
from game.planning.wording import cents_text
from game.strategy.betting import times
from game.strategy.counter import ALL, INSURANCE_INDEX, Counter
from game.strategy.index_set import ROUNDS, IndexSet, RankedIndex
from game.strategy.indices import Index, as_stock
from game.strategy.other_games import is_other_game
from game.strategy.stock_indices import PUBLISHED_SETS, fit_counter

PUBLISHED = {name: PUBLISHED_SETS[name] for name in ("illustrious-18", "with-fab-4")}
KEEPS: dict[str, int | str] = {"0": 0, "5": 5, "10": 10, "20": 20, ALL: ALL}
_MOST = 0.8
"""The headline names the fewest indices that bring this much of the gain."""


class RankingLine(NamedTuple):
    ranked: RankedIndex
    is_kept: bool
    instead: Index | int | None
    """What the counter has of its own for this play. A number is its insurance index."""


@dataclass(frozen=True, slots=True)
class IndexRanking:
    lines: tuple[RankingLine, ...]
    others: tuple[Index, ...]
    """The user's own indices, for plays that have no generated one."""

    @staticmethod
    def of(indices: IndexSet, counter: Counter) -> "IndexRanking":
        own = {(index.cell, index.play): index for index in counter.indices}
        lines = []
        for place, each in enumerate(indices.to_learn(counter.ramp)):
            index = each.index
            instead = own.pop((index.cell, index.play), None) if index else counter.insurance
            is_among = isinstance(counter.generated, str) or place < counter.generated
            lines.append(RankingLine(each, is_among or instead is not None, instead))
        return IndexRanking(tuple(lines), tuple(index for index in own.values() if not index.stock))

    def worth(self, first: int | None = None) -> float:
        """Of the first so many, or of all, in base bets in 1,000 rounds."""
        return sum(line.ranked.worth for line in self.lines[:first])

    def share(self, first: int) -> float:
        whole = self.worth()
        return self.worth(first) / whole if whole > 0 else 0


class IndexSheet(Feature):
    def __init__(self, state: State) -> None:
        self.ranking: IndexRanking | None = None
        """For the counter and the table on screen. None while it is being found."""
        self.shows_all = False
        self._state, self._generated = state, state.use(GeneratedIndices)
        self._ranked_for: object = None
        self._editor = state.use(CounterEditor)

    def commands(self) -> Commands:
        return {
            "indices-keep": self.keep,
            "indices-published": self.choose_published,
            "indices-over": self._lay_over,
            "indices-more": lambda: setattr(self, "shows_all", not self.shows_all),
            "indices-drill": lambda: self._state.use(CountDrill).open("indices"),
            "indices-print": lambda: self._state.screen.request("print"),
        }

    @property
    def is_shown(self) -> bool:
        return self._state.screen.shows_fold("indices")

    @property
    def choice(self) -> str:
        """The value of the button that describes the counter, or "" if none does."""
        counter = self._state.counting.counter
        stock = {index for index in counter.indices if index.stock}
        if not stock:
            return str(counter.generated)
        fits = (name for name in PUBLISHED if stock == set(self._published(name)))
        return "" if counter.generated else next(fits, "")

    @property
    def fault(self) -> str:
        state = self._state
        return self._generated.fault(
            state.table.rules, state.counting.counter.system, self._generated.chart
        )

    def keep(self, top: str) -> None:
        one_of("number of indices", top, KEEPS)
        words = {"0": "no generated index", ALL: "all the indices"}.get(top, f"the top {top}")
        self._change(replace(self._own(), generated=KEEPS[top]), words)

    def choose_published(self, name: str) -> None:
        one_of("set of indices", name, PUBLISHED)
        own = self._own()
        if own.system.name != "hi-lo":
            raise InputError("The Illustrious 18 and Fab 4 are numbers for Hi-Lo only.")
        if is_other_game(self._state.table.rules):
            raise InputError("The Illustrious 18 and Fab 4 are numbers for classic blackjack only.")
        insurance = INSURANCE_INDEX if own.insurance is None else own.insurance
        indices = (*own.indices, *self._published(name))
        counter = replace(own, indices=indices, insurance=insurance, generated=0)
        self._change(counter, f"the {PUBLISHED[name].title}")

    def settle(self) -> None:
        state = self._state
        if not self.is_shown:
            return
        rules = state.table.rules
        indices = self._generated.found(rules, state.counting.counter.system, self._generated.chart)
        counter = fit_counter(state.counting.counter, rules)
        if self._ranked_for != (indices, counter):
            self._ranked_for = indices, counter
            self.ranking = None if indices is None else IndexRanking.of(indices, counter)

    def _own(self) -> Counter:
        """The counter without a published set, which would overrule the generated indices."""
        counter = self._state.counting.counter
        own = tuple(index for index in counter.indices if not index.stock)
        came_with_set = own != counter.indices and counter.insurance == INSURANCE_INDEX
        return replace(counter, indices=own, insurance=None if came_with_set else counter.insurance)

    def _published(self, name: str) -> list[Index]:
        """Less those for which the user has an index of their own."""
        own = {(index.cell, index.play) for index in self._own().indices}
        return [
            index
            for index in as_stock(PUBLISHED[name].indices)
            if (index.cell, index.play) not in own
        ]

    def _change(self, counter: Counter, words: str) -> None:
        self._editor.change(counter, f"Your counter now plays {words}.")

    def _lay_over(self, chart: str) -> None:
        self._state.settings.indices_over_mine = chart == "mine"


def worth_text(worth: float, stake: Stake) -> str:
    """In money an hour. `worth` is in base bets in 1,000 rounds, and `stake` is one base bet."""
    cents = stake.cents_an_hour(worth / ROUNDS)
    return cents_text(cents / CENTS) if cents else f"< {format_money(1)}"


def headline(ranking: IndexRanking) -> str:
    if ranking.worth() <= 0:
        return "No index gains anything with these tags and bets."
    first = next(n for n in range(1, len(ranking.lines) + 1) if ranking.share(n) >= _MOST)
    return f"Learn {indices_count(first)}, and you have {ranking.share(first):.0%} of the gain."


def lead(ranking: IndexRanking, counter: Counter, stake: Stake, rules: Rules) -> str:
    low, high = (times(stake.cents, units) for units in bet_range(counter.ramp))
    over = ""
    if high > rules.max_bet * CENTS:
        over = " Your top bet is over this table's maximum, so the real gain is less."
    return (
        f"All {len(ranking.lines)} together add {worth_text(ranking.worth(), stake)} an hour to "
        f"the chart alone, with your bets of {range_text(format_money(low), format_money(high))} "
        f"and {stake.rounds_per_hour} rounds an hour.{over}"
    )


def play_words(line: RankingLine) -> tuple[str, str]:
    """The hand, and what to do with it."""
    index = line.ranked.index
    return (sentence(index.cell), sentence(index.play_name)) if index else ("Insurance", "Take it")


def counts_text(index: Index | int) -> str:
    """A number is the insurance index."""
    return when_text(index) if isinstance(index, int) else when_text(index.count, below=index.below)


def instead_text(line: RankingLine, counter: Counter) -> str:
    """The counter's own index for this play, where it differs from the generated one."""
    instead, ranked = line.instead, line.ranked
    if instead is None or counts_text(instead) == counts_text(ranked.index or ranked.count):
        return ""
    is_published = (
        instead.stock if isinstance(instead, Index) else any(one.stock for one in counter.indices)
    )
    return f"{'published' if is_published else 'yours'}: {counts_text(instead)}"


def own_text(ranking: IndexRanking, counter: Counter) -> str:
    differing = sum(bool(instead_text(line, counter)) for line in ranking.lines)
    parts = []
    if differing:
        parts.append(
            f"Your counter overrules the generated index for {plural(differing, 'play')}, "
            "as marked in the list."
        )
    if ranking.others:
        others = "; ".join(map(index_text, ranking.others))
        parts.append(f"You have indices where none was generated. {others}.")
    return " ".join(parts)
