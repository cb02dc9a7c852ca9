"""What holds in every round, under random rules and random play."""

from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given

from game.core.actions import Action
from game.core.cards import STANDARD_PACK
from game.core.errors import IllegalMoveError
from game.play.events import Acted, HoleTurned, RoundEnded, Shuffled, shown_card
from game.play.replay import replay
from game.play.round import Need, Round
from tests.support.generators import (
    eventful_cards,
    random_rules,
    random_session,
    random_spots,
    rngs,
)


def states(rng):
    """One random round, as it stands before its first input and after each."""
    rules, bankroll = random_rules(rng), rng.choice((700, 1050, 1400, 2100, 9000))
    round_ = Round(rules, random_spots(rng, rules, bankroll), bankroll)
    cards = iter(eventful_cards(rng, 500, rules.pack))
    yield round_
    while round_.needs is not Need.NOTHING:
        if round_.legal:
            round_.act(rng.choice(round_.legal))
        else:
            round_.deal(next(cards))
        yield round_


def play_round(session, rng):
    events = session.start(random_spots(rng, session.rules, session.bankroll))
    while session.open_round:
        events += session.act(rng.choice(session.open_round.legal))
    return events


@given(rngs)
def test_a_round_resumes_from_its_record_after_any_input(rng):
    for round_ in states(rng):
        assert vars(replay(round_.record())) == vars(round_)


@given(rngs)
def test_an_illegal_input_changes_nothing(rng):
    for round_ in states(rng):
        before = vars(round_.copy())
        for action in set(Action) - set(round_.legal):
            with pytest.raises(IllegalMoveError):
                round_.act(action)
        if round_.needs is not Need.CARD:
            with pytest.raises(IllegalMoveError):
                round_.deal(STANDARD_PACK.cards[0])
        assert vars(round_) == before


@given(rngs)
def test_nothing_public_depends_on_the_hole_card_until_it_is_turned(rng):
    def public(round_):
        return {name: value for name, value in vars(round_).items() if name[0] != "_"}

    for round_ in states(rng):
        record, at = round_.record(), 2 * len(round_.spots) + 1
        if len(record.cards) <= at or any(isinstance(each, HoleTurned) for each in round_.events):
            continue
        for hole in (
            STANDARD_PACK.cards[1],
            STANDARD_PACK.cards[8],
        ):  # A 2 or a 9, which no peek reveals.
            cards = (*record.cards[:at], hole, *record.cards[at + 1 :])
            twin = replay(replace(record, cards=cards))
            assert public(twin) == public(round_)


@given(rngs)
def test_money_and_cards_are_conserved(rng):
    session = random_session(rng)
    for _ in range(15):
        if session.is_broke(session.rules):
            break
        before = session.bankroll
        events = play_round(session, rng)
        round_, shoe, ended = session.round, session.shoe, events[-1]

        spots = [each.spot for each in round_.spots]
        raised = [each.wager for each in events if isinstance(each, Acted) and spots[each.spot].own]
        wagered = sum(spot.wagered for spot in spots if spot.own) + sum(raised)
        assert isinstance(ended, RoundEnded)
        assert wagered == before - round_.uncommitted <= before
        main = ended.insurance_net + sum(hand.net for hand in ended.hands)
        assert ended.net == main + sum(bet.net for spot in ended.spots for bet in spot.side_bets)
        assert -wagered <= ended.net
        assert main <= 2 * wagered
        assert session.bankroll == before + ended.net

        on_felt = round_.shown
        assert sorted(on_felt) == sorted(round_.record().cards)
        assert sorted(on_felt) == sorted(filter(None, map(shown_card, events)))
        assert len(on_felt) == len(shoe.on_table)
        assert sorted(shoe.cards + shoe.on_table + shoe.discards) == sorted(
            session.rules.shoe_cards
        )


@given(rngs)
def test_play_goes_on_when_the_shoe_runs_out(rng):
    session = random_session(rng, random_rules(rng).change(decks=1, decks_cut=0.02))
    session.bankroll, session.shoe.stack = 10**6, []
    events = []
    while Shuffled(mid_round=True) not in events:
        assert session.rounds_played < 500
        events = play_round(session, rng)
    dealt = session.round.record().cards
    assert len(set(dealt)) == len(dealt)
    since = events[events.index(Shuffled(mid_round=True)) :]
    assert session.seen == list(filter(None, map(shown_card, since)))


@given(rngs)
def test_a_copy_of_a_session_deals_the_same_cards(rng):
    session = random_session(rng)
    session.bankroll = 10**6
    play_round(session, rng)
    twin, twin_rng = deepcopy((session, rng))
    for _ in range(5):
        assert play_round(session, rng) == play_round(twin, twin_rng)
