"""Charts with digits and with free or doubled rows, in the layouts that the reader knows."""

import json

import pytest

from game.core.errors import InputError
from game.formats.chart_csv import write_chart_csv
from game.formats.chart_data import dump_chart, load_chart
from game.formats.chart_json import ChartDocument, write_chart_json
from game.formats.merging import merged
from game.formats.reading.answers import Answers
from game.formats.reading.reader import ChartFile, read_chart
from game.strategy.chart import UP_CARDS, plain_row
from tests.support.chart_files import delimited, markdown, web_page
from tests.support.data import chart_file

SPANISH, FREE_BET = chart_file("spanish-21-redouble"), chart_file("free-bet")
HEADER = ["hand", *UP_CARDS]


def read(*texts, **answers):
    files = [ChartFile(name, text.encode()) for name, text in texts]
    return read_chart(files, Answers(**answers))


def read_one(text, **answers):
    return read(("chart.txt", text), **answers)


def table(chart):
    return [HEADER, *([hand, *chart.row(hand)] for hand in chart.hands)]


def by_kind(chart):
    """Such as {"free hard": {"4": [...]}}."""
    kinds = {}
    for hand in chart.hands:
        kind, _, name = hand.rpartition(" ")
        kinds.setdefault(kind, {})[name] = chart.row(hand)
    return kinds


def under_headings(chart):
    rows = []
    for kind, hands in by_kind(chart).items():
        rows += [[f"{kind.title()} hands"], HEADER, *([x, *codes] for x, codes in hands.items())]
    return delimited(rows)


def under_one_heading(chart):
    heading = "After doubling" if chart is SPANISH else "Free bet hands"
    further = [[plain_row(hand), *chart.row(hand)] for hand in chart.hands[36:]]
    return delimited([*table(chart)[:37], [], [heading], HEADER, *further])


def with_flags(chart):
    rows = [["hand", "free", "doubled", "dealer", "play"]]
    for (hand, up), code in chart.items():
        rows.append([plain_row(hand), str("free" in hand), str("doubled" in hand), up, code])
    return delimited(rows)


LAYOUTS = {
    "spaces": lambda chart: "\n".join(map(" ".join, table(chart))),
    "capitals": lambda chart: write_chart_csv(chart).upper(),
    "markdown": lambda chart: markdown(table(chart)),
    "web page": lambda chart: web_page(table(chart)),
    "across": lambda chart: delimited(list(zip(*table(chart), strict=True))),
    "a cell a line": lambda chart: "\n".join(cell for row in table(chart) for cell in row),
    "list": lambda chart: delimited([[*cell, code] for cell, code in chart.items()]),
    "list with a type": lambda chart: delimited(
        [[*hand.rsplit(" ", 1), up, code] for (hand, up), code in chart.items()]
    ),
    "list with flags": with_flags,
    "type first": lambda chart: delimited(
        [["type", *HEADER], *([*row[0].rsplit(" ", 1), *row[1:]] for row in table(chart)[1:])]
    ),
    "type last": lambda chart: delimited(
        [[*HEADER, "type"]]
        + [[x, *row, kind] for kind, rows in by_kind(chart).items() for x, row in rows.items()]
    ),
    "headings": under_headings,
    "one heading": under_one_heading,
    "json": lambda chart: json.dumps({hand: " ".join(chart.row(hand)) for hand in chart.hands}),
    "json by kind": lambda chart: json.dumps(by_kind(chart)),
    "python": lambda chart: "\n".join(
        f"{kind.upper().replace(' ', '_')} = {rows}" for kind, rows in by_kind(chart).items()
    ),
    "values": lambda chart: delimited(
        [HEADER, *([x, *(f"{code},0.12" for code in row)] for x, *row in table(chart)[1:])], "\t"
    ),
}


@pytest.mark.parametrize("chart", [SPANISH, FREE_BET], ids=["spanish", "free bet"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_digit_and_row_is_read(layout, chart):
    assert read_one(LAYOUTS[layout](chart)).chart == chart


def test_a_files_name_may_say_that_its_rows_are_doubled():
    further = [HEADER, *([plain_row(hand), *codes] for hand, *codes in table(SPANISH)[37:])]
    files = ("main.csv", delimited(table(SPANISH)[:37])), ("doubled.csv", delimited(further))
    assert read(*files).chart == SPANISH


def test_rows_without_labels_may_be_named_doubled():
    order = "hard 4-20, soft 12-20, pair 2-A, doubled hard 6-20, doubled soft 13-20"
    text = delimited([row[1:] for row in table(SPANISH)])
    assert read_one(text, row_order=order).chart == SPANISH


def test_free_bet_as_a_title_leaves_the_rows_plain():
    assert read_one("Free Bet\n" + write_chart_csv(FREE_BET)).chart == FREE_BET
    reading = read_one(delimited([["Free Bet"], *table(FREE_BET)[:37]]))
    assert len(reading.chart.hands) == 36
    assert "the whole chart's title" in reading.notes[0]


def test_short_codes_are_spelt_out_with_their_digits():
    text = write_chart_csv(SPANISH).replace("Dh", "D").replace("Rs", "R")
    reading = read_one(text.replace("pair 5,N", "pair 5,D5"))
    assert reading.chart.differences(SPANISH) == [("pair 5", "2")]
    assert reading.chart["pair 5", "2"] == "Dh"
    assert "A pair has two cards, so 'D5' needs no digit there." in reading.notes


@pytest.mark.parametrize("written", ["S⁴", "S7", "H4", "S4*"])
def test_a_digit_that_is_not_clear_is_asked_about(written):
    text = write_chart_csv(SPANISH).replace("S4", written)
    (question,) = read_one(text).questions
    assert read_one(text, codes={question.code: "s4"}).chart == SPANISH


def test_a_surrender_table_keeps_a_digit():
    text = write_chart_csv(SPANISH) + "\nSurrender\nhand,9,10,A\n17,,R,\n"
    assert read_one(text).chart.row("hard 17")[-3:] == ["S6", "Rs6", "Rh"]


def test_a_json_export_with_an_unknown_row_is_refused():
    text = write_chart_json(ChartDocument(SPANISH)).replace("doubled hard 6", "double hard 6")
    with pytest.raises(InputError, match="no row 'double hard 6'"):
        read_one(text)


def test_a_row_that_one_tab_dropped_stays_dropped_in_a_merge():
    base, ours = dump_chart(SPANISH), dump_chart(SPANISH)
    ours["rows"]["hard 4"] = " ".join("S" * 10)
    theirs = dump_chart(SPANISH)
    del theirs["rows"]["doubled hard 6"]
    chart = load_chart(merged(base, ours, theirs))
    assert (chart["hard 4", "2"], "doubled hard 6" in chart.hands) == ("S", False)


def test_a_doubled_hand_cannot_hit():
    with pytest.raises(InputError, match="'H' cannot stand at doubled hard 12 against 2"):
        read_one(write_chart_csv(SPANISH).replace("doubled hard 12,S", "doubled hard 12,H"))
