"""Where each public name comes from, read from the imports that `__init__.py` shows to editors."""

import ast
import inspect
import sys
from functools import cache
from importlib import import_module


def load(name: str) -> object:
    home = _homes()[name]
    if home == __package__:
        return import_module(f"{home}.{name}")
    return getattr(import_module(home), name)


@cache
def _homes() -> dict[str, str]:
    tree = ast.parse(inspect.getsource(sys.modules[__package__]))
    block = next(each for each in tree.body if isinstance(each, ast.If))
    imports = [each for each in block.body if isinstance(each, ast.ImportFrom)]
    return {alias.name: str(each.module) for each in imports for alias in each.names}
