import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

from game.app.exchange.export import Export, rules_in_full
from game.core.errors import InputError
from game.core.rules import CHOICES, RULE_PRESETS, VEGAS
from game.formats.chart_json import read_chart_json
from game.formats.chart_svg import card_svg
from game.formats.reading.reader import ChartFile, read_chart
from game.strategy.chart import HARD_ROWS, PAIR_CODES, PAIR_ROWS, SOFT_ROWS, codes_for
from game.strategy.lookup import rows_at
from game.strategy.presets import chart_preset
from game.strategy.table_chart import table_chart
from tests.support.data import chart_file
from tests.support.generators import random_chart, random_rules

SAMPLE = (Path(__file__).parents[1] / "data/saves/v1/chart-export.json").read_text("utf-8")
NAMES = [
    "",
    "=cmd|' /C calc'!A0",
    "a,=1+1;@SUM(1)\t-2",
    "</svg><script>alert(1)</script>",
    "<table><td>hard 16</td>",
    "x\n| hard 16 | P | P |\r\ninsurance,yes",
    "|2|3|4|5|6|7|8|9|10|A|",
    "2 3 4 5 6 7 8 9 10 A",
    "\0\x07\x1b\x85\u2028\u202e\ud800\uffff",
    "insurance yes",
    "Even money: yes",
    "Hard totals",
    "Surrender",
    "Pairs",
    "![x](y) **bold** `code` &amp; ]]>",
    "../../CON",
    "W" * 500,
    "黑杰克 🃏",
]
BASIC = chart_preset("basic")
SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [each.text for each in ET.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("extension", ["csv", "json", "md"])
@pytest.mark.parametrize("seed", range(len(NAMES)))
def test_a_data_export_imports_back_with_nothing_assumed(seed, extension):
    rng = random.Random(seed)
    other_game = RULE_PRESETS[rng.choice(["spanish-21", "free-bet"])]
    preset = chart_preset(rng.choice(["basic", "mimic", "simple"]))
    for chart in (random_chart(rng, other_game), preset):
        chart.insurance, chart.even_money = rng.random() < 0.5, rng.random() < 0.5
        export = Export(chart, NAMES[seed], random_rules(rng), rng.choice([None, 0.01, -0.02]))
        file = ChartFile(export.file_name(extension), export.text(extension).encode())
        reading = read_chart([file])
        assert reading.chart == chart
        assert (list(reading.questions), reading.filled) == ([], {})
        # Markdown has its name, rules and legend in prose, which is not read.
        assert all(extension == "md" and "was passed over" in note for note in reading.notes)


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_a_name_stays_text(name):
    export, plain = Export(BASIC, name, VEGAS, -0.004), Export(BASIC, "Plain", VEGAS, -0.004)
    assert re.fullmatch(r"\w[\w-]{0,55}\.csv", export.file_name("csv"))
    assert export.text("csv") == plain.text("csv")

    page, plain_page = (
        ET.fromstring(f"<div>{each.print_markup()}</div>".encode()) for each in (export, plain)
    )
    assert [each.tag for each in page.iter()] == [each.tag for each in plain_page.iter()]
    assert page.findtext(f"{SVG}svg/{SVG}title").startswith(export.caption.name)

    title, *rest = export.text("md").splitlines()
    assert rest == plain.text("md").splitlines()[1:]
    assert not re.search(r"[<>|\t]|(?<!\\)[*`\[=+@]", title)


def test_the_picture_holds_every_cell_in_order_with_the_rules_and_the_edge():
    chart = random_chart(random.Random(1))
    words = texts(Export(chart, "Mine & yours", VEGAS, -0.00431).text("svg"))
    assert words[:2] == ["Mine & yours", "House edge 0.431%"]
    assert rules_in_full(VEGAS) in " ".join(words)
    codes = [word for word in words if word in PAIR_CODES]
    assert codes[:360] == [code for _, code in chart.items()]


def test_the_card_merges_equal_rows_and_loses_none():
    export = Export(BASIC, "Mine", VEGAS, 0.001)
    words = texts(card_svg(*export.card))
    assert {"4–8", "17+", "A,2–3", "Player's advantage 0.100%"} <= set(words)
    rows = []
    for at, label in enumerate(words[:-1]):
        if label not in PAIR_CODES and words[at + 1] in PAIR_CODES:
            low, _, high = label.replace("+", "–20").removeprefix("A,").partition("–")
            rows += [words[at + 1 : at + 11]] * (int(high) - int(low) + 1 if high else 1)
    played = table_chart(BASIC, VEGAS)
    assert rows == [played.row(hand) for hand in HARD_ROWS + SOFT_ROWS[1:] + PAIR_ROWS]
    assert re.findall(r"(\w+) = ", " ".join(words)) == ["H", "S", "Dh", "Ds", "P"]


@pytest.mark.parametrize("table", ["spanish-21", "free-bet", "vegas"])
def test_a_picture_has_the_rows_that_its_table_uses(table):
    rules = RULE_PRESETS[table]
    chart = random_chart(random.Random(2), RULE_PRESETS["spanish-21"])
    chart["free hard 9", "2"] = "Dh4"
    words = texts(Export(chart, "Mine", rules, None).text("svg"))
    cells = [code for hand in rows_at(rules) for code in chart.row(hand)]
    codes = [word for word in words if word in PAIR_CODES + codes_for("hard 9")]
    assert codes[: len(cells)] == cells
    assert len(codes) == len(cells) + len(PAIR_CODES)  # The rest are the legend's.
    assert "A digit means" in words[-1]
    assert ("Rs rescues" in words[-1], "free hand" in words[-1]) == (
        table == "spanish-21",
        table == "free-bet",
    )


def test_the_card_has_the_further_rows_that_say_something():
    def further(name):
        card, caption = Export(chart_file(name), "Mine", RULE_PRESETS[name], None).card
        assert card.further.title in texts(card_svg(card, caption))
        return {label: " ".join(codes) for label, codes in card.further.rows}

    assert further("spanish-21") == {
        "6–16": "S S S S S S Rs Rs Rs Rs",
        "17": "S S S S S S S S S Rs",
    }
    free = further("free-bet")
    assert free["17"] == "S S S S S H H H S H"
    assert "18+" not in free
    assert Export(chart_file("free-bet"), "Mine", VEGAS, None).card[0].further is None


def test_every_rule_of_play_changes_the_words():
    table = VEGAS.change(peek="ace")  # Under a full peek, original bets only changes nothing.
    for key, choices in CHOICES.items():
        assert len({rules_in_full(table.change(**{key: each})) for each in choices}) == len(choices)


def test_an_unknown_edge_is_said_to_be_unknown():
    export = Export(BASIC, "Mine", VEGAS, None)
    assert "Edge not worked out" in texts(export.text("svg"))
    assert json.loads(export.text("json"))["house_edge"] is None


def test_version_1_opens_whole():
    document = read_chart_json(SAMPLE)
    assert (document.name, document.rules, document.ev) == ("Friday’s chart", VEGAS, None)
    assert document.chart.differences(BASIC) == [("hard 16", "10")]
    assert document.chart.insurance


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "a newer Upcard"),
        ({"rows": {}}, "hard 4"),
        ({"name": 5}, "name is not text"),
        ({"rules": {"decks": 99}}, "decks"),
        ({"up_cards": ["A", "2"]}, "up_cards"),
    ],
)
def test_a_damaged_json_export_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        read_chart([ChartFile("a.json", json.dumps(json.loads(SAMPLE) | change).encode())])
