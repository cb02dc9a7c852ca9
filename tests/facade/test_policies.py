"""Policies as functions and tables, their grades, and the values of their states."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement
from math import isnan, nan
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import upcard
from game.formats.link import read_link
from game.strategy.policy import OBSERVATIONS
from upcard import InputError, as_chart, expected_value, grade, state_values

EXACT = {"abs": 1e-12}


def under_20(total, _up, _soft):
    return total < 20


def as_dict(value, lowest=4):
    return {tuple(seen): value(under_20(*seen)) for seen in OBSERVATIONS if seen.total >= lowest}


def as_array(shape, value, lowest=4):
    array = np.zeros(shape)
    for (total, up, soft), entry in as_dict(value, lowest).items():
        array[total, up, int(soft)] = entry
    return array


def q_values(hits):
    return np.array([-0.5, hits - 1.0], dtype=np.float32)


def zeros():
    return np.zeros(2)


FORMS = {
    "bools": under_20,
    "names": lambda total, *_: "Hit" if total < 20 else upcard.Action.STAND,
    "numpy integers": lambda total, *_: np.argmax(q_values(total < 20)),
    "dict": as_dict(int),
    "numpy keys": {tuple(np.array(key)): hits for key, hits in as_dict(np.bool_).items()},
    "dict from 12": as_dict(q_values, 12),
    "defaultdict from 12": defaultdict(zeros, as_dict(q_values, 12)),
    "array": as_array((32, 11, 2), int),
    "array of Q": as_array((32, 11, 2, 2), q_values),
    "array from 12": as_array((22, 11, 2), int, 12),
    "array of Q from 12": as_array((22, 11, 2, 2), q_values, 12),
    "smallest array": as_array((22, 11, 2, 2), q_values)[12:, 1:],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_has_the_reference_figures(form):
    found = grade("textbook", FORMS[form])
    assert found.ev == pytest.approx(-0.350111146088, **EXACT)
    assert found.regret == pytest.approx(0.350111146088 - 0.043113105413, abs=2e-12)
    assert found.chart == as_chart(under_20)


def test_a_policy_goes_wherever_a_chart_does():
    player = upcard.SimpleBlackjackPlayer(upcard.BlackjackTable())
    player.chart = under_20
    assert player.chart == upcard.Setup(chart=FORMS["array"]).chart == as_chart(under_20)
    assert upcard.analyse("vegas", under_20).ev == pytest.approx(grade("vegas", under_20).ev)


def test_missing_states_and_ties():
    table = defaultdict(zeros, {(5, 1, 0): [0, 1]})
    chart = as_chart(table)
    assert (chart["hard 5", "A"], chart["hard 5", "2"], len(table)) == ("H", "S", 1)
    assert as_chart(defaultdict(lambda: 1))["hard 20", "2"] == "H"
    assert [as_chart({(5, 1, 0): 0})[f"hard {n}", "A"] for n in (5, 11, 12)] == ["S", "H", "S"]
    assert as_chart(np.zeros((32, 11, 2, 5))) == as_chart(lambda *_: "stand")


@pytest.mark.parametrize(
    ("key", "entry", "codes"),
    [
        ((16, 6, 0), "double", {"hard 16": "Dh", "pair 8": "N"}),
        ((18, 6, 1), 2, {"soft 18": "Ds"}),
        ((17, 6, 0), "surrender", {"hard 17": "Rs"}),
        ((12, 6, 1), "split", {"soft 12": "H", "pair A": "P", "pair 6": "N"}),
        ((16, 6, 0), [1, 0, -np.inf, 3, 2], {"hard 16": "Rs", "pair 8": "P"}),
    ],
)
def test_further_actions(key, entry, codes):
    chart = as_chart({key: entry})
    assert {hand: chart[hand, "6"] for hand in codes} == codes


@pytest.mark.parametrize("entry", [nan, 7, -1, 0.5, None, "insure", [0, nan], [1], [0] * 6, {}])
def test_nonsense_names_its_state(entry):
    for policy in ({(16, 10, 0): entry}, lambda *seen: entry if seen == (16, 10, False) else 0):
        with pytest.raises(InputError, match=r"\(16, 10, 0\), hard 16 against 10"):
            as_chart(policy)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda total, *_: 0 // (total - 21), r"\(21, 1, 0\).*ZeroDivisionError"),
        (lambda _observation: 0, "1 positional argument"),
        (lambda *_: [0.1, 0.9], "no action"),
        ({(16, 11, 0): 1}, r"key \(16, 11, 0\)"),
        ({((16, 10, 0), 1): 0.5}, "A key is"),
        (np.zeros((32, 11)), r"This one has \(32, 11\)"),
    ],
)
def test_a_likely_mistake_is_named(policy, cause):
    with pytest.raises(InputError, match=cause):
        grade("textbook", policy)


def gymnasiums_values(table):
    """The return and the Q-function of `Blackjack-v1`, by a recursion over its own functions."""
    game = pytest.importorskip("gymnasium.envs.toy_text.blackjack")

    def drawing(value, hand):
        return sum(value(shortest((*hand, card))) for card in game.deck) / len(game.deck)

    def shortest(hand):
        """Of a long hand, only the sum and any ace matter. The 0 keeps it from being a natural."""
        ace = int(1 in hand)
        return hand if len(hand) < 3 else (0, ace, sum(hand) - ace)

    @cache
    def stand(hand, dealer):
        if len(dealer) < 2 or game.sum_hand(dealer) < 17:
            return drawing(lambda more: stand(hand, more), dealer)
        if game.is_natural(hand) and not game.is_natural(dealer):
            return 1
        return game.cmp(game.score(hand), game.score(dealer))

    def q(hand, up, action):
        if action:
            return drawing(lambda more: v(more, up), hand)
        return stand(hand if game.is_natural(hand) else (0, 0, game.sum_hand(hand)), (up,))

    @cache
    def v(hand, up):
        if len(hand) < 2:
            return q(hand, up, 1)
        if game.is_bust(hand):
            return -1
        return q(hand, up, table[game.sum_hand(hand), up, int(game.usable_ace(hand))])

    return drawing(lambda dealer: v((), *dealer), ()), q


def test_a_table_that_hits_on_21_earns_what_it_does_in_gymnasium():
    table = np.random.default_rng(1).integers(2, size=(32, 11, 2))
    ev, q = gymnasiums_values(table)
    found, values = grade("textbook", table), state_values("textbook", table)
    assert found.ev == pytest.approx(ev, **EXACT)
    assert found.ev < expected_value("textbook", table) - 0.01
    for total, up, soft in OBSERVATIONS:
        if (total, soft) != (21, True):
            hand = (0, 1, total - 11) if soft else (0, 0, total)
            expected = [q(hand, up, 0), q(hand, up, 1)]
            assert [values.q[total, up, soft][n] for n in (0, 1)] == pytest.approx(
                expected, **EXACT
            )
            assert values.v[total, up, soft] == pytest.approx(expected[table[total, up, int(soft)]])
    at_21 = [each for each in found.mistakes if each.place.hand.endswith("21")]
    assert len(at_21) == table[21, 1:].sum()


@pytest.mark.parametrize("wrong", [(21, 10, True), (21, 1, True), (21, 6, False), (12, 4, False)])
def test_a_lone_mistake_costs_the_whole_regret(wrong):
    best = upcard.best_chart("textbook")
    table = {seen: seen.total < 21 and best[seen.cell] == "H" for seen in OBSERVATIONS}
    assert grade("textbook", table).mistakes == []
    found = grade("textbook", table | {wrong: 1})
    assert [each[1:] for each in found.mistakes] == [
        ("hit", "stand", pytest.approx(found.regret, **EXACT))
    ]


@pytest.mark.parametrize(
    ("rules", "cell", "code"),
    [
        ("vegas", ("pair 8", "6"), "N"),
        ("vegas", ("hard 10", "6"), "S"),
        ("vegas", ("hard 20", "6"), "H"),
        ("vegas", ("hard 16", "6"), "S3"),
        ("spanish-21", ("doubled hard 16", "10"), "S"),
        ("free-bet", ("free hard 17", "6"), "H"),
    ],
)
def test_a_lone_mistake_at_other_tables(rules, cell, code):
    chart = upcard.best_chart(rules)
    chart[cell] = code
    found = grade(rules, chart)
    assert [(each.place, each.cost) for each in found.mistakes] == [
        (cell, pytest.approx(found.regret, **EXACT))
    ]


def test_insuring_is_a_mistake():
    chart = upcard.best_chart("vegas")
    chart.insurance = True
    found = grade("vegas", chart)
    assert found.mistakes == [("insurance", "yes", "no", pytest.approx(found.regret))]


def test_the_reference_state_and_the_grid():
    values = state_values("textbook", under_20)
    assert values.v[13, 2, 1] == pytest.approx(-0.277204191825, **EXACT)
    assert np.array(values.grid(soft=True)).shape == (10, 10)
    assert values.grid(True)[1][1] == values.grid(1, "hit")[1][1] == values.v[13, 2, True]
    assert values.grid(False, 0)[4][9] == values.q[16, 10, 0]["stand"]
    assert isnan(values.grid(False, "double")[0][0])
    assert list(values.rows()[0]) == ["total", "up", "soft", "frequency", "value", "stand", "hit"]


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "vegas", "decks": 1, "surrender": "early"},
        {"preset": "european", "original_bets_only": True, "surrender": "late"},
        {"preset": "spanish-21"},
    ],
)
def test_a_finite_shoes_hands_are_weighted_by_how_often_they_come(rules):
    """A policy that always stands meets only first cards, whose chances are plain."""
    rules = upcard.as_rules(rules)
    chart = as_chart(lambda *_: 0)
    values = state_values(rules, chart)
    for up, total in zip((1, 10, 6), Random(1).sample([12, 14, 16], 3), strict=True):
        left = Counter({value: n * rules.decks for value, n in rules.pack.of_value.items()})
        left[up] -= 1
        weights, sums = Counter(), Counter()
        for low, high in combinations_with_replacement(range(2, 11), 2):
            if low + high == total:
                weight = left[low] * (left[low] - 1 if low == high else 2 * left[high])
                if rules.peek != "none" and (hole := {1: 10, 10: 1}.get(up)):
                    weight *= 1 - (left[hole] - (high == hole)) / (left.total() - 2)
                *cards, shown = ("K" if value == 10 else value for value in (low, high, up))
                for action, value in upcard.hand_values(rules, chart, cards, shown).actions.items():
                    weights[action] += weight
                    sums[action] += weight * value
        expected = {action: sums[action] / weights[action] for action in sums}
        assert values.q[total, up, False] == pytest.approx(expected, **EXACT)


def test_states_come_up_as_often_as_the_analysis_says():
    rules = {"preset": "vegas", "decks": 1, "max_hands": 1}
    values, cells = state_values(rules, "basic"), upcard.analyse(rules, "basic")
    for seen in OBSERVATIONS:
        if seen.total < 21:
            assert values.frequency[seen] == pytest.approx(cells[seen.cell].frequency, **EXACT)


def test_the_card_marks_mistakes_and_links_to_the_page():
    def policy(total, up, soft):
        return total < 17 or (total, up, soft) == (21, 2, True)

    found = grade("textbook", policy)
    card = ElementTree.fromstring(found._repr_html_())
    rows = {row[0].text: [cell.text for cell in row[1:]] for row in card.iter("tr")}
    assert rows["hard 12"] == ["H", "H", "H*", "H*", "H*", *"HHHHH"]
    assert rows["soft 21"] == ["H*", *"S" * 9]
    assert "Pairs" not in rows
    assert card.find("a").get("href") == found.link()
    page, _, fragment = found.link().partition("#")
    link = read_link(fragment)
    assert (page, link.chart, link.rules) == ("http://127.0.0.1:8021/", found.chart, found.rules)
    assert found.link("https://example.org/x/#table") == f"https://example.org/x/#{fragment}"


def test_a_chart_made_for_a_table_marks_its_edits():
    chart = upcard.best_chart("vegas")
    assert "No mistakes" in chart._repr_html_()
    chart["pair 8", "6"] = "S"
    assert ">S*<" in chart._repr_html_()
    assert read_link(chart.link().partition("#")[2]).chart == chart
    assert grade("vegas", "best").mistakes == []
