"""One file with the licences of everything that the site serves."""

import json
import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from website.extension.lock import distribution
from website.extension.steps import EXTENSION, ROOT, WEBSITE

# Installed packages whose scripts or styles are copied into the site.
_COPIED = (
    "sphinx",
    "sphinx-book-theme",
    "pydata-sphinx-theme",
    "sphinx-copybutton",
    "myst-nb",
    "jupyterlite-core",
    "jupyterlite-pyodide-kernel",
    "jupyterlab",
    "jupyterlab-widgets",
)
# Of the JavaScript packages, these serve only the build and the tests, or have their own section.
_NOT_BUNDLED = re.compile(r"@?esbuild|@types/|axe-core|jsqr|ws$|pyodide")
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)
_PYODIDE = """Pyodide is under the Mozilla Public License 2.0, whose text follows. Its source is at
https://github.com/pyodide/pyodide. It contains CPython, under the Python Software Foundation
License, whose text is the next section. In the files named *-stdlib.zip, part of Python's
standard library is compiled to bytecode; the source is unchanged in python_stdlib.zip.
"""
_BUNDLES = """The scripts under lite/ list their own parts in files named third-party-licenses.json.
The theme's Bootstrap and Font Awesome carry their notices in the *.LICENSE.txt files under
_static/.
"""


def write(target: Path, node_modules: Path, wheels: list[Path]) -> None:
    """Collect the texts from the packages themselves."""
    sections = (
        f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text}\n" for name, text in _texts(node_modules, wheels)
    )
    target.write_text("\n".join(sections), "utf-8")


def _bundled() -> list[str]:
    paths = json.loads((WEBSITE / "package-lock.json").read_text("utf-8"))["packages"]
    names = (path.removeprefix("node_modules/") for path in paths if path)
    return [name for name in names if not _NOT_BUNDLED.match(name)]


def _texts(node_modules: Path, wheels: list[Path]) -> Iterator[tuple[str, str]]:
    yield "Five Dice", (ROOT / "LICENSE").read_text("utf-8")
    yield "Bundled scripts", _BUNDLES
    for name in _bundled():
        files = sorted((node_modules / name).glob("LICEN[CS]E*"))
        yield name, "\n".join(file.read_text("utf-8") for file in files)
    # Pyodide's npm package has no licence file; axe-core's is the same standard text.
    yield "Pyodide", f"{_PYODIDE}\n{(node_modules / 'axe-core' / 'LICENSE').read_text('utf-8')}"
    yield "Python", (EXTENSION / "python-licence.txt").read_text("utf-8")
    served = [distribution(wheel) for wheel in wheels]
    for package in [*served, *map(metadata.distribution, _COPIED)]:
        files = (file for file in package.files or () if _LICENCE.search(str(file)))
        text = "\n".join(file.read_text("utf-8") for file in files)
        named = package.metadata.get("License-Expression") or package.metadata.get("License")
        yield f"{package.name} {package.version}", text or named
