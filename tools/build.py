"""Builds the static site into a new folder: `python -m tools.build DIR`."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from tools import ROOT, BuildError, licences, node
from tools.manual import write_manual
from tools.offline import UNBUILT, stamp
from tools.precompile import archive_parts, shipped_sources
from tools.vendor import copy_vendor, empty_lock

WASM = "static/vendor/pyodide/pyodide.asm.wasm"
ICON = "static/img/icon.svg"
MANIFEST = "static/manifest.json"
FILES_MARK = "/* files, filled in by tools/build.py */ null"


def build(site: Path) -> None:
    packages = node.packages()
    folder = site / UNBUILT
    skipped = shutil.ignore_patterns("py", "vendor", "manual", "manifest.json", ".*")
    shutil.copytree(ROOT / "static", folder / "static", ignore=skipped)
    _copy(["pyscript.toml", "static/py/main.py"], folder)
    # An installed app is known by its manifest and icons, so their addresses never change.
    icons = [path.relative_to(ROOT) for path in ROOT.glob("static/img/icon*")]
    _copy(["index.html", "LICENSE", MANIFEST, *icons], site)
    (site / ".nojekyll").touch()
    copy_vendor(packages, folder / "static/vendor")
    (site / licences.FILE_NAME).write_bytes(licences.licence_text(packages).encode())
    _write_python(packages, folder)
    write_manual(packages, folder, site)
    _paint(site / "index.html")
    _point_at_folder(site / "index.html")
    # PyScript looks for its interpreter beside the page, whatever the page's <base>.
    _replace(folder / "pyscript.toml", '"./static/', f'"./{UNBUILT}/static/')
    stamp(site)


def _copy(names: Iterable[str | Path], target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, target / name)


def _write_python(packages: Path, folder: Path) -> None:
    def about(path: str) -> dict[str, object]:
        # Content-Length cannot serve: it counts compressed bytes, and may be missing.
        return {"path": path, "size": (folder / path).stat().st_size}

    (folder / "static/python").mkdir()
    parts = []
    for part, contents in archive_parts(packages, shipped_sources()).items():
        pieces = {f"static/python/{part}-{piece}.bin": each for piece, each in contents.items()}
        for path, content in pieces.items():
            (folder / path).write_bytes(content)
        parts.append({"name": part, "pieces": [about(path) for path in pieces]})
    files = {"parts": parts, "wasm": about(WASM), "lock": empty_lock(packages)}
    _replace(folder / "static/js/downloads.js", FILES_MARK, json.dumps(files))


def _point_at_folder(page: Path) -> None:
    """Every relative address then leads into this version's folder, and to no other version."""
    _replace(page, "<title>", f'<base href="{UNBUILT}/">\n    <title>')
    _replace(page, f'href="{MANIFEST}"', f'href="../{MANIFEST}"')
    _replace(page, 'href="manual/"', 'href="../manual/"')
    # A browser asks for a tab's icon when it likes. Doing so just as a new version takes over
    # would put the change off for half a minute.
    icon = "data:image/svg+xml," + quote((ROOT / ICON).read_text(encoding="utf-8"))
    _replace(page, f'rel="icon" href="{ICON}"', f'rel="icon" href="{icon}"')


def _paint(page: Path) -> None:
    command = [sys.executable, "-m", "tools.first_paint", str(page.resolve())]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BuildError(f"the first paint could not be drawn:\n{done.stderr.strip()}")


def _replace(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    if old not in text:
        raise BuildError(f"{path.name} no longer has {old}; update tools/build.py")
    path.write_bytes(text.replace(old, new).encode())


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]))
    except BuildError as error:
        print(error)  # Standard error carries progress; the caller reports this.
        sys.exit(2)
