"""A coding exercise is marked by the book's own checks, whatever the reader does to the cell's."""

import ast

from dicebook.wording.sentences import _

from .names import names_in
from .needs import Cell

PASSED = "checks have passed"
"""A name that no code can spell. It is called once the last of the book's checks has passed."""


def with_checks(cell: Cell, source: str) -> str:
    """The source, followed by the book's checks unless it has them all."""
    if not cell.checks or names_in(source) is None or _block(cell, ast.parse(source)):
        return source
    heading = _("The book's checks:")
    return f"{source}\n\nfrom dicebook.classroom import checks\nprint({heading!r})\n{cell.checks}"


def note_passing(cell: Cell, tree: ast.Module) -> None:
    """Make the book's checks in the `tree` call `PASSED`."""
    if cell.checks and (block := _block(cell, tree)):
        passed = ast.Expr(ast.Call(ast.Name(PASSED, ast.Load()), [], []))
        block.body.append(ast.fix_missing_locations(ast.copy_location(passed, block)))


def _block(cell: Cell, tree: ast.Module) -> ast.With | None:
    """The block that has the book's lines, in their order. The reader may have added more."""
    [book] = (node for node in ast.parse(cell.checks).body if isinstance(node, ast.With))
    for node in tree.body:
        if isinstance(node, ast.With):
            lines = map(ast.dump, (*node.items, *node.body))
            if all(ast.dump(line) in lines for line in (*book.items, *book.body)):
                return node
    return None
