"""Runs WebAssembly outside the browser."""

import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

import wasmtime

from game.wasm.cache import CacheFile
from game.wasm.image import MEMORY_EXPORT


class WasmtimeInstance:
    def __init__(self, binary: bytes, cache: CacheFile | None = None) -> None:
        self._store = store = wasmtime.Store()
        # Left to the collector at exit, these would outlive the library that frees them.
        weakref.finalize(self, store.engine.close)
        weakref.finalize(self, store.close)
        module = _machine_code(store.engine, binary, cache)
        self._exports = wasmtime.Instance(store, module, []).exports(store)
        memory = cast("wasmtime.Memory", self._exports[MEMORY_EXPORT])
        # The memory never grows, so this view of it stays valid.
        self._memory = memoryview(memory.get_buffer_ptr(store)).cast("B")

    def function(self, name: str) -> Callable[..., float]:
        return partial(cast("Callable[..., float]", self._exports[name]), self._store)

    def read(self, offset: int, size: int) -> bytes:
        return bytes(self._memory[offset : offset + size])

    def write(self, offset: int, data: bytes) -> None:
        self._memory[offset : offset + len(data)] = data


def _machine_code(
    engine: wasmtime.Engine, binary: bytes, cache: CacheFile | None
) -> wasmtime.Module:
    if cache and (stored := cache.read(binary)):
        # wasmtime refuses what was made by another version, or for another processor.
        with suppress(wasmtime.WasmtimeError):
            return wasmtime.Module.deserialize(engine, stored)
    module = wasmtime.Module(engine, binary)
    if cache:
        cache.write(binary, bytes(module.serialize()))
    return module
