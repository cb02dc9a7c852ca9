"""What the page's address asks for: ?rules=, ?chart=, ?seed=, ?cards=, ?view= and so on.

That is shown, but saved only once it is edited.
"""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from game.app.chart.chart_editor import ChartEditor
from game.app.loop.feature import Commands, Feature
from game.app.loop.notices import Notice, Notices
from game.app.loop.saver import Saver
from game.app.loop.screen import ALL_VIEWS, FOLDS, VIEWS, Screen
from game.app.table.play import Play
from game.app.table.seating import Company, others_name
from game.core.cards import MAX_CARDS, Card, parse_cards
from game.core.errors import InputError, one_of
from game.core.rules import rules_preset
from game.core.seats import OTHER, as_seats
from game.core.typed_numbers import parse_seed
from game.strategy.presets import chart_preset_name

_WAITING = "address:waiting"
T = TypeVar("T")


class Address:
    def __init__(self, query: str, notices: Notices) -> None:
        self._values = dict(parse_qsl(query.removeprefix("?")))
        self.notices = notices

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def read(self, name: str, parse: Callable[[str], T]) -> T | None:
        """A parameter's value. One that cannot be read is reported and left out."""
        if name not in self._values:
            return None
        try:
            return parse(self._values[name])
        except InputError as error:
            text = f"The address's ?{name}= was ignored. {error}"
            self.notices[f"address:{name}"] = Notice(text)
            return None

    def forget(self, *names: str) -> None:
        """Drop parameters that saved work has overtaken, or a reload would apply them again."""
        for name in names:
            self._values.pop(name, None)

    def put(self, name: str, value: str) -> None:
        self._values[name] = value

    @property
    def query(self) -> str:
        return "?" + urlencode(self._values, safe=",") if self._values else ""


def parse_stack(text: str) -> list[Card]:
    cards = parse_cards(text)
    if len(cards) > MAX_CARDS:
        raise InputError(f"At most {MAX_CARDS} cards can be stacked, not {len(cards):,}.")
    return cards


class AddressPresets(Feature):
    def __init__(self, address: Address, editor: ChartEditor, play: Play, saver: Saver) -> None:
        self._address, self._table = address, play.table
        has_own_work, table = editor.is_edited, play.table
        with editor.one_step():
            if rules := address.read("rules", rules_preset):
                editor.set_rules(rules)
                play.bet.follow()
                for name in ("rules", "settings", "seating"):
                    saver.leave_unsaved(name)
            if preset := address.read("chart", chart_preset_name):
                editor.choose_preset(preset)
                saver.leave_unsaved("chart")
        if not (preset and has_own_work):
            editor.forget_steps()
        if seats := address.read("seats", as_seats):
            play.bet.visit(seats, address.read("others", others_name) or table.others)
        table.next_seed = address.read("seed", parse_seed)
        table.next_stack = address.read("cards", self._read_stack)
        if table.session.open_round and (table.next_seed is not None or table.next_stack):
            text = "Finish your round in play first; the cards that this address sets come next."
            address.notices[_WAITING] = Notice(text)

    def _read_stack(self, text: str) -> list[Card]:
        self._table.rules.pack.check(cards := parse_stack(text))
        return cards

    def settle(self) -> None:
        """Once the saved shoe has the address's cards, a reload must not stack them again."""
        self._table.drop_impossible_stack()
        if fault := self._table.stack_fault:
            self._table.stack_fault = ""
            self._address.forget("cards")
            self._address.notices["stack"] = Notice(f"The stacked cards were put away. {fault}")
        if not self._table.has_cards_waiting:
            self._address.forget("seed", "cards")
            self._address.notices.withdraw(_WAITING)
        if not (company := self._table.seating.visiting):
            self._address.forget("seats", "others")
        elif "seats" in self._address:
            put_company(self._address, company)


def put_company(address: Address, company: Company) -> None:
    """Seats that are not saved must still outlast a reload."""
    address.put("seats", ",".join(company.seats))
    if OTHER in company.seats:
        address.put("others", company.others)


class AddressedView(Feature):
    """The address names the view on show, so that a reload, a bookmark and Back all find it."""

    def __init__(self, address: Address, screen: Screen) -> None:
        self._address, self._screen = address, screen
        screen.show_tab(_view_in(address))

    def commands(self) -> Commands:
        return {"return-to": self._return_to}

    def settle(self) -> None:
        if self._screen.view == "table":
            self._address.forget("view")
        else:
            folds = filter(self._screen.shows_fold, FOLDS)
            self._address.put("view", next(folds, self._screen.view))

    def _return_to(self, query: str) -> None:
        for dialog in list(self._screen.dialogs):
            self._screen.close(dialog)
        self._screen.show_tab(_view_in(Address(query, Notices())))


def _view_in(address: Address) -> str:
    names = (*ALL_VIEWS, *FOLDS, *VIEWS)
    return address.read("view", lambda name: one_of("view", name, names)) or "table"
