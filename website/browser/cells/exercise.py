"""A coding exercise is marked by the book's own checks, whatever the reader does to the cell's."""

import ast
from collections.abc import Container

from dicebook.wording.sentences import _, listed

from .names import Names, names_in
from .needs import Cell, Node

# Names that no code can spell, for what the page gives a cell to call.
PASSED, SHOW = "the checks have passed", "show unless None"


def with_checks(cell: Cell, source: str) -> str:
    """The source, followed by the book's checks unless it has them all."""
    if not cell.checks or names_in(source) is None or _last_check(cell, ast.parse(source)):
        return source
    return source + _added(cell)


def without_checks(cell: Cell, source: str) -> str:
    """The source as the reader sees it."""
    return source.removesuffix(_added(cell)) if cell.checks else source


def _added(cell: Cell) -> str:
    heading = _("The book's checks:")
    return f"\n\nfrom dicebook.classroom import checks\nprint({heading!r})\n{cell.checks}"


def prepare(cell: Cell, source: str, tree: ast.Module) -> None:
    """Make the `tree` of the source call `PASSED`, and `SHOW` for the reader's last line."""
    if cell.checks and (found := _last_check(cell, tree)):
        block, place = found
        block.body.insert(place + 1, ast.copy_location(ast.Expr(_call(PASSED)), block))
        own = ast.parse(without_checks(cell, source)).body
        if own and isinstance(last := tree.body[len(own) - 1], ast.Expr):
            last.value = _call(SHOW, last.value)
        ast.fix_missing_locations(tree)


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _last_check(cell: Cell, tree: ast.Module) -> tuple[ast.With, int] | None:
    """The block that has the book's lines in their order, among others, and the last's place."""
    [book] = (node for node in ast.parse(cell.checks).body if isinstance(node, ast.With))
    for node in tree.body:
        if isinstance(node, ast.With):
            lines = map(ast.dump, (*node.items, *node.body))
            if all(ast.dump(line) in lines for line in (*book.items, *book.body)):
                return node, len(node.body) - len(list(lines)) - 1
    return None


def doubt(running: Node, edited: Container[str]) -> str:
    """Why right code might have failed the checks, if there is a reason."""
    cell, source, _is_import = running.piece
    checks, book, own = (
        names_in(code) or Names() for code in (cell.checks, with_checks(cell, cell.source), source)
    )
    if taken := sorted((checks.reads & book.reads & own.binds) - book.binds):
        return _(
            "The checks use names from the chapter to which this cell gives new values: {names}. "
            "Choose other names for your own.",
            names=listed(taken),
        )
    above = (node.piece.cell for node in running.needs if not node.piece.is_import)
    changed = [str(one.number) for one in above if one.id in edited]
    if changed and (cell.checks or cell.solution):
        return _(
            "The checks expect the book's code above them. This may fail only because of your "
            "changes in these cells: {cells}.",
            cells=listed(changed),
        )
    return ""
