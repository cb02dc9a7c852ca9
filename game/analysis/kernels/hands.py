"""The value of every hand under one column of a chart, and what each other code would change.

A backward pass values the hands of a layer; a forward pass finds how often each is reached. A hand
meets a cell at most once, so reach times the change in value is the exact effect of an edit.

Values are kept relative to that of busting with the same cards gone. An unseen card changes no
chance on average, so the cards that bust a hand then drop out of every sum.

Against the rules' tables, a hand has a *shape*, which is what its cards make, and a *context*,
which is how it was split and doubled. Its *kind* is `context * MAX_SHAPES + shape`.
"""

from game.analysis.kernels.dealer import BLACKJACK, OUTCOMES, SLOT_SIZE, chances, shoe
from game.analysis.kernels.removals import (
    HAND_COUNT,
    MAX_EXTRA,
    MAX_HANDS,
    VALUES,
    children,
    counts,
    hand_removal,
    hand_room,
    layer_of,
    layer_start,
    sizes,
    state_hand,
    state_removal,
    totals,
    with_extra,
)
from game.core.dealer import MAX_OUTCOMES
from game.core.totals import FIRST_CARDS
from game.strategy.chart import ALL_ROWS, DIGIT_CODES, DIGITS, TOTAL_CODES
from game.wasm.subset import floats, inline, int8s, int32s

STAND = 0
HIT = 1
DOUBLE = 2
SURRENDER = 3
ACTIONS = 4

# The contexts of hands that have not doubled. Those of doubled hands are numbered after them.
UNSPLIT = 0
SPLIT = 1
SPLIT_ACE = 2
FREE = 3
"""From here, at a table with free bets, are those two again for a hand that holds only one."""
MAX_CONTEXTS = 15
MAX_SHAPES = 160
MAX_CHOICE_SETS = 16
MAX_FINISHES = 256
ROWS = len(ALL_ROWS)
CODES = len(TOTAL_CODES)
ALL_CODES = CODES + len(DIGIT_CODES)
_HIT_CODE = TOTAL_CODES.index("H")
NO_DIGIT = 99
_SIZES = max(DIGITS) - FIRST_CARDS + 1
"""How many sizes of hand the digits tell apart."""

# The rules, as tables. These are by kind, and hold 0 where there is no such thing.
choice_set = int8s(MAX_CONTEXTS * MAX_SHAPES)
"""Numbers the hand's set of legal actions."""
chart_row = int8s(MAX_CONTEXTS * MAX_SHAPES)
stood = int32s(MAX_CONTEXTS * MAX_SHAPES)
"""The hand's row of `payoffs` if it takes no more cards. Only a kind that can arise has one."""
surrendered = int32s(MAX_CONTEXTS * MAX_SHAPES)
doubled = int8s(MAX_CONTEXTS * MAX_SHAPES)
"""The context that a double leads to."""

bust_payoffs = floats(2 * MAX_CONTEXTS)
"""By context: what a bust hand wins as a rule, and then against the dealer's blackjack."""
doubles_from = int8s(MAX_CONTEXTS)
"""By undoubled context: its doubles lead to the contexts from this entry up to the next one."""
goes_on = int8s(MAX_CONTEXTS)
"""By context: whether any of its hands has a choice."""
next_shape = int32s(MAX_SHAPES * VALUES)
code_actions = int8s(MAX_CHOICE_SETS * CODES)
plain_code = int8s(ALL_CODES)
code_digit = int8s(ALL_CODES)
"""Each code's two parts. Only the plain part has `code_actions`."""
payoffs = floats(MAX_FINISHES * MAX_OUTCOMES)
"""A row ends with what a finished hand wins if the dealer busts, less what a bust hand would.

Before that is what each of the dealer's other outcomes adds.
"""
after_peek = floats(ACTIONS)
"""1 for an action taken after the peek, so never against a dealer's blackjack; else 0."""

# The column, and the chance of each way into it.
codes = int8s(ROWS)
plays = int8s(MAX_CONTEXTS * MAX_HANDS)
"""Each hand's action, at `context * MAX_HANDS + hand`: the column's, or the perfect one."""
opening = floats(VALUES * VALUES)
"""The chance of starting with these two values and playing their total's row."""
pair_hit = floats(VALUES)
pair_doubled = floats(VALUES)
"""The chance of starting with this pair, and of so playing it because the pair's row says to."""
pair_split = int8s(VALUES)
PAIR_WEIGHTS = 4 * MAX_EXTRA
split_weights = floats(VALUES * PAIR_WEIGHTS)
"""For each pair: for paid hands and then free ones, two weights a layer.

They say how much a split hand counts before it draws a card of another value, and how much one
counts that has drawn its own value and stays unsplit.
"""

opening_values = floats(VALUES * VALUES * ACTIONS)
split_values = floats(VALUES)
REAL = 0
PROBE = ROWS
gains = floats(2 * ROWS * ALL_CODES)
"""From row `REAL`, each code's effect. From `PROBE`, its effect if every hand were reached."""
_gains_by_size = floats(2 * ROWS * _SIZES * CODES)
frequencies = floats(ROWS)
action_values = floats(MAX_CONTEXTS * MAX_HANDS * ACTIONS)
hand_values = floats(MAX_CONTEXTS * MAX_HANDS)

hand_shape = int32s(MAX_HANDS)
_nearness = int8s(MAX_CONTEXTS * MAX_HANDS)
"""How near `plays` come to each hand. Most hands are 0, and most passes can leave those out."""
REACHED = 2
ONE_CHANGE_AWAY = 1
EVERY_HAND = -1
_reach = floats(MAX_CONTEXTS * MAX_HANDS)


def classify_hands() -> None:
    for hand in range(totals[HAND_COUNT]):
        for index in range(hand_room[hand]):
            shape = next_shape[hand_shape[hand] * VALUES + index]
            hand_shape[children[hand * VALUES + index]] = shape


@inline
def hand_plus(hand: int, value: int) -> int:
    """The hand after one more card, which must not bust it. Hand 0 is the empty one."""
    return children[hand * VALUES + value - 1]


def value_column(slot: int, with_cells: bool) -> None:
    """Fill `opening_values` and `split_values`; `with_cells`, also `gains` and `frequencies`.

    Without cells, only the pairs that the column splits are valued.
    """
    value_layer(slot, 0, UNSPLIT, EVERY_HAND if with_cells else ONE_CHANGE_AWAY)
    for first in range(VALUES):
        for second in range(first, VALUES):
            hand = hand_plus(hand_plus(0, first + 1), second + 1)
            for action in range(ACTIONS):
                value = whole_value(slot, hand, UNSPLIT, action)
                opening_values[(first * VALUES + second) * ACTIONS + action] = value
    if with_cells:
        _trace_unsplit(slot)
    for pair in range(1, VALUES + 1):
        used = pair_split[pair - 1] != 0
        if used or with_cells:
            split_values[pair - 1] = value_split(slot, pair, used and with_cells)
    if with_cells:
        _sum_gains()


def value_split(slot: int, pair: int, traced: bool) -> float:
    """The weighted value of all the hands that splitting a pair leads to."""
    is_ace = pair == 1
    weights = (pair - 1) * PAIR_WEIGHTS
    paid = _value_halves(slot, pair, SPLIT + is_ace, weights, traced)
    return paid + _value_halves(slot, pair, FREE + is_ace, weights + 2 * MAX_EXTRA, traced)


def _value_halves(slot: int, pair: int, context: int, weights: int, traced: bool) -> float:
    lone = hand_plus(0, pair)
    result = 0.0
    for extra in range(1, MAX_EXTRA + 1):
        layer = layer_of(pair, extra)
        other = split_weights[weights + 2 * (extra - 1)]
        same = split_weights[weights + 2 * (extra - 1) + 1]
        if other == 0 and same == 0:
            continue
        value_layer(slot, layer, context, ONE_CHANGE_AWAY if traced else REACHED)
        per_card = other * _per_card(extra + 1)
        for value in range(1, VALUES + 1):
            hand = hand_plus(lone, value)
            bust = bust_value(slot, with_extra(hand_removal[hand], pair, extra), context)
            weight = same if value == pair else per_card * shoe[value]
            result += weight * (hand_values[context * MAX_HANDS + hand] + bust)
            if traced:
                _reach[context * MAX_HANDS + hand] = weight
        if traced:
            _trace_layer(slot, layer, context, REAL)
    return result


def whole_value(slot: int, hand: int, context: int, action: int) -> float:
    """Of a legal action, once `value_layer` has valued layer 0 for this context."""
    removal = hand_removal[hand]
    return bust_value(slot, removal, context) + action_value(slot, hand, removal, context, action)


def follow_codes(contexts: int) -> None:
    """Fill `plays` from the column."""
    for context in range(contexts):
        for hand in range(totals[HAND_COUNT]):
            kind = context * MAX_SHAPES + hand_shape[hand]
            code = _code_for(codes[chart_row[kind]], sizes[hand_removal[hand]])
            plays[context * MAX_HANDS + hand] = code_actions[choice_set[kind] * CODES + code]
    mark_reached(contexts)


@inline
def _code_for(code: int, size: int) -> int:
    """The plain code that a hand of this many cards plays."""
    return _HIT_CODE if size >= code_digit[code] else plain_code[code]


def mark_reached(contexts: int) -> None:
    """Fill `_nearness` from `plays`. Any first two cards are reached."""
    for at in range(contexts * MAX_HANDS):
        _nearness[at] = 0
    for context in range(doubles_from[0]):
        for first in range(1, VALUES + 1):
            _mark_children(hand_plus(0, first), context, REACHED)
    for context in range(contexts):
        for hand in range(totals[HAND_COUNT]):
            at = context * MAX_HANDS + hand
            near = _nearness[at]
            if near and choice_set[context * MAX_SHAPES + hand_shape[hand]]:
                if context < doubles_from[0]:
                    _mark_children(hand, context, near if plays[at] == HIT else near - 1)
                after_double = doubled[context * MAX_SHAPES + hand_shape[hand]]
                if after_double:
                    _mark_children(hand, after_double, near if plays[at] == DOUBLE else near - 1)


@inline
def _mark_children(hand: int, context: int, near: int) -> None:
    for index in range(hand_room[hand] if near else 0):
        at = context * MAX_HANDS + children[hand * VALUES + index]
        _nearness[at] = max(_nearness[at], near)


def value_layer(slot: int, layer: int, context: int, least: int) -> None:
    """The backward pass: fill `hand_values` for the hands of at `least` this nearness.

    Those that are nearer still get their `action_values` too.
    """
    for each in range(doubles_from[context + 1] - 1, doubles_from[context] - 1, -1):
        _value_context(slot, layer, each, least)
    _value_context(slot, layer, context, least)


def _value_context(slot: int, layer: int, context: int, least: int) -> None:
    for state in range(layer_start[layer + 1] - 1, layer_start[layer] - 1, -1):
        hand = state_hand[state]
        at = context * MAX_HANDS + hand
        if _nearness[at] < least:
            continue
        kind = context * MAX_SHAPES + hand_shape[hand]
        if _nearness[at] > least and choice_set[kind]:
            value_actions(slot, hand, state_removal[state], context)
            hand_values[at] = action_values[at * ACTIONS + plays[at]]
        elif stood[kind]:
            hand_values[at] = action_value(slot, hand, state_removal[state], context, plays[at])


def value_actions(slot: int, hand: int, removal: int, context: int) -> None:
    """Only legal actions get a value."""
    kind = context * MAX_SHAPES + hand_shape[hand]
    own = (context * MAX_HANDS + hand) * ACTIONS
    action_values[own + STAND] = _payoff(stood[kind], slot, removal)
    if context < doubles_from[0]:
        action_values[own + HIT] = _one_more_card(hand, removal, context)
    if doubled[kind]:
        action_values[own + DOUBLE] = _double_value(slot, hand, removal, context, doubled[kind])
    if surrendered[kind]:
        action_values[own + SURRENDER] = _payoff(surrendered[kind], slot, removal)


@inline
def action_value(slot: int, hand: int, removal: int, context: int, action: int) -> float:
    """Relative to `bust_value`. Every larger hand must have been valued already."""
    kind = context * MAX_SHAPES + hand_shape[hand]
    if action == HIT:
        return _one_more_card(hand, removal, context)
    if action == DOUBLE:
        return _double_value(slot, hand, removal, context, doubled[kind])
    return _payoff(stood[kind] if action == STAND else surrendered[kind], slot, removal)


def _double_value(slot: int, hand: int, removal: int, context: int, after_double: int) -> float:
    at_risk = bust_value(slot, removal, after_double) - bust_value(slot, removal, context)
    return at_risk + _one_more_card(hand, removal, after_double)


@inline
def _one_more_card(hand: int, removal: int, context: int) -> float:
    value = 0.0
    for index in range(hand_room[hand]):
        cards = shoe[index + 1] - counts[removal * VALUES + index]
        value += cards * hand_values[context * MAX_HANDS + children[hand * VALUES + index]]
    return value * _per_card(sizes[removal])


@inline
def bust_value(slot: int, removal: int, context: int) -> float:
    blackjack = chances[slot * SLOT_SIZE + removal * OUTCOMES + BLACKJACK]
    return bust_payoffs[2 * context] * (1 - blackjack) + bust_payoffs[2 * context + 1] * blackjack


def _trace_unsplit(slot: int) -> None:
    for at in range(2 * ROWS * _SIZES * CODES):
        _gains_by_size[at] = 0.0
    for row in range(ROWS):
        frequencies[row] = 0.0
    _reach[0] = 1.0
    _trace_layer(slot, 0, UNSPLIT, PROBE)
    for first in range(VALUES):
        lone = hand_plus(0, first + 1)
        for second in range(VALUES):
            _reach[hand_plus(lone, second + 1)] += opening[first * VALUES + second]
        pair = hand_plus(lone, first + 1)
        _pass_on(pair, hand_removal[pair], UNSPLIT, pair_hit[first])
        after_double = doubled[hand_shape[pair]]
        if after_double and goes_on[after_double]:
            _pass_on(pair, hand_removal[pair], after_double, pair_doubled[first])
    _trace_layer(slot, 0, UNSPLIT, REAL)
    if doubles_from[0] > FREE:
        value_layer(slot, 0, FREE, EVERY_HAND)
        _reach[FREE * MAX_HANDS] = 1.0
        _trace_layer(slot, 0, FREE, PROBE)


def _trace_layer(slot: int, layer: int, context: int, sums: int) -> None:
    """The forward pass: spread each hand's `_reach` to the hands that follow, and clear it."""
    _trace_context(slot, layer, context, sums)
    for each in range(doubles_from[context], doubles_from[context + 1]):
        if goes_on[each]:
            _trace_context(slot, layer, each, sums)


def _trace_context(slot: int, layer: int, context: int, sums: int) -> None:
    for state in range(layer_start[layer], layer_start[layer + 1]):
        hand = state_hand[state]
        at = context * MAX_HANDS + hand
        reach = _reach[at]
        if reach == 0:
            continue
        _reach[at] = 0.0
        removal = state_removal[state]
        kind = context * MAX_SHAPES + hand_shape[hand]
        action = plays[at]
        if choice_set[kind]:
            row = chart_row[kind]
            size = min(sizes[hand_removal[hand]] - FIRST_CARDS, _SIZES - 1)
            start = ((sums + row) * _SIZES + size) * CODES
            for code in range(CODES):
                other = code_actions[choice_set[kind] * CODES + code]
                change = action_values[at * ACTIONS + other] - hand_values[at]
                _gains_by_size[start + code] += reach * change
            if sums == REAL:
                blackjack = chances[slot * SLOT_SIZE + removal * OUTCOMES + BLACKJACK]
                peeked = after_peek[action if context == UNSPLIT else STAND]
                frequencies[row] += reach * (1 - peeked * blackjack)
            if doubled[kind] and goes_on[doubled[kind]] and (action == DOUBLE or sums == PROBE):
                _pass_on(hand, removal, doubled[kind], reach)
        if action == HIT or (sums == PROBE and context < doubles_from[0]):
            _pass_on(hand, removal, context, reach)


def _sum_gains() -> None:
    for row in range(2 * ROWS):
        for code in range(ALL_CODES):
            gain = 0.0
            for size in range(_SIZES):
                played = _code_for(code, size + FIRST_CARDS)
                gain += _gains_by_size[(row * _SIZES + size) * CODES + played]
            gains[row * ALL_CODES + code] = gain


@inline
def _pass_on(hand: int, removal: int, context: int, reach: float) -> None:
    per_card = reach * _per_card(sizes[removal])
    for index in range(hand_room[hand]):
        cards = shoe[index + 1] - counts[removal * VALUES + index]
        _reach[context * MAX_HANDS + children[hand * VALUES + index]] += per_card * cards


@inline
def _per_card(removed: int) -> float:
    return 1 / max(shoe[0] - removed, 1)


@inline
def _payoff(row: int, slot: int, removal: int) -> float:
    at = slot * SLOT_SIZE + removal * OUTCOMES
    start = row * MAX_OUTCOMES
    total = payoffs[start + OUTCOMES]
    for outcome in range(OUTCOMES):
        total += chances[at + outcome] * payoffs[start + outcome]
    return total
