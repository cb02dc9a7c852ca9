"""Using the page as a person does, and waiting for what it shows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

START_TIMEOUT_MS = 120_000
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MOTION = {"reduced_motion": "no-preference"}
NO_WORKERS = {
    "own_workers": True,
    "prepare": lambda page: page.context.route(_WORKER, lambda route: route.fulfill(status=404)),
    "expected_errors": ["worker.js"],
}
"""No worker can load, until `allow_workers`."""
IDLE_WORKERS = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} };"
"""An init script that spares a real load the start of workers whose answers it does not need."""
ACTIONS = ("Hit", "Stand", "Double", "Split", "Surrender")
_WORKER = "**/worker.js"
_STOP_CLOCK = (Path(__file__).parent / "harness/clock.js").read_text(encoding="utf-8")

# Waits end as soon as the state is reached, so only a failing test pays for a long limit.
expect.set_options(timeout=20_000)


def stacked(*rounds: str) -> str:
    """The query that stacks these cards: player, up card, player, hole card, then the draws."""
    return "?cards=" + ",".join(" ".join(rounds).split())


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True)


def press(page: Page, *names: str) -> None:
    for name in names:
        button(page, name).click()


def keys(page: Page, *names: str) -> None:
    for name in names:
        page.keyboard.press(name)


def retype(field: Locator, text: str) -> None:
    """Click a field and type over what it holds, leaving the focus there."""
    field.click()
    field.page.keyboard.press("ControlOrMeta+a")
    field.page.keyboard.type(text)


def control_places(page: Page, dialog: str) -> list[list[float]]:
    """Where each control is, were the dialog not scrolled."""
    return page.locator(f"{dialog} :is(input, select, button)").evaluate_all(
        """controls => controls.map(control => {
          const { x, y } = control.getBoundingClientRect();
          return [x, y + (control.closest(".dialog-body")?.scrollTop ?? 0)];
        })"""
    )


def cell(page: Page, hand: str, up: str) -> Locator:
    return page.locator(f'td[data-hand="{hand}"][data-up="{up}"]')


def wait_ready(page: Page) -> None:
    page.wait_for_selector("html[data-ready=true]", state="attached", timeout=START_TIMEOUT_MS)


def reload(page: Page) -> None:
    page.reload()
    wait_ready(page)


def visit(page: Page, query: str = "") -> None:
    """Open the site again with the same storage."""
    page.goto(page.url.partition("?")[0] + query)
    wait_ready(page)


def another_tab(page: Page, query: str = "", *, init_script: str = "") -> Page:
    """The site in a second tab with the same storage. It starts its own Python, but no worker."""
    other = page.context.new_page()
    other.add_init_script(IDLE_WORKERS + init_script)
    other.goto(page.url.partition("?")[0] + query)
    wait_ready(other)
    return other


def wait_dealt(page: Page) -> None:
    expect(page.locator("#felt")).not_to_have_attribute("aria-busy", "true")


def expect_text(page: Page, selector: str, text: str | list[str]) -> None:
    expect(page.locator(selector)).to_contain_text(text)


def expect_bankroll(page: Page, dollars: float) -> None:
    expect(page.locator("#bankroll")).to_have_attribute("data-cents", str(round(dollars * 100)))


def expect_code(page: Page, hand: str, up: str, code: str) -> None:
    expect(cell(page, hand, up)).to_have_attribute("data-code", code)
    expect(cell(page, hand, up)).to_have_text(code)


def enabled_actions(page: Page) -> list[str]:
    wait_dealt(page)
    shown = [name for name in ACTIONS if button(page, name).count()]
    return [name for name in shown if button(page, name).is_enabled()]


def player_cards(page: Page) -> Locator:
    return page.locator("#hands .card")


def marked(page: Page, attribute: str) -> list[str]:
    """The cells that carry an attribute, such as "hard 16 v 10"."""
    name = "cells => cells.map(({ dataset }) => `${dataset.hand} v ${dataset.up}`)"
    return page.locator(f"td[{attribute}]").evaluate_all(name)


def edits(page: Page) -> dict[str, str]:
    """The code of each cell that is marked as differing from the preset."""
    codes = page.locator("td[data-edited]").all_text_contents()
    return dict(zip(marked(page, "data-edited"), codes, strict=True))


def set_rules(page: Page, **choices: str) -> None:
    press(page, "Rules")
    for key, value in choices.items():
        page.select_option(f"#rule-{key}", value)
    page.locator("#rules-dialog").get_by_role("button", name="Done").click()


@contextmanager
def settings(page: Page) -> Iterator[None]:
    """The table's settings are open meanwhile."""
    page.click("#open-seating")
    yield
    page.locator("#seating-dialog").get_by_role("button", name="Done").click()


def switch(page: Page, *names: str, on: bool = True) -> None:
    """Such as "Odds"."""
    with settings(page):
        for name in names:
            page.get_by_role("checkbox", name=name, exact=True).set_checked(on)


def seat(page: Page, **chairs: Iterable[int]) -> None:
    """With the settings open, tap each of these chairs until it is `you` or `other`."""
    for who, numbers in chairs.items():
        for number in numbers:
            chair = page.locator(f"#chair-{number}")
            for _ in range(2):
                if chair.get_attribute("data-who") != who:
                    chair.click()
            expect(chair).to_have_attribute("data-who", who)


def wait_for_best_chart(page: Page) -> None:
    expect(page.locator("#edge-distance")).not_to_be_empty(timeout=START_TIMEOUT_MS)


def allow_workers(page: Page) -> None:
    page.context.unroute(_WORKER)


def stop_clock(page: Page) -> None:
    """From now until the page is left, its timers and its time move only by `run_clock`."""
    page.evaluate(_STOP_CLOCK)


def run_clock(page: Page, milliseconds: int) -> None:
    page.evaluate("span => runClock(span)", milliseconds)


def stored(page: Page) -> dict[str, str]:
    return page.evaluate("({ ...localStorage })")
