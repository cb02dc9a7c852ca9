"""Grading a practice: what is an error, and of which kind."""

from itertools import product

import pytest

from game.core.cards import parse_cards
from game.core.rules import BOOK
from game.strategy.counter import Counter, Ramp
from game.strategy.counting import ESTIMATES, CountSystem
from game.strategy.presets import chart_preset
from game.training.fair_counts import CountReading, is_fair_true_count
from game.training.practice_sheet import RUNNING, TRUE, ScoreSheet
from game.training.wagers import LEAVE, RampBets, Wager
from tests.support.counters import plain_counter

RULES = BOOK.change(decks=6)
TEN, TWENTY, FORTY, EIGHTY = (Wager((dollars * 100,)) for dollars in (10, 20, 40, 80))


def seen(running, unseen=156):
    """Hi-Lo cards. The usual three decks left make the true count a third of the running count."""
    counted = ["5" if running > 0 else "K"] * abs(running)
    return parse_cards(" ".join(counted + ["8"] * (312 - unseen - len(counted))))


def sheet_for(counter=None):
    return ScoreSheet(RULES, chart_preset("basic"), counter or Counter(), 1000)


def bet(sheet, wager, cards):
    return sheet.grade_bet(RampBets(RULES, sheet.counter, 1000, spots=1), wager, cards)


def test_a_bet_is_right_at_any_count_that_a_fair_look_at_the_tray_gives():
    # +9 over 141 to 171 cards is 3.3 to 2.7; +10 is 3.7 to 3.04.
    graded = [bool(bet(sheet_for(), wager, seen(9))) for wager in (TEN, TWENTY, FORTY, EIGHTY)]
    assert graded == [True, False, False, True]
    assert bet(sheet_for(), TWENTY, seen(10)).planned == "$40"


@pytest.mark.parametrize(
    ("running", "given", "is_right"),
    [(10, 3, True), (10, 3.5, True), (11, 4, True), (10, 5, False), (10, 2, False), (-4, -2, True)],
)
def test_a_true_count_allows_for_judging_and_rounding(running, given, is_right):
    assert sheet_for().grade_answer(TRUE, given, seen(running), is_told=False).is_right is is_right


@pytest.mark.parametrize(
    ("question", "given", "kind"),
    [
        (RUNNING, 1, "betting"),
        (RUNNING, 10, "counting"),
        (RUNNING, 20, "counting"),
        (RUNNING, 4, "betting"),
        (RUNNING, -8, "betting"),
        (RUNNING, None, "counting"),
        (TRUE, 3, "counting"),
        (TRUE, 0, "betting"),
    ],
)
def test_the_next_answer_says_whether_a_bet_followed_a_wrong_count(question, given, kind):
    sheet = sheet_for()
    slip = bet(sheet, FORTY, seen(1))
    sheet.grade_answer(question, given, seen(1), is_told=False)
    assert slip.kind == kind


@pytest.mark.parametrize("given", [30, None])
def test_no_later_answer_excuses_a_bet_made_while_the_count_was_known(given):
    sheet = sheet_for()
    first = bet(sheet, FORTY, [])
    sheet.rounds = 1
    sheet.grade_answer(RUNNING, given, seen(1), is_told=True)
    second = bet(sheet, FORTY, seen(1))
    sheet.rounds = 2
    third = bet(sheet, FORTY, seen(1, 150))
    sheet.rounds = 3
    sheet.grade_answer(RUNNING, given, seen(1, 144), is_told=True)
    assert [first.kind, second.kind, third.kind] == ["betting", "betting", "counting"]


@pytest.mark.parametrize(("later", "kind"), [(1, "betting"), (6, "betting"), (30, "counting")])
def test_a_later_bet_shows_that_the_count_was_not_yet_far_out(later, kind):
    """Each is the ramp's bet for the real count. The top one would suit a higher count too."""
    sheet = sheet_for()
    slip = bet(sheet, EIGHTY, seen(1))
    right = RampBets(RULES, sheet.counter, 1000, spots=1).at(later // 3)
    assert bet(sheet, right, seen(later)) is None
    sheet.grade_answer(RUNNING, later + 20, seen(later), is_told=False)
    assert slip.kind == kind


@pytest.mark.parametrize("estimate", ESTIMATES)
@pytest.mark.parametrize("decks", [1, 2, 6])
def test_the_true_count_is_right_by_whichever_estimate_is_nearest(decks, estimate):
    system, unit = CountSystem(estimate=estimate), ESTIMATES[estimate]
    rules = BOOK.change(decks=decks)
    for unseen, running in product(range(unit, 52 * decks), (-9, 7)):
        for cards in {unseen // unit * unit, -(-unseen // unit) * unit}:
            if 2 * abs(cards - unseen) <= unit:
                for given in (52 * running // cards, round(104 * running / cards) / 2):
                    assert is_fair_true_count(system, rules, CountReading(running, unseen), given)


def test_a_wrong_true_count_stands_for_every_running_count_that_gives_it():
    # The user believed +10, which is +2 over five decks, and then +9, which floors to +1.
    sheet = sheet_for()
    slip = bet(sheet, TWENTY, seen(-3, 260))
    sheet.grade_answer(TRUE, 1, seen(-3, 250), is_told=False)
    assert slip.kind == "counting"


def test_a_bet_that_no_count_explains_is_a_betting_error():
    sheet = sheet_for()
    slip = bet(sheet, Wager((3700,)), seen(1))
    sheet.grade_answer(RUNNING, None, seen(1), is_told=True)
    assert slip.kind == "betting"


def test_a_drift_lasts_until_the_shuffle_or_until_the_count_is_told():
    sheet = sheet_for()
    sheet.grade_answer(RUNNING, 10, seen(1), is_told=False)
    assert bet(sheet, FORTY, seen(1)).kind == "counting"
    assert bet(sheet, TEN, seen(1)) is None
    sheet.follow_shoe(2)
    earlier = bet(sheet, FORTY, seen(1))
    sheet.follow_shoe(3)
    sheet.grade_answer(RUNNING, 10, seen(1), is_told=True)
    assert (earlier.kind, bet(sheet, FORTY, seen(1)).kind) == ("betting", "betting")


def test_a_ramp_in_money_leaves_sits_out_spreads_and_keeps_within_the_limits():
    ramp = Ramp(0, [(1, 1), (3, 100)], hands=[None, 1, 2])
    bets = RampBets(RULES, Counter(ramp=ramp, leave_below=-1), 1000, spots=2)
    assert list(map(str, bets.choices())) == ["leave the shoe", "sit out", "$10", "2 × $500"]
    assert RampBets(RULES, bets.counter, 1000, 2, bankroll=70000).at(3) == Wager((50000,))


def test_leaving_and_staying_are_priced_against_a_fresh_shoes_first_bet():
    sheet = sheet_for(Counter(leave_below=-1))
    assert bet(sheet, LEAVE, seen(-9)) is None
    assert bet(sheet, TEN, seen(-9)).terms[:2] == (-1000, 1000)
    assert bet(sheet, LEAVE, seen(10)).terms[:2] == (4000, -1000)


def test_an_unbalanced_count_has_no_allowance_as_it_judges_no_decks():
    ko = plain_counter("ko")
    step, cards = ko.ramp.steps[0][0], parse_cards("5") * 30
    at_step = cards[: step - ko.system.start(RULES)]
    assert bet(sheet_for(ko), TWENTY, at_step) is None
    assert bet(sheet_for(ko), TWENTY, at_step[1:]).planned == "$10"
