"""Exact figures in words, alike on the page and on the command line."""

from game.core.cards import ACE, TEN
from game.core.dealer import dealer_peeks
from game.core.display import percent, points
from game.core.rules import Rules

__all__ = ["edge_name", "edge_text", "insurance_gain_text", "peek_text", "percent", "points"]

_ROUNDING = 1e-12


def edge_name(ev: float) -> str:
    return "Player's advantage" if ev > 0 else "House edge"


def edge_text(ev: float, places: int = 2) -> str:
    """Such as "House edge 1.97%"."""
    return f"{edge_name(ev)} {percent(abs(ev), places)}"


def insurance_gain_text(gain: float) -> str:
    """The part of perfect play's edge that insuring gains. Empty where it never pays."""
    if gain < _ROUNDING:
        return ""
    return f"Perfect play insures whenever that pays, which gains it {points(gain)} points."


def peek_text(rules: Rules, up: int, *, is_before_peek: bool) -> str:
    """What a hand's values assume about a dealer's blackjack. Empty where there can be none."""
    if is_before_peek:
        return "The dealer is yet to peek for blackjack."
    if dealer_peeks(rules, up):
        return "The dealer has peeked, and has no blackjack."
    if up not in {ACE, TEN}:
        return ""
    if not rules.dealer_blackjack_beats_21:
        return "The dealer may have a blackjack, which counts as a plain 21."
    takes = "only the original bet" if rules.original_bets_only else "doubles and splits too"
    return f"The dealer may have a blackjack, which takes {takes}."
