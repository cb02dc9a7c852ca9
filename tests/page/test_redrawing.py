"""A move redraws and restyles only what it changes."""

import re

from game.play.session import HISTORY_LENGTH
from tests.app.driving import act, play, run, stacked
from tests.page.whole_page import whole_page
from tools import ROOT

_UNNAMED = r"(\*|:not\(|:nth-|:first-|:last-)"
_RESTYLES_ALL = re.compile(rf"[~+] {_UNNAMED}|:has\([^{{,]*\) (> )?{_UNNAMED}|body:has\(")


def finish_round(app):
    play(app)
    while round_ := app.table.session.open_round:
        act(app, "stand" if "stand" in round_.legal else "decline")


def test_the_history_keeps_its_rows_as_they_move_down():
    app = stacked()
    for _ in range(HISTORY_LENGTH - 1):
        finish_round(app)
    with whole_page(app) as app.view:
        from js import document  # noqa: PLC0415 (it exists only in here)

        history = document.getElementById("history")
        app.step()
        before = list(history.children)
        finish_round(app)
        finish_round(app)
        numbers = [int(each.getAttribute("value")) for each in history.querySelectorAll("button")]
        assert numbers == list(range(HISTORY_LENGTH + 1, 1, -1))
        assert list(map(id, history.children))[2:] == list(map(id, before[:-1]))
        run(app, "currency", "£")
        assert "$" not in history.markup()


def test_no_selector_makes_a_browser_restyle_every_card():
    """Chromium pools the targets of all `:has()` rules, and those of all sibling rules."""
    sheets = [path for path in ROOT.glob("static/css/*.css") if path.name != "print.css"]
    lines = [line for path in sheets for line in path.read_text("utf-8").splitlines()]
    assert [line for line in lines if _RESTYLES_ALL.search(line.partition("{")[0])] == []
