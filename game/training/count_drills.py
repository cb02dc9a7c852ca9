"""The counting drills' questions, and a score of accuracy and speed in one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from game.core.actions import Action
from game.core.cards import ACE, SUITS, TEN, VALUES, Card, parse_card
from game.core.codec import Whole
from game.core.errors import InputError
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.shoe import SEED_BITS
from game.core.totals import FIRST_CARDS, Total
from game.play.round import Phase, Round
from game.strategy.chart import DOUBLED_ROWS, FREE_ROWS, PAIR_ROWS, plain_row
from game.strategy.counter import Counter
from game.strategy.counting import ESTIMATES, CountSystem
from game.strategy.indices import Index
from game.strategy.lookup import rows_to_read
from game.training.fair_counts import judging_step, nearest_estimates
from game.training.wagers import RampBets

_NEAR = 2
"""How far from its index a question's count may lie."""
_INSURANCE_SHARE = 1 / 6
_BLACKJACK_SHARE = 1 / 4
_THREE_CARD_SHARE = 1 / 3
_HANDS_TRIED = 8
_HOLE = Card(7, "s")
"""A hole card that makes no blackjack under any up card."""
RECENT = 20


class CountedShoe:
    """A shuffled shoe, and the running count of the cards dealt from it."""

    def __init__(self, system: CountSystem, rules: Rules, rng: Random) -> None:
        self._system, self._rules = system, rules
        self._shoe = rules.new_shoe(seed=rng.getrandbits(SEED_BITS))
        self._shoe.shuffle()

    @property
    def seen(self) -> list[Card]:
        return self._shoe.on_table

    @property
    def left(self) -> int:
        return len(self._shoe.cards)

    @property
    def running(self) -> float:
        return self._system.running(self.seen, self._rules)

    def deal(self, count: int) -> list[Card]:
        return [self._shoe.draw() for _ in range(count)]


@dataclass(frozen=True, slots=True)
class TrueCountQuestion:
    running: float
    unseen: int

    def as_judged(self, system: CountSystem, given: float) -> int:
        """The unseen cards to divide by. If two estimates tie, the one that makes `given` right."""
        nearest = nearest_estimates(system, self.unseen)
        fitting = (each for each in nearest if system.playing_count(self.running, each) == given)
        return next(fitting, nearest[0])


def true_count_question(
    system: CountSystem, rules: Rules, rng: Random, *, in_decks: bool
) -> TrueCountQuestion:
    """A running count to convert, from a shoe dealt to a random depth.

    With `in_decks`, what is left is a whole number of half decks, or quarters in a small shoe.
    """
    step = judging_step(rules.finite_decks)
    fewest = max(step, ESTIMATES[system.estimate] // 2)  # Fewer would be judged as no decks.
    unseen = rng.randrange(fewest, rules.shoe_size - step + 1, step if in_decks else 1)
    for _ in range(_HANDS_TRIED):
        shoe = CountedShoe(system, rules, rng)
        shoe.deal(shoe.left - unseen)
        if shoe.running:  # A count of 0 leaves nothing to divide.
            break
    return TrueCountQuestion(shoe.running, unseen)


@dataclass(frozen=True, slots=True)
class BetQuestion:
    bets: RampBets
    count: int


def bet_question(bets: RampBets, rng: Random, last: int | None) -> BetQuestion | None:
    """A count near a step of the ramp, but not the `last` one again. None for a flat ramp."""
    steps = [start for start, _ in bets.rows()[1:]]
    near = {step + off for step in steps for off in range(-_NEAR, _NEAR)}
    counts = sorted(count for count in near if count != last)
    return BetQuestion(bets, rng.choice(counts)) if counts else None


@dataclass(frozen=True, slots=True)
class PlayQuestion:
    round: Round
    count: int
    index: Index | None
    """None for insurance."""


def index_question(counter: Counter, rules: Rules, rng: Random) -> PlayQuestion | None:
    """None if the counter has no index that these rules let it play."""
    if counter.insurance is None or rng.random() >= _INSURANCE_SHARE:
        for index in rng.sample(counter.indices, len(counter.indices)):
            if round_ := _round_for(index, rules, rng):
                return PlayQuestion(round_, index.count + rng.randint(-_NEAR, _NEAR), index)
    if counter.insurance is None:
        return None
    cards = [rng.choice(rules.pack.cards), rng.choice(rules.pack.cards)]
    if rng.random() < _BLACKJACK_SHARE:
        cards = [_card(rules, ACE, rng), _card(rules, TEN, rng)]
    round_ = _deal(rules, cards, _card(rules, ACE, rng))
    return PlayQuestion(round_, counter.insurance + rng.randint(-_NEAR, _NEAR), None)


def _round_for(index: Index, rules: Rules, rng: Random) -> Round | None:
    up = _card(rules, parse_card(index.cell.up).value, rng)
    row = index.cell.hand
    for cards in _hands(rules, plain_row(row), rng):
        round_ = _reach(rules, row, cards, up)
        if (
            round_
            and index.play in round_.legal
            and rows_to_read(round_.hand_state(), round_.legal)[0] == row
        ):
            return round_
    return None


def _reach(rules: Rules, row: str, cards: list[Card], up: Card) -> Round | None:
    """A round in which the hand in play has these cards. None if the rules bar the way there."""
    first, second, *drawn = cards
    is_free = row in FREE_ROWS
    twin = first._replace(suit=SUITS[SUITS.index(first.suit) - 1])
    round_ = _deal(rules, [twin, first] if is_free else cards, up)
    while round_.phase is Phase.OFFER:
        round_.act(Action.DECLINE)
    steps = [(Action.SPLIT, _HOLE), (Action.STAND, second)] if is_free else []
    steps += [(Action.DOUBLE if row in DOUBLED_ROWS else Action.HIT, card) for card in drawn]
    for action, card in steps:
        if action not in round_.legal:
            return None
        round_.act(action)
        round_.deal(card)
    return round_


def _hands(rules: Rules, row: str, rng: Random) -> Iterator[list[Card]]:
    if row in PAIR_ROWS:
        rank = _card(rules, parse_card(row.split()[1]).value, rng).rank
        yield rng.sample([card for card in rules.pack.cards if card.rank == rank], FIRST_CARDS)
        return
    for size in (3, 2) if rng.random() < _THREE_CARD_SHARE else (2, 3):
        ways = _ways(size).get(row, [])
        for values in rng.sample(ways, min(len(ways), _HANDS_TRIED)):
            yield [_card(rules, value, rng) for value in values]


@cache
def _ways(size: int) -> dict[str, list[tuple[int, ...]]]:
    """The runs of card values that make each total."""
    ways: dict[str, list[tuple[int, ...]]] = {}
    for values in product(VALUES, repeat=size):
        total = Total()
        for value in values:
            total = total.plus(value)
        ways.setdefault(str(total), []).append(values)
    return ways


def _card(rules: Rules, value: int, rng: Random) -> Card:
    return rng.choice([card for card in rules.pack.cards if card.value == value])


def _deal(rules: Rules, cards: list[Card], up: Card) -> Round:
    ante = rules.min_bet * CENTS
    round_ = Round(rules, ante, bankroll=10 * ante)
    for card in (cards[0], up, cards[1], _HOLE):
        round_.deal(card)
    return round_


@dataclass(slots=True)
class DrillScore:
    asked: Whole = 0
    right: Whole = 0
    ms: Whole = 0
    items: Whole = 0
    """How many cards were counted, or else questions answered, in `ms` milliseconds."""
    recent: str = ""
    """The latest answers, oldest first: 1 if right and 0 if wrong."""

    def __post_init__(self) -> None:
        if not self.right <= self.asked <= self.items:
            raise InputError("a score does not add up")
        if self.recent.strip("01") or len(self.recent) > RECENT:
            raise InputError(f"recent is not up to {RECENT} ones and zeros")

    def add(self, *, right: bool, ms: float, items: int) -> None:
        self.asked += 1
        self.right += right
        self.ms += round(ms)
        self.items += items
        self.recent = f"{self.recent}{right:d}"[-RECENT:]
