"""Counts, indices and bet ramps in plain words."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from game.core.rules import Rules
from game.core.wording import plural, sentence
from game.strategy.counting import DECK_SIZE, MAX_COUNT, CountSystem, plain, signed_count
from game.strategy.indices import Index

if TYPE_CHECKING:  # The first bet need not wait for this module.
    from game.strategy.index_set import IndexLoss

SYSTEM_TITLES: Mapping[str, str] = {
    "hi-lo": "Hi-Lo",
    "ko": "KO",
    "hi-opt-ii": "Hi-Opt II",
    "omega-ii": "Omega II",
    "zen": "Zen",
    "halves": "Halves",
    "hi-opt-i": "Hi-Opt I",
    "red-7": "Red 7",
}


def system_title(system: CountSystem) -> str:
    return SYSTEM_TITLES[system.name] if system.name else "Your own tags"


def count_name(system: CountSystem) -> str:
    """The count that bets and indices go by."""
    return "running count" if system.imbalance else "true count"


def count_text(system: CountSystem, count: int) -> str:
    return f"{count_name(system)} {signed_count(count)}"


def start_text(system: CountSystem, rules: Rules) -> str:
    """The running count after a shuffle, and why, if it is not 0."""
    start, missing = (
        signed_count(system.start(rules)),
        rules.finite_decks * DECK_SIZE - rules.shoe_size,
    )
    if system.missing_tens(rules):
        return f"{start}, as if the {missing} missing 10s had been seen"
    return (
        f"{start} (for this table's {plural(rules.finite_decks, 'deck')})"
        if system.imbalance
        else start
    )


def unseen_text(system: CountSystem, unseen: int) -> str:
    """The cards, or the decks that the counter takes them for."""
    if system.estimate == "exact" or (system.imbalance and not system.aces):
        return str(unseen)
    return plural(plain(system.estimated(unseen) / DECK_SIZE), "deck")


def index_rule(index: Index) -> str:
    """Such as "stand from +4"."""
    return f"{index.play_name} {when_text(index.count, below=index.below)}"


def when_text(count: int, *, below: bool = False) -> str:
    """An index at the end of the scale corrects a chart, and does not depend on the count."""
    if abs(count) == MAX_COUNT:
        return "always" if (count > 0) == below else "never"
    return f"{'below' if below else 'from'} {signed_count(count)}"


def index_text(index: Index) -> str:
    return f"{sentence(index.cell)}: {index_rule(index)}"


def units_text(units: float) -> str:
    return plural(round(units, 2), "base bet")


def bet_count_text(system: CountSystem, count: int) -> str:
    return count_text(system, count) + (", with the aces," if system.aces else "")


def indices_count(number: int) -> str:
    return "1 index" if number == 1 else f"{number or 'no'} indices"


def loss_text(loss: "IndexLoss", system: CountSystem) -> str:
    index = loss.index
    name = f"The index “{index_rule(index)}” on {index.cell}" if index else "The insurance index"
    return (
        f"{name} loses at this table: at {count_text(system, loss.at)} "
        f"it costs {loss.loss:.1%} of the bet."
    )
