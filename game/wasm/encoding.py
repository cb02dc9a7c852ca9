"""The parts of the WebAssembly binary format that the compiler writes."""

import struct
from collections.abc import Iterable
from enum import Enum

HEADER = b"\0asm\1\0\0\0"
PAGE_BYTES = 65536


class Type(Enum):
    BOOL = b"\x7f"
    INT = b"\x7e"
    FLOAT = b"\x7c"
    COMPLEX = b"\x7b"
    """A 128-bit vector of two floats."""
    NONE = b"\x40"


class WasmSection(Enum):
    TYPE = b"\x01"
    FUNCTION = b"\x03"
    MEMORY = b"\x05"
    EXPORT = b"\x07"
    CODE = b"\x0a"


UNREACHABLE, BLOCK, LOOP, IF, ELSE, END = b"\x00", b"\x02", b"\x03", b"\x04", b"\x05", b"\x0b"
BRANCH, BRANCH_IF, CALL, DROP, SELECT = b"\x0c", b"\x0d", b"\x10", b"\x1a", b"\x1b"
LOCAL_GET, LOCAL_SET = b"\x20", b"\x21"
BOOL_NOT, BOOL_AND = b"\x45", b"\x71"
INT_TO_ADDRESS, BOOL_TO_INT, INT_TO_FLOAT, FLOAT_TO_INT = b"\xa7", b"\xad", b"\xb9", b"\xb0"
ADDRESS_SHIFT, FLOAT_NEGATE = b"\x74", b"\x9a"
VECTOR_LOAD, VECTOR_STORE, FLOAT_TO_BOTH = b"\xfd\x00", b"\xfd\x0b", b"\xfd\x14"
VECTOR_ADD, VECTOR_MULTIPLY = b"\xfd\xf0\x01", b"\xfd\xf2\x01"
FUNCTION_TYPE, EXPORT_FUNCTION, EXPORT_MEMORY = b"\x60", b"\x00", b"\x02"

# Keyed by the names of the operators in `ast`; the last few have no Python operator.
INT_OPERATORS = {
    "Eq": b"\x51", "NotEq": b"\x52", "Lt": b"\x53", "Gt": b"\x55", "LtE": b"\x57", "GtE": b"\x59",
    "Add": b"\x7c", "Sub": b"\x7d", "Mult": b"\x7e",
    "BitAnd": b"\x83", "BitOr": b"\x84", "BitXor": b"\x85", "LShift": b"\x86", "RShift": b"\x87",
    "truncate": b"\x7f", "remainder": b"\x81", "shift_right": b"\x88", "rotate_left": b"\x89",
    "unsigned_above": b"\x56",
}  # fmt: skip
FLOAT_OPERATORS = {
    "Eq": b"\x61", "NotEq": b"\x62", "Lt": b"\x63", "Gt": b"\x64", "LtE": b"\x65", "GtE": b"\x66",
    "Add": b"\xa0", "Sub": b"\xa1", "Mult": b"\xa2", "Div": b"\xa3",
}  # fmt: skip
OPERATORS = {Type.INT: INT_OPERATORS, Type.FLOAT: FLOAT_OPERATORS}

# By an array's type code.
LOADS = {"d": b"\x2b", "q": b"\x29", "i": b"\x34", "b": b"\x30"}
STORES = {"d": b"\x39", "q": b"\x37", "i": b"\x3e", "b": b"\x3c"}


def unsigned(number: int) -> bytes:
    """LEB128."""
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + unsigned(rest) if rest else bytes([low])


def signed(number: int) -> bytes:
    """Signed LEB128."""
    low = number & 0x7F
    return bytes([low]) if -0x40 <= number < 0x40 else bytes([low | 0x80]) + signed(number >> 7)


def constant(value: float, kind: Type) -> bytes:
    if kind is Type.FLOAT:
        return b"\x44" + struct.pack("<d", value)
    return (b"\x42" if kind is Type.INT else b"\x41") + signed(int(value))


def complex_constant(value: complex) -> bytes:
    return b"\xfd\x0c" + struct.pack("<dd", value.real, value.imag)


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def vector(items: Iterable[bytes]) -> bytes:
    entries = list(items)
    return unsigned(len(entries)) + b"".join(entries)


def section(kind: WasmSection, items: Iterable[bytes]) -> bytes:
    return kind.value + sized(vector(items))
