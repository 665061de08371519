"""Solved tables kept on disk, so that the build, the tests and the website solve each once.

Nothing is stored unless the environment variable DICEBOOK_TABLES names a folder. A file is a
cache of raw float64 values; it can always be deleted.
"""

import os
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

__all__: list[str] = []

FOLDER_VARIABLE = "DICEBOOK_TABLES"


def file_name(game: str, rules: object) -> str:
    """The table's file. The name changes with the rules and with the game's source code."""
    return f"{game}-{zlib.crc32(repr(rules).encode()):08x}-{_fingerprint(game):08x}.f64"


def read_or_solve(game: str, rules: object, solve: Callable[[], bytes]) -> "memoryview[float]":
    """The table for these rules, read from the folder or else solved and put there."""
    folder = os.environ.get(FOLDER_VARIABLE)
    if not folder:
        return memoryview(solve()).cast("d")
    path = Path(folder, file_name(game, rules))
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be solving the same table, and must never read half a file.
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(solve())
        partial.replace(path)
    return memoryview(path.read_bytes()).cast("d")


@cache
def _fingerprint(game: str) -> int:
    package = Path(__file__).parent
    sources = [package / "throws.py", *sorted((package / game).rglob("*.py"), key=Path.as_posix)]
    return zlib.crc32("".join(source.read_text("utf-8") for source in sources).encode())
