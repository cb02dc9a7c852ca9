"""Positions from the table's rounds. They are made of face-up cards alone."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from game.analysis.position import Position
from game.app.edge.real_shoe import earlier_cards
from game.app.hand.entry import HandEntry
from game.app.table.table import Table
from game.core.actions import Action
from game.core.cards import Card
from game.core.errors import InputError
from game.core.rules import Rules
from game.core.totals import FIRST_CARDS
from game.core.wording import plural
from game.play.events import shown_card
from game.play.replay import replay
from game.play.round import Round
from game.play.session import Session


class PastDecision(NamedTuple):
    entry: HandEntry
    played: Action | None = None


class TakenRound(NamedTuple):
    """A round brought from the table, with each of the user's decisions in it."""

    rules: Rules
    decisions: list[PastDecision]
    note: str


def from_table(table: Table) -> TakenRound:
    if table.is_blind:
        raise InputError("No hand is analysed during a practice.")
    if not (round_ := table.decision):
        raise InputError("The table is not waiting for a decision.")
    gone = list(earlier_cards(table.session))
    note = f"From the table, with {_gone_text(gone)}.{_spots_text(round_)}"
    if round_.rules.is_infinite:
        note = "From the table."
    return TakenRound(round_.rules, [PastDecision(_entry(round_, gone))], note)


def from_history(table: Table, number: int) -> TakenRound:
    if not (round_ := dict(table.history()).get(number)):
        raise InputError(f"Round {number} is no longer in the history.")
    if not round_.own:
        raise InputError(f"You were dealt no hand in round {number:,}.")
    gone, record = _gone_before(table.session, round_), round_.record()
    decisions = []
    for at, played in enumerate(record.actions):
        if (then := replay(replace(record, actions=record.actions[:at]))).is_own_turn:
            decisions.append(PastDecision(_entry(then, gone or []), played))
    spots = _spots_text(round_) if decisions else ""
    if not decisions:
        dealt = Position(round_.hands[0].cards[:FIRST_CARDS], round_.up_card)
        decisions.append(PastDecision(HandEntry.of(dealt, gone or [])))
    note = f"From round {number:,}, with {_gone_text(gone or [])}."
    if round_.rules.is_infinite:
        note, spots = f"From round {number:,}.", ""
    elif gone is None:
        note = (
            f"From round {number:,}. The shoe has been shuffled since, so the cards gone "
            "before it are not known. This uses a full shoe."
        )
    return TakenRound(round_.rules, decisions, note + spots)


def _entry(round_: Round, earlier: list[Card]) -> HandEntry:
    """The Hand tab has one spot, so the other spots' cards go among those gone."""
    position = Position.of_round(round_)
    split = [hand for at, hand in enumerate(round_.hands) if at != round_.active]
    own = tuple(card for hand in split for card in hand.cards)
    elsewhere = Counter(position.others) - Counter(own)
    gone = [] if round_.rules.is_infinite else [*earlier, *elsewhere.elements()]
    return HandEntry.of(replace(position, others=own), gone)


def _spots_text(round_: Round) -> str:
    return " The other seats' cards count as gone too." if len(round_.spots) > 1 else ""


def _gone_before(session: Session, wanted: Round) -> list[Card] | None:
    """The cards seen between the shuffle and this round. None if there has been a shuffle since."""
    seen = session.seen
    for round_ in filter(None, (session.open_round, *reversed(session.history))):
        shown = list(filter(None, map(shown_card, round_.events)))
        if seen[-len(shown) :] != shown:
            break
        seen = seen[: -len(shown)]
        if round_ is wanted:
            return seen
    return None


def _gone_text(gone: list[Card]) -> str:
    return f"{plural(len(gone), 'card') if gone else 'no cards'} gone before the deal"
