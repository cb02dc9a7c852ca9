"""The Hand tab: what is entered, what is asked for and when, and where a position can come from."""

import pytest

from game.analysis.position import Position
from game.app.edge.questions import read_questions
from game.app.hand import hand_texts as texts
from game.app.hand.entry import EXAMPLE, HandEntry, read_cards, write_cards
from game.app.hand.hand_tab import HandTab
from game.app.hand.tags import correlation_rows, fitted_tags
from game.app.saving.visit import Visit
from game.app.sharing import Sharing
from game.core.codec import dump
from game.core.errors import InputError
from game.formats.link import Link, write_link
from game.strategy.chart import Cell
from tests.app.driving import (
    act,
    answered,
    land,
    play,
    refusal,
    run,
    set_rules,
    stacked,
    state,
    tab,
)
from upcard import hand_values, perfect_play


def opened(app=None):
    app = app or stacked(decks=1, shuffle_after=30)
    hand_tab = app.use(HandTab)
    run(app, "tab", "calculator")
    return app, hand_tab


def each(app, command, values):
    for value in values.split():
        run(app, command, value)


def asked(app):
    """The figures that the worker is asked for, a request at a time."""
    (worker,), figures = app.host.transport.alive("analysis"), []
    while worker.requests:
        (question,) = read_questions(worker.requests[0])
        figures.append(type(question).__name__.removesuffix("Question"))
        worker.answer()
    return figures


@pytest.mark.parametrize("text", ["A 10 10", "a,t, 10", "A1010", "A-10+T", "As 10 x 2", "A 10×2 "])
def test_cards_are_read_as_people_type_them(text):
    assert write_cards(read_cards(text)) == "A 10 10"


@pytest.mark.parametrize("text", ["16", "5x", "x4", "5x999999999", "55x2", "five"])
def test_text_that_is_not_cards_is_refused(text):
    with pytest.raises(InputError):
        read_cards(text)


def test_taps_replace_the_example_and_then_build_a_hand():
    app, hand_tab = opened()
    each(app, "calc-card", "10 2 3")
    run(app, "calc-up", "4")
    assert hand_tab.entry == HandEntry("10 2 3", "4")
    run(app, "calc-take-back")
    assert hand_tab.entry.cards == "10 2"
    run(app, "calc-card", "10")
    assert (hand_tab.entry.cards, hand_tab.figures.hand) == ("10", "Choose your second card.")


def test_the_hand_is_asked_for_first_and_no_old_answer_stands_for_a_new_shoe():
    app, hand_tab = opened()
    answered(run(app, "calc-fold", "shoe"))
    run(app, "calc-type-gone", "5x4 K")
    figures = hand_tab.figures
    assert (figures.hand, figures.perfect, figures.chart_ev) == (None, None, None)
    assert asked(app) == ["Hand", "PerfectPlay", "Edge"]
    rules, seen = app.editor.rules, "5 5 5 5 K"
    assert hand_tab.figures.hand == hand_values(rules, "perfect", "10 6", "10", seen=seen)
    assert hand_tab.figures.perfect == perfect_play(rules, seen=seen)
    run(run(app, "tab", "table"), "calc-full-shoe")
    assert asked(app) == []


@pytest.mark.parametrize(
    ("cards", "up", "bet", "play", "margin", "worth"),
    [
        ("10 6", "10", 1000, "Hit", "is $0.07 better than standing, on a $10 bet", "loses $5.70"),
        ("10 6", "10", 10_000, "Hit", "is $0.68 better than standing, on a $100", "loses $56.99"),
        ("A K", "5", 1000, "Blackjack", "nothing to decide", "wins $15 "),
        ("7 7 7", "5", 1000, "Stand", "nothing to decide", "wins"),
    ],
)
def test_it_leads_with_the_play_and_its_gain_in_money(cards, up, bet, play, margin, worth):
    app, hand_tab = opened(tab())
    answered(run(run(app, "calc-type-cards", cards), "calc-up", up))
    asked_about = hand_tab.rules, hand_tab.position, (values := hand_tab.figures.hand)
    assert texts.play_text(*asked_about) == play
    assert margin in texts.margin_text(values, bet)
    assert worth in texts.worth_text(values, bet)
    assert texts.chart_text(app.editor.chart, *asked_about, bet) == ""


def test_it_says_what_the_chart_costs_and_whether_insurance_pays():
    app, hand_tab = opened()
    run(run(app, "calc-type-gone", "2x4 3x4 4x4"), "calc-up", "A")
    values, position = answered(app).use(HandTab).figures.hand, hand_tab.position
    # Of the 37 cards unseen, 15 are tens.
    assert values.insurance == pytest.approx(15 / 37 - 22 / 37 / 2)
    assert texts.insurance_text(values, 1000) == "Take insurance: it wins $1.08 on average."
    run(app, "calc-offer", "insure")
    values, position = answered(app).use(HandTab).figures.hand, hand_tab.position
    assert texts.play_text(hand_tab.rules, position, values) == "Insure"
    assert texts.chart_text(app.editor.chart, hand_tab.rules, position, values, 1000) == (
        "Your chart would decline, which costs $1.08."
    )
    run(app, "calc-up", "9")
    assert hand_tab.position.offer is None


def test_cards_are_counted_as_gone_or_as_left():
    app, hand_tab = opened()
    run(run(app, "calc-type-gone", "K K"), "calc-more", "10")
    assert hand_tab.entry.gone == "10 K×2"
    run(run(app, "calc-counts", "left"), "calc-count-10", "15")
    each(app, "calc-fewer", "1 2 2")
    run(run(app, "calc-more", "3"), "calc-all", "5")
    assert hand_tab.entry.gone == "A 2×2 5×4 K"
    assert " ".join(hand_tab.counts()) == "3 2 4 4 0 4 4 4 4 15"


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("calc-type-gone", "5x5", "holds only 4 of the card 5, not 5"),
        ("calc-type-gone", "6x4", "holds only 4 of the card 6, not 5"),
        ("calc-type-gone", "Ax4 2x4 3x4 4x4 5x4 6x3 7x4 8x4 9x4 10x13", "The shoe is too small"),
        ("calc-type-gone", "5 z", "Cards gone: Unknown card"),
        ("calc-count-5", "9", "The number of 5s gone"),
        ("calc-type-cards", "10 6 K", "bust, with 26"),
        ("calc-type-up", "5 6", "one card, not 2"),
    ],
)
def test_an_impossible_position_says_why_and_stays_as_typed(command, text, message):
    app, hand_tab = opened()
    answered(run(app, command, text))
    assert message in hand_tab.figures.hand
    assert text in (*dump(hand_tab.entry).values(), *hand_tab.counts())


def test_the_folds_are_worked_out_only_once_open():
    app, hand_tab = opened()
    answered(app)
    each(app, "calc-fold", "exceptions removal")
    assert asked(app) == []
    run(app, "calc-fold", "shoe")
    assert asked(app) == ["PerfectPlay", "Edge", "BestChart", "Exceptions", "Removal"]
    figures = hand_tab.figures
    assert ("10 2", "4", "stand", "hit") in [found[:4] for found in figures.exceptions]
    hi_lo, *_, mine = correlation_rows(figures.removal, "−0.5 0.5, 0.5 0.5 0.5 0.5 0 0 0 -0.5")
    assert (mine.title, mine.betting) == ("Your tags", hi_lo.betting)
    with pytest.raises(InputError, match="ten tags"):
        fitted_tags(figures.removal, "1 2")
    each(app, "calc-fold", "exceptions removal best")
    answered(run(app, "calc-all", "5"))
    cell = Cell("hard 16", "10")
    assert (hand_tab.full_shoe_best[cell], hand_tab.figures.best[cell]) == ("H", "S")


def test_the_table_gives_its_decision_and_never_the_hole_card():
    app, hand_tab = opened(stacked("10 9 K 8  8 A 8 5 3"))
    play(app, "stand")
    assert "not waiting" in refusal(app, "calc-table")
    run(play(app), "calc-table")
    assert hand_tab.entry == HandEntry("8 8", "A", "8 9 10 K", offer="insure")
    run(run(app, "act", "decline"), "tab", "table")
    app.step(app.table.shown.show_all)
    run(app, "act", "split").step(app.table.shown.show_all)
    run(app, "calc-table")
    assert hand_tab.entry == HandEntry("8 3", "A", "8 9 10 K", others="8", hands=2)
    assert app.screen.tab == "calculator"


def test_a_past_round_gives_each_decision_with_the_cards_gone_before_it():
    app, hand_tab = opened(stacked("10 9 K 8  10 7 2 K 6  A 5 K 9  9 9 9 9"))
    play(play(play(play(app, "stand"), "hit stand")))
    run(app, "calc-round", "2")
    assert hand_tab.entry == HandEntry("10 2", "7", "8 9 10 K")
    run(app, "calc-decision", "1")
    assert hand_tab.position == Position("10 2 6", "7")
    run(app, "calc-round", "3")
    assert hand_tab.entry == HandEntry("A K", "5", "2 6 7 8 9 10×2 K×2")


def test_a_round_from_an_earlier_shoe_says_so_and_keeps_its_rules():
    app, hand_tab = opened(stacked("10 9 K 8  10 9 K 8"))
    old = play(app, "stand").editor.rules
    play(set_rules(app, old.change(decks=8)), "stand")
    run(app, "calc-round", "1")
    assert (hand_tab.entry.gone, hand_tab.rules) == ("", old)
    assert "not known" in hand_tab.source
    assert run(app, "calc-table-rules").use(HandTab).rules.decks == 8


def test_a_link_carries_the_position_and_leaves_the_visitors_own():
    app, hand_tab = opened()
    run(run(run(app, "calc-type-cards", "8 3"), "calc-hands", "2"), "calc-all", "5")
    app.use(Sharing)
    address = run(app, "share-hand").use(Sharing).offer.address
    visitor, theirs = opened(tab())
    run(visitor, "calc-up", "2").use(Visit)
    before = state(visitor)
    run(visitor, "open-link", address.partition("#")[2])
    assert (theirs.entry, theirs.rules) == (hand_tab.entry, hand_tab.rules)
    run(visitor, "leave-link")
    assert (theirs.entry, state(visitor)) == (HandEntry("10 6", "2"), before)


def test_a_link_with_a_damaged_hand_says_so():
    app, hand_tab = opened()
    editor, hand = app.editor, dump(EXAMPLE) | {"hands": 9}
    app.use(Visit)
    run(app, "open-link", write_link(Link(editor.chart, editor.rules, editor.preset, hand=hand)))
    assert hand_tab.entry == EXAMPLE
    assert "hand was left out" in app.notices["link"].text


def test_at_a_full_table_the_other_spots_cards_are_gone_and_their_decisions_left_out():
    app, hand_tab = opened(stacked("10 8 9 7  6 8 K 10  4 3 10 10"))
    land(run(run(app, "seats", "other you other"), "deal"))
    assert write_cards(Position.of_round(app.table.decision).others) == "10 6 4 9 K"
    run(act(app, "split"), "calc-table")
    assert hand_tab.entry == HandEntry("8 3", "7", "4 6 9 10 K", "8", 2)
    run(act(app, "stand stand"), "calc-round", "1")
    assert [each.played for each in hand_tab.taken.decisions] == ["split", "stand", "stand"]
    assert hand_tab.entry == HandEntry("8 8", "7", "4 6 9 10 K")
