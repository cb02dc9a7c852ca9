"""The example notebooks run, cell by cell. Jupyter itself is too large to install for this."""

import ast
import json

import matplotlib.pyplot as plt
import pytest

from tools import ROOT


def code_of(name):
    cells = json.loads((ROOT / f"docs/{name}.ipynb").read_text(encoding="utf-8"))["cells"]
    return [cell for cell in cells if cell["cell_type"] == "code"]


CODE, LEARNER = code_of("example"), code_of("monte-carlo")


def run(cell, names):
    """As a notebook does, show the last expression: as HTML if it has that."""
    *statements, last = ast.parse("".join(cell["source"])).body
    exec(compile(ast.Module(statements, []), cell["id"], "exec"), names)
    value = eval(compile(ast.Expression(last.value), cell["id"], "eval"), names)
    return value._repr_html_() if hasattr(value, "_repr_html_") else repr(value)


def test_it_runs_and_shows_what_its_text_says():
    names = {}
    shown = [run(cell, names) for cell in CODE]
    assert float(shown[0]) == pytest.approx(-0.0041, abs=5e-5)
    assert [text for text in shown if " at 0x" in text] == []
    assert sum("<table" in text for text in shown) == len(shown) - 2
    assert names["costliest"].index[0] == "hard 11"
    simple, fixed, best = names["edges"].values()
    assert simple < fixed < best
    assert names["results"][0].tally.ev.high < 0 < names["results"][1].tally.ev.low
    assert names["by_count"]["ev"].is_monotonic_increasing


def test_the_learner_learns_and_plots_its_regret(monkeypatch):
    plt.switch_backend("agg")
    names, figures = {}, []
    monkeypatch.setattr(plt, "show", lambda: figures.append(plt.gcf()))
    shown = [run(cell, names) for cell in LEARNER]
    plt.close("all")
    regrets = list(figures[0].axes[0].lines[0].get_ydata())
    assert regrets == [grade.regret for grade in names["grades"].values()]
    assert 0 < regrets[-1] < 0.002 < 0.05 < regrets[0]
    assert sum("<table" in text for text in shown) == 1
    for dots in figures[1].axes[0].collections:
        exact, learned = dots.get_offsets().T
        assert abs(exact - learned).mean() < 0.03


@pytest.mark.parametrize("code", [CODE, LEARNER])
def test_it_stores_no_output_that_could_go_stale(code):
    assert [cell["id"] for cell in code if cell["outputs"] or cell["execution_count"]] == []
