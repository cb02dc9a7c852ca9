"""Text gives the same result as the object that it stands for."""

import warnings
from dataclasses import replace
from pathlib import Path

import pytest

import upcard
from game.strategy.counter import stock_counter
from tests.support.chart_files import workbook

VEGAS, BASIC = upcard.rules_preset("vegas"), upcard.chart_preset("basic")
CSV = upcard.write_chart_csv(BASIC)
TWO_DECKS = '{"preset": "vegas", "decks": 2}'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    header, *lines = CSV.splitlines()
    Path("parts").mkdir()
    for kind in ("hard", "soft", "pair"):
        rows = [line for line in lines if line.startswith(kind)]
        Path(f"parts/{kind}.csv").write_text("\n".join([header, *rows]))
    Path("mine.csv").write_text(CSV.replace(",", ";"), encoding="utf-16")
    Path("mine.xlsx").write_bytes(
        workbook([("Chart", [row.split(",") for row in CSV.split("\n")])])
    )
    Path("rules.json").write_text(TWO_DECKS, encoding="utf-8-sig")
    Path("ko.json").write_text('{"preset": "ko"}')


@pytest.mark.parametrize(
    "rules",
    ["rules.json", "~/rules.json", Path("rules.json"), TWO_DECKS, {"preset": "vegas", "decks": 2}],
)
def test_rules(rules):
    assert upcard.as_rules(rules) == VEGAS.change(decks=2)


@pytest.mark.parametrize(
    "chart",
    [
        " Basic ",
        "mine.csv",
        Path("mine.xlsx"),
        "parts",
        ["parts/hard.csv", Path("parts/soft.csv"), "parts/pair.csv"],
        pytest.param(CSV, id="contents"),
        pytest.param(CSV.replace("\n", "\r"), id="contents with CR"),
    ],
    ids=str,
)
def test_a_chart(chart):
    with warnings.catch_warnings(action="error"):
        assert upcard.as_chart(chart) == BASIC


@pytest.mark.parametrize("counter", ["KO", "ko.json", Path("ko.json"), '{"preset": "ko"}'])
def test_a_counter_fits_the_number_of_decks(counter):
    expected = stock_counter("ko", 2)
    assert expected != stock_counter("ko", 6)
    assert upcard.Setup(rules="double-deck", counter=counter).counter.ramp == expected.ramp
    assert upcard.CountingPlayer(upcard.BlackjackTable("double-deck"), counter).counter == expected


def test_a_preset_wins_over_a_file_of_its_name():
    Path("simple").write_text(CSV)
    assert upcard.as_chart("simple") != BASIC
    assert upcard.as_chart("./simple") == upcard.as_chart(Path("simple")) == BASIC


def test_best_follows_the_rules_and_is_the_callers_own():
    european = upcard.as_chart("best", "european")
    assert european == upcard.best_chart("european") != upcard.as_chart("best", "vegas")
    european["hard 20", "6"] = "H"
    assert upcard.as_chart("BEST", "european")["hard 20", "6"] == "S"
    with pytest.raises(upcard.InputError, match="depends on the rules"):
        upcard.write_chart_csv("best")


def test_an_assumption_is_a_warning_at_the_callers_line():
    with pytest.warns(upcard.ChartWarning, match="'D' was read as Dh") as caught:
        assert upcard.Setup(chart=CSV.replace("Dh", "D")).chart == BASIC
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("read", "given", "cause"),
    [
        (upcard.as_chart, CSV.replace("Rh", "X"), "What does 'X' mean.*read_chart"),
        (upcard.as_chart, "basik", r"'basik' is neither a file nor a preset \(simple, .* best\)"),
        (upcard.as_chart, Path("gone.csv"), "gone.csv: The file cannot be read"),
        (upcard.as_chart, "rules.json", "rules.json: "),
        (upcard.as_rules, "mine.csv", "mine.csv: Line 1"),
        (upcard.as_rules, '{"decks": 9}', "^The rule decks"),
        (upcard.as_rules, "a\0b", "neither a file"),
        (upcard.as_rules, Path("a\0b"), "cannot be read"),
        (upcard.as_counter, "rules.json", "rules.json: Unknown counting system 'vegas'"),
    ],
    ids=lambda each: str(each)[:20].replace("\0", ""),
)
def test_an_error_names_the_file_and_the_cause(read, given, cause):
    with pytest.raises(upcard.InputError, match=cause):
        read(given)


def test_a_setup_takes_text():
    by_text = upcard.Setup(rules="vegas", chart="best", counter="hi-lo")
    hi_lo = stock_counter("hi-lo")
    assert by_text == upcard.Setup(rules=VEGAS, chart=upcard.best_chart(VEGAS), counter=hi_lo)
    assert replace(by_text, chart="basic").chart == BASIC


@pytest.mark.parametrize(
    ("cards", "up"),
    [
        ("K, 6", "q"),
        ([10, 6], 10),
        (["10h", upcard.engine.Card(6, "s")], upcard.engine.Card(10, "d")),
        (upcard.Hand("10 6"), upcard.Card(upcard.Card.Jack, upcard.Card.Clubs)),
    ],
)
def test_cards(cards, up):
    assert upcard.hand_values("vegas", "basic", cards, up) == upcard.hand_values(
        VEGAS, BASIC, "10 6", "10"
    )
    assert BASIC["hard 16", up] == "Rh"


def test_the_books_shoe_serves_as_a_shoe():
    one_deck = upcard.expected_value(VEGAS.change(decks=1), BASIC)
    assert upcard.expected_value(VEGAS, BASIC, shoe=upcard.Shoe(1)) == one_deck


def test_a_counters_parts():
    index = upcard.Index(("Hard 16", 10), "stand", 0)
    counter = upcard.Counter(system="zen", ramp=upcard.Ramp(1, [[2, 4]]), indices=[index])
    assert (counter.system.name, counter.ramp.steps) == ("zen", ((2, 4),))
    assert counter.chart_at(BASIC, 0)["hard 16", "10"] == "Rs"
    assert hash(counter) == hash(replace(counter))


def test_the_books_classes():
    table = upcard.BlackjackTable("rules.json")
    table.upCard, hand = "6", upcard.Hand("6h", "5")
    player = upcard.SimpleBlackjackPlayer(table)
    table.placeBet(upcard.Bet(10, upcard.Ante), hand)
    assert not player.doubleDown(hand)
    player.chart, player.betting = "best", "martingale"
    assert player.doubleDown(hand)
    hand.add("Kd")
    assert (repr(hand), player.betting.name) == ("Hand(6♥, 5♠, K♦)", "martingale")


def test_the_engine():
    round_ = upcard.Round("vegas", 500, 5000)
    for card in ("10", "9", "K", 10):
        round_.deal(card)
    round_.act("Stand")
    assert (round_.needs, round_.net) == (upcard.Need.NOTHING, 500)
    session = upcard.Session(rules="vegas", shoe=upcard.engine.Shoe(decks=6), bankroll=500)
    assert session.rules == VEGAS


def test_the_rest():
    assert BASIC.differences("simple") == BASIC.differences(upcard.chart_preset("simple")) != []
    assert upcard.write_chart_csv("mine.xlsx") == CSV
    assert upcard.chart_as_python("basic") == upcard.chart_as_python(BASIC)
    assert upcard.lessons_of("vegas", "basic").keys() == upcard.lessons_of(VEGAS, BASIC).keys()
    assert upcard.probe(upcard.SimpleBlackjackPlayer, "book").chart == upcard.as_chart("simple")


def test_a_session_needs_a_shoe_of_its_own_kind_of_deck():
    with pytest.raises(upcard.InputError, match="need spanish decks"):
        upcard.Session(rules="spanish-21", shoe=upcard.engine.Shoe(decks=6), bankroll=1000)
