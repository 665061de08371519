"""Writes the service worker, with the list of this edition's files."""

import base64
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from website.extension import assets, translations
from website.extension.steps import BROWSER

DEVICE_PAGE = "book/reference/this-device.html"
_FIRST_PAGE = "book/intro.html"
_LOADED = re.compile(
    r'<(?:script|link(?! rel="(?:next|prev|index|search)))\b[^>]*?(?:src|href)="(.+?)"'
)
# JupyterLite has a service worker of its own, which takes over its pages.
_LEFT_OUT = re.compile(
    r"^(lite/|assets/package-|service-worker\.js|serve\.py)|(^|/)(objects\.inv|\.)"
    r"|\.(mjs|map|ttf|po|mo)$|/(fontawesome\.js|pyodide-lock\.json)"
)


def publish(site: Path) -> None:
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    kept = [name for name in names if _is_kept(name)]
    loaded = {name: set(_loaded_by(site, name)) for name in kept if name.endswith(".html")}
    # A file that pages ask for with a version answers to that version alone.
    versioned = {name.partition("?")[0]: name for used in loaded.values() for name in used}
    files = {versioned.get(name, name): _hash_and_size(site / name) for name in kept}

    def language(folder: str) -> dict[str, object]:
        pages = (folder + _FIRST_PAGE, folder + DEVICE_PAGE)
        always = {*pages, *(name for page in pages for name in loaded[page])}
        return {"folder": folder, "always": sorted(always)}

    languages = {code: language(translations.folder(code)) for code in translations.built()}
    python = [path.relative_to(assets.ASSETS.parent).as_posix() for path in assets.python_files()]
    edition = {"files": files, "languages": languages, "devicePage": DEVICE_PAGE, "python": python}
    worker = (BROWSER / "service-worker.js").read_text("utf-8")
    (site / "service-worker.js").write_text(
        f"const EDITION = {json.dumps(edition)};\n{worker}", "utf-8"
    )


def _is_kept(name: str) -> bool:
    library = posixpath.basename(name).partition("-")[0]
    is_for_lite = name.endswith(".whl") and library not in assets.LIBRARIES
    return not (_LEFT_OUT.search(name) or is_for_lite)


def _loaded_by(site: Path, page: str) -> Iterator[str]:
    for address in _LOADED.findall((site / page).read_text("utf-8")):
        yield posixpath.normpath(posixpath.join(posixpath.dirname(page), unescape(address)))


def _hash_and_size(path: Path) -> tuple[str, int]:
    content = path.read_bytes()
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}", len(content)
