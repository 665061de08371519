"""The book's notebooks, found from _toc.yml so that a new chapter is tested unasked."""

import linecache
import re
from functools import cache
from html import escape, unescape

import nbformat
from built_site import BUILD, ROOT, pages

from dicebook import activities
from dicebook.lab.copies import FIRST_VIEW, activity_in

NOTEBOOKS = [page for page in pages() if (ROOT / f"{page}.ipynb").exists()]
CHAPTERS = [page for page in NOTEBOOKS if re.search(r"/\d\d-", page)]


def path_of(page, language=None):
    """A translated notebook lies where the build has made and run it."""
    return (BUILD / "translations" / language if language else ROOT) / f"{page}.ipynb"


@cache
def cells(page, language=None):
    return nbformat.read(path_of(page, language), as_version=4).cells


def run_cell(source, names):
    """With its source in `linecache`, as IPython and the website keep it."""
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(keepends=True), "<cell>")
    exec(compile(source, "<cell>", "exec"), names)


def outputs(cell, kind):
    return [out.data[kind] for out in cell.get("outputs", ()) if kind in out.get("data", {})]


def first_views(cell):
    """The name and the JSON arguments of each activity that a cell shows."""
    for output in filter(activity_in, cell.get("outputs", ())):
        view = FIRST_VIEW.match(output.data["text/html"])
        yield view["name"], unescape(view["arguments"])


def look_alikes():
    """The data of outputs that a reader has made, and that are no activities."""
    view = activities.RollFive().html()
    shown = ['<td data-activity="run">5 km</td>', f"<pre>{escape(view)}</pre>", view, f"<hr>{view}"]
    plain = "<IPython.core.display.HTML object>"
    return [{"text/html": html, "text/plain": plain} for html in shown]


def sections(page, language=None):
    """The chapter's own part, then each exercise: Markdown as text, and code as cells."""
    found = [[]]
    for cell in cells(page, language):
        if cell.cell_type == "code":
            found[-1].append(cell)
            continue
        for number, part in enumerate(re.split(r"^### \d+\.\d+", cell.source, flags=re.MULTILINE)):
            found += [[]] if number else []
            found[-1].append(part)
    return found


def prose_of(section):
    return "\n".join(part for part in section if isinstance(part, str))


def code_of(section):
    return [part for part in section if not isinstance(part, str)]


(GLOSSARY,) = cells("book/reference/glossary")
GLOSSARY_ENTRIES = re.findall(
    r"\*\*(.+?)\*\* · .+<br>\n(.+) \[Chapter (\d+).*\]\(\.\./(.+)\.ipynb#?(.*)\)", GLOSSARY.source
)
"""Each entry's names, meaning, chapter, page and section."""
