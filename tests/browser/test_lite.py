import hashlib
import io
import json
import re
import zipfile

import pytest
from browsing import require
from built_site import BUILD, QuietHandler, asset, serve
from jupyter_ui import check_answer, expect_to_be_told_to_run, run_all
from notebooks import NOTEBOOKS, cells
from playwright.sync_api import expect

from dicebook.language import translations
from dicebook.wording.catalogue import translated_by

pytestmark = pytest.mark.offline  # JupyterLite reads files through a service worker
IN_CI = "book/scoring/04-one-roll"
# Cells out of sight are not in the page, so the notebook's model is asked.
CODE_CELLS = """() => window.jupyterapp.shell.currentWidget.content.model.toJSON().cells
  .filter((cell) => cell.cell_type === "code")"""
FINISHED = f"""(count) => {{
  const cells = ({CODE_CELLS})();
  const failed = cells.some((cell) => cell.outputs.some((o) => o.output_type === "error"));
  return failed || cells.filter((cell) => cell.execution_count).length === count;
}}"""
STAND_IN = {
    "matplotlib/__init__.py": "from contextlib import nullcontext as rc_context\n",
    "matplotlib/figure.py": "from unittest.mock import MagicMock as Figure\n",
    "matplotlib/ticker.py": "class ScalarFormatter: pass\n",
    "matplotlib-0.dist-info/METADATA": "Metadata-Version: 2.1\nName: matplotlib\nVersion: 0\n",
}


def pytest_generate_tests(metafunc):
    if "page" in metafunc.fixturenames:
        with_code = [p for p in NOTEBOOKS if any(c.cell_type == "code" for c in cells(p))]
        every = metafunc.config.getoption("--every-notebook")
        metafunc.parametrize("page", with_code if every else [IN_CI])


def outputs_of_run_all(tab, site, page):
    tab.goto(f"{site}/lite/lab/index.html?path={page.removeprefix('book/')}.ipynb")
    run_all(tab)
    count = sum(cell.cell_type == "code" for cell in cells(page))
    tab.wait_for_function(FINISHED, arg=count, timeout=400_000, polling=500)
    return [output for cell in tab.evaluate(CODE_CELLS) for output in cell["outputs"]]


def test_run_all_reaches_the_end_with_no_network(tab, site, page):
    outputs = outputs_of_run_all(tab, site, page)
    assert [o for o in outputs if o["output_type"] == "error"] == []
    figures = sum("<figure" in str(cell.get("outputs")) for cell in cells(page))
    assert sum("Matplotlib could not be loaded" in str(o) for o in outputs) == figures
    assert not any(re.search("locales|fontja", url) for url in tab.requests)
    if page == IN_CI:
        check_answer(tab, page)


@pytest.mark.usefixtures("site")
def test_a_connected_reader_gets_matplotlib_from_pyodide_s_distribution(tab):
    """The distribution is played by a loopback server, and Matplotlib by a stand-in."""
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, source in STAND_IN.items():
            archive.writestr(name, source)
    lock = json.loads(asset("scripts", "pyodide-lock.json").read_text())
    entry = lock["packages"]["matplotlib"]
    assert entry["file_name"].startswith("https://cdn.jsdelivr.net/pyodide/")
    file_name = entry["file_name"].rpartition("/")[2]

    class Handler(QuietHandler):
        def do_GET(self):
            served = {"pyodide-lock.json": json.dumps(lock).encode(), file_name: wheel.getvalue()}
            if (content := served.get(self.path.rpartition("/")[2])) is None:
                return super().do_GET()
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            return self.wfile.write(content)

    with serve(handler=Handler) as address, serve(handler=Handler) as distribution:
        digest = hashlib.sha256(wheel.getvalue()).hexdigest()
        entry.update(file_name=f"{distribution}/{file_name}", sha256=digest, depends=[])
        outputs = outputs_of_run_all(tab, f"{address}/html", "book/scoring/06-summary")
    assert sum("<figure" in str(output) for output in outputs) == 1


def test_a_translated_notebook_runs_in_its_language_and_keeps_an_edit_through_a_reload(tab, site):
    require((BUILD / "html" / "ja").exists(), "the translations are not built")
    tab.goto(f"{site}/ja/{IN_CI}.html")
    link = tab.locator(".page-tools > a").evaluate("link => link.href")
    tab.goto(link.replace(IN_CI.removeprefix("book/"), "intro"))  # which runs sooner
    run_all(tab)
    expect(tab.locator(".db-activity")).to_contain_text("振る", timeout=200_000)

    tab.locator(".jp-CodeCell .cm-content").first.press_sequentially("# my own note")
    is_saved = "!window.jupyterapp.shell.currentWidget.context.model.dirty"
    tab.wait_for_function(is_saved, timeout=30_000)  # JupyterLab's own timer takes two minutes
    tab.reload()
    expect(tab.locator(".jp-CodeCell").first).to_contain_text("# my own note")
    with translated_by(translations("ja")):
        expect_to_be_told_to_run(tab)
