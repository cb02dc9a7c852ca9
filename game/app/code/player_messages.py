"""What passes between the page and the worker that runs the user's code."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from game.core.codec import dump, load
from game.core.money import currency_sign, use_currency
from game.core.rules import Rules
from game.players.comparison import Gap
from game.players.errors import Fault
from game.players.remote import SeatQuestion
from game.players.remote_game import RoundQuestion
from game.simulation.piece import Piece

OUTPUT_LIMIT = 10_000


class LoadPlayer(NamedTuple):
    source: str
    is_quiet: bool = False
    """For code that has run once already, and printed all that it prints."""
    may_lack_player: bool = False
    rules: Rules | None = None
    """Those of the table at which it is to sit."""


class LoadedPlayer(NamedTuple):
    name: str = ""
    """Empty if the code holds only tests."""
    has_stop_rule: bool = False
    game: str = ""
    """The name of the code's own game, if it has one."""
    rules: Rules | None = None
    """What that game makes of the table's."""


class FindTests(NamedTuple):
    source: str


class FoundTests(NamedTuple):
    tests: list[tuple[str, int | None]]
    """The name and line of each."""


class RunNextTest(NamedTuple):
    """Answered by a `UnitTestOutcome`."""


class ProbePlayer(NamedTuple):
    """Answered by a `Probe`."""

    rules: Rules


class CompareBatch(NamedTuple):
    batch: str
    """As `batch_messages` writes it."""


class ComparedBatch(NamedTuple):
    piece: Piece
    gap: Gap


class PlayBatch(NamedTuple):
    """It carries the code, as any of the Lab's workers may be given it first."""

    source: str
    batch: str


class PlayedBatch(NamedTuple):
    pieces: list[Piece]


class PlayerReply(NamedTuple):
    answer: Any = None
    """As the codec wrote it. Whoever asked knows its kind."""
    warnings: Sequence[str] = ()
    fault: Fault | None = None


PlayerRequest = (
    LoadPlayer
    | FindTests
    | RunNextTest
    | ProbePlayer
    | CompareBatch
    | PlayBatch
    | SeatQuestion
    | RoundQuestion
)
_KINDS = {kind.__name__: kind for kind in get_args(PlayerRequest)}


def write_player_request(request: PlayerRequest) -> str:
    """It carries the currency's sign, as the worker writes about money too."""
    return json.dumps([type(request).__name__, dump(request), currency_sign()])


def read_player_request(text: str) -> PlayerRequest:
    name, data, sign = json.loads(text)
    use_currency(sign)
    request: PlayerRequest = load(_KINDS[name], data)
    return request


def write_player_reply(reply: PlayerReply) -> str:
    return json.dumps(dump(reply))


def read_player_reply(text: str) -> PlayerReply:
    return load(PlayerReply, json.loads(text))
