"""A kept kernel is used again, but never when it is stale, damaged or someone else's."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

import pytest
import wasmtime

from game.wasm import cache, compiler
from game.wasm.kernel import load

SOURCE = """
from game.wasm.subset import int64s

class Sizes:
    STEP = 2

SCALE = 10
first = int64s(4)
second = int64s(4)

def scaled(n: int) -> int:
    return n * SCALE

def run(n: int) -> int:
    first[3] = 1
    second[0] = scaled(n) + Sizes.STEP
    return second[0]
"""
BOTH = ["image", "machine code"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such owners and modes")


class Bench:
    """A kernel in a folder of its own, and a record of what had to be compiled."""

    def __init__(self, folder, monkeypatch):
        self.path, self.folder = folder / "kept.py", folder / "__pycache__"
        self.compiled = []
        self._monkeypatch = monkeypatch
        self.edit(SOURCE)

    def edit(self, source):
        self.path.write_text(source)
        self.module = ModuleType("kept")
        self.module.__file__ = str(self.path)
        exec(compile(source, self.path, "exec"), vars(self.module))
        self._monkeypatch.setitem(sys.modules, "kept", self.module)

    def run(self):
        self.compiled.clear()
        kernel = load([self.module.run])
        result = kernel.call(self.module.run, 4)
        assert kernel.read(self.module.second)[0] == result
        return result, self.compiled


@pytest.fixture
def bench(tmp_path, monkeypatch):
    bench = Bench(tmp_path, monkeypatch)

    def record(owner, name, what):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: bench.compiled.append(what) or real(*args))

    record(compiler, "compile_kernel", "image")
    record(wasmtime.Module, "__init__", "machine code")
    monkeypatch.setattr(sys, "pycache_prefix", None)
    # As in a process that starts after each edit.
    monkeypatch.setattr(cache, "LOADED_NS", 2**63)
    assert bench.run() == (42, BOTH)
    return bench


def test_a_second_load_compiles_nothing(bench):
    bench.edit(SOURCE)
    assert bench.run() == (42, [])


def test_edited_source_replaces_what_was_kept(bench):
    bench.edit(SOURCE.replace("n * SCALE", "n + 11"))
    assert bench.run() == (17, BOTH)
    assert len(list(bench.folder.iterdir())) == 2


def test_a_value_may_change_while_the_source_does_not(bench):
    bench.module.SCALE = 100
    assert bench.run() == (402, BOTH)
    bench.module.Sizes.STEP = 3
    assert bench.run() == (403, BOTH)
    bench.module.first = bench.module.int64s(40)
    assert bench.run() == (403, BOTH)


def test_an_edited_compiler_compiles_again(bench, tmp_path, monkeypatch):
    copy = shutil.copytree(Path(cache.__file__).parent, tmp_path / "wasm")
    monkeypatch.setattr(cache, "__file__", str(copy / "cache.py"))
    bench.run()
    assert bench.run() == (42, [])
    with (copy / "encoding.py").open("a") as file:
        file.write("\n")
    assert bench.run() == (42, ["image"])


def test_source_edited_under_a_running_process_is_not_kept(bench, monkeypatch):
    monkeypatch.setattr(cache, "LOADED_NS", bench.path.stat().st_ctime_ns)
    bench.path.write_text(SOURCE.replace("n * SCALE", "n + 11"))
    bench.run()  # From the tree that it parsed before the edit.
    bench.edit(bench.path.read_text())
    assert bench.run() == (17, BOTH)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-1], lambda data: data[:40] + b"?" + data[41:]]
)
def test_damaged_files_are_replaced(bench, damage):
    for path in bench.folder.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert bench.run() == (42, BOTH)
    assert bench.run() == (42, [])


def test_machine_code_that_wasmtime_refuses_is_replaced(bench):
    entries, config = [bench.module.run], wasmtime.Config()
    config.consume_fuel = True
    binary = compiler.compile_kernel(entries).binary
    other = wasmtime.Module(wasmtime.Engine(config), binary).serialize()
    cache.CacheFile(entries, ".native").write(binary, bytes(other))
    assert bench.run() == (42, ["machine code"])


@posix_only
def test_files_that_others_may_write_are_not_read(bench):
    for path in bench.folder.iterdir():
        path.chmod(0o664)
    assert bench.run() == (42, BOTH)


@posix_only
def test_another_users_files_are_not_read(bench, monkeypatch):
    theirs = os.stat_result((0o100644, 0, 0, 1, os.geteuid() + 1, 0, 0, 0, 0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fstat", lambda _: theirs)
        assert bench.run() == (42, BOTH)


def test_it_runs_where_nothing_can_be_written(bench):
    shutil.rmtree(bench.folder)
    bench.folder.touch()
    assert bench.run() == bench.run() == (42, BOTH)


def test_a_reader_sees_one_whole_value_among_many_writers(bench):
    file = cache.CacheFile([bench.module.run], ".kernel")
    values = [bytes([n]) * 100_000 for n in range(40)]

    def write_and_read(value):
        file.write(b"key", value)
        return file.read(b"key")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, values)) <= set(values)
    assert len(list(bench.folder.iterdir())) == 2
