"""Runs in the site's workers, whose Python starts with only the modules that the book imports.

This fetches the rest of the standard library the first time that any of it is asked for.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder


class FullStdlib:
    def __init__(self, modules: str, url: str) -> None:
        self.modules, self.url = set(modules.split()), url
        sys.meta_path.append(self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        import js  # only now, because a snapshot can hold no part of JavaScript

        if (content := js.downloadNow(self.url)) is None:
            raise ConnectionError(self.url)
        zipped = next(entry for entry in sys.path if entry.endswith(".zip"))
        # Not with pathlib: it may be among the modules that are missing.
        with open(zipped, "wb") as archive:  # noqa: PTH123
            archive.write(content.to_bytes())
        sys.meta_path.remove(self)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)
