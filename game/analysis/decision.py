"""The exact value of each legal action for the cards in hand, and the dealer's chances."""

from collections.abc import Sequence

from game.analysis.composition import Composition, blackjack_chance
from game.analysis.kernels import hands
from game.analysis.machine import SPARE_SLOT, AnalysisMachine
from game.analysis.opening import insurance_value
from game.analysis.position import HandValues, Position
from game.analysis.rule_tables import ACTION_NUMBERS, dealt_payoff, rule_tables, settles_as_peeked
from game.analysis.shortage import check_outlasts_dealer, check_outlasts_hand
from game.analysis.splits import SplitKind
from game.core.actions import Action, legal_actions, opening_offers
from game.core.cards import ACE, TEN, Card, value_name
from game.core.dealer import DEALER_BLACKJACK, DealerOutcome, dealer_peeks
from game.core.errors import InputError, check_whole
from game.core.hands import Ending, is_blackjack
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS
from game.core.wording import plural
from game.strategy.chart import Chart
from game.strategy.lookup import look_up


def value_position(
    machine: AnalysisMachine,
    rules: Rules,
    chart: Chart | None,
    position: Position,
    shoe: Composition,
) -> HandValues:
    """With no `chart`, play is perfect afterwards."""
    return _Decision(machine, against(rules, position.up.value), chart, position, shoe).values()


class _Decision:
    def __init__(
        self,
        machine: AnalysisMachine,
        rules: Rules,
        chart: Chart | None,
        position: Position,
        whole: Composition,
    ) -> None:
        self._machine, self._kernel = machine, machine.kernel
        self._rules, self._chart, self._position = rules, chart, position
        self._up = position.up.value
        self._hand = position.hand_state(rules)
        shoe = whole.without(position.up.rank, *(card.rank for card in position.others))
        self._unseen = shoe.without(*(card.rank for card in position.cards))
        self._legal = legal_actions(rules, self._hand) or (Action.STAND,)
        self._contexts = self._find_contexts()
        self._check_possible()
        codes = None if chart is None else chart.column(value_name(self._up))
        # With no other cards out, the edge of this shoe needs the same table.
        self._slot = SPARE_SLOT if position.others else self._up
        machine.set_up(self._slot, rules, shoe.values(), self._up, codes)

    def values(self) -> HandValues:
        rules, offer = self._rules, self._position.offer
        number = self._number(self._position.cards)
        chances = self._machine.dealer_chances(self._slot, rules, number)
        blackjack = chances[DEALER_BLACKJACK]
        peeks = dealer_peeks(rules, self._up)

        undoubled, context = self._contexts
        self._kernel.call(hands.value_layer, self._slot, 0, undoubled, hands.EVERY_HAND)
        legal = self._legal
        values: dict[Action, float] = {
            each: self._kernel.call(
                hands.whole_value, self._slot, number, context, ACTION_NUMBERS[each]
            )
            for each in legal
            if each is not Action.SPLIT
        }
        if Action.SPLIT in legal:
            values[Action.SPLIT] = self._split_value()
        if settles_as_peeked(rules, self._up) and not peeks:
            # Original bets only: the blackjack is still to come, and costs every play the ante.
            values = {action: value + self._beaten(blackjack) for action, value in values.items()}
        insurance = insurance_value(blackjack) if self._up == ACE else None
        if offer:
            values = self._offer_values(offer, values, blackjack)
            return HandValues(values, _named(chances), insurance, is_before_peek=peeks)
        if self._may_surrender_early:
            values = {action: values[action] + self._beaten(blackjack) for action in legal}
            return HandValues(values, _named(chances), insurance, is_before_peek=True)
        if peeks:
            chances[DEALER_BLACKJACK] = 0
            chances = {outcome: chance / (1 - blackjack) for outcome, chance in chances.items()}
            values = {action: value / (1 - blackjack) for action, value in values.items()}
        if Action.SURRENDER in values and not chances[DEALER_BLACKJACK]:
            half = dealt_payoff(rules, Ending.SURRENDERED, dealer_blackjack=False)
            values[Action.SURRENDER] = half * self._hand.stake.paid
        return HandValues({action: values[action] for action in legal}, _named(chances), insurance)

    def _beaten(self, blackjack: float) -> float:
        """What the dealer's blackjacks add where they settle as peeked: the kernel omits it."""
        is_dealt_blackjack = self._hand.hands == 1 and is_blackjack(self._rules, self._hand)
        ending = Ending.BLACKJACK if is_dealt_blackjack else Ending.STOOD
        return blackjack * dealt_payoff(self._rules, ending, dealer_blackjack=True)

    @property
    def _may_surrender_early(self) -> bool:
        """Perfect play must then weigh a surrender against play with the peek still to come."""
        if self._chart is not None or self._position.declined_surrender or self._position.doubles:
            return False
        offers = opening_offers(self._rules, self._hand, self._up)
        return Action.SURRENDER in offers and Action.SURRENDER in self._legal

    def _find_contexts(self) -> tuple[int, int]:
        position = self._position
        if contexts := rule_tables(self._rules).contexts_of(self._hand):
            return contexts
        if position.free:
            raise InputError(
                "Only a split hand at a table with free bets holds just a free bet, "
                "and it has no choice once it has doubled."
            )
        doubles = plural(position.doubles, "double")
        raise InputError(f"These rules cannot lead to {position} after {doubles}.")

    def _check_possible(self) -> None:
        rules, position, unseen = self._rules, self._position, self._unseen
        offer, peeks = position.offer, dealer_peeks(rules, self._up)
        check_whole("The number of hands under these rules", position.hands, 1, rules.max_hands)
        if position.free and all(card.value == TEN for card in position.cards[:FIRST_CARDS]):
            raise InputError("A split of tens is paid for, so this hand cannot hold a free bet.")
        is_opening = (self._hand.size, self._hand.hands) == (FIRST_CARDS, 1)
        if offer and not (is_opening and offer in opening_offers(rules, self._hand, self._up)):
            raise InputError(f"These rules make no offer of {offer} to {position}.")
        actions = self._actions_after_offer() if offer else self._legal
        check_outlasts_hand(rules, self._chart, position, actions, unseen)
        is_after_peek = peeks and not (offer or self._may_surrender_early)
        if is_after_peek and blackjack_chance(unseen.values(), self._up) == 1:
            raise InputError("Every card left gives the dealer blackjack, so no hand is played.")

    def _actions_after_offer(self) -> list[Action]:
        """The chart's one, or else all. A surrender that was declined stays declined."""
        declined = [Action.SURRENDER] if self._position.offer is Action.SURRENDER else []
        if self._chart is None:
            return [action for action in self._legal if action not in declined]
        return [look_up(self._chart, self._rules, self._hand, self._up, declined=declined).action]

    def _offer_values(
        self, offer: Action, values: dict[Action, float], blackjack: float
    ) -> dict[Action, float]:
        """The values of taking and declining an offer, while the dealer may yet have blackjack."""
        rules, chart = self._rules, self._chart
        played = max(values[action] for action in self._actions_after_offer())
        if dealer_peeks(rules, self._up):
            played += self._beaten(blackjack)
        insured = played + insurance_value(blackjack)
        if offer is Action.INSURE:
            return {offer: insured, Action.DECLINE: played}
        if offer is Action.EVEN_MONEY:
            sure = dealt_payoff(rules, Ending.EVEN_MONEY, dealer_blackjack=False)
            insures = insured > played if chart is None else chart.insurance
            return {offer: sure, Action.DECLINE: insured if insures else played}
        half = dealt_payoff(rules, Ending.SURRENDERED, dealer_blackjack=True)
        return {offer: half, Action.DECLINE: played}

    def _split_value(self) -> float:
        """The value of all the hands that come of this one, splitting again whenever allowed."""
        rules, pair, unseen = self._rules, self._hand.pair, self._unseen
        weights = SplitKind.of(rules, self._hand).weights(
            1,
            pairing=unseen.pairing(rules, self._position.cards[0].rank),
            same_value=unseen.values()[pair],
            size=unseen.size,
        )
        self._machine.set_split_weights([weights], pair)
        return self._kernel.call(hands.value_split, self._slot, pair, False)

    def _number(self, cards: Sequence[Card]) -> int:
        number = 0
        for card in cards:
            number = self._kernel.call(hands.hand_plus, number, card.value)
        return number


def _named(chances: dict[DealerOutcome, float]) -> dict[str, float]:
    return {outcome.name: chance for outcome, chance in chances.items()}


def chances_under(
    machine: AnalysisMachine, rules: Rules, up: Card, shoe: Composition
) -> dict[str, float]:
    """With only the up card out of the shoe, and before any peek."""
    unseen = shoe.without(up.rank)
    check_outlasts_dealer(rules, up.value, unseen)
    machine.set_dealer(SPARE_SLOT, rules, unseen.values(), up.value)
    return _named(machine.dealer_chances(SPARE_SLOT, rules, 0))
