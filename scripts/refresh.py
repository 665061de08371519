"""Run the English notebooks (all, or those named) and store their outputs."""

import sys
from pathlib import Path

import nbformat

from website.extension.running import kernel
from website.extension.steps import BOOK

if __name__ == "__main__":
    pages = [*BOOK.glob("*.ipynb"), *BOOK.glob("[!._]*/*.ipynb")]
    for page in map(Path, sys.argv[1:] or sorted(pages)):
        print(page.name, flush=True)
        notebook = nbformat.read(page, as_version=4)
        with kernel(page.parent) as run_cells:
            run_cells(notebook)
        nbformat.write(notebook, page)
