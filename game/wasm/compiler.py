"""Links kernel functions, all that they call and their arrays into one WebAssembly module."""

from array import array
from collections.abc import Sequence
from typing import Any

from game.wasm import encoding as op
from game.wasm.encoding import Type, WasmSection
from game.wasm.image import MEMORY_EXPORT, Function, KernelImage
from game.wasm.inputs import inputs_of
from game.wasm.source import source_of
from game.wasm.statements import Body

_ALIGNMENT = 64
_FROM_FLOAT = {
    Type.FLOAT: b"",
    Type.INT: op.FLOAT_TO_INT,
    Type.BOOL: op.FLOAT_TO_INT + op.INT_TO_ADDRESS,
}
_TO_FLOAT = {
    Type.FLOAT: b"",
    Type.INT: op.INT_TO_FLOAT,
    Type.BOOL: op.BOOL_TO_INT + op.INT_TO_FLOAT,
    Type.NONE: op.constant(0, Type.FLOAT),
}


def compile_kernel(entries: Sequence[Function]) -> KernelImage:
    module = WasmModule(entries)
    names = {id(value): name for name, value in sorted(inputs_of(entries).items())}
    offsets = {names[id(items)]: module.offset_of(items) for items in module.arrays}
    return KernelImage(module.binary, offsets)


class WasmModule:
    """Each entry is exported under its place in `entries`, and takes and gives floats.

    Floats cross into JavaScript as they are, where 64-bit integers would not.
    """

    def __init__(self, entries: Sequence[Function]) -> None:
        self.entries = tuple(entries)
        self.arrays: list[array[Any]] = []
        self._functions: list[Function] = list(entries)
        self._offsets: dict[int, int] = {}
        self._memory_bytes = 0
        self.binary = self._link()

    def index_of(self, function: Function) -> int:
        if function not in self._functions:
            self._functions.append(function)
        return self._functions.index(function)

    def offset_of(self, items: "array[Any]") -> int:
        """Where an array lies in memory. Compiled, every array starts as zeros."""
        if id(items) not in self._offsets:
            self.arrays.append(items)
            self._offsets[id(items)] = self._memory_bytes
            self._memory_bytes += -(-len(items) * items.itemsize // _ALIGNMENT) * _ALIGNMENT
        return self._offsets[id(items)]

    def _link(self) -> bytes:
        # Compiling a function appends those that it calls, and the loop then reaches them.
        compiled = [self._compile(function) for function in self._functions]
        exports = [op.sized(MEMORY_EXPORT.encode()) + op.EXPORT_MEMORY + op.unsigned(0)]
        for index, entry in enumerate(self.entries):
            name = op.sized(str(index).encode())
            exports.append(name + op.EXPORT_FUNCTION + op.unsigned(len(compiled)))
            compiled.append(self._wrap(entry))
        pages = self._memory_bytes // op.PAGE_BYTES + 1
        return b"".join(
            [
                op.HEADER,
                op.section(WasmSection.TYPE, (signature for signature, _ in compiled)),
                op.section(WasmSection.FUNCTION, map(op.unsigned, range(len(compiled)))),
                op.section(WasmSection.MEMORY, [b"\1" + op.unsigned(pages) + op.unsigned(pages)]),
                op.section(WasmSection.EXPORT, exports),
                op.section(WasmSection.CODE, (body for _, body in compiled)),
            ]
        )

    def _compile(self, function: Function) -> tuple[bytes, bytes]:
        source, slots = source_of(function), list[Type]()
        code = Body(self, source, slots).compile()
        count = len(source.parameters)
        return _signature(slots[:count], source.result), _body(slots[count:], code)

    def _wrap(self, entry: Function) -> tuple[bytes, bytes]:
        source = source_of(entry)
        kinds = source.parameters.values()
        code = b"".join(
            op.LOCAL_GET + op.unsigned(index) + _FROM_FLOAT[kind]
            for index, kind in enumerate(kinds)
        )
        code += op.CALL + op.unsigned(self.index_of(entry)) + _TO_FLOAT[source.result]
        return _signature([Type.FLOAT] * len(kinds), Type.FLOAT), _body([], code)


def _signature(parameters: Sequence[Type], result: Type) -> bytes:
    results = [] if result is Type.NONE else [result.value]
    return op.FUNCTION_TYPE + op.vector(kind.value for kind in parameters) + op.vector(results)


def _body(locals_: Sequence[Type], code: bytes) -> bytes:
    return op.sized(op.vector(op.unsigned(1) + kind.value for kind in locals_) + code + op.END)
