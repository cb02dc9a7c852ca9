"""The command `upcard site`."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.core.errors import InputError

# Lists the files that we wrote, which are the only ones that a later run replaces or removes.
RECORD = ".upcard-files"
BUNDLED = Path(__file__).resolve().with_name("bundled")
CHECKOUT = Path(__file__).resolve().parents[2]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier site"
    )


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    try:
        earlier = _earlier_files(folder)
        with built_site() as site:
            _publish(site, folder, earlier)
    except OSError as error:
        raise InputError(f"cannot write {error.filename or folder}: {error.strerror}") from error
    print(f"Wrote the site to {folder}")
    return 0


def _earlier_files(folder: Path) -> set[str]:
    """What an earlier run left in `folder`. Refuses a folder that is someone else's."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise InputError(f"{folder} is a file; name a new or empty folder")
    if (folder / RECORD).is_file():
        recorded = (folder / RECORD).read_text(encoding="utf-8", errors="replace").splitlines()
        return _files(folder).intersection(recorded)
    if any(folder.iterdir()):
        raise InputError(f"{folder} holds files that are not Upcard's; name a new or empty folder")
    return set()


def _publish(site: Path, folder: Path, earlier: set[str]) -> None:
    wanted = _files(site)
    for name in sorted(wanted - earlier):
        if (folder / name).exists() or (folder / name).is_symlink():
            raise InputError(f"{folder / name} is not Upcard's and would be overwritten; move it")
    for name in earlier - wanted:
        (folder / name).unlink()
        with contextlib.suppress(OSError):  # It stays unless it is empty.
            os.removedirs((folder / name).parent)
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded before the copying, so that an interrupted run can be repeated.
    (folder / RECORD).write_text("".join(f"{name}\n" for name in sorted(wanted)), encoding="utf-8")
    for name in wanted:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)


def _files(folder: Path) -> set[str]:
    """Regular files only: we write no links. pip leaves a `__pycache__` in the bundled site."""
    return {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file() and not path.is_symlink() and path.parent.name != "__pycache__"
    }


@contextmanager
def built_site() -> Iterator[Path]:
    """A folder that holds the complete site until the block ends."""
    if BUNDLED.is_dir():
        yield BUNDLED
        return
    if not (CHECKOUT / "tools" / "build.py").is_file():
        raise InputError(f"the site is missing from {BUNDLED}; install Upcard again")
    with tempfile.TemporaryDirectory(prefix="upcard-") as scratch:
        site = Path(scratch, "site")
        command = [sys.executable, "-m", "tools.build", str(site)]
        done = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode:
            raise InputError(done.stdout.strip() or "the site could not be built")
        yield site
