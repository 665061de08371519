"""Packs the package for the two workers, each with just what it imports of the standard library.

The activities get bytecode alone. A reader's code also gets docstrings, source and figures.
"""

import json
import re
import shutil
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path

from dividing import CORE, divided, needed_packs
from packing import (
    PACKAGES,
    SITE,
    bytecode,
    compiled,
    imported,
    imported_stdlib,
    install,
    module_of,
    pack,
    read,
    squeezed,
    write,
)

# JupyterLite has its own copies of the notebooks, and the catalogues get a wheel of their own.
NOT_FOR_LITE = re.compile(r".*(/book/|/locales/|/translating/|\.data/).*\n?")
NOT_FOR_ACTIVITIES = re.compile(r"^cells/|/(figures|lab|static)/|/_check_|/chart\.py|\.dist-info/")
NOT_FOR_CELLS = re.compile(r"/(lab|static)/|jupyter_hook|\.dist-info/")
# A table's name holds a checksum of its game's source, so that has to stay.
WITH_SOURCE = re.compile(r"dicebook/(kniffel|zehntausend|throws)/")


def write_catalogues(package: Path, catalogues: dict[str, bytes]) -> None:
    """A wheel for the translated notebooks, so that an English one downloads none of this."""
    _name, version, tags = package.name.split("-", 2)
    metadata = f"Metadata-Version: 2.1\nName: dicebook-locales\nVersion: {version}\nLicense: MIT\n"
    files = catalogues | {f"dicebook_locales-{version}.dist-info/METADATA": metadata.encode()}
    write(SITE / f"dicebook_locales-{version}-{tags}", files, zipfile.ZIP_DEFLATED)


def trim_for_lite(wheel: Path) -> dict[str, bytes]:
    files = {name: data for name, data in read(wheel).items() if not NOT_FOR_LITE.match(name)}
    [record] = (name for name in files if name.endswith("/RECORD"))
    files[record] = NOT_FOR_LITE.sub("", files[record].decode()).encode()
    write(wheel, files, zipfile.ZIP_DEFLATED)
    return files


def write_stdlib(name: str, has_docstrings: bool) -> None:
    sources = imported_stdlib().items()
    files = {f"{file}c": bytecode(source, file, has_docstrings) for file, source in sources}
    # A server's gzip packs many small files tighter than zip does.
    write(SITE / name, files, zipfile.ZIP_STORED)


def squeeze_stdlib(archive: Path) -> None:
    """Leave outside only what Python needs before `unsqueeze` can run."""
    first = {name: data for name, data in read(archive).items() if name.startswith("encodings/")}
    source = Path(__file__).with_name("unsqueeze.py").read_bytes()
    first["sitecustomize.pyc"] = bytecode(source, "sitecustomize.py", has_docstrings=False)
    write(archive, first | {"all.xz": squeezed(archive.read_bytes())}, zipfile.ZIP_STORED)


def write_for_activities(files: dict[str, bytes]) -> None:
    import_module("host").import_activities()
    used = {name: data for name, data in files.items() if not NOT_FOR_ACTIVITIES.search(name)}
    sources = imported(used)
    emptied = {name: b"" for name in sources if not WITH_SOURCE.match(name)}
    write_stdlib("activity-stdlib.zip", has_docstrings=False)
    squeeze_stdlib(SITE / "activity-stdlib.zip")
    activities = import_module("dicebook.activities")
    homes = {name: getattr(activities, name).__module__ for name in activities.__all__}
    needs = needed_packs({CORE: "host", **homes}, sources)
    packs = divided(used | emptied | compiled(sources, has_docstrings=False), needs.pop(CORE))
    (SITE / "activities.marshal").write_bytes(pack(packs.pop(CORE)))
    for name, content in packs.items():
        (SITE / f"{name}.xz").write_bytes(squeezed(pack(content)))
    names = sorted(packs)
    places = {one: [n for n, name in enumerate(names) if name in needs[one]] for one in needs}
    (SITE / "packs.json").write_text(json.dumps({"packs": names, "packsOf": places}))


def write_for_cells(files: dict[str, bytes], more_stdlib: Iterable[str]) -> None:
    used = {name: data for name, data in files.items() if not NOT_FOR_CELLS.search(name)}
    for name in (*used, *more_stdlib, "_ast_unparse.py"):
        # A module that needs NumPy or SymPy has had its share of the standard library by then.
        with suppress(ImportError):
            if name.endswith(".py"):
                import_module(module_of(name))
    (SITE / "cells.marshal").write_bytes(pack(used | compiled(used, has_docstrings=True)))
    write_stdlib("cell-stdlib.zip", has_docstrings=True)


wheels = [next(SITE.glob(f"{project}-*.whl")) for project in ("dicebook", "lazy_loader", "parsy")]
for wheel in wheels:
    install(wheel)
hosts = SITE / "hosts"
files = {p.relative_to(hosts).as_posix(): p.read_bytes() for p in sorted(hosts.rglob("*.py"))}
shutil.copytree(hosts, PACKAGES, dirs_exist_ok=True)
shutil.rmtree(hosts)
invalidate_caches()

catalogues = {name: data for name, data in read(wheels[0]).items() if name.endswith(".mo")}
write_catalogues(wheels[0], catalogues)
for wheel in wheels:
    files |= trim_for_lite(wheel)
write_for_activities(files)
write_for_cells(files | catalogues, (SITE / "stdlib.txt").read_text().split())
(SITE / "stdlib.txt").unlink()
