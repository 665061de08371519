"""Divides the package into packs, one a folder, and reads from its imports who needs which."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from packing import module_of

CORE = ""
# A table's name holds a checksum of its game's whole folder.
_GAMES = ("kniffel", "zehntausend")


def pack_of(file: str) -> str:
    """A pack has the name of its Python package. Other projects' files are in the core."""
    folders = [folder for folder in file.split("/")[:-1] if folder != "__pycache__"]
    if folders[:1] != ["dicebook"]:
        return CORE
    return ".".join(folders[:2] if len(folders) > 1 and folders[1] in _GAMES else folders)


def divided(files: dict[str, bytes], core: set[str]) -> dict[str, dict[str, bytes]]:
    """Each pack's files. Those of the packs in `core` go together."""
    packages = {pack_of(name) for name in files if name.endswith("__init__.py")}
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, content in files.items():
        pack = pack_of(name)
        # Nothing imports a folder of data, so it goes with the package around it.
        while pack and pack not in packages:
            pack = pack.rpartition(".")[0]
        packs[CORE if pack in core else pack][name] = content
    return packs


def needed_packs(modules: dict[str, str], sources: dict[str, bytes]) -> dict[str, set[str]]:
    """For each of the named `modules`, the packs that importing it takes."""
    files = {module_of(name): name for name in sources if name.endswith(".py")}
    imports = {module: set(_imported_by(module, sources[name])) for module, name in files.items()}

    def reached(start: str) -> Iterator[str]:
        found, left = {start}, [start]
        while left:
            yield (module := left.pop())
            new = (imports[module] & files.keys()) - found
            found |= new
            left += new

    return {key: {pack_of(files[one]) for one in reached(start)} for key, start in modules.items()}


def _imported_by(module: str, source: bytes) -> Iterator[str]:
    """Its package and what its own top level names, some of which are no modules."""
    yield module.rpartition(".")[0]
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
