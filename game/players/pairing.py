"""Plays each of a player's rounds again by a chart, on the same cards.

Only the player deals the shoe down, so it sees what it would see alone. The chart starts each
round from the player's shoe. The cards for the hands and those for the dealer's draw are kept
apart, so that one more hit does not change the dealer's hand: that would only add noise, and the
order in which unseen cards are taken changes no chance.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from operator import itemgetter

from game.analysis.api import position_values
from game.analysis.position import Position
from game.book import BlackjackPlayer
from game.book.seat import Seat
from game.book.trace import Trace
from game.core.actions import Action
from game.core.cards import SUITS, Card
from game.core.rules import Rules
from game.core.shoe import Shoe
from game.core.totals import FIRST_CARDS
from game.formats.chart_csv import write_chart_csv
from game.play.advice import advise
from game.play.round import Need, Phase, Round
from game.play.session import Session
from game.players.comparison import Comparison, Gap, Parting
from game.players.loading import PlayerClass, as_player_class
from game.players.probe import chart_place
from game.players.simulation import ROUNDS, UNLIMITED, play_player, trial_plan
from game.simulation.piece import Piece
from game.simulation.plan import Batch, Plan, Setup
from game.strategy.chart import Chart

_OFFER = Phase.OFFER
_Key = tuple[tuple[int, ...], int, int, Action | None, int, bool]
"""A `Position`, as ranks, without the suits, the order and the other hands."""


def compare_player(
    player_class: PlayerClass | type[BlackjackPlayer],
    table: Setup,
    *,
    rounds: int = ROUNDS,
    seed: int | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Play the player and the chart of `table` on the same cards, round by round.

    `progress` is given the comparison so far after each batch, and ends the run by returning True.
    """
    player = as_player_class(player_class)
    player.check_usual_game()
    plan = trial_plan(table, player.name, rounds, seed, has_stop_rule=player.has_stop_rule)
    name = table.chart_name
    comparison = Comparison(plan, "the chart" if name == "custom" else f"the {name} chart")
    for batch in comparison.batches_left():
        comparison.add(batch, *play_paired(player, plan, batch))
        if progress and progress(comparison) is True:
            break
    return comparison


def play_paired(player_class: PlayerClass, plan: Plan, batch: Batch) -> tuple[Piece, Gap]:
    """The player's own results, as `play_player` gives them, and its gap to its set-up's chart.

    The gap stays empty in a game of the reader's own, which the chart's rounds would not follow.
    """
    setup = plan.setups[0]
    shadow = _Shadow(setup)
    piece = play_player(player_class, plan, setup, batch, partial(_ShadowedSeat, shadow))
    return piece, shadow.finish()


def replay_by_chart(chart: Chart, played: Round, shoe: Shoe, ante: int) -> Round:
    """The chart's round on the cards of `played`. `shoe` is as that left it, and is not changed."""
    cards, drawn = played.record().cards, played.dealer[FIRST_CARDS:]
    rest = _next_cards(shoe)
    for_hands, for_dealer = chain(cards[: len(cards) - len(drawn)], rest), chain(drawn, rest)
    round_ = Round(played.rules, ante, UNLIMITED)
    while (needs := round_.needs) is not Need.NOTHING:
        if needs is Need.DECISION:
            round_.act(advise(chart, round_).action)
        else:
            round_.deal(next(for_dealer if round_.phase is Phase.DEALER else for_hands))
    return round_


def _next_cards(shoe: Shoe) -> Iterator[Card]:
    twin = replace(shoe, cards=shoe.cards.copy(), discards=shoe.discards.copy(), on_table=[])
    while True:
        yield twin.draw()


class _Shadow:
    """Follows the player's rounds, and sums up what the chart would have done instead."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._unit, self._gap = setup, setup.unit, Gap.empty(setup.unit)
        worth = setup.rules.pack.card_worth
        self._ranks = {card: worth(card.value).rank for card in setup.rules.pack.cards}
        self._partings: list[tuple[_Key, Parting]] = []
        """Of the round in play."""
        self._answers: dict[tuple[_Key, tuple[Action, ...]], Action] = {}
        self._parted_rounds: list[tuple[int, list[tuple[_Key, Parting]]]] = []
        self._shoe_rounds: list[tuple[int, int]] = []

    def see_decision(self, round_: Round, action: Action) -> None:
        if not round_.staked:
            return
        key, advised = _key(round_, self._ranks), advise(self._setup.chart, round_).action
        self._gap.is_fickle |= self._answers.setdefault((key, round_.legal), action) is not action
        if action is not advised:
            hand_name = str(chart_place(round_)).replace("_", " ")
            self._partings.append((key, Parting(hand_name, str(action), str(advised))))

    def see_round(self, round_: Round, shoe: Shoe) -> None:
        unit, ante = self._unit, round_.staked
        # With no bet, or too little left for another, the player lacked choices of the chart's.
        most = ante * 2 ** (round_.rules.max_doubles - 1)
        if self._partings or not ante or round_.uncommitted < most:
            charts = replay_by_chart(self._setup.chart, round_, shoe, unit).net
        else:
            charts = round_.net * unit // ante
        self._shoe_rounds.append((round_.net - charts, round_.net - charts * ante // unit))
        self._gap.antes[ante] += 1
        if self._partings:
            self._parted_rounds.append((ante, self._partings))
            self._partings = []

    def finish(self) -> Gap:
        self.end_shoe()
        rules, chart = self._setup.rules, self._setup.chart
        values = _values_known(rules, write_chart_csv(chart))
        # By up card, as the analysis keeps the dealer's table for one at a time.
        keys = {key for _, partings in self._parted_rounds for key, _ in partings}
        for key in sorted(keys - values.keys(), key=itemgetter(1)):
            values[key] = _values(rules, chart, key)
        for ante, partings in self._parted_rounds:
            gain = 0.0
            for key, parting in partings:
                yours, charts = values[key][parting.yours], values[key][parting.charts]
                self._gap.add_parting(parting, (1, yours, charts, ante * (yours - charts)))
                gain += ante * (yours - charts)
            self._gap.add_parted_round(gain)
        return self._gap

    def end_shoe(self) -> None:
        if self._shoe_rounds:
            self._gap.add_shoe(*zip(*self._shoe_rounds, strict=True))
        self._shoe_rounds = []


class _ShadowedSeat(Seat):
    def __init__(self, shadow: _Shadow, player: BlackjackPlayer) -> None:
        super().__init__(player)
        self._shadow = shadow

    def tryRound(self, session: Session, trace: Trace | None = None) -> Round | None:  # noqa: N802
        if session.shoe.is_due(session.rules.shuffle_after):
            self._shadow.end_shoe()
        if round_ := super().tryRound(session, trace):
            self._shadow.see_round(round_, session.shoe)
        return round_

    def _decide(self, session: Session, round_: Round) -> Action:
        action = super()._decide(session, round_)
        self._shadow.see_decision(round_, action)
        return action


def _key(round_: Round, rank_of: Mapping[Card, int]) -> _Key:
    """`rank_of` gives all cards of one value the same rank."""
    hands = round_.hands
    hand = hands[round_.active]
    ranks = [*map(rank_of.__getitem__, hand.cards)]
    # A split hand's first card says what was split, so it stays first.
    ranks[len(hands) > 1 :] = sorted(ranks[len(hands) > 1 :])
    if ranks[0] == ranks[1] and len(ranks) == FIRST_CARDS and not hand.facts.state.pair:
        ranks[1] += 1  # So that two tens are still no pair.
    offer = round_.legal[0] if round_.phase is _OFFER else None
    up, stake = rank_of[round_.dealer[0]], hand.stake
    return tuple(ranks), up, len(hands), offer, stake.doubles, not stake.paid


@lru_cache(maxsize=1)
def _values_known(_rules: Rules, _chart_csv: str) -> dict[_Key, dict[str, float]]:
    """Filled by one batch, and kept for the next."""
    return {}


def _values(rules: Rules, chart: Chart, key: _Key) -> dict[str, float]:
    ranks, up, hands, offer, doubles, free = key
    *cards, up_card = (Card(rank, SUITS[0]) for rank in (*ranks, up))
    position = Position(cards, up_card, hands=hands, offer=offer, doubles=doubles, free=free)
    found = position_values(rules, chart, position).actions
    return {str(action): value for action, value in found.items()}
