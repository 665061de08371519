"""Bytecode and archives. Compiling source in the browser is most of the time that an import takes.

This folder's modules run in Pyodide, with their inputs and results in /site.
"""

import importlib.util
import lzma
import marshal
import site
import sys
import zipfile
from pathlib import Path

SITE = Path("/site")
PACKAGES = site.getsitepackages()[0]

# A module that fails, as one that needs threads does, is asked for all the same.
_run: set[str] = set()
sys.addaudithook(lambda event, given: event == "exec" and _run.add(given[0].co_filename))


def bytecode(source: bytes, name: str, has_docstrings: bool) -> bytes:
    """A .pyc file that is never checked against its source (PEP 552)."""
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    optimize = 0 if has_docstrings else 2
    return header + marshal.dumps(compile(source, name, "exec", optimize=optimize))


def compiled(files: dict[str, bytes], has_docstrings: bool) -> dict[str, bytes]:
    """The bytecode of those files that are Python, each where an import looks for it."""
    return {
        importlib.util.cache_from_source(name): bytecode(data, f"{PACKAGES}/{name}", has_docstrings)
        for name, data in files.items()
        if name.endswith(".py")
    }


def pack(files: dict[str, bytes]) -> bytes:
    """`zipfile` is slower to unpack. Version 2 writes the same bytes every time."""
    return marshal.dumps(files, 2)


def squeezed(content: bytes) -> bytes:
    """For bytecode, xz gives a quarter less than a server's gzip."""
    options = {"id": lzma.FILTER_LZMA2, "dict_size": 2**22, "pb": 0}
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[options])


def read(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def write(archive: Path, files: dict[str, bytes], compression: int) -> None:
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in files.items():
            # A `ZipInfo` has a fixed date, so the same files make the same archive.
            opened.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=9)


def install(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(PACKAGES)
    importlib.invalidate_caches()


def module_of(file: str) -> str:
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def imported(files: dict[str, bytes]) -> dict[str, bytes]:
    """Those of the installed files that have been imported."""
    return _among(files, PACKAGES, _origins())


def imported_stdlib() -> dict[str, bytes]:
    zipped = next(entry for entry in sys.path if entry.endswith(".zip"))
    return _among(read(Path(zipped)), zipped, _origins() | _run)


def _origins() -> set[str]:
    # The origin of a module that is built into Python is "frozen", which leaves it out.
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if spec}


def _among(files: dict[str, bytes], folder: str, paths: set[str]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if f"{folder}/{name}" in paths}
