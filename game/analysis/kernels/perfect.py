"""Chooses the play of highest value for every set of cards, in place of a chart's."""

from game.analysis.kernels.hands import (
    ACTIONS,
    MAX_CHOICE_SETS,
    MAX_CONTEXTS,
    MAX_SHAPES,
    STAND,
    UNSPLIT,
    action_values,
    bust_value,
    choice_set,
    hand_shape,
    hand_values,
    mark_reached,
    plays,
    stood,
    value_actions,
)
from game.analysis.kernels.removals import HAND_COUNT, MAX_HANDS, hand_removal, totals
from game.wasm.subset import floats, inline, int8s

TIE = 1e-14
"""Rounding error must not break a tie. Standing goes before hitting, and that before doubling."""

is_legal = int8s(MAX_CHOICE_SETS * ACTIONS)
bust_values = floats(MAX_HANDS)
"""What each unsplit hand's `action_values` are relative to."""
plays_like = int8s(MAX_CONTEXTS)
"""By context: the one whose values choose its plays, which has the same stake."""


def choose_plays(slot: int, contexts: int) -> None:
    """A split hand takes the action, of those that it may, that is best for its cards unsplit."""
    for hand in range(totals[HAND_COUNT] - 1, -1, -1):
        bust_values[hand] = bust_value(slot, hand_removal[hand], UNSPLIT)
        for context in range(contexts):
            at = context * MAX_HANDS + hand
            if plays_like[context] != context:
                plays[at] = _best_action(hand, context)
            elif stood[context * MAX_SHAPES + hand_shape[hand]]:
                value_actions(slot, hand, hand_removal[hand], context)
                plays[at] = _best_action(hand, context)
                hand_values[at] = action_values[at * ACTIONS + plays[at]]
    mark_reached(contexts)


@inline
def _best_action(hand: int, context: int) -> int:
    choices = choice_set[context * MAX_SHAPES + hand_shape[hand]]
    if not choices:
        return STAND
    best = STAND
    values = (plays_like[context] * MAX_HANDS + hand) * ACTIONS
    for action in range(STAND + 1, ACTIONS):
        gain = action_values[values + action] - action_values[values + best]
        if is_legal[choices * ACTIONS + action] and gain > TIE:
            best = action
    return best
