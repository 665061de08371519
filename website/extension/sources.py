"""A notebook's code, as the worker knows it."""

import ast
import re
from functools import cache
from pathlib import Path

import nbformat

from website.browser.cells.needs import Cell
from website.extension.steps import BOOK

NOTEBOOKS = sorted(BOOK.glob("[!._]*/*.ipynb"))
# download.js has the same pattern.
_LISTING = re.compile(r"^```python\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
_HIDDEN = {"remove-input", "remove-cell"}


@cache
def cells_of(notebook: Path) -> list[Cell]:
    """The code cells and the solutions' listings, in order."""
    found: list[Cell] = []
    number, checks = 0, ""
    for cell in nbformat.read(notebook, as_version=4).cells:
        if cell.cell_type == "markdown":
            for place, source in enumerate(_LISTING.findall(cell.source), start=1):
                found.append(
                    Cell(f"{cell.id}.{place}", source, number := number + 1, cell.id, checks)
                )
                checks = ""
        elif _HIDDEN & set(cell.metadata.get("tags", ())):
            found.append(Cell(cell.id, cell.source))
        else:
            checks = checks_in(cell.source)
            found.append(Cell(cell.id, cell.source, number := number + 1, checks=checks))
    return found


def checks_in(source: str) -> str:
    """The block `with checks():` of a coding exercise, or nothing."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.With) and ast.unparse(node.items[0]) == "checks()":
            return ast.get_source_segment(source, node) or ""
    return ""
