"""The panels that every visit has, but that the first bet does not wait for."""

from page.announcer import Announcer
from page.count_panel import CountPanel
from page.edge.costs import CostPanel
from page.edge.header import BestDialog, EdgeHeader
from page.edge.notes import HintNote, WorthNotes
from page.edge.odds import OddsPanel
from page.exchange.arrivals import Arrivals
from page.exchange.printing import Printing
from page.focus import FocusKeeper
from page.help import Help
from page.keyboard_bar import KeyboardBar
from page.offline import Offline
from page.saving.file_menu import FileMenu
from page.saving.persistence import Persistence
from page.shell import Panel
from page.tabs import Tabs

SECOND_PANELS: tuple[type[Panel], ...] = (
    CountPanel,
    FileMenu,
    Offline,
    Persistence,
    EdgeHeader,
    BestDialog,
    WorthNotes,
    OddsPanel,
    HintNote,
    CostPanel,
    Tabs,
    Arrivals,
    Printing,
    Announcer,
    FocusKeeper,
    KeyboardBar,
    Help,
)
