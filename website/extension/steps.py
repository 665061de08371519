"""The build's folders, and how a slow step is run once for the same inputs."""

import hashlib
import shutil
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from sphinx.errors import ExtensionError
from sphinx.util import logging

EXTENSION = Path(__file__).parent
WEBSITE = EXTENSION.parent
BROWSER = WEBSITE / "browser"
ROOT = WEBSITE.parent
BOOK = ROOT / "book"
VENDOR = ROOT / "_build" / "vendor"
TABLES = ROOT / "_build" / "tables"

_log = logging.getLogger(__name__)


def digest(paths: Iterable[Path], top: Path) -> str:
    """A hash of the files' contents and of their names below `top`."""
    files = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    whole = hashlib.sha256()
    for name, path in sorted((path.relative_to(top).as_posix(), path) for path in files):
        whole.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return whole.hexdigest()


def cached_folder(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made anew only if one of the `inputs` has changed."""
    folder, stamp = VENDOR / name, VENDOR / f"{name}.sha256"
    made_from = digest(inputs, ROOT)
    if not (folder.is_dir() and stamp.exists() and stamp.read_text() == made_from):
        _log.info("preparing %s for the site...", name)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(made_from)
    return folder


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run a program quietly, and show its output only if it fails."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ExtensionError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def node_program(name: str) -> str:
    """The path of npm or node."""
    path = shutil.which(name)
    if path is None:
        raise ExtensionError(
            f"Building the site needs {name}, to bundle Pyodide and MathJax. Install Node.js 20 or "
            "later (https://nodejs.org), which includes npm, and build again. "
            "The notebooks need no Node.js: run `dicebook lab`."
        )
    return path
