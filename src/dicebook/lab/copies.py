"""The reader's own copy of the book's notebooks."""

import re
from collections.abc import Mapping
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from dicebook.support.files import write_whole
from dicebook.translating.pages import Translation, pages
from dicebook.wording.catalogue import SOURCE

_PACKAGE = Path(__file__).parents[1]
FIRST = "intro.ipynb"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# An activity's HTML, as every release has written it. lite.js has the same pattern.
FIRST_VIEW = re.compile(
    r'<section class="db-activity [^"]*" role="group" aria-label="(?P<title>[^"]*)" '
    r'data-activity="(?P<name>\w+)" data-arguments="(?P<arguments>[^"]*)".*?</section>',
    re.DOTALL,
)


class Copied(NamedTuple):
    """The files written, and those left alone because they differ from the book's."""

    written: list[Path]
    kept: list[Path]


def book_folder() -> Path:
    """Where the pages are: inside an installed wheel, or beside src/ in a checkout."""
    packaged = _PACKAGE / "book"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "book"


def copy_chapters(folder: Path, language: str = SOURCE) -> Copied:
    """Copy the notebooks into `folder`. A file that is already there is never touched."""
    copied, book = Copied([], []), book_folder()
    translation = Translation(book, language)
    for page in (page for page in pages(book) if page.endswith(".ipynb")):
        notebook = ready_to_run(book / page) if language == SOURCE else translation.notebook(page)
        target, content = folder / page, f"{nbformat.writes(notebook)}\n".encode()
        if not target.exists():
            write_whole(target, content)
            copied.written.append(target)
        elif target.read_bytes() != content:
            copied.kept.append(target)
    return copied


def ready_to_run(page: Path) -> Any:  # noqa: ANN401
    """The notebook as a reader gets it."""
    notebook = nbformat.read(page, as_version=4)
    drop_activities(notebook)
    return notebook


def activity_in(output: Mapping[str, Any]) -> str | None:
    """The name of the activity that a cell's output is. Merely quoting one does not count."""
    html, plain = ("".join(output.get("data", {}).get(f"text/{k}", "")) for k in ("html", "plain"))
    view = FIRST_VIEW.fullmatch(html)
    return view["name"] if view and plain.startswith(f"<{unescape(view['title'])}") else None


def drop_activities(notebook: Mapping[str, Any]) -> None:
    """A stored activity's buttons would be dead. The text that is left says to run the cell."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if activity_in(output):
                del output["data"]["text/html"]
                output["data"].pop(WIDGET_VIEW, None)
