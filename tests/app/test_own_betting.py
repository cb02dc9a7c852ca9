"""A betting system from the Code tab, in the Lab."""

import pytest

from game.app.code.code_tab import CodeTab
from game.app.code.draft import Draft
from game.app.lab.carried_form import check_carried, write_carried
from game.app.lab.lab import Lab
from game.app.lab.lab_form import DEFAULTS, OWN_BETTING_SIZES
from game.core.codec import dump
from game.core.errors import InputError
from tests.app.driving import run, stacked

SOURCE = """\
from upcard import BettingSystem
class Press(BettingSystem):
    def after_win(self): return 2 * self.state % 7
    def after_loss(self): return 1
"""


def with_code(source):
    app = stacked()
    app.use(CodeTab)
    lab = app.use(Lab)
    assert list(lab.form.setups[0].betting_titles(app))[-1] == "count"
    run(app, "code-typed", source)
    lab.form.add_setup()
    for place, betting in enumerate(["code:Press", "paroli"]):
        lab.form.set(f"betting-{place}", betting)
        lab.form.set(f"chart-{place}", "simple")
    return app, lab


def played(source):
    app, lab = with_code(source)
    lab.form.set("rounds", "3,000")
    run(app, "lab-run").host.transport.answer_all("player")
    return app, lab.run


def test_it_runs_in_the_codes_worker_beside_a_stock_system():
    _, done = played(SOURCE)
    own, stock = done.results
    assert (done.state, own.setup.name, own.tally) == ("done", "Press (my code)", stock.tally)


def test_a_fault_names_its_line():
    app, failed = played(SOURCE.replace("return 1", "return 1 / 0"))
    assert (failed.state, app.use(Draft).faulty_line) == ("failed", 4)
    assert "Line 4: The betting system Press failed. ZeroDivisionError" in failed.status


def test_the_form_fits_it_and_refuses_it_once_the_code_has_lost_it():
    app, lab = with_code(SOURCE)
    assert lab.form.fields["rounds"] == OWN_BETTING_SIZES["rounds"]
    run(app, "code-typed", "")
    with pytest.raises(InputError, match="no longer has the betting system Press"):
        lab.form.plan(app)
    lab.form.set("betting-0", "flat")
    assert lab.form.fields["rounds"] == DEFAULTS["rounds"]


def test_a_link_neither_carries_it_nor_runs_it():
    app, lab = with_code(SOURCE)
    with pytest.raises(InputError, match="a link never carries"):
        write_carried(lab.form, app)
    with pytest.raises(InputError, match="a link never carries"):
        check_carried(dump(lab.form), app)


def test_run_in_the_code_tab_points_to_the_lab():
    app, _ = with_code(SOURCE)
    run(app, "code-run").host.transport.answer_all("player")
    assert "choose it under Betting in the Lab" in app.use(CodeTab).bench.fault.cause
