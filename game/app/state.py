"""The parts of the app that are always there. Every other feature is built on these."""

from collections.abc import Callable

from game.app.address import Address, AddressPresets
from game.app.chart.chart_drawer import ChartDrawer
from game.app.chart.chart_editor import ChartEditor
from game.app.chart.cursor import ChartCursor
from game.app.loop.events import Deliver
from game.app.loop.host import Host
from game.app.loop.hub import Hub
from game.app.rules.rules_form import RulesForm
from game.app.settings import Settings
from game.app.stake import Stake
from game.app.table.call_log import CallLog
from game.app.table.counting import Counting
from game.app.table.hints import Hint, hint_at_table
from game.app.table.play import Play
from game.app.table.seating import Seating
from game.app.table.table import Table
from game.app.table.watcher import Watcher
from game.core.money import DOLLAR, REGION_SIGNS
from game.core.rules import Rules
from game.play.round import Round
from game.simulation.pace import usual_pace
from game.strategy.chart import Cell, Chart


class State(Hub):
    def __init__(self, host: Host, query: str, deliver: Deliver) -> None:
        super().__init__(host, deliver)
        self.address = Address(query, self.notices)
        self.best_chart: Callable[[Rules], Chart | None] = lambda _: None
        """None until it is known. The analysis takes this over when it joins."""
        self._hinted: tuple[object, Hint | None] = None, None
        self.editor = self._join(ChartEditor())
        self.settings = self._join(Settings(local_currency=REGION_SIGNS.get(host.region, DOLLAR)))
        self.settings.settle()
        self.cursor = ChartCursor(self.editor, self.screen, self._cell_to_follow)
        self.drawer = self._join(ChartDrawer(self.editor, self.cursor, self.screen))
        seating = self._join(Seating(lambda: self.editor.chart))
        self.table = Table(lambda: self.editor.rules, seating, keeps_stack=host.has_stacked_cards)
        self.counting = self._join(Counting(self.table))
        self.screen.is_closed = lambda tab: tab == "counting" and self.table.rules.is_infinite
        calls = CallLog(self.table)
        watcher = Watcher(self._watched_chart, lambda: self.counting.at_table, calls, self.table)
        self.play = self._join(
            Play(
                self.table, watcher, self.settings, self.screen, clock=host.clock, alarm=self.alarm
            )
        )
        self.rules_form = self._join(RulesForm(self.editor, self.screen))
        self.editor.forget_steps()
        # After the play, whose settling lands the cards that light a cell.
        self._join(self.cursor)
        self._join(AddressPresets(self.address, self.editor, self.play, self.saver))

    @property
    def hint(self) -> Hint | None:
        """For the user, the best play at the table. For the watched player, its own."""
        play, table = self.play, self.table
        round_ = table.decision
        if play.has_guest:
            return None
        if round_ and play.seat.player:
            return play.watcher.hint(table.session, round_)
        if round_ and self.settings.hints:
            return self._users_hint(round_)
        return play.watcher.last_hint if play.is_racing or table.is_dealing else None

    @property
    def missing_indices_text(self) -> str:
        """Why whoever counts at the table has no advice, if they have none."""
        return self.counting.waiting_text if self.play.plays_indices else ""

    @property
    def usual_bet(self) -> int:
        """In cents, for putting figures into money."""
        return self.play.bet.usual

    @property
    def stake(self) -> Stake:
        return Stake(self.play.bet.total, usual_pace(self.table.seats))

    def _users_hint(self, round_: Round) -> Hint | None:
        """Worked out once for a decision, as several parts ask for it in every step."""
        chart = self.best_chart(round_.rules)
        counter = self.counting.at_table if self.play.shows_count else None
        if (subject := (round_, len(round_.events), chart, counter)) != self._hinted[0]:
            self._hinted = subject, hint_at_table(chart, counter, self.table.session, round_)
        return self._hinted[1]

    def _cell_to_follow(self) -> Cell | None:
        """None at a racing speed, where the chart would flicker between its sheets."""
        hint = None if self.play.is_racing else self.hint
        return hint.cell if hint else None

    def _watched_chart(self, counts: bool) -> Chart | None:
        """A counter plays the chart that its indices lie over."""
        if counts and not self.settings.indices_over_mine:
            return self.best_chart(self.table.playing_rules)
        return None if self.editor.is_awaited else self.editor.chart
