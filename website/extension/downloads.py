"""The notebooks behind the pages' download buttons."""

from pathlib import Path

import nbformat

from dicebook.lab.copies import ready_to_run
from dicebook.wording.sentences import _
from website.extension import assets


def publish(site: Path, sources: Path) -> None:
    advice = _(
        "*This notebook needs the package `dicebook`. Download it from the page “On this device” "
        "of the book's website, and install it with `pip install {wheel}`.*",
        wheel=assets.package().name,
    )
    for download in (site / "_sources").rglob("*.ipynb"):
        notebook = ready_to_run(sources / download.relative_to(site / "_sources"))
        if any(cell.cell_type == "code" for cell in notebook.cells):
            notebook.cells.insert(0, nbformat.v4.new_markdown_cell(advice, id="how-to-install"))
        nbformat.write(notebook, download)
