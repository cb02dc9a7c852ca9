import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.core.rules import VEGAS
from game.formats.results_export import write_results_csv, write_results_json
from game.simulation import simulate
from game.strategy.counter import stock_counter
from tests.browser.driver import (
    button,
    cell,
    expect_bankroll,
    expect_text,
    keys,
    press,
    stacked,
)
from upcard import Setup


def open_lab(page):
    page.get_by_role("tab", name="Lab").click()
    page.click("#lab-settings > summary")


def wait_for(page, state):
    expect(page.locator("#lab")).to_have_attribute("data-state", state, timeout=120_000)


def downloaded(page, kind):
    with page.expect_download() as download:
        press(page, f"Download {kind}")
    return Path(download.value.path()).read_text(encoding="utf-8")


def to_the_last_digits(text):
    """Versions of Python round a sum of floats differently."""
    return pytest.approx(float(text), rel=1e-12, abs=1e-15)


def csv_cells(text, number):
    cells = re.split("[,\n]", text)
    return [number(each) if re.fullmatch(r"-?\d+\.[\de-]+", each) else each for each in cells]


def test_an_experiment_answers_its_question_aloud_and_passes_axe(open_page, audit):
    page = open_page()
    open_lab(page)
    page.fill("#lab-seed", "1")
    press(page, "Does Martingale work?")
    wait_for(page, "done")
    expect_text(page, "#lab-title", "Does Martingale work?")
    expect_text(page, "#lab-answer", "No. Martingale loses $")
    expect_text(page, "#lab-verdicts", "More than noise “Flat bets” beats “Martingale”")
    expect_text(page, "#lab-spoken", "More than noise: ")
    expect_text(page, "#lab-spoken", "Martingale: −$")
    expect(page.locator("#lab canvas:visible")).to_have_count(4)
    for plot in page.locator("#lab .plot:visible").all():
        expect(plot).to_have_accessible_name(re.compile(r"Plot of .+ by .+\. \w"))
    page.locator("#lab figure summary:visible").last.click()
    audit(page, "an experiment's results", "#lab")


def test_a_seeded_run_is_the_python_apis(open_page):
    page = open_page("?rules=vegas&chart=basic")
    open_lab(page)
    for field, text, message in [
        ("rounds", "0", "rounds must be a whole number from 1"),
        ("seed", "<b>", "not '<b>'"),
        ("base_bet", "-5", "cannot be negative"),
    ]:
        page.fill(f"#lab-{field}", text)
        press(page, "Run")
        expect_text(page, "#lab-error", message)
        page.fill(f"#lab-{field}", "25")
    expect(page.locator("#lab-results")).to_be_hidden()

    page.fill("#lab-rounds", "3,000,001")
    press(page, "Add a set-up to compare")
    page.select_option("#lab-betting-1", "count")
    expect(page.locator("#lab-indices-1")).to_be_checked()
    shared = {"rules": VEGAS, "chart": "best", "base_bet": 25}
    expected = simulate(
        Setup(name="Flat bets", **shared),
        Setup(
            name="Counting with indices, Hi-Lo", betting="count", counter=stock_counter(), **shared
        ),
        rounds=3_000_001,
        seed=25,
    )
    press(page, "Run")
    wait_for(page, "done")
    text = downloaded(page, "JSON")
    wanted = json.loads(write_results_json(expected), parse_float=to_the_last_digits)
    assert json.loads(text) == wanted
    assert csv_cells(downloaded(page, "CSV"), float) == csv_cells(
        write_results_csv(expected), to_the_last_digits
    )

    expect(page.locator("#lab canvas:visible")).to_have_count(1)
    page.click("#lab-facts summary")
    expect_text(page, "#lab-main-facts", "Exact, fresh shoe−0.406%")
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 360")
    press(page, "Open the plan")
    expect(page.locator("#plan-steps")).to_be_visible()


def test_playing_during_a_run_and_stopping_it(open_page):
    page = open_page(stacked("K 7 Q 10"))
    open_lab(page)
    page.locator("#lab-rounds").click(click_count=3)
    page.keyboard.type("1e12\n")
    expect_text(page, "#lab-long-text", "1 trillion rounds will take about")
    press(page, "Cancel")
    expect(button(page, "Stop")).to_be_disabled()
    press(page, "Run", "Start the run")
    expect(page.locator("#lab-left")).to_contain_text(re.compile("about .* left"), timeout=60_000)
    page.get_by_role("tab", name="Table").click()
    page.fill("#bet", "10")
    press(page, "Deal", "Stand")
    expect_bankroll(page, 1010)
    page.get_by_role("tab", name="Lab").click()
    wait_for(page, "running")
    press(page, "Stop")
    keys(page, "Space", "Enter")
    expect_text(page, "#lab-status", "Stopped at")
    record = page.inner_text("#lab-record")

    press(page, "Chart")
    cell(page, "hard 16", "10").click()
    page.keyboard.press("s")
    expect_text(page, "#lab-changed", "changed the chart")
    data = json.loads(downloaded(page, "JSON"))
    rounds = data["setups"][0]["measured"]["rounds"]
    assert not data["complete"]
    assert record == f"{rounds:,} rounds · base bet $10 · seed {data['seed']}"
