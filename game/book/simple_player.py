"""The player that follows a strategy chart."""

from game.book.hand import Hand, checkHand
from game.book.player import BlackjackPlayer
from game.book.table import BlackjackTable
from game.core.actions import Action
from game.core.errors import IllegalMoveError
from game.core.money import CENTS
from game.formats.arguments import ChartLike, as_chart
from game.strategy.chart import Cell, Chart
from game.strategy.lookup import pair_row

# Offers come in a fixed order, so each one means that those before it were declined.
DECLINED_BEFORE: dict[Action, tuple[Action, ...]] = {
    Action.SURRENDER: (),
    Action.SPLIT: (Action.SURRENDER,),
    Action.DOUBLE: (Action.SURRENDER, Action.SPLIT),
    Action.HIT: (Action.SURRENDER, Action.SPLIT, Action.DOUBLE),
}


class SimpleBlackjackPlayer(BlackjackPlayer):
    """Answers each offer from its own `chart`, which starts as the book's simple strategy."""

    _chartReadings: list[tuple[Action, Chart, Cell | None, bool]] | None = None
    """While a call is traced: each offer looked up, where it was, and whether it is accepted."""

    def __init__(self, table: BlackjackTable) -> None:
        super().__init__(table)
        self.chart = "simple"

    @property
    def chart(self) -> Chart:
        """May be set by a preset's name, "best" for the table's rules, or a file."""
        return self._ownChart

    @chart.setter
    def chart(self, chart: ChartLike) -> None:
        self._ownChart = chart if isinstance(chart, Chart) else as_chart(chart, self.table.rules)

    def chartInPlay(self) -> Chart:
        """The chart that answers the current offer. A subclass may return another than `chart`."""
        return self.chart

    def evenMoney(self, hand: Hand) -> bool:
        checkHand(hand)
        chart = self.chartInPlay()
        return self._noteReading(Action.EVEN_MONEY, chart, None, chart.even_money)

    def insurance(self, hand: Hand) -> bool:
        checkHand(hand)
        chart = self.chartInPlay()
        insures = self._noteReading(Action.INSURE, chart, None, chart.insurance)
        if insures:
            self.placeInsurance(hand)
        return insures

    def surrender(self, hand: Hand) -> bool:
        return self._chartSays(Action.SURRENDER, hand)

    def split(self, hand: Hand) -> Hand | None:
        if self._chartSays(Action.SPLIT, hand):
            return self.placeSplit(hand)
        return super().split(hand)

    def doubleDown(self, hand: Hand) -> bool:
        doubles = self._chartSays(Action.DOUBLE, hand)
        if doubles:
            self.placeDouble(hand)
        return doubles

    def hit(self, hand: Hand) -> bool:
        return self._chartSays(Action.HIT, hand)

    def _chartSays(self, offer: Action, hand: Hand) -> bool:
        rules, upCard = self.table._rules, self.table._upCard
        if upCard is None:
            raise IllegalMoveError("The chart needs the dealer's card: set table.upCard first.")
        hands, bet = self.hands, checkHand(hand).ante
        facts = hand._facts(rules, len(hands) if hand in hands else 1)
        canRaise = bet is None or self._stakeInCents >= bet._amount * CENTS
        reading = facts.choices[canRaise][upCard._points].readings[DECLINED_BEFORE[offer]]
        chart = self.chartInPlay()
        action, cell = reading.of(chart)
        if self._chartReadings is None:
            return action is offer
        if cell and offer is Action.SPLIT and facts.state.pair:
            # It is the pair's cell that declines, even where the total's then gives the play.
            cell = Cell(pair_row(facts.state.pair), cell.up)
        return self._noteReading(offer, chart, cell, action is offer)

    def _noteReading(self, offer: Action, chart: Chart, cell: Cell | None, accepts: bool) -> bool:
        if self._chartReadings is not None:
            self._chartReadings.append((offer, chart, cell, accepts))
        return accepts
