"""What must hold on every page."""

import json
import re
import zipfile
from functools import cache
from urllib.parse import unquote, urldefrag

import pytest
from browsing import DEVICE, barriers
from bs4 import BeautifulSoup
from built_site import BUILD, ROOT, asset, pages, settle
from notebooks import CHAPTERS
from playwright.sync_api import expect

FOR_CELLS = re.compile(r"/(libraries|cells|mathjax)-|numpy|sympy|/(cell-|notebook\.js|editor\.js)")
STATUS_AND_NOTE = """(activity) => [".db-status", ".db-host"]
  .map((part) => [...activity.querySelectorAll(part)].map(({ textContent }) => textContent))"""
# The first control that a reader would use.
CONTROL = (
    "button[data-act=add], [data-act=sample], .db-main:not([data-print]), "
    "[data-act=turn], .db-choice, input"
)


def use_once(tab, activity):
    in_sight = f":is({CONTROL}):visible"
    if not (control := activity.query_selector(in_sight)):
        activity.evaluate("a => a.querySelectorAll('details').forEach(d => d.open = true)")
        control = activity.wait_for_selector(in_sight)
    kind = control.get_attribute("type")
    if kind == "range":
        control.press("End")
    elif kind == "text":
        control.fill("-1")
        control.press("Enter")
    else:
        control.click()
    settle(tab)


@pytest.mark.returning
@pytest.mark.parametrize("page", pages())
def test_the_page_works(page, tab, visit, site):
    visit(page)
    # Handles, because a locator would search the whole page again at every step.
    activities = tab.query_selector_all("[data-activity]")
    assert any("/pyodide-" in url for url in tab.requests) == bool(activities)
    assert tab.locator(".db-host:not(:empty)").count() == 0
    # The answer boxes all work alike, and tests/book types into each.
    boxes = tab.query_selector_all("[data-activity=Answer]")
    others = tab.query_selector_all("[data-activity]:not([data-activity=Answer])")
    for activity in (*others, *boxes[:1], *boxes[1:][-1:]):
        before, _notes = activity.evaluate(STATUS_AND_NOTE)
        use_once(tab, activity)
        after, [note] = activity.evaluate(STATUS_AND_NOTE)
        assert after != before
        assert note == ""

    tab.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    assert tab.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
    for width in (320, 375):
        tab.set_viewport_size({"width": width, "height": 720})
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert barriers(tab) == []
    assert tab.errors == []
    assert [url for url in tab.requests if not url.startswith((site, "data:"))] == []
    assert not any(FOR_CELLS.search(url) for url in tab.requests)
    assert tab.locator("article a[href*='lite/lab']").count() == (page in CHAPTERS)


def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@cache
def links_and_ids(path):
    tags = parsed(path).find_all()
    links = {tag["href"] for tag in tags if tag.name == "a" and tag.has_attr("href")}
    return {link for link in links if not link.startswith("http")}, {tag.get("id") for tag in tags}


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize("page", pages())
def test_internal_links_resolve(page):
    source = BUILD / "html" / f"{page}.html"
    for link in links_and_ids(source)[0]:
        address, fragment = urldefrag(link)
        address, _, notebook = address.partition("?path=")
        target = (source.parent / unquote(address)).resolve() if address else source
        assert target.is_file(), link
        assert not fragment or fragment in links_and_ids(target)[1], link
        assert not notebook or (BUILD / "html" / "lite" / "files" / notebook).is_file()


def test_the_theme_s_own_controls_work(tab, visit):
    visit("book/reference/glossary")
    tab.locator(".primary-toggle:visible").click()
    tab.locator("a[href$='variants.html']:visible").first.click()
    tab.wait_for_url("**/variants.html")
    tab.locator(".search-button:visible").first.click()
    tab.locator("input[type=search]:visible").fill("eigenvalues")
    tab.keyboard.press("Enter")
    tab.locator(".book-search a[href*='09-every-roll']").first.wait_for()
    assert tab.errors == []


def test_the_contents_drawer_closes_on_the_section_chosen(tab, visit):
    visit("book/teachers/overview")
    tab.locator(".secondary-toggle:visible").click()
    tab.locator("dialog[open] a[href='#practical-matters']").click()
    expect(tab.locator("dialog[open]")).to_have_count(0)
    expect(tab.locator("#practical-matters h2")).to_be_in_viewport()


@pytest.mark.usefixtures("site")
def test_a_downloaded_notebook_says_how_to_install_the_package_that_the_site_offers():
    wheel = asset("package", "*.whl")
    notebook = (BUILD / "html" / "_sources" / "book" / "intro.ipynb").read_text("utf-8")
    page = parsed(BUILD / "html" / f"{DEVICE}.html")
    assert f"pip install {wheel.name}" in "".join(json.loads(notebook)["cells"][0]["source"])
    assert f"pip install {wheel.name}" in page.get_text()
    assert page.select_one("article a[download]")["href"].endswith(wheel.name)
    assert "dicebook/book/intro.ipynb" in zipfile.ZipFile(wheel).namelist()
    assert "data-activity" not in notebook


@pytest.mark.usefixtures("site")
def test_the_site_carries_the_licence_of_everything_that_it_serves():
    def words(text):
        return " ".join(text.split())

    licences = words((BUILD / "html" / "licences.txt").read_text("utf-8"))
    modules = BUILD / "vendor" / "npm" / "node_modules"
    files = [
        ROOT / "LICENSE",
        ROOT / "website/extension/python-licence.txt",
        modules / "mathjax/LICENSE",
    ]
    files += [modules / "idb-keyval/LICENCE", modules / "minisearch/LICENSE.txt"]
    files += [modules / name / "LICENSE" for name in ("@codemirror/view", "dompurify", "marked")]
    # Pyodide's package names its licence but lacks the text, which axe-core's has.
    for package in ("pyodide", "axe-core"):
        assert json.loads((modules / package / "package.json").read_text())["license"] == "MPL-2.0"
    for file in (*files, modules / "axe-core/LICENSE"):
        assert words(file.read_text("utf-8")) in licences, file
    wheels = list(BUILD.glob("html/assets/*/*.whl"))
    assert len(wheels) > 10
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            own = [n for n in archive.namelist() if ".dist-info/" in n and "LICEN" in n.upper()]
            texts = [archive.read(name).decode() for name in own if not name.endswith("/")]
        assert texts or f" {wheel.name.split('-')[1]} " in licences, wheel.name
        assert all(words(text) in licences for text in texts), wheel.name
