"""A counter for each of the Lab's set-ups."""

from game.app.lab.lab import Lab
from game.app.saving.my_counters import MyCounters
from game.app.sharing import Sharing
from game.core.rules import VEGAS
from game.formats.results_report import rankings, setup_report
from game.strategy.counter import Counter, Ramp
from game.strategy.indices import Index
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, run, start, tab
from tests.app.host import MemoryStorage
from tests.support.data import DATA
from upcard import counter_for

ROAMER = Counter(
    ramp=Ramp(1, ((1, 2.5), (2, 8), (3, 20))),
    indices=[Index(("hard 16", "10"), "stand", 0)],
    leave_below=-1,
)


def lab_with(*counters, app=None, **fields):
    """A counting set-up at the Las Vegas table for each counter, given by its key."""
    app = app or tab()
    lab = app.use(Lab)
    fields |= {"chart-0": "basic", "rules-0": "vegas", "betting-0": "count", "seed": "1"}
    for name, text in fields.items():
        run(app, "lab-field", name, text)
    for place, key in enumerate(counters):
        if place:
            run(app, "lab-add")
        run(app, "lab-field", f"counter-{place}", key)
    return answered(run(app, "tab", "lab"), "analysis"), lab


def with_roamer():
    app = tab()
    app.counting.counter = ROAMER
    key = app.use(MyCounters).save_as("=Roamer")
    app.counting.counter = PUBLISHED_COUNTER
    return app, key


def test_a_run_waits_for_the_worker_to_generate_its_indices():
    app, lab = lab_with("published", "hi-lo", rounds="1000")
    run(answered(run(app, "tab", "lab")), "lab-run")
    assert (lab.run, lab.is_busy, lab.indices_progress) == (None, True, 0)
    assert "indices" in lab.time_note
    answered(app)
    published, stock = lab.run.plan.setups
    assert (published.name, stock.name) == ("Published Hi-Lo", "Hi-Lo")
    assert published.counter == counter_for(VEGAS, PUBLISHED_COUNTER)
    assert stock.counter == counter_for(VEGAS, "hi-lo")
    assert (lab.indices_progress, lab.run.change_note(app)) == (None, "")


def test_the_counter_in_use_takes_the_usual_ramp_of_each_set_ups_game():
    app = tab(MemoryStorage(), "?rules=spanish-21")
    app.counting.counter = PUBLISHED_COUNTER
    app, lab = lab_with("mine", "mine", app=app, rounds="1000")
    answered(run(app, "lab-field", "rules-1", "spanish-21"))
    answered(run(app, "lab-run"))
    vegas, spanish = (setup.counter for setup in lab.run.plan.setups)
    assert (vegas, lab.run.index_warnings) == (PUBLISHED_COUNTER, {0: [], 1: []})
    assert (spanish.ramp.steps[0], spanish.index_count) == ((-2, 2), 0)


def test_bad_settings_and_a_broken_worker_end_the_wait():
    app, _ = lab_with("zen", rounds="many")
    app.run("lab-run")
    assert "whole number" in app.screen.refusal.text
    app, lab = lab_with("zen")
    run(app, "lab-run").host.transport.break_down("analysis")
    assert ("cannot be found" in app.screen.refusal.text, lab.is_busy) == (True, False)


def test_a_setups_counter_is_saved():
    app = lab_with("zen")[0]
    assert tab(app.host.storage).use(Lab).form.setups[0].counter == "zen"


def test_the_version_2_form_opens_whole():
    text = (DATA / "saves/v2/lab.json").read_text(encoding="utf-8")
    form = tab(MemoryStorage({"upcard:lab": text})).use(Lab).form
    assert (form.setups[0].counter, form.fields["rounds"]) == ("zen", "100,000,000")


def test_a_deleted_counter_is_reported_by_set_up():
    app, key = with_roamer()
    lab_with("published", key, app=app)
    run(app, "counters-delete", key).run("lab-run")
    assert app.screen.refusal.text.startswith("Set-up B: That counter is no longer")


def test_a_link_carries_each_counter_and_copying_it_keeps_them():
    own, key = with_roamer()
    lab_with("mine", key, app=own)
    sharing = own.use(Sharing)
    run(own, "share-lab")
    app = tab()
    lab = app.use(Lab)
    start(run(app, "open-link", sharing.offer.address.partition("#")[2]), "lab-run-link")
    plan = start(own, "lab-run").use(Lab).run.plan
    assert (lab.run.plan, app.use(MyCounters).names) == (plan, [])
    run(app, "lab-adopt")
    assert (app.use(MyCounters).names, lab.can_adopt) == (["=Roamer"], False)
    assert start(app, "lab-run").use(Lab).run.plan == plan


def test_results_name_the_counters_and_compare_them_by_score():
    app, key = with_roamer()
    _, lab = lab_with("published", key, app=app, rounds="2,000,000")
    answered(run(app, "lab-run"))
    assert lab.run.descriptions[1][1:] == [
        "Counting: $10, then $25 from +1, $80 from +2, $200 from +3",
        "Hi-Lo, by the true count: 1 index; leaves the shoe below −1",
    ]
    results = lab.run.results
    shown, tally = setup_report(results, 1), results[1].tally
    gap = tally.score - results[0].tally.score
    assert f"“=Roamer” beats “Published Hi-Lo” by {gap:.1f} ±" in rankings(results)[0].text
    rows = shown.counting.rows
    assert float(rows["Shoes left early, 100 rounds"]) > 1
    assert "'=Roamer" in run(app, "lab-download", "csv").screen.requests[-1].values[1]
