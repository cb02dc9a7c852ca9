"""A trace holds the calls that were really made, and accounts for every offer that was not."""

import sys
from random import Random

import pytest

from game.book import (
    BlackjackGame,
    BlackjackTable,
    CountingPlayer,
    InvalidBet,
    Shoe,
    SimpleBlackjackPlayer,
)
from game.book.calls import PRINTED_LIMIT, Call
from game.book.mirror import CALLBACKS
from game.book.story import Skip, tell
from game.book.trace import Trace
from game.core.rules import BOOK
from game.strategy.chart import Cell
from tests.support.generators import random_chart, random_rules


def traced(cards, kind=SimpleBlackjackPlayer, stake=500, trace=None, **rules):
    table, trace = BlackjackTable(BOOK.change(**rules)), trace or Trace()
    player = kind(table)
    player.stake = stake
    BlackjackGame(Shoe.stacked(cards + " 10" * 8), table).cycle(player, trace)
    return trace


def line_of(method, offset):
    return method.__code__.co_firstlineno + offset


def test_a_split_round_call_by_call():
    trace = traced("8s 7h 8c 10d 3s Kh Qc")
    assert [(str(call), call.bets, call.code) for call in trace.calls] == [
        ("placeBets()", "places Ante $5", None),
        ("split(8♠ 8♣) → Hand", "places Ante $5", "P"),
        ("doubleDown(8♠ 3♠) → True", "raises Ante to $10", "Dh"),
        ("doubleDown(8♣ Q♣) → False", "", "S"),
        ("hit(8♣ Q♣) → False", "", "S"),
        ("win(Ante $10)", "", None),
        ("win(Ante $5)", "", None),
    ]


@pytest.mark.parametrize(
    ("cards", "options", "skipped"),
    [
        ("10 A 9 5", {}, "evenMoney: the hand is not a blackjack"),
        ("A A K 5", {"blackjack_pays": "6:5"}, "evenMoney: blackjack pays 6:5 here"),
        ("10 A 9 5", {"stake": 7}, "insurance: the stake does not cover it"),
        ("10 A 9 K", {}, "split, doubleDown, hit: the dealer has blackjack"),
        ("A 5 K 9", {}, "split, doubleDown, hit: a blackjack needs no decision"),
        ("K 5 Q 9", {}, "split: a pair needs equal ranks here"),
        ("8 5 8 9", {"max_hands": 1}, "split: this table allows no split"),
        ("8 5 8 9 8", {"max_hands": 2}, "split: this table allows 2 hands"),
        ("8 5 8 9", {"stake": 9}, "split, doubleDown: the stake does not cover another bet"),
        ("A 5 A 9 A", {"resplit_aces": False}, "split: aces are split only once here"),
        ("A 5 A 9 5", {"hit_split_aces": False}, "split, doubleDown, hit: a split ace gets only"),
        ("8 5 8 9 3", {"double_after_split": False}, "doubleDown: no double after a split here"),
        ("2 5 3 9 4", {"double_any_cards": False}, "doubleDown: only two cards can double"),
        ("2 5 3 9", {"double_on": "9-11"}, "doubleDown: only hard 9 to 11 can double here"),
        ("2 5 3 9 4", {"surrender": "late"}, "surrender: only the first two cards can surrender"),
        ("2 8 3 9 2 2 3", {"charlie": 5}, "split, doubleDown, hit: 5 cards win here"),
        ("10 8 6 9 5", {}, "split, doubleDown, hit: 21 always stands"),
        ("10 10 9 9", {}, "win, lose: a push calls neither"),
    ],
)
def test_why_an_offer_is_skipped(cards, options, skipped):
    assert f"  skipped {skipped}" in str(traced(cards, **options))


def test_at_any_table_it_lists_the_real_calls_and_changes_no_result():
    heard = []

    def listening(name):
        def method(self, *given):
            heard.append(name)
            return getattr(SimpleBlackjackPlayer, name)(self, *given)

        return method

    names = [*CALLBACKS.values(), "placeBets", "win", "lose"]
    spy, rng = type("Spy", (SimpleBlackjackPlayer,), {n: listening(n) for n in names}), Random(1)
    for seed in range(25):
        rules, trace = random_rules(rng), Trace()
        player, twin = spy(BlackjackTable(rules)), SimpleBlackjackPlayer(BlackjackTable(rules))
        player.chart = random_chart(rng, rules)
        twin.chart = player.chart
        game, plain = (BlackjackGame(Shoe(5, seed=seed), each.table) for each in (player, twin))
        for _ in range(12):
            heard.clear()
            game.cycle(player, trace)
            plain.cycle(twin)
            lines = tell(trace.round, trace.calls)
            assert [line.name for line in lines if isinstance(line, Call)] == heard
            assert player.stake == twin.stake
            skipped = {name for line in lines if isinstance(line, Skip) for name in line.names}
            assert "not recorded" not in str(trace)
            assert {"evenMoney", "insurance"} <= skipped | set(heard)


def test_the_line_that_answered_and_the_cell_only_if_it_was_obeyed(capsys):
    class Contrary(SimpleBlackjackPlayer):
        def hit(self, hand):
            print("I have", hand.value())
            if hand.size() == 2:
                return not super().hit(hand)
            return super().hit(hand)

    first, second = (call for call in traced("10 5 3 9 4", Contrary).calls if call.name == "hit")
    assert (first.line, first.cell, first.printed) == (
        line_of(Contrary.hit, 3),
        None,
        "I have 13\n",
    )
    assert (second.line, second.cell) == (line_of(Contrary.hit, 4), Cell("hard 17", "5"))
    assert capsys.readouterr().out == "I have 13\nI have 17\n"
    assert sys.getprofile() is None


def test_an_error_and_a_refused_answer_are_at_their_calls():
    class Faulty(SimpleBlackjackPlayer):
        def split(self, _hand):
            print("x" * 9999)
            return 1 / 0

        def doubleDown(self, _hand):
            return True

    trace = Trace()
    with pytest.raises(ZeroDivisionError):
        traced("8s 7h 8c 10d", Faulty, trace=trace)
    failed = trace.calls[-1]
    assert (failed.answer, failed.line) == (None, line_of(Faulty.split, 2))
    assert failed.printed == "x" * PRINTED_LIMIT + "…"
    assert str(trace).endswith("! ZeroDivisionError: division by zero")
    assert "10♦" not in str(trace)
    with pytest.raises(InvalidBet):
        traced("8s 7h 3c 10d", Faulty, trace=trace)
    assert [call.name for call in trace.calls] == ["placeBets", "doubleDown"]
    assert trace.calls[-1].error.startswith("InvalidBet: The player's doubleDown returned True")


def test_a_counters_index_is_named():
    calls = traced("2 10 4 9 10", CountingPlayer).calls
    assert calls[0].note == "count 0: 1 base bet"
    stand = calls[-2]
    assert (str(stand.cell), stand.code) == ("hard 16 against 10", "S")
    assert [call.note for call in calls[1:] if call.note] == ["an index, at count 0"] * 2
