"""Generated indices in the page: finding them, waiting for them, and the Indices view."""

import json
import re
from dataclasses import replace

from game.app.counting.count_drill import CountDrill
from game.app.counting.counter_editor import CounterEditor
from game.app.counting.generated import GeneratedIndices
from game.app.counting.index_card import card_markup
from game.app.counting.index_sheet import IndexSheet, instead_text, worth_text
from game.app.edge import analysis_service
from game.app.edge.edge import Edge
from game.app.edge.questions import EdgeQuestion, IndexSetQuestion, read_questions
from game.app.stake import Stake
from game.app.table.hints import counted_hint_for
from game.core.rules import BOOK
from game.strategy.counter import stock_counter
from game.strategy.counting import CountSystem
from game.strategy.indices import Index
from game.strategy.stock_indices import PUBLISHED_COUNTER
from game.training.wagers import RampBets
from tests.app.driving import answered, paint, play, refusal, run, saved, set_rules, stacked, tab
from tests.app.test_coach import Seat
from tests.app.test_real_shoe import SIXTEEN
from upcard import generate_indices


def counting(cards=""):
    """Every test is at one table, so that the worker finds one set for them all."""
    return run(stacked(cards, decks=1), "show-count", True)


def viewing():
    app = stacked(decks=1)
    sheet = app.use(IndexSheet)
    return answered(run(app, "tab", "indices")), sheet


def asked(app):
    return read_questions(app.host.transport.alive("analysis")[0].requests[0])[0]


def searching(app, steps=2):
    while not (isinstance(question := asked(app), IndexSetQuestion) and question.steps >= steps):
        app.host.transport.answer()
    return app


def test_nothing_is_asked_or_loaded_while_nobody_counts():
    app = play(stacked("10 10 6 9"))
    app.use(Edge)
    answered(app)
    assert not app.has(GeneratedIndices)
    app.use(GeneratedIndices)
    app.step()
    assert not app.host.transport.answer()


def test_progress_rises_to_the_set_that_a_program_gets():
    app, progress = counting(), []
    while app.host.transport.answer():
        progress.append(app.use(GeneratedIndices).progress)
    assert (progress[:-1], progress[-1]) == (sorted(progress[:-1]), None)
    assert len(set(progress)) > 5
    assert app.counting.at_table.index_count == 20
    assert app.counting.at_table == generate_indices(app.table.rules).fill(stock_counter())


def test_an_edit_is_answered_between_two_steps_and_the_search_goes_on():
    app = paint(searching(counting()))
    app.host.transport.answer()
    app.host.transport.answer()
    assert app.use(Edge).analysis
    assert asked(app).steps == 3


def test_the_worth_of_each_rule_waits_for_the_indices():
    app, kinds = run(searching(counting()), "open-rules"), []
    while not isinstance(asked(app), EdgeQuestion):
        kinds.append(type(asked(app)))
        app.host.transport.answer()
    assert set(kinds) == {IndexSetQuestion}
    assert app.use(GeneratedIndices).progress is None


def test_a_restarted_worker_makes_up_the_steps_that_it_lacks():
    question = asked(searching(counting()))
    analysis_service._finder.cache_clear()
    steps = analysis_service._search_indices(question)
    finder = analysis_service._finder(replace(question, steps=0))
    assert (finder.done, finder.steps) == (2, steps)


def test_a_set_is_for_its_own_table_only_and_is_kept():
    app = answered(counting())
    rules, counter = app.table.rules, app.counting.at_table
    searching(set_rules(app, rules.change(shuffle_after=20)))
    assert app.counting.at_table.indices == ()
    assert set_rules(app, rules.change(max_bet=300)).counting.at_table == counter
    app.host.transport.answer()
    assert (app.counting.at_table, app.host.transport.answer()) == (counter, False)


def test_the_hint_waits_for_the_indices_and_names_a_failure():
    app = play(counting("10 2 2 9"))
    assert app.hint is None
    assert "on their way" in app.missing_indices_text
    app.host.transport.break_down("analysis")
    assert "the analysis stopped" in app.missing_indices_text
    assert app.use(GeneratedIndices).progress is None
    answered(run(app, "retry-analysis"))
    assert (app.hint.by_index, app.missing_indices_text) == (True, "")


def test_tags_that_can_have_no_indices_say_so_and_do_not_hold_up_the_coach():
    app = counting("10 10 9 9 5")
    app.counting.counter = replace(app.counting.counter, system=CountSystem([1] * 10))
    seat = Seat(app).play("hit")
    assert "all alike" in app.missing_indices_text
    assert (seat.coach.sitting.is_priced, seat.coach.sitting.unpriced) == (True, 1)


def test_the_watched_counter_waits_and_then_plays():
    app = run(run(stacked(decks=1), "betting", "count"), "step")
    assert app.table.session.round is None
    assert answered(app).table.session.round is not None


def test_the_coach_judges_later_what_was_played_before_the_indices_came():
    late = Seat(counting(SIXTEEN), alive=False).play("double").wait()
    late.play("hit").wait().press("stand").wait()
    assert late.made == "hit stand"
    prompt = Seat(counting(SIXTEEN)).play("double").play("hit hit")
    assert len(json.dumps(prompt.app.saver.records["sitting"].dump())) < 2000
    assert late.reloaded().coach.sitting == prompt.press("stand").coach.sitting
    assert prompt.coach.sitting.cost


def test_the_coach_warns_of_a_play_made_while_the_indices_are_being_found():
    seat = Seat(counting("10 6 10 10 9"), alive=False).play("hit")
    seat.app.host.clock.advance(30_000)
    assert (seat.made, seat.coach.is_slow) == ("", True)
    seat.alive = True
    assert (seat.settle().made, seat.coach.warning.better) == ("", "stand")


def test_the_drill_starts_on_the_most_valuable_and_widens():
    app, sheet = viewing()
    drill, places = app.use(CountDrill), []
    run(app, "indices-drill")
    ranked = [line.ranked.index for line in sheet.ranking.lines if line.ranked.index]
    for right in range(40):
        question = drill.question
        places.append(ranked.index(question.index) if question.index else 0)
        assert places[-1] < 5 + right
        hint = counted_hint_for(
            drill.base_chart, question.round, app.counting.at_table, question.count
        )
        run(app, "countdrill-play", hint.action)
        assert drill.verdict.right
    assert max(places) > 10


def test_a_published_set_survives_a_reload_and_gives_way_to_the_top_20():
    app, sheet = viewing()
    run(app, "indices-published", "with-fab-4")
    published = replace(PUBLISHED_COUNTER, system=stock_counter().system)
    assert (tab(saved(app).saver.storage).counting.counter, sheet.choice) == (
        published,
        "with-fab-4",
    )
    run(app, "indices-keep", "20")
    assert (app.counting.counter, sheet.choice) == (replace(stock_counter(), generated=20), "20")
    kept = {line.ranked.index for line in sheet.ranking.lines if line.is_kept}
    assert (len(kept), kept) == (20, {None, *app.counting.at_table.indices})
    assert run(run(app, "counter-undo"), "counter-undo").counting.counter == stock_counter()
    app.counting.counter = stock_counter("zen")
    assert "Hi-Lo only" in refusal(app, "indices-published", "with-fab-4")


def test_the_users_own_index_is_marked_and_outlasts_every_choice():
    app, sheet = viewing()
    own = Index(("hard 16", "10"), "stand", 9)
    app.counting.counter = replace(app.counting.counter, indices=(own,))
    for command in (("indices-published", "illustrious-18"), ("indices-keep", "5")):
        assert own in run(app, *command).counting.at_table.indices
    marks = [instead_text(line, app.counting.counter) for line in sheet.ranking.lines]
    assert list(filter(None, marks)) == ["yours: from +9"]
    app.counting.counter = stock_counter()
    app.step()
    assert not app.use(CounterEditor).can_undo


def test_the_chart_on_screen_is_a_choice_that_is_saved():
    app, sheet = viewing()
    run(app, "indices-over", "mine")
    assert (sheet.ranking, asked(app).chart.thaw()) == (None, app.editor.chart)
    assert tab(app.saver.storage).use(GeneratedIndices).chart == app.editor.chart


def test_worth_is_put_into_dollars_an_hour():
    assert worth_text(1.5, Stake(2500, 80)) == "$3.00"
    assert worth_text(0.001, Stake(1000, 100)) == "< $0.01"


def test_the_card_holds_the_bets_and_each_index_in_its_cell():
    own = Index(("hard 16", "10"), "stand", 0), Index(("pair 8", "A"), "split", 7, below=True)
    counter = replace(PUBLISHED_COUNTER, indices=own, leave_below=-1)
    markup = card_markup(RampBets(BOOK.change(max_bet=100), counter, 1000, 1), "")
    rows = [re.findall("<t[hd]>(.*?)</t", row) for row in re.findall("<tr>.*?</tr>", markup)]
    assert rows[2][1:4] == ["\N{MINUS SIGN}2 or less", "\N{MINUS SIGN}1 to +1", "+2"]
    assert ["Bet", "Leave", "$10", "$20", "$40", "$80", "$100"] in rows
    assert rows[-3] == ["Hard 16", *[""] * 8, "0", ""]
    assert rows[-1] == ["Pair 8", *[""] * 9, "&lt; +7"]
