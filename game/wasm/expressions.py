"""Compiles expressions. Each gives the code that leaves its value on the stack, and its type."""

import ast
import builtins
import operator
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from game.wasm import encoding as op
from game.wasm import subset
from game.wasm.encoding import INT_OPERATORS, OPERATORS, Type
from game.wasm.source import Source

_FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "LShift": operator.lshift,
}
_SHIFTS = {
    "LShift": range(64),
    "RShift": range(64),
    "shift_right": range(1, 64),
    "rotate_left": range(1, 64),
}
# The low 64 bits of these depend only on those of their operands, but for a shift's count.
_WRAPPING = frozenset({"Add", "Sub", "Mult", "BitAnd", "BitOr", "BitXor", "LShift"})
_MOST_ADDED = 256
_COSTLY = (ast.Call, ast.Subscript, ast.Div, ast.FloorDiv, ast.Mod)


class Value(NamedTuple):
    code: bytes
    type: Type
    known: float | None = None
    """The value itself, where it is a constant."""
    oversized: int | None = None
    """A constant in it that does not fit in 64 bits. Only `wrap` may take such a value."""

    def wrapped(self) -> "Value":
        known = subset.wrap(self.known) if type(self.known) is int else self.known
        return Value(self.code, self.type, known)


class Local(NamedTuple):
    number: int
    type: Type

    def get(self) -> Value:
        return Value(op.LOCAL_GET + op.unsigned(self.number), self.type)

    def set(self) -> bytes:
        return op.LOCAL_SET + op.unsigned(self.number)


class ArrayElement(NamedTuple):
    """One element of an array: the code for its address, and to load or store through that."""

    address: bytes
    load: bytes
    store: bytes
    type: Type


class Expressions(ABC):
    def __init__(self, source: Source, slots: list[Type]) -> None:
        self.source = source
        self.slots = slots
        """The types of the locals, shared with any function that this one is inlined into."""
        self.names: dict[str, Local] = {}
        self.constants: dict[str, Value] = {}
        """The locals whose value is known here: the variables of loops that are written out."""
        self._assigned = source.assigned

    @abstractmethod
    def call(self, node: ast.Call, function: FunctionType) -> Value: ...

    @abstractmethod
    def offset_of(self, items: "array[Any]") -> int: ...

    def new_local(self, kind: Type) -> Local:
        self.slots.append(kind)
        return Local(len(self.slots) - 1, kind)

    def value(self, node: ast.expr) -> Value:
        compile_node = getattr(self, f"_{type(node).__name__.lower()}", None)
        if compile_node is None:
            raise self.source.refuse(node)
        value: Value = compile_node(node)
        return value

    def converted(self, node: ast.AST, value: Value, kind: Type) -> bytes:
        """Widens bool to int and int to float, as Python does, and nothing else."""
        if value.oversized is not None:
            raise self.source.refuse(node, f"{value.oversized} does not fit in 64 bits")
        if value.type is kind:
            return value.code
        if value.type is Type.BOOL and kind in OPERATORS:
            return self.converted(node, Value(value.code + op.BOOL_TO_INT, Type.INT), kind)
        if value.type is Type.INT and kind is Type.FLOAT:
            return value.code + op.INT_TO_FLOAT
        found, needed = value.type.name.lower(), kind.name.lower()
        raise self.source.refuse(node, f"{needed} is needed, not {found}")

    def value_as(self, node: ast.expr, kind: Type) -> bytes:
        return self.converted(node, self.value(node), kind)

    def condition(self, node: ast.expr) -> bytes:
        if isinstance(node, ast.BoolOp):
            return _short_circuit(node.op, [self.condition(each) for each in node.values])
        value = self.value(node)
        if value.type is Type.BOOL:
            return value.code
        return self.binary(node, "NotEq", value, self._number(node, 0)).code

    def element(self, node: ast.Subscript, *, of_two: bool = False) -> ArrayElement:
        """With `of_two`, it and the next as one complex."""
        items = self._global(node.value)
        if not isinstance(items, array) or not subset.made_here(items):
            raise self.source.refuse(node, "only a module-level array of the subset can be indexed")
        index, further = self._index(node.slice)
        offset = self.offset_of(items) + further * items.itemsize
        shift = items.itemsize.bit_length() - 1
        address = self.converted(node, index, Type.INT) + op.INT_TO_ADDRESS
        address += op.constant(shift, Type.BOOL) + op.ADDRESS_SHIFT
        if index.known is not None:
            if not 0 <= index.known < len(items) - of_two:
                raise self.source.refuse(node, f"the index {index.known} is out of range")
            address = op.constant(int(index.known) << shift, Type.BOOL)
        place = op.unsigned(shift) + op.unsigned(offset)
        kind = Type.FLOAT if items.typecode == "d" else Type.INT
        if of_two:
            if kind is not Type.FLOAT:
                raise self.source.refuse(node, "only floats can be taken two at a time")
            load, store = op.VECTOR_LOAD + place, op.VECTOR_STORE + place
            return ArrayElement(address, load, store, Type.COMPLEX)
        code = items.typecode
        return ArrayElement(address, op.LOADS[code] + place, op.STORES[code] + place, kind)

    def _index(self, node: ast.expr) -> tuple[Value, int]:
        """Its value, and apart from that any constant added last, which a load adds for free."""
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
            return self.value(node), 0
        left, right = self.value(node.left), self.value(node.right)
        if left.known is None and type(right.known) is int and 0 <= right.known < _MOST_ADDED:
            return left, right.known
        return self.binary(node, "Add", left, right), 0

    def binary(self, node: ast.AST, name: str, left: Value, right: Value) -> Value:
        if Type.COMPLEX in {left.type, right.type}:
            return self._on_both(node, name, left, right)
        if name in _SHIFTS and right.known is not None and right.known not in _SHIFTS[name]:
            raise self.source.refuse(node, f"a shift by {right.known} is out of range")
        floats = Type.FLOAT in {left.type, right.type}
        if name in _SHIFTS and floats:
            raise self.source.refuse(node, f"{name} is not supported for float")
        if name in _SHIFTS:  # A count that is too large for 64 bits is refused here.
            self.converted(node, right, Type.INT)
        if name in _FOLDS and left.known is not None and right.known is not None:
            return self._number(node, _FOLDS[name](left.known, right.known))
        kind = Type.FLOAT if name == "Div" else _wider(left, right)
        if (oversized := left.oversized or right.oversized) and name in _WRAPPING and not floats:
            low_bits = self.binary(node, name, left.wrapped(), right.wrapped())
            return Value(low_bits.code, kind, oversized=oversized)
        operands = self.converted(node, left, kind) + self.converted(node, right, kind)
        if name in {"FloorDiv", "Mod"} and kind is Type.INT:
            return Value(operands + self._floored(name, right), kind)
        if name in {"LShift", "RShift"} and right.known is None:
            return Value(operands + self._shifted(name), kind)
        if name not in OPERATORS[kind]:
            raise self.source.refuse(node, f"{name} is not supported for {kind.name.lower()}")
        compares = name in {"Eq", "NotEq", "Lt", "LtE", "Gt", "GtE"}
        return Value(operands + OPERATORS[kind][name], Type.BOOL if compares else kind)

    def _on_both(self, node: ast.AST, name: str, left: Value, right: Value) -> Value:
        """What Python does to each part of a complex alike."""
        if name == "Add" and left.type is right.type:
            return Value(left.code + right.code + op.VECTOR_ADD, Type.COMPLEX)
        if name == "Mult" and left.type is Type.FLOAT:
            factor = left.code + op.FLOAT_TO_BOTH
            return Value(factor + right.code + op.VECTOR_MULTIPLY, Type.COMPLEX)
        raise self.source.refuse(node, "only complex + complex and float * complex are supported")

    def _floored(self, name: str, divisor: Value) -> bytes:
        """WebAssembly divides towards zero; Python floors."""
        left, right, rest = (self.new_local(Type.INT) for _ in range(3))
        a, b, r = left.get().code, right.get().code, rest.get().code
        zero, does = op.constant(0, Type.INT), INT_OPERATORS
        code = right.set() + left.set() + a + b + does["remainder"] + rest.set()
        signs_differ = r + b + does["BitXor"] + zero + does["Lt"]
        overshot = r + zero + does["NotEq"] + signs_differ + op.BOOL_AND + op.BOOL_TO_INT
        if name == "Mod":
            return code + r + b + overshot + does["Mult"] + does["Add"]
        quotient = a + b + does["truncate"] + overshot + does["Sub"]
        if divisor.known not in {None, -1}:
            return code + quotient
        # WebAssembly traps where the smallest integer is divided by -1.
        by_minus_one = b + op.constant(-1, Type.INT) + does["Eq"] + op.IF + Type.INT.value
        return code + by_minus_one + zero + a + does["Sub"] + op.ELSE + quotient + op.END

    def _shifted(self, name: str) -> bytes:
        """WebAssembly takes the count modulo 64; Python shifts every bit out."""
        places, most = self.new_local(Type.INT), op.constant(63, Type.INT)
        count = places.get().code
        if_fits = count + most + INT_OPERATORS["LtE"] + op.SELECT
        if name == "RShift":
            return places.set() + count + most + if_fits + INT_OPERATORS[name]
        return places.set() + count + INT_OPERATORS[name] + op.constant(0, Type.INT) + if_fits

    def _global(self, node: ast.expr) -> object:
        if isinstance(node, ast.Attribute):
            return getattr(self._global(node.value), node.attr, None)
        if not isinstance(node, ast.Name) or node.id in self.names or node.id in self._assigned:
            return None
        return vars(self.source.module).get(node.id, vars(builtins).get(node.id))

    def _number(self, node: ast.AST, number: object) -> Value:
        if isinstance(number, int) and number != subset.wrap(number):
            return Value(op.constant(subset.wrap(number), Type.INT), Type.INT, number, number)
        for python_type, kind in ((bool, Type.BOOL), (int, Type.INT), (float, Type.FLOAT)):
            if isinstance(number, python_type):
                return Value(op.constant(number, kind), kind, number)
        if isinstance(number, complex):
            return Value(op.complex_constant(number), Type.COMPLEX)
        raise self.source.refuse(node, f"{ast.unparse(node)} is not a number")

    def _constant(self, node: ast.Constant) -> Value:
        return self._number(node, node.value)

    def _name(self, node: ast.Name) -> Value:
        if node.id in self.constants:
            return self.constants[node.id]
        local = self.names.get(node.id)
        if not local and node.id in self._assigned:
            raise self.source.refuse(node, f"{node.id} is read above its first assignment")
        return local.get() if local else self._number(node, self._global(node))

    def _attribute(self, node: ast.Attribute) -> Value:
        return self._number(node, self._global(node))

    def _subscript(self, node: ast.Subscript) -> Value:
        element = self.element(node)
        return Value(element.address + element.load, element.type)

    def _binop(self, node: ast.BinOp) -> Value:
        name = type(node.op).__name__
        return self.binary(node, name, self.value(node.left), self.value(node.right))

    def _compare(self, node: ast.Compare) -> Value:
        if not all(isinstance(each, ast.Name | ast.Constant) for each in node.comparators[:-1]):
            raise self.source.refuse(node, "the middle of a chained comparison must be a name")
        sides = [self.value(each) for each in (node.left, *node.comparators)]
        tests = [
            self.binary(node, type(test).__name__, left, right).code
            for test, left, right in zip(node.ops, sides, sides[1:], strict=False)
        ]
        return Value(_short_circuit(ast.And(), tests), Type.BOOL)

    def _boolop(self, node: ast.BoolOp) -> Value:
        # Outside a condition Python gives back an operand, so each must be a bool already.
        operands = [self.value_as(each, Type.BOOL) for each in node.values]
        return Value(_short_circuit(node.op, operands), Type.BOOL)

    def _unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return Value(self.condition(node.operand) + op.BOOL_NOT, Type.BOOL)
        if not isinstance(node.op, ast.USub):
            raise self.source.refuse(node, f"{type(node.op).__name__} is not supported")
        value = self.value(node.operand)
        if value.type is Type.FLOAT:
            return Value(value.code + op.FLOAT_NEGATE, Type.FLOAT)
        return self.binary(node, "Sub", self._number(node, 0), value)

    def _ifexp(self, node: ast.IfExp) -> Value:
        test, yes, no = self.condition(node.test), self.value(node.body), self.value(node.orelse)
        kind = yes.type if yes.type is no.type else _wider(yes, no)
        then, otherwise = self.converted(node, yes, kind), self.converted(node, no, kind)
        parts = (*ast.walk(node.body), *ast.walk(node.orelse))
        if any(isinstance(part, _COSTLY) for part in parts):
            return Value(test + op.IF + kind.value + then + op.ELSE + otherwise + op.END, kind)
        # Cheap arms are both computed: a mispredicted branch costs more.
        return Value(then + otherwise + test + op.SELECT, kind)

    def _call(self, node: ast.Call) -> Value:
        function, count = self._global(node.func), len(node.args)
        if node.keywords:
            raise self.source.refuse(node, "keyword arguments are not supported")
        if count == 1 and function is subset.wrap:
            value = self.value(node.args[0]).wrapped()
            return Value(self.converted(node, value, Type.INT), Type.INT, value.known)
        if count == 1 and function in (int, float):
            kind, value = Type.FLOAT if function is float else Type.INT, self.value(node.args[0])
            if function is int and value.type is Type.FLOAT:
                return Value(value.code + op.FLOAT_TO_INT, kind)
            return Value(self.converted(node, value, kind), kind)
        if count == 2 and function in (min, max):
            return self._pick(node, "Lt" if function is min else "Gt")
        if not isinstance(function, FunctionType):
            raise self.source.refuse(node, f"a call of {ast.unparse(node.func)} is not supported")
        if count == 2 and function in (subset.shift_right, subset.rotate_left):
            bits, places = map(self.value, node.args)
            return self.binary(node, function.__name__, bits.wrapped(), places)
        if (count, function) in ((2, subset.read_two), (3, subset.write_two)):
            return self._two_floats(node)
        return self.call(node, function)

    def _two_floats(self, node: ast.Call) -> Value:
        items, at, *written = node.args
        both = self.element(ast.copy_location(ast.Subscript(items, at), node), of_two=True)
        if written:
            code = both.address + self.value_as(written[0], both.type) + both.store
            return Value(code, Type.NONE)
        return Value(both.address + both.load, both.type)

    def _pick(self, node: ast.Call, comparison: str) -> Value:
        values = [self.value(each) for each in node.args]
        kind = _wider(*values)
        first, second = self.new_local(kind), self.new_local(kind)
        code = b"".join(self.converted(node, value, kind) for value in values)
        both = second.get().code + first.get().code
        choose = both + both + OPERATORS[kind][comparison] + op.SELECT
        return Value(code + second.set() + first.set() + choose, kind)


def _wider(left: Value, right: Value) -> Type:
    return Type.FLOAT if Type.FLOAT in {left.type, right.type} else Type.INT


def _short_circuit(joint: ast.boolop, operands: list[bytes]) -> bytes:
    first, *others = operands
    if not others:
        return first
    rest, is_and = _short_circuit(joint, others), isinstance(joint, ast.And)
    decided = op.constant(not is_and, Type.BOOL)
    then, otherwise = (rest, decided) if is_and else (decided, rest)
    return first + op.IF + Type.BOOL.value + then + op.ELSE + otherwise + op.END
