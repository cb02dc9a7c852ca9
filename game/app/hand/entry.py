"""A position as it was tapped or typed. Text that cannot be read stays, so that nothing is lost."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from game.analysis.composition import Composition, ranks_of
from game.analysis.position import Position
from game.core.actions import Action
from game.core.cards import MAX_CARDS, RANK_NAMES, SUITS, TEN, Card, Pack, parse_card
from game.core.codec import among, between
from game.core.errors import InputError, quoted
from game.core.rules import CHOICES, MAX_HANDS
from game.core.totals import FIRST_CARDS, total_of

LABELS = {"cards": "Your hand", "up": "Up card", "gone": "Cards gone", "others": "Other hands"}
_HELD = ("cards", "up", "others")
MAX_TEXT = 2000
_CARD = r"(?:10|[2-9atjqk])[shcd♠♥♣♦]?\ufe0f?"
_TIMES = re.compile(r"\s*[x×*]\s*", re.IGNORECASE)


def read_cards(text: str) -> list[Card]:
    """As people type them: "A7", "10, 6" or "5x24 K". Cards without a suit take them in turn."""
    cards: list[Card] = []
    for word in re.findall(r"[^\s,;+/-]+", _TIMES.sub("×", text)):
        names, is_repeated, times = word.partition("×")
        if is_repeated and not re.fullmatch(r"[0-9]{1,9}", times):
            raise InputError(f"Write the card and then how many, such as 5x4, not {quoted(word)}.")
        is_run = not is_repeated and re.fullmatch(f"(?:{_CARD})+", names, re.IGNORECASE)
        found = re.findall(_CARD, names, re.IGNORECASE) if is_run else [names]
        if len(cards) + len(found) * int(times or 1) > MAX_CARDS:
            raise InputError(f"No shoe holds more than {MAX_CARDS} cards.")
        for name in found * int(times or 1):
            cards.append(parse_card(name, SUITS[len(cards) % len(SUITS)]))
    return cards


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.name for card in cards)


def from_pack(pack: Pack, cards: Iterable[Card]) -> list[Card]:
    """Any card that the deck lacks becomes one of the same value."""
    return [card if pack.of_rank[card.rank] else pack.card_worth(card.value) for card in cards]


def write_counts(ranks: Iterable[int]) -> str:
    """From the number of each rank, ace first."""
    counts = zip(RANK_NAMES, ranks, strict=True)
    return " ".join(name if n == 1 else f"{name}×{n}" for name, n in counts if n)


def _check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise InputError("is too long")


_Typed = Annotated[str, _check_length]


@dataclass(frozen=True)
class HandEntry:
    cards: _Typed = ""
    up: _Typed = ""
    gone: _Typed = ""
    """The cards that left the shoe before this round."""
    others: _Typed = ""
    """The cards of the other split hands."""
    hands: Annotated[int, between(1, MAX_HANDS)] = 1
    offer: Annotated[str, among(("", *Action))] = ""
    declined_surrender: bool = False
    doubles: Annotated[int, between(0, max(CHOICES["max_doubles"]))] = 0
    free: bool = False

    @staticmethod
    def of(position: Position, gone: list[Card]) -> "HandEntry":
        return HandEntry(
            write_cards(position.cards),
            position.up.name,
            write_counts(Composition.of_cards(gone).ranks),
            write_cards(position.others),
            position.hands,
            str(position.offer or ""),
            position.declined_surrender,
            position.doubles,
            position.free,
        )

    def read(self, name: str) -> list[Card]:
        try:
            return read_cards(getattr(self, name))
        except InputError as error:
            raise InputError(f"{LABELS[name]}: {error}") from None

    def check(self, pack: Pack, *names: str) -> None:
        for name in names:
            cards = self.read(name)
            try:
                pack.check(cards)
            except InputError as error:
                raise InputError(f"{LABELS[name]}: {error}") from None

    def readable(self, name: str) -> list[Card]:
        """No cards, where the text cannot be read."""
        try:
            return self.read(name)
        except InputError:
            return []

    @cached_property
    def gone_cards(self) -> Composition:
        return Composition.of_cards(self.read("gone"))

    @cached_property
    def position(self) -> Position | None:
        """None while cards are missing."""
        cards, ups, others = map(self.read, _HELD)
        if len(ups) > 1:
            raise InputError(f"The dealer shows one card, not {len(ups)}.")
        if total_of(cards).bust:
            raise InputError(f"This hand is bust, with {total_of(cards).points}.")
        if len(cards) < FIRST_CARDS + self.doubles or not ups:
            return None
        return Position(
            cards,
            ups[0],
            others if self.hands > 1 else (),
            self.hands,
            self.offer or None,
            declined_surrender=self.declined_surrender,
            doubles=self.doubles,
            free=self.free,
        )

    def with_text(self, name: str, text: str) -> "HandEntry":
        """An offer belongs to the cards that it was made to."""
        entry = replace(self, **{name: text})  # type: ignore[arg-type]
        return entry if name == "gone" else replace(entry, offer="", declined_surrender=False)

    def dealt_from(self, pack: Pack) -> "HandEntry":
        """With court cards for its 10s, if the deck has none. Otherwise this very entry."""
        if pack.of_rank[TEN]:
            return self
        entry = self
        for name in _HELD:
            if any(card.rank == TEN for card in self.readable(name)):
                cards = write_cards(from_pack(pack, self.read(name)))
                entry = replace(entry, **{name: cards})  # type: ignore[arg-type]
        if any(card.rank == TEN for card in self.readable("gone")):
            entry = entry.with_gone(TEN, self.gone_cards.values()[TEN], pack)
        return entry

    def with_gone(self, value: int, count: int, pack: Pack) -> "HandEntry":
        """Further tens go as plain 10s. Those come back first, and then the court cards.

        Where there are no 10s, the court cards go evenly, so that none runs out before the rest.
        """
        ranks = list(self.gone_cards.ranks)
        if value == TEN and not pack.of_rank[TEN]:
            held = [card.rank for name in _HELD for card in self.readable(name)]
            ranks[TEN - 1 :] = [0] * len(ranks_of(TEN))
            for _ in range(count):
                rank = min(ranks_of(TEN)[1:], key=lambda each: ranks[each - 1] + held.count(each))
                ranks[rank - 1] += 1
            return replace(self, gone=write_counts(ranks))
        change = count - self.gone_cards.values()[value]
        for rank in ranks_of(value):
            step = max(change, -ranks[rank - 1])
            ranks[rank - 1] += step
            change -= step
        return replace(self, gone=write_counts(ranks))


EXAMPLE = HandEntry("10 6", "10")
