"""The Casino guide: the questions, what a doubt costs, the lesson, the card, and what is saved."""

import json
from itertools import product
from random import Random

import pytest

from game.app.edge.questions import odds_rules
from game.app.keymap import KeyPress
from game.app.learn import guide_texts
from game.app.learn.drill import Drill
from game.app.learn.guide import CasinoGuide, GuideLesson
from game.app.learn.guide_texts import headline_of, next_label
from game.app.learn.survey import GAME, PAYOUT, UNSURE, rules_of, topic_named, topics_for
from game.app.saving.backups import make_backup, preview, restore
from game.app.stake import Stake
from game.app.table.hints import hint_for
from game.core.rules import RULE_PRESETS, VEGAS
from game.formats.arguments import as_chart
from game.training.sentences import chart_knowing, sentences_of
from tests.app.driving import answered, paint, refusal, run, saved, tab
from tests.app.host import MemoryStorage
from tests.support.saves import sample
from tests.support.soak import seeds
from upcard import expected_value

ASSUMED = VEGAS.change(dealer_hits_soft_17=True)


def visit(*answers, game="blackjack", storage=None):
    app = tab(storage, "?seed=1&rules=vegas")
    guide = app.use(CasinoGuide)
    run(app, "tab", "casino")
    if answers:
        run(run(app, "casino-ask", "game"), "casino-choose", game)
    for name in answers:
        run(app, "casino-choose", name)
    return app, guide


def go(app, step):
    return answered(run(app, "casino-step", step))


def right_play(guide):
    return hint_for(guide.words.chart, guide.quiz.hand.question.round).action


def finish(app, guide):
    while not guide.quiz.is_over:
        run(app, "casino-answer", right_play(guide))


def headline(guide):
    return headline_of(guide, "Waiting")


def test_the_answers_give_the_table_its_cost_and_the_price_of_6_to_5():
    app, guide = visit("6", "hits", "3:2", "no")
    assert headline(guide).title == "Does the dealer take a hole card?"
    before = app.editor.strategy
    run(run(app, "casino-choose", "yes"), "casino-choose", "tray")
    answered(run(app, "casino-bet", "25"))
    ev = expected_value(ASSUMED, "best")
    assert (guide.table_rules, guide.unsure) == (ASSUMED, [])
    assert headline(guide).figure == f"${-ev * 2500:.2f} an hour"
    price = ev - expected_value(ASSUMED.change(blackjack_pays="6:5"), "best")
    title, text = guide_texts.payout_warning(
        *guide.doubts.about(PAYOUT, guide.notes.answers), Stake(2500)
    )
    assert title == f"Walk past 6 to 5: it costs ${price * 2500:.2f} an hour more"
    assert text.startswith("A $25 blackjack wins $30 at 6 to 5, not $37.50.")
    assert app.editor.strategy is before


def test_not_sure_is_priced_by_playing_the_assumed_chart_at_the_other_table():
    app, guide = visit("6", UNSURE, "3:2", "no", "yes", "tray")
    answered(app)
    (doubt,) = guide.doubts.about(topic_named("soft17"), guide.notes.answers)
    best, assumed = expected_value(VEGAS, "best"), as_chart("best", ASSUMED)
    assert doubt.change == pytest.approx(best - expected_value(ASSUMED, assumed))
    assert doubt.loss == pytest.approx(best - expected_value(VEGAS, assumed))
    assert doubt.loss > 0
    run(run(app, "casino-ask", "soft17"), "casino-choose", "stands")
    assert (guide.table_rules, guide.topic) == (VEGAS, None)


@pytest.mark.parametrize(
    ("game", "answers", "rules"),
    [
        ("spanish-21", "6 hits no tray", RULE_PRESETS["spanish-21"]),
        ("free-bet", "6 hits 3:2 yes tray", RULE_PRESETS["free-bet"]),
        ("push-22", "6 hits 3:2 no yes tray", ASSUMED.change(dealer_22_pushes=True)),
    ],
)
def test_another_game_gets_its_own_questions_cost_chart_and_card(game, answers, rules):
    app, guide = visit(*answers.split(), game=game)
    answered(app)
    assert (guide.view, guide.table_rules, guide.unsure) == ("table", rules, [])
    best = as_chart("best", rules)
    ev = expected_value(rules, best)
    assert headline(guide).figure == f"${-ev * 1000:.2f} an hour"
    go(app, "card")
    assert (guide.export.chart, guide.export.rules) == (best, rules)
    run(app, "casino-play")
    assert (answered(app).editor.rules, app.editor.chart) == (rules, best)


def test_an_answer_that_another_game_does_not_ask_for_is_kept_but_not_used():
    app, guide = visit("6", "hits", "6:5", "no", "no", "tray")
    run(run(app, "casino-ask", "game"), "casino-choose", "spanish-21")
    assert (headline(guide).over, guide.table_rules) == (
        "Question 4 of 5",
        RULE_PRESETS["spanish-21"],
    )
    assert refusal(app, "casino-ask", "payout") == "That question is not asked about this game."
    run(run(app, "casino-ask", "game"), "casino-choose", "blackjack")
    assert (guide.topic, guide.table_rules.blackjack_pays) == (None, "6:5")


def test_whoever_is_not_sure_of_the_game_is_told_what_the_others_would_cost():
    app, guide = visit("6", "hits", "3:2", "no", "yes", "tray", game=UNSURE)
    answered(app)
    assert "This is for plain blackjack." in headline(guide).lead
    assert "This is for plain blackjack." in guide_texts.night_note(guide)
    spanish, free, push = guide.doubts.about(GAME, guide.notes.answers)
    assert push.ev == pytest.approx(expected_value(ASSUMED.change(dealer_22_pushes=True), "best"))
    assert min(spanish.loss, free.loss) > 0.005


def test_a_machine_changes_the_shuffle_and_the_word_on_counting_but_not_the_card():
    app, guide = visit()
    go(app, "table")
    assert headline(guide).title == "Played well, a common table costs you"
    assert "counting them can work" in guide_texts.shuffle_note(guide.notes.answers)
    answered(run(run(app, "casino-ask", "shuffle"), "casino-choose", "machine"))
    assert (guide.view, guide.syllabus.rules) == ("table", ASSUMED.change(shuffle_after=0))
    assert guide.syllabus.chart == as_chart("best", ASSUMED)
    assert "counting gains nothing" in guide_texts.shuffle_note(guide.notes.answers)


def test_looking_at_the_common_table_leaves_the_one_being_taught():
    app, guide = visit()
    go(go(app, "table"), "words")
    assert guide.syllabus.rules == VEGAS
    gain = guide.words.sentences[4].ev - expected_value(VEGAS, "mimic")
    assert headline(guide).figure == f"${gain * 1000:.2f} an hour"


def test_playing_the_table_is_one_undo_step():
    app, _ = visit("6", "hits", "3:2", "no", "yes", "tray")
    before = paint(app).editor.strategy
    run(answered(app), "casino-play")
    assert (app.screen.tab, app.editor.rules) == ("table", ASSUMED)
    assert app.editor.chart == as_chart("best", ASSUMED)
    assert run(app, "undo").editor.strategy == before


def test_the_lesson_ends_and_a_reload_keeps_the_place():
    app, guide = visit("6")
    go(app, "lesson")
    assert headline(guide).title == "Hard 13 to 16: stand against 2 to 6, otherwise hit."
    run(run(app, "casino-next"), "casino-answer", "double")
    assert (guide.quiz.is_missed, guide.quiz.results) == (True, [])
    finish(app, guide)
    assert (headline(guide).title, guide.notes.passed) == ("2 of 3 right", [])

    app, guide = visit(storage=app.host.storage)
    answered(app)
    assert headline(guide).over == "Sentence 2 of 12"
    hands = 3
    while next_label(guide):
        finish(run(app, "casino-next"), guide)
        hands += len(guide.quiz.hands)
        run(app, "casino-next")
    assert (headline(guide).figure, hands) == ("12 of 12 right", 46)
    assert visit(storage=app.host.storage)[1].step == "card"
    run(app, "casino-restart")
    assert headline(guide).over == "Sentence 1 of 12"


def test_a_drill_takes_keys_prices_a_miss_and_is_not_the_lesson():
    app, guide = visit("6")
    app.press(KeyPress("h"))
    run(go(app, "words"), "casino-drill", "2")
    assert refusal(app, "casino-answer", "split") == "This hand cannot split."
    app.press(KeyPress("s", "button"))
    values = answered(app) and guide.last_values()
    assert max(values, key=values.get) == "double"
    finish(app, guide)
    run(run(app, "casino-next"), "casino-drill", "2")
    finish(app, guide)
    assert (guide.notes.passed, guide.notes.taught) == (["Hard 11: always double."], [])
    assert "from 1 to" in refusal(app, "casino-drill", "99")


def test_the_words_and_the_card_follow_the_chart_on_screen_on_request():
    app, guide = visit()
    go(run(app, "learn-choice", "mine"), "words")
    assert guide.words.sentences[0].text == "Hard 12 to 16: stand against 2 to 6, otherwise hit."
    assert guide.words.ev == pytest.approx(expected_value(VEGAS, "simple"))
    assert (guide.export.name, guide.export.rules) == ("Simple player", VEGAS)
    paint(app)
    assert guide.words is None


def test_version_1_opens_whole_and_travels_in_a_backup():
    app, _ = visit(storage=MemoryStorage({"upcard:casino": sample("casino")}))
    other = tab()
    restore(other, preview(other, make_backup(app, "2026-01-01").encode()).backup)
    notes = other.use(CasinoGuide).notes
    assert notes.answers == {"decks": "8", "soft17": UNSURE, "payout": "6:5", "surrender": "yes"}
    assert (notes.bet, notes.test, len(notes.taught), len(notes.passed)) == (2500, [11, 12], 2, 1)
    assert (notes.money, notes.hours) == ("200", 3)


@pytest.mark.parametrize(
    "damage",
    [
        {"decks": "3"},
        {"bet": 0},
        {"hours": 0},
        {"test": [3, 2]},
        {"test": [1]},
        {"taught": [1]},
        {"colour": "red"},
    ],
)
def test_a_damaged_save_is_set_aside(damage):
    text = json.dumps(json.loads(sample("casino")) | damage)
    app, guide = visit(storage=MemoryStorage({"upcard:casino": text}))
    assert (app.notices["upcard:casino"].attachment, guide.notes.answers) == (text, {})


def test_the_guide_the_drill_and_the_grid_teach_one_table():
    app, guide = visit("6", "hits", "3:2", "no", "yes", "tray")
    go(app, "lesson")
    assert app.cursor.stand_in == as_chart("best", ASSUMED)
    drill = app.use(Drill)
    answered(run(app, "tab", "drill"))
    assert (drill.course.rules, drill.course.chart["hard 11", "A"]) == (ASSUMED, "Dh")
    answered(run(app, "learn-choice", "table"))
    assert (drill.course.rules, drill.course.chart["hard 11", "A"]) == (VEGAS, "H")
    answered(run(app, "tab", "casino"))
    assert guide.words.rules == odds_rules(VEGAS)
    assert tab(saved(app).saver.storage).use(Drill).syllabus.choice == "table"
    assert run(app, "tab", "table").cursor.stand_in is None


def test_the_grid_has_the_casinos_sheets_and_turns_to_a_missed_cell():
    app, _ = visit("6", "hits", "no", "tray", game="spanish-21")
    drill = app.use(Drill)
    answered(run(run(app, "tab", "drill"), "drill-focus", "doubled"))
    right = hint_for(drill.course.chart, drill.question.round).action
    run(app, "drill-answer", next(each for each in drill.question.round.legal if each is not right))
    assert (app.editor.rules, app.cursor.sheet) == (VEGAS, "doubled")
    assert run(app, "tab", "table").cursor.sheet == "main"


def test_a_newcomer_who_answers_nothing_learns_a_common_table_throughout():
    syllabus = tab().use(Drill).syllabus
    assert (syllabus.rules, syllabus.titles[syllabus.choice]) == (ASSUMED, "A common casino table")


@pytest.mark.parametrize("answers", [("6", "hits"), ("1", "stands", "6:5", "yes", "no")])
def test_a_lesson_teaches_every_stiff_hand_and_names_every_other_play(answers):
    app, guide = visit(*answers)
    go(app, "lesson")
    lesson = GuideLesson.of(guide.words, guide.notes)
    clauses = [clause for each in lesson.sentences for clause in each.sentence.clauses]
    taught = {cell.hand for clause in clauses for cell in clause.cells}
    assert taught >= {f"hard {points}" for points in range(12, 17)}
    named = sorted(each.text for each in lesson.sentences + lesson.untaught)
    assert named == sorted(each.text for each in guide.words.sentences)


def described(decks, soft17, payout, surrender, hole, shuffle):
    """The table that a person means by these answers, written out apart from the survey's own."""
    barred = "late_ten" if hole == "yes" else "early_ten"
    return VEGAS.change(
        decks=int(decks),
        dealer_hits_soft_17=soft17 == "hits",
        blackjack_pays=payout,
        surrender={"yes": "late", "no": "none", "not-ace": barred}[surrender],
        peek="ace_and_ten" if hole == "yes" else "none",
        original_bets_only=hole == "returned",
        shuffle_after=0 if shuffle == "machine" else 39 * int(decks),
    )


TOPICS = topics_for({})[1:]
EVERY_ANSWER = list(product(*(topic.choices for topic in TOPICS)))


def taught_rules(answers):
    return rules_of({topic.name: each for topic, each in zip(TOPICS, answers, strict=True)})


def test_every_set_of_answers_makes_the_table_described():
    assert [each for each in EVERY_ANSWER if taught_rules(each) != described(*each)] == []


@pytest.mark.parametrize("seed", seeds(12, 120))
def test_the_sentences_for_any_answers_play_as_well_as_the_best_chart(seed):
    rules = taught_rules(Random(seed).choice(EVERY_ANSWER))
    best = as_chart("best", rules)
    learnt = chart_knowing(sentences_of(best, rules), best)
    assert expected_value(rules, learnt) == pytest.approx(expected_value(rules, best), abs=1e-6)


def test_with_a_hole_card_surrender_that_is_barred_against_an_ace_is_late():
    app, guide = visit("6", "stands", "3:2", "not-ace", "yes")
    go(app, "words")
    card = guide.words.chart
    assert [card[hand, "10"] for hand in ("hard 14", "pair 7", "pair 8")] == ["H", "H", "P"]
    assert [card["hard 16", up] for up in ("10", "A")] == ["Rs", "H"]
