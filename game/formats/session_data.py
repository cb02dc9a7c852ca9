"""How a session is stored. A round is kept as its inputs, and the engine rebuilds it."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from game.core.codec import Data, Via, Whole, dump, load
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.shoe import Shoe
from game.formats.round_data import RoundData, StoredCards
from game.play.replay import play_script, replay
from game.play.round import Need, Round
from game.play.session import HISTORY_LENGTH, Session


class _ShoeData(NamedTuple):
    seed: Whole
    shuffles: Whole
    shuffle_due: bool
    stack: StoredCards
    cards: StoredCards
    on_table: StoredCards
    discards: StoredCards


class _SessionData(NamedTuple):
    rules: list[Rules]
    """The session's own come first. Most rounds share theirs, so each set is stored once."""
    bankroll: Whole
    rounds_played: Whole
    shoe: _ShoeData
    seen: StoredCards
    round: RoundData | None
    history: list[Data]
    """Each is a `RoundData`."""


def _data_of(session: Session) -> _SessionData:
    rules = list(dict.fromkeys([session.rules, *(past.rules for past in session.history)]))
    return _SessionData(
        rules=rules,
        bankroll=session.bankroll,
        rounds_played=session.rounds_played,
        shoe=_ShoeData(*(getattr(session.shoe, name) for name in _ShoeData._fields)),
        seen=tuple(session.seen),
        round=RoundData.of(session.open_round.record(), rules) if session.open_round else None,
        history=[_finished(past, rules.index(past.rules)) for past in session.history],
    )


@lru_cache(maxsize=2 * HISTORY_LENGTH)
def _finished(round_: Round, place_of_rules: int) -> Data:
    """It never changes, and every move saves the whole history."""
    return dict(dump(RoundData.of(round_.record())._replace(rules=place_of_rules)))


def _session_of(data: _SessionData) -> Session:
    if not data.rules:
        raise InputError("it has no rules")
    session = Session(
        rules=data.rules[0],
        shoe=_shoe_of(data.shoe, data.rules[0]),
        bankroll=data.bankroll,
        rounds_played=data.rounds_played,
        seen=list(data.seen),
    )
    for past in data.history:
        session.history.append(play_script(load(RoundData, past).record(data.rules)))
    if data.round:
        round_ = session.round = replay(data.round.record(data.rules))
        fits = (round_.rules, round_.bankroll, round_.ruling) == (
            session.rules,
            session.bankroll,
            None,
        )
        # Cards on the table are never reshuffled, so too many there could starve the round.
        dealt_from_shoe = 0 < len(session.shoe.on_table) <= len(round_.record().cards)
        if not (round_.needs is Need.DECISION and round_.is_own_turn and fits and dealt_from_shoe):
            raise InputError("its round in play does not fit its table")
    elif session.history:
        session.round = session.history[-1]
    return session


def _shoe_of(data: _ShoeData, rules: Rules) -> Shoe:
    held = data.cards + data.on_table + data.discards
    if rules.is_infinite:
        rules.pack.check(held)
    elif (held or not data.shuffle_due) and sorted(held) != sorted(rules.shoe_cards):
        raise InputError("its shoe does not hold whole decks")
    piles = {pile: list(getattr(data, pile)) for pile in ("stack", "cards", "on_table", "discards")}
    return rules.new_shoe(**data._asdict() | piles)


StoredSession = Annotated[Session, Via(_SessionData, _data_of, _session_of)]
