"""The rules' values and the preset tables."""

import pytest

from game.core.errors import InputError
from game.core.rules import RULE_PRESETS, Rules

BOOK_AND_VEGAS = {
    "decks": (5, 6),
    "shuffle_after": (150, 234),
    "dealer_hits_soft_17": (False, False),
    "blackjack_pays": ("3:2", "3:2"),
    "dealer_22_pushes": (False, False),
    "peek": ("ace", "ace_and_ten"),
    "double_on": ("any", "any"),
    "double_any_cards": (True, False),
    "double_after_split": (True, True),
    "split_by": ("rank", "value"),
    "max_hands": (4, 4),
    "resplit_aces": (True, False),
    "hit_split_aces": (True, False),
    "blackjack_after_split": (True, False),
    "surrender": ("none", "none"),
    "original_bets_only": (False, False),
    "charlie": (None, None),
    "deck": ("standard", "standard"),
    "dealer_wins_ties": ("none", "none"),
    "always_wins": ("none", "none"),
    "bonus_21s": (False, False),
    "double_rescue": (False, False),
    "max_doubles": (1, 1),
    "free_bets": (False, False),
    "dealer_blackjack_beats_21": (True, True),
    "min_bet": (5, 5),
    "max_bet": (500, 500),
}
CHANGES_TO_VEGAS = {
    "vegas": {},
    "vegas-h17": {"dealer_hits_soft_17": True, "surrender": "late", "resplit_aces": True},
    "atlantic-city": {"decks": 8, "shuffle_after": 312, "surrender": "late"},
    "european": {"peek": "none", "double_on": "9-11", "max_hands": 2},
    "double-deck": {"decks": 2, "shuffle_after": 70, "dealer_hits_soft_17": True},
    "single-deck-6-5": {
        "decks": 1,
        "shuffle_after": 30,
        "dealer_hits_soft_17": True,
        "blackjack_pays": "6:5",
        "double_after_split": False,
    },
    "spanish-21": {
        "deck": "spanish",
        "shuffle_after": 216,
        "dealer_hits_soft_17": True,
        "double_any_cards": True,
        "resplit_aces": True,
        "hit_split_aces": True,
        "surrender": "late",
        "always_wins": "21",
        "bonus_21s": True,
        "double_rescue": True,
    },
    "free-bet": {
        "dealer_hits_soft_17": True,
        "resplit_aces": True,
        "dealer_22_pushes": True,
        "free_bets": True,
    },
    "textbook": {
        "decks": "infinite",
        "shuffle_after": 0,
        "peek": "none",
        "double_on": "none",
        "max_hands": 1,
        "blackjack_pays": "1:1",
        "dealer_blackjack_beats_21": False,
    },
}


def test_the_presets():
    book, vegas = ({key: pair[side] for key, pair in BOOK_AND_VEGAS.items()} for side in (0, 1))
    expected = {"book": book} | {name: vegas | more for name, more in CHANGES_TO_VEGAS.items()}
    assert {name: rules.to_dict() for name, rules in RULE_PRESETS.items()} == expected
    assert Rules().to_dict() == book


def test_decks_alone_scale_the_cut_card():
    assert Rules().change(decks=1).shuffle_after == 30
    assert Rules().change(decks=1, shuffle_after=51).shuffle_after == 51


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("decks", 0),
        ("decks", 9),
        ("decks", True),
        ("shuffle_after", 260),
        ("shuffle_after", -1),
        ("dealer_hits_soft_17", 1),
        ("blackjack_pays", "5:4"),
        ("max_hands", 5),
        ("charlie", 4),
        ("min_bet", 0),
        ("min_bet", 2.5),
        ("max_bet", 4),
        ("jokers", True),
    ],
)
def test_a_bad_rule_is_named(key, value):
    with pytest.raises(InputError, match=key):
        Rules.from_dict({key: value})
