"""What went wrong in a reader's code or its tests, where, and on which hand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import NamedTuple

from game.book import BlackjackGame, BlackjackPlayer
from game.book.calls import errorText, linesPassed
from game.book.cards import cardsText
from game.core.errors import InputError
from game.play.round import Round

NO_PYTEST = (
    "Tests run here without pytest: use plain test_ functions with assert, or unittest, "
    "which has setUp, subTest and assertRaises."
)


class Fault(NamedTuple):
    """A `PlayerError` as plain data."""

    cause: str
    line: int | None = None
    hand: str | None = None

    def __str__(self) -> str:
        line = f"Line {self.line}: " if self.line else ""
        return line + self.cause + (f" (holding {self.hand})" if self.hand else "")


class PlayerError(InputError):
    def __init__(self, cause: str, line: int | None = None, hand: str | None = None) -> None:
        super().__init__(cause, line, hand)
        self.cause = cause
        self.line = line
        """The line in the reader's own file, if the error passed through it."""
        self.hand = hand

    @property
    def fault(self) -> Fault:
        return Fault(self.cause, self.line, self.hand)

    def __str__(self) -> str:
        return str(self.fault)


def hand_text(round_: Round) -> str:
    """Such as "10♠ 6♥ against 9♣"."""
    when = ", after a split" if len(round_.hands) > 1 else ""
    hand = round_.hands[round_.active]
    if hand.stake.doubles:
        when = ", after a double"
    elif not hand.stake.paid:
        when = ", on a free bet"
    return f"{cardsText(hand.cards)} against {cardsText([round_.up_card])}{when}"


@contextmanager
def guarded(
    filename: str,
    in_play: Callable[[], Round | None] = lambda: None,
    method: Callable[[], object] = lambda: None,
) -> Iterator[None]:
    """Turns whatever the code in `filename` raises, even `SystemExit`, into a `PlayerError`.

    `method` gives the one that was being called. It is blamed for an error that is raised outside
    the file, as when it takes the wrong arguments or gives a wrong answer.
    """
    try:
        yield
    except (KeyboardInterrupt, PlayerError):
        raise
    except BaseException as error:  # noqa: BLE001
        round_, cause = in_play(), cause_of(error)
        lines = linesPassed(filename, error)
        line = lines[-1] if lines else None
        if isinstance(error, SyntaxError) and error.filename == filename:
            line = error.lineno
        if line is None and (code := code_in(filename, method())):
            line = code.co_firstlineno
            if cause.startswith(f"TypeError: {code.co_qualname}()"):
                cause += _right_heading(method(), code.co_name)
        raise PlayerError(cause, line, hand_text(round_) if round_ else None) from None


def code_in(filename: str, function: object) -> CodeType | None:
    """The function's code, if it was written in this file."""
    code = getattr(function, "__code__", None)
    return code if isinstance(code, CodeType) and code.co_filename == filename else None


def _right_heading(method: object, name: str) -> str:
    owner = getattr(method, "__globals__", {}).get(
        getattr(method, "__qualname__", "").split(".")[0]
    )
    is_game = isinstance(owner, type) and issubclass(owner, BlackjackGame)
    usual = getattr(BlackjackGame if is_game else BlackjackPlayer, name, None)
    if not (code := getattr(usual, "__code__", None)):
        return ""
    return f". Write it as “def {name}({', '.join(code.co_varnames[: code.co_argcount])}):”."


def cause_of(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and (error.name or "").split(".")[0] == "pytest":
        return f"pytest cannot be imported. {NO_PYTEST}"
    if isinstance(error, SystemExit):
        return "SystemExit: a player cannot end the program"
    return errorText(error)


class Failure(NamedTuple):
    cause: str
    line: int | None
    """The last line of the reader's file that it passed through."""
    called_from: int | None = None
    """The test's own line, where `line` is in a helper or in the player."""
    case: str = ""
    """Which `subTest` it was, such as "(up=6)"."""


class UnitTestOutcome(NamedTuple):
    name: str
    failures: tuple[Failure, ...] = ()
    skipped: str | None = None
    """The reason, if it was skipped."""
    output: str = ""
