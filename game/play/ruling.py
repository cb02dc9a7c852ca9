"""What a reader's own game decided in place of the rules. It is an input, like a card."""

from typing import Annotated, NamedTuple

from game.core.codec import between
from game.core.totals import FIRST_CARDS


class Verdict(NamedTuple):
    """A hand is paid `wins` for each `stakes` of its bet. `wins` is negative for a loss."""

    name: str
    wins: int
    stakes: Annotated[int, between(1)]


class Ruling(NamedTuple):
    dealer_cards: Annotated[int, between(FIRST_CARDS)] = FIRST_CARDS
    """How many the dealer holds in the end."""
    verdicts: tuple[Verdict | None, ...] | None = None
    """For each of the user's hands, or None where the rules settle it. The round waits for them."""
