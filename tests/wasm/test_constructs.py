"""Compiled code gives what Python gives."""

import random
from itertools import product

import pytest

from game.wasm import subset
from game.wasm.kernel import PlainKernel, load
from tests.wasm import constructs

CASES = {name: each for name, each in vars(constructs).items() if name.startswith("case_")}
EDGES = (-65, -64, -7, -1, 0, 1, 2, 7, 63, 64, 65)


@pytest.fixture(scope="module")
def compiled():
    return load([*CASES.values(), constructs.echo])


@pytest.mark.parametrize("name", CASES)
def test_results_and_arrays_match(name, compiled):
    function, plain, rng = CASES[name], PlainKernel(), random.Random(name)
    for kernel, items in product((plain, compiled), constructs.ARRAYS):
        kernel.write(items, [0] * len(items))
    drawn = [(rng.randint(-9999, 9999), rng.randint(-300, 300)) for _ in range(100)]
    for pair in [*product(EDGES, EDGES), *drawn]:
        arguments = [each / 7 for each in pair] if function.__annotations__["a"] is float else pair
        # By repr, so that 1, 1.0 and True differ, and so do 0.0 and -0.0.
        ours, pythons = (kernel.call(function, *arguments) for kernel in (compiled, plain))
        kind = function.__annotations__["return"]
        assert repr(ours) == repr(float(pythons) if kind is float else pythons), pair
        for items in constructs.ARRAYS:
            assert compiled.read(items) == plain.read(items), pair


@pytest.mark.parametrize("value", [2**52, -(2**53) - 1])
def test_a_whole_number_is_never_rounded_on_its_way_in_or_out(value, compiled):
    assert compiled.call(constructs.echo, 2**52 - 1) == 2**53 - 2
    with pytest.raises(OverflowError):
        compiled.call(constructs.echo, value)


def test_reads_and_writes_stay_inside_their_array(compiled):
    with pytest.raises(IndexError):
        compiled.write(constructs.small, [1, 2], constructs.SIZE - 1)
    with pytest.raises(IndexError):
        compiled.read(constructs.small, -1, 1)


def test_an_array_takes_memory_only_once_python_uses_it():
    read, written, listed = (subset.int32s(1000) for _ in range(3))
    assert (len(read), read.buffer_info()[1]) == (1000, 0)
    written[999] = 7
    assert (read[999], written[998:].tolist(), list(listed)) == (0, [0, 7], [0] * 1000)
    assert len(read) == read.buffer_info()[1] == 1000
