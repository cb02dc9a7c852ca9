"""The rules as the flat tables that the hands kernel reads, filled by asking `game.core`."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from game.analysis.composition import BLACKJACK_HOLE
from game.analysis.dealer_plan import outcomes_in_kernel
from game.analysis.kernels import dealer, hands
from game.core.actions import Action, legal_actions, stakes_after
from game.core.bonuses import Run
from game.core.cards import VALUES
from game.core.dealer import DEALER_BLACKJACK, DEALER_BUST, MAX_OUTCOMES, dealer_of, dealer_peeks
from game.core.hands import (
    FREE_BET,
    MOST_CARDS,
    ONE_ANTE,
    Ending,
    FinishedHand,
    HandStake,
    HandState,
    cards_that_matter,
    finish,
)
from game.core.payouts import TENTHS, settle
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS, Total
from game.strategy.chart import ALL_ROWS, PAIR_CODES, TOTAL_CODES
from game.strategy.lookup import code_action, total_row
from game.wasm.kernel import padded

ACTION_NUMBERS: Mapping[Action | None, int] = {
    Action.STAND: hands.STAND,
    Action.HIT: hands.HIT,
    Action.DOUBLE: hands.DOUBLE,
    Action.SURRENDER: hands.SURRENDER,
}
ROW_NUMBERS = {row: number for number, row in enumerate(ALL_ROWS)}

Legal = tuple[Action, ...]


def _list_shapes() -> tuple[list[HandState], list[int]]:
    """Each state that cards alone can make, and each one's number after each card: 0 for a bust."""
    shapes, following = [HandState(Total(), 0, run=Run())], []
    numbers = {shapes[0]: 0}
    for shape in shapes:
        for drawn in map(shape.plus, VALUES):
            if not (drawn.total.bust or drawn in numbers):
                numbers[drawn] = len(shapes)
                shapes.append(drawn)
            following.append(numbers.get(drawn, 0))
    return shapes, following


SHAPES, NEXT_SHAPES = _list_shapes()


@cache
def _shapes_alike(most_cards: int, has_bonuses: bool) -> list[int]:
    """For each shape, the first that such rules cannot tell from it."""
    first: dict[HandState, int] = {}
    return [
        first.setdefault(
            shape._replace(
                size=min(shape.size, most_cards), run=shape.run if has_bonuses else None
            ),
            number,
        )
        for number, shape in enumerate(SHAPES)
    ]


class _KindFacts(NamedTuple):
    """One kind's entries in the kernel's arrays of these names."""

    stood: int = 0
    choice_set: int = 0
    chart_row: int = 0
    surrendered: int = 0
    doubled: int = 0


class _Context(NamedTuple):
    """The part of a hand's state that is not its shape."""

    hands: int
    split_ace: bool
    stake: HandStake = ONE_ANTE
    began_free: bool = False
    """A free bet doubled with money has the stake of an ante doubled free, but is valued apart."""

    def holding(self, shape: HandState) -> HandState:
        return shape._replace(hands=self.hands, split_ace=self.split_ace, stake=self.stake)


_PAID = (_Context(1, False), _Context(2, False), _Context(2, True))
_FREE = (_Context(2, False, FREE_BET, True), _Context(2, True, FREE_BET, True))
_Finishes = tuple[tuple[FinishedHand, float], ...]
"""What a hand may be once its suits are known, each with its chance."""


class RuleTables:
    """Its sequences are the kernels' arrays of the same names."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._outcomes = rules, (*outcomes_in_kernel(dealer_of(rules)), DEALER_BUST)
        self._contexts = [*_PAID, *_FREE] if rules.free_bets else [*_PAID]
        self._choice_sets: dict[Legal, int] = {(): 0}
        self._finishes: dict[_Finishes, int] = {}
        self._kinds = [_KindFacts()] * (hands.MAX_CONTEXTS * hands.MAX_SHAPES)
        self.doubles_from = [len(self._contexts)]
        for context in range(self.doubles_from[0]):
            self._fill(context, (at for at, each in enumerate(SHAPES) if each.size >= FIRST_CARDS))
            self.doubles_from.append(len(self._contexts))
        columns = zip(*self._kinds, strict=True)
        self.stood, self.choice_set, self.chart_row, self.surrendered, self.doubled = columns
        self.contexts = len(self._contexts)
        starts = range(0, self.contexts * hands.MAX_SHAPES, hands.MAX_SHAPES)
        self.goes_on = [any(self.choice_set[at : at + hands.MAX_SHAPES]) for at in starts]
        stakes = [(context.stake, context.began_free) for context in self._contexts]
        self.plays_like = [stakes.index(stake) for stake in stakes]
        self.is_legal = [action in each for each in self._choice_sets for action in ACTION_NUMBERS]
        self.code_actions = [
            ACTION_NUMBERS[code_action(code, rules, legal) if legal else Action.STAND]
            for legal in self._choice_sets
            for code in TOTAL_CODES
        ]
        self.opening_actions = {
            legal: {code: code_action(code, rules, legal) for code in PAIR_CODES}
            for unsplit in self._choice_sets
            for legal in (unsplit, (*unsplit, Action.SPLIT))
            if unsplit
        }
        """For each set of legal actions, with or without a split, what each code plays."""
        self.payoffs = self._payoffs()
        """The kernel's `payoffs` and `bust_payoffs`, by whether the up card `settles_as_peeked`."""

    def contexts_of(self, hand: HandState) -> tuple[int, int] | None:
        """The hand's context before any double, and now. None if no play here leads to it."""
        now = _Context(min(hand.hands, 2), hand.split_ace, hand.stake, not hand.stake.paid)
        undoubled = now._replace(stake=ONE_ANTE if hand.stake.doubles else hand.stake)
        if now not in self._contexts:
            return None
        start = self._contexts.index(now) * hands.MAX_SHAPES
        shapes = (SHAPES[at] for at in range(len(SHAPES)) if self.stood[start + at])
        if not any(shape[:2] == (hand.total, min(hand.size, MOST_CARDS)) for shape in shapes):
            return None
        return self._contexts.index(undoubled), self._contexts.index(now)

    def _fill(self, context: int, shapes: Iterable[int]) -> None:
        """These kinds of hand, and all that their doubles lead to."""
        drawn_to: dict[int, set[int]] = {}
        alike = _shapes_alike(cards_that_matter(self._rules), self._rules.bonus_21s)

        @cache
        def describe(shape: int) -> _KindFacts:
            return self._describe(self._contexts[context].holding(SHAPES[shape]))

        for shape in shapes:
            kind = describe(alike[shape])
            self._kinds[context * hands.MAX_SHAPES + shape] = kind
            if kind.doubled:
                following = NEXT_SHAPES[shape * len(VALUES) : (shape + 1) * len(VALUES)]
                drawn_to.setdefault(kind.doubled, set()).update(following)
        for doubled, drawn in drawn_to.items():
            self._fill(doubled, drawn - {0})

    def _describe(self, hand: HandState) -> _KindFacts:
        if not (legal := legal_actions(self._rules, hand)):
            return _KindFacts(stood=self._row(hand))
        return _KindFacts(
            self._row(hand),
            self._choice_sets.setdefault(legal, len(self._choice_sets)),
            ROW_NUMBERS[total_row(hand)],
            self._row(hand, Ending.SURRENDERED) if Action.SURRENDER in legal else 0,
            self._context_after_double(hand) if Action.DOUBLE in legal else 0,
        )

    def _context_after_double(self, hand: HandState) -> int:
        (stake,) = stakes_after(self._rules, hand, Action.DOUBLE)
        context = _Context(hand.hands, hand.split_ace, stake, not hand.stake.paid)
        if context not in self._contexts:
            self._contexts.append(context)
        return self._contexts.index(context)

    def _row(self, hand: HandState, ending: Ending | None = None) -> int:
        """Of `payoffs`, whose row 0 is not used."""
        rules, held = self._rules, {hand: 1.0}
        if rules.bonus_21s and hand.run and hand.run.bonus:
            suits = hand.run.in_every_suit(rules.deck_count).items()
            held = {hand._replace(run=run): chance for run, chance in suits}
        finishes = tuple((finish(rules, each, ending), chance) for each, chance in held.items())
        return self._finishes.setdefault(finishes, len(self._finishes) + 1)

    def _payoffs(self) -> dict[bool, tuple[list[float], list[float]]]:
        winnings = cache(self._winnings)
        tables = {}
        for as_peeked in (False, True):
            payoffs, bust_payoffs = [0.0] * MAX_OUTCOMES, []
            for finishes in self._finishes:
                hand = finishes[0][0]
                bust = FinishedHand(Ending.BUST, 0, hand.stake, hand.is_split)
                mean = [-lost for lost in winnings(bust)[as_peeked]]
                for hand, chance in finishes:
                    won = zip(mean, winnings(hand)[as_peeked], strict=True)
                    mean = [so_far + chance * each for so_far, each in won]
                *others, base = mean
                payoffs += [*padded([each - base for each in others], dealer.OUTCOMES), base]
            for context in self._contexts:
                bust = finish(self._rules, context.holding(SHAPES[0]), Ending.BUST)
                lost = winnings(bust)[as_peeked]
                bust_payoffs += [lost[-1], lost[dealer.BLACKJACK]]
            tables[as_peeked] = payoffs, bust_payoffs
        return tables

    def _winnings(self, hand: FinishedHand) -> tuple[list[float], list[float]]:
        """In antes, against each outcome, the dealer's bust last: unpeeked, and as peeked.

        A blackjack that settles as peeked is counted once, at the deal, as taking the ante. So
        its payoff here is nothing, except that an early surrender wins some back.
        """
        rules = self._rules
        unpeeked = [settle(rules, hand, each).tenths / TENTHS for each in self._outcomes]
        peeked = unpeeked.copy()
        if hand == FinishedHand(Ending.SURRENDERED) and rules.surrender.startswith("early"):
            peeked[dealer.BLACKJACK] -= dealt_payoff(rules, Ending.STOOD, dealer_blackjack=True)
        else:
            peeked[dealer.BLACKJACK] = 0
        return unpeeked, peeked


_rule_tables = lru_cache(maxsize=4)(RuleTables)


def rule_tables(rules: Rules) -> RuleTables:
    return _rule_tables(for_any_shoe(rules))


@lru_cache(maxsize=16)
def for_any_shoe(rules: Rules) -> Rules:
    """Without the rules about the shoe, so that a change of decks keeps the tables.

    Only the average bonus for 7-7-7 goes by the decks.
    """
    return rules.change(decks=rules.decks if rules.bonus_21s else 1, shuffle_after=0)


def settles_as_peeked(rules: Rules, up: int) -> bool:
    """Whether a dealer's blackjack under `up` takes the ante alone, however the hand is played."""
    return dealer_peeks(rules, up) or (rules.returns_added_bets and up in BLACKJACK_HOLE)


def dealt_payoff(rules: Rules, ending: Ending, *, dealer_blackjack: bool) -> float:
    """What the first two cards win, in antes, where the totals make no difference."""
    outcome = DEALER_BLACKJACK if dealer_blackjack else DEALER_BUST
    return settle(rules, FinishedHand(ending), outcome).tenths / TENTHS
