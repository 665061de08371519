"""For a class: checked answers, practice and homework, real throws, and tests of fairness."""

import ast
from importlib import import_module
from pathlib import Path

# This is also the public face of `answers`, `spreadsheets` and `statistics`. lazy_loader reads a
# stub only if all its names come from inside the package.
_HOMES = {
    alias.name: node.module
    for node in ast.parse(Path(__file__).with_suffix(".pyi").read_text("utf-8")).body
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
