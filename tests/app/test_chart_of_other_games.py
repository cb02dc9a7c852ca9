"""The page's chart with digits, free rows and doubled rows."""

import pytest

from game.app.chart.selection import Selection
from game.app.edge import edge_texts
from game.app.edge.edge import Edge
from game.app.edge.hint_check import HintCheck
from game.app.keymap import KeyPress
from game.app.saving.chart_comparison import differences_text
from game.core.rules import RULE_PRESETS, VEGAS
from game.strategy.chart import ROWS, Cell
from tests.app.driving import (
    act,
    advised,
    answered,
    library,
    paint,
    play,
    refusal,
    run,
    set_rules,
    stacked,
)
from upcard import best_chart, expected_value

SPANISH, FREE_BET = RULE_PRESETS["spanish-21"], RULE_PRESETS["free-bet"]
CHARLIE = VEGAS.change(charlie=5)
FIFTEEN, FREE = Cell("hard 15", "2"), Cell("free hard 15", "2")
DOUBLED = Cell("doubled hard 16", "10")


def at(rules, cards=""):
    return set_rules(stacked(cards), rules)


def typed(app, cell, keys):
    """The cell's code after each key."""
    run(app, "cell-focused", cell)
    codes = []
    for key in keys:
        app.press(KeyPress(key, "cell"))
        codes.append(app.editor.chart[cell])
    return " ".join(codes)


@pytest.mark.parametrize("rules", [SPANISH, FREE_BET, CHARLIE])
def test_basic_strategy_follows_the_rules_and_has_the_best_charts_edge(rules):
    app = advised(set_rules(run(stacked(), "chart-preset", "basic"), rules))
    assert (app.editor.chart, app.editor.name) == (best_chart(rules), "Basic strategy")
    edge = app.use(Edge)
    assert edge.ev == pytest.approx(expected_value(rules, "best"), abs=1e-12)
    assert edge.analysis.mistakes == []


def test_a_digit_key_adds_changes_and_removes_a_digit():
    app = at(CHARLIE)
    assert typed(app, FIFTEEN, "s455d3d") == "S S4 S5 S Dh Dh3 Dh"
    assert run(app, "undo").editor.chart[FIFTEEN] == "Dh3"


def test_a_classic_table_offers_digits_only_to_a_cell_that_has_one():
    app = at(VEGAS)
    assert (typed(app, FIFTEEN, "s4"), app.cursor.offers_digits) == ("S S", False)
    assert typed(paint(app, FIFTEEN, "S3"), FIFTEEN, "4") == "S4"
    assert advised(app).use(Edge).ev == pytest.approx(expected_value(VEGAS, app.editor.chart))
    assert app.use(Edge).analysis[FIFTEEN].best_code == "S"


def test_a_digit_goes_to_the_selected_codes_that_can_take_it():
    app = paint(paint(at(CHARLIE), Cell("soft 20", "2"), "Ds"), Cell("pair 2", "2"), "S")
    run(app, "cells-tapped", Selection(Cell("soft 20", "2"), Cell("pair 2", "3")))
    chart = run(app, "digit", "4").editor.chart
    assert (chart.row("soft 20")[:2], chart["pair 2", "2"]) == (["Ds4", "S4"], "S")
    run(app, "cell-focused", Cell("hard 5", "2"))
    assert "Only S, Dh, Ds and Rs" in refusal(app, "digit", "4")


def test_the_brush_takes_a_digit():
    app = run(run(at(CHARLIE), "code", "S"), "digit", "5")
    assert run(app, "cells-tapped", Selection.of_cell(FIFTEEN)).editor.chart[FIFTEEN] == "S5"


def test_doubled_rows_take_only_their_own_codes_and_keys_stay_in_their_sheet():
    app = at(SPANISH)
    assert (typed(app, DOUBLED, "rd4s"), app.cursor.sheet) == ("Rs Ds Ds S", "doubled")
    assert "can only stand" in refusal(app, "code", "H")
    assert str(run(app, "cell-move", "Ctrl+Shift+Home").cursor.selection) == (
        "doubled hard 6 to doubled hard 16 against 2 to 10"
    )


def test_an_edit_that_is_taken_back_leaves_no_row_behind():
    app = at(FREE_BET)
    before = app.editor.chart[FREE]
    assert paint(app, FREE, "Dh").editor.edited_cells() == [FREE]
    assert (paint(app, FREE, before).editor.chart.hands, app.editor.is_edited) == (ROWS, False)


def test_rows_that_the_table_does_not_use_are_kept_but_not_shown_or_counted():
    app = at(SPANISH)
    typed(app, DOUBLED, "r")
    paint(set_rules(app, VEGAS), FIFTEEN, "Dh")
    assert (app.cursor.sheet, app.cursor.selection) == ("main", None)
    assert app.editor.edited_cells() == [FIFTEEN]
    assert set_rules(app, SPANISH).editor.edited_cells() == [FIFTEEN, DOUBLED]


def test_a_free_cell_is_priced_and_fixed():
    app = advised(paint(at(FREE_BET), FREE, "Dh"))
    before, cost = app.use(Edge).ev, app.use(Edge).analysis[FREE].cost
    answered(run(app, "fix", f"0 {FREE}"))
    assert cost > 0
    assert expected_value(FREE_BET, app.editor.chart) == pytest.approx(before + cost, abs=1e-12)


def test_the_chart_turns_to_the_lit_cell_and_back():
    app = advised(play(at(SPANISH, "6 K 5 9 5"), "double"))
    check = app.use(HintCheck)
    assert (app.hint.cell, app.cursor.sheet) == (DOUBLED, "doubled")
    assert check.text.startswith("Your chart says stand")
    assert run(app, "fix-hint").editor.edited_cells() == [DOUBLED]
    assert edge_texts.cell_description(app, DOUBLED, None).startswith("Rescue, else stand.")
    assert act(app, "surrender").cursor.sheet == "main"


def test_the_chart_turns_as_the_card_of_a_double_lands():
    app = run(advised(play(at(SPANISH, "6 K 5 9 5"))), "reduced-motion", True)
    assert run(app, "act", "double").cursor.sheet == "doubled"


def test_a_hint_names_the_free_row():
    app = advised(play(at(FREE_BET, "8 7 8 10 10 9"), "split stand"))
    assert (app.hint.text, app.cursor.sheet) == ("Free hard 17 against 7: hit", "free")


def test_a_hint_says_when_the_number_of_cards_decides():
    app = advised(play(at(SPANISH, "2 2 3 9 4 6"), "hit hit"))
    assert app.hint.text == "Hard 15 against 2: hit (with 4 cards or more)"


def test_a_comparison_counts_only_the_rows_that_either_table_uses():
    plain, rescuing = at(SPANISH), paint(at(SPANISH), DOUBLED, "Rs")

    def text():
        return differences_text(library(plain).on_screen, library(rescuing).on_screen)

    set_rules(plain, VEGAS)
    assert text().startswith("They differ in 1 cell;")
    set_rules(rescuing, VEGAS)
    assert text() == "Every cell is the same."
