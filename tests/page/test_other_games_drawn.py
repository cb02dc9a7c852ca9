"""What the real panels show at tables with unusual rules."""

import re
from importlib import import_module

from tests.app.driving import act, answered, play, run, tab
from tests.page.whole_page import whole_page


def element(name):
    return import_module("page.dom").node(name).element


def text(name):
    return re.sub("<[^>]*>", "", element(name)._inner())


def test_free_plays_are_marked_and_leave_tokens():
    app = tab(query="?rules=free-bet&cards=8,6,8,6,K,3,9,K")
    with whole_page(app) as app.view:
        play(app)
        assert [text(f"{play}-note") for play in ("double", "split")] == ["", "Free"]
        act(app, "split stand")
        assert len(element("hands").querySelectorAll(".free-bet")) == 1
        act(app, "double")
        assert "v 22, 22 pushes" in text("history")


def test_a_rescue_is_offered_without_surrender_and_the_hand_tab_shows_no_10():
    app = run(tab(query="?rules=spanish-21&cards=6,K,5,K,2"), "rule-surrender", "none")
    with whole_page(app) as view:
        app.view = view
        play(app, "double")
        assert not element("surrender").hasAttribute("hidden")
        assert text("surrender-note") == "Rescue"
        run(app, "calc-table")
        app.view = None
        answered(app).view = view
        app.step()
        assert text("calc-play") == "Surrender (rescue)"
        assert text("calc-card-keys") == text("calc-up-keys") == "23456789JA"
