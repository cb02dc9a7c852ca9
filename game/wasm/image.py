"""A compiled kernel as plain data, which runs without the compiler or the kernel's source."""

import sys
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

Function = Callable[..., object]
MEMORY_EXPORT = "memory"


class KernelImage(NamedTuple):
    """It fits only the entries that it was compiled from, in their order."""

    binary: bytes
    offsets: dict[str, int]
    """Where each array lies in memory, by `module:name`."""

    def to_bytes(self) -> bytes:
        header = " ".join(f"{name}={offset}" for name, offset in self.offsets.items())
        return header.encode() + b"\n" + self.binary

    @classmethod
    def from_bytes(cls, data: bytes) -> "KernelImage":
        header, _, binary = data.partition(b"\n")
        pairs = (each.split("=") for each in header.decode().split())
        return cls(binary, {name: int(offset) for name, offset in pairs})

    def offsets_by_id(self) -> dict[int, int]:
        """By the `id` of each array in this process."""
        return {id(_named(name)): offset for name, offset in self.offsets.items()}


def _named(name: str) -> object:
    module, _, path = name.partition(":")
    return attrgetter(path)(sys.modules[module])
