"""Every code cell that the site shows, run in the browser's Python from the last to the first."""

import re

import pytest
from browsing import require
from built_site import BUILD, ROOT, run_cell
from notebooks import NOTEBOOKS

from website.extension.sources import cells_of

WITH_CODE = [p for p in NOTEBOOKS if any(cell.number for cell in cells_of(ROOT / f"{p}.ipynb"))]
TRANSLATED = "book/data/19-cheating"
# An output as a reader sees it: its words, its formulas, and what its pictures and activities are.
SEEN = r"""(cell) => [":not(.own)", ".own"].map((which) => {
  const output = cell.querySelector(`:scope > .cell_output${which}`)?.cloneNode(true);
  if (!output) return "";
  output.querySelectorAll(".copybtn").forEach((button) => button.remove());
  for (const part of output.querySelectorAll("[data-tex], [data-activity], img")) {
    const { tex, activity, arguments: given } = part.dataset;
    const isTypeset = part.querySelector("mjx-container") && !part.querySelector("mjx-merror");
    const formula = isTypeset && tex?.replace(/\\(begin|end)\{split\}/g, "");
    part.replaceWith(part.alt ?? (activity ? activity + given : formula || "not typeset"));
  }
  for (const row of output.querySelectorAll("tr")) {
    row.replaceWith([...row.cells].map((one) => one.textContent.trim()).join(" | "), "\n");
  }
  return output.textContent.split("\n").map((line) => line.trimEnd()).filter(Boolean).join("\n");
})"""


def run_backwards(tab, site, page, language=""):
    tab.route("**/worker.js", lambda route: route.abort())  # no cell needs the activities' Python
    tab.goto(f"{site}/{language}{page}.html")
    cells = [cell for cell in cells_of(ROOT / f"{page}.ipynb") if cell.number]
    assert tab.locator(".cell-bar").count() == len(cells)
    for cell in reversed(cells):
        root = tab.query_selector(f"[id='cell-{cell.id}']")
        run_cell(root)
        yield cell, *root.evaluate(SEEN)


@pytest.mark.returning
@pytest.mark.parametrize("page", WITH_CODE)
def test_each_cell_gives_the_stored_output(tab, site, page):
    for cell, stored, own in run_backwards(tab, site, page):
        if "import ipywidgets" in cell.source:
            assert "This page has no module ipywidgets" in own
        elif cell.solution and cell.checks:
            assert own.endswith("All checks pass."), cell.source
        elif cell.solution:
            assert "Error" not in own, cell.source
        else:
            assert own == stored, cell.source
    assert tab.locator(".out-of-date, .progress-badge").count() == 0
    # The packs hold all that the book's own code imports.
    assert [url for url in tab.requests if re.search(r"\.whl|python_stdlib", url)] == []
    assert [url for url in tab.requests if not url.startswith((site, "data:"))] == []


@pytest.mark.returning
@pytest.mark.parametrize("language", ["de", "ja"])
def test_a_translated_chapter_gives_its_own_stored_outputs(tab, site, language):
    require((BUILD / "html" / language).exists(), "the translations are not built")
    for cell, stored, own in run_backwards(tab, site, TRANSLATED, f"{language}/"):
        if cell.solution:
            assert "Error" not in own, cell.source
            assert "All checks pass" not in own
        else:
            assert own == stored, cell.source
