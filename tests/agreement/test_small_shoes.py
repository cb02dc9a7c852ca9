"""A shoe is refused exactly when the engine, walked through every deal, runs out of cards."""

import random
from collections import Counter

import pytest

from game.core.actions import Action
from game.core.cards import Card, parse_cards
from game.core.errors import InputError, OutOfCardsError
from game.formats.arguments import as_rules
from game.play.advice import advise
from game.play.round import Need, Phase, Round
from game.strategy.presets import chart_preset
from tests.support.generators import random_chart, random_rules
from tests.support.soak import seeds
from tests.support.walk import ANTE, BANKROLL, RanOutError, walk
from upcard import analyse, expected_value, hand_values

# The ranks in a shoe, and the most hands with which its walk stays short.
THEMES = (
    ((10, 13), 4),
    ((10, 13, 13, 1), 3),
    ((8, 10), 4),
    ((8, 9, 1), 2),
    ((1, 9), 3),
    ((5, 10), 3),
    ((7, 3, 12), 1),
    ((2, 9), 2),
    ((4, 6, 10), 1),
)


def walked(rules, chart, cards):
    """The engine's `ev`, or None if some round runs out of cards."""
    start = (Round(rules, ANTE, BANKROLL), Counter(cards), 1)
    try:
        ends = list(walk([start], lambda now: advise(chart, now).action))
    except RanOutError:
        return None
    return sum(chance * end.net / ANTE for end, chance in ends if end.phase is Phase.OVER)


def growing(seed):
    """A shoe that grows a card at a time, up to the first size that outlasts every round."""
    rng = random.Random(seed)
    ranks, max_hands = THEMES[seed % len(THEMES)]
    rules = random_rules(rng).change(max_hands=max_hands, deck="standard", bonus_21s=False)
    chart = random_chart(rng, rules)
    for cell in chart:
        if cell.hand.startswith("pair") and rng.random() < 0.6:
            chart[cell] = "P"
    cards, shoes = [Card(rng.choice(ranks), "s") for _ in range(3)], []
    while not shoes or shoes[-1][1] is None:
        cards = [*cards, Card(rng.choice(ranks), "s")]
        shoes.append((cards, walked(rules, chart, cards)))
    return rules, chart, shoes


@pytest.mark.parametrize("seed", seeds(len(THEMES), 36))
def test_a_shoe_is_refused_until_it_outlasts_every_round_and_is_then_exact(seed):
    rules, chart, (*too_small, (enough, ev)) = growing(seed)
    for cards, _ in too_small:
        with pytest.raises(OutOfCardsError, match="too small"):
            expected_value(rules, chart, shoe=cards)
    assert expected_value(rules, chart, shoe=enough) == pytest.approx(ev, abs=1e-11)
    assert analyse(rules, chart, shoe=enough).ev == pytest.approx(ev, abs=1e-11)


def runs_out_under_some_play(round_, left, met):
    hands = [(hand.ending, sorted(hand.cards)) for hand in round_.hands]
    state = str((hands, round_.record().cards[1:4:2], round_.legal, round_.record().actions[-1:]))
    if round_.needs is Need.NOTHING or (state, frozenset(left.items())) in met:
        return False
    met.add((state, frozenset(left.items())))
    for step in round_.legal or left:
        after = round_.copy()
        after.act(step) if round_.legal else after.deal(step)
        if runs_out_under_some_play(after, left - Counter([step]), met):
            return True
    return not (round_.legal or left)


@pytest.mark.parametrize("size", range(6, 13))
@pytest.mark.parametrize("max_hands", [1, 2])
def test_cells_are_valued_only_if_no_play_at_all_runs_out(size, max_hands):
    rules = {"preset": "vegas", "max_hands": max_hands}
    cards = [Card(rank, "s") for rank in (10, 9, 10, 1, 10, 9, 10, 10, 9, 10, 10, 9)[:size]]
    stands = chart_preset("basic")
    for cell in stands:
        stands[cell] = "S"
    found = analyse(rules, stands, shoe=cards)
    start = Round(as_rules(rules), ANTE, BANKROLL)
    if runs_out_under_some_play(start, Counter(cards), set()):
        with pytest.raises(OutOfCardsError, match="another play"):
            found.rows()
        assert "too small to value the cells" in repr(found)
    else:
        for cell in found:
            for code, gain in found[cell].gains.items() if found[cell].frequency else ():
                edited = stands.copy()
                edited[cell] = code
                assert walked(start.rules, edited, cards) - found.ev == pytest.approx(
                    gain, abs=1e-11
                )


@pytest.mark.parametrize(
    ("shoe", "cause"),
    [("2 " * 8, "8 cards can run out in a round against 2"), ("10 10 10", "at least 4")],
)
def test_a_refusal_names_its_cause(shoe, cause):
    with pytest.raises(InputError, match=cause):
        expected_value("vegas", "basic", shoe=shoe)


def test_four_tens_are_enough_for_a_chart_that_stands_on_twenty():
    assert expected_value("vegas", "basic", shoe="10 J Q K") == 0


def test_a_hand_needs_cards_for_each_of_its_actions():
    """Tens split to four hands take eight tens, and the dealer takes two."""
    with pytest.raises(OutOfCardsError, match="chooses to split"):
        hand_values("vegas", "basic", "10 10", "10", shoe="10 " * 9)
    values = hand_values("vegas", "basic", "10 10", "10", shoe="10 " * 10)
    assert values.actions == {Action.HIT: -1, Action.STAND: 0, Action.DOUBLE: -2, Action.SPLIT: 0}


@pytest.mark.parametrize(
    ("up", "shoe", "cause"),
    [
        ("2", "10 9 2", "as the dealer draws"),
        ("2", "10 9 2 3 10", "as the dealer draws"),
        ("9", "10 9 9 10", "chooses to hit"),
        ("A", "10 9 A 10 10 10", "gives the dealer blackjack"),
    ],
)
def test_a_hand_that_cannot_be_played_out_is_refused(up, shoe, cause):
    with pytest.raises(InputError, match=cause):
        hand_values("vegas", "basic", "10 9", up, shoe=shoe)


def test_an_up_card_that_the_shoe_lacks_has_no_cells():
    found = analyse("vegas", "basic", shoe="10 9 " * 10)
    assert {row["up"] for row in found.rows()} == {"9", "10"}
    with pytest.raises(InputError, match="holds no A"):
        found["hard 16", "A"]


def test_a_shoe_may_lack_cards_for_a_hand_that_the_peek_always_ends():
    """Two aces against the third would be split, but then the hole card is the ten."""
    rules, chart, cards = as_rules("vegas"), chart_preset("basic"), parse_cards("A A A 10")
    assert expected_value(rules, chart, shoe=cards) == pytest.approx(walked(rules, chart, cards))
