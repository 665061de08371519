"""Which earlier cells a cell needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from typing import NamedTuple

from .names import EVERYTHING, RANDOM, Names, names_in

_READ_ANY_NAME = {"eval", "exec", "globals", "locals", "vars", "dir"}


@dataclass(frozen=True)
class Cell:
    """A code cell, or a solution's listing, with the book's `source`."""

    id: str
    source: str
    number: int = 0
    """The page counts the cells that it shows. A hidden one has no number."""
    solution: str = ""
    """The solution that a listing stands in. Its names count nowhere else."""
    checks: str = ""
    """The `with checks():` block of the exercise that it sets or solves."""

    @property
    def is_in_chapter(self) -> bool:
        """Whether it is shown, and its names count further down."""
        return bool(self.number) and not self.solution


class Piece(NamedTuple):
    """A whole cell, or one of its imports: needing `sp` is no reason to solve four equations."""

    cell: Cell
    source: str
    is_import: bool = False


@dataclass(frozen=True, eq=False)
class Node:
    """A piece in its place. `givers` has the node that gives it each name that it may read."""

    piece: Piece
    place: int
    binds: frozenset[str]
    late: frozenset[str]
    givers: Mapping[str, "Node"] = field(repr=False)
    needs: Sequence["Node"] = field(repr=False)
    """The givers and all that they need, from the top down."""
    line: int = 1

    @property
    def alters_python(self) -> bool:
        """Whether it changes a module, which only a new Python can undo."""
        return EVERYTHING in self.binds and not self.piece.is_import

    @property
    def basis(self) -> str:
        """Changes whenever any code that the piece rests on does."""
        sources = [node.piece.source for node in (*self.needs, self)]
        return blake2s(ascii(sources).encode(), digest_size=8).hexdigest()


def nodes_of(
    cells: Sequence[Cell], sources: Mapping[str, str], touched: Mapping[Piece, frozenset[str]]
) -> dict[str, Node]:
    """Each cell's node by its id.

    `touched` has the names that a piece was seen to change or bind, though its text hides that.
    """
    place = 0
    nodes: dict[str, Node] = {}
    latest: dict[str, Node] = {}
    shown: dict[str, Node] = {}
    in_solution: dict[str, dict[str, Node]] = {}
    for cell in cells:
        if cell.solution:
            scopes = [in_solution.setdefault(cell.solution, {})]
        else:
            scopes = [latest, shown] if cell.number else [latest]
        for piece, names, line in _pieces(cell, sources.get(cell.id, cell.source)):
            # A hidden cell must not take a name from under the reader's eyes.
            known = latest | shown | scopes[0] if cell.solution else latest | scopes[-1]
            more = touched.get(piece, frozenset())
            names = replace(names, reads=names.reads | more, binds=names.binds | more)
            node = _node(piece, place := place + 1, line, names, known)
            nodes.setdefault(cell.id, node)
            for scope in scopes:
                scope.update(dict.fromkeys(node.binds, node))
    return nodes


def _pieces(cell: Cell, source: str) -> Iterator[tuple[Piece, Names, int]]:
    # Code that is half typed stands where the book's did, so that what needs it meets its error.
    names = names_in(source)
    if names is None:
        book = names_in(cell.source) or Names()
        names = Names(binds=book.binds, imports=book.imports)
    yield Piece(cell, source), names, 1
    for name, statement, line in names.imports:
        binds, late = frozenset({name}), frozenset({RANDOM} if "random" in statement else ())
        yield Piece(cell, statement, is_import=True), Names(binds & {EVERYTHING}, binds, late), line


def _node(piece: Piece, place: int, line: int, names: Names, known: Mapping[str, Node]) -> Node:
    givers: dict[str, Node] = {}
    wanted, late = names.reads, names.late
    if wanted & _READ_ANY_NAME:
        wanted |= {name for name, giver in known.items() if giver.piece.cell.number}
    while found := (wanted & known.keys()) - givers.keys():
        givers |= {name: known[name] for name in found}
        wanted = frozenset().union(*(known[name].late for name in found))
        late |= wanted
    needs = {node for giver in givers.values() for node in (giver, *giver.needs)}
    in_order = sorted(needs, key=lambda node: node.place)
    imported = {name for name, giver in givers.items() if giver.piece.is_import}
    # To draw from a generator that was seeded is to change it.
    binds = names.binds | (givers.keys() & {RANDOM})
    if names.assigns_into & imported.union(name for name, *_rest in names.imports):
        binds |= {EVERYTHING}
    return Node(piece, place, binds, late, givers, in_order, line)
