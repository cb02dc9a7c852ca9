"""`upcard hand`, `upcard removal`, and the other commands with cards gone."""

import json
import shlex

import pytest

import upcard as api
from game.cli.main import main
from game.core.errors import InputError
from game.formats.chart_csv import read_chart_csv
from upcard import hand_values

# With only these left of one deck, every figure is quick.
SMALL = """--rules '{"preset": "vegas", "decks": 1}' --seen '""" + "A 2 3 4 5 " * 3 + "'"
SMALL_RULES, SMALL_SEEN = {"preset": "vegas", "decks": 1}, "A 2 3 4 5 " * 3
ALL_BUT_TENS = " ".join(["A 2 3 4 5 6 7 8 9"] * 4)


@pytest.fixture
def upcard(capsys):
    def run(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        if status:
            assert (out, len(err.splitlines())) == ("", 1)
            return err
        return json.loads(out) if "--json" in line else " ".join(out.split())

    return run


def test_a_hand_has_the_values_of_farmers_analyser(upcard):
    found = upcard("hand '8 8' --up 10 --rules vegas --json")
    farmer = {"stand": -0.536853299238, "hit": -0.535361038366, "double": -1.070722076732}
    assert found["values"] == pytest.approx(farmer | {"split": -0.474893750825}, abs=1e-9)
    assert (found["best"], found["chart"], found["insurance"]) == ("split", None, None)
    assert found["margin"] == pytest.approx(0.535361038366 - 0.474893750825, abs=1e-9)


def test_cards_seen_change_the_play_and_the_chart_is_priced(upcard):
    line = "hand 10 6 --up K --rules vegas --chart basic"
    assert "10 6 against K: hit, by 0.0063 bets over stand. The chart agrees." in upcard(line)
    found = upcard(f"{line} --seen '4 5' --seen 5,6 --json")
    assert (
        found["values"] == api.hand_values("vegas", "perfect", "10 6", 10, seen="4 5 5 6").actions
    )
    assert (found["best"], found["chart"]) == ("stand", {"play": "hit", "cost": found["margin"]})
    out = upcard(f"{line} --seen 4 5 5 6")
    for part in ("The chart would hit, which costs", "308 cards left of 312", "has peeked", "bust"):
        assert part in out


def test_a_doubled_or_a_free_hand_is_valued_as_such(capsys):
    def told(line):
        assert main(["hand", *line.split(), "--chart", "best"]) == 0
        return capsys.readouterr().out

    rescue = told("5 6 3 --up K --rules spanish-21 --doubles 1")
    assert rescue.startswith("5 6 3 against K, after doubling: rescue")
    assert "rescue     −1.0000" in rescue
    free = told("9 8 --up 9 --rules free-bet --free")
    assert free.startswith("9 8 against 9, on a free bet: hit")
    assert "The chart agrees." in rescue
    assert "The chart agrees." in free
    assert told("9 8 --up 9 --rules free-bet").startswith("9 8 against 9: stand")


def test_a_double_that_was_free_risks_only_the_ante():
    def standing(cards, **more):
        return hand_values("free-bet", "basic", cards, "9", **more).actions["stand"]

    # A 14 wins, pushes or loses just as often whether or not it was doubled.
    once, free = standing("5 6 3"), standing("5 6 3", free=True)
    assert standing("5 6 3", doubles=1) == pytest.approx(once + free)
    assert standing("3 5 6", doubles=1) == pytest.approx(2 * once)
    with pytest.raises(InputError, match="split of tens is paid for"):
        standing("K Q", free=True)


def test_insurance_pays_once_a_third_of_the_cards_are_tens(upcard):
    assert "Insurance does not pay" in upcard("hand '9 7' --up A")
    assert "Insurance pays" in upcard("hand '9 7' --up A --rules double-deck --seen '2 3 4 5 6 7'")


@pytest.mark.parametrize("hand", ["A K", "7 7 7"])
def test_a_hand_at_21_only_stands(upcard, hand):
    found = upcard(f"hand '{hand}' --up 6 --chart mimic --json")
    assert (list(found["values"]), found["chart"]) == (["stand"], {"play": "stand", "cost": 0})
    assert "There is no other play." in upcard(f"hand '{hand}' --up 6")


def test_edge_and_best_use_the_cards_left(upcard):
    chart, perfect = upcard(f"edge {SMALL} --json"), upcard(f"edge {SMALL} --perfect --json")
    best = upcard(f"best {SMALL} --exceptions --json")
    assert chart["ev"] == api.expected_value(SMALL_RULES, "simple", seen=SMALL_SEEN)
    assert perfect["ev"] == api.perfect_play(SMALL_RULES, seen=SMALL_SEEN).ev
    assert chart["ev"] < chart["best_ev"] == best["ev"] == perfect["best_ev"]
    assert read_chart_csv(best["csv"]) == api.best_chart(SMALL_RULES, seen=SMALL_SEEN)
    assert best["exceptions"] == api.exceptions(SMALL_RULES, seen=SMALL_SEEN).rows() != []
    first = best["exceptions"][0]
    assert "{cards} against {up} {chart_play}".format(**first) in upcard(
        f"best {SMALL} --exceptions"
    )
    assert "with perfect play" in upcard(f"edge {SMALL} --perfect")
    assert "the 37 cards left of 52" in upcard(f"edge {SMALL}")


def test_the_perfect_edge_includes_insurance_and_shows_it_apart(upcard):
    command = f"edge --perfect --rules single-deck-6-5 --seen '{'2 3 4 5 ' * 4}'"
    found = upcard(f"{command} --json")
    assert found["ev"] - found["insurance"] < found["best_ev"] <= found["ev"]
    assert "insures whenever that pays, which gains it 2.06 points" in upcard(command)


def test_a_shoe_that_is_enough_for_the_chart_alone_still_has_an_edge(upcard):
    line = f"edge --rules single-deck-6-5 --seen '{ALL_BUT_TENS} {'10 ' * 12}'"
    assert [upcard(f"{line} --json")[key] for key in ("ev", "best_ev")] == [0, None]
    assert "Too few cards are left to compare" in upcard(line)


def test_removal_rates_the_systems_and_ones_own_tags(upcard):
    found = upcard(f"removal {SMALL} --tags -1,1,1,1,1,1,0,0,0,−1 --json")
    less_a_ten = api.expected_value(SMALL_RULES, "simple", seen=f"{SMALL_SEEN} 10")
    assert found["effects"][9] == pytest.approx(less_a_ten - found["ev"], abs=1e-12)
    assert found["correlations"]["yours"] == found["correlations"]["hi-lo"]
    assert "yours 0.000 0.000" in upcard(f"removal {SMALL} --tags {'1 ' * 10}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hand 10 --up 6", "two or more cards"),
        ("hand '10 6 K' --up 6", "must not be bust"),
        ("hand '10 X' --up 6", "The hand: Card 2: Unknown card 'X'"),
        ("hand '10 6' --up 11", "--up: Unknown card '11'"),
        ("hand '10 6'", "--up"),
        ("hand '5 5' --up 5 --rules single-deck-6-5 --seen '5 5'", "only 4 of the card 5, not 5"),
        ("edge --seen '5 Z'", "--seen: Card 2: Unknown card 'Z'"),
        ("edge --perfect --chart basic", "not allowed with argument --perfect"),
        (
            f"edge --perfect --rules single-deck-6-5 --seen '{ALL_BUT_TENS} {'10 ' * 14}'",
            "at least 4",
        ),
        (f"removal --rules single-deck-6-5 --seen '{ALL_BUT_TENS} {'10 ' * 16}'", "shoe"),
        ("best --words --seen 5", "cannot take --seen"),
        ("best --words --exceptions", "not allowed with"),
        ("removal --tags '1 x'", "--tags: 'x' is not a number"),
        (f"removal {SMALL} --tags '1 2'", "ten tags"),
        (f"removal {SMALL} --tags '{'nan ' * 10}'", "The tag for A"),
    ],
)
def test_bad_input_is_refused_with_its_cause(upcard, line, cause):
    assert cause in upcard(line, status=2)
