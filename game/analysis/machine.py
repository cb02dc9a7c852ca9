"""Loads rules, shoes and charts into the analysis kernels, skipping what is there already."""

from collections.abc import Sequence
from functools import cache

from game.analysis.composition import BLACKJACK_HOLE
from game.analysis.dealer_plan import dealer_plan, outcomes_in_kernel
from game.analysis.kernels import dealer, hands, perfect, removals
from game.analysis.rule_tables import NEXT_SHAPES, RuleTables, rule_tables, settles_as_peeked
from game.analysis.splits import SplitWeights
from game.core.dealer import DEALER_BUST, DealerOutcome, dealer_of, dealer_peeks
from game.core.rules import Rules
from game.strategy.chart import ALL_ROWS, DIGIT_CODES, TOTAL_CODES, Codes, codes_by_row, split_digit
from game.wasm.kernel import Kernel, load

ENTRIES = (
    removals.list_removals,
    dealer.fill_chances,
    hands.classify_hands,
    hands.follow_codes,
    hands.hand_plus,
    hands.value_column,
    hands.value_layer,
    hands.value_split,
    hands.whole_value,
    perfect.choose_plays,
)
SPARE_SLOT = 0
"""The dealer table for a shoe that is used once. Slots 1 to 10 hold those of the up cards."""

_CODE_NUMBERS = {code: number for number, code in enumerate(TOTAL_CODES + DIGIT_CODES)}


class AnalysisMachine:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._filled: dict[int, object] = {}
        self._tables: RuleTables | None = None
        kernel.call(removals.list_removals)
        kernel.write(hands.next_shape, NEXT_SHAPES)
        kernel.call(hands.classify_hands)
        plain, digits = zip(*map(split_digit, _CODE_NUMBERS), strict=True)
        kernel.write(hands.plain_code, map(TOTAL_CODES.index, plain))
        kernel.write(hands.code_digit, [digit or hands.NO_DIGIT for digit in digits])
        self.children = kernel.read(removals.children)

    def set_up(
        self, slot: int, rules: Rules, shoe: tuple[int, ...], up: int, codes: Codes | None
    ) -> None:
        """Make ready to value hands against `up`, which is already out of `shoe`.

        `rules` are as `against` gives them. With no `codes`, play is perfect.
        """
        kernel, tables, peeks = self.kernel, rule_tables(rules), dealer_peeks(rules, up)
        self.set_dealer(slot, rules, shoe, up)
        if tables is not self._tables:
            self._tables = None
            kernel.write(hands.choice_set, tables.choice_set)
            kernel.write(hands.chart_row, tables.chart_row)
            kernel.write(hands.stood, tables.stood)
            kernel.write(hands.surrendered, tables.surrendered)
            kernel.write(hands.doubled, tables.doubled)
            kernel.write(hands.doubles_from, tables.doubles_from)
            kernel.write(hands.goes_on, tables.goes_on)
            kernel.write(perfect.plays_like, tables.plays_like)
            kernel.write(hands.code_actions, tables.code_actions)
            kernel.write(perfect.is_legal, tables.is_legal)
            self._tables = tables
        payoffs, bust_payoffs = tables.payoffs[settles_as_peeked(rules, up)]
        kernel.write(hands.payoffs, payoffs)
        kernel.write(hands.bust_payoffs, bust_payoffs)
        after_peek = [float(peeks)] * hands.ACTIONS
        if rules.surrender == "early":
            after_peek[hands.SURRENDER] = 0
        kernel.write(hands.after_peek, after_peek)
        if codes is None:
            kernel.call(perfect.choose_plays, slot, tables.contexts)
        else:
            # The kernel never reads a pair's row.
            played = codes_by_row(codes)
            kernel.write(hands.codes, [_CODE_NUMBERS.get(played[row], 0) for row in ALL_ROWS])
            kernel.call(hands.follow_codes, tables.contexts)

    def set_split_weights(self, weights: Sequence[SplitWeights], first_pair: int = 1) -> None:
        start = (first_pair - 1) * hands.PAIR_WEIGHTS
        self.kernel.write(hands.split_weights, [w for each in weights for w in each], start)

    def dealer_chances(self, slot: int, rules: Rules, hand: int) -> dict[DealerOutcome, float]:
        removal = self.kernel.read(removals.hand_removal, hand, 1)[0]
        at = slot * dealer.SLOT_SIZE + removal * dealer.OUTCOMES
        row = self.kernel.read(dealer.chances, at, dealer.OUTCOMES)
        chances = dict(zip(outcomes_in_kernel(dealer_of(rules)), row, strict=False))
        chances[DEALER_BUST] = 1 - sum(chances.values())
        return {outcome: chances[outcome] for outcome in dealer_of(rules).outcomes}

    def set_dealer(self, slot: int, rules: Rules, shoe: tuple[int, ...], up: int) -> None:
        kernel, key = self.kernel, (shoe, up, dealer_of(rules))
        kernel.write(dealer.shoe, shoe)
        if self._filled.get(slot) == key:
            return
        self._filled.pop(slot, None)
        plan = dealer_plan(dealer_of(rules), up)
        kernel.write(dealer.level_start, plan.level_start)
        kernel.write(dealer.row_base, plan.row_base)
        kernel.write(dealer.row_end, plan.row_end)
        kernel.write(dealer.term_source, plan.term_source)
        kernel.write(dealer.term_cards, plan.term_cards)
        kernel.write(dealer.last_aces, plan.last_aces)
        kernel.write(dealer.last_draws, plan.last_draws)
        kernel.write(dealer.lanes, plan.lanes)
        kernel.call(dealer.fill_chances, slot, BLACKJACK_HOLE.get(up, 0))
        self._filled[slot] = key


@cache
def compiled_machine() -> AnalysisMachine:
    return AnalysisMachine(load(ENTRIES))
