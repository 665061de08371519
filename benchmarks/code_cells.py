"""A chapter's first Run and its later ones, beside the start of bare Pyodide in the same browser.

Each chapter's cells are first run from the top, with the libraries loaded, which gives each cell's
own work. Then a new reader runs the cell whose needs take the longest, or with --every-cell each.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from built_site import ROOT, new_profile, run_cell, settle, wait_for_snapshot
from line import Line
from page_start import bare_start
from playwright.sync_api import Locator, Page, Playwright, sync_playwright

from website.browser.cells.needs import Cell, nodes_of
from website.extension.course import chapters
from website.extension.sources import cells_of

LINE = Line()
PAUSE_MS = 300  # for the first Run's output to be drawn
LIBRARIES = "import numpy, sympy, tqdm"


@contextmanager
def new_reader(playwright: Playwright, url: str) -> Iterator[Page]:
    """One who has opened this page for the first time, and read for a while."""
    with new_profile(playwright) as profile:
        tab = profile.pages[0]
        tab.goto(url)
        settle(tab)
        wait_for_snapshot(tab)
        yield tab


def root_of(tab: Page, cell: Cell) -> Locator:
    return tab.locator(f"[id='cell-{cell.id}']")


def own_work(root: Locator) -> float:
    """In milliseconds. A cell that fails, such as that with ipywidgets, has none."""
    return 1000 * float(root.get_attribute("data-seconds") or 0)


def from_the_top(tab: Page, cells: list[Cell]) -> Iterator[tuple[float, float]]:
    """For each cell its own work, and what a later Run adds to that."""
    first = root_of(tab, cells[0])
    first.locator("[data-do=edit]").click()
    first.locator(".cm-content").fill(LIBRARIES)
    run_cell(first)
    first.locator("[data-do=reset]").click()
    for cell in cells:
        run_cell(root := root_of(tab, cell))
        work = own_work(root)
        tab.wait_for_timeout(PAUSE_MS)
        yield work, run_cell(root) - own_work(root)


def first_run(playwright: Playwright, site: str, url: str, cell: Cell) -> tuple[float, ...]:
    # Taken in turns, so that a change in the machine's load slows both alike.
    bare = bare_start(playwright, site)
    with new_reader(playwright, url) as tab:
        LINE.sent.clear()
        return bare, run_cell(root_of(tab, cell)), LINE.sent.total() / 1e6


def measure(playwright: Playwright, site: str, page: str, is_every_cell: bool) -> Iterator[str]:
    url, every = f"{site}/{page}.html", cells_of(ROOT / f"{page}.ipynb")
    cells, nodes = [cell for cell in every if cell.number], nodes_of(every, {}, {})
    with new_reader(playwright, url) as tab:
        own, added = zip(*from_the_top(tab, cells), strict=True)
    work = dict(zip(cells, own, strict=True))

    def needs(cell: Cell) -> float:
        pieces = (node.piece for node in nodes[cell.id].needs)
        return sum(work.get(piece.cell, 0) for piece in pieces if not piece.is_import)

    for cell in cells if is_every_cell else [max(cells, key=needs)]:
        bare, taken, megabytes = first_run(playwright, site, url, cell)
        share = (taken - work[cell]) / bare
        name, seconds = page.rpartition("/")[2], needs(cell) / 1000
        yield (
            f"{name:20}{cell.number:5}{bare / 1000:7.2f} s{seconds:7.2f} s"
            f"{share:15.2f}{megabytes:6.1f}{median(added):14.0f} ms{max(added):6.0f} ms"
        )


def main() -> None:
    numbers = {int(word) for word in sys.argv[1:] if word.isdigit()}
    pages = [one["page"] for one in chapters() if not numbers or one["number"] in numbers]
    print(f"{'chapter':20} cell     bare    needs   first × bare    MB   later: median, slowest")
    with sync_playwright() as playwright, LINE.to_site() as site:
        for page in pages:
            for row in measure(playwright, site, page, "--every-cell" in sys.argv):
                print(row, flush=True)


if __name__ == "__main__":
    main()
