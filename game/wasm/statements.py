"""Compiles a function's statements."""

import ast
from array import array
from collections.abc import Sequence
from types import FunctionType
from typing import Any, Protocol

from game.wasm import encoding as op
from game.wasm.encoding import Type
from game.wasm.expressions import Expressions, Local, Value
from game.wasm.image import Function
from game.wasm.source import Source, assigned_in, source_of
from game.wasm.subset import wrap

_EMPTY = Type.NONE.value
_MOST_UNROLLED = 8


class Linker(Protocol):
    def index_of(self, function: Function) -> int: ...

    def offset_of(self, items: "array[Any]") -> int: ...


class Body(Expressions):
    """One function's body, as a block that leaves the result on the stack."""

    def __init__(self, linker: Linker, source: Source, slots: list[Type]) -> None:
        super().__init__(source, slots)
        self.parameters = [self.new_local(kind) for kind in source.parameters.values()]
        self.names.update(zip(source.parameters, self.parameters, strict=True))
        self._linker = linker
        self._inlining: tuple[Source, ...] = ()
        self._labels: list[str] = []
        """What a branch out of each enclosing block means, innermost last."""

    def compile(self) -> bytes:
        result = self.source.result
        code = self._within(["return"], self.source.tree.body)
        ending = b"" if result is Type.NONE else op.UNREACHABLE
        return op.BLOCK + result.value + code + ending + op.END

    def offset_of(self, items: "array[Any]") -> int:
        return self._linker.offset_of(items)

    def call(self, node: ast.Call, function: FunctionType) -> Value:
        callee = source_of(function)
        kinds = callee.parameters.values()
        if len(node.args) != len(kinds):
            raise self.source.refuse(node, f"{function.__name__} takes {len(kinds)} arguments")
        code = b"".join(map(self.value_as, node.args, kinds))
        if not getattr(function, "inline", False):
            index = self._linker.index_of(function)
            return Value(code + op.CALL + op.unsigned(index), callee.result)
        if callee in self._inlining:
            raise self.source.refuse(node, "an inline function cannot call itself")
        body = Body(self._linker, callee, self.slots)
        body._inlining = (*self._inlining, callee)
        code += b"".join(parameter.set() for parameter in reversed(body.parameters))
        return Value(code + body.compile(), callee.result)

    def _within(self, labels: list[str], statements: Sequence[ast.stmt]) -> bytes:
        self._labels += labels
        code = b""
        for node in statements:
            compile_node = getattr(self, f"_do_{type(node).__name__.lower()}", None)
            if compile_node is None:
                raise self.source.refuse(node)
            code += compile_node(node)
        del self._labels[-len(labels) :]
        return code

    def _branch(self, label: str) -> bytes:
        return op.BRANCH + op.unsigned(self._labels[::-1].index(label))

    def _assign(self, target: ast.expr, value: Value) -> bytes:
        if isinstance(target, ast.Subscript):
            # Python works out the value before the index.
            element = self.element(target)
            held = self.new_local(element.type)
            code = self.converted(target, value, element.type) + held.set()
            return code + element.address + held.get().code + element.store
        if not isinstance(target, ast.Name):
            raise self.source.refuse(target, "only a name or an array's element can be assigned")
        if value.type is Type.NONE:
            raise self.source.refuse(target, "the call gives no value")
        if target.id not in self.names:
            self.names[target.id] = self.new_local(value.type)
        local = self.names[target.id]
        return self.converted(target, value, local.type) + local.set()

    def _do_assign(self, node: ast.Assign) -> bytes:
        if len(node.targets) > 1:
            raise self.source.refuse(node, "chained assignment is not supported")
        return self._assign(node.targets[0], self.value(node.value))

    def _do_augassign(self, node: ast.AugAssign) -> bytes:
        name, change = type(node.op).__name__, self.value(node.value)
        if not isinstance(node.target, ast.Subscript):
            old = self.value(node.target)
            return self._assign(node.target, self.binary(node, name, old, change))
        element, address = self.element(node.target), self.new_local(Type.BOOL)
        at = address.get().code
        new = self.binary(node, name, Value(at + element.load, element.type), change)
        stored = self.converted(node, new, element.type) + element.store
        return element.address + address.set() + at + stored

    def _do_expr(self, node: ast.Expr) -> bytes:
        if isinstance(node.value, ast.Constant):  # A docstring.
            return b""
        value = self.value(node.value)
        return value.code + (b"" if value.type is Type.NONE else op.DROP)

    def _do_return(self, node: ast.Return) -> bytes:
        value = self.value(node.value) if node.value else Value(b"", Type.NONE)
        return self.converted(node, value, self.source.result) + self._branch("return")

    def _do_break(self, _: ast.Break) -> bytes:
        return self._branch("break")

    def _do_continue(self, _: ast.Continue) -> bytes:
        return self._branch("continue")

    def _do_if(self, node: ast.If) -> bytes:
        code = self.condition(node.test) + op.IF + _EMPTY + self._within(["if"], node.body)
        if node.orelse:
            code += op.ELSE + self._within(["if"], node.orelse)
        return code + op.END

    def _do_while(self, node: ast.While) -> bytes:
        test = self.condition(node.test)
        return self._loop(node, test, b"", test)

    def _do_for(self, node: ast.For) -> bytes:
        over = node.iter
        if not (isinstance(over, ast.Call) and self._global(over.func) is range):
            raise self.source.refuse(node, "a for loop must run over a range")
        if over.keywords or not 1 <= len(over.args) <= 3:
            raise self.source.refuse(node, "a range takes one to three arguments, by place")
        zero, one = (self.value(ast.Constant(number)) for number in (0, 1))
        bounds = [self.value(each) for each in over.args]
        start, stop, step = [zero, *bounds, one] if len(bounds) == 1 else [*bounds, one][:3]
        if not step.known:
            raise self.source.refuse(node, "a range's step must be a constant other than 0")
        if len(bounds) == 1 and stop.known in range(1, _MOST_UNROLLED + 1) and not node.orelse:
            return self._unrolled(node, stop)
        counter, limit = self.new_local(Type.INT), self.new_local(Type.INT)
        code = self._store(node, counter, start) + self._store(node, limit, stop)
        test = self.binary(node, "Lt" if step.known > 0 else "Gt", counter.get(), limit.get())
        advance = self._store(node, counter, self.binary(node, "Add", counter.get(), step))
        again = advance + test.code
        if abs(step.known) > 1:
            # A long step could wrap round past the limit, so measure the distance that is left.
            low, high = (counter, limit) if step.known > 0 else (limit, counter)
            distance = self.binary(node, "Sub", high.get(), low.get()).code
            stride = op.constant(wrap(abs(int(step.known))), Type.INT)
            again = distance + stride + op.INT_OPERATORS["unsigned_above"] + advance
        return code + self._loop(node, test.code, self._assign(node.target, counter.get()), again)

    def _unrolled(self, node: ast.For, stop: Value) -> bytes:
        """A loop of a few passes is written out, which spares each its count and its branch."""
        self.converted(node, stop, Type.INT)
        name, code = ast.unparse(node.target), b""
        is_fixed = not any(name in assigned_in(each) for each in node.body)
        for each in range(int(stop.known or 0)):
            number = self.value(ast.Constant(each))
            code += self._assign(node.target, number)
            if is_fixed:
                self.constants[name] = number
            code += op.BLOCK + _EMPTY + self._within(["break", "continue"], node.body) + op.END
            self.constants.pop(name, None)
        return op.BLOCK + _EMPTY + code + op.END

    def _store(self, node: ast.AST, local: Local, value: Value) -> bytes:
        return self.converted(node, value, local.type) + local.set()

    def _loop(self, node: ast.For | ast.While, test: bytes, first: bytes, again: bytes) -> bytes:
        """`test` is asked before the loop and `again` after each pass, so a pass branches once."""
        if node.orelse:
            raise self.source.refuse(node, "else after a loop is not supported")
        body = self._within(["break", "loop", "continue"], node.body)
        one_pass = first + op.BLOCK + _EMPTY + body + op.END
        repeat = again + op.BRANCH_IF + op.unsigned(0)
        return test + op.IF + _EMPTY + op.LOOP + _EMPTY + one_pass + repeat + op.END + op.END
