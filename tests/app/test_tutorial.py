"""The guided game: what it says is true, and the user's table is never touched."""

import re

import pytest

from game.analysis.position import Position
from game.app.coach.coach import Coach
from game.app.keymap import ACTION_KEYS, KeyPress
from game.app.side_bets.editor import SideBetEditor
from game.app.table.table_texts import outcome_text, rank_text, total_text
from game.app.tutorial import RULES, STEPS, Tutorial
from game.app.way_in import WayIn
from game.core.actions import Action
from game.core.seats import ALONE
from tests.app.driving import advised, land, paint, play, run, stacked, state, tab
from upcard import position_values

FELTS = """
    |  |
    king 3: 13 | 9 |
    king 3: 13 | 9 |
    king 3 6: 19 | 9 |
    king 3 6: 19 | 9 7 2: 18 | You win $10
    ace 5: soft 16 | 8 |
    ace 5 9: 15 | 8 |
    ace 5 9 queen: 25 | 8 10: 18 | You lose $10
    ace jack: 21 | 7 9: 16 | You win $15
    6 5: 11 | 6 |
    6 5 9: 20 | 6 10 8: 24 | You win $20
    8 8: 16 | 7 |
    8 10: 18, 8 | 7 |
    8 10: 18, 8 9: 17 | 7 |
    8 10: 18, 8 9: 17 | 7 king: 17 | You win $10
    10 queen: 20 | ace |
    10 queen: 20 | ace |
    10 queen: 20 | ace |
    10 queen: 20 | ace 7: soft 18 | You win $10
"""
RULE_FIGURES = ("1", "2", "10", "11", "16", "17", "21", "$10")


def started(app):
    app.use(WayIn)
    tutorial = app.use(Tutorial)
    run(app, "tutorial-start")
    return tutorial


def go_on(app, steps=1):
    for _ in range(steps):
        run(app, "tutorial-on")
        while app.use(Tutorial).is_dealing:
            app.host.clock.advance(100)


def held(cards):
    return " ".join(map(rank_text, cards)) + (f": {total_text(cards)}" if cards[1:] else "")


def felt(app):
    view = app.table.felt_view
    hands = ", ".join(held(hand.cards) for hand in view.hands)
    return f"{hands} | {held(view.dealer)} | {outcome_text(view)}".strip()


def busy_table():
    """Odd rules, company, a side bet, the coach and the count, in the middle of a round."""
    app = stacked(
        "9 9 9 9 9 9 9 9  10 5 4 6 7 7 3 8", peek="none", blackjack_pays="6:5", min_bet=25
    )
    app.use(Coach)
    app.use(SideBetEditor)
    for command in [("seats", "other you you"), ("side-on", "21+3", True), ("show-count", True)]:
        run(app, *command)
    play(paint(app), "stand stand")
    return advised(land(run(run(app, "coach", True), "deal")))


def stored(app):
    app.notify("leaving")
    return dict(app.host.storage.items)


def other_game():
    return stacked(deck="spanish", dealer_22_pushes=True, free_bets=True, always_wins="21")


@pytest.mark.parametrize("make", [tab, busy_table, other_game])
def test_each_sentence_speaks_of_the_cards_on_the_felt(make):
    app = make()
    tutorial = started(app)
    for expected in FELTS.strip().splitlines():
        assert felt(app) == expected.strip()
        assert (app.table.felt_rules, app.table.felt_seats) == (RULES, ALONE)
        named = set(re.findall(r"\$?\d+|\b(?:ace|jack|queen|king)\b", tutorial.sentence))
        assert named <= {*re.findall(r"[$\w]+", expected), *RULE_FIGURES}
        go_on(app)
    assert (tutorial.is_running, app.screen.view) == (False, "casino")


def test_every_play_that_it_teaches_is_the_best_one():
    app = tab()
    tutorial, taught = started(app), set()
    for step in STEPS:
        if isinstance(step.way_on, Action):
            position = Position.of_round(tutorial.session.open_round)
            assert position_values(RULES, "perfect", position).best is step.way_on
            taught.add(step.way_on)
        go_on(app)
    assert taught == {"hit", "stand", "double", "split", "decline"}


@pytest.mark.parametrize("make", [tab, busy_table])
def test_nothing_is_stored_but_that_it_has_been_offered(make):
    app = make()
    before, table = stored(app), felt(app)
    started(app)
    for step in STEPS:
        assert stored(app) == before
        for key, action in ACTION_KEYS.items():
            if action is not step.way_on:
                app.press(KeyPress(key))
        app.press(KeyPress("z", ctrl=True))
        go_on(app)
    after = stored(app)
    assert '"dismissed":true' in after.pop("upcard:way-in").replace(" ", "")
    assert (after, felt(app)) == (before, table)


@pytest.mark.parametrize(
    "leave",
    [
        lambda app: run(app, "tutorial-leave"),
        lambda app: run(app, "return-to", "?view=lab"),
    ],
)
def test_it_can_be_left_while_the_cards_are_landing_and_started_afresh(leave):
    app = busy_table()
    before, table = state(app), felt(app)
    tutorial = started(app)
    run(app, "tutorial-on")
    assert (tutorial.is_dealing, tutorial.sentence) == (True, "")
    leave(app)
    app.host.clock.advance(5000)
    assert (felt(app), before.items() <= state(app).items()) == (table, True)
    assert app.play.legal_actions
    run(app, "tutorial-start")
    go_on(app)
    assert felt(app) == "king 3: 13 | 9 |"


def test_only_the_key_of_the_play_being_taught_goes_on():
    app = tab()
    tutorial = started(app)
    app.notify("reduced-motion", True)
    reached = []
    for key in ("h", "Enter", " ", "s", "d", "h"):
        app.press(KeyPress(key))
        reached.append(tutorial.at)
    assert reached == [0, 1, 2, 2, 2, 3]


def test_a_hasty_press_skips_no_sentence():
    app = tab()
    tutorial = started(app)
    run(run(app, "tutorial-on"), "tutorial-on")
    assert tutorial.at == 1


def test_a_watched_player_waits():
    app = run(tab(), "watch")
    app.host.clock.advance(5000)
    started(app)
    before = stored(app)
    app.host.clock.advance(20_000)
    assert stored(app) == before
