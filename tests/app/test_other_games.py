"""Spanish 21, Free Bet and their like, in the rules dialog, at the table and on the Hand tab."""

import pytest

from game.analysis import position_values
from game.analysis.position import Position
from game.app.edge.edge import Edge
from game.app.hand.hand_tab import HandTab
from game.app.narrator import Narrator
from game.app.rules.games import game_of
from game.app.rules.rule_texts import felt_terms, rules_title
from game.app.rules.rules_form import other_choices
from game.app.side_bets.editor import SideBetEditor
from game.app.table.table_texts import dealer_text, result_text
from game.core.actions import Action
from game.core.rules import BOOK, RULE_PRESETS, VEGAS
from tests.app.driving import (
    act,
    advised,
    answered,
    play,
    play_rounds,
    refusal,
    run,
    saved,
    set_rules,
    stacked,
    tab,
)
from tests.app.host import MemoryStorage

SPANISH, FREE_BET = RULE_PRESETS["spanish-21"], RULE_PRESETS["free-bet"]


def at(rules, cards="", storage=None):
    return run(set_rules(stacked(cards, storage), rules), "bet", "10")


def test_each_game_is_one_press_and_a_22_that_pushes_keeps_the_other_rules():
    app = tab()
    for name, rules in [
        ("push-22", BOOK.change(dealer_22_pushes=True)),
        ("blackjack", BOOK),
        ("spanish-21", SPANISH),
        ("free-bet", FREE_BET),
        ("blackjack", VEGAS),
    ]:
        assert (run(app, "rules-game", name).editor.rules, game_of(rules)) == (rules, name)
    assert rules_title(SPANISH.change(decks=8)) == "Spanish 21, house rules"


def test_unusual_rules_open_unfolded_only_where_one_is_in_force():
    assert not run(tab(), "open-rules").rules_form.shows_unusual
    assert run(stacked(charlie=5), "open-rules").rules_form.shows_unusual


def test_an_impossible_mix_is_refused_and_never_priced():
    app = at(FREE_BET)
    assert refusal(app, "rule-double_rescue", "true") == (
        "Free bets cannot go with rescuing a double. Turn one of them off."
    )
    assert app.editor.rules == FREE_BET
    keys = {key for key, _, _ in other_choices(FREE_BET, with_unusual=True)}
    assert keys & {"double_rescue", "max_doubles", "deck"} == {"deck"}


def test_only_unusual_rules_print_terms():
    assert felt_terms(VEGAS) == []
    assert felt_terms(SPANISH)[1:] == [
        "Undoubled, 21 in five cards pays 3:2, six 2:1, more 3:1,",
        "and 6-7-8 or 7-7-7 pays 3:2, suited 2:1, in spades 3:1",
    ]


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "results"),
    [
        (SPANISH, "2 9 3 K 4 5 7", "hit hit hit", ["Five-card 21 +$15"]),
        (SPANISH, "6s 9 7s K 8s", "hit", ["6-7-8 in spades +$30"]),
        (SPANISH, "6 9 5 K 2", "double surrender", ["Rescued −$10"]),
        (SPANISH.change(max_doubles=2), "2 9 3 K 6 K", "double double", ["Win +$40"]),
        (FREE_BET, "K 6 Q 6 K", "stand", ["22 pushes"]),
        (FREE_BET, "8 9 8 K K 9", "split stand stand", ["Lose −$10", "Free bet lost"]),
        (FREE_BET, "8 7 8 K K 3 K", "split stand double", ["Win +$10", "Win +$20"]),
        (VEGAS.change(dealer_wins_ties="all"), "K 9 9 K", "stand", ["Tie loses −$10"]),
    ],
)
def test_results_are_named_and_spoken(rules, cards, actions, results):
    app = at(rules, cards)
    narrator = Narrator(app)
    outcome = play(app, actions).table.live.view.outcome
    assert list(map(result_text, outcome.hands)) == results
    assert results[-1].replace("Win +$40", "You win $40") in narrator.news()


def test_free_bets_need_no_bankroll_and_outlast_a_reload():
    storage = MemoryStorage()
    app = run(at(FREE_BET, "8 7 8 K 3 K 2", storage), "set-bankroll", "10")
    narrator = Narrator(app)
    play(app)
    assert "split for free?" in narrator.news()
    again = advised(tab(saved(act(app, "split double")).saver.storage))
    view = again.table.live.view
    assert [(hand.bet, hand.free_bets) for hand in view.hands] == [(1000, 1), (0, 1)]
    assert (view.balance, again.hint.text) == (0, "Free hard 10 against 7: double for free")


def test_a_doubled_hand_outlasts_a_reload_with_its_hint_and_odds():
    storage = MemoryStorage()
    saved(play(at(SPANISH, "6 K 5 K 2", storage), "double"))
    app = advised(run(tab(storage), "odds", True))
    assert app.hint.text == "Doubled hard 13 against 10: surrender (rescue)"
    values = app.use(Edge).odds.values.actions
    assert values[Action.SURRENDER] == -1 > values[Action.STAND]


def test_a_hint_says_when_the_number_of_cards_decides():
    app = advised(play(at(SPANISH, "2 4 3 K 4 5"), "hit hit"))
    assert app.hint.text == "Hard 14 against 4: hit (with 4 cards or more)"


def test_a_stacked_10_is_refused_at_a_spanish_table():
    app = tab(query="?rules=spanish-21&cards=10,6,8,K")
    assert "no 10s" in app.notices["address:cards"].text
    assert play(app).table.session.round.rules == SPANISH


@pytest.mark.parametrize("is_dealt", [False, True])
def test_stacked_10s_are_put_away_when_the_deck_loses_them(is_dealt):
    app = stacked("10 6 8 10 10 10 10")
    if is_dealt:
        act(set_rules(play(app), SPANISH), "stand")
        assert app.table.session.round.dealer[-1].name == "10"
    set_rules(app, SPANISH)
    assert "no 10s" in app.notices["stack"].text
    assert "cards" not in app.address.query
    assert play(app).table.session.round.rules == SPANISH


@pytest.mark.parametrize("rules", [SPANISH.change(max_doubles=2), FREE_BET])
def test_the_watched_player_plays_the_best_chart_at_several_seats(rules):
    app = run(run(at(rules), "chart-preset", "basic"), "seats", "other you you")
    play_rounds(run(advised(app), "step"), 40)
    assert app.table.session.rounds_played >= 40


def test_the_dealer_is_said_to_draw_for_a_buster_bet_alone():
    app = at(VEGAS, "K 6 6 5 K 2 9")
    app.use(SideBetEditor)
    live = run(play(run(app, "side-on", "buster", True)), "act", "hit").table.live
    while len(live.view.dealer) < 2:
        live.show_next()
    assert dealer_text(live.view) == "Dealer has 11 and must draw."


def hand_tab_at(rules):
    app = tab()
    hand_tab = app.use(HandTab)
    return run(set_rules(app, rules), "tab", "calculator"), hand_tab


def test_the_hand_tab_has_no_10_at_a_spanish_table():
    app, hand_tab = hand_tab_at(VEGAS)
    set_rules(run(app, "calc-count-10", "30"), SPANISH)
    assert (hand_tab.entry.cards, hand_tab.entry.up) == ("J 6", "J")
    run(app, "calc-counts", "left")
    assert hand_tab.counts()[-1] == "42"
    answered(run(app, "calc-count-10", "2"))
    assert hand_tab.figures.hand == position_values(
        SPANISH, None, Position("J 6", "J"), seen="J " * 22 + "Q K " * 24
    )
    for name in ("cards", "gone"):
        run(app, f"calc-type-{name}", "10 6")
    assert "no 10s" in hand_tab.position
    assert "no 10s" in hand_tab.gone


@pytest.mark.parametrize(
    ("rules", "cards", "hands", "stake", "position"),
    [
        (SPANISH, "6 5 2", "1", "1", Position("6 5 2", "J", doubles=1)),
        (FREE_BET, "8 9", "2", "free", Position("8 9", "10", hands=2, free=True)),
    ],
)
def test_the_hand_tab_asks_about_a_stake_only_where_the_table_has_it(
    rules, cards, hands, stake, position
):
    app, hand_tab = hand_tab_at(rules)
    run(run(run(app, "calc-type-cards", cards), "calc-hands", hands), "calc-stake", stake)
    answered(app)
    assert hand_tab.figures.hand == position_values(rules, None, position)
    set_rules(app, VEGAS)
    assert (hand_tab.stakes, hand_tab.position.doubles, hand_tab.position.free) == ({}, 0, False)
