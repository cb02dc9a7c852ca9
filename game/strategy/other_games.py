"""Roughly where a count finds an edge in a game that is not classic blackjack.

It places a stock counter's ramp before any analysis has run. A plan finds the best ramp exactly.
"""

from collections.abc import Mapping
from functools import lru_cache

from game.core.rules import Rules

_GAME_POINTS: Mapping[tuple[str, object], float] = {
    ("deck", "spanish"): -1.9,
    ("dealer_22_pushes", True): -7.1,
    ("dealer_wins_ties", "17-19"): -5.3,
    ("dealer_wins_ties", "all"): -8.8,
    ("always_wins", "blackjack"): 0.3,
    ("always_wins", "21"): 0.9,
    ("bonus_21s", True): 0.2,
    ("double_rescue", True): 0.1,
    ("max_doubles", 2): 0.6,
    ("max_doubles", 3): 0.7,
    ("free_bets", True): 6.75,
}
"""What each rule adds to the player's edge at `vegas`, in points, by the exact analysis."""
_OTHER_POINTS: Mapping[tuple[str, object], float] = {
    ("dealer_hits_soft_17", True): -0.2,
    ("double_any_cards", True): 0.2,
    ("double_on", "none"): -1.5,
    ("hit_split_aces", True): 0.2,
    ("blackjack_pays", "7:5"): -0.5,
    ("blackjack_pays", "6:5"): -1.4,
    ("blackjack_pays", "1:1"): -2.3,
}
_FREE_BET_POINTS: Mapping[tuple[str, object], float] = {
    ("double_on", "10-11"): -1.1,
    ("double_on", "none"): -5.3,
    ("double_after_split", False): -0.7,
    ("max_hands", 1): -2.9,
    ("max_hands", 2): -0.4,
}
"""These take some of the free bets away."""
_VEGAS_POINTS, _WORTH_RAISING = -0.4, 0.3
_POINTS_A_COUNT, _WITH_FREE_BETS = 0.5, 0.3
"""What a Hi-Lo true count adds. Free bets need small cards, so with them it tells less."""
_SOONEST = 2
"""However good the game, bets wait for so many true counts, as the classic ramp does."""


def is_other_game(rules: Rules) -> bool:
    return any(getattr(rules, key) == value for key, value in _GAME_POINTS)


@lru_cache(maxsize=16)
def counts_to_wait(rules: Rules) -> float:
    """How much further than in classic blackjack a Hi-Lo true count must rise to give an edge."""
    if not is_other_game(rules):
        return 0
    points = {**_GAME_POINTS, **_OTHER_POINTS, **(_FREE_BET_POINTS if rules.free_bets else {})}
    edge = _VEGAS_POINTS + sum(
        worth for (key, value), worth in points.items() if getattr(rules, key) == value
    )
    slope = _WITH_FREE_BETS if rules.free_bets else _POINTS_A_COUNT
    # A floored count stands for those up to the next, so it is half a count higher than it says.
    return max((_WORTH_RAISING - edge) / slope - 1 / 2 - _SOONEST, 0)
