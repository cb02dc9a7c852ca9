"""A stored image runs in another process, without the compiler."""

import subprocess
import sys
from pathlib import Path

from game.analysis import expected_value
from game.analysis.machine import ENTRIES
from game.core.rules import Rules
from game.strategy.presets import chart_preset
from game.wasm.compiler import compile_kernel

PROGRAM = """
import sys
from game.analysis import expected_value
from game.core.rules import Rules
from game.strategy.presets import chart_preset
from game.wasm.image import KernelImage
from game.wasm.kernel import use_engine
from game.wasm.wasmtime_engine import WasmtimeInstance

use_engine(WasmtimeInstance, lambda _: KernelImage.from_bytes(sys.stdin.buffer.read()))
print(expected_value(Rules(), chart_preset("basic")))
assert "game.wasm.compiler" not in sys.modules
"""


def test_a_stored_image_gives_the_same_edge():
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        input=compile_kernel(ENTRIES).to_bytes(),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        check=True,
    )
    assert float(done.stdout) == expected_value(Rules(), chart_preset("basic"))
