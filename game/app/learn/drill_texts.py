"""What the strategy drill says about a hand, an answer and the user's progress."""

from collections.abc import Mapping, Sequence

from game.analysis.wording import edge_name, percent
from game.app.learn.drill import RealEdge
from game.app.learn.notes import FOCUSES
from game.app.learn.quiz import GradedPlay
from game.app.stake import Stake
from game.core.actions import DOING, Action, is_free
from game.core.money import format_money
from game.core.totals import FIRST_CARDS
from game.core.wording import listed, sentence
from game.play.round import Round
from game.strategy.chart import UP_CARDS, Cell
from game.training.coach_prices import play_name
from game.training.dealing import DrillQuestion
from game.training.progress import Mastery

MASTERY_NAMES: Mapping[str, str] = {
    Mastery.NEW: "Not asked yet",
    Mastery.MISSED: "Missed",
    Mastery.LEARNING: "Learning",
    Mastery.MASTERED: "Mastered",
    "never": "Cannot arise",
}
FOCUS_NAMES = dict(
    zip(
        FOCUSES,
        (
            "all hands",
            "hard hands",
            "soft hands",
            "pairs",
            "free hands",
            "doubled hands",
            "picked cells",
        ),
        strict=True,
    )
)
_CHARTS = {"mine": "your chart", "best": "the best chart"}
_DOING_AFTER_A_DOUBLE = {**DOING, Action.DOUBLE: "redoubling", Action.SURRENDER: "rescuing"}
_SAME_VALUE = 1e-9
_ROWS_NAMED = 3


def hand_note(question: DrillQuestion) -> str:
    round_ = question.round
    if question.is_before_peek:
        return "Early surrender: the dealer has not peeked yet"
    free = [
        DOING[each] for each in round_.legal if is_free(round_.rules, round_.hand_state(), each)
    ]
    offer = f"{listed(free, 'and')} {'are' if free[1:] else 'is'} free" if free else ""
    return ". ".join(map(sentence, filter(None, (_history(round_), offer))))


def _history(round_: Round) -> str:
    hand = round_.hand_state()
    steps = []
    if hand.hands > 1:
        steps.append(
            f"split into {hand.hands} hands" if hand.stake.paid else "a free hand from a split"
        )
    if hand.size - hand.stake.doubles > FIRST_CARDS:
        steps.append("a hit" if steps else "after a hit")
    if hand.stake.doubles:
        steps.append("doubled twice" if hand.stake.doubles > 1 else "doubled")
    return ", then ".join(steps)


def answer_name(question: DrillQuestion | None, action: Action) -> str:
    """After a double, a surrender is a rescue, and a double a redouble."""
    is_renamed = question and question.stake.doubles and action in question.round.legal
    return play_name(question.round, action) if question and is_renamed else str(action)


def price_text(answer: GradedPlay, values: Mapping[Action, float], bet: int) -> str:
    """What the answer cost against the chart's play, on a bet of `bet` cents."""
    chart, taught = _CHARTS[answer.source], answer.hint.action
    on_bet = f"on a {format_money(bet)} bet"
    doing = _DOING_AFTER_A_DOUBLE if answer.question.stake.doubles else DOING
    loss = values[taught] - values[answer.given]
    best = max(values, key=values.__getitem__)
    why = (
        "The chart may be worth changing here."
        if answer.source == "mine"
        else "A chart has one play for all the hands of a cell."
    )
    if loss < -_SAME_VALUE:
        return (
            f"With these cards your answer is in fact better than {chart}, "
            f"by {_cents(-loss * bet)} {on_bet}. {why}"
        )
    if answer.is_right:
        gap = values[best] - values[taught]
        if gap <= _SAME_VALUE:
            return "No play is worth more with these cards."
        return (
            f"That is {chart}'s play, though with these cards {doing[best]} is worth "
            f"{_cents(gap * bet)} more {on_bet}."
        )
    if loss <= _SAME_VALUE:
        return f"With these cards your answer is worth the same as {chart}'s."
    return f"{doing[answer.given].capitalize()} loses {_cents(loss * bet)} {on_bet}."


def slips(edge: RealEdge, source: str, stake: Stake, share_seen: float) -> tuple[str, str, str]:
    """A title, its figure, and what that rests on."""
    gap = edge.chart_ev - edge.ev
    title = "Your mistakes cost" if gap >= -_SAME_VALUE else f"You beat {_CHARTS[source]} by"
    figure = f"{stake.hourly(abs(gap))} an hour" if abs(gap) > _SAME_VALUE else "nothing so far"
    seen = percent(share_seen, 0) if share_seen >= 0.01 else "under 1%"
    basis = (
        f"At {format_money(stake.cents)} a round. As you really play, the "
        f"{edge_name(edge.ev).lower()} is {percent(abs(edge.ev))}. You have met {seen} of a "
        "table's decisions, and the rest count as right."
    )
    return title, figure, basis


def weak_text(gap: float, stake: Stake) -> str:
    return (
        f"Your chart is weak at this table: it does {stake.hourly(gap)} an hour worse than the "
        f"best, at {format_money(stake.cents)} a round. Some good plays will be marked as missed."
    )


def left_out_text(cells: Sequence[Cell]) -> str:
    if not cells:
        return ""
    rows: dict[str, list[str]] = {}
    for hand, up in cells:
        rows.setdefault(hand, []).append(up)
    names = [
        hand if len(ups) == len(UP_CARDS) else f"{hand} against {', '.join(ups)}"
        for hand, ups in rows.items()
    ]
    which = f": {'; '.join(names)}" if len(names) <= _ROWS_NAMED else ""
    count = "1 cell is" if len(cells) == 1 else f"{len(cells)} cells are"
    return f"{count} left out, which this chart never reaches at this table{which}."


def _cents(cents: float) -> str:
    return format_money(round(cents)) if round(cents) else f"under {format_money(1)}"
