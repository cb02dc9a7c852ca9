import pytest

from game.app.lab.choices import SetupChoice
from game.app.saving.chart_comparison import differences_text, verdict_text
from game.app.saving.shelf import MAX_NAMED
from game.app.stake import Stake
from game.core.errors import InputError
from game.core.rules import BOOK, VEGAS
from tests.app.driving import CELL, OTHER, library, names, paint, run, saved, set_rules, tab
from tests.app.host import MemoryStorage


@pytest.fixture
def storage():
    return MemoryStorage()


def test_a_chart_opens_as_one_step_with_its_rules_and_name(storage):
    app = paint(paint(tab(storage)), OTHER)
    set_rules(app, VEGAS)
    assert app.editor.name == "Simple player (edited)"
    key = library(app).save_as("  Mine\n\u202e 🂡 ")
    app.editor.choose_preset("basic")
    set_rules(app, BOOK)
    library(app).open(key)
    saved(app)
    again = tab(storage)
    assert (again.editor.name, again.table.rules) == ("Mine 🂡", VEGAS)
    assert again.editor.edited_cells() == [OTHER, CELL]
    assert paint(again, code="Rh").editor.name == "Mine 🂡 (edited)"
    app.editor.undo()
    assert (app.editor.open_preset, app.table.rules) == ("basic", BOOK)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("library-open-anyway", ["A"]), ("library-save-and-open", ["A", "A (edited)"])],
)
def test_opening_a_chart_asks_before_it_covers_unsaved_edits(storage, answer, kept):
    app = paint(tab(storage))
    key = library(app).save_as("A")
    assert not run(app, "library-open", key).screen.dialogs
    run(paint(app, OTHER), "library-open", key)
    assert (app.screen.dialogs, app.editor.chart[OTHER]) == ({"unsaved-dialog"}, "S")
    run(app, answer)
    assert (app.editor.name, names(tab(storage)), app.screen.dialogs) == ("A", kept, set())
    assert run(app, "undo").editor.chart[OTHER] == "S"
    assert "Undo" in run(app, "chart-preset", "basic").screen.toast


@pytest.mark.parametrize(
    ("is_edited", "rules", "asks"),
    [
        (True, BOOK.change(decks=3), True),
        (True, VEGAS, True),
        (False, BOOK.change(decks=3), True),
        (False, VEGAS, False),
        (False, BOOK.change(charlie=5), False),
    ],
)
def test_opening_a_chart_asks_before_it_covers_unsaved_rules(storage, is_edited, rules, asks):
    app = set_rules(tab(storage), BOOK.change(charlie=5))
    key = library(paint(app) if is_edited else app).save_as("A")
    run(set_rules(app, rules), "library-open", key)
    assert bool(app.screen.dialogs) == asks
    if asks:
        run(app, "library-save-and-open")
        kept = [named.rules for named in library(tab(storage)).charts.values()]
        assert kept == [app.editor.rules, rules]


def test_every_command_is_undone_in_turn(storage):
    app = tab(storage)
    shelf, key = library(app), library(app).save_as("A")
    paint(app)
    states = []
    for command in (
        shelf.update,
        lambda key: shelf.rename(key, "B"),
        shelf.duplicate,
        shelf.delete,
    ):
        states.append(dict(storage.items))
        command(key)
    assert (names(tab(storage)), app.editor.name) == (["B (2)"], "B")
    assert [named.chart[CELL] for named in shelf.charts.values()] == ["S"]
    for state in reversed(states):
        shelf.undo()
        assert storage.items == state


@pytest.mark.parametrize(
    ("name", "reason"),
    [("", "Give"), (" \0\u200b\ud800", "Give"), ("x" * 61, "not 61"), ("MINE", "already")],
    ids=["empty", "unseen", "long", "taken"],
)
def test_a_bad_name_is_refused(storage, name, reason):
    app = tab(storage)
    library(app).save_as("Mine")
    with pytest.raises(InputError, match=reason):
        library(app).save_as(name)
    assert names(tab(storage)) == ["Mine"]


def test_copies_of_the_longest_name_fit_up_to_the_limit(storage):
    app = tab(storage)
    key = library(app).save_as("x" * 60)
    for _ in range(MAX_NAMED - 1):
        library(app).duplicate(key)
    with pytest.raises(InputError, match="Delete one"):
        library(app).duplicate(key)
    assert len(set(names(tab(storage)))) == MAX_NAMED


def test_tabs_that_have_not_heard_of_each_other_lose_nothing(storage):
    key = library(tab(storage)).save_as("Ours")
    first, second, third = tab(storage), tab(storage), tab(storage)
    assert names(first) == names(second) == names(third) == ["Ours"]
    for app, code in ((first, "S"), (second, "Rh")):
        app.editor.paint([CELL], code)
        library(app).update(key)
    with pytest.raises(InputError, match="not deleted"):
        library(third).delete(key)
    library(third).rename(key, "Renamed")
    library(first).undo()
    kept = {named.name: named.chart[CELL] for named in library(tab(storage)).charts.values()}
    assert kept == {"Renamed": "S", "Ours (2)": "Rh", "Ours": "H"}


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_a_refused_chart_is_reported_and_saved_when_it_can_be(storage, fault):
    app = tab(storage)
    setattr(storage, fault, True)
    library(app).save_as("Mine")
    assert (names(app), storage.items) == (["Mine"], {})
    assert "until this page closes" in app.notices["named charts"].text
    setattr(storage, fault, False)
    saved(app)
    assert (names(tab(storage)), app.notices) == (["Mine"], {})


def test_an_unreadable_chart_is_counted_and_left_alone():
    storage = MemoryStorage({"upcard:named:1": "{"})
    app = tab(storage)
    library(app).save_as("Mine")
    assert (library(app).shelf.unreadable, storage.items["upcard:named:1"]) == (1, "{")


def test_a_comparison_names_cells_switches_rules_and_the_gap(storage):
    app = tab(storage)
    first = library(app).on_screen
    paint(app).editor.set_switch("even_money", on=True)
    set_rules(app, BOOK.change(decks=1, shuffle_after=30))
    text = differences_text(first, library(app).on_screen)
    assert all(part in text for part in ("1 cell;", "second takes even money", "decks"))
    assert verdict_text(Stake(1000), -0.02, -0.01, -0.025) == (
        "At $10 a round, the second does $10 an hour better. "
        "Under the first one's rules it does $5 an hour worse."
    )


def test_the_lab_offers_a_named_chart_and_its_rules(storage):
    app = paint(tab(storage))
    set_rules(app, VEGAS)
    key = library(app).save_as("Mine")
    other, choice = tab(MemoryStorage({key: storage.items[key]})), SetupChoice(key, key)
    setup = choice.setup(other, "A", {}, is_draft=False)
    assert (setup.chart[CELL], setup.rules) == ("S", VEGAS)
    assert choice.titles(other)[:2] == ("Mine", "Rules of Mine")
