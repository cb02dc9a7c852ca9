"""Builds the page: the app, then each panel."""

from js import document, window

from game.app.app import App
from page.bankroll_plot import BankrollPlot
from page.chart_grid import ChartGrid
from page.chart_panel import ChartPanel
from page.controls import Controls
from page.currency_sign import CurrencySign
from page.dom import listen
from page.felt import Felt
from page.history_panel import HistoryPanel
from page.host import browser_host
from page.notice_bar import NoticeBar
from page.rules_panel import RulesPanel
from page.shell import Panel, Shell
from page.side_bets_strip import SideBetsStrip

FIRST_PANELS: tuple[type[Panel], ...] = (
    Felt,
    Controls,
    SideBetsStrip,
    HistoryPanel,
    BankrollPlot,
    RulesPanel,
    NoticeBar,
    ChartGrid,
    ChartPanel,
)


def first_shell(app: App) -> Shell:
    """The build draws this too, for the first paint: see tools/first_paint.py."""
    shell = Shell(app)
    for panel in FIRST_PANELS:
        shell.add(panel)
    return shell


def start() -> None:
    app = App(browser_host(), window.location.search)
    window.clearFirstPaint(True)  # All but the edge, which is one of the second panels.
    shell = first_shell(app)
    shell.add(CurrencySign)
    listen(window, "hashchange", lambda _: _open_link(shell))
    if window.location.hash:
        _open_link(shell)
    app.view = shell
    app.step()
    for part in document.querySelectorAll("body > [inert]"):
        part.inert = False
    document.documentElement.dataset.ready = "true"
    shell.defer(lambda: _start_the_rest(shell))


def _open_link(shell: Shell) -> None:
    from page.saving.visit_bar import VisitBar  # noqa: PLC0415

    shell.add(VisitBar).open()


def _start_the_rest(shell: Shell) -> None:
    """What the table does not need waits until the table is playable."""
    from page.second_panels import SECOND_PANELS  # noqa: PLC0415

    window.clearFirstPaint()
    for panel in SECOND_PANELS:
        shell.add(panel)
    shell.app.step()
