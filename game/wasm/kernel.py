"""Runs a kernel behind one interface: as the plain Python that it is, or compiled."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ParamSpec, Protocol, TypeVar, cast

from game.wasm.image import Function, KernelImage

P = ParamSpec("P")
R = TypeVar("R")
N = TypeVar("N", int, float)


class Instance(Protocol):
    """A running WebAssembly module."""

    def function(self, name: str) -> Callable[..., float]: ...

    def read(self, offset: int, size: int) -> bytes: ...

    def write(self, offset: int, data: bytes) -> None: ...


Engine = Callable[[bytes], Instance]
ImageSource = Callable[[Sequence[Function]], KernelImage]


class Kernel(ABC):
    """To name a function or an array, pass the object itself from the kernel's module."""

    @abstractmethod
    def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Call an entry. Arguments go by place, and whole numbers must stay under 2**53."""

    def read(self, items: "array[N]", start: int = 0, count: int | None = None) -> "array[N]":
        count = len(items) - start if count is None else count
        _check_bounds(items, start, count)
        return self._read(items, start, count)

    def write(self, items: "array[N]", values: Iterable[N], start: int = 0) -> None:
        data: array[N] = array(items.typecode, values)
        _check_bounds(items, start, len(data))
        self._write(items, data, start)

    @abstractmethod
    def _read(self, items: "array[N]", start: int, count: int) -> "array[N]": ...

    @abstractmethod
    def _write(self, items: "array[N]", data: "array[N]", start: int) -> None: ...


class PlainKernel(Kernel):
    """Runs a kernel as plain Python, for checking. All instances share the module's arrays."""

    def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    def _read(self, items: "array[N]", start: int, count: int) -> "array[N]":
        return items[start : start + count]

    def _write(self, items: "array[N]", data: "array[N]", start: int) -> None:
        items[start : start + len(data)] = data


class CompiledKernel(Kernel):
    def __init__(self, entries: Sequence[Function], image: KernelImage, engine: Engine) -> None:
        self._instance = instance = engine(image.binary)
        self._offsets = image.offsets_by_id()
        self._entries = {entry: instance.function(str(at)) for at, entry in enumerate(entries)}

    def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        result = self._entries[function](*(float(_exact(arg)) for arg in args), **kwargs)
        kind = function.__annotations__["return"]
        return cast("R", kind and _exact(kind(result)))

    def _read(self, items: "array[N]", start: int, count: int) -> "array[N]":
        data: array[N] = array(items.typecode)
        data.frombytes(self._instance.read(self._address(items, start), count * items.itemsize))
        return data

    def _write(self, items: "array[N]", data: "array[N]", start: int) -> None:
        if data:
            self._instance.write(self._address(items, start), data.tobytes())

    def _address(self, items: "array[Any]", index: int) -> int:
        return self._offsets[id(items)] + index * items.itemsize


def compiled_image(entries: Sequence[Function]) -> KernelImage:
    # Not at the top: a kernel whose image is at hand needs no compiler.
    from game.wasm.compiler import compile_kernel  # noqa: PLC0415

    return compile_kernel(entries)


_engines: list[tuple[Engine, ImageSource]] = []


def use_engine(engine: Engine, image_of: ImageSource = compiled_image) -> None:
    """Run kernels on this engine from now on. The page names the browser's."""
    _engines[:] = [(engine, image_of)]


def load(entries: Sequence[Function]) -> Kernel:
    """Compile the entries for the engine in use, which is wasmtime unless one was named."""
    if _engines:
        engine, image_of = _engines[0]
        return CompiledKernel(entries, image_of(entries), engine)
    # Not at the top: the browser has no wasmtime.
    from game.wasm.cache import CacheFile, cached_image  # noqa: PLC0415
    from game.wasm.wasmtime_engine import WasmtimeInstance  # noqa: PLC0415

    engine = partial(WasmtimeInstance, cache=CacheFile(entries, ".native"))
    return CompiledKernel(entries, cached_image(entries, compiled_image), engine)


def padded(entries: Sequence[Any], width: int) -> list[Any]:
    """One row of a table, filled up with zeros."""
    if len(entries) > width:
        raise IndexError(f"{len(entries)} entries do not fit a row of {width}")
    return [*entries, *[0] * (width - len(entries))]


def _exact(number: Any) -> Any:
    """Refuse an int that a float would round, as arguments and results are passed as floats."""
    if isinstance(number, int) and abs(number) >= 2**53:
        raise OverflowError("a whole number of 2**53 or more must go through an array")
    return number


def _check_bounds(items: "array[Any]", start: int, count: int) -> None:
    if not 0 <= start <= start + count <= len(items):
        raise IndexError(f"{count} items from {start} do not fit an array of {len(items)}")
