"""Upcard's own chart file."""

import pytest
from hypothesis import given, settings

from game.core.errors import InputError
from game.formats.chart_csv import read_chart_csv, write_chart_csv
from game.strategy.chart import CELLS, PAIR_CODES, Chart, codes_for
from game.strategy.presets import chart_preset
from tests.support.data import CHARTS
from tests.support.generators import random_chart, random_rules, rngs

BASIC = (CHARTS / "basic.csv").read_text()
HEADER, *ROWS = BASIC.splitlines()


def by_cells(change):
    return "\n".join(",".join(change(line.split(","))) for line in (HEADER, *ROWS))


@pytest.mark.parametrize("name", [path.stem for path in sorted(CHARTS.glob("*.csv"))])
def test_a_reference_file_is_written_back_as_it_was(name):
    text = (CHARTS / f"{name}.csv").read_text()
    assert write_chart_csv(read_chart_csv(text)) == text


@settings(max_examples=25)
@given(rngs)
def test_a_chart_survives_its_file(rng):
    chart = random_chart(rng, rng.choice([None, random_rules(rng)]))
    assert read_chart_csv(write_chart_csv(chart)) == chart


@pytest.mark.parametrize("code", PAIR_CODES)
def test_a_chart_of_one_code_survives_its_file(code):
    chart = Chart({cell: code if code in codes_for(cell.hand) else "S" for cell in CELLS})
    assert read_chart_csv(write_chart_csv(chart)) == chart


SAME_CHART = {
    "mark": "\ufeff" + BASIC,
    "crlf": BASIC.replace("\n", "\r\n"),
    "cr": BASIC.replace("\n", "\r"),
    "semicolons": "sep=;\n" + BASIC.replace(",", ";"),
    "tabs": BASIC.replace(",", "\t"),
    "padding": BASIC.replace(",", " ,\xa0").replace("hard ", " hard  "),
    "upper case": BASIC.upper(),
    "lower case": BASIC.lower(),
    "blank rows": "\n" + BASIC.replace("\n", "\n\n,,,\n"),
    "title and comment": "My chart, June\n" + BASIC + "# From a pocket card\n",
    "rows reversed": "\n".join([HEADER, *ROWS[::-1]]),
    "ace first": by_cells(lambda cells: [cells[0], cells[-1], *cells[1:-1]]),
    "quotes": by_cells(lambda cells: [f'"{cell}"' for cell in cells]),
    "blank columns": by_cells(lambda cells: ["", *cells[:4], "", *cells[4:], ""]),
    "blank corner": BASIC.removeprefix("hand"),
    "header repeated": BASIC.replace("pair 2", HEADER + "\npair 2"),
    "rows for 21": BASIC + "hard 21" + ",H" * 10 + "\nsoft 21" + ",S" * 10,
    "switches off": BASIC + "insurance,no\nEven Money,FALSE,,,\n",
}


@pytest.mark.parametrize("text", SAME_CHART.values(), ids=SAME_CHART)
def test_the_ways_that_people_save_a_chart(text):
    assert read_chart_csv(text) == chart_preset("basic")


def test_the_switches_may_come_anywhere():
    first, last = (
        read_chart_csv("insurance,Yes\n" + BASIC),
        read_chart_csv(BASIC + "even money,yes"),
    )
    assert (first.insurance, first.even_money) == (True, False)
    assert (last.insurance, last.even_money) == (False, True)


FAULTS = {
    "is empty": " \n",
    "no header": "\n".join(ROWS),
    "line 1: .*no column for the up card A": BASIC.replace(",10,A", ",10"),
    "line 1: The header has no column": BASIC.replace(",10,A", ",10,K"),
    "line 3: 'P' is a code for pairs": BASIC.replace("hard 5,H", "hard 5,P"),
    "line 3: .*hard 5 against 2 is missing": BASIC.replace("hard 5,H", "hard 5,"),
    "line 3: .*hard 5 against A is missing": BASIC.replace("hard 5,H", "hard 5"),
    "line 3: 'H' stands under no up card": BASIC.replace("hard 5,H", "hard 5,H,H"),
    "line 3: 'firm 5' is not a hand": BASIC.replace("hard 5", "firm 5"),
    "line 38: .*hard 4 against 2 is S, but line 2 has H": BASIC + "hard 4" + ",S" * 10,
    "line 38 speaks of insurance": BASIC + "insurance,maybe",
    "line 39: The insurance switch is both": BASIC + "insurance,yes\ninsurance,no",
    "What does 'X' mean": BASIC.replace("Rh", "X"),
    "no row for pair A": BASIC.partition("pair A")[0],
    "no strategy chart": HEADER,
}


@pytest.mark.parametrize(("cause", "text"), FAULTS.items(), ids=FAULTS)
def test_a_fault_is_named_with_its_place(cause, text):
    with pytest.raises(InputError, match=cause):
        read_chart_csv(text)
