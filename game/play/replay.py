"""Rounds from known cards: a record played again, a script, or a policy's answers."""

from collections.abc import Callable, Iterable, Iterator

from game.core.actions import Action
from game.core.cards import Card
from game.core.errors import IllegalMoveError, OutOfCardsError
from game.core.wording import listed
from game.play.advice import advise
from game.play.round import Need, Round, RoundRecord
from game.strategy.chart import Chart

Policy = Callable[[Round], Action]


def replay(record: RoundRecord, others: Chart | None = None) -> Round:
    """Rebuild a round as far as its record goes. Unused cards are fine; unused actions are not.

    Given a chart for the `others`, the record's actions are the user's alone.
    """
    round_, cards = record.new_round(), iter(record.cards)
    _deal_from(round_, cards, others)
    for number, action in enumerate(record.actions, 1):
        if round_.needs is Need.CARD:
            raise _too_few_cards(round_)
        if round_.needs is Need.NOTHING:
            raise IllegalMoveError(f"Action {number} ({action}) is left over: the round is over.")
        try:
            round_.act(action)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"Action {number}: {error}") from None
        _deal_from(round_, cards, others)
    return round_


def play_script(record: RoundRecord, others: Chart | None = None) -> Round:
    """Play a record that must reach the end of its round."""
    round_ = replay(record, others)
    if round_.needs is Need.CARD:
        raise _too_few_cards(round_)
    if round_.needs is Need.RULING:
        raise IllegalMoveError("The round lacks its verdicts.")
    if round_.needs is Need.DECISION:
        raise IllegalMoveError(
            f"Action {len(record.actions) + 1} is missing: "
            f"the choices are {listed(round_.legal, 'and')}."
        )
    return round_


def play_out(
    round_: Round, cards: Iterable[Card], policy: Policy, others: Chart | None = None
) -> Round:
    """Finish a round with these cards. The policy decides for all but those who have a chart."""
    remaining = iter(cards)
    _deal_from(round_, remaining, others)
    while round_.needs is Need.DECISION:
        round_.act(policy(round_))
        _deal_from(round_, remaining, others)
    if round_.needs is Need.CARD:
        raise _too_few_cards(round_)
    return round_


def _deal_from(round_: Round, cards: Iterator[Card], others: Chart | None) -> None:
    while True:
        if round_.needs is Need.CARD and (card := next(cards, None)) is not None:
            round_.deal(card)
        elif others and round_.legal and not round_.is_own_turn:
            round_.act(advise(others, round_).action)
        else:
            return


def _too_few_cards(round_: Round) -> OutOfCardsError:
    return OutOfCardsError(f"Too few cards: card {len(round_.record().cards) + 1} is missing.")
