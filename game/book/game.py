"""The book's game. It plays a round at a time, and undoes one that ends in an exception."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from game.book.bets import in_cents
from game.book.cards import Shoe
from game.book.player import BlackjackPlayer
from game.book.seat import Seat
from game.book.table import BlackjackTable
from game.book.trace import Trace
from game.core.cards import Card
from game.core.errors import InputError, check_kind
from game.core.fields import Checked
from game.core.rules import Rules
from game.core.seats import ALONE, YOU, Seats, SeatsLike, as_seats
from game.formats.arguments import ChartLike, RulesLike, as_chart
from game.play.round import Round
from game.play.session import Session
from game.strategy.chart import Chart


class BlackjackGame:
    """If `rules` is left out, the table's rules are used."""

    shoe = Checked[Shoe](check_kind, Shoe)
    table = Checked[BlackjackTable](check_kind, BlackjackTable)

    def __init__(
        self,
        shoe: Shoe,
        table: BlackjackTable,
        rules: RulesLike | None = None,
        *,
        seats: SeatsLike = ALONE,
        others: ChartLike = "basic",
    ) -> None:
        self.shoe = shoe
        self.table = table
        self.rules = table.rules if rules is None else rules
        self.seats = seats
        self.others = others
        self.lastRound: Round | None = None
        """The round just played, as the engine holds it, with the dealer's cards."""
        self._seen: list[Card] = []

    @property
    def rules(self) -> Rules:
        """The table's rules, with as many decks as the shoe holds."""
        rules, decks = self.table.rules, self.shoe.decks
        return rules if decks in (0, rules.decks) else rules.change(decks=decks)

    @rules.setter
    def rules(self, rules: RulesLike) -> None:
        self.table.rules = rules
        self.table.rules = self.rules

    @property
    def seats(self) -> Seats:
        """Who has each spot. May be set by text, such as "other you you"."""
        return self._seats

    @seats.setter
    def seats(self, seats: SeatsLike) -> None:
        self._seats = as_seats(seats)
        self.table.spots = self._seats.count(YOU)

    @property
    def others(self) -> Chart:
        """The chart that the other players follow. May be set by a preset's name, or a file."""
        return self._others

    @others.setter
    def others(self, chart: ChartLike) -> None:
        self._others = as_chart(chart, self.rules)

    def cycle(self, player: BlackjackPlayer, trace: Trace | None = None) -> None:
        """Play one round. After any exception, the stake, table and shoe are as they were.

        A `trace` records the calls to the player, even those of a round that ends in an exception.
        """
        check_kind("The player", player, BlackjackPlayer)
        if player.table is not self.table:
            raise InputError("The player sits at another table: give it the game's own.")
        with self._undoneOnError(player):
            session = self._openSession(in_cents(player.stake))
            Seat(player, self.seats).playRound(session, trace)
        self.lastRound, self._seen = session.round, session.seen

    def _openSession(self, bankroll: int) -> Session:
        rules, shoe = self.rules, self.shoe.state
        self.shoe.reseed()
        if shoe.pack is not rules.pack or (self.lastRound and self.lastRound.rules != rules):
            shoe.pack, shoe.shuffle_due = rules.pack, True
        shuffledByHand = shoe.decks and not (shoe.on_table or shoe.discards)
        seen = [] if shuffledByHand else self._seen.copy()
        return Session(rules=rules, shoe=shoe, bankroll=bankroll, seen=seen, others=self.others)

    @contextmanager
    def _undoneOnError(self, player: BlackjackPlayer) -> Iterator[None]:
        table, shoe = self.table, self.shoe
        piles = ("stack", "cards", "on_table", "discards")
        dealt = replace(shoe.state, **{pile: getattr(shoe.state, pile).copy() for pile in piles})
        randomness = shoe.rng.getstate()
        felt = table.bets.copy(), table.hands.copy(), table.seen.copy(), table.upCard
        sittingOut = table.sittingOut
        purse = player.stake, player.hands.copy(), player.betting.state
        try:
            yield
        except BaseException:
            shoe.state = dealt
            shoe.rng.setstate(randomness)
            table.bets, table.hands, table.seen, table.upCard = felt
            table.sittingOut = sittingOut
            player.stake, player.hands, player.betting.state = purse
            raise
