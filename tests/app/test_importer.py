import pytest

from game.analysis.report import Mistake
from game.app.exchange.export import Export
from game.app.exchange.import_texts import (
    difference_text,
    filled_texts,
    likely_orders,
    odd_cell_text,
)
from game.app.exchange.importing import BackupError, Importer, check_sizes
from game.app.stake import Stake
from game.core.errors import InputError
from game.core.rules import VEGAS
from game.formats.chart_csv import write_chart_csv
from game.formats.reading.answers import Answers
from game.formats.reading.reader import ChartFile
from game.strategy.chart import Cell
from game.strategy.presets import chart_preset
from tests.app.driving import tab
from tests.app.host import MemoryStorage
from tests.support.chart_files import workbook

BASIC, SIMPLE, MIMIC = map(chart_preset, ("basic", "simple", "mimic"))
CSV = write_chart_csv(BASIC)
HEADER, *LINES = CSV.splitlines()


def file(name, text):
    return ChartFile(name, text.encode())


def part(kind):
    return "\n".join([HEADER, *(line for line in LINES if line.startswith(kind))])


def as_html(text):
    rows = (f"<tr><td>{line.replace(',', '</td><td>')}</td></tr>" for line in text.splitlines())
    return f"<table>{''.join(rows)}</table>"


@pytest.fixture
def app():
    return tab(MemoryStorage())


@pytest.fixture
def importer(app):
    return Importer(app)


def test_nothing_changes_before_accepting_which_is_one_step(app, importer):
    importer.add([file("Mine.csv", CSV + "insurance,yes\n")])
    assert (app.editor.chart, app.editor.can_undo) == (SIMPLE, False)
    importer.accept()
    assert app.editor.chart.insurance
    assert (app.editor.preset, app.editor.edited_cells(), app.editor.name) == ("basic", [], "Mine")
    app.editor.undo()
    assert (app.editor.chart, app.editor.can_undo) == (SIMPLE, False)
    assert app.editor.name == "Simple player"


def test_parts_come_one_after_another_and_can_be_removed(importer):
    importer.add([file("a.csv", part("hard"))])
    assert "no soft totals" in str(importer.fill_question)
    with pytest.raises(InputError, match="no chart to import"):
        importer.accept()
    importer.paste("", part("soft"))
    importer.paste(as_html(part("pair")), "")
    assert (importer.error, importer.reading.chart) == ("", BASIC)
    importer.remove(2)
    assert importer.reading.filled["pair 8"] == "N"


def test_another_whole_chart_replaces_the_first(importer):
    importer.add([file("a.csv", CSV)])
    importer.add([file("b.csv", write_chart_csv(MIMIC))])
    assert ([each.name for each in importer.files], importer.reading.chart) == (["b.csv"], MIMIC)


def test_a_paste_prefers_its_table_only_if_that_reads(importer):
    importer.paste(as_html(CSV), write_chart_csv(MIMIC))
    assert importer.reading.chart == BASIC
    importer.clear()
    importer.paste(as_html("a,b"), write_chart_csv(MIMIC))
    assert importer.reading.chart == MIMIC


def test_the_box_is_one_source_however_often_it_changes(importer):
    importer.type_text("hand,2,\ud800")
    assert importer.error
    importer.type_text(CSV)
    assert (len(importer.files), importer.reading.chart) == (1, BASIC)
    importer.type_text(" ")
    assert (importer.files, importer.error) == ([], "")


def test_an_answer_can_be_changed_and_does_not_carry_to_another_file(importer):
    private = CSV.replace("Rh", "X")
    importer.add([file("a.csv", private)])
    assert (importer.reading.chart, list(importer.code_questions)) == (None, ["X"])
    importer.answer_code("X", "P")
    assert "pairs" in importer.error
    importer.answer_code("X", "Rh")
    assert (importer.reading.chart, list(importer.code_questions)) == (BASIC, ["X"])
    importer.answer_code("X", "")
    assert importer.reading.chart is None
    importer.answer_code("X", "Rh")
    importer.add([file("a.csv", private)])
    assert importer.reading.chart is None


def test_unlabelled_rows_wait_for_their_order(importer):
    importer.add([file("a.csv", "\n".join(line.partition(",")[2] for line in LINES))])
    assert (importer.reading.chart, importer.order_question.rows) == (None, 36)
    importer.answer_order("nonsense")
    assert "names no rows" in importer.error
    importer.answer_order(order := "hard 4-20, soft 12-20, pair 2-A")
    assert importer.reading.chart == BASIC
    assert order in likely_orders(36)


def test_missing_rows_wait_for_a_way_to_fill_them(importer):
    importer.add([file("a.csv", part("hard"))])
    assert (importer.reading.chart, importer.error) == (None, "")
    importer.answer_fill("simple")
    assert importer.reading.chart.row("soft 18") == SIMPLE.row("soft 18")
    importer.answer_fill("basic")
    assert importer.reading.chart == BASIC
    assert filled_texts(importer.reading.filled)[0] == "Soft 12 to 20: copied from basic strategy"
    importer.add([file("b.csv", part("soft"))])
    assert (importer.fill_question, importer.fill) == (None, "")


def test_sheets_are_ticked_one_by_one(importer):
    charts = {"Mine": CSV.replace("Rh", "X"), "Dealer": write_chart_csv(MIMIC)}
    sheets = [
        (name, [line.split(",") for line in text.split("\n")]) for name, text in charts.items()
    ]
    importer.add([ChartFile("a.xlsx", workbook(sheets))])
    assert (importer.reading.chart, importer.sheets) == (None, {"Mine": False, "Dealer": False})
    importer.answer_sheet("Mine", True)
    importer.answer_code("X", "Rh")
    assert importer.reading.chart == BASIC
    importer.answer_sheet("Dealer", True)
    assert "one chart at a time" in importer.error
    importer.answer_sheet("Mine", False)
    assert (importer.reading.chart, importer.code_questions) == (MIMIC, {})
    importer.answer_sheet("Dealer", False)
    assert (importer.reading.chart, importer.error) == (None, "")


def test_each_order_offered_fits_its_rows():
    for rows in range(26, 39):
        assert {len(Answers(row_order=each).row_labels()) for each in likely_orders(rows)} == {rows}


@pytest.mark.parametrize("takes_rules", [False, True])
def test_our_json_offers_its_rules_and_gives_its_name(app, importer, takes_rules):
    before = app.table.rules
    importer.add([file("a.json", Export(BASIC, "Friday", VEGAS, 0.5).text("json"))])
    assert (importer.other_rules, importer.rules) == (VEGAS, before)
    importer.takes_rules = takes_rules
    importer.accept()
    assert (app.table.rules, app.editor.name) == (VEGAS if takes_rules else before, "Friday")


def test_a_backup_or_a_large_file_is_turned_away(importer):
    importer.add([file("a.csv", CSV)])
    with pytest.raises(BackupError, match="My charts"):
        importer.add([file("b.json", '{"format": "upcard-backup", "version": 1}')])
    assert importer.reading.chart == BASIC
    check_sizes([("a.csv", 2_000_000)])
    with pytest.raises(InputError, match=r"a\.csv.*2 MB"):
        check_sizes([("a.csv", 2_000_001)])
    with pytest.raises(BackupError):
        check_sizes([("upcard-backup-2026-01-01.json", 3_000_000)])
    with pytest.raises(InputError, match="not 13"):
        check_sizes([("a.csv", 1)] * 13)


def test_the_words_of_the_preview():
    filled = {"hard 4": "H", "hard 5": "H", "hard 20": "S", "pair 5": "N", "pair 10": "N"}
    assert filled_texts(filled) == [
        "Hard 4 to 5: hit",
        "Hard 20: stand",
        "Pair 5, 10: no split: play the total",
    ]
    chart = BASIC.copy()
    assert difference_text(chart, BASIC) == "It is the same as your chart."
    chart["hard 20", "6"], chart.even_money = "H", True
    assert difference_text(chart, BASIC) == "1 cell differs from yours. It turns even money on."
    assert odd_cell_text(Mistake(0.012, Cell("hard 20", "6"), "S"), chart, Stake(1000)) == (
        "Hard 20 against 6 says H; S is better by $12 an hour."
    )
