"""A policy or a chart beside the best at one table: as figures, a marked card and a link."""

from collections.abc import Collection
from functools import cached_property

from game.analysis import api
from game.analysis.misplays import Misplay, yardstick
from game.core.display import MARK, Displayed, Row, Summary, Table, signed
from game.core.errors import check_kind
from game.core.rules import Rules, rules_preset_name
from game.core.totals import TWENTY_ONE
from game.core.wording import plural
from game.formats.address import LOCAL_PAGE
from game.strategy.chart import BLOCKS, CARD_COLOURS, PAIR_ROWS, UP_CARDS, UP_VALUES, Cell, Chart
from game.strategy.code_words import code_meaning
from game.strategy.policy import Observation
from game.strategy.table_chart import table_chart

_MISTAKES_SHOWN = 10


class Grade(Displayed):
    """`ev` is the exact return a round, and `regret` is how far that is below `best_ev`."""

    def __init__(
        self, rules: Rules, chart: Chart, hits_on_21: Collection[Observation] = ()
    ) -> None:
        self.rules, self._chart, self._hits_on_21 = rules, chart.copy(), hits_on_21
        self.ev = api.policy_value(rules, chart, hits_on_21)
        self.best_ev = yardstick(rules).ev
        self.regret = self.best_ev - self.ev

    @property
    def chart(self) -> "ChartAtTable":
        """A new copy. Like any chart, it stands on 21."""
        return ChartAtTable(self._chart, self.rules)

    @cached_property
    def mistakes(self) -> list[Misplay]:
        """Each play that is worse than the best chart's, the costliest first."""
        return yardstick(self.rules).misplays(self._chart, self._hits_on_21)

    def link(self, page: str = LOCAL_PAGE) -> str:
        """The address that opens the chart and the rules in the page at `page`."""
        return self.chart.link(page)

    def rows(self) -> list[Row]:
        """A row for each mistake."""
        return [
            {"hand": hand, "up": up, "play": play, "best": best, "cost": cost}
            for place, play, best, cost in self.mistakes
            for hand, up in [place if isinstance(place, Cell) else (place, None)]
        ]

    def _summary(self) -> Summary:
        rules = rules_preset_name(self.rules) or "custom"
        title = (
            f"Return {signed(self.ev, 6)} a round under {rules} rules. "
            f"The best is {signed(self.best_ev, 6)}, so the regret is {self.regret:z.6f}."
        )
        played = self._played()
        codes = sorted({code for codes in played.values() for code in codes})
        notes = ["; ".join(f"{code} {code_meaning(code).lower()}" for code in codes) + "."]
        tables = self._card(played)
        if shown := self.mistakes[:_MISTAKES_SHOWN]:
            rows = [
                (str(place).replace("_", " "), play, best, f"{cost:.6f}")
                for place, play, best, cost in shown
            ]
            tables.append([("Costliest mistakes", "Plays", "Best", "Cost"), *rows])
            notes.append(
                f"{MARK} marks a mistake: {plural(len(self.mistakes), 'mistake')} in all. "
                "A cost is what the best chart would lose by that one play."
            )
        else:
            notes.append("No mistakes.")
        if self._hits_on_21:
            notes.append("Hits on 21 count here, as in Blackjack-v1. The page stands on 21.")
        link = "Open this chart in Upcard (run upcard serve first)", self.link()
        return Summary(title, tables, notes, CARD_COLOURS, link)

    def _played(self) -> dict[str, list[str]]:
        """The codes of each row that the table can use."""
        chart, splits = table_chart(self._chart, self.rules), self.rules.max_hands > 1
        rows = {hand: chart.row(hand) for hand in chart.hands if splits or hand not in PAIR_ROWS}
        for soft in (False, True) if self._hits_on_21 else ():
            row = [Observation(TWENTY_ONE, up, soft) for up in UP_VALUES]
            rows[row[0].cell.hand] = ["H" if seen in self._hits_on_21 else "S" for seen in row]
        return rows

    def _card(self, played: dict[str, list[str]]) -> list[Table]:
        wrong = {mistake.place for mistake in self.mistakes}

        def marked(hand: str) -> list[str]:
            cells = zip(UP_CARDS, played[hand], strict=True)
            return [hand, *(code + MARK if (hand, up) in wrong else code for up, code in cells)]

        tables: list[Table] = []
        for title, rows in BLOCKS.items():
            if hands := [row for row in (*rows, f"{title.lower()} {TWENTY_ONE}") if row in played]:
                tables.append([(title, *UP_CARDS), *map(marked, hands)])
        return tables


class ChartAtTable(Chart):
    """A chart that knows its rules, so that a notebook can mark its mistakes and link to it."""

    # A slot is no part of a chart's equality.
    __slots__ = ("_rules",)

    def __init__(self, chart: Chart, rules: Rules) -> None:
        vars(self).update(vars(chart.copy()))
        self._rules = rules

    def link(self, page: str = LOCAL_PAGE) -> str:
        """The address that opens the chart and the rules in the page at `page`."""
        from game.formats.link import Link, write_link  # noqa: PLC0415 (slow, and seldom needed)

        check_kind("The page's address", page, str)
        link = Link(self, self._rules, "basic", "From Python")
        return f"{page.partition('#')[0]}#{write_link(link)}"

    def _repr_html_(self) -> str:
        return Grade(self._rules, self)._repr_html_()
