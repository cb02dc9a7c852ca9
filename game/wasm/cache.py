"""Keeps compiled kernels between runs, in `__pycache__` beside their bytecode.

Whoever can write there can already replace the bytecode, so no one new is trusted.
"""

import os
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import cache_from_source, source_hash
from pathlib import Path
from types import FunctionType

from game.wasm import LOADED_NS
from game.wasm.image import Function, KernelImage
from game.wasm.inputs import inputs_of

_HASH_BYTES = 8
_OTHERS_MAY_WRITE = 0o022


class CacheFile:
    """Holds one value, for one key. Failing to read or write it costs only time."""

    def __init__(self, entries: Sequence[Function], suffix: str) -> None:
        name = source_hash(" ".join(map(_full_name, entries)).encode()).hex()
        bytecode = Path(cache_from_source(entries[0].__code__.co_filename))
        self._path = bytecode.with_suffix(f".{name}{suffix}")

    def read(self, key: bytes) -> bytes | None:
        with suppress(OSError), self._path.open("rb") as file:
            if _is_private(os.fstat(file.fileno())):
                check, value = file.read(_HASH_BYTES), file.read()
                # One hash finds both another key and any damage.
                if check == source_hash(key + value):
                    return value
        return None

    def write(self, key: bytes, value: bytes) -> None:
        """By a rename, so that another process reads all of it or none."""
        draft = self._path.with_suffix(f".{os.urandom(_HASH_BYTES).hex()}")
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with open(draft, "xb", opener=_open_private) as file:
                    file.write(source_hash(key + value) + value)
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)


def cached_image(
    entries: Sequence[Function], compile_image: Callable[[Sequence[Function]], KernelImage]
) -> KernelImage:
    """Its key is the kernel's source, the compiler's source, and every value that it names."""
    inputs, file = inputs_of(entries), CacheFile(entries, ".kernel")
    functions = [each for each in (*entries, *inputs.values()) if isinstance(each, FunctionType)]
    kernel_sources = map(Path, {function.__code__.co_filename for function in functions})
    sources = sorted({*kernel_sources, *Path(__file__).parent.glob("[!.]*.py")})
    try:
        key = b"".join(source_hash(path.read_bytes()) for path in sources) + _described(inputs)
    except OSError:  # Such as a module in a zip.
        return compile_image(entries)
    if stored := file.read(key):
        return KernelImage.from_bytes(stored)
    image = compile_image(entries)
    if all(map(_is_as_loaded, sources)):
        file.write(key, image.to_bytes())
    return image


def _is_as_loaded(source: Path) -> bool:
    status = source.stat()
    return max(status.st_mtime_ns, status.st_ctime_ns) < LOADED_NS


def _described(inputs: dict[str, object]) -> bytes:
    first_names: dict[int, str] = {}

    def describe(name: str, value: object) -> object:
        if isinstance(value, array):
            return value.typecode, len(value), first_names.setdefault(id(value), name)
        return _full_name(value) if isinstance(value, FunctionType) else value

    return repr([(name, describe(name, value)) for name, value in inputs.items()]).encode()


def _full_name(function: Function) -> str:
    return f"{function.__module__}:{function.__qualname__}"


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o644)


def _is_private(status: os.stat_result) -> bool:
    """Whether only this user or root can have written it. Windows gives no owner here."""
    if os.name == "nt":
        return True
    return status.st_uid in {os.geteuid(), 0} and not status.st_mode & _OTHERS_MAY_WRITE
