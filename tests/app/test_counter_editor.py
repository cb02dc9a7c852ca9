"""Editing the counter from typed text."""

from dataclasses import replace

import pytest

from game.app.count_texts import SYSTEM_TITLES, index_text, loss_text
from game.app.counting.counter_editor import CounterEditor
from game.app.counting.index_sheet import IndexSheet
from game.app.counting.index_warnings import IndexWarnings
from game.app.planner.ramp_table import RampTable
from game.core.rules import rules_preset
from game.strategy.counter import Ramp, stock_counter
from game.strategy.counting import COUNT_SYSTEMS
from game.strategy.indices import Index
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, refusal, run, set_rules, tab
from tests.app.host import MemoryStorage
from tests.support.counters import plain_counter


@pytest.fixture
def app():
    app = tab(MemoryStorage(), "?rules=vegas")
    app.counting.counter = PUBLISHED_COUNTER
    app.use(RampTable)
    app.use(IndexSheet)
    return run(app, "tab", "counter")


@pytest.fixture
def editor(app):
    return app.use(CounterEditor)


def test_an_unedited_counter_takes_each_system_whole(app, editor):
    app.counting.counter = stock_counter()
    assert list(SYSTEM_TITLES) == list(COUNT_SYSTEMS)
    for name in reversed(COUNT_SYSTEMS):
        editor.choose_system(name)
        assert editor.counter == editor.usual == stock_counter(name)


def test_halves_a_side_count_and_leaving_are_typed_saved_and_undone(app, editor):
    first = app.counting.counter
    run(run(app, "counter-system", "hi-opt-i"), "counter-aces", True)
    run(run(app, "counter-estimate", "half"), "counter-system", "omega-ii")
    assert (app.counting.counter.system.aces, app.counting.counter.system.estimate) == (2, "half")
    for name, text in [("tag 2", "½"), ("tag 9", "-1/2"), ("tag 5", "+1 1/2"), ("tag 6", "2.5")]:
        run(app, "counter-field", name, text)
    run(run(app, "counter-field", "leave", "-2"), "plan-bet", 15, "15")
    run(app, "indices-keep", "20")
    assert app.counting.counter.system.tags == (0, 0.5, 1, 2, 1.5, 2.5, 1, 0, -0.5, -2)
    assert (
        app.counting.counter.leave_below,
        app.counting.counter.ramp.lowest,
        app.counting.counter.generated,
    ) == (
        -2,
        1.5,
        20,
    )
    assert tab(app.saver.storage).counting.counter == app.counting.counter
    while editor.can_undo:
        editor.undo()
    assert app.counting.counter == first


def test_a_new_system_says_when_it_drops_the_count_to_leave_below(editor):
    editor.set_field("leave", "-2")
    editor.choose_system("zen")
    assert (editor.counter.leave_below, "no longer" in editor.note) == (-2, False)
    editor.choose_system("ko")
    assert (editor.counter.leave_below, "no longer leaves" in editor.note) == (None, True)


def test_a_new_system_keeps_the_users_own_work_and_undo_walks_back(app, editor):
    run(app, "counter-rounding", "round")
    run(app, "plan-bet", 1, "0")
    editor.set_index("soft 19", "6", "double", "+1")
    own = editor.counter
    editor.choose_system("ko")
    assert (editor.counter.ramp, editor.counter.indices) == (own.ramp, own.indices)
    assert (editor.counter.system.name, editor.counter.system.rounding) == ("ko", "round")
    assert "kept your ramp and indices" in editor.note
    editor.use_usual()
    assert (editor.counter.ramp, editor.counter.indices) == (plain_counter("ko").ramp, ())
    editor.undo()
    editor.undo()
    assert editor.counter == own
    while editor.can_undo:
        editor.undo()
    assert editor.counter == PUBLISHED_COUNTER


def test_own_tags_say_whether_they_balance(editor):
    editor.set_field("tag 8", "1")
    assert editor.note == "The ramp and indices now go by the running count."
    assert editor.usual == editor.counter
    editor.set_field("tag 9", " \N{MINUS SIGN}1 ")
    assert editor.counter.system.tags == (-1, 1, 1, 1, 1, 1, 0, 1, -1, -1)
    assert editor.note == "The ramp and indices now go by the true count."


def test_a_typed_bet_changes_its_own_row_and_the_end_rows_hold_all_counts_beyond(app, editor):
    table = run(app, "tab", "plan").use(RampTable)
    assert list(map(table.label, table.counts)) == ["+1 or less", "+2", "+3", "+4", "+5 or more"]
    run(run(app, "plan-bet", 3, "$25"), "plan-bet", 5, "80")
    assert (editor.counter.ramp, table.counts) == (Ramp(1, [(2, 2), (3, 2.5), (4, 8)]), range(1, 6))
    run(run(run(app, "plan-more-counts"), "plan-bet", 0, "sit out"), "plan-bet", 6, "200")
    assert editor.counter.ramp == Ramp(0, [(1, 1), (2, 2), (3, 2.5), (4, 8), (6, 20)])
    assert tab(app.saver.storage).counting.counter == editor.counter


def test_a_ramp_that_reaches_the_ends_of_the_scale_can_be_typed_in(app, editor):
    app.counting.counter = replace(editor.counter, ramp=Ramp(1, [(-60, 2), (60, 3)]))
    run(run(run(app, "tab", "plan"), "plan-more-counts"), "plan-bet", -61, "0")
    assert run(app, "plan-bet", 60, "90").counting.counter.ramp == Ramp(0, [(-60, 2), (60, 9)])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (("counter-field", "tag 5", "1.25"), "tag for 5 must be"),
        (("counter-field", "tag 1", "11"), "tag for A must be a whole number or a half from -10"),
        (("counter-field", "insurance", "61"), "insurance index"),
        (("counter-field", "leave", "1"), "would never sit down"),
        (("plan-bet", 2, ""), "is empty"),
        (("plan-bet", 2, "7"), "at least your lowest, $10"),
        (("plan-bet", 2, "501"), "$500"),
        (("plan-hands", 2, "4"), "number of hands"),
        (("set-index", "hard 16", "10", "split", "0"), "not split"),
        (("set-index", "hard 16", "10", "stand", "x"), "An index must be"),
        (("counter-rounding", "up"), "Unknown rounding"),
        (("counter-system", "thirds"), "Unknown counting system"),
    ],
)
def test_a_bad_entry_is_named_and_changes_nothing(app, editor, command, message):
    assert message in refusal(app, *command)
    assert (editor.counter, editor.can_undo) == (PUBLISHED_COUNTER, False)


def test_indices_are_replaced_listed_and_removed(editor):
    editor.clear_indices()
    editor.set_index("pair 8", "A", "split", "7", below=True)
    editor.set_index("hard 16", "10", "stand", "1")
    editor.set_index("hard 16", "10", "stand", "2")
    assert list(map(index_text, editor.indices)) == [
        "Hard 16 against 10: stand from +2",
        "Pair 8 against A: split below +7",
    ]
    editor.remove_index(1)
    assert list(map(index_text, editor.indices)) == ["Hard 16 against 10: stand from +2"]
    editor.set_field("insurance", "2")
    editor.set_field("insurance", " ")
    assert editor.counter.insurance is None


def test_own_indices_are_checked_at_each_table_and_stock_ones_left_out():
    app = run(tab(query="?rules=european"), "show-count", True)
    app.use(CounterEditor)
    warnings, eleven = app.use(IndexWarnings), Index(("hard 11", "A"), "double", 1)
    assert (answered(app), warnings.losses, warnings.unchecked) == (app, [], [])
    assert eleven.cell not in [index.cell for index in app.counting.at_table.indices]

    answered(run(app, "set-index", "hard 11", "A", "double", "1"))
    assert eleven in tab(app.saver.storage, "?rules=european").counting.at_table.indices
    (loss,) = warnings.losses
    assert loss_text(loss, app.counting.counter.system) == (
        "The index “double from +1” on hard 11 against A loses at this table: "
        "at true count +1 it costs 26.1% of the bet."
    )
    answered(run(app, "counter-field", "insurance", "0"))
    assert [loss.index for loss in warnings.losses] == [eleven, None]
    answered(run(run(app, "counter-undo"), "rules-preset", "vegas"))
    assert (warnings.losses, warnings.unchecked) == ([], [])


def test_undo_never_takes_back_a_change_that_was_made_elsewhere(app, editor):
    other = replace(run(app, "plan-bet", 2, "30").counting.counter, ramp=Ramp(1, ((1, 9),)))
    app.step(lambda: setattr(app.counting, "counter", other))
    assert (editor.can_undo, run(app, "counter-undo").counting.counter) == (False, other)


def test_a_usual_ramp_follows_the_game_through_other_changes(app):
    app.counting.counter = stock_counter()
    firsts = []
    for name in ("spanish-21", "free-bet", "vegas"):
        run(set_rules(app, rules_preset(name)), "counter-aces", name != "free-bet")
        firsts.append(app.counting.counter.ramp.steps[0][0])
    assert firsts == [-2, 4, 2]


def test_the_published_sets_are_refused_at_another_game(app):
    set_rules(app, rules_preset("spanish-21"))
    assert "classic blackjack only" in refusal(app, "indices-published", "illustrious-18")


def test_a_usual_ramp_follows_the_decks_and_the_users_own_does_not(app):
    app.counting.counter = stock_counter("ko", 6)
    set_rules(app, app.editor.rules.change(decks=2))
    assert app.counting.counter == stock_counter("ko", 2) != stock_counter("ko", 6)
    own = run(app, "plan-bet", app.use(RampTable).counts[1], "30").counting.counter.ramp
    assert set_rules(app, app.editor.rules.change(decks=6)).counting.counter.ramp == own
