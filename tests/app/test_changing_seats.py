"""A bet belongs to its seat, and a link's seats and bets never replace the visitor's."""

from dataclasses import replace
from random import Random

import pytest

from game.app.keymap import KeyPress
from game.app.practice.practice import CasinoPractice
from game.app.saving.visit import Visit
from game.app.seating_form import SeatingForm
from game.app.sharing import make_link
from game.core.rules import BOOK
from game.formats.link import write_link
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, paint, play, run, tab

TEACHERS = ("other", "you", "you", "you")
CARDS = "10 10 10 10 9  9 9 9 9 8"


def bets_by_chair(app):
    return dict(zip(app.table.seating.company.own_chairs, app.play.bet.texts, strict=True))


@pytest.mark.parametrize("query", ["", "?seats=you,other,you"])
def test_a_bet_stays_on_its_chair_under_any_changes_of_seats(query):
    app, rng = tab(query=query), Random(1)
    for dollars in range(11, 311):
        run(app, "bet-spot", rng.randrange(len(app.play.bet.texts)))
        before = bets_by_chair(run(app, "bet", str(dollars)))
        chosen = list(before)[app.play.bet.chosen]
        if rng.random() < 0.2:
            app.run("seats", rng.choice(["you", "you you", "other you other", "other other you"]))
        else:
            app.run("chair", f"{rng.randint(1, 7)} {rng.choice(['you', 'other', 'empty'])}")
        after, first = bets_by_chair(app), before[min(before)]
        assert after == {chair: before.get(chair, first) for chair in after}
        assert app.play.bet.text == str(dollars) or chosen not in after


@pytest.fixture
def pupil():
    app = run(run(tab(), "seats", "you other you"), "others", "mimic")
    run(run(run(run(app, "bet", "30"), "bet-spot", 1), "bet", "5"), "bet-typed")
    app.use(Visit)
    app.use(SeatingForm)
    return app


def table_of(app):
    return " ".join(app.table.seats), app.table.others, app.play.bet.texts


def link(**changes):
    teacher = run(tab(), "seats", " ".join(TEACHERS))
    return write_link(replace(make_link(teacher, cards=CARDS), **changes))


OWN = ("you other you", "mimic", ["30", "5"])


@pytest.mark.parametrize("changes", [{}, {"seats": ()}, {"seats": (), "cards": ()}])
@pytest.mark.parametrize(
    "command", [("deal",), ("bet", "50"), ("chair", "7 other"), ("others", "simple")]
)
def test_nothing_done_at_a_links_table_changes_the_visitors_own(pupil, changes, command):
    run(run(pupil, "open-link", link(rules=BOOK.change(min_bet=25), **changes)), *command)
    assert table_of(tab(pupil.host.storage)) == OWN
    assert table_of(run(pupil, "leave-link")) == OWN


@pytest.mark.parametrize("keep", [paint, lambda app: run(app, "keep-link")])
def test_keeping_a_links_chart_leaves_its_seats_for_this_visit_only(pupil, keep):
    keep(run(pupil, "open-link", link()))
    assert pupil.use(SeatingForm).has_links_seats
    assert table_of(tab(pupil.host.storage)) == OWN
    reloaded = play(tab(pupil.host.storage, pupil.address.query), "stand stand stand")
    assert (reloaded.table.seats, reloaded.table.session.round.net) == (TEACHERS, 9000)
    assert (table_of(run(reloaded, "own-seats")), reloaded.address.query) == (OWN, "")


def test_a_links_seats_are_kept_when_asked(pupil):
    run(paint(run(pupil, "open-link", link())), "keep-seats")
    assert table_of(tab(pupil.host.storage)) == (" ".join(TEACHERS), "basic", ["30"] * 3)
    assert not pupil.use(SeatingForm).has_links_seats


@pytest.mark.parametrize("changes", [{}, {"seats": (), "cards": ()}])
def test_the_visitors_bets_are_fitted_to_rules_that_they_keep(pupil, changes):
    run(run(pupil, "open-link", link(rules=BOOK.change(min_bet=25), **changes)), "keep-link")
    assert table_of(tab(pupil.host.storage)) == (*OWN[:2], ["30", "25"])


def test_opening_an_address_with_higher_limits_saves_no_bet(pupil, monkeypatch):
    monkeypatch.setattr("game.app.address.rules_preset", lambda _: BOOK.change(min_bet=25))
    assert run(tab(pupil.host.storage, "?rules=vegas"), "tab", "lab").play.bet.texts == ["30", "25"]
    assert table_of(tab(pupil.host.storage)) == OWN


def test_a_practice_at_a_link_has_its_own_table_and_the_links_comes_back(pupil):
    pupil.counting.counter = PUBLISHED_COUNTER
    pupil.use(CasinoPractice)
    run(pupil, "open-link", link())
    answered(run(run(pupil, "tab", "practice"), "practice-start"))
    practised, fragment = pupil.table.seats, pupil.use(Visit).fragment
    assert pupil.table.seating.visiting is None
    assert run(pupil, "open-link", fragment).table.seats == practised
    assert run(pupil, "practice-end").table.seats == TEACHERS
    assert table_of(run(pupil, "leave-link")) == OWN


def test_taps_go_round_a_chair_and_pass_over_a_fourth_seat_of_the_users():
    app = tab()

    def tap(chair):
        company = app.table.seating.company
        run(app, "chair", f"{chair} {company.next_sitter(company.chairs[chair - 1])}")
        return app.table.seating.company.chairs[chair - 1]

    assert [tap(1) for _ in range(3)] == ["other", "you", "empty"]
    assert [tap(chair) for chair in (1, 1, 2, 2, 3, 3)][-2:] == ["other", "empty"]


def test_the_settings_come_to_the_table_keep_keys_from_playing_and_close_with_it():
    app = run(tab(), "tab", "lab")
    app.use(SeatingForm)
    run(app, "open-seating")
    assert (app.screen.tab, app.screen.dialogs) == ("table", {"seating-dialog"})
    assert not app.press(KeyPress("Enter"))
    assert not run(app, "tab", "lab").screen.dialogs
