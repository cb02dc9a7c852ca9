"""The command `upcard serve`."""

import argparse
import contextlib
import errno
import signal
import threading
import webbrowser
from pathlib import Path

from game.cli import options
from game.cli.server import SiteServer
from game.cli.site import built_site
from game.core.errors import InputError
from game.formats.address import DEFAULT_PORT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=options.whole("The port", 0, 65535),
        metavar="N",
        help=f"0 for any free port (default: {DEFAULT_PORT}, or a free one if that is busy)",
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    # Stop as Ctrl+C does, so that a temporary build is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        built_site() as site,
        listen(site, args.port) as server,
    ):
        print(f"Upcard is at {server.url} (Ctrl+C stops it)", flush=True)
        if not args.no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return 0


def listen(site: Path, port: int | None) -> SiteServer:
    """A server on `port`; with None, on the default port or else any free one."""
    if port is None:
        try:
            return listen(site, DEFAULT_PORT)
        except InputError:
            print(f"Port {DEFAULT_PORT} is busy. Games saved there will not show on another port.")
            return listen(site, 0)
    try:
        return SiteServer(site, port)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(
            f"cannot serve on port {port}: {cause}; choose another, or --port 0 for any free one"
        ) from error
