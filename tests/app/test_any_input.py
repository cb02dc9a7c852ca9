"""Random commands, given to an app that is often reloaded and to a twin that never is."""

from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from game.app.coach.coach import Coach
from game.app.side_bets.editor import SideBetEditor
from game.app.table.table_texts import dealer_text
from game.app.table.watcher import BETTING_TITLES
from game.core.actions import Action
from game.core.rules import BOOK, RULE_PRESETS
from game.core.side_bets import SIDE_BETS
from game.play.events import HoleTurned
from tests.app.driving import play_rounds, saved, state, tab
from tests.app.host import MemoryStorage

TABLES = [
    *RULE_PRESETS.values(),
    BOOK.change(decks=1, shuffle_after=51, surrender="early", charlie=5),
    BOOK.change(shuffle_after=0, min_bet=400),
    BOOK.change(peek="none", surrender="early_ten", original_bets_only=True),
    RULE_PRESETS["spanish-21"].change(decks="infinite"),
    RULE_PRESETS["spanish-21"].change(max_doubles=3, dealer_wins_ties="17-19"),
]


SEATS = ["you", "you you you", "other you other you", "other " * 6 + "you", "other", "you me"]


def opened(storage, query):
    app = tab(storage, query)
    app.use(Coach)  # A new bankroll loads it, so it is loaded in both apps from the start.
    app.use(SideBetEditor)
    app.add_commands({"set-rules": app.editor.set_rules, "play-rounds": partial(play_rounds, app)})
    return app


class Sitting(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 999),
        cards=st.lists(st.sampled_from(["A", "8", "8", "10", "3"]), max_size=12),
        rules=st.sampled_from(TABLES),
        seats=st.sampled_from(SEATS),
    )
    def open(self, seed, cards, rules, seats):
        query = f"?seed={seed}&cards={','.join(cards)}"
        self.storage = MemoryStorage()
        self.app, self.twin = opened(self.storage, query), opened(MemoryStorage(), query)
        self.change_rules(rules)
        self.sit(seats)
        if self.app.play.shortage:
            self.both("lower-bets")  # The address's seed counts only from the first deal.
        self.both("deal")

    def both(self, *command):
        session = self.app.table.session
        bankroll, played = session.bankroll, session.rounds_played
        for app in (self.twin, self.app):
            before = state(app)
            app.run(*command, errors="refusal")
            if app.screen.refusal:
                assert state(app) == before
        if self.app.table.session is session:
            new = list(reversed(session.history))[: session.rounds_played - played]
            assert session.bankroll == bankroll + sum(past.net for past in new) >= 0
        self.show_events()
        self.twin.table.live.show_all()
        saved(self.app)

    def show_events(self):
        live = self.app.table.live
        while live.waiting:
            if any(isinstance(event, HoleTurned) for event in live.waiting):
                assert len(live.view.dealer) <= 1
                assert live.view.outcome is None
                assert "has blackjack" not in dealer_text(live.view)
            live.show_next()

    @rule(seats=st.sampled_from(SEATS))
    def sit(self, seats):
        self.both("seats", seats)

    @rule(
        name=st.sampled_from(list(SIDE_BETS)),
        is_on=st.booleans(),
        stake=st.sampled_from(["1", "300", "0", "2.5"]),
        odds=st.sampled_from(["2.5", "0", "-1", "x"]),
    )
    def side_bet(self, name, is_on, stake, odds):
        self.both("side-on", name, is_on)
        self.both("side-stake", name, stake)
        self.both("side-pays", name, list(SIDE_BETS[name].usual_odds)[-1], odds)

    @rule(dollars=st.sampled_from(["12", "35.50", "100000", "0", "lots"]))
    def set_bankroll(self, dollars):
        self.both("set-bankroll", dollars)

    @rule(bet=st.sampled_from(["5", "15", "400", "500", "", "7.5"]), spot=st.integers(0, 2))
    def deal(self, bet, spot):
        self.both("bet-spot", spot)
        self.both("bet", bet)
        self.both("deal")

    @rule(pick=st.integers(0, 4))
    def choose(self, pick):
        legal = self.app.play.legal_actions
        self.both(*(("act", legal[-1 - pick % len(legal)]) if legal else ["deal"]))

    @rule(action=st.sampled_from(Action))
    def press(self, action):
        self.both("act", action)

    @rule()
    def step(self):
        self.both("step")

    @rule(name=st.sampled_from(list(BETTING_TITLES)), rounds=st.integers(0, 6))
    def watch(self, name, rounds):
        self.both("step")
        self.both("betting", name)
        if self.app.play.seat.player:
            self.both("play-rounds", rounds)

    @rule(rules=st.sampled_from(TABLES))
    def change_rules(self, rules):
        self.both("set-rules", rules)

    @rule(name=st.sampled_from(["simple", "basic", "mimic"]))
    def chart(self, name):
        self.both("chart-preset", name)

    @rule()
    def start_again(self):
        self.both("start-again")

    @rule()
    def reload(self):
        self.app = opened(self.storage, self.app.address.query)
        assert not self.app.notices

    @invariant()
    def reloads_leave_no_trace(self):
        assert state(self.app) == state(self.twin)
        assert self.app.table.live.view.spots == self.twin.table.live.view.spots

    @invariant()
    def cards_and_money_are_all_there(self):
        session, view = self.app.table.session, self.app.table.live.view
        shoe = session.shoe
        if shoe.shuffles and not session.rules.is_infinite:
            assert sorted(shoe.cards + shoe.on_table + shoe.discards) == sorted(
                session.rules.shoe_cards
            )
        own = [each for each in view.spots if each.spot.own and session.open_round]
        staked = sum(each.insurance + sum(hand.bet for hand in each.hands) for each in own)
        staked += sum(bet.stake for each in own for bet in each.spot.side_bets)
        assert view.balance + staked == session.bankroll
        if session.open_round:
            assert (len(view.dealer), view.hole_down) == (1, session.rules.peek != "none")


def test_any_commands_in_any_order(soak):
    effort = settings(max_examples=200 if soak else 12, stateful_step_count=30)
    run_state_machine_as_test(Sitting, settings=effort)
