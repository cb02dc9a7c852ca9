"""What is outside the subset is refused, by name and line."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

import pytest

from game.wasm.compiler import WasmModule
from game.wasm.source import CompileError

HEAD = """\
from array import array
from functools import cache
from game.wasm.subset import floats, inline, int32s, read_two, shift_right, wrap, write_two
items, filled, listed, shadowed = int32s(4), array("i", [1, 2]), [1, 2], 3
reals = floats(4)
def nothing() -> None:
    return
"""
MARK = "  # here"

STATEMENTS = {
    "pass": "Pass",
    "assert a": "Assert",
    "global shadowed": "Global",
    "b: int = 1": "AnnAssign",
    "b = [a]": "List",
    "b = {a}": "Set",
    "b = (c := a)": "NamedExpr",
    "b = 'text'": "'text' is not a number",
    "b = missing": "missing is not a number",
    "shadowed = shadowed + 1": "shadowed is read above its first assignment",
    "b = 1 << 63": "does not fit in 64 bits",
    "b = a * (1 << 63) + 1": "does not fit in 64 bits",
    "b = wrap(a * (1 << 63) // 3)": "does not fit in 64 bits",
    "b = wrap(a << a + (1 << 63))": "does not fit in 64 bits",
    "b = x * (1 << 63)": "does not fit in 64 bits",
    "for b in range(0, a, 1 << 63): break": "does not fit in 64 bits",
    "b = a ** 2": "Pow",
    "b = ~a": "Invert",
    "b = a is a": "Is",
    "b = x // 2": "FloorDiv is not supported for float",
    "b = 1.5 << 2": "LShift is not supported for float",
    "b = a >> 64": "a shift by 64",
    "b = 1 << -1": "a shift by -1",
    "b = shift_right(a, 0)": "a shift by 0",
    "b = a or 2": "bool is needed, not int",
    "a = x": "int is needed, not float",
    "a /= 2": "int is needed, not float",
    "return x": "int is needed, not float",
    "b = 0 < a + 1 < 3": "chained comparison",
    "b = c = 1": "chained assignment",
    "b, c = a": "can be assigned",
    "b = nothing()": "gives no value",
    "nothing(a)": "takes 0 arguments",
    "nothing(b=a)": "keyword",
    "b = abs(a)": "a call of abs",
    "b = min(a, a, a)": "a call of min",
    "b = items[-1]": "the index -1",
    "b = items[4]": "the index 4",
    "b = items[x]": "int is needed",
    "b = items[1:]": "Slice",
    "b = listed[0]": "array of the subset",
    "b = filled[0]": "array of the subset",
    "b = read_two(items, a)": "only floats",
    "b = read_two(reals, 3)": "the index 3",
    "write_two(reals, a, x)": "complex is needed, not float",
    "reals[a] = 1j": "float is needed, not complex",
    "b = 1j * 1j": "float * complex",
    "b = x + 1j": "complex + complex",
    "if 1j: return 1": "only complex",
    "for b in items: break": "over a range",
    "for b in range(): break": "one to three",
    "for b in range(0, 9, a): break": "step must be a constant",
    "while a: break\n    else: a = 1": "else after a loop",
}
MODULES = {
    f"def f(a) -> int:{MARK}\n    return 1": "annotation",
    f"def f(a: int):{MARK}\n    return 1": "annotation",
    f"def f(a: None) -> int:{MARK}\n    return 1": "cannot be None",
    f"def f(a: int = 1) -> int:{MARK}\n    return 1": "plain parameters",
    f"@cache{MARK}\ndef f(a: int) -> int:\n    return items[a]": "decorator",
    f"@inline\ndef f(a: int) -> int:\n    return f(a){MARK}": "cannot call itself",
    f"def f(range: int) -> None:\n    for b in range(3): break{MARK}": "over a range",
    f"items[0] = 5{MARK}\ndef f() -> int:\n    return items[0]": "start as zeros",
    f"def f() -> None:\n    items[0] += 1\nf(){MARK}": "start as zeros",
}


def in_a_function(statement):
    first, *others = statement.split("\n")
    return "\n".join(["def f(a: int, x: float) -> int:", f"    {first}{MARK}", *others])


CASES = {in_a_function(each): cause for each, cause in STATEMENTS.items()} | MODULES


@pytest.mark.parametrize("code", CASES, ids=CASES.values())
def test_a_refusal_names_the_construct_and_its_line(code, tmp_path, monkeypatch):
    path, text = tmp_path / "refused.py", HEAD + code + "\n"
    path.write_text(text, encoding="utf-8")
    spec = spec_from_file_location("refused", path)
    module = module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "refused", module)
    spec.loader.exec_module(module)
    with pytest.raises(CompileError) as refusal:
        WasmModule([module.f])
    line = text[: text.index(MARK)].count("\n") + 1
    place, _, cause = str(refusal.value).partition(": ")
    assert place.split(", ")[:2] == ["refused", f"line {line}"]
    assert CASES[code] in cause


def test_only_a_function_at_the_top_of_a_module_compiles():
    with pytest.raises(CompileError, match="top of a module"):
        WasmModule([lambda: 1])
