"""What the page offers with infinite decks, and what it keeps for the next real table."""

import pytest

from game.app.hand.hand_tab import HandTab
from tests.app.driving import advised, answered, play, play_rounds, run, tab
from tests.app.host import MemoryStorage
from tests.page.test_other_games_drawn import element, text
from tests.page.whole_page import whole_page
from upcard import hand_values


def shown(*names):
    return [name for name in names if not element(name).hasAttribute("hidden")]


def test_the_textbook_table_has_no_double_split_shuffle_or_cut_card():
    app = run(tab(query="?rules=textbook&cards=5,6,5,9"), "open-rules")
    with whole_page(app) as app.view:
        play(app)
        assert (text("limits"), text("dealer-note")) == ("Infinite decks, $5 to $500", "")
        rows = ("rule-decks-row", "rule-shuffle_after-row", "rule-decks_cut-row")
        assert shown("hit", "double", "split", *rows) == ["hit", "rule-decks-row"]
        run(app, "rule-decks", "6")
        assert shown(*rows) == list(rows)


def test_counting_waits_for_a_real_table():
    storage = MemoryStorage()
    app = run(run(tab(storage), "show-count", True), "tab", "plan")
    counter, parts = app.counting.own, ("count", "no-count", "count-steps", "plan")
    with whole_page(app) as app.view:
        run(app, "rule-decks", "infinite")
        assert shown(*parts) == ["no-count"]
        assert not tab(storage, app.address.query).notices
        run(app, "rule-decks", "5")
        assert shown(*parts) == ["count", "count-steps", "plan"]
    assert app.counting.own == counter


def test_a_watched_counter_bets_flat():
    app = run(run(advised(tab(query="?seed=1")), "betting", "count"), "step")
    answered(app, "analysis")
    play_rounds(advised(run(app, "rules-preset", "textbook")), 30)
    rounds = [each for each in app.table.session.history if each.rules.is_infinite]
    assert len(rounds) > 20
    assert {each.ante for each in rounds} == {1000}
    assert run(app, "rules-preset", "vegas").play.plays_indices


def test_cards_gone_change_nothing_in_the_hand_tab():
    app = tab()
    hand_tab = app.use(HandTab)
    run(run(run(app, "tab", "calculator"), "calc-all", "5"), "rules-preset", "textbook")
    values = answered(app).use(HandTab).figures.hand
    assert values.actions == pytest.approx(
        hand_values("textbook", "perfect", "10 6", "10").actions, abs=1e-12
    )
    run(app, "rules-preset", "book")
    assert hand_tab.gone.size == 20
