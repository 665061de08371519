"""Pyodide's list of packages, rewritten so that an import finds the site's own wheels."""

import hashlib
import json
import zipfile
from collections.abc import Iterable
from importlib.metadata import Distribution, PathDistribution
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"


def write(folder: Path, served: Iterable[Path], upstream: Path) -> None:
    """Enter the `served` wheels, in folders beside this one. Others are on Pyodide's own host."""
    lock = json.loads((upstream / "pyodide-lock.json").read_text())
    version = json.loads((upstream / "package.json").read_text())["version"]
    for package in lock["packages"].values():
        package["file_name"] = _DISTRIBUTION.format(version=version) + package["file_name"]

    wheels = {canonicalize_name(wheel.name.split("-")[0]): wheel for wheel in served}
    for name, wheel in wheels.items():
        entry = _entry(name, wheel)
        entry["depends"] = [other for other in entry["depends"] if other in wheels]
        lock["packages"][name] = entry
    # The site's own workers ask no other host, and need not download the long list.
    own = lock | {"packages": {name: lock["packages"][name] for name in wheels}}
    (folder / "served-lock.json").write_text(json.dumps(own))
    # PyPI has no WebAssembly Matplotlib. Only a figure cell asks the other host for it.
    lock["packages"]["matplotlib"]["imports"].append("dicebook.figures")
    # Only a translated notebook has this import.
    lock["packages"]["dicebook-locales"] |= {
        "imports": ["dicebook.language"],
        "depends": ["dicebook", "matplotlib-fontja"],
    }
    lock["packages"]["dicebook"]["depends"].remove("matplotlib-fontja")
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def distribution(wheel: Path) -> Distribution:
    """The metadata inside a wheel."""
    [info] = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    return PathDistribution(info)


def _entry(name: str, wheel: Path) -> dict[str, Any]:
    metadata = distribution(wheel)
    browser = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
    required = map(Requirement, metadata.requires or ())
    modules = {
        Path(path.name).stem for path in zipfile.Path(wheel).iterdir() if "-" not in path.name
    }
    return {
        "name": name,
        "version": metadata.version,
        "file_name": f"../{wheel.parent.name}/{wheel.name}",
        "install_dir": "site",
        "package_type": "package",
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(modules),
        "depends": [
            canonicalize_name(r.name)
            for r in required
            if not r.marker or r.marker.evaluate(browser)
        ],
        "unvendored_tests": False,
    }
