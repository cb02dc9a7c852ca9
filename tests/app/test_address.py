import pytest

from game.app.loop.screen import ALL_VIEWS, FOLDS
from game.core.rules import BOOK, VEGAS
from tests.app.driving import CELL, act, play, run, saved, set_rules, stacked, state, tab
from tests.app.host import MemoryStorage

EVERYTHING = "?rules=vegas&chart=basic&seed=7&cards=8,6,8,10"


@pytest.fixture
def stored():
    storage = MemoryStorage()
    app = stacked("10 10 K 8", storage, max_bet=900)
    run(app, "bet", "800")
    app.editor.paint([CELL], "S")
    saved(play(app))
    return storage


def test_opening_an_address_overwrites_nothing(stored):
    before = dict(stored.items)
    app = tab(stored, EVERYTHING)
    saved(app)
    assert (app.table.rules, app.editor.preset) == (VEGAS, "basic")
    assert (stored.items, app.address.query) == (before, EVERYTHING)
    app.editor.undo()
    assert app.editor.edited_cells() == [CELL]


def test_stacked_cards_wait_for_the_round_in_play(stored):
    app = tab(stored, EVERYTHING)
    assert "address:waiting" in app.notices
    saved(play(act(app, "stand")))
    assert [card.name for card in app.table.live.view.hands[0].cards] == ["8", "8"]
    assert (app.notices, app.address.query) == ({}, "?rules=vegas&chart=basic")


def test_a_reload_after_each_later_change_loses_nothing():
    storage = MemoryStorage()
    app = tab(storage, EVERYTHING)
    for change in (
        lambda app: play(app, "split"),
        lambda app: app.editor.paint([CELL], "S"),
        lambda app: set_rules(app, BOOK),
    ):
        change(app)
        saved(app)
        before, app = state(app), tab(storage, app.address.query)
        assert state(app) == before
    assert app.address.query == ""


def test_a_seed_decides_the_cards():
    def shoe(seed):
        return play(tab(MemoryStorage(), f"?seed={seed}")).table.session.shoe.cards

    assert shoe(5) == shoe(5) != shoe(6)


@pytest.mark.parametrize(
    "query",
    [
        "rules=x",
        "chart=x",
        "seed=-1",
        "seed=²",
        "seed=" + "9" * 20,
        "cards=8,X",
        "cards=" + "2," * 417,
    ],
    ids=lambda query: query[:12],
)
def test_a_bad_parameter_is_reported_and_left_out(query):
    app = tab(MemoryStorage(), "?" + query)
    (notice,) = app.notices.values()
    assert f"?{query.split('=')[0]}= was ignored" in notice.text
    assert play(app).table.session.round.rules == BOOK


@pytest.mark.parametrize("view", [*ALL_VIEWS, *FOLDS])
def test_a_reload_keeps_the_view(view):
    storage = MemoryStorage({"upcard:training": "{}"})
    app = run(tab(storage), "tab", view)
    screen = tab(storage, app.address.query).screen
    assert screen.view == view or screen.shows_fold(view)


def test_an_unknown_view_is_reported_and_the_table_shown():
    app = tab(query="?view=bar")
    assert (app.screen.view, "?view= was ignored" in app.notices["address:view"].text) == (
        "table",
        True,
    )


def test_going_back_closes_dialogs_and_takes_only_the_view_from_the_old_address():
    app = run(run(tab(), "tab", "lab"), "open-rules")
    run(app, "return-to", "?rules=european&cards=8,8&view=plan")
    assert (app.screen.dialogs, app.screen.tab) == (set(), "counting")
    assert (app.address.query, app.table.has_cards_waiting) == ("?view=plan", False)
