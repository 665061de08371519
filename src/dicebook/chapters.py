"""The reader's own copy of the book's notebooks."""

from pathlib import Path
from typing import NamedTuple

import nbformat

from dicebook.files import write_whole

__all__: list[str] = []

_PACKAGE = Path(__file__).parent
FIRST = "intro.ipynb"


class Copied(NamedTuple):
    """The files written, and those left alone because they differ from the book's."""

    written: list[Path]
    kept: list[Path]


def book_folder() -> Path:
    """Where the pages are: inside an installed wheel, or beside src/ in a checkout."""
    packaged = _PACKAGE / "book"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "book"


def copy_chapters(folder: Path) -> Copied:
    """Copy the notebooks into `folder`. A file that is already there is never touched."""
    copied, book = Copied([], []), book_folder()
    for page in sorted([*book.glob("*.ipynb"), *book.glob("[!._]*/*.ipynb")]):
        target, content = folder / page.relative_to(book), _ready_to_run(page)
        if not target.exists():
            write_whole(target, content)
            copied.written.append(target)
        elif target.read_bytes() != content:
            copied.kept.append(target)
    return copied


def _ready_to_run(page: Path) -> bytes:
    """The notebook without the activities' stored pictures, whose buttons would be dead."""
    notebook = nbformat.read(page, as_version=4)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if "data-activity=" in output.get("data", {}).get("text/html", ""):
                del output.data["text/html"]
    return f"{nbformat.writes(notebook)}\n".encode()
