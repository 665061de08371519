import json

import pytest
from built_site import asset
from playwright.sync_api import expect

FIRST_RESULTS = {
    "": {
        "1296": "scoring/",
        "１，２９６": "scoring/",
        "kleine strasse": "01-kniffel.html#the-rules",
        "p-value": "20-too-many-sixes.html#how-surprising-is-it",
        "Bayes' rule": "19-cheating.html#bayes-rule",
        "bayes theorem": "19-cheating.html#bayes-rule",
        "type 2 error": "20-too-many-sixes.html#",
        "exercise 12.5": "12-bonus.html#",
        "chapter 24": "24-dice-from-a-bag.html#dice-from-a-bag",
        "binomial distribution": "12-bonus.html#",
        "eigenvalus": "09-every-roll.html#",
        "MarkovChain": "10-never-banks.html#",
        "calculator": "tools/calculator.html",
        "hypergeometric distribution": "24-dice-from-a-bag.html#",
        "offline": "this-device.html#reading-offline",
    },
    "de/": {"Fehler 2. Art": "20-too-many-sixes.html#", "aufgabe 12.5": "12-bonus.html#"},
    "ja/": {"さいころ": "book/", "第2種の誤り": "20-too-many-sixes.html#"},
}


def results(tab, query):
    tab.locator(".book-search input").fill(query)
    return tab.locator(".book-search li a")


@pytest.mark.parametrize("folder", FIRST_RESULTS)
def test_the_first_result_leads_to_the_section(tab, site, folder):
    tab.goto(f"{site}/{folder}search.html?q=二項分布")
    first = tab.locator(".book-search li a").first
    assert first.get_attribute("href").endswith("12-bonus.html#one-path-then-all-of-them")
    for query, place in FIRST_RESULTS[folder].items():
        assert place in results(tab, query).first.get_attribute("href", timeout=5000), query
    assert results(tab, "12.5").first.text_content().startswith("12.5 ")
    first.click()
    expect(tab.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize("folder", ["", "ja/"])
def test_a_term_s_second_result_is_its_own_entry_in_the_glossary(tab, site, folder):
    tab.goto(f"{site}/{folder}search.html?q=variance")
    tab.locator(".book-search li a").nth(1).click()
    expect(tab.locator("p#term-variance:target")).to_be_in_viewport(ratio=1)


def test_a_query_stays_text_and_finding_nothing_is_said(tab, site):
    tab.goto(f"{site}/search.html?q=<img src=x onerror=alert(1)> qqqq")
    said = tab.locator(".book-search [role=status]")
    expect(said).to_have_text(said.get_attribute("data-nothing"))
    assert tab.locator("article img").count() == 0


@pytest.mark.usefixtures("site")
def test_no_section_holds_tex_or_an_activity_s_text():
    sections = json.loads(asset("search", "sections.json").read_text("utf-8"))
    prose = " ".join(s["title"] + s["text"] for s in sections if s["kind"] != "api")
    assert "Chebyshev" in prose
    assert [noise for noise in ("\\", "still picture", "Check your answer") if noise in prose] == []


def test_on_a_desktop_the_button_stays_in_sight_and_the_icon_covers_no_letter(tab, visit):
    tab.set_viewport_size({"width": 1280, "height": 720})
    visit("book/reference/glossary")
    tab.mouse.wheel(0, 3000)
    button = tab.locator(".article-header-buttons .search-button")
    expect(button).to_be_in_viewport()
    button.click()
    icon, field = (tab.locator(f"dialog[open] {part}").bounding_box() for part in ("i", "input"))
    assert icon["x"] + icon["width"] <= field["x"]
