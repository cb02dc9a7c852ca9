"""The book's deck and shoe, over the engine's own shoe."""

import random
from collections.abc import Iterator
from itertools import islice

from game.book.cards import Card, fromEngine
from game.book.slips import BookClass
from game.core import cards as core
from game.core.cards import MAX_CARDS, STANDARD_PACK, CardsLike, as_cards
from game.core.errors import InputError, is_number, quoted
from game.core.fields import Checked
from game.core.rules import BOOK
from game.core.shoe import SEED_BITS, shuffle
from game.core.shoe import Shoe as EngineShoe


def _seeded(seed: int | None) -> random.Random:
    try:
        return random.Random(seed)
    except TypeError:
        raise InputError(f"A seed must be a whole number, not {quoted(seed)}.") from None


def _check_rng(what: str, rng: object) -> None:
    """The module `random` itself will do too."""
    if not hasattr(rng, "shuffle"):
        raise InputError(f"{what} must be a random.Random, not {quoted(rng)}.")


class Deck:
    """The 52 cards, in order until shuffled."""

    rng = Checked[random.Random](_check_rng)

    def __init__(self, seed: int | None = None, *, rng: random.Random | None = None) -> None:
        self.rng = rng or _seeded(seed)
        self.cards = fromEngine(STANDARD_PACK.cards)

    def shuffle(self) -> None:
        self.rng.shuffle(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)


class Shoe(BookClass):
    """Iterating shows the cards still to come, next first; only a game deals them."""

    CALLED = ("shuffle",)

    rng = Checked[random.Random](_check_rng)

    def __init__(
        self,
        decks: int | str = BOOK.decks,
        stopDeal: float | None = None,
        *,
        seed: int | None = None,
        rng: random.Random | None = None,
    ) -> None:
        self.state = BOOK.change(decks=decks).new_shoe(seed=0)
        """The engine's shoe."""
        self.stopDeal = stopDeal
        self.rng = rng or _seeded(seed)
        """The source of every shuffle from now on. Seed it or replace it at any time."""
        self._cards: list[Card] = []
        self._cardsAsLent: list[Card] | None = None
        self._chosenCards: list[core.Card] | None = None
        """What a shuffle brings back, once a reader has changed `cards`."""
        self._gather()

    @classmethod
    def stacked(cls, cards: CardsLike) -> "Shoe":
        """A shoe that deals just these cards, in order: "8 6 8 10", or a list of Cards or names."""
        shoe = cls()
        shoe.state = EngineShoe(decks=0, seed=0, stack=as_cards(cards))
        return shoe

    @property
    def decks(self) -> int | str:
        """0 in a stacked shoe."""
        return self.state.decks

    @property
    def stopDeal(self) -> float | None:
        """The decks that are left undealt. With None, the rules place the cut card."""
        return self._stopDeal

    @stopDeal.setter
    def stopDeal(self, decks: float | None) -> None:
        held = self.decks if isinstance(self.decks, int) else 0
        if decks is not None and not (
            is_number(decks) and (0 <= decks < held or decks == held == 1)
        ):
            raise InputError(
                "A shoe's stopDeal is the number of decks to leave undealt, so it must be fewer "
                f"than the shoe holds, not {quoted(decks)}. A seed is given by name, as seed=1."
            )
        self._stopDeal = decks

    def _undealt(self, deckSize: int) -> int:
        """The cards behind the cut card that `stopDeal` places. A single deck keeps one back."""
        if self.stopDeal is None:
            return 0
        return 1 if self.stopDeal == self.decks else max(1, round(self.stopDeal * deckSize))

    @property
    def cards(self) -> list[Card]:
        """The cards still to come, next first. Changing the list changes the shoe."""
        self._takeChanges()
        self._cards[:] = self._cardsAsLent = fromEngine(self.state.stack + self.state.cards[::-1])
        return self._cards

    @cards.setter
    def cards(self, cards: CardsLike) -> None:
        state, chosen = self.state, as_cards(cards)
        self._cardsAsLent = None
        if state.decks:
            state.cards = chosen[::-1]
            self._chosenCards = state.discards + state.on_table + chosen
        else:
            state.stack = chosen

    def _takeChanges(self) -> None:
        """Pass on to the engine whatever was done to the list that `cards` gave."""
        if self._cardsAsLent is not None and self._cards != self._cardsAsLent:
            self.cards = self._cards
            self._cardsAsLent = self._cards.copy()

    def _putOnTop(self, card: core.Card) -> None:
        """Have the engine deal this card next, though it may have been taken from `cards`."""
        state, self._cardsAsLent = self.state, None
        if [card] != (state.stack[:1] or state.cards[-1:]):
            state.stack.insert(0, card)

    def shuffle(self) -> None:
        """Bring every card back and shuffle. A stacked shoe shuffles the cards that it has left."""
        state = self.state
        self._gather()
        state.seed, state.shuffle_due = self.rng.getrandbits(SEED_BITS), False
        shuffle(state.cards if state.decks else state.stack, self.rng)

    def _renew(self) -> None:
        """What a game does at the cut card. It heeds a subclass's `shuffle` and `__iter__`."""
        self._gather()
        self.state.shuffle_due = False
        self.shuffle()
        self._takeChanges()
        if type(self).__iter__ is not Shoe.__iter__:
            self.state.cards = as_cards(islice(self, MAX_CARDS))[::-1]

    def __iter__(self) -> Iterator[Card]:
        cards = self.cards
        return iter(cards[: max(0, len(cards) - self._undealt(self.state.pack.size))])

    def __len__(self) -> int:
        return len(self.cards)

    def _gather(self) -> None:
        self._takeChanges()
        state = self.state
        if state.decks:
            whole = state.pack.cards * state.decks if isinstance(state.decks, int) else ()
            chosen = [card for card in self._chosenCards or () if card in state.pack.cards]
            state.cards = list(reversed(chosen or whole))
            state.on_table, state.discards = [], []
