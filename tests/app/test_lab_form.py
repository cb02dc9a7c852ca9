import json
from pathlib import Path

import pytest

from game.app.lab.choices import SetupChoice
from game.app.lab.experiments import EXPERIMENTS
from game.app.lab.lab import Lab
from game.app.lab.lab_form import Form
from game.app.lab.pool import auto_workers
from game.app.lab.run import Run
from game.core.errors import InputError
from game.core.rules import BOOK, VEGAS
from game.formats.counter_data import dump_counter
from game.strategy.chart import Cell
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import prepared, set_rules, tab
from tests.app.host import MemoryStorage

SAMPLE = (Path(__file__).parents[1] / "data/saves/v1/lab.json").read_text()


def filled(**fields):
    form = Form()
    for name, text in fields.items():
        form.set(name, text)
    return form


def opened(text):
    app = tab(MemoryStorage({"upcard:lab": text}))
    return app, app.use(Lab).form


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rounds": "0"}, "rounds must be a whole number from 1"),
        ({"rounds": "-5"}, "rounds must be a whole number from 1"),
        ({"rounds": "2000 billion"}, "to 1,000,000,000,000"),
        ({"rounds": "9" * 5000}, "rounds must be a whole number"),
        ({"rounds": "1.5"}, "rounds must be a whole number"),
        ({"mode": "sessions", "bankroll": "10.000"}, "bankroll is unclear"),
        ({"rounds": ""}, "rounds must be a whole number"),
        ({"base_bet": "7.50"}, "base bet must be whole dollars"),
        ({"base_bet": "501"}, r"\$500"),
        ({"seed": "x"}, "A seed is"),
        ({"mode": "sessions", "bankroll": "0"}, "bankroll"),
        ({"mode": "sessions", "bankroll": "5"}, r"\$5"),
        ({"mode": "sessions", "sessions": "1 million"}, "sessions must be"),
        ({"mode": "sessions", "stop_loss": "-1"}, "stop loss cannot be negative"),
        ({"mode": "sessions", "stop_loss": "501"}, r"never be reached from a bankroll of \$500"),
        ({"chart-0": "gone"}, "no chart 'gone'"),
    ],
)
def test_bad_settings_are_named(fields, message):
    with pytest.raises(InputError, match=message):
        filled(**fields).plan(tab(MemoryStorage()))


def test_each_mode_reads_only_its_own_fields():
    app = tab(MemoryStorage())
    plan = filled(rounds="2 million", bankroll="junk", seed="4").plan(app)
    assert (plan.rounds, plan.sessions, plan.seed) == (2_000_000, None, 4)
    plan = filled(mode="sessions", rounds="junk", stop_win="$1,000").plan(app)
    assert (plan.sessions, plan.rounds) == (10_000, 300)
    assert (plan.setups[0].stop_win, plan.setups[0].stop_loss) == (1000, None)
    assert Form().plan(app).seed != Form().plan(app).seed


def test_setups_take_what_was_chosen_and_are_named_by_their_differences():
    app, form = tab(MemoryStorage()), Form()
    app.counting.counter = PUBLISHED_COUNTER
    form.setups = [
        SetupChoice(rules="screen at 6:5"),
        SetupChoice(rules="vegas", betting="count"),
        *[SetupChoice(rules="vegas", indices=True)] * 2,
    ]
    first, ramp, indices, _ = setups = form.plan(app).setups
    assert [each.name for each in setups] == [
        "The book at 6:5, Flat bets",
        "Las Vegas, Counting without indices, Published Hi-Lo",
        "Las Vegas, Flat bets with indices, Published Hi-Lo (C)",
        "Las Vegas, Flat bets with indices, Published Hi-Lo (D)",
    ]
    assert (first.rules, first.counter) == (BOOK.change(blackjack_pays="6:5"), None)
    assert (ramp.counter.indices, ramp.counter.insurance) == ((), None)
    assert indices.counter == app.counting.counter
    with pytest.raises(InputError, match="At most 4"):
        form.add_setup()


def test_a_run_tells_only_of_changes_to_what_it_took_from_the_screen():
    app, form = tab(MemoryStorage()), Form()
    own = Run(form, app)
    six_to_five = EXPERIMENTS["six-to-five"].form(form)
    experiment = Run(six_to_five, prepared(app, six_to_five))
    assert (own.title, experiment.title) == ("The long run", "What does 6:5 cost?")
    assert not own.change_note(app)
    app.editor.paint([Cell("hard 16", "10")], "S")
    set_rules(app, VEGAS)
    assert "changed the chart and rules" in own.change_note(app)
    assert own.descriptions[0][0].startswith("Simple player · The book: 5 decks")
    assert own.descriptions[0][1:] == ["Flat bets: $10 a round"]
    assert not experiment.change_note(app)


def test_automatic_workers_follow_the_cores_up_to_four():
    assert [auto_workers(cores) for cores in (0, 3, 32)] == [1, 3, 4]


def test_version_1_opens_whole():
    app, form = opened(SAMPLE)
    app.counting.counter = PUBLISHED_COUNTER
    plan = form.plan(prepared(app, form))
    assert not app.notices
    assert (plan.seed, plan.sessions, plan.rounds) == (7, 100_000, 100)
    assert form.setups[1] == SetupChoice("basic", "screen at 6:5", "martingale", indices=True)


@pytest.mark.parametrize(
    "damage", [{"setups": []}, {"setups": [{"betting": "luck"}]}, {"mode": "0"}, {"seed": 1}]
)
def test_a_damaged_save_is_set_aside(damage):
    app, form = opened(json.dumps(json.loads(SAMPLE) | damage))
    assert list(app.notices) == ["upcard:lab"]
    assert form == Form()


def test_an_older_forms_best_chart_and_a_links_counter_open_whole():
    counter = {"name": "Lent", "counter": dump_counter(PUBLISHED_COUNTER)}
    setup = {"chart": "best", "rules": "vegas", "betting": "count", "indices": True}
    app, form = opened(json.dumps(json.loads(SAMPLE) | {"setups": [setup | {"carried": counter}]}))
    assert (form.setups[0].chart, form.setups[0].named_counter(app).name) == ("basic", "Lent")
    form.set("counter-0", "zen")
    assert form.setups[0].named_counter(app).name == "Zen"
