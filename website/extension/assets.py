"""The site's assets/ folder. Each folder in it is named after its content, and so never changes.

They are made before the pages, which name them.
"""

import gzip
import json
import os
import re
import shutil
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from dicebook import kniffel, zehntausend
from dicebook.activities.framework import record
from dicebook.activities.framework.styles import STATIC, all_styles
from dicebook.activities.play import finished
from dicebook.activities.zehntausend.strategist import SHIPPED
from dicebook.support import cache
from dicebook.support.files import expanded
from website.extension import course, lock
from website.extension.steps import (
    BROWSER,
    EXTENSION,
    ROOT,
    TABLES,
    VENDOR,
    WEBSITE,
    cached_folder,
    digest,
    node_program,
    run,
)
from website.extension.vendor import NODE_MODULES, PYODIDE, WHEELS

ASSETS = VENDOR / "assets"
_PRECOMPILE = EXTENSION / "precompile"
# Every activity may need these wheels, so they are compiled along with the package.
_COMPILED = ("lazy_loader-*", "parsy-*")
# A code cell fetches one when it first imports it. These have a pack of bytecode as well.
_PACKED = ("sympy", "mpmath", "numpy", "tqdm")
LIBRARIES = (*_PACKED, "openpyxl", "et_xmlfile", "charset_normalizer", "icepool")
_BASIC, _JOKER = kniffel.PRESETS["basic"], kniffel.PRESETS["yahtzee_free_joker"]
# The tables that only the chapters' code asks for, each with the call that solves it.
_FOR_CELLS: dict[tuple[str, object], Callable[[], object]] = {
    ("kniffel", ("scores", _BASIC)): lambda: kniffel.solve().distribution(kniffel.Position()),
    ("kniffel", ("statistics", _JOKER)): lambda: kniffel.solve(_JOKER).statistics(),
    ("zehntausend", ("matchup", zehntausend.Rules())): zehntausend.average_player_wins,
}


def assemble() -> None:
    shutil.rmtree(ASSETS, ignore_errors=True)
    add("fonts", _copy_fonts)
    add("pyodide", _copy_pyodide)
    add("tables", _copy_tables)
    add("package", _build_package)
    add("libraries", _copy_libraries)
    add("mathjax", _copy_mathjax)
    add("dicebook", _copy_compiled)
    add("scripts", _gather_scripts)


def add(kind: str, fill: Callable[[Path], None], assets: Path = ASSETS) -> Path:
    draft = assets / kind
    draft.mkdir(parents=True)
    fill(draft)
    return draft.rename(assets / f"{kind}-{digest(draft.rglob('*'), draft)[:12]}")


def folder(kind: str) -> Path:
    [found] = ASSETS.glob(f"{kind}-*")
    return found


def address(kind: str, name: str = "") -> str:
    """Where a file is, from the top of the site."""
    return f"assets/{folder(kind).name}/{name}"


def imported_by(*scripts: str) -> list[str]:
    """The files that these scripts share with others."""
    texts = ((folder("scripts") / name).read_text("utf-8") for name in scripts)
    return sorted({name for text in texts for name in re.findall(r"shared-\w+\.js", text)})


def package() -> Path:
    """The wheel that a reader installs."""
    [wheel] = folder("package").iterdir()
    return wheel


def python_files() -> list[Path]:
    """All that the activities' Python starts from, with the code of every activity."""
    runtime = (folder("pyodide") / name for name in ("loader.js", "runtime.js", "pyodide.asm.wasm"))
    compiled = folder("dicebook")
    return [*runtime, *sorted(compiled.glob("activit*")), *sorted(compiled.glob("*.xz"))]


def _copy_fonts(target: Path) -> None:
    fonts = NODE_MODULES / "mathjax" / "es5" / "output" / "chtml" / "fonts" / "woff-v2"
    shutil.copytree(fonts, target, dirs_exist_ok=True)


def _copy_mathjax(target: Path) -> None:
    shutil.copy(NODE_MODULES / "mathjax" / "es5" / "tex-chtml-full.js", target)


def _copy_pyodide(target: Path) -> None:
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        shutil.copy(PYODIDE / name, target)
    # Some servers do not know .mjs, and browsers refuse a script of unknown type.
    shutil.copy(PYODIDE / "pyodide.mjs", target / "loader.js")
    shutil.copy(PYODIDE / "pyodide.asm.mjs", target / "runtime.js")
    shutil.copytree(WHEELS, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns(*_COMPILED))


def table_files() -> dict[str, str]:
    """Maps the name in an activity's `Fetch` to the file."""
    duels = {name: zehntausend.PRESETS[name] for name in SHIPPED}
    games = {"kniffel": kniffel.PRESETS, "zehntausend": duels}
    return {
        f"{game}/{name}": cache.file_name(game, rules)
        for game, presets in games.items()
        for name, rules in presets.items()
    }


def _copy_tables(target: Path) -> None:
    solved = expanded(os.environ.setdefault(cache.FOLDER_VARIABLE, str(TABLES)))
    for rules in kniffel.PRESETS.values():
        kniffel.solve(rules)
    for name in SHIPPED:
        zehntausend.solve_duel(name)
    for (game, key), solve in _FOR_CELLS.items():
        solve()
        shutil.copy(solved / cache.file_name(game, key), target)
    for name in table_files().values():
        shutil.copy(solved / name, target)


def _build_package(target: Path) -> None:
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={target}")


def _precompile(module: str, folder: Path) -> None:
    run(node_program("node"), _PRECOMPILE / "run.mjs", PYODIDE, folder, module)


def _wheel(library: str) -> Path:
    [wheel] = WHEELS.glob(f"{library}-*.whl")
    return wheel


def _packed_libraries() -> Path:
    def pack_into(packed: Path) -> None:
        for library in _PACKED:
            shutil.copy(_wheel(library), packed)
        _precompile("libraries", packed)

    scripts = (_PRECOMPILE / name for name in ("run.mjs", "packing.py", "libraries.py"))
    pins = (WEBSITE / "package-lock.json", WEBSITE / "browser-requirements.txt")
    return cached_folder("libraries", [*scripts, *pins], pack_into)


def _copy_libraries(target: Path) -> None:
    for pack in _packed_libraries().glob("*.pack"):
        shutil.copy(pack, target)


def _copy_compiled(target: Path) -> None:
    def compile_into(compiled: Path) -> None:
        wheels = (wheel for pattern in _COMPILED for wheel in WHEELS.glob(pattern))
        for file in (package(), *wheels, _packed_libraries() / "stdlib.txt"):
            shutil.copy(file, compiled)
        shutil.copytree(BROWSER, compiled / "hosts")
        (compiled / "hosts" / "__init__.py").unlink()
        _precompile("package", compiled)

    inputs = [
        *WEBSITE.glob("*.*"),
        *BROWSER.rglob("*.py"),
        *_PRECOMPILE.iterdir(),
        *ROOT.glob("src/**/*"),
        ROOT / "pyproject.toml",
        ROOT / "README.md",
    ]
    shutil.copytree(cached_folder("compiled", inputs, compile_into), target, dirs_exist_ok=True)


def _gather_scripts(target: Path) -> None:
    """These name every other folder, so a page that names them has one edition of everything."""
    around = (BROWSER / "around.css").read_text("utf-8")
    (target / "activity.css").write_text(f"{all_styles()}\n{around}", "utf-8")
    for name in ("cells.css", "alone.css"):
        shutil.copy(BROWSER / name, target)
    lock.write(target, served_wheels(), upstream=PYODIDE)
    sources = VENDOR / "scripts"
    shutil.rmtree(sources, ignore_errors=True)
    shutil.copytree(BROWSER / "scripts", sources)
    shutil.copy(STATIC / "activity.js", sources)
    course.write(sources / "course.js")
    _write_manifest(sources / "manifest.js")
    _write_cells_manifest(sources / "cells" / "manifest.js")
    run(node_program("node"), EXTENSION / "bundle.mjs", NODE_MODULES, sources, target)


def _sizes(content: bytes) -> tuple[int, int]:
    """As a script receives a file, and as it travels."""
    return len(content), len(gzip.compress(content, compresslevel=6))


def _write_manifest(script: Path) -> None:
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as archive:
        files = (name.removesuffix(".py").removesuffix("/__init__") for name in archive.namelist())
        stdlib = " ".join(files).replace("/", ".")
    downloads = (*python_files(), *folder("dicebook").glob("cell*"))
    manifest = {
        **json.loads((folder("dicebook") / "packs.json").read_text()),
        "sizes": {path.name: _sizes(path.read_bytes()) for path in sorted(downloads)},
        "folders": {kind: folder(kind).name for kind in ("pyodide", "tables", "dicebook")},
        "tables": table_files(),
        "stdlib": stdlib,
        "record": {"format": record.FORMAT, "version": record.VERSION},
        "gameVersion": finished.VERSION,
    }
    script.write_text(f"export default {json.dumps(manifest)};\n")


def _write_cells_manifest(script: Path) -> None:
    """Apart from the other, since only a reader who runs code downloads it."""
    libraries = {
        library: [
            *([address("libraries", f"{library}.pack")] if library in _PACKED else []),
            address("pyodide", _wheel(library).name),
        ]
        for library in LIBRARIES
    }
    manifest = {
        "libraries": libraries,
        "tables": {p.name: address("tables", p.name) for p in sorted(folder("tables").iterdir())},
        "mathJax": address("mathjax", "tex-chtml-full.js"),
        "fonts": address("fonts"),
    }
    script.write_text(f"export default {json.dumps(manifest)};\n")


def served_wheels() -> list[Path]:
    """The wheels that Pyodide can load from the site."""
    return sorted(wheel for kind in ("pyodide", "dicebook") for wheel in folder(kind).glob("*.whl"))
