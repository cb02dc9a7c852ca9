"""Casino practice, from its start to its review."""

import json
from dataclasses import replace
from random import Random

import pytest

from game.analysis.position import Position
from game.app.counting.count_drill import CountDrill
from game.app.edge.edge import Edge
from game.app.practice.practice import CasinoPractice
from game.app.practice.tray import tray_of
from game.core.actions import Action
from game.core.cards import parse_cards
from game.core.rules import rules_preset
from game.play.advice import advise
from game.strategy.counter import Counter, Ramp
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import act, answered, land, refusal, run, set_rules, stacked, state, tab
from tests.app.host import MemoryStorage
from tests.app.practising import examiner, reloaded, review, started, wager
from tests.support.counters import plain_counter
from tests.support.data import DATA
from tests.support.saves import holds_all_of, sample
from tests.support.soak import seeds
from upcard import expected_value, position_values


def play_by_count(app, rounds, drift=0):
    """By the counter's own methods, with a running count that is out by `drift` once it can be."""
    counter, table, chart = app.counting.at_table, app.table, app.use(Edge).best.chart
    system, rules = counter.system, table.rules

    def counts(seen):
        running = system.running(seen, rules) + drift * bool(seen)
        return running, system.playing_count(running, rules.shoe_size - len(seen))

    for _ in range(rounds):
        if table.session.bankroll < 50_000:
            run(app, "start-again")
        if examiner(app).bets.at(counts(examiner(app).seen)[1]).leaves:
            wager(app, "leave the shoe")
        wager(app, str(examiner(app).bets.at(counts(examiner(app).seen)[1])))
        while round_ := table.decision:
            played = counter.chart_at(chart, counts(table.session.seen)[1])
            act(app, advise(played, round_).action)
        if question := examiner(app).question:
            run(app, "practice-count", str(counts(table.session.seen)[question == "true"]))


def test_it_borrows_the_table_tells_nothing_and_gives_it_back():
    app = stacked("10 6 10 10")
    app.counting.counter = PUBLISHED_COUNTER
    app.use(CasinoPractice)
    for command in (("seats", "you other"), ("bet", "25"), ("show-count", True), ("odds", True)):
        run(app, *command)
    run(run(app, "tab", "practice"), "practice-start")
    assert app.screen.view == "practice"
    answered(app)
    assert (app.screen.tab, " ".join(app.table.seats)) == ("table", "you other")
    wager(run(run(app, "hints", True), "show-count", True), "$20")
    assert (app.hint, app.settings.count, app.settings.odds) == (None, False, False)
    assert "during a practice" in refusal(app, "watch")
    while app.table.decision:
        act(app, app.play.legal_actions[1])
    assert app.table.history() == []
    run(app, "practice-end")
    assert (app.table.seats, app.settings.bet) == (("you", "other"), "25")
    assert (app.settings.hints, app.settings.count, app.settings.odds) == (True, True, True)
    assert len(app.table.history()) == 1


SPREADER = Counter(
    ramp=Ramp(0, [(0, 1), (2, 3)], hands=[None, 1, 2]),
    leave_below=-1,
    indices=PUBLISHED_COUNTER.indices,
)


@pytest.mark.parametrize(
    ("system", "table"),
    [
        ("hi-lo", "book"),
        ("ko", "book"),
        ("halves", "european"),
        ("red-7", "double-deck"),
        ("zen", "spanish-21"),
    ],
)
def test_a_flawless_sitting_costs_exactly_nothing(system, table):
    rules = rules_preset(table)
    counter = replace(plain_counter(system, rules.decks), indices=SPREADER.indices)
    app = started(counter=SPREADER if system == "hi-lo" else counter, rules=rules, asks="2")
    play_by_count(app, 14)
    found = review(app)
    assert (found.headline[:8], found.sheet.slips, found.sheet.swing) == ("Flawless", [], 1)
    asked = {answer.question for answer in found.sheet.answers}
    assert asked == ({"running"} if counter.system.imbalance else {"running", "true"})


def test_a_slip_on_a_doubled_hand_is_saved_as_that_hand():
    app = started("5 K 6 9 3", rules=rules_preset("spanish-21"), others="0", asks="0")
    act(act(wager(app, "$10"), "double"), "stand")
    position = Position("5 6 3", "K", doubles=1)
    slip = review(reloaded(app)).sheet.slips[-1]
    worth = position_values("spanish-21", "perfect", position).actions
    assert slip.cost == round(1000 * (worth[Action.SURRENDER] - worth[Action.STAND])) > 0


def test_perfect_moves_by_a_wrong_count_are_all_counting_errors():
    app = started("2 3 4 5 6 " * 6, asks="2")
    play_by_count(app, 4, drift=-12)
    found = review(app)
    assert {slip.kind for slip in found.sheet.slips} == {"counting"}
    assert found.hourly["counting"] > found.hourly["betting"] == found.hourly["playing"] == 0


def test_errors_are_priced_from_the_cards_left_and_an_overbet_is_only_risk():
    app = started("5 5 6 4 2 3 3 10 6 10 10 10 6 10 10", others="0", asks="0")
    rules, best = app.table.rules, app.use(Edge).best.chart
    act(wager(app, "$10"), "stand")
    act(wager(app, "$120"), "stand")
    found = review(app)
    stood, overbet = found.sheet.slips
    worth = position_values(rules, "perfect", Position("5 6", "5")).actions
    assert stood.cost == round(1000 * (worth[Action.DOUBLE] - worth[Action.STAND])) > 700
    gone = parse_cards("5 5 6 4 2 3 3")
    edge = expected_value(rules, found.sheet.counter.chart_at(best, 1), seen=gone)
    assert (overbet.gap, overbet.cost) == (round(-11000 * edge), 0)
    assert "overbet a good shoe in 1 round" in found.risk
    hourly = round(stood.cost * found.rounds_an_hour / 2)
    assert found.hourly == {"counting": 0, "betting": 0, "playing": hourly}
    assert [row.cost for row in found.costliest][1:] == ["Risk"]


@pytest.mark.parametrize(("typed", "pace"), [(None, 100), ("60", 60), ("", 209)])
def test_the_reviews_hour_is_the_plans(typed, pace):
    app = started("10 A 10 7", others="0")
    if typed is not None:
        run(app, "plan-field", "rounds_per_hour", typed)
    found = review(act(wager(app, "$10"), "insure"))
    assert found.hourly["playing"] == pace * found.sheet.costs["playing"] > 0
    assert f"{pace} rounds an hour" in found.lead


def test_deal_starts_on_the_plans_bet_for_a_fresh_shoe():
    app = started(counter=Counter(ramp=Ramp(1, [(0, 3), (2, 5)], hands=[1, 1, 2])))
    run(app, "deal")
    assert (examiner(app).sheet.bets, examiner(app).sheet.slips) == (1, [])


@pytest.mark.parametrize(
    ("seats", "brings", "practised"),
    [
        ("you", True, "other other you other"),
        ("you", False, "you"),
        ("other you", True, "other you"),
        ("you other you", False, "you other you"),
    ],
)
def test_it_takes_the_tables_seats_and_brings_company_if_there_is_none(seats, brings, practised):
    app = run(tab(), "seats", seats)
    app.counting.counter = PUBLISHED_COUNTER
    app.use(CasinoPractice)
    answered(run(run(run(app, "practice-company", brings), "tab", "practice"), "practice-start"))
    assert " ".join(app.table.seats) == practised
    assert " ".join(run(app, "practice-end").table.seats) == seats


def test_the_plans_lowest_bet_leaves_a_practices_box_alone():
    app = run(started(), "plan-field", "bet", "25")
    assert (examiner(app).ramp.base, app.usual_bet) == (1000, 1000)


@pytest.mark.parametrize(
    ("plan", "base"), [({}, 5000), ({"upcard:planner": sample("planner")}, 2500)]
)
def test_a_saved_base_bet_becomes_the_plans_unless_that_has_one(plan, base):
    text = json.dumps(json.loads(sample("practice")) | {"bet": "50", "running": None})
    app = tab(MemoryStorage({"upcard:practice": text, **plan}))
    assert (app.use(CasinoPractice).bets.base, app.notices) == (base, {})


def take_a_random_step(app, rng):
    table, practice = app.table, examiner(app)
    if round_ := table.decision:
        act(app, rng.choice(round_.legal))
    elif practice.question:
        answers = [("practice-lost",), ("practice-count", str(rng.randint(-3, 3)))]
        run(app, *rng.choice(answers))
    else:
        wager(app, str(rng.choice(list(filter(practice.can_place, practice.offered)))))


@pytest.mark.parametrize("seed", seeds(1, 9))
def test_a_random_sitting_with_reloads_loses_no_cent_and_no_grade(seed):
    rng = Random(seed)
    rules = rules_preset(rng.choice(["double-deck", "european", "vegas-h17"]))
    counter = rng.choice([SPREADER, plain_counter("red-7", rules.decks)])
    app = started(counter=counter, rules=rules, asks="2", others=str(rng.randrange(7)))
    bankroll = run(app, "set-bankroll", "100,000").table.session.bankroll
    nets = {}
    for step in range(30):
        take_a_random_step(app, rng)
        session = app.table.session
        if not session.open_round and session.history:
            nets[session.rounds_played] = session.history[-1].net
        assert session.bankroll == bankroll + sum(nets.values())
        if step % 7 == 6:
            before, app = app, land(reloaded(answered(app) if rng.random() < 0.3 else app))
            assert examiner(app).sheet == examiner(before).sheet
    played = app.table.session.rounds_played + bool(app.table.session.open_round)
    found = review(app)
    assert (found.sheet.rounds, found.sheet.waiting) == (played, [])
    assert sum(found.sheet.costs.values()) == sum(slip.cost for slip in found.sheet.slips) > 0
    assert found.sheet == reloaded(app).use(CasinoPractice).review


def test_insurance_is_graded_and_corrected_at_once_on_request():
    app = started("10 A 10 7", others="0", tells="now")
    act(wager(app, "$10"), "insure")
    assert examiner(app).word.endswith("your plan was to decline insurance, not take insurance.")
    # 78 of the 257 unseen cards are tens, and the $5 pays 2 to 1.
    assert review(app).sheet.costs["playing"] == round(500 * (1 - 3 * 78 / 257))


def test_a_reload_loses_nothing_and_takes_no_move_before_the_practice_has_loaded():
    app = started("10 6 10 10 10 10 6 10 10", others="0", asks="0")
    act(wager(app, "$40"), "hit")
    wager(app, "$10")
    early = tab(MemoryStorage(app.host.storage.items))
    early.step()
    assert early.table.history() == []
    assert "loading" in refusal(early, "act", "stand")
    again = reloaded(app)
    assert state(again).items() <= state(app).items()
    assert review(act(again, "split")).sheet == review(act(app, "split")).sheet
    slips = reloaded(again).use(CasinoPractice).review.slips
    assert [slip.played for slip in slips if slip.gap is not None] == ["$40", "hit", "split"]


def test_a_question_comes_before_the_next_bet_and_takes_only_a_count():
    app = started(asks="2", others="6", counter=SPREADER)
    while not examiner(app).question:
        wager(app, "sit out")
    assert refusal(app, "deal") == "Give the count first."
    assert "whole number or a half" in refusal(app, "practice-count", "lots")
    assert examiner(reloaded(app)).question == examiner(app).question
    run(app, "practice-count", "40")
    assert (examiner(app).word, examiner(app).question) == ("Noted.", None)


def test_the_pace_holds_under_reduced_motion_and_the_tray_waits_for_the_round_to_end():
    app = started(pace="400", counter=SPREADER)
    app.notify("reduced-motion", True)
    run(app, "practice-bet", "1")
    app.host.clock.advance(3 * 400)
    assert (len(app.table.live.view.seen), tray_of(app.table).cards) == (3, 0)
    assert tray_of(land(app).table).cards == len(app.table.session.seen)
    assert tray_of(app.table)._replace(cards=70).words.endswith("about 1.5 decks, of 5.")
    while not app.table.shuffles_next:
        assert not tray_of(app.table).is_cut_card_out
        run(app, "practice-lost") if examiner(app).question else wager(app, "sit out")
    assert tray_of(app.table).is_cut_card_out


@pytest.mark.parametrize("change", ["rules", "counter"])
def test_other_rules_or_another_counter_end_it_and_a_new_bankroll_does_not(change):
    app = started("10 6 10 10", others="0")
    run(act(wager(app, "$10"), "stand"), "start-again")
    assert examiner(app).sheet.rounds == 1
    if change == "rules":
        set_rules(app, app.table.rules.change(decks=2))
    else:
        app.step(lambda: setattr(app.counting, "counter", Counter()))
    assert f"The {change} ha" in app.screen.toast
    assert (examiner(app), app.use(CasinoPractice).review.rounds, app.settings.hints) == (
        None,
        1,
        True,
    )


def test_it_says_why_it_cannot_start():
    app = stacked("10 6 10 10")
    app.use(CasinoPractice)
    assert "Finish it" in refusal(run(app, "deal"), "practice-start")
    set_rules(app, app.table.rules.change(shuffle_after=0))
    assert "nothing to count" in refusal(app, "practice-start")


def test_the_review_leads_to_a_drill_of_bets():
    app = tab(MemoryStorage())
    app.counting.counter = SPREADER
    app.use(CasinoPractice)
    drill = run(app, "practice-drill", "bets").use(CountDrill)
    for _ in range(12):
        count = drill.question.count
        run(app, "countdrill-bet", (count >= -1) + (count >= 0) + (count >= 2))
        assert drill.verdict.right
        assert drill.question.count != count
    run(app, "countdrill-bet", 3 if drill.question.count < 2 else 0)
    score = tab(app.host.storage).use(CountDrill).scores["bets"]
    assert (app.screen.view, score.asked, score.right) == ("countdrill", 13, 12)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("kind", "feature"), [("practice", CasinoPractice), ("count-drills", CountDrill)]
)
def test_each_sample_is_saved_again_with_all_that_it_held(kind, feature, version):
    text = (DATA / f"saves/v{version}/{kind}.json").read_text("utf-8")
    app = tab(MemoryStorage({f"upcard:{kind}": text}))
    app.use(feature)
    assert app.notices == {}
    assert holds_all_of(app.saver.records[kind].text(), text)


def test_the_version_1_sample_goes_on_to_price_its_last_error():
    app = tab(MemoryStorage({"upcard:practice": sample("practice")}))
    insured = examiner(app).sheet.slips[1]
    assert (insured.played, str(insured.play.position)) == ("take insurance", "10 10 against A")
    answered(run(app, "tab", "practice"))
    # 78 of the 257 unseen cards are tens, and the $10 pays 2 to 1.
    assert insured.cost == round(1000 * (1 - 3 * 78 / 257))
