"""Runs any cell as if the page had been run from the top, and keeps what cells have made."""

import ast
import linecache
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from types import ModuleType
from typing import Any

from .fingerprint import Fingerprint, fingerprint
from .names import RANDOM
from .needs import Cell, Node, Piece, nodes_of

_ABSENT = object()


def file_of(cell: Cell) -> str:
    """The name under which tracebacks and `inspect` know a cell."""
    return f"<cell {cell.number or cell.id}>"


@dataclass(eq=False)
class _Result:
    piece: Piece
    grounds: Sequence["_Result"]
    values: Mapping[str, object]
    is_spoilt: bool
    """A later cell has changed one of the values, so the next run must make them anew."""
    fingerprints: dict[str, Fingerprint] | None = None


class Notebook:
    """The `cells` of a page. `built_in` has names that each of them may use."""

    def __init__(self, cells: Sequence[Cell], built_in: Mapping[str, object]) -> None:
        self._cells, self._built_in = cells, {"__name__": "__main__", **built_in}
        # Functions keep the dictionary that they were made in, so there is one for all cells.
        self.module = ModuleType("__main__")
        self._names: dict[str, Any] = vars(self.module)
        self._results: dict[tuple[str, str], _Result] = {}
        self.touched: dict[Piece, frozenset[str]] = {}
        self._cached_with: dict[str, object] = {}

    def nodes(self, sources: Mapping[str, str]) -> dict[str, Node]:
        """Each cell's node, with these `sources` in place of the book's."""
        return nodes_of(self._cells, sources, self.touched)

    def due(self, target: Node) -> Iterator[Node]:
        """The needs that have to run before the target. Run each before asking for the next."""
        self._results = {key: one for key, one in self._results.items() if not one.is_spoilt}
        for node in target.needs:
            result = self._results.get(_key(node))
            if not result or (result.piece, result.grounds) != (node.piece, self._grounds(node)):
                yield node

    def is_suspect(self, node: Node, target: Node, edited: Container[str]) -> bool:
        """Whether a cell that has never run may change what the target's needs have just made."""
        if node.piece in self.touched or node.place >= target.place or node in target.needs:
            return False
        for name, giver in node.givers.items():
            is_book_s = node.piece.cell.id not in edited and giver.piece.cell.id not in edited
            if giver in target.needs and not (is_book_s or giver.piece.is_import):
                value = self._results[_key(giver)].values.get(name)
                # Under another name, the target may read the very value that it changes.
                if name in node.binds or fingerprint(value).is_live:
                    return True
        return False

    def run(self, node: Node, tree: ast.Module) -> tuple[object, float]:
        """Run the `tree` of a node's source. Gives its last line's value, and the seconds taken."""
        self._results.pop(_key(node), None)
        grounds = self._grounds(node)
        for result in grounds:
            if result.fingerprints is None:
                result.fingerprints = {n: fingerprint(v) for n, v in result.values.items()}
        given = self._given(node, grounds)
        self.touched.setdefault(node.piece, frozenset())
        self._forget_cached(node, given)
        self._names.clear()
        self._names.update(given)
        try:
            began = perf_counter()
            value = self._execute(node.piece, tree)
            seconds = perf_counter() - began
        finally:
            self._cached_with |= {name: self._names.get(name, _ABSENT) for name in node.late}
            changed = frozenset(_spoil(grounds, node))
        values = {
            name: value
            for name, value in self._names.items()
            if name in node.binds | changed or value is not given.get(name, _ABSENT)
        }
        del values["__builtins__"]
        # The shared generator's state is no value, so only a new run brings it back.
        self._results[_key(node)] = _Result(node.piece, grounds, values, RANDOM in node.binds)
        self.touched[node.piece] |= values.keys() - node.binds
        return value, seconds

    def _grounds(self, node: Node) -> list[_Result]:
        return [self._results[_key(need)] for need in node.needs]

    def _given(self, node: Node, grounds: Sequence[_Result]) -> dict[str, object]:
        given = dict(self._built_in)
        for result in grounds:
            given |= result.values
        for name, giver in node.givers.items():
            given[name] = self._results[_key(giver)].values.get(name, _ABSENT)
        return {name: value for name, value in given.items() if value is not _ABSENT}

    def _forget_cached(self, node: Node, given: Mapping[str, object]) -> None:
        """A function under `@cache` must not answer from the time when its names meant others."""
        known = node.late & self._cached_with.keys()
        if any(given.get(name, _ABSENT) is not self._cached_with[name] for name in known):
            self._cached_with.clear()
            for result in self._results.values():
                for value in result.values.values():
                    if hasattr(type(value), "cache_clear") and value.__module__ == "__main__":
                        value.cache_clear()  # type: ignore[attr-defined]

    def _execute(self, piece: Piece, tree: ast.Module) -> object:
        file = file_of(piece.cell)
        if not piece.is_import:
            linecache.cache[file] = (len(piece.source), None, piece.source.splitlines(True), file)
        match tree.body:
            case [*first, ast.Expr(last)]:
                statements = compile(ast.Module(first, []), file, "exec")
                expression = compile(ast.Expression(last), file, "eval")
                exec(statements, self._names)
                return eval(expression, self._names)
        exec(compile(tree, file, "exec"), self._names)
        return None


def _key(node: Node) -> tuple[str, str]:
    cell, source, is_import = node.piece
    return cell.id, source if is_import else ""


def _spoil(grounds: Sequence[_Result], node: Node) -> Iterator[str]:
    """Marks the results that the node has changed, and yields the names."""
    for result in grounds:
        before = result.fingerprints or {}
        result.fingerprints = {name: fingerprint(value) for name, value in result.values.items()}
        for name, after in result.fingerprints.items():
            if after != before[name] or (after.has_iterator and name in node.givers):
                result.is_spoilt = True
                yield name
