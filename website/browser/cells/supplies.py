"""Libraries and solved tables, fetched at the moment when a cell first asks for one."""

import importlib
import io
import marshal
import site
import zlib
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import TypeAlias

Download: TypeAlias = Callable[[str], bytes]

_PACKAGES = Path(site.getsitepackages()[0])


class Libraries:
    """An import finder. `archives` has for each library its pack, if any, and then its wheel.

    A pack is the bytecode of the modules that most work needs. The wheel has the rest.
    """

    def __init__(
        self,
        archives: Mapping[str, Sequence[str]],
        download: Download,
        unpack: Callable[[Mapping[str, bytes]], None],
    ) -> None:
        self._left = {library: list(addresses) for library, addresses in archives.items()}
        self._download, self._unpack = download, unpack

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        left = self._left.get(name.partition(".")[0], [])
        while left and _may_exist(name):
            self._unpack(_files(left[0], self._download(left[0])))
            del left[0]
            importlib.invalidate_caches()
            if spec := PathFinder.find_spec(name, path):
                return spec
        return None


def _may_exist(module: str) -> bool:
    """A library may try for a module that it lacks. Its pack lists those that it has."""
    listed = _PACKAGES / module.partition(".")[0] / "modules.txt"
    return not listed.exists() or module in listed.read_text().split()


def _files(address: str, archive: bytes) -> dict[str, bytes]:
    if not address.endswith(".whl"):
        files: dict[str, bytes] = marshal.loads(zlib.decompress(archive))
        return files
    import zipfile

    with zipfile.ZipFile(io.BytesIO(archive)) as wheel:
        wanted = (n for n in wheel.namelist() if "/tests/" not in n and not n.endswith("/"))
        return {name: wheel.read(name) for name in wanted if not _is_loaded(name)}


def _is_loaded(name: str) -> bool:
    return name.endswith(".so") and (_PACKAGES / name).exists()


def table_supplier(tables: Mapping[str, str], download: Download) -> Callable[[Path], None]:
    """For `cache.suppliers`. `tables` has the address of each file that the site ships."""

    def supply(path: Path) -> None:
        if path.name in tables and not path.exists():
            path.write_bytes(download(tables[path.name]))

    return supply
