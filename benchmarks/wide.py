"""Every feature through each interface that offers it, beside a yardstick, worst first."""

import argparse
import re
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks import _wide_page, _wide_processes
from benchmarks._wide_rows import Row, Trial, table
from tools import ROOT

PARTS: dict[str, Callable[[Trial], Iterator[Row]]] = {
    "python": _wide_processes.python_rows,
    "command": _wide_processes.command_rows,
    "page": _wide_page.page_rows,
    "phone": _wide_page.phone_rows,
}


def run(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wide", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--only", type=re.compile, default="", help="a pattern for rows' names")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the Upcard to time")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args(arguments)
    trial = Trial(options.checkout.resolve(), options.seed, options.only)
    print(f"  seed {trial.seed}, in {trial.checkout}", flush=True)
    rows = []
    try:
        for part in options.parts:
            for row in PARTS[part](trial):
                rows.append((part, row))  # noqa: PERF401
    finally:
        # A failure or Ctrl-C still shows what was measured.
        print(table(rows))


if __name__ == "__main__":
    run(sys.argv[1:])
