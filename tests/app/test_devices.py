"""What differs on a phone, and in an app installed from Safari."""

import pytest

from game.app.app import App
from game.app.lab.lab import Lab
from game.app.planner.planner import Planner
from game.app.saving.safekeeping import Safekeeping
from tests.app.driving import answered, paint, run, tab
from tests.app.host import MemoryStorage, fake_host


def test_a_phone_has_one_python_for_each_simulation_that_is_running():
    app = App(fake_host(cores=1)._replace(is_handheld=True))
    lab, workers = app.use(Lab), app.host.transport
    app.use(Planner)

    def simulators():
        return [each.entry for each in workers.alive() if each.entry != "analysis"]

    run(app, "lab-field", "rounds", "1000")
    answered(run(run(app, "tab", "lab"), "lab-run"))
    assert (lab.run.results[0].tally.rounds, simulators()) == (1000, ["simulation"])
    run(app, "lab-player")
    assert simulators() == ["player"]
    run(app, "tab", "plan")
    assert (lab.run.is_running, simulators()) == (True, ["player", "simulation"])


@pytest.mark.parametrize("is_safari_app", [False, True])
@pytest.mark.parametrize("has_work", [False, True])
def test_only_safaris_app_says_that_its_saves_are_apart(is_safari_app, has_work):
    storage = MemoryStorage({"another site's": ""})
    if has_work:
        paint(tab(storage))
    app = App(fake_host(storage)._replace(is_safari_app=is_safari_app))
    assert ("its own saves" in app.use(Safekeeping).text) == is_safari_app
    told = [notice.text for _, notice in app.notices.shown]
    assert ("its own saves" in "".join(told)) == (is_safari_app and not has_work)
