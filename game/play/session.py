"""One player's sitting: a bankroll, a shoe, and one round after another. Amounts are cents."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from game.core.actions import Action
from game.core.cards import Card
from game.core.errors import IllegalMoveError, InputError, OutOfCardsError, check_kind, quoted
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.shoe import Shoe
from game.play.advice import advise
from game.play.events import Event, Shuffled
from game.play.round import Phase, Round
from game.play.ruling import Ruling
from game.play.spots import Spot
from game.strategy.chart import Chart
from game.strategy.presets import chart_preset

HISTORY_LENGTH = 50
_OVER, _RULING = Phase.OVER, Phase.RULING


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
        return self.bankroll < rules.min_bet * CENTS and self.open_round is None

    def prepare_shoe(self, rules: Rules) -> list[Event]:
        """Make ready for a round: a new shoe for new rules, a shuffle if the cut card is out.

        `start` does so too. Call it first where a bet depends on the cards seen.
        """
        if self.round and self.round.legal:
            raise _unfinished()
        if rules is not self.rules and rules != self.rules:
            self.rules = rules
            self.shoe = rules.new_shoe(seed=self.shoe.seed, stack=self.shoe.stack)
        if not self.shoe.begin_round(rules.shuffle_after):
            return []
        self.seen = []
        return [Shuffled()]

    def start(
        self,
        ante: int | Sequence[Spot],
        rules: Rules | None = None,
        *,
        sitting_out: bool = False,
        ruling: Ruling | None = None,
    ) -> list[Event]:
        """Place the ante or the spots' bets, and deal up to the user's decision or the end."""
        if self.round and self.round.legal:
            raise _unfinished()
        rules = self.rules if rules is None else rules
        round_ = Round(rules, ante, self.bankroll, sitting_out=sitting_out, ruling=ruling)
        if self.shoe.stack:
            rules.pack.check(self.shoe.stack)
        events = self.prepare_shoe(rules)
        self.round = round_
        return events + self._tell(round_, 0, self._deal_on(round_, 0))

    def act(self, action: str) -> list[Event]:
        """Make a decision and deal on, up to the next one or the end of the round."""
        round_ = self.open_round
        if round_ is None:
            raise IllegalMoveError(f"Cannot {action} now: no hand is in play.")
        told, shown = len(round_.events), len(round_.face_up)
        round_.act(action)
        return self._tell(round_, told, self._deal_on(round_, shown))

    def play(self, round_: Round, decide: Callable[["Session", Round], Action]) -> None:
        """Play a new round to its end, once the shoe is prepared. It is quicker than by steps."""
        if self.shoe.stack:
            self.rules.pack.check(self.shoe.stack)
        self.round = round_
        self._deal_on(round_, 0)
        while round_.legal:
            action, shown = decide(self, round_), len(round_.face_up)
            round_.take(action)
            self._deal_on(round_, shown)

    def rule(self, round_: Round, ruling: Ruling) -> None:
        """Give the round in play its ruling so far, and deal on."""
        shown = len(round_.face_up)
        round_.rule(ruling)
        self._deal_on(round_, shown)

    def close(self, round_: Round) -> None:
        """Enter a finished round in the bankroll and the history."""
        self.round = round_
        self.bankroll += round_.net
        self.rounds_played += 1
        self.history.append(round_)

    def _deal_on(self, round_: Round, shown: int) -> tuple[int, ...]:
        """`shown` of its cards are in `seen`. Returns the events that came before each shuffle."""
        shoe = self.shoe
        shuffled_at: tuple[int, ...] = ()
        while round_.phase is not _OVER:
            if round_.legal:
                if round_.spots[round_.at].spot.own:
                    break
                round_.take(advise(self.others or _basic(), round_).action)
            elif round_.phase is _RULING:
                break
            elif shoe.cards and not shoe.stack:
                shoe.on_table += round_.deal_from(shoe.cards)
            else:
                shuffles = shoe.shuffles
                self.seen += round_.face_up[shown:]
                card, shown = self._draw(), len(round_.face_up)
                if shoe.shuffles != shuffles:
                    self.seen, shuffled_at = [], (*shuffled_at, len(round_.events))
                round_.deal(card)
        else:
            self.close(round_)
        self.seen += round_.face_up[shown:]
        return shuffled_at

    @staticmethod
    def _tell(round_: Round, told: int, shuffled_at: tuple[int, ...]) -> list[Event]:
        """The round's events after the first `told`, with any shuffles among them."""
        events = round_.events[told:]
        for place in reversed(shuffled_at):
            events.insert(place - told, Shuffled(mid_round=True))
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


def _unfinished() -> IllegalMoveError:
    return IllegalMoveError("Finish this round before the next one.")


@cache
def _basic() -> Chart:
    return chart_preset("basic")
