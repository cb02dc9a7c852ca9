"""Finds the chart that a reader's player follows, or shows that it follows none.

It is evidence, not proof: a player may differ on a hand that it was not shown.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from game.book import BlackjackPlayer, InsufficientStake
from game.book.calls import OFFER_SWITCHES
from game.book.seat import Seat
from game.core.actions import Action, legal_actions
from game.core.cards import value_name
from game.core.money import CENTS
from game.core.rules import Rules
from game.core.shoe import Shoe
from game.core.wording import plural
from game.formats.chart_data import StoredChart
from game.play.advice import advise
from game.play.events import shown_card
from game.play.round import Phase, Round
from game.play.session import Session
from game.players.errors import hand_text
from game.players.loading import PlayerClass, as_player_class
from game.players.trials import BANKROLL_BETS, trials
from game.strategy.chart import ALL_ROWS, PAIR_ROWS, SWITCHES, UP_CARDS, Cell, Chart, codes_for
from game.strategy.lookup import pair_row, total_row
from game.strategy.presets import chart_preset

_REAL_ROUNDS = 400
_REASONS_GIVEN = 3
_PLAINEST_PAIR_CODES = ("N", "P", "Rp")


@dataclass(frozen=True, slots=True)
class Probe:
    chart: StoredChart | None
    """None if the player goes by more than its total and the up card."""
    reasons: list[str]
    """If there is no chart, sentences that give hands which no chart would play so."""
    varies_bets: bool
    """Whether its bets vary. The chart's edge then leaves out the effect of its betting."""


class _ProbedMove(NamedTuple):
    round: Round
    action: Action
    has_history: bool
    """Whether other cards had been seen before the round."""


def probe(player_class: PlayerClass | type[BlackjackPlayer], rules: Rules) -> Probe:
    """`player_class` is a subclass of `BlackjackPlayer`, or what `load_player` returned."""
    player_class = as_player_class(player_class)
    player_class.check_usual_game()
    outside = random.getstate()
    random.seed(0)
    try:
        answers = list(_stacked_answers(player_class, rules))
        real, antes = _real_answers(player_class, rules)
    finally:
        random.setstate(outside)
    by_place: dict[Cell | str, list[_ProbedMove]] = {}
    for answer in answers + real:
        by_place.setdefault(chart_place(answer.round), []).append(answer)

    # Several codes may fit a cell. Start from the player's own chart, to prefer its codes.
    own = getattr(player_class.create(rules), "chart", None)
    chart = own.copy() if isinstance(own, Chart) else chart_preset("mimic")
    # A pair that is not split plays by another row, so the pairs come last.
    rows = sorted(ALL_ROWS, key=PAIR_ROWS.__contains__)
    cells = (Cell(hand, up) for hand in rows for up in UP_CARDS)
    places = [place for place in (*SWITCHES, *cells) if place in by_place]
    unfit = [place for place in places if not _fit(chart, place, by_place[place])]
    reasons = [_reason(by_place[place]) for place in unfit[:_REASONS_GIVEN]]
    if more := len(unfit) - len(reasons):
        reasons.append(f"It does the like in {plural(more, 'more cell')}.")
    return Probe(None if unfit else chart, reasons, len(antes) > 1)


def _stacked_answers(player_class: PlayerClass, rules: Rules) -> Iterator[_ProbedMove]:
    seat = Seat(player_class.create(rules))
    session = Session(rules=rules, shoe=Shoe(decks=0, seed=0), bankroll=0)
    for round_, earlier in trials(rules):
        session.seen = list(earlier)
        session.round, session.bankroll = None, round_.bankroll
        with player_class.guarding(seat, session):
            # The bet is not used, but a player may rely on `placeBets` to begin a round.
            seat.ante(session)
            session.round = round_
            session.seen += filter(None, map(shown_card, round_.events))
            action = seat.decide(session)
        yield _ProbedMove(round_, action, bool(earlier))


class _RecordingSeat(Seat):
    def __init__(self, player: BlackjackPlayer) -> None:
        super().__init__(player)
        self.answers: list[_ProbedMove] = []

    def _decide(self, session: Session, round_: Round) -> Action:
        action = super()._decide(session, round_)
        self.answers.append(_ProbedMove(round_.copy(), action, has_history=True))
        return action


def _real_answers(player_class: PlayerClass, rules: Rules) -> tuple[list[_ProbedMove], set[int]]:
    """Its answers and antes in a real game, which shows whether it remembers results or cards."""
    seat = _RecordingSeat(player_class.create(rules))
    bankroll = rules.max_bet * CENTS * BANKROLL_BETS
    session = Session(rules=rules, shoe=rules.new_shoe(seed=0), bankroll=bankroll)
    antes = set()
    with player_class.guarding(seat, session), suppress(InsufficientStake):
        for _ in range(_REAL_ROUNDS):
            antes.add(seat.playRound(session).ante)
    return seat.answers, antes


def chart_place(round_: Round) -> Cell | str:
    """The chart's switch for this offer, or else the first cell that a chart would read."""
    if round_.phase is Phase.OFFER and round_.legal[0] in OFFER_SWITCHES:
        return OFFER_SWITCHES[round_.legal[0]]
    hand = round_.hand_state()
    splits = Action.SPLIT in legal_actions(round_.rules, hand)
    row = pair_row(hand.pair) if splits else total_row(hand)
    return Cell(row, value_name(round_.up_card.value))


def _fit(chart: Chart, place: Cell | str, answers: list[_ProbedMove]) -> bool:
    """Set the cell or switch so that the chart gives every one of these answers, if it can."""

    def fits() -> bool:
        return all(advise(chart, each.round).action is each.action for each in answers)

    if isinstance(place, str):
        setattr(chart, place, answers[0].action is not Action.DECLINE)
        return fits()
    if fits():
        return True
    first = _PLAINEST_PAIR_CODES if place.hand in PAIR_ROWS else ()
    for code in dict.fromkeys((*first, *codes_for(place.hand))):
        chart[place] = code
        if fits():
            return True
    return False


def _reason(answers: list[_ProbedMove]) -> str:
    """Describes two answers that no single code gives, for hands as alike as can be found."""
    differing = [pair for pair in combinations(answers, 2) if pair[0].action is not pair[1].action]
    if not differing:
        return f"No code says “{answers[0].action}” with {hand_text(answers[0].round)}."
    one, other = min(
        differing,
        key=lambda pair: (
            not all(each.action in pair[1 - at].round.legal for at, each in enumerate(pair)),
            sum(each.has_history for each in pair),
            _values(pair[0]) != _values(pair[1]),
        ),
    )
    later = ", later in the shoe" if other.has_history else ""
    return (
        f"It says “{one.action}” with {hand_text(one.round)}, "
        f"but “{other.action}” with {hand_text(other.round)}{later}."
    )


def _values(answer: _ProbedMove) -> list[int]:
    return sorted(card.value for card in answer.round.hands[answer.round.active].cards)
