"""A simulation's plan as JSON data: for workers, and for the record beside its results."""

from typing import Annotated, NamedTuple

from game.core.codec import Data, Via, dump, load
from game.core.rules import Rules
from game.core.seats import ALONE, OTHER, Seats, as_seats
from game.formats.chart_data import StoredChart
from game.formats.counter_data import StoredCounter
from game.simulation.own_system import OwnSystem
from game.simulation.plan import Plan, Setup


class _SetupData(NamedTuple):
    name: str
    rules: Rules
    chart: StoredChart
    betting: str
    counter: StoredCounter | None
    base_bet: int | None
    bankroll: int | None
    stop_win: int | None
    stop_loss: int | None
    player: str | None = None
    seats: Annotated[Seats, Via(list[str], list, as_seats)] = ALONE
    others: StoredChart | None = None
    system: Annotated[OwnSystem, Via(str, lambda system: system.name, OwnSystem)] | None = None


def _data_of(setup: Setup) -> _SetupData:
    data = _SetupData._make(getattr(setup, name) for name in _SetupData._fields)
    return data if OTHER in setup.seats else data._replace(others=None)


StoredSetup = Annotated[Setup, Via(_SetupData, _data_of, lambda data: Setup(**data._asdict()))]


class _PlanData(NamedTuple):
    setups: tuple[StoredSetup, ...]
    rounds: int
    sessions: int | None
    seed: int
    block: int
    removes_luck: bool


def dump_plan(plan: Plan) -> Data:
    data: Data = dump(_PlanData._make(getattr(plan, name) for name in _PlanData._fields))
    return data


def load_plan(data: Data) -> Plan:
    return Plan(**load(_PlanData, data, "the plan")._asdict())


def dump_setup(setup: Setup) -> Data:
    """For people to read, so it leaves out what it lacks, such as a player or other seats."""
    data = _data_of(setup)
    unused = {key for key, usual in data._field_defaults.items() if getattr(data, key) == usual}
    return {key: value for key, value in dump(data).items() if key not in unused}
