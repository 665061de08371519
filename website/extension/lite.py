"""JupyterLite, with the notebooks. It shares the site's Pyodide and wheels."""

import json
import shutil
import sys
from pathlib import Path

from dicebook.lab.copies import copy_chapters
from website.extension import assets, translations
from website.extension.steps import BROWSER, EXTENSION, ROOT, cached_folder, run

# Any fixed date makes the build repeatable. Readers see it as each notebook's age.
_DATE = 1_798_000_000


def publish(site: Path) -> None:
    inputs = [*EXTENSION.iterdir(), BROWSER / "lite.js", *ROOT.glob("book/**/*.ipynb")]
    languages = translations.built()
    if len(languages) > 1:
        inputs += [*ROOT.glob("book/_locales/**/*"), *ROOT.glob("src/**/*")]
    built = cached_folder(f"lite-{'-'.join(languages)}", inputs, _build)
    shutil.copytree(built / "site", site / "lite", dirs_exist_ok=True)
    _name_the_assets(site / "lite" / "jupyter-lite.json")


def _build(folder: Path) -> None:
    for language in translations.built():
        copy_chapters(folder / "files" / translations.folder(language), language)
    shutil.copy(EXTENSION / "jupyter-lite.json", folder)
    run(
        *(sys.executable, "-m", "jupyterlite_core", "build", "--output-dir=site", "--apps=lab"),
        *("--no-sourcemaps", "--no-unused-shared-packages", f"--source-date-epoch={_DATE}"),
        cwd=folder,
    )
    lab = folder / "site" / "lab" / "index.html"
    scripts = f"<script>{(BROWSER / 'lite.js').read_text('utf-8')}</script>"
    lab.write_text(lab.read_text("utf-8").replace("<head>", f"<head>{scripts}", 1), "utf-8")


def _name_the_assets(path: Path) -> None:
    config = json.loads(path.read_text("utf-8"))
    plugins = config["jupyter-config-data"]["litePluginSettings"]
    plugins["@jupyterlite/pyodide-kernel-extension:kernel"] |= {
        "pyodideUrl": f"./../{assets.address('pyodide', 'pyodide.mjs')}",
        "loadPyodideOptions": {
            "lockFileURL": f"./../{assets.address('scripts', 'pyodide-lock.json')}"
        },
    }
    path.write_text(json.dumps(config, indent=1), "utf-8")
