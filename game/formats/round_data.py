"""How cards and a round's inputs are stored: in the table's save, the coach's and a message."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from game.core.actions import Action, parse_actions
from game.core.cards import STANDARD_PACK, Card, parse_cards
from game.core.codec import Via, Whole
from game.core.errors import InputError
from game.core.rules import Rules
from game.play.round import RoundRecord
from game.play.ruling import Ruling
from game.play.spots import Spot

_BY_TEXT = {str(card): card for card in STANDARD_PACK.cards}
_TEXTS = {card: text for text, card in _BY_TEXT.items()}


def _write_cards(cards: Sequence[Card]) -> str:
    return " ".join(map(_TEXTS.__getitem__, cards))


def _read_cards(text: str) -> tuple[Card, ...]:
    try:
        # A save holds hundreds of cards, and looking them up is much quicker than parsing them.
        return tuple(map(_BY_TEXT.__getitem__, text.split()))
    except KeyError:
        return tuple(parse_cards(text))


StoredCards = Annotated[tuple[Card, ...], Via(str, _write_cards, _read_cards)]


class RoundData(NamedTuple):
    rules: Rules | int
    """Where many rounds share a list of rules, this is a place in it."""
    ante: Whole
    """0 for a round sat out."""
    bankroll: Whole
    cards: StoredCards
    actions: Annotated[Sequence[Action], Via(str, " ".join, parse_actions)]
    spots: tuple[Spot, ...] = ()
    ruling: Ruling | None = None

    @staticmethod
    def of(record: RoundRecord, shared: Sequence[Rules] = ()) -> "RoundData":
        rules = shared.index(record.rules) if shared else record.rules
        inputs = record.ante, record.bankroll, record.cards, record.actions, record.spots
        return RoundData(rules, *inputs, record.ruling)

    def record(self, shared: Sequence[Rules] = ()) -> RoundRecord:
        rules = self.rules
        if isinstance(rules, int):
            if rules not in range(len(shared)):
                raise InputError("a round's rules are missing")
            rules = shared[rules]
        inputs = self.ante, self.bankroll, self.cards, tuple(self.actions)
        return RoundRecord(rules, *inputs, not self.ante, self.spots, self.ruling)


StoredRound = Annotated[RoundRecord, Via(RoundData, RoundData.of, RoundData.record)]
