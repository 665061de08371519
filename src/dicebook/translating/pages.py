"""The book's pages in one language."""

import posixpath
import re
import unicodedata
from functools import cache, partial
from pathlib import Path
from typing import Any

import nbformat
from babel.messages.pofile import read_po

from dicebook.language import translations
from dicebook.translating import code, prose
from dicebook.translating.notation import NOTATIONS
from dicebook.translating.passages import Passage, Translator
from dicebook.wording import numbers
from dicebook.wording.catalogue import translated_by
from dicebook.wording.sentences import _

CONTENTS = "contents"
"""The catalogue of the parts' captions."""
REFERENCE = "reference/api.md"
"""The one page that stays English."""
SET_UP_CELL = "language"
_GLOSSARY = "reference/glossary.ipynb"
_ALPHABETICAL = ("de",)  # Japanese would need each term's reading
_ENTRIES = re.compile(r"^\*\*.*<br>\n.*(?:\n\n\*\*.*<br>\n.*)*", re.MULTILINE)
_SECTION_LINK = re.compile(r"\]\(([\w./-]*)#([^)\s]+)\)")


def anchor(heading: str) -> str:
    """A section's name in a link, as JupyterLab spells it. One link then serves the site too."""
    return heading.replace(" ", "-")


def pages(book: Path) -> list[str]:
    """The pages that are translated."""
    paths = [*book.glob("*.*"), *book.glob("[!._]*/*.*")]
    names = {
        path.relative_to(book).as_posix() for path in paths if path.suffix in (".ipynb", ".md")
    }
    return sorted(names - {REFERENCE})


def catalogue_path(book: Path, language: str, page: str) -> Path:
    return (book / "_locales" / language / page).with_suffix(".po")


@cache
def translator(catalogue: Path) -> Translator:
    """A passage that has no translation, or only an outdated one, raises a `LookupError`."""
    with catalogue.open("rb") as file:
        texts = {
            Passage(str(message.id), message.context): str(message.string)
            for message in read_po(file)
            if message.id and message.string and not message.fuzzy
        }

    def translate(passage: Passage) -> str:
        if passage not in texts:
            raise LookupError(f"{catalogue} has no translation of {passage.text!r}.")
        return texts[passage]

    return translate


def english_cells(path: Path) -> list[Any]:
    """A notebook's cells. A Markdown page counts as one."""
    if path.suffix == ".md":
        return [nbformat.v4.new_markdown_cell(path.read_text("utf-8"))]
    return list(nbformat.read(path, as_version=4).cells)


def passages(path: Path) -> list[Passage]:
    """All that a page needs translated, each once, in the order of reading."""
    found: dict[Passage, str] = {}
    for cell in english_cells(path):
        kind = code if cell.cell_type == "code" else prose
        kind.translate(cell.source, lambda passage: found.setdefault(passage, passage.text))
    return list(found)


class Translation:
    """A page is named by its path below the `book`, such as ``chain/08-waiting.ipynb``."""

    def __init__(self, book: Path, language: str) -> None:
        self._book, self._language = book, language
        self._headings: dict[str, dict[str, str]] = {}

    def notebook(self, page: str) -> Any:  # noqa: ANN401
        """The notebook with no outputs. Its cells keep their ids, under which work is saved."""
        notebook = nbformat.read(self._book / page, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self._prose(page, cell.source)
                continue
            cell.source = code.translate(cell.source, self._translator(page))
            cell.outputs, cell.execution_count = [], None
            # Code that readers see stays plain if Python's marks are the language's.
            if "remove-input" in cell.metadata.get("tags", ()) or self._has_decimal_comma():
                cell.source = code.with_local_numbers(cell.source)
        if any(cell.cell_type == "code" for cell in notebook.cells):
            notebook.cells.insert(1, self._set_up_cell())
        return notebook

    def markdown(self, page: str) -> str:
        return self._prose(page, (self._book / page).read_text("utf-8"))

    def headings(self, page: str) -> dict[str, str]:
        """Each English heading with its translation."""
        if page not in self._headings:
            texts = [c.source for c in english_cells(self._book / page) if c.cell_type != "code"]
            english = (heading for text in texts for heading in prose.headings(text))
            local = (h for text in texts for h in prose.headings(self._blocks(page, text)))
            self._headings[page] = dict(zip(english, local, strict=True))
        return self._headings[page]

    def _blocks(self, page: str, text: str) -> str:
        return prose.translate(text, self._translator(page), NOTATIONS[self._language])

    def _translator(self, page: str) -> Translator:
        return translator(catalogue_path(self._book, self._language, page))

    def _prose(self, page: str, text: str) -> str:
        local = self._blocks(page, text)
        if page == _GLOSSARY and self._language in _ALPHABETICAL:
            local = _with_sorted_entries(local)
        return _SECTION_LINK.sub(partial(self._link, page), local)

    def _link(self, page: str, link: re.Match[str]) -> str:
        """Catalogues keep the English anchor, so that they do not depend on each other."""
        target = posixpath.normpath(posixpath.join(page, "..", link[1])) if link[1] else page
        anchors = {anchor(english): local for english, local in self.headings(target).items()}
        return f"]({link[1]}#{anchor(anchors[link[2]])})"

    def _has_decimal_comma(self) -> bool:
        with translated_by(translations(self._language)):
            return "," in numbers.decimal(0, 1)

    def _set_up_cell(self) -> Any:  # noqa: ANN401
        with translated_by(translations(self._language)):
            why = _("Run this cell first: it sets the language of the activities and figures.")
        source = (
            f"# {why}\nfrom dicebook.language import Local, use_language\n\n"
            f'use_language("{self._language}")'
        )
        return nbformat.v4.new_code_cell(source, id=SET_UP_CELL, metadata={"tags": ["remove-cell"]})


def _with_sorted_entries(glossary: str) -> str:
    def letters(entry: str) -> str:
        term = unicodedata.normalize("NFD", entry.split("**")[1].casefold())
        return "".join(filter(str.isalnum, term))

    return _ENTRIES.sub(
        lambda run: "\n\n".join(sorted(prose.blocks(run[0]), key=letters)), glossary
    )
