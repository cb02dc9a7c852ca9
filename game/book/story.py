"""Sets a player's recorded calls among the events of their round.

It also says why an offer was not made. The engine decides that; this only puts it into words.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from game.book.calls import Call
from game.book.cards import cardsText
from game.book.mirror import CALLBACKS
from game.core.actions import Action, offers_even_money
from game.core.cards import ACE
from game.core.hands import Ending, is_blackjack, state_of
from game.core.money import format_money
from game.core.payouts import Result, insurance_cost
from game.core.rules import Rules, against
from game.core.totals import FIRST_CARDS, TWENTY_ONE, total_of
from game.play.events import (
    Acted,
    Event,
    HandEnded,
    HoleDealt,
    Peeked,
    RoundEnded,
)
from game.play.round import Need, Phase, Round
from game.play.round_words import (
    card_event_text,
    hand_name,
    held_text,
    is_alone,
    spot_name,
    wager_name,
)
from game.play.spots import PlayerHand, SpotInPlay

_OFFERS = {name: offer for offer, name in CALLBACKS.items()}
_PLAYS = (Action.SPLIT, Action.DOUBLE, Action.HIT)
_PLAYS_ON = (Action.HIT, Action.SPLIT, Action.INSURE, Action.DECLINE)
_OFFER_WORDS = {**CALLBACKS, Action.EVEN_MONEY: "even money"}
_LOSSES = (Result.LOSE, Result.BUST)
_REPORTS = ("win", "lose")
_POOR = "the stake does not cover another bet"
_ONE_CARD = "a split ace gets only one card"


class Happening(NamedTuple):
    text: str


class Skip(NamedTuple):
    names: tuple[str, ...]
    reason: str


Line = Call | Happening | Skip


def tell(
    round_: Round | None,
    calls: Sequence[Call],
    *,
    shown: int | None = None,
    byUser: Collection[int] = (),
    isSettled: bool = True,
) -> list[Line]:
    """The round as far as its first `shown` events, so that nothing is told before it is seen.

    `byUser` holds the number of events before each move that a person made in the player's place.
    `isSettled` is False while a call of `win` or `lose` may yet come.
    """
    lines: list[Line] = [call for call in calls if not call.at]
    if round_:
        limit = len(round_.events) if shown is None else shown
        lines += _Teller(round_, calls, byUser, isSettled).lines(limit)
    return lines


class _Teller:
    """Plays the round again, to see the table as it stood at each call."""

    def __init__(
        self, round_: Round, calls: Sequence[Call], byUser: Collection[int], isSettled: bool
    ) -> None:
        record = round_.record()
        self._now = record.new_round()
        self._cards, self._actions = iter(record.cards), iter(record.actions)
        self._calls, self._byUser, self._isSettled = calls, byUser, isSettled
        self._endsByChoice = self._isBeaten = False

    def lines(self, limit: int) -> Iterator[Line]:
        now = self._now
        while (at := len(now.events)) <= limit:
            calls = [call for call in self._calls if call.at == at]
            if now.needs is Need.NOTHING:
                yield from calls
                yield from self._unreported(calls)
                return
            if now.needs is Need.RULING:
                return
            if now.needs is Need.CARD:
                if (card := next(self._cards, None)) is None:
                    return
                events = now.deal(card)
            else:
                action = next(self._actions, None)
                if now.is_own_turn:
                    yield from self._decision(calls, action, at in self._byUser)
                if action is None:
                    return
                self._endsByChoice = action not in _PLAYS_ON
                events = now.act(action)
            for event in events[: limit - at]:
                yield from self._happening(event)

    def _decision(self, calls: list[Call], action: Action | None, isUsers: bool) -> Iterator[Line]:
        now = self._now
        order = [offer for offer in CALLBACKS if offer in now.legal]
        if now.phase is Phase.PLAY:
            has_surrender = now.rules.surrender != "none" or Action.SURRENDER in now.legal
            order = [Action.SURRENDER, *_PLAYS] if has_surrender else list(_PLAYS)
        place = 0
        for call in calls:
            index = order.index(_OFFERS[call.name])
            if index < place:
                yield Happening("The offers start again, as the chart or the player has changed.")
            passed = (offer for offer in order[place:index] if offer not in now.legal)
            yield from _skips((offer, _whySkipped(offer, now)) for offer in passed)
            yield call
            place = index + 1
        if action is None:
            return
        last = calls[-1] if calls else None
        unasked = [offer for offer in order[place:] if offer in now.legal]
        if isUsers:
            yield Happening(f"You chose to {_verb(action, now)}.")
        elif now.ruling and not (last and last.accepted) and (unasked or not last):
            yield Happening(f"The game chose to {_verb(action, now)}.")
        elif last is None or last.error or (unasked and not last.accepted):
            yield Happening(f"The choice to {_verb(action, now)} was not recorded.")
        elif last.accepted:
            if action is Action.EVEN_MONEY:
                unasked.append(Action.INSURE)
            yield from _skips((offer, f"{last.name} was accepted") for offer in unasked)
        else:
            yield from _skips((offer, _whySkipped(offer, now)) for offer in order[place:])

    def _happening(self, event: Event) -> Iterator[Line]:
        now = self._now
        if text := card_event_text(event, now, cardsText):
            yield Happening(text)
        match event:
            case HoleDealt():
                yield from map(Happening, self._deal())
                yield from _skips(_skippedAtTheDeal(now) if now.own else ())
            case Acted(_, Action.INSURE, cost, at):
                before = now.uncommitted + cost
                later = [each for each in now.spots[at + 1 :] if each.spot.own]
                covered = [each for each in later if insurance_cost(each.spot.ante) <= before]
                yield from _skips(_uninsurable(now, covered))
            case Acted(_, Action.SPLIT | Action.SURRENDER as action, _, at):
                if not now.spots[at].spot.own:
                    yield Happening(f"{spot_name(now, at)} {action}s.")
            case Peeked(blackjack):
                self._isBeaten = blackjack
            case HandEnded(hand, _, at):
                reason = _whyEnded(now.spots[at].hands[hand], isBeaten=self._isBeaten)
                if reason and now.spots[at].spot.own and not self._endsByChoice:
                    reason = _onSpot(reason, now, now.spots[at])
                    yield from _skips((offer, reason) for offer in _PLAYS)
                self._endsByChoice = False
            case RoundEnded():
                yield Happening(" ".join(self._results(event)) or "The player was dealt no hand.")

    def _deal(self) -> Iterator[str]:
        now, up = self._now, cardsText([self._now.up_card])
        if is_alone(now):
            yield f"Dealt {held_text(now.hands[0].cards, cardsText)} against {up}."
            return
        for at, each in enumerate(now.spots):
            bet = f" on {format_money(each.spot.ante)}" if each.spot.own else ""
            yield f"{spot_name(now, at)} is dealt {held_text(each.hands[0].cards, cardsText)}{bet}."
        yield f"Dealer shows {up}."

    def _results(self, ended: RoundEnded) -> Iterator[str]:
        """The player's own. Side bets are left out, as a player places none."""
        now = self._now
        for at, (each, settled) in enumerate(zip(now.spots, ended.spots, strict=True)):
            for index, hand in enumerate(settled.hands if each.spot.own else ()):
                result = hand.note if now.ruling and hand.note else hand.result
                yield f"{hand_name(now, at, index)}: {result}{_gain(hand.net)}."
            if each.insurance:
                gain = format_money(settled.insurance_net, signed=True)
                yield f"{wager_name(now, at, 'insurance')}: {gain}."

    def _unreported(self, calls: list[Call]) -> Iterator[Skip]:
        now, ended = self._now, self._now.events[-1]
        assert isinstance(ended, RoundEnded)
        if not now.staked:
            yield Skip(_REPORTS, "nothing was at stake")
        elif not (any(each.insurance for each in now.own) or any(hand.net for hand in ended.hands)):
            is_free = any(hand.result in _LOSSES for hand in ended.hands)
            yield Skip(_REPORTS, "a free bet costs nothing" if is_free else "a push calls neither")
        elif self._isSettled and not calls:
            yield Skip(_REPORTS, "the seat or the betting system has changed")


def _skips(reasons: Iterable[tuple[Action, str]]) -> Iterator[Skip]:
    for reason, group in groupby(reasons, key=lambda each: each[1]):
        yield Skip(tuple(CALLBACKS[offer] for offer, _ in group), reason)


def _verb(action: Action, round_: Round) -> str:
    if action is Action.DECLINE:
        return f"decline {_OFFER_WORDS[round_.legal[0]]}"
    return "take even money" if action is Action.EVEN_MONEY else action


def _gain(cents: int) -> str:
    return f", {format_money(cents, signed=True)}" if cents else ""


def _skippedAtTheDeal(round_: Round) -> Iterator[tuple[Action, str]]:
    """Which of even money and insurance a round that has just been dealt leaves out, and why."""
    if round_.up_card.rank != ACE:
        for offer in (Action.EVEN_MONEY, Action.INSURE):
            yield offer, "the dealer shows no ace"
        return
    rules, own = round_.rules, round_.own
    if not any(is_blackjack(rules, state_of(rules, each.hands[0].cards)) for each in own):
        yield (
            Action.EVEN_MONEY,
            f"{'no hand is' if len(own) > 1 else 'the hand is not'} a blackjack",
        )
    elif rules.always_wins != "none":
        yield Action.EVEN_MONEY, "a blackjack always wins here"
    elif not offers_even_money(rules):
        yield Action.EVEN_MONEY, f"blackjack pays {rules.blackjack_pays} here"
    yield from _uninsurable(round_, own)


def _uninsurable(round_: Round, spots: Iterable[SpotInPlay]) -> Iterator[tuple[Action, str]]:
    """Which of these spots the stake that is left cannot insure."""
    for each in spots:
        if round_.uncommitted < insurance_cost(each.spot.ante):
            yield Action.INSURE, _onSpot("the stake does not cover it", round_, each)


def _onSpot(reason: str, round_: Round, played: SpotInPlay) -> str:
    """Names the spot, where the player has several."""
    return f"{reason} (seat {played.spot.seat + 1})" if len(round_.own) > 1 else reason


def _whySkipped(offer: Action, round_: Round) -> str:
    """For a surrender, split, double or hit that is not legal at the round's decision."""
    rules, hand = against(round_.rules, round_.up_card.value), round_.hand_state()
    if hand.stake.doubles:
        return _whySkippedAfterADouble(offer, rules, hand.stake.doubles)
    values = {card.value for card in round_.hands[round_.active].cards}
    isAlike = hand.size == FIRST_CARDS and len(values) == 1
    reasons = {
        Action.SURRENDER: [
            (rules.surrender == "none", "no surrender against an ace here"),
            (True, "only the first two cards can surrender"),
        ],
        Action.SPLIT: [
            (isAlike and not hand.pair, "a pair needs equal ranks here"),
            (not hand.pair, "not a pair"),
            (rules.max_hands == 1, "this table allows no split"),
            (hand.hands >= rules.max_hands, f"this table allows {rules.max_hands} hands"),
            (hand.split_ace and not rules.resplit_aces, "aces are split only once here"),
        ],
        Action.DOUBLE: [
            (rules.double_on == "none", "this table allows no double"),
            (hand.split_ace and not rules.hit_split_aces, _ONE_CARD),
            (hand.size > FIRST_CARDS and not rules.double_any_cards, "only two cards can double"),
            (hand.hands > 1 and not rules.double_after_split, "no double after a split here"),
            (hand.can_raise, f"only hard {rules.double_on.replace('-', ' to ')} can double here"),
        ],
        Action.HIT: [(True, _ONE_CARD)],
    }
    return next((reason for holds, reason in reasons[offer] if holds), _POOR)


def _whySkippedAfterADouble(offer: Action, rules: Rules, doubles: int) -> str:
    if offer is not Action.DOUBLE:
        return "the hand has been doubled"
    return _POOR if doubles < rules.max_doubles else "this table allows no further double"


def _whyEnded(hand: PlayerHand, *, isBeaten: bool) -> str | None:
    """Why a hand that ended by itself got no further offer. None where that is plain to see."""
    if isBeaten:
        return "the dealer has blackjack"
    if hand.ending is Ending.BLACKJACK:
        return "a blackjack needs no decision"
    if hand.ending is Ending.CHARLIE:
        return f"{len(hand.cards)} cards win here"
    if hand.ending is Ending.TWENTY_ONE:
        return "any 21 wins here"
    if hand.ending is not Ending.STOOD:
        return None
    return "21 always stands" if total_of(hand.cards).points == TWENTY_ONE else _ONE_CARD
