"""`upcard site`: what it writes, and what it leaves alone."""

import gzip
import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from argparse import Namespace
from pathlib import Path

import pytest

from game.cli import site as command
from game.core.errors import InputError
from tests.support.first_download import first_download
from tools import ROOT, node
from tools.hosting import gzipped
from tools.offline import version_folder
from tools.precompile import GZIPPED, shipped_sources


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A tiny site in the place of the bundled one."""
    folder = tmp_path / "bundled"
    (folder / "static").mkdir(parents=True)
    (folder / "index.html").write_text("one")
    (folder / "static/old.js").write_text("old")
    monkeypatch.setattr("game.cli.site.BUNDLED", folder)
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def write(folder):
    return command.run(Namespace(folder=folder))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != command.RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_builds_side_by_side_each_write_the_whole_site(tmp_path, site):
    folders = [tmp_path / "first", tmp_path / "deep" / "second"]
    runs = [
        subprocess.Popen([sys.executable, "-m", "upcard", "site", folder], cwd=ROOT)
        for folder in folders
    ]
    assert [run.wait() for run in runs] == [0, 0]
    for folder in folders:
        assert contents(folder).keys() == contents(site).keys()


def test_the_site_has_its_licences_and_no_source_maps(site):
    files = contents(site)
    assert ".nojekyll" in files
    for folder in ["pyscript", "pyodide", "uplot", "inter"]:
        assert f"{version_folder(site).name}/static/vendor/{folder}/LICENSE" in files
    text = files["THIRD-PARTY-LICENSES.txt"].decode()
    for part in [
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Mozilla Public License Version 2.0",
        "Copyright (c) 2015 Jak Wings",
        "Makoto Matsumoto",
        "\ncoincident (MIT)",
        "\n@lezer/python (MIT)",
        "Copyright (c) Andrea Giammarchi\n\nPermission to use",
    ]:
        assert part in text
    assert "<year>" not in text
    for name, content in files.items():
        assert not name.endswith(".map")
        assert not re.search(rb"^//# sourceMappingURL=", content, re.MULTILINE), name


def test_at_most_six_megabytes_come_before_deal_works(site):
    assert sum(len(gzipped(path)) for path in first_download(site)) <= 6_000_000


def test_the_parts_join_into_all_of_our_code_and_the_whole_standard_library(site):
    joined = b""
    for part in ["python", "table", "edge", "rest"]:
        for piece in ["code", "library", "source", "index"]:
            packed = b"".join(map(Path.read_bytes, site.glob(f"*/*/python/{part}-{piece}.bin")))
            joined += gzip.decompress(packed) if part in GZIPPED else packed
        archive = zipfile.ZipFile(io.BytesIO(joined))
        assert archive.testzip() is None
    names = {name.removesuffix("c") for name in archive.namelist()}
    with zipfile.ZipFile(node.packages() / "pyodide/python_stdlib.zip") as stock:
        assert {name.removesuffix("c") for name in stock.namelist()} <= names
    assert "unittest/case.py" in names
    for name, source in shipped_sources().items():
        assert archive.read(name).decode() == source


def test_a_second_run_replaces_its_own_files_and_keeps_the_rest(source, out):
    assert write(out) == 0
    (out / "CNAME").write_text("mine")
    (out / "static/notes.txt").write_text("mine")
    (source / "index.html").write_text("two")
    (source / "static/old.js").unlink()
    assert write(out) == 0
    assert contents(out) == {"index.html": b"two", "CNAME": b"mine", "static/notes.txt": b"mine"}


def test_it_will_not_overwrite_a_file_added_since(source, out):
    write(out)
    (out / "icon.svg").write_text("mine")
    (source / "icon.svg").write_text("ours")
    (source / "index.html").write_text("two")
    before = contents(out)
    with pytest.raises(InputError, match=r"icon\.svg is not Upcard's"):
        write(out)
    assert contents(out) == before


def test_a_record_that_names_a_file_elsewhere_does_not_delete_it(source, out, tmp_path):
    write(out)
    neighbour = tmp_path / "neighbour.txt"
    neighbour.write_text("mine")
    with (out / command.RECORD).open("a") as record:
        record.write(f"../neighbour.txt\n{neighbour}\n")
    write(out)
    assert neighbour.read_text() == "mine"


def test_someone_elses_folder_is_refused(source, out):
    out.mkdir()
    (out / "thesis.tex").write_text("mine")
    with pytest.raises(InputError, match="out holds files that are not Upcard's"):
        write(out)
    assert contents(out) == {"thesis.tex": b"mine"}


def test_a_file_is_refused_as_the_folder_or_on_the_way_to_it(source, out):
    out.write_text("mine")
    with pytest.raises(InputError, match="out is a file"):
        write(out)
    with pytest.raises(InputError, match=r"cannot write .*below"):
        write(out / "below")
    assert out.read_text() == "mine"


def test_without_node_it_says_so_and_writes_nothing(tmp_path, out):
    # A copy of the build has no cache, so it must reach for Node.
    checkout = tmp_path / "checkout"
    for name in ["game", "tools"]:
        shutil.copytree(ROOT / name, checkout / name)
    for name in ["package.json", "package-lock.json"]:
        shutil.copy(ROOT / name, checkout)
    done = subprocess.run(
        [sys.executable, "-m", "upcard", "site", out],
        cwd=checkout,
        env={**os.environ, "PATH": ""},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert "needs Node.js" in done.stderr
    assert "Traceback" not in done.stderr
    assert not out.exists()
