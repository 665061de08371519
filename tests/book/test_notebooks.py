import json
import re
from itertools import pairwise

import pytest
from built_site import ROOT
from notebooks import CHAPTERS, NOTEBOOKS, cells, first_views, outputs


def test_every_notebook_is_in_the_table_of_contents():
    found = (path for path in ROOT.glob("book/**/*.ipynb") if "checkpoints" not in str(path))
    assert {path.relative_to(ROOT).with_suffix("").as_posix() for path in found} == set(NOTEBOOKS)


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_no_code_cell_is_unexecuted(page):
    # nbval would pass such a cell without comparing anything.
    code = [cell for cell in cells(page) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any("nbval" in str(cell.metadata) + cell.source.lower() for cell in code)


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_chapter_has_a_figure_with_caption_and_alt_text(page):
    figures = [h for cell in cells(page) for h in outputs(cell, "text/html") if "<figure" in h]
    assert figures
    described = r'(alt|aria-label)="[^"]{40,}".*<figcaption[^>]*>.{40,}</fig'
    assert all(re.search(described, html) for html in figures)


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_chapter_s_one_quotation_asks_its_guess(page):
    # The site tints a quotation, and joins it to the box below.
    [(before, cell)] = (pair for pair in pairwise(cells(page)) if "\n> " in f"\n{pair[0].source}")
    assert before.source.rpartition("\n\n")[2].startswith("> ")
    assert [name for name, _arguments in first_views(cell)] == ["Guess"]


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_chapter_takes_a_guess_comes_back_to_it_and_ends_with_its_own_practice(page):
    views = [(name, json.loads(given)) for c in cells(page) for name, given in first_views(c)]
    guess, back, practice = (v for v in views if v[0] in ("Guess", "LookBack", "Practice"))
    assert list(guess[1]["questions"]) == list(back[1]["answers"])
    assert practice == views[-1]
    assert f"/{practice[1]['chapter']:02}-" in page
