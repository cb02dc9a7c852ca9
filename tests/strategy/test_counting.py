"""Counts, ramps and index plays."""

import pytest

from game.core.actions import Action
from game.core.cards import STANDARD_PACK, parse_card, parse_cards
from game.core.hands import state_of
from game.core.rules import VEGAS, Rules
from game.strategy.chart import Cell
from game.strategy.counter import Counter, Ramp
from game.strategy.counting import COUNT_SYSTEMS, ROUNDINGS, CountSystem
from game.strategy.indices import Index
from game.strategy.lookup import look_up
from game.strategy.presets import CHART_PRESETS, chart_preset
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.support.counters import plain_counter

SURRENDER = VEGAS.change(surrender="late")
each_chart = pytest.mark.parametrize("name", CHART_PRESETS)


def play(chart, cards, up, count, rules=VEGAS, counter=PUBLISHED_COUNTER):
    hand = state_of(rules, tuple(parse_cards(cards)))
    return look_up(counter.chart_at(chart, count), rules, hand, parse_card(up).value).action


@pytest.mark.parametrize(
    ("running", "unseen", "counts"),
    [(2, 53, (1, 1, 2)), (-1, 104, (-1, 0, -1)), (1, 104, (0, 0, 1)), (-3, 78, (-2, -2, -2))],
)
def test_a_true_count_is_floored_truncated_or_rounded(running, unseen, counts):
    systems = (CountSystem(rounding=rounding) for rounding in ROUNDINGS)
    assert tuple(system.playing_count(running, unseen) for system in systems) == counts


def test_red_7_counts_red_sevens_from_minus_two_a_deck():
    red = plain_counter("red-7")
    shown = [], parse_cards("7h 7d 7s 7c K"), STANDARD_PACK.cards * 6
    assert [red.count(seen, Rules().change(decks=6)) for seen in shown] == [-12, -11, 0]
    assert (red.system.name, red.ramp.steps[0]) == ("red-7", (0, 2))


@pytest.mark.parametrize(
    ("name", "start", "count"), [("hi-lo", -24, -5), ("zen", -48, -9), ("ko", -44, -44)]
)
def test_a_spanish_shoe_counts_as_a_whole_one_whose_10s_have_been_seen(name, start, count):
    counter, spanish = plain_counter(name), VEGAS.change(deck="spanish")
    assert (counter.system.start(spanish), counter.count((), spanish)) == (start, count)
    tens = [card for card in VEGAS.shoe_cards if card.rank == 10]
    with_aces = Counter(system=CountSystem(counter.system.tags, aces=2))
    for depth in range(0, spanish.shoe_size, 7):
        seen = spanish.shoe_cards[:depth]
        assert counter.count(seen, spanish) == counter.count([*tens, *seen], VEGAS)
        assert with_aces.bet_count(seen, spanish) == with_aces.bet_count([*tens, *seen], VEGAS)


def test_halves_keep_their_halves_until_the_count_is_made_whole():
    halves, seen = plain_counter("halves"), parse_cards("5 5 5 2 9")
    assert (
        halves.system.running(seen, Rules().change(decks=2)),
        halves.count(seen, Rules().change(decks=2)),
    ) == (4.5, 2)


@pytest.mark.parametrize(
    ("estimate", "judged"), [("half", [26, 26, 52, 52, 78, 104]), ("whole", [52] * 4 + [104] * 2)]
)
def test_decks_are_judged_to_the_nearest_unit_and_never_as_none(estimate, judged):
    system = CountSystem(estimate=estimate)
    assert [system.estimated(unseen) for unseen in (1, 38, 39, 64, 78, 100)] == judged
    assert system.playing_count(6, 100) == 3


def test_a_side_count_of_aces_moves_bets_and_not_plays():
    counter = Counter(system=CountSystem(COUNT_SYSTEMS["hi-opt-i"], aces=1), leave_below=0)
    # Half of a deck has gone with a count of 0, and with all of its aces or none.
    no_aces, all_aces = parse_cards("8 " * 26), parse_cards("8 " * 22 + "A A A A")
    assert [counter.count(seen, Rules().change(decks=1)) for seen in (no_aces, all_aces)] == [0, 0]
    assert [counter.bet_count(seen, Rules().change(decks=1)) for seen in (no_aces, all_aces)] == [
        4,
        -4,
    ]
    assert [counter.leaves(seen, Rules().change(decks=1)) for seen in (no_aces, all_aces)] == [
        False,
        True,
    ]


def test_an_unbalanced_system_goes_by_its_running_count():
    unbalanced = [name for name in COUNT_SYSTEMS if plain_counter(name).system.imbalance]
    assert unbalanced == ["ko", "red-7"]
    ko = plain_counter("ko")
    assert [
        ko.count(seen, Rules().change(decks=6))
        for seen in ([], parse_cards("7 2 K 5"), STANDARD_PACK.cards * 6)
    ] == [-20, -18, 4]


@pytest.mark.parametrize("decks", range(1, 9))
@pytest.mark.parametrize("name", COUNT_SYSTEMS)
def test_a_preset_starts_a_shoe_on_its_lowest_bet(name, decks):
    counter = plain_counter(name, decks)
    assert counter.system.name == name
    assert (
        counter.ramp.units(counter.count([], Rules().change(decks=decks))),
        counter.ramp.units(20),
    ) == (1, 12)


def test_a_ramp_holds_each_bet_up_to_the_next_step():
    ramp = Ramp(0, ((-1, 1), (2, 5)))
    assert [ramp.units(count) for count in range(-2, 4)] == [0, 1, 1, 1, 5, 5]


@each_chart
@pytest.mark.parametrize(
    ("cards", "up", "index", "under", "from_index"),
    [
        ("10 6", "K", 0, "hit", "stand"),
        ("10 2 4", "10", 0, "hit", "stand"),
        ("10 5", "10", 4, "hit", "stand"),
        ("10 6", "9", 5, "hit", "stand"),
        ("10 2", "2", 3, "hit", "stand"),
        ("10 2", "3", 2, "hit", "stand"),
        ("10 2", "4", 0, "hit", "stand"),
        ("10 2", "5", -2, "hit", "stand"),
        ("10 2", "6", -1, "hit", "stand"),
        ("10 3", "2", -1, "hit", "stand"),
        ("10 3", "3", -2, "hit", "stand"),
        ("K Q", "5", 5, "stand", "split"),
        ("K Q", "6", 4, "stand", "split"),
        ("5 4", "2", 1, "hit", "double"),
        ("5 4", "7", 3, "hit", "double"),
        ("6 4", "10", 4, "hit", "double"),
        ("5 5", "A", 4, "hit", "double"),
        ("6 5", "A", 1, "hit", "double"),
    ],
)
def test_the_illustrious_18_under_every_chart(name, cards, up, index, under, from_index):
    plays = [play(chart_preset(name), cards, up, at) for at in (-30, index - 1, index, 30)]
    assert plays == [under, under, from_index, from_index]


@each_chart
@pytest.mark.parametrize(
    ("cards", "up", "index"),
    [("10 4", "10", 3), ("10 5", "10", 0), ("10 5", "9", 2), ("9 6", "A", 1)],
)
def test_the_fab_4_under_every_chart(name, cards, up, index):
    plays = [play(chart_preset(name), cards, up, at, SURRENDER) for at in (index - 1, index, 30)]
    assert [each is Action.SURRENDER for each in plays] == [False, True, True]


def test_surrender_comes_before_standing_on_16_against_10():
    chart = chart_preset("basic")
    assert {play(chart, "10 6", "10", count, SURRENDER) for count in (-3, 0, 6)} == {"surrender"}
    assert play(chart, "10 2 4", "10", 0, SURRENDER) == "stand"
    assert play(chart, "8 8", "10", 6, SURRENDER) == "split"


@pytest.mark.parametrize("takes", [True, False])
def test_insurance_goes_by_the_count_alone(takes):
    chart = chart_preset("basic")
    chart.insurance = chart.even_money = takes
    played = [PUBLISHED_COUNTER.chart_at(chart, count) for count in (2, 3)]
    assert [(each.insurance, each.even_money) for each in played] == [(False, False), (True, True)]
    assert Counter().chart_at(chart, 9) == chart


def test_a_surrender_that_is_off_does_not_hide_a_double_that_is_on():
    cell = Cell("hard 16", "10")
    counter = Counter(indices=(Index(cell, Action.DOUBLE, 0), Index(cell, Action.SURRENDER, 5)))
    codes = [counter.chart_at(chart_preset("basic"), count)[cell] for count in (-1, 0, 5)]
    assert codes == ["H", "Dh", "Rh"]


def test_a_split_that_is_off_leaves_the_pairs_surrender():
    chart, cell = chart_preset("simple"), Cell("pair 8", "A")
    chart[cell] = "Rp"
    counter = Counter(indices=(Index(cell, Action.SPLIT, 2, below=True),))
    assert [counter.chart_at(chart, count)[cell] for count in (1, 2)] == ["Rp", "Rh"]
