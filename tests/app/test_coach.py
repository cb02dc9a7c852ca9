"""The coach over the real analysis, joined straight to the worker's side."""

import json
import random
from pathlib import Path

import pytest

from game.analysis.position import Position
from game.app.coach import coach_texts
from game.app.coach.coach import DIALOG, SLOW_MS, Coach
from game.core.actions import Action, parse_actions
from game.core.codec import dump
from game.core.rules import BOOK, RULE_PRESETS, VEGAS
from game.play.advice import advise
from game.simulation.api import simulate
from game.training.coach_sitting import MAX_WAITING, ROUND_DEVIATION, SPOT_CORRELATION, Sitting
from tests.app.driving import land, play_rounds, run, saved, stacked, tab
from tests.app.host import MemoryStorage
from upcard import Setup, best_chart, expected_value, position_values

SAMPLES = Path(__file__).parents[1] / "data" / "saves" / "v1"
# Six low cards, of which the first four make a won round: with one deck, a high true count.
LOW_ROUND = "6 6 5 4 6 3 4"


class Seat:
    def __init__(self, app, *, alive=True):
        self.app, self.alive, self.coach = app, alive, app.use(Coach)
        run(app, "coach", True)
        self.settle()

    def settle(self):
        land(self.app)
        while self.alive and self.app.host.transport.answer():
            land(self.app)
        saved(self.app)
        return self

    def press(self, actions):
        for action in parse_actions(actions):
            run(self.app, "act", action)
            self.settle()
        return self

    def play(self, actions=""):
        run(self.app, "deal")
        return self.settle().press(actions)

    def wait(self):
        """Until the coach says that it is slow, and then make the play anyway."""
        self.app.host.clock.advance(SLOW_MS)
        if self.coach.is_slow:
            run(self.app, "act", self.coach.held)
        return self.settle()

    def reloaded(self):
        return Seat(tab(self.app.saver.storage))

    @property
    def made(self):
        return " ".join(self.app.table.session.round.record().actions)


def test_a_costly_play_is_held_once_at_its_exact_cost():
    seat = Seat(stacked("10 6 10 10 9"))
    run(seat.app, "bet", "200")
    seat.play("hit")
    position = Position.of_round(seat.app.table.decision)
    values = position_values(BOOK, best_chart(BOOK), position).actions
    cost = round(20_000 * (values[Action.STAND] - values[Action.HIT]))
    assert (seat.made, seat.coach.warning.better, seat.coach.warning.cents) == ("", "stand", cost)
    sitting = seat.press("hit").coach.sitting
    assert (seat.made, sitting.result, sitting.cost) == ("hit", -20_000, cost)
    assert sitting.expected == round(20_000 * expected_value(BOOK, best_chart(BOOK)))


@pytest.mark.parametrize(
    ("preset", "cards", "plays", "position", "words"),
    [
        (
            "spanish-21",
            "6 9 5 K 3",
            "double stand",
            Position("6 5 3", "9", doubles=1),
            ("doubled hard 14 against 9", "stand", "rescue"),
        ),
        (
            "free-bet",
            "8 7 8 K K 9",
            "split stand stand",
            Position("8 9", "7", "8 K", hands=2, free=True),
            ("free hard 17 against 7", "stand", "hit"),
        ),
    ],
)
def test_an_error_on_a_doubled_or_free_hand_is_priced_exactly(
    preset, cards, plays, position, words
):
    rules = RULE_PRESETS[preset]
    seat = Seat(stacked(cards, **rules.to_dict()))
    run(seat.app, "bet", "200")
    warning = seat.play(plays).coach.warning
    values = position_values(rules, best_chart(rules), position).actions
    cost = round(20_000 * (max(values.values()) - values[Action.STAND]))
    assert (warning.place, warning.played, warning.better, warning.cents) == (*words, cost)
    assert seat.press("stand").reloaded().coach.sitting.cost == cost


def test_changing_ones_mind_costs_nothing_and_a_cheap_slip_is_only_booked():
    seat = Seat(stacked("10 6 10 10 9 10 4 3 10 K")).play("hit stand")
    assert (seat.made, seat.coach.sitting.cost) == ("stand", 0)
    seat = Seat(stacked("9 4 3 10 K")).play("hit")
    assert (seat.made, [each.place for each in seat.coach.sitting.mistakes]) == (
        "hit",
        ["hard 12 against 4"],
    )


@pytest.mark.parametrize(("hand", "action"), [("10 A 9", "insure"), ("A A K", "even-money")])
def test_an_offer_is_priced_alike_whatever_the_hole_card(hand, action):
    warnings = {Seat(stacked(f"{hand} {hole}")).play(action).coach.warning for hole in "K5"}
    (warning,) = warnings
    assert warning.better_action is Action.DECLINE
    assert 30 < warning.cents < 45


def test_a_result_is_not_booked_before_the_felt_shows_it():
    seat = Seat(stacked("10 6 10 10 9")).play()
    run(seat.app, "act", "stand")
    assert seat.coach.sitting.rounds == 0
    assert seat.settle().coach.sitting.rounds == 1


@pytest.mark.parametrize(
    ("cards", "rules", "action", "better"),
    [
        ("6 6 6 10 2", {}, "stand", "split"),
        (f"{LOW_ROUND} 10 10 6 9", {"surrender": "late"}, "stand", "surrender"),
        (f"{LOW_ROUND} 6 A 5 9 9", {"peek": "none", "decks": 1}, "insure double", "hit"),
    ],
)
def test_an_index_excuses_only_the_choice_that_it_decides(cards, rules, action, better):
    seat = Seat(run(stacked(cards, **rules), "show-count", True))
    if cards.startswith(LOW_ROUND):
        seat.play("double")
    assert seat.play(action).coach.warning.better == better
    assert better in [each.better for each in seat.press(action.split()[-1]).coach.sitting.mistakes]


@pytest.mark.parametrize(("cards", "action"), [("10 A 6 9", "insure"), ("10 5 10 9 9", "split")])
@pytest.mark.parametrize("counting", [True, False])
def test_a_right_index_play_passes_only_while_the_count_is_shown(cards, action, counting):
    seat = Seat(stacked(f"{LOW_ROUND} {cards}", decks=1, split_by="value"))
    seat.app.settings.count = counting
    seat.play("double").play(action)
    assert (seat.made, seat.coach.warning is None) == (action if counting else "", counting)


def test_without_values_the_play_waits_unless_it_is_confirmed_and_is_priced_after_a_reload():
    seat = Seat(stacked("10 6 10 10 9"), alive=False).play("hit hit")
    assert (seat.made, seat.coach.held, seat.coach.warning) == ("", "hit", None)
    seat.app.host.clock.advance(10 * SLOW_MS)
    assert (seat.made, seat.coach.is_slow) == ("", True)
    assert (seat.wait().made, seat.coach.sitting.is_priced) == ("hit", False)
    assert tab(seat.app.saver.storage).table.session.rounds_played == 1
    priced = Seat(stacked("10 6 10 10 9")).play("hit hit").coach.sitting
    assert seat.reloaded().coach.sitting == priced


def test_decisions_past_the_limit_are_reported_as_unpriced():
    seat = Seat(stacked(), alive=False)
    while seat.coach.sitting.decisions <= MAX_WAITING:
        seat.play()
        while legal := seat.app.play.legal_actions:
            seat.press("decline" if legal[1] is Action.DECLINE else "stand").wait()
    assert len(seat.coach.sitting.waiting) == MAX_WAITING
    assert "could not be priced" in coach_texts.unpriced_text(seat.coach.sitting)


def test_the_watched_players_moves_are_not_the_users():
    seat = Seat(stacked("10 6 10 10 9")).play("hit")
    seat.app.editor.choose_preset("mimic")
    seat.app.play.watch()
    play_rounds(seat.app, 80)
    sitting = seat.settle().coach.sitting
    assert (sitting.rounds, sitting.result, sitting.cost, seat.coach.held) == (1, 1000, 0, None)


def test_random_play_with_reloads_keeps_the_same_books_as_the_bankroll():
    rng, steady, reloaded = random.Random(4), Seat(stacked()), Seat(stacked())
    reloaded.app.table.prepare_shoe()
    for _ in range(120):
        legal = steady.app.play.legal_actions
        action = legal and rng.choice(legal)
        for seat in (steady, reloaded):
            seat.press(action) if action else seat.play()
            if seat.coach.warning:
                seat.press(action)
        if rng.random() < 0.2:
            reloaded = reloaded.reloaded()
    sitting, session = steady.coach.sitting, steady.app.table.session
    assert sitting == reloaded.coach.sitting
    assert (sitting.rounds, sitting.result) == (session.rounds_played, session.bankroll - 100_000)
    assert sitting.cost > sitting.staked / 10


def test_the_best_chart_is_never_warned_and_starting_again_ends_the_sitting():
    seat, best = Seat(stacked()), best_chart(BOOK)
    for _ in range(60):
        seat.play()
        while round_ := seat.app.table.decision:
            assert seat.press(advise(best, round_).action).coach.warning is None
    assert DIALOG in run(seat.app, "start-again").screen.dialogs
    assert (seat.coach.sitting.rounds, seat.coach.last_sitting.rounds) == (0, 60)
    assert seat.coach.last_sitting.mistakes == []


def test_a_new_bankroll_ends_the_sitting_though_the_coach_is_off_and_not_loaded():
    storage = Seat(stacked("10 6 10 10 9")).play("stand").app.saver.storage
    app = run(run(tab(storage), "coach", False), "start-again")
    coach = tab(storage).use(Coach)
    assert (coach.sitting.rounds, coach.last_sitting.rounds, app.screen.dialogs) == (0, 1, set())


def test_a_play_is_not_held_once_the_analysis_has_given_up():
    seat = Seat(stacked("10 6 10 10 9"), alive=False).play("hit")
    seat.app.host.transport.break_down("analysis")
    assert seat.made == "hit"


@pytest.mark.parametrize("rules", [BOOK, VEGAS])
def test_the_deviation_of_a_round_is_near_the_simulators(rules):
    results = simulate(Setup(rules=rules, chart=best_chart(rules)), rounds=200_000, seed=1)
    assert results[0].tally.sd == pytest.approx(ROUND_DEVIATION, rel=0.03)


def test_luck_is_put_in_standard_deviations():
    text = coach_texts.luck_text(Sitting(rounds=100, squares=100 * 1000.0**2, result=-23_000))
    assert "against you by 2.0 standard deviations: a rare swing" in text
    assert "about $115 " in text
    assert "about 5 of 100" in text


def test_version_1_opens_whole_and_a_damaged_sitting_is_set_aside():
    items = {f"upcard:{n}": (SAMPLES / f"{n}.json").read_text() for n in ("coach", "sitting")}
    assert tab(MemoryStorage(items)).settings.coach
    seat = Seat(tab(MemoryStorage(items)))
    sitting = seat.coach.sitting
    assert (seat.app.notices, sitting.rounds, sitting.result) == ({}, 2, -2000)
    assert [(each.place, each.times) for each in sitting.mistakes] == [("hard 20 against 6", 2)]
    for key in dump(sitting):
        data = json.loads(items["upcard:sitting"])
        data["current"][key] = [{}]
        damaged = Seat(tab(MemoryStorage({"upcard:sitting": json.dumps(data)})), alive=False)
        assert "could not be read" in damaged.app.notices["upcard:sitting"].text


@pytest.mark.parametrize(
    "damage",
    [{"squares": 1}, {"staked": -1}, {"action": "split"}, {"ante": 0}, {"cards": "10h 6c"}],
)
def test_a_sitting_that_cannot_have_been_played_is_set_aside(damage):
    data = json.loads((SAMPLES / "sitting.json").read_text())
    sitting = data["current"]
    (sitting if damage.keys() <= sitting.keys() else sitting["waiting"][0]).update(damage)
    seat = Seat(tab(MemoryStorage({"upcard:sitting": json.dumps(data)})), alive=False)
    assert "could not be read" in seat.app.notices["upcard:sitting"].text


def test_the_correlation_of_spots_is_near_the_simulators():
    setup = Setup(rules=VEGAS, chart="basic", seats="you you you")
    measured = simulate(setup, rounds=100_000, seed=1)[0].tally.sd
    assert measured == pytest.approx(ROUND_DEVIATION * (3 + 6 * SPOT_CORRELATION) ** 0.5, rel=0.02)
