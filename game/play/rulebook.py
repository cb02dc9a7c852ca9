"""What one table's rules say of each hand. Each answer is asked of `game.core` once, and kept."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from game.core.actions import legal_actions, opening_offers
from game.core.cards import VALUES, Card
from game.core.dealer import dealer_of, dealer_peeks
from game.core.hands import ONE_ANTE, HandStake, HandState, ending_of, finish, state_of
from game.core.memo import Memo
from game.core.rules import BOOK, Rules, against
from game.core.totals import FIRST_CARDS
from game.strategy.lookup import Reading


class HandFacts:
    """Of all the hands that are in one state, a player's or the dealer's."""

    def __init__(self, book: "Rulebook", cards: tuple[Card, ...], state: HandState) -> None:
        """`cards` are those of any one such hand."""
        rules, dealer = book.rules, dealer_of(book.rules)
        self._book, self._cards = book, cards
        states = self.states = state._replace(can_raise=False), state
        """By whether the bankroll covers a double or a split."""
        self.state = state
        self.antes = state.stake.antes
        self.ending = ending_of(rules, state)
        self.dealer_draws = dealer.draws(state.total)
        self.dealer_outcome = dealer.outcome(state.total, state.size)
        self._after_alike: dict[object, HandFacts] = {}
        self.after = Memo(self._after)
        self.choices = [Memo(partial(self._choices, each)) for each in states]
        """By whether the bankroll covers a raise, and by the up card's value."""
        self.offers = Memo(partial(opening_offers, rules, state))
        self.finished = Memo(partial(finish, rules, state))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._book.facts, (self._cards, self.state.hands, self.state.stake)

    def _after(self, card: Card) -> "HandFacts":
        """Only a run goes by suits, and only a pair by ranks."""
        state = self.state
        alike = card if state.run else card.rank if state.size < FIRST_CARDS else card.value
        if alike not in self._after_alike:
            cards = (*self._cards, card)
            self._after_alike[alike] = self._book.find(cards, state.hands, state.stake)
        return self._after_alike[alike]

    def _choices(self, state: HandState, up: int) -> "Choices":
        return Choices(self._book.rules, state, up)


class Choices:
    """Of one hand against one up card."""

    __slots__ = ("legal", "readings")

    def __init__(self, rules: Rules, state: HandState, up: int) -> None:
        self.legal = legal_actions(against(rules, up), state)
        self.readings = Memo(partial(Reading, rules, state, up, self.legal))
        """By the actions that have been declined."""


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.peeks_under = frozenset(up for up in VALUES if dealer_peeks(rules, up))
        self._known: dict[object, HandFacts] = {}
        self._empty = Memo[tuple[int, HandStake], HandFacts](lambda key: self.find((), *key))
        self.no_cards = self._empty[1, ONE_ANTE]

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a round, or its pickle, takes only the rules along."""
        return rulebook, (self.rules,)

    def facts(
        self, cards: Iterable[Card], hands: int = 1, stake: HandStake = ONE_ANTE
    ) -> HandFacts:
        """Of a hand of `cards`, on a spot that has so many `hands`."""
        facts = self.no_cards if stake is ONE_ANTE and hands == 1 else self._empty[hands, stake]
        for card in cards:
            facts = facts.after[card]
        return facts

    def find(self, cards: tuple[Card, ...], hands: int, stake: HandStake) -> HandFacts:
        """As `facts`, but slowly. A lone card's rank matters too, as it may yet be paired."""
        state = state_of(self.rules, cards, hands=hands, stake=stake)
        key = state, len(cards) == 1 and cards[0].rank
        if key not in self._known:
            self._known[key] = HandFacts(self, cards, state)
        return self._known[key]


_rulebook = lru_cache(maxsize=8)(Rulebook)
_latest = _rulebook(BOOK)


def rulebook(rules: Rules) -> Rulebook:
    """The latest is tried first, as hashing the rules takes longer than dealing a card."""
    global _latest  # noqa: PLW0603
    book = _latest
    if book.rules is not rules:
        book = _latest = _rulebook(rules)
        book.rules = rules
    return book
