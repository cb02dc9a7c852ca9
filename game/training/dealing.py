"""Deals hands to practise, through the engine and from the table's own decks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from game.analysis.composition import Composition, blackjack_chance
from game.core.actions import Action, offers_early_surrender
from game.core.cards import VALUES, Card
from game.core.hands import HandStake, HandState, is_pair
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS
from game.play.advice import advise
from game.play.round import Phase, Round
from game.strategy.chart import ROWS, Chart, split_digit
from game.training.lessons import Draw, Lesson, Way, lessons_of
from game.training.sentences import Clause, Sentence, SentenceKind

_ANTES_IN_HAND = 40
_TRIES_A_HAND = 5
_HOLE_VALUES = range(2, 10)
"""Hole cards that make no blackjack, so that the round reaches its decision."""
_Hands = Sequence[tuple[str, HandState]]
"""Each with its choice set."""


@dataclass(frozen=True, slots=True)
class DrillQuestion:
    lesson: Lesson
    choices: str
    """The name of the hand's choice set: see `CHOICE_SETS`."""
    round: Round

    @property
    def is_before_peek(self) -> bool:
        """Whether the question comes before the dealer's peek, as it does under early surrender."""
        is_early = offers_early_surrender(self.round.rules, self.lesson.up)
        return is_early and Action.SURRENDER in self.round.legal and not self.stake.doubles

    @property
    def stake(self) -> HandStake:
        return self.round.hand_state().stake

    @property
    def other_cards(self) -> list[Card]:
        """The first card of each other split hand."""
        hands = enumerate(self.round.hands)
        return [hand.cards[0] for at, hand in hands if at != self.round.active]

    def values(self, after_peek: Mapping[Action, float]) -> dict[Action, float]:
        """Each legal action's value at the moment that the question is asked."""
        risk = self._blackjack_chance() if self.is_before_peek else 0.0
        return {
            action: value if action is Action.SURRENDER else (1 - risk) * value - risk
            for action, value in after_peek.items()
        }

    def _blackjack_chance(self) -> float:
        up, held = self.round.up_card, self.round.hands[self.round.active].cards
        shoe = Composition.of_table(self.round.rules).without(up.rank).values()
        return blackjack_chance(shoe, up.value, *(card.value for card in held))


def deal(
    rules: Rules, lesson: Lesson, choices: str, hand: HandState, rng: Random
) -> DrillQuestion | None:
    """Deal a random sequence of cards that leads to `hand`. None if the shoe runs out of one."""
    steps: list[Way] = []
    at: HandState | None = hand
    while at:
        ways = lesson.ways[at]
        steps += rng.choices(ways, [way.chance for way in ways])
        at = steps[-1].before
    try:
        return DrillQuestion(lesson, choices, _play(rules, lesson, steps[::-1], hand, rng))
    except _OutOfCardsError:
        return None


def _deal_insurance(rules: Rules, lesson: Lesson, hand: HandState, rng: Random) -> DrillQuestion:
    """Deal `hand` as the first two cards of a lesson against an ace, and stop at the offer."""
    first = rng.choice([way for way in lesson.ways[hand] if way.before is None])
    return DrillQuestion(lesson, "", _play(rules, lesson, [first], None, rng))


class _OutOfCardsError(Exception):
    pass


def _play(
    rules: Rules, lesson: Lesson, steps: list[Way], last: HandState | None, rng: Random
) -> Round:
    """A round played through `steps` to the hand `last`. Without one, it stops at any offer."""
    ante = rules.min_bet * CENTS
    round_, shoe = Round(rules, ante, _ANTES_IN_HAND * ante), list(rules.shoe_cards)

    def give(draw: Draw, *, to_player: bool = True) -> None:
        held = round_.hands[round_.active].cards
        fitting: list[Card] = [card for card in shoe if card.value == draw.value]
        if to_player and len(held) == 1:
            fitting = [card for card in fitting if is_pair(rules, held[0], card) == draw.pairs]
        if not fitting:
            raise _OutOfCardsError
        shoe.remove(card := rng.choice(fitting))
        round_.deal(card)

    def play_out_hand() -> None:
        """By the chart, and with no further split."""
        place, first = round_.active, round_.hands[round_.active].cards[0]
        give(Draw(rng.choice([value for value in VALUES if value != first.value])))
        while round_.active == place:
            if round_.legal:
                round_.act(advise(lesson.chart, round_).action)
            else:
                round_.deal(shoe.pop(rng.randrange(len(shoe))))

    for own, dealers in zip(steps[0].draws, (lesson.up, rng.choice(_HOLE_VALUES)), strict=True):
        give(own)
        give(Draw(dealers), to_player=False)
    while last and round_.phase is Phase.OFFER:
        round_.act(Action.DECLINE)
    for at, step in enumerate(steps[1:], 1):
        reached = steps[at + 1].before if at + 1 < len(steps) else last
        assert step.action
        round_.act(step.action)
        if step.before and reached and step.before.stake.paid and not reached.stake.paid:
            play_out_hand()  # The money stays on the left, so the free hand comes second.
        give(step.draws[0])
    return round_


class SentenceHands:
    """Deals a few hands for one sentence of a chart. `chart` is as `table_chart` gives it."""

    def __init__(self, rules: Rules, chart: Chart, rng: Random) -> None:
        self._rules, self._chart, self._rng = rules, chart, rng
        self._lessons = lessons_of(rules, chart)

    def deal(self, sentence: Sentence, count: int) -> list[DrillQuestion]:
        """Its plays take turns, and no cell comes twice before the others of its play have come.

        Insurance gets one hand. There are none if no hand leads to the sentence.
        """
        if sentence.kind is SentenceKind.INSURANCE:
            return [self._offer()]
        turns = [cycle(each) for each in map(self._shuffled, sentence.clauses) if each]
        self._rng.shuffle(turns)
        tries = islice(cycle(turns), count * _TRIES_A_HAND)
        questions = list(islice(filter(None, (self._hand(*next(each)) for each in tries)), count))
        self._rng.shuffle(questions)
        return questions

    def _shuffled(self, clause: Clause) -> list[tuple[Lesson, _Hands]]:
        """Each cell's lesson, with those of its hands that make the clause's play."""
        lessons = [self._lessons[cell] for cell in clause.cells if cell in self._lessons]
        found = [(each, hands) for each in lessons if (hands := self._hands(clause, each))]
        self._rng.shuffle(found)
        return found

    def _hands(self, clause: Clause, lesson: Lesson) -> _Hands:
        if lesson.cell.hand not in ROWS:
            return _all_hands(lesson)
        if digit := split_digit(clause.code)[1]:
            return [each for each in _all_hands(lesson) if each[1].size == digit]
        makes_play = (self._chart[lesson.cell][0] == "R") == (clause.code == "R")
        return _dealt(lesson) if makes_play else []

    def _hand(self, lesson: Lesson, hands: _Hands) -> DrillQuestion | None:
        chances = [lesson.hands[choices][hand] for choices, hand in hands]
        return deal(self._rules, lesson, *self._rng.choices(hands, chances)[0], self._rng)

    def _offer(self) -> DrillQuestion:
        lessons = [each for each in self._lessons.values() if each.cell.up == "A" and _dealt(each)]
        lesson = self._rng.choice(lessons)
        return _deal_insurance(self._rules, lesson, _dealt(lesson)[0][1], self._rng)


def _all_hands(lesson: Lesson) -> _Hands:
    return [(choices, hand) for choices, hands in lesson.hands.items() for hand in hands]


def _dealt(lesson: Lesson) -> _Hands:
    """Those that come straight from the deal."""
    return [
        each for each in _all_hands(lesson) if (each[1].size, each[1].hands) == (FIRST_CARDS, 1)
    ]
