"""Upcard: a blackjack table and strategy lab."""

import argparse
import codecs
import contextlib
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from game.core.errors import InputError

COMMANDS = {
    "serve": "Serve the page on this computer and open it in a browser.",
    "site": "Write the static site to a folder, ready for any web host.",
    "deal": "Play one round from known cards, by given actions or by a chart.",
    "edge": (
        "Work out the exact house edge of a chart, with its costliest cells, or of perfect play."
    ),
    "best": (
        "Compute the best chart for some rules, and print it as CSV, in words, or its exceptions."
    ),
    "hand": "Work out what each play is worth for one hand, with the cards that are left.",
    "removal": (
        "Work out what each card's leaving does to the edge, and how well the counts follow that."
    ),
    "side-bets": "Work out the exact edge of each side bet, and the chance of each of its lines.",
    "simulate": "Simulate a chart, with a betting system, a count or a bankroll.",
    "indices": "Generate a count's indices for a table, as a counter's file.",
    "plan": "Design a counter's bets for a bankroll, and show the win and the risk.",
    "compare": "Play your own player class and a chart on the same cards, to see which is better.",
    "chart": "Read a chart in any layout, and print it as Upcard's own CSV.",
}
"""Each is a module of this package, with `add_arguments(parser)` and `run(args) -> int`."""

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
# The exit codes that a shell reports for a process ended by SIGINT and by SIGPIPE.
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_HANDLER = "upcard-plain"
_PLAIN = {"−": "-", "–": "-", "…": "...", "×": "x", "’": "'", "±": "+/-"}


class _CommandParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv` the process is the command's own, so its garbage collector may be tuned."""
    if argv is not None:
        return _exit_status(argv)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = _exit_status(sys.argv[1:])
    # Freeing every object at exit takes a tenth of a short run, but a reader's may hold a file.
    if "game.players.loading" not in sys.modules:
        gc.freeze()
    return status


def _exit_status(argv: Sequence[str]) -> int:
    _tolerate_any_encoding()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = _run(argv)
        _flush()
    except InputError as error:
        return _fail(str(error), EXIT_BAD_INPUT)
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return EXIT_BROKEN_PIPE
    except OSError as error:
        _discard_output()
        return _fail(str(error), EXIT_FAILED)
    return status


def _run(argv: Sequence[str]) -> int:
    parser = _CommandParser(prog="upcard", description=__doc__)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in argv:  # Importing the others would take longer than most commands do.
            module = import_module(f"game.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # Only --help gets here: `_CommandParser.error` does not exit.
        return 0
    if "run" not in args:
        parser.error(f"name a command: {', '.join(COMMANDS)}")
    return int(args.run(args))


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """Such as what a file's reader passed over, without Python's file name and line."""
    print(message, file=sys.stderr)


def _fail(message: str, status: int) -> int:
    print("upcard:", *message.splitlines(), file=sys.stderr)
    return status


_PLAIN |= {"→": "->", "♠": "s", "♥": "h", "♣": "c", "♦": "d"}


def _tolerate_any_encoding() -> None:
    """Write what the console cannot encode in ASCII, so that a loss keeps its minus sign."""
    codecs.register_error(_HANDLER, _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _flush() -> None:
    """Flush now, so that a write error comes while it can be handled and not at exit."""
    if sys.stdout:
        sys.stdout.flush()


def _discard_output() -> None:
    """After a failed write, stop Python from failing again as it flushes at exit."""
    try:
        _flush()
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plain(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unwritable = error.object[error.start : error.end]
    return "".join(_PLAIN.get(character, "?") for character in unwritable), error.end
