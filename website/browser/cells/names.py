"""What a cell does with names, as far as its text tells."""

import ast
import dis
import re
import warnings
from collections import Counter
from collections.abc import Container, Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, MappingProxyType

EVERYTHING = "*"
"""Every cell reads this. One binds it by `from … import *`, or by changing what it imports."""
RANDOM = "the shared generator"
"""A cell that calls `seed` binds this, and one that names the module `random` reads it."""

_LOADS = {"LOAD_NAME", "LOAD_GLOBAL"}
_STORES = {"STORE_NAME", "STORE_GLOBAL", "DELETE_NAME", "DELETE_GLOBAL"}
_BRANCHES = (ast.If, ast.Try, ast.Match, ast.While)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_RUN_AT_ONCE = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}
# The methods that a container has and its frozen twin lacks.
CHANGING = {"seed", "shuffle"}.union(
    *(
        set(dir(kind)) - set(dir(frozen)) - {"copy", "fromkeys"}
        for kind, frozen in ((list, tuple), (set, frozenset), (dict, MappingProxyType))
    )
)


@dataclass(frozen=True)
class Names:
    """To change a value, or to bind a name only in some cases, is both to read and to bind."""

    reads: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()
    late: frozenset[str] = frozenset()
    """What the cell's functions look up when they are called, which may be in a later cell."""
    assigns_into: frozenset[str] = frozenset()
    """The `x` of `x.part = …` and `x[part] = …`."""
    imports: tuple[tuple[str, str, int], ...] = ()
    """Each name that is only imported, with a statement for it alone and that one's line."""


@lru_cache(maxsize=512)
def names_in(source: str) -> Names | None:
    """None if the source is no Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            code = compile(tree, "", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    in_branch = {
        line
        for node in _outside_definitions(tree)
        if isinstance(node, _BRANCHES)
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }
    defined = {node.name for node in tree.body if isinstance(node, _DEFINITIONS)}
    reads, late, stores = {EVERYTHING}, set[str](), Counter[str]()
    maybe_bound: set[str] = set()
    for step in dis.get_instructions(code):
        if step.opname in _LOADS:
            reads |= {step.argval} - stores.keys()
        elif step.opname in _STORES:
            if "DELETE" in step.opname or (step.positions and step.positions.lineno in in_branch):
                reads |= {step.argval} - stores.keys()
            stores[step.argval] += 1
        elif isinstance(step.argval, CodeType):
            inside = set(_names_of(step.argval, _LOADS))
            # A function may bind these, when it is called.
            maybe_bound |= set(_names_of(step.argval, {"STORE_GLOBAL"}))
            reads |= inside - stores.keys() - defined
            late |= set() if step.argval.co_name in _RUN_AT_ONCE else inside
    changed = {name for name, _is_assigned in _changed(tree)}
    assigned = frozenset(name for name, is_assigned in _changed(tree) if is_assigned)
    imports = tuple(one for one in _imports(tree) if stores[one[0]] <= 1)
    reads |= maybe_bound - stores.keys()
    binds = stores.keys() | (changed & reads) | maybe_bound
    words = set(re.findall(r"\w+", ast.unparse(tree)))
    if "random" in words:
        reads, late = reads | {RANDOM}, late | {RANDOM}
    if RANDOM in changed:
        binds.add(RANDOM)
    return Names(frozenset(reads), frozenset(binds), frozenset(late), assigned, imports)


def _outside_definitions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (*_DEFINITIONS, ast.Lambda)):
            yield child
            yield from _outside_definitions(child)


def _names_of(code: CodeType, operations: Container[str]) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in operations:
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _names_of(step.argval, operations)


def _changed(tree: ast.Module) -> Iterator[tuple[str, bool]]:
    """Each name whose value is changed, and whether that is by assigning to a part of it."""
    for node in _outside_definitions(tree):
        match node:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                owner: ast.expr = node
            case ast.Call(func=ast.Attribute(attr="seed") | ast.Name("seed")):
                yield RANDOM, False
                continue
            case ast.Call(func=ast.Attribute(attr="shuffle") | ast.Name("shuffle"), args=[owner]):
                pass
            case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in CHANGING:
                pass
            case _:
                continue
        while isinstance(owner, ast.Attribute | ast.Subscript | ast.Call):
            owner = owner.func if isinstance(owner, ast.Call) else owner.value
        if isinstance(owner, ast.Name):
            yield owner.id, not isinstance(node, ast.Call)


def _imports(tree: ast.Module) -> Iterator[tuple[str, str, int]]:
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                alone = copy(node)
                alone.names = [alias]
                yield alias.asname or alias.name.partition(".")[0], ast.unparse(alone), node.lineno
