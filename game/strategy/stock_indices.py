"""The published index sets, and fitting them and a usual ramp to a table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.core.actions import Action
from game.core.cards import MAX_DECKS, parse_card
from game.core.rules import Rules, against
from game.strategy.chart import Cell
from game.strategy.counter import INSURANCE_INDEX, Counter, table_ramp, usual_ramp
from game.strategy.indices import Index, as_stock
from game.strategy.other_games import is_other_game


class PublishedSet(NamedTuple):
    title: str
    indices: tuple[Index, ...]
    insurance: int | None


def _indices(play: Action, lines: str) -> tuple[Index, ...]:
    entries = (line.split() for line in lines.split(","))
    return tuple(Index(Cell(f"{kind} {row}", up), play, int(n)) for kind, row, up, n in entries)


# Hi-Lo true counts for several decks, dealer standing on soft 17.
# docs/reference/counting.md gives their sources.
ILLUSTRIOUS_18 = (
    *_indices(
        Action.STAND,
        "hard 16 10 0, hard 15 10 4, hard 12 3 2, hard 12 2 3, hard 16 9 5, hard 13 2 -1, "
        "hard 12 4 0, hard 12 5 -2, hard 12 6 -1, hard 13 3 -2",
    ),
    *_indices(Action.SPLIT, "pair 10 5 5, pair 10 6 4"),
    *_indices(Action.DOUBLE, "hard 10 10 4, hard 11 A 1, hard 9 2 1, hard 10 A 4, hard 9 7 3"),
)
FAB_4 = _indices(Action.SURRENDER, "hard 14 10 3, hard 15 10 0, hard 15 9 2, hard 15 A 1")
PUBLISHED_SETS: Mapping[str, PublishedSet] = {
    "illustrious-18": PublishedSet("Illustrious 18", ILLUSTRIOUS_18, INSURANCE_INDEX),
    "fab-4": PublishedSet("Fab 4", FAB_4, None),
    "with-fab-4": PublishedSet("Illustrious 18 and Fab 4", ILLUSTRIOUS_18 + FAB_4, INSURANCE_INDEX),
}
PUBLISHED_COUNTER = Counter(indices=as_stock(ILLUSTRIOUS_18 + FAB_4), insurance=INSURANCE_INDEX)
"""Hi-Lo with all of them."""


@lru_cache(maxsize=16)
def fit_counter(counter: Counter, rules: Rules) -> Counter:
    """The counter as it plays under `rules`: without the stock indices that would lose there.

    The user's own indices stay as they are. Whatever plays or teaches a counter asks here first.
    """
    if rules.is_infinite:
        return replace(counter, indices=(), insurance=None, generated=0)
    counter = fit_ramp(counter, rules)
    is_hi_lo = counter.system.name == "hi-lo"
    kept = tuple(
        index
        for index in counter.indices
        if not index.stock or (is_hi_lo and not _loses(index, rules))
    )
    if kept == counter.indices:
        return counter
    # The published count for insurance came with the set, and is far too low without the 10s.
    is_early = counter.insurance == INSURANCE_INDEX and counter.system.missing_tens(rules)
    return replace(counter, indices=kept, insurance=None if is_early else counter.insurance)


def fit_ramp(counter: Counter, rules: Rules) -> Counter:
    """A classic table's usual ramp, for any decks, is exchanged for this table's."""
    system, ramp = counter.system, counter.ramp
    if rules.is_infinite or ramp == (fitting := table_ramp(system, rules)):
        return counter
    is_usual = any(ramp == usual_ramp(system, other) for other in range(1, MAX_DECKS + 1))
    return replace(counter, ramp=fitting) if is_usual else counter


def unfit_ramp(counter: Counter, rules: Rules) -> Counter:
    """Undoes `fit_ramp`, so that a counter taken from this table can be fitted to the next."""
    is_moved = is_other_game(rules) and not rules.is_infinite
    if is_moved and counter.ramp == table_ramp(counter.system, rules):
        return replace(counter, ramp=usual_ramp(counter.system, rules.finite_decks))
    return counter


def _loses(index: Index, rules: Rules) -> bool:
    """As measured by `game.analysis.losing_indices`, to which a test holds it on random rules."""
    play, (hand, up) = index.play, index.cell
    rules = against(rules, parse_card(up).value)
    peek = "ace_and_ten" if rules.returns_added_bets else rules.peek
    hits_17, decks = rules.dealer_hits_soft_17, rules.finite_decks
    if is_other_game(rules):
        return True  # They were not made for it, and most of them lose.
    if rules.charlie == 5 and play in {Action.STAND, Action.DOUBLE}:
        return True  # Hitting is worth much more.
    # Such a blackjack takes only half of a surrendered bet, and ties with a hand that hits to 21.
    may_be_plain_21 = up == "10" and peek != "ace_and_ten" and not rules.dealer_blackjack_beats_21
    if play is Action.SURRENDER:
        is_early = rules.surrender == "early" or may_be_plain_21
        return is_early or (up == "A" and (hits_17 or peek == "none"))
    if play is Action.SPLIT:
        # A blackjack that pays 2:1 after a split makes tens worth splitting at far lower counts.
        is_rich = rules.blackjack_after_split and rules.blackjack_pays == "2:1"
        return is_rich or (up == "6" and decks <= (1 if hits_17 else 4))
    losing = {
        ("hard 16", "10"): rules.charlie == 6 or (may_be_plain_21 and decks <= 2),
        ("hard 15", "10"): rules.charlie == 6,
        ("hard 13", "3"): hits_17 and decks >= 6,
        ("hard 12", "2"): decks <= (1 if hits_17 else 2),
        ("hard 12", "3"): decks == 1,
        ("hard 12", "6"): hits_17,
        # Without a peek, a dealer's blackjack takes the doubled bet.
        ("hard 11", "A"): peek == "none" or hits_17 or decks <= 2,
        ("hard 10", "A"): peek == "none",
        ("hard 10", "10"): peek != "ace_and_ten",
        # A 9 that hits may then double 11.
        ("hard 9", "2"): rules.double_any_cards,
        ("hard 9", "7"): rules.double_any_cards,
    }
    return losing.get((hand, up), False)
