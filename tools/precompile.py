"""The archive of all the Python that the browser runs, in parts, and cached by content.

Bytecode belongs to one version of Python, so Pyodide itself writes it: see `bytecode.py`.
"""

import gzip
import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from game.analysis import machine as analysis
from game.simulation import machine as simulation
from game.wasm.image import Function
from game.wasm.kernel import compiled_image
from tools import CACHE, ROOT, node
from tools.imports import ImportGraph, module_name

DRIVER = ROOT / "tools/bytecode.mjs"
SCRIPTS = [DRIVER, *(ROOT / f"tools/{name}.py" for name in ["bytecode", "imports", "precompile"])]
NOT_SHIPPED = (
    "game/cli/",
    "game/simulation/processes.py",
    "upcard/__main__.py",
    "upcard/gym/",
)
# These load when a path or "best" is given as text, which only a program does.
FOR_PROGRAMS = ("game.formats.reading.", "game.formats.files.", "game.analysis.api.")
# The page needs these only to print a chart, or to guess at a reader's misspelt name.
SELDOM = ("game.app.exchange.export.", "difflib.")
# The workers are given their kernels compiled.
COMPILER = ("game.wasm.",)
# Gzipped piece by piece, which is smaller than file by file, and quicker for Python to read. A
# later part may be needed in the middle of an import, which cannot wait for the browser to unzip.
GZIPPED = ("python", "table")
Files = dict[str, bytes]
_OURS = ("game/", "upcard/", "page/", "workers/", "main.", "sitecustomize.", "early-", "late-")


def shipped_sources() -> dict[str, str]:
    """The text of every module of ours that runs in the browser, by its path in the archive."""
    sources = {}
    page = ROOT / "static/py"
    for base, folder in [(ROOT, ROOT / "game"), (ROOT, ROOT / "upcard"), (page, page)]:
        for path in sorted(folder.rglob("[!.]*.py")):
            name = path.relative_to(base).as_posix()
            if not name.startswith(NOT_SHIPPED):
                sources[name] = path.read_text(encoding="utf-8")
    return sources


def archive_parts(packages: Path, sources: dict[str, str]) -> dict[str, Files]:
    """Each part's pieces, in order. Unpacked, the first part is a zip, as is each longer run."""
    scripts = [script.read_text(encoding="utf-8") for script in SCRIPTS]
    cache = CACHE / f"bytecode-{digest(packages.parent.name, *scripts)}"
    cache.mkdir(parents=True, exist_ok=True)
    key = digest(json.dumps(sources))
    # Where each piece starts and ends. Written last, so it marks success.
    archive, index = cache / f"archive-{key}.zip", cache / f"parts-{key}.json"
    if not index.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            work = Path(scratch)
            parts = _compile(packages, sources | _pyscript_sources(packages), cache, work)
            whole, spans = zip_in_parts(parts)
            for path, content in [(archive, whole), (index, json.dumps(spans).encode())]:
                (work / path.name).write_bytes(content)
                (work / path.name).replace(path)
    whole = archive.read_bytes()

    def packed(part: str, content: bytes) -> bytes:
        return gzip.compress(content, compresslevel=6, mtime=0) if part in GZIPPED else content

    return {
        part: {piece: packed(part, whole[start:end]) for piece, (start, end) in pieces.items()}
        for part, pieces in json.loads(index.read_text()).items()
    }


def zip_in_parts(parts: dict[str, Files]) -> tuple[bytes, dict[str, dict[str, tuple[int, int]]]]:
    """A zip is read from its end, and each part ends with an index of all the files so far.

    Only the index says where a file lies, so a piece changes only when one of its own files does.
    """
    stream, spans = io.BytesIO(), {part: dict[str, tuple[int, int]]() for part in parts}
    listed: list[zipfile.ZipInfo] = []
    for part, files in parts.items():
        start = stream.tell()
        method = zipfile.ZIP_STORED if part in GZIPPED else zipfile.ZIP_DEFLATED
        with zipfile.ZipFile(stream, "w") as archive:
            archive.filelist = listed
            for piece, names in groupby(sorted(sorted(files), key=_piece), _piece):
                for name in names:
                    # A bare ZipInfo has a fixed date, so equal inputs give equal bytes.
                    archive.writestr(zipfile.ZipInfo(name), files[name], method)
                spans[part][piece], start = (start, stream.tell()), stream.tell()
        spans[part]["index"] = start, stream.tell()
    return stream.getvalue(), spans


def _piece(name: str) -> str:
    if not name.startswith(_OURS):
        return "library"
    return "source" if name.endswith(".py") else "code"


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def _pyscript_sources(packages: Path) -> dict[str, str]:
    """PyScript would compile its own package at every start; the archive's copy is found first."""
    script = (packages / "@pyscript/core/src/stdlib/pyscript.js").read_text(encoding="utf-8")
    package = json.loads(script.partition("export default")[2].strip(" ;\n"))
    return {f"pyscript/{name}": text for name, text in package["pyscript"].items()}


def _compile(packages: Path, sources: dict[str, str], cache: Path, work: Path) -> dict[str, Files]:
    graph = ImportGraph(sources)
    needs = {
        "python": graph.reach(["sitecustomize"]),
        "table": graph.reach(["main", "pyscript"], FOR_PROGRAMS + SELDOM),
        # `game.analysis` loads its functions by name, which no import statement shows.
        "edge": graph.reach(["workers.analysis", "game.analysis.api"], FOR_PROGRAMS + COMPILER),
        "rest": graph.reach(graph.paths),
    }
    imports = {part: sorted(names) for part, names in needs.items()}
    (work / "request.json").write_text(json.dumps({"sources": sources, "imports": imports}))
    node.run("node", DRIVER, packages, cache, work)
    for fresh in work.glob("*.pyc"):
        fresh.replace(cache / fresh.name)
    used = json.loads((work / "used.json").read_text())

    files = _unzipped(work / "compiled.zip")
    stock = _unzipped(packages / "pyodide/python_stdlib.zip")
    files |= {name: content for name, content in stock.items() if f"{name}c" not in files}
    files |= {name: text.encode() for name, text in sources.items()}

    def take(paths: Iterable[str]) -> Files:
        return {path: files.pop(path) for path in paths if path in files}

    def ours(part: str) -> list[str]:
        return [graph.paths[name] for name in needs[part] & graph.paths.keys()]

    python, table, edge = (
        take(f"{path}c" for path in ours(part) + used[part]) for part in ["python", "table", "edge"]
    )
    edge |= _kernel(analysis.ENTRIES)
    files |= _kernel(simulation.ENTRIES)
    early = _modules(python | table)
    table["early-modules.txt"] = " ".join(sorted(early)).encode()
    table["late-modules.txt"] = " ".join(sorted(_modules(edge | files) - early)).encode()
    return {"python": python, "table": table, "edge": edge, "rest": files}


def _kernel(entries: Sequence[Function]) -> Files:
    """Compiled, under the name by which `workers.browser_engine` reads it."""
    return {f"workers/{entries[0].__module__}.kernel": compiled_image(entries).to_bytes()}


def _modules(files: Files) -> set[str]:
    return {module_name(path) for path in files if path.endswith((".py", ".pyc"))}


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
