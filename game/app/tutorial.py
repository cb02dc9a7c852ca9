"""Learn to play: a guided game on the felt.

It has a session of its own, which is never saved, and the felt only shows it. The user's table
waits underneath, just as it was.
"""

from typing import Literal, NamedTuple

from game.app.loop.feature import Commands, Feature
from game.app.state import State
from game.app.table.playback import Playback
from game.app.table.view import Mover
from game.core.actions import Action
from game.core.cards import parse_cards
from game.core.money import CENTS, format_money
from game.core.rules import rules_preset
from game.play.session import Session

RULES = rules_preset("vegas")
BET = 10 * CENTS
_AMOUNTS = {"bet": BET, "two_bets": 2 * BET, "blackjack": BET * 3 // 2}
_CARDS = (
    "Kh 9c 3s 7d 6c 2h  As 8d 5h 10c 9d Qs  Ah 7s Jc 9h  6d 6s 5c 10h 9s 8c  "
    "8h 7c 8s Kd 10d 9c  10s Ad Qh 7h"
)
"""Each round: the player's card, the up card, the player's second, the hole card, the draws."""


class Step(NamedTuple):
    sentence: str
    way_on: Action | Literal["deal", "next", "finish"]


STEPS = (
    Step(
        "You play against the dealer, and win by getting nearer to 21 without going over.", "deal"
    ),
    Step(
        "Number cards count their number and picture cards count 10, so your king and 3 make 13.",
        "next",
    ),
    Step(
        "The dealer shows a 9 and hides a second card, and 13 will seldom beat that, "
        "so hit: take another card.",
        Action.HIT,
    ),
    Step(
        "The 6 makes 19, and most cards would now take you over 21, so stand: take no more.",
        Action.STAND,
    ),
    Step(
        "The dealer must draw until reaching 17 or more, and stopped at 18, "
        "so your 19 wins as much as you bet.",
        "deal",
    ),
    Step(
        "An ace counts 11 or 1, so your ace and 5 are a soft 16, "
        "which no card can take over 21: hit.",
        Action.HIT,
    ),
    Step(
        "With the 9 your ace must count 1, and 15 is too low against the dealer's 8: hit again.",
        Action.HIT,
    ),
    Step(
        "The queen makes 25, a bust, which loses at once: even the right play often loses.", "deal"
    ),
    Step(
        "Your first two cards, an ace and a jack, make 21: that is a blackjack, "
        "and here it wins {blackjack} on a {bet} bet.",
        "deal",
    ),
    Step(
        "Your 11 is strong and the dealer's 6 is weak, "
        "so double: bet another {bet} and take just one more card.",
        Action.DOUBLE,
    ),
    Step(
        "The dealer had to draw on 16 and went bust, so your doubled bet wins {two_bets}.", "deal"
    ),
    Step(
        "Two 8s make a poor 16, so split: bet another {bet} and play each 8 as a hand of its own.",
        Action.SPLIT,
    ),
    Step("Your first 8 gets a 10, and 18 is enough: stand.", Action.STAND),
    Step("Your second 8 gets a 9, and 17 is enough too: stand.", Action.STAND),
    Step(
        "Your 18 beats the dealer's 17, and your 17 ties it: that is a push, "
        "and its bet comes back.",
        "deal",
    ),
    Step(
        "The dealer shows an ace, and so offers insurance: "
        "an extra bet that the hidden card makes a blackjack.",
        "next",
    ),
    Step(
        "Insurance pays 2 to 1 but wins less than one time in three, "
        "so over time it loses money: decline it.",
        Action.DECLINE,
    ),
    Step("The dealer has looked and has no blackjack, so play on: stand on your 20.", Action.STAND),
    Step(
        "Your 20 wins, but these cards were arranged: over time a casino comes out ahead, "
        "and the guide shows how to lose the least.",
        "finish",
    ),
)


class Tutorial(Feature):
    def __init__(self, state: State) -> None:
        self._state = state
        self._dealer = state.alarm(lambda: self._playback.show_next())  # noqa: PLW0108
        self._clear()

    def commands(self) -> Commands:
        return {
            "tutorial-start": self._start,
            "tutorial-on": self._go_on,
            "tutorial-key": self._press_key,
            "tutorial-leave": self._end,
        }

    @property
    def is_running(self) -> bool:
        return self._state.table.lesson is not None

    @property
    def is_dealing(self) -> bool:
        return bool(self._playback.waiting)

    @property
    def step(self) -> Step:
        return STEPS[self.at]

    @property
    def sentence(self) -> str:
        """It waits for the cards that it speaks of."""
        amounts = {name: format_money(cents) for name, cents in _AMOUNTS.items()}
        return "" if self.is_dealing else self.step.sentence.format(**amounts)

    def settle(self) -> None:
        screen, playback = self._state.screen, self._playback
        if self.is_running and screen.tab != "table":
            self._end()
        elif playback.waiting and screen.reduced_motion:
            playback.show_all()
        elif playback.waiting:
            self._dealer.set_once(playback.next_pause_ms())

    def _clear(self) -> None:
        self.at = 0
        """Which of the `STEPS` is on show."""
        shoe = RULES.new_shoe(stack=parse_cards(_CARDS))
        self.session = Session(rules=RULES, shoe=shoe, bankroll=100 * BET)
        self._playback = Playback(RULES, self.session.bankroll)
        self._dealer.clear()

    def _start(self) -> None:
        state = self._state
        self._clear()
        state.play.seat.pause()
        state.table.lesson = self._playback.view
        state.screen.show_tab("table")
        state.screen.focus("tutorial-on")
        state.screen.request("scroll-to-top")

    def _go_on(self) -> None:
        """A press while the cards are landing does nothing, so that no sentence is missed."""
        if self.is_dealing or not self.is_running:
            return
        way_on, screen = self.step.way_on, self._state.screen
        if way_on == "finish":
            self._end()
            screen.show_tab("casino")
            screen.focus("tab-learn")
            return
        if way_on == "deal":
            self._playback = Playback(RULES, self.session.bankroll, self.session.start(BET))
            self._playback.view.played_by = Mover.USER
            self._state.table.lesson = self._playback.view
        elif way_on != "next":
            self._playback.waiting += self.session.act(way_on)
        self.at += 1

    def _press_key(self, action: Action) -> None:
        if action == self.step.way_on:
            self._go_on()

    def _end(self) -> None:
        self._clear()
        self._state.table.lesson = None
        self._state.commands["way-in"]()
