"""Runs in the activities' worker, which starts with only the framework.

Every other folder of the package is a pack. The worker installs those that an activity imports at
once, and this fetches any other at the moment that it is imported.
"""

import lzma
import marshal
import sys
from collections.abc import Callable, Iterable


class Packs:
    def __init__(
        self, names: Iterable[str], url: str, unpack: Callable[[dict[str, bytes]], None]
    ) -> None:
        self._lacking, self._url, self._unpack = set(names), url, unpack
        # First, since a folder that only holds another pack's would pass for a package.
        sys.meta_path.insert(0, self)

    def install(self, name: str, content: bytes) -> None:
        self._unpack(marshal.loads(lzma.decompress(content)))
        self._lacking.discard(name)

    def find_spec(self, name: str, _path: object, _target: object = None) -> None:
        if name not in self._lacking:
            return
        import js  # only now, because a snapshot can hold no part of JavaScript

        url = f"{self._url}{name}.xz"
        if not (content := js.downloadNow(url)):
            raise ConnectionError(url)
        self.install(name, content.to_bytes())
