"""Makes a page's code cells editable: their buttons, and all that the worker needs to run them."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from html import escape
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from dicebook.activities.framework.host_notes import host_notes
from dicebook.lab.copies import activity_in
from dicebook.wording.sentences import _
from website.browser.cells.needs import Cell
from website.extension import assets, words
from website.extension.sources import NOTEBOOKS, cells_of
from website.extension.steps import ROOT

BAR = 'class="cell-bar"'


def add_bars(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Give each cell that is shown its buttons, and an address."""
    path = Path(app.env.doc2path(page))
    shown = {c.id: c for c in cells_of(path) if c.number} if path.suffix == ".ipynb" else {}
    if not shown:
        return
    written = nbformat.read(path, as_version=4).cells
    for box in list(tree.findall(lambda node: _is_part(node, "cell_code"))):
        cell = written[box["cell_index"]]
        if cell.id in shown:
            _add_bar(box, shown[cell.id])
        elif not any(map(activity_in, cell.outputs)):
            box["ids"].append(f"cell-{cell.id}")
    solutions = [cell for cell in shown.values() if cell.solution]
    for listing, cell in zip(list(_listings(tree)), solutions, strict=True):
        code = nodes.container("", listing.deepcopy(), classes=["cell_input"])
        listing.replace_self(box := nodes.container("", code, classes=["cell", "about-code"]))
        _add_bar(box, cell)


def _is_part(node: nodes.Node, kind: str) -> bool:
    return isinstance(node, nodes.container) and node.get("nb_element") == kind


def _listings(tree: nodes.document) -> Iterator[nodes.literal_block]:
    for listing in tree.findall(nodes.literal_block):
        if listing.get("language") == "python" and isinstance(listing.parent, nodes.section):
            yield listing


def _add_bar(box: nodes.Element, cell: Cell) -> None:
    name = escape(_("Cell {number}", number=cell.number))
    labels = {do: escape(words.for_cells()[do]) for do in ("run", "edit", "reset")}
    buttons = (f'<button data-do="{do}" disabled>{t}</button>' for do, t in labels.items())
    bar = (
        f'<div {BAR} role="group" aria-label="{name}">{"".join(buttons)}'
        f'<span role="status"></span><small aria-hidden="true">{name}</small></div>'
    )
    box["ids"].append(f"cell-{cell.id}")
    box["classes"].append("runnable")
    box[0].append(nodes.raw("", bar, format="html"))
    if cell.checks and not cell.solution:
        note = escape(_("This exercise is about code. Turn on “Show code” to see it."))
        box.parent["classes"].append("coding")
        box.parent.append(nodes.raw("", f'<p class="aside without-code">{note}</p>', format="html"))


def switch() -> str:
    """The control that hides all code."""
    box = '<input type="checkbox" role="switch" data-show-code checked>'
    label = escape(_("Show code"))
    return f'<label class="pst-js-only">{box}{label}</label>'


@cache
def publish(site: Path, sources: Path) -> str:
    """Write what the first Run or edit fetches. Its address counts from this language's top."""
    paths = [path.relative_to(ROOT) for path in NOTEBOOKS if any(c.number for c in cells_of(path))]
    english = (cell for path in paths for cell in cells_of(ROOT / path) if cell.number)
    content = {
        "pages": {
            path.with_suffix("").as_posix(): list(map(asdict, cells_of(sources / path)))
            for path in paths
        },
        # An edit notes this, and so can tell in any language that the book has changed the cell.
        "versions": {cell.id: f"{zlib.crc32(cell.source.encode()):08x}" for cell in english},
        "notes": host_notes() | words.for_cells(),
    }
    name, text = "cells.json", json.dumps(content, ensure_ascii=False)
    folder = assets.add("cells", lambda to: (to / name).write_text(text, "utf-8"), site / "assets")
    return f"assets/{folder.name}/{name}"
