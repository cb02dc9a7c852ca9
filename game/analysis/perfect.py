"""Perfect play under one up card: its value, and the hands in which a chart departs from it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from game.analysis.composition import Composition, blackjack_chance
from game.analysis.kernels import hands, perfect, removals
from game.analysis.machine import AnalysisMachine
from game.analysis.opening import FirstCards, Pair, opening_of
from game.analysis.perfect_report import HandException
from game.analysis.rule_tables import ACTION_NUMBERS, rule_tables
from game.core.actions import Action, legal_actions
from game.core.cards import VALUES, value_name
from game.core.dealer import dealer_peeks
from game.core.hands import HandStake, HandState
from game.core.rules import Rules, against
from game.core.totals import TWENTY_ONE, Total
from game.strategy.chart import Chart
from game.strategy.lookup import look_up

_TIE = 1e-12
Cards = tuple[int, ...]
"""A hand's values, lowest first."""
_Held = tuple[Cards, int]
"""Those, and how often the hand has doubled."""
Values = Mapping[Action, float]


class PerfectColumn:
    """Good until the machine is next used. Values leave out the opening's `peek_value`."""

    def __init__(self, machine: AnalysisMachine, rules: Rules, shoe: Composition, up: int) -> None:
        rules = against(rules, up)
        self.opening = opening = opening_of(rules, shoe, up)
        self._machine, self._rules, self._up = machine, rules, up
        machine.set_up(up, rules, opening.shoe, up, None)
        machine.set_split_weights([pair.weights for pair in opening.pairs])
        first_double = rule_tables(rules).doubles_from[hands.UNSPLIT]
        doubles = range(rules.max_doubles if rules.plays_on_after_a_double else 0)
        size = removals.MAX_HANDS * hands.ACTIONS
        self._unsplit = [
            machine.kernel.read(hands.action_values, context * size, size)
            for context in (hands.UNSPLIT, *(first_double + each for each in doubles))
        ]
        """By how often the hand has doubled."""
        self._busts = machine.kernel.read(perfect.bust_values)
        self._children = machine.children

    def ev(self) -> float:
        """The expected result under this up card, insuring whenever that pays."""
        played = (chance * max(values.values()) for _, _, chance, values in self._first_cards())
        return self.opening.peek_value + self.opening.best_insurance + sum(played)

    def exceptions(self, chart: Chart) -> Iterator[HandException]:
        """Each is worth how often the chart meets it, times what the perfect play gains there."""

        @cache
        def charts_play(hand: HandState) -> Action:
            return look_up(chart, self._rules, hand, self._up).action

        drawing = defaultdict[_Held, float](float)
        decisions = list(self._first_cards())
        while decisions:
            for cards, hand, chance, values in decisions:
                play, doubles = charts_play(hand), hand.stake.doubles
                if max(values.values()) > values[play] + _TIE:
                    yield self._exception((cards, doubles), chance, values, play)
                if play is Action.HIT:
                    drawing[cards, 0] += chance
                elif play is Action.DOUBLE and self._rules.plays_on_after_a_double:
                    drawing[cards, doubles + 1] += chance
            decisions = [self._decision(*each) for each in self._one_card_more(drawing).items()]
            drawing.clear()

    def _first_cards(self) -> Iterator[tuple[Cards, HandState, float, Values]]:
        for start in self.opening.starts:
            if start.chance > 0:
                cards = start.first, start.second
                yield cards, start.hand, start.chance, self._values(cards, start.legal)
        for pair in self.opening.pairs:
            yield from self._pairs(pair, pair.start)

    def _pairs(
        self, pair: Pair, start: FirstCards
    ) -> Iterator[tuple[Cards, HandState, float, Values]]:
        cards, hand = (start.first, start.second), start.hand._replace(pair=start.first)
        for chance, weights in pair.kinds:
            if len(pair.kinds) > 1:
                self._machine.set_split_weights([weights], start.first)
            split = self._machine.kernel.call(hands.value_split, self._up, start.first, False)
            values = {**self._values(cards, start.legal), Action.SPLIT: split / chance}
            yield cards, hand, chance, values

    def _decision(self, held: _Held, chance: float) -> tuple[Cards, HandState, float, Values]:
        (cards, doubles), total = held, Total()
        for value in cards:
            total = total.plus(value)
        hand = HandState(total, len(cards), stake=HandStake(2**doubles, doubles))
        return cards, hand, chance, self._values(cards, legal_actions(self._rules, hand), doubles)

    def _values(self, cards: Cards, legal: tuple[Action, ...], doubles: int = 0) -> Values:
        """A doubled hand's are right only as against each other."""
        number = 0
        for value in cards:
            number = self._children[number * removals.VALUES + value - 1]
        at, bust = number * hands.ACTIONS, self._busts[number]
        return {
            action: self._unsplit[doubles][at + ACTION_NUMBERS[action]] + bust
            for action in legal or (Action.STAND,)
        }

    def _one_card_more(self, drawing: Mapping[_Held, float]) -> dict[_Held, float]:
        """The chance of each hand that these lead to, and that may still have a choice."""
        shoe, reached = self.opening.shoe, defaultdict[_Held, float](float)
        for (cards, doubles), chance in drawing.items():
            for value in VALUES[: max(TWENTY_ONE - 1 - sum(cards), 0)]:
                if left := shoe[value] - cards.count(value):
                    larger = tuple(sorted((*cards, value)))
                    reached[larger, doubles] += chance * left / (shoe[0] - len(cards))
        return reached

    def _exception(self, held: _Held, chance: float, values: Values, play: Action) -> HandException:
        rules, best = self._rules, max(values, key=values.__getitem__)
        cards, doubles = held
        is_early = rules.surrender == "early" and Action.SURRENDER in {best, play} and not doubles
        met = 1.0
        if dealer_peeks(rules, self._up) and not is_early:
            met -= blackjack_chance(self.opening.shoe, self._up, *cards)
        margin, frequency = (values[best] - values[play]) / met, chance * met
        frequency *= self.opening.up_chance
        names = " ".join(map(value_name, sorted(cards, key=lambda value: (value > 1, -value))))
        names += ("", ", doubled", ", doubled twice", ", doubled 3 times")[doubles]
        up = value_name(self._up)
        return HandException(names, up, play, best, margin, frequency, margin * frequency)
