"""Compile what the activities import. Compiling it in the browser is most of Pyodide's start-up.

Runs in Pyodide, with the folder of the wheels at /site. Writes activity-stdlib.zip and
activities.marshal, which hold only what the activities use of the standard library and the wheels.
"""

import importlib
import importlib.util
import marshal
import re
import site
import sys
import zipfile
from pathlib import Path

SITE = Path("/site")
PACKAGES = site.getsitepackages()[0]
# Imported late, to unpack a wheel, to read a catalogue or a date, or to word an error message.
LATE = ("traceback", "_colorize", "encodings.cp437", "heapq", "struct", "_strptime")
# JupyterLite has its own copies of the notebooks, and the catalogues get a wheel of their own.
NOT_FOR_LITE = re.compile(r".*(/book/|/locales/|/translating/|\.data/).*\n?")
NOT_FOR_ACTIVITIES = re.compile(r"/(figures|static)/|\.dist-info/")
# A table's name holds a checksum of its game's source, so that has to stay.
WITH_SOURCE = re.compile(r"dicebook/(kniffel|zehntausend|throws)/")


def bytecode(source: bytes, name: str) -> bytes:
    """A .pyc file with no docstrings, which is never checked against its source (PEP 552)."""
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    return header + marshal.dumps(compile(source, name, "exec", optimize=2))


def read(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def write(archive: Path, files: dict[str, bytes], compression: int) -> None:
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in files.items():
            # A `ZipInfo` has a fixed date, so the same files make the same archive.
            opened.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=9)


def write_catalogues(package: Path) -> None:
    """A wheel for the translated notebooks, so that an English one downloads none of this."""
    _name, version, tags = package.name.split("-", 2)
    info = f"dicebook_locales-{version}.dist-info"
    files = {name: data for name, data in read(package).items() if name.endswith(".mo")}
    metadata = f"Metadata-Version: 2.1\nName: dicebook-locales\nVersion: {version}\nLicense: MIT\n"
    files[f"{info}/METADATA"] = metadata.encode()
    write(SITE / f"dicebook_locales-{version}-{tags}", files, zipfile.ZIP_DEFLATED)


def imported(files: dict[str, bytes], folder: str) -> dict[str, bytes]:
    """Those of the files, which lie in `folder`, that have been imported."""
    # The origin of a module that is built into Python is "frozen", which leaves it out.
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    paths = {spec.origin for spec in specs if spec}
    return {name: data for name, data in files.items() if f"{folder}/{name}" in paths}


wheels = [next(SITE.glob(f"{project}-*.whl")) for project in ("dicebook", "lazy_loader", "parsy")]
for wheel in wheels:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(PACKAGES)
used = {script.name: script.read_bytes() for script in sorted(SITE.glob("*.py"))}
for name, source in used.items():
    Path(PACKAGES, name).write_bytes(source)
    (SITE / name).unlink()
importlib.invalidate_caches()
importlib.import_module("host").import_activities()
for name in LATE:
    importlib.import_module(name)

write_catalogues(wheels[0])
for wheel in wheels:
    files = {name: data for name, data in read(wheel).items() if not NOT_FOR_LITE.match(name)}
    [record] = (name for name in files if name.endswith("/RECORD"))
    files[record] = NOT_FOR_LITE.sub("", files[record].decode()).encode()
    write(wheel, files, zipfile.ZIP_DEFLATED)
    used |= {name: data for name, data in files.items() if not NOT_FOR_ACTIVITIES.search(name)}
for name, source in imported(used, PACKAGES).items():
    used[importlib.util.cache_from_source(name)] = bytecode(source, f"{PACKAGES}/{name}")
    if not WITH_SOURCE.match(name):
        used[name] = b""
# `zipfile` is slower to unpack these. Version 2 writes the same bytes every time.
(SITE / "activities.marshal").write_bytes(marshal.dumps(used, 2))

zipped = next(entry for entry in sys.path if entry.endswith(".zip"))
stdlib = imported(read(Path(zipped)), zipped)
compiled = {f"{name}c": bytecode(source, name) for name, source in stdlib.items()}
# A server's gzip packs many small files tighter than zip does.
write(SITE / "activity-stdlib.zip", compiled, zipfile.ZIP_STORED)
