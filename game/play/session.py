"""One player's sitting: a bankroll, a shoe, and one round after another. Amounts are cents."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from game.core.cards import Card
from game.core.errors import IllegalMoveError, InputError, OutOfCardsError, check_kind, quoted
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.shoe import Shoe
from game.play.advice import advise
from game.play.events import Event, Shuffled, shown_card
from game.play.round import Need, Round
from game.play.spots import Spot
from game.strategy.chart import Chart
from game.strategy.presets import chart_preset

HISTORY_LENGTH = 50


@dataclass(slots=True, kw_only=True)
class Session:
    rules: Rules
    """The rules of the shoe in play. To change them, pass new ones to `start`."""
    shoe: Shoe
    bankroll: int
    """As of the end of the last round, so the bets now on the table are not yet taken off."""
    round: Round | None = None
    """The round in play, or else the last one."""
    rounds_played: int = 0
    history: deque[Round] = field(default_factory=lambda: deque(maxlen=HISTORY_LENGTH))
    """The latest finished rounds, oldest first."""
    seen: list[Card] = field(default_factory=list)
    """The cards shown face up since the last shuffle."""
    others: Chart | None = None
    """What other players follow: basic strategy if None."""

    def __post_init__(self) -> None:
        if not isinstance(self.shoe, Shoe):
            raise InputError(f"A session needs an upcard.engine.Shoe, not {quoted(self.shoe)}.")
        check_kind("The bankroll in cents", self.bankroll, int)

    @property
    def open_round(self) -> Round | None:
        """The round that waits for the user's decision, if any."""
        return self.round if self.round and self.round.legal else None

    def is_broke(self, rules: Rules) -> bool:
        return self.open_round is None and self.bankroll < rules.min_bet * CENTS

    def prepare_shoe(self, rules: Rules) -> list[Event]:
        """Make ready for a round: a new shoe for new rules, a shuffle if the cut card is out.

        `start` does so too. Call it first where a bet depends on the cards seen.
        """
        self._check_between_rounds()
        if rules != self.rules:
            self.rules = rules
            self.shoe = rules.new_shoe(seed=self.shoe.seed, stack=self.shoe.stack)
        untouched = not (self.shoe.shuffle_due or self.shoe.on_table or self.shoe.discards)
        if untouched or not self.shoe.begin_round(rules.shuffle_after):
            return []
        self.seen.clear()
        return [Shuffled()]

    def start(
        self,
        ante: int | Sequence[Spot],
        rules: Rules | None = None,
        *,
        sitting_out: bool = False,
    ) -> list[Event]:
        """Place the ante or the spots' bets, and deal up to the user's decision or the end."""
        self._check_between_rounds()
        round_ = Round(
            self.rules if rules is None else rules, ante, self.bankroll, sitting_out=sitting_out
        )
        round_.rules.pack.check(self.shoe.stack)
        events = self.prepare_shoe(round_.rules)
        self.round = round_
        return events + round_.events + self._deal_on(round_)

    def act(self, action: str) -> list[Event]:
        """Make a decision and deal on, up to the next one or the end of the round."""
        round_ = self.open_round
        if round_ is None:
            raise IllegalMoveError(f"Cannot {action} now: no hand is in play.")
        return self._watch(round_.act(action)) + self._deal_on(round_)

    def _check_between_rounds(self) -> None:
        if self.open_round:
            raise IllegalMoveError("Finish this round before the next one.")

    def _deal_on(self, round_: Round) -> list[Event]:
        events: list[Event] = []
        while round_.needs is Need.CARD or (round_.legal and not round_.is_own_turn):
            if round_.legal:
                events += self._watch(round_.act(advise(self.others or _basic(), round_).action))
                continue
            shuffles = self.shoe.shuffles
            card = self._draw()
            if self.shoe.shuffles != shuffles:
                self.seen.clear()
                events.append(Shuffled(mid_round=True))
            events += self._watch(round_.deal(card))
        if round_.needs is Need.NOTHING:
            self.bankroll += round_.net
            self.rounds_played += 1
            self.history.append(round_)
        return events

    def _draw(self) -> Card:
        try:
            return self.shoe.draw()
        except OutOfCardsError:
            if not self.shoe.decks:
                raise
        self.round, self.shoe.shuffle_due = self.history[-1] if self.history else None, True
        raise OutOfCardsError(
            "Every card is on the table, so the round is void and all bets are back."
        )

    def _watch(self, events: tuple[Event, ...]) -> list[Event]:
        self.seen += filter(None, map(shown_card, events))
        return list(events)


@cache
def _basic() -> Chart:
    return chart_preset("basic")
