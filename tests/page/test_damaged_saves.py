"""A damaged save is set aside, or else it is drawn: no value loads and then breaks the page."""

import json
from contextlib import suppress
from random import Random

import pytest

from game.app.loop.screen import FOLDS, VIEWS
from game.app.saving.record_trial import try_record
from game.app.saving.shelf import CHARTS, COUNTERS
from game.core.errors import InputError, is_number
from tests.app.driving import land, tab
from tests.app.host import MemoryStorage, fake_host
from tests.app.short_plans import shorten_plans
from tests.page.whole_page import whole_page
from tests.support.data import DATA
from tests.support.saves import places

NUMBERS = ((-(2**53), -1, 0, 1), (float("inf"), 2**53, 10**6, 60), (float("nan"), 5e-324, 0))
TYPED = (("-1", "0"), ("9" * 30, "1e400"), ("nan", "0.001", ""))
"""Low, high and odd values, the most extreme first."""
SHELVES = {"named-chart": CHARTS, "named-counter": COUNTERS}
SAMPLES = {
    f"{path.parent.name}/{path.stem}": json.loads(path.read_text("utf-8"))
    for path in sorted((DATA / "saves").glob("v*/*.json"))
    if path.stem not in {"backup", "chart-export"}
}
SAMPLES["v1/practice, ended"] = SAMPLES["v1/practice"] | {"running": None}
BESIDE = {
    "upcard:settings": SAMPLES["v2/settings"] | {"hints": True, "count": True},
    "upcard:coach": SAMPLES["v1/coach"],
    "upcard:seating": SAMPLES["v1/seating"],
}
"""With these, the table shows all that it can."""

ALL_VIEWS = (
    "calculator",
    "lab",
    "code",
    *FOLDS,
    *(view for views in VIEWS.values() for view in views),
)
DIALOGS = ("open-rules", "open-seating", "open-library")
EVERYWHERE = [*(("tab", view) for view in ALL_VIEWS), *((dialog,) for dialog in DIALOGS)]
SHOWN_BY = {
    "casino": [("tab", "casino"), *(("casino-step", each) for each in ("words", "lesson", "card"))],
    "code": [("tab", "code")],
    "count-drills": [("tab", "countdrill"), ("countdrill-count", "1")],
    "lab": [("tab", "lab")],
    "named-chart": [("open-library",), ("library-compare", f"{CHARTS.prefix}1")],
    "named-counter": [("open-counters",), ("counters-open", f"{COUNTERS.prefix}1")],
    "planner": [("tab", "plan"), ("tab", "compare"), ("tab", "practice")],
    "practice": [("tab", "practice"), ("practice-lost",), ("practice-end",)],
    "side-bets": [("open-seating",)],
    "sitting": [("coach-review",)],
    "training": [("tab", "drill"), ("drill-answer", "stand")],
}
"""Any other part may be shown anywhere."""
PLAY = [("tab", "table"), ("act", "stand"), ("deal",), ("act", "stand"), ("step",)]


def kind_of(data):
    return data["format"].removeprefix("upcard-")


def loads(data):
    kind, text = kind_of(data), json.dumps(data)
    with suppress(InputError):
        SHELVES[kind].read(text) if kind in SHELVES else try_record(fake_host(), kind, text)
        return True
    return False


def numbers_in(data):
    """Where each number is, stored or typed, with the values to try there."""
    for owner, key in places(data):
        if ("peek" in owner or "below" in owner) and kind_of(data) not in {"rules", "counter"}:
            continue  # Rules and indices have one loader, wherever they are.
        if isinstance(owner[key], str) and owner[key][:1].isdigit():
            yield owner, key, TYPED
        elif is_number(owner[key]) and key != "version":
            yield owner, key, NUMBERS


def damaged(sample, rng):
    """A copy in which each number is as low, as high or as odd as its loader allows."""
    data = json.loads(json.dumps(sample))
    for owner, key, extremes in list(numbers_in(data)):
        for value in (*rng.choice(extremes), owner[key]):
            owner[key] = value
            if loads(data):
                break
    return data


def shown_and_played(data):
    kind = kind_of(data)
    key = f"{SHELVES[kind].prefix}1" if kind in SHELVES else f"upcard:{kind}"
    stored = BESIDE | {key: data}
    app = tab(MemoryStorage({key: json.dumps(each) for key, each in stored.items()}))
    with whole_page(app) as shell:
        for command in (*SHOWN_BY.get(kind, EVERYWHERE), *PLAY):
            app.run(*command)
            land(app)
            for _ in range(6):
                app.host.transport.answer()
            shell.draw([])
    return app


@pytest.fixture(autouse=True)
def short_plans(monkeypatch):
    shorten_plans(monkeypatch, 20_000)


@pytest.mark.parametrize("name", [name for name, data in SAMPLES.items() if any(numbers_in(data))])
def test_any_numbers_that_load_are_drawn_played_and_saved(name):
    rng = Random(name)
    for _ in range(2):
        assert shown_and_played(damaged(SAMPLES[name], rng)).notices == {}


@pytest.mark.parametrize("sums", [{"rounds": 0, "spots_dealt": 8}, {"spots_dealt": 15}])
def test_a_practice_with_more_spots_than_its_rounds_had_is_set_aside(sums):
    data = SAMPLES["v1/practice, ended"]
    app = shown_and_played(data | {"review": data["review"] | sums})
    assert "do not add up" in app.notices["upcard:practice"].text
