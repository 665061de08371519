"""Fetches what the site carries of other projects."""

import json
import shutil
import sys
from pathlib import Path

from website.extension.steps import VENDOR, WEBSITE, cached_folder, node_program, run

NODE_MODULES = VENDOR / "npm" / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
WHEELS = VENDOR / "wheels"


def fetch() -> None:
    cached_folder("npm", WEBSITE.glob("package*.json"), _install_npm)
    cached_folder("wheels", [WEBSITE / "browser-requirements.txt"], _download_wheels)


def _install_npm(folder: Path) -> None:
    for pin in WEBSITE.glob("package*.json"):
        shutil.copy(pin, folder)
    run(node_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)


def _download_wheels(folder: Path) -> None:
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    run(
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        f"--python-version={info['python']}",
        f"--platform=pyemscripten_{info['abi_version']}_{info['arch']}",
        *("--requirement", WEBSITE / "browser-requirements.txt", "--dest", folder),
    )
