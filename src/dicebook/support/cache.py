"""Solved tables, kept so that each is solved once: the latest in memory, and all on disk.

The disk serves the build, the tests and the website. Nothing is stored there unless the
environment variable DICEBOOK_TABLES names a folder. A file is a cache of raw float64 values and a
checksum; it can always be deleted.
"""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Generic, TypeVar

from dicebook.support.files import expanded, write_whole

FOLDER_VARIABLE = "DICEBOOK_TABLES"
_CHECKSUM_BYTES = 4
suppliers: list[Callable[[Path], None]] = []
"""Each may put a table's file in place before it is read, as the website does for a code cell."""

Key = TypeVar("Key")
Result = TypeVar("Result")


class Solves(Generic[Key, Result]):
    """A solver's latest results, and the last solve that was broken off.

    ``solve(key)`` yields the share done after each step, and returns the result. Beside the newest
    result, those used last stay while their `size`s add up to no more than `room`.
    """

    def __init__(
        self,
        solve: Callable[[Key], Iterator[float]],
        room: int,
        size: Callable[[Result], int] = lambda _result: 1,
    ) -> None:
        self.solved: dict[Key, Result] = {}  # the one used last comes last
        self._solve, self._room, self._size = solve, room, size
        self._unfinished: dict[Key, Iterator[float]] = {}
        self._one_thread = RLock()

    def result(self, key: Key) -> Result:
        """The result, after any steps that are left."""
        for _share in self.steps(key):
            pass
        self.solved[key] = result = self.solved.pop(key)
        return result

    def steps(self, key: Key) -> Iterator[float]:
        """Solve a step at a time, from where the last steps for this key stopped."""
        while key not in self.solved:
            solving = self._unfinished.get(key) or self._solve(key)
            self._unfinished = {key: solving}
            self._make_room()
            try:
                while True:
                    with self._one_thread:
                        share = next(solving)
                    yield share
            except StopIteration as end:
                self._unfinished.pop(key, None)
                # A generator that an error or an interrupt has ended returns None: begin again.
                if end.value is not None:
                    self.add(key, end.value)

    def add(self, key: Key, result: Result) -> None:
        """Keep a result as the newest."""
        self._make_room()
        self.solved[key] = result

    def _make_room(self) -> None:
        while sum(map(self._size, self.solved.values())) > self._room:
            del self.solved[next(iter(self.solved))]


def file_name(game: str, rules: object) -> str:
    """The table's file. The name changes with the rules and with the game's source code."""
    return f"{game}-{zlib.crc32(repr(rules).encode()):08x}-{_fingerprint(game):08x}.f64"


def read_or_solve(game: str, rules: object, solve: Callable[[], bytes]) -> "memoryview[float]":
    """The table for these rules, read from the folder or else solved and put there."""
    values = stored(game, rules)
    return store(game, rules, solve()) if values is None else values


def stored(game: str, rules: object) -> "memoryview[float] | None":
    """The table for these rules, if the folder has it."""
    if not (path := _path(game, rules)):
        return None
    for supply in suppliers:
        supply(path)
    values = read(path)
    return None if values is None else values.cast("d")


def store(game: str, rules: object, solved: bytes) -> "memoryview[float]":
    """Put a table in the folder, if there is one, and return its values."""
    values = memoryview(solved)
    if path := _path(game, rules):
        with suppress(OSError):  # a cache that cannot be written costs only time
            write_whole(path, solved + _checksum(path, values))
    return values.cast("d")


def read(path: str | Path) -> memoryview | None:
    """The bytes of a table's values, or None if its file is missing or damaged."""
    try:
        content = memoryview(Path(path).read_bytes())
    except OSError:
        return None
    values, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
    return values if checksum == _checksum(Path(path), values) else None


def _path(game: str, rules: object) -> Path | None:
    folder = os.environ.get(FOLDER_VARIABLE)
    return expanded(folder) / file_name(game, rules) if folder else None


def _checksum(path: Path, values: memoryview) -> bytes:
    # With the name in it, neither zeros nor another table's content passes.
    return zlib.crc32(values, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)


@cache
def _fingerprint(game: str) -> int:
    package = Path(__file__).parents[1]
    sources = [
        package / "throws" / "__init__.py",
        *sorted((package / game).rglob("*.py"), key=Path.as_posix),
    ]
    return zlib.crc32("".join(source.read_text("utf-8") for source in sources).encode())
