"""The compiled kernels against their own source, and the room in their arrays."""

import random

import pytest

from game.analysis.column import analyse_column
from game.analysis.composition import Composition
from game.analysis.dealer_plan import dealer_plan
from game.analysis.kernels import dealer, removals
from game.analysis.machine import AnalysisMachine, compiled_machine
from game.analysis.perfect import PerfectColumn
from game.core.cards import VALUES
from game.core.dealer import dealer_of
from game.core.rules import BOOK
from game.wasm.kernel import PlainKernel
from tests.support.generators import random_chart


def test_compiled_and_plain_agree_to_the_last_bit():
    # Plain Python checks every index too. One deck makes some removals impossible.
    rules = BOOK.change(decks=1, surrender="early", peek="ace_and_ten", charlie=6)
    chart = random_chart(random.Random(0))
    for pair in ("pair A", "pair 3", "pair 10"):
        chart[pair, "10"] = "P"
    shoe = Composition.of_table(rules)
    plain, compiled = (
        (
            analyse_column(machine, rules, shoe, 10, chart.column("10")),
            PerfectColumn(machine, rules, shoe, 10).ev(),
        )
        for machine in (AnalysisMachine(PlainKernel()), compiled_machine())
    )
    assert plain == compiled


def test_the_lists_fill_their_arrays_exactly():
    read = compiled_machine().kernel.read
    assert list(read(removals.totals)) == [removals.MAX_HANDS, removals.MAX_REMOVALS]
    assert read(removals.layer_start)[-1] == removals.MAX_STATES


@pytest.mark.parametrize("up", VALUES)
def test_the_largest_plans_fit_the_kernel(up):
    rules = BOOK.change(dealer_hits_soft_17=True, dealer_22_pushes=True)
    plan = dealer_plan(dealer_of(rules), up)
    assert max(plan.last_draws) < dealer.MAX_DRAWS
    assert len(plan.last_draws) <= dealer.MAX_LAST_ROWS
    assert len(plan.row_end) <= dealer.MAX_ROWS
    assert len(plan.term_cards) <= dealer.MAX_TERMS
