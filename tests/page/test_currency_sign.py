"""Every view writes money with the sign in force, also once that has changed."""

import re

import pytest

from game.app.loop.screen import ALL_VIEWS
from tests.app.driving import land, run, stacked
from tests.app.short_plans import shorten_plans
from tests.page.test_drawing import practice_tour, tour
from tests.page.whole_page import whole_page

_FORMER_MARKUP_OR_MENU = re.compile(r' data-unpainted="[^"]*"|<select id="currency".*?</select>')


def drawn(app, *command):
    view, app.view = app.view, None
    land(run(app, *command))
    for _ in range(25):
        app.host.transport.answer()
    app.host.clock.advance(300)
    app.view = view
    app.step()


def found(pattern, part):
    """With some of the text around it."""
    markup = _FORMER_MARKUP_OR_MENU.sub("", part.markup())
    hits = re.finditer(pattern, markup)
    return {markup[max(hit.start() - 40, 0) : hit.end() + 20] for hit in hits}


def on_show(element):
    """The parts in sight, but for two logs, whose lines stay as they were written."""
    if (
        element.hidden
        or element.id in {"trace", "practice-slip-rows"}
        or (element.tagName == "DIALOG" and not element.open)
    ):
        return []
    if not element.querySelector("[hidden], dialog, #trace, #practice-slip-rows"):
        return [element]
    return [part for child in element.children for part in on_show(child)]


@pytest.mark.parametrize("route", [tour, practice_tour])
def test_no_view_has_another_sign(monkeypatch, route):
    shorten_plans(monkeypatch, 50_000)
    app = run(stacked("10 6 10 10 9 8 A 8 9 3"), "currency", "£")
    with whole_page(app) as shell:
        from js import document  # noqa: PLC0415 (it exists only in here)

        app.view, dollars, pounds = shell, set(), set()
        for command in route(app):
            drawn(app, *command)
            dollars |= found(r"\$|¢|[Dd]ollar", document.body)
        assert found("£", document.body)
        run(app, "currency", "€")
        for view in ALL_VIEWS:
            drawn(app, "tab", view)
            pounds.update(*(found("£|pounds", part) for part in on_show(document.body)))
    assert not dollars | pounds, "\n".join(dollars | pounds)
