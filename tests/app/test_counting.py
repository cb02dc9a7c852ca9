"""Counting at the table: hints, the count on show, the watched counter, and sitting out."""

import random
from dataclasses import replace

import pytest

from game.app.table.hints import counted_hint_for
from game.app.table.shown_count import counted_view, next_bet_text, shown_count
from game.core.rules import VEGAS, rules_preset
from game.formats.arguments import as_chart
from game.play.events import Shuffled
from game.strategy.betting import betting_system
from game.strategy.chart import CELLS, Cell
from game.strategy.counter import Counter, Ramp
from game.strategy.counting import COUNT_SYSTEMS, count_system
from game.strategy.indices import Index, plays_for
from game.strategy.presets import chart_preset
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import act, advised, paint, play, run, saved, set_rules, stacked, state, tab
from tests.app.host import MemoryStorage

WONGING = replace(PUBLISHED_COUNTER, ramp=Ramp(0, ((1, 2),)))


def test_a_spanish_shoes_count_shows_before_its_first_card():
    app = set_rules(tab(MemoryStorage()), rules_preset("spanish-21"))
    assert shown_count(counted_view(app.table), Counter())[:3] == (-24, -5, 288)
    assert next_bet_text(app.table, Counter(leave_below=-1)).startswith(
        "At true count −5 you would leave even a fresh shoe."
    )


def watching(app, counter):
    advised(app)
    app.counting.counter, app.play.watcher.betting = counter, betting_system("count")
    app.play.watch()
    return app


@pytest.mark.parametrize(
    ("cards", "count", "text", "code"),
    [
        ("10 2 2 9", 3, "Hard 12 against 2: stand (index: true count +3, stand from +3)", "S"),
        ("10 2 2 9", 2, "Hard 12 against 2: hit (index: true count +2, stand from +3)", None),
        ("10 4 2 9", -1, "Hard 12 against 4: hit (index: true count -1, stand from 0)", "H"),
        ("10 5 10 9", 5, "Pair 10 against 5: split (index: true count +5, split from +5)", "P"),
        ("10 10 6 9", 1, "Hard 16 against 10: surrender", "Rs"),
        ("10 10 5 9", 4, "surrender (index: true count +4, surrender from 0)", "Rs"),
        ("10 10 5 9", -1, "hit (index: true count -1, stand from +4, surrender from 0)", "H"),
        ("10 A 9 9", 3, "Insurance: take it (index: true count +3, take it from +3)", None),
        ("10 7 9 9", 9, "Hard 19 against 7: stand", None),
    ],
)
def test_a_hint_names_an_index_only_where_it_decides(cards, count, text, code):
    round_ = play(stacked(cards, surrender="late")).table.decision
    hint = counted_hint_for(chart_preset("basic"), round_, PUBLISHED_COUNTER, count)
    assert hint.text.replace("\N{MINUS SIGN}", "-").endswith(text)
    assert (hint.by_index, hint.code) == ("index" in text, code)


@pytest.mark.parametrize(
    ("rules", "cards", "count", "action"),
    [
        ("book", "6 10 4 9", 4, "hit"),
        ("vegas", "6 10 4 9", 4, "double"),
        ("european", "6 A 5 9", 1, "hit"),
        ("vegas-h17", "6 A 5 9", 0, "double"),
        ("vegas-h17", "10 A 5 9", 0, "surrender"),
    ],
)
def test_a_stock_index_that_does_not_fit_leaves_the_hint_to_the_chart(rules, cards, count, action):
    app = play(tab(query=f"?rules={rules}&cards={cards.replace(' ', ',')}"))
    round_ = (act(app, "decline") if "A" in cards else app).table.decision
    hint = counted_hint_for(as_chart("best", rules), round_, PUBLISHED_COUNTER, count)
    assert (hint.action, hint.by_index) == (action, rules == "vegas")


def test_the_hint_counts_only_if_whoever_has_the_seat_does():
    app = advised(play(stacked("10 10 2 9 4", decks=1), "hit"))
    app.counting.counter = PUBLISHED_COUNTER
    assert app.hint.action == "hit"
    app.settings.count = True
    assert app.hint.text == "Hard 16 against 10: stand (index: true count 0, stand from 0)"
    app.play.watch()
    assert app.hint.action == "hit"
    app.play.watcher.betting = betting_system("count")
    assert app.hint.action == "stand"


@pytest.mark.parametrize("name", COUNT_SYSTEMS)
def test_the_watched_counter_bets_its_ramp_and_plays_its_hints(name):
    rng = random.Random(name)
    indices = tuple(
        Index(cell, play, rng.randint(-4, 4), rng.random() < 0.3)
        for cell in CELLS
        for play in plays_for(cell.hand)
        if rng.random() < 0.3
    )
    ramp = Ramp(0, ((0, 1), (2, 3)))
    counter = Counter(system=count_system(name), ramp=ramp, indices=indices, insurance=1)
    app = tab(MemoryStorage(), "?seed=5&chart=basic")
    set_rules(app, VEGAS.change(decks=2, surrender=rng.choice(["early", "late"])))
    session = watching(app, counter).table.session
    session.bankroll, antes, by_index = 10**7, set(), 0
    app.saver.records.clear()  # Saving after each of a thousand steps would take most of the time.
    while session.rounds_played < 400:
        if round_ := session.open_round:
            hint = app.hint
            run(app, "step")
            assert round_.record().actions[-1] == hint.action
            by_index += hint.by_index
        else:
            said = next_bet_text(app.table, counter)
            run(app, "step")
            antes.add(session.round.ante)
            ending = {0: "sits out.", 1000: "1 base bet.", 3000: "3 base bets."}
            assert said.endswith(ending[session.round.ante])
        app.table.live.show_all()
        assert app.table.live.view.seen == session.seen
    assert antes == {0, 1000, 3000}
    assert by_index > 50


def test_the_watched_counter_plays_the_best_chart_and_waits_for_it():
    app = run(stacked("6 5 5 9 2 2"), "betting", "count")
    app.counting.counter = Counter()
    assert run(app, "step").table.session.round is None
    assert run(advised(app), "step").table.session.round.record().actions == ("double",)


def test_an_edit_governs_the_next_decision_of_a_counter_that_plays_the_users_chart():
    app = watching(stacked("10 7 3 9 2 2"), Counter())
    app.settings.indices_over_mine = True
    run(app, "step")
    run(app, "step")
    paint(app, Cell("hard 15", "7"))
    run(app, "step")
    assert app.table.session.round.record().actions == ("hit", "stand")
    app.counting.counter = Counter(ramp=Ramp(7, ()))
    run(app, "step")
    assert app.table.session.round.ante == 7000


def test_the_count_moves_only_as_cards_are_shown():
    app = stacked("5 6 4 K 2", decks=1)
    app.play.deal()
    app.table.act(app.table.session.round.legal[1])
    live, counts = app.table.live, []
    while live.waiting:
        live.show_next()
        counts.append(shown_count(live.view, app.counting.counter)[:3])
    steps = [(0, 0, 52), (1, 1, 51), (2, 2, 50), (3, 3, 49), (2, 2, 48), (3, 3, 47)]
    assert list(dict.fromkeys(counts)) == steps
    live.view.apply(Shuffled(mid_round=True))
    assert shown_count(live.view, Counter(system=count_system("ko"))) == (0, None, 52, None)


def test_a_round_sat_out_survives_a_reload_a_change_of_seat_and_a_replay():
    storage = MemoryStorage()
    app = watching(stacked("8 A 8 9 3 10 10", storage), WONGING)
    run(app, "step")
    saved(app)
    again = tab(storage)
    assert (again.notices, state(again)) == ({}, state(app))
    assert again.table.live.view.sitting_out
    assert [card.name for card in again.table.live.view.seen] == ["8", "A", "8"]
    act(again, "insure split double stand")
    assert (again.table.session.bankroll, again.table.live.view.balance) == (100_000, 100_000)
    again.play.replay(1)
    again.table.replay.show_all()
    assert again.table.replay.view.sitting_out
    assert play(again).table.session.round.ante == 1000
