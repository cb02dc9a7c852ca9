"""Finding a kernel function's syntax tree and signature, and refusing what cannot be compiled."""

import ast
import inspect
from dataclasses import dataclass
from functools import cache, cached_property
from types import ModuleType

from game.wasm.encoding import Type
from game.wasm.image import Function

TYPES = {"int": Type.INT, "float": Type.FLOAT, "bool": Type.BOOL, "None": Type.NONE}
_DECLARATIONS = (ast.FunctionDef, ast.ClassDef)


class CompileError(Exception):
    """Names the module, the line, and what is outside the subset."""


@dataclass(frozen=True)
class Source:
    module: ModuleType
    tree: ast.FunctionDef

    def refuse(self, node: ast.AST, what: str | None = None) -> CompileError:
        what = what or f"{type(node).__name__} is not supported"
        place = f"{self.module.__name__}, line {getattr(node, 'lineno', self.tree.lineno)}"
        return CompileError(f"{place}, in {self.tree.name}: {what}")

    def annotated(self, node: ast.AST, annotation: ast.expr | None) -> Type:
        name = annotation.id if isinstance(annotation, ast.Name) else None
        if isinstance(annotation, ast.Constant):
            name = str(annotation.value)
        if name not in TYPES:
            raise self.refuse(node, "an annotation of int, float, bool or None is needed")
        return TYPES[name]

    @cached_property
    def parameters(self) -> dict[str, Type]:
        given = self.tree.args
        if given.defaults or given.kwonlyargs or given.posonlyargs or given.vararg or given.kwarg:
            raise self.refuse(self.tree, "only plain parameters are supported")
        kinds = {each.arg: self.annotated(each, each.annotation) for each in given.args}
        if Type.NONE in kinds.values():
            raise self.refuse(self.tree, "a parameter cannot be None")
        return kinds

    @cached_property
    def assigned(self) -> set[str]:
        """The names that the function assigns to, which Python treats as local throughout it."""
        return assigned_in(self.tree)

    @cached_property
    def result(self) -> Type:
        return self.annotated(self.tree, self.tree.returns)


def assigned_in(tree: ast.AST) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


@cache
def source_of(function: Function) -> Source:
    module = inspect.getmodule(function)
    tree = _functions_in(module).get(function.__qualname__) if module else None
    if module is None or tree is None:
        raise CompileError(f"{function.__qualname__} is not a function at the top of a module")
    source = Source(module, tree)
    for decorator in tree.decorator_list:
        if ast.unparse(decorator).rpartition(".")[2] != "inline":
            raise source.refuse(decorator, "the only decorator supported is inline")
    return source


def _does_work(statement: ast.stmt) -> bool:
    """Whether it stores an element, or calls something for its effect."""
    return any(
        (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call))
        for node in ast.walk(statement)
    )


@cache
def _functions_in(module: ModuleType) -> dict[str, ast.FunctionDef]:
    statements = ast.parse(inspect.getsource(module)).body
    for each in statements:
        if not isinstance(each, _DECLARATIONS) and _does_work(each):
            raise CompileError(
                f"{module.__name__}, line {each.lineno}: compiled arrays start as zeros, "
                "so a kernel module cannot fill them as it is imported"
            )
    return {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}
