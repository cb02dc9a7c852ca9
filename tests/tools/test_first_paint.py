"""The table and the chart that the build draws into the page."""

import json

import pytest

from game.strategy.chart import CELLS
from game.strategy.presets import chart_preset
from tools.paper_dom import parse
from upcard import expected_value

PAGE = """<!doctype html>
<p id="a" class='x' hidden>1 &lt; 2<br></p><svg><path d="M0 0"/><textPath id="b"></textPath></svg>
<select id="c"><option value="1">One</option><option value="2">Two</option></select>"""


def test_the_built_page_has_the_whole_chart_the_rules_and_the_bankroll(site):
    page = parse((site / "index.html").read_text(encoding="utf-8"))
    drawn = [
        tuple(cell.getAttribute(f"data-{name}") for name in ["hand", "up", "code"])
        for cell in page.querySelectorAll("td[data-hand]")
    ]
    assert drawn == [(cell.hand, cell.up, chart_preset("simple")[cell]) for cell in CELLS]
    assert ">$1,000<" in page.getElementById("bankroll").markup()
    assert "5 decks" in page.getElementById("rules-summary").markup()


def test_the_built_page_has_the_edge_but_does_not_yet_call_it_current(site):
    page = parse((site / "index.html").read_text(encoding="utf-8"))
    edge, script = page.getElementById("edge"), page.querySelector("script[data-edge]")
    assert ">1.97%<" in edge.markup()
    assert (edge.getAttribute("aria-busy"), edge.hasAttribute("data-ev")) == ("true", False)
    ev = expected_value("book", "simple")
    assert float(script.getAttribute("data-edge")) == pytest.approx(ev, abs=1e-15)


def test_markup_that_is_not_written_to_is_unchanged():
    page = parse(PAGE)
    page.getElementById("a").setAttribute("hidden", "")
    page.getElementById("a").focus()
    assert page.markup() == PAGE


def test_an_element_that_is_written_to_carries_its_former_self():
    page = parse(PAGE)
    element = page.getElementById("a")
    element.textContent = "<b>"
    element.removeAttribute("hidden")
    element.setAttribute("title", '"')
    page.getElementById("b").textContent = "Pays"
    page.getElementById("c").value = "2"

    again = parse(page.markup())
    assert json.loads(again.getElementById("a").getAttribute("data-unpainted")) == {
        "attributes": {"hidden": "", "title": None},
        "html": "1 &lt; 2<br>",
    }
    assert again.getElementById("a").getAttribute("title") == '"'
    assert ">&lt;b&gt;</p>" in page.markup()
    assert ">Pays</textPath>" in page.markup()
    assert again.querySelector("[selected]").getAttribute("value") == "2"


def test_an_unclosed_element_is_named():
    with pytest.raises(ValueError, match="line 2 has </div> inside <p>"):
        parse("<div>\n<p></div>")


def test_a_search_finds_what_a_browser_would():
    page = parse('<ul id="a"><li class="x y"><b data-n="a-1">1</b></li><li><b>2</b></li></ul>')

    def found(selector):
        return [each.markup()[-5] for each in page.querySelectorAll(selector)]

    assert found("#a b") == found("li > b") == found(".y b, b") == ["1", "2"]
    assert found('[data-n$="-1"]') == found("li.x b[data-n]") == ["1"]
    assert found("#a > b") == found('[data-n="a"]') == found("b:hover") == []
    assert (page.querySelector("i"), page.getElementById("b")) == (None, None)
    with pytest.raises(ValueError, match="no selector"):
        page.querySelector("li[")


@pytest.mark.parametrize("member", ["showModal", "select", "value", "focuss"])
def test_a_member_that_the_element_lacks_is_an_error(member):
    with pytest.raises(AttributeError, match=f"<p> has no {member}"):
        getattr(parse(PAGE).getElementById("a"), member)
