"""A compiler from a small typed subset of Python to WebAssembly, and the engines that run it."""

from time import time_ns

LOADED_NS = time_ns()
"""A kernel's or the compiler's file that changed after this may not be what this process runs."""
