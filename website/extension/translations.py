"""The site in other languages. Each is a Sphinx build of its own, in a folder of the English site.

The English build makes what they share: Python, the scripts, JupyterLite and the service worker.
"""

import os
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import yaml
from sphinx.errors import ExtensionError

from dicebook.language import LANGUAGES, translations
from dicebook.translating.pages import (
    CONTENTS,
    REFERENCE,
    Translation,
    catalogue_path,
    pages,
    translator,
)
from dicebook.translating.passages import Passage
from dicebook.wording.catalogue import SOURCE, translated_by
from website.extension import words
from website.extension.running import kernel
from website.extension.steps import BOOK, ROOT, cached_folder, run

VARIABLE = "FIVE_DICE_LANGUAGES"
_SOURCES = ROOT / "_build" / "translations"
_JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"


def built() -> list[str]:
    """The languages of this site. English is always one."""
    wanted = {SOURCE, *os.environ.get(VARIABLE, "").replace(",", " ").lower().split()}
    if unknown := wanted - set(LANGUAGES):
        raise ExtensionError(
            f"There is no translation into {', '.join(sorted(unknown))}. "
            f"The languages are {', '.join(LANGUAGES)}."
        )
    return [language for language in LANGUAGES if language in wanted]


def folder(language: str) -> str:
    """Where a language's pages are, from the top of the site."""
    return "" if language == SOURCE else f"{language}/"


def publish(site: Path) -> None:
    with ThreadPoolExecutor() as pool:
        # Threads share the language in force, so all the wording is done in this one.
        builds = [pool.submit(_build, site, code, _translate(code)) for code in built()[1:]]
    for build in builds:
        build.result()


def _translate(language: str) -> dict[str, nbformat.NotebookNode]:
    """Write all but the notebooks, which have yet to run."""
    shutil.rmtree(_SOURCES / language, ignore_errors=True)
    _write_settings(language)
    translation, notebooks = Translation(BOOK, language), {}
    for page in pages(BOOK):
        if page.endswith(".md"):
            _write(_SOURCES / language / "book" / page, translation.markdown(page))
        else:
            notebooks[page] = translation.notebook(page)
    return notebooks


def _build(site: Path, language: str, notebooks: dict[str, nbformat.NotebookNode]) -> None:
    top = _SOURCES / language
    # One kernel for all: starting it and importing take longer than most notebooks do.
    with kernel(top) as run_cells:
        for page, notebook in notebooks.items():
            if any(cell.cell_type == "code" for cell in notebook.cells):
                _add_outputs(notebook, language, page, run_cells)
            _write(top / "book" / page, nbformat.writes(notebook))
    run(sys.executable, "-c", _JUPYTER_BOOK, "build", top, "--warningiserror", "--keep-going")
    shutil.copytree(top / "_build" / "html", site / language)


def _write_settings(language: str) -> None:
    """The configuration, the contents, and the reference, of which only the head is translated."""
    top = _SOURCES / language
    translate = translator(catalogue_path(BOOK, language, CONTENTS))
    config, toc = (
        yaml.safe_load((ROOT / n).read_text("utf-8")) for n in ("_config.yml", "_toc.yml")
    )
    config["sphinx"]["local_extensions"] = {"website.extension": str(ROOT)}
    config["sphinx"]["config"]["language"] = language
    for part in toc["parts"]:
        if "caption" in part:
            part["caption"] = translate(Passage(part["caption"]))
    for name in ("_static", "_templates"):
        shutil.copytree(BOOK / name, top / "book" / name)
    for name, settings in {"_config.yml": config, "_toc.yml": toc}.items():
        (top / name).write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")

    title, _break, rest = (BOOK / REFERENCE).read_text("utf-8").partition("\n")
    with translated_by(translations(language)):
        head = f"{translate(Passage(title))}\n\n{words.about_reference()}"
    _write(top / "book" / REFERENCE, f"{head}\n{rest}")


def _add_outputs(
    notebook: nbformat.NotebookNode,
    language: str,
    page: str,
    run_cells: Callable[[nbformat.NotebookNode], None],
) -> None:
    def run_into(cache: Path) -> None:
        run_cells(notebook)
        nbformat.write(notebook, cache / "ran.ipynb")

    package = (p for p in ROOT.glob("src/**/*") if p.suffix != ".po")
    inputs = [*package, ROOT / "requirements.txt", BOOK / page]
    inputs.append(catalogue_path(BOOK, language, page))
    ran = cached_folder(f"ran/{language}/{page}", inputs, run_into)
    # The prose is not taken from the cache: its links follow other pages' headings.
    cells = zip(notebook.cells, nbformat.read(ran / "ran.ipynb", 4).cells, strict=True)
    notebook.cells = [done if cell.cell_type == "code" else cell for cell, done in cells]


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
