"""Writing a file so that it is whole or not there."""

import os
from pathlib import Path


def expanded(path: str | os.PathLike[str]) -> Path:
    """The path with ~ for the home folder. A ~name that is no user's is an ordinary name."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser would raise)


def write_whole(path: Path, content: bytes) -> None:
    """Neither a full disk nor another process ever leaves or meets half of this file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
