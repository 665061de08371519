"""The German and the Japanese site."""

import io
import json
import re

import pytest
from browsing import (
    DEVICE,
    KNIFFEL_ADVISER,
    ZEHNTAUSEND_ADVISER,
    press,
    require,
    seat,
    status,
    tap_in,
)
from built_site import BUILD, pages
from catalogues import TRANSLATED
from pdf import HANDOUTS, PAPERS, open_for_print
from playwright.sync_api import expect
from pypdf import PdfReader

WAITING = "book/chain/08-waiting"
# A text's box is a little taller than its letters.
CUT_OFF = """(texts) => texts.filter((text) => {
  const [own, frame] = [text, text.closest("svg")].map((part) => part.getBoundingClientRect());
  const beyond = [frame.left - own.left, own.right - frame.right];
  return own.width && Math.max(...beyond, frame.top - own.top, own.bottom - frame.bottom) > 3;
}).map((text) => text.textContent)"""
# A chart's data may have more columns than a phone has room for.
NARROW = ".db-scroll:not([data-key=data] *)"
SCROLLED = """(frames) => frames.filter((frame) => frame.scrollWidth > frame.clientWidth + 2)
  .map((frame) => frame.textContent)"""


@pytest.fixture(autouse=True)
def every_language(site):
    built = all((BUILD / "html" / language).exists() for language in TRANSLATED)
    require(built, 'the translations are not built: run `make book LANGUAGES="en de ja"`')


@pytest.mark.no_scripts
@pytest.mark.parametrize("language", TRANSLATED)
def test_no_page_overflows_a_phone_or_lacks_a_file(tab, site, language):
    too_wide = []
    for page in pages():
        tab.goto(f"{site}/{language}/{page}.html")
        tab.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
        assert tab.locator("html").get_attribute("lang") == language
        assert tab.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
        if tab.evaluate("document.documentElement.scrollWidth > innerWidth"):
            too_wide.append(page)
        too_wide += tab.locator("[data-activity] svg text").evaluate_all(CUT_OFF)
        too_wide += tab.locator(NARROW).evaluate_all(SCROLLED)
    assert too_wide == []
    assert tab.errors == []


@pytest.mark.returning
def test_a_phone_shows_the_products_of_a_german_chain(visit):
    stepper = visit("de/book/chain/07-five-states")
    press(stepper, "[data-act=step]")
    expect(stepper.locator(NARROW)).to_contain_text("Produkt")
    assert stepper.locator(NARROW).evaluate_all(SCROLLED) == []


@pytest.mark.no_scripts
@pytest.mark.parametrize("language", TRANSLATED)
def test_each_handout_fits_one_page(tab, site, language):
    def sheets(page):
        open_for_print(tab, f"{site}/{language}/{page}.html")
        return max(len(PdfReader(io.BytesIO(tab.pdf(format=paper))).pages) for paper in PAPERS)

    assert [page for page in HANDOUTS if sheets(page) > 1] == []


@pytest.mark.returning
def test_the_switch_leads_to_the_same_section(tab, site):
    tab.goto(f"{site}/{WAITING}.html#the-fundamental-matrix")
    assert not [url for url in tab.requests if re.search("/(de|ja)/|catalogue", url)]
    for language, term in {"de": "Fundamentalmatrix", "ja": "基本行列", "en": "matrix"}.items():
        tab.locator(f".languages [lang={language}]").click()
        expect(tab.locator(":target > h2")).to_contain_text(term)
    expect(tab).to_have_url(f"{site}/{WAITING}.html#the-fundamental-matrix")


def test_a_game_goes_on_in_another_language(tab, visit):
    adviser = seat(visit(f"de/{ZEHNTAUSEND_ADVISER}"), "Anna, Ben")
    press(adviser, "[data-act=entering][data-value=points]")
    adviser.locator("[data-act=typed]").fill("1 050")
    press(adviser, "[data-act=points]")
    expect(status(adviser)).to_contain_text("Ben ist am Zug")
    assert adviser.locator(".db-tile b").first.text_content() == "1\N{NARROW NO-BREAK SPACE}050"
    expect(status(visit(f"ja/{ZEHNTAUSEND_ADVISER}"))).to_contain_text(re.compile("Ben.*番"))
    expect(visit(ZEHNTAUSEND_ADVISER).locator(".db-tile b")).to_have_text(["1,050", "0"])
    assert not any("python_stdlib" in url for url in tab.requests)
    assert tab.errors == []


@pytest.mark.returning
def test_an_exercise_that_is_solved_in_german_is_ticked_in_japanese(tab, visit):
    visit(f"de/{WAITING}")
    box = tab.locator("#from-three-alike .db-answer")
    box.locator("input").fill("11,73")
    press(box, "[type=submit]")
    expect(tab.locator("#from-three-alike > h3 .progress-badge")).to_be_visible()
    tab.locator(".languages [lang=ja]").click()
    expect(tab.locator("#from-three-alike > h3 .progress-badge")).to_be_visible()


@pytest.mark.parametrize(
    ("language", "query"), [("de", "Fundamentalmatrix"), ("ja", "基本行列"), ("ja", "「基本行列」")]
)
def test_search_finds_the_section(tab, site, language, query):
    tab.goto(f"{site}/{language}/search.html?q={query}")
    first = tab.locator(".book-search li").first
    expect(first.locator("mark").first).to_have_text(query.strip("「」"))
    first.locator("a").click()
    expect(tab).to_have_url(f"{site}/{language}/{WAITING}.html#the-fundamental-matrix")


@pytest.mark.offline
def test_the_whole_book_is_fetched_in_one_language_and_works_offline(tab, visit):
    visit(f"de/{DEVICE}")
    tab.locator("[data-device=fetch]").click()
    whole = tab.locator("[data-sentence=whole]").text_content()
    expect(tab.locator("[data-device=offline]")).to_have_text(whole)
    kept = tab.evaluate(
        """async () => (await (await caches.open((await caches.keys())[0])).keys())
          .map(({ url }) => new URL(url).searchParams.get("name") ?? url)"""
    )
    assert {f"{prefix}{WAITING}.html" for prefix in ("", "de/", "ja/")} & set(kept) == {
        f"de/{WAITING}.html"
    }
    tab.context.set_offline(True)
    adviser = visit(f"de/{KNIFFEL_ADVISER}")
    tap_in(adviser, "12345")
    expect(status(adviser)).to_contain_text("Große Straße")


@pytest.mark.parametrize(("language", "word"), [("de", "Wahrscheinlichkeit"), ("ja", "確率")])
def test_the_home_screen_describes_the_book_in_its_language(language, word):
    manifest = json.loads((BUILD / "html" / language / "_static/book.webmanifest").read_bytes())
    assert manifest["lang"] == language
    assert word in manifest["description"]
