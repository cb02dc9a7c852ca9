"""`upcard deal`, and through it the options that commands share."""

import json

import pytest

from game.cli.main import main
from game.core.money import format_money
from tests.support.data import CHARTS, GAMES, TABLES, each_scripted_round


@pytest.fixture
def deal(capsys):
    def run(cards, *more):
        status = main(["deal", "--cards", cards, *map(str, more)])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in more else out

    return run


@each_scripted_round
def test_scripted_round(case, deal, tmp_path):
    rules = tmp_path / "rules.json"
    rules.write_text(json.dumps(case["rules"]))
    given = ["--rules", rules, "--actions", case["actions"]]
    given += ["--bet", case["bet"], "--bankroll", case["bankroll"]]
    result = deal(case["cards"] + " 2 2", *given, "--json")
    assert (result["net"], result["cards_used"]) == (case["net"], len(case["cards"].split()))
    assert deal(case["cards"], *given).splitlines()[-1].startswith("Net ")


def test_a_chart_plays_when_no_actions_are_given(deal, tmp_path):
    saved = tmp_path / "my chart.csv"
    saved.write_text((CHARTS / "basic.csv").read_text().replace(",", "\t"), encoding="utf-16")
    charts = [[], ["--chart", "Basic"], ["--chart", saved]]
    assert [deal("6 6 5 10 10 10", *chart, "--json")["net"] for chart in charts] == [10, 20, 20]


def test_the_playthrough(deal):
    told = deal("8s Ah 8c 5d 3s Kh 7c 9d 2s", "--actions", "decline split double hit", "--bet", "5")
    assert told.splitlines() == [
        "Rules: book.",
        "Bet $5 from a bankroll of $1,000.",
        "Player has 8s 8c (hard 16). Dealer shows Ah.",
        "Player declines insurance.",
        "Dealer peeks: no blackjack.",
        "Player splits for $5.",
        "Hand 1 draws 3s: 8s 3s (hard 11).",
        "Hand 1 doubles for $5.",
        "Hand 1 draws Kh: 8s 3s Kh (hard 21).",
        "Hand 2 draws 7c: 8c 7c (hard 15).",
        "Hand 2 hits.",
        "Hand 2 draws 9d: 8c 7c 9d (24, bust).",
        "Dealer turns 5d: Ah 5d (soft 16).",
        "Dealer draws 2s: Ah 5d 2s (soft 18).",
        "",
        "Hand 1: win, +$10.",
        "Hand 2: bust, −$5.",
        "Net +$5. The bankroll is $1,005.",
    ]


@pytest.mark.parametrize("case", GAMES[::10])
def test_scripted_round_of_another_game(case, deal):
    given = ["--rules", json.dumps(case["rules"]), "--chart", CHARTS / f"{case['chart']}.csv"]
    given += ["--bet", case["bet"], "--bankroll", case["bankroll"]]
    assert deal(case["cards"], *given, "--json")["net"] == case["net"]


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "lines"),
    [
        (
            '{"preset": "spanish-21", "max_doubles": 2}',
            "2 9 3 K 4 5",
            "double double surrender",
            [
                "Player doubles for $10.",
                "Player doubles again for $20.",
                "Player rescues the double, for half of its bet.",
                "Player: surrender (rescued), −$20.",
            ],
        ),
        ("spanish-21", "6h 9 7h K 8h", "hit", ["Player: bonus (6-7-8 suited), +$20."]),
        (
            "free-bet",
            "8 6 8 K 3 9 K 6",
            "split double stand",
            [
                "Player splits with a free bet of $10.",
                "Hand 1 doubles with a free bet of $10.",
                "Hand 2: push (22 pushes), $0.",
            ],
        ),
    ],
)
def test_the_playthrough_tells_of_unusual_rules(rules, cards, actions, lines, deal):
    told = deal(cards, "--rules", rules, "--actions", actions).splitlines()
    assert [line for line in told if line in lines] == lines


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal --cards K,9,K,9,10", "--cards: A Spanish deck has no 10s"),
        ("edge --seen 10", "--seen: A Spanish deck has no 10s"),
        ("hand 10 6 --up K", "The hand: A Spanish deck has no 10s"),
        ("hand K 6 --up 10", "--up: A Spanish deck has no 10s"),
    ],
)
def test_a_spanish_shoe_has_no_10(line, cause, capsys):
    assert main([*line.split(), "--rules", "spanish-21"]) == 2
    assert cause in capsys.readouterr().err


def test_a_trace_lists_the_calls_for_this_chart_and_bet(deal, capsys):
    told = deal("6s 6h 5c 10d 10s 10c", "--chart", "basic", "--bet", 25, "--trace")
    assert "doubleDown(6♠ 5♣) → True, raises Ante to $50  [hard 11 against 6 is Dh]" in told
    assert main(["deal", "--cards", "10 9 10 9", "--actions", "stand", "--trace"])
    assert "leave out --actions" in capsys.readouterr().err


@pytest.mark.parametrize("case", TABLES)
def test_scripted_table_by_the_chart_and_by_its_own_actions(case, deal, tmp_path):
    rules = tmp_path / "rules.json"
    rules.write_text(json.dumps(case["rules"]))
    given = ["--rules", rules, "--seats", case["seats"]]
    given += ["--bet", case["bet"], "--bankroll", case["bankroll"]]
    result = deal(case["cards"] + " 2 2", *given, "--chart", "basic", "--json")
    assert (result["net"], result["cards_used"]) == (case["net"], len(case["cards"].split()))
    assert [spot["who"] for spot in result["spots"]] == case["seats"].split()
    told = deal(case["cards"], *given, "--actions", " ".join(result["actions"]))
    assert told.endswith(f"The bankroll is {format_money(round(100 * result['bankroll']))}.\n")


def test_the_playthrough_tells_every_spot_and_side_bet(deal, tmp_path):
    (pays := tmp_path / "pays.json").write_text('{"perfect-pairs": {"same colour": 10}}')
    table = ["--seats", "you other you", "--others", "never-bust", "--actions", "stand stand"]
    sides = ["--side-bet", "perfect-pairs=2", "--pay-table", pays]
    assert deal("9s 10h Kd 10s 9c 6d 9d 9h", *table, *sides).splitlines() == [
        "Rules: book.",
        "Bet $10, with $2 on perfect-pairs, on each of 2 spots from a bankroll of $1,000.",
        "Seat 1 (you) has 9s 9c (hard 18).",
        "Seat 2 has 10h 6d (hard 16).",
        "Seat 3 (you) has Kd 9d (hard 19).",
        "Dealer shows 10s.",
        *("Seat 1 (you) stands.", "Seat 2 stands.", "Seat 3 (you) stands."),
        "Dealer turns 9h: 10s 9h (hard 19).",
        "",
        "Seat 1 (you): lose, −$10.",
        "Seat 1 (you), perfect-pairs: same colour, +$20.",
        "Seat 2: lose.",
        "Seat 3 (you): push, $0.",
        "Seat 3 (you), perfect-pairs: lose, −$2.",
        "Net +$8. The bankroll is $1,008.",
    ]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("--seats you me", "--seats: Seat 2"),
        ("--seats you you --bankroll 15", "come to $20"),
        ("--seats you other --bet 0", "under the table minimum"),
        ("--side-bet 21+3", "such as 21+3=5"),
        ("--side-bet pairs=5", "Unknown side bet"),
        ("--side-bet 21+3=5 --trace", "places no side bets"),
    ],
)
def test_a_bad_table_is_refused(given, words, capsys):
    assert main(["deal", "--cards", "9 9 9 9 9 9", *given.split()]) == 2
    assert words in capsys.readouterr().err


def test_a_side_bet_says_which_suits_it_had_to_guess(capsys):
    assert main(["deal", "--cards", "10 9h Qd 8", "--side-bet", "21+3=5"]) == 0
    assert capsys.readouterr().err.endswith("were taken as 10s.\n")
