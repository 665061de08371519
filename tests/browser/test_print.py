import io
import re
from dataclasses import replace

import pytest
from built_site import settle
from notebooks import CHAPTERS
from pdf import HANDOUTS, PAPERS, append, open_for_print
from pypdf import PdfReader, PdfWriter

from dicebook import activities, throws, zehntausend
from dicebook.activities.zehntausend.strategy_card import strategy_card

# Every rule that adds a sentence or a column, and some sets of the players' own.
MANY_RULES = replace(
    zehntausend.PRESETS["zilch"],
    opening_minimum=1000,
    must_confirm=True,
    low_straight=500,
    high_straight=750,
    two_triples=2500,
    full_house=750,
    points=dict.fromkeys(["1234", "2345", "3456", "112233", "223344", "445566"], 300),
)


def pages(tab, paper):
    pdf = PdfReader(io.BytesIO(tab.pdf(format=paper)))
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


@pytest.mark.parametrize("page", HANDOUTS)
def test_a_handout_fits_one_page(tab, site, page):
    open_for_print(tab, f"{site}/{page}.html")
    assert [len(pages(tab, paper)) for paper in PAPERS] == [1, 1]
    tab.evaluate("() => { window.print = () => { window.printed = true } }")
    tab.locator("[data-print-page]").click()
    assert tab.evaluate("window.printed")


def test_the_book_is_numbered_straight_through(tab, site):
    book = PdfWriter()
    for page in ("book/intro", "book/teachers/overview"):
        open_for_print(tab, f"{site}/{page}.html")
        append(book, tab, "A4")
    assert len(book.pages) > 4
    for number, sheet in enumerate(book.pages, 1):
        assert re.match(rf"{number}(Five Dice|Teaching)", sheet.extract_text())


def test_dark_mode_prints_as_light_mode_does(tab, site):
    def ink(scheme):
        tab.emulate_media(color_scheme=scheme)
        open_for_print(tab, f"{site}/book/teachers/counting-key.html")
        [sheet] = PdfReader(io.BytesIO(tab.pdf())).pages
        assert tab.evaluate("document.documentElement.dataset.theme") == scheme
        return set(re.findall(rb"[\d. ]+ rg", sheet.get_contents().get_data()))

    assert ink("dark") == ink("light") != set()


@pytest.mark.no_scripts
@pytest.mark.parametrize("page", CHAPTERS)
def test_no_formula_or_table_is_wider_than_the_paper(tab, site, page):
    tab.set_viewport_size({"width": 680, "height": 900})  # A4 less its margins
    tab.emulate_media(media="print")
    open_for_print(tab, f"{site}/{page}.html")
    edges = "parts => parts.map((part) => part.getBoundingClientRect().right)"
    assert max(tab.locator("article :is(mjx-math, table, pre)").evaluate_all(edges)) <= 680


def test_a_printed_chapter_has_its_solutions(tab, site):
    open_for_print(tab, f"{site}/book/scoring/06-summary.html")
    assert "One die averages" in " ".join(pages(tab, "A4"))


@pytest.mark.returning
def test_the_strategy_card_prints_alone_on_one_page(tab, visit):
    adviser = visit("book/table/zehntausend-adviser")
    adviser.locator("[data-key=rules] > summary").click()
    adviser.locator("[data-act=rules]").select_option("farkle")
    adviser.locator("[data-act=card]").click()
    settle(tab)
    tab.evaluate("() => { window.print = () => {} }")
    for paper in PAPERS:
        adviser.locator("[data-print]").click()
        tab.locator(".db-printout").wait_for(state="attached")
        [card] = pages(tab, paper)
        assert "18,100" in card
        assert "real dice" not in card


@pytest.mark.returning
def test_a_score_sheet_with_house_rules_prints_alone_on_one_page(tab, visit):
    sheet = visit("book/teachers/zehntausend-sheet")
    tab.evaluate("() => { window.print = () => {} }")
    for paper in PAPERS:
        sheet.locator("[data-print]").click()
        tab.locator(".db-printout").wait_for(state="attached")
        [page] = pages(tab, paper)
        assert "one more turn" in page
        assert "Roll five dice" not in page


@pytest.mark.no_scripts
def test_many_house_rules_fit_one_page_and_too_many_leave_none_blank(tab, site):
    tab.goto(f"{site}/book/teachers/zehntausend-sheet.html")
    tab.evaluate(
        """document.body.insertAdjacentHTML("beforeend", '<div class="db-activity db-printout">')"""
    )

    def printed(html, paper):
        tab.locator(".db-printout").evaluate("(part, html) => { part.innerHTML = html }", html)
        return pages(tab, paper)

    for html in (strategy_card(MANY_RULES), activities.ZehntausendSheet(MANY_RULES)._sheet()):
        assert [len(printed(str(html), paper)) for paper in PAPERS] == [1, 1]
    every_five = replace(MANY_RULES, points=dict.fromkeys(throws.weights(5), 50))
    first, second = printed(str(activities.ZehntausendSheet(every_five)._sheet()), "A4")
    assert "Zehntausend score sheet" in first
    assert "Write the names" in second
    assert "32" in second
