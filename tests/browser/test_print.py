import io

import pytest
from built_site import settle
from pdf import HANDOUTS, PAPERS, open_for_print, printed
from pypdf import PdfReader


def sheets(tab, paper):
    return [page.extract_text() for page in PdfReader(io.BytesIO(printed(tab, paper))).pages]


@pytest.mark.parametrize("page", HANDOUTS)
def test_a_handout_fits_one_page(tab, site, page):
    open_for_print(tab, f"{site}/{page}.html")
    assert [len(sheets(tab, paper)) for paper in PAPERS] == [1, 1]


def test_a_printed_chapter_has_its_solutions(tab, site):
    open_for_print(tab, f"{site}/book/scoring/06-summary.html")
    assert "One die averages" in " ".join(sheets(tab, "A4"))


def test_the_strategy_card_prints_alone_on_one_page(tab, visit):
    adviser = visit("book/table/zehntausend-adviser")
    adviser.locator("summary").click()
    adviser.locator("[data-value=farkle]").click()
    adviser.locator("[data-act=card]").click()
    settle(tab)
    tab.evaluate("() => { window.print = () => {} }")
    for paper in PAPERS:
        adviser.locator("[data-print]").click()
        tab.locator(".db-sheet").wait_for(state="attached")
        [card] = sheets(tab, paper)
        assert "18,100" in card
        assert "real dice" not in card
