"""Tries a stored record on a throwaway app, to judge it before it replaces anything."""

from importlib import import_module

from game.app.loop.host import Host
from game.app.state import State

LATE_RECORDS = {
    "casino": "game.app.learn.guide.CasinoGuide",
    "code": "game.app.code.draft.Draft",
    "count-drills": "game.app.counting.count_drill.CountDrill",
    "lab": "game.app.lab.lab.Lab",
    "planner": "game.app.counting.terms_form.TermsForm",
    "practice": "game.app.practice.practice.CasinoPractice",
    "side-bets": "game.app.side_bets.choices.SideBetChoices",
    "sitting": "game.app.coach.coach.Coach",
    "training": "game.app.learn.drill.Drill",
    "way-in": "game.app.way_in.WayIn",
}
"""The feature that keeps each record which `State` does not start with."""


class _Scratch(dict[str, str]):
    def set(self, key: str, text: str) -> None:
        self[key] = text

    def remove(self, key: str) -> None:
        del self[key]

    def stored_keys(self) -> list[str]:
        return list(self)


def try_record(host: Host, name: str, text: str) -> None:
    """Raises `InputError` if it cannot be loaded. A record that nothing here keeps passes."""
    state = State(host._replace(storage=_Scratch()), "", lambda *_, **__: None)
    if name in LATE_RECORDS:
        module, _, feature = LATE_RECORDS[name].rpartition(".")
        state.use(getattr(import_module(module), feature))
    if record := state.saver.records.get(name):
        record.load(record.read(text))
