"""Settings and fixtures for every test."""

import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from game.core.money import DOLLAR, use_currency
from tools.build import build

# The same examples on every run, however slow the machine.
settings.register_profile(
    "upcard", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("upcard")

# At the usual threshold, looking for cycles takes a fifteenth of the run.
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Put the tests that borrow Python first, so that they mostly share one process's lender.

    Each process is dealt a run of the list, and an idle one takes from the end of another's.
    """
    items.sort(key=lambda item: "open_page" not in item.fixturenames)
    for item in items:
        if any(mark.name == "soak" for mark in getattr(item.function, "pytestmark", ())):
            raise pytest.UsageError(f"{item.nodeid}: only extra seeds may be left to make soak.")


@pytest.fixture(autouse=True)
def _dollars() -> None:
    """An app sets the sign for its whole process."""
    use_currency(DOLLAR)


@pytest.fixture(params=["short", pytest.param("long", marks=pytest.mark.soak)])
def soak(request: pytest.FixtureRequest) -> bool:
    """For a random test: False in `make test`, and True in `make soak`, which has more seeds."""
    return request.param == "long"


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The built site, shared by all tests: copy it before changing it."""
    folder = tmp_path_factory.mktemp("host") / "upcard"
    build(folder)
    return folder
