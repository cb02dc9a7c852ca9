"""Runs the kernels that the build compiled, on the browser's own WebAssembly engine."""

from collections.abc import Callable, Sequence
from pkgutil import get_data

from js import Reflect, Uint8Array, WebAssembly
from pyodide.ffi import to_js

from game.wasm.image import MEMORY_EXPORT, Function, KernelImage
from game.wasm.kernel import use_engine


def use_browser_engine() -> None:
    use_engine(BrowserInstance, _built_image)


def _built_image(entries: Sequence[Function]) -> KernelImage:
    """tools/precompile.py puts it in the archive."""
    return KernelImage.from_bytes(get_data("workers", f"{entries[0].__module__}.kernel") or b"")


class BrowserInstance:
    def __init__(self, binary: bytes) -> None:
        self._exports = WebAssembly.Instance.new(WebAssembly.Module.new(to_js(binary))).exports
        # The memory never grows, so this view of it stays valid.
        self._memory = Uint8Array.new(Reflect.get(self._exports, MEMORY_EXPORT).buffer)

    def function(self, name: str) -> Callable[..., float]:
        function: Callable[..., float] = Reflect.get(self._exports, name)
        return function

    def read(self, offset: int, size: int) -> bytes:
        data: bytes = self._memory.subarray(offset, offset + size).to_bytes()
        return data

    def write(self, offset: int, data: bytes) -> None:
        self._memory.subarray(offset, offset + len(data)).assign(data)
